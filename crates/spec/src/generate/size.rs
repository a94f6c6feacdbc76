//! Choosing the counts, so that an input has about the size that was asked for.

use super::Maker;
use super::layout::Layout;
use super::plan::Plan;
use super::span::{Forecast, Given, Span, search};
use super::style::{Counts, Shape};
use crate::expr::{Expr, Op};
use crate::model::{BlockId, Field, Kind, Model, Statement, TOP, VarId, closure};
use crate::structure::{Property, Structure};

/// What a variable that decides the size needs to know.
#[derive(Clone, Debug)]
pub(super) struct Sizing {
    /// The size of the rest of its turn, itself included.
    cost: Forecast,
    /// Whether a later variable can use up what it leaves.
    followed: bool,
    /// Whether a rule makes it trade off against such a variable.
    pub contested: bool,
    /// Whether it counts turns that have counts of their own.
    tests: bool,
    /// If it counts the edges of a graph: how many make a tree.
    spanning: Option<Expr>,
}

fn total(costs: impl Iterator<Item = Expr>) -> Expr {
    let (fixed, varying): (Vec<_>, Vec<_>) = costs.partition(|cost| cost.as_const().is_some());
    fixed.into_iter().chain(varying).fold(Expr::Const(0), |sum, cost| sum.with(Op::Add, cost))
}

fn times(count: &Expr, cost: Expr) -> Expr {
    count.clone().with(Op::Max, Expr::Const(0)).with(Op::Mul, cost)
}

fn field_cost(model: &Model, field: &Field) -> Expr {
    let Field::Var(var) = field else {
        return Expr::Const(1);
    };
    let one = if model.vars[*var].pattern().is_some() {
        Expr::Var(*var).with(Op::Max, Expr::Const(1))
    } else {
        Expr::Const(1)
    };
    model.vars[*var].array.as_ref().map_or(one.clone(), |items| times(&items.count, one))
}

/// Vertices with no edge take no room in the input, but programs spend time on them.
fn loose_vertices(test: &Expr) -> Option<&Expr> {
    let Expr::Structure(structure) = test else {
        return None;
    };
    match &**structure {
        Structure::Graph { property: Property::Simple | Property::Dag, vertices, .. } => {
            Some(vertices)
        }
        _ => None,
    }
}

pub(super) fn cost(model: &Model, statements: &[Statement]) -> Expr {
    total(statements.iter().map(|statement| match statement {
        Statement::Line { fields, .. } => {
            total(fields.iter().map(|field| field_cost(model, field)))
        }
        Statement::Hidden(var) => {
            Expr::Const(2 * i128::from(matches!(model.vars[*var].kind, Kind::Choice(_))))
        }
        Statement::Block(block) => {
            times(&model.blocks[*block].turns.count, cost(model, &model.blocks[*block].statements))
        }
        Statement::Require(rule) => {
            loose_vertices(&rule.test).map_or(Expr::Const(0), |vertices| vertices.clone().plus(-1))
        }
    }))
}

/// The variables that decide the size.
fn drivers(model: &Model, plan: &Plan) -> Vec<VarId> {
    let counts = model
        .all_sequences()
        .filter(|sequence| !sequence.conditional)
        .map(|sequence| &sequence.count);
    let counts = counts.chain(model.rules().filter_map(|(_, rule)| loose_vertices(&rule.test)));
    let texts = (0..model.vars.len()).filter(|&var| model.vars[var].pattern().is_some());
    let mut vars = closure(counts.flat_map(Expr::mentions).chain(texts).collect(), |var| {
        [&plan.draws[var].low, &plan.draws[var].high]
    });
    vars.retain(|&var| {
        !matches!(model.vars[var].kind, Kind::Index | Kind::Choice(_))
            && model.vars[var].low != model.vars[var].high
    });
    vars
}

pub(super) fn plan(model: &Model, plan: &mut Plan) {
    let drivers = drivers(model, plan);
    for sequence in model.all_sequences() {
        let mut inside =
            drivers.iter().filter(|var| sequence.vars.contains(var)).map(|&var| &model.vars[var]);
        let course = &mut plan.courses[sequence.id];
        course.uneven = inside.clone().next().is_some();
        course.tests = !sequence.conditional
            && inside.any(|var| var.pattern().is_none() && var.array.is_none());
    }
    for block in 0..model.blocks.len() {
        plan_block(model, plan, block, &drivers);
    }
}

