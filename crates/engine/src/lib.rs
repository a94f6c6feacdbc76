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
//! Internal to jurykit: this API may change in any release.

mod answer;
mod case;
mod checker;
mod cms;
pub mod crash;
mod data;
mod dialogue;
mod draw;
mod error;
#[cfg(test)]
mod examples;
mod execute;
mod execution;
mod generator;
mod graders;
mod grid;
pub mod groups;
mod guess;
mod judgement;
mod jury;
mod lists;
mod one_run;
mod outputs;
mod passes;
pub mod probes;
mod protocol;
mod reach;
mod ruling;
pub mod samples;
mod session;
pub mod single;
mod solver;
mod submissions;
pub mod suite;
mod traced;
mod transcript;
mod trial;
pub mod twin;
mod validity;
mod verify;
mod write_out;

pub use answer::{ReferenceRole, Solved, check_answer, expect_solving, solve, solve_and_check};
pub use case::{Answer, Case};
pub use checker::check;
pub use data::{Data, LARGE_BYTES};
pub use error::{Error, ErrorKind, Result};
pub use execute::expect_run;
pub use execution::{Execution, Mode};
pub use generator::{call_text, expect_generating, generate, made_invalid_input};
pub use guess::{Guess, guess_spec};
pub use judgement::Judgement;
use jury::Job;
pub use jury::{Jury, Provenance, SANITIZER_COST, with_jury};
pub use protocol::ValidatorStatuses;
pub use reach::shown_reach;
pub use session::{Progress, Session, Settings, lock};
pub use submissions::{Folders, judge_submissions};
pub use traced::{Observed, build_traced, observe};
pub use transcript::reference_transcript;
pub use trial::{Judged, Trial, judge, settle, trial};
pub use validity::{Scope, Validity, ask_validators, validate};
pub use verify::{VerifyOptions, verify};
pub use write_out::write_tests;
