//! Each reference reproduces the examples, and agrees with its naive twin.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const DOMINOES: [&str; 2] = [env!("CARGO_BIN_EXE_dominoes"), env!("CARGO_BIN_EXE_dominoes-naive")];
const RADIX_SORT: [&str; 2] =
    [env!("CARGO_BIN_EXE_radix-sort"), env!("CARGO_BIN_EXE_radix-sort-naive")];
const TUPLE_SORT: [&str; 2] =
    [env!("CARGO_BIN_EXE_tuple-sort"), env!("CARGO_BIN_EXE_tuple-sort-naive")];

fn run(program: &str, input: &str) -> String {
    let mut child =
        Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{program} failed on\n{input}");
    String::from_utf8(output.stdout).unwrap()
}

/// `n` lines of `m` digits from `digits`, scattered by a multiplicative hash.
fn lines(n: usize, m: usize, digits: &[&str], separator: &str) -> String {
    let mut state = (n * 100 + m) as u64;
    let mut digit = || {
        state = state.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
        digits[(state >> 40) as usize % digits.len()]
    };
    (0..n).map(|_| Vec::from_iter((0..m).map(|_| digit())).join(separator) + "\n").collect()
}

#[test]
fn the_examples_are_reproduced_byte_for_byte() {
    let problems = Path::new(env!("CARGO_MANIFEST_DIR")).join("../problems");
    for (programs, example) in [
        // Other optimal boards are right too, and the naive solution may find one of those.
        (&DOMINOES[..1], "dominoes/samples/example-1"),
        (&DOMINOES[..1], "dominoes/samples/example-2"),
        (&RADIX_SORT, "radix-sort/samples/example"),
        (&TUPLE_SORT, "tuple-sort/samples/example-1"),
        (&TUPLE_SORT, "tuple-sort/samples/example-2"),
    ] {
        let read = |extension| fs::read_to_string(problems.join(example).with_extension(extension));
        for program in programs {
            assert_eq!(run(program, &read("in").unwrap()), read("ans").unwrap(), "{program}");
        }
    }
}

/// How many dominoes have no, one and two ones; and the largest column sum.
fn measure(board: &str, m: usize) -> ([usize; 3], usize) {
    let mut kinds = [0; 3];
    let mut sums = vec![0; 2 * m];
    for row in board.lines() {
        assert_eq!(row.len(), 3 * m - 1);
        row.split(' ').for_each(|domino| kinds[domino.matches('1').count()] += 1);
        row.replace(' ', "").match_indices('1').for_each(|(column, _)| sums[column] += 1);
    }
    (kinds, sums.into_iter().max().unwrap())
}

#[test]
fn every_mix_of_up_to_ten_dominoes_meets_the_bound_and_no_search_beats_it() {
    for (n, m) in (1..=6).flat_map(|n| (1..=6.min(10 / n)).map(move |m| (n, m))) {
        for (doubles, halves) in (0..=n * m).flat_map(|d| (0..=n * m - d).map(move |h| (d, h))) {
            let kinds = [n * m - doubles - halves, halves, doubles];
            let dominoes = [["00"].repeat(kinds[0]), ["01"].repeat(halves), ["11"].repeat(doubles)];
            let board: String = dominoes.concat().chunks(m).map(|r| r.join(" ") + "\n").collect();
            let bound = (2 * doubles + halves).div_ceil(2 * m);
            for program in DOMINOES {
                let output = run(program, &format!("{n} {m}\n{board}"));
                assert_eq!(measure(&output, m), (kinds, bound), "{program} on\n{board}");
            }
        }
    }
}

#[test]
fn the_radix_traces_agree() {
    let all = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    for digits in [&all[..], &["0", "9"], &["0"]] {
        for (n, width) in [(1, 1), (1, 20), (2, 2), (7, 3), (40, 19), (1000, 1), (1000, 20)] {
            let input = format!("{n}\n{}", lines(n, width, digits, ""));
            let [reference, naive] = RADIX_SORT.map(|program| run(program, &input));
            assert!(reference == naive, "{input}");
        }
    }
}

#[test]
fn the_tuple_orders_agree() {
    let all = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
    for digits in [&all[..], &["1", "9"]] {
        for (n, m) in [1, 2, 300].into_iter().flat_map(|n| (1..=10).map(move |m| (n, m))) {
            let input = format!("{n} {m}\n{}", lines(n, m, digits, " "));
            let [reference, naive] = TUPLE_SORT.map(|program| run(program, &input));
            assert!(reference == naive, "{input}");
        }
    }
}
