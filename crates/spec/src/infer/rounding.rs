//! From the values that were seen to the bounds that a setter would have chosen.

use crate::bounds::Span;

/// This many inputs are taken to be a problem's tests, and not just its samples.
const FEWEST_FOR_AMPLE_EVIDENCE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Evidence {
    /// Samples are far below the bounds, and much holds in them by chance.
    Scant,
    /// Tests reach the bounds, and break whatever they may.
    Ample,
}

impl Evidence {
    pub fn of(examples: usize) -> Self {
        if examples < FEWEST_FOR_AMPLE_EVIDENCE { Self::Scant } else { Self::Ample }
    }

    pub fn bounds(self, seen: Span) -> Span {
        let high = match self {
            Self::Scant if seen.low < -1 => self.upper(seen.high.max(-seen.low)),
            Self::Scant if seen.high <= 0 => 1,
            Self::Ample if seen.high <= 0 => seen.high,
            _ => self.upper(seen.high),
        };
        let low = match self {
            Self::Scant if seen.low < -1 => -high,
            Self::Ample if seen.low < 0 => -self.upper(-seen.low),
            // The least of many random values is seldom the bound, but is far below the greatest.
            Self::Ample if seen.low <= 10 || seen.low > seen.high / 100 => seen.low,
            _ => seen.low.min(1),
        };
        Span::new(low, high)
    }

    /// For a value above 0.
    pub fn upper(self, greatest: i128) -> i128 {
        let rounded_to = |digits: u32| {
            let unit = 10_i128.pow((greatest.ilog10() + 1).saturating_sub(digits));
            (greatest + unit - 1) / unit * unit
        };
        let is_within = |rounded: i128, per_cent| (rounded - greatest) * 100 <= greatest * per_cent;
        let power = 10_i128.pow(greatest.ilog10() + 1);
        match self {
            // These are flags or kinds, or a bound that a sample shows on purpose.
            Self::Scant if greatest <= 2 || greatest * 10 == power => greatest,
            Self::Scant if greatest > 1000 && rounded_to(1) == greatest => greatest,
            Self::Scant => power,
            Self::Ample if greatest == power - 1 => greatest,
            Self::Ample if is_within(rounded_to(1), 4) => rounded_to(1),
            Self::Ample if is_within(rounded_to(2), 1) && greatest > 1000 => rounded_to(2),
            Self::Ample => greatest,
        }
    }
}

/// A number as a setter writes it, such as `2*10^5`.
pub(super) fn written(number: i128) -> String {
    let power = number.unsigned_abs().max(1).ilog10();
    let unit = 10_i128.pow(power);
    match number / unit {
        _ if power < 4 || number % unit != 0 => number.to_string(),
        1 => format!("10^{power}"),
        -1 => format!("-10^{power}"),
        digit => format!("{digit}*10^{power}"),
    }
}

#[test]
fn bounds_are_rounded_far_from_samples_and_only_a_little_from_tests() {
    use Evidence::{Ample, Scant};
    for (evidence, [low, high], bounds) in [
        (Scant, [3, 7], "1..10"),
        (Scant, [0, 1], "0..1"),
        (Scant, [-5, 42], "-100..100"),
        (Scant, [2, 200_000], "1..2*10^5"),
        (Ample, [2, 26], "2..26"),
        (Ample, [0, 999], "0..999"),
        (Ample, [4711, 999_999_937], "1..10^9"),
        (Ample, [-99_998, 249_990], "-10^5..250000"),
        (Ample, [1900, 2_147_483_647], "1..2147483647"),
    ] {
        let Span { low, high } = evidence.bounds(Span::new(low, high));
        assert_eq!(format!("{}..{}", written(low), written(high)), bounds);
    }
}
