//! The strategy of stress cases and edge cases.

use jurykit_generators::{Random, TreeShape};

use super::counts::{FAILURES_BEFORE_IGNORING_SIZE, choose_count};
use super::scaled::Scaled;
use super::style::{Counts, Style};
use crate::bounds::Plan;
use crate::generate::frozen::{CountRequest, Strategy};
use crate::model::{FreeShape, Shape, VarId};
use crate::values::Column;

/// The shapes of single variables, with their weights. Those that leave values different from each
/// other weigh most, since equal values hide most bugs.
const WEIGHTED_SHAPES: [(Shape, u32); 14] = [
    (Shape::Uniform, 12),
    (Shape::Small, 5),
    (Shape::Few, 4),
    (Shape::Free(FreeShape::Skewed), 4),
    (Shape::Free(FreeShape::AnyMagnitude), 3),
    (Shape::Free(FreeShape::NearBounds), 3),
    (Shape::Extreme, 1),
    (Shape::Equal, 1),
    (Shape::Powers, 2),
    (Shape::Sorted, 1),
    (Shape::Reversed, 1),
    (Shape::Palindrome, 1),
    (Shape::Free(FreeShape::Least), 1),
    (Shape::Free(FreeShape::Greatest), 1),
];

/// Under a smaller bound, values meet often enough without being multiples of one unit.
const LEAST_LARGE_BOUND: i128 = 1000;

// The steps that mending may take: from a millisecond for a tiny case to half a second for a large
// one. A linear part is added, so that a rule on neighbours can be mended at any size.

const MENDING_STEPS_FOR_A_VALUE: u64 = 2500;
const FEWEST_MENDING_STEPS: u64 = 20_000;
const MOST_MENDING_STEPS: u64 = 12_000_000;
const LINEAR_MENDING_STEPS: u64 = 60;

// When whole inputs keep failing, the request is loosened step by step.

/// The rules may forbid the style, such as equal values in a list that must add up to a prime.
const FAILURES_BEFORE_DROPPING_STYLE: u64 = 3;
/// The rules may forbid the size.
const FAILURES_BEFORE_VARYING_SIZE: u64 = 6;
/// The smallest input is cheap to try and is the most useful edge case, so it is kept for longer.
const FAILURES_BEFORE_DROPPING_LEAST: u64 = 50;
/// No valid input may be as small as was asked for, so the largest size tried creeps up.
const FAILURES_FOR_EACH_EXTRA_VALUE: u64 = 20;

pub(crate) struct Varied<'a> {
    plan: &'a Plan,
    style: Style,
    donor: &'a [Column],
    /// It decides the counts and the shapes, in place of the style.
    sketched: Option<Scaled<'a>>,
    /// Whether the request is loosened when whole inputs keep failing.
    gives_way: bool,
}

impl<'a> Varied<'a> {
    pub fn new(plan: &'a Plan, style: Style) -> Self {
        Self { plan, style, donor: &[], sketched: None, gives_way: true }
    }

    pub fn insisting(self) -> Self {
        Self { gives_way: false, ..self }
    }

    pub fn borrowing_from(self, donor: &'a [Column]) -> Self {
        Self { donor, ..self }
    }

    pub fn following(self, sketch: Scaled<'a>) -> Self {
        Self { sketched: Some(sketch), ..self }
    }

    fn picks_shapes_at_random(&self) -> bool {
        self.style.shape.is_none() && self.sketched.is_none()
    }

    /// The large bound of some value, or a half or a quarter of it.
    fn large_unit(&self, random: &mut Random) -> Option<i128> {
        let values = self.plan.draws.iter().filter(|draw| draw.sizing.is_none());
        let bounds = values.filter_map(|draw| draw.high.as_const());
        let large_bounds: Vec<_> = bounds.filter(|&bound| bound >= LEAST_LARGE_BOUND).collect();
        if large_bounds.is_empty() {
            return None;
        }
        let bound = *random.pick(&large_bounds);
        let halvings: i32 = random.weighted(0..=2, -1);
        Some(bound >> halvings)
    }
}

impl Strategy for Varied<'_> {
    /// Values of different variables, and their sums, seldom meet unless all are small together, or
    /// would be but for a common factor. So half of the test cases share one shape.
    fn shared_shape(&self, random: &mut Random) -> Option<Shape> {
        if !self.picks_shapes_at_random() {
            return self.style.shape;
        }
        match random.below(8) {
            0..=1 => Some(Shape::Small),
            2 => Some(Shape::Uniform),
            3 => self.large_unit(random).map(|unit| Shape::Free(FreeShape::Multiples(unit))),
            _ => None,
        }
    }

    fn own_shape(&self, var: VarId, random: &mut Random) -> Shape {
        match &self.sketched {
            Some(scaled) => scaled.shape(var),
            None => *random.pick_weighted(&WEIGHTED_SHAPES),
        }
    }

    fn tree_shape(&self, random: &mut Random) -> Option<TreeShape> {
        if self.picks_shapes_at_random() && random.chance(1, 2) {
            Some(*random.pick(TreeShape::ALL))
        } else {
            None
        }
    }

    fn count(&self, request: CountRequest, random: &mut Random) -> Option<i128> {
        Some(match &self.sketched {
            Some(scaled) if request.failures <= FAILURES_BEFORE_IGNORING_SIZE => {
                scaled.count(request, random)
            }
            _ => choose_count(self.style, request, random),
        })
    }

    fn size_of_test_case(&self, even_size: u64, random: &mut Random) -> u64 {
        match self.style.counts {
            Counts::Varied if self.sketched.is_none() => {
                random.int(even_size / 2..=even_size + even_size / 2)
            }
            _ => even_size,
        }
    }

    fn simple_edges(&self, least: usize, most: usize, random: &mut Random) -> usize {
        if self.picks_shapes_at_random() && random.chance(1, 2) {
            random.int(least..=most)
        } else {
            most
        }
    }

    fn donor(&self, var: VarId) -> Option<&Column> {
        self.donor.get(var)
    }

    fn mends_at_once(&self) -> bool {
        true
    }

    /// A search must not stall on one case, so a rule on all pairs or triples gets a smaller input.
    fn mending_steps(&self, size: u64) -> u64 {
        let for_all_pairs = size.saturating_mul(MENDING_STEPS_FOR_A_VALUE);
        for_all_pairs.clamp(FEWEST_MENDING_STEPS, MOST_MENDING_STEPS) + LINEAR_MENDING_STEPS * size
    }

    fn pads_reals(&self, random: &mut Random) -> bool {
        random.chance(1, 2)
    }

    fn size_after_failures(&mut self, failures: u64, wanted: u64, random: &mut Random) -> u64 {
        if !self.gives_way {
            return wanted;
        }
        if failures >= FAILURES_BEFORE_DROPPING_STYLE {
            self.style.shape = None;
            self.sketched = None;
            if self.style.counts != Counts::Least || failures >= FAILURES_BEFORE_DROPPING_LEAST {
                self.style.counts = Counts::Varied;
            }
        }
        if failures < FAILURES_BEFORE_VARYING_SIZE {
            return wanted;
        }
        random.log_uniform(1..=wanted.max(1) + failures / FAILURES_FOR_EACH_EXTRA_VALUE)
    }
}
