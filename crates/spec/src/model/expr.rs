//! Expressions. Every one is a 128-bit integer; a condition is 0 or 1.

use std::sync::Arc;

use super::class::Class;
use super::ids::VarId;
use super::op::Op;
use crate::constructs::Structure;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Const(i128),
    /// The current value of a number, or the length of the current string.
    Var(VarId),
    /// The index of a fold over a range, by depth.
    Local(usize),
    /// The part of a bounded sum that the generator gives to the current term. Only plans have it.
    Share(usize),
    /// An item of a list, counted from 1.
    Item(VarId, Arc<Expr>),
    Abs(Arc<Expr>),
    Prime(Arc<Expr>),
    Binary(Op, Arc<Expr>, Arc<Expr>),
    Fold(Arc<Fold>),
    Length(Text),
    /// How many characters of a string are in a class.
    Tally(Text, Arc<Class>),
    /// -1, 0 or 1, as the first string comes before, with or after the second.
    Order(Text, Text),
    Structure(Structure),
    /// A condition, the value if it holds, and the value if not.
    If(Arc<[Expr; 3]>),
    /// The integer that a string spells.
    Spelt(Text),
    Find(Arc<Find>),
}

/// An expression of any type. A condition is a number.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    Number(Expr),
    Text(Text),
}

/// The first place of a tuple in some lists, or 0.
#[derive(Debug, PartialEq)]
pub(crate) struct Find {
    /// The lists in sorted order, and last the place that each of their items had.
    pub lists: Vec<VarId>,
    pub wanted: Vec<Term>,
}

