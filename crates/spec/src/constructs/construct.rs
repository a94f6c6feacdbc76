//! What each pass asks of a construct.

use std::cmp::Ordering;
use std::fmt::Debug;

use jurykit_generators::Random;

use crate::bounds::{Layout, Plan};
use crate::error::Fault;
use crate::model::{BlockId, Expr, Model, Sequence, VarId};
use crate::values::State;

/// The required methods make a construct validate, in Rust and in C++. With the defaults of the
/// others, the generator draws again until it holds, and the shrinker discards what breaks it.
///
/// What `implies` and `lay_out` give for a released construct is frozen: it decides listed tests.
pub(crate) trait Construct: Debug + Send + Sync {
    /// The function that it is written as.
    fn name(&self) -> &'static str;

    /// The lists that it speaks of, which have one length. There is at least one.
    fn lists(&self) -> &[VarId];

    /// Its other arguments.
    fn operands(&self) -> &[Expr];

    fn check(&self, state: &mut State) -> Result<Check, Fault>;

    /// The same check as a C++ expression, given the C++ for its lists and for its operands.
    fn cpp(&self, model: &Model, lists: &[String], operands: &[String]) -> String;

    /// A condition on earlier variables that must hold for any such lists to exist.
    fn implies(&self, _site: &ListSite, _plan: &Plan) -> Expr {
        Expr::TRUE
    }

    /// How the generator should build the lists. It may also change how their variables are drawn.
    fn lay_out(&self, _site: &ListSite, _plan: &mut Plan) -> Option<Layout> {
        None
    }

    /// Changes the lists, which have been drawn and do not meet it, so that they may. `None` if it
    /// has no way to.
    fn mend(&self, _state: &mut State, _plan: &Plan, _random: &mut Random) -> Option<()> {
        None
    }

    /// Whether `mend` is its way of being met. The generator then mends at once, without drawing
    /// again first. That would change listed tests, so a released construct must keep its answer.
    fn is_met_by_mending(&self) -> bool {
        false
    }

    /// Whether it only arranges values, and so is laid out after the constructs that choose them.
    fn only_orders(&self) -> bool {
        false
    }

    /// Set if its lists are the edges of a graph. They then take the shapes of trees, and the
    /// shrinker cuts vertices.
    fn graph(&self) -> Option<GraphFacts<'_>> {
        None
    }

    /// A list in which no value comes twice. The shrinker keeps such a permutation whole.
    fn distinct_list(&self) -> Option<VarId> {
        None
    }
}

/// Where the lists of a construct are drawn.
pub(crate) struct ListSite<'a> {
    pub model: &'a Model,
    /// The block of the rule.
    pub block: BlockId,
    /// The outermost of the sequences that make the lists.
    pub outermost: &'a Sequence,
    /// How long the lists are.
    pub count: Expr,
}

impl ListSite<'_> {
    /// Whether an expression has its value before the lists begin.
    pub fn knows(&self, expr: &Expr) -> bool {
        expr.precedes(self.outermost.vars.start)
    }

    /// How long the lists are, if that is known before they begin.
    pub fn known_count(&self) -> Option<Expr> {
        self.knows(&self.count).then(|| self.count.clone())
    }
}

/// What other passes need to know of any construct that makes a graph.
#[derive(Clone, Copy)]
pub(crate) struct GraphFacts<'a> {
    pub vertices: &'a Expr,
    pub ends: [VarId; 2],
    pub is_connected: bool,
}

/// Whether a construct holds, and which item is to blame if it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Holds,
    /// No single item is to blame.
    Broken,
    /// This place in the lists, counted from 0, is the first that shows it.
    BrokenAt(usize),
}

impl Check {
    pub fn unless_broken_at(place: Option<usize>) -> Self {
        place.map_or(Self::Holds, Self::BrokenAt)
    }

    /// Checks that no two of `count` places compare equal, in O(n log n).
    pub fn no_repeat(count: usize, compare: impl Fn(usize, usize) -> Ordering) -> Self {
        // An input is at most 1 GiB, so its places fit in 32 bits, which halves the memory.
        let mut places: Vec<u32> = (0..count as u32).collect();
        places.sort_unstable_by(|&a, &b| compare(a as usize, b as usize).then(a.cmp(&b)));
        let repeats =
            places.windows(2).filter(|pair| compare(pair[0] as usize, pair[1] as usize).is_eq());
        Self::unless_broken_at(repeats.map(|pair| pair[1] as usize).min())
    }
}
