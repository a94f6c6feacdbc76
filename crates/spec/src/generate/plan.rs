//! How to draw the inputs of a spec under a filter, worked out once.

use std::sync::Arc;

use super::derive::Derivation;
use super::layout::Layout;
use super::size::{self, Sizing};
use super::span::{Forecast, Span, search};
use super::style::Shape;
use crate::Error;
use crate::expr::{Expr, Op, Text};
use crate::filter::Demands;
use crate::model::{BlockId, Kind, Model, Rule, Sequence, TOP, VarId};
use crate::pattern::Class;

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// The filter's rules, less those that became a [`Draw::lean`].
    pub rules: Vec<(BlockId, Rule)>,
    /// By variable.
    pub draws: Vec<Draw>,
    /// By sequence.
    pub(super) courses: Vec<Course>,
    pub(super) slots: usize,
    /// Set if no input can meet the rules.
    pub(super) impossible: Option<Error>,
    /// Whether construction alone does not ensure that the text reads back as it was meant.
    pub(super) recheck: bool,
}

/// How to draw one variable.
#[derive(Clone, Debug)]
pub(crate) struct Draw {
    /// The declared bounds, narrowed by the rules.
    pub low: Expr,
    pub high: Expr,
    /// Bounds that hang on the share of a sum: [`Op::Max`] from below, [`Op::Min`] from above.
    pub(super) caps: Vec<(Op, Expr)>,
    /// Conditions that a value must leave possible.
    pub(super) guards: Vec<Forecast>,
    /// Earlier arrays, whose items at the same place the guards speak of.
    pub(super) partners: Vec<VarId>,
    /// Tuples that end with this variable and must not come twice.
    pub(super) unique: Vec<Vec<VarId>>,
    /// Whether it must not rise (true) or not fall (false) from one value to the next.
    pub(super) descending: Option<bool>,
    /// Whether its values are all laid out ahead, and stay through retries.
    pub(super) firm: bool,
    /// Whether those values are the ends of edges.
    pub(super) edge_end: bool,
    /// The later variables that share a rule with it.
    pub(super) rivals: Vec<VarId>,
    /// Set if it decides how large the input is.
    pub(super) sizing: Option<Sizing>,
    pub(super) shape: Option<Shape>,
    /// [`Op::Min`] or [`Op::Max`], to go as far that way as the rules allow.
    pub(super) lean: Option<Op>,
    /// For a string: the classes whose characters a guard counts, and the text that one demands.
    pub(super) tallies: Vec<Arc<Class>>,
    pub(super) literal: Option<Arc<str>>,
}

/// What to do around one sequence.
#[derive(Clone, Debug, Default)]
pub(super) struct Course {
    pub budgets: Vec<Budget>,
    pub layouts: Vec<Layout>,
    /// Its own fields, for shapes that span the sequence.
    pub members: Vec<Member>,
    /// The size of one turn, and of what follows in the same block.
    pub costs: Option<[Forecast; 2]>,
    /// Whether the turns differ in size, and whether that is since each has counts of its own.
    pub uneven: bool,
    pub tests: bool,
}

/// A limit on the sum of a term over a sequence. Each turn finds its share in a slot.
#[derive(Clone, Debug)]
pub(super) struct Budget {
    pub term: Forecast,
    pub least: Option<Expr>,
    pub most: Option<Expr>,
    pub slot: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub var: VarId,
    /// Whether its values may be put in another order once they are drawn.
    pub movable: bool,
    pub parent: bool,
}

impl Plan {
    /// `n=max` is a rule where the other rules allow the declared bound, and otherwise a lean.
    pub fn new(model: &Model, demands: &Demands) -> Self {
        let (extremes, rules): (Vec<_>, Vec<_>) =
            demands.rules.iter().cloned().partition(|(_, rule)| extreme(model, rule).is_some());
        let mut plan = Self::under(model, rules);
        let mut leans = Vec::new();
        for (block, rule) in extremes {
            let lean = extreme(model, &rule);
            let strict = Self::under(model, [&plan.rules[..], &[(block, rule)]].concat());
            // A distinct list could have all its items on one bound only by having one item.
            let spread =
                |(var, _): (VarId, Op)| plan.draws[var].firm || !plan.draws[var].unique.is_empty();
            if strict.impossible.is_none() && !lean.is_some_and(spread) {
                plan = strict;
            } else {
                leans.extend(lean);
            }
        }
        leans.into_iter().for_each(|(var, end)| plan.draws[var].lean = Some(end));
        demands.shapes.iter().for_each(|&(var, shape)| plan.draws[var].shape = Some(shape));
        plan
    }

    fn under(model: &Model, rules: Vec<(BlockId, Rule)>) -> Self {
        let draw = |var: &crate::model::Var| Draw::new(var.low.clone(), var.high.clone());
        let loose = |var: &crate::model::Var| {
            matches!(var.kind, Kind::Let) || var.pattern().is_some_and(|pattern| !pattern.simple)
        };
        let mut plan = Self {
            rules: Vec::new(),
            draws: model.vars.iter().map(draw).collect(),
            courses: vec![Course::default(); model.sequences],
            slots: 0,
            impossible: None,
            recheck: model.vars.iter().any(loose),
        };
        let all = model.rules().chain(rules.iter().map(|(block, rule)| (*block, rule)));
        Derivation::run(model, &mut plan, all);
        plan.rules = rules;
        plan.draws.iter_mut().enumerate().for_each(|(var, draw)| draw.study_text(var));
        model.all_sequences().for_each(|sequence| plan.find_members(model, sequence));
        size::plan(model, &mut plan);
        if plan.impossible.is_none() {
            plan.impossible = (0..model.vars.len())
                .find(|&var| plan.is_stuck(model, var))
                .map(|var| no_value(model, var));
        }
        plan
    }

