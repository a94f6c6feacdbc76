//! What users stored with an earlier release still opens, whole, and gives the same tests.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::desk::{Desk, checkout};
use jurykit_testing::has;

fn format_1() -> Desk {
    let desk = Desk::new();
    let stored = checkout().join("xtask/tests/frozen/format-1/.");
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

#[test]
fn a_problem_in_format_1_keeps_its_tests_and_verdicts() {
    if !has(&["gcc"]) {
        return;
    }
    let desk = format_1();
    let digests = desk.read("sum/digests.toml");
    desk.jury("verify sum --strict").exits(0);
    assert_eq!(desk.read("sum/digests.toml"), digests);
}

#[test]
fn results_saved_in_format_1_open_whole() {
    let desk = format_1();
    let names: Vec<_> = fs::read_dir(desk.path("results"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    assert_eq!(names.len(), 8);
    for name in names {
        let path = format!("results/{}", name.display());
        let ran = desk.jury(&format!("report {path} --json --html page.html"));
        assert_keeps(
            &serde_json::from_str(&desk.read(&path)).unwrap(),
            &serde_json::from_str(&ran.stdout).unwrap(),
            &path,
        );
        assert_eq!(desk.jury(&format!("report {path}")).code, ran.code);
        assert!(matches!(ran.code, Some(0 | 1)), "{path}: {}", ran.stderr);
    }
}
