//! The kinds of stress case, and the list of edge cases.

use jurykit_generators::TreeShape;

use crate::bounds::{Layout, Plan, SequencePlan};
use crate::model::{Expr, FreeShape, Kind, ListShape, Model, Shape};

/// How the size is shared among the variables that decide it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Counts {
    Varied,
    Least,
    /// Each takes all it can: the most test cases, one column, a sparse graph.
    FirstTakesAll,
    /// Each leaves all it can to the last: one row.
    LastTakesAll,
    /// One test case, as square as can be: a complete graph.
    Square,
    /// One test case, with all its counts large.
    Large,
    /// Each takes all it can while the later ones can still be at their bounds: the widest rows, and
    /// as many of those as fit.
    Corner,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(in crate::generate) counts: Counts,
    /// The shape of all that has none pinned; `None` to pick shapes at random.
    pub shape: Option<Shape>,
}

impl Style {
    pub const VARIED: Self = Self { counts: Counts::Varied, shape: None };
}

/// With fewer different values, no hash table or sort can be made slow.
const LEAST_RANGE_OF_KEYS: i128 = 10_000;

const LEAST: Shape = Shape::Free(FreeShape::Least);
const GREATEST: Shape = Shape::Free(FreeShape::Greatest);

const fn edge(counts: Counts, shape: Shape) -> Style {
    Style { counts, shape: Some(shape) }
}

/// The first is the smallest input. A suite that has no room for all takes the earlier ones.
const EDGES: [Style; 28] = [
    edge(Counts::Least, LEAST),
    edge(Counts::Least, GREATEST),
    edge(Counts::Large, GREATEST),
    edge(Counts::Large, LEAST),
    edge(Counts::Large, Shape::Uniform),
    edge(Counts::Large, Shape::Tree(TreeShape::Path)),
    edge(Counts::Large, Shape::Tree(TreeShape::Star)),
    edge(Counts::Corner, Shape::Uniform),
    edge(Counts::FirstTakesAll, Shape::Uniform),
    edge(Counts::LastTakesAll, Shape::Uniform),
    edge(Counts::Square, Shape::Uniform),
    edge(Counts::Large, Shape::Equal),
    edge(Counts::Large, Shape::Sorted),
    edge(Counts::Large, Shape::Reversed),
    edge(Counts::Large, Shape::List(ListShape::AntiMap, 0)),
    edge(Counts::Large, Shape::List(ListShape::AntiDict, 0)),
    edge(Counts::Large, Shape::List(ListShape::AntiSort, 0)),
    edge(Counts::Large, Shape::List(ListShape::ThueMorse, 0)),
    edge(Counts::Large, Shape::Extreme),
    edge(Counts::Large, Shape::Few),
    edge(Counts::Large, Shape::Small),
    edge(Counts::Large, Shape::Powers),
    edge(Counts::FirstTakesAll, GREATEST),
    edge(Counts::FirstTakesAll, LEAST),
    edge(Counts::Large, Shape::Palindrome),
    edge(Counts::Large, Shape::Tree(TreeShape::Caterpillar)),
    edge(Counts::Large, Shape::Tree(TreeShape::Binary)),
    edge(Counts::Corner, GREATEST),
];

/// The edge cases that have something to act on in a spec.
pub(crate) fn edge_styles(model: &Model, plan: &Plan) -> impl Iterator<Item = Style> {
    let has_string = model.vars.iter().any(|var| var.pattern().is_some());
    let has_list_of_keys = (0..model.vars.len()).any(|var| {
        let is_number = matches!(model.vars[var].kind, Kind::Number(_));
        let is_wide = plan.span(model, &Expr::Var(var)).high >= LEAST_RANGE_OF_KEYS;
        is_number && is_wide && model.list_of(var).is_some()
    });
    let has_graph = plan.sequences.iter().any(makes_a_graph);
    let has_joint_bound = plan.has_joint_bound();
    EDGES.into_iter().filter(move |style| match style.shape {
        _ if style.counts == Counts::Corner => has_joint_bound,
        Some(Shape::Palindrome | Shape::List(ListShape::ThueMorse, _)) => has_string,
        Some(Shape::List(..)) => has_list_of_keys,
        Some(Shape::Tree(_)) => has_graph,
        _ => true,
    })
}

fn makes_a_graph(sequence: &SequencePlan) -> bool {
    sequence.members.iter().any(|member| member.is_parent)
        || sequence.layouts.iter().any(|layout| matches!(layout, Layout::Graph(_)))
}
