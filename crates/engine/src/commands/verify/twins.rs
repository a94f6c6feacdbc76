//! Do the twins agree with their originals, on the listed solutions and on some spoilt answers?

use jurykit_problem::{Delivery, files};
use jurykit_results::{Notice, NoticeKind};

use super::review::Review;
use crate::grid::{self, Row, StopRule};
use crate::probes::{self, Example};
use crate::suite::Suite;
use crate::twin::{self, Disagreement, Twin};
use crate::{Data, Job, Mode, Result};

/// A checker's twin sees spoilt answers to about this many tests. `audit` tries more.
const PROBED_TESTS: usize = 10;
/// A small answer shows a flaw in a checker as well as a large one does.
const MAX_PROBED_BYTES: u64 = 16 << 10;

pub(super) fn review(review: &mut Review, rows: &[Row]) -> Result<()> {
    if let Some(twin) = twin::of_checker(review.jury, review.notices)? {
        match review.jury.problem.delivery {
            Delivery::Passes(_) => review_whole_runs(review, Job::Checker, &twin, rows)?,
            Delivery::OneRun | Delivery::OutputOnly => review_checker(review, &twin, rows)?,
        }
    }
    if let Some(twin) = twin::of_interactor(review.jury, review.notices)? {
        review_whole_runs(review, Job::Interactor, &twin, rows)?;
    }
    Ok(())
}

/// An interactor, or the checker of several passes, takes part in the runs themselves. So all the
/// runs are made again with its twin.
fn review_whole_runs(review: &mut Review, job: Job, twin: &Twin, rows: &[Row]) -> Result<()> {
    let suite = review.suite;
    let twin_rows =
        grid::run_all(&twin.jury, suite, rows.iter().map(|row| row.built), StopRule::Timeout)?;
    for (row, twin_row) in rows.iter().zip(twin_rows) {
        let cells = row.result.cells.iter().zip(&twin_row.result.cells);
        for (test, cells) in suite.tests.iter().zip(cells) {
            if let (Some(ours), Some(theirs)) = cells
                && !twin::agree((ours.verdict, ours.score), (theirs.verdict, theirs.score))
            {
                let place = format!("{}, test {}", row.result.name, test.info.name);
                let said = [ours, theirs].map(|cell| format!("{} {}", cell.verdict, cell.message));
                review.say(disagreement(twin, job, &place, said));
                break;
            }
        }
    }
    Ok(())
}

fn review_checker(review: &mut Review, twin: &Twin, rows: &[Row]) -> Result<()> {
    let jury = review.jury;
    let suite = review.suite;
    let probed = tests_to_probe(suite);
    let indices: Vec<usize> = (0..suite.tests.len()).collect();
    let disagreements = jury.session.map("checking the twin", &indices, |worker, &index| {
        let test = &suite.tests[index];
        let mut outputs = real_outputs(suite, rows, index);
        if probed.contains(&index) {
            outputs.extend(probes::quick_outputs(&Example::of(&test.case)?));
        }
        for (what, output) in outputs {
            let compared = twin::compare(jury, twin, worker, &test.case, &output, Mode::Fresh)?;
            if let Some(Disagreement { original: ours, twin: theirs }) = compared {
                let place = format!("{what}, test {}", test.info.name);
                let said = [ours, theirs].map(|it| format!("{} {}", it.verdict, it.message));
                return Ok(Some(disagreement(twin, Job::Checker, &place, said)));
            }
        }
        Ok(None)
    })?;
    if let Some(notice) = disagreements.into_iter().flatten().next() {
        review.say(notice);
    }
    Ok(())
}

/// The notice that shows what a program and its twin said, one above the other.
fn disagreement(twin: &Twin, job: Job, place: &str, [ours, theirs]: [String; 2]) -> Notice {
    let name = files::shown(&twin.source);
    let headline = format!("the twin {name} disagrees with the {job} on {place}");
    let label = format!("{job}:");
    let message = format!("{headline}\n{label} {ours}\n{:1$} {theirs}", "twin:", label.len());
    Notice::new(NoticeKind::TwinDisagrees, message)
}

/// The indices of some tests with small answers, spread over the suite.
fn tests_to_probe(suite: &Suite) -> Vec<usize> {
    let is_small =
        |&index: &usize| suite.tests[index].case.answer_or_empty().size() <= MAX_PROBED_BYTES;
    let small: Vec<usize> = (0..suite.tests.len()).filter(is_small).collect();
    let step = small.len().div_ceil(PROBED_TESTS).max(1);
    small.into_iter().step_by(step).collect()
}

/// The answer to a test and what the solutions printed, without repeats, each with what it is.
fn real_outputs(suite: &Suite, rows: &[Row], test: usize) -> Vec<(String, Data)> {
    let mut outputs = vec![("the answer".to_owned(), suite.tests[test].case.answer_or_empty())];
    for row in rows {
        if let Some(Some(run)) = row.details.get(test)
            && outputs.iter().all(|(_, known)| *known != run.output)
        {
            outputs.push((format!("the output of {}", row.result.name), run.output.clone()));
        }
    }
    outputs
}
