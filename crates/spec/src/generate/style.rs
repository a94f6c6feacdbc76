//! The ways in which counts and values can be spread.

use jurykit_generators::TreeShape;

use super::Maker;
use super::layout::Layout;
use super::plan::Plan;
use super::span::Span;
use crate::expr::Expr;
use crate::model::{Model, TOP, VarId};

/// How the values of one variable are spread over its range; for a string, its characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Uniform,
    /// Close to zero, or to the bound that is nearest to it.
    Small,
    /// On either bound.
    Extreme,
    Few,
    Equal,
    /// Powers of two, and their neighbours.
    Powers,
    Sorted,
    Reversed,
    Palindrome,
    Tree(TreeShape),
    Least,
    Greatest,
    NearBounds,
    /// Every order of magnitude alike.
    Spread,
    /// Leaning to one end.
    Skewed,
    /// Small multiples of one large unit that all variables share.
    Multiples(i128),
    /// Taken from another input.
    Borrowed,
}

/// The shapes that a pin can name. What each does is frozen.
const NAMED: [(&str, Shape); 17] = [
    ("uniform", Shape::Uniform),
    ("small", Shape::Small),
    ("extreme", Shape::Extreme),
    ("few", Shape::Few),
    ("equal", Shape::Equal),
    ("powers", Shape::Powers),
    ("sorted", Shape::Sorted),
    ("reversed", Shape::Reversed),
    ("palindrome", Shape::Palindrome),
    ("path", Shape::Tree(TreeShape::Path)),
    ("star", Shape::Tree(TreeShape::Star)),
    ("caterpillar", Shape::Tree(TreeShape::Caterpillar)),
    ("binary", Shape::Tree(TreeShape::Binary)),
    ("broom", Shape::Tree(TreeShape::Broom)),
    ("spider", Shape::Tree(TreeShape::Spider)),
    ("deep", Shape::Tree(TreeShape::Deep)),
    ("shallow", Shape::Tree(TreeShape::Shallow)),
];

/// The shapes of stress cases, with their weights.
const VARIED: [(Shape, u32); 14] = [
    (Shape::Uniform, 12),
    (Shape::Small, 5),
    (Shape::Few, 4),
    (Shape::Skewed, 4),
    (Shape::Spread, 3),
    (Shape::NearBounds, 3),
    (Shape::Extreme, 1),
    (Shape::Equal, 1),
    (Shape::Powers, 2),
    (Shape::Sorted, 1),
    (Shape::Reversed, 1),
    (Shape::Palindrome, 1),
    (Shape::Least, 1),
    (Shape::Greatest, 1),
];

impl Shape {
    pub fn named(name: &str) -> Option<Self> {
        NAMED.iter().find(|named| named.0 == name).map(|named| named.1)
    }

    pub fn names() -> [&'static str; 17] {
        NAMED.map(|named| named.0)
    }

    /// What it is a shape of, if a variable is no such thing.
    pub fn needs(self, model: &Model, var: VarId) -> Option<&'static str> {
        let text = model.vars[var].pattern().is_some();
        let (fits, what) = match self {
            Self::Palindrome => (text, "a string"),
            Self::Tree(_) => (
                model.is_parent(var) || model.graphs().flatten().any(|end| end == var),
                "a graph's ends, or of an array of parents such as `p[i in 2..n]: 1..i-1`",
            ),
            Self::Few | Self::Equal | Self::Sorted | Self::Reversed => (
                text || model.nesting(var, TOP).next().is_some(),
                "a string, an array or a field of a `repeat`",
            ),
            _ => return None,
        };
        (!fits).then_some(what)
    }

    /// Whether it is descending, if it is an order.
    pub(super) fn order(self) -> Option<bool> {
        matches!(self, Self::Sorted | Self::Reversed).then_some(self == Self::Reversed)
    }
}

