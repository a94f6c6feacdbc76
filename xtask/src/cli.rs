//! The command line. The comments here are the help text.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use jurykit_problem::units::{parse_bytes, parse_time};
use jurykit_results::Shard;

const EXIT_CODES: &str = "\
A PROBLEM is a folder with a problem.toml, or the name of one in problems/.
Inside a problem's folder it may be left out. A folder with a contest.toml
stands for its problems.

Exit codes:
  0  all as expected
  1  a finding: a wrong solution or output, an invalid input, a hole
  2  the request cannot be carried out
  3  a jury program failed";

/// A toolkit for setting programming-contest problems.
#[derive(Parser)]
#[command(name = "jury", bin_name = "jury", version, after_help = EXIT_CODES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "For every command")]
pub struct Common {
    /// Print one JSON document, on failure too
    #[arg(long, global = true)]
    pub json: bool,
    /// Exit 1 on a warning
    #[arg(long, global = true)]
    pub strict: bool,
    /// Run this many programs at once [default: one a core]
    #[arg(long, short, global = true, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Let programs read, write and connect as you can
    #[arg(long, global = true)]
    pub no_sandbox: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Look for inputs on which solutions fail, and shrink them
    Stress(Stress),
    /// Shrink an input on which a solution fails
    Shrink(Shrink),
    /// Make the tests, run the listed solutions, and compare with what is expected
    Verify(Verify),
    /// Run contestants' programs on the tests
    Judge(Judge),
    /// Compare two outputs, or judge one with a problem's checker
    Diff(Diff),
    /// Write all the tests, or print one random input
    Gen(Gen),
    /// Check inputs strictly
    Validate(Validate),
    /// Guess the spec of some inputs, or of a problem's tests
    Infer(Infer),
    /// Build a program and run it once
    Run(Run),
    /// Add a full set of tests, from the spec and the right solutions
    Suite(Suite),
    /// Find holes in the tests, the checker and the validators
    Audit(Audit),
    /// Write a ZIP of each problem for a judge
    Package(Package),
    /// Typeset the statements or the editorials, as one PDF or HTML file
    Booklet(Booklet),
    /// Turn a judge's package into a problem folder
    Import(Import),
    /// Merge results saved with --json, and show them
    Report(Report),
    /// Start a problem
    New(New),
    /// Show the compilers and protections found
    Doctor,
    /// Empty the cache
    Clean,
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the JSON schema of problem.toml, for editors
    Schema,
}

#[derive(Args)]
pub struct Stress {
    /// A problem, then the sources to test [default: its listed solutions]
    #[arg(value_name = "PROBLEM|CANDIDATE")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub search: Search,
    #[command(flatten)]
    pub steering: Steering,
    /// Run again on each save
    #[arg(long, conflicts_with_all = ["json", "keep"], help_heading = None)]
    pub watch: bool,
}

#[derive(Args)]
#[group(multiple = false)]
pub struct Steering {
    /// Follow the programs' runs even with --cases or --shard
    #[arg(long, conflicts_with = "generator")]
    pub guided: bool,
    /// Run only the seeded cases
    #[arg(long)]
    pub blind: bool,
    /// Seek only each solution's slowest input, and report it even within the limit
    #[arg(long, conflicts_with_all = ["generator", "shard"])]
    pub slowest: bool,
}

