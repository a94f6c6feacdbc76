//! Bounds as TeX maths, for statements.

use crate::expr::{Expr, Op};
use crate::model::{Model, Var};
use crate::number::show;
use crate::reach::bounded_sum;

pub(crate) fn quote(model: &Model, name: &str) -> Option<String> {
    if let Some(constant) = model.constants.iter().find(|constant| constant.name == name) {
        return Some(number(constant.value, constant.scale));
    }
    let (name, end) = name.split_once('.').unwrap_or((name, ""));
    let mut sums = model.rules().filter_map(|(_, rule)| bounded_sum(rule));
    if let Some((_, sum, most)) = sums.find(|(written, ..)| *written == name) {
        let most = tex(model, &most, 0)?;
        return match end {
            "" => Some(format!(r"{} \le {most}", tex(model, sum, 0)?)),
            _ => (end == "max").then_some(most),
        };
    }
    let var = model.vars.iter().find(|var| var.name == name && !name.is_empty())?;
    let bound = |bound: &Expr| match (bound.as_const(), var.decimals().most) {
        (Some(value), scale) => Some(number(value, scale)),
        (None, 0) => tex(model, bound, 0),
        // Undo the scaling of an integer bound on a real.
        (None, scale) => match bound {
            Expr::Binary(Op::Mul, inner, by) if by.as_const() == Some(10_i128.pow(scale)) => {
                tex(model, inner, 0)
            }
            _ => bound.as_var().and_then(|_| tex(model, bound, 0)),
        },
    };
    match end {
        "min" => bound(&var.low),
        "max" => bound(&var.high),
        "" if var.low == var.high => Some(format!("{} = {}", symbol(var), bound(&var.low)?)),
        "" => Some(format!(r"{} \le {} \le {}", bound(&var.low)?, symbol(var), bound(&var.high)?)),
        _ => None,
    }
}

fn symbol(var: &Var) -> String {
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
fn number(value: i128, scale: u32) -> String {
    let size = value.unsigned_abs();
    let sign = if value < 0 { "-" } else { "" };
    let unit = 10_u128.pow(scale);
    let whole = size / unit;
    if size % unit != 0 || whole < 10_000 {
        return show(value, scale);
    }
    let digits = whole.ilog10();
    let bits = (whole + 1).ilog2();
    let power = 10_u128.pow(digits);
    match (whole / power, whole % power) {
        (1, 0) => format!("{sign}10^{{{digits}}}"),
        (lead, 0) => format!(r"{sign}{lead} \cdot 10^{{{digits}}}"),
        (1, rest @ ..10) if value > 0 && digits >= 6 => format!("10^{{{digits}}} + {rest}"),
        _ if whole.is_power_of_two() && bits >= 16 => format!("{sign}2^{{{bits}}}"),
        _ if (whole + 1).is_power_of_two() && bits >= 16 && value > 0 => {
            format!("2^{{{bits}}} - 1")
        }
        _ => show(value, scale),
    }
}

/// Brackets the result if it binds less tightly than `tightness`.
fn tex(model: &Model, expr: &Expr, tightness: u8) -> Option<String> {
    let part = |expr: &Expr, tightness| tex(model, expr, tightness);
    let (text, own) = match expr {
        Expr::Const(value) => {
            let text = number(*value, 0);
            let own = if text.contains(['+', '-']) {
                1
            } else if text.contains('^') {
                2
            } else {
                3
            };
            (text, own)
        }
        Expr::Var(var) => (symbol(&model.vars[*var]), 3),
        Expr::Abs(inner) => (format!("|{}|", part(inner, 0)?), 3),
        Expr::Binary(op, a, b) => match op {
            Op::Sub if a.as_const() == Some(0) => (format!("-{}", part(b, 2)?), 1),
            Op::Add => (format!("{} + {}", part(a, 1)?, part(b, 1)?), 1),
            Op::Sub => (format!("{} - {}", part(a, 1)?, part(b, 2)?), 1),
            Op::Mul => (format!(r"{} \cdot {}", part(a, 2)?, part(b, 2)?), 2),
            Op::Div => (format!(r"\frac{{{}}}{{{}}}", part(a, 0)?, part(b, 0)?), 2),
            Op::Rem => (format!(r"{} \bmod {}", part(a, 3)?, part(b, 3)?), 0),
            Op::Pow => (format!("{}^{{{}}}", part(a, 3)?, part(b, 0)?), 2),
            Op::Min => (format!(r"\min({}, {})", part(a, 0)?, part(b, 0)?), 3),
            Op::Max => (format!(r"\max({}, {})", part(a, 0)?, part(b, 0)?), 3),
            Op::Gcd => (format!(r"\gcd({}, {})", part(a, 0)?, part(b, 0)?), 3),
            _ => return None,
        },
        _ => {
            let folds = [(Op::Add, "sum"), (Op::Min, "min"), (Op::Max, "max")];
            let (name, (_, _, term)) =
                folds.iter().find_map(|(op, name)| Some((name, expr.as_fold(*op)?)))?;
            (format!(r"\{name} {}", part(term, 2)?), 1)
        }
    };
    Some(if own < tightness { format!("({text})") } else { text })
}
