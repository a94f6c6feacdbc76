//! Drawing one value of a shape, with no regard to those before it.

use jurykit_generators::{Random, TreeShape, previous_prime};

use crate::bounds::Span;
use crate::model::Shape;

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
            Shape::Tens => of_any_magnitude(random, bounds, near_power_of_ten),
            Shape::Squares => adjusted(random, bounds, near_square),
            Shape::Primes => adjusted(random, bounds, prime_below),
            Shape::Smooth => adjusted(random, bounds, smooth_below),
            Shape::Scaled => {
                let bits = bounds.magnitude().high.max(1).ilog2();
                let distance =
                    2 << (bits * u32::from(self.degree) / u32::from(Self::MOST_DEGREE + 1));
                random.int(bounds.around(bounds.nearest_to(0), distance).values())
            }
            Shape::Free(shape) => shape.draw(random, bounds, self.degree),
            // These say how values relate to each other, and each value alone is uniform.
            Shape::Uniform
            | Shape::Few
            | Shape::Equal
            | Shape::Sorted
            | Shape::Reversed
            | Shape::Palindrome
            | Shape::Near
            | Shape::Reused
            | Shape::Padded
            | Shape::List(..)
            | Shape::Network(..)
            | Shape::Maze(_)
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

fn near_power_of_ten(random: &mut Random, size: u128) -> u128 {
    10_u128.pow(size.max(1).ilog10()) + random.int(0..=2) - 1
}

/// A uniform value, with its absolute value changed by `adjust`.
fn adjusted(random: &mut Random, bounds: Span, adjust: fn(&mut Random, u128) -> u128) -> i128 {
    let value = random.int(bounds.values());
    let size = i128::try_from(adjust(random, value.unsigned_abs())).unwrap_or(i128::MAX);
    bounds.nearest_to(if value < 0 { -size } else { size })
}

fn near_square(random: &mut Random, size: u128) -> u128 {
    size.max(1).isqrt().pow(2) + random.int(0..=2) - 1
}

fn prime_below(_: &mut Random, size: u128) -> u128 {
    previous_prime(size.try_into().unwrap_or(u64::MAX)).unwrap_or(2).into()
}

/// Takes in the primes much as the numbers with the most divisors do: the small ones more often.
fn smooth_below(_: &mut Random, size: u128) -> u128 {
    const FACTORS: [u128; 22] =
        [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 37];
    let multiply = |product: u128, factor| product.checked_mul(factor).filter(|&it| it <= size);
    FACTORS.into_iter().fold(1, |product, factor| multiply(product, factor).unwrap_or(product))
}
