//! Taking a condition apart: its clauses, its loops, and the limits that it sets.

use super::expr::{Expr, Fold};
use super::ids::VarId;
use super::op::Op;

/// What a comparison says of one of its sides. Both limits are included.
pub(crate) struct Limits<'a> {
    pub subject: &'a Expr,
    pub least: Option<Expr>,
    pub most: Option<Expr>,
}

impl Limits<'_> {
    /// Whether the limits are known before `var` is drawn.
    pub fn precede(&self, var: VarId) -> bool {
        self.least.iter().chain(&self.most).all(|limit| limit.precedes(var))
    }
}

impl Expr {
    /// Reads a comparison as limits on its left side, and as limits on its right side.
    pub fn limits(&self) -> Vec<Limits<'_>> {
        let Self::Binary(op, left, right) = self else {
            return Vec::new();
        };
        let moved = |side: &Self, by| Some(side.clone().plus(by));
        match op {
            Op::Equal => vec![
                Limits { subject: left, least: moved(right, 0), most: moved(right, 0) },
                Limits { subject: right, least: moved(left, 0), most: moved(left, 0) },
            ],
            Op::AtMost => vec![
                Limits { subject: left, least: None, most: moved(right, 0) },
                Limits { subject: right, least: moved(left, 0), most: None },
            ],
            Op::Less => vec![
                Limits { subject: left, least: None, most: moved(right, -1) },
                Limits { subject: right, least: moved(left, 1), most: None },
            ],
            _ => Vec::new(),
        }
    }

    /// The conditions that `and` joins in this one, from left to right.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::Binary(Op::And, left, right) => [left.conjuncts(), right.conjuncts()].concat(),
            _ => vec![self],
        }
    }

    /// Whether one item can be to blame if this condition fails.
    pub fn is_about_each_item(&self) -> bool {
        self.as_structure().is_some() || self.as_fold(Op::And).is_some()
    }

    /// What a condition asks of each item, if it goes over lists, or else the condition itself.
    pub fn for_each_item(&self) -> &Self {
        self.as_fold(Op::And).map_or(self, |fold| fold.term)
    }

    /// The folds of `all(i in …, all(j in …, X))`, from the outside in. There may be none.
    pub fn ranges_of_all(&self) -> Vec<&Fold> {
        match self {
            Self::Fold(fold) if fold.op == Op::And && fold.local().is_some() => {
                [vec![&**fold], fold.body.ranges_of_all()].concat()
            }
            _ => Vec::new(),
        }
    }
}
