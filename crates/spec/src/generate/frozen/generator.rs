//! The state of one input as it is drawn, and the tries at the whole of it.

use std::collections::HashSet;

use jurykit_generators::Random;

use super::dead_end::{DeadEnd, Step, Why, checked_count};
use super::spread::VarShape;
use super::strategy::Strategy;
use crate::bounds::{Plan, Span};
use crate::error::Error;
use crate::model::{Expr, MOST_VALUES, Model, Shape, TOP};
use crate::read::read;
use crate::values::{State, admits, print_padded};

/// A size is only aimed at, so the largest that may be asked for is well within the hard limit.
const LARGEST_WANTED_SIZE: u64 = MOST_VALUES / 2;

/// After a failed try whose mending took more steps than this, the next try is smaller.
const COSTLY_MENDING_STEPS: u64 = 100_000;

pub(crate) struct Generator<'a> {
    pub(super) model: &'a Model,
    pub(super) plan: &'a Plan,
    pub(super) strategy: &'a mut dyn Strategy,
    pub(super) state: State<'a>,
    pub(super) random: Random,
    /// By variable.
    pub(super) vars: Vec<VarState>,
    /// How many values the input has so far.
    pub(super) size: u64,
    /// The size at which the current turn should end.
    pub(super) size_limit: u64,
    pub(super) work: Work,
    pub(super) retry: Retry,
    /// Whether usual draws have all failed, so that a rare value is looked for near its bounds.
    pub(super) seeks_near_bounds: bool,
    pub(super) mending: Mending,
    /// What mending has cost so far.
    pub(super) mending_steps: u64,
    /// The line of the spec that is being drawn.
    pub(super) line: usize,
    /// Kept only to save allocations.
    pub(super) scratch_spans: Vec<Span>,
    pub(super) scratch_text: Vec<u8>,
}

/// Whether values that break a rule are changed, in place of being drawn again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mending {
    Barred,
    Allowed,
    /// It may have broken some other rule, so the text has to be validated.
    Done,
}

/// What is remembered of one variable from one value to the next.
pub(super) struct VarState {
    pub shape: VarShape,
    pub predrawn: Predrawn,
    /// For each of its unique tuples, the hashes of those that have come.
    pub used_tuples: Vec<HashSet<u64>>,
    /// Where in its column the current ordered list began.
    pub ordered_from: usize,
}

/// Values that were drawn ahead for a variable.
#[derive(Default)]
pub(super) struct Predrawn {
    /// The place in its column of the first.
    pub from: usize,
    /// `None` leaves that value to be drawn in its turn.
    pub values: Vec<Option<i128>>,
}

/// Where the innermost turn or item stands in its tries.
#[derive(Clone, Copy, Default)]
pub(super) struct Retry {
    pub failures: usize,
    /// A retry looks for any value that fits, whatever its shape.
    pub ignores_shapes: bool,
}

/// Work is counted in values drawn and guards tried, and not in time, so that a request that is
/// given up on one machine is given up on all.
pub(super) struct Work {
    /// What has gone into the values that are still part of the input.
    pub useful: u64,
    wasted: u64,
    allowed_waste: u64,
    largest_size: u64,
}

impl Work {
    /// A fraction of a second.
    const USUAL_WASTE: u64 = 1_000_000;
    /// A large input needs more retries than a small one.
    const WASTE_FOR_EACH_VALUE: u64 = 20;
    /// A try that fails before it draws anything must cost something too, or retries never end.
    const COST_OF_A_RETRY: u64 = 4;

    /// Counts as wasted all that was done since `useful` stood at `since`. The failed try had
    /// brought the input to `size`.
    pub fn write_off(&mut self, since: u64, size: u64) {
        self.largest_size = self.largest_size.max(size);
        self.wasted += self.useful - since + Self::COST_OF_A_RETRY;
        self.useful = since;
    }

    pub fn has_wasted_too_much(&self) -> bool {
        self.wasted >= self.allowed_waste + Self::WASTE_FOR_EACH_VALUE * self.largest_size
    }
}

impl<'a> Generator<'a> {
    pub fn new(
        model: &'a Model,
        plan: &'a Plan,
        strategy: &'a mut dyn Strategy,
        seed: u64,
    ) -> Self {
        let mut state = State::empty(model);
        state.shares = vec![0; plan.shares];
        let vars = plan.draws.iter().map(|draw| VarState {
            shape: VarShape::UNIFORM,
            predrawn: Predrawn::default(),
            used_tuples: vec![HashSet::new(); draw.unique_tuples.len()],
            ordered_from: 0,
        });
        let mending = if strategy.mends_at_once() || plan.mends_at_once {
            Mending::Allowed
        } else {
            Mending::Barred
        };
        Self {
            model,
            plan,
            strategy,
            state,
            random: Random::new(seed),
            vars: vars.collect(),
            size: 0,
            size_limit: 0,
            work: Work { useful: 0, wasted: 0, allowed_waste: Work::USUAL_WASTE, largest_size: 0 },
            retry: Retry::default(),
            seeks_near_bounds: false,
            mending,
            mending_steps: 0,
            line: 1,
            scratch_spans: vec![Span::point(0); model.vars.len()],
            scratch_text: Vec::new(),
        }
    }