/// How the size is shared among the variables that decide it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Counts {
    /// Like any other values, with no regard to size.
    Uniform,
    Varied,
    Least,
    /// Each takes all it can: the most tests, one column, a sparse graph.
    First,
    /// Each leaves all it can to the last: one row.
    Last,
    /// One test, as square as can be: a complete graph.
    Square,
    /// One test, with all its counts large.
    Large,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub counts: Counts,
    /// The shape of all that has none pinned; `None` to give each variable its own at random.
    pub shape: Option<Shape>,
}

const fn edge(counts: Counts, shape: Shape) -> Style {
    Style { counts, shape: Some(shape) }
}

pub(crate) const EDGES: [Style; 22] = [
    edge(Counts::Least, Shape::Least),
    edge(Counts::Least, Shape::Greatest),
    edge(Counts::Large, Shape::Greatest),
    edge(Counts::Large, Shape::Least),
    edge(Counts::Large, Shape::Uniform),
    edge(Counts::First, Shape::Uniform),
    edge(Counts::Last, Shape::Uniform),
    edge(Counts::Square, Shape::Uniform),
    edge(Counts::Large, Shape::Equal),
    edge(Counts::Large, Shape::Sorted),
    edge(Counts::Large, Shape::Reversed),
    edge(Counts::Large, Shape::Extreme),
    edge(Counts::Large, Shape::Few),
    edge(Counts::Large, Shape::Small),
    edge(Counts::Large, Shape::Powers),
    edge(Counts::First, Shape::Greatest),
    edge(Counts::First, Shape::Least),
    edge(Counts::Large, Shape::Palindrome),
    edge(Counts::Large, Shape::Tree(TreeShape::Path)),
    edge(Counts::Large, Shape::Tree(TreeShape::Star)),
    edge(Counts::Large, Shape::Tree(TreeShape::Caterpillar)),
    edge(Counts::Large, Shape::Tree(TreeShape::Binary)),
];

impl Style {
    pub const UNIFORM: Self = edge(Counts::Uniform, Shape::Uniform);
    pub const VARIED: Self = Self { counts: Counts::Varied, shape: None };

    /// Whether the spec has anything for this style to act on.
    pub fn suits(self, model: &Model, plan: &Plan) -> bool {
        match self.shape {
            Some(Shape::Palindrome) => model.vars.iter().any(|var| var.pattern().is_some()),
            Some(Shape::Tree(_)) => plan.courses.iter().any(|course| {
                course.members.iter().any(|member| member.parent)
                    || course.layouts.iter().any(|layout| matches!(layout, Layout::Graph(_)))
            }),
            _ => true,
        }
    }
}

/// The shape that a variable has in the current test.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub shape: Shape,
    pub tree: Option<TreeShape>,
    /// From 1 to 8: how few is few, how small is small.
    pub degree: u8,
    /// Where in its column the test began.
    pub anchor: usize,
}

impl Manner {
    pub const PLAIN: Self = Self { shape: Shape::Uniform, tree: None, degree: 1, anchor: 0 };
}

