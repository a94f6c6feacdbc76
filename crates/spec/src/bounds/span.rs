//! Ranges of integers, and arithmetic on them.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::model::Op;

/// When [`first_fit`] gives up. It is more than any gap between 64-bit primes, which is the
/// longest run of values that have to be ruled out one by one.
const MOST_SEARCH_STEPS: usize = 5000;

/// Both ends are included. Arithmetic saturates, so the widest ends act as infinities.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Span {
    pub low: i128,
    pub high: i128,
}

impl Span {
    pub const ALL: Self = Self::new(-i128::MAX, i128::MAX);
    pub const NOT_NEGATIVE: Self = Self::new(0, i128::MAX);
    pub const FALSE: Self = Self::point(0);
    pub const TRUE: Self = Self::point(1);
    /// A condition that may hold or not.
    pub const MAYBE: Self = Self::new(0, 1);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn can_hold(self) -> bool {
        self.high != 0
    }

    pub fn must_hold(self) -> bool {
        self.low > 0
    }

    /// Its value, if it has only one.
    pub fn value(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn values(self) -> RangeInclusive<i128> {
        self.low..=self.high
    }

    /// Its value that is nearest to `value`.
    pub fn nearest_to(self, value: i128) -> i128 {
        value.clamp(self.low, self.high)
    }

    /// Its part that is at most `distance` from `centre`.
    pub fn around(self, centre: i128, distance: i128) -> Self {
        let low = self.low.max(centre.saturating_sub(distance));
        let high = self.high.min(centre.saturating_add(distance));
        Self::new(low, high)
    }

    /// The smallest span that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The span of the absolute values.
    pub fn magnitude(self) -> Self {
        let low = self.low.max(self.high.saturating_neg()).max(0);
        let high = self.high.max(self.low.saturating_neg());
        Self::new(low, high)
    }

    /// A span that holds `a op b` for every `a` in this span and every `b` in the other.
    pub fn apply(self, op: Op, other: Self) -> Self {
        let a = self;
        let b = other;
        if let (Some(a), Some(b)) = (a.value(), b.value()) {
            return op.apply(a, b).map_or(Self::ALL, Self::point);
        }
        let are_apart = a.high < b.low || b.high < a.low;
        match op {
            Op::Add => Self::new(a.low.saturating_add(b.low), a.high.saturating_add(b.high)),
            Op::Sub => Self::new(a.low.saturating_sub(b.high), a.high.saturating_sub(b.low)),
            Op::Mul => a.corners(b, i128::saturating_mul),
            Op::Div if b.low > 0 => a.corners(b, i128::div_euclid),
            Op::Rem if b.low > 0 => a.remainder(b),
            Op::Pow if b.low >= 0 => a.power(b),
            Op::Div | Op::Rem | Op::Pow => Self::ALL,
            Op::Min | Op::And => Self::new(a.low.min(b.low), a.high.min(b.high)),
            Op::Max | Op::Or => Self::new(a.low.max(b.low), a.high.max(b.high)),
            Op::Within => a,
            Op::Gcd => Self::new(0, a.magnitude().high.max(b.magnitude().high)),
            Op::Less if a.high < b.low => Self::TRUE,
            Op::Less if a.low >= b.high => Self::FALSE,
            Op::AtMost if a.high <= b.low => Self::TRUE,
            Op::AtMost if a.low > b.high => Self::FALSE,
            Op::Equal if are_apart => Self::FALSE,
            Op::Differ if are_apart => Self::TRUE,
            Op::Less | Op::AtMost | Op::Equal | Op::Differ => Self::MAYBE,
        }
    }

    /// For an operator whose extremes lie at the ends of its operands.
    fn corners(self, other: Self, op: impl Fn(i128, i128) -> i128) -> Self {
        let corner = |a, b| Self::point(op(a, b));
        corner(self.low, other.low)
            .hull(corner(self.low, other.high))
            .hull(corner(self.high, other.low))
            .hull(corner(self.high, other.high))
    }

    fn remainder(self, divisor: Self) -> Self {
        if let Some(divisor) = divisor.value()
            && self.low.div_euclid(divisor) == self.high.div_euclid(divisor)
        {
            return Self::new(self.low.rem_euclid(divisor), self.high.rem_euclid(divisor));
        }
        if 0 <= self.low && self.high < divisor.low {
            return self;
        }
        Self::new(0, divisor.high - 1)
    }

    fn power(self, exponent: Self) -> Self {
        // By 128 every power of 2 or more has saturated.
        let power = |base: i128, exponent: i128| base.saturating_pow(exponent.min(128) as u32);
        let size = self.magnitude().corners(exponent, power);
        let is_even = exponent.value().is_some_and(|exponent| exponent % 2 == 0);
        if self.low >= 0 || is_even { size } else { Self::new(-size.high, size.high) }
    }
}

/// The first value, going from `from` to `to`, that fits. `may_fit` must accept every span that
/// holds such a value.
///
/// It looks at a window that doubles while whole windows are ruled out, and halves while one is
/// not. So it crosses a long stretch of values that do not fit in logarithmic time.
pub(crate) fn first_fit(
    from: i128,
    to: i128,
    mut may_fit: impl FnMut(Span) -> bool,
) -> Option<i128> {
    let is_upwards = from <= to;
    let mut start = from;
    // How many values the window holds besides `start`.
    let mut width = 0_i128;
    for _ in 0..MOST_SEARCH_STEPS {
        let end = if is_upwards {
            start.saturating_add(width).min(to)
        } else {
            start.saturating_sub(width).max(to)
        };
        if may_fit(Span::new(start.min(end), start.max(end))) {
            if start == end {
                return Some(start);
            }
            width = (start.abs_diff(end) / 2) as i128;
        } else {
            if end == to {
                return None;
            }
            start = if is_upwards { end + 1 } else { end - 1 };
            width = width.saturating_mul(2).saturating_add(1);
        }
    }
    None
}
