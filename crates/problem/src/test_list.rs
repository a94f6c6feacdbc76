//! The list of tests: their names, their origins and their seeds.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use jurykit_spec::Spec;
use sha2::{Digest, Sha256};

use crate::manifest::{Manifest, TestEntry};
use crate::model::{matches, split};
use crate::toml_file::TomlFile;
use crate::{Command, Error, Origin, Overrides, Problem, Result, Subset, Task, Test, files};

const MAX_TESTS: usize = 10_000;

/// Refuses a name that could not be a file's on every system.
pub fn check_name(name: &str) -> std::result::Result<(), String> {
    let device = name.split('.').next().unwrap_or("").to_ascii_lowercase();
    if ["con", "prn", "aux", "nul", "com?", "lpt?"].iter().any(|pattern| matches(pattern, &device))
        && (device.len() == 3 || device.ends_with(|last: char| last.is_ascii_digit()))
    {
        return Err(format!("`{name}` is a device's name on Windows; choose another"));
    }
    let plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    if name.is_empty() || name.len() > 200 || !plain || name.starts_with(['-', '.']) {
        return Err(format!(
            "`{name}` cannot be a name: use up to 200 letters, digits, `-`, `_` and `.`, starting with a letter or digit"
        ));
    }
    Ok(())
}

/// Reads a value that names a file in a program's working folder.
pub(crate) fn file_name(name: &str) -> std::result::Result<String, String> {
    check_name(name).map(|()| name.to_owned())
}

pub(crate) fn read(file: &TomlFile, manifest: &Manifest, problem: &Problem) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    let mut taken = HashSet::new();
    let mut add = |test: Test| {
        check_name(&test.name)?;
        if !taken.insert(test.name.to_lowercase()) {
            let name = &test.name;
            return Err(format!("two tests are named `{name}` (letter case does not count)"));
        }
        if tests.len() == MAX_TESTS {
            return Err(format!("a problem has at most {MAX_TESTS} tests"));
        }
        tests.push(test);
        Ok(())
    };
    let samples = file.folder().join("samples");
    for path in if samples.exists() { files::inputs_in(&samples)? } else { Vec::new() } {
        add(Test { sample: true, ..hand_written(files::stem(&path), &path) })
            .map_err(|error| Error::new(&path, error))?;
    }
    for (name, entry) in &manifest.tests {
        let overrides = overrides(file, &problem.task, name, entry)?;
        for test in expand(file, manifest, problem.spec.as_ref(), name, entry)? {
            let test = Test { overrides: overrides.clone(), ..test };
            add(test).map_err(|error| file.error(&["tests", name], error))?;
        }
    }
    Ok(tests)
}

/// The tests that one line of `[tests]` stands for.
fn expand(
    file: &TomlFile,
    manifest: &Manifest,
    spec: Option<&Spec>,
    name: &str,
    entry: &TestEntry,
) -> Result<Vec<Test>> {
    let keys = |key| ["tests", name, key];
    let origin = origin(file, manifest, spec, name, entry)?;
    check_count_and_seed(file, name, entry, &origin)?;

    let named = |suffix: String| format!("{name}-{suffix}");
    let generated = |name, number| Test {
        name,
        origin: origin.clone(),
        seed: seed(&description(&origin), entry.seed.unwrap_or(0), number),
        answer: None,
        sample: entry.sample,
        overrides: Overrides::default(),
    };
    let from_file = |name, path: &Path| Test { sample: entry.sample, ..hand_written(name, path) };
    let mut tests = match (&origin, entry.count) {
        (Origin::File(folder), _) if folder.is_dir() => {
            let inputs = files::inputs_in(folder)?.into_iter();
            inputs.map(|path| from_file(named(files::stem(&path)), &path)).collect()
        }
        (Origin::File(path), _) => vec![from_file(name.to_owned(), path)],
        (_, None) => vec![generated(name.to_owned(), 1)],
        (_, Some(count)) => {
            (1..=count as u64).map(|number| generated(named(number.to_string()), number)).collect()
        }
    };
    match (&mut tests[..], &entry.answer) {
        ([], _) => return Err(file.error(&keys("file"), "the folder has no `.in` files")),
        ([test], Some(answer)) => test.answer = Some(file.existing(&keys("answer"), answer)?),
        (_, Some(_)) => {
            return Err(file.error(&keys("answer"), "one answer cannot serve several tests"));
        }
        (_, None) => {}
    }
    Ok(tests)
}

fn origin(
    file: &TomlFile,
    manifest: &Manifest,
    spec: Option<&Spec>,
    name: &str,
    entry: &TestEntry,
) -> Result<Origin> {
    let keys = |key| ["tests", name, key];
    if entry.run.is_none() && (entry.from_file.is_some() || !entry.pipe.is_empty()) {
        return Err(file.error(&keys(""), "`from-file` and `pipe` need a generator in `run`"));
    }
    match (&entry.set, &entry.run, &entry.file) {
        (Some(set), None, None) => {
            let spec = file.needed_spec(&keys("set"), spec)?;
            let filter = spec.pins(set).map_err(|error| file.spec_error(&keys("set"), error))?;
            Ok(Origin::Spec(Subset { text: set.clone(), filter }))
        }
        (None, Some(run), None) => {
            let pipe = entry.pipe.iter().map(|text| command(file, manifest, &keys("pipe"), text));

            Ok(Origin::Run(Command {
                from_file: file.parse(&keys("from-file"), &entry.from_file, file_name)?,
                pipe: pipe.collect::<Result<_>>()?,
                ..command(file, manifest, &keys("run"), run)?
            }))
        }
        (None, None, Some(path)) => Ok(Origin::File(file.existing(&keys("file"), path)?)),
        _ => Err(file.error(&keys(""), "a test needs exactly one of `set`, `run` and `file`")),
    }
}

