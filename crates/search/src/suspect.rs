//! The jury may be what is wrong: it can fail on an input, or be outvoted by right solutions.

use std::time::Duration;

use jurykit_engine::{Answer, Case, Data, Error, ErrorKind, Mode, Result, check_answer};
use jurykit_results::{Notice, NoticeKind, Verdict};
use jurykit_runner::Worker;

use crate::brute::Occasion;
use crate::candidate::{Candidate, Offered};
use crate::find::Caught;
use crate::oracle::Oracle;
use crate::{Budget, Options, Shrinker, save};

/// A jury that fails this often before it has once worked is broken outright.
const MOST_FAILURES_WITH_NO_SUCCESS: u64 = 20;
/// A jury program that hangs costs its whole time limit each time.
const MOST_WORK_LOST: Duration = Duration::from_secs(10);

/// An input on which the reference, the checker or the interactor has failed.
pub(crate) struct Breakdown {
    pub number: u64,
    pub case: Case,
    /// What made the case.
    pub origin: String,
    pub error: Error,
}

/// All the breakdowns of a search, which goes on past them.
#[derive(Default)]
pub(crate) struct Breakdowns {
    pub earliest: Option<Breakdown>,
    count: u64,
    work_lost: Duration,
    pub has_worked: bool,
}

impl Breakdowns {
    pub fn add(&mut self, breakdown: Breakdown, work: Duration) {
        self.count += 1;
        self.work_lost += work;
        if self.earliest.as_ref().is_none_or(|earliest| breakdown.number < earliest.number) {
            self.earliest = Some(breakdown);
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
        let Breakdown { case, origin, error, .. } = self.earliest.as_ref()?;
        let jury = oracle.jury;
        // Whatever cuts the shrinking short, the breakdown itself still stands.
        let mut error = match shrink(oracle, candidates, case, options) {
            Ok(Some((input, error))) => {
                let origin = format!("an input shrunk from {origin}");
                save::blame(jury, options, error, &input, &origin)
            }
            Ok(None) | Err(_) => save::blame(jury, options, error.clone(), &case.input, origin),
        };
        if self.count > 1 {
            error = error.with(format!("the jury failed on {} cases in all", self.count));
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
    let failure_on = |worker: &mut Worker, input: &Data, mode| match judge_all(
        oracle,
        worker,
        candidates,
        &case.with_input(input),
        mode,
    ) {
        Err(error) if error.kind == ErrorKind::Jury => Ok(Some(error)),
        other => other.map(|()| None),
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
    let offered = Offered::new(&case.input);
    for candidate in candidates {
        if candidate.claim.covers(oracle.jury, worker, &offered, mode)? {
            oracle.trial(worker, candidate, &case, mode)?;
        }
    }
    Ok(())
}

/// A candidate that should be right, with the name that it goes by.
pub(crate) struct Voter<'a> {
    pub name: &'a str,
    pub candidate: &'a Candidate,
}

/// A warning if several voters fail a case, and would pass it with the caught output as its answer.
pub(crate) fn outvoted(
    oracle: &Oracle,
    voters: &[Voter],
    loser: &Voter,
    caught: &Caught,
) -> Result<Option<Notice>> {
    let jury = oracle.jury;
    if voters.len() < 2 || caught.run.verdict() != Verdict::WA || !jury.task.compares_outputs() {
        return Ok(None);
    }
    let worker = &mut jury.session.worker();
    let their_way =
        Case { answer: Answer::Unchecked(caught.run.output().clone()), ..caught.case.clone() };
    let offered = Offered::new(&caught.case.input);
    let mut agreeing = Vec::new();
    for Voter { name, candidate } in voters {
        if !candidate.claim.covers(jury, worker, &offered, Mode::Fresh)? {
            continue;
        }
        let mut verdict_on = |case| match oracle.trial(worker, candidate, case, Mode::Fresh) {
            // A checker that knows better refuses a wrong output as the answer.
            Err(error) if error.kind == ErrorKind::Jury => Ok(Verdict::JE),
            trial => trial.map(|trial| trial.verdict()),
        };
        if verdict_on(&caught.case)? == Verdict::WA && verdict_on(&their_way)? == Verdict::AC {
            agreeing.push(*name);
        }
    }
    if agreeing.len() < 2 {
        return Ok(None);
    }
    let message = format!(
        "{} agree with each other, and not with the reference, on the input found for {}",
        agreeing.join(" and "),
        loser.name
    );
    Ok(Some(
        Notice::new(NoticeKind::ReferenceOutvoted, message)
            .help("check the reference's answer first"),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn breakdown(number: u64) -> Breakdown {
        let case = Case::unanswered(&Data::default());
        Breakdown { number, case, origin: String::new(), error: Error::jury("it crashed") }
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
            let mut breakdowns = Breakdowns { has_worked, ..Breakdowns::default() };
            (0..count).rev().for_each(|number| breakdowns.add(breakdown(number), work));
            assert_eq!(breakdowns.are_too_many(), gives_up, "{has_worked} {count} {work:?}");
            assert_eq!(breakdowns.earliest.unwrap().number, 0);
        }
    }
}
