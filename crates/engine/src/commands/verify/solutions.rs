//! Did each listed solution do what is expected of it?

use jurykit_results::{Notice, NoticeKind, SolutionResult, Verdict};

use super::review::Review;
use crate::grid::Row;

pub(super) fn review(review: &mut Review, rows: &[Row]) {
    for row in rows {
        for notice in row.built.notices(review.suite) {
            review.say(notice);
        }
        if let Some(notice) = notice_for(review, row) {
            review.say(notice.about(&row.result.name));
        }
    }
    if !review.jury.problem.solutions.iter().any(|solution| solution.expect.must_pass()) {
        let message = "no solution is expected to pass; set `reference` in problem.toml";
        review.say(Notice::new(NoticeKind::NoRightSolution, message));
    }
}

fn notice_for(review: &Review, row: &Row) -> Option<Notice> {
    let SolutionResult { name, source, message, expected, .. } = &row.result;
    let solution = row.built.solution;
    let is_reference = review.jury.problem.is_reference(solution);
    // It was built, so it is its `only` that has kept it from every test.
    let can_never_fail = row.built.program.is_ok() && review.suite.is_whole;
    let (kind, message) = match (row.result.verdict, &row.unmet_expectation) {
        (None, _) if is_reference => {
            (NoticeKind::Refused, format!("the reference {name} cannot be built: {message}"))
        }
        (None, _) if can_never_fail && solution.expect.must_fail() => {
            (NoticeKind::UnmetExpectation, format!("{name} should be {expected}, but {message}"))
        }
        (None, _) => (NoticeKind::SkippedSolution, format!("{name} is skipped: {message}")),
        // The fault of a grader is reported once, and not for each solution.
        (Some(Verdict::JE), _) if row.built.program.is_err() => return None,
        (Some(Verdict::JE), _) => {
            let test = row.result.test.as_deref().unwrap_or_default();
            (NoticeKind::JuryFailed, format!("{message}\nwith {name}, on test {test}"))
        }
        (Some(_), Some(unmet)) if is_reference => {
            (NoticeKind::JuryFailed, format!("the reference {source} {unmet}"))
        }
        (Some(_), Some(unmet)) => (NoticeKind::UnmetExpectation, format!("{name} {unmet}")),
        (Some(_), None) => return None,
    };
    Some(Notice::new(kind, message))
}
