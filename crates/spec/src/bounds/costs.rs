//! How large each part of an input is, as an expression, and which variables decide that.

use super::layout::Layout;
use super::plan::{Costs, Plan, Sizing};
use crate::model::{
    Expr, Field, Kind, Model, Op, Rule, Sequence, Statement, TOP, VarId, with_sources,
};

/// An arm of a `choose` is a block that may have no turn, so its least size is 0. One arm does
/// come, though, and most hold a word and a value.
const COST_OF_A_CHOICE: i128 = 2;

/// The size that the bounds alone allow.
pub(crate) fn upper_bound_on_size(model: &Model, plan: &Plan) -> u64 {
    let size = cost(model, &model.blocks[TOP].statements);
    plan.span(model, &size).high.max(1).try_into().unwrap_or(u64::MAX)
}

/// Fills in the costs of each sequence, and the [`Sizing`] of each variable that decides the size.
pub(super) fn add_costs(model: &Model, plan: &mut Plan) {
    let deciding = deciding_variables(model, plan);
    let mut costing = Costing { model, plan, deciding };
    for sequence in model.all_sequences() {
        costing.classify(sequence);
    }
    for block in &model.blocks {
        costing.add_to_statements(&block.statements);
    }
}

struct Costing<'a> {
    model: &'a Model,
    plan: &'a mut Plan,
    /// The variables that decide the size.
    deciding: Vec<VarId>,
}

impl Costing<'_> {
    fn classify(&mut self, sequence: &Sequence) {
        let inside = self.deciding.iter().filter(|var| sequence.vars.contains(var));
        let inside: Vec<_> = inside.map(|&var| &self.model.vars[var]).collect();
        let has_own_count = inside.iter().any(|var| var.pattern().is_none() && var.array.is_none());
        let plan = &mut self.plan.sequences[sequence.id];
        plan.is_uneven = !inside.is_empty();
        plan.has_test_cases = has_own_count && !sequence.is_conditional;
    }

    fn add_to_statements(&mut self, statements: &[Statement]) {
        let model = self.model;
        for (place, statement) in statements.iter().enumerate() {
            let rest = cost(model, &statements[place + 1..]);
            match statement {
                Statement::Line { fields, .. } => self.add_to_line(fields, &rest),
                Statement::Hidden(var) => self.add_to_variable(*var, rest),
                Statement::Block(inner) => {
                    let inner = &model.blocks[*inner];
                    self.add_to_sequence(&inner.turns, cost(model, &inner.statements), rest);
                }
                Statement::Require(_) | Statement::Derive(_) | Statement::Judge(_) => {}
            }
        }
    }

    fn add_to_line(&mut self, fields: &[Field], after_line: &Expr) {
        let model = self.model;
        let cost_from = |place: usize| {
            let costs = fields[place..].iter().map(|field| cost_of_field(model, field));
            total(costs.chain([after_line.clone()]))
        };
        for (place, field) in fields.iter().enumerate() {
            let Field::Var(var) = *field else { continue };
            match &model.vars[var].array {
                Some(items) => {
                    self.add_to_sequence(items, Expr::Const(1), cost_from(place + 1));
                    self.add_to_variable(var, Expr::Var(var));
                }
                None => self.add_to_variable(var, cost_from(place)),
            }
        }
    }

    fn add_to_sequence(&mut self, sequence: &Sequence, turn: Expr, rest: Expr) {
        let costs = Costs { of_turn: self.plan.forecast(turn), of_rest: self.plan.forecast(rest) };
        self.plan.sequences[sequence.id].costs = Some(costs);
    }

    fn add_to_variable(&mut self, var: VarId, cost: Expr) {
        if !self.deciding.contains(&var) {
            return;
        }
        let plan = &*self.plan;
        let cost = plan.forecast(cost);
        let is_later_count = |other: VarId| other > var && self.deciding.contains(&other);
        let has_later_count = cost.sources().any(is_later_count);
        let trades_off = plan.draws[var].later_in_rules.iter().copied().any(is_later_count);
        let counts_test_cases = self.model.blocks.iter().any(|block| {
            block.turns.count.uses(var) && plan.sequences[block.turns.id].has_test_cases
        });
        let edges_of_tree = edges_of_tree(plan, var);
        self.plan.draws[var].sizing =
            Some(Sizing { cost, has_later_count, trades_off, counts_test_cases, edges_of_tree });
    }
}

