//! What a user can ask of a search.

use std::path::PathBuf;
use std::time::Duration;

use jurykit_engine::Mode;
use jurykit_problem::Command;
use jurykit_results::Shard;
use jurykit_spec::Filter;

/// How to make cases.
#[derive(Clone)]
pub struct CaseOptions {
    /// Case `i` follows from this and `i` alone.
    pub seed: u64,
    /// Make only inputs like these.
    pub filter: Option<Filter>,
    /// Take every case from this generator.
    pub generator: Option<Command>,
    /// The quickest way in which programs may start.
    pub mode: Mode,
}

/// Where the inputs of a search come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    /// From the seed alone.
    Blind,
    /// From the seed and, if there is a spec and no generator, from following the programs' runs.
    Guided,
    /// From a climb for each candidate's slowest input.
    Slowest,
}

/// How to search, and what to do with a find.
#[derive(Clone)]
pub struct Options {
    /// How to make cases.
    pub cases: CaseOptions,
    /// Leave out the cases before the one with this number.
    pub first_case: u64,
    /// Stop after this many cases.
    pub max_cases: Option<u64>,
    /// Stop after this long. With no `max_cases` either, the search takes about five seconds.
    pub max_time: Option<Duration>,
    /// Run only this part of the cases.
    pub shard: Option<Shard>,
    /// Where the inputs come from.
    pub steering: Steering,
    /// Whether the reference may be a brute force, too slow for larger inputs.
    pub brute_reference: bool,
    /// Whether finds are left as they were found.
    pub no_shrink: bool,
    /// Whether finds become tests of the problem.
    pub keep: bool,
    /// Where finds are saved.
    pub out: PathBuf,
}

impl Options {
    /// Whether the user has given a number of cases. The same cases must then run on any machine,
    /// so the clock may decide nothing.
    pub(crate) fn counts_cases(&self) -> bool {
        self.max_cases.is_some()
    }
}