impl Find {
    /// What it looks for, if that is plain variables.
    pub fn wanted_vars(&self) -> Option<Vec<VarId>> {
        let var_of = |term: &Term| match term {
            Term::Number(Expr::Var(var)) | Term::Text(Text::Var(var)) => Some(*var),
            _ => None,
        };
        self.wanted.iter().map(var_of).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Text {
    Literal(Arc<str>),
    Var(VarId),
    Item(VarId, Arc<Expr>),
    /// One character, counted from 1.
    Char(Arc<Text>, Arc<Expr>),
    If(Arc<Expr>, Arc<[Text; 2]>),
}

/// `sum`, `count`, `min`, `max`, `gcd`, `all` or `any`.
#[derive(Debug, PartialEq)]
pub(crate) struct Fold {
    pub op: Op,
    pub over: Over,
    pub body: Expr,
    /// The variables that decide its value, or `None` if it uses the index of an outer fold.
    pub inputs: Option<Vec<VarId>>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Over {
    /// Lists side by side. The first has `times` items, and so must the others.
    Lists {
        lists: Vec<VarId>,
        times: Expr,
    },
    Range {
        local: usize,
        low: Expr,
        high: Expr,
    },
}

/// The parts of a fold that goes over lists.
#[derive(Clone, Copy)]
pub(crate) struct ListFold<'a> {
    pub lists: &'a [VarId],
    pub term: &'a Expr,
}

impl Expr {
    pub const FALSE: Self = Self::Const(0);
    pub const TRUE: Self = Self::Const(1);

    /// `self op other`, simplified so that counts written in two ways compare equal.
    ///
    /// Plans compare expressions, so a new simplification can change listed tests.
    pub fn with(self, op: Op, other: Self) -> Self {
        if let (Self::Const(a), Self::Const(b)) = (&self, &other)
            && let Ok(value) = op.apply(*a, *b)
        {
            return Self::Const(value);
        }
        match (op, self, other) {
            (Op::Add | Op::Sub, kept, Self::Const(0))
            | (Op::Add | Op::Or, Self::Const(0), kept)
            | (Op::Mul, kept, Self::Const(1))
            | (Op::Mul, Self::Const(1), kept) => kept,
            (Op::Min | Op::Max, a, b) if a == b => a,
            (op, a, b) => Self::Binary(op, a.into(), b.into()),
        }
    }

    pub fn plus(self, amount: i128) -> Self {
        let op = if amount < 0 { Op::Sub } else { Op::Add };
        self.with(op, Self::Const(amount.abs()))
    }

    /// The condition `self <= other`.
    pub fn at_most(self, other: Self) -> Self {
        self.with(Op::AtMost, other)
    }

    /// The value, or `least` if that is greater.
    pub fn raised_to(self, least: i128) -> Self {
        self.with(Op::Max, Self::Const(least))
    }

    /// The value, or `most` if that is smaller.
    pub fn capped_at(self, most: i128) -> Self {
        self.with(Op::Min, Self::Const(most))
    }

    pub fn negated(self) -> Self {
        self.with(Op::Equal, Self::FALSE)
    }

    pub fn fold(op: Op, over: Over, body: Self) -> Self {
        let mut fold = Fold { op, over, body, inputs: None };
        if !fold.uses_an_outer_index() {
            let mut inputs: Vec<_> = fold.parts().flat_map(Self::mentions).collect();
            inputs.sort_unstable();
            inputs.dedup();
            fold.inputs = Some(inputs);
        }
        Self::Fold(fold.into())
    }

    pub fn as_var(&self) -> Option<VarId> {
        if let Self::Var(var) = self { Some(*var) } else { None }
    }

    pub fn as_const(&self) -> Option<i128> {
        if let Self::Const(value) = self { Some(*value) } else { None }
    }

    pub fn as_structure(&self) -> Option<&Structure> {
        if let Self::Structure(structure) = self { Some(structure) } else { None }
    }

    /// Its parts, if this is a fold by `op` over lists.
    pub fn as_fold(&self, op: Op) -> Option<ListFold<'_>> {
        let Self::Fold(fold) = self else { return None };
        match &fold.over {
            Over::Lists { lists, .. } if fold.op == op => {
                Some(ListFold { lists, term: &fold.body })
            }
            _ => None,
        }
    }

    /// Calls `see` on this expression, then on all inside it. A string variable shows as its
    /// length.
    pub fn visit(&self, see: &mut dyn FnMut(&Self)) {
        see(self);
        match self {
            Self::Const(_) | Self::Var(_) | Self::Local(_) | Self::Share(_) => {}
            Self::Item(_, inner) | Self::Abs(inner) | Self::Prime(inner) => inner.visit(see),
            Self::Binary(_, a, b) => {
                a.visit(see);
                b.visit(see);
            }
            Self::Fold(fold) => fold.parts().for_each(|part| part.visit(see)),
            Self::Length(text) | Self::Tally(text, _) | Self::Spelt(text) => text.visit(see),
            Self::If(parts) => parts.iter().for_each(|part| part.visit(see)),
            Self::Find(find) => find.wanted.iter().for_each(|term| term.visit(see)),
            Self::Order(a, b) => {
                a.visit(see);
                b.visit(see);
            }
            Self::Structure(structure) => {
                structure.operands().iter().for_each(|operand| operand.visit(see));
            }
        }
    }

    /// The lists that this very node reads.
    pub fn lists(&self) -> &[VarId] {
        match self {
            Self::Item(list, _) => std::slice::from_ref(list),
            Self::Fold(fold) => match &fold.over {
                Over::Lists { lists, .. } => lists,
                Over::Range { .. } => &[],
            },
            Self::Structure(structure) => structure.lists(),
            Self::Find(find) => &find.lists,
            _ => &[],
        }
    }

    /// The lists that it reads at any depth.
    pub fn all_lists(&self) -> Vec<VarId> {
        let mut lists = Vec::new();
        self.visit(&mut |inner| lists.extend(inner.lists()));
        lists
    }

    /// The variables in it, in order.
    pub fn mentions(&self) -> Vec<VarId> {
        let mut vars = Vec::new();
        self.visit(&mut |inner| {
            vars.extend(inner.as_var());
            vars.extend(inner.lists());
        });
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    pub fn uses(&self, var: VarId) -> bool {
        self.mentions().contains(&var)
    }

    pub fn uses_a_share(&self) -> bool {
        let mut found = false;
        self.visit(&mut |inner| found |= matches!(inner, Self::Share(_)));
        found
    }

    /// Whether all its variables are declared before `var`.
    pub fn precedes(&self, var: VarId) -> bool {
        self.mentions().last().is_none_or(|&last| last < var)
    }
}

impl Fold {
    fn parts(&self) -> impl Iterator<Item = &Expr> {
        let limits = match &self.over {
            Over::Lists { times, .. } => [Some(times), None],
            Over::Range { low, high, .. } => [Some(low), Some(high)],
        };
        limits.into_iter().flatten().chain([&self.body])
    }

    pub(super) fn local(&self) -> Option<usize> {
        if let Over::Range { local, .. } = self.over { Some(local) } else { None }
    }

    fn uses_an_outer_index(&self) -> bool {
        let mut own_indices = Vec::from_iter(self.local());
        let mut found = false;
        for part in self.parts() {
            part.visit(&mut |expr| match expr {
                Expr::Fold(inner) => own_indices.extend(inner.local()),
                Expr::Local(local) => found |= !own_indices.contains(local),
                _ => {}
            });
        }
        found
    }
}

impl Term {
    pub fn visit(&self, see: &mut dyn FnMut(&Expr)) {
        match self {
            Self::Number(expr) => expr.visit(see),
            Self::Text(text) => text.visit(see),
        }
    }

    /// The variables in it.
    pub fn mentions(&self) -> Vec<VarId> {
        match self {
            Self::Number(expr) => expr.mentions(),
            Self::Text(text) => Expr::Length(text.clone()).mentions(),
        }
    }
}

impl Text {
    fn visit(&self, see: &mut dyn FnMut(&Expr)) {
        match self {
            Self::Literal(_) => {}
            Self::Var(var) => see(&Expr::Var(*var)),
            Self::Item(list, index) => Expr::Item(*list, index.clone()).visit(see),
            Self::Char(text, index) => {
                text.visit(see);
                index.visit(see);
            }
            Self::If(condition, branches) => {
                condition.visit(see);
                branches.iter().for_each(|branch| branch.visit(see));
            }
        }
    }
}
