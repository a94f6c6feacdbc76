//! Whether a problem's programs give scores. Only running them could tell for certain, so unless
//! the manifest says, their sources are searched for the words that a score is made of.

use jurykit_problem::{JuryProgram, Problem, Protocol};

use super::package::{exported_source, judging_programs};
use super::sources::Sources;

/// A program that gives scores has one of these in its source, as have many that do not.
const VAGUE_WORDS: [&str; 4] = ["points", "score", "partially", "_pc"];
/// These have hardly any other use.
const TESTLIB_WORDS: [&str; 6] =
    ["quitp", "_pc(", "partially correct", "exit(7)", "return 7;", "scored("];
const KATTIS_WORDS: [&str; 4] = ["score.txt", "score_multiplier", "with_score", "scored("];

/// The warning for a judge that is set up for partial scores only on clear evidence.
pub(super) const PERHAPS_PARTIAL: &str = "the checker or interactor is taken to give no partial \
    scores, though its source has words for them; say which is so with `partial-scores`";

/// How sure it is that a program reports scores, be they only full marks and none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    None,
    /// Enough to allow for scores where that costs nothing, but not to refuse the problem.
    Vague,
    Clear,
}

/// What is known of the scores from a problem's checker and interactor.
#[derive(Clone, Copy)]
pub(super) struct Scores {
    pub evidence: Evidence,
    /// Whether the problem has groups, and a test may earn a part of its points.
    pub may_be_partial: bool,
}

impl Scores {
    pub fn of(problem: &Problem, sources: Sources) -> Scores {
        let has_groups = !problem.groups.is_empty();
        let mut scores = Scores { evidence: Evidence::None, may_be_partial: false };
        match problem.task.exported_spec() {
            Some(checker) if checker.spec.gives_scores() => {
                return Scores { evidence: Evidence::Clear, may_be_partial: has_groups };
            }
            Some(_) => return scores,
            None => {}
        }
        for program in judging_programs(problem) {
            let evidence = evidence_of(program, sources);
            scores.evidence = scores.evidence.max(evidence);
            if evidence != Evidence::None && program.partial_scores != Some(false) {
                scores.may_be_partial = has_groups;
            }
        }
        scores
    }

    pub fn are_clearly_partial(self) -> bool {
        self.may_be_partial && self.evidence == Evidence::Clear
    }
}

pub(super) fn evidence_of(program: &JuryProgram, sources: Sources) -> Evidence {
    if program.partial_scores == Some(true) || program.full_score != 1.0 {
        return Evidence::Clear;
    }
    // The protocol's usual header has all the words, whether or not the program uses them.
    let header = match program.protocol {
        Protocol::Testlib | Protocol::Cms => "testlib.h",
        Protocol::Kattis => "validate.h",
    };
    let source = sources.bundle(exported_source(program), Some(header)).unwrap_or_default();
    evidence_in(&String::from_utf8_lossy(&source), program.protocol)
}

pub(super) fn evidence_in(source: &str, protocol: Protocol) -> Evidence {
    let has_any = |words: &[&str]| words.iter().any(|word| source.contains(word));
    let is_clear = match protocol {
        Protocol::Testlib => has_any(&TESTLIB_WORDS) || says_points_with_status(source),
        Protocol::Kattis => has_any(&KATTIS_WORDS),
        // It has no other way to give a verdict.
        Protocol::Cms => true,
    };
    if is_clear {
        Evidence::Clear
    } else if has_any(&VAGUE_WORDS) {
        Evidence::Vague
    } else {
        Evidence::None
    }
}

/// A message may well start with "points", but only a score goes with the exit status 7.
fn says_points_with_status(source: &str) -> bool {
    let mut words = source.split(|c: char| !c.is_alphanumeric());
    (source.contains("\"points ") || source.contains("'points ")) && words.any(|word| word == "7")
}

#[test]
fn a_word_that_geometry_has_too_is_only_vague_evidence() {
    for (source, protocol, evidence) in [
        ("quitf(_ok, \"fine\");", Protocol::Testlib, Evidence::None),
        ("vector<Point> points;", Protocol::Testlib, Evidence::Vague),
        ("quitf(_pc(10), \"half\");", Protocol::Testlib, Evidence::Clear),
        ("quit(7, f'points {x}')", Protocol::Testlib, Evidence::Clear),
        ("quit(1, f'points {i} and {j} coincide')", Protocol::Testlib, Evidence::Vague),
        ("judge_message(\"points differ\");", Protocol::Kattis, Evidence::Vague),
        ("accept_with_score(x);", Protocol::Kattis, Evidence::Clear),
    ] {
        assert_eq!(evidence_in(source, protocol), evidence, "{source}");
    }
}
