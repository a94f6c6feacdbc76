//! The tests under `data/`, and the settings that each folder of them inherits.

use std::collections::{BTreeMap, HashMap};

use jurykit_problem::Result;
use serde_json::Value;

use super::settings::{self, Settings};
use super::{Kind, groups};
use crate::import::draft::{Draft, OutputCheck};
use crate::import::package::{join, stem_and_extension};
use crate::import::repeats::Repeats;
use crate::import::test_list::{Input, NewTest, SAMPLES, SECRET};

/// What the rest of the package needs to know of its tests.
#[derive(Default)]
pub struct Data {
    pub checker_args: Vec<String>,
    /// The arguments for validators, if all tests have the same.
    pub validator_args: Vec<String>,
    /// The most that a test can earn.
    pub full_score: Option<f64>,
    /// Whether other tests can earn less than that.
    pub uneven: bool,
    /// The groups' new names, by their folders below `data/`.
    pub groups: BTreeMap<String, String>,
}

/// A folder under `data/`, with its own settings laid over those of the folders around it.
#[derive(Clone, Default)]
pub struct Folder {
    /// Below `data/`: `secret/small`.
    pub path: String,
    /// Its inputs and those of the folders in it, by their paths in the package, in judging order.
    pub inputs: Vec<String>,
    pub validator_args: Vec<String>,
    pub checker_args: Vec<String>,
    /// `grader_flags`, the older versions' way to add up scores.
    pub grader: Vec<String>,
    /// What a passed test earns, in the older versions.
    pub accept_score: Option<f64>,
    /// The top of `range`, or `max_score`. Like the next two, it is not inherited.
    pub most: Option<f64>,
    pub aggregation: Option<String>,
    pub require_pass: Vec<String>,
    pub folders: Vec<Folder>,
}

impl Folder {
    /// The folders that hold tests of their own, with those tests.
    pub fn leaves(&self) -> Vec<(&Folder, Vec<&str>)> {
        let depth = self.path.split('/').count() + 2;
        let own: Vec<&str> = self
            .inputs
            .iter()
            .map(String::as_str)
            .filter(|input| input.split('/').count() == depth)
            .collect();
        let own = (!own.is_empty()).then_some((self, own));
        own.into_iter().chain(self.folders.iter().flat_map(Folder::leaves)).collect()
    }
}

pub fn read(draft: &mut Draft, kind: &Kind) -> Result<Data> {
    let root = read_settings(draft, "", &Folder::default())?;
    let (samples, secret) =
        (read_folder(draft, SAMPLES, &root)?, read_folder(draft, SECRET, &root)?);
    let leaves: Vec<_> = samples.leaves().into_iter().chain(secret.leaves()).collect();
    let Some((last, _)) = leaves.last() else {
        return Ok(Data::default());
    };

    let mut data = Data { checker_args: last.checker_args.clone(), ..Data::default() };
    for (folder, _) in leaves.iter().filter(|(folder, _)| folder.checker_args != last.checker_args)
    {
        draft.drop(
            &join("data", &folder.path),
            format!("the checker gets the same arguments as in data/{}", last.path),
        );
    }
    let one_validation =
        leaves.iter().all(|(folder, _)| folder.validator_args == last.validator_args);
    if one_validation {
        data.validator_args = last.validator_args.clone();
    }

    let grouped = kind.scoring || !one_validation;
    let tests = add_tests(draft, kind, &leaves, grouped)?;
    if grouped {
        groups::Maker { draft, kind, data: &mut data, tests: &tests, one_validation }
            .make(&root, &samples, &secret);
    }
    read_checks(draft)?;
    Ok(data)
}

fn read_folder(draft: &mut Draft, path: &str, outer: &Folder) -> Result<Folder> {
    let package = draft.package;
    let mut folder = read_settings(draft, path, outer)?;
    let mut children: Vec<&str> = package.children(&join("data", path)).into_iter().collect();
    children.sort_by_key(|child| child.strip_suffix(".in").unwrap_or(child));
    let mut inner = Vec::new();
    let mut inputs = Vec::new();
    for child in children {
        if package.has(child) {
            inputs.extend(child.ends_with(".in").then(|| child.to_owned()));
        } else if !child.ends_with(".files") {
            let read = read_folder(draft, &child["data/".len()..], &folder)?;
            inputs.extend(read.inputs.iter().cloned());
            inner.extend((!read.inputs.is_empty()).then_some(read));
        }
    }
    (folder.inputs, folder.folders) = (inputs, inner);
    Ok(folder)
}

