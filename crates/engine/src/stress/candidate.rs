//! A program under test, and the inputs on which it is held to be right.

use std::path::Path;

use jurykit_problem::{Expectation, Problem, Solution, Verdict};
use jurykit_runner::Program;
use jurykit_spec::{Filter, Input};

use crate::{Jury, Lane, Result, Role};

/// A program under test.
pub struct Candidate {
    pub(super) program: Program,
    pub(super) expect: Expectation,
    /// Verdicts that neither catch it nor count against it.
    also: Option<Expectation>,
    /// Whether the user asked about this very program, and so will wait for a `TLE` to shrink.
    pub(super) named: bool,
    pub(super) only: Option<Filter>,
    /// The groups that it claims to solve; with none, it claims everything.
    pub(super) groups: Vec<usize>,
}

/// A source from the command line. It should pass, though a listed one only where it claims to.
pub(super) fn named(problem: &Problem, source: &Path) -> (Solution, Role) {
    let same = |solution: &&Solution| {
        solution
            .source
            .canonicalize()
            .is_ok_and(|path| source.canonicalize().is_ok_and(|it| it == path))
    };
    let right = Solution::right(source.to_owned());
    match problem.solutions.iter().find(same) {
        Some(listed) => (
            Solution { only: listed.only.clone(), groups: listed.groups.clone(), ..right },
            Role::Listed,
        ),
        None => (right, Role::Named),
    }
}

impl Candidate {
    /// A program whose first failure is wanted, if `expect` does not allow it or demands one.
    pub fn new(program: Program, expect: Expectation) -> Candidate {
        Candidate { program, expect, also: None, named: false, only: None, groups: Vec::new() }
    }

    /// `None` if the solution is partial, and nothing tells on which inputs it should pass.
    pub(super) fn listed(
        jury: &Jury,
        solution: &Solution,
        program: Program,
        named: bool,
    ) -> Result<Option<Candidate>> {
        let all = &jury.problem.groups;
        let claimed: Vec<usize> = solution
            .groups
            .iter()
            .filter(|(_, expect)| expect.must_pass())
            .map(|(group, _)| *group)
            .collect();
        let total: f64 = all.iter().map(|group| group.points).sum();
        let whole =
            solution.score.is_some_and(|score| score >= total) || claimed.len() == all.len().max(1);
        let mut groups = Vec::new();
        for group in claimed.into_iter().filter(|_| !whole) {
            groups.extend(jury.knows_rules_of(group)?.then_some(group));
        }
        let expect = if whole || !groups.is_empty() {
            Expectation::accepted()
        } else {
            solution.expect.clone()
        };
        let also = solution.also.clone().filter(|_| !expect.must_pass());
        let only = solution.only.as_ref().map(|only| only.filter.clone());
        let unknown = !whole
            && groups.is_empty()
            && (expect == Expectation::anything() || named && !solution.groups.is_empty());
        Ok((!unknown).then_some(Candidate { program, expect, also, named, only, groups }))
    }

    /// Whether this verdict ends the search for it.
    pub(super) fn is_caught_by(&self, verdict: Verdict) -> bool {
        match self.expect.allows(verdict) {
            true => verdict != Verdict::AC && self.expect.must_fail(),
            false => !self.also.as_ref().is_some_and(|also| also.allows(verdict)),
        }
    }

    /// Whether [`Candidate::claims`] needs the input parsed.
    pub(super) fn is_choosy(&self) -> bool {
        self.only.is_some() || !self.groups.is_empty()
    }

    /// Whether it is held to its expectation on this valid input.
    pub(super) fn claims(
        &self,
        jury: &Jury,
        lane: &mut Lane,
        input: &[u8],
        parsed: Option<&Input>,
    ) -> Result<bool> {
        let spec = jury.problem.spec.as_ref().zip(parsed);
        let meets = |filter: &Filter| spec.is_none_or(|(spec, parsed)| spec.admits(filter, parsed));
        if !self.only.iter().all(meets) {
            return Ok(false);
        }
        for &group in &self.groups {
            let required =
                jury.problem.groups[group].require.iter().all(|require| meets(&require.filter));
            if required && jury.run_validators(lane, input, Some(group))?.is_none() {
                return Ok(true);
            }
        }
        Ok(self.groups.is_empty())
    }
}
