//! Drawing all the edges of a graph ahead.

use jurykit_generators::{Edge, TreeShape};

use super::dead_end::{DeadEnd, Step};
use super::generator::Generator;
use crate::bounds::GraphLayout;
use crate::direction::Order;
use crate::ids::VarId;
use crate::model::Kind;

/// What is asked of one graph, with its counts known.
struct GraphRequest<'a> {
    layout: &'a GraphLayout,
    vertices: usize,
    edges: usize,
    tree_shape: Option<TreeShape>,
}

impl Generator<'_> {
    pub(super) fn predraw_graph(&mut self, layout: &GraphLayout) -> Step {
        let request = GraphRequest {
            layout,
            vertices: self.eval_count(&layout.vertices)?,
            edges: self.eval_count(&layout.edges)?,
            tree_shape: layout.ends.iter().find_map(|&end| self.vars[end].shape.tree),
        };
        let is_index = |var: VarId| matches!(self.model.vars[var].kind, Kind::Index);
        match layout.ends {
            [index, parent] | [parent, index] if is_index(index) => {
                self.predraw_parents(&request, index, parent)
            }
            _ => self.predraw_edges(&request),
        }
    }

    /// For a tree whose edges join each value of an index to its parent.
    fn predraw_parents(&mut self, request: &GraphRequest, index: VarId, parent: VarId) -> Step {
        let base = self.model.base(&request.layout.ends);
        // The root is the one vertex that the index leaves out: the first or the last.
        let is_root_last = self.eval(&self.model.vars[index].low)? == base;
        let shape = request.tree_shape.unwrap_or(TreeShape::Uniform);
        // Here the root is 0, and each parent comes before its child.
        let parents = self.random.parents(request.vertices, shape);

        let mut labels: Vec<usize> = (0..request.vertices.max(1)).collect();
        if is_root_last {
            labels.reverse();
        }
        if request.layout.order_of_ends.is_none() {
            self.random.shuffle(&mut labels[1..]);
        }
        let first_child = if is_root_last { 0 } else { 1 };
        let mut parents_by_label = vec![0; parents.len()];
        for (parent, child) in parents.into_iter().zip(1..) {
            parents_by_label[labels[child] - first_child] = labels[parent];
        }
        self.predraw_vertices(parent, base, parents_by_label);
        Ok(())
    }

    fn predraw_edges(&mut self, request: &GraphRequest) -> Step {
        let layout = request.layout;
        let base = self.model.base(&layout.ends);
        let mut edges = self.draw_edges(request).ok_or(DeadEnd::no_value(layout.ends[0]))?;
        self.random.shuffle(&mut edges);
        for (side, var) in layout.ends.into_iter().enumerate() {
            let vertex = |edge| base + oriented(edge, layout.order_of_ends)[side] as i128;
            self.predraw(var, edges.iter().map(|edge| edge.map(vertex)).collect());
        }
        Ok(())
    }

    /// A simple graph, and `None` for each further edge, which may be anything.
    fn draw_edges(&mut self, request: &GraphRequest) -> Option<Vec<Option<Edge>>> {
        let GraphRequest { layout, vertices, edges: count, tree_shape } = *request;
        let edges_of_tree = vertices.saturating_sub(1);
        // To show the shape of a tree, a graph is made connected even if no rule says so.
        let is_connected = layout.is_connected || (tree_shape.is_some() && count >= edges_of_tree);

        let mut simple_count = count.min(vertices * edges_of_tree / 2);
        if !layout.is_simple {
            let least = simple_count.min(if is_connected { edges_of_tree } else { 1 });
            simple_count = self.strategy.simple_edges(least, simple_count, &mut self.random);
        }
        let simple = if is_connected {
            let shape = tree_shape.unwrap_or(TreeShape::Uniform);
            self.random.connected_graph(vertices, simple_count, shape)
        } else {
            self.random.graph(vertices, simple_count)
        };
        let mut edges = simple.ok()?;

        if layout.is_acyclic && simple_count > 0 {
            self.point_one_way(&mut edges, vertices);
            // Any other edge might close a cycle, but a copy of one cannot.
            for _ in simple_count..count {
                edges.push(*self.random.pick(&edges[..simple_count]));
            }
        }
        let mut edges: Vec<_> = edges.into_iter().map(Some).collect();
        edges.resize(count, None);
        Some(edges)
    }

    /// Turns each edge to follow one random order of the vertices, so that there is no cycle.
    fn point_one_way(&mut self, edges: &mut [Edge], vertices: usize) {
        let rank = self.random.permutation(vertices);
        for (from, to) in edges {
            if rank[*from] > rank[*to] {
                std::mem::swap(from, to);
            }
        }
    }
}

fn oriented((u, v): Edge, order: Option<Order>) -> [usize; 2] {
    match order {
        None => [u, v],
        Some(Order::Ascending) => [u.min(v), u.max(v)],
        Some(Order::Descending) => [u.max(v), u.min(v)],
    }
}
