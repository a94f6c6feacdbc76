//! Trying candidates on one valid input, wherever it comes from. Every find is made here, with
//! ordinary builds.

use std::sync::Mutex;
use std::time::Duration;

use jurykit_engine::{Answer, Case, Data, ErrorKind, Mode, Result, Trial, lock};
use jurykit_results::Verdict;
use jurykit_runner::Worker;

use crate::Options;
use crate::candidates::candidate::{Candidate, LazyInput};
use crate::evidence::tried::CaseFacts;
use crate::evidence::{starts, warnings};
use crate::finds::find::{Caught, Find, Rank};
use crate::finds::save;
use crate::run::brute::{Occasion, SlowRuns};
use crate::run::jury_failures::JuryFailure;
use crate::run::oracle::Oracle;
use crate::run::outcome::Outcome;

pub(crate) struct Examiner<'a> {
    pub oracle: &'a Oracle<'a>,
    pub candidates: &'a [&'a Candidate],
    pub options: &'a Options,
    pub so_far: Mutex<Outcome>,
}

/// A valid input, with how it was reached.
pub(crate) struct Attempt<'a> {
    /// It has no answer yet.
    pub case: Case,
    /// Its place among the seeded cases. A guided one has that of the next.
    pub number: u64,
    pub seed: u64,
    pub origin: &'a dyn Fn() -> String,
    /// Whether it takes more than the seed to make it again.
    pub needs_input: bool,
    /// In values; 0 if no size was asked for.
    pub size_wanted: u64,
    /// Whether even a brute force must be able to answer it.
    pub is_trivial: bool,
    pub mode: Mode,
}

/// What a failure is worth if a fresh process does not repeat it. A wrong output or a crash did
/// happen, so it is a flaky find. A time or a size was only noise.
fn rank_unless_repeated(verdict: Verdict, case: u64) -> Option<Rank> {
    if verdict.is_by_measurement() { None } else { Some(Rank { is_flaky: true, case }) }
}

