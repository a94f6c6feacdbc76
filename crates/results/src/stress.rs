//! The results of `stress` and `shrink`.

use serde::{Deserialize, Serialize};

use crate::difference::Excerpt;
use crate::{Cell, Expectation, Level, Notice, Reach, Shard, Verdict};

/// A search counts its distinct inputs exactly up to this many. Above that it estimates, so that
/// its memory stays bounded.
pub const MOST_COUNTED_EXACTLY: u64 = 100_000;

/// The result of `stress` or `shrink`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StressResult {
    /// The seed from which every case follows; `None` for `shrink`.
    pub seed: Option<u64>,
    /// Which cases these are, if not all.
    pub shard: Option<Shard>,
    /// Cases run, over all problems.
    pub cases: u64,
    /// Time spent searching, without building and shrinking.
    pub seconds: f64,
    /// One for each problem.
    pub searches: Vec<SearchResult>,
    /// The first failure of each candidate, expected or not.
    pub failures: Vec<Failure>,
    /// All else.
    pub notices: Vec<Notice>,
}

impl StressResult {
    /// The gravest thing found.
    pub fn level(&self) -> Level {
        let mut candidates = self.searches.iter().flat_map(|search| &search.candidates);
        let all_as_expected = candidates.all(|candidate| candidate.as_expected);
        let of_candidates = if all_as_expected { Level::Note } else { Level::Finding };
        of_candidates.max(Notice::gravest(&self.notices))
    }
}

/// The search in one problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SearchResult {
    /// The problem's name; empty without a problem folder.
    pub problem: String,
    /// Cases run.
    pub cases: u64,
    /// Time spent searching.
    pub seconds: f64,
    /// The size of the largest input run.
    pub largest_bytes: u64,
    /// Cases, among those run, that had no answer because the reference is too slow at their size.
    pub unanswered: u64,
    /// Cases not run, because they lie outside `--set` or the validator program refused them.
    pub dropped: u64,
    /// How many of the inputs run were different. Above [`MOST_COUNTED_EXACTLY`] it is an estimate.
    /// `None` for merged shards, which may have had inputs in common.
    #[serde(default)]
    pub distinct: Option<u64>,
    /// How far each of the spec's variables got.
    #[serde(default)]
    pub bounds: Vec<Reach>,
    /// How each candidate fared.
    pub candidates: Vec<CandidateResult>,
    /// How the runs of each program were started, the jury's included.
    #[serde(default)]
    pub starts: Vec<ProgramStart>,
}

/// The quickest way in which a program's runs were started, by the end of a search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProgramStart {
    /// A short name for the program.
    pub name: String,
    /// `restored`, `forked` or `fresh`. A result from a later release may have another.
    pub start: String,
    /// Why the next quicker way was not possible; empty for the quickest way.
    pub reason: String,
}

/// One candidate in a search.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CandidateResult {
    /// Its path, as in [`Failure::candidate`].
    pub candidate: String,
    /// A short name for it.
    pub name: String,
    /// What the manifest expects; `AC` for a candidate named on the command line.
    pub expected: Expectation,
    /// Whether it did as expected. A skipped candidate counts as having done so.
    pub as_expected: bool,
    /// `AC` if it survived. `None` if it was skipped, and `message` says why.
    pub verdict: Option<Verdict>,
    /// Cases that it was run on.
    pub cases: u64,
    /// Why it was skipped, or the compiler's message.
    pub message: String,
    /// What was tried on it besides the seeded cases, if anything.
    #[serde(default)]
    pub guidance: Option<Guidance>,
    /// With `--slowest`, its slowest input, unless it has failed.
    #[serde(default)]
    pub slowest: Option<Slowest>,
}

/// The work of a search that follows one candidate's runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guidance {
    /// Whether its branches and comparisons were seen, or only its outputs and times.
    pub traced: bool,
    /// Inputs that were made by changing earlier ones.
    pub changed_inputs: u64,
    /// Shapes of input whose cost was counted at a small size.
    pub small_climbs: u64,
    /// Shapes of input that were timed at the full size.
    pub full_climbs: u64,
}

/// The input that a solution took longest on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slowest {
    /// Its CPU time, in a fresh process after the search.
    pub time_ms: u64,
    /// The time limit for its language.
    pub limit_ms: u64,
    /// What made the input.
    pub origin: String,
    /// The path of the saved `input.txt`.
    pub input: String,
    /// The test that it became, with `--keep`.
    pub kept: Option<String>,
}

/// A counterexample.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    /// The problem's name; empty without a problem folder.
    pub problem: String,
    /// The candidate's path.
    pub candidate: String,
    /// The run on the saved input: `verdict`, `message`, `evidence` and the rest.
    #[serde(flatten)]
    pub run: Cell,
    /// Whether the manifest expects this failure.
    pub expected: bool,
    /// Whether a fresh process did not repeat it.
    pub flaky: bool,
    /// The case's position in the search, counted from 0.
    pub case: u64,
    /// Whether the search left out an earlier case, which a repeat must then leave out too.
    #[serde(skip)]
    pub follows_gap: bool,
    /// Whether the programs' sources or runs led to it, so that the seed alone does not.
    #[serde(skip)]
    pub needs_input: bool,
    /// The case's own seed, as a generator program receives it.
    pub seed: u64,
    /// What made the case.
    pub origin: String,
    /// The path of the saved `input.txt`, beside `answer.txt` and `output.txt`.
    pub input: String,
    /// The start of the input; all of it, if it is small.
    pub input_text: Excerpt,
    /// The start of the answer; `None` if the reference was too slow to give one.
    pub answer_text: Option<Excerpt>,
    /// How it was shrunk, if it was.
    pub shrunk: Option<Shrunk>,
    /// A command that repeats it.
    pub repeat: String,
    /// The test that it became, with `--keep`.
    pub kept: Option<String>,
}

/// The work of shrinking one input.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shrunk {
    /// The size before.
    pub from_bytes: u64,
    /// Inputs tried.
    pub attempts: u64,
    /// Whether it used up its CPU time, so that another run may get further.
    pub out_of_time: bool,
}
