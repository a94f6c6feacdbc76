//! The results of a search so far. All its workers add to them.

use std::collections::HashSet;

use jurykit_engine::{Error, ErrorKind};
use jurykit_results::{Guidance, SearchResult};
use jurykit_spec::Sketch;

use crate::evidence::tried::Tried;
use crate::finds::find::Find;
use crate::run::jury_failures::JuryFailures;

/// The results of a search so far.
#[derive(Default)]
pub(crate) struct Outcome {
    /// Its counts. The candidates are not filled in.
    pub counts: SearchResult,
    pub tried: Tried,
    /// One for each candidate.
    pub standings: Vec<Standing>,
    /// Why the validator programs last refused a case.
    pub last_refusal: Option<String>,
    pub jury_failures: JuryFailures,
    /// The earliest of any other failures, with the number of its case. It ends the search.
    pub fault: Option<(u64, Error)>,
    /// The numbers of the cases that are listed tests, and have been taken up.
    pub tests_run: HashSet<u64>,
    /// The first case that the clock kept from running in its turn, or after which it may have.
    pub first_left_out: Option<u64>,
    is_interrupted: bool,
}

/// How one candidate has fared.
#[derive(Clone, Default)]
pub(crate) struct Standing {
    pub cases_run: u64,
    pub find: Option<Find>,
    /// The size in bytes from which it is too slow, if it is allowed to be.
    pub slow_from: Option<u64>,
    pub guidance: Option<Guidance>,
    /// The sketch that it took longest on at full size.
    pub slowest: Option<Sketch>,
}

impl Standing {
    /// A candidate that has been run on one input alone.
    pub fn after_one_case(find: Option<Find>) -> Standing {
        Standing { cases_run: 1, find, ..Standing::default() }
    }

    /// The case that has firmly caught it.
    pub fn caught_at(&self) -> Option<u64> {
        self.find.as_ref().filter(|find| !find.rank.is_flaky).map(|find| find.rank.case)
    }

    pub fn is_free_at(&self, case: u64) -> bool {
        self.caught_at().is_none_or(|caught_at| caught_at > case)
    }
}

impl Outcome {
    pub fn new(candidates: usize) -> Outcome {
        Outcome { standings: vec![Standing::default(); candidates], ..Outcome::default() }
    }

    /// Drops what other workers came across after one job would have stopped.
    pub fn as_with_one_job(&mut self) {
        let caught_at = || self.standings.iter().map(Standing::caught_at);
        self.jury_failures.earliest.take_if(|it| !is_reached(it.number, caught_at()));
        let Some((fault_at, _)) = self.fault else { return };
        if !is_reached(fault_at, caught_at()) {
            self.fault = None;
            return;
        }
        for standing in &mut self.standings {
            standing.find.take_if(|find| find.rank.case > fault_at);
        }
    }

    /// Whether no further turn is to be taken.
    pub fn is_over(&self) -> bool {
        self.is_over_at(u64::MAX)
    }

    /// Whether a case of a turn that has been taken can be left out.
    pub fn is_over_at(&self, case: u64) -> bool {
        let is_before_a_jury_failure =
            self.jury_failures.earliest.as_ref().is_some_and(|it| case < it.number);
        self.is_interrupted
            || self.fault.as_ref().is_some_and(|(fault_at, _)| *fault_at < case)
            || (self.jury_failures.are_too_many() && !is_before_a_jury_failure)
            || self.standings.iter().all(|standing| !standing.is_free_at(case))
    }

    pub fn fail(&mut self, case: u64, error: Error) {
        if error.kind == ErrorKind::Stopped {
            self.is_interrupted = true;
        } else if self.fault.as_ref().is_none_or(|(known, _)| case <= *known) {
            self.fault = Some((case, error));
        }
    }
}

/// Whether one job would come to a case, given the case that catches each candidate.
fn is_reached(case: u64, mut caught_at: impl Iterator<Item = Option<u64>>) -> bool {
    case == 0 || caught_at.any(|caught_at| caught_at.is_none_or(|caught_at| caught_at >= case))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_of_the_jury_counts_only_if_one_job_would_have_met_it() {
        for (case, caught_at, counts) in [
            (5, &[Some(2), Some(4)][..], false),
            (5, &[Some(2), Some(5)], true),
            (5, &[Some(2), None], true),
            (0, &[], true),
        ] {
            assert_eq!(is_reached(case, caught_at.iter().copied()), counts, "{caught_at:?}");
        }
    }
}
