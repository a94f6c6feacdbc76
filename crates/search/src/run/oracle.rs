//! Deciding whether a candidate fails on an input, quickly at first and then for certain.

use std::sync::Mutex;
use std::time::Duration;

use jurykit_engine::{
    Answer, Case, Data, Error, Jury, Mode, ReferenceRole, Result, Solved, Trial, check_answer,
    expect_run, expect_solving, lock, solve, trial,
};
use jurykit_results::Verdict;
use jurykit_runner::Worker;

use crate::candidates::candidate::Candidate;
use crate::finds::find::Caught;
use crate::run::brute::{BruteForceLog, Occasion};

/// A candidate that is allowed to be too slow is not waited for longer than this.
const SHORT_WAIT: Duration = Duration::from_millis(250);
/// Warm and fresh runs take turns this often. A program that fails at random then fails in just the
/// warm ones at most once in 256 times.
const REPEATS: usize = 4;

/// The reference and the checker, as a search uses them.
pub(crate) struct Oracle<'a> {
    pub jury: &'a Jury<'a>,
    role: ReferenceRole,
    short_wait: Duration,
    brute: Mutex<BruteForceLog>,
}

impl<'a> Oracle<'a> {
    pub fn new(jury: &'a Jury, role: ReferenceRole) -> Result<Oracle<'a>> {
        jury.require_answers()?;
        Ok(Oracle { jury, role, short_wait: SHORT_WAIT, brute: Mutex::new(BruteForceLog::new()) })
    }

    /// Waits for every candidate until its limit, even for one that is allowed to be too slow.
    pub fn timing_in_full(self) -> Oracle<'a> {
        Oracle { short_wait: Duration::MAX, ..self }
    }

    /// The time that a brute force has spent on inputs that are too large for it.
    pub fn time_lost(&self) -> Duration {
        lock(&self.brute).time_lost
    }

    /// False if the reference is a brute force that is known to be too slow for this input.
    pub fn is_worth_asking(&self, input: &[u8], occasion: Occasion) -> bool {
        lock(&self.brute).is_worth_asking(input, occasion)
    }

    /// The first case that has shown a brute force to be slow.
    pub fn first_costly_case(&self) -> Option<u64> {
        lock(&self.brute).first_costly_case()
    }

    /// How long a run of a candidate is waited for.
    pub fn patience(&self, candidate: &Candidate) -> Duration {
        let limit = self.jury.limit_for(&candidate.program);
        if candidate.claim.is_caught_by(Verdict::TLE) { limit } else { limit.min(self.short_wait) }
    }

    /// Says that the reference and these candidates will soon be run warm on these inputs.
    pub fn expect(&self, worker: &mut Worker, candidates: &[&Candidate], inputs: &[&Data]) {
        expect_solving(self.jury, worker, inputs, self.role);
        for candidate in candidates {
            let limit = self.patience(candidate);
            for input in inputs {
                expect_run(self.jury, worker, &candidate.program, input, limit);
            }
        }
    }

    /// The same as [`Oracle::solve`], but a brute force is not asked if it is known to be too slow.
    pub fn solve_if_worthwhile(
        &self,
        worker: &mut Worker,
        case: &Case,
        occasion: Occasion,
        mode: Mode,
    ) -> Result<Case> {
        if self.is_worth_asking(&case.input.bytes()?, occasion) {
            self.solve_numbered(worker, case, occasion.case, mode)
        } else {
            Ok(Case { answer: Answer::Missing, ..case.clone() })
        }
    }

    /// The answer is missing if the reference is a brute force, and the input is beyond it.
    pub fn solve(&self, worker: &mut Worker, case: &Case, mode: Mode) -> Result<Case> {
        self.solve_numbered(worker, case, Occasion::AFTER_THE_SEARCH.case, mode)
    }

    fn solve_numbered(
        &self,
        worker: &mut Worker,
        case: &Case,
        number: u64,
        mode: Mode,
    ) -> Result<Case> {
        let Solved { case, cpu } = solve(self.jury, worker, case, self.role, mode)?;
        if self.role == ReferenceRole::BruteForce {
            match case.answer {
                Answer::Missing => lock(&self.brute).gave_up(&case.input.bytes()?, number, cpu),
                _ => lock(&self.brute).answered(&case.input.bytes()?, number, cpu),
            }
        }
        Ok(case)
    }

    /// Runs a candidate. The failure of a checker or an interactor is an error.
    pub fn trial(
        &self,
        worker: &mut Worker,
        candidate: &Candidate,
        case: &Case,
        mode: Mode,
    ) -> Result<Trial> {
        let limit = self.patience(candidate);
        let mut trial = trial(self.jury, worker, &candidate.program, case, limit, mode)?;
        if trial.verdict() == Verdict::JE {
            return Err(Error::jury(trial.judgement.message));
        }
        // A partial score is no failure where the jury's own answer earns no more.
        let is_partial = trial.judgement.accepted_by_checker && trial.verdict() != Verdict::AC;
        if is_partial
            && check_answer(self.jury, worker, case.clone(), mode)?.is_passed_by(&trial.judgement)
        {
            trial.judgement.verdict = Verdict::AC;
        }
        Ok(trial)
    }

    /// Whether a candidate fails in every warm run and in no fresh one, which chance cannot explain.
    pub fn fails_only_when_warm(
        &self,
        worker: &mut Worker,
        candidate: &Candidate,
        case: &Case,
    ) -> Result<bool> {
        for mode in [Mode::Warm, Mode::Fresh].repeat(REPEATS) {
            let case = self.solve(worker, case, mode)?;
            let verdict = self.trial(worker, candidate, &case, mode)?.verdict();
            if candidate.claim.is_caught_by(verdict) != (mode == Mode::Warm) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The candidate's failure in fresh processes, if it fails and the jury is not to blame.
    pub fn confirm(
        &self,
        worker: &mut Worker,
        candidate: &Candidate,
        case: &Case,
    ) -> Result<Option<Caught>> {
        let case = self.solve(worker, case, Mode::Fresh)?;
        let judged = self.trial(worker, candidate, &case, Mode::Fresh)?.into_judged();
        let Some(run) = judged.filter(|run| candidate.claim.is_caught_by(run.verdict())) else {
            return Ok(None);
        };
        Ok(Some(Caught { case: check_answer(self.jury, worker, case, Mode::Fresh)?, run }))
    }
}
