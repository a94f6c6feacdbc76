//! Making a find small, while it stays valid and fails in the same way.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use jurykit_problem::Verdict;

use super::{Candidate, Find, Hunt, Oracle};
use crate::conduct::far_over;
use crate::results::Shrunk;
use crate::{Error, Lane, Result};

/// Inputs tried for one find. The budget is a count, so that a result can be repeated.
const ATTEMPTS: u64 = 6000;
/// Further cases looked at when there is no spec.
const FURTHER_CASES: u64 = 1000;
/// The clock is only a backstop.
const BACKSTOP: Duration = Duration::from_secs(20);

/// One find being shrunk.
struct Shrinking<'a> {
    oracle: &'a Oracle<'a>,
    candidate: &'a Candidate,
    find: Find,
    record: Shrunk,
    start: Instant,
}

impl Hunt<'_> {
    /// Shrinks a find by the spec or, with none, to the smallest failure among further cases.
    pub fn shrink(&self, lane: &mut Lane, find: &Find) -> Result<Find> {
        let candidate = &self.candidates[find.candidate];
        if self.oracle.jury.problem.spec.is_some() {
            return self.oracle.shrink(lane, candidate, find);
        }
        let Some(mut shrinking) = Shrinking::start(self.oracle, candidate, find) else {
            return Ok(find.clone());
        };
        let (mut best, mut from) = (find.caught.input.clone(), None);
        for case in (find.case + 1..).take(FURTHER_CASES as usize) {
            let Some(mut recipe) = self.plan.recipe(case) else {
                continue;
            };
            let made = self.make(lane, case, &mut recipe).unwrap_or_else(|fault| {
                shrinking.find.fault.get_or_insert(fault);
                None
            });
            match made.filter(|input| input.len() < best.len()) {
                _ if shrinking.is_over() => break,
                Some(input) if shrinking.attempt(lane, &input) == ControlFlow::Continue(true) => {
                    (best, from) = (input, Some((case, recipe)));
                }
                _ => {}
            }
        }
        let mut found = shrinking.finish(lane, &best)?;
        if let Some((case, recipe)) = from.filter(|_| found.caught.input == best) {
            found.seed = self.plan.seed(case);
            found.origin = recipe.describe(found.seed);
        }
        Ok(found)
    }
}

impl Oracle<'_> {
    /// Shrinks a find by the problem's spec.
    pub fn shrink(&self, lane: &mut Lane, candidate: &Candidate, find: &Find) -> Result<Find> {
        let spec = self.jury.problem.spec.as_ref();
        let parsed = spec.and_then(|spec| Some((spec, spec.validate(&find.caught.input).ok()?)));
        let (Some((spec, parsed)), Some(mut shrinking)) =
            (parsed, Shrinking::start(self, candidate, find))
        else {
            return Ok(find.clone());
        };
        let filter = self
            .options
            .filter
            .clone()
            .filter(|filter| spec.admits(filter, &parsed))
            .unwrap_or_default();
        let smallest = spec.shrink(&filter, parsed, &mut |input| shrinking.attempt(lane, input));
        shrinking.finish(lane, &smallest)
    }
}

impl<'a> Shrinking<'a> {
    /// `None` if the find is to be left as it is.
    fn start(
        oracle: &'a Oracle<'a>,
        candidate: &'a Candidate,
        find: &Find,
    ) -> Option<Shrinking<'a>> {
        let slow_to_shrink = find.caught.cell.verdict == Verdict::TLE && !candidate.named;
        let record =
            Shrunk { from_bytes: find.caught.input.len() as u64, attempts: 0, out_of_time: false };
        (!oracle.options.no_shrink && !find.flaky && !slow_to_shrink).then(|| Shrinking {
            oracle,
            candidate,
            find: find.clone(),
            record,
            start: Instant::now(),
        })
    }

    fn is_over(&mut self) -> bool {
        self.record.out_of_time = self.start.elapsed() > BACKSTOP;
        self.record.out_of_time || self.record.attempts >= ATTEMPTS || self.find.fault.is_some()
    }

    fn attempt(&mut self, lane: &mut Lane, input: &[u8]) -> ControlFlow<(), bool> {
        if self.is_over() {
            return ControlFlow::Break(());
        }
        self.record.attempts += 1;
        let share = self.record.attempts as f64 / ATTEMPTS as f64;
        self.oracle.jury.session.report("shrinking", self.record.attempts, share);
        match self.still_fails(lane, input) {
            Ok(fails) => ControlFlow::Continue(fails),
            Err(fault) => {
                let (jury, options) = (self.oracle.jury, self.oracle.options);
                self.find.fault = Some(super::save::blame(
                    jury,
                    options,
                    fault,
                    input,
                    "an input tried while shrinking",
                ));
                ControlFlow::Break(())
            }
        }
    }

    fn still_fails(&self, lane: &mut Lane, input: &[u8]) -> Result<bool> {
        let (oracle, candidate, verdict) =
            (self.oracle, self.candidate, self.find.caught.cell.verdict);
        let jury = oracle.jury;
        oracle.tune(lane, input);
        let parsed = jury
            .problem
            .spec
            .as_ref()
            .filter(|_| candidate.is_choosy())
            .and_then(|spec| spec.validate(input).ok());
        if jury.run_validators(lane, input, None)?.is_some()
            || !candidate.claims(jury, lane, input, parsed.as_ref())?
        {
            return Ok(false);
        }
        let needs_answer =
            matches!(verdict, Verdict::WA | Verdict::PE) || jury.problem.interactor.is_some();
        let answer = if needs_answer { oracle.quick_answer(lane, input, false)? } else { None };
        lane.warm &= !matches!(verdict, Verdict::TLE | Verdict::MLE);
        let (cell, _) = oracle.probe(lane, candidate, input, answer.as_deref())?;
        Ok(cell.verdict == verdict
            && (verdict != Verdict::TLE || far_over(&cell, jury.limit_for(&candidate.program))))
    }

    /// Takes the smaller input only if ordinary processes agree that it fails in the same way.
    fn finish(mut self, lane: &mut Lane, smallest: &[u8]) -> Result<Find> {
        if let Some(error @ (Error::Stopped | Error::CacheLost)) = self.find.fault {
            return Err(error);
        }
        if smallest != self.find.caught.input {
            match self.oracle.confirm(lane, self.candidate, smallest) {
                Ok(Some(caught)) if caught.cell.verdict == self.find.caught.cell.verdict => {
                    self.find.caught = caught
                }
                Ok(_) => {}
                Err(fault) => self.find.fault = Some(fault),
            }
        }
        Ok(Find { shrunk: Some(self.record), ..self.find })
    }
}
