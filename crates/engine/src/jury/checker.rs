//! Judging an output, through the cache if its input is there.

use jurykit_problem::{Checker, JuryProgram, Task, files};
use jurykit_results::Verdict;
use jurykit_results::difference::Difference;
use jurykit_runner::{Digest, Run, Worker};

use super::protocol;
use crate::{Answer, Case, Data, Job, Judgement, Jury, Mode, Result};

/// Judges an output. The checker's own failure is the verdict `JE`.
pub fn check(
    jury: &Jury,
    worker: &mut Worker,
    case: &Case,
    output: &Data,
    mode: Mode,
) -> Result<Judgement> {
    if let Some(judgement) = recall(jury, case, output)? {
        return Ok(judgement);
    }
    let judgement = check_anew(jury, worker, case, output, case.input.mode(mode))?;
    jury.warn_if_capped(&judgement);
    // A capped score is not recorded, so that its warning comes again. Nor is a failure of the jury,
    // which the machine may have caused.
    if case.input.is_cached() && judgement.verdict != Verdict::JE && judgement.capped.is_none() {
        jury.session.store.keep(key(jury, case, output)?, &judgement)?;
    }
    Ok(judgement)
}

/// The judgement, if it is known without asking the checker.
pub(crate) fn recall(jury: &Jury, case: &Case, output: &Data) -> Result<Option<Judgement>> {
    Ok(match &case.answer {
        Answer::Missing => Some(Judgement::accepted()),
        Answer::Checked(answer, judgement) if answer == output => Some(judgement.clone()),
        _ if case.input.is_cached() => jury.session.store.recall(key(jury, case, output)?),
        _ => None,
    })
}

fn key(jury: &Jury, case: &Case, output: &Data) -> Result<Digest> {
    let checker = match &*jury.task.overridden(&case.overrides) {
        Task::Batch { checker: Checker::Standard(standard) } => standard.to_string(),
        Task::Batch { checker: Checker::Spec(checker) } => checker.text.to_string(),
        Task::Batch { checker: Checker::Program(program) }
        | Task::Passes { checker: program }
        | Task::Interactive { checker: Some(program), .. } => {
            jury.identity(Job::Checker, program)?.to_string()
        }
        Task::Interactive { checker: None, .. } => String::new(),
    };
    let texts = [case.input.blob(), output.blob(), case.answer_or_empty().blob()];
    Ok(jury.session.store.key(("check", checker, texts)))
}

/// Runs a checker program.
pub(crate) fn run(
    jury: &Jury,
    worker: &mut Worker,
    checker: &JuryProgram,
    call: &protocol::Call,
    mode: Mode,
) -> Result<Run> {
    let program = jury.program(Job::Checker, &checker.source)?;
    jury.run(worker, call.added_to(jury.request(&program)), mode)
}

fn check_anew(
    jury: &Jury,
    worker: &mut Worker,
    case: &Case,
    output: &Data,
    mode: Mode,
) -> Result<Judgement> {
    let answer = case.answer_bytes()?;
    let output = output.bytes()?;
    let mut ask = |checker: &JuryProgram| -> Result<Judgement> {
        let input = case.input.bytes()?;
        let call = protocol::checker_call(checker, &input, &output, &answer);
        Ok(protocol::judgement(Job::Checker, checker, &run(jury, worker, checker, &call, mode)?))
    };
    let mut judgement = match &*jury.task.overridden(&case.overrides) {
        Task::Batch { checker: Checker::Standard(standard) } => {
            Judgement::of(standard.check(&output, &answer), || format!("the checker `{standard}`"))
        }
        Task::Batch { checker: Checker::Spec(checker) } => {
            let outcome = checker.spec.check(&case.input.bytes()?, &output, &answer);
            Judgement::of(outcome, || files::shown(&checker.source))
        }
        Task::Batch { checker: Checker::Program(checker) }
        | Task::Passes { checker }
        | Task::Interactive { checker: Some(checker), .. } => ask(checker)?,
        Task::Interactive { checker: None, .. } => Judgement::accepted(),
    };
    if judgement.verdict != Verdict::AC && jury.task.compares_outputs() {
        judgement.difference = Difference::between(&answer, &output).map(Box::new);
    }
    Ok(judgement)
}
