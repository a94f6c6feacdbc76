//! How near the tests come to the bounds.

use serde::{Deserialize, Serialize};

use crate::column::Column;
use crate::expr::{Expr, Op};
use crate::generate::Plan;
use crate::model::{Kind, Model, Rule, VarId};
use crate::number::show;
use crate::replay::{Visitor, replay};
use crate::state::State;

/// How far one variable, string length or bounded sum goes in some inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    /// Such as `n`, `len(s)` or `sum(n)`. No two of a spec are the same.
    pub name: String,
    /// The bounds as written.
    pub range: String,
    /// The least value, in decimal, if there was any value.
    pub least: Option<String>,
    /// The greatest value.
    pub greatest: Option<String>,
    /// Whether a value was on its lower bound. Always true for a sum.
    pub hits_low: bool,
    /// Whether a value was on its upper bound.
    pub hits_high: bool,
    /// The lowest that a value lay within its bounds, from 0 to 1. It is 1 if there was no value.
    pub least_position: f64,
    /// The highest that a value lay within its bounds, from 0 to 1. It is 0 if there was no value.
    pub greatest_position: f64,
}

impl Reach {
    /// Takes in what the same variable reached in other inputs.
    pub fn merge(&mut self, other: &Self) {
        let values = [&self.least, &self.greatest, &other.least, &other.greatest];
        let values = || values.iter().copied().flatten();
        (self.least, self.greatest) = (
            values().min_by_key(|value| magnitude(value)).cloned(),
            values().max_by_key(|value| magnitude(value)).cloned(),
        );
        self.hits_low |= other.hits_low;
        self.hits_high |= other.hits_high;
        self.least_position = self.least_position.min(other.least_position);
        self.greatest_position = self.greatest_position.max(other.greatest_position);
    }
}

/// Orders decimals exactly: the whole part, then 30 decimals with the same sign.
fn magnitude(value: &str) -> (i128, i128) {
    let (whole, fraction) = value.split_once('.').unwrap_or((value, ""));
    let sign = if value.starts_with('-') { -1 } else { 1 };
    (whole.parse().unwrap_or(0), sign * format!("{fraction:0<30}").parse().unwrap_or(0))
}

#[derive(Clone)]
struct Seen {
    values: [i128; 2],
    hits: [bool; 2],
    positions: [f64; 2],
    /// The last bounds that came, and the extremes under them. Most values add nothing to these.
    last: Option<([i128; 2], [i128; 2])>,
}

impl Seen {
    const NOTHING: Self = Self {
        values: [i128::MAX, i128::MIN],
        hits: [false; 2],
        positions: [1.0, 0.0],
        last: None,
    };

    #[inline]
    fn add(&mut self, [least, greatest]: [i128; 2], bounds @ [low, high]: [i128; 2]) {
        let (least, greatest) = match self.last {
            Some((same, [a, b])) if same == bounds && a <= least && greatest <= b => return,
            Some((same, [a, b])) if same == bounds => (least.min(a), greatest.max(b)),
            _ => (least, greatest),
        };
        self.last = Some((bounds, [least, greatest]));
        self.values = [self.values[0].min(least), self.values[1].max(greatest)];
        self.hits = [self.hits[0] || least <= low, self.hits[1] || greatest >= high];
        let position = |value: i128| {
            (value.saturating_sub(low) as f64 / high.saturating_sub(low) as f64).clamp(0.0, 1.0)
        };
        let [a, b] = if low < high { [position(least), position(greatest)] } else { [0.0, 1.0] };
        self.positions = [self.positions[0].min(a), self.positions[1].max(b)];
    }

    fn report(&self, name: String, range: String, scale: u32) -> Reach {
        let [least, greatest] = self.values.map(|value| self.last.map(|_| show(value, scale)));
        let [hits_low, hits_high] = self.hits;
        let [least_position, greatest_position] = self.positions;
        Reach {
            name,
            range,
            least,
            greatest,
            hits_low,
            hits_high,
            least_position,
            greatest_position,
        }
    }
}

