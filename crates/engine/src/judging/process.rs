//! Starting a solution once, on an input or against the interactor.

use std::time::Duration;

use jurykit_problem::JuryProgram;
use jurykit_results::difference::Excerpt;
use jurykit_runner::{Arg, Dialogue, Program, Request, Run, Start, Worker};

use super::dialogue;
use super::execution::{exit_failure, solution_limits};
use crate::jury::protocol::{self, Call};
use crate::{Execution, Job, Jury, Mode, Result};

/// A solution, and the terms on which it is run.
#[derive(Clone, Copy)]
pub(crate) struct OneRun<'a> {
    pub jury: &'a Jury<'a>,
    pub program: &'a Program,
    pub limit: Duration,
    pub mode: Mode,
}

impl OneRun<'_> {
    /// Runs it with the problem's input and output files, and takes its output.
    pub fn on_input(
        &self,
        worker: &mut Worker,
        args: &[Arg],
        input: &[u8],
    ) -> Result<(Execution, Vec<u8>)> {
        let output_file = self.jury.problem.output_file.as_deref();
        let request =
            Request { args, collect: output_file.as_slice(), ..self.batch_request(input) };
        let mut run = self.jury.run(worker, request, self.mode)?;
        let execution = self.execution_of(&run);
        let written = run.files.pop().flatten().filter(|bytes| !bytes.is_empty());
        Ok((execution, written.unwrap_or(run.stdout)))
    }

    /// Tells the worker that [`OneRun::on_input`] will probably be called soon, with no arguments.
    pub fn expect(&self, worker: &mut Worker, input: &[u8]) {
        let output_file = self.jury.problem.output_file.as_deref();
        worker.expect(&Request {
            collect: output_file.as_slice(),
            start: self.mode.start(),
            ..self.batch_request(input)
        });
    }

    /// Runs it against the interactor. The execution has that one's objection, if it came first.
    pub fn in_dialogue(
        &self,
        worker: &mut Worker,
        interactor: &JuryProgram,
        call: &Call,
    ) -> Result<(Execution, Dialogue)> {
        let request = self.request();
        let dialogue = dialogue::hold(self.jury, worker, &request, interactor, call, self.mode)?;
        let said = protocol::judgement(Job::Interactor, interactor, &dialogue.interactor);
        self.jury.warn_if_capped(&said);
        let mut execution = self.execution_of(&dialogue.solution);
        execution.is_doubtful |= said.capped.is_some();
        execution.exit_failure =
            dialogue::failure(&dialogue, interactor, &request.limits, self.limit);
        execution.transcript = Some(Excerpt::tail(&dialogue.transcript));
        Ok((execution, dialogue))
    }

    /// How a run of it went, whatever an interactor may have said.
    pub fn execution_of(&self, run: &Run) -> Execution {
        let is_alone = self.mode == Mode::Alone || self.jury.session.settings.jobs == 1;
        let mode = match run.start {
            Start::Restored | Start::Forked => Mode::Warm,
            Start::Fresh if is_alone => Mode::Alone,
            Start::Fresh => Mode::Fresh,
        };
        Execution {
            mode,
            cpu: run.cpu,
            wall: run.wall,
            memory: run.peak_memory,
            stderr: Excerpt::of(&run.stderr),
            transcript: None,
            exit_failure: exit_failure(run, &self.request().limits),
            limit: self.limit,
            is_doubtful: run.end.may_be_by_outside_signal(),
            pass: None,
            acceptance: None,
        }
    }

    fn request(&self) -> Request<'_> {
        Request::new(self.program, solution_limits(self.jury.problem, self.limit))
    }

    fn batch_request<'b>(&'b self, input: &'b [u8]) -> Request<'b> {
        let input_file = self.jury.problem.input_file.as_deref();
        Request { stdin: input, input_file, ..self.request() }
    }
}
