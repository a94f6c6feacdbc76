//! The search: case after case on all cores, until each candidate is caught or the budget is spent.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use jurykit_problem::Verdict;
use jurykit_spec::Input;

use super::doubts::too_slow;
use super::plan::{Plan, Recipe};
use super::{Candidate, Caught, Oracle, save};
use crate::conduct::far_over;
use crate::results::{Search, Shard, Shrunk};
use crate::session::lock;
use crate::{Error, Lane, Result};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// A default search goes on for at most this long to run the fixtures that it still needs.
const OVERTIME: Duration = Duration::from_secs(60);

/// A candidate's first failure.
#[derive(Clone)]
pub struct Find {
    /// The candidate's index.
    pub candidate: usize,
    /// The failure.
    pub caught: Caught,
    /// Whether a fresh process did not repeat it.
    pub flaky: bool,
    pub(super) case: u64,
    pub(super) seed: u64,
    pub(super) origin: String,
    pub(super) shrunk: Option<Shrunk>,
    /// A failure of the jury that came to light while shrinking.
    pub(super) fault: Option<Error>,
}

impl Find {
    /// A failure that no search found.
    pub fn of(candidate: usize, caught: Caught, origin: String) -> Find {
        Find {
            candidate,
            caught,
            flaky: false,
            case: 0,
            seed: 0,
            origin,
            shrunk: None,
            fault: None,
        }
    }
}

/// What a search has come to.
pub struct Outcome {
    /// Its counts; the candidates are not filled in.
    pub search: Search,
    /// For each candidate, how many cases it ran.
    pub cases_run: Vec<u64>,
    /// In the order of the candidates.
    pub finds: Vec<Find>,
    /// The jury's failure that ended it.
    pub fault: Option<Error>,
}

/// One search. Every case below a find is run to its end, so the lowest find is always the one kept.
pub struct Hunt<'a> {
    pub(super) oracle: &'a Oracle<'a>,
    pub(super) plan: Plan<'a>,
    pub(super) candidates: &'a [Candidate],
    states: Vec<State>,
    counts: Mutex<Search>,
    fault: Mutex<Option<(u64, Error)>>,
    /// Why the validator programs last refused a case.
    pub(super) refusal: Mutex<Option<String>>,
}

struct State {
    caught_at: AtomicU64,
    /// The size from which it is too slow, if it may be.
    slow_from: AtomicU64,
    cases: AtomicU64,
    find: Mutex<Option<Find>>,
}

