//! Running a generator program.

use jurykit_problem::{Command, files};
use jurykit_results::Invalid;
use jurykit_runner::{End, Request, Worker};
use jurykit_text::shell_line;

use super::protocol;
use crate::{Error, Job, Jury, Mode, Result};

/// Runs a generator and its pipe, and returns the input that they make.
pub fn generate(
    jury: &Jury,
    worker: &mut Worker,
    command: &Command,
    seed: u64,
    mode: Mode,
) -> Result<Vec<u8>> {
    let mut input = Vec::new();
    for stage in command.stages() {
        input = run_stage(jury, worker, stage, &input, seed, mode)?;
    }
    Ok(input)
}

/// Says that a generator will probably be run warm with this seed soon.
pub fn expect_generating(jury: &Jury, worker: &mut Worker, command: &Command, seed: u64) {
    let _ = with_request(jury, command, &[], seed, |request| {
        worker.expect(&Request { start: Mode::Warm.start(), ..request });
        Ok(())
    });
}

fn with_request<T>(
    jury: &Jury,
    stage: &Command,
    stdin: &[u8],
    seed: u64,
    send: impl FnOnce(Request) -> Result<T>,
) -> Result<T> {
    let program = jury.program(Job::Generator, &stage.source)?;
    let words = stage.args_for(seed);
    let args = protocol::text_args(&words);
    let file = stage.from_file.as_deref();
    send(Request { args: &args, stdin, collect: file.as_slice(), ..jury.request(&program) })
}

fn run_stage(
    jury: &Jury,
    worker: &mut Worker,
    stage: &Command,
    stdin: &[u8],
    seed: u64,
    mode: Mode,
) -> Result<Vec<u8>> {
    let mut run =
        with_request(jury, stage, stdin, seed, |request| jury.run(worker, request, mode))?;
    let failed = |message| Error::jury(message).with(how_to_repeat(stage, seed));
    if run.end != End::Exited(0) {
        return Err(failed(protocol::breakdown(Job::Generator, &stage.source, &run)));
    }
    let Some(file) = &stage.from_file else {
        return Ok(run.stdout);
    };
    run.files.pop().flatten().ok_or_else(|| {
        failed(format!("the generator {} wrote no file `{file}`", files::shown(&stage.source)))
    })
}

/// The error for a generator that has made an invalid input.
pub fn made_invalid_input(command: &Command, seed: u64, invalid: &Invalid) -> Error {
    let name = files::shown(&command.source);
    Error::jury(format!("the generator {name} made an invalid input: {invalid}"))
        .with(how_to_repeat(command, seed))
}

/// A generator's name and its arguments for a seed, as one would type them.
pub fn call_text(command: &Command, seed: u64) -> String {
    let call = |stage: &Command| {
        shell_line(&[vec![files::name(&stage.source)], stage.args_for(seed)].concat())
    };
    command.stages().map(call).collect::<Vec<_>>().join(" | ")
}

fn how_to_repeat(command: &Command, seed: u64) -> String {
    let source_and_dashes = vec![files::shown(&command.source), "--".to_owned()];
    format!(
        "repeat: jury run {}",
        shell_line(&[source_and_dashes, command.args_for(seed)].concat())
    )
}