/// Reads a generator's call, whose first word is a name from `[generators]`, or else a path.
fn command(file: &TomlFile, manifest: &Manifest, keys: &[&str], text: &str) -> Result<Command> {
    let mut command = Command::parse(text).map_err(|error| file.error(keys, error))?;
    let written = command.source.to_string_lossy().into_owned();
    command.source = match manifest.generators.get(&written) {
        Some(path) => file.existing(&["generators", &written], path)?,
        None => file.existing(keys, &written)?,
    };
    Ok(command)
}

fn overrides(file: &TomlFile, task: &Task, name: &str, entry: &TestEntry) -> Result<Overrides> {
    let keys = |key| ["tests", name, key];
    let has_program = task.checker_program().or(task.interactor()).is_some();
    if task.exported_spec().is_some()
        && (entry.checker.is_some() || entry.checker_args.is_some() || entry.full_score.is_some())
    {
        return Err(file.error(&keys(""), "an output spec judges all tests alike"));
    }
    if has_program && entry.checker.is_some() {
        let error = file.error(&keys("checker"), "a test can replace only a standard checker");
        return Err(error.help("give the program `checker-args` instead".to_owned()));
    }
    if !has_program && (entry.checker_args.is_some() || entry.full_score.is_some()) {
        let message = "`checker-args` and `full-score` need a checker program or an interactor";
        return Err(file.error(&keys(""), message));
    }
    let checker_args = file.parse(&keys("checker-args"), &entry.checker_args, split)?;
    Ok(Overrides {
        checker: file.parse(&keys("checker"), &entry.checker, str::parse)?,
        checker_args: checker_args.unwrap_or_default(),
        full_score: full_score(file, &keys("full-score"), entry.full_score)?,
    })
}

/// The value of a `full-score` key. Scores are divided by it, so it must be above zero.
pub(crate) fn full_score(
    file: &TomlFile,
    keys: &[&str],
    value: Option<f64>,
) -> Result<Option<f64>> {
    if value.is_some_and(|score| !(score > 0.0 && score.is_finite())) {
        return Err(file.error(keys, "the full score must be above 0"));
    }
    Ok(value)
}

fn check_count_and_seed(
    file: &TomlFile,
    name: &str,
    entry: &TestEntry,
    origin: &Origin,
) -> Result<()> {
    let keys = ["tests", name, "count"];
    let count = entry.count.unwrap_or(1);
    let uses_a_seed = match origin {
        Origin::File(_) => false,
        Origin::Spec(_) => true,
        Origin::Run(command) => command.is_seeded(),
    };
    if !uses_a_seed && (count > 1 || entry.seed.is_some()) {
        let error = file.error(&keys, "`count` and `seed` change nothing here");
        let help = "they need `set`, or `{seed}` among the generator's arguments";
        return Err(error.help(help.to_owned()));
    }
    if !(1..=MAX_TESTS).contains(&count) {
        return Err(file.error(&keys, format!("the count must be from 1 to {MAX_TESTS}")));
    }
    Ok(())
}

/// The words that say how a test is generated. Frozen, since its seed comes from them.
fn description(origin: &Origin) -> Vec<String> {
    match origin {
        Origin::Spec(pins) => words_of_pins(&pins.text),
        Origin::Run(command) => [vec![files::stem(&command.source)], command.args.clone()].concat(),
        Origin::File(_) => Vec::new(),
    }
}

pub(crate) fn words_of_pins(pins: &str) -> Vec<String> {
    pins.split_whitespace().map(str::to_owned).collect()
}

/// A test's seed, from its description and not from its name or position.
///
/// Frozen: any change here alters every generated test of every problem.
pub(crate) fn seed(description: &[String], variant: u64, number: u64) -> u64 {
    let hash = Sha256::digest(format!("{}\0{variant}\0{number}", description.join("\0")));
    u64::from(u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]) >> 1)
}

fn hand_written(name: String, path: &Path) -> Test {
    Test {
        name,
        origin: Origin::File(path.to_owned()),
        seed: 0,
        answer: answer_beside(path),
        sample: false,
        overrides: Overrides::default(),
    }
}

pub(crate) fn answer_beside(input: &Path) -> Option<PathBuf> {
    // Elsewhere than in `samples/`, an `.out` is as likely some solution's output.
    let is_sample = input.parent().is_some_and(|folder| folder.ends_with("samples"));
    let extensions: &[&str] = if is_sample { &["ans", "ANS", "out"] } else { &["ans", "ANS"] };
    let mut answers = extensions.iter().map(|extension| input.with_extension(extension));
    answers.find(|answer| answer != input && answer.symlink_metadata().is_ok())
}
