//! A sketch at one size.
//!
//! To make an input smaller, each bound on a count is raised to one power below 1. A square then
//! stays a square, and a list that is as long as another stays so.

use jurykit_generators::Random;

use super::counts::{corner_within, largest_within, room_left};
use super::menu::Menu;
use super::sketch::{Portion, Sketch};
use crate::generate::frozen::CountRequest;
use crate::model::{Shape, VarId};

/// A count with a bound this low, such as the length of a word, is a part of the problem's nature.
const LARGEST_UNSCALED_COUNT: i128 = 32;
/// Counts that are added shrink less than their sum would, so they get this many times the room.
const SLACK: u32 = 2;

pub(crate) struct Scaled<'a> {
    sketch: &'a Sketch,
    menus: &'a [Menu],
    power: f64,
    /// The size that the generator is to aim at.
    pub room: u64,
}

impl<'a> Scaled<'a> {
    /// For about `size` values, where the largest input has `largest`.
    pub fn new(sketch: &'a Sketch, menus: &'a [Menu], size: u64, largest: u64) -> Self {
        let size = size.min(largest);
        let power = (size as f64).ln_1p() / (largest as f64).ln_1p();
        Self { sketch, menus, power, room: size.saturating_mul(SLACK.into()) }
    }

    pub fn seed(&self) -> u64 {
        self.sketch.seed
    }

    /// The most that a count may be.
    fn cap(&self, var: VarId) -> i128 {
        let bound = self.menus[var].range.high;
        if self.power >= 1.0 {
            return bound;
        }
        ((bound as f64).powf(self.power) as i128).max(LARGEST_UNSCALED_COUNT)
    }

    pub(super) fn shape(&self, var: VarId) -> Shape {
        self.sketch.shape_of(var)
    }

    pub(super) fn count(&self, mut request: CountRequest, random: &mut Random) -> i128 {
        let bounds = request.bounds;
        let room = room_left(&request);
        let most = largest_within(&mut request, room).min(self.cap(request.var)).max(bounds.low);
        let count = match self.sketch.traits[request.var].portion {
            Portion::All => most,
            Portion::Half => most / 2,
            Portion::Root => 2 * most.max(0).isqrt(),
            Portion::Corner => corner_within(&mut request, room / i128::from(SLACK)),
            Portion::Tree => match &request.sizing.edges_of_tree {
                Some(edges) => request.state.eval(edges).unwrap_or(most),
                None => most - 1,
            },
            Portion::Any => random.int(bounds.low..=most),
            Portion::Least => bounds.low,
            Portion::Exactly(count) => count,
        };
        count.clamp(bounds.low, most)
    }
}
