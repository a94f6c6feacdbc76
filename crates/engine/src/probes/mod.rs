//! Spoilt answers to try a checker on. `audit` tries them all, and `verify` gives a twin a few.

mod answer;
mod catalogue;
mod probe;

pub use answer::{Example, is_near};
pub(crate) use catalogue::quick_outputs;
pub use catalogue::{JUNK, all};
pub use probe::{Claim, Probe};
