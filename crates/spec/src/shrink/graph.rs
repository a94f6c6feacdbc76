//! Taking vertices out of a graph, so that a tree stays a tree and a connected graph connected.

use std::collections::HashSet;
use std::ops::Range;

use super::edit::{Cut, Edit, LostEdges};
use crate::model::{Kind, Model, Rule, VarId};
use crate::values::{Column, Components, Edge, Place, State, Visitor, edges, replay, undirected};

/// One graph of an input.
pub(super) struct Graph {
    ends: [VarId; 2],
    /// Where its edges start in the columns of the ends.
    starts: [usize; 2],
    /// The number of its first vertex.
    base: i128,
    edges: Vec<Edge>,
    vertices: usize,
    is_connected: bool,
    /// The value that counts the edges, unless the number of vertices tells it.
    edge_count: Option<Place>,
}

/// The graph, if any, whose vertices one value of a variable counts.
pub(super) fn find(model: &Model, columns: &[Column], var: VarId, at: usize) -> Option<Graph> {
    let mut finder = Finder { vertex_count: Place { var, at }, found: None };
    replay(model, columns, &mut finder);
    finder.found
}

struct Finder {
    vertex_count: Place,
    found: Option<Graph>,
}

impl Visitor for Finder {
    fn rule(&mut self, state: &mut State, rule: &Rule) {
        let Some(facts) = rule.test.as_structure().and_then(|structure| structure.graph()) else {
            return;
        };
        let Place { var, at } = self.vertex_count;
        if facts.vertices.as_var() != Some(var) || state.cells[var].at != at {
            return;
        }
        if self.found.is_none() {
            self.found = Graph::current(state, var, facts.ends);
        }
        // Several rules may speak of one graph.
        if let Some(graph) = &mut self.found
            && facts.ends.iter().all(|end| graph.ends.contains(end))
        {
            graph.is_connected |= facts.is_connected;
        }
    }
}

impl Graph {
    /// The graph that two lists hold now. An array of parents is left to the ordinary cuts.
    fn current(state: &State, vertex_count: VarId, ends: [VarId; 2]) -> Option<Self> {
        let model = state.model;
        if ends.iter().any(|&end| matches!(model.vars[end].kind, Kind::Index)) {
            return None;
        }
        let vertices = state.cells[vertex_count].value;
        let list = model.nesting(ends[0], model.vars[vertex_count].block).next();
        let edge_count = list.and_then(|list| list.count.as_var());
        let edge_count = edge_count.filter(|&var| var != vertex_count);
        Some(Self {
            ends,
            starts: ends.map(|end| state.cells[end].start),
            base: model.base(&ends),
            edges: edges(state, ends, vertices).ok()?,
            vertices: vertices as usize,
            is_connected: false,
            edge_count: edge_count.map(|var| Place { var, at: state.cells[var].at }),
        })
    }

    /// The edit that takes out the vertices that are the places of a cut.
    pub fn without_vertices(&self, columns: &[Column], cut: Cut) -> Edit {
        let new_edges = self.edges_without(&cut.places);
        let mut changed = Vec::new();
        for (side, end) in self.ends.into_iter().enumerate() {
            let new_value = |at: usize| {
                let edge = (*new_edges.get(at.checked_sub(self.starts[side])?)?)?;
                Some(self.base + edge[side] as i128)
            };
            changed.push((end, columns[end].map(|at, value| new_value(at).unwrap_or(value))));
        }
        if let Some(Place { var, at }) = self.edge_count {
            let count = new_edges.iter().flatten().count();
            changed.push((var, columns[var].with_value(at, count as i128)));
        }
        let is_lost = new_edges.iter().map(Option::is_none).collect();
        let lost_edges = Some(LostEdges { ends: self.ends, is_lost });
        Edit { columns: changed, cut: Some(Cut { lost_edges, ..cut }) }
    }

    /// What becomes of each edge. In a connected graph, a vertex that goes hands its edges to a
    /// neighbour. In another, they go with it.
    fn edges_without(&self, going: &Range<usize>) -> Vec<Option<Edge>> {
        let stays = |edge: &Edge| !edge.iter().any(|vertex| going.contains(vertex));
        let mut edges: Vec<_> =
            self.edges.iter().map(|edge| stays(edge).then_some(*edge)).collect();
        if self.is_connected {
            self.hand_edges_to_neighbours(going, &mut edges);
        }
        for vertex in edges.iter_mut().flatten().flatten() {
            if *vertex >= going.end {
                *vertex -= going.len();
            }
        }
        edges
    }

    /// Fills in each lost edge with its new ends, unless that would make a loop or a repeat.
    fn hand_edges_to_neighbours(&self, going: &Range<usize>, new_edges: &mut [Option<Edge>]) {
        let mut merged = self.merged_into_neighbours(going);
        let mut known: HashSet<Edge> =
            new_edges.iter().flatten().copied().map(undirected).collect();
        // The bounds may demand an order of the ends, so one that all edges have is kept.
        let all_ascend = self.edges.iter().all(|[u, v]| u < v);
        let all_descend = self.edges.iter().all(|[u, v]| u > v);
        for (old, new) in self.edges.iter().zip(new_edges).filter(|(_, new)| new.is_none()) {
            let [u, v] = old.map(|end| merged.leader(end));
            if u != v && known.insert(undirected([u, v])) {
                let is_backwards = (all_ascend && u > v) || (all_descend && u < v);
                *new = Some(if is_backwards { [v, u] } else { [u, v] });
            }
        }
    }

    /// Sets of vertices, each led by the one of them that stays.
    fn merged_into_neighbours(&self, going: &Range<usize>) -> Components {
        let mut components = Components::new(self.vertices);
        for edge in &self.edges {
            let [u, v] = edge.map(|end| components.leader(end));
            if going.contains(&u) {
                components.join([u, v]);
            } else if going.contains(&v) {
                components.join([v, u]);
            }
        }
        components
    }
}
