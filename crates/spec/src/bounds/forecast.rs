//! What an expression may come to while some of its variables are not drawn yet.
//!
//! This is how a draw looks ahead. A value is ruled out only if no choice of the later ones could
//! make up for it. Whatever slips through is caught by the rule itself, and drawn again.

use super::span::Span;
use crate::model::{Class, Expr, Fold, Model, Op, Over, Text, VarId, with_sources};
use crate::values::State;

/// An expression, with the bounds of all the variables that it depends on.
#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    pub expr: Expr,
    /// In the order of declaration, so the bounds of each use only those before it.
    sources: Vec<Source>,
}

#[derive(Clone, Debug)]
struct Source {
    var: VarId,
    low: Expr,
    high: Expr,
}

/// What is settled at the moment of a forecast.
#[derive(Clone, Copy, Default)]
pub(crate) struct Given<'a> {
    /// The variables before this one have their values.
    first_undrawn: VarId,
    probe: Option<Probe<'a>>,
}

/// The values that are being considered for one variable.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    pub var: VarId,
    /// For a string, its length.
    pub values: Span,
    /// For a string, how many of its characters are in a class.
    pub tally: Option<(&'a Class, Span)>,
}

impl Probe<'_> {
    pub fn new(var: VarId, values: Span) -> Self {
        Self { var, values, tally: None }
    }
}

impl<'a> Given<'a> {
    /// All that is declared before `var`.
    pub fn before(var: VarId) -> Self {
        Self { first_undrawn: var, probe: None }
    }

    /// A probe, and all that is declared before its variable.
    pub fn probing(probe: Probe<'a>) -> Self {
        Self { first_undrawn: probe.var, probe: Some(probe) }
    }
}

impl Forecast {
    pub fn new<'a>(expr: Expr, bounds: impl Fn(VarId) -> [&'a Expr; 2]) -> Self {
        let source = |var| {
            let [low, high] = bounds(var).map(Expr::clone);
            Source { var, low, high }
        };
        let sources = with_sources(expr.mentions(), &bounds).into_iter().map(source).collect();
        Self { expr, sources }
    }

    pub fn sources(&self) -> impl Iterator<Item = VarId> {
        self.sources.iter().map(|source| source.var)
    }

    /// `scratch` has room for each variable. It is passed in because this runs for every value.
    pub fn span(&self, state: &mut State, scratch: &mut [Span], given: Given) -> Span {
        let mut eval = IntervalEval { state, undrawn: scratch, given };
        for source in self.sources.iter().filter(|source| source.var >= given.first_undrawn) {
            eval.undrawn[source.var] = eval.span_of_source(source);
        }
        eval.span(&self.expr)
    }

    /// The span before anything is drawn.
    pub fn at_start(&self, model: &Model, probe: Option<Probe>) -> Span {
        let mut scratch = vec![Span::ALL; model.vars.len()];
        self.span(&mut State::empty(model), &mut scratch, Given { first_undrawn: 0, probe })
    }
}

/// What an expression may come to in any input, going by the declared bounds alone.
pub(crate) fn declared_span(model: &Model, expr: &Expr) -> Span {
    let bounds = |var: VarId| [&model.vars[var].low, &model.vars[var].high];
    Forecast::new(expr.clone(), bounds).at_start(model, None)
}

/// Evaluates with spans in place of numbers.
struct IntervalEval<'s, 'a> {
    state: &'s mut State<'a>,
    /// By variable: the values that one that is not drawn may still take.
    undrawn: &'s mut [Span],
    given: Given<'s>,
}

impl IntervalEval<'_, '_> {
    fn is_drawn(&self, var: VarId) -> bool {
        var < self.given.first_undrawn
    }

    fn span_of_source(&mut self, source: &Source) -> Span {
        if let Some(probe) = self.given.probe
            && probe.var == source.var
        {
            return probe.values;
        }
        let low = self.span(&source.low).low;
        let high = self.span(&source.high).high;
        Span::new(low, high.max(low))
    }

