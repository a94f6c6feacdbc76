//! Interactive runs: calling the interactor, and telling which side is to blame.

use std::time::Duration;

use jurykit_checkers::Protocol;
use jurykit_problem::{JuryProgram, Verdict};
use jurykit_runner::{Arg, Dialogue, End, Limits, Request};

use crate::jury::FEEDBACK;
use crate::{Jury, Lane, Marks, Result};

const SIGPIPE: i32 = 13;

impl Jury<'_> {
    pub(crate) fn interact(
        &self,
        lane: &mut Lane,
        solution: &Request,
        interactor: &JuryProgram,
        input: &[u8],
        answer: &[u8],
    ) -> Result<Dialogue> {
        let program = self.program("interactor", &interactor.source)?;
        let mut args = match interactor.protocol {
            Protocol::Kattis => vec![Arg::File(input), Arg::File(answer), Arg::Text("./")],
            _ => vec![Arg::File(input), Arg::Text(FEEDBACK[3]), Arg::File(answer)],
        };
        args.extend(interactor.args.iter().map(|word| Arg::Text(word)));
        let limits = self.jury_limits();
        let limits = Limits { wall: limits.wall + solution.limits.wall, ..limits };
        let request = Request {
            args: &args,
            collect: &FEEDBACK,
            warm: solution.warm,
            ..Request::new(&program, limits)
        };
        Ok(lane.with_worker(|worker| worker.interact(solution, &request))?)
    }

    /// Whichever side failed first is the cause: the other one's trouble follows from it.
    pub(crate) fn loss_in(
        &self,
        dialogue: &Dialogue,
        interactor: &JuryProgram,
        limit: Duration,
    ) -> Option<Marks> {
        let said = match dialogue.interactor.end {
            End::Signaled(SIGPIPE) => {
                Marks::lost(Verdict::WA, "ended while the interactor was still writing to it")
            }
            _ => Jury::outcome("interactor", interactor, &dialogue.interactor),
        };
        let objection = Some(said).filter(|said| said.verdict != Verdict::AC);
        if dialogue.interactor_ended_first && objection.is_some() {
            return objection;
        }
        match self.ending(&dialogue.solution) {
            Some(mut loss)
                if dialogue.solution.end == End::WallLimit && dialogue.solution.cpu < limit =>
            {
                if matches!(dialogue.interactor.end, End::CpuLimit | End::WallLimit) {
                    return objection;
                }
                loss.message +=
                    "; both sides may be waiting: does the solution flush after each line?";
                Some(loss)
            }
            Some(loss) => Some(loss),
            None => objection,
        }
    }
}
