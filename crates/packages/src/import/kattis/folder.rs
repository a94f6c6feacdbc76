//! The tests under `data/`, and the settings that each folder and test inherits.

use jurykit_problem::Result;
use serde_json::Value;

use super::generated::Inputs;
use super::kind::Kind;
use super::programs::Packed;
use super::tree::{Arguments, Folder, Item, ScoreKeys, TestFile};
use crate::import::draft::Draft;
use crate::import::package::{join, name, stem_and_extension};
use crate::import::settings::{self, Settings};
use crate::import::test_list::{Input, SAMPLES, SECRET};

/// The keys of a folder or a test that only say what people are shown.
const IGNORED_KEYS: [&str; 3] =
    ["full_feedback", "input_visualizer_args", "output_visualizer_args"];
/// The grader's flags that change the verdict of a problem with no scores.
const FORGIVING_FLAGS: [&str; 3] = ["always_accept", "accept_if_any_accepted", "ignore_sample"];

pub(super) struct Reader<'a, 'p> {
    pub draft: &'a mut Draft<'p>,
    pub kind: &'a Kind,
    /// The validators that are listed.
    pub validators: &'a [Packed<'p>],
    pub generated: &'a Inputs,
}

impl Reader<'_, '_> {
    /// Reads `data/` itself.
    pub fn read_root(mut self) -> Result<Folder> {
        let args = Arguments {
            validators: vec![Vec::new(); self.validators.len()],
            ..Arguments::default()
        };
        self.read_folder("", &Folder { args, ..Folder::default() })
    }

    fn read_folder(&mut self, path: &str, outer: &Folder) -> Result<Folder> {
        let package = self.draft.package;
        let mut folder = self.read_settings(path, outer)?;
        let location = if path.is_empty() { "data".to_owned() } else { join("data", path) };
        let mut children: Vec<&str> = package.children(&location).into_iter().collect();
        children.sort_by_key(|child| child.strip_suffix(".in").unwrap_or(child));
        if path.is_empty() {
            children.retain(|child| [SAMPLES, SECRET].contains(&name(child)));
        }
        for child in children {
            if package.has(child) && child.ends_with(".in") {
                let test = self.read_test(child, &folder.args)?;
                folder.items.extend(test.map(Item::Test));
            } else if !package.has(child) && !child.ends_with(".files") {
                let inner = self.read_folder(&child["data/".len()..], &folder)?;
                if !inner.items.is_empty() {
                    folder.items.push(Item::Folder(inner));
                }
            }
        }
        Ok(folder)
    }

    /// Nothing, if the test is to be generated and cannot be.
    fn read_test(&mut self, path: &str, inherited: &Arguments) -> Result<Option<TestFile>> {
        let package = self.draft.package;
        let input = match self.generated.get(path) {
            None => Input::File(path.to_owned()),
            Some(Some(call)) => Input::Generated(call.clone()),
            Some(None) => return Ok(None),
        };
        let base = &path[..path.len() - ".in".len()];
        let mut settings = Settings::read(package, &format!("{base}.yaml"))?;
        let args = self.read_arguments(&mut settings, inherited)?;
        let note = settings.text("description")?;
        settings.finish(&mut self.draft.report, &IGNORED_KEYS);
        if !args.solution.is_empty() {
            self.draft.report.lose(path, "it has `args`, and jurykit gives a solution none");
        }
        let files = format!("{base}.files");
        if package.has_folder(&files) {
            package.dismiss(&files);
            self.draft.report.lose(&files, "jurykit gives a solution no files but its input");
        }
        Ok(Some(TestFile { path: base["data/".len()..].to_owned(), input, args, note }))
    }

