//! Did each listed solution do what is expected of it?

use jurykit_problem::{Problem, files};
use jurykit_results::{Notice, NoticeKind, SolutionResult, Verdict};

use super::review::Review;
use crate::grid::{Row, Solver};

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
    let problem = review.jury.problem;
    let is_reference = problem.is_reference(solution);
    // A solution that was built and has no verdict was kept from every test by its `only`.
    let can_never_fail = row.built.solver.is_ok() && review.suite.is_whole;
    let (kind, message) = match (row.result.verdict, &row.unmet_expectation) {
        (None, _) if is_reference => {
            (NoticeKind::Refused, format!("the reference {name} cannot be built: {message}"))
        }
        (None, _) if can_never_fail && solution.expect.must_fail() => {
            (NoticeKind::UnmetExpectation, format!("{name} should be {expected}, but {message}"))
        }
        (None, _) => (NoticeKind::SkippedSolution, format!("{name} is skipped: {message}")),
        // The fault of a grader is reported once, and not for each solution.
        (Some(Verdict::JE), _) if row.built.solver.is_err() => return None,
        (Some(Verdict::JE), _) => {
            let test = row.result.test.as_deref().unwrap_or_default();
            (NoticeKind::JuryFailed, format!("{message}\nwith {name}, on test {test}"))
        }
        (Some(_), Some(unmet)) if is_reference => {
            let notice =
                Notice::new(NoticeKind::JuryFailed, format!("the reference {source} {unmet}"));
            let help = help_for_grader(problem, row).or_else(|| help_for_reference(problem, row));
            return Some(with_help(notice, help));
        }
        (Some(_), Some(unmet)) => {
            let notice = Notice::new(NoticeKind::UnmetExpectation, format!("{name} {unmet}"));
            return Some(with_help(notice, help_for_grader(problem, row)));
        }
        (Some(_), None) => return None,
    };
    Some(Notice::new(kind, message))
}

fn with_help(notice: Notice, help: Option<String>) -> Notice {
    match help {
        Some(help) => notice.help(&help),
        None => notice,
    }
}

/// A Python grader that imports the solution by a wrong name is built, and then crashes on every test.
fn help_for_grader(problem: &Problem, row: &Row) -> Option<String> {
    let Ok(Solver::Program(program)) = &row.built.solver else { return None };
    let language = program.language().id();
    let grader = problem.graders.iter().find(|grader| grader.language == language)?;
    let always_crashes = row.result.cells.iter().flatten().all(|cell| cell.verdict == Verdict::RE);
    (language == "python" && always_crashes).then(|| {
        let name = &grader.solution_name;
        format!(
            "the grader gets the solution under the name `{name}`; if it looks for another, set `solution-name` in [graders.{language}]"
        )
    })
}

/// What to do about a reference that has failed a test, where the cause may lie outside it.
fn help_for_reference(problem: &Problem, row: &Row) -> Option<String> {
    let result = &row.result;
    let mut cells = result.cells.iter().flatten().peekable();
    if cells.peek().is_some() && cells.all(|cell| cell.score > 0.0) {
        let help = "the reference must earn full marks; let the checker score an output against the jury's answer";
        return Some(help.to_owned());
    }
    let test = problem.tests.iter().find(|test| Some(&test.name) == result.test.as_ref())?;
    let answer = files::shown(test.answer.as_ref()?);
    let is_wrong_output = matches!(result.verdict, Some(Verdict::WA | Verdict::PE));
    is_wrong_output.then(|| format!("the answer is from {answer}; check that file too"))
}
