//! Adds to a package the tests that `bt generate` would, wherever `data/` lacks them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use jurykit_problem::Result;
use serde_json::Value;

use super::constants::Constants;
use super::generators_yaml::{self, Listed, Listing};
use super::programs::Packed;
use crate::import::draft::Draft;
use crate::import::package::{Package, join, name};
use crate::import::report::Report;
use crate::import::test_list::{Call, Names, safe};
use crate::import::yaml;

pub(super) const FILE: &str = "generators/generators.yaml";
pub(super) const ADVICE: &str = "run `bt generate` in the package first";
/// The files of a test that an import reads.
const EXTENSIONS: [&str; 5] = ["in", "ans", "out", "interaction", "yaml"];

/// How to make each input that is an empty stand-in, by its path. Nothing, if that cannot be done.
pub(super) type Inputs = HashMap<String, Option<Call>>;

/// What is still to be generated once [`expand`] has added the files.
#[derive(Default)]
pub(super) struct Pending {
    /// By the path of the input. Each starts with the path of its generator.
    commands: BTreeMap<String, Vec<String>>,
    /// The names of the sources that start generators of several files, by the generators' paths.
    entries: HashMap<String, String>,
    /// The paths of the programs that are to make answers. Nothing stands for any right solution.
    pub answer_makers: BTreeSet<Option<String>>,
}

pub(super) fn expand(
    package: &mut Package,
    constants: &Constants,
    report: &mut Report,
) -> Result<Pending> {
    if !package.has(FILE) {
        return Ok(Pending::default());
    }
    let parsed = yaml::parse(&package.skim(FILE));
    let root = parsed.as_ref().unwrap_or(&Value::Null);
    let listing = match parsed.as_ref().map_err(String::clone).and_then(generators_yaml::list) {
        Ok(listing) => listing,
        Err(why) if package.below("data/secret").any(|path| path.ends_with(".in")) => {
            report.warn(FILE, format!("{why}; the tests under `data/` are taken to be all"));
            return Ok(Pending::default());
        }
        Err(why) => {
            report.lose(FILE, format!("{why}; {ADVICE}"));
            return Ok(Pending::default());
        }
    };
    let missing = missing_tests(package, &listing);
    if missing.is_empty() {
        return Ok(Pending::default());
    }
    package.dismiss(FILE);
    for (path, settings) in &listing.settings {
        if !package.has(path) {
            package.write(path, settings.to_string().as_bytes())?;
        }
    }
    let mut expander = Expander { package, constants, report, root, pending: Pending::default() };
    for test in missing {
        expander.add(test)?;
    }
    Ok(expander.pending)
}

/// The listed tests that the package lacks, each once.
///
/// A file that is not listed may stand for one test that BAPCtools has since numbered otherwise.
fn missing_tests<'a, 'y>(package: &Package, listing: &'a Listing<'y>) -> Vec<&'a Listed<'y>> {
    // This only narrows the search: paths that differ in more than numbers never match.
    let without_numbers = |path: &str| path.replace(|c: char| c.is_ascii_digit() || c == '-', "");
    let mut seen = HashSet::new();
    let mut missing: Vec<&Listed> =
        listing.tests.iter().filter(|it| seen.insert(&*it.path)).collect();
    let mut unlisted: HashMap<String, Vec<&str>> = HashMap::new();
    for base in package.below("data").filter_map(|path| path.strip_suffix(".in")) {
        if !seen.contains(base) {
            unlisted.entry(without_numbers(base)).or_default().push(base);
        }
    }
    missing.retain(|test| !package.has(&format!("{}.in", test.path)));
    missing.retain(|test| {
        let alike = unlisted.entry(without_numbers(&test.path)).or_default();
        let found = alike.iter().position(|path| listing.may_be_at(test, path));
        found.map(|index| alike.swap_remove(index)).is_none()
    });
    missing
}

struct Expander<'a> {
    package: &'a mut Package,
    constants: &'a Constants,
    report: &'a mut Report,
    root: &'a Value,
    pending: Pending,
}

