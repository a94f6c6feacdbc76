//! The search: turn after turn on all cores, until each candidate is caught or the budget is spent.
//!
//! Every seeded case below a find is run to its end. So the lowest find is the one kept, with any
//! number of jobs.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use jurykit_engine::{Mode, Result, lock};
use jurykit_runner::Worker;

use crate::candidates::candidate::Candidate;
use crate::cases::recipe::Origin;
use crate::cases::recipe::Recipe;
use crate::guided::Guide;
use crate::run::examiner::{Attempt, Examiner};
use crate::run::oracle::Oracle;
use crate::run::outcome::Outcome;
use crate::run::schedule::{Audience, Schedule, Turn};
use crate::run::shares::Method;
use crate::{Cases, Made, Options};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);
/// A brute force that cannot answer the spec's smallest input, if it is below this size, never ends.
const TINY_BYTES: u64 = 64;

struct Search<'a> {
    examiner: &'a Examiner<'a>,
    cases: &'a Cases<'a>,
    schedule: &'a Schedule<'a>,
    guide: Option<Guide<'a>>,
}

/// A seeded case that has been made.
struct Seeded<'a> {
    number: u64,
    made: Made,
    origin: Origin<'a>,
}

/// Searches. The finds are not yet shrunk.
pub(crate) fn run(
    oracle: &Oracle,
    cases: &Cases,
    candidates: &[&Candidate],
    options: &Options,
) -> Outcome {
    let so_far = Mutex::new(Outcome::new(candidates.len()));
    let examiner = &Examiner { oracle, candidates, options, so_far };
    let guide = Guide::new(examiner, cases);
    let methods = guide.as_ref().map_or(vec![Method::Seeded], Guide::methods);
    // Build first, or the other workers would use up the counted cases while one worker builds.
    if let Some(guide) = &guide
        && options.counts_cases()
    {
        guide.build(|| true);
    }
    let jobs = oracle.jury.session.settings.jobs;
    let schedule = &Schedule::start(options, &cases.plan, &methods, jobs);
    let search = Search { examiner, cases, schedule, guide };
    search.take_turns(|| schedule.next(oracle.time_lost()));
    search.take_turns(schedule.overtime());

    let mut outcome = std::mem::take(&mut *lock(&examiner.so_far));
    outcome.counts.seconds = schedule.start.elapsed().as_secs_f64();
    outcome.tried.fill_in(&mut outcome.counts);
    outcome.first_left_out =
        schedule.first_left_out().into_iter().chain(oracle.first_costly_case()).min();
    outcome.as_with_one_job();
    if let Some(guide) = &search.guide {
        guide.fill_in(&mut outcome.standings);
    }
    outcome
}

