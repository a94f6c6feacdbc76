//! `tree`, `connected`, `simple` and `dag`, each of `(n, u, v)`: properties of a list of edges.

use super::construct::{Check, Construct, GraphFacts, ListSite};
use super::structure::Structure;
use super::syntax::{Arguments, Syntax};
use crate::bounds::{Drawn, GraphLayout, Layout, Plan};
use crate::error::{Error, Fault};
use crate::model::{Decimals, Expr, Model, Op, VarId};
use crate::values::{Components, Edge, State, StrayEdge, edges, undirected};

pub(super) const SYNTAX: Syntax = Syntax {
    names: &["tree", "connected", "simple", "dag"],
    parse,
    after_field: None,
    cpp_support: CPP_SUPPORT,
};

#[derive(Debug)]
struct Graph {
    property: Property,
    vertices: Expr,
    ends: [VarId; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Property {
    Tree,
    Connected,
    /// No loop, and no two edges between the same vertices.
    Simple,
    Dag,
}

fn parse(arguments: &mut dyn Arguments) -> Result<Structure, Error> {
    let name = arguments.name().to_owned();
    let property = match name.as_str() {
        "tree" => Property::Tree,
        "connected" => Property::Connected,
        "simple" => Property::Simple,
        _ => Property::Dag,
    };
    let usage =
        format!("write `{name}(n, u, v)`: the number of vertices, then the two lists of ends");
    let vertices = arguments.integer()?;
    arguments.comma().map_err(|error| error.help(&usage))?;
    let lists = arguments.lists()?;
    let holds_integers = |list: VarId| {
        let var = &arguments.model().vars[list];
        !var.is_text() && var.decimals() == Decimals::default()
    };
    if let [u, v] = lists[..]
        && u != v
        && holds_integers(u)
        && holds_integers(v)
    {
        return Ok(Structure::new(Graph { property, vertices, ends: [u, v] }));
    }
    Err(arguments.error(format!("`{name}` takes a number and two lists of integers")).help(usage))
}

impl Graph {
    fn is_connected(&self) -> bool {
        matches!(self.property, Property::Tree | Property::Connected)
    }

    fn add_property_to(&self, layout: &mut GraphLayout) {
        match self.property {
            Property::Tree | Property::Connected => layout.is_connected = true,
            Property::Simple => layout.is_simple = true,
            Property::Dag => layout.is_acyclic = true,
        }
    }

    fn check_connected(&self, vertices: i128, edges: &[Edge]) -> Check {
        let needed = vertices.max(1) - 1;
        // This also keeps a huge number of vertices from being allocated.
        if (edges.len() as i128) < needed {
            return Check::Broken;
        }
        let mut components = Components::new(needed as usize + 1);
        let mut joined = 0;
        for (place, &edge) in edges.iter().enumerate() {
            if components.join(edge) {
                joined += 1;
            } else if self.property == Property::Tree {
                return Check::BrokenAt(place);
            }
        }
        if joined == needed { Check::Holds } else { Check::Broken }
    }
}

impl Construct for Graph {
    fn name(&self) -> &'static str {
        match self.property {
            Property::Tree => "tree",
            Property::Connected => "connected",
            Property::Simple => "simple",
            Property::Dag => "dag",
        }
    }

    fn lists(&self) -> &[VarId] {
        &self.ends
    }

    fn operands(&self) -> &[Expr] {
        std::slice::from_ref(&self.vertices)
    }

    fn check(&self, state: &mut State) -> Result<Check, Fault> {
        let vertices = state.eval(&self.vertices)?;
        let edges = match edges(state, self.ends, vertices) {
            Ok(edges) => edges,
            Err(StrayEdge(place)) => return Ok(Check::BrokenAt(place)),
        };
        Ok(match self.property {
            Property::Tree | Property::Connected => self.check_connected(vertices, &edges),
            Property::Simple => check_simple(&edges),
            Property::Dag => check_acyclic(&edges),
        })
    }

    fn cpp(&self, model: &Model, lists: &[String], operands: &[String]) -> String {
        let base = model.base(&self.ends);
        format!("Graph({}, {}, {base}).is_{}()", operands[0], lists.join(", "), self.name())
    }

    /// The number of edges must suit the number of vertices.
    fn implies(&self, site: &ListSite, _plan: &Plan) -> Expr {
        let edges = site.count.clone();
        let spanning = self.vertices.clone().plus(-1);
        match self.property {
            Property::Tree if edges == spanning => Expr::TRUE,
            Property::Tree => edges.with(Op::Equal, spanning.raised_to(0)),
            Property::Connected => spanning.at_most(edges),
            Property::Simple => {
                let ordered_pairs = self.vertices.clone().with(Op::Mul, spanning);
                edges.at_most(ordered_pairs.with(Op::Div, Expr::Const(2)))
            }
            Property::Dag => {
                let has_no_edge = edges.at_most(Expr::Const(0));
                let has_two_vertices = Expr::Const(1).at_most(spanning);
                has_no_edge.with(Op::Or, has_two_vertices)
            }
        }
    }

    /// All the properties of one pair of lists go into one layout.
    fn lay_out(&self, site: &ListSite, plan: &mut Plan) -> Option<Layout> {
        let edges = site.known_count()?;
        if !site.knows(&self.vertices) {
            return None;
        }
        for end in self.ends {
            plan.draws[end].drawn = Drawn::AsEdgeEnds;
        }
        for layout in &mut plan.sequences[site.outermost.id].layouts {
            if let Layout::Graph(known) = layout
                && self.ends.iter().all(|end| known.ends.contains(end))
            {
                self.add_property_to(known);
                return None;
            }
        }
        let mut layout = GraphLayout {
            ends: self.ends,
            vertices: self.vertices.clone(),
            edges,
            order_of_ends: plan.order_of(self.ends),
            is_connected: false,
            is_simple: false,
            is_acyclic: false,
        };
        self.add_property_to(&mut layout);
        Some(Layout::Graph(layout))
    }

    fn graph(&self) -> Option<GraphFacts<'_>> {
        let is_connected = self.is_connected();
        Some(GraphFacts { vertices: &self.vertices, ends: self.ends, is_connected })
    }
}

