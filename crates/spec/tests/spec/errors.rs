//! Faults in specs, pins and conditions.

use jurykit_spec::{Error, Spec};

use crate::corpus::{DOMINOES, parse};

#[track_caller]
fn assert_error(error: Option<Error>, expected: &str) {
    let error = error.unwrap_or_else(|| panic!("no error, for {expected}"));
    let found = format!(
        "{}:{} {}; {}",
        error.line,
        error.column,
        error.message,
        error.help.unwrap_or_default()
    );
    assert!(found.starts_with(expected), "{found}");
}

#[test]
fn a_faulty_spec_is_refused_at_its_place() {
    let cases = [
        ("", "1:1 the spec describes no line"),
        ("lines n: 1..5", "1:1 expected `line`, `repeat`"),
        ("line n 1..5", "1:8 expected `:`, found `1`"),
        ("line n: 5", "1:10 expected `..`"),
        ("line n: 5..1", "1:9 nothing lies in 5..1"),
        (
            "line n: 1..5\nline a[m]: 1..5",
            "2:8 no variable `m` has been declared; the declared names are n",
        ),
        ("line n: 1..5, n: 1..5", "1:15 `n` is already declared"),
        ("line n: 1..10^40", "1:12 a result does not fit"),
        (
            "line n: 1..5 unique",
            "1:14 expected `,` or the end of the line, found `unique`; a field may end in `distinct`",
        ),
        ("line n: 1..5 distinct", "1:14 only an array, or a field in a `repeat`"),
        ("line x: 0..0.5", "1:9 a bound has more decimals than the field"),
        ("line x: 0..10^9 decimals 30", "1:9 with its decimals, a bound has more than 38 digits"),
        ("line s: /[a-z]+/", "1:15 `+` puts no limit on the length"),
        ("line s: /[a-z]{3}", "1:18 a closing `/` is missing"),
        ("line s: /[а-я]/", "1:11 an input holds only printable ASCII"),
        ("line s: /a b/, n: 1..5", "1:6 this field takes the rest of its line"),
        ("repeat 3 { line a: 1..5", "1:24 expected `}`, found the end"),
        ("line a: 1..5 }", "1:14 this `}` closes nothing"),
        ("line a[3]: 1..5\nline b: 1..a", "2:12 `a` is a list here"),
        (
            "line a[3]: 1..5, b[2]: 1..5\nrequire a < b",
            "2:9 `a` and `b` are lists of different lengths",
        ),
        ("line a: 1..5\nrequire a = 3", "2:11 `=` is not an operator; write `==`"),
        ("line a: 1..5\nrequire a", "2:9 expected a condition"),
        ("line a: 1..5\nrequire sum(a) < 3", "2:9 `sum` has no list"),
        ("line a[2]: 1..5\nrequire total(a) < 3", "2:9 there is no function `total`"),
        ("let w: 1..5\nline a[w + 1]: 1..5", "2:8 `w` has no value yet"),
        ("line 1, x: 1..9", "1:6 expected a name, found `1`; a fixed number goes in quotes"),
        ("let w: 1..5\nline a: 1..5", "1:1 nothing in the input tells `w`"),
        ("choose { line a: 1..5 }", "1:10 each arm of a `choose` starts with"),
        ("choose { line \"a\"; line \"a\", \"b\" }", "1:20 this arm cannot be told from"),
        ("l\0i\0n\0e\0", "1:1 expected `line`"),
    ];
    cases.iter().for_each(|(text, expected)| assert_error(Spec::parse(text).err(), expected));
}

#[test]
fn faulty_pins_and_conditions_are_refused_at_their_place() {
    let spec = parse(DOMINOES);
    assert_error(spec.pins("n=5 k=3").err(), "1:5 no variable `k`");
    assert_error(spec.pins("n=1001").err(), "1:3 `n` cannot be 1001; the spec keeps it in 1..1000");
    assert_error(
        spec.pins("row=sortd").err(),
        "1:5 `sortd` is neither a name in the spec nor a shape; the shapes are uniform",
    );
    assert_error(spec.pins("row=path").err(), "1:5 `row` cannot take the shape `path`");
    assert_error(spec.pins("n=sorted").err(), "1:3 `n` cannot take the shape `sorted`");
    assert_error(
        parse("line a[9]: 1..9").pins("a=palindrome").err(),
        "1:3 `a` cannot take the shape `palindrome`; that is a shape of a string",
    );
    assert_error(spec.pins("n<=5").err(), "1:2 expected `=`");
    assert_error(spec.pins("tree=path").err(), "1:1 no variable `tree`");
    assert_error(spec.condition("n * m").err(), "1:1 expected a condition");
    assert_error(spec.condition("n <= 5 m <= 5").err(), "1:8 expected `and`, `or`");
}

#[test]
fn a_spec_may_be_saved_with_crlf_a_bom_and_stray_blanks() {
    let saved = format!(
        "\u{feff}\r\n# Домино\r\n{}\t\r\n\r\n",
        DOMINOES.replace('\n', " \r\n").replace(", ", ",\u{a0}")
    );
    let [clean, saved] =
        [DOMINOES, &saved].map(|text| parse(text).sample(&Default::default(), 50, 1));
    assert_eq!(clean, saved);
}

#[test]
fn specs_past_the_limits_are_refused_and_those_at_them_work() {
    let long = |count: usize| format!("line n: 1..2\nline a: 0..n{}", " + n".repeat(count));
    let many = |count: usize| {
        (0..count)
            .map(|at| format!("line v{}: 0..v{at} + 1, \"x\"\n", at + 1))
            .fold("line v0: 1..2\n".to_owned(), |all, line| all + &line)
    };
    let deep =
        |count: usize| format!("{}line a: 1..2{}", "repeat 1 { ".repeat(count), " }".repeat(count));
    for text in [long(190), many(199), deep(20)] {
        let spec = parse(&text);
        spec.validate(&spec.sample(&Default::default(), 10, 1).unwrap()).unwrap();
    }
    let brackets = format!("line a: 1..{}", "(".repeat(10_000));
    for text in [
        long(10_000),
        many(500),
        deep(1000),
        brackets,
        format!("line a: 1..{}2", "-".repeat(10_000)),
        format!("line s: /{}", "(".repeat(10_000)),
        "#".repeat(70_000),
    ] {
        assert!(Spec::parse(&text).unwrap_err().message.contains("most"));
    }
}

#[test]
fn a_rule_that_would_take_for_ever_is_refused() {
    let error = parse("line n: 1..10^18\nrequire all(i in 1..n, i > 0)")
        .validate(b"1000000000000\n")
        .unwrap_err();
    assert!(error.message.contains("200 million steps"), "{error}");
}
