//! Running a solution to learn from it. Nothing here gives a verdict.

use std::path::Path;
use std::time::Duration;

use jurykit_runner::{BuildError, BuildOptions, End, Program, Request, Trace, Worker};

use super::process::SolutionRun;
use crate::{Data, Jury, Mode, Provenance, Result};

/// What was seen of one run.
pub struct Observed {
    /// `None` if it failed, or broke a limit.
    pub output: Option<Data>,
    /// Its CPU time, that of tracing included.
    pub cpu: Duration,
    /// Empty unless the build is traced, and the run came to its end.
    pub trace: Trace,
}

/// Builds a solution so that its runs leave traces. If its language cannot be traced, or the
/// compiler refuses the tracing, the build is an ordinary one.
pub fn build_traced(jury: &Jury, source: &Path, provenance: Provenance) -> Option<Program> {
    let options = jury.build_options(provenance);
    let files = jury.solution_files(source, provenance).ok()?;
    match jury.builder.build_files(&files, &BuildOptions { traced: true, ..options.clone() }) {
        Err(BuildError::Compile(_)) => jury.builder.build_files(&files, &options).ok(),
        built => built.ok(),
    }
}

/// Runs a solution of a task that is not interactive.
pub fn observe(
    jury: &Jury,
    worker: &mut Worker,
    program: &Program,
    input: &[u8],
    limit: Duration,
    mode: Mode,
) -> Result<Observed> {
    let mut collect = vec![Trace::FILE];
    collect.extend(jury.problem.output_file.as_deref());
    let solution = SolutionRun { jury, program, limit, mode };
    let request = Request { collect: &collect, ..solution.batch_request(input) };
    let run = jury.run(worker, request, mode)?;
    let mut files = run.files.into_iter();
    let trace = Trace::read(&files.next().flatten().unwrap_or_default());
    let written = files.next().flatten().filter(|bytes| !bytes.is_empty());
    let output = (run.end == End::Exited(0)).then(|| written.unwrap_or(run.stdout).into());
    Ok(Observed { output, cpu: run.cpu, trace })
}
