//! `gen`: one random input, or the tests as files in a folder that may also hold the user's own.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use jurykit_problem::{Origin, Problem, files, unfinished};
use jurykit_results::{Notice, WrittenTests};
use jurykit_runner::Digest;
use jurykit_spec::Filter;

use crate::jury::draw::{Drawn, draw_valid};
use crate::{Data, Error, Jury, Result, suite};

/// Lists what we wrote into a folder. Only those bytes are ever replaced or deleted.
const RECEIPT: &str = ".jury-written";

/// One line of the receipt.
#[derive(PartialEq)]
struct Written {
    digest: Digest,
    name: String,
}

/// One random input from the spec that the validator programs accept too.
pub fn random_input(jury: &Jury, filter: &Filter, seed: u64) -> Result<Vec<u8>> {
    let Some(spec) = &jury.problem.spec else {
        return Err(Error::request("a random input needs an input.spec, or --spec"));
    };
    match draw_valid(jury, &mut jury.session.worker(), spec, filter, seed)? {
        Drawn::Valid(input) => Ok(input),
        Drawn::Refused(refusal) => {
            Err(Error::request(refusal)
                .help("narrow them with --set, or write a generator program"))
        }
    }
}

/// Writes the tests that fit `patterns` as `NAME.in` and `NAME.ans`.
pub fn write_tests(
    jury: &Jury,
    patterns: &[String],
    folder: &Path,
    notices: &mut Vec<Notice>,
) -> Result<WrittenTests> {
    refuse_folder_of_tests(jury.problem, folder)?;
    let suite = suite::make_without_demanding_answers(jury, patterns)?;
    let mut wanted: BTreeMap<String, Data> = BTreeMap::new();
    for test in &suite.tests {
        wanted.insert(format!("{}.in", test.info.name), test.case.input.clone());
        if let Some(answer) = test.case.known_answer() {
            wanted.insert(format!("{}.ans", test.info.name), answer.clone());
        }
    }
    let earlier = read_receipt(folder);
    let due = due_files(folder, &wanted, &earlier)?;

    unfinished::clear(folder);
    // The receipt is written first, so that it lists every file that an interrupted run leaves.
    write_receipt(folder, due.iter().chain(&earlier))?;
    jury.session.map("writing", &due, |_, file| {
        Ok(files::write(&folder.join(&file.name), &wanted[&file.name].bytes()?)?)
    })?;

    let mut remaining = due;
    for file in earlier {
        let path = folder.join(&file.name);
        let remains = match wanted.get(&file.name) {
            Some(data) => data.blob().digest == file.digest,
            // It belongs to a test that is gone, so it goes too, unless the user has changed it.
            None if patterns.is_empty() => {
                digest_of(&path) == Some(file.digest) && fs::remove_file(&path).is_err()
            }
            None => true,
        };
        if remains {
            remaining.push(file);
        }
    }
    write_receipt(folder, remaining.iter())?;

    suite.warn_if_changed(jury.problem, notices);
    let tests = suite.tests.into_iter().map(|test| test.info.name).collect();
    Ok(WrittenTests { problem: jury.problem.id.clone(), folder: files::shown(folder), tests })
}

/// An answer written beside a hand-written test would count as hand-written from then on.
fn refuse_folder_of_tests(problem: &Problem, folder: &Path) -> Result<()> {
    for test in &problem.tests {
        if let Origin::File(path) = &test.origin
            && path.parent().is_some_and(|parent| files::is_same(parent, folder))
        {
            let message =
                format!("{} holds the problem's hand-written tests", files::shown(folder));
            return Err(Error::request(message).help("choose another folder with --out"));
        }
    }
    Ok(())
}

/// The files that have to be written. It is an error if one would replace a file of the user's.
fn due_files(
    folder: &Path,
    wanted: &BTreeMap<String, Data>,
    earlier: &[Written],
) -> Result<Vec<Written>> {
    let mut due = Vec::new();
    for (name, data) in wanted {
        let path = folder.join(name);
        let with_digest = |digest| Written { digest, name: name.clone() };
        match digest_of(&path) {
            Some(digest) if digest == data.blob().digest => {}
            Some(digest) if !earlier.contains(&with_digest(digest)) => {
                let name = files::shown(&path);
                let message = format!("{name} is not as `gen` wrote it, and would be lost");
                let help = "move it away, or choose another folder with --out";
                return Err(Error::request(message).help(help));
            }
            _ => due.push(with_digest(data.blob().digest)),
        }
    }
    Ok(due)
}

fn digest_of(path: &Path) -> Option<Digest> {
    fs::read(path).ok().map(|bytes| Digest::of(&bytes))
}

fn read_receipt(folder: &Path) -> Vec<Written> {
    let entry = |line: &str| {
        let (digest, name) = line.split_once(' ').filter(|(_, name)| !name.contains('/'))?;
        Some(Written { digest: digest.parse().ok()?, name: name.to_owned() })
    };
    fs::read_to_string(folder.join(RECEIPT)).unwrap_or_default().lines().filter_map(entry).collect()
}

fn write_receipt<'a>(folder: &Path, entries: impl Iterator<Item = &'a Written>) -> Result<()> {
    let text: String =
        entries.map(|Written { digest, name }| format!("{digest} {name}\n")).collect();
    Ok(files::write(&folder.join(RECEIPT), text.as_bytes())?)
}
