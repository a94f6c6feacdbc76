//! Values that are worked out from others: those that `let … =` names, and those of `sort` and its kin.
//!
//! The parser gives each a variable, and puts a [`Derivation`] before the statement that uses it.
//! So each is worked out once, and the rest of the language sees an ordinary list.

use super::expr::{Expr, Term};
use super::ids::VarId;
use super::op::Op;

#[derive(Clone, Debug)]
pub(crate) struct Derived {
    pub value_type: ValueType,
    pub source: Source,
    /// Set for a table, which is read by these.
    pub indices: Vec<VarId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ValueType {
    /// With this many decimals.
    Number(u32),
    Truth,
    Text,
}

/// The latest of the texts that a value depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Input,
    Output,
    Jury,
}

#[derive(Clone, Debug)]
pub(crate) struct Derivation {
    pub var: VarId,
    /// Set if `var` is a list: a variable that records its length, so that an input can be gone
    /// through again without working anything out.
    pub length: Option<VarId>,
    pub formula: Formula,
}

#[derive(Clone, Debug)]
pub(crate) enum Formula {
    Single(Term),
    /// The total over the turns of its `repeat` so far.
    Running(Expr),
    /// Filled in order, the last index fastest.
    Table {
        indices: Vec<VarId>,
        entry: Term,
    },
    /// One value for each place of some lists.
    Map {
        lists: Vec<VarId>,
        item: Term,
    },
    Join(Vec<VarId>),
    /// What several arms of a `choose` give for one name, in the order of the text.
    Arms {
        choice: VarId,
        /// By the number of its arm, each of which has one value for each time that it is taken.
        lists: Vec<(i128, VarId)>,
    },
    Chars(VarId),
    /// The places of some lists, from 1, in the order of their values. Equal ones keep their order.
    Order(Vec<VarId>),
    /// At each place, the fold of `values` over the places that have its keys.
    By {
        op: Op,
        values: VarId,
        keys: Vec<VarId>,
    },
    /// At each place, the sum of the values before it.
    Starts(VarId),
    /// What `own` was in the jury's answer. Where the jury has claimed that there is no answer, an
    /// objective takes `own` itself, and anything else fails.
    Jury {
        own: VarId,
        is_objective: bool,
    },
}

impl Formula {
    /// The variables that it reads.
    pub fn inputs(&self) -> Vec<VarId> {
        match self {
            Self::Single(term) => term.mentions(),
            Self::Running(term) => term.mentions(),
            Self::Table { indices, entry } => [indices.clone(), entry.mentions()].concat(),
            Self::Map { lists, item } => [lists.clone(), item.mentions()].concat(),
            Self::Join(lists) | Self::Order(lists) => lists.clone(),
            Self::Arms { choice, lists } => lists.iter().map(|it| it.1).chain([*choice]).collect(),
            Self::By { values, keys, .. } => [&[*values], &keys[..]].concat(),
            Self::Chars(list) | Self::Starts(list) | Self::Jury { own: list, .. } => vec![*list],
        }
    }
}

impl Derivation {
    /// The variables that get one value for each of its own.
    pub fn outputs(&self) -> impl Iterator<Item = VarId> {
        let indices =
            if let Formula::Table { indices, .. } = &self.formula { &indices[..] } else { &[] };
        indices.iter().copied().chain([self.var])
    }
}
