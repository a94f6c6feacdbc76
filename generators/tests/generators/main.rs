//! The invariant and the fixed vector of every function, and the shipped generator programs.

mod adversaries;
mod frozen;
mod geometry;
mod graphs;
mod numbers;
mod program;
mod sequences;
mod shipped;
mod strings;

use std::collections::BTreeMap;
use std::fmt::Debug;

use jurykit_generators::Random;

/// Checks that `draw` has exactly this many outcomes, each within five standard deviations of
/// its fair share.
#[track_caller]
fn assert_uniform<T: Ord + Debug>(outcomes: usize, mut draw: impl FnMut(&mut Random) -> T) {
    let mut random = Random::new(1);
    let mut counts = BTreeMap::new();
    for _ in 0..400 * outcomes {
        *counts.entry(draw(&mut random)).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), outcomes, "{counts:?}");
    assert!(counts.values().all(|count| (300..=500).contains(count)), "{counts:?}");
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn all_different<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    sorted(Vec::from_iter(items)).is_sorted_by(|a, b| a < b)
}
