//! A sketch at one size.
//!
//! To make an input smaller, each bound on a count is raised to one power below 1. A square then
//! stays a square, and a list that is as long as another stays so.

use jurykit_generators::Random;

use super::counts::{corner_within, largest_within, room_left};
use super::sketch::{Portion, Sketch};
use crate::bounds::Plan;
use crate::expr::Expr;
use crate::generate::frozen::CountRequest;
use crate::ids::VarId;
use crate::model::Model;
use crate::shape::Shape;

/// A count with a bound this low, such as the length of a word, is a part of the problem's nature.
const LARGEST_UNSCALED_COUNT: i128 = 32;

pub(crate) struct Scaled<'a> {
    sketch: &'a Sketch,
    /// By variable: the most that it may be, if it is a count.
    caps: Vec<i128>,
}

impl<'a> Scaled<'a> {
    /// Counts that are added shrink less than their sum would, so they get this much more room.
    pub const SLACK: u64 = 2;

    /// For about `size` values, where the largest input has `largest`.
    pub fn new(model: &Model, plan: &Plan, sketch: &'a Sketch, size: u64, largest: u64) -> Self {
        let power = (size as f64).ln_1p() / (largest as f64).ln_1p();
        let cap = |var: VarId| {
            if size >= largest || plan.draws[var].sizing.is_none() {
                return i128::MAX;
            }
            let bound = plan.span(model, &Expr::Var(var)).high;
            ((bound as f64).powf(power) as i128).max(LARGEST_UNSCALED_COUNT)
        };
        Self { sketch, caps: (0..model.vars.len()).map(cap).collect() }
    }

    pub(super) fn shape(&self, var: VarId) -> Shape {
        self.sketch.traits[var].shape
    }

    pub(super) fn count(&self, mut request: CountRequest, random: &mut Random) -> i128 {
        let bounds = request.bounds;
        let room = room_left(&request);
        let most = largest_within(&mut request, room).min(self.caps[request.var]).max(bounds.low);
        let count = match self.sketch.traits[request.var].portion {
            Portion::All => most,
            Portion::Half => most / 2,
            Portion::Root => 2 * most.max(0).isqrt(),
            Portion::Corner => corner_within(&mut request, room / i128::from(Self::SLACK)),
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
