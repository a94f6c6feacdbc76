//! Statements, and the blocks and arrays that repeat.

use std::ops::Range;

use super::derived::Derivation;
use super::expr::Expr;
use super::ids::{BlockId, VarId};
use super::rule::{Judging, Rule};

/// Something that comes a number of times: the items of an array, or the turns of a block.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    pub id: usize,
    pub count: Expr,
    pub index: Option<VarId>,
    /// All that is declared inside, at any depth.
    pub vars: Range<VarId>,
    /// Whether the count is a condition.
    pub is_conditional: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub parent: BlockId,
    pub line: usize,
    pub turns: Sequence,
    pub statements: Vec<Statement>,
    /// For an `each`: the input's block whose turns it follows.
    pub mirror: Option<BlockId>,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Line {
        fields: Vec<Field>,
        line: usize,
    },
    /// A `let` or a choice: a variable with no place of its own in the text.
    Hidden(VarId),
    Block(BlockId),
    Require(Rule),
    Derive(Derivation),
    /// Only an output spec has these.
    Judge(Judging),
}

#[derive(Clone, Debug)]
pub(crate) enum Field {
    Literal(String),
    Var(VarId),
}

impl Sequence {
    /// Whether all the variables of `inner` are declared in this one.
    pub fn encloses(&self, inner: &Self) -> bool {
        self.vars.start <= inner.vars.start && inner.vars.end <= self.vars.end
    }
}

impl Statement {
    /// The fixed line, if one comes next, that ends a block whose count is not stated.
    pub fn sentinel(after: &[Self]) -> Option<String> {
        let next = after
            .iter()
            .find(|statement| !matches!(statement, Self::Require(_) | Self::Derive(_)))?;
        let Self::Line { fields, .. } = next else {
            return None;
        };
        let is_fixed = fields.iter().all(|field| matches!(field, Field::Literal(_)));
        if is_fixed { next.opening_words() } else { None }
    }

    /// The fixed words that a line starts with, if it has any.
    pub fn opening_words(&self) -> Option<String> {
        let Self::Line { fields, .. } = self else {
            return None;
        };
        let words = fields.iter().map_while(|field| match field {
            Field::Literal(word) => Some(word.as_str()),
            Field::Var(_) => None,
        });
        let words: Vec<_> = words.collect();
        (!words.is_empty()).then(|| words.join(" "))
    }
}
