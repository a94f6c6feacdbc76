//! Kattis's groups.

use super::*;

/// Two groups, the second of which repeats the first one's test, and the sample.
fn two_groups(yaml: &str, more: &Files) -> Outcome {
    let tests = [
        ("problem.yaml", yaml),
        ("data/sample/1.in", "0\n"),
        ("data/sample/1.ans", "1\n"),
        ("data/secret/g1/a.in", "1\n"),
        ("data/secret/g1/a.ans", "2\n"),
        ("data/secret/g2/a.in", "-> ../g1/a.in"),
        ("data/secret/g2/a.ans", "2\r\n"),
        ("data/secret/g2/b.in", "5\n"),
        ("data/secret/g2/b.ans", "6\n"),
        ("data/secret/g2/s.in", "0\n"),
        ("data/secret/g2/s.ans", "1\n"),
    ];
    Bench::folder(&[&tests, more].concat()).import()
}

#[test]
fn a_test_repeated_across_groups_is_kept_once() {
    let outcome = two_groups(
        "type: scoring",
        &[
            ("data/testdata.yaml", "grader_flags: ignore_sample"),
            ("data/secret/g1/testdata.yaml", "accept_score: 30\ngrader_flags: min"),
            ("data/secret/g2/testdata.yaml", "accept_score: 2.5"),
        ],
    );
    assert_eq!(outcome.tests(), ["1: 0 > 1", "g1-a: 1 > 2", "g2-b: 5 > 6"]);
    assert_eq!(outcome.groups(), ["g1 30 All g1-* []", "g2 7.5 Each g1-*,g2-*,1 []"]);
    assert_eq!(outcome.imported.dropped, [""; 0]);
}

#[test]
fn by_the_legacy_defaults_each_test_earns_a_point_and_so_does_a_sample() {
    let groups = ["sample 1 Each 1 []", "g1 1 Each g1-* []", "g2 3 Each g1-*,g2-*,1 []"];
    assert_eq!(two_groups("type: scoring", &[]).groups(), groups);
}

#[test]
fn the_newer_keys_give_points_dependencies_and_expectations() {
    let outcome = two_groups(
        "problem_format_version: 2025-09\ntype: [scoring]",
        &[
            ("data/secret/g1/test_group.yaml", "max_score: 40\nrequire_pass: sample"),
            (
                "data/secret/g2/test_group.yaml",
                "max_score: 60\nscore_aggregation: sum\nrequire_pass: [secret/g1]",
            ),
            ("submissions/rejected/a.py", ""),
            (
                "submissions/submissions.yaml",
                "rejected/a.py:\n  score: 40\n  secret/g1: {permitted: [AC]}",
            ),
        ],
    );
    assert_eq!(
        outcome.groups(),
        ["sample 0 All 1 []", "g1 40 All g1-* [0]", "g2 60 Each g1-*,g2-*,1 [1]"]
    );
    outcome.has_line(r#""solutions/rejected/a.py" = { expect = "rejected", score = 40, groups = { g1 = "AC" } }"#);
}

#[test]
fn folders_without_scores_of_their_own_share_the_hundred_points() {
    let outcome = two_groups("problem_format_version: 2025-09\ntype: scoring", &[]);
    assert_eq!(outcome.groups(), ["secret 100 Each g1-*,g2-*,1 []"]);
}

#[test]
fn each_test_is_validated_with_its_folders_arguments() {
    let validator = ("input_validators/v.py", "");
    let inherited = ("data/testdata.yaml", "input_validator_flags: max=9");
    let same = two_groups("", &[validator, inherited]);
    assert_eq!(
        (same.problem.validators[0].args.join(" "), same.groups().len()),
        ("max=9".to_owned(), 0)
    );

    let differing = two_groups(
        "",
        &[validator, inherited, ("data/secret/g1/testdata.yaml", "input_validator_flags: max=1")],
    );
    let args = differing
        .problem
        .groups
        .iter()
        .map(|group| group.args_for(&differing.problem.validators[0]).join(" "));
    assert_eq!(args.collect::<Vec<_>>(), ["max=9", "max=1", "max=9"]);
}

#[test]
fn a_checkers_points_are_out_of_what_a_test_is_worth() {
    let outcome = two_groups(
        "type: scoring\nvalidation: custom score",
        &[
            ("output_validators/v.py", ""),
            ("data/testdata.yaml", "grading: custom"),
            ("data/secret/g1/testdata.yaml", "range: 0 50\ngrader_flags: min"),
            ("data/secret/g2/testdata.yaml", "range: 0 50\ngrader_flags: min"),
        ],
    );
    outcome
        .has_line(r#"checker = { source = "checker/v.py", protocol = "kattis", full-score = 50 }"#);
    outcome.reports("data/testdata.yaml", "grader is not run");
}
