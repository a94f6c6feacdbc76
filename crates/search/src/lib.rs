//! Makes cases, looks for one on which a candidate fails, and shrinks it: `stress` and `shrink`.
//!
//! [`Cases`] makes valid inputs and knows nothing of candidates. A [`Shrinker`] makes an input
//! small for as long as a test of the caller's still fails. `audit` and `suite` use both. The
//! module `guided` makes further inputs by following the programs' runs.
//!
//! Internal to jurykit: this API may change in any release.

mod brute;
mod candidate;
mod candidates;
mod cases;
mod constants;
mod examiner;
mod find;
mod guided;
mod keep;
mod options;
mod oracle;
mod outcome;
mod plan;
mod save;
mod schedule;
mod search;
mod shares;
mod shrink_find;
mod shrinker;
mod slowest;
mod starts;
mod stress;
mod suspect;
mod tally;
mod tried;
mod variants;
mod warnings;

pub use cases::{Cases, Made};
pub use guided::{
    FULL_SIZE, border_inputs, costly_sketches, far_reaching_inputs, size_of_answer, worded_inputs,
};
pub use options::{CaseOptions, Options, Steering};
pub use shrinker::{Budget, Shrinker};
pub use stress::{shrink, stress};
