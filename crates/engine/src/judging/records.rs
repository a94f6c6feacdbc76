//! Running a solution on an input, through the cache if the input is there.
//!
//! A run and the check of its output are recorded apart. So a new checker starts no solution, and
//! solutions that print the same bytes share one check. Only where there are several passes does
//! the record of the run hold the checks too.

use std::time::{Duration, SystemTime};

use jurykit_problem::Delivery;
use jurykit_results::Verdict;
use jurykit_results::difference::Excerpt;
use jurykit_runner::{Blob, Digest, Program, Worker};
use jurykit_text::without_mark;
use serde::{Deserialize, Serialize};

use super::passes;
use super::process::SolutionRun;
use crate::jury::protocol;
use crate::{Answer, Case, Data, Error, Execution, Job, Jury, Mode, Result};

/// A finished run of a solution.
#[derive(Clone, Debug)]
pub(crate) struct Finished {
    pub execution: Execution,
    /// What it printed or, in a dialogue, what the interactor wrote for the checker.
    pub output: Data,
    /// The start of a recorded run's output. It is all that is kept if the run failed.
    recorded_excerpt: Option<Excerpt>,
    /// Whether an earlier command made the run.
    pub reused: bool,
}

impl Finished {
    pub fn new(execution: Execution, output: Vec<u8>) -> Finished {
        Finished { execution, output: output.into(), recorded_excerpt: None, reused: false }
    }

    /// Stands in for a run, where the output was sent ready made.
    pub fn ready_made(output: Data, limit: Duration) -> Result<Finished> {
        let recorded_excerpt = Some(Excerpt::of(&output.bytes()?));
        Ok(Finished {
            execution: Execution::never_run(limit),
            output,
            recorded_excerpt,
            reused: false,
        })
    }

    pub fn output_excerpt(&self) -> Excerpt {
        match &self.output {
            Data::Memory(bytes) => Excerpt::of(bytes),
            Data::Cached(..) => self.recorded_excerpt.clone().unwrap_or_default(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Record {
    execution: Execution,
    output: Blob,
    excerpt: Excerpt,
    made: SystemTime,
}

impl SolutionRun<'_> {
    /// Runs the solution, unless a run is on record. A warm run that comes near a limit is repeated
    /// fresh, and a fresh run that is only just over the time limit is repeated alone.
    pub(super) fn execute(self, worker: &mut Worker, case: &Case) -> Result<Finished> {
        if let Some(finished) = self.recall(case)? {
            return Ok(finished);
        }
        let problem = self.jury.problem;
        let mode = match problem.delivery {
            Delivery::Passes(_) if self.mode == Mode::Warm => Mode::Fresh,
            _ => case.input.mode(self.mode),
        };
        let mut run = |mode| SolutionRun { mode, ..self }.run_once(worker, case);
        let mut finished = run(mode)?;
        if finished.execution.needs_repeating_fresh(problem.memory_limit) {
            finished = run(Mode::Fresh)?;
        }
        if mode != Mode::Warm && finished.execution.needs_repeating_alone(self.limit) {
            finished = run(Mode::Alone)?;
        }
        if !case.input.is_cached() {
            return Ok(finished);
        }
        record(self.jury, key(self.jury, self.program, case)?, finished)
    }

    /// The recorded run, if there is one that is still valid under this time limit.
    pub(super) fn recall(self, case: &Case) -> Result<Option<Finished>> {
        if !case.input.is_cached() {
            return Ok(None);
        }
        let store = &self.jury.session.store;
        let record: Option<Record> = store.recall(key(self.jury, self.program, case)?);
        let is_usable = |it: &Record| it.execution.stands_for(self.limit) && store.has(it.output);
        Ok(record.filter(is_usable).map(|record| from_record(self.jury, record)))
    }

    fn run_once(self, worker: &mut Worker, case: &Case) -> Result<Finished> {
        let problem = self.jury.problem;
        // A warm run needs no such check, since every failure of one is repeated fresh.
        if self.mode != Mode::Warm {
            jurykit_runner::check_memory_ceiling(problem.memory_limit).map_err(Error::request)?;
        }
        if let Delivery::Passes(most) = problem.delivery {
            let last = passes::run(self, worker, case, most, |_, _| {})?;
            return Ok(Finished::new(last.execution, last.output));
        }
        let (execution, output) = match self.jury.task.overridden(&case.overrides).interactor() {
            None => self.on_input(worker, &[], &case.input.bytes()?)?,
            Some(interactor) => {
                let (execution, dialogue) = self.with_interactor(worker, interactor, case)?;
                (execution, protocol::interactor_output(&dialogue.interactor))
            }
        };
        Ok(Finished::new(execution, without_mark(output)))
    }
}

/// A digest of all that a run depends on, except its time limit.
fn key(jury: &Jury, program: &Program, case: &Case) -> Result<Digest> {
    let problem = jury.problem;
    let mut interactor = None;
    if let Some(program) = jury.task.overridden(&case.overrides).interactor() {
        interactor =
            Some((jury.identity(Job::Interactor, program)?, case.answer_or_empty().blob()));
    }
    let judges = (interactor, passes_key(jury, case)?);
    let limits = (problem.memory_limit, problem.output_limit);
    let files = (&problem.input_file, &problem.output_file);
    let rules = (limits, files, jury.session.settings.containment);
    Ok(jury.session.store.key(("run", program.key(), case.input.blob(), judges, rules)))
}

/// What else a run depends on if it has several passes, and so is checked as it goes.
fn passes_key(jury: &Jury, case: &Case) -> Result<Option<Digest>> {
    let Delivery::Passes(most) = jury.problem.delivery else { return Ok(None) };
    let task = jury.task.overridden(&case.overrides);
    let checker = task.checker_program().map(|checker| jury.identity(Job::Checker, checker));
    let first_pass_only = task.interactor().map(|interactor| interactor.first_pass_only);
    let answer = (case.known_answer().map(Data::blob), matches!(case.answer, Answer::Awaited));
    Ok(Some(jury.session.store.key((most, checker.transpose()?, first_pass_only, answer))))
}

fn record(jury: &Jury, key: Digest, finished: Finished) -> Result<Finished> {
    let store = &jury.session.store;
    let failed_with = finished.execution.exit_failure.as_ref().map(|failure| failure.verdict);
    // The jury's failure may be the machine's, so it is tried again next time.
    let is_lasting = failed_with != Some(Verdict::JE) && !finished.execution.is_doubtful;
    // The output of a failed run is never checked, and may be huge.
    let output = if failed_with.is_some() { Data::default() } else { finished.output.clone() };
    let record = Record {
        output: store.put(&output.bytes()?)?,
        excerpt: finished.output_excerpt(),
        execution: finished.execution,
        made: SystemTime::now(),
    };
    if is_lasting {
        store.keep(key, &record)?;
    }
    Ok(from_record(jury, record))
}

fn from_record(jury: &Jury, record: Record) -> Finished {
    let store = &jury.session.store;
    Finished {
        execution: record.execution,
        output: Data::Cached(record.output, store.clone()),
        recorded_excerpt: Some(record.excerpt),
        reused: record.made < store.opened(),
    }
}

/// Says that a solution will probably be run warm on this input soon, which makes that quicker.
pub fn expect_run(
    jury: &Jury,
    worker: &mut Worker,
    program: &Program,
    input: &Data,
    limit: Duration,
) {
    if let Data::Memory(bytes) = input
        && jury.task.compares_outputs()
    {
        SolutionRun { jury, program, limit, mode: input.mode(Mode::Warm) }.expect(worker, bytes);
    }
}