    fn read_settings(&mut self, path: &str, outer: &Folder) -> Result<Folder> {
        let package = self.draft.package;
        let files =
            ["test_group.yaml", "testdata.yaml"].map(|name| join("data", &join(path, name)));
        let file = files.iter().find(|file| package.has(file));
        let mut settings = Settings::read(package, file.unwrap_or(&files[0]))?;
        let args = self.read_arguments(&mut settings, &outer.args)?;
        let mut keys = read_score_keys(&mut settings, &outer.keys)?;
        if path == SECRET {
            keys.most = keys.most.or(outer.keys.most);
        }
        // The draft version kept the newer keys in a table.
        let mut table = settings.table("scoring")?;
        keys.most = keys.most.or(greatest(table.words("score")?));
        keys.aggregation = keys.aggregation.or(table.text("aggregation")?);
        keys.require_pass.extend(table.words("require_pass")?.unwrap_or_default());
        table.finish(&mut self.draft.report, &[]);

        self.report_lost_keys(&mut settings, &keys)?;
        settings.finish(&mut self.draft.report, &IGNORED_KEYS);
        let has_settings = file.is_some();
        Ok(Folder { path: path.to_owned(), has_settings, args, keys, items: Vec::new() })
    }

    fn report_lost_keys(&mut self, settings: &mut Settings, keys: &ScoreKeys) -> Result<()> {
        let report = &mut self.draft.report;
        let forgiving = keys.grader.iter().find(|flag| FORGIVING_FLAGS.contains(&flag.as_str()));
        if let Some(flag) = forgiving
            && !self.kind.scoring
            && self.draft.package.has(settings.file())
        {
            let why = format!("under `{flag}` a solution can fail a test and be accepted");
            report.lose(settings.file(), why);
        }
        if settings.text("grading")?.is_some_and(|grading| grading != "default") {
            report.lose(settings.file(), "its custom grader is not run: groups only add up");
        }
        if settings.number("reject_score")?.is_some_and(|score| score != 0.0) && self.kind.scoring {
            report
                .lose(settings.file(), "it has a `reject_score`, but a failed test earns nothing");
        }
        if settings.take("static_validation_score").is_some() {
            report.lose(settings.file(), "it calls for a static validator, and jurykit runs none");
        }
        Ok(())
    }

    fn read_arguments(&self, settings: &mut Settings, inherited: &Arguments) -> Result<Arguments> {
        let mut args = inherited.clone();
        for key in ["input_validator_flags", "input_validator_args"] {
            if let Some(value) = settings.take(key) {
                let of_program = |it: &Packed| Some(it.forwarded(&arguments_of(it.path, &value)?));
                let each: Option<_> = self.validators.iter().map(of_program).collect();
                args.validators = each.ok_or_else(|| settings.not_words(key))?;
            }
        }
        for key in ["output_validator_flags", "output_validator_args"] {
            if let Some(value) = settings.take(key) {
                let words = settings::words(value.get("flags").unwrap_or(&value));
                args.checker = words.ok_or_else(|| settings.not_words(key))?;
            }
        }
        args.solution = settings.words("args")?.unwrap_or(args.solution);
        Ok(args)
    }
}

/// One validator's arguments, from a value that holds those of all, or those of each by its name.
fn arguments_of(program: &str, value: &Value) -> Option<Vec<String>> {
    let Value::Object(table) = value else {
        return settings::words(value);
    };
    let names = [name(program), stem_and_extension(program).0];
    // The legacy version names one validator, as `{name: …, flags: …}`.
    let own = match table.get("name").and_then(Value::as_str) {
        Some(named) if names.contains(&named) => table.get("flags"),
        _ => names.iter().find_map(|name| table.get(*name)),
    };
    own.map_or(Some(Vec::new()), settings::words)
}

fn read_score_keys(settings: &mut Settings, outer: &ScoreKeys) -> Result<ScoreKeys> {
    let on_reject = settings.text("on_reject")?;
    let max_score = settings.words("max_score")?;
    Ok(ScoreKeys {
        grader: settings.words("grader_flags")?.unwrap_or(outer.grader.clone()),
        accept_score: settings.number("accept_score")?.or(outer.accept_score),
        continues: on_reject.map_or(outer.continues, |policy| policy == "continue"),
        is_unbounded: max_score.as_ref().is_some_and(|words| words == &["unbounded"]),
        most: greatest(settings.words("range")?).or(greatest(max_score)),
        aggregation: settings.text("score_aggregation")?,
        require_pass: settings.words("require_pass")?.unwrap_or_default(),
    })
}

/// The last number of a range, if it is finite.
fn greatest(range: Option<Vec<String>>) -> Option<f64> {
    range?.last()?.parse().ok().filter(|most: &f64| most.is_finite())
}
