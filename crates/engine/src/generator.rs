//! Running a generator program.

use jurykit_problem::{Command, files};
use jurykit_results::Invalid;
use jurykit_runner::{End, Request, Worker};

use crate::{Error, Job, Jury, Mode, Result, protocol};

/// Runs a generator, and returns the input that it prints.
pub fn generate(
    jury: &Jury,
    worker: &mut Worker,
    command: &Command,
    seed: u64,
    mode: Mode,
) -> Result<Vec<u8>> {
    let program = jury.program(Job::Generator, &command.source)?;
    let words = command.args_for(seed);
    let args = protocol::text_args(&words);
    let run = jury.run(worker, Request { args: &args, ..jury.request(&program) }, mode)?;
    if run.end != End::Exited(0) {
        let message = protocol::breakdown(Job::Generator, &command.source, &run);
        return Err(Error::jury(message).with(how_to_repeat(command, seed)));
    }
    Ok(run.stdout)
}

/// The error for a generator that has made an invalid input.
pub fn made_invalid_input(command: &Command, seed: u64, invalid: &Invalid) -> Error {
    let name = files::shown(&command.source);
    Error::jury(format!("the generator {name} made an invalid input: {invalid}"))
        .with(how_to_repeat(command, seed))
}

/// A generator's name and its arguments for a seed, as one would type them.
pub fn call_text(command: &Command, seed: u64) -> String {
    quoted(&[vec![files::name(&command.source)], command.args_for(seed)].concat())
}

fn how_to_repeat(command: &Command, seed: u64) -> String {
    let source_and_dashes = vec![files::shown(&command.source), "--".to_owned()];
    format!("repeat: jury run {}", quoted(&[source_and_dashes, command.args_for(seed)].concat()))
}

fn quoted(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "))
}
