//! What a sketch may choose for each variable. It is worked out once for a spec.

use crate::bounds::{Plan, Span};
use crate::model::{Expr, FreeShape, ListShape, Model, NAMED, Shape, VarId};

/// These are the pins `max` and `min`. For a string those mean its length, so it does not get them.
const BOUNDS: [(Shape, u32); 2] =
    [(Shape::Free(FreeShape::Greatest), 8), (Shape::Free(FreeShape::Least), 3)];

/// A variable that can be a graph or a grid is one about half of the time.
fn weight(shape: Shape) -> u32 {
    match shape {
        Shape::Maze(_) => 30,
        Shape::Uniform | Shape::Network(..) | Shape::List(ListShape::Lopsided, _) => 8,
        Shape::List(ListShape::Ramp | ListShape::Joined, _) => 4,
        Shape::Small | Shape::Scaled | Shape::Near | Shape::Reused | Shape::Tree(_) => 3,
        Shape::Few | Shape::List(..) => 2,
        _ => 1,
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Menu {
    /// With their weights. A count has none.
    pub(super) shapes: Vec<(Shape, u32)>,
    /// Its values, or lengths, over all inputs.
    pub(super) range: Span,
}

/// By variable.
pub(crate) fn menus(model: &Model, plan: &Plan) -> Vec<Menu> {
    let menu =
        |var| Menu { shapes: shapes(model, plan, var), range: plan.span(model, &Expr::Var(var)) };
    (0..model.vars.len()).map(menu).collect()
}

fn shapes(model: &Model, plan: &Plan, var: VarId) -> Vec<(Shape, u32)> {
    let is_text = model.vars[var].pattern().is_some();
    let is_count = !is_text && plan.draws[var].sizing.is_some();
    if is_count || !model.vars[var].is_chosen() {
        return Vec::new();
    }
    let is_pair = model.pair_of(var).is_some();
    let named = NAMED.into_iter().map(|(_, shape)| match shape {
        Shape::Tree(_) if is_pair => shape.in_variant(0).unwrap_or(shape),
        _ => shape,
    });
    let fitting = named.filter(|shape| shape.unmet_need(model, var).is_none());
    let mut shapes: Vec<_> = fitting.map(|shape| (shape, weight(shape))).collect();
    if !is_text {
        shapes.extend(BOUNDS);
    }
    shapes
}
