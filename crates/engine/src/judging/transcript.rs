//! What a solution and the jury say to each other, as an example shows it.

use jurykit_problem::Delivery;
use jurykit_runner::Worker;

use super::passes;
use super::process::SolutionRun;
use crate::{Case, Execution, Job, Jury, Mode, Result};

/// The line between two passes, as in Kattis's examples.
const BETWEEN_PASSES: &[u8] = b"---\n";

/// What the reference and the jury say to each other on a case. `None` if there is no reference,
/// or if the problem has neither an interactor nor passes.
///
///
/// The jury's lines start with `< ` and the reference's with `> `. A line `---` parts two passes.
/// In a long dialogue, any other line with neither mark stands for the middle.
pub(crate) fn reference_transcript(jury: &Jury, case: &Case) -> Result<Option<Vec<u8>>> {
    let Some(reference) = &jury.problem.reference else { return Ok(None) };
    let program = &jury.program(Job::Reference, reference)?;
    let solution =
        SolutionRun { jury, program, limit: jury.problem.jury_time_limit, mode: Mode::Fresh };
    let recorded = record(solution, &mut jury.session.worker(), case)?;
    Ok(recorded.map(|(_, transcript)| transcript))
}

/// Runs a solution and writes down what is said. `None` if the problem has neither an interactor
/// nor passes.
pub(crate) fn record(
    solution: SolutionRun,
    worker: &mut Worker,
    case: &Case,
) -> Result<Option<(Execution, Vec<u8>)>> {
    if let Delivery::Passes(most) = solution.jury.problem.delivery {
        let mut parts = Vec::new();
        let last = passes::run(solution, worker, case, most, |input, pass| {
            parts.push(match &pass.transcript {
                Some(dialogue) => marked(b"", dialogue),
                None => [marked(b"< ", input), marked(b"> ", &pass.output)].concat(),
            });
        })?;
        return Ok(Some((last.execution, parts.join(BETWEEN_PASSES))));
    }
    let task = solution.jury.task.overridden(&case.overrides);
    let Some(interactor) = task.interactor() else { return Ok(None) };
    let (execution, dialogue) = solution.with_interactor(worker, interactor, case)?;
    Ok(Some((execution, dialogue.transcript)))
}

/// The text with `mark` before each line, and a line end after each.
fn marked(mark: &[u8], text: &[u8]) -> Vec<u8> {
    jurykit_checkers::text::lines(text).flat_map(|line| [mark, line, b"\n"].concat()).collect()
}