    fn span(&mut self, expr: &Expr) -> Span {
        match expr {
            Expr::Const(value) => Span::point(*value),
            Expr::Var(var) if self.is_drawn(*var) => Span::point(self.state.cells[*var].value),
            Expr::Var(var) => self.undrawn[*var],
            Expr::Item(list, index) => self.item(*list, index),
            Expr::Share(share) => {
                self.state.shares.get(*share).map_or(Span::ALL, |&value| Span::point(value))
            }
            Expr::Binary(op, left, right) => {
                let left = self.span(left);
                if left.value().is_some_and(|left| op.is_settled_by(left)) {
                    return left;
                }
                left.apply(*op, self.span(right))
            }
            Expr::Abs(inner) => self.span(inner).magnitude(),
            Expr::Prime(inner) => self.prime(inner),
            Expr::Tally(Text::Var(var), class) if !self.is_drawn(*var) => self.tally(*var, class),
            Expr::Fold(fold) => {
                let estimate = self.fold(fold);
                self.exact_once_drawn(expr, estimate)
            }
            Expr::If(parts) => match self.span(&parts[0]).value() {
                Some(0) => self.span(&parts[2]),
                Some(_) => self.span(&parts[1]),
                None => self.span(&parts[1]).hull(self.span(&parts[2])),
            },
            Expr::Spelt(_) => self.exact_once_drawn(expr, Span::ALL),
            Expr::Structure(_) => self.exact_once_drawn(expr, Span::MAYBE),
            Expr::Order(..) => self.exact_once_drawn(expr, Span::new(-1, 1)),
            Expr::Local(_) | Expr::Find(_) | Expr::Length(_) | Expr::Tally(..) => {
                self.exact_once_drawn(expr, Span::NOT_NEGATIVE)
            }
        }
    }

    fn exact_once_drawn(&mut self, expr: &Expr, estimate: Span) -> Span {
        let first_undrawn = self.given.first_undrawn;
        if first_undrawn > 0 && expr.precedes(first_undrawn) {
            self.exact(expr).unwrap_or(estimate)
        } else {
            estimate
        }
    }

    fn exact(&mut self, expr: &Expr) -> Option<Span> {
        self.state.eval(expr).ok().map(Span::point)
    }

    fn item(&mut self, list: VarId, index: &Expr) -> Span {
        if !self.is_drawn(list) {
            return self.undrawn[list];
        }
        let Some(index) = self.span(index).value() else {
            return Span::ALL;
        };
        self.exact(&Expr::Item(list, Expr::Const(index).into())).unwrap_or(Span::ALL)
    }

    fn prime(&mut self, operand: &Expr) -> Span {
        let operand = self.span(operand);
        if operand.high < 2 {
            return Span::FALSE;
        }
        let Some(value) = operand.value() else {
            return Span::MAYBE;
        };
        self.exact(&Expr::Prime(Expr::Const(value).into())).unwrap_or(Span::MAYBE)
    }

    fn tally(&self, text: VarId, class: &Class) -> Span {
        if let Some(Probe { var, tally: Some((counted, count)), .. }) = self.given.probe
            && var == text
            && counted == class
        {
            return count;
        }
        Span::new(0, self.undrawn[text].high)
    }

    fn fold(&mut self, fold: &Fold) -> Span {
        let anything = if matches!(fold.op, Op::And | Op::Or) { Span::MAYBE } else { Span::ALL };
        let Over::Lists { lists, times } = &fold.over else {
            return anything;
        };
        if self.is_drawn(lists[0]) {
            return anything;
        }
        let times = self.span(times).apply(Op::Max, Span::point(0));
        let term = self.span(&fold.body);
        let of_nothing = Span::point(fold.op.identity());
        match fold.op {
            Op::Add => times.apply(Op::Mul, term),
            Op::Gcd => term.magnitude().apply(Op::Min, Span::NOT_NEGATIVE),
            _ if times.high == 0 => of_nothing,
            _ if times.low == 0 => term.hull(of_nothing),
            _ => term,
        }
    }
}
