//! Flags that several commands have. Each means the same in all of them.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use jurykit_problem::units::{parse_bytes, parse_time};

/// The heading of the flags that replace a part of a problem.
pub const PARTS: &str = "Parts of a problem (they replace those in problem.toml, if there is one)";

#[derive(Args)]
pub struct InputFlags {
    /// The input spec: a file that describes the input's layout and bounds
    #[arg(long, value_name = "FILE", help_heading = PARTS)]
    pub spec: Option<PathBuf>,
    /// A program that reads an input, and exits with an error if it is not valid
    #[arg(long, value_name = "SOURCE", help_heading = PARTS)]
    pub validator: Option<PathBuf>,
}

#[derive(Args)]
pub struct CheckerFlag {
    /// How an output is judged: a standard checker (tokens, lines, exact, floats:1e-6, ...), an
    /// output spec, or the source of a testlib checker [default: the problem's, or tokens]
    #[arg(long, value_name = "NAME|FILE", help_heading = PARTS)]
    pub checker: Option<String>,
}

#[derive(Args)]
pub struct Limits {
    /// The CPU time for one run [default: the problem's, or 2s]
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = PARTS)]
    pub time_limit: Option<Duration>,
    /// The memory for one run [default: the problem's, or 256MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes, help_heading = PARTS)]
    pub memory_limit: Option<u64>,
}

#[derive(Args)]
pub struct Sanitize {
    /// Build solutions with sanitizers, which catch overflows and bad indices
    #[arg(long = "sanitize", id = "sanitize")]
    pub is_on: bool,
}

#[derive(Args)]
pub struct Page {
    /// Also write the result as an HTML page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub struct TestPatterns {
    /// Use only the tests with this name, where `*` is any text; may be repeated
    #[arg(long = "test", value_name = "GLOB")]
    pub tests: Vec<String>,
}
