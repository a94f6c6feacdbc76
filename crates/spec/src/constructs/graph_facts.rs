//! What other passes need to know of any construct that makes a graph.

use crate::expr::Expr;
use crate::ids::VarId;

#[derive(Clone, Copy)]
pub(crate) struct GraphFacts<'a> {
    pub vertices: &'a Expr,
    pub ends: [VarId; 2],
    pub is_connected: bool,
}
