use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use jurykit_checkers::{Outcome, Protocol, Verdict};
use jurykit_spec::Spec;

#[expect(dead_code, reason = "its `main` is reached through the built program")]
#[path = "../../src/bin/check-dominoes.rs"]
mod checker;

const PROGRAM: &str = env!("CARGO_BIN_EXE_check-dominoes");
const INPUT_SPEC: &str = include_str!("../../../problems/dominoes/input.spec");
const OUTPUT_SPEC: &str = include_str!("../../../problems/dominoes/output.spec");

/// One way of filling a board, described without the checker's help.
struct Arrangement {
    text: String,
    /// The dominoes, each turned to its smaller reading, sorted.
    set: Vec<&'static str>,
    heaviest: usize,
}

fn arrangements(n: usize, m: usize) -> Vec<Arrangement> {
    let arrangement = |code: usize| {
        let dominoes: Vec<_> =
            (0..n * m).map(|at| ["00", "01", "10", "11"][code >> (2 * at) & 3]).collect();
        let rows: Vec<_> = dominoes.chunks(m).map(<[_]>::concat).collect();
        let sums =
            (0..2 * m).map(|column| rows.iter().filter(|row| &row[column..=column] == "1").count());
        let mut set: Vec<_> =
            dominoes.iter().map(|&domino| if domino == "10" { "01" } else { domino }).collect();
        set.sort();
        let text = dominoes.chunks(m).map(|row| row.join(" ") + "\n").collect();
        Arrangement { text, set, heaviest: sums.max().unwrap() }
    };
    (0..1 << (2 * n * m)).map(arrangement).collect()
}

/// For each set of dominoes, an arrangement of it that no other beats.
fn best(all: &[Arrangement]) -> Vec<&Arrangement> {
    let mut best = HashMap::new();
    for arrangement in all {
        let known = best.entry(&arrangement.set).or_insert(arrangement);
        if arrangement.heaviest < known.heaviest {
            *known = arrangement;
        }
    }
    best.into_values().collect()
}

fn check([input, output, answer]: [&[u8]; 3]) -> Outcome {
    jurykit_checkers::check(input, output, answer, checker::check)
}

#[test]
fn both_checkers_accept_exactly_the_optimal_arrangements_of_up_to_five_dominoes() {
    (1..=5).for_each(try_every_arrangement);
}

#[test]
#[ignore = "left to CI"]
fn both_checkers_accept_exactly_the_optimal_arrangements_of_six_dominoes() {
    try_every_arrangement(6);
}

fn try_every_arrangement(dominoes: usize) {
    let twin = Spec::parse(INPUT_SPEC).unwrap().parse_output(OUTPUT_SPEC).unwrap();
    for n in (1..=dominoes).filter(|&n| dominoes.is_multiple_of(n)) {
        let m = dominoes / n;
        let all = arrangements(n, m);
        for best in best(&all) {
            let input = format!("{n} {m}\n{}", best.text);
            for tried in &all {
                let is_right = tried.set == best.set && tried.heaviest == best.heaviest;
                let texts = [&input, &tried.text, &best.text].map(String::as_bytes);
                let verdicts =
                    [check(texts), twin.check(texts[0], texts[1], texts[2])].map(|it| it.verdict);
                let expected = if is_right { Verdict::Accepted } else { Verdict::WrongAnswer };
                assert_eq!(verdicts, [expected; 2], "input:\n{input}output:\n{}", tried.text);
            }
        }
    }
}

const INPUT: &[u8] = b"2 2\n01 11\n00 01\n";
const ANSWER: &[u8] = b"11 10\n00 01\n";

/// The input, output and answer, and their outcome.
fn explained_cases() -> Vec<([&'static [u8]; 3], Outcome)> {
    let right = |output: &'static str| {
        ([INPUT, output.as_bytes(), ANSWER], Outcome::accepted("the largest column sum is 1"))
    };
    let wrong = |output: &'static str, why| {
        ([INPUT, output.as_bytes(), ANSWER], Outcome::wrong_answer(why))
    };
    let jury = |input, answer, why| ([input, ANSWER, answer], Outcome::jury_failure(why));
    vec![
        right("10 11\n01 00\n"),
        right("\u{feff}11 10 00\r\n\r\n\x0b01 "),
        wrong("11 01\n00 01\n", "column 4 is too heavy: its sum is 2, and none need exceed 1"),
        wrong("00 00\n00 00\n", "domino 2 of row 1 is one `00` too many: the input has 1"),
        wrong("10 10\n01 01\n", "domino 1 of row 2 is one `01` or `10` too many: the input has 2"),
        wrong("1110\n0001\n", "line 1: expected domino 1 of row 1, found `1110`"),
        wrong("11 10\n00 02\n", "line 2: expected domino 2 of row 2, found `02`"),
        wrong("11 10\n00\n", "expected domino 2 of row 2, found the end of the file"),
        wrong("11 10\n00 01\n00", "line 3: expected the end of the file, found `00`"),
        wrong("", "expected domino 1 of row 1, found the end of the file"),
        jury(
            INPUT,
            b"11 01 00 01",
            "in the jury's answer, column 4 is too heavy: its sum is 2, and none need exceed 1",
        ),
        jury(
            INPUT,
            b"11 10 00 01 1",
            "in the jury's answer, line 1: expected the end of the file, found `1`",
        ),
        jury(
            b"999999999 999999999 00",
            ANSWER,
            "in the input, expected domino 2 of row 1, found the end of the file",
        ),
    ]
}

/// Calls a checker program as testlib's judges do.
fn call(program: &Path, folder: &Path, texts: [&[u8]; 3], more: &[&str]) -> Outcome {
    let names = ["in", "out", "ans"];
    for (name, text) in names.iter().zip(texts) {
        fs::write(folder.join(name), text).unwrap();
    }
    let run = Command::new(program)
        .current_dir(folder)
        .args(["--group", "1"])
        .args(names)
        .args(more)
        .output()
        .unwrap();
    let stderr = String::from_utf8(run.stderr).unwrap();
    let code = run.status.code().unwrap();
    assert!(
        stderr
            .starts_with(["ok ", "wrong answer ", "wrong output format ", "FAIL "][code as usize]),
        "{stderr}"
    );
    Protocol::Testlib.outcome(code, &stderr, None)
}

#[test]
fn the_program_explains_in_the_problems_terms() {
    let folder = tempfile::tempdir().unwrap();
    for (texts, outcome) in explained_cases() {
        assert_eq!(call(PROGRAM.as_ref(), folder.path(), texts, &[]), outcome);
    }
}

#[test]
fn a_report_file_gets_the_message_as_text_or_xml() {
    let folder = tempfile::tempdir().unwrap();
    let report = |more: &[&str]| {
        call(PROGRAM.as_ref(), folder.path(), [INPUT, b"<&", ANSWER], more);
        fs::read_to_string(folder.path().join("report")).unwrap()
    };
    assert_eq!(report(&["report"]), "line 1: expected domino 1 of row 1, found `<&`\n");
    assert!(report(&["report", "-appes"]).contains(
        r#"<result outcome = "wrong-answer">line 1: expected domino 1 of row 1, found `&lt;&amp;`<"#
    ));
}

#[test]
fn a_wrong_command_line_is_a_jury_failure() {
    for arguments in [&[][..], &["no", "such", "files"]] {
        assert_eq!(Command::new(PROGRAM).args(arguments).output().unwrap().status.code(), Some(3));
    }
}
