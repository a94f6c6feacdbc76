//! Graphs whose shape, labels and order of edges are all chosen. Vertices count from 0 here.

use std::collections::HashSet;

use jurykit_generators::{Edge, Random};

use super::variant::VariantChoices;
use crate::model::{NetworkShape, Variant};

/// What is asked of one graph. It comes out simple.
pub(super) struct NetworkRequest {
    pub shape: NetworkShape,
    pub variant: Variant,
    pub vertices: usize,
    pub edges: usize,
    pub is_connected: bool,
    pub is_acyclic: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Sequencing {
    AsBuilt,
    Backwards,
    Shuffled,
}

const SEQUENCINGS: [Sequencing; 3] =
    [Sequencing::AsBuilt, Sequencing::Backwards, Sequencing::Shuffled];

impl Sequencing {
    fn apply<T>(self, items: &mut [T], random: &mut Random) {
        match self {
            Self::AsBuilt => {}
            Self::Backwards => items.reverse(),
            Self::Shuffled => random.shuffle(items),
        }
    }
}

impl NetworkRequest {
    /// Gives fewer edges than were asked for only if the graph is then complete.
    pub fn draw(&self, random: &mut Random) -> Vec<Edge> {
        let choices = &mut VariantChoices::of(self.variant);
        let mut edges = self.build(choices, random);
        let Some(used) = edges.iter().map(|&(_, later)| later + 1).max() else {
            return edges;
        };
        // Weights follow the order of the edges, so this lets each kind of edge have its own.
        if choices.pick(&[false, true]) {
            edges.sort_by_key(|&(earlier, later)| later - earlier > 1);
        }
        choices.pick(&SEQUENCINGS).apply(&mut edges, random);

        let labels = self.labels(used, choices, random);
        let turned_halves = choices.pick(&[0, 0, 0, 2, if self.is_acyclic { 2 } else { 1 }]);
        let labelled = |(earlier, later): Edge| {
            let closes_cycle =
                self.shape == NetworkShape::Cycle && !self.is_acyclic && later - earlier > 1;
            match random.chance(turned_halves, 2) == closes_cycle {
                true => (labels[earlier], labels[later]),
                false => (labels[later], labels[earlier]),
            }
        };
        edges.into_iter().map(labelled).collect()
    }

    /// Each edge leads to a later vertex. With too few edges for all vertices, the last are left
    /// out or, if they must be connected, get one edge each.
    fn build(&self, choices: &mut VariantChoices, random: &mut Random) -> Vec<Edge> {
        let most_used = self.edges + usize::from(self.shape != NetworkShape::Cycle);
        let vertices = if self.is_connected { self.vertices } else { self.vertices.min(most_used) };
        let width = choices.length_within(vertices);
        let parents = match self.shape {
            NetworkShape::Tree(tree) => random.parents(vertices, tree),
            _ => Vec::new(),
        };
        let mut edges = Vec::new();
        for vertex in 1..vertices {
            let earlier = match self.shape {
                NetworkShape::Tree(_) => vec![parents[vertex - 1]],
                NetworkShape::Cycle if vertex + 1 < vertices => vec![vertex - 1],
                NetworkShape::Cycle | NetworkShape::Fan if vertex == 1 => vec![0],
                NetworkShape::Cycle | NetworkShape::Fan => vec![vertex - 1, 0],
                NetworkShape::Grid if vertex < width => vec![vertex - 1],
                NetworkShape::Grid if vertex % width == 0 => vec![vertex - width],
                NetworkShape::Grid => vec![vertex - 1, vertex - width],
                NetworkShape::Layers if vertex <= width => vec![0],
                NetworkShape::Layers => {
                    let start_of_layer = vertex - (vertex - 1) % width;
                    let room = self.room(edges.len(), vertex);
                    (start_of_layer - width..start_of_layer).rev().take(room).collect()
                }
            };
            let room = self.room(edges.len(), vertex);
            edges.extend(earlier.into_iter().take(room).map(|earlier| (earlier, vertex)));
        }
        self.fill_up(&mut edges, vertices);
        edges
    }

    /// How many edges may still lead to `vertex`.
    fn room(&self, edges_so_far: usize, vertex: usize) -> usize {
        let reserved = if self.is_connected { self.vertices - 1 - vertex } else { 0 };
        self.edges.saturating_sub(edges_so_far + reserved)
    }

    /// Further edges join vertices that were built close together, which hides the shape least.
    fn fill_up(&self, edges: &mut Vec<Edge>, vertices: usize) {
        let missing = self.edges.saturating_sub(edges.len());
        if missing > 0 {
            let known: HashSet<Edge> = edges.iter().copied().collect();
            let spanning = |distance| (distance..vertices).map(move |to| (to - distance, to));
            let further = (1..vertices).flat_map(spanning).filter(|edge| !known.contains(edge));
            edges.extend(further.take(missing));
        }
    }

    /// Statements ask for the way from the first label to the last, or to the second. So those go
    /// to the vertices that were built first and last, which are far apart.
    fn labels(&self, used: usize, choices: &mut VariantChoices, random: &mut Random) -> Vec<usize> {
        let last = self.vertices - 1;
        let mut labels: Vec<usize> = (0..used - 1).chain([last]).collect();
        choices.pick(&SEQUENCINGS).apply(&mut labels, random);
        let ends = choices.pick(&[Some([0, last]), Some([0, 1]), Some([last, 0]), None]);
        for (vertex, label) in [0, used - 1].into_iter().zip(ends.into_iter().flatten()) {
            match labels.iter().position(|&known| known == label) {
                Some(holder) => labels.swap(vertex, holder),
                None => labels[vertex] = label,
            }
        }
        labels
    }
}