impl Examiner<'_> {
    /// Tries the candidates with these indices. Gives the longest time that one of them has passed
    /// in. A failure of the jury is noted, and is no error.
    pub fn examine(
        &self,
        worker: &mut Worker,
        attempt: &Attempt,
        audience: &[usize],
    ) -> Result<Option<Duration>> {
        let work_before = worker.work();
        match self.run_case(worker, attempt, audience) {
            Ok(time) => {
                lock(&self.so_far).jury_failures.has_worked = true;
                Ok(time)
            }
            Err(error) if error.kind == ErrorKind::Jury => {
                let Attempt { number, case, origin, .. } = attempt;
                let jury_failure =
                    JuryFailure { number: *number, case: case.clone(), origin: origin(), error };
                lock(&self.so_far).jury_failures.add(jury_failure, worker.work() - work_before);
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// Tells the programs of these inputs in advance, so that each can run them as one batch.
    pub fn expect(&self, worker: &mut Worker, inputs: &[&Data], audience: &[usize]) {
        // A program must not be held up by an input that it is known to be too slow for.
        let is_answered = |input: &&Data| {
            input
                .bytes()
                .is_ok_and(|input| self.oracle.is_worth_asking(&input, self.occasion(u64::MAX)))
        };
        let inputs: Vec<_> = inputs.iter().copied().filter(is_answered).collect();
        let takes_all = |&&index: &&usize| {
            !self.candidates[index].claim.has_filter()
                && lock(&self.so_far).standings[index].slow_from.is_none()
        };
        let eligible: Vec<_> =
            audience.iter().filter(takes_all).map(|&index| self.candidates[index]).collect();
        self.oracle.expect(worker, &eligible, &inputs);
    }

    pub fn occasion(&self, case: u64) -> Occasion {
        let slow_runs =
            if self.options.counts_cases() { SlowRuns::Unlimited } else { SlowRuns::Limited };
        Occasion { case, slow_runs }
    }

    fn run_case(
        &self,
        worker: &mut Worker,
        attempt: &Attempt,
        audience: &[usize],
    ) -> Result<Option<Duration>> {
        let input = &attempt.case.input;
        let eligible = self.eligible(worker, input, audience)?;
        if eligible.is_empty() {
            self.count(&attempt.case, attempt)?;
            return Ok(None);
        }
        let case = self.oracle.solve_if_worthwhile(
            worker,
            &attempt.case,
            self.occasion(attempt.number),
            attempt.mode,
        )?;
        if matches!(case.answer, Answer::Missing) {
            if attempt.is_trivial {
                let error = warnings::reference_too_slow();
                let origin = (attempt.origin)();
                let error = save::blame(self.oracle.jury, self.options, error, input, &origin);
                lock(&self.so_far).fail(attempt.number, error);
                return Ok(None);
            }
            lock(&self.so_far).counts.unanswered += 1;
        }
        self.count(&case, attempt)?;

        let mut longest = None;
        for index in eligible {
            // Another worker may have caught it on an earlier case meanwhile.
            if lock(&self.so_far).standings[index].is_free_at(attempt.number) {
                longest = longest.max(self.run_candidate(worker, index, &case, attempt)?);
            }
        }
        Ok(longest)
    }

    /// Runs one candidate on one case. Returns its time, or `None` if it fails.
    fn run_candidate(
        &self,
        worker: &mut Worker,
        index: usize,
        case: &Case,
        attempt: &Attempt,
    ) -> Result<Option<Duration>> {
        let candidate = self.candidates[index];
        let start = candidate.program.way().start;
        let trial = self.oracle.trial(worker, candidate, case, attempt.mode)?;
        let time = trial.execution().cpu;
        lock(&self.so_far).standings[index].cases_run += 1;
        if !candidate.claim.is_caught_by(trial.verdict()) {
            if trial.verdict() == Verdict::TLE {
                let slow_from = &mut lock(&self.so_far).standings[index].slow_from;
                *slow_from = Some(slow_from.unwrap_or(u64::MAX).min(case.input.size()));
            }
            return Ok(Some(time));
        }
        let Some((caught, rank)) = self.confirm(worker, candidate, case, trial, attempt.number)?
        else {
            return Ok(Some(time));
        };
        // If the program's warm runs have been turned off meanwhile, they explain a flaky failure.
        if !rank.is_flaky || candidate.program.way().start == start {
            let Attempt { seed, origin, needs_input, .. } = *attempt;
            let find = Find {
                caught,
                rank,
                seed,
                origin: origin(),
                needs_input,
                shrunk: None,
                fault: None,
            };
            self.keep(index, find);
        }
        Ok(None)
    }

    /// The candidates that should solve this input, and are not known to be too slow for it.
    fn eligible(
        &self,
        worker: &mut Worker,
        input: &Data,
        audience: &[usize],
    ) -> Result<Vec<usize>> {
        let lazy_input = LazyInput::new(input);
        let mut eligible = Vec::new();
        for &index in audience {
            let slow_from = lock(&self.so_far).standings[index].slow_from;
            if slow_from.is_none_or(|size| input.size() < size)
                && self.candidates[index].claim.covers(
                    self.oracle.jury,
                    worker,
                    &lazy_input,
                    self.options.cases.mode,
                )?
            {
                eligible.push(index);
            }
        }
        Ok(eligible)
    }

    fn count(&self, case: &Case, attempt: &Attempt) -> Result<()> {
        let facts = CaseFacts::of(self.oracle.jury, case, attempt.size_wanted)?;
        let Outcome { counts, tried, .. } = &mut *lock(&self.so_far);
        counts.cases += 1;
        counts.largest_bytes = counts.largest_bytes.max(case.input.size());
        tried.add(facts);
        Ok(())
    }

    /// Makes sure of a failure that was seen once. `None` if it was only noise in a measurement.
    fn confirm(
        &self,
        worker: &mut Worker,
        candidate: &Candidate,
        case: &Case,
        seen: Trial,
        number: u64,
    ) -> Result<Option<(Caught, Rank)>> {
        let firm = Rank { is_flaky: false, case: number };
        let seen = seen.into_judged().map(|run| Caught { case: case.clone(), run });
        // Waiting a second time for a run that is far too slow would add nothing.
        if seen.as_ref().is_some_and(|seen| seen.run.is_far_over()) {
            return Ok(seen.map(|seen| (seen, firm)));
        }
        if let Some(again) = self.oracle.confirm(worker, candidate, case)? {
            return Ok(Some((again, firm)));
        }
        let Some(seen) = seen else { return Ok(None) };
        let Some(rank) = rank_unless_repeated(seen.run.verdict(), number) else { return Ok(None) };
        if self.options.cases.mode == Mode::Warm
            && self.oracle.fails_only_when_warm(worker, candidate, case)?
        {
            starts::slow_down(self.oracle.jury, candidate);
            return Ok(None);
        }
        Ok(Some((seen, rank)))
    }

    fn keep(&self, candidate: usize, find: Find) {
        let kept = &mut lock(&self.so_far).standings[candidate].find;
        if kept.as_ref().is_none_or(|kept| find.rank < kept.rank) {
            *kept = Some(find);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_that_does_not_repeat_is_flaky_unless_it_was_a_measurement() {
        let flaky = Some(Rank { is_flaky: true, case: 7 });
        for (verdict, rank) in
            [(Verdict::WA, flaky), (Verdict::RE, flaky), (Verdict::TLE, None), (Verdict::MLE, None)]
        {
            assert_eq!(rank_unless_repeated(verdict, 7), rank, "{verdict}");
        }
    }
}
