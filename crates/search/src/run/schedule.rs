//! Which turn a search takes next, and when it stops. All that the clock decides is here.
//!
//! One large case costs as much as thousands of small ones. So in a search that the clock ends,
//! large cases get a fixed share of the seeded cases' time. Beyond it a random one is left out, and a fixed case
//! waits.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use jurykit_engine::lock;
use jurykit_results::Shard;

use crate::cases::plan::Plan;
use crate::run::shares::{Method, Shares};
use crate::{Options, Steering};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// A default search goes on for at most this long to run the fixed cases that it still needs.
const OVERTIME: Duration = Duration::from_secs(60);
/// Large cases find overflows and slow solutions, and small ones find the rest.
const LARGE_SHARE: f64 = 0.5;
/// An ordinary bug shows on the seeded cases within this time, and then nothing more is built.
const HEAD_START: Duration = Duration::from_millis(500);
/// A turn of quick cases takes about this long, so that the workers stay close together.
const BATCH_TIME: Duration = Duration::from_millis(5);
/// With this many, the cost of going to a program's process and back no longer shows.
const MOST_CASES_IN_A_TURN: u32 = 64;

/// Which candidates run on a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Audience {
    /// All that no earlier case has caught.
    All,
    /// Those that must fail, and that nothing has caught yet.
    MustFail,
}

/// One step of a search.
pub(crate) struct Turn {
    pub method: Method,
    /// The number of the seeded case: the one to run, or else the next.
    pub case: u64,
    /// Small seeded cases that are run along with it.
    pub batch: Vec<u64>,
    pub audience: Audience,
    /// How much of the search is done, from 0 to 1.
    pub share: f64,
}

impl Turn {
    /// The numbers of its seeded cases, in order.
    pub fn cases(&self) -> impl Iterator<Item = u64> {
        std::iter::once(self.case).chain(self.batch.iter().copied())
    }
}

pub(crate) struct Schedule<'a> {
    pub start: Instant,
    plan: &'a Plan<'a>,
    options: &'a Options,
    shard: Shard,
    jobs: usize,
    is_guided: bool,
    progress: Mutex<Progress>,
}

struct Progress {
    shares: Shares,
    /// How many turns have gone to other methods than the seeded cases, and how much time.
    guided_turns: u64,
    guided_time: Duration,
    /// How many of this shard's cases have come up.
    turns: u64,
    /// How many small cases the next turn may have.
    cases_in_a_turn: u32,
    /// What the large cases have taken, on all workers together.
    large_time: Duration,
    /// Fixed cases that have come up and have not been run.
    waiting: VecDeque<u64>,
    first_left_out: Option<u64>,
}

