use std::time::Duration;

use super::*;

#[test]
fn a_legacy_package_becomes_a_short_manifest() {
    let outcome = kattis("source: Spring Cup\nlicense: cc0\nvalidation: custom\nvalidator_flags: strict\nlimits:\n  memory: 512\n", &[
        ("data/sample/1.in", "0\n"),
        ("data/sample/1.ans", "1\n"),
        ("problem_statement/problem.sv.tex", "\\problemname{Nästa}\n\\includegraphics{line}\n"),
        ("problem_statement/line.png", "picture"),
        ("problem_statement/solution.tex", ""),
        ("input_validators/validate.py", ""),
        ("input_validators/format.ctd", ""),
        ("output_validators/next/check.cc", ""),
        ("output_validators/next/check.h", ""),
        ("submissions/accepted/a.py", ""),
        ("submissions/accepted/b.cpp", ""),
        ("submissions/accepted/c.hs", ""),
        ("submissions/accepted/old.py", "#!/usr/bin/env python2\n"),
        ("submissions/wrong_answer/a.py", ""),
        ("submissions/time_limit_exceeded/a.py", ""),
        ("submissions/run_time_error/a.py", ""),
        ("attachments/tool.py", ""),
    ])
    .import();
    let expected = r#"format = 1
name = { sv = "Nästa" }
source = "Spring Cup"
time-factor = 5
jury-time-limit = "60s"
memory-limit = "512MiB"
output-limit = "8MiB"
checker = { source = "checker/check.cc", protocol = "kattis", args = "strict" }
validator = { source = "validators/validate.py", protocol = "kattis" }
reference = "solutions/accepted/b.cpp"

[solutions]
"solutions/accepted/a.py" = "AC"
"solutions/run_time_error/a.py" = { expect = "RE or MLE or OLE", also = "rejected" }
"solutions/time_limit_exceeded/a.py" = { expect = "TLE", also = "WA" }
"solutions/wrong_answer/a.py" = "WA"

[tests]
secret = { file = "tests/secret" }
"#;
    assert_eq!(outcome.manifest(), expected);
    assert_eq!(outcome.tests(), ["1: 0 > 1", "secret-1: 1 > 2"]);
    assert_eq!((outcome.imported.tests, outcome.imported.solutions), (2, 5));
    assert_eq!(outcome.read("line.png") + &outcome.read("checker/check.h"), "picture");
    assert_eq!(outcome.problem.statements[0].language, "sv");
    outcome.reports("problem.yaml", "`license`");
    outcome.reports("format.ctd", "not built in");
    outcome.reports("c.hs", "not built in");
    outcome.reports("old.py", "Python 2");
    outcome.reports("problem_statement/solution.tex", "not copied");
    assert_eq!(outcome.read("attachments/tool.py"), "");
}

#[test]
fn the_default_validators_flags_choose_a_standard_checker() {
    for (flags, checker) in [
        ("", "ignore-case"),
        ("case_sensitive", "tokens"),
        ("float_tolerance 1e-4", "floats:1e-4,ignore-case"),
        ("float_relative_tolerance 0.5 case_sensitive", "floats:rel=5e-1"),
    ] {
        let legacy = kattis(&format!("validator_flags: {flags}"), &[]).import();
        let list = format!("output_validator_args: [{}]", flags.replace(' ', ", "));
        let new = kattis(NEW, &[("data/secret/test_group.yaml", &list)]).import();
        assert_eq!([legacy.standard_checker(), new.standard_checker()], [checker; 2]);
    }
    for flags in ["space_change_sensitive", "case_sensitive space_change_sensitive"] {
        kattis(&format!("validator_flags: {flags}"), &[]).import().has_line(&format!(
            r#"checker = {{ source = "checker/default_validator.cpp", protocol = "kattis", args = "{flags}" }}"#
        ));
    }
    let exported = ("output_validator/checker.cpp", "// jurykit standard checker: exact\n");
    assert_eq!(kattis(NEW, &[exported]).import().standard_checker(), "exact");
    kattis("validator_flags: float_tolerance nan", &[]).refuses("needs a number");
}

#[test]
fn the_time_limit_is_found_wherever_a_judge_keeps_it() {
    for bench in [
        kattis(&format!("{NEW}limits: {{time_limit: 1.5}}"), &[]),
        kattis("", &[(".timelimit", "1.5\r\n")]),
        kattis("", &[("domjudge-problem.ini", "timelimit = '1.5'\n")]),
    ] {
        assert_eq!(bench.import().problem.stated_time_limit, Some(Duration::from_millis(1500)));
    }
}

