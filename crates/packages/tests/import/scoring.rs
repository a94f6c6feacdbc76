//! Kattis's groups.

use super::*;

/// Two groups, the second of which repeats the first one's test, and the sample.
fn two_groups(yaml: &str, more: &Files) -> Outcome {
    package(yaml, more).import()
}

fn package(yaml: &str, more: &Files) -> Bench {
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
    Bench::folder(&[&tests, more].concat())
}

/// The root of a legacy package whose groups all count.
const INDEPENDENT: (&str, &str) =
    ("data/testdata.yaml", "grader_flags: ignore_sample\non_reject: continue");

#[test]
fn a_test_repeated_across_groups_is_kept_once() {
    let outcome = two_groups(
        "type: scoring",
        &[
            INDEPENDENT,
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
    let root = ("data/testdata.yaml", "on_reject: continue");
    assert_eq!(two_groups("type: scoring", &[root]).groups(), groups);
}

#[test]
fn where_judging_stops_at_a_failure_each_term_depends_on_the_one_before() {
    let outcome =
        two_groups("type: scoring", &[("data/secret/g1/testdata.yaml", "accept_score: 9")]);
    let groups = [
        "sample 1 Each 1 []",
        "g1 9 Each g1-* [0]",
        "g2-a 1 All g1-* [1]",
        "g2-b 1 All g2-* [2]",
        "g2-s 1 All 1 [3]",
    ];
    assert_eq!(outcome.groups(), groups);
}

#[test]
fn an_average_weighs_its_groups_and_a_minimum_joins_them() {
    let under = |flag| {
        let secret = ("data/secret/testdata.yaml", flag);
        let first = ("data/secret/g1/testdata.yaml", "accept_score: 30\ngrader_flags: min");
        let second = ("data/secret/g2/testdata.yaml", "accept_score: 50\ngrader_flags: min");
        package("type: scoring", &[INDEPENDENT, secret, first, second])
    };
    let averaged = under("grader_flags: avg").import().groups();
    assert_eq!(averaged, ["g1 15 All g1-* []", "g2 25 All g1-*,g2-*,1 []"]);
    assert_eq!(under("grader_flags: min").import().groups(), ["secret 30 All g1-*,g2-*,1 []"]);
    under("grader_flags: max").loses("neither a sum");
}

#[test]
fn the_least_of_a_whole_group_and_a_sum_is_a_dependency() {
    let guarded_by = |guard| {
        let secret = ("data/secret/testdata.yaml", "grader_flags: min");
        let sum = ("data/secret/g2/testdata.yaml", "accept_score: 10\ngrader_flags: sum");
        package(
            "type: scoring",
            &[INDEPENDENT, secret, ("data/secret/g1/testdata.yaml", guard), sum],
        )
    };
    let groups = guarded_by("accept_score: 30").import().groups();
    assert_eq!(groups, ["g1 0 All g1-* []", "g2 30 Each g1-*,g2-*,1 [0]"]);
    guarded_by("accept_score: 20").loses("neither a sum");
}

#[test]
fn domjudge_pays_a_folder_once_unless_its_range_has_room_for_more() {
    let last_group = |settings| {
        let files =
            [("domjudge-problem.ini", ""), INDEPENDENT, ("data/secret/g2/testdata.yaml", settings)];
        two_groups("type: scoring", &files).groups().pop().unwrap()
    };
    assert_eq!(last_group("accept_score: 20"), "g2 20 All g1-*,g2-*,1 []");
    assert_eq!(last_group("accept_score: 20\nrange: 0 60"), "g2 60 Each g1-*,g2-*,1 []");
}

#[test]
fn tests_with_a_folder_each_are_still_one_group() {
    let files = [INDEPENDENT, ("data/secret/g3/1/a.in", "7\n"), ("data/secret/g3/2/a.in", "8\n")];
    let groups = two_groups("type: scoring", &files).groups();
    assert_eq!(groups[2..], ["g3 2 Each g3-1-*,g3-2-* []"]);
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
    // The repeat earns a share of its own.
    assert_eq!(outcome.tests(), ["1: 0 > 1", "g1-a: 1 > 2", "g2-a: 1 > 2", "g2-b: 5 > 6"]);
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
fn validators_may_each_have_their_own_arguments() {
    let files = [
        ("input_validators/a.py", ""),
        ("input_validators/b.py", ""),
        ("data/test_group.yaml", "input_validator_args: {b: [max=9]}"),
    ];
    let validators = two_groups(NEW, &files).problem.validators;
    assert_eq!([validators[0].args.join(" "), validators[1].args.join(" ")], ["", "max=9"]);
}

#[test]
fn a_checkers_points_are_out_of_what_each_test_is_worth() {
    let outcome = two_groups(
        "type: scoring\nvalidation: custom score",
        &[
            ("output_validators/v.py", ""),
            INDEPENDENT,
            ("data/secret/g1/testdata.yaml", "range: 0 70\ngrader_flags: min"),
            ("data/secret/g2/testdata.yaml", "range: 0 30"),
        ],
    );
    outcome.has_line(
        r#"checker = { source = "checker/v.py", protocol = "kattis", full-score = 70, partial-scores = true }"#,
    );
    let full_scores = outcome.overrides(|it| it.full_score.unwrap_or(70.0));
    assert_eq!(full_scores, [70.0, 70.0, 10.0, 10.0, 10.0]);
}

#[test]
fn a_minimum_with_partial_scores_is_a_dependency_only_behind_an_exported_gate() {
    let package = |flags: &str| {
        let gate = format!("grader_flags: min\nrange: 0 30\noutput_validator_flags: {flags}");
        Bench::folder(&[
            ("problem.yaml", "type: scoring\nvalidation: custom score"),
            ("output_validators/v.py", ""),
            ("data/secret/testdata.yaml", "on_reject: continue\ngrader_flags: min"),
            ("data/secret/a/testdata.yaml", &gate),
            ("data/secret/a/1.in", "1\n"),
            ("data/secret/b/testdata.yaml", "on_reject: continue\ngrader_flags: sum\nrange: 0 30"),
            ("data/secret/b/1.in", "2\n"),
            ("data/secret/b/2.in", "3\n"),
        ])
    };
    let groups = package("worth=30 gate").import().groups();
    assert!(groups[0].starts_with("a 0 All") && groups[1].starts_with("b 30 Each"), "{groups:?}");
    assert!(!groups[1].ends_with("[]"), "{groups:?}");
    package("worth=30").loses("neither a sum");
}

#[test]
fn the_checker_of_a_pass_fail_problem_leaves_no_score_to_be_read() {
    let source = "open(folder + '/score.txt'); 'high_score.txt'";
    let files = [("output_validators/v.py", source), ("domjudge-problem.ini", "")];
    let outcome = kattis("", &files).import();
    assert_eq!(outcome.read("checker/v.py"), "open(folder + '/score.off'); 'high_score.txt'");
    outcome.reports("v.py", "pass-fail");
    let scored = [files[0], ("data/secret/testdata.yaml", "range: 0 1")];
    let outcome = kattis("type: scoring\nvalidation: custom score", &scored).import();
    assert_eq!(outcome.read("checker/v.py"), source);

    let adapter = include_str!("../../src/export/templates/adapter/head.cpp");
    let exported = format!("{adapter}score.txt");
    let outcome = kattis(NEW, &[("output_validator/v.cpp", &exported)]).import();
    assert_eq!(outcome.read("checker/v.cpp"), exported);

    for (call, file) in [("accept()", "score.txt"), ("accept_with_score(1)", "score.off")] {
        let files =
            [("output_validator/v.cpp", call), ("output_validator/validate.h", "score.txt")];
        assert_eq!(kattis(NEW, &files).import().read("checker/validate.h"), file);
    }
}
