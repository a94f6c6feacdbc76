//! The validator's verdicts and messages.

use crate::corpus::{GRAPH, QUERIES, RADIX, TREES, parse};

const PAIR: &str = "line a: -9..9, b: 0..9";

/// Each case is an input and the start of its error, or `""` if it is valid.
#[track_caller]
fn check(spec: &str, cases: &[(&[u8], &str)]) {
    let spec = parse(spec);
    for (input, expected) in cases {
        let found = spec.validate(input).err().map_or(String::new(), |error| {
            format!("{}:{} {}", error.line, error.column, error.message)
        });
        assert!(
            found.starts_with(expected) && found.is_empty() == expected.is_empty(),
            "{}: {found:?}",
            input.escape_ascii()
        );
    }
}

#[test]
fn lax_layout_is_rejected_at_its_place() {
    check(
        PAIR,
        &[
            (b"2 3\n", ""),
            (b"2  3\n", "1:3 expected b, an integer in 0..9, found a second space"),
            (b" 2 3\n", "1:1 expected a, an integer in -9..9, found a leading space"),
            (b"2 3 \n", "1:4 expected the end of the line, found a trailing space"),
            (b"2 3 4\n", "1:4 expected the end of the line, found more: `4`"),
            (b"2\n3\n", "1:2 expected a space and b, found the end of the line"),
            (
                b"2 3",
                "1:4 expected the end of the line, found the end of the input, with no final newline",
            ),
            (b"2 3\n\n", "2:1 expected the end of the input, found an empty line"),
            (b"\n2 3\n", "1:1 expected a, an integer in -9..9, found an empty line"),
            (b"2 3\nx\n", "2:1 expected the end of the input, found `x`"),
            (b"", "1:1 expected a, an integer in -9..9, found the end of the input"),
        ],
    );
}

#[test]
fn files_as_editors_save_them_are_rejected_by_name() {
    for spec in [
        PAIR,
        "line a[2]: 0..9",
        "line a: /[0-9]/, b: /[0-9]/",
        "line s: /[0-9 ]{3}/",
        "line \"2\", \"3\"",
    ] {
        check(
            spec,
            &[
                (b"2 3\r\n", "1:4 the line ends in CRLF"),
                (b"2 3\r", "1:4 found a carriage return"),
                (b"\xef\xbb\xbf2 3\n", "1:1 found a byte-order mark"),
                (b"\xff\xfe2\0 \x003\0\n\0", "1:1 the file is in UTF-16"),
                (b"2\0 \x003\0\n\0", "1:1 the file is in UTF-16"),
                (b"2\xc2\xa03\n", "1:2 found a no-break space"),
                (b"2\t3\n", "1:2 found a tab"),
                (b"2 \xff\n", "1:3 found the byte 0xFF"),
                (b"2 3\n\x1a", "2:1 found the character U+001A"),
            ],
        );
    }
}

#[test]
fn only_canonical_numbers_pass() {
    let wrong = "1:1 expected a with no plus sign, leading zero or minus zero";
    check(
        PAIR,
        &[
            (b"007 3\n", wrong),
            (b"+5 3\n", wrong),
            (b"-0 3\n", wrong),
            (b"-01 3\n", wrong),
            (b"- 3\n", "1:1 expected a"),
            (b"1.0 3\n", "1:1 expected a"),
        ],
    );
    check(
        "line a: -1..1 decimals 0..2",
        &[
            (b"0\n", ""),
            (b"-0.50\n", ""),
            (b"1.00\n", ""),
            (b"-0.00\n", wrong),
            (b"1.01\n", "1:1 a is 1.01, outside -1..1"),
            (b"0.125\n", "1:1 expected a with 0 to 2 decimals"),
            (b".5\n", "1:1 expected a"),
            (b"1.\n", "1:1 expected a"),
            (b"1e0\n", "1:1 expected a"),
        ],
    );
}

#[test]
fn integers_cover_i64_and_u64_and_never_wrap() {
    check(
        "line a[1]: -2^63..2^64-1",
        &[
            (b"-9223372036854775808\n", ""),
            (b"18446744073709551615\n", ""),
            (b"-9223372036854775809\n", "1:1 a[1] is -9223372036854775809, outside"),
            (b"18446744073709551616\n", "1:1 a[1] is 18446744073709551616, outside"),
            (b"340282366920938463463374607431768211457\n", "1:1 expected a[1]"),
        ],
    );
    check(
        "line a: 0..10^30\nrequire a * a >= 0",
        &[(b"1000000000000000000000000000000\n", "2:1 the spec cannot be followed")],
    );
}

#[test]
fn a_claimed_length_is_not_believed() {
    check(
        "line n: 0..10^18\nline a[n]: 1..9",
        &[(b"0\n\n", ""), (b"1000000000000000000\n1\n", "2:2 expected a space and a[2]")],
    );
}

