//! Splitting a job over several machines.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Job arrays on clusters stop well below this.
const MAX_SHARDS: u64 = 100_000;

/// One of several parts into which a job is split. Items are dealt to the parts in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        if let Some((index, count)) = text.split_once('/')
            && let Ok(index) = index.parse()
            && let Ok(count @ ..=MAX_SHARDS) = count.parse()
            && (1..=count).contains(&index)
        {
            return Ok(Shard { index, count });
        }
        Err(format!("write I/N, such as 2/4, with I from 1 to N and N at most {MAX_SHARDS}"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
