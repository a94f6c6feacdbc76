//! The types of expressions, and the operators on them.

use super::parser::Parser;
use crate::error::Error;
use crate::expr::{Expr, Text};
use crate::ids::VarId;
use crate::op::Op;

/// With more decimals than this, even 100 would not fit in 128 bits.
const MOST_SCALE: u32 = 36;

/// An expression with its type.
#[derive(Clone)]
pub(super) enum Typed {
    Number(Scaled),
    Truth(Expr),
    Text(Text),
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
}

impl Scaled {
    /// The same number at a scale that is no smaller.
    pub fn at_scale(self, scale: u32) -> Expr {
        let factor = Expr::Const(10).with(Op::Pow, Expr::Const((scale - self.scale).into()));
        self.expr.with(Op::Mul, factor)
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
        match self.model.vars[var].pattern() {
            Some(_) => Typed::Text(Text::Var(var)),
            None => Typed::scaled(Expr::Var(var), self.model.vars[var].decimals().most),
        }
    }

    pub fn as_number(&self, typed: Typed, at: usize) -> Result<Scaled, Error> {
        match typed {
            Typed::Number(number) => Ok(number),
            Typed::Truth(_) => Err(self.error(at, "expected a number, found a condition")),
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
            Typed::Number(_) | Typed::Text(_) => Err(self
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
            (Typed::Text(left), Typed::Text(right)) if op.is_comparison() => {
                Operands { left: Expr::Order(left, right), right: Expr::Const(0), scale: 0 }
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

    fn numeric_operands(
        &self,
        op: Op,
        left: Scaled,
        right: Scaled,
        at: usize,
    ) -> Result<Operands, Error> {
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