impl Search<'_> {
    fn take_turns(&self, next: impl Fn() -> Option<Turn> + Sync) {
        let session = self.examiner.oracle.jury.session;
        let so_far = &self.examiner.so_far;
        let finished = session.on_workers(session.settings.jobs, |worker| {
            let mut reported = Instant::now();
            while !lock(so_far).is_over()
                && let Some(turn) = next()
            {
                let start = Instant::now();
                if let Err(error) = self.take_turn(worker, &turn) {
                    lock(so_far).fail(turn.case, error);
                }
                self.schedule.charge(&turn, start.elapsed());
                if reported.elapsed() > PROGRESS_INTERVAL {
                    reported = Instant::now();
                    let cases_run = lock(so_far).counts.cases;
                    let stage = self.guide.as_ref().and_then(Guide::progress);
                    session.report(stage.as_deref().unwrap_or("searching"), cases_run, turn.share);
                }
            }
        });
        if let Err(panic) = finished {
            lock(so_far).fail(0, panic);
        }
    }

    fn take_turn(&self, worker: &mut Worker, turn: &Turn) -> Result<()> {
        self.examiner.oracle.jury.session.check_stop()?;
        let audience = self.audience(turn.audience, turn.case);
        match &self.guide {
            _ if audience.is_empty() => Ok(()),
            Some(guide) if turn.method == Method::Tracing => {
                guide.build(|| self.schedule.has_time_left());
                Ok(())
            }
            Some(guide) if turn.method != Method::Seeded => guide.step(worker, turn, &audience),
            _ => {
                self.run_batch(worker, turn, &audience);
                Ok(())
            }
        }
    }

    /// Makes all the inputs of a turn first, so that each program can be told of them together.
    fn run_batch(&self, worker: &mut Worker, turn: &Turn, audience: &[usize]) {
        let so_far = &self.examiner.so_far;
        let gains_by_batch = !turn.batch.is_empty() && self.cases.options.mode == Mode::Warm;
        if gains_by_batch {
            turn.cases().for_each(|number| self.cases.expect(worker, number));
        }
        let mut batch = Vec::new();
        for number in turn.cases().filter(|&number| self.is_still_due(turn, number)) {
            match self.cases.with_origin(worker, number) {
                Ok(Some((made, origin))) => batch.push(Seeded { number, made, origin }),
                Ok(None) => {}
                Err(error) => {
                    lock(so_far).fail(number, error);
                    break;
                }
            }
        }
        if gains_by_batch {
            let inputs: Vec<_> = batch.iter().filter_map(|seeded| seeded.made.valid()).collect();
            self.examiner.expect(worker, &inputs, audience);
        }
        for seeded in batch {
            let number = seeded.number;
            if !self.is_still_due(turn, number) {
                continue;
            }
            let audience = self.audience(turn.audience, number);
            if let Err(error) = self.run_seeded(worker, seeded, &audience) {
                lock(so_far).fail(number, error);
            }
        }
    }

    /// The cases before it in its turn may have ended the search, or taken the rest of its time.
    fn is_still_due(&self, turn: &Turn, number: u64) -> bool {
        if lock(&self.examiner.so_far).is_over_at(number) {
            return false;
        }
        number == turn.case || self.schedule.has_time_for(number, self.examiner.oracle.time_lost())
    }

    fn run_seeded(&self, worker: &mut Worker, seeded: Seeded, audience: &[usize]) -> Result<()> {
        let Seeded { number, made, origin } = seeded;
        let so_far = &self.examiner.so_far;
        let size_wanted = self.cases.plan.size_wanted(origin.recipe);
        match made {
            Made::Valid(input) => {
                let is_smallest = matches!(origin.recipe, Recipe::Edge { index: 0, .. });
                let attempt = Attempt {
                    case: origin.case(&input),
                    number,
                    seed: origin.seed,
                    origin: &|| self.cases.describe(origin, &input),
                    needs_input: matches!(origin.recipe, Recipe::NearConstants { .. }),
                    size_wanted,
                    is_trivial: is_smallest && input.size() < TINY_BYTES,
                    mode: self.examiner.options.cases.mode,
                };
                self.examiner.examine(worker, &attempt, audience)?;
            }
            Made::Refused(invalid) => {
                let mut so_far = lock(so_far);
                so_far.counts.dropped += 1;
                so_far.last_refusal = Some(invalid.message);
            }
            Made::Dropped => {
                let mut so_far = lock(so_far);
                so_far.counts.dropped += 1;
                so_far.tried.want(size_wanted);
            }
        }
        if let Some(Recipe::Listed(_)) =
            self.cases.plan.fixed_cases.get(&number).map(|it| it.recipe)
        {
            lock(so_far).tests_run.insert(number);
        }
        Ok(())
    }

    /// The indices of the candidates that a case is for.
    fn audience(&self, audience: Audience, case: u64) -> Vec<usize> {
        let standings = &lock(&self.examiner.so_far).standings;
        let takes_part = |&index: &usize| match audience {
            Audience::All => standings[index].is_free_at(case),
            Audience::MustFail => {
                standings[index].caught_at().is_none()
                    && self.examiner.candidates[index].claim.expect.must_fail()
            }
        };
        (0..self.examiner.candidates.len()).filter(takes_part).collect()
    }
}