fn read_settings(draft: &mut Draft, path: &str, outer: &Folder) -> Result<Folder> {
    let file = |name| join("data", &join(path, name));
    let name = if draft.package.has(&file("test_group.yaml")) {
        "test_group.yaml"
    } else {
        "testdata.yaml"
    };
    let mut settings = Settings::read(draft.package, &file(name))?;
    let mut args = |role: &str, inherited: &Vec<String>| {
        let keys = [format!("{role}_validator_args"), format!("{role}_validator_flags")];
        let Some((key, value)) = keys.iter().find_map(|key| Some((key, settings.take(key)?)))
        else {
            return Ok(inherited.clone());
        };
        if let Value::Object(_) = value {
            draft.drop(
                &file(name),
                format!("`{key}` is given for each validator, but all get the same arguments"),
            );
            return Ok(Vec::new());
        }
        settings::words(&value).ok_or_else(|| settings.error(key, "should be a list of words"))
    };
    let (validator_args, checker_args) =
        (args("input", &outer.validator_args)?, args("output", &outer.checker_args)?);
    // The draft kept the newer keys in a table.
    let mut scoring = settings.table("scoring")?;
    let most = [settings.words("range")?, settings.words("max_score")?, scoring.words("score")?];
    let folder = Folder {
        path: path.to_owned(),
        validator_args,
        checker_args,
        grader: settings.words("grader_flags")?.unwrap_or(outer.grader.clone()),
        accept_score: settings.number("accept_score")?.or(outer.accept_score),
        most: most
            .iter()
            .flatten()
            .find_map(|words| words.last()?.parse().ok())
            .filter(|most: &f64| most.is_finite()),
        aggregation: settings.text("score_aggregation")?.or(scoring.text("aggregation")?),
        require_pass: settings
            .words("require_pass")?
            .or(scoring.words("require_pass")?)
            .unwrap_or_default(),
        ..Folder::default()
    };
    if settings.text("grading")?.is_some_and(|grading| grading != "default") {
        draft.drop(&file(name), "its grader is not run: the score is the sum over the groups");
    }
    if settings.number("reject_score")?.is_some_and(|score| score != 0.0) {
        draft.drop(&file(name), "`reject_score` is ignored: a failed test earns nothing");
    }
    scoring.finish(draft, &[]);
    settings.finish(draft, &["on_reject", "full_feedback"]);
    Ok(folder)
}

/// Returns the tests' indices in the draft, by the paths of their inputs.
fn add_tests<'a>(
    draft: &mut Draft,
    kind: &Kind,
    leaves: &[(&Folder, Vec<&'a str>)],
    grouped: bool,
) -> Result<HashMap<&'a str, usize>> {
    let (mut indices, mut repeats, mut unanswered) =
        (HashMap::new(), Repeats::default(), Vec::new());
    for (folder, inputs) in leaves {
        let set = if folder.path.starts_with(SAMPLES) {
            SAMPLES
        } else {
            folder.path.strip_prefix("secret/").unwrap_or(SECRET)
        };
        for &path in inputs {
            let stem = stem_and_extension(path).0;
            let answer = Some(format!("data/{}/{stem}.ans", folder.path))
                .filter(|answer| draft.package.has(answer));
            unanswered.extend((answer.is_none() && !kind.interactive).then_some(path));
            let test = NewTest {
                set,
                stem,
                input: Input::File(path.to_owned()),
                answer: answer.as_deref(),
                note: None,
            };
            indices.insert(path, repeats.add(draft, test, grouped.then_some(&folder.path))?);
        }
    }
    draft.drop_files(&unanswered, "the package has no answer, so the reference will make one");
    let answers = draft.package.below("data/secret").filter(|path| path.ends_with(".ans"));
    let orphans: Vec<&str> = answers
        .filter(|path| !draft.package.has(&format!("{}.in", &path[..path.len() - 4])))
        .collect();
    orphans.iter().for_each(|path| draft.package.dismiss(path));
    draft.drop_files(&orphans, "the package lacks the input, so the test is lost");
    Ok(indices)
}

/// The tests of the validators and the checker.
fn read_checks(draft: &mut Draft) -> Result<()> {
    let package = draft.package;
    let inputs = |folders: &'static [&str]| {
        folders
            .iter()
            .flat_map(|folder| package.below(folder))
            .filter_map(|path| path.strip_suffix(".in"))
    };
    for base in inputs(&["data/invalid_input", "data/invalid_inputs"]) {
        draft.copy(&format!("{base}.in"), "checks/invalid-inputs")?;
        draft.invalid_inputs = vec!["checks/invalid-inputs".to_owned()];
    }
    for (accepted, folders, to) in [
        (false, &["data/invalid_output", "data/invalid_outputs"], "checks/rejected-outputs"),
        (true, &["data/valid_output", "data/valid_outputs"], "checks/accepted-outputs"),
    ] {
        for base in inputs(folders).filter(|base| package.has(&format!("{base}.out"))) {
            let mut copy = |extension| draft.copy(&format!("{base}.{extension}"), to);
            let answer = package.has(&format!("{base}.ans")).then(|| copy("ans")).transpose()?;
            let check = OutputCheck { input: copy("in")?, output: copy("out")?, answer, accepted };
            draft.output_checks.push(check);
        }
    }
    Ok(())
}
