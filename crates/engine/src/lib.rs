//! The work behind each command: making tests, running solutions, searching for failures.
//!
//! A [`Session`] holds what commands share. A [`Jury`] is one problem's programs, and knows how
//! to make, validate, answer and check a single input. `verify` and `judge` do that for every
//! test, through the cache; `stress` does it for case after case, in memory.
//!
//! Internal to jurykit: this API may change in any release.

mod cache;
mod conduct;
pub mod damage;
mod dialogue;
pub mod difference;
mod error;
mod grid;
mod groups;
mod judge;
mod jury;
mod merge;
mod recorded;
pub mod results;
mod row;
mod session;
pub mod single;
pub mod stress;
mod suite;
mod validity;
mod verify;
mod write_out;

pub use cache::{Blob, Cache};
pub use conduct::{Conduct, Marks};
pub use error::{Error, Result};
pub use judge::judge;
pub use jury::{Jury, Role};
pub use merge::{merge_judge, merge_stress};
pub use session::{Lane, Progress, Session, Settings, lock};
pub use suite::ReadyTest;
pub use verify::{VerifyOptions, verify};
pub use write_out::write_tests;
