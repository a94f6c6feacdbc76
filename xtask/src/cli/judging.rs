//! The arguments of the commands that judge programs and outputs.

use std::path::PathBuf;

use clap::Args;
use jurykit_results::Shard;

use super::shared::{CheckerFlag, Limits, PARTS, Page, Sanitize, TestPatterns};

#[derive(Args)]
#[command(after_help = "Examples:
  jury judge dominoes mine.cpp
  jury judge dominoes submissions --csv marks.csv")]
pub struct Judge {
    /// A problem, then the submissions or folders of them
    #[arg(value_name = "PROBLEM|SOURCE|FOLDER", required = true)]
    pub paths: Vec<PathBuf>,
    /// Treat each folder named as one submission with several files
    #[arg(long)]
    pub whole_folders: bool,
    #[command(flatten)]
    pub patterns: TestPatterns,
    /// Judge only the Ith of N parts of the submissions, to share the work among machines
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub sanitize: Sanitize,
    /// Also write the result as CSV, with a row for each submission
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub page: Page,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
#[command(after_help = "Examples:
  jury diff answer.txt output.txt
  jury diff answer.txt output.txt --checker floats:1e-6
  jury diff dominoes output.txt --input input.txt         # with a problem's reference and checker")]
pub struct Diff {
    /// The answer, then the output. With --input or --test: a problem, then the output
    #[arg(value_name = "FILE", required = true, num_args = 1..=2)]
    pub paths: Vec<PathBuf>,
    /// The input from which the output was made
    #[arg(long, value_name = "FILE", group = "given")]
    pub input: Option<PathBuf>,
    /// The problem's test from which the output was made
    #[arg(long, value_name = "NAME", group = "given")]
    pub test: Option<String>,
    /// The right answer to that input [default: the output of the problem's reference]
    #[arg(long, value_name = "FILE", requires = "given")]
    pub answer: Option<PathBuf>,
    /// The input spec, which a checker that is an output spec needs
    #[arg(long, value_name = "FILE", requires_all = ["input", "answer"], help_heading = PARTS)]
    pub spec: Option<PathBuf>,
    #[command(flatten)]
    pub checker: CheckerFlag,
}

#[derive(Args)]
#[command(after_help = "Examples:
  jury run mine.cpp --input input.txt
  jury run gen.py -- 10 1")]
pub struct Run {
    /// A problem, if its limits and grader should be used, then the program's source
    #[arg(value_name = "PROBLEM|SOURCE", required = true, num_args = 1..=2)]
    pub paths: Vec<PathBuf>,
    /// The program's input [default: standard input]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    #[command(flatten)]
    pub sanitize: Sanitize,
    /// The program's arguments
    #[arg(last = true)]
    pub args: Vec<String>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
#[command(after_help = "Examples:
  jury report shard-1.json shard-2.json
  jury report verify.json --html report.html")]
pub struct Report {
    /// Files that hold what a command printed with --json
    #[arg(value_name = "RESULT.json", required = true)]
    pub results: Vec<PathBuf>,
    /// Also write the result of `judge` as CSV, with a row for each submission
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub page: Page,
}
