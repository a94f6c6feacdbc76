//! Conditions on whole lists: distinct, sorted, and the kinds of graph.

use std::cmp::Ordering;

use crate::error::Fault;
use crate::expr::Expr;
use crate::model::VarId;
use crate::state::State;

#[derive(Debug, PartialEq)]
pub(crate) enum Structure {
    /// No two places agree in all of these lists.
    Distinct(Vec<VarId>),
    Sorted {
        list: VarId,
        descending: bool,
    },
    Graph {
        property: Property,
        vertices: Expr,
        ends: [VarId; 2],
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Tree,
    Connected,
    /// No loop, and no two edges between the same vertices.
    Simple,
    Dag,
}

impl Property {
    pub const ALL: [Self; 4] = [Self::Tree, Self::Connected, Self::Simple, Self::Dag];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tree => "tree",
            Self::Connected => "connected",
            Self::Simple => "simple",
            Self::Dag => "dag",
        }
    }
}

/// A broken structure, with the place in its lists that shows it, if one does.
type Broken = Option<usize>;

impl Structure {
    pub fn lists(&self) -> &[VarId] {
        match self {
            Self::Distinct(lists) => lists,
            Self::Sorted { list, .. } => std::slice::from_ref(list),
            Self::Graph { ends, .. } => ends,
        }
    }

    pub fn holds(&self, state: &mut State) -> Result<bool, Fault> {
        let vertices = match self {
            Self::Graph { vertices, .. } => state.eval(vertices)?,
            _ => 0,
        };
        let lists = self.lists();
        let count = lists.iter().map(|&list| state.list(list).len()).min().unwrap_or(0);
        let compare = |a: usize, b: usize| {
            let mut orders = lists.iter().map(|&list| {
                let start = state.cells[list].start;
                state.columns[list].compare(start + a, start + b)
            });
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        };
        let outcome = match self {
            Self::Distinct(_) => no_repeat(count, compare),
            Self::Sorted { descending, .. } => {
                let wrong = if *descending { Ordering::Less } else { Ordering::Greater };
                none((1..count).find(|&at| compare(at - 1, at) == wrong))
            }
            Self::Graph { property, ends, .. } => {
                edges(state, *ends, vertices).and_then(|edges| graph(*property, vertices, &edges))
            }
        };
        if let Err(Some(place)) = outcome {
            state.culprit = Some((lists[0], state.cells[lists[0]].start + place));
        }
        Ok(outcome.is_ok())
    }
}

fn none(culprit: Option<usize>) -> Result<(), Broken> {
    culprit.map_or(Ok(()), |place| Err(Some(place)))
}

fn no_repeat(count: usize, compare: impl Fn(usize, usize) -> Ordering) -> Result<(), Broken> {
    let mut places: Vec<u32> = (0..count as u32).collect();
    places.sort_unstable_by(|&a, &b| compare(a as usize, b as usize).then(a.cmp(&b)));
    let repeats = places.windows(2).map(|pair| (pair[0] as usize, pair[1] as usize));
    none(repeats.filter(|&(a, b)| compare(a, b).is_eq()).map(|(_, later)| later).min())
}

/// The edges, with vertices counted from 0.
pub(crate) fn edges(
    state: &State,
    ends: [VarId; 2],
    vertices: i128,
) -> Result<Vec<[usize; 2]>, Broken> {
    let base = state.model.base(&ends);
    let vertex = |list: VarId, at: usize| {
        let vertex = state.columns[list].get(at) - base;
        usize::try_from(vertex).ok().filter(|_| vertex < vertices)
    };
    let places = state.list(ends[0]).zip(state.list(ends[1])).enumerate();
    places
        .map(|(edge, (u, v))| {
            vertex(ends[0], u).zip(vertex(ends[1], v)).map(<[usize; 2]>::from).ok_or(Some(edge))
        })
        .collect()
}

fn graph(property: Property, vertices: i128, edges: &[[usize; 2]]) -> Result<(), Broken> {
    match property {
        Property::Simple => {
            none(edges.iter().position(|[u, v]| u == v))?;
            let pair = |at: usize| (edges[at].iter().min(), edges[at].iter().max());
            no_repeat(edges.len(), |a, b| pair(a).cmp(&pair(b)))
        }
        Property::Dag => is_acyclic(edges).then_some(()).ok_or(None),
        Property::Tree | Property::Connected => {
            let needed = vertices.max(1) - 1;
            if (edges.len() as i128) < needed {
                return Err(None);
            }
            let mut parts = Parts::new(needed as usize + 1);
            let spare: Vec<_> = (0..edges.len()).filter(|&at| !parts.join(edges[at])).collect();
            none(spare.first().copied().filter(|_| property == Property::Tree))?;
            (edges.len() - spare.len() == needed as usize).then_some(()).ok_or(None)
        }
    }
}

/// Kahn's algorithm, on the vertices that have an edge: the others may be very many.
fn is_acyclic(edges: &[[usize; 2]]) -> bool {
    let mut used = edges.concat();
    used.sort_unstable();
    used.dedup();
    let rank = |vertex: usize| used.partition_point(|&other| other < vertex);
    let mut edges: Vec<_> = edges.iter().map(|edge| edge.map(rank)).collect();
    edges.sort_unstable();
    let mut entering = vec![0; used.len()];
    edges.iter().for_each(|&[_, to]| entering[to] += 1);
    let mut ready: Vec<_> = (0..used.len()).filter(|&vertex| entering[vertex] == 0).collect();
    while let Some(vertex) = ready.pop() {
        let leaving = &edges[edges.partition_point(|edge| edge[0] < vertex)..];
        for &[_, to] in leaving.iter().take_while(|edge| edge[0] == vertex) {
            entering[to] -= 1;
            if entering[to] == 0 {
                ready.push(to);
            }
        }
    }
    entering.iter().all(|&count| count == 0)
}

/// Disjoint sets of vertices.
pub(crate) struct Parts(Vec<usize>);

impl Parts {
    pub fn new(vertices: usize) -> Self {
        Self((0..vertices).collect())
    }

    pub fn leader(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Puts the set of the first end under the leader of the second. False if they were one.
    pub fn join(&mut self, edge: [usize; 2]) -> bool {
        let [from, to] = edge.map(|end| self.leader(end));
        self.0[from] = to;
        from != to
    }
}
