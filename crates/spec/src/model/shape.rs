//! The ways in which the values of a variable can be spread over its range.

use std::fmt;

use jurykit_generators::TreeShape;

use super::Model;
use super::direction::Order;
use super::ids::{TOP, VarId};
use super::pattern::Pattern;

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
    /// Powers of ten, and their neighbours.
    Tens,
    /// Squares, and their neighbours.
    Squares,
    Primes,
    /// Products of small primes, which have many divisors.
    Smooth,
    /// All of one order of magnitude.
    Scaled,
    /// Close to the number before.
    Near,
    /// A value that has come before, in another variable if there is one like it.
    Reused,
    /// With any number of the trailing zeros that its decimals allow.
    Padded,
    List(ListShape, Variant),
    Network(NetworkShape, Variant),
    Maze(Variant),
    /// No pin can name these, so no listed test has them.
    Free(FreeShape),
}

/// A value that is to come with a given chance, as in `kind="add"@0.9`.
#[derive(Clone, Debug)]
pub(crate) struct Weight {
    /// For a number or an arm.
    pub number: i128,
    /// For a string: a letter of it, or with more letters the whole of it.
    pub text: Vec<u8>,
    pub millionths: u64,
}

impl Weight {
    pub const ALWAYS: u64 = 1_000_000;
}

/// Which version of a shape, as in `a=saw:7`. It settles widths, periods and orders at any size.
/// 0 is the plain one.
pub(crate) type Variant = u16;

/// A course that the numbers of a list, the letters of a string or the arms of a `choose` follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ListShape {
    Ramp,
    /// Up, and then down.
    Organ,
    /// Ramp after ramp.
    Saw,
    /// From both ends of the range in turn, closing in.
    Zigzag,
    /// Stretches of one value each.
    Runs,
    /// One random stretch, again and again.
    Periodic,
    /// Mostly one value.
    Lopsided,
    /// The two ends of the range, like brackets that match.
    Balanced,
    Fibonacci,
    ThueMorse,
    /// As in `abacaba`.
    Ruler,
    /// Parts of other shapes, one after another.
    Joined,
    /// Parts of other shapes, which take turns.
    Woven,
    AntiMap,
    AntiDict,
    AntiSort,
}

/// A graph whose labels and order of edges are chosen too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NetworkShape {
    Tree(TreeShape),
    Cycle,
    Grid,
    /// Each vertex is joined to all of the layer before.
    Layers,
    /// A path, with its first vertex joined to all.
    Fan,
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
    /// At a constant of some program, or next to it.
    Around(i128),
}

const fn list(shape: ListShape) -> Shape {
    Shape::List(shape, 0)
}

const fn network(shape: NetworkShape) -> Shape {
    Shape::Network(shape, 0)
}

/// The shapes that a pin can name. What each does is frozen.
pub(crate) const NAMED: [(&str, Shape); 46] = [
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
    ("tens", Shape::Tens),
    ("squares", Shape::Squares),
    ("primes", Shape::Primes),
    ("smooth", Shape::Smooth),
    ("scaled", Shape::Scaled),
    ("near", Shape::Near),
    ("reused", Shape::Reused),
    ("padded", Shape::Padded),
    ("ramp", list(ListShape::Ramp)),
    ("organ", list(ListShape::Organ)),
    ("saw", list(ListShape::Saw)),
    ("zigzag", list(ListShape::Zigzag)),
    ("runs", list(ListShape::Runs)),
    ("periodic", list(ListShape::Periodic)),
    ("lopsided", list(ListShape::Lopsided)),
    ("balanced", list(ListShape::Balanced)),
    ("fibonacci", list(ListShape::Fibonacci)),
    ("thue_morse", list(ListShape::ThueMorse)),
    ("ruler", list(ListShape::Ruler)),
    ("joined", list(ListShape::Joined)),
    ("woven", list(ListShape::Woven)),
    ("anti_map", list(ListShape::AntiMap)),
    ("anti_dict", list(ListShape::AntiDict)),
    ("anti_sort", list(ListShape::AntiSort)),
    ("cycle", network(NetworkShape::Cycle)),
    ("grid", network(NetworkShape::Grid)),
    ("layers", network(NetworkShape::Layers)),
    ("fan", network(NetworkShape::Fan)),
    ("maze", Shape::Maze(0)),
];

