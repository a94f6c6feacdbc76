//! Which groups an input that is not yet a test belongs to.

use jurykit_problem::Test;

use crate::{Data, Jury, Mode, Result, Scope, ask_validators, suite, validate};

/// Whether the spec and the validators tell a group's inputs from others. If it only lists its
/// tests, its rules are known to the setter alone.
pub fn has_known_rules(jury: &Jury, index: usize) -> Result<bool> {
    let problem = jury.problem;
    let group = &problem.groups[index];
    let is_outside = |test: &&Test| !test.sample && group.lists(&test.name) == Some(false);
    let outsiders: Vec<&Test> = problem.tests.iter().filter(is_outside).collect();
    if group.require.is_some() || outsiders.is_empty() {
        return Ok(true);
    }
    if problem.validators.is_empty() {
        return Ok(false);
    }
    let worker = &mut jury.session.worker();
    // The last tests tend to be the largest, and so the likeliest to be refused.
    for test in outsiders.iter().rev() {
        let input = suite::input_of(jury, worker, test)?;
        if !ask_validators(jury, worker, &input, Scope::Group(index), Mode::Fresh)?.is_valid() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Makes a valid input a test of the problem, in each group that it fits. Returns its name.
pub fn add_test(jury: &Jury, stem: &str, input: &Data) -> Result<String> {
    let problem = jury.problem;
    let worker = &mut jury.session.worker();
    let mut groups = Vec::new();
    for (index, group) in problem.groups.iter().enumerate() {
        // The last group is taken to be the widest.
        let is_last = index + 1 == problem.groups.len();
        if group.points > 0.0
            && (is_last || has_known_rules(jury, index)?)
            && validate(jury, worker, input, Scope::Group(index), Mode::Fresh)?.is_valid()
        {
            groups.push(index);
        }
    }
    Ok(problem.add_test(stem, &input.bytes()?, &groups)?)
}
