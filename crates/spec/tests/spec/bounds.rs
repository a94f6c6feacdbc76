//! The bounds that tests reach, and bounds in statements.

use jurykit_spec::Reach;

use crate::corpus::{EVERYTHING, RADIX, TREES, parse};

#[test]
fn reach_is_judged_over_all_tests() {
    let spec = parse(
        "line n: 1..5, x: -1..1 decimals 0..2\nline a[n]: 1..n\nline s: /[a-z]{1,3}/\nrequire sum(a) <= 20",
    );
    let reach = |input: &str| spec.reach(&spec.validate(input.as_bytes()).unwrap());
    let mut all = reach("2 -0.5\n2 2\nab\n");
    all.iter_mut().zip(reach("4 -0.25\n2 3 2 3\nabc\n")).for_each(|(all, one)| all.merge(&one));
    let summary = |reach: &Reach| {
        let Reach { name, range, hits_low, hits_high, greatest_position, .. } = reach;
        let least = reach.least().unwrap();
        let greatest = reach.greatest().unwrap();
        format!("{name} {range}: {least} to {greatest}, {hits_low} {hits_high} {greatest_position}")
    };
    assert_eq!(
        all.iter().map(summary).collect::<Vec<_>>(),
        [
            "n 1..5: 2 to 4, false false 0.75",
            "x -1..1: -0.5 to -0.25, false false 0.375",
            "a 1..n: 2 to 3, false true 1",
            "len(s) /[a-z]{1,3}/: 2 to 3, false true 1",
            "sum(a) <= 20: 4 to 10, true false 0.5",
        ]
    );
}

#[test]
fn a_limit_on_a_sum_is_known_however_it_is_written() {
    for rule in ["sum(n) <= 50", "50 >= sum(n)", "(sum(n)) <= 50", "1 <= sum(n) <= 50"] {
        let spec = parse(&format!("line t: 1..9\nrepeat t {{ line n: 1..50 }}\nrequire {rule}"));
        let sum = spec.reach(&spec.validate(b"2\n20\n30\n").unwrap()).pop().unwrap();
        assert_eq!([&sum.name, &sum.range], ["sum(n)", "<= 50"], "{rule}");
        assert!(sum.hits_high, "{rule}");
        assert_eq!(spec.quote("sum(n).max").as_deref(), Some("50"), "{rule}");
    }
}

#[test]
fn a_lower_limit_on_a_sum_is_not_taken_for_an_upper_one() {
    for rule in ["sum(a) >= 5", "5 <= sum(a)", "sum(a) == 5"] {
        let spec = parse(&format!("line a[3]: 1..9\nrequire {rule}"));
        assert_eq!(spec.quote("sum(a).max"), None, "{rule}");
    }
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
    assert_eq!((reach.least(), reach.hits_low, reach.hits_high), (None, false, false));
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
