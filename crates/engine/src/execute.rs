//! Running a solution on an input, through the cache if the input is there.
//!
//! A run and the check of its output are recorded apart. So a new checker starts no solution, and
//! solutions that print the same bytes share one check.

use std::time::{Duration, SystemTime};

use jurykit_problem::Task;
use jurykit_results::Verdict;
use jurykit_results::difference::Excerpt;
use jurykit_runner::{Arg, Blob, Digest, Program, Request, Run, Start, Worker};
use jurykit_text::without_mark;
use serde::{Deserialize, Serialize};

use crate::execution::{exit_failure, solution_limits};
use crate::{Case, Data, Error, Execution, Job, Jury, Mode, Result, dialogue, protocol};

/// A finished run of a solution.
#[derive(Clone, Debug)]
pub(crate) struct Finished {
    pub execution: Execution,
    /// What it printed or, in a dialogue, what the interactor wrote for the checker.
    pub output: Data,
    /// The start of a recorded run's output. It is all that is kept if the run failed.
    recorded_excerpt: Option<Excerpt>,
    /// Whether an earlier command made it.
    pub reused: bool,
}

impl Finished {
    pub fn new(execution: Execution, output: Vec<u8>) -> Finished {
        Finished { execution, output: output.into(), recorded_excerpt: None, reused: false }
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

/// Runs a solution. A warm run that comes near a limit is repeated fresh, and a fresh run that is
/// only just over the time limit is repeated alone.
pub(crate) fn execute(
    jury: &Jury,
    worker: &mut Worker,
    program: &Program,
    case: &Case,
    limit: Duration,
    mode: Mode,
) -> Result<Finished> {
    if let Some(finished) = recall(jury, program, case, limit)? {
        return Ok(finished);
    }
    let mode = case.input.mode(mode);
    let mut finished = run_once(jury, worker, program, case, limit, mode)?;
    if finished.execution.needs_repeating_fresh(jury.problem.memory_limit) {
        finished = run_once(jury, worker, program, case, limit, Mode::Fresh)?;
    }
    if mode != Mode::Warm && finished.execution.needs_repeating_alone(limit) {
        finished = run_once(jury, worker, program, case, limit, Mode::Alone)?;
    }
    if case.input.is_cached() {
        record(jury, key(jury, program, case)?, finished)
    } else {
        Ok(finished)
    }
}

/// The recorded run, if there is one that stands for a run under this limit.
pub(crate) fn recall(
    jury: &Jury,
    program: &Program,
    case: &Case,
    limit: Duration,
) -> Result<Option<Finished>> {
    if !case.input.is_cached() {
        return Ok(None);
    }
    let store = &jury.session.store;
    let record: Option<Record> = store.recall(key(jury, program, case)?);
    let usable =
        record.filter(|record| record.execution.stands_for(limit) && store.has(record.output));
    Ok(usable.map(|record| from_record(jury, record)))
}

fn key(jury: &Jury, program: &Program, case: &Case) -> Result<Digest> {
    let problem = jury.problem;
    let peer = match jury.task.overridden(&case.overrides).interactor() {
        Some(interactor) => {
            Some((jury.identity(Job::Interactor, interactor)?, case.answer_or_empty().blob()))
        }
        None => None,
    };
    let rules =
        (problem.memory_limit, problem.output_limit, &problem.input_file, &problem.output_file);
    let containment = jury.session.settings.containment;
    Ok(jury.session.store.key(("run", program.key(), case.input.blob(), peer, rules, containment)))
}

fn record(jury: &Jury, key: Digest, finished: Finished) -> Result<Finished> {
    let store = &jury.session.store;
    let failed_with = finished.execution.exit_failure.as_ref().map(|failure| failure.verdict);
    // The jury's failure may be the machine's, so it is tried again next time.
    let is_lasting = failed_with != Some(Verdict::JE) && !finished.execution.is_doubtful;
    // A flood, or the output of a crash, will never be checked.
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

fn run_once(
    jury: &Jury,
    worker: &mut Worker,
    program: &Program,
    case: &Case,
    limit: Duration,
    mode: Mode,
) -> Result<Finished> {
    // Every failure of a warm run comes here again as a fresh one.
    if mode != Mode::Warm {
        jurykit_runner::check_memory_ceiling(jury.problem.memory_limit).map_err(Error::request)?;
    }
    let input = case.input.bytes()?;
    let (execution, output) = match &*jury.task.overridden(&case.overrides) {
        Task::Batch { .. } => run_batch(jury, worker, program, &[], &input, limit, mode)?,
        Task::Interactive { interactor, .. } => {
            let answer = case.answer_or_empty();
            let answer = answer.bytes()?;
            let call = protocol::interactor_call(interactor, &input, &answer);
            let request = Request::new(program, solution_limits(jury.problem, limit));
            let dialogue = dialogue::hold(jury, worker, &request, interactor, &call, mode)?;
            let said = protocol::judgement(Job::Interactor, interactor, &dialogue.interactor);
            jury.warn_if_capped(&said);
            let mut execution = execution_of(jury, &dialogue.solution, limit, mode);
            execution.is_doubtful |= said.capped.is_some();
            execution.exit_failure =
                dialogue::failure(&dialogue, interactor, &request.limits, limit);
            execution.transcript = Some(Excerpt::tail(&dialogue.transcript));
            let output = protocol::feedback(&dialogue.interactor, protocol::INTERACTOR_OUTPUT_FILE);
            (execution, output.unwrap_or_default().to_vec())
        }
    };
    Ok(Finished::new(execution, without_mark(output)))
}

/// Runs a program with the problem's input and output files, and takes its output.
pub(crate) fn run_batch(
    jury: &Jury,
    worker: &mut Worker,
    program: &Program,
    args: &[Arg],
    input: &[u8],
    limit: Duration,
    mode: Mode,
) -> Result<(Execution, Vec<u8>)> {
    let output_file = jury.problem.output_file.as_deref();
    let request = Request { args, ..batch_request(jury, program, input, &output_file, limit) };
    let mut run = jury.run(worker, request, mode)?;
    let execution = execution_of(jury, &run, limit, mode);
    let written = run.files.pop().flatten().filter(|bytes| !bytes.is_empty());
    Ok((execution, written.unwrap_or(run.stdout)))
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
        let output_file = jury.problem.output_file.as_deref();
        let request = batch_request(jury, program, bytes, &output_file, limit);
        worker.expect(&Request { start: input.mode(Mode::Warm).start(), ..request });
    }
}

fn batch_request<'a>(
    jury: &'a Jury,
    program: &'a Program,
    input: &'a [u8],
    output_file: &'a Option<&'a str>,
    limit: Duration,
) -> Request<'a> {
    Request {
        stdin: input,
        input_file: jury.problem.input_file.as_deref(),
        collect: output_file.as_slice(),
        ..Request::new(program, solution_limits(jury.problem, limit))
    }
}

fn execution_of(jury: &Jury, run: &Run, limit: Duration, wanted: Mode) -> Execution {
    let mode = match run.start {
        Start::Restored | Start::Forked => Mode::Warm,
        Start::Fresh if wanted == Mode::Alone || jury.session.settings.jobs == 1 => Mode::Alone,
        Start::Fresh => Mode::Fresh,
    };
    Execution {
        mode,
        cpu: run.cpu,
        wall: run.wall,
        memory: run.peak_memory,
        stderr: Excerpt::of(&run.stderr),
        transcript: None,
        exit_failure: exit_failure(run, &solution_limits(jury.problem, limit)),
        limit,
        is_doubtful: run.end.may_be_by_outside_signal(),
    }
}