impl Maker<'_> {
    pub(super) fn pick_manners(&mut self, vars: std::ops::Range<VarId>) {
        // Values of different variables, and their sums, seldom meet unless all are small together,
        // or would be but for a common factor.
        let shared = self.shape.or_else(|| match self.random.below(8) {
            0..=1 => Some(Shape::Small),
            2 => Some(Shape::Uniform),
            3 => self.large_unit().map(Shape::Multiples),
            _ => None,
        });
        for var in vars {
            let pinned = self.plan.draws[var].shape;
            let shape = pinned.or(shared).unwrap_or_else(|| *self.random.pick_weighted(&VARIED));
            let tree = match shape {
                Shape::Tree(tree) => Some(tree),
                _ if self.shape.or(pinned).is_none() && self.random.chance(1, 2) => {
                    Some(*self.random.pick(TreeShape::ALL))
                }
                _ => None,
            };
            let degree = if shape == Shape::Uniform { 1 } else { self.random.int(1..=8) };
            self.manners[var] = Manner { shape, tree, degree, anchor: self.state.cells[var].end };
        }
    }

    /// The large bound of some value, or a half or a quarter of it.
    fn large_unit(&mut self) -> Option<i128> {
        let values = self.plan.draws.iter().filter(|draw| draw.sizing.is_none());
        let bounds = values.filter_map(|draw| match draw.high {
            Expr::Const(bound @ 1000..) => Some(bound),
            _ => None,
        });
        let bounds: Vec<_> = bounds.collect();
        (!bounds.is_empty()).then(|| self.random.pick(&bounds) >> self.random.weighted(0..=2, -1))
    }

    /// A retry looks for any value that fits, so it drops the shape.
    pub(super) fn manner(&self, var: VarId) -> Manner {
        if self.retrying { Manner::PLAIN } else { self.manners[var] }
    }

    /// The column and place of a value to repeat, if the shape calls for one.
    pub(super) fn precedent(&mut self, var: VarId) -> Option<(&crate::column::Column, usize)> {
        let manner = self.manner(var);
        let kinds = match manner.shape {
            Shape::Equal => 1,
            Shape::Few => 2 + usize::from(manner.degree % 3),
            Shape::Borrowed => {
                let column = self.lender.get(var).filter(|column| column.len() > 0)?;
                return Some((column, self.random.int(0..=column.len() - 1)));
            }
            _ => return None,
        };
        let column = &self.state.columns[var];
        let lean = -i32::from(manner.degree / 4);
        (column.len() >= manner.anchor + kinds)
            .then(|| (column, manner.anchor + self.random.weighted(0..=kinds - 1, lean)))
    }

    pub(super) fn shaped(&mut self, var: VarId, span: Span) -> i128 {
        match self.precedent(var) {
            Some((column, at)) => column.get(at).clamp(span.low, span.high),
            None => self.spread(self.manner(var), span),
        }
    }

    /// Draws one value of a shape, with no regard to those before it.
    #[inline]
    pub(super) fn spread(&mut self, manner: Manner, Span { low, high }: Span) -> i128 {
        let random = &mut self.random;
        let degree = i128::from(manner.degree);
        let zero = 0.clamp(low, high);
        let around = |centre: i128, by: i128| {
            low.max(centre.saturating_sub(by))..=high.min(centre.saturating_add(by))
        };
        match manner.shape {
            Shape::Least => low,
            Shape::Greatest => high,
            Shape::Extreme => *random.pick(&[low, high]),
            Shape::Small => random.int(around(zero, degree)),
            Shape::Multiples(unit) => {
                let least = -low.saturating_neg().div_euclid(unit);
                let most = high.div_euclid(unit);
                let (unit, least, most) =
                    if least <= most { (unit, least, most) } else { (1, low, high) };
                unit * self.spread(Manner { shape: Shape::Small, ..manner }, Span::new(least, most))
            }
            Shape::NearBounds => {
                let end = if degree % 2 == 0 { high } else { *random.pick(&[low, high]) };
                random.int(around(end, degree))
            }
            Shape::Skewed => {
                random.weighted(low..=high, [-6, -3, -2, -1, 1, 2, 3, 6][degree as usize - 1])
            }
            Shape::Spread | Shape::Powers => {
                let negative = zero == high || zero != low && random.chance(1, 2);
                let far = if negative { low } else { high };
                let mut size = random.log_uniform(zero.unsigned_abs()..=far.unsigned_abs());
                if manner.shape == Shape::Powers {
                    size = (1 << size.max(1).ilog2()) + random.int(0..=2) - 1;
                }
                let size = i128::try_from(size).unwrap_or(i128::MAX);
                (if far < 0 { -size } else { size }).clamp(low, high)
            }
            _ => random.int(low..=high),
        }
    }
}
