//! `jury`, also known as `cargo xtask`: arguments, progress and exit codes. The work is elsewhere.

mod cli;
mod commands;
mod context;
mod output;
mod target;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
use jurykit_engine::Error;
use jurykit_runner::Stop;

use crate::cli::Cli;
use crate::context::Context;
use crate::output::Outcome;

fn main() -> ExitCode {
    let parsed = Cli::command().try_get_matches().and_then(|matches| {
        let name = matches.subcommand_name().unwrap_or_default().to_owned();
        Ok((name, Cli::from_arg_matches(&matches)?))
    });
    let (name, cli) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => return usage(&error),
    };
    let round = |stop: Stop| {
        let (outcome, errors) = match Context::new(&cli, stop.clone()) {
            Ok(context) => {
                let outcome = output::check_report_paths(&cli.command)
                    .and_then(|()| commands::run(&context, &cli.command));
                context.finish(outcome)
            }
            Err(error) => (Outcome::default(), vec![error.notice("")]),
        };
        if stop.is_raised() {
            ExitCode::SUCCESS
        } else {
            output::emit(&name, &cli, outcome, errors)
        }
    };
    match watch::wanted(&cli.command) {
        Some(watched) => watch::forever(watched, round),
        None => round(Stop::new()),
    }
}

/// Prints help, or a mistake in the arguments. Whoever asked for JSON gets it even then.
fn usage(error: &clap::Error) -> ExitCode {
    let _ = error.print();
    if error.use_stderr() && std::env::args_os().any(|arg| arg == "--json") {
        let notice =
            Error::Request(error.render().to_string().trim_start_matches("error: ").to_owned())
                .notice("");
        let _ = output::print_json(output::document("", Default::default(), &[notice]));
    }
    ExitCode::from(error.exit_code() as u8)
}
