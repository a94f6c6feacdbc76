//! How a solution's run went, before its output is checked: the rules of time and memory.

use std::time::Duration;

use jurykit_problem::Problem;
use jurykit_problem::units::{MIB, show_bytes, show_time};
use jurykit_results::difference::Excerpt;
use jurykit_results::{PassInfo, Verdict};
use jurykit_runner::{End, Limits, Run};
use serde::{Deserialize, Serialize};

use crate::{Judgement, Mode};

/// A run may go on for this many times its limit, to tell one near the limit from one far over it.
const OVERRUN: f64 = 1.5;
/// A run that was stopped having used under this share of its time was idle, not crowded out.
const IDLE_SHARE: f64 = 0.1;
/// A warm run's time lacks an interpreter's start and imports, which may take the rest of a limit.
const NEAR_SHARE_OF_TIME: f64 = 0.75;
/// A warm run's memory lacks the pages of its runtime that it does not touch: up to this, for PyPy.
const STARTING_MEMORY: u64 = 64 * MIB;

/// How a run went, before its output is checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Execution {
    /// How the run was in fact started, which may be slower than the mode that was asked for.
    pub mode: Mode,
    /// CPU time.
    pub cpu: Duration,
    pub(crate) wall: Duration,
    /// Peak resident memory, in bytes.
    pub(crate) memory: u64,
    pub(crate) stderr: Excerpt,
    pub(crate) transcript: Option<Excerpt>,
    /// The failure, if the run ended badly, or if the jury rejected a dialogue or a pass.
    pub(crate) exit_failure: Option<Judgement>,
    /// The time limit that it ran under.
    pub(crate) limit: Duration,
    /// Whether it is unfit to be recorded: a signal from outside may have ended it, or it has
    /// drawn a warning.
    pub(crate) is_doubtful: bool,
    /// In a problem of several passes: the last one that was run.
    pub(crate) pass: Option<PassInfo>,
    /// In a problem of several passes: the lowest-scoring judgement of those that were accepted.
    pub(crate) acceptance: Option<Judgement>,
}

impl Execution {
    /// What stands for the run behind a ready-made output.
    pub(crate) fn never_run(limit: Duration) -> Execution {
        Execution {
            mode: Mode::Alone,
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory: 0,
            stderr: Excerpt::default(),
            transcript: None,
            exit_failure: None,
            limit,
            is_doubtful: false,
            pass: None,
            acceptance: None,
        }
    }

    /// The judgement under a time limit, unless that is left to the checker.
    pub(crate) fn judgement(&self, limit: Duration) -> Option<Judgement> {
        self.failure(limit).or_else(|| self.acceptance.clone())
    }

    /// Why the run has failed under a time limit, whatever its output.
    pub(crate) fn failure(&self, limit: Duration) -> Option<Judgement> {
        let mut failure = self.failure_of_process(limit)?;
        if let Some(pass) = &self.pass {
            failure.message = format!("in pass {}: {}", pass.number, failure.message);
        }
        Some(failure)
    }

    /// Takes in an earlier pass. Limits hold for each pass alone, so the greatest use counts.
    pub(crate) fn include(&mut self, earlier: &Execution) {
        self.cpu = self.cpu.max(earlier.cpu);
        self.wall = self.wall.max(earlier.wall);
        self.memory = self.memory.max(earlier.memory);
        self.is_doubtful |= earlier.is_doubtful;
    }

    /// A judge would have stopped the run at the time limit, so a crash after that is a `TLE`.
    fn failure_of_process(&self, limit: Duration) -> Option<Judgement> {
        let hidden_by_timeout =
            |failure: &Judgement| matches!(failure.verdict, Verdict::RE | Verdict::TLE);
        if self.cpu <= limit || !self.exit_failure.iter().all(hidden_by_timeout) {
            return self.exit_failure.clone();
        }
        let ended = if self.was_stopped() { "stopped after" } else { "took" };
        let message = format!(
            "{ended} {} of CPU time; the limit is {}",
            show_time(self.cpu),
            show_time(limit)
        );
        Some(Judgement::failed(Verdict::TLE, message))
    }

