//! What the shapes that only stress cases have do.

use jurykit_generators::Random;

use crate::bounds::Span;
use crate::generate::frozen::{near_zero, of_any_magnitude};
use crate::model::{End, FreeShape};

/// By degree: the weights of `Random::weighted`, from strongly low to strongly high.
const SKEWS: [i32; 8] = [-6, -3, -2, -1, 1, 2, 3, 6];

impl FreeShape {
    /// `degree` is from 1 to 8.
    pub fn draw(self, random: &mut Random, bounds: Span, degree: u8) -> i128 {
        match self {
            Self::Least => bounds.low,
            Self::Greatest => bounds.high,
            Self::NearBounds => near_bounds(random, bounds, degree),
            Self::AnyMagnitude => of_any_magnitude(random, bounds, |_, size| size),
            Self::Skewed => random.weighted(bounds.values(), SKEWS[usize::from(degree) - 1]),
            Self::Multiples(unit) => small_multiple(random, bounds, unit, degree),
            // This is reached only when the donor has no value to give.
            Self::Borrowed => random.int(bounds.values()),
            // A limit in a program may be met by a sum as well as by one value.
            Self::Around(_) if degree > 4 && random.chance(1, 2) => {
                near_zero(random, bounds, degree)
            }
            Self::Around(constant) => bounds.nearest_to(constant + random.int(-1..=1)),
        }
    }

    /// The bound that all its values are on, if there is one.
    pub fn end(self) -> Option<End> {
        match self {
            Self::Least => Some(End::Low),
            Self::Greatest => Some(End::High),
            _ => None,
        }
    }

    /// Whether it means something for the place of a letter in its alphabet.
    pub fn acts_on_letters(self) -> bool {
        matches!(self, Self::Least | Self::Greatest | Self::NearBounds | Self::Skewed)
    }
}

/// At even degrees all values are near the upper bound, which is what makes a sum overflow.
fn near_bounds(random: &mut Random, bounds: Span, degree: u8) -> i128 {
    let bound = if degree.is_multiple_of(2) {
        bounds.high
    } else {
        *random.pick(&[bounds.low, bounds.high])
    };
    random.int(bounds.around(bound, degree.into()).values())
}

fn small_multiple(random: &mut Random, bounds: Span, unit: i128, degree: u8) -> i128 {
    let least_factor = -bounds.low.saturating_neg().div_euclid(unit);
    let most_factor = bounds.high.div_euclid(unit);
    if least_factor > most_factor {
        return near_zero(random, bounds, degree);
    }
    unit * near_zero(random, Span::new(least_factor, most_factor), degree)
}
