//! Made-up runs, tests and groups, for the tables that test the engine's decisions.

use std::time::Duration;

use jurykit_problem::{Group, Scoring};
use jurykit_results::{Cell, TestInfo, Verdict};
use jurykit_runner::{End, Limits, Run, Start};

use crate::judging::execution::exit_failure;
use crate::suite::ReadyTest;
use crate::{Answer, Case, Execution, Mode};

pub const SECOND: Duration = Duration::from_secs(1);
pub const LIMITS: Limits = Limits { cpu: SECOND, wall: SECOND, memory: 1 << 20, output: 1 << 20 };

pub fn run(end: End, cpu_ms: u64, stderr: &str) -> Run {
    let cpu = Duration::from_millis(cpu_ms);
    Run {
        end,
        cpu,
        wall: cpu,
        peak_memory: 0,
        stdout: Vec::new(),
        stderr: stderr.into(),
        files: Vec::new(),
        folder: Default::default(),
        start: Start::Fresh,
    }
}

/// A run under a limit of one second.
pub fn execution(end: End, cpu_ms: u64, mode: Mode) -> Execution {
    let run = run(end, cpu_ms, "");
    Execution {
        mode,
        cpu: run.cpu,
        wall: run.wall,
        exit_failure: exit_failure(&run, &LIMITS),
        ..Execution::never_run(SECOND)
    }
}

/// A test with an input of `size` bytes.
pub fn test(groups: &[usize], size: usize) -> ReadyTest {
    ReadyTest {
        info: TestInfo { name: "t".to_owned(), groups: groups.to_vec(), ..TestInfo::default() },
        case: Case::new(vec![b'1'; size].into(), Answer::Missing),
        reach: Vec::new(),
        group_reach: Vec::new(),
        seen_by: Vec::new(),
    }
}

pub fn group(points: f64, scoring: Scoring, depends: &[usize]) -> Group {
    Group {
        name: "g".to_owned(),
        points,
        require: None,
        description: Default::default(),
        tests: None,
        depends: depends.to_vec(),
        scoring,
        validator_args: None,
    }
}

/// Cells from words such as `AC WA - 0.5`. A dash is a test not run, and a number a partial score.
pub fn cells(words: &str) -> Vec<Option<Cell>> {
    let cell = |word: &str| match word.parse() {
        Ok(score) => Some(Cell { score, ..Cell::of(Verdict::WA) }),
        Err(_) if word == "-" => None,
        Err(_) => Some(Cell::of(serde_json::from_value(word.into()).unwrap())),
    };
    words.split_whitespace().map(cell).collect()
}
