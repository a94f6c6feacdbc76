//! Laying out the edges of a graph before they are drawn.

use jurykit_generators::{Edge, TreeShape};

use super::plan::Plan;
use super::{Dead, Maker, Step};
use crate::expr::Expr;
use crate::model::{Kind, VarId};
use crate::structure::Property;

/// All that the rules ask of one pair of lists.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub properties: Vec<Property>,
    pub ends: [VarId; 2],
    pub vertices: Expr,
    pub edges: Expr,
    /// Whether the first end is the greater, if the bounds say which is.
    descending: Option<bool>,
}

impl Graph {
    pub fn new(
        plan: &Plan,
        property: Property,
        vertices: Expr,
        edges: Expr,
        ends: [VarId; 2],
    ) -> Self {
        let [u, v] = ends;
        let below = |a: VarId, b: VarId| plan.draws[b].low.uses(a) || plan.draws[a].high.uses(b);
        let descending = (below(u, v) != below(v, u)).then(|| below(v, u));
        Self { properties: vec![property], ends, vertices, edges, descending }
    }

    fn is(&self, property: Property) -> bool {
        self.properties.contains(&property)
    }
}

impl Maker<'_> {
    pub(super) fn lay_out_graph(&mut self, graph: &Graph) -> Step {
        let [n, m] = [self.amount(&graph.vertices)?, self.amount(&graph.edges)?];
        let base = self.model.base(&graph.ends);
        let shape = graph.ends.iter().find_map(|&end| self.manners[end].tree);
        let index =
            graph.ends.iter().position(|&end| matches!(self.model.vars[end].kind, Kind::Index));
        if let Some(index) = index {
            let first = self.eval(&self.model.vars[graph.ends[index]].low)?;
            let parents = self.rooted(n, shape, first == base, graph.descending.is_some());
            self.wish(
                graph.ends[1 - index],
                parents.into_iter().map(|parent| Some(base + parent as i128)),
            );
            return Ok(());
        }
        let mut edges = self.edges(graph, n, m, shape).ok_or(Dead::no_value(graph.ends[0]))?;
        self.random.shuffle(&mut edges);
        for (side, end) in graph.ends.into_iter().enumerate() {
            let vertex = |(u, v): Edge| match graph.descending {
                Some(descending) if descending == (u < v) => [v, u][side],
                _ => [u, v][side],
            };
            self.wish(end, edges.iter().map(|edge| edge.map(|edge| base + vertex(edge) as i128)));
        }
        Ok(())
    }

    /// The parents of all vertices but the first or, if `root_last`, the last.
    fn rooted(
        &mut self,
        n: usize,
        shape: Option<TreeShape>,
        root_last: bool,
        ordered: bool,
    ) -> Vec<usize> {
        let parents = self.random.parents(n, shape.unwrap_or(TreeShape::Uniform));
        let mut label: Vec<usize> = (0..n.max(1)).collect();
        if root_last {
            label.reverse();
        }
        if !ordered {
            self.random.shuffle(&mut label[1..]);
        }
        let mut by_label = vec![0; parents.len()];
        for (parent, child) in parents.into_iter().zip(1..) {
            by_label[label[child] - usize::from(!root_last)] = label[parent];
        }
        by_label
    }

    /// A simple graph, and `None` for each further edge, which may be anything.
    fn edges(
        &mut self,
        graph: &Graph,
        n: usize,
        m: usize,
        shape: Option<TreeShape>,
    ) -> Option<Vec<Option<Edge>>> {
        let spanning = n.saturating_sub(1);
        let connected = graph.is(Property::Tree)
            || graph.is(Property::Connected)
            || shape.is_some() && m >= spanning;
        let mut plain = m.min(n * spanning / 2);
        if !graph.is(Property::Simple) && self.shape.is_none() && self.random.chance(1, 2) {
            plain = self.random.int(plain.min(if connected { spanning } else { 1 })..=plain);
        }
        let edges = match connected {
            true => self.random.connected_graph(n, plain, shape.unwrap_or(TreeShape::Uniform)),
            false => self.random.graph(n, plain),
        };
        let mut edges: Vec<_> = edges.ok()?.into_iter().map(Some).collect();
        if graph.is(Property::Dag) && plain > 0 {
            let rank = self.random.permutation(n);
            for (u, v) in edges.iter_mut().flatten().filter(|(u, v)| rank[*u] > rank[*v]) {
                std::mem::swap(u, v);
            }
            for _ in plain..m {
                edges.push(*self.random.pick(&edges[..plain]));
            }
        }
        edges.resize(m, None);
        Some(edges)
    }
}
