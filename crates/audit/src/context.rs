//! What every part of an audit works with: the valid inputs, the clock and the findings so far.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use jurykit_engine::{Case, Jury, LARGE_BYTES, Result, suite};
use jurykit_problem::{SetLine, Solution};
use jurykit_results::{Notice, NoticeKind, TestInfo};
use jurykit_runner::Blob;

use crate::findings::Findings;

const DEFAULT_TIME: Duration = Duration::from_secs(120);

/// How to audit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How long to go on once the tests are made; two minutes if `None`.
    pub time: Option<Duration>,
    /// Whether to add tests that close the holes in the tests.
    pub strengthen: bool,
    /// Wrong solutions that the tests must catch, besides those listed.
    pub wrong: Vec<PathBuf>,
    /// The further cases and the order of the mutants follow from this.
    pub seed: u64,
}

/// What the work is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To show holes, each with a small input and beyond doubt.
    Audit,
    /// To choose tests. Any input on which a program surely fails will do.
    Suite,
}

pub struct ListedCase {
    pub name: String,
    pub is_sample: bool,
    /// The groups that it is in.
    pub groups: Vec<usize>,
    pub case: Case,
}

/// A small case is kept in memory, where runs on it may be warm. A large one is kept in the cache,
/// and so are the runs on it.
pub fn is_small(case: &Case) -> bool {
    case.input.size().max(case.answer_or_empty().size()) <= LARGE_BYTES
}

pub struct AuditContext<'a> {
    pub jury: &'a Jury<'a>,
    pub options: &'a Options,
    pub purpose: Purpose,
    /// The samples, then the other tests from the smallest up.
    pub tests: Vec<ListedCase>,
    /// Cases that are not tests, the small ones first.
    pub pool: Vec<Case>,
    /// The lines that generate some of those inputs.
    pub sets: Mutex<HashMap<Blob, SetLine>>,
    /// The names of the tests that have been added, by their inputs.
    pub added: Mutex<HashMap<Blob, String>>,
    pub findings: Findings<'a>,
    pub start: Instant,
    pub time: Duration,
}

impl<'a> AuditContext<'a> {
    /// Makes the tests, and then starts the clock.
    pub fn new(
        jury: &'a Jury<'a>,
        options: &'a Options,
        purpose: Purpose,
    ) -> Result<AuditContext<'a>> {
        let starts_bare = purpose == Purpose::Suite && jury.problem.tests.is_empty();
        let made = if starts_bare { Vec::new() } else { suite::make(jury, &[])?.tests };
        let mut tests = Vec::new();
        for test in made {
            let case = if is_small(&test.case) { test.case.in_memory()? } else { test.case };
            let TestInfo { name, sample, groups, .. } = test.info;
            tests.push(ListedCase { name, is_sample: sample, groups, case });
        }
        tests.sort_by_key(|test| (!test.is_sample, test.case.input.size()));
        Ok(AuditContext {
            jury,
            options,
            purpose,
            tests,
            pool: Vec::new(),
            sets: Mutex::default(),
            added: Mutex::default(),
            findings: Findings::new(jury),
            start: Instant::now(),
            time: options.time.unwrap_or(DEFAULT_TIME),
        })
    }

    /// Makes the time that is left the whole, so that the next stage can share it out.
    pub fn restart_clock(&mut self) {
        self.time = self.time_until(1.0);
        self.start = Instant::now();
    }

    /// How much of the time is used; 1 or more when it is up.
    pub fn share_used(&self) -> f64 {
        self.start.elapsed().as_secs_f64() / self.time.as_secs_f64().max(f64::MIN_POSITIVE)
    }

    /// The time left until this share of the audit's time is used.
    pub fn time_until(&self, share: f64) -> Duration {
        self.time.mul_f64(share).saturating_sub(self.start.elapsed())
    }

    pub fn is_over(&self) -> bool {
        self.share_used() >= 1.0
    }

    /// Whether the probing of `what` must stop, being past its share of the time. Says so if it must.
    pub fn must_stop_probing(&self, what: &str, share: f64) -> bool {
        let is_late = self.share_used() >= share;
        if is_late {
            let message =
                format!("{what} was only partly tested when the time ran out; raise --time");
            self.findings.say(Notice::new(NoticeKind::NotProbed, message).about(what));
        }
        is_late
    }

    /// The programs that must pass every test. One with `only` is left out, as it skips some tests.
    pub fn right_solutions(&self) -> impl Iterator<Item = &'a Solution> {
        let problem = self.jury.problem;
        problem.solutions.iter().filter(|solution| {
            let is_program = !problem.delivery.takes_as_outputs(&solution.source);
            is_program && solution.expect.must_pass() && solution.only.is_none()
        })
    }

    /// The tests, then the pool.
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.tests.iter().map(|test| &test.case).chain(&self.pool)
    }

    pub fn small_cases(&self) -> impl Iterator<Item = &Case> {
        self.cases().filter(|case| is_small(case))
    }
}
