//! The reference's dialogue with the interactor, to serve as an example.

use jurykit_runner::Request;

use crate::execution::solution_limits;
use crate::{Case, Job, Jury, Mode, Result, dialogue, protocol};

/// What is said on a case, unless the problem lacks a reference or an interactor.
///
/// The interactor's lines start with `< ` and the reference's with `> `. In a long dialogue, a
/// line with neither mark stands for the middle.
pub fn reference_transcript(jury: &Jury, case: &Case) -> Result<Option<Vec<u8>>> {
    let task = jury.task.overridden(&case.overrides);
    let (Some(reference), Some(interactor)) = (&jury.problem.reference, task.interactor()) else {
        return Ok(None);
    };
    let program = jury.program(Job::Reference, reference)?;
    let request =
        Request::new(&program, solution_limits(jury.problem, jury.problem.jury_time_limit));
    let input = case.input.bytes()?;
    let answer = case.answer_or_empty();
    let answer = answer.bytes()?;
    let call = protocol::interactor_call(interactor, &input, &answer);
    let mut worker = jury.session.worker();
    let dialogue = dialogue::hold(jury, &mut worker, &request, interactor, &call, Mode::Fresh)?;
    Ok(Some(dialogue.transcript))
}
