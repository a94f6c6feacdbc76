//! What gives a solution's outputs: its program, or the files that it came as.

use std::path::Path;
use std::time::Duration;

use jurykit_results::Verdict;
use jurykit_runner::{BuildError, Program, Worker};

use crate::judging::trial;
use crate::outputs::{self, Outputs};
use crate::suite::ReadyTest;
use crate::{Judged, Judgement, Jury, Provenance, Result, judge};

/// A solution that is ready to be judged on the listed tests.
pub(crate) enum Solver {
    Program(Program),
    Outputs(Outputs),
}

impl Solver {
    /// Builds a program, or reads outputs.
    pub fn prepare(
        jury: &Jury,
        source: &Path,
        provenance: Provenance,
    ) -> Result<std::result::Result<Solver, BuildError>> {
        if outputs::are_ready_made(jury, source) {
            Ok(Ok(Solver::Outputs(Outputs::read(jury, source, provenance)?)))
        } else {
            Ok(jury.build(source, provenance).map(Solver::Program))
        }
    }

    pub fn program(&self) -> Option<&Program> {
        match self {
            Solver::Program(program) => Some(program),
            Solver::Outputs(_) => None,
        }
    }

    pub fn time_limit(&self, jury: &Jury) -> Duration {
        self.program().map_or(jury.time_limit, |program| jury.limit_for(program))
    }

    pub fn judge(&self, jury: &Jury, worker: &mut Worker, test: &ReadyTest) -> Result<Judged> {
        match self {
            Solver::Program(program) => {
                judge(jury, worker, program, &test.case, jury.limit_for(program))
            }
            Solver::Outputs(outputs) => {
                let name = &test.info.name;
                let output = outputs.of(name).unwrap_or_else(|| {
                    let message = format!("there is no output for this test, such as {name}.out");
                    Err(Judgement::failed(Verdict::WA, message))
                });
                trial::judge_output(jury, worker, &test.case, output)
            }
        }
    }

    /// The same as [`Solver::judge`], if a run is on record.
    pub fn recall(&self, jury: &Jury, test: &ReadyTest) -> Result<Option<Judged>> {
        let Some(program) = self.program() else { return Ok(None) };
        trial::recall(jury, program, &test.case)
    }
}