    pub(super) fn forecast(&self, expr: Expr) -> Forecast {
        Forecast::new(expr, |var| [&self.draws[var].low, &self.draws[var].high])
    }

    /// Whether a variable that every input has can take no value, whatever the others are.
    fn is_stuck(&self, model: &Model, var: VarId) -> bool {
        let field = &model.vars[var];
        let guards = &self.draws[var].guards;
        let span = |expr: &Expr| self.forecast(expr.clone()).at_start(model, None);
        let slotted = |guard: &Forecast| {
            let mut found = false;
            guard.expr.visit(&mut |expr| found |= matches!(expr, Expr::Slot(_)));
            found
        };
        if guards.is_empty() || field.array.is_some() || !span(&model.times(var, TOP)).must_hold() {
            return false;
        }
        let Span { low, high } = span(&Expr::Var(var));
        let guards: Vec<_> = guards.iter().filter(|guard| !slotted(guard)).collect();
        let mut steps = 0;
        let found = search(low, high, |span| {
            steps += 1;
            // A search that is going nowhere proves nothing.
            steps > 1000
                || guards.iter().all(|guard| guard.at_start(model, Some((var, span))).can_hold())
        });
        found.is_none()
    }

    fn find_members(&mut self, model: &Model, sequence: &Sequence) {
        for var in sequence.vars.clone() {
            let field = &model.vars[var];
            let innermost = model.nesting(var, TOP).next();
            if innermost.is_some_and(|own| own.id == sequence.id && !own.conditional)
                && !matches!(field.kind, Kind::Index)
            {
                let movable = self.is_movable(model, var, sequence);
                let parent = model.is_parent(var);
                self.courses[sequence.id].members.push(Member { var, movable, parent });
            }
        }
    }

    /// Whether nothing in a sequence ties the values of a variable to their places.
    pub(super) fn is_movable(&self, model: &Model, var: VarId, sequence: &Sequence) -> bool {
        let ties = |owner: VarId| {
            let draw = &self.draws[owner];
            let counts =
                model.vars[owner].pattern().map(|pattern| pattern.counts()).unwrap_or_default();
            let caps = draw.caps.iter().map(|cap| &cap.1);
            let guards = draw.guards.iter().map(|guard| &guard.expr);
            let exprs = [&draw.low, &draw.high].into_iter().chain(counts).chain(caps).chain(guards);
            exprs.flat_map(Expr::mentions).chain(draw.unique.concat()).collect::<Vec<_>>()
        };
        let mut others = sequence.vars.clone().filter(|&other| other != var);
        let inner = |inner: &&Sequence| {
            sequence.vars.start <= inner.vars.start && inner.vars.end <= sequence.vars.end
        };
        !self.draws[var].firm
            && model.vars[var].is_field()
            && ties(var).iter().all(|&other| {
                other == var || other < sequence.vars.start && model.vars[other].array.is_none()
            })
            && !others.any(|other| ties(other).contains(&var))
            && !model.all_sequences().filter(inner).any(|inner| inner.count.uses(var))
    }
}

impl Draw {
    fn new(low: Expr, high: Expr) -> Self {
        Self {
            low,
            high,
            caps: Vec::new(),
            guards: Vec::new(),
            partners: Vec::new(),
            unique: Vec::new(),
            descending: None,
            firm: false,
            edge_end: false,
            rivals: Vec::new(),
            sizing: None,
            shape: None,
            lean: None,
            tallies: Vec::new(),
            literal: None,
        }
    }

    /// Whether any value within its bounds will do.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.guards.is_empty()
            && self.caps.is_empty()
            && self.unique.is_empty()
            && self.descending.is_none()
    }

    fn study_text(&mut self, var: VarId) {
        for guard in &self.guards {
            if let Expr::Binary(Op::Equal, order, _) = &guard.expr
                && let Expr::Order(Text::Var(_), Text::Literal(text))
                | Expr::Order(Text::Literal(text), Text::Var(_)) = &**order
            {
                self.literal = Some(text.clone()).filter(|_| order.uses(var));
            }
            guard.expr.visit(&mut |expr| match expr {
                Expr::Tally(Text::Var(text), class)
                    if *text == var && !self.tallies.contains(class) =>
                {
                    self.tallies.push(class.clone());
                }
                _ => {}
            });
        }
    }
}

/// The variable and the end, if a rule is a pin such as `n=max`.
fn extreme(model: &Model, rule: &Rule) -> Option<(VarId, Op)> {
    let end = match rule.written.split_once('=')?.1.trim() {
        "min" => Op::Min,
        "max" => Op::Max,
        _ => return None,
    };
    let var = rule.test.for_each_item().limits().first()?.0.as_var()?;
    rule.written.starts_with(&model.vars[var].name).then_some((var, end))
}

pub(super) fn no_value(model: &Model, var: VarId) -> Error {
    let var = &model.vars[var];
    let name = if var.name.is_empty() { "choose" } else { &var.name };
    Error::on_line(var.line, format!("no value of `{name}` meets all the bounds, rules and pins"))
}
