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
use super::process::OneRun;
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
    /// Whether an earlier command made it.
    pub reused: bool,
}

impl Finished {
    pub fn new(execution: Execution, output: Vec<u8>) -> Finished {
        Finished { execution, output: output.into(), recorded_excerpt: None, reused: false }
    }

    /// For an output that no run has made.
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
    let has_passes = matches!(jury.problem.delivery, Delivery::Passes(_));
    let mode = if has_passes && mode == Mode::Warm { Mode::Fresh } else { case.input.mode(mode) };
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
    let judges = (peer, passes_key(jury, case)?);
    Ok(jury.session.store.key((
        "run",
        program.key(),
        case.input.blob(),
        judges,
        rules,
        containment,
    )))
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
    let solution = OneRun { jury, program, limit, mode };
    if let Delivery::Passes(most) = jury.problem.delivery {
        let last = passes::run(solution, worker, case, most, |_, _| {})?;
        return Ok(Finished::new(last.execution, last.output));
    }
    let input = case.input.bytes()?;
    let (execution, output) = match jury.task.overridden(&case.overrides).interactor() {
        None => solution.on_input(worker, &[], &input)?,
        Some(interactor) => {
            let answer = case.answer_or_empty();
            let answer = answer.bytes()?;
            let call = protocol::interactor_call(interactor, &input, &answer);
            let (execution, dialogue) = solution.in_dialogue(worker, interactor, &call)?;
            (execution, protocol::interactor_output(&dialogue.interactor))
        }
    };
    Ok(Finished::new(execution, without_mark(output)))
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
        OneRun { jury, program, limit, mode: input.mode(Mode::Warm) }.expect(worker, bytes);
    }
}
