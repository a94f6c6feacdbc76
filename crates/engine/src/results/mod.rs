//! What each command yields. The terminal, JSON, CSV and HTML are views of these values.
//!
//! Field names are JSON keys, and saved results must open in every later release: add fields
//! with a default, and never rename or remove one.

mod grid;
mod single;
mod stress;

use std::fmt;
use std::str::FromStr;

pub use grid::{
    Cell, Evidence, GroupInfo, GroupScore, Ignored, Judge, Overview, Row, TestInfo, Timed, Timing,
    Verified, Verify,
};
use serde::{Deserialize, Serialize};
pub use single::{Diff, Invalid, Ran, Validate, Validated};
pub use stress::{Failure, Search, Shrunk, Stress, Tried};

/// How much something matters, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// Worth knowing.
    #[default]
    Note,
    /// Probably a weakness.
    Warning,
    /// Something is wrong: a candidate, an output, an input or an expectation.
    Finding,
    /// The request cannot be carried out.
    Error,
    /// A jury program failed.
    Fault,
}

/// Something that a command has to say besides its results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    /// How much it matters.
    pub level: Level,
    /// A stable name, such as `unreached-bound`.
    pub kind: String,
    /// The problem that it is about; empty if none.
    pub problem: String,
    /// What, where, and what to do next. It may have several lines.
    pub message: String,
}

impl Notice {
    /// The level of the gravest among `notices`, and at least that of a finding if `found`.
    pub fn gravest(notices: &[Notice], found: bool) -> Level {
        let levels = notices.iter().map(|notice| notice.level);
        levels.chain(found.then_some(Level::Finding)).max().unwrap_or_default()
    }
}

/// One of several parts into which a job is split.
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
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let parsed = text.split_once('/').and_then(|(index, count)| {
            Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
        });
        parsed
            .filter(|shard| (1..=shard.count).contains(&shard.index) && shard.count <= 100_000)
            .ok_or_else(|| {
                "write I/N, such as 2/4, with I from 1 to N and N at most 100000".to_owned()
            })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
