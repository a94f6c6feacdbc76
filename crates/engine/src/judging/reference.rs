//! Getting the jury's answer to an input. Every command does it this way.

use std::time::Duration;

use jurykit_problem::files;
use jurykit_results::Verdict;
use jurykit_runner::{Program, Worker};

use super::process::SolutionRun;
use super::records::expect_run;
use crate::{
    Answer, Case, Data, Error, Execution, Job, Judgement, Jury, Mode, Result, check, crash,
};

/// A tight `--time-limit` is meant for the candidate, so a brute force gets at least this long.
const BRUTE_FORCE_TIME: Duration = Duration::from_secs(1);

/// What is asked of the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReferenceRole {
    /// Only an answer. It has the jury's time limit.
    Oracle,
    /// An answer within the time limit, like any solution.
    Solution,
    /// An answer if it can give one. An input may be too large for it.
    BruteForce,
}

/// What came of asking the reference.
pub struct Solved {
    /// Its answer is unchecked, or missing if the input is beyond a brute force.
    pub case: Case,
    /// The time that the reference took.
    pub cpu: Duration,
}

/// Has the reference answer a case that has a valid input. Its failure is an error.
pub fn solve(
    jury: &Jury,
    worker: &mut Worker,
    case: &Case,
    role: ReferenceRole,
    mode: Mode,
) -> Result<Solved> {
    let with_answer = |answer| Case { answer, ..case.clone() };
    let Some(source) = &jury.problem.reference else {
        jury.require_answers()?;
        return Ok(Solved {
            case: with_answer(Answer::Unchecked(Data::default())),
            cpu: Duration::ZERO,
        });
    };
    let reference = jury.program(Job::Reference, source)?;
    let limit = time_limit(jury, &reference, role);
    let solution = SolutionRun { jury, program: &reference, limit, mode };
    let finished = solution.execute(worker, &with_answer(Answer::Awaited))?;
    let execution = &finished.execution;
    let answer = match execution.failure(limit) {
        None => match &execution.acceptance {
            Some(acceptance) => Answer::Checked(finished.output, acceptance.clone()),
            None => Answer::Unchecked(finished.output),
        },
        Some(failure) if role == ReferenceRole::BruteForce && is_too_large(&failure, execution) => {
            Answer::Missing
        }
        // The reference is blamed only for what it does in a fresh process. But if it hangs while
        // warm, it would hang there too, so there is no second wait.
        Some(_) if execution.mode == Mode::Warm && !execution.is_far_over(limit) => {
            return solve(jury, worker, case, role, Mode::Fresh);
        }
        Some(failure) => {
            return Err(reference_failed(&files::shown(source), role, &failure, execution));
        }
    };
    Ok(Solved { case: with_answer(answer), cpu: execution.cpu })
}

/// Says that the reference will probably be asked for these answers soon, in warm runs.
pub fn expect_solving(jury: &Jury, worker: &mut Worker, inputs: &[&Data], role: ReferenceRole) {
    if let Some(source) = &jury.problem.reference
        && let Ok(reference) = jury.program(Job::Reference, source)
    {
        let limit = time_limit(jury, &reference, role);
        inputs.iter().for_each(|input| expect_run(jury, worker, &reference, input, limit));
    }
}

/// Makes sure that the checker accepts the jury's answer as an output. A partial score will do.
pub fn check_answer(jury: &Jury, worker: &mut Worker, case: Case, mode: Mode) -> Result<Case> {
    let answer = match &case.answer {
        Answer::Unchecked(answer) if jury.task.compares_outputs() => answer.clone(),
        _ => return Ok(case),
    };
    let judgement = check(jury, worker, &case, &answer, mode)?;
    if judgement.accepted_by_checker {
        return Ok(Case { answer: Answer::Checked(answer, judgement), ..case });
    }
    if mode == Mode::Warm {
        return check_answer(jury, worker, case, Mode::Fresh);
    }
    let message = judgement.unless_jury_failed()?.message;
    Err(Error::jury(format!("the checker rejects the jury's own answer: {message}")))
}

/// [`solve`], then [`check_answer`].
pub fn solve_and_check(jury: &Jury, worker: &mut Worker, input: &Data, mode: Mode) -> Result<Case> {
    let solved = solve(jury, worker, &Case::unanswered(input), ReferenceRole::Oracle, mode)?;
    check_answer(jury, worker, solved.case, mode)
}

fn time_limit(jury: &Jury, reference: &Program, role: ReferenceRole) -> Duration {
    match role {
        ReferenceRole::Oracle => jury.problem.jury_time_limit.max(jury.limit_for(reference)),
        ReferenceRole::Solution => jury.limit_for(reference),
        ReferenceRole::BruteForce => jury.time_limit.max(BRUTE_FORCE_TIME),
    }
}

fn is_too_large(failure: &Judgement, execution: &Execution) -> bool {
    failure.verdict.is_by_measurement() || crash::is_too_deep(&execution.stderr.text)
}

fn reference_failed(
    name: &str,
    role: ReferenceRole,
    failure: &Judgement,
    execution: &Execution,
) -> Error {
    if failure.verdict == Verdict::JE {
        return Error::jury(&failure.message);
    }
    let message = format!("the reference {name} failed: {}, {}", failure.verdict, failure.message);
    let mut error = Error::jury(crash::with_stderr(message, &execution.stderr.text));
    if let Some(pass) = execution.pass.as_ref().filter(|pass| pass.number > 1) {
        error = error.with(format!("the input of pass {}:\n{}", pass.number, pass.input.preview()));
    }
    if let Some(transcript) = &execution.transcript {
        error = error.with(format!("the dialogue:\n{}", transcript.text));
    }
    if role == ReferenceRole::BruteForce {
        error = error.help("check that it can read this input. If it is meant for small inputs only, narrow them with --set");
    }
    error
}
