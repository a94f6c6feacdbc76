//! Do the generated tests keep their bytes, from run to run and since they were last accepted?

use std::time::Duration;

use jurykit_problem::{Digests, Origin, Recorded, Test};
use jurykit_results::{Level, Notice, NoticeKind};
use jurykit_runner::Worker;
use jurykit_text::some_of;

use super::review::Review;
use crate::suite::{self, Take};
use crate::{Jury, Result};

/// A generator that is seeded by `time(0)` repeats itself within one second. To catch it, its two
/// runs must be further apart than that.
const BETWEEN_TAKES: Duration = Duration::from_millis(1020);

/// Compares the tests with `digests.toml`, and records there what is new or accepted.
pub(super) fn review(review: &mut Review) -> Result<()> {
    let jury = review.jury;
    let problem = jury.problem;
    let listed = suite::pick(problem, &review.options.tests)?;
    let repeats = jury
        .session
        .map("generating again", &listed, |worker, test| is_deterministic(jury, worker, test))?;

    let mut digests =
        Digests { time_limit: limit_to_record(review), tests: problem.digests.tests.clone() };
    digests.tests.retain(|name, _| {
        problem.tests.iter().any(|test| &test.name == name && is_generated(test))
    });
    let mut unsteady = Vec::new();
    let mut changed = Vec::new();
    for (index, ready) in review.suite.tests.iter().enumerate() {
        if !is_generated(listed[index]) {
            continue;
        }
        let name = &ready.info.name;
        let input = ready.case.input.blob();
        let now = Recorded { sha256: input.digest.to_string(), bytes: input.bytes };
        let has_changed = digests.tests.get(name).is_some_and(|before| *before != now);
        if !repeats[index] {
            unsteady.push(format!("{name} ({})", ready.info.origin));
        } else if has_changed && !review.options.update_digests {
            changed.push(name.clone());
        } else {
            digests.tests.insert(name.clone(), now);
        }
    }
    if !unsteady.is_empty() {
        let message = format!(
            "a generator is not deterministic: run twice, it gave different bytes for {}",
            some_of(&unsteady)
        );
        let notice = Notice::new(NoticeKind::NotDeterministic, message).at(Level::Finding);
        review.say(notice.help("seed it from its arguments alone, and pass it `{seed}`"));
    }
    if !changed.is_empty() {
        let message =
            format!("tests have changed since digests.toml was written: {}", some_of(&changed));
        let notice = Notice::new(NoticeKind::ChangedTest, message).at(Level::Finding);
        review.say(notice.help("if that is meant, run `jury verify --update-digests`"));
    }
    if digests != problem.digests {
        match digests.write(&problem.folder) {
            Ok(()) => review
                .say(Notice::new(NoticeKind::DigestsWritten, "digests.toml is updated; commit it")),
            Err(error) if review.options.update_digests => return Err(error.into()),
            Err(error) => review.say(Notice::new(NoticeKind::DigestsNotWritten, error.to_string())),
        }
    }
    Ok(())
}

fn limit_to_record(review: &Review) -> Option<Duration> {
    let problem = review.jury.problem;
    if problem.stated_time_limit.is_some() {
        None
    } else if review.suite.is_whole {
        Some(review.jury.time_limit)
    } else {
        // A limit worked out from some of the tests may be too tight for the others.
        problem.digests.time_limit
    }
}

fn is_generated(test: &Test) -> bool {
    !matches!(test.origin, Origin::File(_))
}

fn is_deterministic(jury: &Jury, worker: &mut Worker, test: &Test) -> Result<bool> {
    if test.origin.command().is_none() {
        return Ok(true);
    }
    let first = suite::generated(jury, worker, test, Take::First)?;
    let age = first.made.elapsed().unwrap_or(BETWEEN_TAKES);
    std::thread::sleep(BETWEEN_TAKES.saturating_sub(age));
    Ok(suite::generated(jury, worker, test, Take::Second)?.input == first.input)
}
