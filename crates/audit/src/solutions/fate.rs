//! One program that may be wrong: does a test catch it, and if not, does anything?

use std::time::Duration;

use jurykit_engine::{Lane, Result};
use jurykit_problem::{Checker, Verdict};
use jurykit_runner::Program;

use super::original::Original;
use super::proof::Proof;
use crate::bench::{Bench, Case, Judged};
use crate::checker::Examiner;
use crate::findings::{Breach, Rule};

/// A slow program gets only as many of the small cases as it runs in this much CPU time.
const SMALL_CASES_TIME: Duration = Duration::from_millis(1500);
/// How many of a program's outputs, accepted but not the jury's, are tried as the jury's.
const OUTPUTS: usize = 5;

pub enum Fate {
    Unbuilt,
    /// By the test with this index, the first to do so.
    Killed(usize),
    Wrong(Box<Proof>),
    Unproven,
    Alike,
    Untried,
}

pub struct Mutant<'a> {
    pub original: &'a Original<'a>,
    /// The original, built.
    pub right: &'a Program,
    pub text: String,
}

pub struct Suspect<'a> {
    pub bench: &'a Bench<'a>,
    pub program: Program,
    pub name: &'a str,
    /// `None` for a solution that is said to be wrong.
    pub mutant: Option<Mutant<'a>>,
    /// The share of the audit's time at which it is given up.
    pub until: f64,
}

impl Suspect<'_> {
    pub fn limit(&self) -> Duration {
        self.bench.jury.limit_for(&self.program)
    }

    pub fn is_late(&self) -> bool {
        self.bench.share() >= self.until
    }

    pub fn fate(&self, lane: &mut Lane) -> Result<Fate> {
        let (bench, mut outputs) = (self.bench, OUTPUTS);
        lane.warm = true;
        // The limit on small cases. It only picks out suspects: the proof has the real one.
        let mut short = if self.mutant.is_some() { self.limit() / 20 } else { self.limit() };
        for (index, test) in bench.tests.iter().enumerate() {
            let limit = match &self.mutant {
                _ if self.is_late() => None,
                Some(mutant) => mutant.original.patience(bench, lane, index)?,
                None => Some(self.limit()),
            };
            let Some(limit) = limit else {
                return Ok(Fate::Untried);
            };
            if self.run(lane, &test.case, limit, &mut outputs)?.verdict != Verdict::AC {
                return Ok(Fate::Killed(index));
            }
            if test.case.small().is_some() {
                short = short.max(limit);
            }
        }

        let mut spent = Duration::ZERO;
        for case in &bench.pool {
            if self.is_late() {
                return Ok(Fate::Untried);
            }
            let is_small = case.small().is_some();
            if is_small && spent > SMALL_CASES_TIME && self.mutant.is_some() {
                continue;
            }
            let limit = if is_small { short } else { self.limit() };
            let run = self.run(lane, case, limit, &mut outputs)?;
            spent += run.cpu;
            if !matches!(run.verdict, Verdict::AC | Verdict::JE) {
                return self.prove(
                    lane,
                    case.load(&bench.jury.session.cache)?.into_owned(),
                    run.verdict,
                    limit,
                );
            }
        }
        Ok(Fate::Alike)
    }

    /// Runs it, and lets what it prints test the checker.
    fn run(
        &self,
        lane: &mut Lane,
        case: &Case,
        limit: Duration,
        outputs: &mut usize,
    ) -> Result<Judged> {
        let bench = self.bench;
        let run = bench.run(lane, &self.program, case, limit)?;
        match (run.verdict, case.small(), Examiner::of(bench)) {
            (Verdict::JE, ..) => self.blame_jury(lane, case)?,
            (Verdict::AC, Some(solved), Some(examiner))
                if *outputs > 0 && run.output != solved.answer =>
            {
                *outputs -= 1;
                examiner.try_as_answer(
                    lane,
                    solved,
                    &run.output,
                    &format!("the output of {}", self.name),
                )?;
            }
            _ => {}
        }
        Ok(run)
    }

    fn blame_jury(&self, lane: &mut Lane, case: &Case) -> Result<()> {
        let (bench, problem) = (self.bench, self.bench.jury.problem);
        let (job, program) = match (&problem.interactor, &problem.checker) {
            _ if bench.findings.has(Rule::CHECKER_FAILS) => return Ok(()),
            (Some(interactor), _) => ("interactor", interactor),
            (None, Checker::Program(checker)) => ("checker", checker),
            (None, Checker::Standard(_)) => return Ok(()),
        };
        let solved = case.load(&bench.jury.session.cache)?;
        let run = lane.fresh(|lane| bench.run_on(lane, &self.program, &solved, self.limit()))?;
        if run.verdict != Verdict::JE {
            return Ok(());
        }
        let message = format!("the {job} fails on the output of {}", self.name);
        let breach = Breach::new(Rule::CHECKER_FAILS, &program.source, &solved.input, message);
        bench.findings.add(breach.showing(&solved, &run.output, run.verdict, &run.reason))
    }
}
