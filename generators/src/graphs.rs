//! Graphs without loops or repeated edges.
//!
//! Each numbers the edges that it may use and draws distinct numbers, so a complete graph costs
//! no more for each edge than a sparse one.

use crate::error::{check_size, ensure};
use crate::{Edge, Error, Random, TreeShape};

impl Random {
    /// Draws a uniform simple graph with `n` vertices and `m` edges, in expected O(m).
    ///
    /// The edges and their ends come in random order.
    ///
    /// # Errors
    /// If `m` exceeds n(n − 1)/2.
    pub fn graph(&mut self, n: usize, m: usize) -> Result<Vec<Edge>, Error> {
        let numbers = self.edge_numbers("a simple graph", n, m, pairs(n))?;
        Ok(numbers.into_iter().map(|number| self.either_way(pair(number))).collect())
    }

    /// Draws a connected simple graph with `n` vertices and `m` edges, in expected O(m).
    ///
    /// It is a spanning tree of the given shape and a uniform choice of further edges, with the
    /// labels, the edges and their ends in random order. That is not uniform over connected
    /// graphs: those with many spanning trees come up more often.
    ///
    /// ```
    /// use jurykit_generators::{Random, TreeShape};
    ///
    /// // A long path with a few short cuts.
    /// let edges = Random::new(1).connected_graph(1000, 1005, TreeShape::Path)?;
    /// assert_eq!(edges.len(), 1005);
    /// # Ok::<(), jurykit_generators::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `m` is below n − 1 or above n(n − 1)/2.
    pub fn connected_graph(
        &mut self,
        n: usize,
        m: usize,
        shape: TreeShape,
    ) -> Result<Vec<Edge>, Error> {
        let least = n.saturating_sub(1);
        let most = pairs(n);
        ensure!(
            least <= m && m as u128 <= most,
            "a connected simple graph on {n} vertices has {least} to {most} edges, not {m}"
        );
        check_size(m, "edges")?;
        let parents = self.parents(n, shape);
        let mut edges: Vec<Edge> = parents.iter().copied().zip(1..).collect();
        // Each vertex may still be joined to every earlier one but its parent, which makes as
        // many choices as a graph with one vertex fewer has.
        for number in self.edge_numbers("a graph", least, m - least, pairs(least))? {
            let (u, v) = pair(number);
            edges.push((u + usize::from(u >= parents[v]), v + 1));
        }
        self.disguise(n, &mut edges);
        Ok(edges)
    }

    /// Draws a uniform bipartite graph with `m` edges in random order, in expected O(m).
    ///
    /// Each side counts from 0: an edge is a vertex of `0..left` and one of `0..right`.
    ///
    /// # Errors
    /// If `m` exceeds `left · right`.
    pub fn bipartite_graph(
        &mut self,
        left: usize,
        right: usize,
        m: usize,
    ) -> Result<Vec<Edge>, Error> {
        let most = left as u128 * right as u128;
        let numbers =
            self.edge_numbers("a bipartite graph", format!("{left} + {right}"), m, most)?;
        Ok(numbers.into_iter().map(|number| cell(number, right)).collect())
    }

    /// Draws a uniform directed graph with `n` vertices and `m` edges, in expected O(m).
    ///
    /// It has no loops or repeats, but may hold an edge and its reverse.
    ///
    /// # Errors
    /// If `m` exceeds n(n − 1).
    pub fn directed_graph(&mut self, n: usize, m: usize) -> Result<Vec<Edge>, Error> {
        let numbers = self.edge_numbers("a simple directed graph", n, m, 2 * pairs(n))?;
        let edges = numbers.into_iter().map(|number| cell(number, n - 1));
        Ok(edges.map(|(u, v)| (u, v + usize::from(v >= u))).collect())
    }

    /// Draws a directed acyclic graph with `n` vertices and `m` edges, in expected O(n + m).
    ///
    /// It is a uniform simple graph, directed along a hidden uniform order of the vertices.
    ///
    /// # Errors
    /// If `m` exceeds n(n − 1)/2.
    pub fn dag(&mut self, n: usize, m: usize) -> Result<Vec<Edge>, Error> {
        check_size(n, "vertices")?;
        let numbers = self.edge_numbers("a simple acyclic graph", n, m, pairs(n))?;
        let label = self.permutation(n);
        Ok(numbers.into_iter().map(pair).map(|(u, v)| (label[u], label[v])).collect())
    }

    /// Hides how an undirected graph was built: relabels its vertices `0..n`, and puts the edges
    /// and their ends in random order, all uniformly. Takes O(n + edges).
    ///
    /// # Panics
    /// If an edge names a vertex outside `0..n`.
    pub fn disguise(&mut self, n: usize, edges: &mut [Edge]) {
        let label = self.permutation(n);
        for edge in edges.iter_mut() {
            *edge = self.either_way((label[edge.0], label[edge.1]));
        }
        self.shuffle(edges);
    }

    fn either_way(&mut self, (u, v): Edge) -> Edge {
        if self.chance(1, 2) { (u, v) } else { (v, u) }
    }

    fn edge_numbers(
        &mut self,
        graph: &str,
        vertices: impl std::fmt::Display,
        m: usize,
        most: u128,
    ) -> Result<Vec<u128>, Error> {
        ensure!(
            m as u128 <= most,
            "{graph} on {vertices} vertices has at most {most} edges, not {m}"
        );
        check_size(m, "edges")?;
        self.distinct(m, 0..=most.saturating_sub(1))
    }
}

fn pairs(n: usize) -> u128 {
    n as u128 * n.saturating_sub(1) as u128 / 2
}

/// The pair with this number in the order (0, 1), (0, 2), (1, 2), (0, 3), …
fn pair(number: u128) -> Edge {
    let root = (2 * number).isqrt() as usize;
    let v = root + usize::from(pairs(root + 1) <= number);
    ((number - pairs(v)) as usize, v)
}

/// The row and column with this number in a table of the given width.
fn cell(number: u128, width: usize) -> Edge {
    ((number / width as u128) as usize, (number % width as u128) as usize)
}
