//! Telling which side is to blame when a dialogue with the interactor fails.

use std::time::Duration;

use jurykit_problem::JuryProgram;
use jurykit_results::Verdict;
use jurykit_runner::{Dialogue, End, Limits};

use super::execution::exit_failure;
use crate::jury::protocol;
use crate::{Job, Judgement};

const SIGPIPE: i32 = 13;

/// Why the dialogue has failed, if it has. The side that failed first is the cause, since the
/// other side's trouble follows from that failure.
pub(crate) fn failure(
    dialogue: &Dialogue,
    interactor: &JuryProgram,
    limits: &Limits,
    time_limit: Duration,
) -> Option<Judgement> {
    let objection = objection(dialogue, interactor);
    if dialogue.interactor_ended_first && objection.is_some() {
        return objection;
    }
    let Some(mut failure) = exit_failure(&dialogue.solution, limits) else {
        return objection;
    };
    let was_waiting = dialogue.solution.end == End::WallLimit && dialogue.solution.cpu < time_limit;
    if was_waiting {
        if matches!(dialogue.interactor.end, End::CpuLimit | End::WallLimit) {
            return objection;
        }
        failure.message += "; both sides may be waiting: does the solution flush after each line?";
    }
    Some(failure)
}

/// The interactor's judgement, unless that is `AC`.
fn objection(dialogue: &Dialogue, interactor: &JuryProgram) -> Option<Judgement> {
    let judgement = if dialogue.interactor.end == End::Signaled(SIGPIPE) {
        Judgement::failed(Verdict::WA, "ended while the interactor was still writing to it")
    } else {
        protocol::judgement(Job::Interactor, interactor, &dialogue.interactor)
    };
    (judgement.verdict != Verdict::AC).then_some(judgement)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{LIMITS, SECOND, run};

    #[test]
    fn the_side_that_failed_first_is_to_blame() {
        let accepts = End::Exited(0);
        let rejects = End::Exited(1);
        let crashes = End::Signaled(11);
        for (solution, interactor, interactor_ended_first, verdict) in [
            (End::Exited(0), accepts, false, None),
            (End::Exited(0), rejects, false, Some(Verdict::WA)),
            (crashes, rejects, true, Some(Verdict::WA)),
            (crashes, rejects, false, Some(Verdict::RE)),
            (crashes, accepts, true, Some(Verdict::RE)),
            (crashes, crashes, true, Some(Verdict::JE)),
            (End::Exited(0), End::Signaled(SIGPIPE), false, Some(Verdict::WA)),
            (End::WallLimit, rejects, false, Some(Verdict::TLE)),
            (End::WallLimit, End::CpuLimit, false, Some(Verdict::JE)),
        ] {
            let dialogue = Dialogue {
                solution: run(solution, 1, ""),
                interactor: run(interactor, 1, ""),
                interactor_ended_first,
                transcript: Vec::new(),
            };
            let failure = failure(&dialogue, &JuryProgram::new("talk".into()), &LIMITS, SECOND);
            assert_eq!(failure.map(|failure| failure.verdict), verdict, "{solution}, {interactor}");
        }
    }
}
