//! Many solutions on many tests: their verdicts, their scores, and whether those were expected.

mod expectation;
mod row;
mod run;
mod scoring;
mod skipping;
mod solver;

pub(crate) use row::{BuiltSolution, Row};
pub(crate) use run::{build_all, run_all};
pub(crate) use skipping::StopRule;
pub(crate) use solver::Solver;
