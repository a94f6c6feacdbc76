//! A program that may be wrong, and what can become of it.

use std::time::Duration;

use jurykit_engine::{Case, Judged};
use jurykit_runner::Program;

use super::original::Original;
use crate::context::AuditContext;

pub struct Candidate<'a> {
    pub context: &'a AuditContext<'a>,
    pub program: Program,
    pub name: &'a str,
    /// `None` for a solution that is said to be wrong.
    pub mutant: Option<Mutant<'a>>,
    /// The share of the audit's time at which it is given up.
    pub until: f64,
}

pub struct Mutant<'a> {
    pub original: &'a Original<'a>,
    /// The original, built.
    pub right: &'a Program,
    pub text: String,
}

pub enum MutantOutcome {
    /// The compiler refused it.
    Unbuilt,
    /// The test with this index was the first to catch it.
    Killed(usize),
    /// It passes every test, and is proven wrong.
    Wrong(Box<Proof>),
    /// It passes every test and failed elsewhere, but not in a way that proves a hole.
    Unproven,
    /// It acts like a right solution on every input tried.
    Equivalent,
    /// The time ran out.
    Untried,
}

/// A valid input on which a program that passes every test surely fails.
pub struct Proof {
    pub program: Program,
    pub case: Case,
    pub run: Judged,
}

impl Candidate<'_> {
    /// The problem's own time limit.
    pub fn limit(&self) -> Duration {
        self.context.jury.limit_for(&self.program)
    }

    pub fn is_late(&self) -> bool {
        self.context.share_used() >= self.until
    }
}
