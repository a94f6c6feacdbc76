//! TPS's task folders.

use super::*;

const SUBTASKS: &str = r#"{
	"global_validators": ["all.cpp"], "subtask_sensitive_validators": ["each.cpp {subtask}"],
	"subtasks": {
		"samples": {"index": 0, "score": 0},
		"2^n": {"index": 1, "score": 30, "validators": ["small.cpp"]},
		"full": {"index": 2, "score": 70}
	}}"#;
const DATA: &str = "@subtask samples\nmanual 1.in\n\n# none\n@testset tiny\ngen 'a b' #1\n\
    @subtask 2^n\n@include tiny\ncopy ../public/2.in\n@subtask full\n@include 2^n\ngen 3\n";

/// A task with these keys in its `problem.json`, and these further or changed files.
fn tps(keys: &str, more: &Files) -> Bench {
    let settings = format!(r#"{{"name": "fish", "time_limit": 1.5, {keys}}}"#);
    let base = [
        ("problem.json", settings.as_str()),
        ("subtasks.json", SUBTASKS),
        ("solutions.json", r#"{"model.cpp": {"verdict": "model_solution"}}"#),
        ("gen/data", DATA),
        ("gen/gen.cpp", ""),
        ("gen/manual/1.in", "1\n"),
        ("public/2.in", "2\n"),
        ("checker/checker.cpp", ""),
        ("grader/cpp/grader.cpp", ""),
        ("grader/cpp/fish.h", ""),
        ("solution/model.cpp", ""),
        ("validator/all.cpp", ""),
        ("validator/each.cpp", ""),
        ("validator/small.cpp", ""),
    ];
    Bench::folder(&[&base, more].concat())
}

fn batch(more: &Files) -> Bench {
    tps(r#""type": "Batch""#, more)
}

#[test]
fn gen_data_gives_the_tests_and_includes_are_transitive() {
    let outcome = batch(&[]).import();
    assert_eq!(
        outcome.tests(),
        ["0-01: 1 > ?", r##"tiny-01: ["a b", "#1"] > ?"##, "1-01: 2 > ?", r#"2-01: ["3"] > ?"#]
    );
    assert_eq!(
        outcome.groups(),
        ["samples 0 All 0-01 []", "2-n 30 All tiny-*,1-* []", "full 70 All tiny-*,1-*,2-* []"]
    );
    outcome.has_line(r#"validator-args = "2^n""#);
    assert_eq!(outcome.problem.validators.len(), 2);
    outcome.reports("small.cpp", "not listed");
}

#[test]
fn tests_that_tps_has_generated_are_taken_as_they_are() {
    let outcome = batch(&[
        ("tests/mapping", "2^n 1-01\nfull 1-01\n"),
        ("tests/1-01.in", "7\n"),
        ("tests/1-01.out", "8\n"),
    ])
    .import();
    assert_eq!(outcome.tests(), ["1-01: 7 > 8"]);
    assert_eq!(outcome.groups(), ["2-n 30 All 1-* []", "full 70 All 1-* []"]);
}

#[test]
fn contestants_get_neither_a_graders_secrets_nor_the_tests_that_hold_them() {
    let outcome = batch(&[
        ("grader/cpp/grader.cpp", "a\n// BEGIN SECRET\nkey\n// END SECRET\n"),
        ("gen/input.header", "key\r\n"),
        ("public/files", "grader cpp/grader.cpp\ngrader cpp/PROBLEM_NAME_PLACE_HOLDER.h\n"),
    ])
    .import();
    assert_eq!(outcome.read("attachments/cpp/grader.cpp"), "a\n");
    outcome.has_line(r#"public = ["attachments/cpp/grader.cpp", "attachments/cpp/fish.h"]"#);
    assert!(!outcome.problem.folder.join("attachments/2.in").exists());
    assert_eq!(outcome.tests()[0], "0-01: key\n1 > ?");
    assert!(!outcome.problem.tests[0].sample);
}

#[test]
fn exceptions_become_verdicts_on_groups() {
    let solutions = r#"{"model.cpp": {"verdict": "model_solution"},
        "wrong.cpp": {"verdict": "incorrect"},
        "slow.cpp": {"verdict": "time_limit", "except": {"2^n": "correct"}}}"#;
    let files =
        [("solutions.json", solutions), ("solution/wrong.cpp", ""), ("solution/slow.cpp", "")];
    let outcome = batch(&files).import();
    outcome.has_line(r#""solutions/wrong.cpp" = { expect = "WA", also = "rejected" }"#);
    outcome.has_line(
        r#""solutions/slow.cpp" = { expect = "TLE", also = "rejected", groups = { 2-n = "AC", full = "rejected" } }"#,
    );
}

#[test]
fn what_the_engine_cannot_do_as_tps_does_is_a_loss() {
    let manager = ("grader/manager.cpp", "");
    let talks = r#""type": "Communication""#;
    tps(talks, &[manager])
        .import()
        .has_line(r#"interactor = { source = "interactor/manager.cpp", protocol = "cms" }"#);
    tps(&format!(r#"{talks}, "num_processes": 2"#), &[manager]).loses("num_processes");
    tps(&format!(r#"{talks}, "has_checker": true"#), &[manager]).loses("has_checker");
    tps(talks, &[manager, ("grader/cpp/grader.cpp", "argv[1] argv[2]")]).loses("fifo_io");
    tps(r#""type": "TwoSteps""#, &[]).loses("TwoSteps");
    let with_line = |line| format!("{DATA}{line}");
    batch(&[("gen/data", &with_line("script 1")), ("gen/script.sh", "")]).loses("`script`");
    batch(&[("gen/data", &with_line("copy ../../outside"))]).loses("lacks this input");
    batch(&[("gen/testlib.h", "-> ../../gone.h")]).loses("broken link");
}

#[test]
fn a_malformed_file_is_named_with_its_line() {
    batch(&[("gen/data", "gen 1")]).refuses("line 1: `@subtask NAME`");
    batch(&[("gen/data", "@subtask a\n@include b")]).refuses("line 2: `b` is not defined");
    batch(&[("subtasks.json", "{\n,")]).refuses("line 2");
    tps(r#""type": "Quiz""#, &[]).refuses("Quiz");
}

#[test]
fn with_no_list_only_the_graders_own_files_are_handed_out() {
    let outcome = batch(&[
        ("grader/cpp/grader.cpp", "// BEGIN SECRET\n// END SECRET\n"),
        ("grader/cpp/old_manager.cpp", ""),
    ])
    .import();
    outcome.has_line(r#"public = ["attachments/cpp/grader.cpp", "attachments/cpp/fish.h"]"#);
    assert!(!outcome.problem.folder.join("attachments/cpp/old_manager.cpp").exists());
}

#[test]
fn a_subtask_that_is_partially_correct_has_no_crash_and_no_timeout() {
    let solutions = r#"{"model.cpp": {"verdict": "model_solution"},
        "near.cpp": {"verdict": "correct", "except": {"full": "partially_correct"}}}"#;
    let outcome = batch(&[("solutions.json", solutions), ("solution/near.cpp", "")]).import();
    assert!(outcome.manifest().contains(r#"{ samples = "AC", 2-n = "AC", full = "WA" }"#));
}
