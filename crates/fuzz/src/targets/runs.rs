//! What programs leave behind: the jury's rulings, its answers, and traces.

use std::time::Duration;

use jurykit_engine::{Answer, Case, fuzzing, probes};
use jurykit_problem::{JuryProgram, Protocol};
use jurykit_results::Verdict;
use jurykit_runner::{End, Folder, Run, Start, Trace};

use crate::parts::{self, text};

/// Takes what a checker, an interactor or a manager leaves: its exit status, its two streams, and
/// its files. Under every protocol, a score is a share, and only `AC` earns it all.
pub fn ruling(bytes: &[u8]) {
    let [status, stdout, stderr, message, score, multiplier, next_input] = parts::first(bytes);
    let Ok(status) = text(status).parse() else { return };
    let mut folder = Folder::new();
    if !next_input.is_empty() {
        folder.insert("nextpass.in".to_owned(), next_input.to_vec());
    }
    let finished_run = || Run {
        end: End::Exited(status),
        cpu: Duration::ZERO,
        wall: Duration::ZERO,
        peak_memory: 0,
        stdout: stdout.to_vec(),
        stderr: stderr.to_vec(),
        files: [message, score, multiplier, next_input].map(|file| Some(file.to_vec())).into(),
        folder: folder.clone(),
        start: Start::Fresh,
    };
    for protocol in [Protocol::Testlib, Protocol::Kattis, Protocol::Cms] {
        for partial_scores in [None, Some(false), Some(true)] {
            let checker = JuryProgram::new("check.cpp".into());
            let checker = JuryProgram { protocol, partial_scores, ..checker };
            for judgement in fuzzing::judgements(&checker, finished_run) {
                assert!((0.0..=1.0).contains(&judgement.score), "{judgement:?}");
                let has_full_marks = judgement.score == 1.0;
                assert_eq!(judgement.verdict == Verdict::AC, has_full_marks, "{judgement:?}");
            }
        }
    }
}

pub fn ruling_seeds() -> Vec<Vec<u8>> {
    vec![
        parts::join(&["0", "0.5\n", "translate:partial\n"]),
        parts::join(&["1", "", "Traceback (most recent call last)\nValueError\n"]),
        parts::join(&["7", "", "debugging\npoints 0.25 nearly\n"]),
        parts::join(&["66", "", "partially correct (50) half\n"]),
        parts::join(&["42", "", "", "fine\n", "0.75\n", "", "2\n"]),
        parts::join(&["42", "", "", "", "", "1e-1"]),
    ]
}

/// Takes an input and its answer, which `audit` spoils in order to probe a checker.
pub fn probes(bytes: &[u8]) {
    let [input, answer] = parts::first(bytes);
    let case = Case::new(input.to_vec().into(), Answer::Unchecked(answer.to_vec().into()));
    let examples = [probes::Example::of(&case).unwrap()];
    for probe in probes::all(&examples) {
        for output in probe.outputs(&examples[0]) {
            probes::is_near(&output, answer);
        }
    }
}

pub fn probes_seeds() -> Vec<Vec<u8>> {
    vec![parts::join(&["3\n1 2 3\n", "YES\n-9223372036854775808 0.50\n3 1 2\n"])]
}

/// Takes the file that a traced build writes, and that its program may have spoilt.
pub fn trace(bytes: &[u8]) {
    Trace::read(bytes).cost();
}

pub fn trace_seeds() -> Vec<Vec<u8>> {
    vec![[7, 3, 0, 4097, 2, -5].map(i64::to_ne_bytes).concat()]
}
