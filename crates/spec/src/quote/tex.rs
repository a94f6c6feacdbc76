//! Numbers, names and expressions as TeX maths.

use crate::model::{Expr, Model, Op, Var};
use crate::values::number::show;

/// Below this, a number is easier to read in digits than as a power.
const LEAST_AS_POWER: u128 = 10_000;
/// `10^{9} + 7` is the custom for moduli, but 10007 is written out.
const LEAST_EXPONENT_WITH_REST: u32 = 6;
/// Smaller powers of two, up to 32768, are known by their digits.
const LEAST_EXPONENT_OF_TWO: u32 = 16;

pub(super) fn symbol(var: &Var) -> String {
    let mut symbol = match var.name.len() {
        1 => var.name.clone(),
        _ => format!(r"\mathit{{{}}}", var.name.replace('_', r"\_")),
    };
    if var.array.is_some() && var.is_field() {
        symbol += "_i";
    }
    if var.pattern().is_some() { format!("|{symbol}|") } else { symbol }
}

/// Writes round numbers as a setter would: `2 \cdot 10^{5}`, `10^{9} + 7`, `2^{31} - 1`.
pub(super) fn number(value: i128, scale: u32) -> String {
    let unit = 10_u128.pow(scale);
    let whole = value.unsigned_abs() / unit;
    let has_fraction = !value.unsigned_abs().is_multiple_of(unit);
    if has_fraction || whole < LEAST_AS_POWER {
        return show(value, scale);
    }
    let sign = if value < 0 { "-" } else { "" };
    let exponent = whole.ilog10();
    let first_digit = whole / 10_u128.pow(exponent);
    let rest = whole % 10_u128.pow(exponent);
    let bits = (whole + 1).ilog2();
    let has_many_bits = bits >= LEAST_EXPONENT_OF_TWO;
    match (first_digit, rest) {
        (1, 0) => format!("{sign}10^{{{exponent}}}"),
        (_, 0) => format!(r"{sign}{first_digit} \cdot 10^{{{exponent}}}"),
        (1, ..10) if value > 0 && exponent >= LEAST_EXPONENT_WITH_REST => {
            format!("10^{{{exponent}}} + {rest}")
        }
        _ if has_many_bits && whole.is_power_of_two() => format!("{sign}2^{{{bits}}}"),
        _ if has_many_bits && value > 0 && (whole + 1).is_power_of_two() => {
            format!("2^{{{bits}}} - 1")
        }
        _ => show(value, scale),
    }
}

/// How tightly a formula holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Remainder,
    Sum,
    Product,
    Atom,
}

pub(super) struct Tex {
    pub text: String,
    binding: Binding,
}

pub(super) fn tex(model: &Model, expr: &Expr) -> Option<Tex> {
    match expr {
        Expr::Const(value) => {
            let text = number(*value, 0);
            let binding = if text.contains(['+', '-']) {
                Binding::Sum
            } else if text.contains('^') {
                Binding::Product
            } else {
                Binding::Atom
            };
            Some(Tex { text, binding })
        }
        Expr::Var(var) => Some(Tex { text: symbol(&model.vars[*var]), binding: Binding::Atom }),
        Expr::Abs(inner) => {
            Some(Tex { text: format!("|{}|", tex(model, inner)?.text), binding: Binding::Atom })
        }
        Expr::Binary(op, left, right) => binary(*op, tex(model, left)?, tex(model, right)?),
        Expr::Fold(fold) => {
            let name = match fold.op {
                Op::Add => "sum",
                Op::Min => "min",
                Op::Max => "max",
                _ => return None,
            };
            let term = tex(model, expr.as_fold(fold.op)?.term)?.at_least(Binding::Product);
            Some(Tex { text: format!(r"\{name} {term}"), binding: Binding::Sum })
        }
        _ => None,
    }
}

fn binary(op: Op, left: Tex, right: Tex) -> Option<Tex> {
    use Binding::{Atom, Product, Remainder, Sum};
    let (text, binding) = match op {
        Op::Sub if left.text == "0" => (format!("-{}", right.at_least(Product)), Sum),
        Op::Add => (format!("{} + {}", left.at_least(Sum), right.at_least(Sum)), Sum),
        Op::Sub => (format!("{} - {}", left.at_least(Sum), right.at_least(Product)), Sum),
        Op::Mul => {
            (format!(r"{} \cdot {}", left.at_least(Product), right.at_least(Product)), Product)
        }
        Op::Div => (format!(r"\frac{{{}}}{{{}}}", left.text, right.text), Product),
        Op::Rem => (format!(r"{} \bmod {}", left.at_least(Atom), right.at_least(Atom)), Remainder),
        Op::Pow => (format!("{}^{{{}}}", left.at_least(Atom), right.text), Product),
        Op::Min => (format!(r"\min({}, {})", left.text, right.text), Atom),
        Op::Max => (format!(r"\max({}, {})", left.text, right.text), Atom),
        Op::Gcd => (format!(r"\gcd({}, {})", left.text, right.text), Atom),
        Op::Within | Op::Less | Op::AtMost | Op::Equal | Op::Differ | Op::And | Op::Or => {
            return None;
        }
    };
    Some(Tex { text, binding })
}

impl Tex {
    /// The text, in brackets if it binds less tightly than is needed.
    fn at_least(&self, needed: Binding) -> String {
        if self.binding < needed { format!("({})", self.text) } else { self.text.clone() }
    }
}
