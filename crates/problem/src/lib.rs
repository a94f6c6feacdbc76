//! The problem model: what a problem folder says, checked and with every default filled in.
//!
//! [`Problem::open`] reads `problem.toml`, the `contest.toml` above it, `input.spec`, the samples
//! and the statements. Nothing here runs a program.
//!
//! Internal to jurykit: this API may change in any release.

mod digests;
mod edit;
mod error;
pub mod files;
mod find;
mod load;
mod manifest;
mod model;
pub mod statement;
mod test_list;
pub mod unfinished;
pub mod units;
mod verdict;

pub use digests::{Digests, Recorded};
pub use error::{Error, Place, Result};
pub use find::{MANIFEST, below, enclosing, named};
pub use manifest::schema;
pub use model::{
    Checker, Command, Group, JuryProgram, Origin, OutputCheck, Problem, Scoring, Solution, Subset,
    Test,
};
pub use test_list::{check_name, matches};
pub use verdict::{Expectation, Verdict};
