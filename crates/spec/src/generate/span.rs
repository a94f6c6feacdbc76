//! Interval arithmetic: what an expression may come to while some of its variables are not drawn.
//!
//! This is how a draw looks ahead. A value is ruled out only if no choice of the later ones could
//! make up for it; whatever slips through is caught by the rule itself, and drawn again.

use crate::expr::{Expr, Fold, Op, Over, Text};
use crate::model::{Model, VarId, closure};
use crate::pattern::Class;
use crate::state::State;

/// Both ends are included. Arithmetic saturates, so the widest ends act as infinities.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub low: i128,
    pub high: i128,
}

impl Span {
    const ALL: Self = Self::new(-i128::MAX, i128::MAX);
    const MAYBE: Self = Self::new(0, 1);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn can_hold(self) -> bool {
        self.high != 0
    }

    pub fn must_hold(self) -> bool {
        self.low > 0
    }

    fn value(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    fn truth(must: bool, can: bool) -> Self {
        Self::new(must.into(), can.into())
    }

    fn corners(self, other: Self, op: impl Fn(i128, i128) -> i128) -> Self {
        let [a, b] = [op(self.low, other.low), op(self.low, other.high)];
        let [c, d] = [op(self.high, other.low), op(self.high, other.high)];
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    fn magnitude(self) -> Self {
        let low = self.low.saturating_neg();
        let high = self.high.saturating_neg();
        Self::new(self.low.max(high).max(0), self.high.max(low))
    }

    fn apply(self, op: Op, other: Self) -> Self {
        let a = self;
        let b = other;
        if let (Some(a), Some(b)) = (a.value(), b.value()) {
            return op.apply(a, b).map_or(Self::ALL, Self::point);
        }
        let meet = a.low <= b.high && b.low <= a.high;
        match op {
            Op::Add => Self::new(a.low.saturating_add(b.low), a.high.saturating_add(b.high)),
            Op::Sub => Self::new(a.low.saturating_sub(b.high), a.high.saturating_sub(b.low)),
            Op::Mul => a.corners(b, i128::saturating_mul),
            Op::Div if b.low > 0 => a.corners(b, i128::div_euclid),
            Op::Rem if b.low > 0 => match b.value() {
                Some(b) if a.low.div_euclid(b) == a.high.div_euclid(b) => {
                    Self::new(a.low.rem_euclid(b), a.high.rem_euclid(b))
                }
                _ if 0 <= a.low && a.high < b.low => a,
                _ => Self::new(0, b.high - 1),
            },
            Op::Pow if b.low >= 0 => {
                let power = |a: i128, b: i128| a.saturating_pow(b.min(128) as u32);
                let size = a.magnitude().corners(b, power);
                if a.low >= 0 || b.value().is_some_and(|b| b % 2 == 0) {
                    size
                } else {
                    Self::new(-size.high, size.high)
                }
            }
            Op::Div | Op::Rem | Op::Pow => Self::ALL,
            Op::Min | Op::And => Self::new(a.low.min(b.low), a.high.min(b.high)),
            Op::Max | Op::Or => Self::new(a.low.max(b.low), a.high.max(b.high)),
            Op::Gcd => Self::new(0, a.magnitude().high.max(b.magnitude().high)),
            Op::Less => Self::truth(a.high < b.low, a.low < b.high),
            Op::AtMost => Self::truth(a.high <= b.low, a.low <= b.high),
            Op::Equal => Self::truth(false, meet),
            Op::Differ => Self::truth(!meet, true),
        }
    }
}

/// An expression, with the bounds of all the variables that it depends on.
#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    pub expr: Expr,
    sources: Vec<(VarId, [Expr; 2])>,
}

/// What is settled at the moment of a forecast.
#[derive(Clone, Copy, Default)]
pub(crate) struct Given<'a> {
    /// The variables before this one have their values.
    pub known: VarId,
    /// A variable, and the values being considered for it.
    pub probe: Option<(VarId, Span)>,
    /// The same for the number of characters of a class in the probed string.
    pub tally: Option<(&'a Class, Span)>,
}

impl Forecast {
    pub fn new<'a>(expr: Expr, bounds: impl Fn(VarId) -> [&'a Expr; 2]) -> Self {
        let sources = closure(expr.mentions(), &bounds).into_iter();
        Self { expr, sources: sources.map(|var| (var, bounds(var).map(Expr::clone))).collect() }
    }

    pub fn sources(&self) -> impl Iterator<Item = VarId> {
        self.sources.iter().map(|source| source.0)
    }

    /// `spans` is scratch space, one for each variable.
    pub fn span(&self, state: &mut State, spans: &mut [Span], given: Given) -> Span {
        let mut outlook = Outlook { state, spans, given };
        for (var, [low, high]) in self.sources.iter().filter(|source| source.0 >= given.known) {
            outlook.spans[*var] = match given.probe {
                Some((probed, span)) if probed == *var => span,
                _ => {
                    let low = outlook.span(low).low;
                    Span::new(low, outlook.span(high).high.max(low))
                }
            };
        }
        outlook.span(&self.expr)
    }

    /// The span before anything is drawn.
    pub fn at_start(&self, model: &Model, probe: Option<(VarId, Span)>) -> Span {
        let spans = &mut vec![Span::ALL; model.vars.len()];
        self.span(&mut State::empty(model), spans, Given { probe, ..Given::default() })
    }
}