impl Expander<'_> {
    fn add(&mut self, test: &Listed) -> Result<()> {
        for extension in EXTENSIONS {
            self.add_file(test, extension)?;
        }
        let has = |extension| self.package.has(&format!("{}.{extension}", test.path));
        let is_judged = ["data/sample/", "data/secret/"].iter().any(|it| test.path.starts_with(it));
        let has_generator = test.entry.is_string() || test.entry.get("generate").is_some();
        let is_only_shown = has("interaction") || test.entry.get("in.statement").is_some();
        if !is_judged || !has("in") && !has_generator && is_only_shown {
            return Ok(());
        }
        if !has("ans") {
            let solution = test.inherited.solution;
            let path = solution.map(|it| it.as_str().unwrap_or("").trim_matches('/').to_owned());
            self.pending.answer_makers.insert(path);
        }
        let files = test.copied().map(|base| format!("generators/{base}.files"));
        if files.is_some_and(|folder| self.package.has_folder(&folder)) {
            self.report.lose(&test.path, "jurykit gives a solution no files but its input");
        }
        if has("in") { Ok(()) } else { self.add_command(test) }
    }

    /// Text in the entry itself goes before a copied file.
    fn add_file(&mut self, test: &Listed, extension: &str) -> Result<()> {
        let path = format!("{}.{extension}", test.path);
        let copied = test.copied().map(|base| format!("generators/{base}.{extension}"));
        match &test.entry[extension] {
            Value::String(text) if text.is_empty() || text.ends_with('\n') => {
                self.package.write(&path, text.as_bytes())
            }
            Value::String(text) => self.package.write(&path, format!("{text}\n").as_bytes()),
            // JSON is YAML too.
            table @ Value::Object(_) if extension == "yaml" => {
                self.package.write(&path, table.to_string().as_bytes())
            }
            _ => match copied.filter(|copied| self.package.has(copied)) {
                Some(copied) => self.package.link(&path, &copied),
                None => Ok(()),
            },
        }
    }

    fn add_command(&mut self, test: &Listed) -> Result<()> {
        let mut words = match test.command(self.constants) {
            Ok(words) => words,
            Err(why) => {
                self.report.lose(&test.path, format!("{why}; {ADVICE}"));
                return Ok(());
            }
        };
        words[0] = self.generator_path(&words[0])?;
        let input = format!("{}.in", test.path);
        self.package.write(&input, b"")?;
        self.pending.commands.insert(input, words);
        Ok(())
    }

    /// A generator that the file defines as a list of files becomes a folder of them.
    fn generator_path(&mut self, generator: &str) -> Result<String> {
        let Some(files) = self.root["generators"][generator].as_array() else {
            return Ok(join("generators", generator));
        };
        let folder = format!("generators/{generator}-files");
        for file in files.iter().filter_map(Value::as_str) {
            self.pending.entries.entry(folder.clone()).or_insert(name(file).to_owned());
            self.package.link(&join(&folder, name(file)), &join("generators", file))?;
        }
        Ok(folder)
    }
}

struct Generator<'p> {
    /// Its name in the manifest.
    name: String,
    program: Packed<'p>,
}

impl Pending {
    /// Copies the generators, and returns how each input is made.
    pub fn add_generators(&self, draft: &mut Draft) -> Result<Inputs> {
        let mut names = Names::default();
        let mut by_path: HashMap<&str, Option<Generator>> = HashMap::new();
        let mut inputs = Inputs::new();
        for (input, words) in &self.commands {
            let path = words[0].as_str();
            if !by_path.contains_key(path) {
                by_path.insert(path, self.add_generator(draft, path, &mut names)?);
            }
            let call = by_path[path].as_ref().map(|generator| {
                let mut run = vec![generator.name.clone()];
                run.extend(generator.program.forwarded(&words[1..]));
                Call { run, ..Call::default() }
            });
            inputs.insert(input.clone(), call);
        }
        Ok(inputs)
    }

    /// Returns the generator, if it can be run.
    fn add_generator<'p, 'd: 'p>(
        &self,
        draft: &mut Draft<'d>,
        path: &'p str,
        names: &mut Names,
    ) -> Result<Option<Generator<'p>>> {
        let package = draft.package;
        let mut generator = Packed::read(draft, path, self.entries.get(path).map(String::as_str));
        if !package.has(path) && !package.has_folder(path) {
            generator.obstacle = Some("the package lacks it".to_owned());
        }
        // BAPCtools calls a test `testcase`, and takes any such files that a generator leaves.
        let text = package.skim(generator.source.unwrap_or(""));
        if text.contains("testcase.in") || text.contains("testcase.ans") {
            generator.obstacle = Some("it writes files".to_owned());
        }
        if let Some(why) = &generator.obstacle {
            draft.report.lose(path, format!("its tests cannot be made, since {why}; {ADVICE}"));
            return Ok(None);
        }
        let Some(source) = generator.copy_among(draft, "generators")? else {
            return Ok(None);
        };
        let name = names.fresh(&safe(name(path)));
        draft.generators.insert(name.clone(), source);
        Ok(Some(Generator { name, program: generator }))
    }
}
