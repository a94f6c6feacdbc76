//! `jury`, also known as `cargo xtask`: arguments, progress and exit codes. The work is elsewhere.

mod cli;
mod commands;
mod context;
mod interrupt;
mod output;
mod problems;
mod report_files;
mod settings;
mod target;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
use jurykit_engine::Error;
use jurykit_results::Output;
use jurykit_runner::Stop;

use crate::cli::{Cli, Command};
use crate::context::Context;
use crate::report_files::ReportFiles;

fn main() -> ExitCode {
    jurykit_runner::lift_own_limits();
    let parsed = Cli::command().try_get_matches().and_then(|matches| {
        let name = matches.subcommand_name().unwrap_or_default().to_owned();
        Ok((name, Cli::from_arg_matches(&matches)?))
    });
    let (name, cli) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => return usage(&error),
    };
    let whole = |stop| output::emit(&name, &cli, run(&cli, stop));
    let round = |stop: Stop| {
        let output = run(&cli, stop.clone());
        // A save has cut the round short, and the next one will say what there is to say.
        if stop.is_raised() {
            return ExitCode::SUCCESS;
        }
        output::emit(&name, &cli, output)
    };
    match (watch::wanted(&cli.command), &cli.command) {
        (Some(watched), _) => watch::forever(watched, round),
        (None, Command::Stress(_)) => interrupt::gracefully(whole)
            .unwrap_or_else(|error| output::emit(&name, &cli, failed(&Error::request(error)))),
        (None, _) => whole(Stop::new()),
    }
}

fn run(cli: &Cli, stop: Stop) -> Output {
    let context = match Context::new(cli, stop) {
        Ok(context) => context,
        Err(error) => return failed(&error),
    };
    let checked = ReportFiles::of(&cli.command).check();
    let result = checked.and_then(|()| commands::run(&context, &cli.command));
    context.finish(result)
}

fn failed(error: &Error) -> Output {
    Output { notices: vec![error.notice("")], ..Output::default() }
}

/// Prints help, or a mistake in the arguments. Whoever asked for JSON gets it even then.
fn usage(error: &clap::Error) -> ExitCode {
    let _ = error.print();
    if error.use_stderr() && std::env::args_os().any(|arg| arg == "--json") {
        let message = error.render().to_string();
        let refusal = Error::request(message.trim_start_matches("error: "));
        let _ = output::print_json("", &failed(&refusal));
    }
    ExitCode::from(error.exit_code() as u8)
}
