//! Reads a folder of tests, under any of the usual ways to name an input and its answer.

mod readme;

use std::collections::HashMap;

use jurykit_problem::Result;
use jurykit_problem::files::natural_key;

use super::draft::Draft;
use super::foreign;
use super::package::{Package, name, parent, stem_and_extension};
use super::report::Report;
use super::test_list::{Input, NewTest, SAMPLES, SECRET};

const INPUT_EXTENSIONS: [&str; 4] = ["in", "inp", "input", "dat"];
const ANSWER_EXTENSIONS: [&str; 7] = ["ans", "a", "out", "output", "ok", "sol", "res"];
/// Words in an input's path, and what its answer's path has in their place.
const COUNTERPARTS: [(&str, &str); 4] =
    [("input", "output"), ("input", "answer"), ("in", "out"), ("in", "ans")];
/// Folders whose names say nothing about the tests in them.
const PLAIN_FOLDERS: [&str; 7] = ["tests", "test", "data", "testdata", "input", "inputs", "in"];
/// The usual names of the programs that take part in judging.
const JUDGING_PROGRAMS: [&str; 8] =
    ["check", "checker", "chk", "spj", "interactor", "manager", "grader", "scorer"];

pub(super) fn read(package: &Package) -> Result<Draft<'_>> {
    let mut draft = Draft::new(package, "plain", Report::default());
    if readme::recognises(package) {
        readme::read(&mut draft)?;
    } else {
        read_pairs(&mut draft)?;
        let is_checker = |path: &&str| {
            ["check", "checker"].contains(&stem_and_extension(path).0) && draft.can_build(path)
        };
        if let Some(path) = package.children("").into_iter().find(is_checker) {
            readme::read_checker(&mut draft, path)?;
        }
        foreign::report_layout(&mut draft);
        report_unused_programs(&mut draft);
    }
    draft.report_unreadable(|path| {
        let extension = stem_and_extension(path).1.to_lowercase();
        INPUT_EXTENSIONS.contains(&&*extension) || ANSWER_EXTENSIONS.contains(&&*extension)
    });
    Ok(draft)
}

fn report_unused_programs(draft: &mut Draft) {
    let package = draft.package;
    let stem = |path| stem_and_extension(path).0.to_lowercase();
    let programs = package.below("").filter(|path| JUDGING_PROGRAMS.contains(&&*stem(path)));
    let (used, unused): (Vec<&str>, Vec<&str>) = programs.partition(|path| package.is_taken(path));
    for path in unused {
        // A source often comes with a build of itself.
        if !used.iter().any(|source| stem(source) == stem(path)) {
            let why = "it seems to take part in judging, but plain tests do not say how";
            draft.report.lose(path, why);
        }
    }
}

fn read_pairs(draft: &mut Draft) -> Result<()> {
    let package = draft.package;
    let by_lower_case: HashMap<String, &str> =
        package.below("").map(|path| (path.to_lowercase(), path)).collect();
    let mut paths: Vec<&str> = package.below("").collect();
    paths.sort_by_cached_key(|path| natural_key(path));
    for path in paths {
        let (stem, extension) = stem_and_extension(path);
        let extension = extension.to_lowercase();
        let named_as_input = INPUT_EXTENSIONS.contains(&extension.as_str());
        let answer =
            answers(&path.to_lowercase()).find_map(|answer| by_lower_case.get(&answer).copied());
        if draft.can_build(path) || answer.is_none() && extension != "in" {
            continue;
        }
        let stem = if named_as_input || extension == "txt" { stem } else { name(path) };
        let input = Input::File(path.to_owned());
        draft.tests.add(package, NewTest::new(&set(path), stem, input, answer))?;
        if answer.is_none() {
            let why = "no answer was found; name a `reference` in problem.toml to make one";
            draft.report.warn(path, why);
        }
    }
    Ok(())
}

/// The paths that an input's answer may have, the likeliest first.
fn answers(input: &str) -> impl Iterator<Item = String> {
    let base = match input.rsplit_once('.') {
        Some((base, extension)) if INPUT_EXTENSIONS.contains(&extension) => base,
        _ => input,
    };
    let moved = move |path: &str| COUNTERPARTS.map(|(from, to)| replace_word(path, from, to));
    let bases = [base.to_owned()].into_iter().chain(moved(base));
    let extended =
        bases.flat_map(|base| ANSWER_EXTENSIONS.map(|extension| format!("{base}.{extension}")));
    extended.chain(moved(input)).filter(move |answer| answer != input)
}

/// Replaces a word, or its plural, wherever no other letter touches it.
fn replace_word(text: &str, from: &str, to: &str) -> String {
    let pieces = text.split_inclusive(|c: char| !c.is_alphabetic());
    let replace = |piece: &str| match piece.strip_prefix(from) {
        Some(rest) if !rest.strip_prefix('s').unwrap_or(rest).starts_with(char::is_alphabetic) => {
            format!("{to}{rest}")
        }
        _ => piece.to_owned(),
    };
    pieces.map(replace).collect()
}

fn set(path: &str) -> String {
    let lower = path.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic());
    if words.any(|word| ["sample", "example", "dummy"].contains(&word.trim_end_matches('s'))) {
        return SAMPLES.to_owned();
    }
    let is_telling = |folder: &&str| !PLAIN_FOLDERS.contains(&folder.to_lowercase().as_str());
    let set = parent(path).split('/').filter(is_telling).collect::<Vec<_>>().join("-");
    if set.is_empty() { SECRET.to_owned() } else { set }
}
