//! One change to an input, before its consequences are worked out.

use std::ops::Range;

use crate::model::VarId;
use crate::values::Column;

pub(super) struct Edit {
    /// Columns to take values from in place of the old ones, which they match in length.
    pub columns: Vec<(VarId, Column)>,
    pub cut: Option<Cut>,
}

/// Takes some places out of all that one value counts: rows, items, characters, vertices.
#[derive(Clone)]
pub(super) struct Cut {
    /// A count, or a string.
    pub var: VarId,
    /// Which of its values.
    pub at: usize,
    /// Counted from 0.
    pub places: Range<usize>,
    /// Whether values that the count bounds are places too, and move up with them.
    pub renumbers: bool,
    /// Set if the places are the vertices of a graph.
    pub lost_edges: Option<LostEdges>,
}

#[derive(Clone)]
pub(super) struct LostEdges {
    /// The edit gives these two their new values, so they are not renumbered again.
    pub ends: [VarId; 2],
    /// By edge.
    pub is_lost: Vec<bool>,
}

impl Edit {
    pub fn cutting(cut: Cut) -> Self {
        Self { columns: Vec::new(), cut: Some(cut) }
    }
}
