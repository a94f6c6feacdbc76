//! Inputs on which common hash tables and sorts take quadratic time.

use std::cmp::Ordering;

use crate::Error;
use crate::error::{check_size, ensure};

/// The bucket counts that GCC's `unordered_map` grows through, each once the one before is full.
const GCC_BUCKETS: [u64; 21] = [
    1, 13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061,
    712697, 1447153, 2938679, 5967347, 12117689,
];

/// `count` different keys in `1..=max` that GCC's `unordered_map` and `unordered_set` are slow
/// to insert, in this order. Takes O(count).
///
/// The keys crowd into as few buckets as `max` allows, at the table size where that costs most.
/// With `max` at least 2 · count² they share one, and inserting takes Θ(count²); with less, chains
/// are about `max / count` long. A table with `reserve` or a hash of its own is not affected.
///
/// # Errors
/// If `count` exceeds `max`.
pub fn anti_unordered_map(count: usize, max: u64) -> Result<Vec<u64>, Error> {
    let wanted = count as u64;
    ensure!(wanted <= max, "cannot make {count} distinct keys from 1 to {max}");
    check_size(count, "keys")?;
    let work = |sizes: &&[u64]| {
        let inserted = wanted.min(sizes[1]);
        let before = sizes[0];
        inserted.saturating_sub(before) * (max / sizes[1]).min((inserted + before) / 2)
    };
    let buckets = GCC_BUCKETS.windows(2).rev().max_by_key(work).map_or(1, |sizes| sizes[1]);
    let chain = |first: u64| (first..=max).step_by(buckets as usize);
    Ok((1..=buckets).flat_map(chain).take(count).collect())
}

/// `count` keys in `1..=max`, with repeats, that CPython's `dict` and `Counter` take Θ(count²)
/// to count, in this order. Takes O(count).
///
/// The first half fills the slots that a search for the key 1 visits; the second half is that
/// key, over and over. A `set` searches in another order, and is not affected.
///
/// # Errors
/// If `max` is too small to name those slots. Twice `count`, or 9 if that is more, is enough.
pub fn anti_python_dict(count: usize, max: u64) -> Result<Vec<u64>, Error> {
    check_size(count, "keys")?;
    let blockers = count / 2;
    // A table doubles once two thirds of it are full.
    let slots = (3 * (blockers as u64 + 1)).div_ceil(2).next_power_of_two().max(8);
    ensure!(slots < max, "{count} keys against a dict need values up to {}", slots + 1);
    // A key lands on its remainder, which the keys 0 and 1 must leave to stand-ins.
    let visited = std::iter::successors(Some(1), |slot| Some((5 * slot + 1) % slots));
    let blocker = |slot| if slot <= 1 { slots + slot } else { slot };
    let mut keys: Vec<u64> = visited.take(blockers).map(blocker).collect();
    keys.resize(count, 1);
    Ok(keys)
}

/// How a quicksort of the places `low..=high` chooses its pivot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pivot {
    /// The value at `(low + high) / 2`.
    Middle,
    /// The median of the values at `low`, `(low + high) / 2` and `high`.
    MedianOfThree,
}

/// A permutation of `0..n` on which the textbook quicksort, with Hoare's partition and this
/// pivot, takes Θ(n²). Takes O(n).
///
/// Sorted input already defeats a pivot at either end. For any other sort, see [`anti_sort`].
pub fn anti_quicksort(n: usize, pivot: Pivot) -> Vec<usize> {
    // Follows the sort, giving the places that it looks at the smallest values not yet used. Each
    // partition then makes one swap, and splits off only those.
    let split_off = match pivot {
        Pivot::Middle => 1,
        Pivot::MedianOfThree => 2,
    };
    let mut origin: Vec<usize> = (0..n).collect();
    for low in (0..n.saturating_sub(split_off)).step_by(split_off) {
        origin.swap(low + split_off - 1, (low + n - 1) / 2);
    }
    let mut values = vec![0; n];
    for (value, place) in origin.into_iter().enumerate() {
        values[place] = value;
    }
    values
}

/// A permutation of `0..n` made against a given sort, by McIlroy's "A Killer Adversary for
/// Quicksort" (1999). Takes as long as the sort then does.
///
/// `sort` must order the items with the comparison that it is given, and act the same on every
/// run. The values are settled only as it looks at them, so that each pivot turns out small. Any
/// quicksort that picks its pivot from O(1) items then takes Θ(n²).
///
/// ```
/// let values = jurykit_generators::anti_sort(100, |items, compare| {
///     items.sort_unstable_by(|&a, &b| compare(a, b));
/// });
/// assert_eq!(values.len(), 100);
/// ```
pub fn anti_sort(
    n: usize,
    sort: impl FnOnce(&mut [usize], &mut dyn FnMut(usize, usize) -> Ordering),
) -> Vec<usize> {
    // `n` stands for a value not yet settled, which is larger than all that are.
    let mut values = vec![n; n];
    let mut settled = 0;
    let mut likely_pivot = 0;
    let mut settle = |value: &mut usize| {
        *value = settled;
        settled += 1;
    };
    sort(&mut Vec::from_iter(0..n), &mut |a, b| {
        if values[a] == n && values[b] == n {
            settle(&mut values[if a == likely_pivot { a } else { b }]);
        }
        if let Some(open) = [a, b].into_iter().find(|&item| values[item] == n) {
            likely_pivot = open;
        }
        values[a].cmp(&values[b])
    });
    values.iter_mut().filter(|value| **value == n).for_each(settle);
    values
}
