//! Deciding whether a candidate fails on an input, quickly at first and then for certain.

use std::sync::Mutex;
use std::time::Duration;

use jurykit_problem::Verdict;
use jurykit_runner::Program;

use super::brute::Brute;
use super::{Candidate, Options};
use crate::results::Cell;
use crate::session::lock;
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
    pub(super) brute: Mutex<Brute>,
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
            Some(reference) => jury.answer_limit(reference),
            None => jury.time_limit,
        };
        Ok(Oracle { jury, options, reference, limit, brute: Mutex::new(Brute::new()) })
    }

    /// Sets a lane to the quickest way of running programs on this input.
    pub(super) fn tune(&self, lane: &mut Lane, input: &[u8]) {
        lane.warm = !self.options.fresh && input.len() < LARGE;
    }

    /// The reference's answer, unless it is a brute force that is known to be too slow for the input.
    pub(super) fn quick_answer(
        &self,
        lane: &mut Lane,
        input: &[u8],
        thrifty: bool,
    ) -> Result<Option<Vec<u8>>> {
        let worthwhile = lock(&self.brute).is_worth_asking(input, thrifty);
        if worthwhile { self.answer(lane, input) } else { Ok(None) }
    }

    /// The reference's answer; `None` if it is a brute force and the input is beyond it.
    pub(super) fn answer(&self, lane: &mut Lane, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let Some(reference) = &self.reference else { return Ok(Some(Vec::new())) };
        let (conduct, answer) = self.jury.execute(lane, reference, input, b"", self.limit)?;
        let (loss, brute) = (conduct.loss(self.limit), self.options.brute_reference);
        let too_deep = || {
            ["RecursionError", "StackOverflowError"]
                .iter()
                .any(|name| conduct.stderr.text.contains(name))
        };
        let beyond = brute
            && loss.as_ref().is_some_and(|loss| {
                matches!(loss.verdict, Verdict::TLE | Verdict::MLE) || too_deep()
            });
        if beyond || brute && loss.is_none() {
            lock(&self.brute).record(input, conduct.cpu, !beyond);
        }
        match loss {
            None => Ok(Some(answer)),
            Some(_) if beyond => Ok(None),
            Some(_) if lane.warm && !conduct.stopped() => {
                lane.fresh(|lane| self.answer(lane, input))
            }
            Some(loss) if brute => Err(self
                .jury
                .reference_failed(&loss, &conduct)
                .with("help: if it is meant for small inputs only, narrow them with --set")),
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
            if let Some(answer) =
                answer.as_deref().filter(|_| self.jury.problem.interactor.is_none())
            {
                self.jury.check(lane, input, answer, answer)?.accepts_own_answer()?;
            }
            Ok(Some(Caught { cell, input: input.to_vec(), output, answer }))
        })
    }
}
