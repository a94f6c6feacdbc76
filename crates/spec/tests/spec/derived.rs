//! Inputs with matrices, derived values, geometry and weights.

use std::ops::ControlFlow;

use jurykit_spec::Filter;

use crate::corpus::{parse, text};

/// Each has one count, `n`, that decides its size.
pub const DERIVED: [&str; 18] = [
    "line n: 1..300\nrepeat n { line d[n]: 0..99 }
     require all(i in 1..n, d[i, i] == 0), all(i in 1..n, all(j in 1..i-1, d[i, j] == d[j, i]))",
    r#"line n: 2..20000
       require n % 2 == 0
       line s: /[()]{n}/
       let depth[i in 0..n] = if i == 0 then 0 else depth[i-1] + (if s[i] == "(" then 1 else -1)
       require 0 <= depth <= n - i"#,
    r#"line n: 1..20000
       repeat n {
         choose kind { line "push", x: 1..9; line "pop" }
         require running(if kind == 1 then 1 else -1) >= 0
       }"#,
    "line n: 1..20000\nline a[n]: -9..9
     let total[i in 0..n] = if i == 0 then 0 else total[i-1] + a[i]
     require 0 <= total <= 20",
    "line n: 0..20000\nrepeat n { line l: 1..10^5, r: l..10^5 }\nrequire disjoint(l, r)",
    "line n: 1..20000\nrepeat n { line l: 0..19999, r: l+1..20000 }\nrequire disjoint(l, r, 0)",
    "line n: 2..20000\nrepeat n - 1 { line u: 1..n, v: 1..n }
     require tree(n, u, v), sum(1 by join(u, v)) <= 3",
    "line n: 4..20000\nrepeat n + n / 2 { line u: 1..n, v: 1..n }
     require simple(n, u, v), connected(n, u, v), sum(1 by join(u, v)) <= 4",
    "line n: 1..20000\nline a[2 * n]: 1..n\nrequire sum(1 by a) == 2",
    r##"line n: 2..200
        repeat n { line row: /[.#ST]{n}/ }
        require count(row, "S") == 1, count(row, "T") == 1, joined(row, "#", "ST")"##,
    r##"line n: 1..200
        repeat n { line row: /[.#]{n}/ }
        require joined(row, "#", 1, 1, n, n)"##,
    "line n: 3..20000\nrepeat n { line x: -10^9..10^9, y: -10^9..10^9 }\nrequire convex(x, y)",
    "line n: 1..300\nrepeat n { line x: 0..400, y: 0..400 }\nrequire no_three_in_line(x, y)",
    "line n: 1..20000\nline a[n]: 0..2\nlet total = sum(a)\nline k: 0..total\nline b[total]: 1..9",
    "line n: 2..20000\nline p[i in 2..n]: 1..i-1\nrequire sum(1 by p) <= 2",
    r#"line n: 2..20000
       require n % 2 == 0
       line s: /[()]{n}/
       let depth[i in 0..n] = if i == 0 then 0 else depth[i-1] + (if s[i] == "(" then 1 else -1)
       require depth >= 0, depth[n] == 0"#,
    "line n: 1..20000\nline a[n]: 1..9
     let total[i in 1..n] = if i == 1 then a[1] else total[i-1] + a[i]
     require 2 * n == total[n]",
    "line n: 1..20000\nline s: /[a-z]{2 * n}/\nrequire sum(1 by chars(s)) % 2 == 0",
];

#[test]
fn each_is_drawn_at_its_largest_size_and_shrinks_to_a_few_values() {
    for source in DERIVED {
        let spec = parse(source);
        let largest = spec.generate(&spec.pins("n=max").unwrap(), 1);
        let input =
            spec.validate(&largest.unwrap_or_else(|error| panic!("{error}\n{source}"))).unwrap();
        assert!(spec.reach(&input)[0].hits_high, "{source}");

        let any = Filter::default();
        assert!(spec.obstacle(&any, 3000).is_none(), "{source}");
        let input =
            spec.validate(&spec.sample(&spec.pins("n=20").unwrap(), 500, 1).unwrap()).unwrap();
        let has_five = &mut |bytes: &[u8]| {
            ControlFlow::Continue(text(bytes).lines().next().unwrap().parse::<u32>().unwrap() >= 5)
        };
        let small = spec.shrink(&any, input, has_five);
        assert!(
            small.starts_with(b"5\n") || small.starts_with(b"6\n"),
            "{source}\n{}",
            text(&small)
        );
    }
}

#[test]
fn each_refuses_what_it_describes_and_says_why() {
    for (index, input, words) in [
        (0, "2\n0 1\n2 0\n", "does not hold"),
        (1, "4\n())(\n", "at place 4, where depth = -1, n = 4, i = 3"),
        (2, "3\npush 1\npop\npop\n", "running(if kind == 1 then 1 else -1) = -1"),
        (4, "2\n5 6\n1 5\n", "for l = 1, r = 5"),
        (5, "2\n4 6\n1 5\n", "`disjoint(l, r, 0)` does not hold"),
        (6, "5\n1 2\n1 3\n4 1\n5 1\n", "sum(1 by join(u, v)) = 4"),
        (8, "2\n1 2 1 1\n", "sum(1 by a) = 3"),
        (9, "2\nS#\n#T\n", "does not hold"),
        (10, "1\n#\n", "does not hold"),
        (11, "4\n0 0\n1 0\n2 0\n1 1\n", "for x = 1, y = 0"),
        (11, "3\n0 0\n0 1\n1 0\n", "does not hold"),
        (11, "5\n0 0\n5 3\n-1 3\n4 0\n2 5\n", "does not hold"),
        (12, "4\n2 2\n0 0\n1 0\n3 3\n", "for x = 3, y = 3"),
        (12, "2\n2 2\n2 2\n", "does not hold"),
    ] {
        let error = parse(DERIVED[index]).validate(input.as_bytes()).unwrap_err();
        assert!(error.message.contains(words), "{input}: {error}");
    }
    assert!(parse(DERIVED[5]).validate(b"2\n5 6\n1 5\n").is_ok());
}

#[test]
fn a_released_spec_may_use_the_new_words_as_names() {
    let spec = parse(
        "line sort: 1..9, same: 1..9, if: 1..9, then: 1..9, by: 1..9, each: 1..9, join: 1..9
         line find[by]: 1..9
         require if <= then, sum(find) >= by, sort + same > each - join",
    );
    assert!(spec.validate(b"1 1 1 2 2 1 1\n1 1\n").is_ok());
    assert!(spec.validate(b"1 1 3 2 2 1 1\n1 1\n").is_err());
}

const QUERIES: &str =
    r#"repeat 5000 { choose kind { line "add", x: 1..99; line "ask", x: 1..99 } }"#;

#[test]
fn a_weight_gives_a_value_its_share() {
    for (source, pins, word, expected) in [
        (QUERIES, r#"kind="add"@0.9"#, "add", 4500),
        (QUERIES, "kind=2@0.2 x=7@1", "ask 7\n", 1000),
        ("repeat 50 { line row: /[.#]{100}/ }", r##"row="#"@0.2"##, "#", 1000),
        ("line a[5000]: -1..1", "a=-1@0.1 a=0@0.8", "-1", 500),
        ("repeat 5000 { line op: /in|out/ }", r#"op="in"@0.9 op="out"@0.1"#, "out", 500),
    ] {
        let spec = parse(source);
        let test = spec.generate(&spec.pins(pins).unwrap(), 1).unwrap();
        let found = text(&test).matches(word).count();
        assert!(found.abs_diff(expected) < 90, "{pins}: {found}");
    }
    for pins in [r#"kind="sub"@0.5"#, "x=100@0.5", "x=1@1.5", "x=1@0.6 x=2@0.6"] {
        assert!(parse(QUERIES).pins(pins).is_err(), "{pins}");
    }
}

#[test]
fn a_name_that_several_arms_share_means_all_of_them() {
    let spec = parse(QUERIES);
    for filter in [spec.pins("x=3..4"), spec.condition("3 <= x <= 4")] {
        let test = spec.generate(&filter.unwrap(), 1).unwrap();
        assert!(text(&test).lines().all(|line| line.ends_with([' ', '3', '4']) && line.len() == 5));
    }
    assert!(spec.condition("sum(x) <= 9").unwrap_err().message.contains("several arms share"));
    let bounded = parse(&format!("{}\nrequire sum(x) <= 9", QUERIES.replace("5000", "2")));
    assert!(
        bounded.validate(b"add 4\nask 5\n").is_ok() && bounded.validate(b"add 5\nask 5\n").is_err()
    );
}
