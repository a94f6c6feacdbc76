//! Making inputs, by following a [`Plan`].
//!
//! - [`frozen`] draws the values of every input, listed tests too. It must not change what it draws.
//! - [`free`] is what only stress cases and edge cases use. It may change in any release.
//!
//! They meet in one trait, `Strategy`, and in the shapes that are marked `Free`.
//!
//! A listed test also goes through the parser, `bounds`, evaluation and printing. Those may be
//! rewritten, but must keep their results.

mod free;
mod frozen;

pub use self::free::Sketch;
use self::free::{Counts, Varied};
pub(crate) use self::free::{Menu, Pinning, Scaled, Sketcher, Style, edge_styles, menus};
use self::frozen::{Generator, Listed};
use crate::bounds::{Plan, upper_bound_on_size};
use crate::error::Error;
use crate::model::{Model, Shape};
use crate::values::Column;

/// The shrinker draws thousands of small inputs, and needs no particular one of them.
const MOST_WASTE_FOR_A_VARIATION: u64 = 1000;

/// The size that is asked for when the largest size is found by trying.
const TRIAL_SIZE: u64 = 4_000_000;

/// All that is not pinned is uniform. The bytes are the same in every release.
pub(crate) fn listed_test(model: &Model, plan: &Plan, seed: u64) -> Result<Vec<u8>, Error> {
    Generator::new(model, plan, &mut Listed, seed).input(u64::MAX)
}

/// An input of about `size` values.
pub(crate) fn stress_case(
    model: &Model,
    plan: &Plan,
    style: Style,
    size: u64,
    seed: u64,
) -> Result<Vec<u8>, Error> {
    Generator::new(model, plan, &mut Varied::new(plan, style), seed).input(size)
}

/// An input that follows a sketch.
pub(crate) fn sketched_case(model: &Model, plan: &Plan, sketch: Scaled) -> Result<Vec<u8>, Error> {
    let room = sketch.room;
    let seed = sketch.seed();
    let mut strategy = Varied::new(plan, Style::VARIED).following(sketch);
    Generator::new(model, plan, &mut strategy, seed).input(room)
}

/// Why no input of about `size` uniform values can be drawn, if none can.
pub(crate) fn obstacle(model: &Model, plan: &Plan, size: u64) -> Option<Error> {
    let style = Style { counts: Counts::Large, shape: Some(Shape::Uniform) };
    Generator::new(model, plan, &mut Varied::new(plan, style).insisting(), 0).input(size).err()
}

/// A stress case that is given up early, and whose values may be borrowed from `donor`.
pub(crate) fn variation(
    model: &Model,
    plan: &Plan,
    shape: Option<Shape>,
    size: u64,
    seed: u64,
    donor: &[Column],
) -> Option<Vec<u8>> {
    let mut strategy = Varied::new(plan, Style { shape, ..Style::VARIED }).borrowing_from(donor);
    let generator = Generator::new(model, plan, &mut strategy, seed);
    generator.wasting_at_most(MOST_WASTE_FOR_A_VARIATION).input(size).ok()
}

/// About how many values the largest input has.
///
/// The bounds tell that, unless a rule makes counts trade off, as `n * m <= 1000` does. Then two
/// large inputs are drawn and measured.
pub(crate) fn largest_size(model: &Model, plan: &Plan) -> u64 {
    let bound = upper_bound_on_size(model, plan);
    if !plan.has_joint_bound() {
        return bound;
    }
    let measure = |counts| {
        let mut strategy = Varied::new(plan, Style { counts, shape: Some(Shape::Uniform) });
        Generator::new(model, plan, &mut strategy, 0).size_of_one_try(TRIAL_SIZE).unwrap_or(bound)
    };
    let measured = measure(Counts::FirstTakesAll).max(measure(Counts::Large));
    // A trial that came near the size asked for was stopped by that size, and not by the rules.
    if measured < TRIAL_SIZE / 2 { measured.clamp(1, bound) } else { bound }
}