fn check_simple(edges: &[Edge]) -> Check {
    match edges.iter().position(|[u, v]| u == v) {
        Some(first_loop) => Check::BrokenAt(first_loop),
        None => {
            Check::no_repeat(edges.len(), |a, b| undirected(edges[a]).cmp(&undirected(edges[b])))
        }
    }
}

/// Kahn's algorithm, on the vertices that have an edge: the others may be very many.
fn check_acyclic(edges: &[Edge]) -> Check {
    let mut used = edges.concat();
    used.sort_unstable();
    used.dedup();
    let rank = |vertex: usize| used.partition_point(|&other| other < vertex);
    let mut edges: Vec<Edge> = edges.iter().map(|edge| edge.map(rank)).collect();
    edges.sort_unstable();

    let mut entering = vec![0; used.len()];
    for &[_, to] in &edges {
        entering[to] += 1;
    }
    let mut ready: Vec<_> = (0..used.len()).filter(|&vertex| entering[vertex] == 0).collect();
    while let Some(vertex) = ready.pop() {
        let first = edges.partition_point(|&[from, _]| from < vertex);
        for &[_, to] in edges[first..].iter().take_while(|&&[from, _]| from == vertex) {
            entering[to] -= 1;
            if entering[to] == 0 {
                ready.push(to);
            }
        }
    }
    if entering.iter().all(|&count| count == 0) { Check::Holds } else { Check::Broken }
}

const CPP_SUPPORT: &str = r"//? Graph(
struct Graph {
    Int vertices;
    size_t edges;
    bool in_range;
    // Edge e leads from ends[2e] to ends[2e + 1]. Only used vertices are numbered.
    vector<size_t> ends;

    Graph(Int n, const vector<Int>& from, const vector<Int>& to, int base)
        : vertices(n), edges(from.size()), in_range(true) {
        vector<Int> all;
        for (size_t e = 0; e < edges; ++e) all.insert(all.end(), {from[e], to[e]});
        for (Int end : all) in_range = in_range && base <= end && end - base < n;
        ends = ranks(all);
    }

    bool is_simple() const {
        std::set<std::pair<size_t, size_t>> seen;
        for (size_t e = 0; e < edges; ++e) {
            size_t u = ends[2 * e], v = ends[2 * e + 1];
            if (u == v || !seen.insert(std::minmax(u, v)).second) return false;
        }
        return in_range;
    }

    bool is_connected() const {
        vector<size_t> leader(ends.size());
        for (size_t v = 0; v < leader.size(); ++v) leader[v] = v;
        auto find = [&](size_t v) -> size_t {
            while (leader[v] != v) v = leader[v] = leader[leader[v]];
            return v;
        };
        Int parts = vertices;
        for (size_t e = 0; e < edges; ++e) {
            size_t u = find(ends[2 * e]), v = find(ends[2 * e + 1]);
            parts.raw -= u != v;
            leader[u] = v;
        }
        return in_range && parts <= 1;
    }

    bool is_tree() const { return is_connected() && (edges == 0 || Int(edges) < vertices); }

    bool is_dag() const {
        vector<vector<size_t>> next(ends.size());
        vector<size_t> entering(ends.size()), ready;
        for (size_t e = 0; e < edges; ++e) {
            next[ends[2 * e]].push_back(ends[2 * e + 1]);
            ++entering[ends[2 * e + 1]];
        }
        for (size_t v = 0; v < next.size(); ++v)
            if (!entering[v]) ready.push_back(v);
        for (size_t done = 0; done < ready.size(); ++done)
            for (size_t v : next[ready[done]])
                if (!--entering[v]) ready.push_back(v);
        return in_range && ready.size() == next.size();
    }
};
";
