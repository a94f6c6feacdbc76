//! A program under test, and what it is held to.

use std::cell::OnceCell;
use std::path::PathBuf;

use jurykit_engine::{Data, Jury, Mode, Result, Scope, ask_validators};
use jurykit_problem::{Group, Solution};
use jurykit_results::{Expectation, Verdict};
use jurykit_runner::{Program, Worker};
use jurykit_spec::{Filter, Input};

/// Why a candidate is in a search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Chosen {
    /// The user asked about this very program.
    ByName,
    /// It is one of the problem's listed solutions.
    ByManifest,
}

/// A program under test.
pub(crate) struct Candidate {
    pub source: PathBuf,
    pub program: Program,
    pub chosen: Chosen,
    pub claim: Claim,
}

/// What a candidate is expected to do, and on which inputs.
pub(crate) struct Claim {
    pub expect: Expectation,
    /// Verdicts that neither catch it nor count against it.
    also: Option<Expectation>,
    only: Option<Filter>,
    /// The groups that it solves; with none, the claim is about every input.
    groups: Vec<usize>,
}

/// A valid input, which is parsed only if a claim depends on its values.
pub(crate) struct LazyInput<'a> {
    input: &'a Data,
    parsed: OnceCell<Option<Input>>,
}

impl LazyInput<'_> {
    pub fn new(input: &Data) -> LazyInput<'_> {
        LazyInput { input, parsed: OnceCell::new() }
    }

    fn meets(&self, jury: &Jury, filter: &Filter) -> bool {
        let Some(spec) = &jury.problem.spec else { return true };
        let parsed = self.parsed.get_or_init(|| spec.validate(&self.input.bytes().ok()?).ok());
        parsed.as_ref().is_none_or(|parsed| spec.admits(filter, parsed))
    }
}

impl Claim {
    /// `None` if the solution is partial, and nothing tells on which inputs it should pass.
    pub fn of(
        solution: &Solution,
        chosen: Chosen,
        all_groups: &[Group],
        has_known_rules: impl Fn(usize) -> Result<bool>,
    ) -> Result<Option<Claim>> {
        let only = solution.only.as_ref().map(|only| only.filter.clone());
        let passing = solution.groups.iter().filter(|(_, expect)| expect.must_pass());
        let passing: Vec<usize> = passing.map(|(group, _)| *group).collect();
        let all_points: f64 = all_groups.iter().map(|group| group.points).sum();
        let earns_all_points = solution.score.is_some_and(|score| score >= all_points);
        let passes_all_groups = !passing.is_empty() && passing.len() == all_groups.len();
        if earns_all_points || passes_all_groups {
            return Ok(Some(Claim {
                expect: Expectation::accepted(),
                also: None,
                only,
                groups: Vec::new(),
            }));
        }

        let mut groups = Vec::new();
        for group in passing {
            if has_known_rules(group)? {
                groups.push(group);
            }
        }
        if !groups.is_empty() {
            return Ok(Some(Claim { expect: Expectation::accepted(), also: None, only, groups }));
        }

        let expect = solution.expect.clone();
        let is_named_partial = chosen == Chosen::ByName && !solution.groups.is_empty();
        if expect == Expectation::anything() || is_named_partial {
            return Ok(None);
        }
        let also = if expect.must_pass() { None } else { solution.also.clone() };
        Ok(Some(Claim { expect, also, only, groups }))
    }

    /// Whether this verdict ends the search for it: a failure that it must not have, or must have.
    pub fn is_caught_by(&self, verdict: Verdict) -> bool {
        if self.expect.allows(verdict) {
            verdict != Verdict::AC && self.expect.must_fail()
        } else {
            !self.also.as_ref().is_some_and(|also| also.allows(verdict))
        }
    }

    /// Whether it is about some inputs only.
    pub fn has_filter(&self) -> bool {
        self.only.is_some() || !self.groups.is_empty()
    }

