//! Which mutant comes next. There is seldom time for all, so the solution that has had the least
//! time goes next, from its queue that has had the least.

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use jurykit_engine::{Result, lock};
use jurykit_generators::Random;

use super::candidate::MutantOutcome;
use super::mutant::{Tried, try_mutant};
use super::original::Original;
use super::outcome::Round;
use super::shared_builds::SharedBuilds;
use crate::context::AuditContext;
use crate::mutation::Mistake;

/// Charged at the start of a trial, so that the other workers do not all pick the same queue.
const ADVANCE: Duration = Duration::from_millis(100);

/// The share of the time that each queue of small inputs gets before the others begin.
const START_OF_SMALL_ROUNDS: f64 = 0.1;

/// The mutants of one kind wait in one queue, and share one part of their solution's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum QueueKind {
    New(Mistake),
    /// Those that have acted like the original so far. A later round costs more, and tells less.
    Alike(Round),
}

impl QueueKind {
    fn round(self) -> Round {
        match self {
            // An overflow or a short array shows on large inputs alone.
            QueueKind::New(Mistake::Narrower | Mistake::Smaller) => Round::Whole,
            QueueKind::New(_) => Round::Glance,
            QueueKind::Alike(round) => round,
        }
    }
}

/// One trial of a mutant, by the indices of its solution and its mutation.
#[derive(Clone, Copy)]
struct Turn {
    solution: usize,
    mutation: usize,
    kind: QueueKind,
}

#[derive(Default)]
struct Queue {
    /// Indices of mutations.
    waiting: Vec<usize>,
    spent: Duration,
}

/// For each solution, a queue of each kind.
struct Schedule(Vec<BTreeMap<QueueKind, Queue>>);

impl Schedule {
    fn new<M: Iterator<Item = Mistake>>(solutions: impl Iterator<Item = M>, seed: u64) -> Schedule {
        let mut random = Random::named("mutants", seed);
        let mut of_solutions = Vec::new();
        for mistakes in solutions {
            let mut queues: BTreeMap<QueueKind, Queue> = BTreeMap::new();
            for (index, mistake) in mistakes.enumerate() {
                queues.entry(QueueKind::New(mistake)).or_default().waiting.push(index);
            }
            for queue in queues.values_mut() {
                random.shuffle(&mut queue.waiting);
            }
            of_solutions.push(queues);
        }
        Schedule(of_solutions)
    }

    /// One turn on large inputs can take as long as hundreds on small ones, so those get a start.
    fn hold_back_large_rounds(&mut self, time: Duration) {
        for queues in &mut self.0 {
            queues.entry(QueueKind::Alike(Round::Large)).or_default();
            for (_, queue) in queues.iter_mut().filter(|(kind, _)| !kind.round().is_small()) {
                queue.spent += time;
            }
        }
    }

    fn next(&mut self) -> Option<Turn> {
        let busy = self
            .0
            .iter_mut()
            .enumerate()
            .filter(|(_, queues)| queues.values().any(|queue| !queue.waiting.is_empty()));
        let (solution, queues) = busy
            .min_by_key(|(_, queues)| queues.values().map(|queue| queue.spent).sum::<Duration>())?;
        let (&kind, queue) = queues
            .iter_mut()
            .filter(|(_, queue)| !queue.waiting.is_empty())
            .min_by_key(|(_, queue)| queue.spent)?;
        queue.spent += ADVANCE;
        Some(Turn { solution, mutation: queue.waiting.pop()?, kind })
    }

    fn charge(&mut self, turn: Turn, time: Duration) {
        self.0[turn.solution].entry(turn.kind).or_default().spent += time;
    }

    fn put_off(&mut self, turn: Turn, round: Round) {
        self.0[turn.solution]
            .entry(QueueKind::Alike(round))
            .or_default()
            .waiting
            .push(turn.mutation);
    }
}

