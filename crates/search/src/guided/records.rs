//! Keeping the inputs that hold a record.
//!
//! A feature is one thing that can be measured in a run, such as how often it takes some branch.
//! The input with the highest value for a feature holds its record.

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};

use jurykit_generators::Random;

/// Of this many entries taken at random, the one whose picks have cost least is picked. So a new
/// entry is soon built on, and a small one more often than a large one.
const RIVALS: usize = 4;
/// Most records soon cannot be improved. So half of the picks go to the holders of the records that
/// were improved last, as those still lead somewhere.
const LATEST_RECORDS: usize = 24;

/// The value of one feature in one run. More is better.
#[derive(Clone, Copy)]
pub(super) struct Score {
    /// An index into a table of all features.
    pub feature: usize,
    pub value: u64,
}

#[derive(Clone, Copy)]
struct Record {
    /// Of two inputs with one value, the smaller has more room to go further.
    standing: (u64, Reverse<u64>),
    holder: u64,
}

struct Entry<T> {
    id: u64,
    item: T,
    records: usize,
    size: u64,
    picks: u64,
}

/// An item stays for as long as it holds a record.
pub(super) struct Records<T> {
    by_feature: Vec<Option<Record>>,
    /// In the order of their ids.
    entries: Vec<Entry<T>>,
    next_id: u64,
    /// The features whose records were improved last, the latest last.
    improved: VecDeque<usize>,
}

impl<T> Default for Records<T> {
    fn default() -> Self {
        Records {
            by_feature: Vec::new(),
            entries: Vec::new(),
            next_id: 0,
            improved: VecDeque::new(),
        }
    }
}

impl<T> Records<T> {
    /// Keeps an item if it sets a record, and says whether it did.
    pub fn offer(&mut self, scores: &[Score], size: u64, item: impl FnOnce() -> T) -> bool {
        let id = self.next_id;
        let mut records = 0;
        for &Score { feature, value } in scores {
            if feature >= self.by_feature.len() {
                self.by_feature.resize(feature + 1, None);
            }
            let standing = (value, Reverse(size));
            let record = &mut self.by_feature[feature];
            if record.is_some_and(|record| record.standing >= standing) {
                continue;
            }
            match record.replace(Record { standing, holder: id }) {
                Some(old) if old.holder == id => continue,
                Some(old) => {
                    if old.standing.0 < value {
                        self.note_improved(feature);
                    }
                    let loser = self.index_of(old.holder);
                    self.entries[loser].records -= 1;
                }
                None => {}
            }
            records += 1;
        }
        if records > 0 {
            self.entries.retain(|entry| entry.records > 0);
            self.entries.push(Entry { id, item: item(), records, size, picks: 0 });
            self.next_id += 1;
        }
        records > 0
    }

    fn note_improved(&mut self, feature: usize) {
        self.improved.retain(|&other| other != feature);
        self.improved.push_back(feature);
        if self.improved.len() > LATEST_RECORDS {
            self.improved.pop_front();
        }
    }

    fn index_of(&self, id: u64) -> usize {
        self.entries.partition_point(|entry| entry.id < id)
    }

    pub fn items(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|entry| &entry.item)
    }

    /// The items, in the order of the highest record that each holds.
    pub fn highest_first(&self) -> impl Iterator<Item = &T> {
        let mut records: Vec<&Record> = self.by_feature.iter().flatten().collect();
        records.sort_by_key(|record| Reverse(record.standing));
        let mut seen = HashSet::new();
        records.retain(|record| seen.insert(record.holder));
        records.into_iter().map(|record| &self.entries[self.index_of(record.holder)].item)
    }

    /// An item to build on, if there is any.
    pub fn pick(&mut self, random: &mut Random) -> Option<&T> {
        if !self.improved.is_empty() && random.chance(1, 2) {
            let feature = self.improved[random.int(0..=self.improved.len() - 1)];
            let holder = self.by_feature[feature]?.holder;
            return Some(&self.entries[self.index_of(holder)].item);
        }
        let last = self.entries.len().checked_sub(1)?;
        let rivals = (0..RIVALS).map(|_| random.int(0..=last));
        let cost = |entry: &Entry<T>| entry.picks * (1 + entry.size);
        let index = rivals.min_by_key(|&index| cost(&self.entries[index]))?;
        self.entries[index].picks += 1;
        Some(&self.entries[index].item)
    }
}

#[test]
fn an_item_stays_only_while_it_holds_a_record() {
    let mut records = Records::default();
    let mut offer = |item: char, values: [u64; 2], size| {
        let scores = [0, 1].map(|feature| Score { feature, value: values[feature] });
        records.offer(&scores, size, || item);
        records.entries.iter().map(|entry| entry.item).collect::<String>()
    };
    assert_eq!(offer('a', [5, 5], 9), "a");
    assert_eq!(offer('b', [5, 4], 9), "a");
    assert_eq!(offer('c', [6, 0], 9), "ac");
    assert_eq!(offer('d', [0, 5], 8), "cd");
    assert_eq!(offer('e', [0, 7], 8), "ce");
    assert_eq!(records.highest_first().collect::<String>(), "ec");
}