    pub fn wasting_at_most(mut self, allowed_waste: u64) -> Self {
        self.work.allowed_waste = allowed_waste;
        self
    }

    /// Draws whole inputs until one is valid, or too much work has been wasted.
    pub fn input(mut self, wanted_size: u64) -> Result<Vec<u8>, Error> {
        if let Some(error) = &self.plan.impossible {
            return Err(error.clone());
        }
        let mut wanted_size = wanted_size.min(LARGEST_WANTED_SIZE);
        self.size_limit = wanted_size;
        let mut failures = 0;
        loop {
            let work_before = self.work.useful;
            let mending_before = self.mending_steps;
            let dead_end = match self.draw_all().and_then(|()| self.checked_text()) {
                Ok(text) => return Ok(text),
                Err(dead_end) => dead_end,
            };
            self.work.write_off(work_before, self.size);
            if self.work.has_wasted_too_much() || dead_end.is_final() {
                self.turn_to_last_resort(dead_end)?;
            }
            // Another try at this size would have even fewer steps left. A listed test has no size.
            if self.mending_steps - mending_before > COSTLY_MENDING_STEPS {
                wanted_size = wanted_size.min(self.size) / 3;
            }
            self.start_over();
            failures += 1;
            self.size_limit =
                self.strategy.size_after_failures(failures, wanted_size, &mut self.random);
        }
    }

    /// Allows a further means of getting past a dead end, or fails if none is left. These serve
    /// only in place of an error, so no listed test changes by them.
    fn turn_to_last_resort(&mut self, dead_end: DeadEnd) -> Result<(), Error> {
        match dead_end.why {
            Why::NoValue(_) if !self.seeks_near_bounds => self.seeks_near_bounds = true,
            Why::Broken(_) if self.mending == Mending::Barred => self.mending = Mending::Allowed,
            _ => return Err(dead_end.explain(self.model, self.line)),
        }
        self.work.wasted = 0;
        Ok(())
    }

    /// How many values one try gives, if it succeeds.
    pub fn size_of_one_try(mut self, wanted_size: u64) -> Option<u64> {
        self.size_limit = wanted_size;
        self.draw_all().ok()?;
        Some(self.size)
    }

    fn draw_all(&mut self) -> Step {
        self.pick_shapes(0..self.model.vars.len());
        self.retry = Retry::default();
        self.statements(TOP)
    }

    fn start_over(&mut self) {
        self.state.undo_turn(&self.model.blocks[TOP].turns);
        self.state.reset_steps();
        for var in &mut self.vars {
            var.predrawn = Predrawn::default();
        }
        self.size = 0;
    }

    fn text_of_input(&mut self) -> Vec<u8> {
        let pads_all = self.strategy.pads_reals(&mut self.random);
        print_padded(self.model, &self.state.columns, &mut |var, decimals| {
            if pads_all || self.plan.draws[var].pinned_shape == Some(Shape::Padded) {
                self.random.int(decimals.least..=decimals.most)
            } else {
                decimals.least
            }
        })
    }

    fn checked_text(&mut self) -> Step<Vec<u8>> {
        let text = self.text_of_input();
        if !self.plan.needs_reading_back && self.mending != Mending::Done {
            return Ok(text);
        }
        let columns = read(self.model, &text).map_err(DeadEnd::reads_back_invalid)?;
        for placed in &self.plan.rules {
            if !admits(self.model, std::slice::from_ref(placed), &columns) {
                return Err(DeadEnd::broken(&placed.rule));
            }
        }
        Ok(text)
    }

    #[inline(always)]
    pub(super) fn eval(&mut self, expr: &Expr) -> Step<i128> {
        self.state.eval(expr).map_err(DeadEnd::fault)
    }

    #[inline]
    pub(super) fn checked_count(&self, count: i128) -> Step<usize> {
        checked_count(count, self.size)
    }

    #[inline]
    pub(super) fn eval_count(&mut self, count: &Expr) -> Step<usize> {
        let count = self.eval(count)?;
        self.checked_count(count)
    }

    /// Notes that values have been added to the input.
    #[inline]
    pub(super) fn grow(&mut self, values: usize) {
        self.size += values as u64;
        self.work.useful += values as u64;
    }
}
