//! How to draw the inputs of a spec under a filter.

use std::sync::Arc;

use super::forecast::{Forecast, Given};
use super::layout::Layout;
use super::span::Span;
use crate::error::Error;
use crate::model::{
    Class, End, Expr, Model, Order, PlacedRule, Sequence, Shape, Var, VarId, Weight,
};
use crate::values::State;

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// The filter's rules, less those that became a [`Draw::lean`].
    pub rules: Vec<PlacedRule>,
    /// By variable.
    pub draws: Vec<Draw>,
    /// By the id of a sequence.
    pub sequences: Vec<SequencePlan>,
    /// How many budgets there are. Each has one [`Expr::Share`].
    pub shares: usize,
    /// Set if no input can meet the rules.
    pub impossible: Option<Error>,
    /// Whether the text might not read back as it was meant, and so has to be validated.
    pub needs_reading_back: bool,
    /// Whether a broken rule is mended without drawing again first. This is only for specs with a
    /// part that the first release lacked, since it would change the tests of any other.
    pub mends_at_once: bool,
}

/// How to draw one variable.
#[derive(Clone, Debug)]
pub(crate) struct Draw {
    /// The declared bounds, narrowed by the rules.
    pub low: Expr,
    pub high: Expr,
    /// Further bounds, which depend on the share of a sum.
    pub share_bounds: Vec<(End, Expr)>,
    /// Conditions that a value must leave possible.
    pub guards: Vec<Forecast>,
    /// Earlier arrays, whose items at the same place the guards speak of.
    pub parallel_arrays: Vec<VarId>,
    /// Tuples that end with this variable and must not come twice.
    pub unique_tuples: Vec<Vec<VarId>>,
    /// Set if each value is bounded by the one before.
    pub order: Option<Order>,
    pub drawn: Drawn,
    /// The later variables that share a rule with it.
    pub later_in_rules: Vec<VarId>,
    /// Set if it decides how large the input is.
    pub sizing: Option<Sizing>,
    pub pinned_shape: Option<Shape>,
    pub weights: Vec<Weight>,
    /// Set if it goes as far towards one end as the rules allow.
    pub lean: Option<End>,
    /// For a string: the classes whose characters a guard counts.
    pub counted_classes: Vec<Arc<Class>>,
    /// For a string: the text that a guard demands.
    pub literal: Option<Arc<str>>,
}

/// Whether a whole list is drawn ahead. If so, its values stay when a turn is drawn again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drawn {
    OneByOne,
    AsDistinctList,
    AsEdgeEnds,
}

/// What a variable that decides the size needs to know.
#[derive(Clone, Debug)]
pub(crate) struct Sizing {
    /// The size of the rest of its turn, itself included.
    pub cost: Forecast,
    /// Whether a later variable can use up the size that it leaves.
    pub has_later_count: bool,
    /// Whether a rule makes it trade off against such a variable, as `n * m <= 10^6` does.
    pub trades_off: bool,
    /// Whether it counts turns that have counts of their own.
    pub counts_test_cases: bool,
    /// If it counts the edges of a graph: how many make a tree.
    pub edges_of_tree: Option<Expr>,
}

/// What to do around one sequence.
#[derive(Clone, Debug, Default)]
pub(crate) struct SequencePlan {
    pub budgets: Vec<Budget>,
    pub layouts: Vec<Layout>,
    /// Its own fields, for shapes that span the sequence.
    pub members: Vec<Member>,
    pub costs: Option<Costs>,
    /// Whether the turns differ in size.
    pub is_uneven: bool,
    /// Whether each turn has counts of its own, as a test case does.
    pub has_test_cases: bool,
}

/// Sizes, in values.
#[derive(Clone, Debug)]
pub(crate) struct Costs {
    pub of_turn: Forecast,
    /// Of all that follows the sequence in the same block.
    pub of_rest: Forecast,
}

/// A limit on the sum of a term over a sequence. Each turn gets a share of it.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    pub term: Forecast,
    /// If both are set they are equal: the sum is fixed.
    pub least: Option<Expr>,
    pub most: Option<Expr>,
    /// The number of its [`Expr::Share`].
    pub share: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub var: VarId,
    /// Whether its values may be put in another order once they are drawn.
    pub is_movable: bool,
    /// Whether its values are the parents of the vertices of a tree.
    pub is_parent: bool,
}

impl Plan {
    pub fn forecast(&self, expr: Expr) -> Forecast {
        Forecast::new(expr, |var| [&self.draws[var].low, &self.draws[var].high])
    }

