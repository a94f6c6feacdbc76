//! The command line. The comments in this folder are the help text.

mod judging;
mod publishing;
mod setting;
mod shared;
mod stress;

use std::num::NonZeroUsize;

use clap::{Args, Parser, Subcommand};

pub use judging::{Diff, Judge, Report, Run};
pub use publishing::{Booklet, Import, Package};
pub use setting::{Audit, Gen, Infer, Lang, New, Suite, Validate, Verify};
pub use shared::{CheckerFlag, InputFlags, Limits};
pub use stress::{Search, Shrink, Steering, Stress};

const OVERVIEW: &str = "\
Examples:
  jury stress mine.cpp --ref brute.py --like sample.txt
  jury new diameter
  jury judge diameter submissions --csv marks.csv

A PROBLEM is a folder with a problem.toml, or the name of a folder in problems/.
Inside a problem's folder, leave it out. In a contest, a letter such as B will do.
A folder with a contest.toml stands for all its problems.

Exit codes:
  0  all is as expected
  1  something was found: a wrong solution, an invalid input, a hole in the tests
  2  the command cannot be carried out, for instance because a file is missing
  3  one of the problem's own programs failed, such as the checker";

/// A toolkit for setting programming-contest problems.
#[derive(Parser)]
#[command(name = "jury", bin_name = "jury", version, after_help = OVERVIEW, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "For every command")]
pub struct Common {
    /// Print the result as one JSON document, even if the command fails
    #[arg(long, global = true)]
    pub json: bool,
    /// Exit with code 1 if there is a warning
    #[arg(long, global = true)]
    pub strict: bool,
    /// Run this many programs at once [default: the number of cores]
    #[arg(long, short, global = true, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Run programs without the sandbox, with your own access to files and the network
    #[arg(long, global = true)]
    pub no_sandbox: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find a small input on which a solution fails
    Stress(Stress),
    /// Make a failing input that you already have smaller
    #[command(mut_args(stress::hide_if_only_for_searching))]
    Shrink(Shrink),
    /// Start a problem, from a small working example
    New(New),
    /// Guess an input spec from example inputs
    Infer(Infer),
    /// Add a full set of tests to a problem, from its spec and its solutions
    Suite(Suite),
    /// Check a problem: its tests are valid, and each solution gets its expected verdict
    Verify(Verify),
    /// Look for wrong solutions that pass the tests, and for faults in the checker or validator
    Audit(Audit),
    /// Write a problem's tests to a folder, or print one random input
    Gen(Gen),
    /// Check that input files are valid, down to each space
    Validate(Validate),
    /// Run contestants' programs on a problem's tests, and give verdicts and points
    Judge(Judge),
    /// Compare an output with the answer, and show the first difference
    Diff(Diff),
    /// Build a program and run it once, showing its time and memory
    Run(Run),
    /// Show results that were saved with --json, and merge those of shards
    Report(Report),
    /// Verify problems, and export them as ZIP packages for a judge
    Package(Package),
    /// Typeset statements or editorials as one PDF or HTML file
    Booklet(Booklet),
    /// Turn a judge's package into a problem folder
    Import(Import),
    /// Show which compilers are installed, and which parts of the sandbox work
    Doctor,
    /// Empty the cache of builds, tests and verdicts
    Clean,
    /// Print a completion script for a shell
    Completions {
        /// The shell that the script is for
        shell: clap_complete::Shell,
    },
    /// Print the JSON schema of problem.toml, for editors
    Schema,
}

#[test]
fn every_example_in_the_help_is_a_valid_command() {
    let jury = <Cli as clap::CommandFactory>::command();
    let mut examples = 0;
    for command in jury.get_subcommands().chain([&jury]) {
        let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        for line in text.lines().filter(|line| line.starts_with("  jury ")) {
            let parsed = Cli::try_parse_from(shlex::split(line).unwrap());
            assert_eq!(parsed.err().map(|error| error.to_string()), None, "{line}");
            examples += 1;
        }
    }
    assert!(examples > 30);
}