#[derive(Args)]
pub struct Shrink {
    /// A problem, then the source that fails
    #[arg(value_name = "PROBLEM|CANDIDATE", required = true, num_args = 1..=2)]
    pub paths: Vec<PathBuf>,
    /// The input on which it fails
    #[arg(long, value_name = "FILE")]
    pub input: PathBuf,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Search {
    /// Cases follow from this [default: a fresh one; a fixed one for listed solutions and shards]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Stop after this many cases, counted over all shards
    #[arg(long, value_name = "N")]
    pub cases: Option<NonZeroU64>,
    /// Leave out the cases before the Nth
    #[arg(long, value_name = "N")]
    pub from_case: Option<NonZeroU64>,
    /// Stop after this long [default: about 5s a problem, unless --cases is given]
    #[arg(long, value_parser = parse_time)]
    pub time: Option<Duration>,
    /// Run only part I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Narrow the spec's variables: n=1..8
    #[arg(long, value_name = "PINS")]
    pub set: Vec<String>,
    /// Leave a find as it was found
    #[arg(long)]
    pub no_shrink: bool,
    /// Make each find a test of the problem
    #[arg(long)]
    pub keep: bool,
    /// Save finds here
    #[arg(long, value_name = "DIR", default_value = "finds")]
    pub out: PathBuf,
    /// Start every run afresh, never from a warm copy
    #[arg(long)]
    pub fresh: bool,
    /// Build solutions with sanitizers and overflow checks
    #[arg(long)]
    pub sanitize: bool,
    #[command(flatten)]
    pub page: Page,
    /// Take cases from this generator; `{seed}` is the case's seed, appended if absent
    #[arg(long = "gen", value_name = "'SRC ARGS'", help_heading = PARTS)]
    pub generator: Option<String>,
    /// Guess the spec from this example input; may be repeated
    #[arg(long, value_name = "INPUT", conflicts_with_all = ["spec", "generator"], help_heading = PARTS)]
    pub like: Vec<PathBuf>,
    /// The solution that makes the answers; it may be a brute force
    #[arg(long = "ref", value_name = "SRC", help_heading = PARTS)]
    pub reference: Option<PathBuf>,
    /// The program that talks to the solution
    #[arg(long, value_name = "SRC", help_heading = PARTS)]
    pub interactor: Option<PathBuf>,
    #[command(flatten)]
    pub form: Form,
    #[command(flatten)]
    pub checker: CheckerFlag,
    #[command(flatten)]
    pub limits: Limits,
}

const PARTS: &str = "In place of a problem's own";

#[derive(Args)]
pub struct Form {
    /// The description of the input
    #[arg(long, value_name = "FILE", help_heading = PARTS)]
    pub spec: Option<PathBuf>,
    /// A program that accepts valid inputs
    #[arg(long, value_name = "SRC", help_heading = PARTS)]
    pub validator: Option<PathBuf>,
}

#[derive(Args)]
pub struct CheckerFlag {
    /// tokens, lines, exact, floats:1e-6 and so on, an output spec, or a testlib checker [default: tokens]
    #[arg(long, value_name = "NAME|SRC", help_heading = PARTS)]
    pub checker: Option<String>,
}

#[derive(Args)]
pub struct Limits {
    /// CPU time for one run [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = PARTS)]
    pub time_limit: Option<Duration>,
    /// Memory for one run [default: 256MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes, help_heading = PARTS)]
    pub memory_limit: Option<u64>,
}

#[derive(Args)]
pub struct Page {
    /// Also write the result as one self-contained page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub struct Pick {
    /// Only the tests whose names fit; `*` is any text
    #[arg(long = "test", value_name = "GLOB")]
    pub tests: Vec<String>,
}

#[derive(Args)]
pub struct Verify {
    /// [default: all problems here]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<PathBuf>,
    #[command(flatten)]
    pub pick: Pick,
    /// Accept tests that have changed
    #[arg(long)]
    pub update_digests: bool,
    /// Build solutions with sanitizers and overflow checks
    #[arg(long)]
    pub sanitize: bool,
    /// Run again on each save
    #[arg(long, conflicts_with = "json")]
    pub watch: bool,
    #[command(flatten)]
    pub page: Page,
}

#[derive(Args)]
pub struct Judge {
    /// A problem, then sources or folders of them
    #[arg(value_name = "PROBLEM|SOURCE|FOLDER", required = true)]
    pub paths: Vec<PathBuf>,
    /// Take each folder named as one submission, whatever it holds
    #[arg(long)]
    pub whole_folders: bool,
    #[command(flatten)]
    pub pick: Pick,
    /// Judge only part I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Build with sanitizers and overflow checks
    #[arg(long)]
    pub sanitize: bool,
    /// Also write a line for each submission here
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub page: Page,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Diff {
    /// ANSWER OUTPUT; or, with --input or --test, PROBLEM OUTPUT
    #[arg(value_name = "FILE", required = true, num_args = 1..=2)]
    pub paths: Vec<PathBuf>,
    /// The input that the output is for
    #[arg(long, value_name = "FILE", group = "given")]
    pub input: Option<PathBuf>,
    /// The test that the output is for
    #[arg(long, value_name = "NAME", group = "given")]
    pub test: Option<String>,
    /// The jury's answer [default: the reference makes it]
    #[arg(long, value_name = "FILE", requires = "given")]
    pub answer: Option<PathBuf>,
    /// The description of the input, for a checker that is an output spec
    #[arg(long, value_name = "FILE", requires_all = ["input", "answer"], help_heading = PARTS)]
    pub spec: Option<PathBuf>,
    #[command(flatten)]
    pub checker: CheckerFlag,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("job").required(true).args(["out", "seed"]))]
pub struct Gen {
    /// [default: the problem here; with --out, all problems here]
    pub problem: Option<PathBuf>,
    /// Write every test here, as NAME.in and NAME.ans
    #[arg(long, value_name = "DIR", conflicts_with_all = ["spec", "validator", "set"])]
    pub out: Option<PathBuf>,
    /// Print the random input that follows from this
    #[arg(long, value_name = "N", conflicts_with = "tests")]
    pub seed: Option<u64>,
    /// Pin its variables and shapes: n=max
    #[arg(long, value_name = "PINS")]
    pub set: Vec<String>,
    #[command(flatten)]
    pub pick: Pick,
    #[command(flatten)]
    pub form: Form,
}

#[derive(Args)]
pub struct Validate {
    /// A problem, then the inputs
    #[arg(value_name = "PROBLEM|INPUT", required = true)]
    pub paths: Vec<PathBuf>,
    /// Hold them to this group's constraints too
    #[arg(long, value_name = "NAME")]
    pub group: Option<String>,
    #[command(flatten)]
    pub form: Form,
}

#[derive(Args)]
pub struct Infer {
    /// Example inputs, or a problem [default: the problem here]
    #[arg(value_name = "PROBLEM|INPUT")]
    pub paths: Vec<PathBuf>,
    /// Save it as the problem's input.spec, if there is none
    #[arg(long)]
    pub write: bool,
    /// Ask this program for the true bounds
    #[arg(long, value_name = "SRC", help_heading = PARTS)]
    pub validator: Option<PathBuf>,
}

#[derive(Args)]
pub struct Run {
    /// A problem, for its limits, then the source
    #[arg(value_name = "PROBLEM|SOURCE", required = true, num_args = 1..=2)]
    pub paths: Vec<PathBuf>,
    /// Its input [default: standard input]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Build with sanitizers and overflow checks
    #[arg(long)]
    pub sanitize: bool,
    /// Its arguments
    #[arg(last = true)]
    pub args: Vec<String>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Suite {
    /// [default: the problem here]
    pub problem: Option<PathBuf>,
    /// Time to spend, once the listed tests are made [default: 2min]
    #[arg(long, value_parser = parse_time)]
    pub time: Option<Duration>,
    /// The most tests that `suite` may have listed, those of earlier runs included
    #[arg(long, value_name = "N", default_value = "50")]
    pub tests: NonZeroUsize,
    /// The inputs that it chooses from follow from this
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

#[derive(Args)]
pub struct Audit {
    /// Problems; or one problem, then wrong solutions that the tests should catch
    #[arg(value_name = "PROBLEM|SOURCE")]
    pub paths: Vec<PathBuf>,
    /// Add tests that close the holes found
    #[arg(long)]
    pub strengthen: bool,
    /// Time for each problem, once its tests are made [default: 2min]
    #[arg(long, value_parser = parse_time)]
    pub time: Option<Duration>,
    /// Searches follow from this
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub page: Page,
}

#[derive(Args)]
pub struct Package {
    /// [default: all problems here]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<PathBuf>,
    /// kattis, icpc, domjudge, polygon, dmoj, ejudge, cms or plain
    #[arg(long, required_unless_present = "samples_only")]
    pub format: Option<String>,
    /// Write the ZIPs here
    #[arg(long, value_name = "DIR", default_value = "dist")]
    pub out: PathBuf,
    /// Make the contestants' archive, with nothing secret in it
    #[arg(long)]
    pub samples_only: bool,
}

#[derive(Args)]
pub struct Booklet {
    /// A contest's folder, or some problems [default: all problems here]
    #[arg(value_name = "CONTEST|PROBLEM")]
    pub problems: Vec<PathBuf>,
    /// The file to write: .pdf, which needs typst, or .html
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// The language, as in statement.LANG.md [default: the commonest]
    #[arg(long)]
    pub lang: Option<String>,
    /// Typeset editorial.LANG.md in place of the statements
    #[arg(long, alias = "editorials")]
    pub editorial: bool,
}

#[derive(Args)]
pub struct Import {
    /// A Polygon or Kattis package, a TPS or CMS task, or a plain set of tests, as a ZIP or a folder
    pub package: PathBuf,
    /// The problem's new folder
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Import it even if a test, a verdict or a score may then differ from the judge's
    #[arg(long)]
    pub allow_loss: bool,
}

#[derive(Args)]
pub struct Report {
    /// Results saved with --json
    #[arg(value_name = "RESULT.json", required = true)]
    pub results: Vec<PathBuf>,
    /// Also write a line for each judged submission here
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub page: Page,
}

#[derive(Args)]
pub struct New {
    /// The problem's new folder
    pub name: PathBuf,
    /// The language of its programs
    #[arg(long, default_value = "cpp")]
    pub lang: Lang,
    /// Make one in which the solution talks to an interactor
    #[arg(long, group = "kind")]
    pub interactive: bool,
    /// Make one with many right answers, whose checker is an output.spec
    #[arg(long, group = "kind")]
    pub many_answers: bool,
    /// Make one in which the solution is a function, which a grader calls
    #[arg(long, group = "kind")]
    pub grader: bool,
    /// Make one in which the solution runs twice, and passes itself a message
    #[arg(long, group = "kind")]
    pub two_pass: bool,
    /// Make one in which contestants send outputs, for partial scores
    #[arg(long, group = "kind")]
    pub output_only: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Lang {
    Cpp,
    Python,
    Rust,
    Java,
}
