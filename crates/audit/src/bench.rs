//! What every part of an audit works with: the valid inputs, the clock and the findings so far.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use jurykit_engine::results::Level;
use jurykit_engine::{Blob, Cache, Jury, Lane, Result};
use jurykit_problem::Verdict;
use jurykit_runner::Program;

use crate::Options;
use crate::findings::Findings;

const DEFAULT_TIME: Duration = Duration::from_secs(120);
/// Up to this size, a run costs less than looking it up in the cache.
pub const SMALL_BYTES: u64 = 32 << 10;

/// A valid input, and the jury's answer to it.
#[derive(Clone)]
pub struct Solved {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
}

pub enum Case {
    /// Kept in memory, and run in whatever way the lane is set to.
    Small(Solved),
    /// Kept in the cache, as are the runs on it, which are always ordinary processes.
    Large { input: Blob, answer: Blob },
}

impl Case {
    pub fn small(&self) -> Option<&Solved> {
        match self {
            Case::Small(solved) => Some(solved),
            Case::Large { .. } => None,
        }
    }

    pub fn load(&self, cache: &Cache) -> Result<Cow<'_, Solved>> {
        Ok(match *self {
            Case::Small(ref solved) => Cow::Borrowed(solved),
            Case::Large { input, answer } => {
                Cow::Owned(Solved { input: cache.get(input)?, answer: cache.get(answer)? })
            }
        })
    }
}

pub struct Test {
    pub name: String,
    pub sample: bool,
    pub input: Blob,
    pub case: Case,
}

/// One judged run.
pub struct Judged {
    pub verdict: Verdict,
    pub reason: String,
    pub cpu: Duration,
    /// Not kept for a large case.
    pub output: Vec<u8>,
}

pub struct Bench<'a> {
    pub jury: &'a Jury<'a>,
    pub options: &'a Options,
    /// The samples, then the others from the smallest up.
    pub tests: Vec<Test>,
    /// Valid inputs that are not tests, the small ones first.
    pub pool: Vec<Case>,
    pub findings: Findings<'a>,
    pub start: Instant,
    pub time: Duration,
}

impl<'a> Bench<'a> {
    /// Makes the tests, and then starts the clock.
    pub fn new(jury: &'a Jury<'a>, options: &'a Options) -> Result<Bench<'a>> {
        let mut ready = jury.tests(&[])?;
        ready.sort_by_key(|test| (!test.info.sample, test.input.bytes));
        let mut tests = Vec::new();
        for test in ready {
            let mut case = Case::Large { input: test.input, answer: test.answer };
            if test.input.bytes.max(test.answer.bytes) <= SMALL_BYTES {
                case = Case::Small(case.load(&jury.session.cache)?.into_owned());
            }
            tests.push(Test {
                name: test.info.name,
                sample: test.info.sample,
                input: test.input,
                case,
            });
        }
        let (findings, time) = (Findings::new(jury), options.time.unwrap_or(DEFAULT_TIME));
        Ok(Bench { jury, options, tests, pool: Vec::new(), findings, start: Instant::now(), time })
    }

    /// How much of the time is used; 1 or more when it is up.
    pub fn share(&self) -> f64 {
        self.start.elapsed().as_secs_f64() / self.time.as_secs_f64().max(f64::MIN_POSITIVE)
    }

    /// Whether the probing of `what` must stop, being past its share of the time. Says so if it must.
    pub fn cuts_short(&self, what: &str, share: f64) -> bool {
        let is_late = self.share() >= share;
        if is_late {
            let message = format!("{what} was not probed in full; raise --time");
            self.findings.say(Level::Warning, "not-probed", what, message);
        }
        is_late
    }

    pub fn is_over(&self) -> bool {
        self.share() >= 1.0
    }

    /// The tests, then the pool.
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.tests.iter().map(|test| &test.case).chain(&self.pool)
    }

    pub fn run(
        &self,
        lane: &mut Lane,
        program: &Program,
        case: &Case,
        limit: Duration,
    ) -> Result<Judged> {
        match *case {
            Case::Small(ref solved) => self.run_on(lane, program, solved, limit),
            Case::Large { input, answer } => {
                let cell =
                    lane.fresh(|lane| self.jury.cell_within(lane, program, input, answer, limit))?;
                let cpu = Duration::from_millis(cell.time_ms);
                Ok(Judged { verdict: cell.verdict, reason: cell.message, cpu, output: Vec::new() })
            }
        }
    }

    pub fn run_on(
        &self,
        lane: &mut Lane,
        program: &Program,
        solved: &Solved,
        limit: Duration,
    ) -> Result<Judged> {
        let Solved { input, answer } = solved;
        let (conduct, output) = self.jury.execute(lane, program, input, answer, limit)?;
        let marks = match conduct.loss(limit) {
            // The checker has accepted every answer on the bench, so most runs need not start it.
            None if output == *answer && self.jury.problem.interactor.is_none() => None,
            None => Some(self.jury.check(lane, input, &output, answer)?),
            loss => loss,
        };
        let (verdict, reason) =
            marks.map_or((Verdict::AC, String::new()), |marks| (marks.verdict, marks.message));
        Ok(Judged { verdict, reason, cpu: conduct.cpu, output })
    }
}
