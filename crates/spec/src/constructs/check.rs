//! Whether a construct holds, and which item is to blame if it does not.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Holds,
    /// No single item is to blame.
    Broken,
    /// This place in the lists, counted from 0, is the first that shows it.
    BrokenAt(usize),
}

impl Check {
    pub fn unless_broken_at(place: Option<usize>) -> Self {
        place.map_or(Self::Holds, Self::BrokenAt)
    }

    /// Checks that no two of `count` places compare equal, in O(n log n).
    pub fn no_repeat(count: usize, compare: impl Fn(usize, usize) -> Ordering) -> Self {
        // An input is at most 1 GiB, so its places fit in 32 bits, which halves the memory.
        let mut places: Vec<u32> = (0..count as u32).collect();
        places.sort_unstable_by(|&a, &b| compare(a as usize, b as usize).then(a.cmp(&b)));
        let repeats =
            places.windows(2).filter(|pair| compare(pair[0] as usize, pair[1] as usize).is_eq());
        Self::unless_broken_at(repeats.map(|pair| pair[1] as usize).min())
    }
}