/// What an expression may come to in any input, going by the declared bounds.
pub(crate) fn static_span(model: &Model, expr: &Expr) -> Span {
    let bounds = |var: VarId| [&model.vars[var].low, &model.vars[var].high];
    Forecast::new(expr.clone(), bounds).at_start(model, None)
}

struct Outlook<'s, 'a> {
    state: &'s mut State<'a>,
    spans: &'s mut [Span],
    given: Given<'s>,
}

impl Outlook<'_, '_> {
    fn span(&mut self, expr: &Expr) -> Span {
        let known = self.given.known;
        match expr {
            Expr::Const(value) => Span::point(*value),
            Expr::Var(var) if *var < known => Span::point(self.state.cells[*var].value),
            Expr::Var(var) | Expr::Item(var, _) if *var >= known => self.spans[*var],
            Expr::Slot(slot) => {
                self.state.slots.get(*slot).map_or(Span::ALL, |&limit| Span::point(limit))
            }
            Expr::Binary(op, a, b) => match self.span(a) {
                left if left.value().is_some_and(|left| op.is_settled_by(left)) => left,
                left => left.apply(*op, self.span(b)),
            },
            Expr::Abs(inner) => self.span(inner).magnitude(),
            Expr::Prime(inner) => match self.span(inner) {
                Span { high: ..2, .. } => Span::point(0),
                span => span.value().map_or(Span::MAYBE, |value| {
                    self.exact(&Expr::Prime(Expr::Const(value).into()), Span::MAYBE)
                }),
            },
            Expr::Item(list, index) => match self.span(index).value() {
                Some(index) => self.exact(&Expr::Item(*list, Expr::Const(index).into()), Span::ALL),
                None => Span::ALL,
            },
            Expr::Tally(Text::Var(var), class) if *var >= known => {
                match (self.given.probe, self.given.tally) {
                    (Some((probed, _)), Some((counted, span)))
                        if probed == *var && counted == &**class =>
                    {
                        span
                    }
                    _ => Span::new(0, self.spans[*var].high),
                }
            }
            _ => {
                let unsure = match expr {
                    Expr::Fold(fold) => self.fold(fold),
                    Expr::Structure(_) => Span::MAYBE,
                    Expr::Order(..) => Span::new(-1, 1),
                    _ => Span::new(0, i128::MAX),
                };
                if known > 0 && expr.precedes(known) { self.exact(expr, unsure) } else { unsure }
            }
        }
    }

    fn exact(&mut self, expr: &Expr, otherwise: Span) -> Span {
        self.state.eval(expr).map_or(otherwise, Span::point)
    }

    fn fold(&mut self, fold: &Fold) -> Span {
        let unsure = if matches!(fold.op, Op::And | Op::Or) { Span::MAYBE } else { Span::ALL };
        let Over::Lists { lists, times } = &fold.over else {
            return unsure;
        };
        if lists[0] < self.given.known {
            return unsure;
        }
        let times = self.span(times).apply(Op::Max, Span::point(0));
        let term = self.span(&fold.body);
        let empty = fold.op.identity();
        match fold.op {
            Op::Add => times.apply(Op::Mul, term),
            Op::Gcd => term.magnitude().apply(Op::Min, Span::new(0, i128::MAX)),
            _ if times.high == 0 => Span::point(empty),
            _ if times.low == 0 => Span::new(term.low.min(empty), term.high.max(empty)),
            _ => term,
        }
    }
}

/// The first value from `from` towards `to` that `fits`, which must accept every span that holds
/// such a value. Gives up after some thousands of steps, which is more than any gap between primes.
pub(crate) fn search(from: i128, to: i128, mut fits: impl FnMut(Span) -> bool) -> Option<i128> {
    let mut at = from;
    let mut extra = 0_i128;
    for _ in 0..5000 {
        let end = if from <= to {
            at.saturating_add(extra).min(to)
        } else {
            at.saturating_sub(extra).max(to)
        };
        match (fits(Span::new(at.min(end), at.max(end))), at == end) {
            (true, true) => return Some(at),
            (true, false) => extra = (at.abs_diff(end) / 2) as i128,
            (false, _) if end == to => return None,
            (false, _) => {
                (at, extra) = (
                    end + if from <= to { 1 } else { -1 },
                    extra.saturating_mul(2).saturating_add(1),
                )
            }
        }
    }
    None
}