impl<'a> Hunt<'a> {
    /// Plans the cases.
    pub fn new(oracle: &'a Oracle<'a>, candidates: &'a [Candidate]) -> Result<Hunt<'a>> {
        let never = || AtomicU64::new(u64::MAX);
        let state = |_| State {
            caught_at: never(),
            slow_from: never(),
            cases: AtomicU64::new(0),
            find: Mutex::new(None),
        };
        let (plan, states) =
            (Plan::new(oracle.jury, oracle.options)?, candidates.iter().map(state).collect());
        Ok(Hunt {
            oracle,
            plan,
            candidates,
            states,
            counts: Mutex::default(),
            fault: Mutex::new(None),
            refusal: Mutex::default(),
        })
    }

    /// Searches. The finds are not yet shrunk.
    pub fn run(&self) -> Outcome {
        let (start, options) = (Instant::now(), self.oracle.options);
        let shard = options.shard.unwrap_or(Shard::WHOLE);
        let default = options.cases.is_none() && options.time.is_none();
        let time = if default { DEFAULT_TIME } else { options.time.unwrap_or(Duration::MAX) };
        let last_fixture = self.plan.fixtures.keys().last().map_or(0, |case| case + 1);
        let end = options.cases.unwrap_or(u64::MAX).min(if self.plan.is_endless() {
            u64::MAX
        } else {
            last_fixture
        });

        let next = AtomicU64::new(0);
        self.on_all_cores(|| {
            // Waiting for a brute force does not use up a default search.
            let lost = if default {
                lock(&self.oracle.brute).lost.min(DEFAULT_TIME)
            } else {
                Duration::ZERO
            };
            let share = start.elapsed().saturating_sub(lost).div_duration_f64(time);
            let case = (share < 1.0)
                .then(|| shard.position(next.fetch_add(1, Relaxed)))
                .filter(|&case| case < end)?;
            Some((case, true, share.max(case as f64 / end as f64)))
        });
        if default {
            // However slow the machine, the largest size gets its turn, and a solution that must
            // fail meets every listed test.
            let left = self.plan.fixtures.range(shard.position(next.into_inner())..);
            let mut left: Vec<_> =
                left.filter(|(case, _)| *case % shard.count == shard.index - 1).collect();
            left.sort_by_key(|(_, fixture)| {
                (!fixture.essential, !matches!(fixture.recipe, Recipe::Listed { .. }))
            });
            let left = Mutex::new(left.into_iter());
            self.on_all_cores(|| {
                let (case, fixture) = lock(&left).next().filter(|_| start.elapsed() < OVERTIME)?;
                Some((*case, fixture.essential, 1.0))
            });
        }

        let search =
            Search { seconds: start.elapsed().as_secs_f64(), ..lock(&self.counts).clone() };
        let finds: Vec<Find> =
            self.states.iter().filter_map(|state| lock(&state.find).take()).collect();
        // With one job, a search that has caught everything would not have come to a later fault.
        let fault =
            lock(&self.fault).take().filter(|(case, _)| *case == 0 || self.is_wanted(*case));
        let before_fault = |find: &Find| fault.as_ref().is_none_or(|(case, _)| find.case <= *case);
        let finds: Vec<Find> = finds.into_iter().filter(before_fault).collect();
        let fault = fault
            .map(|(_, error)| error)
            .or_else(|| finds.is_empty().then(|| self.emptiness(&search)).flatten());
        Outcome {
            search,
            cases_run: self.states.iter().map(|state| state.cases.load(Relaxed)).collect(),
            finds,
            fault,
        }
    }

    fn is_wanted(&self, case: u64) -> bool {
        self.states.iter().any(|state| state.caught_at.load(Relaxed) >= case)
    }

    /// `next` gives a case, whether all candidates get it, and the share of the search that is done.
    fn on_all_cores(&self, next: impl Fn() -> Option<(u64, bool, f64)> + Sync) {
        let session = self.oracle.jury.session;
        let fail = |case, error| {
            let mut fault = lock(&self.fault);
            *fault = fault.take().filter(|(earlier, _)| *earlier < case).or(Some((case, error)));
        };
        let panicked = session.on_lanes(session.settings.jobs, |lane| {
            let mut reported = Instant::now();
            while lock(&self.fault).is_none()
                && self.is_wanted(u64::MAX)
                && let Some((case, everyone, share)) = next()
            {
                if let Err(error) = self.run_case(lane, case, everyone) {
                    fail(case, error);
                }
                if reported.elapsed() > Duration::from_millis(50) {
                    reported = Instant::now();
                    let cases = lock(&self.counts).cases;
                    session.report("searching", cases, share);
                }
            }
        });
        panicked.unwrap_or_else(|error| fail(0, error));
    }

    fn run_case(&self, lane: &mut Lane, case: u64, everyone: bool) -> Result<()> {
        let live = |&index: &usize| match self.states[index].caught_at.load(Relaxed) {
            caught_at if everyone => caught_at > case,
            caught_at => caught_at == u64::MAX && self.candidates[index].expect.must_fail(),
        };
        let live: Vec<usize> = (0..self.candidates.len()).filter(live).collect();
        let Some(mut recipe) = self.plan.recipe(case).filter(|_| !live.is_empty()) else {
            return Ok(());
        };
        let Some(input) = self.make(lane, case, &mut recipe)? else {
            lock(&self.counts).dropped += 1;
            return Ok(());
        };
        self.try_all(lane, case, recipe, &input, &live).map_err(|error| {
            let origin = recipe.describe(self.plan.seed(case));
            save::blame(self.oracle.jury, self.oracle.options, error, &input, &origin)
        })
    }

    fn try_all(
        &self,
        lane: &mut Lane,
        case: u64,
        recipe: Recipe,
        input: &[u8],
        live: &[usize],
    ) -> Result<()> {
        let (oracle, size) = (self.oracle, input.len() as u64);
        oracle.tune(lane, input);
        let choosy = live.iter().any(|&index| self.candidates[index].is_choosy());
        let parsed: Option<Input> = oracle
            .jury
            .problem
            .spec
            .as_ref()
            .filter(|_| choosy)
            .and_then(|spec| spec.validate(input).ok());
        let mut takers = Vec::new();
        for &index in
            live.iter().filter(|&&index| size < self.states[index].slow_from.load(Relaxed))
        {
            takers.extend(
                self.candidates[index]
                    .claims(oracle.jury, lane, input, parsed.as_ref())?
                    .then_some(index),
            );
        }
        drop(parsed);
        let answer = if takers.is_empty() {
            Some(Vec::new())
        } else {
            oracle.quick_answer(lane, input, oracle.options.cases.is_none())?
        };
        if answer.is_none() && matches!(recipe, Recipe::Edge { index: 0, .. }) && size < 64 {
            return Err(too_slow());
        }
        {
            let mut counts = lock(&self.counts);
            counts.cases += 1;
            counts.unanswered += u64::from(answer.is_none());
            counts.largest_bytes = counts.largest_bytes.max(size);
        }

        for index in
            takers.into_iter().filter(|&index| self.states[index].caught_at.load(Relaxed) > case)
        {
            let (candidate, state) = (&self.candidates[index], &self.states[index]);
            let (cell, output) = oracle.probe(lane, candidate, input, answer.as_deref())?;
            state.cases.fetch_add(1, Relaxed);
            if !candidate.is_caught_by(cell.verdict) {
                if cell.verdict == Verdict::TLE {
                    state.slow_from.fetch_min(size, Relaxed);
                }
                continue;
            }
            let certain = !lane.warm && far_over(&cell, oracle.jury.limit_for(&candidate.program));
            let by_the_clock = matches!(cell.verdict, Verdict::TLE | Verdict::MLE);
            let seen = || Caught { cell, input: input.to_vec(), output, answer: answer.clone() };
            let (caught, flaky) =
                match if certain { None } else { oracle.confirm(lane, candidate, input)? } {
                    Some(caught) => (caught, false),
                    None if by_the_clock && !certain => continue,
                    None => (seen(), !certain),
                };
            let seed = match recipe {
                Recipe::Listed { test, reseeded: false } => test.seed,
                _ => self.plan.seed(case),
            };
            state.keep(Find {
                flaky,
                case,
                seed,
                ..Find::of(index, caught, recipe.describe(seed))
            });
        }
        Ok(())
    }
}

impl State {
    /// Keeps the earliest find. A flaky one counts only until a firm one turns up.
    fn keep(&self, find: Find) {
        if !find.flaky {
            self.caught_at.fetch_min(find.case, Relaxed);
        }
        let mut kept = lock(&self.find);
        *kept = kept
            .take()
            .filter(|kept| (kept.flaky, kept.case) < (find.flaky, find.case))
            .or(Some(find));
    }
}
