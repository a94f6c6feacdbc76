//! Which subtasks an input that is not yet a test belongs to.

use jurykit_problem::matches;

use crate::{Jury, Result};

impl Jury<'_> {
    /// Whether the spec and the validators tell a group's inputs from others. If it only lists its
    /// tests, its rules are known to the setter alone.
    pub(crate) fn knows_rules_of(&self, index: usize) -> Result<bool> {
        let (group, lane) = (&self.problem.groups[index], &mut self.session.lane());
        let listed = |name: &str| {
            group
                .tests
                .as_ref()
                .is_none_or(|patterns| patterns.iter().any(|pattern| matches(pattern, name)))
        };
        let outsiders: Vec<_> =
            self.problem.tests.iter().filter(|test| !test.sample && !listed(&test.name)).collect();
        if group.require.is_some() || outsiders.is_empty() {
            return Ok(true);
        }
        for test in outsiders.iter().rev().filter(|_| !self.problem.validators.is_empty()) {
            let input = self.input_of(lane, test)?;
            if self.recorded_validators(lane, input, Some(index))?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Makes a valid input a test of the problem, in each group that it fits. Returns its name.
    pub fn keep(&self, stem: &str, input: &[u8]) -> Result<String> {
        let (lane, mut groups) = (&mut self.session.lane(), Vec::new());
        for (index, group) in self.problem.groups.iter().enumerate() {
            // The last group is taken to be the widest.
            let known = index + 1 == self.problem.groups.len() || self.knows_rules_of(index)?;
            if known && group.points > 0.0 && self.validate_in(lane, input, Some(index))?.is_none()
            {
                groups.push(index);
            }
        }
        Ok(self.problem.add_test(stem, input, &groups)?)
    }
}
