//! The types of expressions, and the operators on them.

use std::sync::Arc;

use super::parser::Parser;
use crate::error::Error;
use crate::model::{Expr, MOST_DECIMALS, Op, SCORE_DECIMALS, Term, Text, ValueType, VarId};

/// With more decimals than this, even 100 would not fit in 128 bits.
const MOST_SCALE: u32 = 36;

/// An expression with its type.
#[derive(Clone)]
pub(super) enum Typed {
    Number(Scaled),
    Truth(Expr),
    Text(Text),
    /// None of its parts is a tuple.
    Tuple(Vec<Typed>),
}

/// A number, as an integer that is 10^`scale` times as large.
#[derive(Clone)]
pub(super) struct Scaled {
    pub expr: Expr,
    pub scale: u32,
}

impl Typed {
    pub fn scaled(expr: Expr, scale: u32) -> Self {
        Self::Number(Scaled { expr, scale })
    }

    pub fn integer(expr: Expr) -> Self {
        Self::scaled(expr, 0)
    }

    /// One part is no tuple.
    pub fn tuple(parts: Vec<Self>) -> Self {
        let mut parts: Vec<_> = parts.into_iter().flat_map(Self::parts).collect();
        if parts.len() == 1 { parts.remove(0) } else { Self::Tuple(parts) }
    }

    pub fn parts(self) -> Vec<Self> {
        if let Self::Tuple(parts) = self { parts } else { vec![self] }
    }

    /// `as_number` reads it if it is no string.
    pub fn of_type(value_type: ValueType, as_number: Expr, as_text: Text) -> Self {
        match value_type {
            ValueType::Number(scale) => Self::scaled(as_number, scale),
            ValueType::Truth => Self::Truth(as_number),
            ValueType::Text => Self::Text(as_text),
        }
    }

    /// Each of its parts, with its type.
    pub fn terms(self) -> Vec<(Term, ValueType)> {
        match self {
            Self::Number(Scaled { expr, scale }) => {
                vec![(Term::Number(expr), ValueType::Number(scale))]
            }
            Self::Truth(expr) => vec![(Term::Number(expr), ValueType::Truth)],
            Self::Text(text) => vec![(Term::Text(text), ValueType::Text)],
            Self::Tuple(parts) => parts.into_iter().flat_map(Self::terms).collect(),
        }
    }
}

impl Scaled {
    /// The same number at a scale that is no smaller.
    pub fn at_scale(self, scale: u32) -> Expr {
        let factor = Expr::Const(10).with(Op::Pow, Expr::Const((scale - self.scale).into()));
        self.expr.with(Op::Mul, factor)
    }

    /// The same with any decimals past `scale` cut off.
    pub fn cut_to(self, scale: u32) -> Self {
        let Some(extra @ 1..) = self.scale.checked_sub(scale) else { return self };
        Self { expr: self.expr.with(Op::Div, Expr::Const(10_i128.pow(extra))), scale }
    }
}

/// The two sides of an operator, as integers to which it can be applied.
struct Operands {
    left: Expr,
    right: Expr,
    /// That of the result.
    scale: u32,
}

