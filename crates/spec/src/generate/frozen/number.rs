//! Drawing one number, or the length of one string.

use super::dead_end::{DeadEnd, Step};
use super::digits::Digits;
use super::generator::Generator;
use super::strategy::CountRequest;
use super::weights::weighted_number;
use crate::bounds::{Drawn, Given, Probe, Span, first_fit};
use crate::model::{End, Order, Shape, VarId};
use crate::values::Column;

/// A value that fits within 1/65536 of the range from a miss is taken at once. The miss was then in
/// a gap, as between primes, and a search the other way would double the cost.
const NEAR_AS_SHIFT: u32 = 16;

/// What is found around a value that the guards refuse.
enum Nearby {
    /// The miss was in a gap, at whose edge this value fits.
    Value(i128),
    /// All that fits lies to one side of the miss, within these bounds.
    Bounds(Span),
    Nothing,
}

impl Generator<'_> {
    /// The bounds on the next value of a variable.
    #[inline]
    pub(super) fn bounds(&mut self, var: VarId) -> Step<Span> {
        let draw = &self.plan.draws[var];
        let mut low = self.eval(&draw.low)?;
        let mut high = self.eval(&draw.high)?;
        for (end, bound) in &draw.share_bounds {
            let bound = self.eval(bound)?;
            match end {
                End::Low => low = low.max(bound),
                End::High => high = high.min(bound),
            }
        }
        let next_place = self.state.cells[var].end;
        if let Some(order) = draw.order
            && next_place > self.vars[var].ordered_from
        {
            let previous = self.state.columns[var].get(next_place - 1);
            match order {
                Order::Ascending => low = low.max(previous),
                Order::Descending => high = high.min(previous),
            }
        }
        if low <= high { Ok(Span::new(low, high)) } else { Err(DeadEnd::no_value(var)) }
    }

    /// Whether the guards of a variable leave some value of a probe possible.
    pub(super) fn may_fit(&mut self, probe: Probe) -> bool {
        self.work.useful += 1;
        let given = Given::probing(probe);
        let mut guards = self.plan.draws[probe.var].guards.iter();
        guards.all(|guard| guard.span(&mut self.state, &mut self.scratch_spans, given).can_hold())
    }

    /// Draws a value that is within the bounds and that the guards accept.
    pub(super) fn number(&mut self, var: VarId) -> Step<i128> {
        let has_guards = !self.plan.draws[var].guards.is_empty();
        let mut bounds = self.bounds(var)?;
        let predrawn = self.predrawn_value(var);
        self.select_parallel_items(var);
        // This ends soon, since the bounds can be narrowed only once from each side.
        loop {
            let value = match predrawn {
                Some(value) => bounds.nearest_to(value),
                None => self.choose(var, bounds),
            };
            if !has_guards || self.may_fit(Probe::new(var, Span::point(value))) {
                return Ok(value);
            }
            match self.look_around(var, value, bounds) {
                Nearby::Value(near) => return Ok(near),
                Nearby::Bounds(narrower) => bounds = narrower,
                Nearby::Nothing if self.seeks_near_bounds => return self.near_a_bound(var, bounds),
                Nearby::Nothing => return Err(DeadEnd::no_value(var)),
            }
        }
    }

    /// Searches towards a bound from a random distance, each scale being as likely. Values that are
    /// too rare to meet by chance, as the divisors of a large number are, tend to lie there.
    fn near_a_bound(&mut self, var: VarId, bounds: Span) -> Step<i128> {
        let distance = self.random.log_uniform(0..=bounds.high.saturating_sub(bounds.low));
        let (start, end) = if self.random.chance(1, 2) {
            (bounds.low + distance, bounds.low)
        } else {
            (bounds.high - distance, bounds.high)
        };
        let found = first_fit(start, end, |values| self.may_fit(Probe::new(var, values)));
        found.ok_or(DeadEnd::no_value(var))
    }

    /// A retry drops a value that was drawn ahead for a shape, but keeps one that a rule needs.
    #[inline]
    fn predrawn_value(&self, var: VarId) -> Option<i128> {
        if self.retry.ignores_shapes && self.plan.draws[var].drawn == Drawn::OneByOne {
            return None;
        }
        // What is drawn ahead for a string is its letters, and not its length.
        if self.model.vars[var].pattern().is_some() {
            return None;
        }
        let predrawn = &self.vars[var].predrawn;
        let place = self.state.cells[var].end.checked_sub(predrawn.from)?;
        *predrawn.values.get(place)?
    }

    /// For a rule such as `a < b` on arrays: makes `a[i]` current while `b[i]` is drawn.
    #[inline]
    fn select_parallel_items(&mut self, var: VarId) {
        for &array in &self.plan.draws[var].parallel_arrays {
            let items = self.state.list(array);
            let same_place = items.start + self.state.list(var).len();
            self.state.select(array, same_place.min(items.end.saturating_sub(1)));
        }
    }

    /// Searches from a refused value towards each bound, in a random order, for one that fits.
    fn look_around(&mut self, var: VarId, miss: i128, bounds: Span) -> Nearby {
        let [first_end, second_end] = if self.random.chance(1, 2) {
            [bounds.low, bounds.high]
        } else {
            [bounds.high, bounds.low]
        };
        let mut search_towards =
            |end| first_fit(miss, end, |values| self.may_fit(Probe::new(var, values)));

        let first = search_towards(first_end);
        let near_enough = bounds.high.abs_diff(bounds.low) >> NEAR_AS_SHIFT;
        if let Some(value) = first
            && value.abs_diff(miss) < near_enough
        {
            return Nearby::Value(value);
        }
        match (first, search_towards(second_end)) {
            (None, None) => Nearby::Nothing,
            (Some(value), Some(_)) => Nearby::Value(value),
            // To take this edge itself would pile all misses onto one value.
            (Some(edge), None) | (None, Some(edge)) => Nearby::Bounds(if edge < miss {
                Span::new(bounds.low, edge)
            } else {
                Span::new(edge, bounds.high)
            }),
        }
    }

    /// Picks a value within bounds, with no regard to the guards.
    fn choose(&mut self, var: VarId, bounds: Span) -> i128 {
        let draw = &self.plan.draws[var];
        if let Some(end) = draw.lean {
            return end.pick(bounds.low, bounds.high);
        }
        // The shape of a string acts on its characters, and leaves its length open.
        let is_length = self.model.vars[var].pattern().is_some();
        if !draw.weights.is_empty() && !is_length && !self.retry.ignores_shapes {
            return weighted_number(&draw.weights, bounds, &mut self.random);
        }
        if let Some(sizing) = &draw.sizing
            && (is_length || draw.pinned_shape.is_none())
        {
            let request = CountRequest {
                var,
                sizing,
                bounds,
                size: self.size,
                size_limit: self.size_limit,
                failures: self.retry.failures,
                state: &mut self.state,
                scratch: &mut self.scratch_spans,
            };
            if let Some(count) = self.strategy.count(request, &mut self.random) {
                return count;
            }
        }
        if is_length || self.vars[var].shape.shape == Shape::Uniform {
            self.random.int(bounds.values())
        } else {
            self.shaped_value(var, bounds)
        }
    }

    /// The hot loop: draws rows of an array that only its bounds restrict.
    pub(super) fn plain_numbers(&mut self, var: VarId, rows: usize, width: usize) -> Step {
        let bounds = self.bounds(var)?;
        if self.vars[var].shape.shape == Shape::Uniform
            && let Ok(low) = i8::try_from(bounds.low)
            && let Ok(high) = i8::try_from(bounds.high)
            && let Column::I8(values) = self.state.column(var)
        {
            for _ in 0..rows {
                let mut digits = Digits::new(usize::from(high.abs_diff(low)) + 1);
                let draw = |_| low.wrapping_add_unsigned(digits.next(&mut self.random));
                values.extend((0..width).map(draw));
            }
        } else {
            for _ in 0..rows * width {
                let value = self.shaped_value(var, bounds);
                self.state.column(var).push(value);
            }
        }
        self.state.advance(var, rows * width);
        self.grow(rows * width);
        Ok(())
    }
}
