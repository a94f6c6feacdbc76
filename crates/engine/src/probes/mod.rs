//! Spoilt answers to try a checker on. `audit` tries them all, and `verify` gives a twin a few.

mod catalogue;
mod example;
mod probe;

pub(crate) use catalogue::quick_outputs;
pub use catalogue::{JUNK, all};
pub use example::{Example, is_near};
pub use probe::{Claim, Probe};
