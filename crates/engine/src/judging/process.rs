//! Starting a solution once, on an input or against the interactor.

use std::time::Duration;

use jurykit_problem::JuryProgram;
use jurykit_results::difference::Excerpt;
use jurykit_runner::{Arg, Dialogue, Program, Request, Run, Start, Worker};

use super::dialogue;
use super::execution::{exit_failure, solution_limits};
use crate::jury::protocol::{self, Call};
use crate::{Case, Execution, Job, Jury, Mode, Result};

/// A solution, and the terms on which it is run.
#[derive(Clone, Copy)]
pub(crate) struct SolutionRun<'a> {
    pub jury: &'a Jury<'a>,
    pub program: &'a Program,
    pub limit: Duration,
    pub mode: Mode,
}

impl SolutionRun<'_> {
    /// Runs the solution on an input. Its output is the problem's output file if it has written
    /// one, and otherwise what it printed.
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

    /// Tells the worker that [`SolutionRun::on_input`] will probably be called soon, with no arguments.
    pub fn expect(&self, worker: &mut Worker, input: &[u8]) {
        let output_file = self.jury.problem.output_file.as_deref();
        worker.expect(&Request {
            collect: output_file.as_slice(),
            start: self.mode.start(),
            ..self.batch_request(input)
        });
    }

    /// Runs the solution against the interactor, which is given the input and the answer of `case`.
    pub fn with_interactor(
        &self,
        worker: &mut Worker,
        interactor: &JuryProgram,
        case: &Case,
    ) -> Result<(Execution, Dialogue)> {
        let input = case.input.bytes()?;
        let answer = case.answer_bytes()?;
        self.in_dialogue(
            worker,
            interactor,
            &protocol::interactor_call(interactor, &input, &answer),
        )
    }

    /// Runs the solution against an interactor that is started with `call`. If the interactor
    /// objects before the solution fails, that objection is the execution's failure.
    pub fn in_dialogue(
        &self,
        worker: &mut Worker,
        interactor: &JuryProgram,
        call: &Call,
    ) -> Result<(Execution, Dialogue)> {
        let request = self.request();
        let program = self.jury.program(Job::Interactor, &interactor.source)?;
        let mut peer = call.added_to(self.jury.request(&program));
        // The interactor must outlast a solution that keeps it waiting.
        peer.limits.wall += request.limits.wall;
        let dialogue =
            self.jury.session.take_turn(self.mode, || worker.interact(&request, &peer))?;

        let said = protocol::judgement(Job::Interactor, interactor, &dialogue.interactor);
        self.jury.warn_if_capped(&said);
        let mut execution = self.execution_of(&dialogue.solution);
        execution.is_doubtful |= said.capped.is_some();
        execution.exit_failure =
            dialogue::failure(&dialogue, interactor, &request.limits, self.limit);
        execution.transcript = Some(Excerpt::tail(&dialogue.transcript));
        Ok((execution, dialogue))
    }

    /// How a run of the solution went, whatever an interactor may have said.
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

    /// The request for a run on an input, with no arguments and no files to collect.
    pub fn batch_request<'b>(&'b self, input: &'b [u8]) -> Request<'b> {
        let input_file = self.jury.problem.input_file.as_deref();
        Request { stdin: input, input_file, ..self.request() }
    }
}
