//! Solutions by tests: the results of `verify` and `judge`.

use serde::{Deserialize, Serialize};

use crate::difference::{Difference, Excerpt};
use crate::{Level, Notice, Shard, Verdict};

/// The result of `verify`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct VerifyResult {
    /// One for each problem that could be run.
    pub problems: Vec<Verified>,
    /// Unmet expectations, unreached bounds and all else that was found.
    pub notices: Vec<Notice>,
}

impl VerifyResult {
    /// The gravest thing found.
    pub fn level(&self) -> Level {
        Notice::gravest(&self.notices)
    }
}

/// One problem, verified.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Verified {
    /// The problem and its tests.
    #[serde(flatten)]
    pub overview: Overview,
    /// The reference first.
    pub solutions: Vec<SolutionResult>,
    /// How far all the tests together reach in each variable.
    pub bounds: Vec<Reach>,
    /// How the time limit sits between right and slow solutions.
    pub timing: Option<Timing>,
}

/// The result of `judge`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct JudgeResult {
    /// The problem and its tests.
    #[serde(flatten)]
    pub overview: Overview,
    /// Which submissions these are, if not all.
    pub shard: Option<Shard>,
    /// One for each submission.
    pub results: Vec<SolutionResult>,
    /// What else lay among the submissions.
    #[serde(default)]
    pub ignored: Vec<Ignored>,
    /// All else.
    pub notices: Vec<Notice>,
}

/// A file or a folder that could not be taken for a submission.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ignored {
    /// Where it is.
    pub path: String,
    /// Why not.
    pub reason: String,
}

impl JudgeResult {
    /// The gravest thing found.
    pub fn level(&self) -> Level {
        let all_pass = self.results.iter().all(|row| row.as_expected);
        let of_results = if all_pass { Level::Note } else { Level::Finding };
        of_results.max(Notice::gravest(&self.notices))
    }
}

/// A problem, as far as a report shows it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Overview {
    /// Its folder's name.
    pub problem: String,
    /// Its title.
    pub title: String,
    /// Its statement, rendered.
    pub statement_html: Option<String>,
    /// Before any language's multiplier.
    pub time_limit_ms: u64,
    /// For each run.
    pub memory_limit_kib: u64,
    /// Whether contestants send outputs, so that limits and times mean nothing to them.
    #[serde(default)]
    pub output_only: bool,
    /// In the order of every row's cells.
    pub tests: Vec<TestInfo>,
    /// Its subtasks, if it has any.
    pub groups: Vec<GroupInfo>,
}

impl Overview {
    /// The tests that a solution was run on, each with its run.
    pub fn runs_of<'a>(
        &'a self,
        row: &'a SolutionResult,
    ) -> impl Iterator<Item = (&'a TestInfo, &'a Cell)> + Clone {
        self.tests.iter().zip(&row.cells).filter_map(|(test, cell)| Some((test, cell.as_ref()?)))
    }
}

/// One test.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TestInfo {
    /// Its name.
    pub name: String,
    /// What made it: a file, pins of the spec, or a generator's command.
    pub origin: String,
    /// Whether contestants see it.
    pub sample: bool,
    /// The groups that it is in, by index.
    pub groups: Vec<usize>,
    /// The start of its input.
    pub input: Excerpt,
    /// The start of its answer.
    pub answer: Excerpt,
    /// Where it lies within each variable's bounds.
    pub reach: Vec<Reach>,
}

/// How far one variable, string length or bounded sum goes in some inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    /// Such as `n`, `len(s)` or `sum(n)`. No two of a spec are the same.
    pub name: String,
    /// The bounds as written.
    pub range: String,
    /// The least value, in decimal, if there was any value.
    pub least: Option<String>,
    /// The greatest value.
    pub greatest: Option<String>,
    /// Whether a value was on its lower bound. Always true for a sum.
    pub hits_low: bool,
    /// Whether a value was on its upper bound.
    pub hits_high: bool,
    /// The lowest that a value lay within its bounds, from 0 to 1. It is 1 if there was no value.
    pub least_position: f64,
    /// The highest that a value lay within its bounds, from 0 to 1. It is 0 if there was no value.
    pub greatest_position: f64,
}

