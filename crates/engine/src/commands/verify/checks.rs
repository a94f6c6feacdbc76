//! Tests of the validator and the checker themselves: the manifest's `[checks]`.

use std::path::Path;

use jurykit_problem::{OutputCheck, files};
use jurykit_results::{Notice, NoticeKind, Verdict};
use jurykit_runner::Worker;

use super::review::Review;
use crate::{Case, Data, Error, Judgement, Jury, Mode, Result, Scope, check, suite, validate};

pub(super) fn review(review: &mut Review) -> Result<()> {
    let jury = review.jury;
    let Jury { session, problem, .. } = jury;
    let inputs =
        session.map("checking the validator", &problem.invalid_inputs, |worker, path| {
            input_complaint(jury, worker, path)
        })?;
    let outputs =
        session.map("checking the checker", &problem.output_checks, |worker, entry| {
            output_complaint(jury, worker, entry)
        })?;
    for complaint in inputs.into_iter().chain(outputs).flatten() {
        review.say(Notice::new(NoticeKind::FailedCheck, complaint));
    }
    Ok(())
}

fn input_complaint(jury: &Jury, worker: &mut Worker, path: &Path) -> Result<Option<String>> {
    let input = Data::cached(&jury.session.store, &files::read(path)?)?;
    let is_accepted = validate(jury, worker, &input, Scope::Problem, Mode::Fresh)?.is_valid();
    Ok(is_accepted.then(|| format!("{} should be invalid, but is accepted", files::shown(path))))
}

fn output_complaint(
    jury: &Jury,
    worker: &mut Worker,
    entry: &OutputCheck,
) -> Result<Option<String>> {
    let name = files::shown(&entry.output);
    let on_this_entry = |error: Error| error.with(format!("while checking {name}"));
    let input = Data::cached(&jury.session.store, &files::read(&entry.input)?)?;
    let output = Data::from(files::read_output(&entry.output)?);
    let case = suite::answered(jury, worker, &Case::unanswered(&input), entry.answer.as_deref())
        .map_err(on_this_entry)?;
    let judgement = check(jury, worker, &case, &output, Mode::Fresh)?;
    let Judgement { verdict, message, .. } =
        judgement.unless_jury_failed().map_err(on_this_entry)?;
    Ok(match (entry.accepted, verdict) {
        (false, Verdict::AC) => {
            Some(format!("{name} should be rejected, but the checker accepts it"))
        }
        (true, Verdict::AC) | (false, _) => None,
        (true, _) => Some(format!("{name} should be accepted, but gets {verdict}: {message}")),
    })
}
