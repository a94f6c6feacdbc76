//! What the tests leave out, and what they repeat.

use std::collections::HashMap;

use jurykit_results::{Notice, NoticeKind, Reach};
use jurykit_text::some_of;

use super::review::Review;
use crate::suite::{ReadyTest, Suite};

/// Returns how far the tests reach together. Gaps count only if these are all the tests.
pub(super) fn review(review: &mut Review) -> Vec<Reach> {
    let bounds = merged(review.suite.tests.iter().map(|test| &test.reach));
    duplicates(review);
    if review.suite.is_whole {
        unreached(review, &bounds);
        unreached_in_groups(review);
        gaps(review);
    }
    bounds
}

fn merged<'a>(mut of_tests: impl Iterator<Item = &'a Vec<jurykit_spec::Reach>>) -> Vec<Reach> {
    let mut bounds = of_tests.next().cloned().unwrap_or_default();
    for of_test in of_tests {
        for (bound, reach) in bounds.iter_mut().zip(of_test) {
            bound.merge(reach);
        }
    }
    bounds.iter().map(crate::shown_reach).collect()
}

/// How far a group's tests reach, against the bounds that hold in it.
pub(super) fn of_group(suite: &Suite, group: usize) -> Vec<Reach> {
    let mut bounds = merged(tests_of(suite, group).map(|test| &test.reach));
    for lowered in lowered_in(suite, group) {
        match bounds.iter_mut().find(|bound| bound.name == lowered.name) {
            Some(bound) => *bound = lowered,
            None => bounds.push(lowered),
        }
    }
    bounds
}

fn tests_of(suite: &Suite, group: usize) -> impl Iterator<Item = &ReadyTest> {
    suite.tests.iter().filter(move |test| test.info.groups.contains(&group))
}

/// How far a group's tests reach towards the bounds that its `require` lowers.
fn lowered_in(suite: &Suite, group: usize) -> Vec<Reach> {
    merged(tests_of(suite, group).map(|test| &test.group_reach[group]))
}

/// A group's points are for solving it up to its own bounds.
fn unreached_in_groups(review: &mut Review) {
    for (index, group) in review.jury.problem.groups.iter().enumerate() {
        let Some(require) = &group.require else { continue };
        for Reach { name, greatest, hits_high, .. } in lowered_in(review.suite, index) {
            if let Some(greatest) = greatest
                && !hits_high
            {
                let message = format!(
                    "in group {} (`{}`), no test has `{name}` above {greatest}",
                    group.name, require.text
                );
                review.say(Notice::new(NoticeKind::UnreachedBound, message).about(&name));
            }
        }
    }
}

fn unreached(review: &mut Review, bounds: &[Reach]) {
    for Reach { name, range, hits_low, hits_high, .. } in bounds {
        let ends = match (hits_low, hits_high) {
            (true, true) => continue,
            (false, true) => "its lower bound",
            (true, false) => "its upper bound",
            (false, false) => "either bound",
        };
        let message = format!("in no test does `{name}` reach {ends} ({range})");
        review.say(Notice::new(NoticeKind::UnreachedBound, message).about(name));
    }
}

fn duplicates(review: &mut Review) {
    let mut first_with = HashMap::new();
    let mut pairs = Vec::new();
    for test in &review.suite.tests {
        let name = &test.info.name;
        // A sample earns no points, so a group may well need its own copy.
        let is_scored = !test.info.groups.is_empty();
        // Two tests with one input also differ if the checker's settings for them do.
        let judged_by = format!("{:?}", test.case.overrides);
        let first =
            *first_with.entry((test.case.input.blob(), is_scored, judged_by)).or_insert(name);
        // One notice lists all the duplicates, so `allow` is applied to each test here.
        if first != name && !review.jury.problem.allows(NoticeKind::DuplicateTest.name(), name) {
            pairs.push(format!("{name} = {first}"));
        }
    }
    if !pairs.is_empty() {
        let message = format!("duplicate tests: {}", some_of(&pairs));
        review.say(Notice::new(NoticeKind::DuplicateTest, message));
    }
}

fn gaps(review: &mut Review) {
    let problem = review.jury.problem;
    let suite = review.suite;
    let tests = || suite.tests.iter().map(|test| &test.info);
    if !tests().any(|test| test.sample) {
        review.say(Notice::new(NoticeKind::NoSamples, "there are no samples; add `samples/1.in`"));
    }
    if problem.spec.is_none() && problem.validators.is_empty() {
        let message = "nothing validates the tests; add `input.spec`, or set `validator`";
        review.say(Notice::new(NoticeKind::NoValidator, message));
    }
    for (index, group) in problem.groups.iter().enumerate() {
        if !tests().any(|test| test.groups.contains(&index)) {
            let message = format!("group {} has no tests", group.name);
            review.say(Notice::new(NoticeKind::EmptyGroup, message));
        }
    }
    let ungrouped = tests().filter(|test| !test.sample && test.groups.is_empty());
    let ungrouped: Vec<String> = ungrouped.map(|test| test.name.clone()).collect();
    if !problem.groups.is_empty() && !ungrouped.is_empty() {
        let message = format!("tests in no group count for nothing: {}", some_of(&ungrouped));
        review.say(Notice::new(NoticeKind::UngroupedTest, message));
    }
}