/// One subtask.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GroupInfo {
    /// Its name.
    pub name: String,
    /// What it is worth.
    pub points: f64,
    /// The condition that its inputs meet.
    #[serde(default)]
    pub require: Option<String>,
    /// From `verify`: how far its tests reach. An upper bound that `require` lowers counts as lowered.
    #[serde(default)]
    pub bounds: Vec<Reach>,
    /// From `verify`: the slowest run that a solution needs for its points here.
    #[serde(default)]
    pub slowest_right: Option<Timed>,
    /// From `verify`: the fastest of the runs that must be too slow here.
    #[serde(default)]
    pub fastest_slow: Option<Timed>,
}

/// One solution on all the tests.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SolutionResult {
    /// Its path.
    pub source: String,
    /// A short name for it.
    pub name: String,
    /// What the manifest expects, such as `WA` or `30 points`; `AC` for a submission.
    pub expected: String,
    /// Whether it did as expected. A skipped solution counts as having done so.
    pub as_expected: bool,
    /// That of its first failing test. `None` if it was skipped, and `message` says why.
    pub verdict: Option<Verdict>,
    /// The first failing test, or else the slowest.
    pub test: Option<String>,
    /// The most CPU time on any test.
    pub time_ms: u64,
    /// The most memory on any test.
    pub memory_kib: u64,
    /// The time limit for its language.
    pub time_limit_ms: u64,
    /// The failing test's message, or the compiler's.
    pub message: String,
    /// Its points, in a problem with groups.
    pub score: Option<f64>,
    /// One for each group.
    pub groups: Vec<GroupScore>,
    /// One for each test, `None` where it was not run; empty if it was not built.
    pub cells: Vec<Option<Cell>>,
}

/// One solution on one group.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupScore {
    /// That of the group's first failing test; `None` if none failed but not all were run.
    pub verdict: Option<Verdict>,
    /// The points earned.
    pub points: f64,
}

/// One solution on one input.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cell {
    /// The verdict.
    pub verdict: Verdict,
    /// CPU time.
    pub time_ms: u64,
    /// Time by the clock.
    pub wall_ms: u64,
    /// Peak resident memory.
    pub memory_kib: u64,
    /// The checker's message, or how the run ended.
    pub message: String,
    /// The share of the test's worth earned, from 0 to 1.
    pub score: f64,
    /// Whether the run came from the cache.
    pub reused: bool,
    /// What went wrong, unless it was accepted.
    pub evidence: Option<Box<Evidence>>,
}

impl Cell {
    /// Whether it earns some of the test's worth, but not all.
    pub fn is_partial(&self) -> bool {
        0.0 < self.score && self.score < 1.0
    }

    /// Whether a program ran for it, which none does for a ready-made output.
    pub fn is_measured(&self) -> bool {
        self.time_ms > 0 || self.wall_ms > 0 || self.memory_kib > 0
    }

    /// A verdict with no measurements: full marks for `AC`, and none otherwise.
    pub fn of(verdict: Verdict) -> Cell {
        Cell {
            verdict,
            time_ms: 0,
            wall_ms: 0,
            memory_kib: 0,
            message: String::new(),
            score: if verdict == Verdict::AC { 1.0 } else { 0.0 },
            reused: false,
            evidence: None,
        }
    }
}

/// What a failing run left behind.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    /// The start of its output.
    pub output: Excerpt,
    /// The start of its stderr.
    pub stderr: Excerpt,
    /// In an interactive problem: `<` starts the interactor's lines and `>` the solution's.
    pub transcript: Option<Excerpt>,
    /// Where its output parts from the answer.
    pub difference: Option<Difference>,
    /// In a problem of several passes: the last one that was run, to which all the rest belongs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pass: Option<PassInfo>,
}

/// One of a solution's runs on a test, in a problem of several passes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PassInfo {
    /// Counted from 1.
    pub number: u32,
    /// The start of what the solution, or else the interactor, was given.
    pub input: Excerpt,
}

/// The room for a time limit. Times are divided by their language's multiplier.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timing {
    /// The slowest run of any solution that must pass.
    pub slowest_right: Timed,
    /// Among the solutions that must be too slow, the one whose slowest run is the fastest.
    pub fastest_slow: Option<Timed>,
    /// A limit that lies between them; `None` if none fits.
    pub suggested_ms: Option<u64>,
}

/// One run's time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timed {
    /// The solution's name.
    pub solution: String,
    /// The test's name.
    pub test: String,
    /// CPU time.
    pub time_ms: u64,
    /// Whether it was stopped, so that it needs at least this long.
    pub stopped: bool,
}
