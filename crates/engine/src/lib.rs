//! Runs a problem's programs, and says what their runs mean.
//!
//! A [`Session`] holds what commands share, and a [`Jury`] builds one problem's programs. All else
//! is a function that takes a jury. One input goes through these steps:
//!
//! 1. [`generate`] makes it, and [`validate`] checks it.
//! 2. [`solve`] gives it the jury's answer, which makes it a [`Case`].
//! 3. [`trial`] runs a solution on the case and checks its output. [`judge`] does the same in a
//!    fresh process, so that its time counts too.
//!
//! Each step takes [`Data`]. Steps on data in the cache are recorded there, and not repeated.
//!
//! The folders go from the smallest piece of work to the largest:
//!
//! | Folder | What it is for |
//! | --- | --- |
//! | `model` | Plain values: an input, a case, a judgement |
//! | `jury` | Building and calling the generators, the validators and the checker |
//! | `judging` | One solution on one case |
//! | `outputs` | The folders and ZIPs of outputs that are sent for an output-only problem |
//! | `suite` | Making the tests that the manifest lists |
//! | `grid` | Many solutions on those tests, and their points |
//! | `probes` | Spoilt answers to try a checker on |
//! | `commands` | `verify`, `judge`, `gen`, `validate`, `diff`, `run` and `infer` |
//!
//! Internal to jurykit: this API may change in any release.

mod commands;
mod error;
#[cfg(test)]
mod fixtures;
#[doc(hidden)]
pub mod fuzzing;
mod grid;
mod judging;
mod jury;
mod model;
mod outputs;
pub mod probes;
mod session;
pub mod suite;

pub use commands::diff::{Given, diff};
pub use commands::generate::{random_input, write_tests};
pub use commands::infer::{Guess, guess_spec};
pub use commands::judge::{Folders, judge_submissions};
pub use commands::run::run_program;
pub use commands::validate::{read_valid_input, validate_files};
pub use commands::verify::{VerifyOptions, verify};
pub use error::{Error, ErrorKind, Result};
pub use judging::execution::Execution;
pub use judging::records::expect_run;
pub use judging::reference::{
    ReferenceRole, Solved, check_answer, expect_solving, solve, solve_and_check,
};
pub use judging::traced::{Observed, build_traced, observe};
pub use judging::trial::{Judged, Trial, judge, settle, trial};
pub use jury::checker::check;
pub use jury::generator::{call_text, expect_generating, generate, made_invalid_input};
pub use jury::graders::grader_with_files;
use jury::programs::Job;
pub use jury::programs::{Jury, Provenance, SANITIZER_COST, with_jury};
pub use jury::protocol::ValidatorStatuses;
pub use jury::validators::{Scope, Validity, ask_validators, validate};
pub use jury::{crash, twin};
pub use model::case::{Answer, Case};
pub use model::data::{Data, LARGE_BYTES};
pub use model::judgement::Judgement;
pub use model::mode::Mode;
pub use session::{Progress, Session, Settings, lock};
pub use suite::reach::shown_reach;
pub use suite::{groups, samples};
