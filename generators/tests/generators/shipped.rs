//! The generator programs of the shipped problems. Their exact bytes are pinned by the problems'
//! digests; these tests hold each family to what it is for.

use std::collections::BTreeSet;
use std::process::Command;

const DOMINOES: &str = env!("CARGO_BIN_EXE_gen-dominoes");
const RADIX_SORT: &str = env!("CARGO_BIN_EXE_gen-radix-sort");
const TUPLE_SORT: &str = env!("CARGO_BIN_EXE_gen-tuple-sort");

/// The lines after the first.
fn rows(program: &str, args: &str) -> Vec<String> {
    let output = Command::new(program).args(args.split(' ')).output().unwrap();
    assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().skip(1).map(String::from).collect()
}

fn prefixes(rows: &[String], len: usize) -> usize {
    rows.iter().map(|row| &row[..len]).collect::<BTreeSet<_>>().len()
}

/// The files hold the samples of Yandex.Contest 53029 E as they were published: as integers, so
/// that some have lost their leading zeros.
#[test]
fn the_long_radix_samples_equal_the_published_values() {
    let short = include_str!("published/values-59.txt");
    let long = include_str!("published/values-390.txt");
    for (values, n, width) in [(short, 59, 18), (long, 390, 19), (long, 390, 20)] {
        let padded: Vec<String> = values.lines().map(|value| format!("{value:0>width$}")).collect();
        assert_eq!(rows(RADIX_SORT, &format!("published {n} {width}")), padded);
    }
}

#[test]
fn domino_mixes_sit_where_their_family_says() {
    for (n, m) in [(1, 1), (1, 4), (3, 1), (5, 7)] {
        for seed in 0..3 {
            let board = |family| rows(DOMINOES, &format!("{family} {n} {m} {seed}")).join(" ");
            for (family, remainder) in [("below", 2 * m - 1), ("exact", 0), ("above", 1)] {
                assert_eq!(board(family).matches('1').count() % (2 * m), remainder);
            }
            assert_eq!(board("odd").matches('1').count() % 2, 1);
            assert!(!board("no-halves").contains("01") && !board("no-halves").contains("10"));
            assert!(!board("full").contains("00"));
            assert_eq!(board("unturned").matches("01").count(), n * m);
        }
    }
}

#[test]
fn radix_families_have_their_traits() {
    let strings = |family| rows(RADIX_SORT, &format!("{family} 50 20 1"));
    assert!(strings("leading-zeros").iter().all(|string| string.starts_with('0')));
    let zero_phase = strings("zero-phase");
    assert!((0..20).any(|place| { zero_phase.iter().all(|string| &string[place..=place] == "0") }));
    assert_eq!(prefixes(&strings("one-bucket"), 20), 1);
    assert!(prefixes(&strings("stability"), 19) == 1 && !strings("stability").is_sorted());
    assert!(strings("sorted").is_sorted() && strings("reversed").iter().rev().is_sorted());
    assert_eq!(strings("past-i64").iter().filter(|s| s.parse::<i64>().is_err()).count(), 25);
    assert_eq!(strings("past-u64").iter().filter(|s| s.parse::<u64>().is_err()).count(), 25);
}

#[test]
fn tuple_families_have_their_traits() {
    let tuples = |family| -> Vec<String> {
        rows(TUPLE_SORT, &format!("{family} 100 10 1")).iter().map(|t| t.replace(' ', "")).collect()
    };
    assert_eq!(prefixes(&tuples("common-prefix"), 5), 1);
    assert_eq!([9, 10].map(|len| prefixes(&tuples("last-value"), len)), [1, 9]);
    assert!(prefixes(&tuples("duplicates"), 10) <= 10 && prefixes(&tuples("equal"), 10) == 1);
    assert!(tuples("sorted").is_sorted() && tuples("reversed").iter().rev().is_sorted());
    let too_large = tuples("past-u32").iter().filter(|t| t.parse::<u32>().is_err()).count();
    assert!((20..=80).contains(&too_large));
}

#[test]
fn a_bad_request_is_explained_and_prints_no_test() {
    for (program, args, message) in [
        (DOMINOES, "even 2 2", "the families are below,"),
        (DOMINOES, "odd 0 2", "from 1 to 1000"),
        (RADIX_SORT, "published 60 18", "59 and 390"),
        (RADIX_SORT, "past-u64 5 19", "at least 20"),
        (TUPLE_SORT, "past-u32 5 9", "m = 10"),
        (TUPLE_SORT, "equal 5", "argument 3 (m) is missing"),
    ] {
        let output = Command::new(program).args(args.split(' ')).output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{args}");
    }
}
