//! The two ends of a range, and the two orders of a list.

/// One end of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The lower bound.
    Low,
    /// The upper bound.
    High,
}

impl End {
    pub(crate) const BOTH: [Self; 2] = [Self::Low, Self::High];

    /// Of two things, the one that belongs to this end.
    pub fn pick<T>(self, low: T, high: T) -> T {
        match self {
            Self::Low => low,
            Self::High => high,
        }
    }

    /// The end that `min` or `max` names.
    pub(crate) fn named(word: &str) -> Option<Self> {
        match word {
            "min" => Some(Self::Low),
            "max" => Some(Self::High),
            _ => None,
        }
    }
}

/// Equal neighbours are allowed in both orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Ascending,
    Descending,
}

impl Order {
    pub fn sort<T: Ord>(self, values: &mut [T]) {
        values.sort_unstable();
        if self == Self::Descending {
            values.reverse();
        }
    }
}
