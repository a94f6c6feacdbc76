//! The rules that `audit` holds a problem to. Their names stand in JSON, and in `allow`.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Where a hole is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HoleKind {
    /// A wrong solution passes every test.
    Tests,
    /// The checker accepts what is wrong, rejects what is right, or fails.
    Checker,
    /// The validator programs accept an input that is not valid.
    Validator,
}

impl fmt::Display for HoleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            HoleKind::Tests => "tests",
            HoleKind::Checker => "checker",
            HoleKind::Validator => "validator",
        })
    }
}

/// A way in which a problem can be weak.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule {
    /// Where the weakness is.
    pub kind: HoleKind,
    /// Its name in JSON and in `allow`.
    pub name: &'static str,
}

impl Rule {
    /// A mutant passes every test, but fails on another valid input.
    pub const MUTANT_PASSES: Rule = Rule { kind: HoleKind::Tests, name: "mutant-passes" };
    /// A wrong solution passes every test, or every test of a group, but fails on another such input.
    pub const WRONG_PASSES: Rule = Rule { kind: HoleKind::Tests, name: "wrong-passes" };
    /// No test reaches a bound of the spec, though a valid input does.
    pub const UNREACHED_BOUND: Rule = Rule { kind: HoleKind::Tests, name: "unreached-bound" };
    /// No test has some kind of answer, though a valid input does.
    pub const UNREACHED_ANSWER: Rule = Rule { kind: HoleKind::Tests, name: "unreached-answer" };
    /// The checker accepts an output that cannot be right.
    pub const ACCEPTS_JUNK: Rule = Rule { kind: HoleKind::Checker, name: "accepts-junk" };
    /// On every input, the checker accepts an output that takes no solving.
    pub const ACCEPTS_LAZY: Rule = Rule { kind: HoleKind::Checker, name: "accepts-lazy" };
    /// The checker accepts a permutation with a repeated value.
    pub const ACCEPTS_REPEATS: Rule = Rule { kind: HoleKind::Checker, name: "accepts-repeats" };
    /// The checker or the interactor breaks down on some output.
    pub const CHECKER_FAILS: Rule = Rule { kind: HoleKind::Checker, name: "checker-fails" };
    /// The checker accepts an output, but rejects the answer when the two change places.
    pub const CONTRADICTION: Rule = Rule { kind: HoleKind::Checker, name: "contradiction" };
    /// On every input, the checker accepts a change to the answer that is probably wrong.
    pub const NEVER_REJECTS: Rule = Rule { kind: HoleKind::Checker, name: "never-rejects" };
    /// The checker rejects the answer with harmless whitespace.
    pub const STRICT_LAYOUT: Rule = Rule { kind: HoleKind::Checker, name: "strict-layout" };
    /// The checker and its twin judge an output differently.
    pub const TWIN_DISAGREES: Rule = Rule { kind: HoleKind::Checker, name: "twin-disagrees" };
    /// The validator accepts a damaged input.
    pub const LAX_VALIDATOR: Rule = Rule { kind: HoleKind::Validator, name: "lax-validator" };
    /// The validator accepts a huge number.
    pub const UNBOUNDED: Rule = Rule { kind: HoleKind::Validator, name: "unbounded" };

    /// Every rule.
    pub const ALL: [Rule; 14] = [
        Rule::MUTANT_PASSES,
        Rule::WRONG_PASSES,
        Rule::UNREACHED_BOUND,
        Rule::UNREACHED_ANSWER,
        Rule::ACCEPTS_JUNK,
        Rule::ACCEPTS_LAZY,
        Rule::ACCEPTS_REPEATS,
        Rule::CHECKER_FAILS,
        Rule::CONTRADICTION,
        Rule::NEVER_REJECTS,
        Rule::STRICT_LAYOUT,
        Rule::TWIN_DISAGREES,
        Rule::LAX_VALIDATOR,
        Rule::UNBOUNDED,
    ];
}
