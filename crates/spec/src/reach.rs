//! How near the tests come to the bounds.

use serde::{Deserialize, Serialize};

use crate::bounds::{Plan, Span};
use crate::model::{BlockId, Kind, Model, Op, Rule, SumLimit, Var, VarId};
use crate::values::number::show;
use crate::values::{Column, State, Visitor, replay};

/// How far one variable, string length or bounded sum goes in some inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    /// Such as `n`, `len(s)` or `sum(n)`. No two of a spec are the same.
    pub name: String,
    /// The bounds as written.
    pub range: String,
    /// Whether a value was on its lower bound. Always true for a sum.
    pub hits_low: bool,
    /// Whether a value was on its upper bound.
    pub hits_high: bool,
    /// The lowest that a value lay within its bounds, from 0 to 1. It is 1 if there was no value.
    pub least_position: f64,
    /// The highest that a value lay within its bounds, from 0 to 1. It is 0 if there was no value.
    pub greatest_position: f64,
    /// The least and the greatest value, times 10^`scale`.
    values: Option<Span>,
    scale: u32,
}

impl Reach {
    /// The least value, in decimal, if there was any value.
    pub fn least(&self) -> Option<String> {
        self.values.map(|values| show(values.low, self.scale))
    }

    /// The greatest value, in decimal, if there was any value.
    pub fn greatest(&self) -> Option<String> {
        self.values.map(|values| show(values.high, self.scale))
    }

    /// Takes in what the same variable reached in other inputs.
    pub fn merge(&mut self, other: &Self) {
        self.values = self.values.into_iter().chain(other.values).reduce(Span::hull);
        self.hits_low |= other.hits_low;
        self.hits_high |= other.hits_high;
        self.least_position = self.least_position.min(other.least_position);
        self.greatest_position = self.greatest_position.max(other.greatest_position);
    }

    fn of_no_value(name: String, range: &str, scale: u32) -> Self {
        Self {
            name,
            range: range.to_owned(),
            hits_low: false,
            hits_high: false,
            least_position: 1.0,
            greatest_position: 0.0,
            values: None,
            scale,
        }
    }

    /// Takes in values that had these bounds.
    fn add(&mut self, values: Span, bounds: Span) {
        self.values = Some(self.values.map_or(values, |known| known.hull(values)));
        self.hits_low |= values.low <= bounds.low;
        self.hits_high |= values.high >= bounds.high;
        // A value whose bounds meet is on both of them.
        self.least_position = self.least_position.min(position(values.low, bounds).unwrap_or(0.0));
        self.greatest_position =
            self.greatest_position.max(position(values.high, bounds).unwrap_or(1.0));
    }
}

/// Where a value lies between two different bounds, from 0 to 1.
fn position(value: i128, bounds: Span) -> Option<f64> {
    if bounds.low >= bounds.high {
        return None;
    }
    let width = bounds.high.saturating_sub(bounds.low) as f64;
    Some((value.saturating_sub(bounds.low) as f64 / width).clamp(0.0, 1.0))
}

pub(crate) fn reach(model: &Model, plan: &Plan, columns: &[Column]) -> Vec<Reach> {
    let vars = model.vars.iter().map(Gauge::of_var).collect();
    let gauges = survey(model, plan, vars, model.rules().map(|(_, rule)| rule), columns);
    let with_unique_name = |gauge: &Gauge| {
        let mut reach = gauge.reach.clone();
        if gauges.iter().filter(|other| other.reach.name == reach.name).count() > 1 {
            reach.name += &format!(" (line {})", gauge.line);
        }
        reach
    };
    gauges.iter().map(with_unique_name).collect()
}

/// The reach, under `narrower`, of the variables whose upper bounds it has changed from `plan`'s,
/// and of the sums that it limits.
pub(crate) fn narrowed(
    model: &Model,
    plan: &Plan,
    narrower: &Plan,
    columns: &[Column],
) -> Vec<Reach> {
    let if_narrowed = |(id, var): (VarId, &Var)| {
        let is_narrowed = plan.draws[id].high != narrower.draws[id].high;
        if is_narrowed { Gauge::of_var(var) } else { None }
    };
    let vars = model.vars.iter().enumerate().map(if_narrowed).collect();
    let rules = narrower.rules.iter().map(|placed| &placed.rule);
    survey(model, narrower, vars, rules, columns).into_iter().map(|gauge| gauge.reach).collect()
}

