//! Drawing one number, or the length of one string.

use jurykit_generators::Random;

use super::span::{Given, Span, search};
use super::style::{Counts, Shape};
use super::{Dead, Maker, Step};
use crate::column::Column;
use crate::expr::Op;
use crate::model::VarId;
use crate::pattern::Class;

/// Cuts many small uniform values from each random word, by reading it as a fraction in their base.
pub(super) struct Digits {
    base: u64,
    fraction: u64,
    /// The base to the power of the digits taken from this word.
    used: u64,
}

impl Digits {
    /// Leaving 24 bits of each word unread keeps the bias below one part in 16 million.
    const USABLE: u64 = 1 << 40;

    /// `base` is from 1 to 256.
    pub fn new(base: usize) -> Self {
        Self { base: base as u64, fraction: 0, used: Self::USABLE + 1 }
    }

    #[inline(always)]
    pub fn next(&mut self, random: &mut Random) -> u8 {
        self.used *= self.base;
        if self.used > Self::USABLE {
            (self.fraction, self.used) = (random.int(0..=u64::MAX), self.base);
        }
        let product = u128::from(self.fraction) * u128::from(self.base);
        self.fraction = product as u64;
        (product >> 64) as u8
    }
}

impl Maker<'_> {
    #[inline]
    pub(super) fn bounds(&mut self, var: VarId) -> Step<Span> {
        let draw = &self.plan.draws[var];
        let mut low = self.eval(&draw.low)?;
        let mut high = self.eval(&draw.high)?;
        for (op, cap) in &draw.caps {
            match (op, self.eval(cap)?) {
                (Op::Max, cap) => low = low.max(cap),
                (_, cap) => high = high.min(cap),
            }
        }
        if let Some(descending) =
            draw.descending.filter(|_| self.state.cells[var].end > self.order_starts[var])
        {
            match self.state.columns[var].get(self.state.cells[var].end - 1) {
                last if descending => high = high.min(last),
                last => low = low.max(last),
            }
        }
        if low <= high { Ok(Span::new(low, high)) } else { Err(Dead::no_value(var)) }
    }

    /// Whether the guards of a variable leave some value of `span` possible.
    pub(super) fn fits(&mut self, var: VarId, span: Span, tally: Option<(&Class, Span)>) -> bool {
        let given = Given { known: var, probe: Some((var, span)), tally };
        self.effort += 1;
        let mut guards = self.plan.draws[var].guards.iter();
        guards.all(|guard| guard.span(&mut self.state, &mut self.spans, given).can_hold())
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
            self.state.select(partner, at.min(self.state.cells[partner].end.max(1) - 1));
        }
        // A miss either narrows the span, which happens once from each side, or lands in a gap.
        loop {
            let value =
                wish.map_or_else(|| self.choose(var, span), |wish| wish.clamp(span.low, span.high));
            if draw.guards.is_empty() || self.fits(var, Span::point(value), None) {
                return Ok(value);
            }
            let ends = if self.random.chance(1, 2) {
                [span.low, span.high]
            } else {
                [span.high, span.low]
            };
            let near = search(value, ends[0], |span| self.fits(var, span, None));
            // In a wide span, a short way to the next value means a gap, as between primes.
            if let Some(near) =
                near.filter(|near| near.abs_diff(value) < span.high.abs_diff(span.low) >> 16)
            {
                return Ok(near);
            }
            match (near, search(value, ends[1], |span| self.fits(var, span, None))) {
                (None, None) => return Err(Dead::no_value(var)),
                (Some(near), Some(_)) => return Ok(near),
                (Some(end), None) | (None, Some(end)) if end < value => span.high = end,
                (Some(end), None) | (None, Some(end)) => span.low = end,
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

    /// The hot loop: draws rows of an array on which only its bounds have a say.
    pub(super) fn plain_numbers(&mut self, var: VarId, rows: usize, width: usize) -> Step {
        let span = self.bounds(var)?;
        let uniform = self.manners[var].shape == Shape::Uniform;
        let narrow = i8::try_from(span.low).ok().zip(i8::try_from(span.high).ok());
        match (self.state.column(var), narrow) {
            (Column::I8(values), Some((low, high))) if uniform => {
                for _ in 0..rows {
                    let mut digits = Digits::new(usize::from(high.abs_diff(low)) + 1);
                    let draw = |_| low.wrapping_add_unsigned(digits.next(&mut self.random));
                    values.extend((0..width).map(draw));
                }
            }
            _ => {
                for _ in 0..rows * width {
                    let value = self.shaped(var, span);
                    self.state.column(var).push(value);
                }
            }
        }
        self.state.advance(var, rows * width);
        self.spend(rows * width);
        Ok(())
    }
}
