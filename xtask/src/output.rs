//! Showing a command's output, and the exit code that goes with it.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use jurykit_engine::Error;
use jurykit_report::harmless;
use jurykit_results::{Level, Notice, Output};

use crate::cli::Cli;
use crate::report_files::ReportFiles;

/// For output that goes to a file or a pipe.
const DEFAULT_WIDTH: usize = 100;

/// Writes the files asked for, prints the output, and returns the exit code.
pub fn emit(command: &str, cli: &Cli, mut output: Output) -> ExitCode {
    if let Err(error) = ReportFiles::of(&cli.command).write(&output) {
        output.notices.push(error.notice(""));
    }
    let printed = if cli.common.json { print_json(command, &output) } else { print_text(&output) };
    // A reader that has gone, as `head` does, is no error of ours.
    if let Err(error) = printed
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        output.notices.push(Error::request(format!("cannot write the output: {error}")).notice(""));
    }
    for notice in &output.notices {
        say(notice);
    }
    if !cli.common.json {
        // These come after the notices, so that they are what stays on the screen.
        let lines = jurykit_report::contest_lines(&output, width());
        let _ = anstream::stdout().write_all(lines.as_bytes());
    }
    ExitCode::from(match output.level() {
        Level::Note => 0,
        Level::Warning => u8::from(cli.common.strict),
        Level::Finding => 1,
        Level::Error => 2,
        Level::Fault => 3,
    })
}

pub fn say(notice: &Notice) {
    let _ = writeln!(anstream::stderr(), "{}", jurykit_report::notice(notice).trim_end());
}

pub fn print_json(command: &str, output: &Output) -> io::Result<()> {
    writeln!(io::stdout(), "{}", jurykit_report::json(command, output))
}

fn print_text(output: &Output) -> io::Result<()> {
    let text = jurykit_report::text(output, width());
    let Some(data) = &output.data else {
        return anstream::stdout().write_all(text.as_bytes());
    };
    print_data(data)?;
    anstream::stderr().write_all(text.as_bytes())
}

fn width() -> usize {
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = terminal_size::terminal_size().map(|(width, _)| usize::from(width.0));
    stated.or(measured).unwrap_or(DEFAULT_WIDTH)
}

/// A pipe gets the very bytes. A terminal gets no control characters that it would act on.
fn print_data(data: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    if !stdout.is_terminal() {
        stdout.write_all(data)?;
        return stdout.flush();
    }
    for line in String::from_utf8_lossy(data).lines() {
        writeln!(stdout, "{}", harmless(line))?;
    }
    Ok(())
}
