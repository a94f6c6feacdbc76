//! Inputs on which the jury's own programs fail. A search goes on past them, and reports the first.

use std::time::Duration;

use jurykit_engine::{Case, Data, Error, ErrorKind, Mode, Result, check_answer};
use jurykit_runner::Worker;

use crate::candidates::candidate::{Candidate, LazyInput};
use crate::finds::save;
use crate::run::brute::Occasion;
use crate::run::oracle::Oracle;
use crate::{Budget, Options, Shrinker};

/// A jury that fails this often before it has once worked is broken outright.
const MOST_FAILURES_WITH_NO_SUCCESS: u64 = 20;
/// A jury program that hangs costs its whole time limit each time.
const MOST_WORK_LOST: Duration = Duration::from_secs(10);

/// An input on which the reference, the checker or the interactor has failed.
pub(crate) struct JuryFailure {
    pub number: u64,
    pub case: Case,
    /// What made the case.
    pub origin: String,
    pub error: Error,
}

/// All the failures of the jury in one search.
#[derive(Default)]
pub(crate) struct JuryFailures {
    pub earliest: Option<JuryFailure>,
    count: u64,
    work_lost: Duration,
    pub has_worked: bool,
}

impl JuryFailures {
    pub fn add(&mut self, jury_failure: JuryFailure, work: Duration) {
        self.count += 1;
        self.work_lost += work;
        if self.earliest.as_ref().is_none_or(|earliest| jury_failure.number < earliest.number) {
            self.earliest = Some(jury_failure);
        }
    }

    /// Whether going on would gain too little.
    pub fn are_too_many(&self) -> bool {
        self.work_lost > MOST_WORK_LOST
            || (!self.has_worked && self.count >= MOST_FAILURES_WITH_NO_SUCCESS)
    }

    /// The earliest one as an error, with its input shrunk and saved.
    pub fn error(
        &self,
        oracle: &Oracle,
        candidates: &[&Candidate],
        options: &Options,
    ) -> Option<Error> {
        let JuryFailure { case, origin, error, .. } = self.earliest.as_ref()?;
        let jury = oracle.jury;
        // Whatever cuts the shrinking short, the failure itself still stands.
        let mut error = match shrink(oracle, candidates, case, options) {
            Ok(Some((input, error))) => {
                let origin = format!("an input shrunk from {origin}");
                save::blame(jury, options, error, &input, &origin)
            }
            Ok(None) | Err(_) => save::blame(jury, options, error.clone(), &case.input, origin),
        };
        if self.count > 1 {
            error = error.with(format!("there were jury errors on {} cases in all", self.count));
        }
        Some(error)
    }
}

/// A smaller input on which the jury fails in fresh processes too, with that failure.
fn shrink(
    oracle: &Oracle,
    candidates: &[&Candidate],
    case: &Case,
    options: &Options,
) -> Result<Option<(Data, Error)>> {
    if options.no_shrink {
        return Ok(None);
    }
    let failure_on = |worker: &mut Worker, input: &Data, mode| {
        let judged = judge_all(oracle, worker, candidates, &case.with_input(input), mode);
        match judged {
            Ok(()) => Ok(None),
            Err(error) if error.kind == ErrorKind::Jury => Ok(Some(error)),
            Err(error) => Err(error),
        }
    };
    let mode = options.cases.mode;
    let still_fails =
        |worker: &mut Worker, input: &Data| Ok(failure_on(worker, input, mode)?.is_some());
    let worker = &mut oracle.jury.session.worker();
    let mut shrinker = Shrinker::new(oracle.jury, &case.input, mode, Budget::USUAL, still_fails);
    shrinker.by_spec(worker, options.cases.filter.as_ref())?;
    if shrinker.smallest == case.input {
        return Ok(None);
    }
    let error = failure_on(worker, &shrinker.smallest, Mode::Fresh)?;
    Ok(error.map(|error| (shrinker.smallest, error)))
}

/// Gives the jury all the work that a search would on this case.
fn judge_all(
    oracle: &Oracle,
    worker: &mut Worker,
    candidates: &[&Candidate],
    case: &Case,
    mode: Mode,
) -> Result<()> {
    let case = oracle.solve_if_worthwhile(worker, case, Occasion::AFTER_THE_SEARCH, mode)?;
    let case = check_answer(oracle.jury, worker, case, mode)?;
    let lazy_input = LazyInput::new(&case.input);
    for candidate in candidates {
        if candidate.claim.covers(oracle.jury, worker, &lazy_input, mode)? {
            oracle.trial(worker, candidate, &case, mode)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn jury_failure(number: u64) -> JuryFailure {
        let case = Case::unanswered(&Data::default());
        JuryFailure { number, case, origin: String::new(), error: Error::jury("it crashed") }
    }

    #[test]
    fn a_search_goes_on_unless_the_jury_never_works_or_takes_long_to_fail() {
        let quick = Duration::from_millis(1);
        for (has_worked, count, work, gives_up) in [
            (false, 19, quick, false),
            (false, 20, quick, true),
            (true, 500, quick, false),
            (true, 4, Duration::from_secs(3), true),
        ] {
            let mut jury_failures = JuryFailures { has_worked, ..JuryFailures::default() };
            (0..count).rev().for_each(|number| jury_failures.add(jury_failure(number), work));
            assert_eq!(jury_failures.are_too_many(), gives_up, "{has_worked} {count} {work:?}");
            assert_eq!(jury_failures.earliest.unwrap().number, 0);
        }
    }
}
