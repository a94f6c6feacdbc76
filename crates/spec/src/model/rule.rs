//! Conditions that an input must meet, with what the parser learnt from their spelling.

use super::derived::ValueType;
use super::direction::End;
use super::expr::{Expr, Term};
use super::ids::{BlockId, VarId};

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub test: Expr,
    pub form: Form,
    /// The line of the spec; for a filter's rule, that of a variable in it.
    pub line: usize,
    /// Only for messages. Whatever else a pass needs to know of the text belongs in `form`.
    pub written: String,
    /// What to say if it fails. Without one, the validator finds its own words.
    pub message: Option<Message>,
}

#[derive(Clone, Debug)]
pub(crate) enum Message {
    /// The rule as written, the place where it fails, and these values.
    Default(Vec<Shown>),
    Written(Vec<Part>),
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Words(String),
    Value(Shown),
}

/// A value in a message.
#[derive(Clone, Debug)]
pub(crate) struct Shown {
    pub written: String,
    pub term: Term,
    pub value_type: ValueType,
    /// The lists in it, which are taken at the place where the rule fails.
    pub lists: Vec<VarId>,
    /// How many folds over a range it stands in. Their indices are taken where the rule fails too.
    pub depth: usize,
}

/// A statement that holds an output against the jury's answer.
#[derive(Clone, Debug)]
pub(crate) enum Judging {
    /// A line of these words claims that there is no answer.
    Impossible(String),
    /// The message gives both values.
    Objective { is_worse: Expr, is_better: Expr, message: Vec<Part> },
    /// With [`SCORE_DECIMALS`] decimals.
    Score(Expr),
}

/// A score is worked out in fixed point, so that it is the same on every judge.
pub(crate) const SCORE_DECIMALS: u32 = 12;

/// What a rule means beyond its test.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// A pin such as `n=max`, which asks for the nearest value if the bound itself is ruled out.
    Extreme(Extreme),
    /// A rule such as `sum(n) <= 10^5`, which tests should reach and statements may quote.
    SumLimit(SumLimit),
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Extreme {
    pub var: VarId,
    pub end: End,
    /// Whether it is written like `n=(max)`.
    pub is_bracketed: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct SumLimit {
    /// Such as `sum(n)`.
    pub name: String,
    /// Such as `<= 10^5`.
    pub written: String,
    pub sum: Expr,
    pub most: Expr,
}

/// A filter's rule. It must hold at the end of every turn of its block.
#[derive(Clone, Debug)]
pub(crate) struct PlacedRule {
    pub block: BlockId,
    pub rule: Rule,
}

impl Rule {
    pub fn extreme(&self) -> Option<Extreme> {
        if let Form::Extreme(extreme) = self.form { Some(extreme) } else { None }
    }

    pub fn sum_limit(&self) -> Option<&SumLimit> {
        if let Form::SumLimit(limit) = &self.form { Some(limit) } else { None }
    }
}
