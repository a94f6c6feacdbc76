//! What cannot be carried over, and so stops an import.

use super::*;

const SCORING: &str = "problem_format_version: 2025-09\ntype: scoring";

#[test]
fn kattis_settings_that_bear_on_judging_are_never_left_out_in_silence() {
    for (yaml, words) in [
        ("type: multi-pass", "the input of the second pass"),
        ("type: [golf]", "type `golf`"),
        ("validation: custom", "has none"),
        ("validator_flags: any_order", "no flag `any_order`"),
        ("languages: [python3]", "`languages`"),
        ("ans_is_output: false", "`ans_is_output`"),
        ("allow_file_writing: true", "`allow_file_writing`"),
        ("limits: {code: 1}", "`limits.code`"),
        ("limits: {validation_memory: 8192}", "`limits.validation_memory`"),
        ("type: scoring\ngrading: {objective: min}", "`grading.objective`"),
        ("type: scoring\ngrading: {accept_score: 5}", "`grading.accept_score`"),
    ] {
        kattis(yaml, &[]).loses(words);
    }
    kattis("languages: all\nlimits: {code: 256, compilation_time: 9}\nlicense: cc0", &[]).import();
    kattis("allow_file_writing: false", &[]).import();
}

#[test]
fn kattis_files_that_bear_on_judging_are_never_left_out_in_silence() {
    let secret = "data/secret/test_group.yaml";
    for (yaml, file, words) in [
        (NEW, ("include/cpp/words.txt", ""), "only sources and headers"),
        (NEW, ("include/python3/library.py", ""), "calls the solution"),
        (NEW, ("data/secret/1.yaml", "args: [--fast]"), "`args`"),
        (NEW, (secret, "args: [--fast]"), "`args`"),
        (NEW, ("data/secret/1.files/words.txt", ""), "1.files"),
        (NEW, ("data/secret/2.in", "-> gone.in"), "broken link"),
        (NEW, ("data/secret/2.in", "version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"),
        (NEW, ("output_validator/check.hs", ""), "not built in"),
        (NEW, ("output_validator/check.py", "#!/usr/bin/python2\n"), "Python 2"),
        (SCORING, (secret, "static_validation_score: 5"), "static validator"),
        (NEW, ("static_validator/v.py", ""), "static_validator/"),
        ("", (secret, "grader_flags: accept_if_any_accepted"), "fail a test and be accepted"),
        (SCORING, (secret, "max_score: unbounded"), "no bound"),
        (SCORING, (secret, "require_pass: secret/later"), "no earlier group"),
        ("type: scoring", (secret, "grading: custom"), "custom grader"),
        ("type: scoring", (secret, "reject_score: 1"), "`reject_score`"),
        ("", ("domjudge-problem.ini", "special_compare='mine'"), "the checker is missing"),
        ("", ("domjudge-problem.ini", "special_run=mine"), "the interactor is missing"),
    ] {
        kattis(yaml, &[file]).loses(words);
    }
}

#[test]
fn a_checker_that_would_run_otherwise_here_is_a_loss() {
    let source = ("output_validators/v/v.py", "open('table.txt')");
    for (files, words) in [
        ([source, ("output_validators/v/run", "python3 v.py $2 $1")], "`build` or `run` script"),
        ([source, ("output_validators/v/table.txt", "")], "opens `table.txt`"),
        ([("output_validators/v/a.cpp", ""), ("output_validators/v/b.cpp", "")], "unclear which"),
        ([("output_validators/main.py", ""), ("output_validators/b.py", "")], "several programs"),
    ] {
        kattis("validation: custom", &files).loses(words);
    }
}

#[test]
fn a_solution_that_would_run_otherwise_here_is_only_left_out() {
    let files = [("submissions/accepted/a/a.py", ""), ("submissions/accepted/a/run", "make")];
    let outcome = kattis("", &files).import();
    assert_eq!(outcome.imported.solutions, 0);
    outcome.reports("submissions/accepted/a", "not listed");
}

#[test]
fn polygon_parts_that_bear_on_judging_are_never_left_out_in_silence() {
    let files = [("a.cpp", ""), ("a.pas", "uses TestLib;"), ("old.py", "")];
    let generators = r#"<files><executables><executable><source path="a.cpp"/></executable>
        <executable><source path="old.py" type="python.2"/></executable></executables></files>"#;
    for (test, words) in [
        ("<test/>", "its input is missing"),
        (r#"<test cmd="other 1"/>"#, "generator `other`"),
        (r#"<test cmd="a | old"/>"#, "generator `old`"),
        (r#"<test cmd="a &lt; words"/>"#, "needs a shell"),
    ] {
        let outcome =
            polygon(&format!("<tests><test/>{test}</tests>"), generators, &files).loses(words);
        assert_eq!(outcome.imported.tests, 1);
    }
    let library = r#"<files><resources><file path="a.cpp"><assets><asset name="checker"/></assets>
        </file></resources></files>"#;
    polygon(ONE_TEST, library, &files).loses("linked with a program");
    for (assets, words) in [
        (r#"<checker><source path="gone.cpp"/></checker>"#, "lacks the source of its checker"),
        (r#"<checker><source path="a.pas"/></checker>"#, "not built in"),
        (r#"<scorer><source path="a.cpp"/></scorer>"#, "<scorer>"),
        (
            r#"<solutions><solution tag="main"><source path="a.pas"/></solution></solutions>"#,
            "main",
        ),
    ] {
        polygon(ONE_TEST, &format!("<assets>{assets}</assets>"), &files).loses(words);
    }
    polygon(&format!("<test-count>2</test-count>{ONE_TEST}"), "", &[]).loses("<test-count>");
}

#[test]
fn another_testset_is_a_loss_only_if_it_has_tests_of_its_own() {
    let testsets = format!(
        r#"{ONE_TEST}</testset><testset name="pretests">
        <input-path-pattern>pretests/%02d</input-path-pattern>{ONE_TEST}"#
    );
    polygon(&testsets, "", &[("pretests/01", "1\n")]).import().reports("pretests", "has all");
    polygon(&testsets, "", &[("pretests/01", "2\n")]).loses("testset `pretests`");
}

#[test]
fn another_judges_layout_is_not_taken_for_plain_tests() {
    for (file, words) in [
        ("task.yaml.orig", "task-maker"),
        ("problem.json", "TPS"),
        ("info.toml", "Library Checker"),
        ("src/interactor.cpp", "interactor.cpp"),
        ("check.pas", "check.pas"),
    ] {
        Bench::folder(&[("in/1.in", "1\n"), ("out/1.out", "2\n"), (file, "testlib")]).loses(words);
    }
    Bench::folder(&[("info.toml", "")]).refuses("Library Checker");
}

#[test]
fn line_ends_are_a_loss_only_where_they_are_known_to_count() {
    let answer = ("data/secret/1.ans", "2\r\n");
    kattis("", &[("data/secret/1.in", "1\r\n"), answer]).import().reports("1.in", "CRLF");
    kattis("validator_flags: space_change_sensitive", &[answer]).loses("must repeat its CRLF");

    let binary = "\x01\r\n\x02";
    let outcome = kattis("", &[("data/secret/1.in", binary)]).loses("not plain text");
    assert_eq!(outcome.read("tests/secret/1.in"), binary);
    let outcome = kattis("", &[("data/secret/1.in", "\x01\n"), ("data/secret/1.ans", binary)]);
    assert_eq!(outcome.import().read("tests/secret/1.ans"), binary);
}

#[test]
fn an_exported_checker_that_starts_another_program_is_a_loss() {
    let launcher = include_str!("../../src/export/templates/launcher.cpp");
    kattis(NEW, &[("output_validator/checker.cpp", launcher)]).loses("--no-sandbox");
}
