//! The end of a search: saving the finds, and saying how each candidate fared.

use jurykit_engine::{ErrorKind, Result};
use jurykit_results::{
    CandidateResult, Level, Notice, NoticeKind, SearchResult, StressResult, Verdict,
};

use crate::candidates::build::Entry;
use crate::candidates::candidate::{Candidate, Chosen};
use crate::finds::keep::Keeper;
use crate::finds::{save, slowest};
use crate::run::oracle::Oracle;
use crate::run::outcome::Outcome;
use crate::{Options, Steering};

pub(crate) fn add_to_result(
    oracle: &Oracle,
    options: &Options,
    mut entries: Vec<Entry>,
    outcome: Outcome,
    result: &mut StressResult,
) -> Result<()> {
    let jury = oracle.jury;
    let problem = jury.problem;
    let is_interrupted = || jury.session.check_stop().is_err();
    let seeks_slowest = options.steering == Steering::Slowest;
    let runnable =
        entries.iter_mut().filter_map(|it| Some((it.candidate.as_ref()?, &mut it.result)));
    let mut keeper = Keeper::new(jury);
    for ((candidate, row), standing) in runnable.zip(&outcome.standings) {
        row.cases = standing.cases_run;
        row.guidance = standing.guidance;
        if let Some(find) = &standing.find {
            let mut failure = save::save(jury, options, row, find)?;
            failure.follows_gap = outcome.first_left_out.is_some_and(|case| case < failure.case);
            if options.keep && !is_interrupted() {
                failure.kept = keeper.keep(candidate, &row.name, find, &mut result.notices)?;
            }
            row.verdict = Some(failure.run.verdict);
            row.as_expected = failure.expected;
            result.failures.push(failure);
            result.notices.extend(find.fault.iter().map(|fault| fault.notice(&problem.id)));
        } else if standing.cases_run > 0 {
            row.verdict = Some(Verdict::AC);
            // Another shard may be the one to catch it.
            row.as_expected = !row.expected.must_fail() || options.shard.is_some();
            if seeks_slowest
                && !is_interrupted()
                && let Some(sketch) = &standing.slowest
            {
                match slowest::account(oracle, options, candidate, sketch, &mut keeper) {
                    Ok(slowest) => row.slowest = slowest,
                    Err(error) if error.kind == ErrorKind::CacheLost => return Err(error),
                    Err(error) => result.notices.push(error.notice(&problem.id)),
                }
            }
        } else {
            row.message = "no case was run on it".to_owned();
            // A search that ran nothing has an error of its own, and a shard may just be small.
            let was_passed_over = outcome.counts.cases > 0 && options.shard.is_none();
            if was_passed_over && !seeks_slowest && !is_interrupted() {
                problem.notify(&mut result.notices, nothing_tested(candidate, row));
            }
        }
    }
    result.cases += outcome.counts.cases;
    result.seconds += outcome.counts.seconds;
    result.searches.push(SearchResult {
        problem: problem.id.clone(),
        candidates: entries.into_iter().map(|entry| entry.result).collect(),
        ..outcome.counts
    });
    Ok(())
}

fn nothing_tested(candidate: &Candidate, row: &CandidateResult) -> Notice {
    let level = if candidate.chosen == Chosen::ByName { Level::Error } else { Level::Warning };
    let message =
        format!("{} was not tested: no case was among the inputs that it solves", row.name);
    let notice = Notice::new(NoticeKind::NothingTested, message).at(level).about(&row.name);
    notice.help("check its `only` or `groups` in problem.toml, or steer the cases with --set")
}
