//! Bounds as TeX maths, for statements.

mod tex;

use self::tex::{number, symbol, tex};
use crate::model::{End, Expr, Model, Op, PlacedRule, Rule, SumLimit, Var, VarId};

/// `request` is a name, or a name and `.min` or `.max`. The rules of a filter narrow the bounds.
pub(crate) fn quote(model: &Model, rules: &[PlacedRule], request: &str) -> Option<String> {
    if let Some(constant) = model.constant(request) {
        return Some(number(constant.value, constant.scale));
    }
    let (name, suffix) = request.split_once('.').unwrap_or((request, ""));
    let end = if suffix.is_empty() { None } else { Some(End::named(suffix)?) };
    let narrower_first = rules.iter().map(|it| &it.rule).chain(model.rules().map(|(_, rule)| rule));
    let mut limits = narrower_first.filter_map(Rule::sum_limit);
    if let Some(limit) = limits.find(|limit| limit.name == name) {
        return quote_sum(model, limit, end);
    }
    // An unnamed `choose` has the empty name.
    let id = model.vars.iter().position(|var| var.name == name && !name.is_empty())?;
    quote_var(model, &narrowed(model, id, rules), end)
}

/// A variable, within the constants that the rules compare it with.
fn narrowed(model: &Model, id: VarId, rules: &[PlacedRule]) -> Var {
    let mut var = model.vars[id].clone();
    let conditions = rules.iter().flat_map(|it| it.rule.test.for_each_item().conjuncts());
    for limits in conditions.flat_map(Expr::limits) {
        if limits.subject.as_var() != Some(id) {
            continue;
        }
        if let Some(Expr::Const(least)) = limits.least {
            var.low = Expr::Const(var.low.as_const().map_or(least, |low| low.max(least)));
        }
        if let Some(Expr::Const(most)) = limits.most {
            var.high = Expr::Const(var.high.as_const().map_or(most, |high| high.min(most)));
        }
    }
    var
}

/// A formula for each rule, if all are made of comparisons of numbers.
pub(crate) fn conditions(model: &Model, rules: &[PlacedRule]) -> Option<Vec<String>> {
    let mut formulas = Vec::new();
    for placed in rules {
        formulas.push(condition(model, placed.rule.test.for_each_item())?);
    }
    // A name that several arms share makes the same rule for each.
    formulas.dedup();
    Some(formulas)
}

fn condition(model: &Model, test: &Expr) -> Option<String> {
    let Expr::Binary(op, left, right) = test else { return None };
    match (op, &**left, &**right) {
        (Op::And, Expr::Binary(first, low, middle), Expr::Binary(second, again, high))
            if middle == again && first.is_comparison() =>
        {
            let scale = scale_of(model, middle)?;
            let side = |side| compared(model, side, scale);
            let first = relation(*first)?;
            let second = relation(*second)?;
            Some(format!("{} {first} {} {second} {}", side(low)?, side(middle)?, side(high)?))
        }
        (Op::And, ..) => {
            Some(format!(r"({} \land {})", condition(model, left)?, condition(model, right)?))
        }
        (Op::Or, ..) => {
            Some(format!(r"{} \lor {}", condition(model, left)?, condition(model, right)?))
        }
        // The parser turns `n >= 5` round.
        (Op::Less | Op::AtMost, Expr::Const(_), _) => {
            let scale = scale_of(model, right)?;
            let sign = if *op == Op::Less { ">" } else { r"\ge" };
            let subject = compared(model, right, scale)?;
            Some(format!("{subject} {sign} {}", compared(model, left, scale)?))
        }
        _ => {
            let scale = scale_of(model, left)?.max(scale_of(model, right)?);
            let subject = compared(model, left, scale)?;
            Some(format!("{subject} {} {}", relation(*op)?, compared(model, right, scale)?))
        }
    }
}

fn relation(op: Op) -> Option<&'static str> {
    match op {
        Op::Less => Some("<"),
        Op::AtMost => Some(r"\le"),
        Op::Equal => Some("="),
        Op::Differ => Some(r"\ne"),
        _ => None,
    }
}

/// The decimals of one side of a comparison. Arithmetic on reals has been rescaled, and so no
/// longer reads as it was written.
fn scale_of(model: &Model, side: &Expr) -> Option<u32> {
    let scales = side.mentions().into_iter().map(|var| model.vars[var].decimals().most);
    let scale = scales.max().unwrap_or(0);
    (scale == 0 || side.as_var().is_some()).then_some(scale)
}

fn compared(model: &Model, side: &Expr, scale: u32) -> Option<String> {
    scale_of(model, side)?;
    bound(model, side, scale)
}

fn quote_sum(model: &Model, limit: &SumLimit, end: Option<End>) -> Option<String> {
    let most = tex(model, &limit.most)?.text;
    match end {
        None => Some(format!(r"{} \le {most}", tex(model, &limit.sum)?.text)),
        Some(End::High) => Some(most),
        Some(End::Low) => None,
    }
}

fn quote_var(model: &Model, var: &Var, end: Option<End>) -> Option<String> {
    let bound = |end: End| bound(model, end.pick(&var.low, &var.high), var.decimals().most);
    let name = symbol(var);
    match end {
        Some(end) => bound(end),
        None if var.low == var.high => Some(format!("{name} = {}", bound(End::Low)?)),
        None => Some(format!(r"{} \le {name} \le {}", bound(End::Low)?, bound(End::High)?)),
    }
}

/// A bound of a variable whose values are stored times 10^`scale`.
fn bound(model: &Model, bound: &Expr, scale: u32) -> Option<String> {
    let unscaled = match bound {
        Expr::Const(value) => return Some(number(*value, scale)),
        _ if scale == 0 => bound,
        Expr::Var(_) => bound,
        // An integer bound on a real was multiplied by its scale.
        Expr::Binary(Op::Mul, inner, by) if by.as_const() == Some(10_i128.pow(scale)) => inner,
        _ => return None,
    };
    Some(tex(model, unscaled)?.text)
}