#[test]
fn a_let_is_read_off_its_first_use() {
    check(
        RADIX,
        &[
            (b"2\n007\n123\n", ""),
            (b"2\n007\n12\n", "3:1 s does not match /[0-9]{width}/: its length is 2, not 3"),
            (b"1\n012345678901234567890\n", "2:1 width is 21, outside 1..20"),
            (b"1\n01x\n", "2:3 s does not match /[0-9]{width}/: it holds `x`"),
        ],
    );
    check(
        "let t: 1..2\nrepeat t { line n: 1..9 }\nline \"0\"",
        &[
            (b"5\n0\n", ""),
            (b"0\n", "1:1 t is 0"),
            (b"1\n2\n3\n0\n", "4:1 t is 3"),
            (b"5\n", "2:1 expected \"0\""),
        ],
    );
    check(
        "let n: 1..3\nrepeat n { line a[n]: 0..1 }",
        &[
            (b"0 1\n1 0\n", ""),
            (b"0 1\n", "2:1 expected a[1]"),
            (b"0\n1\n", "2:1 expected the end"),
        ],
    );
}

#[test]
fn a_broken_rule_points_at_the_value_that_breaks_it() {
    check(
        TREES,
        &[
            (b"1\n3\n5 6 7\n1 2\n3 2\n", ""),
            (b"1\n3\n5 6 5\n1 2\n3 2\n", "3:5 `distinct(a)` does not hold for a = 5"),
            (b"1\n3\n5 6 7\n1 2\n2 1\n", "5:1 `tree(n, u, v)` does not hold for u = 2, v = 1"),
            (b"1\n3\n5 6 7\n1 2\n3 4\n", "5:3 v is 4, outside 1..n, which is 1..3 here"),
        ],
    );
    check(
        GRAPH,
        &[
            (b"3 2\n1 2 9\n2 3 9\n", ""),
            (b"3 3\n1 2 9\n2 3 9\n2 1 9\n", "4:1 `simple(n, u, v)` does not hold"),
            (b"2 2\n1 2 9\n2 2 9\n", "3:1 `simple(n, u, v)` does not hold"),
            (b"4 3\n1 2 9\n2 3 9\n3 1 9\n", "4:6 `connected(n, u, v)` does not hold"),
        ],
    );
    check(
        "line a[3]: 1..9\nrequire sum(a) <= 10, a != 2",
        &[
            (b"1 2 1\n", "1:3 `a != 2` does not hold for a = 2"),
            (b"9 1 1\n", "1:6 `sum(a) <= 10` does not hold for a total of 11"),
        ],
    );
    check(
        QUERIES,
        &[(b"1 1\n1\nasks 1 1\n", "3:1 expected one of \"swap\", \"ask\", found `asks`")],
    );
    assert_eq!(parse(GRAPH).validate(b"2 0\n").unwrap_err().rule, Some(3));
}

#[test]
fn conditions_mean_what_the_reference_says() {
    let spec = parse(
        "line n: 1..9, x: -9..9 decimals 1\nline a[n]: -9..9\nline b[n]: 1..9\nrepeat 2 { line s: /[a-c]{1,5}/ }",
    );
    let input = spec.validate(b"3 1.5\n-4 6 2\n1 2 3\nabca\nb\n").unwrap();
    let truths = [
        "-2^2 == -4 and 2^3^2 == 512 and -7 / 2 == -4 and -7 % 2 == 1 and 2e3 == 2_000",
        "sum(a) == 4 and sum(a * b) == 14 and min(a) == -4 and max(abs(a)) == 6 and gcd(a) == 2",
        "count(a > 0) == 2 and any(a == 6) and not all(a > 0) and max(n, 5, 4) == 5",
        "a[n] == 2 and sum(i in 1..n, i * a[i]) == 14 and all(i in 2..n, b[i - 1] < b[i])",
        "sorted(b) and not sorted(a) and not reversed(b) and distinct(a, b) and prime(n) and 1 <= b <= n",
        "x * 2 == n and x > 1.49 and x^2 == 2.25 and x % 0.4 == 0.3",
        "len(s) <= 4 and s != \"c\"",
        "count(s, \"ab\") == 4 and s[1][3] == \"c\" and s[1] < s[2] and sum(len(s)) == 5",
    ];
    for truth in truths {
        assert!(spec.admits(&spec.condition(truth).unwrap(), &input), "{truth}");
    }
    for falsehood in
        ["a > 0", "n == 3 and x < 1.5", "sorted(a)", "a[4] == 0", "len(s) >= 2", "n < 3 or n > 3"]
    {
        assert!(!spec.admits(&spec.condition(falsehood).unwrap(), &input), "{falsehood}");
    }
}

#[test]
fn a_condition_on_a_field_of_a_repeat_is_about_each_test() {
    let spec = parse("line t: 1..9\nrepeat t { line n: 1..9; line a[n]: 1..9 }");
    let input = spec.validate(b"2\n2\n2 1\n3\n1 2 3\n").unwrap();
    let admitted =
        ["n <= 3", "n <= 2", "a <= n", "a < n", "distinct(a)", "sum(n) == 5", "sum(a) <= 2 * n"]
            .map(|text| spec.admits(&spec.condition(text).unwrap(), &input));
    assert_eq!(admitted, [true, false, true, false, true, true, true]);
}

#[test]
fn an_ambiguous_pattern_does_not_backtrack() {
    let text = "a".repeat(300);
    check(
        "line s: /(a?){300}(a|aa){0,300}b/",
        &[
            (format!("{text}b\n").as_bytes(), ""),
            (format!("{text}\n").as_bytes(), "1:1 s does not match"),
        ],
    );
}
