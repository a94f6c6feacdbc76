//! The pass that draws new, smaller inputs, many of them filled with values of the current one.

use std::ops::ControlFlow;

use super::shrinker::{Progress, Shrinker};
use crate::generate;
use crate::model::{FreeShape, Shape};
use crate::values::Column;

const BORROWED: Shape = Shape::Free(FreeShape::Borrowed);

/// Taken in turn. Half borrow values, since the failure may hang on particular ones.
const SHAPES: [Option<Shape>; 4] = [Some(BORROWED), Some(Shape::Small), Some(BORROWED), None];

/// Fresh inputs are to be cheap to run. A failure that needs more values is left to the cuts.
const LARGEST_SIZE: usize = 20_000;

/// Many draws give an input that was tried before or is no smaller. This bounds their number.
const MOST_DRAWS_FOR_EACH_INPUT: usize = 4;

/// So many such draws in a row suggest that a size is used up, and larger ones then come sooner.
const STALE_DRAWS_FOR_EACH_SKIP: usize = 6;

impl Shrinker<'_> {
    /// Tries up to `count` new inputs, small ones first. Stops at the first that fails.
    pub fn try_fresh_inputs(&mut self, count: usize) -> Progress {
        let current_size: usize = self.columns.iter().map(Column::size).sum();
        let largest = current_size.min(LARGEST_SIZE) + 1;
        let mut step = 0;
        let mut stale_draws = 0;
        for draw in 0..count * MOST_DRAWS_FOR_EACH_INPUT {
            if step >= count {
                break;
            }
            let size = size_at(step, count, largest);
            let shape = SHAPES[draw % SHAPES.len()];
            self.seed += 1;
            let candidate =
                generate::variation(self.model, self.plan, shape, size, self.seed, &self.columns);
            let attempts_before = self.attempts;
            if self.consider(candidate, size as usize)? {
                return ControlFlow::Continue(true);
            }
            if self.attempts > attempts_before {
                stale_draws = 0;
                step += 1;
            } else {
                stale_draws += 1;
                step += stale_draws / STALE_DRAWS_FOR_EACH_SKIP;
            }
            // Keep up with the draws, so that the largest size is reached before they run out.
            step = step.max(draw / MOST_DRAWS_FOR_EACH_INPUT);
        }
        ControlFlow::Continue(false)
    }
}

/// Sizes grow geometrically up to `largest`. The square root gives more steps to the large sizes,
/// which have many more different inputs than the small ones.
fn size_at(step: usize, steps: usize, largest: usize) -> u64 {
    let part_done = (step + 1) as f64 / steps as f64;
    (largest as f64).powf(part_done.sqrt()).round() as u64
}
