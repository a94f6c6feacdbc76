//! Seeking a program's slowest input, by climbing over sketches at two sizes.
//!
//! A sketch gives each variable a shape, and can be drawn at any size. To climb is to vary the best
//! sketch so far, and keep the variant if it is slower.
//!
//! At a small size a run is cheap, and its cost is counted, so thousands of sketches can be
//! compared. At the full size it is timed, which also shows what a count cannot, such as the work of
//! library calls. The small climb hands each new best to the full one.
//!
//! It starts no program. The caller asks for a sketch, runs it, and says what it cost.

use std::time::Duration;

use jurykit_engine::Data;
use jurykit_generators::Random;
use jurykit_runner::Trace;
use jurykit_spec::{Filter, Sketch, Spec};

use super::records::{Records, Score};
use super::scores;
use crate::cases::recipe::with_pins;

/// In values. Here a quadratic step already outweighs reading the input.
pub(super) const SMALL_SIZE: u64 = 3000;
/// The most values that a search puts in an input. A spec may allow absurd sizes, and one such
/// input would take all the time and memory. This is room for a list of 10^7, and its counts.
pub const FULL_SIZE: u64 = 10_000_100;
/// A sketch must beat the last one handed on by a tenth, or each lucky seed would cost a full run.
const LEAD_TO_BE_TIMED: f64 = 1.1;
/// Times that differ by less than this and a tenth say nothing, and then the counts decide.
const TIMING_NOISE: Duration = Duration::from_millis(2);

#[derive(Default)]
pub(super) struct Climb {
    /// A sketch that leads on one branch may grow faster than the one that leads on all together.
    records: Records<Sketch>,
    costliest: Option<(u64, Sketch)>,
    /// The last sketch that was handed on, with its count.
    handed_on: Option<(u64, Sketch)>,
    untimed: Option<Sketch>,
    has_timed_largest: bool,
    slowest: Option<Timed>,
}

/// A run at the full size.
pub(super) struct Timed {
    pub sketch: Sketch,
    pub time: Duration,
    /// The time by which it is ranked.
    merit: Duration,
}

impl Climb {
    pub fn next_small(&mut self, spec: &Spec, random: &mut Random) -> Sketch {
        let parent = match random.below(3) {
            0 => self.costliest.as_ref().map(|(_, sketch)| sketch),
            1 => self.records.pick(random),
            _ => None,
        };
        near_or_new(spec, parent, random)
    }

    /// `trace` is `None` if the run did not even end at the small size.
    pub fn learn_small(&mut self, sketch: Sketch, trace: Option<&Trace>) {
        let Some(trace) = trace else {
            self.untimed = Some(sketch);
            return;
        };
        self.records.offer(&scores::of_counts(trace), 0, || sketch.clone());
        let cost = trace.cost();
        let to_beat =
            self.handed_on.as_ref().map_or(0.0, |(cost, _)| *cost as f64 * LEAD_TO_BE_TIMED);
        if cost as f64 > to_beat {
            self.handed_on = Some((cost, sketch.clone()));
            self.untimed = Some(sketch.clone());
        }
        // An equal cost lets the climb drift over what makes no difference so far.
        if self.costliest.as_ref().is_none_or(|(most, _)| cost >= *most) {
            self.costliest = Some((cost, sketch));
        }
    }

    /// A great answer is often a long way or a deep tree, on which other programs are slow.
    pub fn learn_answer(&mut self, sketch: &Sketch, answer: &[u8]) {
        let value = scores::size_of_answer(answer) as u64;
        if value > 0 {
            let score = Score { feature: Trace::BRANCHES, value };
            self.records.offer(&[score], 0, || sketch.clone());
        }
    }

    /// Whether the small climb has come to a sketch that waits to be timed.
    pub fn has_untimed(&self) -> bool {
        self.untimed.is_some()
    }

