//! From a failure seen in a search to a proof, or to the reason why it is none.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use jurykit_engine::results::Level;
use jurykit_engine::{Lane, Result};
use jurykit_problem::{Verdict, files};
use jurykit_runner::Program;
use jurykit_spec::Filter;

use super::fate::{Fate, Mutant, Suspect};
use crate::bench::{Bench, Judged, SMALL_BYTES, Solved};
use crate::mutation::Syntax;
use crate::{pool, validator};

/// One input is shrunk for at most this share of the audit's time.
const SHRINKING_SHARE: u32 = 40;
/// How many ordinary runs in a row must fail in the same way.
const REPEATS: usize = 3;
/// A mutant that is too slow is wrong only where the original is this many times under the limit.
const CLEARLY_UNDER: u32 = 20;
/// How much slower a sanitized program may be.
const SANITIZER_COST: u32 = 3;

/// A valid input on which a program that passes every test surely fails.
pub struct Proof {
    pub program: Program,
    pub solved: Solved,
    pub run: Judged,
}

impl Suspect<'_> {
    /// `limit` is the one under which it got the verdict.
    pub fn prove(
        &self,
        lane: &mut Lane,
        found: Solved,
        verdict: Verdict,
        limit: Duration,
    ) -> Result<Fate> {
        let shrunk = self.shrink(lane, &found, verdict, limit)?;
        lane.warm = false;
        for input in shrunk.iter().chain([&found.input]) {
            let Some(solved) = pool::solve(self.bench, lane, input)? else {
                continue;
            };
            if let Some(run) = sure_failure(self.bench, lane, &self.program, &solved)? {
                return self.weigh(lane, Proof { program: self.program.clone(), solved, run });
            }
        }
        Ok(Fate::Unproven)
    }

    /// A smaller input with the same verdict, if the spec leads to one.
    fn shrink(
        &self,
        lane: &mut Lane,
        found: &Solved,
        verdict: Verdict,
        limit: Duration,
    ) -> Result<Option<Vec<u8>>> {
        let (bench, start) = (self.bench, Instant::now());
        let spec = bench.jury.problem.spec.as_ref();
        let Some((spec, parsed)) =
            spec.and_then(|spec| Some((spec, spec.validate(&found.input).ok()?)))
        else {
            return Ok(None);
        };
        // Shrinking a slow solution's input leads to the very edge of the limit.
        if verdict == Verdict::TLE && limit == self.limit() {
            return Ok(None);
        }
        let mut fails = |input: &[u8]| -> Result<bool> {
            lane.warm = verdict != Verdict::MLE;
            let solved = if validator::refuses(bench.jury, lane, input)? {
                None
            } else {
                pool::solve(bench, lane, input)?
            };
            solved.map_or(Ok(false), |solved| {
                Ok(bench.run_on(lane, &self.program, &solved, limit)?.verdict == verdict)
            })
        };
        let mut failure = None;
        let smallest = spec.shrink(&Filter::default(), parsed, &mut |input| {
            if self.is_late() || start.elapsed() > bench.time / SHRINKING_SHARE || failure.is_some()
            {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(
                fails(input).unwrap_or_else(|error| failure.replace(error).is_some()),
            )
        });
        failure.map_or(Ok((smallest != found.input).then_some(smallest)), Err)
    }

    /// Makes sure, in ordinary processes, that it is the tests that are at fault.
    fn weigh(&self, lane: &mut Lane, proof: Proof) -> Result<Fate> {
        let bench = self.bench;
        // The large tests were run in this way already.
        for (index, test) in
            bench.tests.iter().enumerate().filter(|(_, test)| test.case.small().is_some())
        {
            if bench.run(lane, &self.program, &test.case, self.limit())?.verdict != Verdict::AC {
                return Ok(Fate::Killed(index));
            }
        }
        let Some(mutant) = &self.mutant else {
            return Ok(Fate::Wrong(Box::new(proof)));
        };
        let right = bench.run_on(lane, mutant.right, &proof.solved, self.limit())?;
        if right.verdict != Verdict::AC {
            let (name, cache) = (&mutant.original.solution.name, &bench.jury.session.cache);
            let path = files::shown(&cache.path(cache.put(&proof.solved.input)?));
            let message = format!(
                "{name} is listed as right, but gets {} on the valid input {path}: {}",
                right.verdict, right.reason
            );
            bench.findings.say(Level::Warning, "right-fails", name, message);
            return Ok(Fate::Unproven);
        }
        let is_trivial = proof.solved.input.len() as u64 <= SMALL_BYTES
            && right.cpu * CLEARLY_UNDER <= self.limit();
        if matches!(proof.run.verdict, Verdict::TLE | Verdict::MLE) && !is_trivial {
            return Ok(Fate::Unproven);
        }
        match mutant.original.syntax {
            Syntax::C => self.weigh_sanitized(lane, mutant, proof),
            Syntax::Rust | Syntax::Python => Ok(Fate::Wrong(Box::new(proof))),
        }
    }

    /// An overflow or an overrun that the tests never reach is a hole in them. One that they reach
    /// passes by luck, and with another compiler the same input might pass too.
    fn weigh_sanitized(&self, lane: &mut Lane, mutant: &Mutant, proof: Proof) -> Result<Fate> {
        if self.is_late() {
            return Ok(Fate::Untried);
        }
        let (bench, limit) = (self.bench, self.limit() * SANITIZER_COST);
        let Some(sanitized) = mutant.original.build(bench, &mutant.text, true)? else {
            return Ok(Fate::Unproven);
        };
        if bench.run_on(lane, &sanitized, &proof.solved, self.limit())?.verdict == Verdict::AC {
            return Ok(Fate::Unproven);
        }
        for test in &bench.tests {
            if self.is_late() {
                return Ok(Fate::Untried);
            }
            if matches!(
                bench.run(lane, &sanitized, &test.case, limit)?.verdict,
                Verdict::RE | Verdict::WA | Verdict::PE
            ) {
                return Ok(Fate::Unproven);
            }
        }
        Ok(Fate::Wrong(Box::new(proof)))
    }
}

/// A program's failure under the real limits, if it fails in the same way every time.
pub fn sure_failure(
    bench: &Bench,
    lane: &mut Lane,
    program: &Program,
    solved: &Solved,
) -> Result<Option<Judged>> {
    let limit = bench.jury.limit_for(program);
    let mut run = || lane.fresh(|lane| bench.run_on(lane, program, solved, limit));
    let first = run()?;
    match first.verdict {
        Verdict::AC | Verdict::JE => return Ok(None),
        // A run near the limit has been repeated alone already.
        Verdict::TLE => return Ok(Some(first)),
        _ => {}
    }
    for _ in 1..REPEATS {
        if run()?.verdict != first.verdict {
            return Ok(None);
        }
    }
    Ok(Some(first))
}
