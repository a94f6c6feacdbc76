//! `run`: one program on one input. Its output is shown, and not judged.

use std::path::Path;

use jurykit_problem::files;
use jurykit_results::difference::Excerpt;
use jurykit_results::{RunResult, Verdict};
use jurykit_runner::{BuildError, BuildOptions, Program};

use crate::judging::process::SolutionRun;
use crate::judging::transcript;
use crate::jury::protocol;
use crate::{Case, Error, Jury, Mode, Provenance, Result};

/// Builds a program and runs it on one input under the problem's limits. Returns its output too,
/// or else the transcript of its dialogue or its passes.
pub fn run_program(
    jury: &Jury,
    source: &Path,
    args: &[String],
    input: &[u8],
) -> Result<(RunResult, Vec<u8>)> {
    let shown = files::shown(source);
    let program = match build_to_run(jury, source, args) {
        Ok(program) => program,
        Err(BuildError::Compile(message)) => {
            let verdict = Some(Verdict::CE);
            let result = RunResult { source: shown, verdict, message, ..RunResult::default() };
            return Ok((result, Vec::new()));
        }
        Err(BuildError::Grader(fault)) => return Err(Error::jury(fault)),
        Err(error) => return Err(Error::request(format!("{shown} cannot be built: {error}"))),
    };
    let worker = &mut jury.session.worker();
    let limit = jury.limit_for(&program);
    let solution = SolutionRun { jury, program: &program, limit, mode: Mode::Alone };
    // A program with arguments is a generator, which runs once and talks to nobody.
    let recorded = if args.is_empty() {
        transcript::record(solution, worker, &Case::unanswered(&input.to_vec().into()))?
    } else {
        None
    };
    let (execution, output) = match recorded {
        Some(recorded) => recorded,
        None => solution.on_input(worker, &protocol::text_args(args), input)?,
    };
    let failure = execution.failure(limit);
    let result = RunResult {
        source: shown,
        verdict: failure.as_ref().map(|failure| failure.verdict),
        message: failure.map_or("exit status 0".to_owned(), |failure| failure.message),
        time_ms: execution.cpu.as_millis() as u64,
        wall_ms: execution.wall.as_millis() as u64,
        memory_kib: execution.memory / 1024,
        output: Excerpt::of(&output),
        stderr: execution.stderr,
    };
    Ok((result, output))
}

/// Only a solution gets a grader. A program with arguments is a generator.
fn build_to_run(
    jury: &Jury,
    source: &Path,
    args: &[String],
) -> std::result::Result<Program, BuildError> {
    let problem = jury.problem;
    let is_jury_program = problem.listed_solution(source).is_none()
        && problem.sources().any(|listed| files::is_same(listed, source));
    if is_jury_program || !args.is_empty() {
        let sanitize = jury.session.settings.sanitize;
        let options = BuildOptions { sanitize, ..jury.build_options(Provenance::Listed) };
        jury.builder.build(source, &options)
    } else {
        jury.build(source, Provenance::Listed)
    }
}