/// In all of these, `at` is where the expression starts in the text.
impl Parser<'_> {
    pub fn value_of(&self, var: VarId) -> Typed {
        Typed::of_type(self.model.vars[var].value_type(), Expr::Var(var), Text::Var(var))
    }

    /// The item of a list at a place that is counted from 1.
    pub fn item_of(&self, list: VarId, place: Expr) -> Typed {
        let place = Arc::new(place);
        let value_type = self.model.vars[list].value_type();
        Typed::of_type(value_type, Expr::Item(list, place.clone()), Text::Item(list, place))
    }

    pub fn as_number(&self, typed: Typed, at: usize) -> Result<Scaled, Error> {
        match typed {
            Typed::Number(number) => Ok(number),
            Typed::Truth(_) => Err(self.error(at, "expected a number, found a condition")),
            Typed::Tuple(_) => Err(self.error(at, "expected a number, found a tuple")),
            Typed::Text(_) => Err(self
                .error(at, "expected a number, found a string")
                .help("`len(s)` is the length of a string")),
        }
    }

    pub fn as_integer(&self, number: Scaled, at: usize) -> Result<Expr, Error> {
        if number.scale > 0 {
            return Err(self.error(at, "expected an integer, found a real"));
        }
        Ok(number.expr)
    }

    pub fn as_truth(&self, typed: Typed, at: usize) -> Result<Expr, Error> {
        match typed {
            Typed::Truth(expr) => Ok(expr),
            Typed::Number(_) | Typed::Text(_) | Typed::Tuple(_) => Err(self
                .error(at, "expected a condition")
                .help("compare with `==`, `!=`, `<`, `<=`, `>` or `>=`")),
        }
    }

    /// Applies an operator.
    pub fn combine(&self, op: Op, left: Typed, right: Typed, at: usize) -> Result<Typed, Error> {
        if matches!(op, Op::And | Op::Or) {
            return Ok(Typed::Truth(self.as_truth(left, at)?.with(op, self.as_truth(right, at)?)));
        }
        let Operands { left, right, scale } = match (left, right) {
            (Typed::Tuple(left), right) if op.is_comparison() => {
                return self.compare_tuples(op, left, right.parts(), at).map(Typed::Truth);
            }
            (Typed::Text(left), Typed::Text(right)) if op.is_comparison() => {
                let order =
                    Expr::Order(self.in_case_of(&right, &left), self.in_case_of(&left, &right));
                Operands { left: order, right: Expr::Const(0), scale: 0 }
            }
            (Typed::Truth(left), Typed::Truth(right)) if op.is_comparison() => {
                Operands { left, right, scale: 0 }
            }
            (left, right) => self.numeric_operands(
                op,
                self.as_number(left, at)?,
                self.as_number(right, at)?,
                at,
            )?,
        };
        self.limit(scale as usize, MOST_SCALE as usize, "decimals in a product")?;
        if let (Some(left), Some(right)) = (left.as_const(), right.as_const()) {
            op.apply(left, right).map_err(|fault| self.error(at, fault.to_string()))?;
        }
        let expr = left.with(op, right);
        Ok(if op.is_comparison() { Typed::Truth(expr) } else { Typed::scaled(expr, scale) })
    }

    /// Quoted words are lowered if they are compared with a string whose pattern ignores case.
    pub fn in_case_of(&self, other: &Text, text: &Text) -> Text {
        match text {
            Text::Literal(words) if self.is_lowered(other) => {
                Text::Literal(words.to_ascii_lowercase().into())
            }
            _ => text.clone(),
        }
    }

    pub fn is_lowered(&self, text: &Text) -> bool {
        self.model.any_is_lowered(Term::Text(text.clone()).mentions())
    }

    /// Tuples are compared from the left.
    fn compare_tuples(
        &self,
        op: Op,
        left: Vec<Typed>,
        right: Vec<Typed>,
        at: usize,
    ) -> Result<Expr, Error> {
        if left.len() != right.len() {
            return Err(
                self.error(at, format!("{} values are compared with {}", left.len(), right.len()))
            );
        }
        let mut if_all_equal = Expr::Const(matches!(op, Op::Equal | Op::AtMost).into());
        for (left, right) in left.into_iter().zip(right).rev() {
            let are_equal =
                self.as_truth(self.combine(Op::Equal, left.clone(), right.clone(), at)?, at)?;
            let decided = self.as_truth(self.combine(op, left, right, at)?, at)?;
            if_all_equal = Expr::If([are_equal, if_all_equal, decided].into());
        }
        Ok(if_all_equal)
    }

    /// `if condition then first else second`.
    pub fn choice(
        &self,
        condition: &Expr,
        first: Typed,
        second: Typed,
        at: usize,
    ) -> Result<Typed, Error> {
        let either = |first, second| Expr::If([condition.clone(), first, second].into());
        Ok(match (first, second) {
            (Typed::Truth(first), Typed::Truth(second)) => Typed::Truth(either(first, second)),
            (Typed::Text(first), Typed::Text(second)) => {
                Typed::Text(Text::If(condition.clone().into(), [first, second].into()))
            }
            (Typed::Number(first), Typed::Number(second)) => {
                let scale = first.scale.max(second.scale);
                Typed::scaled(either(first.at_scale(scale), second.at_scale(scale)), scale)
            }
            _ => {
                let message = "`then` and `else` need two numbers, two strings or two conditions";
                return Err(self.error(at, message));
            }
        })
    }

    fn numeric_operands(
        &self,
        op: Op,
        mut left: Scaled,
        mut right: Scaled,
        at: usize,
    ) -> Result<Operands, Error> {
        if self.divides_reals {
            let exponent = if op == Op::Pow { right.expr.as_const().unwrap_or(1) } else { 1 };
            left = left.cut_to(SCORE_DECIMALS.min(MOST_DECIMALS / exponent.clamp(1, 30) as u32));
            right = right.cut_to(SCORE_DECIMALS);
            if op == Op::Div {
                let left = left.at_scale(SCORE_DECIMALS + right.scale);
                return Ok(Operands { left, right: right.expr, scale: SCORE_DECIMALS });
            }
        }
        if op == Op::Mul {
            let scale = left.scale + right.scale;
            return Ok(Operands { left: left.expr, right: right.expr, scale });
        }
        // The scale of a power of a real is known only if the exponent is.
        if op == Op::Pow
            && right.scale == 0
            && let Some(exponent) = right.expr.as_const()
            && (0..=i128::from(MOST_SCALE)).contains(&exponent)
        {
            let scale = left.scale * exponent as u32;
            return Ok(Operands { left: left.expr, right: right.expr, scale });
        }
        if matches!(op, Op::Div | Op::Pow | Op::Gcd) {
            let left = self.as_integer(left, at)?;
            let right = self.as_integer(right, at)?;
            return Ok(Operands { left, right, scale: 0 });
        }
        let scale = left.scale.max(right.scale);
        Ok(Operands { left: left.at_scale(scale), right: right.at_scale(scale), scale })
    }
}
