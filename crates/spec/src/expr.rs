//! Expressions. Every one is a 128-bit integer; a condition is 0 or 1.

use std::sync::Arc;

use crate::error::Fault;
use crate::model::VarId;
use crate::pattern::Class;
use crate::structure::Structure;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Const(i128),
    /// The current value of a number, or the length of the current string.
    Var(VarId),
    /// The index of a fold over a range, by depth.
    Local(usize),
    /// A limit that the generator sets for each term of a bounded sum.
    Slot(usize),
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
    Structure(Arc<Structure>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Text {
    Literal(Arc<str>),
    Var(VarId),
    Item(VarId, Arc<Expr>),
    /// One character, counted from 1.
    Char(Arc<Text>, Arc<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    Min,
    Max,
    Gcd,
    Less,
    AtMost,
    Equal,
    Differ,
    And,
    Or,
}

/// `sum`, `count`, `min`, `max`, `gcd`, `all` or `any`.
#[derive(Debug, PartialEq)]
pub(crate) struct Fold {
    pub op: Op,
    pub over: Over,
    pub body: Expr,
    /// The variables that decide its value, or `None` if the index of an outer fold has a say.
    pub inputs: Option<Vec<VarId>>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Over {
    /// Lists of one length, `times`, side by side.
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

impl Op {
    /// Division rounds so that the remainder is never negative.
    pub fn apply(self, a: i128, b: i128) -> Result<i128, Fault> {
        let result = match self {
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            Self::Div | Self::Rem if b == 0 => return Err(Fault::ZeroDivisor),
            Self::Div => a.checked_div_euclid(b),
            Self::Rem => a.checked_rem_euclid(b),
            Self::Pow if b < 0 => return Err(Fault::NegativePower),
            // Past 128 only 0, 1 and -1 fit, and for those only the parity counts.
            Self::Pow => a.checked_pow(b.min(128 + b % 2) as u32),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok(),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Equal => Some((a == b).into()),
            Self::Differ => Some((a != b).into()),
            Self::And => Some((a != 0 && b != 0).into()),
            Self::Or => Some((a != 0 || b != 0).into()),
        };
        // Without the least value, negation cannot overflow.
        result.filter(|&value| value != i128::MIN).ok_or(Fault::Overflow)
    }

    /// The fold of no values. Every limit on the least or greatest of nothing holds.
    pub fn identity(self) -> i128 {
        match self {
            Self::And => 1,
            Self::Min => i128::MAX,
            Self::Max => -i128::MAX,
            _ => 0,
        }
    }

    /// Whether a left operand makes the right one needless.
    pub fn is_settled_by(self, left: i128) -> bool {
        matches!((self, left != 0), (Self::And, false) | (Self::Or, true))
    }
}

fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl Expr {
    /// `self op other`, simplified so that counts written in two ways compare equal.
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

    pub fn negated(self) -> Self {
        self.with(Op::Equal, Self::Const(0))
    }

    pub fn fold(op: Op, over: Over, body: Self) -> Self {
        let mut fold = Fold { op, over, body, inputs: None };
        let mut inputs = Vec::new();
        let mut bound = Vec::new();
        let mut free = false;
        bound.extend(fold.local());
        fold.parts().for_each(|part| {
            part.visit(&mut |expr| match expr {
                Self::Fold(inner) => bound.extend(inner.local()),
                Self::Local(local) => free |= !bound.contains(local),
                _ => {}
            });
            inputs.extend(part.mentions());
        });
        inputs.sort_unstable();
        inputs.dedup();
        fold.inputs = (!free).then_some(inputs);
        Self::Fold(fold.into())
    }

    pub fn as_var(&self) -> Option<VarId> {
        if let Self::Var(var) = self { Some(*var) } else { None }
    }

    pub fn as_const(&self) -> Option<i128> {
        if let Self::Const(value) = self { Some(*value) } else { None }
    }

    /// Calls `see` on this expression, then on all inside it. A string variable shows as its
    /// length.
    pub fn visit(&self, see: &mut dyn FnMut(&Self)) {
        see(self);
        match self {
            Self::Const(_) | Self::Var(_) | Self::Local(_) | Self::Slot(_) => {}
            Self::Item(_, inner) | Self::Abs(inner) | Self::Prime(inner) => inner.visit(see),
            Self::Binary(_, a, b) => [a, b].iter().for_each(|side| side.visit(see)),
            Self::Fold(fold) => fold.parts().for_each(|part| part.visit(see)),
            Self::Length(text) | Self::Tally(text, _) => text.visit(see),
            Self::Order(a, b) => [a, b].iter().for_each(|side| side.visit(see)),
            Self::Structure(structure) => {
                if let Structure::Graph { vertices, .. } = &**structure {
                    vertices.visit(see);
                }
            }
        }
    }

    /// The lists that this very node reads.
    pub fn lists(&self) -> Vec<VarId> {
        match self {
            Self::Item(list, _) => vec![*list],
            Self::Fold(fold) => match &fold.over {
                Over::Lists { lists, .. } => lists.clone(),
                Over::Range { .. } => Vec::new(),
            },
            Self::Structure(structure) => structure.lists().to_vec(),
            _ => Vec::new(),
        }
    }

    /// The variables in it, in order.
    pub fn mentions(&self) -> Vec<VarId> {
        let mut vars = Vec::new();
        self.visit(&mut |expr| vars.extend(expr.as_var().into_iter().chain(expr.lists())));
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    pub fn uses(&self, var: VarId) -> bool {
        self.mentions().contains(&var)
    }

    /// Whether all its variables are declared before `var`.
    pub fn precedes(&self, var: VarId) -> bool {
        self.mentions().last().is_none_or(|&last| last < var)
    }

    /// Reads a comparison as limits on one side: `(subject, least, most)`, for either side.
    pub fn limits(&self) -> Vec<(&Self, Option<Self>, Option<Self>)> {
        let Self::Binary(op, a, b) = self else {
            return Vec::new();
        };
        let moved = |side: &Self, by| Some(side.clone().plus(by));
        match op {
            Op::Equal => vec![(a, moved(b, 0), moved(b, 0)), (b, moved(a, 0), moved(a, 0))],
            Op::AtMost => vec![(a, None, moved(b, 0)), (b, moved(a, 0), None)],
            Op::Less => vec![(a, None, moved(b, -1)), (b, moved(a, 1), None)],
            _ => Vec::new(),
        }
    }

    /// What a condition asks of each item, if it goes over lists, or else the condition itself.
    pub fn for_each_item(&self) -> &Self {
        self.as_fold(Op::And).map_or(self, |(_, _, body)| body)
    }

    /// The lists, their length and the term, if this is a fold by `op` over lists.
    pub fn as_fold(&self, op: Op) -> Option<(&[VarId], &Self, &Self)> {
        match self {
            Self::Fold(fold) if fold.op == op => match &fold.over {
                Over::Lists { lists, times } => Some((lists, times, &fold.body)),
                Over::Range { .. } => None,
            },
            _ => None,
        }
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

    fn local(&self) -> Option<usize> {
        if let Over::Range { local, .. } = self.over { Some(local) } else { None }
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
        }
    }
}
