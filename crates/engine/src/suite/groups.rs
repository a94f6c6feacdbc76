//! Which groups an input that is not yet a test belongs to.

use jurykit_problem::{Group, NewTest, Test};

use crate::{Data, Jury, Mode, Result, Scope, ask_validators, suite, validate};

/// Whether the spec or the validators can tell if an input belongs in a group. They cannot if the
/// group merely lists its tests, and the validators accept the other tests for it too.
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

/// The groups that are worth points, and that a new input can be put in.
pub fn open_to_new_tests(jury: &Jury) -> Result<Vec<usize>> {
    let groups = &jury.problem.groups;
    let mut open = Vec::new();
    // Unless a group takes every test, the last is taken to be the widest.
    let takes_all = |it: &Group| it.points > 0.0 && it.tests.is_none() && it.require.is_none();
    let widest = groups.iter().position(takes_all).or(groups.len().checked_sub(1));
    for (index, group) in groups.iter().enumerate() {
        if group.points > 0.0 && (widest == Some(index) || has_known_rules(jury, index)?) {
            open.push(index);
        }
    }
    Ok(open)
}

/// Lists a test with a valid input, in each group that it fits. Returns its name.
pub fn add_test(jury: &Jury, test: &NewTest) -> Result<String> {
    let worker = &mut jury.session.worker();
    let input = Data::from(test.input.to_vec());
    let mut groups = Vec::new();
    for index in open_to_new_tests(jury)? {
        if validate(jury, worker, &input, Scope::Group(index), Mode::Fresh)?.is_valid() {
            groups.push(index);
        }
    }
    Ok(jury.problem.add_test(test, &groups)?)
}
