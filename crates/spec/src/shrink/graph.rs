//! Taking vertices out of a graph, so that a tree stays a tree and a connected graph connected.

use std::collections::HashSet;

use super::edit::{Cut, Edit};
use crate::column::Column;
use crate::expr::Expr;
use crate::model::{Kind, Model, Rule, VarId};
use crate::replay::{Visitor, replay};
use crate::state::State;
use crate::structure::{Parts, Property, Structure, edges};

/// One graph of an input.
pub(super) struct Found {
    ends: [VarId; 2],
    /// Where its edges start in the columns of the ends.
    starts: [usize; 2],
    edges: Vec<[usize; 2]>,
    vertices: usize,
    connected: bool,
    /// The variable that counts the edges, and which of its values.
    edge_count: Option<(VarId, usize)>,
}

fn as_graph(rule: &Rule) -> Option<(Property, VarId, [VarId; 2])> {
    let Expr::Structure(structure) = &rule.test else {
        return None;
    };
    let Structure::Graph { property, vertices, ends } = &**structure else {
        return None;
    };
    Some((*property, vertices.as_var()?, *ends))
}

/// The variables that count the vertices of a graph.
pub(super) fn vertex_counts(model: &Model) -> Vec<VarId> {
    model.rules().filter_map(|(_, rule)| Some(as_graph(rule)?.1)).collect()
}

/// The graph, if any, whose vertices a value counts.
pub(super) fn find(model: &Model, columns: &[Column], var: VarId, at: usize) -> Option<Found> {
    struct Finder(VarId, usize, Option<Found>);

    impl Visitor for Finder {
        fn rule(&mut self, state: &mut State, rule: &Rule) {
            let model = state.model;
            let cell = state.cells[self.0];
            let Some((property, _, ends)) =
                as_graph(rule).filter(|graph| graph.1 == self.0 && cell.at == self.1)
            else {
                return;
            };
            let listed = ends.iter().all(|&end| !matches!(model.vars[end].kind, Kind::Index));
            if self.2.is_none() && listed {
                let count = model
                    .nesting(ends[0], model.vars[self.0].block)
                    .next()
                    .and_then(|own| own.count.as_var());
                self.2 = edges(state, ends, cell.value).ok().map(|edges| Found {
                    ends,
                    starts: ends.map(|end| state.cells[end].start),
                    edges,
                    vertices: cell.value as usize,
                    connected: false,
                    edge_count: count
                        .filter(|&count| count != self.0)
                        .map(|count| (count, state.cells[count].at)),
                });
            }
            if let Some(found) =
                self.2.as_mut().filter(|found| ends.iter().all(|end| found.ends.contains(end)))
            {
                found.connected |= matches!(property, Property::Tree | Property::Connected);
            }
        }
    }

    let mut finder = Finder(var, at, None);
    if vertex_counts(model).contains(&var) {
        replay(model, columns, &mut finder);
    }
    finder.2
}

impl Found {
    /// In a connected graph, each vertex that goes is merged into a neighbour. In another, its
    /// edges go with it.
    pub fn without(&self, model: &Model, columns: &[Column], cut: Cut) -> Edit {
        let goes = |vertex: &usize| cut.places.contains(vertex);
        let mut parts = Parts::new(if self.connected { self.vertices } else { 0 });
        for edge in self.edges.iter().filter(|_| self.connected) {
            // A vertex that stays leads its part, and no two of those are merged.
            match edge.map(|end| parts.leader(end)) {
                [u, v] | [v, u] if goes(&u) => _ = parts.join([u, v]),
                _ => {}
            }
        }
        let mut seen: HashSet<_> = self
            .edges
            .iter()
            .filter(|edge| !edge.iter().any(goes))
            .map(|&[u, v]| (u.min(v), u.max(v)))
            .collect();
        let ascending = self.edges.iter().all(|[u, v]| u < v);
        let descending = self.edges.iter().all(|[u, v]| u > v);
        let renumber = |vertex: usize| {
            if vertex < cut.places.end { vertex } else { vertex - cut.places.len() }
        };
        let moved = |edge: &[usize; 2]| {
            if !edge.iter().any(goes) {
                return Some(edge.map(renumber));
            }
            let [u, v] = self.connected.then(|| edge.map(|end| parts.leader(end)))?;
            let ordered = if ascending && u > v || descending && u < v { [v, u] } else { [u, v] };
            (u != v && seen.insert((u.min(v), u.max(v)))).then(|| ordered.map(renumber))
        };
        let edges: Vec<_> = self.edges.iter().map(moved).collect();
        let base = model.base(&self.ends);
        let gone = edges.iter().map(Option::is_none).collect();
        let side = |side: usize| {
            let end = |at: usize| {
                Some(base + (*edges.get(at.checked_sub(self.starts[side])?)?)?[side] as i128)
            };
            (self.ends[side], columns[self.ends[side]].map(|at, value| end(at).unwrap_or(value)))
        };
        let mut changed = vec![side(0), side(1)];
        changed.extend(self.edge_count.map(|(count, place)| {
            (
                count,
                columns[count].map(|at, value| {
                    if at == place { edges.iter().flatten().count() as i128 } else { value }
                }),
            )
        }));
        Edit { columns: changed, cut: Some(Cut { edges: Some((self.ends, gone)), ..cut }) }
    }
}
