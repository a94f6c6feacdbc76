//! Drawing one number, or the length of one string.

use super::span::{Given, Span, search};
use super::style::{Counts, Shape};
use super::{Dead, Maker, Step};
use crate::expr::Op;
use crate::model::VarId;
use crate::pattern::Class;

impl Maker<'_> {
    #[inline]
    pub(super) fn bounds(&mut self, var: VarId) -> Step<Span> {
        let draw = &self.plan.draws[var];
        let (mut low, mut high) = (self.eval(&draw.low)?, self.eval(&draw.high)?);
        for (op, cap) in &draw.caps {
            match (op, self.eval(cap)?) {
                (Op::Max, cap) => low = low.max(cap),
                (_, cap) => high = high.min(cap),
            }
        }
        if let Some(descending) = draw
            .descending
            .filter(|_| self.state.cells[var].end > self.order_starts[var])
        {
            match self.state.columns[var].get(self.state.cells[var].end - 1) {
                last if descending => high = high.min(last),
                last => low = low.max(last),
            }
        }
        if low <= high {
            Ok(Span::new(low, high))
        } else {
            Err(Dead::no_value(var))
        }
    }

    /// Whether the guards of a variable leave some value of `span` possible.
    pub(super) fn fits(&mut self, var: VarId, span: Span, tally: Option<(&Class, Span)>) -> bool {
        let given = Given {
            known: var,
            probe: Some((var, span)),
            tally,
        };
        self.effort += 1;
        let mut guards = self.plan.draws[var].guards.iter();
        guards.all(|guard| {
            guard
                .span(&mut self.state, &mut self.spans, given)
                .can_hold()
        })
    }

    pub(super) fn number(&mut self, var: VarId) -> Step<i128> {
        let draw = &self.plan.draws[var];
        let mut span = self.bounds(var)?;
        let wishes = &self.wishes[var];
        let wish = wishes
            .values
            .get(self.state.cells[var].end.wrapping_sub(wishes.from))
            .copied()
            .flatten();
        let wish = wish.filter(|_| draw.firm || !self.retrying);
        for &partner in &draw.partners {
            let at = self.state.cells[partner].start + self.state.list(var).len();
            self.state
                .select(partner, at.min(self.state.cells[partner].end.max(1) - 1));
        }
        // A miss either narrows the span, which happens once from each side, or lands in a gap.
        loop {
            let value = wish.map_or_else(
                || self.choose(var, span),
                |wish| wish.clamp(span.low, span.high),
            );
            if draw.guards.is_empty() || self.fits(var, Span::point(value), None) {
                return Ok(value);
            }
            let [below, above] = [span.low, span.high]
                .map(|end| search(value, end, |span| self.fits(var, span, None)));
            match (below, above) {
                (None, None) => return Err(Dead::no_value(var)),
                (Some(high), None) => span.high = high,
                (None, Some(low)) => span.low = low,
                (Some(below), Some(above)) => return Ok(*self.random.pick(&[below, above])),
            }
        }
    }

    fn choose(&mut self, var: VarId, span: Span) -> i128 {
        let draw = &self.plan.draws[var];
        let text = self.model.vars[var].pattern().is_some();
        match (draw.lean, &draw.sizing) {
            (Some(Op::Min), _) => span.low,
            (Some(_), _) => span.high,
            (None, Some(sizing))
                if self.counts != Counts::Uniform && (text || draw.shape.is_none()) =>
            {
                // Distinct strings can need more room than the size leaves them.
                if self.tries > 3 {
                    self.random.log_uniform(
                        span.low..=span.high.min(span.low.saturating_add(self.tries as i128)),
                    )
                } else {
                    self.count_within(var, sizing, span)
                }
            }
            _ if text || self.manners[var].shape == Shape::Uniform => {
                self.random.int(span.low..=span.high)
            }
            _ => self.shaped(var, span),
        }
    }

    /// The hot loop: draws all the items of an array on which only its bounds have a say.
    #[inline]
    pub(super) fn plain_numbers(&mut self, var: VarId, count: usize) -> Step {
        let span = self.bounds(var)?;
        if let (Shape::Uniform, Ok(low), Ok(high)) = (
            self.manners[var].shape,
            i64::try_from(span.low),
            i64::try_from(span.high),
        ) {
            let column = self.state.column(var);
            (0..count).for_each(|_| column.push(self.random.int(low..=high).into()));
        } else {
            for _ in 0..count {
                let value = self.shaped(var, span);
                self.state.column(var).push(value);
            }
        }
        self.state.advance(var, count);
        Ok(())
    }
}
