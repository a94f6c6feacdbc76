//! The result of `audit`.

use serde::{Deserialize, Serialize};

use crate::difference::Excerpt;
use crate::{HoleKind, Level, Notice, NoticeKind, Verdict};

/// The result of `audit`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AuditResult {
    /// The seed from which the inputs and the order of the mutants follow.
    pub seed: u64,
    /// One for each problem that could be run.
    pub problems: Vec<Audited>,
    /// What is proven.
    pub holes: Vec<Hole>,
    /// What looks like a hole, but may have an innocent reason. A person must decide.
    pub suspicions: Vec<Hole>,
    /// All else.
    pub notices: Vec<Notice>,
}

impl AuditResult {
    /// How many mutants the time ran out for.
    pub fn untried_mutants(&self) -> u64 {
        let solutions = self.problems.iter().flat_map(|problem| &problem.solutions);
        solutions.fold(0, |sum, solution| solution.untried.saturating_add(sum))
    }

    /// Whether some part of the work was left out, for want of time or of inputs.
    pub fn is_incomplete(&self) -> bool {
        use NoticeKind::{NoCases, NoMutants, NotProbed, OutOfTime};
        let is_a_gap =
            |notice: &Notice| matches!(notice.kind, NoCases | NoMutants | NotProbed | OutOfTime);
        self.untried_mutants() > 0 || self.notices.iter().any(is_a_gap)
    }

    /// The gravest thing found. An open hole is a finding, and a suspicion a warning.
    pub fn level(&self) -> Level {
        let of_holes = if self.holes.iter().any(|hole| hole.closed_by.is_none()) {
            Level::Finding
        } else if !self.suspicions.is_empty() {
            Level::Warning
        } else {
            Level::Note
        };
        of_holes.max(Notice::gravest(&self.notices))
    }
}

/// The work done on one problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Audited {
    /// Its folder's name.
    pub problem: String,
    /// Its title.
    pub title: String,
    /// Time spent, once the tests were made.
    pub seconds: f64,
    /// How many tests it had.
    pub tests: u64,
    /// How many further inputs the survivors were tried on.
    pub cases: u64,
    /// Outputs given to the checker; 0 for a standard checker, which is not probed.
    pub checker_probes: u64,
    /// Damaged inputs given to the validator programs; 0 if there are none.
    pub validator_probes: u64,
    /// One for each solution that was mutated.
    pub solutions: Vec<Mutated>,
    /// Secret tests that catch nothing that the others do not, even if all of these go together.
    pub spare_tests: Vec<String>,
    /// The tests that `--strengthen` added.
    pub added_tests: Vec<String>,
}

/// What became of one solution's mutants. Each is counted in exactly one field after `mutants`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mutated {
    /// Its path.
    pub source: String,
    /// A short name for it.
    pub name: String,
    /// How many there are in all.
    pub mutants: u64,
    /// Those that the compiler refused.
    pub unbuilt: u64,
    /// Those that a test caught, or that ran many times longer on it than the original.
    pub killed: u64,
    /// Those that pass every test and are proven wrong: each is a hole.
    pub wrong: u64,
    /// Those that pass every test and fail elsewhere, but only by being slow, by chance or
    /// through undefined behaviour that the tests reach too.
    pub unproven: Vec<Change>,
    /// Those that pass every test, and that act like the original on every input tried.
    pub alike: Vec<Change>,
    /// Those for which the time ran out.
    pub untried: u64,
}

/// A hole or a suspicion, with what shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hole {
    /// Where it is.
    pub kind: HoleKind,
    /// The problem's name.
    pub problem: String,
    /// The name of its [`Rule`](crate::Rule). A result from a later release may have another.
    pub rule: String,
    /// What is wrong, in one line. Further lines explain, or say what to do.
    pub message: String,
    /// The path of the solution, checker or validator.
    pub source: String,
    /// What makes the mutant, if a mutant shows the hole.
    pub change: Option<Change>,
    /// The path of the whole input, in the cache.
    pub input: String,
    /// The start of the input; all of it, if it is small. It is valid unless `kind` is `validator`.
    pub input_text: Excerpt,
    /// The start of the jury's answer.
    pub answer_text: Option<Excerpt>,
    /// The start of what the solution printed, or of what the checker was given.
    pub output_text: Option<Excerpt>,
    /// What that output got.
    pub verdict: Option<Verdict>,
    /// The checker's message, or how the run ended.
    pub reason: String,
    /// The test that `--strengthen` added to close it.
    pub closed_by: Option<String>,
}

/// One change to a source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Change {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// In a few words, such as `` `<` becomes `<=` ``.
    pub what: String,
    /// The line as it is, without its indentation; several lines, if the change spans them.
    pub before: String,
    /// The same in the mutant.
    pub after: String,
}