    /// What an expression may come to in any input, going by the bounds narrowed so far.
    pub fn span(&self, model: &Model, expr: &Expr) -> Span {
        self.forecast(expr.clone()).at_start(model, None)
    }

    /// What the values of a list may be in any of its places, given all that comes before it.
    pub fn bounds_of_list(&self, state: &mut State, var: VarId) -> Span {
        let model = state.model;
        let first = model.list_of(var).map_or(var, |list| list.vars.start);
        let scratch = &mut vec![Span::ALL; model.vars.len()];
        self.forecast(Expr::Var(var)).span(state, scratch, Given::before(first))
    }

    /// Whether a rule makes counts trade off, as `n * m <= 1000` does.
    pub fn has_joint_bound(&self) -> bool {
        self.draws.iter().flat_map(|draw| &draw.sizing).any(|sizing| sizing.trades_off)
    }

    /// The order of two variables, if a bound of one uses the other, as in `u: 1..n, v: u+1..n`.
    pub fn order_of(&self, [first, second]: [VarId; 2]) -> Option<Order> {
        let is_below = |a: VarId, b: VarId| self.draws[b].low.uses(a) || self.draws[a].high.uses(b);
        match (is_below(first, second), is_below(second, first)) {
            (true, false) => Some(Order::Ascending),
            (false, true) => Some(Order::Descending),
            _ => None,
        }
    }

    /// Whether nothing in a sequence ties the values of a variable to their places.
    pub fn is_movable(&self, model: &Model, var: VarId, sequence: &Sequence) -> bool {
        if self.draws[var].drawn != Drawn::OneByOne || !model.vars[var].is_field() {
            return false;
        }
        let is_same_at_every_place =
            |other: VarId| other < sequence.vars.start && model.vars[other].array.is_none();
        let depends_on_its_place = self
            .dependencies(model, var)
            .into_iter()
            .any(|other| other != var && !is_same_at_every_place(other));
        let is_used_by_a_neighbour = sequence
            .vars
            .clone()
            .any(|other| other != var && self.dependencies(model, other).contains(&var));
        let is_an_inner_count =
            model.all_sequences().any(|inner| sequence.encloses(inner) && inner.count.uses(var));
        !depends_on_its_place && !is_used_by_a_neighbour && !is_an_inner_count
    }

    /// The variables that are looked at when `var` is drawn.
    fn dependencies(&self, model: &Model, var: VarId) -> Vec<VarId> {
        let draw = &self.draws[var];
        let mut exprs = vec![&draw.low, &draw.high];
        if let Some(pattern) = model.vars[var].pattern() {
            exprs.extend(pattern.counts());
        }
        exprs.extend(draw.share_bounds.iter().map(|(_, bound)| bound));
        exprs.extend(draw.guards.iter().map(|guard| &guard.expr));
        exprs.into_iter().flat_map(Expr::mentions).chain(draw.unique_tuples.concat()).collect()
    }
}

impl Draw {
    /// Within the declared bounds, with no rule taken in yet.
    pub fn new(var: &Var) -> Self {
        Self {
            low: var.low.clone(),
            high: var.high.clone(),
            share_bounds: Vec::new(),
            guards: Vec::new(),
            parallel_arrays: Vec::new(),
            unique_tuples: Vec::new(),
            order: None,
            drawn: Drawn::OneByOne,
            later_in_rules: Vec::new(),
            sizing: None,
            pinned_shape: None,
            weights: Vec::new(),
            lean: None,
            counted_classes: Vec::new(),
            literal: None,
        }
    }

    /// `low` and `high` at some place of an input, unless no value lies between them.
    pub fn bounds(&self, state: &mut State) -> Option<Span> {
        let bounds = Span::new(state.eval(&self.low).ok()?, state.eval(&self.high).ok()?);
        (bounds.low <= bounds.high).then_some(bounds)
    }

    /// Whether any value from `low` to `high` will do.
    #[inline]
    pub fn has_only_bounds(&self) -> bool {
        self.guards.is_empty()
            && self.share_bounds.is_empty()
            && self.unique_tuples.is_empty()
            && self.order.is_none()
    }
}

pub(crate) fn no_value(model: &Model, var: VarId) -> Error {
    let var = &model.vars[var];
    let name = var.shown_name();
    Error::on_line(var.line, format!("no value of `{name}` meets all the bounds, rules and pins"))
}
