//! Drawing all the edges of a graph at once. Vertices count from 0 here.

use jurykit_generators::{Edge, Random, TreeShape};

use super::network::NetworkRequest;
use super::strategy::Strategy;
use crate::bounds::GraphLayout;
use crate::model::{End, Order, Shape};

/// What is asked of one graph, with its counts known.
pub(super) struct GraphRequest<'a> {
    pub layout: &'a GraphLayout,
    pub vertices: usize,
    pub edges: usize,
    pub tree_shape: Option<TreeShape>,
    /// That of the first ends. It counts only if it is a network.
    pub shape: Shape,
}

impl GraphRequest<'_> {
    /// For a tree whose root is the first or the last vertex: the parent of each other vertex.
    pub fn draw_parents(&self, root: End, random: &mut Random) -> Vec<usize> {
        // Here the root is 0, and each parent comes before its child.
        let parents = random.parents(self.vertices, self.tree_shape.unwrap_or(TreeShape::Uniform));

        let mut labels: Vec<usize> = (0..self.vertices.max(1)).collect();
        if root == End::High {
            labels.reverse();
        }
        if self.layout.order_of_ends.is_none() {
            random.shuffle(&mut labels[1..]);
        }
        let first_child = root.pick(1, 0);
        let mut parents_by_label = vec![0; parents.len()];
        for (parent, child) in parents.into_iter().zip(1..) {
            parents_by_label[labels[child] - first_child] = labels[parent];
        }
        parents_by_label
    }

    /// The edges, if there can be so many. Those that are `None` may be anything.
    pub fn draw_edges(
        &self,
        strategy: &dyn Strategy,
        random: &mut Random,
    ) -> Option<Vec<Option<[usize; 2]>>> {
        let network = self.network(random);
        let is_arranged = network.is_some();
        let mut edges = network.or_else(|| self.simple_graph(strategy, random))?;
        let simple_count = edges.len();
        if self.layout.is_acyclic && simple_count > 0 {
            if !is_arranged {
                point_one_way(&mut edges, self.vertices, random);
            }
            // Any other edge might close a cycle, but a copy of one cannot.
            for _ in simple_count..self.edges {
                edges.push(*random.pick(&edges[..simple_count]));
            }
        }
        let order = self.layout.order_of_ends;
        let mut edges: Vec<_> = edges.into_iter().map(|edge| Some(oriented(edge, order))).collect();
        edges.resize(self.edges, None);
        if !is_arranged {
            random.shuffle(&mut edges);
        }
        Some(edges)
    }

    fn network(&self, random: &mut Random) -> Option<Vec<Edge>> {
        let Shape::Network(shape, variant) = self.shape else { return None };
        let Self { layout, vertices, edges, .. } = *self;
        let GraphLayout { is_connected, is_acyclic, .. } = *layout;
        let request = NetworkRequest { shape, variant, vertices, edges, is_connected, is_acyclic };
        Some(request.draw(random))
    }

    /// As many of the edges as are to be neither loops nor repeats.
    fn simple_graph(&self, strategy: &dyn Strategy, random: &mut Random) -> Option<Vec<Edge>> {
        let edges_of_tree = self.vertices.saturating_sub(1);
        // To show the shape of a tree, a graph is made connected even if no rule says so.
        let shows_a_tree = self.tree_shape.is_some() && self.edges >= edges_of_tree;
        let is_connected = self.layout.is_connected || shows_a_tree;

        let mut count = self.edges.min(self.vertices * edges_of_tree / 2);
        if !self.layout.is_simple {
            let least = count.min(if is_connected { edges_of_tree } else { 1 });
            count = strategy.simple_edges(least, count, random);
        }
        if is_connected {
            let shape = self.tree_shape.unwrap_or(TreeShape::Uniform);
            random.connected_graph(self.vertices, count, shape).ok()
        } else {
            random.graph(self.vertices, count).ok()
        }
    }
}

/// Turns each edge to follow one random order of the vertices, so that there is no cycle.
fn point_one_way(edges: &mut [Edge], vertices: usize, random: &mut Random) {
    let rank = random.permutation(vertices);
    for (from, to) in edges {
        if rank[*from] > rank[*to] {
            std::mem::swap(from, to);
        }
    }
}

pub(super) fn oriented((u, v): Edge, order: Option<Order>) -> [usize; 2] {
    match order {
        None => [u, v],
        Some(Order::Ascending) => [u.min(v), u.max(v)],
        Some(Order::Descending) => [u.max(v), u.min(v)],
    }
}
