//! The arguments of `stress` and `shrink`.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, Args};
use jurykit_problem::units::parse_time;
use jurykit_results::Shard;

use super::shared::{CheckerFlag, InputFlags, Limits, PARTS, Page, Sanitize};

const CASES: &str = "Which inputs are tried";

#[derive(Args)]
#[command(after_help = "Examples:
  jury stress mine.cpp --ref brute.py --like sample.txt   # guess the input's form from a sample
  jury stress mine.cpp --ref brute.py --spec input.spec   # describe the input yourself
  jury stress mine.cpp --ref brute.py --gen gen.py        # use your own generator
  jury stress dominoes mine.cpp                           # use a problem's reference and checker
  jury stress dominoes                                    # test the solutions in its problem.toml")]
pub struct Stress {
    /// A problem, if there is one, then the solutions to test [default: those in problem.toml]
    #[arg(value_name = "PROBLEM|SOURCE")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub search: Search,
    #[command(flatten)]
    pub steering: Steering,
    /// Run again whenever a file is saved
    #[arg(long, conflicts_with_all = ["json", "keep"])]
    pub watch: bool,
}

#[derive(Args)]
#[group(multiple = false)]
pub struct Steering {
    /// Also make cases by watching which branches the programs take [default: on, unless --cases
    /// or --shard is given]
    #[arg(long, conflicts_with = "generator", help_heading = CASES)]
    pub guided: bool,
    /// Turn --guided off, so that the cases depend only on the seed
    #[arg(long, help_heading = CASES)]
    pub blind: bool,
    /// Look for the input on which each solution is slowest, and save it
    #[arg(long, conflicts_with_all = ["generator", "shard"], help_heading = CASES)]
    pub slowest: bool,
}

#[derive(Args)]
#[command(after_help = "Examples:
  jury shrink dominoes mine.cpp --input big.txt
  jury shrink mine.cpp --ref brute.py --spec input.spec --input big.txt")]
pub struct Shrink {
    /// A problem, if there is one, then the solution that fails
    #[arg(value_name = "PROBLEM|SOURCE", required = true, num_args = 1..=2)]
    pub paths: Vec<PathBuf>,
    /// The input on which the solution fails
    #[arg(long, value_name = "FILE")]
    pub input: PathBuf,
    #[command(flatten)]
    pub search: Search,
}

/// `shrink` takes every flag of a search, so that a `stress` command is easy to turn into one. Its
/// help leaves out those that it ignores.
pub fn hide_if_only_for_searching(flag: Arg) -> Arg {
    let ignored = ["time", "cases", "seed", "from_case", "shard", "generator", "no_shrink"];
    let is_ignored = ignored.contains(&flag.get_id().as_str());
    flag.hide(is_ignored)
}

#[derive(Args)]
pub struct Search {
    /// Save failing inputs in this folder
    #[arg(long, value_name = "DIR", default_value = "finds")]
    pub out: PathBuf,
    /// Add each failing input to the problem's tests
    #[arg(long)]
    pub keep: bool,
    /// Do not make a failing input smaller
    #[arg(long)]
    pub no_shrink: bool,
    #[command(flatten)]
    pub sanitize: Sanitize,
    /// Start a new process for every run, which is slower than reusing one
    #[arg(long)]
    pub fresh: bool,
    #[command(flatten)]
    pub page: Page,

    /// The solution that gives the right answers; it may be a slow brute force
    #[arg(long = "ref", value_name = "SOURCE", help_heading = PARTS)]
    pub reference: Option<PathBuf>,
    /// Guess the input spec from this example input; may be repeated
    #[arg(long, value_name = "INPUT", conflicts_with_all = ["spec", "generator"], help_heading = PARTS)]
    pub like: Vec<PathBuf>,
    /// Take every case from this generator. It gets a seed as its last argument, or in place of
    /// `{seed}`
    #[arg(long = "gen", value_name = "'SOURCE ARGS'", help_heading = PARTS)]
    pub generator: Option<String>,
    #[command(flatten)]
    pub input_flags: InputFlags,
    #[command(flatten)]
    pub checker: CheckerFlag,
    /// The program that talks to the solution, in an interactive problem
    #[arg(long, value_name = "SOURCE", help_heading = PARTS)]
    pub interactor: Option<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,

    /// Stop after this long [default: about 5s for each problem, unless --cases is given]
    #[arg(long, value_parser = parse_time, help_heading = CASES)]
    pub time: Option<Duration>,
    /// Stop after this many cases, counted over all shards
    #[arg(long, value_name = "N", help_heading = CASES)]
    pub cases: Option<NonZeroU64>,
    /// Narrow the spec's bounds, as in 'n=1..8 a=sorted'
    #[arg(long, value_name = "PINS", help_heading = CASES)]
    pub set: Vec<String>,
    /// The seed of the random cases [default: a new one each time; 1 with --shard, or if no
    /// solution is named]
    #[arg(long, value_name = "N", help_heading = CASES)]
    pub seed: Option<u64>,
    /// Start at case number N
    #[arg(long, value_name = "N", help_heading = CASES)]
    pub from_case: Option<NonZeroU64>,
    /// Run only the Ith of N parts of the cases, to share the work among machines
    #[arg(long, value_name = "I/N", help_heading = CASES)]
    pub shard: Option<Shard>,
}
