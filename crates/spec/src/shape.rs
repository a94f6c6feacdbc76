//! The ways in which the values of a variable can be spread over its range.

use jurykit_generators::TreeShape;

use crate::direction::Order;
use crate::ids::{TOP, VarId};
use crate::model::Model;

/// For a string, a shape acts on its characters.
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
    /// No pin can name these, so no listed test has them.
    Free(FreeShape),
}

/// The shapes that only stress cases have. What they do may change in any release.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FreeShape {
    Least,
    Greatest,
    NearBounds,
    /// Every order of magnitude is as likely as any other.
    AnyMagnitude,
    /// Leaning to one end.
    Skewed,
    /// Small multiples of one large unit that all variables share.
    Multiples(i128),
    /// Taken from another input, the donor.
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

impl Shape {
    pub fn named(name: &str) -> Option<Self> {
        NAMED.into_iter().find(|&(known, _)| known == name).map(|(_, shape)| shape)
    }

    pub fn names() -> Vec<&'static str> {
        NAMED.into_iter().map(|(name, _)| name).collect()
    }

    /// What it is a shape of, if a variable is no such thing.
    pub fn unmet_need(self, model: &Model, var: VarId) -> Option<&'static str> {
        let is_text = model.vars[var].pattern().is_some();
        let is_list = model.nesting(var, TOP).next().is_some();
        let is_graph = model.is_parent(var) || model.graphs().any(|it| it.ends.contains(&var));
        match self {
            Self::Palindrome if !is_text => Some("a string"),
            Self::Tree(_) if !is_graph => {
                Some("a graph's ends, or of an array of parents such as `p[i in 2..n]: 1..i-1`")
            }
            Self::Few | Self::Equal | Self::Sorted | Self::Reversed if !is_text && !is_list => {
                Some("a string, an array or a field of a `repeat`")
            }
            _ => None,
        }
    }

    pub fn order(self) -> Option<Order> {
        match self {
            Self::Sorted => Some(Order::Ascending),
            Self::Reversed => Some(Order::Descending),
            _ => None,
        }
    }
}
