//! The edges of a graph in an input, and its components.

use super::state::State;
use crate::model::VarId;

/// Two vertices, counted from 0.
pub(crate) type Edge = [usize; 2];

/// The place, among the edges, of one that has an end that is no vertex.
pub(crate) struct StrayEdge(pub usize);

/// The edges that two lists of ends hold now.
pub(crate) fn edges(
    state: &State,
    [from, to]: [VarId; 2],
    vertices: i128,
) -> Result<Vec<Edge>, StrayEdge> {
    let base = state.model.base(&[from, to]);
    let vertex = |list: VarId, at: usize| {
        let vertex = state.columns[list].get(at) - base;
        if vertex < vertices { usize::try_from(vertex).ok() } else { None }
    };
    let mut edges = Vec::new();
    for (from_at, to_at) in state.list(from).zip(state.list(to)) {
        match (vertex(from, from_at), vertex(to, to_at)) {
            (Some(u), Some(v)) => edges.push([u, v]),
            _ => return Err(StrayEdge(edges.len())),
        }
    }
    Ok(edges)
}

/// The same for both directions of an edge.
pub(crate) fn undirected([u, v]: Edge) -> Edge {
    [u.min(v), u.max(v)]
}

/// Disjoint sets of vertices.
pub(crate) struct Components {
    parents: Vec<usize>,
}

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self { parents: (0..vertices).collect() }
    }

    pub fn leader(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        vertex
    }

    /// Puts the set of the first end under the leader of the second. False if they were one set.
    pub fn join(&mut self, edge: Edge) -> bool {
        let [from, to] = edge.map(|end| self.leader(end));
        self.parents[from] = to;
        from != to
    }
}
