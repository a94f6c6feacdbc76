//! Output specs as checkers: in process, and as C++.

use std::fs;
use std::path::Path;
use std::process::Command;

use jurykit_checkers::{Outcome, Protocol, Verdict};
use jurykit_generators::Random;
use jurykit_spec::OutputSpec;

use crate::corpus::{damage, parse};
use crate::cpp::{assert_compiles_alone, bundle, compile};
use crate::output_cases::{CASES, Case};
use crate::rounds;

#[track_caller]
fn checker(input_spec: &str, output_spec: &str) -> OutputSpec {
    parse(input_spec)
        .parse_output(output_spec)
        .unwrap_or_else(|error| panic!("{error}\n{output_spec}"))
}

fn check(case: &Case, output: &str, answer: &str) -> Outcome {
    checker(case.input_spec, case.output_spec).check(
        case.input.as_bytes(),
        output.as_bytes(),
        answer.as_bytes(),
    )
}

#[test]
fn each_output_gets_its_verdict_and_a_message_that_says_why() {
    let mut wrong = Vec::new();
    for case in CASES {
        for &(output, verdict, words) in
            case.outputs.iter().chain([&(case.answer, Verdict::Accepted, "")])
        {
            let outcome = check(case, output, case.answer);
            if outcome.verdict != verdict || !outcome.message.contains(words) {
                wrong.push(format!("{output:?} gets {outcome:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_wrong_answer_of_the_jury_is_its_own_failure_whatever_the_output() {
    for output in ["3 4", "2 2", ""] {
        let outcome = check(&CASES[0], output, "2 2");
        assert_eq!(outcome.verdict, Verdict::JuryFailure);
        assert!(outcome.message.starts_with("in the jury's answer, `i != j`"), "{outcome:?}");
    }
}

#[test]
fn a_score_is_a_share_that_is_cut_at_one() {
    let boxes = &CASES[7];
    assert_eq!(check(boxes, "4 1 2 3 4", boxes.answer).points, Some(0.25));
    assert_eq!(check(boxes, boxes.answer, "4 1 2 3 4").points, Some(1.0));
}

#[test]
fn a_right_claim_earns_a_whole_score() {
    let claims = CASES.last().unwrap();
    assert_eq!(check(claims, "NO\n4", claims.answer).points, Some(0.75));
}

#[test]
fn a_claimed_count_costs_nothing_and_running_out_of_steps_is_the_jurys_failure() {
    let by_count = |rest: &str| {
        let spec = checker("line n: 1..9", &format!("line k: 0..10^18\n{rest}"));
        spec.check(b"1\n", b"999999999999999999", b"0").verdict
    };
    assert_eq!(by_count("line a[k]: 1..9"), Verdict::WrongAnswer);
    assert_eq!(by_count("repeat k { line a: 1..9 }"), Verdict::WrongAnswer);
    assert_eq!(by_count("line s[k]: /a{0,5}/"), Verdict::WrongAnswer);
    assert_eq!(by_count("let square[i in 1..k] = i * i"), Verdict::JuryFailure);
    assert_eq!(by_count("require all(i in 1..k, i > 0)"), Verdict::JuryFailure);
}

#[test]
fn a_fault_in_an_output_spec_is_pointed_at() {
    let input = parse(
        "line t: 1..9\nrepeat t { line n: 2..9\nline p[i in 2..n]: 1..i-1\nrepeat n { line w: 1..9 } }",
    );
    for (source, line, column, words) in [
        ("line k: 1..9\nminimise k", 2, 1, "expected a statement"),
        ("line n: 1..9", 1, 6, "`n` is already declared"),
        ("each t { line k: 1..9 }", 1, 6, "not declared in a `repeat`"),
        ("each w { line k: 1..9 }", 1, 6, "lies inside another block"),
        ("line k: 1..9\nrepeat k { line x: 1..9; same x }", 2, 26, "the output decides how this"),
        ("line a[t]: 1..9\nminimize a", 2, 10, "more than one number"),
        ("each n { line k: 2..n; require p[k] == 1 }", 1, 32, "does not start at 1"),
        (
            "line a[t]: 1..9\nrequire all(j in 1..t, distinct(a + j))",
            2,
            33,
            "cannot depend on an index",
        ),
        ("line a[t]: 1..max(sort(n))", 1, 19, "cannot be worked out here"),
        ("let d[j in 1..t] = n", 1, 20, "`n` is a list here"),
        ("line k: 1..9\nrequire k > 1 else \"{k} of {z}\"", 2, 29, "no variable `z`"),
        ("line s: /[^a]{t}/i", 1, 9, "ignores case"),
        ("line q[t]: 0..t\nrequire any(q == 0) or distinct(w[q])", 2, 33, "no condition can guard"),
        ("# nothing", 1, 1, "describes no output"),
    ] {
        let error = input.parse_output(source).unwrap_err();
        assert!(error.message.contains(words), "{source}: {error}");
        assert_eq!([error.line, error.column], [line, column], "{source}: {error}");
    }
}

#[test]
fn a_damaged_output_spec_gives_an_error_or_a_checker_that_does_not_panic() {
    let mut random = Random::new(1);
    let mut parsed = 0;
    for case in CASES {
        let input = parse(case.input_spec);
        for _ in 0..300 * rounds() {
            let source =
                damage(&mut random, case.output_spec.as_bytes(), b"0129 \n{}[](),=-*^kniu\"");
            let Ok(spec) = input.parse_output(&String::from_utf8_lossy(&source)) else { continue };
            spec.to_cpp();
            spec.check(
                case.input.as_bytes(),
                random.pick(case.outputs).0.as_bytes(),
                case.answer.as_bytes(),
            );
            parsed += 1;
        }
    }
    assert!(parsed > 200, "{parsed}");
}

fn call(program: &Path, index: usize, texts: [&[u8]; 3]) -> Outcome {
    let paths = ["in", "out", "ans"].map(|extension| program.with_extension(extension));
    paths.iter().zip(texts).for_each(|(path, text)| fs::write(path, text).unwrap());
    let run = Command::new(program).arg(index.to_string()).args(paths).output().unwrap();
    let status = run.status.code().unwrap_or_else(|| panic!("{run:?}"));
    Protocol::Testlib.outcome(status, &String::from_utf8_lossy(&run.stderr), None)
}

fn cpp_of(case: &Case) -> String {
    checker(case.input_spec, case.output_spec).to_cpp()
}

#[test]
fn a_checker_brings_all_the_support_code_that_it_needs() {
    assert_compiles_alone(&cpp_of(&CASES[2]));
}

#[test]
#[ignore = "slow"]
fn every_checker_brings_all_the_support_code_that_it_needs() {
    CASES.iter().for_each(|case| assert_compiles_alone(&cpp_of(case)));
}

#[test]
fn the_cpp_checker_agrees_on_right_wrong_and_damaged_outputs() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = Random::new(2);
    let mut verdicts = Vec::new();
    let checkers: Vec<_> = CASES.iter().map(cpp_of).collect();
    let Some(program) = compile(folder.path(), &bundle(&checkers)) else { return };
    for (index, case) in CASES.iter().enumerate() {
        let spec = checker(case.input_spec, case.output_spec);
        let listed = case.outputs.iter().map(|&(output, ..)| output).chain([case.answer]);
        let listed: Vec<&[u8]> = listed.map(str::as_bytes).collect();
        for round in 0..150 * rounds() as usize {
            let mut output = listed[round % listed.len()].to_vec();
            if round >= listed.len() {
                output = damage(&mut random, &output, b"01234 \n\r-+.eN()\0\xff");
            }
            let answer =
                if round % 5 == 4 { *random.pick(&listed) } else { case.answer.as_bytes() };
            let ours = spec.check(case.input.as_bytes(), &output, answer);
            let theirs = call(&program, index, [case.input.as_bytes(), &output, answer]);
            let what = format!(
                "{}\nagainst {}\n{ours:?}\n{theirs:?}",
                output.escape_ascii(),
                answer.escape_ascii()
            );
            assert_eq!((ours.verdict, ours.points), (theirs.verdict, theirs.points), "{what}");
            verdicts.push(ours.verdict);
        }
    }
    for verdict in [Verdict::Accepted, Verdict::WrongAnswer, Verdict::JuryFailure] {
        assert!(verdicts.iter().filter(|&&other| other == verdict).count() > 50, "{verdict:?}");
    }
}
