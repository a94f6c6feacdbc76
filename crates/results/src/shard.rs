//! Splitting a job over several machines.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Job arrays on clusters stop well below this.
const MAX_SHARDS: u64 = 100_000;

/// One of several parts into which a job is split. Items are dealt to the parts in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Shard {
    /// Counted from 1.
    pub index: u64,
    /// How many there are.
    pub count: u64,
}

impl Shard {
    /// The only part of a job that is not split.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// The position in the whole job of this shard's item number `item`, both counted from 0.
    pub fn position(self, item: u64) -> u64 {
        item * self.count + self.index - 1
    }

    /// Whether the item at this position in the whole job is this shard's.
    pub fn holds(self, position: u64) -> bool {
        position % self.count == self.index - 1
    }
}

/// A shard as it was typed or saved, whose numbers may make no sense.
#[derive(Deserialize)]
struct Unchecked {
    index: u64,
    count: u64,
}

impl TryFrom<Unchecked> for Shard {
    type Error = String;

    fn try_from(Unchecked { index, count }: Unchecked) -> Result<Shard, String> {
        if !(1..=count).contains(&index) || count > MAX_SHARDS {
            return Err(format!("in a shard I/N, I is from 1 to N, and N is at most {MAX_SHARDS}"));
        }
        Ok(Shard { index, count })
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index), Ok(count))) => Unchecked { index, count }.try_into(),
            _ => Err("write I/N, such as 2/4".to_owned()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
