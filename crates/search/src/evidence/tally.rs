//! Counting what a search meets, in memory that does not grow with the number of cases.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};

use jurykit_results::MOST_COUNTED_EXACTLY;

/// A text that nearly all cases have is sure to be among the first few different ones.
const MOST_TEXTS_COUNTED: usize = 64;

/// The same in every run, so that a search can be repeated.
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

/// The number of different hashes. When there are too many to keep, only one in two is, then one in
/// four, and so on. The estimate is then good to about one per cent, in whatever order they come.
#[derive(Default)]
pub(crate) struct Distinct {
    kept: HashSet<u64>,
    halvings: u32,
}

impl Distinct {
    pub fn add(&mut self, hash: u64) {
        if hash.leading_zeros() >= self.halvings {
            self.kept.insert(hash);
        }
        if self.kept.len() as u64 > MOST_COUNTED_EXACTLY {
            self.halvings += 1;
            self.kept.retain(|hash| hash.leading_zeros() >= self.halvings);
        }
    }

    pub fn count(&self) -> u64 {
        let least = if self.halvings == 0 { 0 } else { MOST_COUNTED_EXACTLY + 1 };
        least.max((self.kept.len() as u64) << self.halvings)
    }
}

/// How often the first few different hashes have come.
#[derive(Default)]
pub(crate) struct Commonest {
    counts: HashMap<u64, u64>,
    pub total: u64,
}

impl Commonest {
    pub fn add(&mut self, hash: u64) {
        self.total += 1;
        if self.counts.len() < MOST_TEXTS_COUNTED || self.counts.contains_key(&hash) {
            *self.counts.entry(hash).or_default() += 1;
        }
    }

    pub fn count(&self) -> u64 {
        self.counts.values().copied().max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn distinct_among(numbers: impl Iterator<Item = u64>) -> Distinct {
        let mut distinct = Distinct::default();
        numbers.for_each(|number| distinct.add(hash(&number.to_le_bytes())));
        distinct
    }

    #[test]
    fn few_inputs_are_counted_exactly_and_many_nearly() {
        assert_eq!(distinct_among((0..3000).map(|number| number % 700)).count(), 700);
        let many = distinct_among((0..500_000).map(|number| number % 450_000));
        assert!((441_000..459_000).contains(&many.count()), "{}", many.count());
        assert!(many.kept.len() as u64 <= MOST_COUNTED_EXACTLY);
    }

    #[test]
    fn a_common_hash_is_counted_among_ever_new_ones() {
        let mut commonest = Commonest::default();
        (1..=10_000).for_each(|case| commonest.add(if case % 20 == 0 { case } else { 0 }));
        assert_eq!((commonest.count(), commonest.total), (9500, 10_000));
        assert_eq!(commonest.counts.len(), MOST_TEXTS_COUNTED);
    }
}