    /// Whether it was killed for taking too long.
    fn was_stopped(&self) -> bool {
        self.exit_failure.as_ref().is_some_and(|failure| failure.verdict == Verdict::TLE)
    }

    pub(crate) fn is_too_slow(&self, limit: Duration) -> bool {
        self.failure(limit).is_some_and(|failure| failure.verdict == Verdict::TLE)
    }

    /// Whether it is too slow by more than noise can explain: far over the limit, or idle.
    pub(crate) fn is_far_over(&self, limit: Duration) -> bool {
        self.is_too_slow(limit) && (self.cpu >= limit.mul_f64(OVERRUN) || self.cpu < limit)
    }

    /// Whether it has passed warm, but might break a limit once the cost of starting is added.
    pub(crate) fn needs_repeating_fresh(&self, memory_limit: u64) -> bool {
        let is_near = self.cpu > self.limit.mul_f64(NEAR_SHARE_OF_TIME)
            || self.memory + STARTING_MEMORY.min(memory_limit / 2) > memory_limit;
        self.mode == Mode::Warm && is_near && self.failure(self.limit).is_none()
    }

    /// Whether other runs beside it may be why it is over the limit.
    pub(crate) fn needs_repeating_alone(&self, limit: Duration) -> bool {
        let is_near = self.cpu > limit.mul_f64(IDLE_SHARE) && self.cpu < limit.mul_f64(OVERRUN);
        self.mode == Mode::Fresh && self.is_too_slow(limit) && is_near
    }

    /// Whether a run under `limit` would have gone the same way, so that this one can be reused.
    pub(crate) fn stands_for(&self, limit: Duration) -> bool {
        let would_end_alike = if self.was_stopped() {
            limit <= self.limit
        } else {
            limit == self.limit || self.wall <= wall_limit(limit)
        };
        // The first pass that is too slow is the last one run, and another limit may change which.
        let has_same_passes =
            self.pass.is_none() || limit == self.limit || self.cpu <= limit.min(self.limit);
        would_end_alike && has_same_passes && !self.needs_repeating_alone(limit)
    }
}

/// Time by the clock includes starting up, and waiting for input and output.
fn wall_limit(limit: Duration) -> Duration {
    limit * 2 + Duration::from_secs(1)
}

/// What a solution may use under this time limit, before it is killed.
pub(crate) fn solution_limits(problem: &Problem, limit: Duration) -> Limits {
    Limits {
        cpu: limit.mul_f64(OVERRUN),
        wall: wall_limit(limit),
        memory: problem.memory_limit,
        output: problem.output_limit,
    }
}

