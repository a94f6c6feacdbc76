//! Polygon's tests.

use std::collections::HashSet;

use jurykit_problem::{Overrides, Result};
use jurykit_runner::Digest;

use super::command;
use super::groups::{Member, Parts, PolygonGroup, Worths, add_groups};
use super::values::{number, test_file};
use crate::import::content::plain_test;
use crate::import::draft::Draft;
use crate::import::package::{Package, stem_and_extension};
use crate::import::repeats::Repeats;
use crate::import::test_list::{Call, Input, NewTest, SAMPLES, SECRET};
use crate::xml::Element;

/// What the checker and the interactor have to be told of each test.
pub(super) struct CheckerNeeds {
    /// Whether their points are out of what the test is worth.
    pub worth: bool,
    /// Whether they ask for the test's group.
    pub group: bool,
}

pub(super) fn read(draft: &mut Draft, testset: &Element, needs: &CheckerNeeds) -> Result<Parts> {
    let package = draft.package;
    let tests = testset.all("tests/test");
    let stated_count = number(package, "<test-count>", testset.text_of("test-count"))?;
    if let Some(count) = stated_count.filter(|&count| count > tests.len() as f64) {
        let why = format!("it states {count} tests, but describes {}", tests.len());
        draft.report.lose("<test-count>", why);
    }
    let width = tests.len().to_string().len().max(2);
    let worths = Worths::new(package, testset)?;
    let mut groups: Vec<PolygonGroup> = Vec::new();
    let mut repeats = Repeats::default();
    for (position, test) in (1..).zip(tests) {
        let input = match input(draft, testset, test, position) {
            Ok(input) => input,
            Err(why) => {
                let why = format!("{why}; the full package has every test as a file");
                draft.report.lose(&format!("test {position}"), why);
                continue;
            }
        };
        let group = test.get("group").unwrap_or("");
        let points = number(package, "a test's `points`", test.get("points"))?.unwrap_or(0.0);
        let mut overrides = Overrides::default();
        if needs.worth {
            overrides.full_score = worths.of_test(group, points);
        }
        if needs.group && !group.is_empty() {
            overrides.checker_args = vec!["--group".to_owned(), group.to_owned()];
        }
        let answer = test_file(package, testset, "answer", position);
        let new = NewTest {
            set: &set(test),
            stem: &format!("{position:0width$}"),
            note: note(test, &input),
            input,
            answer: answer.as_deref(),
            overrides,
        };
        let index = repeats.add(draft, new, test.get("group"))?;
        let member = Member { index, points };
        match groups.iter_mut().rfind(|known| known.name == group) {
            Some(known) => known.members.push(member),
            None => groups.push(PolygonGroup { name: group, members: vec![member] }),
        }
    }
    // Tests in no group need one only if they earn points.
    groups.retain(|group| {
        !group.name.is_empty() || group.members.iter().any(|member| member.points > 0.0)
    });
    add_groups(draft, testset, groups)
}

fn set(test: &Element) -> String {
    match test.get("group") {
        _ if test.get("sample") == Some("true") => SAMPLES.to_owned(),
        None => SECRET.to_owned(),
        Some(group) if group.starts_with(char::is_numeric) => format!("group{group}"),
        Some(group) => group.to_owned(),
    }
}

/// The command that made a test's file, or else its description.
fn note<'a>(test: &'a Element, input: &Input) -> Option<&'a str> {
    let description = test.get("description").filter(|text| !text.starts_with("File \""));
    match input {
        Input::File(_) => test.get("cmd").or(description),
        Input::Generated(_) => description,
    }
}

/// A test's file, or else how to generate it.
fn input(
    draft: &Draft,
    testset: &Element,
    test: &Element,
    position: usize,
) -> std::result::Result<Input, String> {
    if let Some(path) = test_file(draft.package, testset, "input", position) {
        return Ok(Input::File(path));
    }
    let line = test.get("cmd").ok_or("its input is missing from the package")?;
    let mut stages = command::stages(line)?;
    for words in &mut stages {
        let written = words[0].as_str();
        let names = [written, stem_and_extension(written).0];
        let known = names.into_iter().find(|name| draft.generators.contains_key(*name));
        let name = known.ok_or(format!("its generator `{written}` is missing or cannot be run"))?;
        words[0] = name.to_owned();
    }
    let from_file = test.get("from-file").map(str::to_owned);
    if from_file.is_some() && stages.len() > 1 {
        return Err("its command is a pipe that writes several tests".to_owned());
    }
    let run = stages.remove(0);
    Ok(Input::Generated(Call { run, from_file, pipe: stages }))
}

/// A problem has one set of tests, so another loses whatever the main one does not repeat.
pub(super) fn report_other(draft: &mut Draft, main: &Element, other: &Element) -> Result<()> {
    let package = draft.package;
    let what = format!("testset `{}`", other.get("name").unwrap_or(""));
    let kept: HashSet<_> = identities(package, main)?.into_iter().flatten().collect();
    let is_kept = |identity: &Option<Digest>| identity.as_ref().is_some_and(|it| kept.contains(it));
    if identities(package, other)?.iter().all(is_kept) {
        draft.report.warn(&what, "a problem has one set of tests, which has all of these");
    } else {
        draft.report.lose(&what, "it has tests of its own, and a problem has one set of tests");
    }
    Ok(())
}

/// What tells each test from others: the digest of its input, or else of its command.
fn identities(package: &Package, testset: &Element) -> Result<Vec<Option<Digest>>> {
    let mut identities = Vec::new();
    for (position, test) in (1..).zip(testset.all("tests/test")) {
        let file = test.get("from-file").unwrap_or("");
        identities.push(match test_file(package, testset, "input", position) {
            Some(path) => Some(Digest::of(&plain_test(&package.bytes(&path)?))),
            None => test.get("cmd").map(|line| Digest::of_parts([line, file])),
        });
    }
    Ok(identities)
}
