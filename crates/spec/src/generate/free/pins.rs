//! The pins under which a listed test comes out like a stress case, such as `n=max a=organ`.

use super::menu::Menu;
use crate::bounds::{Drawn, Plan, Span};
use crate::model::{FreeShape, Model, Shape, VarId};
use crate::values::Column;
use crate::values::number::show;

/// An input that has been drawn.
pub(crate) struct Pinning<'a> {
    pub model: &'a Model,
    pub menus: &'a [Menu],
    /// The spec's own plan.
    pub whole: &'a Plan,
    /// The plan that it was drawn by, which a filter may have narrowed.
    pub plan: &'a Plan,
    pub columns: &'a [Column],
}

impl Pinning<'_> {
    /// `shape_of` gives the shape that each variable was asked to have.
    pub fn pins(&self, shape_of: impl Fn(VarId) -> Shape) -> String {
        let mut pins = Vec::new();
        for (var, field) in self.model.vars.iter().enumerate() {
            if !field.is_chosen() || field.name.is_empty() {
                continue;
            }
            let Some(seen) = self.seen(var) else { continue };
            let shape = self.plan.draws[var].pinned_shape.unwrap_or_else(|| shape_of(var));
            for value in [self.range(var, seen), self.shape(var, shape, seen)].into_iter().flatten()
            {
                let pin = format!("{}={value}", field.name);
                if !pins.contains(&pin) {
                    pins.push(pin);
                }
            }
        }
        pins.join(" ")
    }

    /// The range of its values, or of its lengths, if it has any.
    fn seen(&self, var: VarId) -> Option<Span> {
        let column = &self.columns[var];
        let mut seen = Span::point(column.try_get(0)?);
        column.each(0..column.len(), |value| seen = seen.hull(Span::point(value)));
        Some(seen)
    }

    /// A count is pinned to what it was, and so is a variable whose bounds a filter has narrowed.
    fn range(&self, var: VarId, seen: Span) -> Option<String> {
        let draw = &self.plan.draws[var];
        let whole = &self.whole.draws[var];
        let is_narrowed = draw.low != whole.low || draw.high != whole.high;
        (draw.sizing.is_some() || is_narrowed).then(|| self.written(var, seen))
    }

    fn shape(&self, var: VarId, shape: Shape, seen: Span) -> Option<String> {
        if !self.can_act_on(var, shape) {
            return None;
        }
        let pair = self.model.pair_of(var);
        match shape {
            // For a string, `max` would mean its length.
            Shape::Free(_) if self.model.vars[var].is_text() => Some(Shape::Equal.to_string()),
            // A rule, such as `distinct`, may have kept the values off the bound.
            Shape::Free(FreeShape::Least | FreeShape::Greatest) if seen.value().is_some() => {
                self.range(var, seen).is_none().then(|| shape.to_string())
            }
            Shape::Free(_) if seen == self.menus[var].range => None,
            Shape::Free(_) => self.range(var, seen).is_none().then(|| self.written(var, seen)),
            // One end of the edges stands for both.
            Shape::Tree(_) | Shape::Network(..) if pair.is_some_and(|ends| ends[0] != var) => None,
            _ => Some(shape.to_string()),
        }
    }

    /// A shape gives way to the rules. One that they leave nothing of would mislead a reader.
    fn can_act_on(&self, var: VarId, shape: Shape) -> bool {
        let is_count = self.menus[var].shapes.is_empty();
        if is_count || shape == Shape::Uniform || shape.unmet_need(self.model, var).is_some() {
            return false;
        }
        match self.plan.draws[var].drawn {
            Drawn::OneByOne => true,
            Drawn::AsEdgeEnds => matches!(shape, Shape::Tree(_) | Shape::Network(..)),
            Drawn::AsDistinctList => matches!(
                shape,
                Shape::Small | Shape::Sorted | Shape::Reversed | Shape::List(..) | Shape::Free(_)
            ),
        }
    }

    fn written(&self, var: VarId, values: Span) -> String {
        let number = |value| show(value, self.model.vars[var].decimals().most);
        let greatest = self.menus[var].range.high;
        let high = if values.high == greatest { "max".to_owned() } else { number(values.high) };
        if values.value().is_some() { high } else { format!("{}..{high}", number(values.low)) }
    }
}
