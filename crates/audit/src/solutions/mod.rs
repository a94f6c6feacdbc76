//! Looking for wrong solutions that pass every test: those named or listed, and mutants.

mod candidate;
mod examine;
mod mutant;
mod original;
mod outcome;
mod proof;
mod schedule;
mod shared_builds;
mod strengthen;
mod survivor;
mod wrong;

pub use examine::{examine, survivors};
pub use strengthen::closings;
