//! Makes cases, looks for one on which a candidate fails, and shrinks it: `stress` and `shrink`.
//!
//! Start reading at `stress.rs`. It goes through these modules in order:
//!
//! | Module | Its job |
//! | --- | --- |
//! | `candidates` | Builds the programs under test |
//! | `cases` | Makes valid inputs from the seed |
//! | `guided` | Makes further inputs, by following the programs' runs |
//! | `run` | Tries the candidates on those inputs, on all cores |
//! | `evidence` | Says what was tried, and warns if that was little |
//! | `finds` | Shrinks and saves each failing input |
//!
//! `audit` and `suite` use [`Cases`] and the [`Shrinker`] too.
//!
//! Internal to jurykit: this API may change in any release.

mod candidates;
mod cases;
mod evidence;
mod finds;
mod guided;
mod options;
mod run;
mod shrinker;
mod stress;
mod summary;

// Public for the fuzz targets.
#[doc(hidden)]
pub use cases::constants::{numbers_in, words_in};
pub use cases::make::{Cases, Made};
pub use guided::{
    FULL_SIZE, border_inputs, costly_sketches, far_reaching_inputs, size_of_answer, worded_inputs,
};
pub use options::{CaseOptions, Options, Steering};
pub use shrinker::{Budget, Shrinker};
pub use stress::{shrink, stress};