/// A rule that puts an upper bound on a sum.
struct Total<'a> {
    rule: &'a Rule,
    sum: &'a Expr,
    most: Expr,
    seen: Seen,
}

struct Survey<'a> {
    plan: &'a Plan,
    vars: Vec<Seen>,
    totals: Vec<Total<'a>>,
}

impl Survey<'_> {
    #[inline]
    fn add(&mut self, state: &mut State, var: VarId, extremes: [i128; 2]) {
        let draw = &self.plan.draws[var];
        if let (Ok(low), Ok(high)) = (state.eval(&draw.low), state.eval(&draw.high)) {
            self.vars[var].add(extremes, [low, high]);
        }
    }
}

impl Visitor for Survey<'_> {
    fn values(&mut self, state: &mut State, var: VarId) {
        let list = state.list(var);
        if let Some(index) = state.model.vars[var].array.as_ref().and_then(|items| items.index) {
            for (at, place) in list.zip(state.list(index)) {
                state.select(index, place);
                self.add(state, var, [state.columns[var].get(at); 2]);
            }
        } else if !list.is_empty() {
            let [mut least, mut greatest] = Seen::NOTHING.values;
            state.columns[var]
                .each(list, |value| (least, greatest) = (least.min(value), greatest.max(value)));
            self.add(state, var, [least, greatest]);
        }
    }

    fn rule(&mut self, state: &mut State, rule: &Rule) {
        for total in self.totals.iter_mut().filter(|total| std::ptr::eq(total.rule, rule)) {
            if let (Ok(sum), Ok(most)) = (state.eval(total.sum), state.eval(&total.most)) {
                total.seen.add([sum; 2], [sum.min(0), most]);
            }
        }
    }
}

/// The sum that a rule such as `sum(n) <= 10^5` limits: its text, itself and its limit.
pub(crate) fn bounded_sum(rule: &Rule) -> Option<(&str, &Expr, Expr)> {
    let (name, _) = rule.written.split_once('<').filter(|_| rule.written.starts_with("sum("))?;
    let (sum, None, Some(most)) = rule.test.limits().into_iter().next()? else {
        return None;
    };
    sum.as_fold(Op::Add).map(|_| (name.trim(), sum, most))
}

pub(crate) fn reach(model: &Model, plan: &Plan, columns: &[Column]) -> Vec<Reach> {
    let sums = || model.rules().filter_map(|(_, rule)| Some((rule, bounded_sum(rule)?)));
    let totals =
        sums().map(|(rule, (_, sum, most))| Total { rule, sum, most, seen: Seen::NOTHING });
    let mut survey =
        Survey { plan, vars: vec![Seen::NOTHING; model.vars.len()], totals: totals.collect() };
    replay(model, columns, &mut survey);
    let mut found = Vec::new();
    for (var, seen) in model.vars.iter().zip(&survey.vars) {
        let name = match &var.kind {
            Kind::Index => continue,
            Kind::Text(_) if var.low == var.high => continue,
            Kind::Text(_) => format!("len({})", var.name),
            _ if var.name.is_empty() => "choose".to_owned(),
            _ => var.name.clone(),
        };
        found.push((var.line, seen.report(name, var.written.clone(), var.decimals().most)));
    }
    for ((rule, (name, sum, _)), total) in sums().zip(&survey.totals) {
        let term = sum.as_fold(Op::Add).and_then(|(_, _, term)| term.as_var());
        let scale = term.map_or(0, |var| model.vars[var].decimals().most);
        let range = rule.written[name.len()..].trim().to_owned();
        found.push((
            rule.line,
            Reach { hits_low: true, ..total.seen.report(name.to_owned(), range, scale) },
        ));
    }
    let named = |(line, reach): &(usize, Reach)| {
        let shared = found.iter().filter(|other| other.1.name == reach.name).count() > 1;
        let name =
            if shared { format!("{} (line {line})", reach.name) } else { reach.name.clone() };
        Reach { name, ..reach.clone() }
    };
    found.iter().map(named).collect()
}
