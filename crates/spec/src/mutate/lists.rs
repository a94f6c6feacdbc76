//! Changes to a list of anything: numbers, strings or letters.

use std::ops::Range;

use jurykit_generators::Random;

const MOST_INSERTIONS: usize = 3;
const LONGEST_NEW_RUN: usize = 3;

/// Changes the order of some items, or copies some over others.
pub(super) fn rearrange<T: Clone + Ord>(items: &mut [T], random: &mut Random) {
    let block = block_of(items.len(), random);
    if block.is_empty() {
        return;
    }
    let other = random.int(0..=items.len() - block.len());
    match random.below(5) {
        0 => items.swap(block.start, other),
        1 => items[block].reverse(),
        2 => items[block].sort(),
        3 => {
            let item = items[other].clone();
            items[block].fill(item);
        }
        _ => {
            let copy = items[block].to_vec();
            items[other..other + copy.len()].clone_from_slice(&copy);
        }
    }
}

/// Makes one slip in a word that is not empty, as a typist would.
pub(super) fn misspell(word: &mut Vec<u8>, letter: u8, random: &mut Random) {
    let last = word.len() - 1;
    let at = random.int(0..=last);
    match random.below(4) {
        0 => word.swap(at, last.min(at + 1)),
        1 => word[at] = letter,
        2 => word.insert(at, letter),
        _ => drop(word.remove(at)),
    }
}

/// A change that can be made alike to several lists of one length.
pub(super) enum Splice {
    Remove(Range<usize>),
    Copy {
        block: Range<usize>,
        to: usize,
    },
    Reverse(Range<usize>),
    /// One new item, at each of these places of the old list. They are in falling order.
    Insert(Vec<usize>),
}

impl Splice {
    pub fn draw(length: usize, random: &mut Random) -> Self {
        let block = block_of(length, random);
        match random.below(8) {
            0..=1 => Self::Remove(block),
            2 => Self::Copy { to: block.end, block },
            3 => Self::Copy { block, to: gap_of(length, random) },
            4 => Self::Reverse(block),
            _ => {
                let mut places = Vec::new();
                for _ in 0..random.weighted(1..=MOST_INSERTIONS, -1) {
                    let run = random.weighted(1..=LONGEST_NEW_RUN, -1);
                    places.extend(std::iter::repeat_n(gap_of(length, random), run));
                }
                places.sort_unstable_by(|a, b| b.cmp(a));
                Self::Insert(places)
            }
        }
    }

    /// About where it changes a list.
    pub fn place(&self) -> usize {
        match self {
            Self::Remove(block) | Self::Reverse(block) => block.start,
            Self::Copy { to, .. } => *to,
            Self::Insert(places) => places[0],
        }
    }

    pub fn apply<T: Clone>(&self, items: &mut Vec<T>, new: T) {
        match self {
            Self::Remove(block) => drop(items.drain(block.clone())),
            Self::Copy { block, to } => {
                let copy = items[block.clone()].to_vec();
                items.splice(*to..*to, copy);
            }
            Self::Reverse(block) => items[block.clone()].reverse(),
            Self::Insert(places) => places.iter().for_each(|&at| items.insert(at, new.clone())),
        }
    }
}

/// Some neighbours in a list: most often few, and none only if it is empty.
fn block_of(length: usize, random: &mut Random) -> Range<usize> {
    let size = random.log_uniform(length.min(1)..=length);
    let start = gap_of(length - size, random);
    start..start + size
}

/// A place between two items or, as often, at an end. Most programs treat the ends apart.
fn gap_of(length: usize, random: &mut Random) -> usize {
    if random.chance(1, 2) { *random.pick(&[0, length]) } else { random.int(0..=length) }
}