impl<'a> Schedule<'a> {
    pub fn start(
        options: &'a Options,
        plan: &'a Plan,
        methods: &[Method],
        jobs: usize,
    ) -> Schedule<'a> {
        let shard = options.shard.unwrap_or(Shard::WHOLE);
        let turns = options.first_case.saturating_sub(shard.position(0)).div_ceil(shard.count);
        let head_start = if options.counts_cases() { HEAD_START } else { HEAD_START * jobs as u32 };
        let progress = Mutex::new(Progress {
            shares: Shares::new(methods, head_start),
            guided_turns: 0,
            guided_time: Duration::ZERO,
            turns,
            cases_in_a_turn: 1,
            large_time: Duration::ZERO,
            waiting: VecDeque::new(),
            first_left_out: None,
        });
        let is_guided = methods != [Method::Seeded];
        Schedule { start: Instant::now(), plan, options, shard, jobs, is_guided, progress }
    }

    /// Whether the user has set no limit of cases or time.
    fn is_default(&self) -> bool {
        self.options.max_cases.is_none() && self.options.max_time.is_none()
    }

    /// How much of its time the search has had. `time_lost` has gone to waiting for a brute force.
    fn share_of_time(&self, time_lost: Duration) -> f64 {
        let elapsed = self.start.elapsed();
        match self.options.max_time {
            Some(time) => elapsed.div_duration_f64(time),
            // That waiting does not use up a default search, but can only double its length.
            None if self.is_default() => {
                elapsed.saturating_sub(time_lost.min(DEFAULT_TIME)).div_duration_f64(DEFAULT_TIME)
            }
            None => 0.0,
        }
    }

    pub fn has_time_left(&self) -> bool {
        self.share_of_time(Duration::ZERO) < 1.0
    }

    /// The next turn. `time_lost` has gone to waiting for a brute force.
    pub fn next(&self, time_lost: Duration) -> Option<Turn> {
        let share_of_time = self.share_of_time(time_lost);
        if share_of_time >= 1.0 {
            return None;
        }
        let progress = &mut *lock(&self.progress);
        // A guided turn counts as a case, and takes the place of the last seeded one.
        let end = self.options.max_cases.unwrap_or(u64::MAX).min(self.plan.end());
        let guided_cases = progress.guided_turns * self.shard.count;
        let seeded_end = end.saturating_sub(guided_cases);
        let method = progress.shares.next();
        let mut case = self.shard.position(progress.turns);
        let mut batch = Vec::new();
        if method == Method::Seeded || case >= seeded_end {
            case = self.next_case(progress, seeded_end)?;
            batch = self.batch_after(case, progress, seeded_end);
        } else if method != Method::Tracing {
            progress.guided_turns += 1;
        }
        let share = share_of_time.max((case + guided_cases) as f64 / end as f64);
        Some(Turn { method, case, batch, audience: Audience::All, share })
    }

    /// Takes the small cases that follow a small one.
    fn batch_after(&self, first: u64, progress: &mut Progress, end: u64) -> Vec<u64> {
        if self.plan.is_large(first) {
            return Vec::new();
        }
        let following = (progress.turns..).map(|turn| self.shard.position(turn));
        let small = following.take_while(|&case| case < end && !self.plan.is_large(case));
        let batch: Vec<u64> = small.take(progress.cases_in_a_turn as usize - 1).collect();
        progress.turns += batch.len() as u64;
        batch
    }

    fn next_case(&self, progress: &mut Progress, end: u64) -> Option<u64> {
        let all_time = self.start.elapsed() * self.jobs as u32;
        let seeded_time = all_time.saturating_sub(progress.guided_time);
        // A count of cases promises those very cases.
        let may_be_large =
            self.options.counts_cases() || progress.large_time <= seeded_time.mul_f64(LARGE_SHARE);
        if may_be_large && let Some(case) = progress.waiting.pop_front() {
            return Some(case);
        }
        loop {
            let case = self.shard.position(progress.turns);
            if case >= end {
                return progress.waiting.pop_front();
            }
            progress.turns += 1;
            if may_be_large || !self.plan.is_large(case) {
                return Some(case);
            }
            self.leave_out(case, progress);
        }
    }

    /// For a later case of a turn. If there is no time for it, it counts as left out.
    pub fn has_time_for(&self, case: u64, time_lost: Duration) -> bool {
        let has_time = self.share_of_time(time_lost) < 1.0;
        if !has_time {
            self.leave_out(case, &mut lock(&self.progress));
        }
        has_time
    }

    fn leave_out(&self, case: u64, progress: &mut Progress) {
        progress.first_left_out =
            Some(progress.first_left_out.map_or(case, |first| first.min(case)));
        if self.plan.fixed_cases.contains_key(&case) {
            progress.waiting.push_back(case);
        }
    }

    /// Takes note of what a turn has cost.
    pub fn charge(&self, turn: &Turn, time: Duration) {
        let is_large = turn.method == Method::Seeded && self.plan.is_large(turn.case);
        let is_counted = self.options.counts_cases();
        let progress = &mut *lock(&self.progress);
        // Methods that share a count of cases take turns in an order that no clock may change.
        if turn.method == Method::Seeded && !is_large && !(is_counted && self.is_guided) {
            let time_of_a_case = time / (1 + turn.batch.len() as u32);
            progress.cases_in_a_turn = cases_in_a_turn(progress.cases_in_a_turn, time_of_a_case);
        }
        if is_counted {
            return progress.shares.charge(turn.method, turn.method.nominal_cost());
        }
        // One slow large case must not use up the head start of the small ones.
        if !(is_large && progress.shares.is_in_head_start()) {
            progress.shares.charge(turn.method, time);
        }
        if is_large {
            progress.large_time += time;
        } else if turn.method != Method::Seeded {
            progress.guided_time += time;
        }
    }

    /// The first case that was not run in its turn.
    pub fn first_left_out(&self) -> Option<u64> {
        lock(&self.progress).first_left_out
    }

    /// The turns that a default search still takes when its time is up. However slow the machine,
    /// the largest size and the listed tests are tried.
    pub fn overtime(&self) -> impl Fn() -> Option<Turn> + Sync {
        let fixed_cases = &self.plan.fixed_cases;
        let progress = &mut *lock(&self.progress);
        let mut left = Vec::new();
        if self.is_default() && self.options.steering != Steering::Slowest {
            let later =
                fixed_cases.range(self.shard.position(progress.turns)..).map(|(case, _)| *case);
            left.extend(progress.waiting.drain(..));
            left.extend(later.filter(|&case| self.shard.holds(case)));
            progress.first_left_out.get_or_insert(self.shard.position(progress.turns));
        }
        left.sort_by_key(|case| !fixed_cases[case].is_essential);
        let turns = left.into_iter().map(move |case| {
            let is_essential = fixed_cases[&case].is_essential;
            let audience = if is_essential { Audience::All } else { Audience::MustFail };
            Turn { method: Method::Seeded, case, batch: Vec::new(), audience, share: 1.0 }
        });
        let turns = Mutex::new(turns);
        move || if self.start.elapsed() < OVERTIME { lock(&turns).next() } else { None }
    }
}