/// Measures the variables that have a gauge in `vars`, and then the sums that `rules` limit.
fn survey<'a>(
    model: &Model,
    plan: &'a Plan,
    vars: Vec<Option<Gauge>>,
    rules: impl Iterator<Item = &'a Rule>,
    columns: &[Column],
) -> Vec<Gauge> {
    let with_gauge =
        |rule: &'a Rule| Some((rule, Gauge::of_sum(model, rule.sum_limit()?, rule.line)));
    let mut survey = Survey { plan, vars, sums: rules.filter_map(with_gauge).collect() };
    replay(model, columns, &mut survey);
    let sums = survey.sums.into_iter().map(|(_, gauge)| gauge);
    survey.vars.into_iter().flatten().chain(sums).collect()
}

/// A [`Reach`] that is being measured.
struct Gauge {
    reach: Reach,
    line: usize,
    /// The last bounds, and the values that have come under them. Most values add nothing to
    /// these, and can skip the arithmetic of [`Reach::add`].
    last_bounds: Option<Span>,
    last_values: Span,
}

impl Gauge {
    fn new(reach: Reach, line: usize) -> Self {
        Self { reach, line, last_bounds: None, last_values: Span::point(0) }
    }

    /// `None` for a variable whose values a test cannot choose.
    fn of_var(var: &Var) -> Option<Self> {
        let name = match &var.kind {
            Kind::Index | Kind::Derived(_) => return None,
            Kind::Text(_) if var.low == var.high => return None,
            Kind::Text(_) => format!("len({})", var.name),
            Kind::Number(_) | Kind::Let | Kind::Choice(_) => var.shown_name().to_owned(),
        };
        Some(Self::new(Reach::of_no_value(name, &var.written, var.decimals().most), var.line))
    }

    fn of_sum(model: &Model, limit: &SumLimit, line: usize) -> Self {
        let term = limit.sum.as_fold(Op::Add).and_then(|sum| sum.term.as_var());
        let scale = term.map_or(0, |var| model.vars[var].decimals().most);
        let mut reach = Reach::of_no_value(limit.name.clone(), &limit.written, scale);
        reach.hits_low = true;
        Self::new(reach, line)
    }

    #[inline]
    fn add(&mut self, mut values: Span, bounds: Span) {
        if self.last_bounds == Some(bounds) {
            values = values.hull(self.last_values);
            if values == self.last_values {
                return;
            }
        }
        self.last_bounds = Some(bounds);
        self.last_values = values;
        self.reach.add(values, bounds);
    }
}

struct Survey<'a> {
    plan: &'a Plan,
    /// By variable.
    vars: Vec<Option<Gauge>>,
    sums: Vec<(&'a Rule, Gauge)>,
}

impl Survey<'_> {
    #[inline]
    fn add(&mut self, state: &mut State, var: VarId, values: Span) {
        let draw = &self.plan.draws[var];
        if let Some(gauge) = &mut self.vars[var]
            && let Ok(low) = state.eval(&draw.low)
            && let Ok(high) = state.eval(&draw.high)
        {
            gauge.add(values, Span::new(low, high));
        }
    }
}

impl Visitor for Survey<'_> {
    fn values(&mut self, state: &mut State, var: VarId) {
        let list = state.list(var);
        let index = state.model.vars[var].array.as_ref().and_then(|items| items.index);
        if let Some(index) = index {
            // The bounds may use the index, and so differ from item to item.
            for (at, index_at) in list.zip(state.list(index)) {
                state.select(index, index_at);
                self.add(state, var, Span::point(state.columns[var].get(at)));
            }
        } else if !list.is_empty() {
            let mut values = Span::point(state.columns[var].get(list.start));
            state.columns[var].each(list, |value| values = values.hull(Span::point(value)));
            self.add(state, var, values);
        }
    }

    fn end_of_turn(&mut self, state: &mut State, block: BlockId) {
        let plan = self.plan;
        for placed in plan.rules.iter().filter(|placed| placed.block == block) {
            self.rule(state, &placed.rule);
        }
    }

    fn rule(&mut self, state: &mut State, rule: &Rule) {
        if let Some(limit) = rule.sum_limit()
            && let Some((_, gauge)) = self.sums.iter_mut().find(|(it, _)| std::ptr::eq(*it, rule))
            && let Ok(sum) = state.eval(&limit.sum)
            && let Ok(most) = state.eval(&limit.most)
        {
            gauge.add(Span::point(sum), Span::new(sum.min(0), most));
        }
    }
}
