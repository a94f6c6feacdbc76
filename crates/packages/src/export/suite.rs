//! A verified suite's tests, as files for a package.

use jurykit_engine::suite::Suite;
use jurykit_engine::{Jury, Result, samples};
use jurykit_problem::{Overrides, Problem};

use super::package::Test;

pub(super) fn tests_of(
    jury: &Jury,
    suite: &Suite,
    warnings: &mut Vec<String>,
) -> Result<Vec<Test>> {
    let store = &jury.session.store;
    let mut tests = Vec::new();
    for test in &suite.tests {
        tests.push(Test {
            name: test.info.name.clone(),
            input: store.file_of(test.case.input.in_cache(store)?.blob()),
            answer: store.file_of(test.case.answer_or_empty().in_cache(store)?.blob()),
            sample: test.info.sample,
            interaction: samples::dialogue(jury, test, warnings)?,
            groups: test.info.groups.clone(),
            overrides: test.case.overrides.clone(),
            pass_mark: test.case.pass_mark(),
            note: Vec::new(),
        });
    }
    Ok(tests)
}

/// Makes overrides that every test has the problem's own settings, which more judges can take.
pub(super) fn hoist_shared_overrides(problem: &mut Problem, tests: &mut [Test]) {
    let Some(shared) = tests.first().map(|test| test.overrides.clone()) else {
        return;
    };
    if tests.iter().any(|test| test.overrides != shared) {
        return;
    }
    problem.task = problem.task.overridden(&shared).into_owned();
    for test in tests {
        test.overrides = Overrides::default();
    }
}
