//! Every kind of notice. Their names are promises: they stand in JSON, and in `allow`.

use serde::{Deserialize, Serialize};

/// How much something matters, from least to most. The exit code follows from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// Worth knowing.
    #[default]
    Note,
    /// Probably a weakness.
    Warning,
    /// Something is wrong: a candidate, an output, an input or an expectation.
    Finding,
    /// The request cannot be carried out.
    Error,
    /// A jury program failed.
    Fault,
}

impl Level {
    /// Whether `allow` in the manifest can silence a notice of this level.
    pub fn can_be_waived(self) -> bool {
        self <= Level::Warning
    }
}

/// Declares [`NoticeKind`] from one table, so that no kind can lack a name or a level.
macro_rules! notice_kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal, $level:ident;)*) => {
        /// What a notice is about.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum NoticeKind {
            $($(#[$doc])* #[serde(rename = $name)] $kind,)*
            /// A kind that this release does not know, in a result that a later one saved.
            #[serde(untagged)]
            Unknown(String),
        }

        impl NoticeKind {
            /// Every kind that this release knows.
            pub const ALL: &[NoticeKind] = &[$(NoticeKind::$kind),*];

            /// Its name in JSON and in `allow`.
            pub fn name(&self) -> &str {
                match self {
                    $(NoticeKind::$kind => $name,)*
                    NoticeKind::Unknown(name) => name,
                }
            }

            /// The level of its notices, unless a command raises it.
            pub fn level(&self) -> Level {
                match self {
                    $(NoticeKind::$kind => Level::$level,)*
                    NoticeKind::Unknown(_) => Level::Note,
                }
            }
        }
    };
}

