//! The choices in which a stress case differs from a listed test.

use jurykit_generators::{Random, TreeShape};

use crate::bounds::{Sizing, Span};
use crate::model::{Shape, VarId};
use crate::values::{Column, State};

/// The generator asks this wherever it is free to choose. A new way to choose is a new
/// implementation, and leaves [`Listed`] as it is.
pub(crate) trait Strategy {
    /// The shape that all unpinned variables have in the next test case, if they share one.
    fn shared_shape(&self, random: &mut Random) -> Option<Shape>;

    /// The shape of one unpinned variable, if none is shared.
    fn own_shape(&self, var: VarId, random: &mut Random) -> Shape;

    /// The shape of the tree that an unpinned variable makes, should it make one.
    fn tree_shape(&self, random: &mut Random) -> Option<TreeShape>;

    /// The value of a variable that decides the size, or `None` to draw it like any other.
    fn count(&self, request: CountRequest, random: &mut Random) -> Option<i128>;

    /// The size of one test case among several, given what an even split would leave it.
    fn size_of_test_case(&self, even_size: u64, random: &mut Random) -> u64;

    /// How many edges of a graph that need not be simple are kept from being loops or repeats.
    fn simple_edges(&self, least: usize, most: usize, random: &mut Random) -> usize;

    /// The values that a variable of the shape `Borrowed` takes from.
    fn donor(&self, var: VarId) -> Option<&Column>;

    /// Whether a broken rule is mended before drawing again has been given up.
    fn mends_at_once(&self) -> bool;

    /// How many conditions may be evaluated, in all, to mend an input of this size.
    fn mending_steps(&self, size: u64) -> u64;

    /// Whether all the reals of an input are written with any number of trailing zeros.
    fn pads_reals(&self, random: &mut Random) -> bool;

    /// Hears that `failures` tries at a whole input have failed, and gives the next try's size.
    fn size_after_failures(&mut self, failures: u64, wanted: u64, random: &mut Random) -> u64;
}

/// All that bears on the choice of one count.
pub(crate) struct CountRequest<'r, 'a> {
    pub var: VarId,
    pub sizing: &'r Sizing,
    pub bounds: Span,
    /// The size of the input so far.
    pub size: u64,
    /// The size at which the current turn should end.
    pub size_limit: u64,
    /// How often the current turn has failed.
    pub failures: usize,
    /// These two serve to forecast what a value would cost.
    pub state: &'r mut State<'a>,
    pub scratch: &'r mut [Span],
}

/// The strategy of listed tests. It draws nothing itself: what is not pinned is uniform.
pub(crate) struct Listed;

impl Strategy for Listed {
    fn shared_shape(&self, _random: &mut Random) -> Option<Shape> {
        Some(Shape::Uniform)
    }

    fn own_shape(&self, _var: VarId, _random: &mut Random) -> Shape {
        Shape::Uniform
    }

    fn tree_shape(&self, _random: &mut Random) -> Option<TreeShape> {
        None
    }

    fn count(&self, _request: CountRequest, _random: &mut Random) -> Option<i128> {
        None
    }

    fn size_of_test_case(&self, even_size: u64, _random: &mut Random) -> u64 {
        even_size
    }

    fn simple_edges(&self, _least: usize, most: usize, _random: &mut Random) -> usize {
        most
    }

    fn donor(&self, _var: VarId) -> Option<&Column> {
        None
    }

    fn mends_at_once(&self) -> bool {
        false
    }

    /// Some seconds, which is what validating an input may take.
    fn mending_steps(&self, _size: u64) -> u64 {
        200_000_000
    }

    fn pads_reals(&self, _random: &mut Random) -> bool {
        false
    }

    fn size_after_failures(&mut self, _failures: u64, wanted: u64, _random: &mut Random) -> u64 {
        wanted
    }
}
