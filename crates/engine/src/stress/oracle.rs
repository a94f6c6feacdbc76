//! Deciding whether a candidate fails on an input, quickly at first and then for certain.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use jurykit_problem::{Checker, Verdict};
use jurykit_runner::Program;

use super::{Candidate, Options};
use crate::results::Cell;
use crate::{Error, Jury, Lane, Result};

/// From this size on, a warm start saves nothing, and an ordinary one gives times that count.
const LARGE: usize = 32 << 10;
/// A candidate that is allowed to be too slow is not waited for longer than this.
const SHORT_WAIT: Duration = Duration::from_millis(250);

/// A failure, with all that shows it.
#[derive(Clone)]
pub struct Caught {
    /// The failing run.
    pub cell: Cell,
    /// Its input.
    pub input: Vec<u8>,
    pub(super) output: Vec<u8>,
    pub(super) answer: Option<Vec<u8>>,
}

/// The reference and the checker, as a search uses them.
pub struct Oracle<'a> {
    pub(super) jury: &'a Jury<'a>,
    pub(super) options: &'a Options,
    /// An interactive problem may have none.
    reference: Option<Program>,
    limit: Duration,
    /// The size of the smallest input for which a brute force has been too slow.
    slow_from: AtomicU64,
}

impl<'a> Oracle<'a> {
    /// If `strict`, the reference is held to the time limit like any solution.
    pub fn new(jury: &'a Jury<'a>, options: &'a Options, strict: bool) -> Result<Oracle<'a>> {
        let needless = jury.problem.interactor.is_some() && jury.problem.reference.is_none();
        let reference = (!needless).then(|| jury.reference()).transpose()?;
        let limit = match &reference {
            // A tight --time-limit is meant for the candidate.
            Some(_) if options.brute_reference => jury.time_limit.max(Duration::from_secs(1)),
            Some(reference) if strict => jury.limit_for(reference),
            _ => jury.answer_limit(),
        };
        Ok(Oracle { jury, options, reference, limit, slow_from: AtomicU64::new(u64::MAX) })
    }

    /// Sets a lane to the quickest way of running programs on this input.
    pub(super) fn tune(&self, lane: &mut Lane, input: &[u8]) {
        lane.warm = !self.options.fresh && input.len() < LARGE;
    }

    /// The reference's answer; `None` if it is a brute force and the input is beyond it.
    pub(super) fn answer(&self, lane: &mut Lane, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let Some(reference) = &self.reference else {
            return Ok(Some(Vec::new()));
        };
        if input.len() as u64 >= self.slow_from.load(Relaxed) {
            return Ok(None);
        }
        let (conduct, answer) = self.jury.execute(lane, reference, input, b"", self.limit)?;
        match conduct.loss(self.limit) {
            None => Ok(Some(answer)),
            Some(loss)
                if self.options.brute_reference
                    && matches!(loss.verdict, Verdict::TLE | Verdict::MLE) =>
            {
                self.slow_from.fetch_min(input.len() as u64, Relaxed);
                Ok(None)
            }
            Some(_) if lane.warm => lane.fresh(|lane| self.answer(lane, input)),
            Some(loss) => Err(self.jury.reference_failed(&loss, &conduct)),
        }
    }

    /// Runs a candidate in whatever way the lane is set to.
    pub(super) fn probe(
        &self,
        lane: &mut Lane,
        candidate: &Candidate,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<(Cell, Vec<u8>)> {
        let limit = self.jury.limit_for(&candidate.program);
        let limit =
            if candidate.is_caught_by(Verdict::TLE) { limit } else { limit.min(SHORT_WAIT) };
        let (cell, output) = self.jury.trial(lane, &candidate.program, input, answer, limit)?;
        match cell.verdict {
            Verdict::JE if lane.warm && cell.wall_ms < 1000 => {
                lane.fresh(|lane| self.probe(lane, candidate, input, answer))
            }
            Verdict::JE => Err(Error::Jury(cell.message)),
            _ => Ok((cell, output)),
        }
    }

    /// The candidate's failure in ordinary processes, if it fails and the jury is not to blame.
    pub fn confirm(
        &self,
        lane: &mut Lane,
        candidate: &Candidate,
        input: &[u8],
    ) -> Result<Option<Caught>> {
        lane.fresh(|lane| {
            let answer = self.answer(lane, input)?;
            let (cell, output) = self.probe(lane, candidate, input, answer.as_deref())?;
            if !candidate.is_caught_by(cell.verdict) {
                return Ok(None);
            }
            let checked = self.jury.problem.interactor.is_none()
                && matches!(self.jury.problem.checker, Checker::Program(_));
            if let Some(answer) = answer.as_deref().filter(|_| checked) {
                let marks = self.jury.check(lane, input, answer, answer)?.unless_jury_failed()?;
                if marks.verdict != Verdict::AC {
                    return Err(Error::Jury(format!(
                        "the checker rejects the reference's own answer: {}",
                        marks.message
                    )));
                }
            }
            Ok(Some(Caught { cell, input: input.to_vec(), output, answer }))
        })
    }
}
