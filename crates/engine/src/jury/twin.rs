//! A twin is a checker or an interactor written again, for judges that cannot run the original.
//! It must give the same verdicts and scores.

use std::path::PathBuf;

use jurykit_problem::{Checker, JuryProgram, Task};
use jurykit_results::{Notice, NoticeKind, Verdict};
use jurykit_runner::Worker;

use crate::model::judgement::SCORE_TOLERANCE;
use crate::{Case, Data, ErrorKind, Job, Judgement, Jury, Mode, Result, check};

/// A twin that is built.
pub struct Twin<'a> {
    /// Its source.
    pub source: PathBuf,
    /// The problem, with the twin in place of its original.
    pub(crate) jury: Jury<'a>,
}

/// What a checker and its twin made of one output.
pub struct Disagreement {
    /// The checker's judgement.
    pub original: Judgement,
    /// The twin's.
    pub twin: Judgement,
}

/// The checker's twin, if it has one. If the twin's compiler is missing, this adds a notice and
/// gives `None`.
pub fn of_checker<'a>(jury: &Jury<'a>, notices: &mut Vec<Notice>) -> Result<Option<Twin<'a>>> {
    if let Some(JuryProgram { twin_spec: Some(twin), .. }) = jury.task.checker_program() {
        let task = jury.task.with_checker(Checker::Spec(twin.clone()));
        return Ok(Some(Twin { source: twin.source.clone(), jury: jury.with_task(task) }));
    }
    build(jury, jury.task.checker_program(), notices, |twin| {
        jury.task.with_checker(Checker::Program(twin))
    })
}

/// The same for the interactor.
pub(crate) fn of_interactor<'a>(
    jury: &Jury<'a>,
    notices: &mut Vec<Notice>,
) -> Result<Option<Twin<'a>>> {
    build(jury, jury.task.interactor(), notices, |twin| jury.task.with_interactor(twin))
}

fn build<'a>(
    jury: &Jury<'a>,
    original: Option<&JuryProgram>,
    notices: &mut Vec<Notice>,
    task_with: impl FnOnce(JuryProgram) -> Task,
) -> Result<Option<Twin<'a>>> {
    let Some(original @ JuryProgram { twin: Some(source), .. }) = original else {
        return Ok(None);
    };
    match jury.program(Job::Twin, source) {
        Ok(_) => {
            let task = task_with(JuryProgram { source: source.clone(), ..original.clone() });
            Ok(Some(Twin { source: source.clone(), jury: jury.with_task(task) }))
        }
        Err(error) if error.kind == ErrorKind::Request => {
            jury.problem.notify(notices, Notice::new(NoticeKind::SkippedTwin, error.message));
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

/// Has the checker and its twin judge one output. `None` if they agree.
pub fn compare(
    jury: &Jury,
    twin: &Twin,
    worker: &mut Worker,
    case: &Case,
    output: &Data,
    mode: Mode,
) -> Result<Option<Disagreement>> {
    let original = check(jury, worker, case, output, mode)?;
    // The case holds the checker's judgement of the answer, which must not be reused for the twin.
    let unchecked = case.with_answer(case.answer_or_empty());
    let twin = check(&twin.jury, worker, &unchecked, output, mode)?;
    let is_agreed = agree((original.verdict, original.score), (twin.verdict, twin.score));
    Ok(if is_agreed { None } else { Some(Disagreement { original, twin }) })
}

/// Whether two verdicts, each with its score, are the same.
pub(crate) fn agree(
    (verdict, score): (Verdict, f64),
    (twin_verdict, twin_score): (Verdict, f64),
) -> bool {
    verdict == twin_verdict && (score - twin_score).abs() <= SCORE_TOLERANCE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twins_agree_only_on_the_same_verdict_and_score() {
        assert!(agree((Verdict::WA, 1.0 / 3.0), (Verdict::WA, 0.333_333)));
        assert!(!agree((Verdict::WA, 0.5), (Verdict::WA, 0.4)));
        assert!(!agree((Verdict::WA, 0.0), (Verdict::PE, 0.0)));
    }
}
