//! A variable: one name in a spec, with the values that it may take.

use super::derived::{Derived, ValueType};
use super::expr::Expr;
use super::ids::BlockId;
use super::pattern::Pattern;
use super::statement::Sequence;

pub(crate) const MOST_DECIMALS: u32 = 30;

#[derive(Clone, Debug)]
pub(crate) struct Var {
    pub name: String,
    pub line: usize,
    pub block: BlockId,
    pub kind: Kind,
    /// Bounds on the value or, for a string, on its length.
    pub low: Expr,
    pub high: Expr,
    /// The range or pattern as written.
    pub written: String,
    /// Set for an array, and for the index of one.
    pub array: Option<Sequence>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Number(Decimals),
    Text(Pattern),
    /// A count that the input does not state.
    Let,
    /// The `i` of `i in 1..n`.
    Index,
    /// Which arm of a `choose` comes, from 1. Holds the words that each arm starts with.
    Choice(Vec<String>),
    /// Worked out from other values. A lone number has its formula as both of its bounds, so that
    /// a forecast sees through it.
    Derived(Derived),
}

/// How many digits may follow the point. Values are stored times 10^`most`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Decimals {
    pub least: u32,
    pub most: u32,
}

impl Var {
    pub fn pattern(&self) -> Option<&Pattern> {
        match &self.kind {
            Kind::Text(pattern) => Some(pattern),
            _ => None,
        }
    }

    pub fn decimals(&self) -> Decimals {
        match self.kind {
            Kind::Number(decimals) => decimals,
            Kind::Derived(Derived { value_type: ValueType::Number(scale), .. }) => {
                Decimals { least: scale, most: scale }
            }
            _ => Decimals::default(),
        }
    }

    /// What a value of 1 is stored as.
    pub fn unit(&self) -> i128 {
        10_i128.pow(self.decimals().most)
    }

    /// Whether it is a number of the input that has no decimals.
    pub fn is_integer_field(&self) -> bool {
        matches!(self.kind, Kind::Number(Decimals { most: 0, .. }))
    }

    pub fn value_type(&self) -> ValueType {
        match &self.kind {
            Kind::Derived(derived) => derived.value_type,
            Kind::Text(_) => ValueType::Text,
            _ => ValueType::Number(self.decimals().most),
        }
    }

    pub fn is_text(&self) -> bool {
        self.value_type() == ValueType::Text
    }

    pub fn is_derived(&self) -> bool {
        matches!(self.kind, Kind::Derived(_))
    }

    /// Whether its values are an input's own, and do not follow from the others.
    pub fn is_chosen(&self) -> bool {
        !matches!(self.kind, Kind::Index | Kind::Derived(_))
    }

    /// Whether a value may be written in more than one way, as `1.5` and `1.50`.
    pub fn has_other_spellings(&self) -> bool {
        self.decimals().least < self.decimals().most
    }

    /// Its name, for messages. A `choose` need not have one.
    pub fn shown_name(&self) -> &str {
        if self.name.is_empty() { "choose" } else { &self.name }
    }

    /// Whether it stands in the input.
    pub fn is_field(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::Text(_))
    }
}
