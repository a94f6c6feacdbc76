//! Giving each variable a shape, and the shapes that repeat earlier values.

use std::ops::Range;

use super::generator::Generator;
use super::spread::VarShape;
use crate::bounds::Span;
use crate::model::{FreeShape, Kind, Shape, VarId};
use crate::values::Column;

impl Generator<'_> {
    /// Called at the start of the input, and of each test case in it.
    pub(super) fn pick_shapes(&mut self, vars: Range<VarId>) {
        let random = &mut self.random;
        let shared = self.strategy.shared_shape(random);
        for var in vars {
            let draw = &self.plan.draws[var];
            let pinned =
                if draw.weights.is_empty() { draw.pinned_shape } else { Some(Shape::Uniform) };
            let shape = pinned.or(shared).unwrap_or_else(|| self.strategy.own_shape(var, random));
            let tree = match shape {
                Shape::Tree(tree) => Some(tree),
                _ if pinned.is_none() => self.strategy.tree_shape(random),
                _ => None,
            };
            let degree = match shape {
                Shape::Uniform => 1,
                _ => random.int(1..=VarShape::MOST_DEGREE),
            };
            let first_place = self.state.cells[var].end;
            self.vars[var].shape = VarShape { shape, tree, degree, first_place };
        }
    }

    /// The shape of the next value.
    pub(super) fn current_shape(&self, var: VarId) -> VarShape {
        if self.retry.ignores_shapes { VarShape::UNIFORM } else { self.vars[var].shape }
    }

    /// The column and place of a value to repeat, if the shape calls for one.
    ///
    /// For `equal` and `few`, the first values of a test case are drawn freely, and all later ones
    /// are picked from those.
    pub(super) fn value_to_repeat(&mut self, var: VarId) -> Option<(&Column, usize)> {
        let shape = self.current_shape(var);
        let different_values = match shape.shape {
            Shape::Equal => 1,
            Shape::Few => shape.few(),
            Shape::Reused => return self.earlier_value(var),
            Shape::Free(FreeShape::Borrowed) => {
                let column = self.strategy.donor(var)?;
                let last = column.len().checked_sub(1)?;
                return Some((column, self.random.int(0..=last)));
            }
            _ => return None,
        };
        let column = &self.state.columns[var];
        if column.len() < shape.first_place + different_values {
            return None;
        }
        // At the higher degrees, the first value is more common than the others.
        let weight = -i32::from(shape.degree / 4);
        let place = self.random.weighted(0..=different_values - 1, weight);
        Some((column, shape.first_place + place))
    }

    /// A value of this test case: of another variable over the same values if there is one, and
    /// otherwise, half of the time, of `var` itself.
    fn earlier_value(&mut self, var: VarId) -> Option<(&Column, usize)> {
        let own = &self.model.vars[var];
        let places = |var: VarId| self.vars[var].shape.first_place..self.state.columns[var].len();
        let is_source = |&other: &VarId| {
            let field = &self.model.vars[other];
            let is_alike = match own.pattern() {
                Some(_) => field.pattern().is_some(),
                None => matches!(field.kind, Kind::Number(_)) && field.high == own.high,
            };
            other != var && is_alike && !places(other).is_empty()
        };
        let source = match (0..self.model.vars.len()).find(is_source) {
            Some(other) => other,
            None if !places(var).is_empty() && self.random.chance(1, 2) => var,
            None => return None,
        };
        let places = places(source);
        Some((&self.state.columns[source], self.random.int(places.start..=places.end - 1)))
    }

    /// In an array, a step from the item before. Elsewhere, a little above the number before.
    fn near_the_last(&mut self, var: VarId, bounds: Span) -> Option<i128> {
        let reach = i128::from(self.vars[var].shape.degree);
        let is_number = |&other: &VarId| matches!(self.model.vars[other].kind, Kind::Number(_));
        let is_array = self.model.vars[var].array.is_some();
        let last = if is_array { var } else { (0..var).rfind(is_number)? };
        let steps = if is_array { -reach..=reach } else { 0..=reach - 1 };
        if self.state.list(last).is_empty() {
            return None;
        }
        let last = self.state.columns[last].get(self.state.cells[last].end - 1);
        Some(bounds.nearest_to(last.saturating_add(self.random.int(steps))))
    }

    pub(super) fn shaped_value(&mut self, var: VarId, bounds: Span) -> i128 {
        if self.current_shape(var).shape == Shape::Near
            && let Some(value) = self.near_the_last(var, bounds)
        {
            return value;
        }
        match self.value_to_repeat(var) {
            Some((column, place)) => bounds.nearest_to(column.get(place)),
            None => self.current_shape(var).draw(&mut self.random, bounds),
        }
    }
}
