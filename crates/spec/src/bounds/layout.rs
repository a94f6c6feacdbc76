//! What the generator can arrange for a whole list at once.

use crate::model::{Expr, Order, VarId};

/// Done at the start, or the end, of the outermost sequence of a list.
#[derive(Clone, Debug)]
pub(crate) enum Layout {
    /// Draws all the edges ahead.
    Graph(GraphLayout),
    /// Draws `count` distinct values ahead.
    Distinct { var: VarId, count: Expr },
    /// Starts afresh the record of what one of the variable's unique tuples has been.
    ForgetTuples { var: VarId, tuple: usize },
    /// Starts a list that is drawn in order. If `count` is known, sorted values are drawn ahead.
    InOrder { var: VarId, count: Option<Expr> },
    /// Sorts the values once they are drawn.
    SortAfterwards { var: VarId, order: Order },
}

/// All that the rules ask of one pair of lists of ends.
#[derive(Clone, Debug)]
pub(crate) struct GraphLayout {
    pub ends: [VarId; 2],
    pub vertices: Expr,
    pub edges: Expr,
    /// The order of the two ends of each edge, if their bounds give one.
    pub order_of_ends: Option<Order>,
    pub is_connected: bool,
    pub is_simple: bool,
    pub is_acyclic: bool,
}
