//! Judging one solution on one case. Every command does it this way.

use std::ops::Deref;
use std::time::Duration;

use jurykit_results::{Cell, Evidence, Verdict};
use jurykit_runner::{Program, Worker};

use super::process::SolutionRun;
use super::records::Finished;
use crate::jury::checker;
use crate::outputs::Output;
use crate::{Case, Data, Execution, Judgement, Jury, Mode, Result};

/// A run and its judgement. If the run was warm, a `TLE` or an `MLE` is only a hint.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The verdict, its reason and the score.
    pub judgement: Judgement,
    finished: Finished,
    limit: Duration,
}

/// A [`Trial`] whose verdict can be reported: it owes nothing to a warm run's time or memory.
#[derive(Clone, Debug)]
pub struct Judged(Trial);

/// Runs a solution and checks its output.
pub fn trial(
    jury: &Jury,
    worker: &mut Worker,
    program: &Program,
    case: &Case,
    limit: Duration,
    mode: Mode,
) -> Result<Trial> {
    let finished = SolutionRun { jury, program, limit, mode }.execute(worker, case)?;
    let judgement = match finished.execution.judgement(limit) {
        Some(judgement) => judgement,
        None => checker::check(jury, worker, case, &finished.output, mode)?,
    };
    // A jury program is blamed only for what it does in a fresh process.
    if judgement.verdict == Verdict::JE && case.input.mode(mode) == Mode::Warm {
        return trial(jury, worker, program, case, limit, Mode::Fresh);
    }
    Ok(Trial { judgement, finished, limit })
}

/// Runs a solution in a fresh process, and checks its output.
pub fn judge(
    jury: &Jury,
    worker: &mut Worker,
    program: &Program,
    case: &Case,
    limit: Duration,
) -> Result<Judged> {
    trial(jury, worker, program, case, limit, Mode::Fresh).map(Judged)
}

/// Checks a ready-made output. If there is none, `output` says why.
pub(crate) fn judge_output(
    jury: &Jury,
    worker: &mut Worker,
    case: &Case,
    output: Output,
) -> Result<Judged> {
    let (judgement, output) = match output {
        Ok(output) => (checker::check(jury, worker, case, &output, Mode::Fresh)?, output),
        Err(failure) => (failure, Data::default()),
    };
    let limit = jury.time_limit;
    Ok(Judged(Trial { judgement, finished: Finished::ready_made(output, limit)?, limit }))
}

/// The trial itself if its verdict can be reported, and otherwise a new one in a fresh process.
pub fn settle(
    jury: &Jury,
    worker: &mut Worker,
    program: &Program,
    case: &Case,
    trial: Trial,
) -> Result<Judged> {
    let limit = trial.limit;
    match trial.into_judged() {
        Some(judged) => Ok(judged),
        None => judge(jury, worker, program, case, limit),
    }
}

/// What [`judge`] would give under the program's own time limit, if the cache holds all of it.
pub(crate) fn recall(jury: &Jury, program: &Program, case: &Case) -> Result<Option<Judged>> {
    let limit = jury.limit_for(program);
    let solution = SolutionRun { jury, program, limit, mode: Mode::Fresh };
    let Some(finished) = solution.recall(case)? else { return Ok(None) };
    let judgement = match finished.execution.judgement(limit) {
        Some(judgement) => Some(judgement),
        None => checker::recall(jury, case, &finished.output)?,
    };
    Ok(judgement.map(|judgement| Judged(Trial { judgement, finished, limit })))
}

impl Trial {
    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict
    }

    /// How the run went.
    pub fn execution(&self) -> &Execution {
        &self.finished.execution
    }

    /// What the solution printed. This is empty if the input is cached and the run itself failed.
    pub fn output(&self) -> &Data {
        &self.finished.output
    }

    /// Whether it is too slow by more than noise can explain.
    pub fn is_far_over(&self) -> bool {
        self.execution().is_far_over(self.limit)
    }

    /// `None` if its verdict rests on the time or the memory of a warm run, or on a time that
    /// other runs may have caused.
    pub fn into_judged(self) -> Option<Judged> {
        let is_warm_measurement =
            self.execution().mode == Mode::Warm && self.verdict().is_by_measurement();
        if is_warm_measurement || self.execution().needs_repeating_alone(self.limit) {
            None
        } else {
            Some(Judged(self))
        }
    }
}

impl Judged {
    /// The run as a result.
    pub fn cell(&self) -> Cell {
        let Trial { judgement, finished, .. } = &self.0;
        let execution = &finished.execution;
        let evidence = || Evidence {
            output: finished.output_excerpt(),
            stderr: execution.stderr.clone(),
            transcript: execution.transcript.clone(),
            difference: judgement.difference.as_deref().cloned(),
            pass: execution.pass.clone(),
        };
        Cell {
            verdict: judgement.verdict,
            time_ms: execution.cpu.as_millis() as u64,
            wall_ms: execution.wall.as_millis() as u64,
            memory_kib: execution.memory / 1024,
            message: judgement.message.clone(),
            score: judgement.score,
            reused: finished.reused,
            evidence: (judgement.verdict != Verdict::AC).then(|| Box::new(evidence())),
        }
    }
}

impl Deref for Judged {
    type Target = Trial;

    fn deref(&self) -> &Trial {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use jurykit_runner::End;

    use super::*;
    use crate::fixtures::{SECOND, execution};

    #[test]
    fn a_warm_runs_time_or_memory_never_becomes_a_verdict() {
        for (end, mode, is_reported) in [
            (End::CpuLimit, Mode::Warm, false),
            (End::MemoryLimit, Mode::Warm, false),
            (End::Signaled(11), Mode::Warm, true),
            (End::CpuLimit, Mode::Fresh, true),
            (End::MemoryLimit, Mode::Alone, true),
        ] {
            let finished = Finished::new(execution(end, 10, mode), Vec::new());
            let judgement = finished.execution.failure(SECOND).unwrap();
            let trial = Trial { judgement, finished, limit: SECOND };
            assert_eq!(trial.into_judged().is_some(), is_reported, "{end} {mode:?}");
        }
    }
}
