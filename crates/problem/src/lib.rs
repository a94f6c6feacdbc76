//! The problem model: what a problem folder says, checked and with every default filled in.
//!
//! [`Problem::open`] reads `problem.toml`, the `contest.toml` above it, `input.spec`, the samples
//! and the statements. Nothing here runs a program.
//!
//! `manifest` holds the keys as they are written, `model` and `task` hold what they mean, and `load`
//! leads from the one to the other. `edit` and `template` write to a problem's folder.
//!
//! Internal to jurykit: this API may change in any release.

mod contest;
mod delivery;
mod digests;
mod edit;
mod error;
pub mod files;
mod find;
mod grader;
mod load;
mod manifest;
mod model;
mod paths;
pub mod statement;
mod task;
pub mod template;
mod test_list;
mod toml_file;
mod translations;
pub mod unfinished;
pub mod units;
mod waivers;

pub use contest::{Contest, ContestDate, Entry, letter_at};
pub use delivery::Delivery;
pub use digests::{Digests, Recorded};
pub use edit::{NewTest, SetLine};
pub use error::{Error, Place, Result};
pub use find::{MANIFEST, below, enclosing, named};
pub use grader::Grader;
pub use manifest::schema;
pub use model::{
    Command, Group, Origin, OutputCheck, Problem, Scoring, Solution, Subset, Test, matches,
};
pub use task::{Checker, JuryProgram, Overrides, Protocol, SpecChecker, Task};
pub use test_list::check_name;
pub use translations::Translations;
