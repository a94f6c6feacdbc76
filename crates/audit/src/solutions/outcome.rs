//! Does a test catch a candidate, and if not, does any case of the pool?

use std::time::Duration;

use jurykit_engine::{Case, Mode, Result, Trial, settle, trial};
use jurykit_results::{Rule, Verdict, with_help};
use jurykit_runner::Worker;

use super::candidate::{Candidate, MutantOutcome};
use super::proof;
use crate::checker::{Attempt, CheckerAudit};
use crate::context::is_small;
use crate::findings::Finding;

/// A slow mutant gets only as many of the small cases as it runs in this much CPU time.
const SMALL_CASES_TIME: Duration = Duration::from_millis(1500);
/// Most mutants that fail any small case fail one of the first.
const GLANCE_TIME: Duration = Duration::from_millis(60);
/// On a small case a mutant gets this part of the time limit, or what a small test gave it. That
/// only picks out a failure to look at: its proof is under the real limit.
const SMALL_CASE_DIVISOR: u32 = 20;
/// How many of a program's outputs, accepted but not the jury's, are tried as the jury's.
const OUTPUTS_AS_ANSWERS: usize = 5;

/// Which inputs a candidate meets. A mutant that one round cannot settle goes on to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Round {
    /// All the tests, and then the whole pool.
    Whole,
    /// The small tests and the first small cases. If it fails such a case, the large tests too.
    Glance,
    /// As `Glance`, but with all the small cases.
    Small,
    /// The large tests and the large cases.
    Large,
}

impl Round {
    fn has(self, case: &Case) -> bool {
        match self {
            Round::Whole => true,
            Round::Glance | Round::Small => is_small(case),
            Round::Large => !is_small(case),
        }
    }

    /// Whether it keeps to small inputs for as long as the candidate passes them.
    pub fn is_small(self) -> bool {
        matches!(self, Round::Glance | Round::Small)
    }

    fn time_for_small_cases(self) -> Duration {
        if self == Round::Glance { GLANCE_TIME } else { SMALL_CASES_TIME }
    }
}

/// Where a candidate first fails.
pub enum FirstFailure<'a> {
    /// On the test with this index, with this verdict.
    Test(usize, Verdict),
    /// On a case of the pool, with this verdict under this limit.
    Pool(&'a Case, Verdict, Duration),
    Nowhere,
    /// The time ran out.
    Unknown,
}

pub fn of(candidate: &Candidate, worker: &mut Worker, round: Round) -> Result<MutantOutcome> {
    match first_failure(candidate, worker, round)? {
        FirstFailure::Test(index, _) => Ok(MutantOutcome::Killed(index)),
        FirstFailure::Pool(case, verdict, limit) => {
            proof::prove(candidate, worker, case, verdict, limit)
        }
        FirstFailure::Nowhere => Ok(MutantOutcome::Equivalent),
        FirstFailure::Unknown => Ok(MutantOutcome::Untried),
    }
}

pub fn first_failure<'a>(
    candidate: &Candidate<'a>,
    worker: &mut Worker,
    round: Round,
) -> Result<FirstFailure<'a>> {
    let mut runs = Runs::of(candidate);
    if let Some(failure) = runs.on_tests(worker, round)? {
        return Ok(failure);
    }
    let in_pool = runs.on_pool(worker, round)?;
    if round.is_small() && matches!(in_pool, FirstFailure::Pool(..)) {
        return Ok(runs.on_tests(worker, Round::Large)?.unwrap_or(in_pool));
    }
    Ok(in_pool)
}

/// `None` if the candidate must be given up.
fn limit_on_test(
    candidate: &Candidate,
    worker: &mut Worker,
    test: usize,
) -> Result<Option<Duration>> {
    match &candidate.mutant {
        _ if candidate.is_late() => Ok(None),
        Some(mutant) => mutant.original.limit_for_mutants(candidate.context, worker, test),
        None => Ok(Some(candidate.limit())),
    }
}

/// A candidate's runs. What it prints is a test of the checker too.
struct Runs<'a, 'c> {
    candidate: &'c Candidate<'a>,
    /// Its time limit on a small case of the pool.
    small_limit: Duration,
    outputs_tried: usize,
}

