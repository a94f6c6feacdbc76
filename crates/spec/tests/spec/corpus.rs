//! Specs that many tests share.

use jurykit_generators::Random;
use jurykit_spec::Spec;

pub const DOMINOES: &str = "line n: 1..1000, m: 1..1000\nrepeat n { line row[m]: /[01]{2}/ }";
pub const TUPLES: &str = "line n: 1..10^6, m: 1..10\nrepeat n { line x[m]: 1..9 }";
pub const RADIX: &str = "let width: 1..20\nline n: 1..1000\nrepeat n { line s: /[0-9]{width}/ }";
pub const ARRAY: &str = "line n: 1..2*10^5\nline a[n]: -10^9..10^9";
pub const TREES: &str = "line t: 1..10^4
repeat t {
  line n: 2..2*10^5
  line a[n]: -10^9..10^9 distinct
  repeat n - 1 { line u: 1..n, v: 1..n }
  require tree(n, u, v)
}
require sum(n) <= 2*10^5";
pub const GRAPH: &str = "line n: 1..10^5, m: 0..2*10^5
repeat m { line u: 1..n, v: 1..n, w: 1..10^9 }
require simple(n, u, v) and connected(n, u, v)";
pub const QUERIES: &str = "line n: 1..10^5, q: 1..10^5
line p[n]: 1..n distinct
repeat q {
  choose kind {
    line \"swap\", i: 1..n, j: 1..n
    line \"ask\", l: 1..n, r: l..n
  }
}";

/// Uses every construct of the language. Its tests are frozen, so it must never change.
pub const EVERYTHING: &str = include_str!("everything.spec");

/// Each has inputs, and tries a construct in a way that the others do not. Add new ones at the end.
pub const ODDITIES: &[&str] = &[
    "line a: -2^63..2^63-1, b: 0..2^64-1, c: -10^30..10^30",
    "line n: 0..5\nline a[n]: 1..3\nline\nline k: 0..2, b[k]: 0..1, \"end\"",
    "line n: 1..1000, k: 5..n\nline a[k]: 1..n distinct sorted",
    "line n: 1..10^6, m: 1..10^6\nrequire n * m <= 1000\nrepeat n { line g: /[.#ST]{m}/ }\nrequire count(g, \"S\") == 1, count(g, \"T\") == 1",
    "line n: 1..50, s: 0..1000\nline a[n]: 0..100\nrequire sum(a) == s",
    "line n: 1..50\nrepeat n { line k: 0..50, a[k]: 1..n distinct }\nrequire sum(k) <= 60",
    "line n: 1..9\nrepeat n { line a[n]: 1..n*n }\nrequire distinct(a)",
    "line n: 2..40, m: 0..2000\nrepeat m { line u: 1..n, v: 1..n; require u != v }\nrequire distinct(u, v)",
    "line n: 2..40, m: 1..300\nrepeat m { line u: 0..n-1, v: 0..n-1 }\nrequire dag(n, u, v)",
    "line n: 2..40\nrepeat n - 1 { line u: 1..n, v: u+1..n }\nrequire tree(n, u, v)",
    "line n: 2..40, m: 1..99\nline u[m]: 1..n\nline v[m]: 1..n\nrequire connected(n, u, v)",
    "line n: 1..40\nline p[i in 2..n]: 1..i-1",
    "line n: 1..40\nrepeat i in 2..n { line p: 1..n }\nrequire tree(n, i, p)",
    "line n: 1..30\nrepeat n { line l: 1..100 sorted, r: l..100 }",
    "line n: 1..30\nrepeat n { line s: /[ab]{1,6}/ distinct sorted }",
    "line n: 1..30\nline a[n]: 1..50\nline b[n]: 1..50\nrequire a < b",
    "line n: 1..20\nline p[n]: 2..10^12 prime\nline x: 1..10^9, y: 1..10^9\nrequire gcd(x, y) == 1",
    "line n: 2..100\nrequire n % 2 == 0\nline s: /[()]{n}/\nrequire count(s, \"(\") == n / 2",
    "line x: -1..1 decimals 3, y: 0.5..x+2 decimals 0..4\nrequire x * y <= 1.25",
    "let t: 1..20\nrepeat t { line n: 1..9; line a[n]: 0..9 }\nline \"0\"",
    "let n: 1..6\nrepeat n { line a[n]: 0..1 }",
    "let h: 1..9\nlet w: 1..9\nrepeat h { line row: /#[.#]{w}#/ }",
    "line s: /0|-?[1-9][0-9]{0,40}/\nline t: /[a-z]{1,5}( [a-z]{1,5}){0,9}/\nline u: /YES|NO/",
    "line t: 1..50\nrepeat t { line s: /[a-c]{1,200}/ }\nrequire sum(len(s)) <= 200",
    "line n: 1..9\nline k[n]: 0..4\nrepeat i in 1..n { line x[k[i]]: 1..sum(k) }",
    "line k[3]: 0..4\nline q: 1..3\nrepeat i in 1..q { line x[k[i]]: 1..9 }",
    "line mode: 0..2\nif mode == 0 { line a: 1..9 } else if mode == 1 { line a: 10..99 } else { line }",
    "line n: 1..8\nline a[n]: 1..5\nrequire all(i in 2..n, a[i - 1] != a[i]) and max(a) - min(a) <= 3",
    "line q: 1..30\nrepeat q { choose k { line \"+\", x: 1..9; { line \"?\"; line y[2]: 1..9 } } }\nrequire any(k == 2)",
];

pub fn all() -> impl Iterator<Item = &'static str> {
    [DOMINOES, TUPLES, RADIX, ARRAY, TREES, GRAPH, QUERIES, EVERYTHING]
        .into_iter()
        .chain(ODDITIES.iter().copied())
}

#[track_caller]
pub fn parse(text: &str) -> Spec {
    Spec::parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

pub fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

/// The integers of each line.
pub fn rows(bytes: &[u8]) -> Vec<Vec<i64>> {
    let row = |line: &str| line.split(' ').filter_map(|token| token.parse().ok()).collect();
    text(bytes).lines().map(row).collect()
}

/// Changes a few bytes, mostly in ways that keep the text plausible.
pub fn damage(random: &mut Random, bytes: &[u8], extra: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.weighted(1..=3, -2) {
        let at = random.int(0..=bytes.len());
        let source = if bytes.is_empty() || random.chance(1, 2) { extra } else { &bytes };
        let byte = *random.pick(source);
        match random.below(5) {
            0 if at < bytes.len() => _ = bytes.remove(at),
            1..=3 if at < bytes.len() => bytes[at] = byte,
            _ => bytes.insert(at, byte),
        }
    }
    bytes
}
