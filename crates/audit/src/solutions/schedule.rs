//! Which mutant comes next. There is seldom time for all, so the solution that has had the least
//! time goes next, with the kind of mistake that has had the least.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use jurykit_engine::{Lane, Result, lock};
use jurykit_generators::Random;
use jurykit_runner::Program;

use super::fate::{Fate, Mutant, Suspect};
use super::original::Original;
use crate::bench::Bench;
use crate::mutation::Mistake;

/// Charged at the start of a trial, so that the other lanes do not all pick the same queue.
const ADVANCE: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Queue {
    /// Indices of mutations.
    waiting: Vec<usize>,
    spent: Duration,
}

/// For each solution, a queue for each kind of mistake.
struct Schedule(Vec<BTreeMap<Mistake, Queue>>);

impl Schedule {
    fn new<M: Iterator<Item = Mistake>>(solutions: impl Iterator<Item = M>, seed: u64) -> Schedule {
        let mut random = Random::named("mutants", seed);
        let queues = solutions.map(|mistakes| {
            let mut queues: BTreeMap<Mistake, Queue> = BTreeMap::new();
            mistakes.enumerate().for_each(|(index, mistake)| {
                queues.entry(mistake).or_default().waiting.push(index)
            });
            queues.values_mut().for_each(|queue| random.shuffle(&mut queue.waiting));
            queues
        });
        Schedule(queues.collect())
    }

    /// A solution's index, and that of one of its mutations.
    fn next(&mut self) -> Option<(usize, usize)> {
        let busy = self
            .0
            .iter_mut()
            .enumerate()
            .filter(|(_, queues)| queues.values().any(|queue| !queue.waiting.is_empty()));
        let (solution, queues) = busy
            .min_by_key(|(_, queues)| queues.values().map(|queue| queue.spent).sum::<Duration>())?;
        let queue = queues
            .values_mut()
            .filter(|queue| !queue.waiting.is_empty())
            .min_by_key(|queue| queue.spent)?;
        queue.spent += ADVANCE;
        Some((solution, queue.waiting.pop()?))
    }

    fn charge(&mut self, solution: usize, mistake: Mistake, time: Duration) {
        self.0[solution].entry(mistake).or_default().spent += time;
    }
}

/// The fate of each mutation of each solution.
pub fn try_mutants(bench: &Bench, originals: &[Original]) -> Result<Vec<Vec<Fate>>> {
    let session = bench.jury.session;
    let mistakes =
        originals.iter().map(|original| original.mutations.iter().map(|mutation| mutation.mistake));
    let schedule = Mutex::new(Schedule::new(mistakes, bench.options.seed));
    let total: usize = originals.iter().map(|original| original.mutations.len()).sum();
    let (tried, failure) = (Mutex::new(BTreeMap::new()), Mutex::new(None));
    let next = || lock(&schedule).next().filter(|_| !bench.is_over() && lock(&failure).is_none());

    session.report("trying mutants", 0, bench.share().min(1.0));
    session.on_lanes(session.settings.jobs, |lane| {
        while let Some((solution, index)) = next() {
            let (start, original) = (Instant::now(), &originals[solution]);
            let fate = try_mutant(bench, lane, original, index).unwrap_or_else(|error| {
                lock(&failure).get_or_insert(error);
                Fate::Untried
            });
            lock(&schedule).charge(solution, original.mutations[index].mistake, start.elapsed());
            let mut tried = lock(&tried);
            tried.insert((solution, index), fate);
            let share = bench.share().max(tried.len() as f64 / total as f64);
            session.report("trying mutants", tried.len() as u64, share.min(1.0));
        }
    })?;
    lock(&failure).take().map_or(Ok(()), Err)?;
    let mut tried = lock(&tried);
    let fates = originals.iter().enumerate().map(|(solution, original)| {
        (0..original.mutations.len())
            .map(|index| tried.remove(&(solution, index)).unwrap_or(Fate::Untried))
            .collect()
    });
    Ok(fates.collect())
}

fn try_mutant(bench: &Bench, lane: &mut Lane, original: &Original, index: usize) -> Result<Fate> {
    let Some(right) = original.program(bench).filter(|_| !bench.is_over()) else {
        return Ok(Fate::Untried);
    };
    let text = original.mutations[index].apply(&original.text);
    let Some(program) = original.build(bench, &text, false)? else {
        return Ok(Fate::Unbuilt);
    };
    if is_same_code(&program, right) {
        return Ok(Fate::Alike);
    }
    let name = format!("a mutant of {}", original.solution.name);
    Suspect {
        bench,
        program,
        name: &name,
        mutant: Some(Mutant { original, right, text }),
        until: 1.0,
    }
    .fate(lane)
}

/// A change in code that is never used, for one, leaves the executable as it was.
fn is_same_code(a: &Program, b: &Program) -> bool {
    let code = |program: &Program| fs::read(program.static_binary()?).ok();
    code(a).is_some_and(|a| Some(a) == code(b))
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
            let (solution, index) = schedule.next().unwrap();
            schedule.charge(
                solution,
                mistakes[index],
                Duration::from_secs([10, 1][solution]) - ADVANCE,
            );
            *counts.entry((solution, mistakes[index])).or_insert(0) += 1;
        }
        assert_eq!(counts.into_values().collect::<Vec<_>>(), [5, 5, 50, 50]);
    }
}
