//! What users stored with an earlier release still opens, whole, and gives the same tests.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::desk::{Desk, checkout};
use jurykit_testing::has;

/// A desk with a copy of one set from `tests/frozen`.
fn copy_of(set: &str) -> Desk {
    let desk = Desk::new();
    let stored = checkout().join("xtask/tests/frozen").join(set).join(".");
    assert!(Command::new("cp").arg("-R").args([&stored, &desk.folder]).status().unwrap().success());
    desk
}

/// Asserts that `now` has all that `then` has.
fn assert_keeps(then: &Value, now: &Value, path: &str) {
    match then {
        Value::Object(keys) => keys
            .iter()
            .for_each(|(key, value)| assert_keeps(value, &now[key], &format!("{path}.{key}"))),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, item)| assert_keeps(item, &now[index], &format!("{path}[{index}]"))),
        Value::Number(number) => assert!(
            now.as_f64().is_some_and(|now| (now - number.as_f64().unwrap()).abs() < 1e-9),
            "{path}"
        ),
        _ => assert_eq!(then, now, "{path}"),
    }
}

/// The path and the type of each value that is not null, such as `.added[].bytes: number`.
fn typed_keys(value: &Value, path: &str) -> BTreeSet<String> {
    let leaf = |kind| BTreeSet::from([format!("{path}: {kind}")]);
    match value {
        Value::Object(keys) => keys
            .iter()
            .flat_map(|(key, value)| typed_keys(value, &format!("{path}.{key}")))
            .collect(),
        Value::Array(items) => {
            items.iter().flat_map(|item| typed_keys(item, &format!("{path}[]"))).collect()
        }
        Value::Null => BTreeSet::new(),
        Value::Bool(_) => leaf("boolean"),
        Value::Number(_) => leaf("number"),
        Value::String(_) => leaf("string"),
    }
}

#[test]
fn a_problem_in_format_1_keeps_its_tests_and_verdicts() {
    if !has(&["gcc"]) {
        return;
    }
    let desk = copy_of("format-1");
    let digests = desk.read("sum/digests.toml");
    desk.jury("verify sum --strict").exits(0);
    assert_eq!(desk.read("sum/digests.toml"), digests);
}

#[test]
fn the_problems_of_set_2_keep_their_tests_verdicts_and_waivers() {
    if !has(&["gcc"]) {
        return;
    }
    let desk = copy_of("format-1-set-2");
    // A test whose bytes changed would fail `verify`. One whose name changed would get a new digest.
    desk.jury("verify --strict").exits(0).says("7 problems: 14 solutions").omits("digests.toml");
    desk.jury("verify constructs waivers --strict").exits(0).omits("digests.toml");
}

#[test]
fn the_contest_of_set_2_keeps_its_booklet() {
    if !has(&["gcc"]) {
        return;
    }
    let desk = copy_of("format-1-set-2");
    desk.jury("booklet --out cup.html --strict").exits(0).says("G manager");
    let page = desk.read("cup.html");
    for text in ["Spring Cup", "2026", "Group 1 gives 40 points", "Any "] {
        assert!(page.contains(text), "{text}");
    }
    desk.jury("booklet A --editorial --out editorial.html --strict").exits(0);
    assert!(desk.read("editorial.html").contains("to itself"));
}

/// `report` does not read these results, so each command is run again.
#[test]
fn commands_print_the_keys_that_set_2_has() {
    if !has(&["gcc"]) {
        return;
    }
    let desk = copy_of("format-1-set-2");
    // `split` gets a gap in its tests that `suite` can fill at once.
    desk.write("split/problem.toml", "reference = 'right.c'\n")
        .write("split/input.spec", "line t: 1..1\nrepeat t { line n: 6..7 }\n");
    desk.write("split/samples/1.in", "1\n6\n");
    for line in [
        "booklet --out cup.html",
        "gen grader --out made",
        "package grader --format plain",
        "import dist/grader-plain.zip --out back",
        "infer grader/samples/1.in",
        "suite split --time 1ms",
    ] {
        let command = line.split(' ').next().unwrap();
        let mut then: Value =
            serde_json::from_str(&desk.read(&format!("printed/{command}.json"))).unwrap();
        // Whether there is a notice may depend on the machine's speed.
        then["notices"].take();
        let now = typed_keys(&desk.json(line, 0), "");
        let lost: Vec<_> = typed_keys(&then, "").difference(&now).cloned().collect();
        assert!(lost.is_empty(), "{line}: {lost:?}");
    }
}

#[test]
fn results_saved_in_format_1_open_whole() {
    for (set, count) in [("format-1", 8), ("format-1-set-2", 9)] {
        let desk = copy_of(set);
        let names: Vec<_> = fs::read_dir(desk.path("results"))
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
            .collect();
        assert_eq!(names.len(), count);
        for name in names {
            assert_opens_whole(&desk, &format!("results/{}", name.display()));
        }
    }
}

fn assert_opens_whole(desk: &Desk, path: &str) {
    let ran = desk.jury(&format!("report {path} --json --html page.html"));
    assert_keeps(
        &serde_json::from_str(&desk.read(path)).unwrap(),
        &serde_json::from_str(&ran.stdout).unwrap(),
        path,
    );
    assert_eq!(desk.jury(&format!("report {path}")).code, ran.code);
    assert!(matches!(ran.code, Some(0 | 1)), "{path}: {}", ran.stderr);
}