/// Why the way in which a solution ended is a failure, if it is.
pub(crate) fn exit_failure(run: &Run, limits: &Limits) -> Option<Judgement> {
    let (verdict, message) = match run.end {
        End::Exited(0) => return None,
        End::Exited(_) | End::Signaled(_) => (Verdict::RE, run.end.to_string()),
        End::CpuLimit => {
            (Verdict::TLE, format!("stopped after {} of CPU time", show_time(run.cpu)))
        }
        End::WallLimit => {
            let wall = show_time(run.wall);
            let cpu = show_time(run.cpu);
            let message =
                format!("idle: stopped after {wall} by the clock, with {cpu} of CPU time");
            (Verdict::TLE, message)
        }
        End::MemoryLimit => {
            (Verdict::MLE, format!("needs more than {} of memory", show_bytes(limits.memory)))
        }
        End::OutputLimit => {
            (Verdict::OLE, format!("wrote more than {}", show_bytes(limits.output)))
        }
        End::FileLimit(_) => (Verdict::OLE, run.end.to_string()),
    };
    Some(Judgement::failed(verdict, message))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{SECOND, execution};

    #[test]
    fn the_verdict_follows_from_the_ending_and_the_time() {
        for (end, cpu_ms, verdict) in [
            (End::Exited(0), 1000, None),
            (End::Exited(0), 1001, Some(Verdict::TLE)),
            (End::Exited(1), 900, Some(Verdict::RE)),
            (End::Signaled(11), 900, Some(Verdict::RE)),
            (End::Signaled(11), 1200, Some(Verdict::TLE)),
            (End::CpuLimit, 1500, Some(Verdict::TLE)),
            (End::WallLimit, 2, Some(Verdict::TLE)),
            (End::MemoryLimit, 1200, Some(Verdict::MLE)),
            (End::OutputLimit, 1200, Some(Verdict::OLE)),
        ] {
            let failure = execution(end, cpu_ms, Mode::Fresh).failure(SECOND);
            assert_eq!(failure.map(|failure| failure.verdict), verdict, "{end} after {cpu_ms} ms");
        }
    }

    #[test]
    fn only_a_shared_run_just_over_the_limit_is_repeated_alone() {
        for (end, cpu_ms, mode, is_repeated, is_far_over) in [
            (End::Exited(0), 900, Mode::Fresh, false, false),
            (End::Exited(0), 1100, Mode::Fresh, true, false),
            (End::Exited(0), 1100, Mode::Alone, false, false),
            (End::Exited(0), 1100, Mode::Warm, false, false),
            (End::CpuLimit, 1500, Mode::Fresh, false, true),
            (End::WallLimit, 5, Mode::Fresh, false, true),
            (End::WallLimit, 600, Mode::Fresh, true, true),
        ] {
            let execution = execution(end, cpu_ms, mode);
            assert_eq!(
                execution.needs_repeating_alone(SECOND),
                is_repeated,
                "{end} {cpu_ms} {mode:?}"
            );
            assert_eq!(execution.is_far_over(SECOND), is_far_over, "{end} {cpu_ms} {mode:?}");
        }
    }

    #[test]
    fn a_warm_run_that_passes_near_a_limit_is_repeated_fresh() {
        for (end, cpu_ms, mebibytes, mode, is_repeated) in [
            (End::Exited(0), 700, 190, Mode::Warm, false),
            (End::Exited(0), 800, 1, Mode::Warm, true),
            (End::Exited(0), 1, 200, Mode::Warm, true),
            (End::Exited(0), 800, 200, Mode::Fresh, false),
            (End::CpuLimit, 1500, 200, Mode::Warm, false),
        ] {
            let execution = Execution { memory: mebibytes * MIB, ..execution(end, cpu_ms, mode) };
            assert_eq!(
                execution.needs_repeating_fresh(256 * MIB),
                is_repeated,
                "{cpu_ms} {mebibytes}"
            );
        }
    }

    #[test]
    fn passes_on_record_serve_another_limit_only_if_none_was_too_slow_for_either() {
        for (first_ms, last_ms, limit_ms, stands) in [
            (600, 600, 700, true),
            (800, 10, 100, false),
            (10, 1200, 1000, true),
            (10, 1200, 2000, false),
        ] {
            let mut passes = execution(End::Exited(0), last_ms, Mode::Alone);
            passes.include(&execution(End::Exited(0), first_ms, Mode::Alone));
            passes.pass = Some(PassInfo { number: 2, input: Excerpt::default() });
            assert_eq!(passes.failure(SECOND).is_some(), last_ms > 1000, "{first_ms} {last_ms}");
            let limit = Duration::from_millis(limit_ms);
            assert_eq!(passes.stands_for(limit), stands, "{first_ms} {last_ms} {limit_ms}");
        }
    }

    #[test]
    fn a_recorded_run_serves_another_limit_unless_that_could_change_its_verdict() {
        for (end, cpu_ms, limit_ms, stands) in [
            (End::Exited(0), 500, 2000, true),
            (End::Exited(0), 500, 100, true),
            (End::Exited(0), 500, 450, false),
            (End::CpuLimit, 1500, 500, true),
            (End::CpuLimit, 1500, 1000, true),
            (End::CpuLimit, 1500, 2000, false),
        ] {
            let limit = Duration::from_millis(limit_ms);
            assert_eq!(
                execution(end, cpu_ms, Mode::Fresh).stands_for(limit),
                stands,
                "{end} {limit_ms}"
            );
        }
    }
}
