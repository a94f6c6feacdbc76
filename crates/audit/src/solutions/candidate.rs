//! A program that may be wrong, and the outcomes of trying it.

use std::time::Duration;

use jurykit_engine::{Case, Data, Judged, Mode, Result, Scope, validate};
use jurykit_problem::Group;
use jurykit_runner::{Program, Worker};

use super::original::Original;
use crate::context::{AuditContext, ListedCase};

pub struct Candidate<'a> {
    pub context: &'a AuditContext<'a>,
    pub program: Program,
    pub name: &'a str,
    /// `None` for a solution that is said to be wrong.
    pub mutant: Option<Mutant<'a>>,
    /// The share of the audit's time at which it is given up.
    pub until: f64,
    /// The inputs that it is tried on.
    pub scope: Scope,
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

    /// The tests that it must pass to score, each with its index.
    pub fn tests(&self) -> impl Iterator<Item = (usize, &ListedCase)> {
        let groups = &self.context.jury.problem.groups;
        let needed = match self.scope {
            Scope::Problem => None,
            Scope::Group(group) => Some(with_dependencies(groups, group)),
        };
        self.context.tests.iter().enumerate().filter(move |(_, test)| {
            needed.as_ref().is_none_or(|needed| test.groups.iter().any(|it| needed.contains(it)))
        })
    }

    /// Whether a valid input is within its scope.
    pub fn meets(&self, worker: &mut Worker, input: &Data) -> Result<bool> {
        match self.scope {
            Scope::Problem => Ok(true),
            scope => Ok(validate(self.context.jury, worker, input, scope, Mode::Warm)?.is_valid()),
        }
    }

    pub fn is_late(&self) -> bool {
        self.context.share_used() >= self.until
    }
}

/// A group depends only on earlier ones, so one pass backwards finds them all.
fn with_dependencies(groups: &[Group], last: usize) -> Vec<usize> {
    let mut needed = vec![last];
    for index in (0..=last).rev() {
        if needed.contains(&index) {
            needed.extend(&groups[index].depends);
        }
    }
    needed
}
