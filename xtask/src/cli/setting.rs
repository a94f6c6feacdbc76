//! The arguments of the commands with which a setter writes and checks a problem.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use jurykit_problem::units::parse_time;

use super::shared::{InputFlags, PARTS, Page, Sanitize, TestPatterns};

const KINDS: &str = "The kind of problem [default: one right answer for each input]";

#[derive(Args)]
#[command(after_help = "Examples:
  jury new diameter
  jury new matching --lang python --many-answers")]
pub struct New {
    /// The folder to make for the problem
    pub name: PathBuf,
    /// The programming language of the example's programs
    #[arg(long, default_value = "cpp")]
    pub lang: Lang,
    /// Several answers may be right, and an output.spec checks them
    #[arg(long, group = "kind", help_heading = KINDS)]
    pub many_answers: bool,
    /// The solution talks to an interactor
    #[arg(long, group = "kind", help_heading = KINDS)]
    pub interactive: bool,
    /// The solution is a function, which the jury's grader calls
    #[arg(long, group = "kind", help_heading = KINDS)]
    pub grader: bool,
    /// The solution runs twice, and the first run writes a message for the second
    #[arg(long, group = "kind", help_heading = KINDS)]
    pub two_pass: bool,
    /// Contestants send output files, which get partial scores
    #[arg(long, group = "kind", help_heading = KINDS)]
    pub output_only: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Lang {
    Cpp,
    Python,
    Rust,
    Java,
}

#[derive(Args)]
#[command(after_help = "Examples:
  jury infer sample-1.txt sample-2.txt   # print the guess
  jury infer sample-1.txt --write        # save it as input.spec
  jury infer dominoes                    # guess from a problem's tests")]
pub struct Infer {
    /// Example inputs, or a problem [default: the problem here]
    #[arg(value_name = "PROBLEM|INPUT")]
    pub paths: Vec<PathBuf>,
    /// Save the guess as input.spec, in the problem's folder or else here. It replaces no file
    #[arg(long)]
    pub write: bool,
    /// Find the true bounds by trying inputs on this validator program
    #[arg(long, value_name = "SOURCE", help_heading = PARTS)]
    pub validator: Option<PathBuf>,
}

#[derive(Args)]
#[command(after_help = "Examples:
  jury suite
  jury suite dominoes --time 30s --tests 20")]
pub struct Suite {
    /// The problem to add tests to [default: the problem here]
    pub problem: Option<PathBuf>,
    /// How long to spend, not counting the time to make the existing tests [default: 2min]
    #[arg(long, value_parser = parse_time)]
    pub time: Option<Duration>,
    /// Stop at this many tests. Those that earlier runs of `suite` wrote count too
    #[arg(long, value_name = "N", default_value = "50")]
    pub tests: NonZeroUsize,
    /// The seed of the random inputs that tests are chosen from
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

#[derive(Args)]
#[command(after_help = "Examples:
  jury verify
  jury verify dominoes --html report.html")]
pub struct Verify {
    /// The problems to check [default: all problems here]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<PathBuf>,
    #[command(flatten)]
    pub patterns: TestPatterns,
    /// Accept that tests have changed, and record their new digests in digests.toml
    #[arg(long)]
    pub update_digests: bool,
    #[command(flatten)]
    pub sanitize: Sanitize,
    /// Run again whenever a file is saved
    #[arg(long, conflicts_with = "json")]
    pub watch: bool,
    #[command(flatten)]
    pub page: Page,
}

#[derive(Args)]
#[command(after_help = "Examples:
  jury audit dominoes                # try small changes to the right solutions
  jury audit dominoes greedy.cpp     # also see whether the tests catch this wrong solution
  jury audit dominoes --strengthen   # add the tests that are missing")]
pub struct Audit {
    /// Problems; or one problem, then wrong solutions [default: all problems here]
    #[arg(value_name = "PROBLEM|SOURCE")]
    pub paths: Vec<PathBuf>,
    /// Add tests that catch the wrong solutions found
    #[arg(long)]
    pub strengthen: bool,
    /// How long to spend on each problem, not counting the time to make its tests [default: 2min]
    #[arg(long, value_parser = parse_time)]
    pub time: Option<Duration>,
    /// The seed of the random inputs that are tried
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub page: Page,
}

#[derive(Args)]
#[command(after_help = "Examples:
  jury gen dominoes --out tests                    # every test, with its answer
  jury gen --spec input.spec --seed 1 --set n=5    # one random input")]
pub struct Gen {
    /// The problem [default: the problem here; with --out, all problems here]
    pub problem: Option<PathBuf>,
    /// Write the tests to this folder, as NAME.in and NAME.ans
    #[arg(long, value_name = "DIR", conflicts_with_all = ["spec", "validator", "set", "seed"])]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub patterns: TestPatterns,
    /// Print one random input, made with this seed [default: 1, with --set or --spec]
    #[arg(long, value_name = "N", conflicts_with = "tests")]
    pub seed: Option<u64>,
    /// Narrow the spec's bounds for that input, as in 'n=max a=sorted'
    #[arg(long, value_name = "PINS", conflicts_with = "tests")]
    pub set: Vec<String>,
    #[command(flatten)]
    pub input_flags: InputFlags,
}

#[derive(Args)]
#[command(after_help = "Examples:
  jury validate dominoes input.txt
  jury validate input.txt --spec input.spec")]
pub struct Validate {
    /// A problem, if there is one, then the input files
    #[arg(value_name = "PROBLEM|INPUT", required = true)]
    pub paths: Vec<PathBuf>,
    /// Also check the constraints of this group (a subtask)
    #[arg(long, value_name = "NAME")]
    pub group: Option<String>,
    #[command(flatten)]
    pub input_flags: InputFlags,
}