    /// Narrows a filter to the inputs that it is about: one for each of its groups, and at least one.
    pub fn narrow(&self, filter: &Filter, all_groups: &[Group]) -> Vec<Filter> {
        let filter = self.only.as_ref().map_or(filter.clone(), |only| filter.and(only));
        let of_group = |&group: &usize| match &all_groups[group].require {
            Some(require) => filter.and(&require.filter),
            None => filter.clone(),
        };
        if self.groups.is_empty() {
            vec![filter]
        } else {
            self.groups.iter().map(of_group).collect()
        }
    }

    /// Whether it is about this input.
    pub fn covers(
        &self,
        jury: &Jury,
        worker: &mut Worker,
        lazy_input: &LazyInput,
        mode: Mode,
    ) -> Result<bool> {
        if !self.only.iter().all(|only| lazy_input.meets(jury, only)) {
            return Ok(false);
        }
        for &group in &self.groups {
            let require = &jury.problem.groups[group].require;
            if require.iter().all(|require| lazy_input.meets(jury, &require.filter))
                && ask_validators(jury, worker, lazy_input.input, Scope::Group(group), mode)?
                    .is_valid()
            {
                return Ok(true);
            }
        }
        Ok(self.groups.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use jurykit_problem::Scoring;

    use super::*;

    fn expecting(expect: &str) -> Solution {
        Solution { expect: expect.parse().unwrap(), ..Solution::right("a.c".into()) }
    }

    /// In a problem with two groups of 50 points, of which only the first has known rules.
    fn claim(solution: &Solution, chosen: Chosen) -> Option<Claim> {
        let group = Group {
            name: String::new(),
            points: 50.0,
            require: None,
            tests: None,
            depends: Vec::new(),
            scoring: Scoring::All,
            description: Default::default(),
            validator_args: None,
        };
        Claim::of(solution, chosen, &[group.clone(), group], |group| Ok(group == 0)).unwrap()
    }

    #[test]
    fn a_candidate_is_caught_by_a_failure_that_is_barred_or_demanded() {
        for (expect, also, verdict, is_caught) in [
            ("AC", None, Verdict::AC, false),
            ("AC", None, Verdict::TLE, true),
            ("AC", Some("TLE"), Verdict::TLE, true),
            ("WA", None, Verdict::AC, false),
            ("WA", None, Verdict::WA, true),
            ("WA", None, Verdict::RE, true),
            ("WA", Some("TLE"), Verdict::TLE, false),
            ("AC or TLE", None, Verdict::TLE, false),
            ("AC or TLE", None, Verdict::WA, true),
        ] {
            let solution =
                Solution { also: also.map(|also| also.parse().unwrap()), ..expecting(expect) };
            let claim = claim(&solution, Chosen::ByManifest).unwrap();
            assert_eq!(claim.is_caught_by(verdict), is_caught, "{expect}, {also:?}: {verdict}");
        }
    }

    #[test]
    fn a_partial_solution_is_held_to_the_groups_whose_rules_are_known() {
        let everywhere: &[usize] = &[];
        for (passing, score, held_in) in [
            (&[0][..], None, Some(&[0][..])),
            (&[1], None, None),
            (&[0, 1], None, Some(everywhere)),
            (&[], Some(100.0), Some(everywhere)),
            (&[], Some(50.0), None),
        ] {
            let groups = passing.iter().map(|&group| (group, Expectation::accepted())).collect();
            let solution = Solution { groups, score, ..expecting("AC or rejected") };
            let claim = claim(&solution, Chosen::ByManifest);
            assert_eq!(
                claim.as_ref().map(|claim| &claim.groups[..]),
                held_in,
                "{passing:?} {score:?}"
            );
            assert!(claim.is_none_or(|claim| claim.expect.must_pass()));
        }
    }

    #[test]
    fn a_named_partial_solution_is_not_held_to_every_input() {
        let solution = Solution { groups: vec![(1, Expectation::accepted())], ..expecting("AC") };
        assert!(claim(&solution, Chosen::ByName).is_none());
    }
}
