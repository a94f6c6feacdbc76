//! Which case a search runs next, and when it stops. All that the clock decides is here.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use jurykit_engine::lock;
use jurykit_results::Shard;

use crate::Options;
use crate::plan::{Fixture, Plan};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// A default search goes on for at most this long to run the fixtures that it still needs.
const OVERTIME: Duration = Duration::from_secs(60);

/// Which candidates run on a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Audience {
    /// All that no earlier case has caught.
    All,
    /// Those that must fail, and that nothing has caught yet.
    MustFail,
}

/// One case to run.
pub(crate) struct Turn {
    pub case: u64,
    pub audience: Audience,
    /// How much of the search is done, from 0 to 1.
    pub share: f64,
}

pub(crate) struct Schedule {
    pub start: Instant,
    shard: Shard,
    /// Whether the user has set no limit of cases or time.
    is_default: bool,
    time: Duration,
    end: u64,
    turns_taken: AtomicU64,
}

impl Schedule {
    pub fn start(options: &Options, plan: &Plan) -> Schedule {
        let is_default = options.max_cases.is_none() && options.max_time.is_none();
        Schedule {
            start: Instant::now(),
            shard: options.shard.unwrap_or(Shard::WHOLE),
            is_default,
            time: if is_default { DEFAULT_TIME } else { options.max_time.unwrap_or(Duration::MAX) },
            end: options.max_cases.unwrap_or(u64::MAX).min(plan.end()),
            turns_taken: AtomicU64::new(0),
        }
    }

    /// The next case in order. `time_lost` has gone to waiting for a brute force.
    pub fn next(&self, time_lost: Duration) -> Option<Turn> {
        // That waiting does not use up a default search, but can only double its length.
        let forgiven = if self.is_default { time_lost.min(DEFAULT_TIME) } else { Duration::ZERO };
        let share_of_time =
            self.start.elapsed().saturating_sub(forgiven).div_duration_f64(self.time);
        if share_of_time >= 1.0 {
            return None;
        }
        let case = self.shard.position(self.turns_taken.fetch_add(1, Relaxed));
        let share = share_of_time.max(case as f64 / self.end as f64);
        (case < self.end).then_some(Turn { case, audience: Audience::All, share })
    }

    /// The turns that a default search still takes when its time is up. However slow the machine,
    /// the largest size and the listed tests are tried.
    pub fn overtime(&self, fixtures: &BTreeMap<u64, Fixture>) -> impl Fn() -> Option<Turn> + Sync {
        let first_not_run = self.shard.position(self.turns_taken.load(Relaxed));
        let not_run = fixtures.range(first_not_run..);
        let mut left: Vec<_> =
            not_run.filter(|(case, _)| self.is_default && self.shard.holds(**case)).collect();
        left.sort_by_key(|(_, fixture)| !fixture.is_essential);
        let turns = left.into_iter().map(|(&case, fixture)| {
            let audience = if fixture.is_essential { Audience::All } else { Audience::MustFail };
            Turn { case, audience, share: 1.0 }
        });
        let turns = Mutex::new(turns);
        move || if self.start.elapsed() < OVERTIME { lock(&turns).next() } else { None }
    }
}

#[test]
fn a_shard_takes_its_own_cases_until_their_number_or_the_time_runs_out() {
    let cases = |shard: &str, time| {
        let schedule = Schedule {
            start: Instant::now() - Duration::from_secs(1),
            shard: shard.parse().unwrap(),
            is_default: false,
            time,
            end: 8,
            turns_taken: AtomicU64::new(0),
        };
        std::iter::from_fn(|| schedule.next(Duration::MAX))
            .map(|turn| turn.case)
            .collect::<Vec<_>>()
    };
    assert_eq!(cases("2/3", Duration::MAX), [1, 4, 7]);
    assert_eq!(cases("3/3", Duration::MAX), [2, 5]);
    assert_eq!(cases("1/1", Duration::from_secs(1)), [0; 0]);
}

#[test]
fn overtime_runs_the_essential_fixtures_first_and_only_in_a_default_search() {
    let recipe = crate::plan::Recipe::Edge { index: 0, size: 1 };
    let optional = Fixture { recipe, is_essential: false };
    let essential = Fixture { recipe, is_essential: true };
    let fixtures = BTreeMap::from([(3, essential), (20, optional), (30, essential)]);
    let mut schedule = Schedule {
        start: Instant::now(),
        shard: Shard::WHOLE,
        is_default: true,
        time: DEFAULT_TIME,
        end: u64::MAX,
        turns_taken: AtomicU64::new(10),
    };
    let turns = |schedule: &Schedule| -> Vec<_> {
        std::iter::from_fn(schedule.overtime(&fixtures)).map(|it| (it.case, it.audience)).collect()
    };
    assert_eq!(turns(&schedule), [(30, Audience::All), (20, Audience::MustFail)]);
    schedule.is_default = false;
    assert_eq!(turns(&schedule), []);
}
