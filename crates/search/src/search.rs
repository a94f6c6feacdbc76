//! The search: case after case on all cores, until each candidate is caught or the budget is spent.
//!
//! Every case below a find is run to its end. So the lowest find is the one kept, with any number
//! of jobs.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use jurykit_engine::{Answer, Case, Data, ErrorKind, Mode, Result, Trial, lock};
use jurykit_results::Verdict;
use jurykit_runner::Worker;

use crate::brute::SlowRuns;
use crate::candidate::{Candidate, Offered};
use crate::cases::Origin;
use crate::find::{Caught, Find, Rank};
use crate::oracle::Oracle;
use crate::outcome::Outcome;
use crate::plan::Recipe;
use crate::schedule::{Audience, Schedule, Turn};
use crate::suspect::Breakdown;
use crate::tried::Sighting;
use crate::{Cases, Made, Options, save, starts, warnings};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);
/// A brute force that cannot answer the spec's smallest input, if it is below this size, never ends.
const TINY_BYTES: u64 = 64;

struct Search<'a> {
    oracle: &'a Oracle<'a>,
    cases: &'a Cases<'a>,
    candidates: &'a [&'a Candidate],
    options: &'a Options,
    schedule: &'a Schedule<'a>,
    so_far: Mutex<Outcome>,
}

/// Searches. The finds are not yet shrunk.
pub(crate) fn run(
    oracle: &Oracle,
    cases: &Cases,
    candidates: &[&Candidate],
    options: &Options,
) -> Outcome {
    let so_far = Mutex::new(Outcome::new(candidates.len()));
    let schedule = &Schedule::start(options, &cases.plan, oracle.jury.session.settings.jobs);
    let search = Search { oracle, cases, candidates, options, schedule, so_far };
    search.take_turns(|| schedule.next(oracle.time_lost()));
    search.take_turns(schedule.overtime());

    let mut outcome = std::mem::take(&mut *lock(&search.so_far));
    outcome.counts.seconds = schedule.start.elapsed().as_secs_f64();
    outcome.tried.fill_in(&mut outcome.counts);
    outcome.first_left_out = schedule.first_left_out();
    outcome.as_with_one_job();
    outcome
}

/// What a failure is worth if a fresh process does not repeat it. A wrong output or a crash did
/// happen, so it is a flaky find. A time or a size was only noise.
fn rank_unless_repeated(verdict: Verdict, case: u64) -> Option<Rank> {
    if verdict.is_by_measurement() { None } else { Some(Rank { is_flaky: true, case }) }
}

