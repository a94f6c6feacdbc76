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
            (
                outcome.imported.format.as_str(),
                outcome.imported.dropped.len()
            ),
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
