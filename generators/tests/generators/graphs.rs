use jurykit_generators::{Edge, Random, TreeShape};

use crate::{all_different, assert_uniform, sorted};

fn undirected(edges: &[Edge]) -> Vec<Edge> {
    sorted(edges.iter().map(|&(u, v)| (u.min(v), u.max(v))).collect())
}

fn is_simple(n: usize, edges: &[Edge]) -> bool {
    let edges = undirected(edges);
    edges.iter().all(|&(u, v)| u < v && v < n) && all_different(edges)
}

fn is_connected(n: usize, edges: &[Edge]) -> bool {
    let mut neighbours = vec![Vec::new(); n];
    for &(u, v) in edges {
        neighbours[u].push(v);
        neighbours[v].push(u);
    }
    let mut seen = vec![false; n];
    let mut stack = Vec::from_iter(0..n.min(1));
    while let Some(u) = stack.pop() {
        seen[u] = true;
        stack.append(&mut neighbours[u]);
    }
    !seen.contains(&false)
}

fn is_acyclic(n: usize, edges: &[Edge]) -> bool {
    let mut left = edges.to_vec();
    for _ in 0..n {
        let heads: Vec<usize> = left.iter().map(|edge| edge.1).collect();
        left.retain(|edge| heads.contains(&edge.0));
    }
    left.is_empty()
}

#[test]
fn every_shape_is_a_tree_at_every_size() {
    let mut random = Random::new(1);
    for &shape in TreeShape::ALL {
        for n in (0..20).chain([1000]) {
            let edges = random.tree(n, shape);
            assert!(edges.len() == n.saturating_sub(1) && is_connected(n, &edges), "{shape} {n}");
            let parents = random.parents(n, shape);
            assert_eq!(parents.len(), edges.len());
            assert!(parents.iter().zip(1..).all(|(&parent, child)| parent < child));
        }
    }
}

#[test]
fn every_shape_has_its_depth_and_width() {
    for (shape, depth, most_children) in [
        ("uniform", 100..=500, 4..=12),
        ("shallow", 12..=35, 8..=30),
        ("deep", 3800..=4200, 4..=4),
        ("path", 9999..=9999, 1..=1),
        ("star", 1..=1, 9999..=9999),
        ("caterpillar", 4999..=5000, 4..=12),
        ("binary", 13..=13, 2..=2),
        ("broom", 5000..=5000, 5000..=5000),
        ("spider", 100..=100, 100..=100),
    ] {
        let mut depths = vec![0];
        let mut children = vec![0; 10_000];
        for parent in Random::new(1).parents(10_000, shape.parse().unwrap()) {
            depths.push(depths[parent] + 1);
            children[parent] += 1;
        }
        assert!(depth.contains(depths.iter().max().unwrap()), "{shape}");
        assert!(most_children.contains(children.iter().max().unwrap()), "{shape}");
    }
}

#[test]
fn uniform_trees_meet_cayleys_formula() {
    assert_uniform(16, |random| undirected(&random.tree(4, TreeShape::Uniform)));
    assert_uniform(125, |random| undirected(&random.tree(5, TreeShape::Uniform)));
}

#[test]
fn a_tree_hides_its_labels_order_and_directions() {
    assert_uniform(3 * 2 * 4, |random| random.tree(3, TreeShape::Path));
}

#[test]
fn a_graph_is_made_exactly_when_one_exists() {
    let mut random = Random::new(1);
    for n in 0..=10_usize {
        let pairs = n * n.saturating_sub(1) / 2;
        for m in 0..=2 * pairs + 1 {
            let simple = |edges: &[Edge]| edges.len() == m && is_simple(n, edges);
            assert_eq!(random.graph(n, m).ok().map(|e| simple(&e)), (m <= pairs).then_some(true));
            let dag = random.dag(n, m).ok().map(|e| simple(&e) && is_acyclic(n, &e));
            assert_eq!(dag, (m <= pairs).then_some(true));
            let directed = random.directed_graph(n, m).ok().map(|e| {
                e.len() == m && e.iter().all(|&(u, v)| u != v && u.max(v) < n) && all_different(e)
            });
            assert_eq!(directed, (m <= 2 * pairs).then_some(true));
            for &shape in TreeShape::ALL {
                let graph = random.connected_graph(n, m, shape).ok();
                let connected = graph.map(|e| simple(&e) && is_connected(n, &e));
                assert_eq!(connected, (n <= m + 1 && m <= pairs).then_some(true));
            }
        }
    }
}

#[test]
fn a_bipartite_graph_joins_its_sides() {
    let mut random = Random::new(1);
    let complete = sorted(random.bipartite_graph(2, 3, 6).unwrap());
    assert_eq!(complete, [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)]);
    assert_eq!(random.bipartite_graph(5, 0, 0), Ok(vec![]));
    assert!(random.bipartite_graph(2, 3, 7).is_err());
}

#[test]
fn graphs_are_uniform() {
    assert_uniform(15, |random| undirected(&random.graph(4, 2).unwrap()));
    assert_uniform(15, |random| sorted(random.directed_graph(3, 2).unwrap()));
    assert_uniform(15, |random| sorted(random.bipartite_graph(2, 3, 2).unwrap()));
    assert_uniform(6, |random| sorted(random.dag(3, 3).unwrap()));
}

#[test]
fn sparse_and_complete_graphs_are_made_at_full_size() {
    for (n, m) in [(100_000, 200_000), (632, 632 * 631 / 2)] {
        let edges = Random::new(1).connected_graph(n, m, TreeShape::Uniform).unwrap();
        assert!(edges.len() == m && is_simple(n, &edges) && is_connected(n, &edges));
    }
    assert!(is_simple(usize::MAX, &Random::new(1).graph(usize::MAX, 100).unwrap()));
}

#[test]
fn an_impossible_graph_says_what_is_possible() {
    let error = Random::new(1).dag(10, 46).unwrap_err().to_string();
    assert_eq!(error, "a simple acyclic graph on 10 vertices has at most 45 edges, not 46");
}
