//! A search that compared little must not pass for one that found nothing.

use std::collections::HashSet;

use jurykit_engine::{Error, Jury, Result, generate};
use jurykit_problem::{Command, files};
use jurykit_results::{Level, Notice, NoticeKind, SearchResult, Shard};
use jurykit_runner::Digest;

use crate::cases::plan::Plan;
use crate::cases::recipe::Recipe;
use crate::{CaseOptions, Options};

/// How many of a generator's inputs are looked at, to see whether it heeds its seed.
const SEEDS_TRIED: u64 = 8;

pub(crate) fn reference_too_slow() -> Error {
    Error::jury("the reference is too slow for even the smallest cases")
        .help("make sure that it ends, narrow the cases with --set, or raise --time-limit")
}

/// The error for a search that compared nothing at all.
pub(crate) fn nothing_compared(counts: &SearchResult, last_refusal: Option<&str>) -> Option<Error> {
    if counts.cases > 0 {
        return (counts.unanswered == counts.cases).then(reference_too_slow);
    }
    if counts.dropped == 0 {
        return None;
    }
    let message = format!("none of {} cases could be used", counts.dropped);
    Some(match last_refusal {
        Some(refusal) => Error::jury(format!("{message}: the validator refused them\n{refusal}")),
        None => Error::request(message)
            .help("they must meet the spec's conditions and --set; try `jury gen --seed 1`"),
    })
}

/// Warnings that a candidate's survival shows less than it seems to.
pub(crate) fn little_compared(counts: &SearchResult, last_refusal: Option<&str>) -> Vec<Notice> {
    let SearchResult { cases, unanswered, dropped, .. } = *counts;
    let mut notices = Vec::new();
    if unanswered * 2 > cases {
        let message = format!("the reference was too slow for {unanswered} of {cases} cases");
        let help = "narrow them to what it can solve, as in --set 'n=1..8 a=1..9'";
        notices.push(Notice::new(NoticeKind::FewAnswers, message).help(help));
    }
    if dropped > cases
        && let Some(refusal) = last_refusal
    {
        notices.push(Notice::new(
            NoticeKind::FewCases,
            format!("most cases were dropped, because the validator refused them\n{refusal}"),
        ));
    }
    notices
}

/// Names the listed tests that the search ended before. It is a mere note if a count of cases,
/// and not the clock, decided that.
pub(crate) fn tests_left_out(plan: &Plan, options: &Options, run: &HashSet<u64>) -> Option<Notice> {
    let shard = options.shard.unwrap_or(Shard::WHOLE);
    let due = plan
        .fixed_cases
        .range(options.first_case..)
        .filter(|(case, _)| shard.holds(**case) && !run.contains(case));
    let mut names = due.filter_map(|(_, fixed_case)| match fixed_case.recipe {
        Recipe::Listed(test) => Some(&test.name),
        _ => None,
    });
    let first = names.next()?;
    let message = match names.count() {
        0 => format!("the search ended before the listed test {first}"),
        more => format!("the search ended before the listed test {first}, and {more} more"),
    };
    let level = if options.counts_cases() && options.max_time.is_none() {
        Level::Note
    } else {
        Level::Warning
    };
    let help = "raise --time or --cases, or run all the tests with `jury judge`";
    Some(Notice::new(NoticeKind::TestsLeftOut, message).at(level).help(help))
}

/// A warning if the user's generator ignores its seed, or does not follow from it alone.
pub(crate) fn misused_seed(
    jury: &Jury,
    command: &Command,
    options: &CaseOptions,
    plan: &Plan,
    cases_run: u64,
) -> Result<Option<Notice>> {
    let worker = &mut jury.session.worker();
    let mut digest_of = |case| {
        generate(jury, worker, command, plan.seed(case), options.mode)
            .map(|input| Digest::of(&input))
    };
    let inputs: Vec<Digest> =
        (0..SEEDS_TRIED.min(cases_run)).map(&mut digest_of).collect::<Result<_>>()?;
    let Some(first) = inputs.first() else { return Ok(None) };
    let name = files::shown(&command.source);
    let notice = if cases_run >= SEEDS_TRIED && inputs.iter().all(|input| input == first) {
        Notice::new(NoticeKind::SeedIgnored, format!("{name} gives the same input for every seed"))
    } else if digest_of(0)? != *first {
        let message =
            format!("{name} gives different inputs for the same seed, so no run can be repeated");
        Notice::new(NoticeKind::NotDeterministic, message)
    } else {
        return Ok(None);
    };
    let help = "seed it from its last argument, or from the one where you put {seed}";
    Ok(Some(notice.about(&files::name(&command.source)).help(help)))
}

#[cfg(test)]
mod tests {
    use jurykit_engine::ErrorKind;

    use super::*;

    #[test]
    fn a_search_that_compared_nothing_fails_and_one_that_compared_little_warns() {
        for (cases, unanswered, dropped, refusal, error, warning) in [
            (100, 0, 0, None, None, None),
            (0, 0, 0, None, None, None),
            (0, 0, 9, None, Some(ErrorKind::Request), None),
            (0, 0, 9, Some("no"), Some(ErrorKind::Jury), Some(NoticeKind::FewCases)),
            (10, 10, 0, None, Some(ErrorKind::Jury), Some(NoticeKind::FewAnswers)),
            (10, 6, 0, None, None, Some(NoticeKind::FewAnswers)),
            (10, 5, 10, Some("no"), None, None),
            (10, 0, 11, Some("no"), None, Some(NoticeKind::FewCases)),
            (10, 0, 11, None, None, None),
        ] {
            let counts = SearchResult { cases, unanswered, dropped, ..SearchResult::default() };
            assert_eq!(
                nothing_compared(&counts, refusal).map(|error| error.kind),
                error,
                "{counts:?}"
            );
            assert_eq!(
                little_compared(&counts, refusal).pop().map(|notice| notice.kind),
                warning,
                "{counts:?}"
            );
        }
    }
}