/// The outcome of each mutation of each solution.
pub fn try_mutants(
    context: &AuditContext,
    originals: &[Original],
) -> Result<Vec<Vec<MutantOutcome>>> {
    let session = context.jury.session;
    let mistakes =
        originals.iter().map(|original| original.mutations.iter().map(|mutation| mutation.mistake));
    let mut schedule = Schedule::new(mistakes, context.options.seed);
    schedule.hold_back_large_rounds(context.time.mul_f64(START_OF_SMALL_ROUNDS));
    let schedule = Mutex::new(schedule);
    let shared: Vec<SharedBuilds> = originals.iter().map(SharedBuilds::plan).collect();
    let total: usize = originals.iter().map(|original| original.mutations.len()).sum();
    let outcomes = Mutex::new(BTreeMap::new());
    let first_error = OnceLock::new();
    let next = || {
        if context.is_over() || first_error.get().is_some() { None } else { lock(&schedule).next() }
    };

    session.report("trying mutants", 0, context.share_used().min(1.0));
    session.on_workers(session.settings.jobs, |worker| {
        while let Some(turn) = next() {
            let start = Instant::now();
            let original = &originals[turn.solution];
            let shared = &shared[turn.solution];
            let round = turn.kind.round();
            let tried = match try_mutant(context, worker, original, shared, turn.mutation, round) {
                Ok(tried) => tried,
                Err(error) => {
                    first_error.get_or_init(|| error);
                    return;
                }
            };
            lock(&schedule).charge(turn, start.elapsed());
            let outcome = match tried {
                Tried::Fully(outcome) => outcome,
                Tried::Until(round) => {
                    lock(&schedule).put_off(turn, round);
                    continue;
                }
            };
            let mut outcomes = lock(&outcomes);
            outcomes.insert((turn.solution, turn.mutation), outcome);
            let share = context.share_used().max(outcomes.len() as f64 / total as f64);
            session.report("trying mutants", outcomes.len() as u64, share.min(1.0));
        }
    })?;
    if let Some(error) = first_error.into_inner() {
        return Err(error);
    }
    let mut outcomes = lock(&outcomes);
    let of_solutions = originals.iter().enumerate().map(|(solution, original)| {
        let outcome = |index| outcomes.remove(&(solution, index)).unwrap_or(MutantOutcome::Untried);
        (0..original.mutations.len()).map(outcome).collect()
    });
    Ok(of_solutions.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_solutions_and_common_mistakes_get_only_their_share_of_the_time() {
        let mistakes = [vec![Mistake::OffByOne; 900], vec![Mistake::Narrower; 100]].concat();
        let mut schedule =
            Schedule::new([mistakes.iter().copied(), mistakes.iter().copied()].into_iter(), 1);
        let mut counts = BTreeMap::new();
        for _ in 0..110 {
            let turn = schedule.next().unwrap();
            schedule.charge(turn, Duration::from_secs([10, 1][turn.solution]) - ADVANCE);
            *counts.entry((turn.solution, mistakes[turn.mutation])).or_insert(0) += 1;
        }
        assert_eq!(counts.into_values().collect::<Vec<_>>(), [5, 5, 50, 50]);
    }

    #[test]
    fn large_rounds_wait_and_a_mutant_that_is_put_off_comes_again() {
        let mistakes = [Mistake::Narrower, Mistake::Operator, Mistake::Operator];
        let mut schedule = Schedule::new([mistakes.into_iter()].into_iter(), 1);
        schedule.hold_back_large_rounds(Duration::from_secs(5));
        let first = schedule.next().unwrap();
        schedule.put_off(first, Round::Large);
        let rest: Vec<Turn> = std::iter::from_fn(|| schedule.next()).collect();
        let rounds = rest.iter().map(|turn| turn.kind.round());
        assert!(rounds.eq([Round::Glance, Round::Whole, Round::Large]));
        assert_eq!(rest[2].mutation, first.mutation);
    }
}