impl Shape {
    pub fn named(name: &str) -> Option<Self> {
        NAMED.into_iter().find(|&(known, _)| known == name).map(|(_, shape)| shape)
    }

    pub fn names() -> Vec<&'static str> {
        NAMED.into_iter().map(|(name, _)| name).collect()
    }

    /// `None` if it has no variants.
    pub fn in_variant(self, variant: Variant) -> Option<Self> {
        match self {
            Self::List(shape, _) => Some(Self::List(shape, variant)),
            Self::Network(shape, _) => Some(Self::Network(shape, variant)),
            Self::Tree(tree) => Some(Self::Network(NetworkShape::Tree(tree), variant)),
            Self::Maze(_) => Some(Self::Maze(variant)),
            _ => None,
        }
    }

    /// What it is a shape of, if a variable is no such thing.
    pub fn unmet_need(self, model: &Model, var: VarId) -> Option<&'static str> {
        let field = &model.vars[var];
        let is_text = field.pattern().is_some();
        let is_list = model.nesting(var, TOP).next().is_some();
        let is_graph = model.is_parent(var) || model.graphs().any(|it| it.ends.contains(&var));
        let is_row = model.list_of(var).is_some() && field.pattern().is_some_and(Pattern::is_rigid);
        match self {
            Self::Palindrome if !is_text => Some("a string"),
            Self::Tree(_) if !is_graph => {
                Some("a graph's ends, or of an array of parents such as `p[i in 2..n]: 1..i-1`")
            }
            Self::Few | Self::Equal | Self::Sorted | Self::Reversed if !is_text && !is_list => {
                Some("a string, an array or a field of a `repeat`")
            }
            Self::List(ListShape::AntiMap | ListShape::AntiDict, _) if is_text => Some("numbers"),
            Self::List(..) if !is_text && model.list_of(var).is_none() => {
                Some("a string, an array or a field of a `repeat`")
            }
            Self::Tens
            | Self::Squares
            | Self::Primes
            | Self::Smooth
            | Self::Scaled
            | Self::Near
                if is_text =>
            {
                Some("numbers")
            }
            Self::Padded if !field.has_other_spellings() => Some("reals such as `decimals 0..6`"),
            Self::Network(..) if model.pair_of(var).is_none() => {
                Some("the ends of edges: two lists side by side, over one range")
            }
            Self::Maze(_) if !is_row => Some("the rows of a grid, such as `/[.#]{m}/`"),
            _ => None,
        }
    }

    /// The variables that have it, if it is given to `var`. A network is a shape of both ends.
    pub fn holders(self, model: &Model, var: VarId) -> Vec<VarId> {
        match self {
            Self::Network(..) => model.pair_of(var).map_or(vec![var], Vec::from),
            _ => vec![var],
        }
    }

    /// Whether the values of a list are settled together, before the first of them is drawn.
    pub fn spans_a_list(self) -> bool {
        matches!(self, Self::List(..) | Self::Network(..) | Self::Maze(_))
    }

    pub fn order(self) -> Option<Order> {
        match self {
            Self::Sorted => Some(Order::Ascending),
            Self::Reversed => Some(Order::Descending),
            _ => None,
        }
    }
}

/// As in a pin, or in the nearest words to one.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Network(NetworkShape::Tree(tree), variant) => write!(f, "{tree}:{variant}"),
            Self::List(shape, variant @ 1..) => write!(f, "{}:{variant}", list(shape)),
            Self::Network(shape, variant @ 1..) => write!(f, "{}:{variant}", network(shape)),
            Self::Maze(variant @ 1..) => write!(f, "maze:{variant}"),
            Self::Free(FreeShape::Least) => f.write_str("min"),
            Self::Free(FreeShape::Greatest) => f.write_str("max"),
            _ => {
                let named = NAMED.into_iter().find(|(_, shape)| shape == self);
                f.write_str(named.map_or("mixed", |(name, _)| name))
            }
        }
    }
}