#[test]
fn a_title_is_text_whatever_it_looks_like() {
    let titles = kattis("name: {en: &title 007, no: *title}", &[]).import();
    titles.has_line(r#"name = { en = "007", no = "007" }"#);
}

#[test]
fn tests_keep_the_formats_order() {
    let outcome = kattis(
        "",
        &[("data/secret/10.in", "10"), ("data/secret/2.in", "2"), ("data/secret/3.ans", "")],
    )
    .loses("the test is lost");
    assert_eq!(outcome.tests(), ["secret-1: 1 > 2", "secret-10: 10 > ?", "secret-2: 2 > ?"]);
    outcome.reports("data/secret/10.in", "no answer");
    outcome.reports("data/secret/3.ans", "the test is lost");
}

#[test]
fn a_legacy_validator_is_used_only_if_the_package_says_so() {
    let files = [("output_validators/v.py", "")];
    kattis("", &files).import().reports("output_validators/", "not copied");
    kattis(NEW, &files)
        .import()
        .has_line(r#"checker = { source = "checker/v.py", protocol = "kattis" }"#);
    kattis("", &[files[0], ("domjudge-problem.ini", "special_compare=mine")])
        .import()
        .has_line(r#"checker = { source = "checker/v.py", protocol = "kattis" }"#);
    let interactive = kattis("validation: custom interactive", &files).import();
    interactive.has_line(r#"interactor = { source = "interactor/v.py", protocol = "kattis" }"#);
}

#[test]
fn each_test_is_checked_with_its_own_flags() {
    let files = [
        ("data/sample/1.in", "1\n"),
        ("data/sample/1.ans", "2\n"),
        ("data/secret/2.in", "3\n"),
        ("data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 0.5]"),
        ("data/secret/1.yaml", "<<: {output_validator_args: [case_sensitive]}"),
    ];
    let by_default = kattis(NEW, &files).import();
    assert_eq!(by_default.standard_checker(), "floats:5e-1,ignore-case");
    let checkers = by_default.overrides(|it| it.checker.map_or("-".into(), |it| it.to_string()));
    assert_eq!(checkers, ["ignore-case", "tokens", "-"]);
    assert!(by_default.problem.tests[0].sample);

    let by_program = kattis(NEW, &[&files[..], &[("output_validator/v.py", "")]].concat()).import();
    let args = by_program.overrides(|it| it.checker_args.join(" "));
    assert_eq!(args, ["", "case_sensitive", "float_tolerance 0.5"]);
}

#[test]
fn constants_reach_programs_settings_and_statements_but_no_test() {
    let outcome = kattis(
        &format!("{NEW}constants: {{most: 10_000, eps: {{value: 0.5, tex: half}}}}"),
        &[
            ("data/secret/1.in", "{{most}}"),
            ("data/secret/test_group.yaml", "output_validator_args: [float_tolerance, {{eps}}]"),
            ("input_validators/v/v.cpp", ""),
            ("input_validators/v/v.h", "{{most}}"),
            ("submissions/accepted/a.py", "{{most.value}} {{other}}"),
            ("statement/problem.en.tex", r"\constant{eps.tex}"),
        ],
    )
    .import();
    assert_eq!(outcome.tests(), ["secret-1: {{most}} > 2"]);
    assert_eq!(outcome.standard_checker(), "floats:5e-1,ignore-case");
    assert_eq!(outcome.read("validators/v/v.h"), "10000");
    assert_eq!(outcome.read("solutions/accepted/a.py"), "10000 {{other}}");
    assert_eq!(outcome.read("statement.en.tex"), "half");
}

#[test]
fn plain_scripts_choose_the_source_and_its_macros() {
    let checker = |files: &Files| kattis(NEW, files).import();
    let built = checker(&[
        ("output_validator/build", "#!/bin/sh\ng++ -O2 -DEPS=2 b.cpp -o run\n"),
        ("output_validator/main.cpp", ""),
        ("output_validator/b.cpp", "// b\n"),
    ]);
    built.has_line(r#"checker = { source = "checker/b.cpp", protocol = "kattis" }"#);
    assert_eq!(built.read("checker/b.cpp"), "#define EPS 2\n// b\n");
    checker(&[("output_validator/run", "#!/usr/bin/env python3\n")])
        .has_line(r#"checker = { source = "checker/__main__.py", protocol = "kattis" }"#);
}

#[test]
fn a_sample_keeps_its_dialogue() {
    let files = [
        ("output_validators/v.py", ""),
        ("data/sample/1.in", "7\n"),
        ("data/sample/1.interaction", ">? 1\n<no\n"),
    ];
    let outcome = kattis("validation: custom interactive", &files).import();
    assert_eq!(outcome.read("samples/1.interaction"), ">? 1\n<no\n");
}

#[test]
fn a_comment_widens_the_verdict_of_a_folder() {
    let outcome = kattis(
        "",
        &[
            ("submissions/accepted/a.py", "# @EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER"),
            ("submissions/wrong_answer/b/main.py", "# @expected_results@: timelimit"),
        ],
    )
    .import();
    outcome.has_line(r#""solutions/accepted/a.py" = "AC or WA""#);
    outcome.has_line(r#""solutions/wrong_answer/b/main.py" = "WA or TLE""#);
}

#[test]
fn a_folder_of_sources_starts_at_its_main() {
    let outcome = kattis(
        "",
        &[
            ("submissions/accepted/two/a.py", "def read(): pass"),
            ("submissions/accepted/two/b.py", "if __name__ == '__main__': pass"),
        ],
    )
    .import();
    outcome.has_line(r#"reference = "solutions/accepted/two/b.py""#);
    assert_eq!(outcome.read("solutions/accepted/two/a.py"), "def read(): pass");
}

#[test]
fn rules_and_comments_say_what_is_expected() {
    let rules = "accepted/z.py: {model_solution: true}\n\
                 rejected/{a,b}*: {required: [TLE], permitted: [AC, TLE, WA]}\n\
                 time_limit_exceeded: {permitted: [AC, TLE, WA]}\n\
                 other/slow.py: {permitted: [AC, TLE], message: late}\n";
    let names = [
        "accepted/a.py",
        "accepted/z.py",
        "rejected/b1.py",
        "rejected/c.py",
        "time_limit_exceeded/a.py",
        "other/slow.py",
        "other/unknown.py",
    ];
    let paths = names.map(|name| format!("submissions/{name}"));
    let mut files: Vec<_> = paths.iter().map(|path| (path.as_str(), "")).collect();
    files.push(("submissions/submissions.yaml", rules));
    files.push(("submissions/other/mixed.c", "/* @EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT */"));
    let outcome = kattis(NEW, &files).import();
    outcome.has_line(r#"reference = "solutions/accepted/z.py""#);
    outcome.has_line(r#""solutions/rejected/b1.py" = { expect = "TLE", also = "WA" }"#);
    outcome.has_line(r#""solutions/rejected/c.py" = "rejected""#);
    outcome.has_line(r#""solutions/time_limit_exceeded/a.py" = { expect = "TLE", also = "WA" }"#);
    outcome.has_line(r#""solutions/other/slow.py" = "AC or TLE""#);
    outcome.has_line(r#""solutions/other/mixed.c" = "WA or TLE""#);
    outcome.reports("unknown.py", "declares no verdict");
    outcome.reports("submissions.yaml", "other/slow.py.message");
}

#[test]
fn the_tests_of_the_validators_keep_their_bytes() {
    let outcome = kattis(
        NEW,
        &[
            ("data/invalid_input/crlf.in", "1\r\n"),
            ("data/invalid_output/a.in", "1\n"),
            ("data/invalid_output/a.ans", "2\n"),
            ("data/invalid_output/a.out", "3\n"),
        ],
    )
    .import();
    assert_eq!(fs::read(&outcome.problem.invalid_inputs[0]).unwrap(), b"1\r\n");
    let check = &outcome.problem.output_checks[0];
    assert_eq!((fs::read(&check.output).unwrap(), check.accepted), (b"3\n".to_vec(), false));
}

#[test]
fn bad_settings_are_refused_by_file_and_key() {
    kattis("name: [", &[]).refuses("problem.yaml");
    kattis("limits: {memory: lots}", &[]).refuses("`limits.memory` should be a number");
    kattis("limits: {memory: -1}", &[]).refuses("not a size");
    kattis("problem_format_version: 2031-01", &[]).refuses("unknown");
    kattis(&format!("a: {}", "[".repeat(100_000)), &[]).refuses("problem.yaml");
    let laughs = (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1));
    kattis(&format!("a0: &a0 ha\n{}", laughs.collect::<String>()), &[]).refuses("problem.yaml");
    kattis("limts: {memory: 1}", &[]).import().reports("problem.yaml", "`limts`");
}

#[test]
fn a_program_gets_only_the_arguments_that_its_script_passes_on() {
    for (forwarded, checker, validator) in [
        ("", "", ""),
        ("$1 $2 $3", "", r#", args = "p q r""#),
        ("$1 $2 $3 $4", r#", args = "a""#, r#", args = "p q r s""#),
        ("$@", r#", args = "a b""#, r#", args = "p q r s t""#),
    ] {
        let run = format!("python3 v.py {forwarded}");
        let settings = "output_validator_flags: b\ninput_validator_flags: p q r s t";
        let files = [
            ("output_validators/v/v.py", ""),
            ("output_validators/v/run", &run),
            ("input_validators/v/v.py", ""),
            ("input_validators/v/run", &run),
            ("data/testdata.yaml", settings),
        ];
        let outcome = kattis("validation: custom\nvalidator_flags: a", &files).import();
        outcome.has_line(&format!(
            r#"checker = {{ source = "checker/v.py", protocol = "kattis"{checker} }}"#
        ));
        outcome.has_line(&format!(
            r#"validator = {{ source = "validators/v/v.py", protocol = "kattis"{validator} }}"#
        ));
    }
}
