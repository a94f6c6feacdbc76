//! Drawing one value of a shape, with no regard to those before it.

use jurykit_generators::{Random, TreeShape};

use crate::bounds::Span;
use crate::shape::Shape;

/// The shape that a variable has in the current test case.
#[derive(Clone, Copy)]
pub(super) struct VarShape {
    pub shape: Shape,
    pub tree: Option<TreeShape>,
    /// From 1 to [`Self::MOST_DEGREE`]: how few is few, and how small is small.
    pub degree: u8,
    /// Where in its column the test case began.
    pub first_place: usize,
}

impl VarShape {
    pub const MOST_DEGREE: u8 = 8;
    pub const UNIFORM: Self = Self { shape: Shape::Uniform, tree: None, degree: 1, first_place: 0 };

    /// How many different values the shape `few` has: from 2 to 4.
    pub fn few(self) -> usize {
        2 + usize::from(self.degree % 3)
    }

    #[inline]
    pub fn draw(self, random: &mut Random, bounds: Span) -> i128 {
        match self.shape {
            Shape::Extreme => *random.pick(&[bounds.low, bounds.high]),
            Shape::Small => near_zero(random, bounds, self.degree),
            Shape::Powers => of_any_magnitude(random, bounds, near_power_of_two),
            Shape::Free(shape) => shape.draw(random, bounds, self.degree),
            // These say how values relate to each other, and each value alone is uniform.
            Shape::Uniform
            | Shape::Few
            | Shape::Equal
            | Shape::Sorted
            | Shape::Reversed
            | Shape::Palindrome
            | Shape::Tree(_) => random.int(bounds.values()),
        }
    }
}

/// A value at most `distance` from zero, or from the bound that is nearest to zero.
pub(crate) fn near_zero(random: &mut Random, bounds: Span, distance: u8) -> i128 {
    random.int(bounds.around(bounds.nearest_to(0), distance.into()).values())
}

/// A value whose number of digits is about uniform. `adjust` may change its absolute value.
pub(crate) fn of_any_magnitude(
    random: &mut Random,
    bounds: Span,
    adjust: fn(&mut Random, u128) -> u128,
) -> i128 {
    let smallest = bounds.nearest_to(0);
    let goes_down = smallest == bounds.high || (smallest != bounds.low && random.chance(1, 2));
    let furthest = if goes_down { bounds.low } else { bounds.high };
    let size = random.log_uniform(smallest.unsigned_abs()..=furthest.unsigned_abs());
    let size = i128::try_from(adjust(random, size)).unwrap_or(i128::MAX);
    bounds.nearest_to(if furthest < 0 { -size } else { size })
}

/// The greatest power of two up to `size`, or one of its two neighbours.
fn near_power_of_two(random: &mut Random, size: u128) -> u128 {
    let power = 1 << size.max(1).ilog2();
    power + random.int(0..=2) - 1
}