impl Search<'_> {
    fn take_turns(&self, next: impl Fn() -> Option<Turn> + Sync) {
        let session = self.oracle.jury.session;
        let is_over = || lock(&self.so_far).is_over();
        let finished = session.on_workers(session.settings.jobs, |worker| {
            let mut reported = Instant::now();
            while !is_over()
                && let Some(turn) = next()
            {
                let start = Instant::now();
                if let Err(error) = self.take_turn(worker, &turn) {
                    lock(&self.so_far).fail(turn.case, error);
                }
                self.schedule.charge(turn.case, start.elapsed());
                if reported.elapsed() > PROGRESS_INTERVAL {
                    reported = Instant::now();
                    let cases_run = lock(&self.so_far).counts.cases;
                    session.report("searching", cases_run, turn.share);
                }
            }
        });
        if let Err(panic) = finished {
            lock(&self.so_far).fail(0, panic);
        }
    }

    fn take_turn(&self, worker: &mut Worker, turn: &Turn) -> Result<()> {
        self.oracle.jury.session.check_stop()?;
        let audience = self.audience(turn);
        if audience.is_empty() {
            return Ok(());
        }
        let Some((made, origin)) = self.cases.with_origin(worker, turn.case)? else {
            return Ok(());
        };
        match made {
            Made::Valid(input) => {
                let work_before = worker.work();
                match self.run_case(worker, turn.case, origin, &input, audience) {
                    Ok(()) => lock(&self.so_far).breakdowns.has_worked = true,
                    Err(error) if error.kind == ErrorKind::Jury => {
                        let breakdown = Breakdown {
                            number: turn.case,
                            case: origin.case(&input),
                            origin: origin.describe(),
                            error,
                        };
                        lock(&self.so_far).breakdowns.add(breakdown, worker.work() - work_before);
                    }
                    Err(error) => return Err(error),
                }
            }
            Made::Refused(invalid) => {
                let mut so_far = lock(&self.so_far);
                so_far.counts.dropped += 1;
                so_far.last_refusal = Some(invalid.message);
            }
            Made::Dropped => {
                let mut so_far = lock(&self.so_far);
                so_far.counts.dropped += 1;
                so_far.tried.want(self.cases.plan.size_wanted(origin.recipe));
            }
        }
        if let Some(Recipe::Listed(_)) =
            self.cases.plan.fixtures.get(&turn.case).map(|it| it.recipe)
        {
            lock(&self.so_far).tests_run.insert(turn.case);
        }
        Ok(())
    }

    /// The indices of the candidates that a turn is for.
    fn audience(&self, turn: &Turn) -> Vec<usize> {
        let standings = &lock(&self.so_far).standings;
        let takes_part = |&index: &usize| match turn.audience {
            Audience::All => standings[index].is_free_at(turn.case),
            Audience::MustFail => {
                standings[index].caught_at().is_none()
                    && self.candidates[index].claim.expect.must_fail()
            }
        };
        (0..self.candidates.len()).filter(takes_part).collect()
    }

    fn run_case(
        &self,
        worker: &mut Worker,
        number: u64,
        origin: Origin,
        input: &Data,
        audience: Vec<usize>,
    ) -> Result<()> {
        let mode = self.options.cases.mode;
        let takers = self.takers(worker, input, audience)?;
        if takers.is_empty() {
            return self.count(&origin.case(input), origin);
        }
        let slow_runs =
            if self.options.max_cases.is_some() { SlowRuns::Unlimited } else { SlowRuns::Limited };
        let case = self.oracle.solve_if_worthwhile(worker, &origin.case(input), slow_runs, mode)?;
        if matches!(case.answer, Answer::Missing) {
            if matches!(origin.recipe, Recipe::Edge { index: 0, .. }) && input.size() < TINY_BYTES {
                let error = warnings::reference_too_slow();
                let error =
                    save::blame(self.oracle.jury, self.options, error, input, &origin.describe());
                lock(&self.so_far).fail(number, error);
                return Ok(());
            }
            lock(&self.so_far).counts.unanswered += 1;
        }
        self.count(&case, origin)?;

        for index in takers {
            // Another worker may have caught it on an earlier case meanwhile.
            if !lock(&self.so_far).standings[index].is_free_at(number) {
                continue;
            }
            let candidate = self.candidates[index];
            let start = candidate.program.way().start;
            let trial = self.oracle.trial(worker, candidate, &case, mode)?;
            lock(&self.so_far).standings[index].cases_run += 1;
            if candidate.claim.is_caught_by(trial.verdict()) {
                if let Some((caught, rank)) =
                    self.confirm(worker, candidate, &case, trial, number)?
                    // The way in which it failed may have been ruled out meanwhile, as unsound.
                    && (!rank.is_flaky || candidate.program.way().start == start)
                {
                    self.keep(
                        index,
                        Find {
                            caught,
                            rank,
                            seed: origin.seed,
                            origin: origin.describe(),
                            shrunk: None,
                            fault: None,
                        },
                    );
                }
            } else if trial.verdict() == Verdict::TLE {
                let slow_from = &mut lock(&self.so_far).standings[index].slow_from;
                *slow_from = Some(slow_from.unwrap_or(u64::MAX).min(input.size()));
            }
        }
        Ok(())
    }

    /// Those of the audience that claim this input, and are not known to be too slow for it.
    fn takers(
        &self,
        worker: &mut Worker,
        input: &Data,
        audience: Vec<usize>,
    ) -> Result<Vec<usize>> {
        let offered = Offered::new(input);
        let mut takers = Vec::new();
        for index in audience {
            let slow_from = lock(&self.so_far).standings[index].slow_from;
            if slow_from.is_none_or(|size| input.size() < size)
                && self.candidates[index].claim.covers(
                    self.oracle.jury,
                    worker,
                    &offered,
                    self.options.cases.mode,
                )?
            {
                takers.push(index);
            }
        }
        Ok(takers)
    }

    fn count(&self, case: &Case, origin: Origin) -> Result<()> {
        let size_wanted = self.cases.plan.size_wanted(origin.recipe);
        let sighting = Sighting::of(self.oracle.jury, case, size_wanted)?;
        let Outcome { counts, tried, .. } = &mut *lock(&self.so_far);
        counts.cases += 1;
        counts.largest_bytes = counts.largest_bytes.max(case.input.size());
        tried.add(sighting);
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
