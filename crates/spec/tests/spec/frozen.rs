//! Listed tests keep their bytes in every release.

use crate::corpus::{self, parse, text};
use crate::derived::DERIVED;
use crate::shapes::{MENDED, PAIRS};

const DIGESTS: &str = include_str!("frozen-digests.txt");

fn source(name: &str) -> &'static str {
    match name {
        "array" => corpus::ARRAY,
        "dominoes" => corpus::DOMINOES,
        "everything" => corpus::EVERYTHING,
        "graph" => corpus::GRAPH,
        "queries" => corpus::QUERIES,
        "radix" => corpus::RADIX,
        "trees" => corpus::TREES,
        "tuples" => corpus::TUPLES,
        "pairs" => PAIRS,
        "grid" => "repeat 12 { line row: /[.#]{15}/ }",
        "reals" => "line x[50]: 0..1 decimals 0..2",
        _ if name.starts_with("derived-") => {
            DERIVED[name["derived-".len()..].parse::<usize>().unwrap()]
        }
        _ if name.starts_with("mended-") => {
            MENDED[name["mended-".len()..].parse::<usize>().unwrap()]
        }
        _ => corpus::ODDITIES[name.strip_prefix("oddity-").unwrap().parse::<usize>().unwrap()],
    }
}

/// FNV-1a of the tests for the seeds from 1 to `seeds`.
fn digest(source: &str, pins: &str, seeds: u64) -> String {
    let spec = parse(source);
    let filter = spec.pins(pins).unwrap();
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for seed in 1..=seeds {
        let test = spec.generate(&filter, seed).unwrap();
        assert!(spec.admits(&filter, &spec.validate(&test).unwrap()));
        for byte in test {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    format!("{hash:016x}")
}

/// A failure here means that users' tests have changed. Fix the code, never the digests.
#[test]
fn each_frozen_spec_keeps_its_digest() {
    let mut changed = Vec::new();
    let mut checked = 0;
    for line in DIGESTS.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let words: Vec<_> = line.split(' ').collect();
        let [recorded, seeds, name, pins @ ..] = &words[..] else { panic!("bad line: {line}") };
        let found = digest(source(name), &pins.join(" "), seeds.parse().unwrap());
        if found != *recorded {
            changed.push(format!("{line} is now {found}"));
        }
        checked += 1;
    }
    assert!(checked > 0 && changed.is_empty(), "\n{}\n", changed.join("\n"));
}

#[test]
fn a_small_listed_test_keeps_its_text() {
    let spec = parse(corpus::DOMINOES);
    let test = spec.generate(&spec.pins("n=2 m=3").unwrap(), 1).unwrap();
    assert_eq!(text(&test), "2 3\n01 11 00\n10 01 01\n");
}
