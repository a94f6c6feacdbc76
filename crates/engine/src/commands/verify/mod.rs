//! `verify`: is the problem what its manifest says?
//!
//! This file makes the tests and runs the solutions. Each module with a `review` function then asks
//! one question about the outcome.

mod checks;
mod coverage;
mod graders;
mod margins;
mod review;
mod solutions;
mod stability;
mod timing;
mod twins;

use std::time::Duration;

use jurykit_results::{Notice, Verified};

use crate::grid::{self, StopRule};
use crate::suite::{self, Suite};
use crate::{Jury, Provenance, Result};
use review::Review;
pub use review::VerifyOptions;

/// Makes the tests, runs every listed solution, and adds all that is amiss to `notices`.
pub fn verify(
    jury: &Jury,
    options: &VerifyOptions,
    notices: &mut Vec<Notice>,
) -> Result<(Verified, Suite)> {
    let problem = jury.problem;
    // A mistake in a statement should not wait for the tests to run.
    jurykit_statements::preview(problem)?;
    let suite = suite::make(jury, &options.tests)?;
    let built = grid::build_all(jury, &problem.solutions, Provenance::Listed)?;

    let time_limit = match problem.stated_time_limit.or(recorded_limit(jury, options, &suite)) {
        Some(limit) => limit,
        None => timing::derive(jury, &suite, &built)?,
    };
    let jury = &jury.with_time_limit(time_limit);
    let rows = grid::run_all(jury, &suite, &built, StopRule::Timeout)?;

    let review = &mut Review { jury, options, suite: &suite, notices };
    solutions::review(review, &rows);
    graders::review(review);
    let timing = timing::review(review, &rows);
    let bounds = coverage::review(review);
    checks::review(review)?;
    twins::review(review, &rows)?;
    stability::review(review)?;
    let mut overview = suite.overview(jury)?;
    for (index, group) in overview.groups.iter_mut().enumerate() {
        group.bounds = coverage::of_group(&suite, index);
        if !overview.output_only {
            let margins = margins::of_group(problem, &suite, &rows, index);
            group.slowest_right = margins.slowest_right;
            group.fastest_slow = margins.fastest_slow;
        }
    }
    let solutions = rows.into_iter().map(|row| row.result).collect();
    Ok((Verified { overview, solutions, bounds, timing }, suite))
}

/// The limit that an earlier `verify` worked out, unless this one is to work it out again.
fn recorded_limit(jury: &Jury, options: &VerifyOptions, suite: &Suite) -> Option<Duration> {
    if options.update_digests && suite.is_whole { None } else { jury.problem.digests.time_limit }
}