fn plan_block(model: &Model, plan: &mut Plan, block: BlockId, drivers: &[VarId]) {
    let statements = &model.blocks[block].statements;
    for (place, statement) in statements.iter().enumerate() {
        let after = cost(model, &statements[place + 1..]);
        match statement {
            Statement::Line { fields, .. } => {
                let rest = |from: usize| {
                    total(
                        fields[from..]
                            .iter()
                            .map(|field| field_cost(model, field))
                            .chain([after.clone()]),
                    )
                };
                for (place, field) in fields.iter().enumerate() {
                    let Field::Var(var) = *field else { continue };
                    let mut own = rest(place);
                    if let Some(items) = &model.vars[var].array {
                        own = Expr::Var(var);
                        plan.courses[items.id].costs =
                            Some([Expr::Const(1), rest(place + 1)].map(|cost| plan.forecast(cost)));
                    }
                    plan_var(model, plan, var, own, drivers);
                }
            }
            Statement::Hidden(var) => plan_var(model, plan, *var, after, drivers),
            Statement::Block(inner) => {
                let inner = &model.blocks[*inner];
                let costs = [cost(model, &inner.statements), after].map(|cost| plan.forecast(cost));
                plan.courses[inner.turns.id].costs = Some(costs);
            }
            Statement::Require(_) => {}
        }
    }
}

fn plan_var(model: &Model, plan: &mut Plan, var: VarId, cost: Expr, drivers: &[VarId]) {
    if drivers.contains(&var) {
        let cost = plan.forecast(cost);
        let later = |other: &VarId| *other > var && drivers.contains(other);
        let followed = cost.sources().any(|other| later(&other));
        let contested = plan.draws[var].rivals.iter().any(later);
        let tests = model
            .blocks
            .iter()
            .any(|block| block.turns.count.uses(var) && plan.courses[block.turns.id].tests);
        let mut layouts = plan.courses.iter().flat_map(|course| &course.layouts);
        let spanning = layouts.find_map(|layout| match layout {
            Layout::Graph(graph)
                if graph.edges == Expr::Var(var) && graph.vertices.precedes(var) =>
            {
                Some(graph.vertices.clone().plus(-1))
            }
            _ => None,
        });
        plan.draws[var].sizing = Some(Sizing { cost, followed, contested, tests, spanning });
    }
}

/// The size that the bounds alone allow.
pub(super) fn upper_bound(model: &Model, plan: &Plan) -> u64 {
    let most = plan.forecast(cost(model, &model.blocks[TOP].statements)).at_start(model, None).high;
    most.max(1).try_into().unwrap_or(u64::MAX)
}

impl Maker<'_> {
    /// Draws a count that leaves the turn within its limit and lets it use a good part of that.
    pub(super) fn count_within(
        &mut self,
        var: VarId,
        sizing: &Sizing,
        Span { low, high }: Span,
    ) -> i128 {
        if self.counts == Counts::Least || low == high {
            return low;
        }
        if let Some(Ok(tree)) = sizing.spanning.as_ref().map(|edges| self.state.eval(edges)) {
            // Further edges would hide the shape of the tree.
            if matches!(self.shape, Some(Shape::Tree(_))) {
                return tree.clamp(low, high);
            } else if self.counts == Counts::Varied && self.random.chance(1, 5) {
                return tree.saturating_add(self.random.int(-1..=2)).clamp(low, high);
            }
        }
        let allowance = i128::from(self.limit.saturating_sub(self.spent));
        let mut cost = |span| {
            let given = Given { known: var, probe: Some((var, span)), tally: None };
            sizing.cost.span(&mut self.state, &mut self.spans, given)
        };
        let mut affordable = |allowance: i128| {
            if cost(Span::point(high)).low <= allowance {
                return high;
            }
            let first_over = search(low, high, |span| cost(Span::point(span.high)).low > allowance);
            first_over.map_or(high, |over| low.max(over - 1))
        };
        let cap = affordable(allowance);
        let half = if sizing.followed { affordable(allowance / 2) } else { cap };
        let need = match sizing.contested {
            true => low,
            false if cost(Span::point(cap)).high < (allowance + 1) / 2 => cap,
            false => {
                search(low, cap, |span| cost(Span::point(span.high)).high >= (allowance + 1) / 2)
                    .unwrap_or(cap)
            }
        };
        let root = cap.max(0).isqrt().clamp(need, cap);
        match self.counts {
            Counts::Varied => match self.random.below(11) {
                0 if self.limit < super::LARGEST / 1024 => self.random.log_uniform(low..=cap),
                0..=2 => cap,
                3..=4 => need,
                5 => root,
                6..=7 => self.random.log_uniform(need..=cap),
                _ => self.random.int(need..=cap),
            },
            Counts::First => cap,
            _ if !sizing.followed => cap,
            _ if sizing.tests => low,
            Counts::Last => need,
            Counts::Square => root,
            _ if half == high || self.random.chance(1, 2) => half.max(need),
            _ => root,
        }
    }
}
