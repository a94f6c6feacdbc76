//! The operators on two integers.

use crate::error::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    Min,
    Max,
    Gcd,
    /// The left side, which is an index that must be from 1 to the right side.
    Within,
    Less,
    AtMost,
    Equal,
    Differ,
    And,
    Or,
}

impl Op {
    /// Division rounds so that the remainder is never negative.
    pub fn apply(self, a: i128, b: i128) -> Result<i128, Fault> {
        let result = match self {
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            Self::Div | Self::Rem if b == 0 => return Err(Fault::ZeroDivisor),
            Self::Div => a.checked_div_euclid(b),
            Self::Rem => a.checked_rem_euclid(b),
            Self::Pow if b < 0 => return Err(Fault::NegativePower),
            // Past 128 only the powers of 0, 1 and -1 fit, and for those only the parity counts.
            Self::Pow => a.checked_pow(b.min(128 + b % 2) as u32),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok(),
            Self::Within if !(1..=b).contains(&a) => return Err(Fault::NoSuchItem),
            Self::Within => Some(a),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Equal => Some((a == b).into()),
            Self::Differ => Some((a != b).into()),
            Self::And => Some((a != 0 && b != 0).into()),
            Self::Or => Some((a != 0 || b != 0).into()),
        };
        // The least 128-bit value counts as an overflow, so that every result can be negated.
        result.filter(|&value| value != i128::MIN).ok_or(Fault::Overflow)
    }

    /// The fold of no values. Every limit on the least or greatest of nothing holds.
    pub fn identity(self) -> i128 {
        match self {
            Self::And => 1,
            Self::Min => i128::MAX,
            Self::Max => -i128::MAX,
            _ => 0,
        }
    }

    /// Whether a left operand makes the right one needless.
    pub fn is_settled_by(self, left: i128) -> bool {
        match self {
            Self::And => left == 0,
            Self::Or => left != 0,
            _ => false,
        }
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Equal | Self::Differ)
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