notice_kinds! {
    // Any command.
    /// The request cannot be carried out.
    Refused = "refused", Error;
    /// A jury program failed.
    JuryFailed = "jury-failed", Fault;
    /// A hand-written test is not valid.
    InvalidTest = "invalid-test", Finding;
    /// An entry of `allow` can waive nothing.
    UnknownAllow = "unknown-allow", Warning;
    /// The system lacks one of the protections.
    Uncontained = "uncontained", Note;
    /// A contest does not list a problem that is in its folder.
    UnlistedProblem = "unlisted-problem", Note;
    /// `diff` compared two files by tokens, inside a problem that has a checker of its own.
    CheckerNotUsed = "checker-not-used", Note;
    /// A solution was left out.
    SkippedSolution = "skipped-solution", Note;
    /// A twin cannot be built on this machine.
    SkippedTwin = "skipped-twin", Note;
    /// A generated test does not have its recorded digest.
    ChangedTest = "changed-test", Warning;
    /// A generator gives different inputs for the same arguments.
    NotDeterministic = "not-deterministic", Warning;
    /// A checker or an interactor gave a score that is out of range.
    CappedScore = "capped-score", Warning;
    /// A file among ready-made outputs is the output of no test.
    UnusedOutput = "unused-output", Warning;
    /// Ready-made outputs lack that of some test.
    MissingOutput = "missing-output", Note;

    // `verify`.
    /// A solution does not do what the manifest expects of it.
    UnmetExpectation = "unmet-expectation", Finding;
    /// An entry of `[checks]` fails.
    FailedCheck = "failed-check", Finding;
    /// A twin and its original judge an output differently.
    TwinDisagrees = "twin-disagrees", Finding;
    /// The grader that contestants get does not compile with a right solution.
    PublicGraderFails = "public-grader-fails", Finding;
    /// No right solution has been built with a grader.
    UntriedGrader = "untried-grader", Warning;
    /// A group has no tests.
    EmptyGroup = "empty-group", Finding;
    /// No test reaches a bound of the spec.
    UnreachedBound = "unreached-bound", Warning;
    /// Two tests have the same input.
    DuplicateTest = "duplicate-test", Warning;
    /// A secret test is in no group.
    UngroupedTest = "ungrouped-test", Warning;
    /// There are no samples.
    NoSamples = "no-samples", Warning;
    /// There is neither a spec nor a validator.
    NoValidator = "no-validator", Warning;
    /// No solution is expected to pass.
    NoRightSolution = "no-right-solution", Warning;
    /// A right solution comes near the time limit.
    TightTimeLimit = "tight-time-limit", Warning;
    /// A solution that is meant to be too slow is only just over the time limit.
    NarrowTimeout = "narrow-timeout", Warning;
    /// The time limit was worked out, since the manifest states none.
    DerivedTimeLimit = "derived-time-limit", Note;
    /// `digests.toml` was updated.
    DigestsWritten = "digests-written", Note;
    /// `digests.toml` could not be updated.
    DigestsNotWritten = "digests-not-written", Warning;

    // `judge`.
    /// A submission could not be judged.
    NotJudged = "not-judged", Error;
    /// A file among the submissions is not a source, or is a link out of their folder.
    NotASource = "not-a-source", Warning;

    // `stress` and `shrink`.
    /// A candidate ran on no case.
    NothingTested = "nothing-tested", Warning;
    /// The reference was too slow for most cases.
    FewAnswers = "few-answers", Warning;
    /// A rule of the spec kept the cases from growing.
    OnlySmallCases = "only-small-cases", Warning;
    /// A rule of the spec left most cases the same.
    AlikeCases = "alike-cases", Warning;
    /// Nearly all cases had one answer.
    AlikeAnswers = "alike-answers", Note;
    /// Several right solutions agree with each other, and not with the reference.
    ReferenceOutvoted = "reference-outvoted", Warning;
    /// The validators refused most cases.
    FewCases = "few-cases", Warning;
    /// A generator gives the same input for every seed.
    SeedIgnored = "seed-ignored", Warning;
    /// The search ended before it came to some of the listed tests.
    TestsLeftOut = "tests-left-out", Warning;
    /// A signal ended the search.
    Interrupted = "interrupted", Warning;
    /// The reference is the only solution.
    ReferenceAlone = "reference-alone", Note;
    /// A candidate is tried only on the inputs that it claims to solve.
    PartialSolution = "partial-solution", Note;
    /// The input given to `shrink` shows no failure.
    NoFailure = "no-failure", Note;

    // `infer`, and `stress --like`.
    /// The spec that was guessed and used.
    GuessedSpec = "guessed-spec", Note;
    /// There is a particular reason to think that a guessed spec is wrong.
    DoubtfulGuess = "doubtful-guess", Warning;
    /// An example's spacing was put right before it was used.
    UntidyExample = "untidy-example", Note;

    // `audit` and `suite`.
    /// No input could be made besides the tests.
    NoCases = "no-cases", Warning;
    /// No mutant was tried.
    NoMutants = "no-mutants", Warning;
    /// The checker or the validator was not probed in full.
    NotProbed = "not-probed", Warning;
    /// Nothing catches a solution that is said to be wrong.
    Uncaught = "uncaught", Warning;
    /// A solution that is listed as right fails on a valid input.
    RightFails = "right-fails", Warning;
    /// A test catches a wrong solution that was named, or whose find was to be kept.
    AlreadyCaught = "already-caught", Note;
    /// The checker does not read the jury's answer.
    AnswerUnchecked = "answer-unchecked", Note;
    /// Some mutants, wrong solutions or inputs were not tried.
    OutOfTime = "out-of-time", Note;
    /// A test that is needed was left out, since `--tests` allows no more.
    TooFewTests = "too-few-tests", Warning;

    // `package` and `import`.
    /// `verify` fails, so no package was written.
    NotPackaged = "not-packaged", Finding;
    /// The format cannot express something.
    NotExported = "not-exported", Warning;
    /// Something in a package was left behind.
    NotImported = "not-imported", Warning;

    // `booklet`.
    /// Something is missing from the booklet, or is not shown as it was meant.
    NotTypeset = "not-typeset", Warning;

    // `report`.
    /// The shards are not parts of one job.
    MismatchedShards = "mismatched-shards", Error;
    /// A shard is missing.
    MissingShard = "missing-shard", Finding;
    /// A shard was given twice.
    RepeatedShard = "repeated-shard", Warning;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_from_a_later_release_is_read_and_written_unchanged() {
        let kind: NoticeKind = serde_json::from_str(r#""new-kind""#).unwrap();
        assert_eq!(kind, NoticeKind::Unknown("new-kind".to_owned()));
        assert_eq!(serde_json::to_string(&kind).unwrap(), r#""new-kind""#);
        assert_eq!(
            serde_json::from_str::<NoticeKind>(r#""no-samples""#).unwrap(),
            NoticeKind::NoSamples
        );
    }
}
