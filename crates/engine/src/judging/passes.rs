//! Running a solution several times on one case.
//!
//! Each pass is a new process in a new folder, so it learns only what the jury tells it. The jury's
//! program makes the next input as it judges a pass, so here the checks are a part of the run.

use std::borrow::Cow;

use jurykit_problem::{JuryProgram, Protocol, Task};
use jurykit_results::difference::Excerpt;
use jurykit_results::{PassInfo, Verdict};
use jurykit_runner::{End, Folder, Run, Worker};
use jurykit_text::without_mark;

use super::process::SolutionRun;
use super::ruling::{self, Position, Ruling};
use crate::jury::checker;
use crate::jury::protocol::{self, Call};
use crate::{Answer, Case, Execution, Job, Judgement, Mode, Result};

/// One finished pass.
pub(crate) struct Pass {
    pub execution: Execution,
    /// What the solution printed or, in a dialogue, what the interactor wrote to its output file.
    pub output: Vec<u8>,
    /// What was said, if the pass was a dialogue.
    pub transcript: Option<Vec<u8>>,
    /// `None` if no pass follows.
    next_input: Option<Vec<u8>>,
}

/// Runs up to `most` passes, and shows each to `watch` with its input. Returns the last one, with
/// the greatest time and memory of any.
pub(crate) fn run(
    solution: SolutionRun,
    worker: &mut Worker,
    case: &Case,
    most: u32,
    mut watch: impl FnMut(&[u8], &Pass),
) -> Result<Pass> {
    assert!(solution.mode != Mode::Warm, "passes must not share a process");
    let task = solution.jury.task.overridden(&case.overrides);
    let mut series = Series {
        solution,
        task: &task,
        answer: case.known_answer().map(|answer| answer.bytes()).transpose()?,
        checks_last_pass: !matches!(case.answer, Answer::Missing),
        feedback: Folder::new(),
        lowest: Judgement::accepted(),
    };
    let mut input = case.input.bytes()?;
    let mut earlier: Option<Execution> = None;
    let mut position = Position { number: 1, most };
    loop {
        let mut pass = series.run_pass(worker, &input, position)?;
        watch(&input, &pass);
        if let Some(earlier) = &earlier {
            pass.execution.include(earlier);
        }
        let Some(next_input) = pass.next_input.take() else {
            let execution = &mut pass.execution;
            execution.pass = Some(PassInfo { number: position.number, input: Excerpt::of(&input) });
            execution.acceptance = Some(series.lowest);
            return Ok(pass);
        };
        input = next_input.into();
        earlier = Some(pass.execution);
        position.number += 1;
    }
}

/// What the jury keeps from one pass on a case to the next. The solution sees none of it.
struct Series<'a> {
    solution: SolutionRun<'a>,
    task: &'a Task,
    answer: Option<Cow<'a, [u8]>>,
    checks_last_pass: bool,
    /// What a Kattis program has left in its feedback folder.
    feedback: Folder,
    /// The acceptance with the lowest score so far.
    lowest: Judgement,
}

impl Series<'_> {
    fn run_pass(&mut self, worker: &mut Worker, input: &[u8], position: Position) -> Result<Pass> {
        let talks = |interactor: &&JuryProgram| position.number == 1 || !interactor.first_pass_only;
        let mut pass = match self.task.interactor().filter(talks) {
            Some(interactor) => self.talk(worker, interactor, input, position)?,
            None => {
                let (execution, output) = self.solution.on_input(worker, &[], input)?;
                Pass { execution, output: without_mark(output), transcript: None, next_input: None }
            }
        };
        if pass.execution.failure(self.solution.limit).is_some() {
            return Ok(Pass { next_input: None, ..pass });
        }
        // After a dialogue only the interactor can ask for another pass, and the checker cannot.
        let position = if pass.transcript.is_some() { position.as_last() } else { position };
        if let Some(checker) = self.task.checker_program()
            && pass.next_input.is_none()
            && (self.checks_last_pass || !position.is_last())
        {
            // While the answer is being made, each output must pass as the answer too.
            let answer = self.answer.as_deref().unwrap_or(&pass.output);
            let call = protocol::checker_call(checker, input, &pass.output, answer);
            let call = self.with_feedback(checker, call);
            let run = checker::run(self.solution.jury, worker, checker, &call, Mode::Fresh)?;
            let ruling = self.read_ruling(Job::Checker, checker, run, position);
            self.apply(ruling, &mut pass);
        }
        Ok(pass)
    }

    fn talk(
        &mut self,
        worker: &mut Worker,
        interactor: &JuryProgram,
        input: &[u8],
        position: Position,
    ) -> Result<Pass> {
        let answer = self.answer.as_deref().unwrap_or_default();
        let call = protocol::interactor_call(interactor, input, answer);
        let call = self.with_feedback(interactor, call);
        let (mut execution, dialogue) = self.solution.in_dialogue(worker, interactor, &call)?;
        // A partial score would end a single dialogue, but here the next pass may be due.
        if execution.exit_failure.as_ref().is_some_and(|failure| failure.accepted_by_checker) {
            execution.exit_failure = self.solution.execution_of(&dialogue.solution).exit_failure;
        }
        let output = protocol::interactor_output(&dialogue.interactor);
        let transcript = Some(dialogue.transcript);
        let mut pass = Pass { execution, output, transcript, next_input: None };

        let has_exited = matches!(dialogue.interactor.end, End::Exited(_));
        let ruling = self.read_ruling(Job::Interactor, interactor, dialogue.interactor, position);
        let failure = pass.execution.exit_failure.as_ref();
        // The solution's own failure stands, but a rejection may turn out to break the protocol.
        if failure.is_none_or(|failure| failure.verdict == Verdict::WA && has_exited) {
            self.apply(ruling, &mut pass);
        }
        Ok(pass)
    }

    fn with_feedback<'c>(&'c self, program: &JuryProgram, call: Call<'c>) -> Call<'c> {
        let folder = (program.protocol == Protocol::Kattis).then_some(&self.feedback);
        Call { folder, ..call }
    }

    /// Keeps the feedback of a finished checker or interactor, and says what it has decided.
    fn read_ruling(
        &mut self,
        job: Job,
        program: &JuryProgram,
        mut run: Run,
        at: Position,
    ) -> Ruling {
        let ruling = ruling::of(job, program, &mut run, at);
        self.feedback = run.folder;
        ruling
    }

    /// Ends the pass as the jury has ruled: with a failure, with the next input, or with a score.
    fn apply(&mut self, ruling: Ruling, pass: &mut Pass) {
        let Ruling { judgement, next_input } = ruling;
        self.solution.jury.warn_if_capped(&judgement);
        pass.execution.is_doubtful |= judgement.capped.is_some();
        pass.next_input = next_input;
        if !judgement.accepted_by_checker {
            pass.execution.exit_failure = Some(judgement);
        } else if judgement.score <= self.lowest.score {
            self.lowest = judgement;
        }
    }
}