    pub fn next_full(&mut self, spec: &Spec, random: &mut Random) -> Sketch {
        if !std::mem::replace(&mut self.has_timed_largest, true) {
            return spec.largest_sketch(random);
        }
        if let Some(sketch) = self.untimed.take() {
            return sketch;
        }
        let parent = match random.below(8) {
            0 => match self.records.pick(random) {
                Some(sketch) => return sketch.clone(),
                None => None,
            },
            1 => self.costliest.as_ref().map(|(_, sketch)| sketch),
            2..=4 => self.slowest.as_ref().map(|slowest| &slowest.sketch),
            _ => None,
        };
        near_or_new(spec, parent, random)
    }

    pub fn learn_full(&mut self, sketch: Sketch, time: Duration) {
        let has_best_count = self.handed_on.as_ref().is_some_and(|(_, best)| *best == sketch);
        let merit =
            if has_best_count { time.mul_f64(LEAD_TO_BE_TIMED) + TIMING_NOISE } else { time };
        if self.slowest.as_ref().is_none_or(|slowest| merit > slowest.merit) {
            self.slowest = Some(Timed { sketch, time, merit });
        }
    }

    /// The sketch with the highest count in all, and then those that hold some other record.
    pub fn leaders(&self) -> impl Iterator<Item = &Sketch> {
        self.costliest.iter().map(|(_, sketch)| sketch).chain(self.records.highest_first())
    }

    pub fn slowest(&self) -> Option<&Timed> {
        self.slowest.as_ref()
    }
}

/// What a full-size input was made by.
pub(crate) fn origin(spec: &Spec, filter: &Filter, sketch: &Sketch, input: &Data) -> String {
    let pins = input.bytes().map(|input| spec.describe(filter, sketch, &input));
    with_pins("the search for slow inputs", &pins.unwrap_or_default())
}

fn near_or_new(spec: &Spec, parent: Option<&Sketch>, random: &mut Random) -> Sketch {
    match parent {
        Some(parent) => spec.sketch_near(parent, random),
        None => spec.sketch(&[], random),
    }
}

#[cfg(test)]
mod tests {
    use jurykit_runner::Branch;

    use super::*;

    /// The steps of a search that compares a word with each place of a text, from its end.
    fn steps_of_naive_search(input: &[u8]) -> u32 {
        let [text, word] = [0, 1].map(|line| input.split(|&byte| byte == b'\n').nth(line).unwrap());
        let matched = |part: &[u8]| part.iter().zip(word).rev().take_while(|(a, b)| a == b).count();
        text.windows(word.len()).map(|part| 1 + matched(part) as u32).sum()
    }

    #[test]
    fn a_sketch_that_is_costly_when_small_is_timed_next_and_is_mostly_quadratic_when_large() {
        let spec = Spec::parse("line text: /[a-z]{1,4000}/\nline word: /[a-z]{1,4000}/").unwrap();
        let steps = |sketch: &Sketch, size| {
            steps_of_naive_search(&spec.draw(&Filter::default(), sketch, size).unwrap())
        };
        let gets_there = |&seed: &u64| {
            let random = &mut Random::new(seed);
            let mut climb = Climb::default();
            for _ in 0..2000 {
                let sketch = climb.next_small(&spec, random);
                let branches = vec![Branch { site: 0, count: steps(&sketch, 300) }];
                climb.learn_small(sketch, Some(&Trace { branches, comparisons: Vec::new() }));
            }
            let [largest, costliest] = [(); 2].map(|()| climb.next_full(&spec, random));
            assert!(steps(&largest, FULL_SIZE) < 10_000);
            steps(&costliest, FULL_SIZE) > 3_000_000
        };
        // The best small sketch does not always scale, which is why the full climb varies it.
        assert!((1..=8).filter(gets_there).count() > 4);
    }

    #[test]
    fn times_alone_are_climbed_too() {
        let spec = Spec::parse("line a[20]: 0..1000\nline b[20]: 0..1000").unwrap();
        let random = &mut Random::new(1);
        let mut climb = Climb::default();
        for _ in 0..300 {
            let sketch = climb.next_full(&spec, random);
            let input = spec.draw(&Filter::default(), &sketch, u64::MAX).unwrap();
            climb.learn_full(sketch, Duration::from_millis(input.len() as u64));
        }
        assert_eq!(climb.slowest().unwrap().time, Duration::from_millis(2 * 20 * 5));
    }
}