impl<'a, 'c> Runs<'a, 'c> {
    fn of(candidate: &'c Candidate<'a>) -> Self {
        let divisor = if candidate.mutant.is_some() { SMALL_CASE_DIVISOR } else { 1 };
        Runs { candidate, small_limit: candidate.limit() / divisor, outputs_tried: 0 }
    }

    /// `None` if it passes them all.
    fn on_tests(&mut self, worker: &mut Worker, round: Round) -> Result<Option<FirstFailure<'a>>> {
        let candidate = self.candidate;
        let jury = candidate.context.jury;
        for (index, test) in candidate.tests().filter(|(_, test)| round.has(&test.case)) {
            let Some(limit) = limit_on_test(candidate, worker, index)? else {
                return Ok(Some(FirstFailure::Unknown));
            };
            // A mutant is only counted, so any failure kills it. What is said of a solution is a
            // claim about the judge, so it rests on fresh runs.
            let judgement = if candidate.mutant.is_some() {
                self.run(worker, &test.case, limit, Mode::Warm)?.judgement
            } else {
                let trial = self.run(worker, &test.case, limit, Mode::Fresh)?;
                settle(jury, worker, &candidate.program, &test.case, trial)?.judgement.clone()
            };
            if !test.case.is_passed_by(&judgement) {
                return Ok(Some(FirstFailure::Test(index, judgement.verdict)));
            }
            if is_small(&test.case) {
                self.small_limit = self.small_limit.max(limit);
            }
        }
        Ok(None)
    }

    fn on_pool(&mut self, worker: &mut Worker, round: Round) -> Result<FirstFailure<'a>> {
        let candidate = self.candidate;
        let mut spent = Duration::ZERO;
        for case in candidate.context.pool.iter().filter(|case| round.has(case)) {
            if candidate.is_late() {
                return Ok(FirstFailure::Unknown);
            }
            let has_had_enough = candidate.mutant.is_some()
                && is_small(case)
                && spent > round.time_for_small_cases();
            if has_had_enough || !candidate.meets(worker, &case.input)? {
                continue;
            }
            let limit = if is_small(case) { self.small_limit } else { candidate.limit() };
            let trial = self.run(worker, case, limit, Mode::Warm)?;
            spent += trial.execution().cpu;
            if trial.verdict() != Verdict::JE && !case.is_passed_by(&trial.judgement) {
                return Ok(FirstFailure::Pool(case, trial.verdict(), limit));
            }
        }
        Ok(FirstFailure::Nowhere)
    }

    fn run(
        &mut self,
        worker: &mut Worker,
        case: &Case,
        limit: Duration,
        mode: Mode,
    ) -> Result<Trial> {
        let Candidate { context, program, name, .. } = self.candidate;
        let trial = trial(context.jury, worker, program, case, limit, mode)?;
        if trial.verdict() == Verdict::JE {
            self.blame_jury(case, &trial)?;
        } else if trial.verdict() == Verdict::AC
            && self.outputs_tried < OUTPUTS_AS_ANSWERS
            && is_small(case)
            && case.known_answer() != Some(trial.output())
            && let Some(checker) = CheckerAudit::of(context)
        {
            self.outputs_tried += 1;
            checker.try_as_answer(
                worker,
                Attempt { case, output: trial.output(), what: &format!("the output of {name}") },
            )?;
        }
        Ok(trial)
    }

    fn blame_jury(&self, case: &Case, trial: &Trial) -> Result<()> {
        let Candidate { context, name, .. } = self.candidate;
        let task = &context.jury.task;
        let (job, source) = match (task.interactor(), task.checker_source()) {
            _ if context.findings.is_settled(Rule::CHECKER_FAILS) => return Ok(()),
            (Some(interactor), _) => ("interactor", &interactor.source),
            (None, Some(checker)) => ("checker", checker),
            (None, None) => return Ok(()),
        };
        let message = with_help(
            &format!("the {job} fails on the output of {name}"),
            &format!(
                "if this output is wrong, the {job} misses a rule; if it is right, check the reference"
            ),
        );
        let finding = Finding::new(Rule::CHECKER_FAILS, source, case, message);
        context.findings.add(finding.showing(trial.output(), &trial.judgement))
    }
}