/// As many as fit in the time of a batch. It grows step by step, so an early find is not held up.
fn cases_in_a_turn(so_far: u32, time_of_a_case: Duration) -> u32 {
    let fitting = BATCH_TIME.div_duration_f64(time_of_a_case) as u32;
    fitting.clamp(1, MOST_CASES_IN_A_TURN.min(so_far + 1))
}

#[cfg(test)]
mod tests {
    use jurykit_engine::Mode;
    use jurykit_spec::Spec;

    use super::*;
    use crate::CaseOptions;

    fn options() -> Options {
        Options {
            cases: CaseOptions { seed: 1, filter: None, generator: None, mode: Mode::Warm },
            first_case: 0,
            max_cases: None,
            max_time: None,
            shard: None,
            steering: Steering::Blind,
            brute_reference: false,
            no_shrink: false,
            keep: false,
            out: "finds".into(),
        }
    }

    /// Calls `test` with a schedule for arrays of up to 100,000 values.
    fn with_schedule<T>(options: Options, test: impl FnOnce(&Schedule) -> T) -> T {
        let spec = Spec::parse("line n: 1..100000\nline a[n]: 1..9").unwrap();
        let plan = Plan::of_spec(&spec, &options.cases);
        test(&Schedule::start(&options, &plan, &[Method::Seeded], 1))
    }

    fn charge_an_hour(schedule: &Schedule, case: u64) {
        let method = Method::Seeded;
        let turn = Turn { method, case, batch: Vec::new(), audience: Audience::All, share: 0.0 };
        schedule.charge(&turn, Duration::from_secs(3600));
    }

    fn next_cases(schedule: &Schedule, count: usize) -> Vec<u64> {
        let turns = std::iter::from_fn(|| schedule.next(Duration::MAX));
        turns.take(count).map(|turn| turn.case).collect()
    }

    #[test]
    fn a_shard_takes_its_own_cases_until_their_number_or_the_time_runs_out() {
        for (shard, first_case, max_time, cases) in [
            ("2/3", 0, None, &[1, 4, 7][..]),
            ("3/3", 0, None, &[2, 5]),
            ("2/3", 2, None, &[4, 7]),
            ("1/1", 7, None, &[7]),
            ("1/1", 0, Some(Duration::from_nanos(1)), &[]),
        ] {
            let shard = Some(shard.parse().unwrap());
            let options = Options { shard, first_case, max_cases: Some(8), max_time, ..options() };
            assert_eq!(with_schedule(options, |schedule| next_cases(schedule, 9)), cases);
        }
    }

    #[test]
    fn quick_small_cases_come_in_batches_and_each_case_comes_once() {
        let turns_at = |time_of_a_turn| {
            with_schedule(Options { max_cases: Some(3000), ..options() }, |schedule| {
                let mut cases = Vec::new();
                let mut turns = 0;
                while let Some(turn) = schedule.next(Duration::ZERO) {
                    let has_large = turn.cases().any(|case| schedule.plan.is_large(case));
                    assert!(turn.batch.is_empty() || !has_large);
                    cases.extend(turn.cases());
                    schedule.charge(&turn, time_of_a_turn);
                    turns += 1;
                }
                assert_eq!(cases, Vec::from_iter(0..3000));
                turns
            })
        };
        assert_eq!(turns_at(BATCH_TIME), 3000);
        assert!(turns_at(Duration::ZERO) < 500);
    }

    #[test]
    fn large_cases_wait_once_they_have_had_their_share_unless_the_cases_are_counted() {
        let large_among_next = |max_cases| {
            with_schedule(Options { max_cases, ..options() }, |schedule| {
                let first_large = (0..).find(|&case| schedule.plan.is_large(case)).unwrap();
                charge_an_hour(schedule, first_large);
                let cases = next_cases(schedule, 3000);
                cases.into_iter().filter(|&case| schedule.plan.is_large(case)).count()
            })
        };
        assert_eq!(large_among_next(None), 0);
        assert!(large_among_next(Some(3000)) > 50);
    }

    #[test]
    fn overtime_runs_the_fixed_cases_that_are_left_and_the_essential_ones_first() {
        with_schedule(options(), |schedule| {
            let fixed_cases = &schedule.plan.fixed_cases;
            let last = *fixed_cases.keys().last().unwrap();
            charge_an_hour(schedule, last);
            let mut run = next_cases(schedule, 500);
            let overtime: Vec<Turn> = std::iter::from_fn(schedule.overtime()).collect();
            assert!(overtime.is_sorted_by_key(|turn| turn.audience == Audience::MustFail));
            run.extend(overtime.iter().map(|turn| turn.case));
            for fixed_case in fixed_cases.keys() {
                assert_eq!(run.iter().filter(|case| *case == fixed_case).count(), 1);
            }
        });
        let timed = Options { max_time: Some(DEFAULT_TIME), ..options() };
        assert!(with_schedule(timed, |schedule| schedule.overtime()().is_none()));
    }
}
