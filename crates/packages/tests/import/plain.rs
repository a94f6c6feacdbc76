use super::*;

#[test]
fn each_usual_way_to_name_a_test_is_understood() {
    for (input, answer, name) in [
        ("1.in", "1.ans", "secret-1"),
        ("big.IN", "big.OUT", "secret-big"),
        ("tests/01", "tests/01.a", "secret-01"),
        ("001.dat", "001.ans", "secret-001"),
        ("input/input0.txt", "output/output0.txt", "secret-input0"),
        ("in/7.in", "out/7.out", "secret-7"),
        ("inputs/main.txt", "outputs/main.txt", "secret-main"),
        ("sum.in.1a", "sum.out.1a", "secret-sum.in.1a"),
        ("sum/sample1.in", "sum/sample1.ok", "sample1"),
    ] {
        let outcome = Bench::folder(&[(input, "1\n"), (answer, "2\n")]).import();
        assert_eq!(outcome.tests(), [format!("{name}: 1 > 2")]);
        assert_eq!(
            (outcome.imported.format.as_str(), outcome.imported.dropped.len()),
            ("plain", 0)
        );
    }
}

#[test]
fn tests_run_in_natural_order_and_strays_are_reported() {
    let outcome = Bench::folder(&[
        ("10.in", "10"),
        ("2.in", "2"),
        ("2.out", "4"),
        ("3.out", ""),
        ("check.py", ""),
    ])
    .import();
    assert_eq!(outcome.tests(), ["secret-2: 2 > 4", "secret-10: 10 > ?"]);
    outcome.has_line(r#"checker = "check.py""#);
    outcome.reports("10.in", "no answer");
    outcome.reports("3.out", "not copied");
}

#[test]
fn our_own_export_is_read_with_its_settings() {
    let readme = "Sum\ntime limit: 1.5s\ninput: stdin or sum.in\noutput: stdout\nchecker: check.cpp\n\
                  group a: 40 points, all or nothing\ngroup b: 60 points, shared among its tests, needs a\n\
                  test 1: tiny, sample, group a\ntest 2: big, group a, group b\n";
    let outcome = Bench::folder(&[
        ("README.txt", readme),
        ("check.cpp", "// jurykit standard checker: lines\n"),
        ("tests/1", "1"),
        ("tests/1.a", "2"),
        ("examples/1.interaction", "<1\n"),
        ("attachments/tool.py", "tool"),
        ("tests/2", "3"),
        ("tests/2.a", "4"),
        ("solutions/slow.py", ""),
        ("solutions/expected.txt", "slow.py: TLE, 40 points\n"),
    ])
    .import();
    assert_eq!(outcome.tests(), ["1-tiny: 1 > 2", "secret-2-big: 3 > 4"]);
    assert_eq!(outcome.groups(), ["a 40 All 1-tiny,secret-* []", "b 60 Each secret-* [0]"]);
    assert_eq!(outcome.read("samples/1-tiny.interaction"), "<1\n");
    assert_eq!(outcome.read("attachments/tool.py"), "tool");
    assert_eq!(outcome.standard_checker(), "lines");
    assert_eq!(
        (outcome.problem.input_file.as_deref(), outcome.problem.output_file.as_deref()),
        (Some("sum.in"), None)
    );
    outcome.has_line(r#""solutions/slow.py" = { expect = "TLE", score = 40 }"#);
}

/// Our own export of one test, with these settings and these further files.
fn exported(settings: &str, more: &Files) -> Bench {
    let readme = format!("Sum\ntime limit: 1s\n{settings}\ntest 1: tiny\n");
    let base = [("README.txt", readme.as_str()), ("tests/1", "1"), ("tests/1.a", "2")];
    Bench::folder(&[&base, more].concat())
}

#[test]
fn our_own_export_keeps_its_passes_and_their_protocols() {
    let programs = [("c.py", ""), ("i.py", ""), ("examples/1.interaction", "<1\n")];
    let with = |settings| exported(settings, &programs);
    let outcome = with("checker: c.py\npasses: 3\nchecker protocol: kattis").import();
    outcome.has_line("passes = 3");
    assert!(outcome.problem.tests[0].sample);
    outcome.has_line(r#"checker = { source = "c.py", protocol = "kattis" }"#);
    let outcome =
        with("checker: none\ninteractor: i.py\npasses: 2\ninteractor protocol: kattis").import();
    outcome.has_line(r#"interactor = { source = "i.py", protocol = "kattis" }"#);
    assert!(outcome.problem.task.checker_program().is_none());
    with("checker: c.py\ninteractor: i.py\npasses: 2\ninteractive passes: only the first")
        .import()
        .has_line(r#"interactor = { source = "i.py", first-pass-only = true }"#);
    exported("checker: c.py\noutput only: yes", &[("c.py", "")])
        .import()
        .has_line("output-only = true");
    with("checker: c.py\npasses: many").refuses("passes: many");
    with("checker: c.py\ninteractor protocol: kattis").refuses("cannot read");
}

#[test]
fn our_own_export_keeps_its_graders_and_its_folders() {
    let settings = "checker: c.py\n\
        grader for python: graders/python/run.py, graders/python/a.py; the solution is named fish";
    let files = [
        ("c.py", ""),
        ("graders/python/run.py", ""),
        ("graders/python/a.py", ""),
        ("solutions/two/fish.py", ""),
        ("solutions/two/net/knot.py", "knot"),
        ("solutions/expected.txt", "two: AC\n"),
    ];
    let outcome = exported(settings, &files).import();
    outcome.has_line(r#"files = ["graders/python/run.py", "graders/python/a.py"]"#);
    outcome.has_line(r#"solution-name = "fish""#);
    outcome.has_line(r#"reference = "solutions/two""#);
    assert_eq!(outcome.read("solutions/two/net/knot.py"), "knot");
}
