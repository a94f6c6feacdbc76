//! The bounds that tests reach, and bounds in statements.

use crate::corpus::{EVERYTHING, RADIX, TREES, parse};

#[test]
fn reach_is_judged_over_all_tests() {
    let spec = parse(
        "line n: 1..5, x: -1..1 decimals 0..2\nline a[n]: 1..n\nline s: /[a-z]{1,3}/\nrequire sum(a) <= 20",
    );
    let reach = |input: &str| spec.reach(&spec.validate(input.as_bytes()).unwrap());
    let mut all = reach("2 -0.5\n2 2\nab\n");
    all.iter_mut().zip(reach("4 -0.25\n2 3 2 3\nabc\n")).for_each(|(all, one)| all.merge(&one));
    let found = all.iter().map(|reach| {
        let values = [&reach.least, &reach.greatest].map(|value| value.as_deref().unwrap());
        (
            &*reach.name,
            &*reach.range,
            values,
            reach.hits_low,
            reach.hits_high,
            reach.greatest_position,
        )
    });
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            ("n", "1..5", ["2", "4"], false, false, 0.75),
            ("x", "-1..1", ["-0.5", "-0.25"], false, false, 0.375),
            ("a", "1..n", ["2", "3"], false, true, 1.0),
            ("len(s)", "/[a-z]{1,3}/", ["2", "3"], false, true, 1.0),
            ("sum(a)", "<= 20", ["4", "10"], true, false, 0.5),
        ]
    );
}

#[test]
fn a_bound_that_a_rule_puts_out_of_reach_is_not_asked_for() {
    let spec = parse("line n: 1..100, k: 5..n\nrequire n <= 50");
    let hits = |input: &str| spec.reach(&spec.validate(input.as_bytes()).unwrap()).remove(0);
    assert!(hits("5 5\n").hits_low && hits("50 5\n").hits_high);
}

#[test]
fn a_variable_with_no_values_reaches_nothing() {
    let spec = parse("line n: 0..5\nline a[n]: 1..9");
    let reach = spec.reach(&spec.validate(b"0\n\n").unwrap()).remove(1);
    assert_eq!((reach.least, reach.hits_low, reach.hits_high), (None, false, false));
}

#[test]
fn bounds_are_quoted_as_tex() {
    let cases = [
        (TREES, "n", r"2 \le n \le 2 \cdot 10^{5}"),
        (TREES, "a", r"-10^{9} \le a_i \le 10^{9}"),
        (TREES, "u.max", "n"),
        (TREES, "sum(n)", r"\sum n \le 2 \cdot 10^{5}"),
        (RADIX, "width.max", "20"),
        (RADIX, "n.max", "1000"),
        (EVERYTHING, "N", "40"),
        (EVERYTHING, "b.max", "2^{64} - 1"),
        (EVERYTHING, "w.min", "-1.5"),
        (EVERYTHING, "s", r"2 \le |s| \le n"),
        (EVERYTHING, "r", r"l \le r \le \min(n, l + j)"),
        ("line n: 1..9, m: 0..n*(n-1)/2", "m.max", r"\frac{n \cdot (n - 1)}{2}"),
        ("const MOD = 10^9 + 7\nline", "MOD", "10^{9} + 7"),
    ];
    for (source, name, expected) in cases {
        assert_eq!(parse(source).quote(name).as_deref(), Some(expected));
    }
    assert_eq!(["k", "n.mid", ""].map(|name| parse(TREES).quote(name)), [None, None, None]);
}