/// If `var` counts the edges of a graph whose vertices are counted first: how many make a tree.
fn edges_of_tree(plan: &Plan, var: VarId) -> Option<Expr> {
    let mut layouts = plan.sequences.iter().flat_map(|sequence| &sequence.layouts);
    layouts.find_map(|layout| match layout {
        Layout::Graph(graph) if graph.edges == Expr::Var(var) && graph.vertices.precedes(var) => {
            Some(graph.vertices.clone().plus(-1))
        }
        _ => None,
    })
}

/// Counts and lengths, with all that their bounds depend on.
fn deciding_variables(model: &Model, plan: &Plan) -> Vec<VarId> {
    let mut vars = Vec::new();
    for sequence in model.all_sequences().filter(|sequence| !sequence.is_conditional) {
        vars.extend(sequence.count.mentions());
    }
    for vertices in model.rules().filter_map(|(_, rule)| unlisted_vertices(rule)) {
        vars.extend(vertices.mentions());
    }
    vars.extend((0..model.vars.len()).filter(|&var| model.vars[var].pattern().is_some()));

    let mut vars = with_sources(vars, |var| [&plan.draws[var].low, &plan.draws[var].high]);
    vars.retain(|&var| {
        let var = &model.vars[var];
        var.is_chosen() && !matches!(var.kind, Kind::Choice(_)) && var.low != var.high
    });
    vars
}

/// The number of vertices of a graph that need not be connected. Those with no edge take no room
/// in the input, but programs spend time on them.
fn unlisted_vertices(rule: &Rule) -> Option<&Expr> {
    let graph = rule.test.as_structure()?.graph()?;
    (!graph.is_connected).then_some(graph.vertices)
}

fn cost(model: &Model, statements: &[Statement]) -> Expr {
    total(statements.iter().map(|statement| match statement {
        Statement::Line { fields, .. } => {
            total(fields.iter().map(|field| cost_of_field(model, field)))
        }
        Statement::Hidden(var) => match model.vars[*var].kind {
            Kind::Choice(_) => Expr::Const(COST_OF_A_CHOICE),
            _ => Expr::Const(0),
        },
        Statement::Block(block) => {
            let block = &model.blocks[*block];
            repeated(&block.turns, cost(model, &block.statements))
        }
        Statement::Derive(_) | Statement::Judge(_) => Expr::Const(0),
        Statement::Require(rule) => {
            unlisted_vertices(rule).map_or(Expr::Const(0), |vertices| vertices.clone().plus(-1))
        }
    }))
}

fn cost_of_field(model: &Model, field: &Field) -> Expr {
    let Field::Var(var) = *field else {
        return Expr::Const(1);
    };
    let one_value = match model.vars[var].pattern() {
        Some(_) => Expr::Var(var).raised_to(1),
        None => Expr::Const(1),
    };
    match &model.vars[var].array {
        Some(items) => repeated(items, one_value),
        None => one_value,
    }
}

fn repeated(sequence: &Sequence, cost: Expr) -> Expr {
    sequence.count.clone().raised_to(0).with(Op::Mul, cost)
}

/// The constants come first, so that they fold into one.
fn total(costs: impl Iterator<Item = Expr>) -> Expr {
    let (fixed, varying): (Vec<_>, Vec<_>) = costs.partition(|cost| cost.as_const().is_some());
    fixed.into_iter().chain(varying).fold(Expr::Const(0), |sum, cost| sum.with(Op::Add, cost))
}
