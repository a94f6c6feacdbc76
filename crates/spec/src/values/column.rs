//! All the values of one variable, stored no wider than they need.

use std::cmp::Ordering;
use std::ops::Range;

use crate::model::{Order, VarId};

/// Where one value of an input is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub var: VarId,
    /// In the column of the variable.
    pub at: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Column {
    I8(Vec<i8>),
    I32(Vec<i32>),
    I64(Vec<i64>),
    I128(Vec<i128>),
    /// Strings end to end. An input is under 4 GiB, so the offsets fit.
    Text {
        bytes: Vec<u8>,
        ends: Vec<u32>,
    },
}

/// Runs `$numbers` on the vector of a column of any width, or else `$text`.
macro_rules! by_width {
    ($column:expr, $values:ident => $numbers:expr, $other:pat => $text:expr) => {
        match $column {
            Column::I8($values) => $numbers,
            Column::I32($values) => $numbers,
            Column::I64($values) => $numbers,
            Column::I128($values) => $numbers,
            $other => $text,
        }
    };
}

#[allow(clippy::useless_conversion, reason = "one arm of `by_width` is already 128 bits wide")]
impl Column {
    pub fn of_numbers() -> Self {
        Self::I8(Vec::new())
    }

    pub fn of_strings() -> Self {
        Self::Text { bytes: Vec::new(), ends: Vec::new() }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text { .. })
    }

    #[inline]
    pub fn len(&self) -> usize {
        by_width!(self, values => values.len(), Self::Text { ends, .. } => ends.len())
    }

    /// How many numbers, or characters, it holds.
    pub fn size(&self) -> usize {
        if let Self::Text { bytes, .. } = self { bytes.len() } else { self.len() }
    }

    /// All its strings end to end.
    pub fn letters(&self) -> &[u8] {
        if let Self::Text { bytes, .. } = self { bytes } else { &[] }
    }

    /// A number, or the length of a string.
    #[inline(always)]
    pub fn get(&self, at: usize) -> i128 {
        by_width!(self, values => values[at].into(), _ => self.text(at).len() as i128)
    }

    pub fn try_get(&self, at: usize) -> Option<i128> {
        (at < self.len()).then(|| self.get(at))
    }

    /// Calls `see` on each of `get(range)`.
    #[inline]
    pub fn each(&self, range: Range<usize>, mut see: impl FnMut(i128)) {
        by_width!(
            self,
            values => values[range].iter().for_each(|&value| see(value.into())),
            _ => range.for_each(|at| see(self.get(at)))
        );
    }

    /// A string; nothing for a number.
    #[inline]
    pub fn text(&self, at: usize) -> &[u8] {
        let Self::Text { bytes, ends } = self else {
            return &[];
        };
        let start = at.checked_sub(1).map_or(0, |before| ends[before]);
        &bytes[start as usize..ends[at] as usize]
    }

    /// The same as [`Self::text`], to be changed.
    pub fn text_mut(&mut self, at: usize) -> &mut [u8] {
        let length = self.text(at).len();
        let Self::Text { bytes, ends } = self else {
            return &mut [];
        };
        let end = ends[at] as usize;
        &mut bytes[end - length..end]
    }

    /// Replaces a number.
    pub fn set(&mut self, at: usize, value: i128) {
        let fits = by_width!(
            self,
            values => value.try_into().map(|value| values[at] = value).is_ok(),
            _ => unreachable!("a number in a column of strings")
        );
        if !fits {
            *self = self.with_value(at, value);
        }
    }

    /// A number that never falls as the values rise.
    pub fn rough_rank(&self, at: usize) -> i64 {
        if !self.is_text() {
            return self.get(at).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        }
        let letters = self.text(at).iter().copied().chain(std::iter::repeat(0));
        letters.take(7).fold(0, |rank, letter| rank << 8 | i64::from(letter))
    }

    /// A copy of some of its values.
    pub fn part(&self, range: Range<usize>) -> Self {
        if !self.is_text() {
            let mut part = Self::of_numbers();
            self.each(range, |value| part.push(value));
            return part;
        }
        let mut part = Self::of_strings();
        range.for_each(|at| part.push_text(self.text(at)));
        part
    }

    /// A copy of the values at some places, which count from `start`.
    pub fn picked(&self, start: usize, places: &[u32]) -> Self {
        let places = places.iter().map(|&place| start + place as usize);
        match self {
            Self::I8(values) => Self::I8(places.map(|at| values[at]).collect()),
            Self::I32(values) => Self::I32(places.map(|at| values[at]).collect()),
            Self::I64(values) => Self::I64(places.map(|at| values[at]).collect()),
            Self::I128(values) => Self::I128(places.map(|at| values[at]).collect()),
            Self::Text { .. } => {
                let mut picked = Self::of_strings();
                places.for_each(|at| picked.push_text(self.text(at)));
                picked
            }
        }
    }

    pub fn compare(&self, a: usize, b: usize) -> Ordering {
        self.compare_with(a, self, b)
    }

    #[inline]
    pub fn compare_with(&self, at: usize, other: &Self, others_at: usize) -> Ordering {
        if self.is_text() {
            self.text(at).cmp(other.text(others_at))
        } else {
            self.get(at).cmp(&other.get(others_at))
        }
    }

    #[inline(always)]
    pub fn push(&mut self, value: i128) {
        let fits = by_width!(
            self,
            values => value.try_into().map(|value| values.push(value)).is_ok(),
            _ => unreachable!("a number in a column of strings")
        );
        if !fits {
            self.push_wider(value);
        }
    }

    #[cold]
    fn push_wider(&mut self, value: i128) {
        let wider = if i32::try_from(value).is_ok() {
            Self::I32(Vec::new())
        } else if i64::try_from(value).is_ok() {
            Self::I64(Vec::new())
        } else {
            Self::I128(Vec::new())
        };
        let old = std::mem::replace(self, wider);
        old.each(0..old.len(), |earlier| self.push(earlier));
        self.push(value);
    }

    #[inline]
    pub fn push_text(&mut self, text: &[u8]) {
        let Self::Text { bytes, ends } = self else {
            unreachable!("a string in a column of numbers")
        };
        bytes.extend_from_slice(text);
        ends.push(bytes.len() as u32);
    }

    pub fn truncate(&mut self, len: usize) {
        by_width!(self, values => values.truncate(len), Self::Text { bytes, ends } => {
            ends.truncate(len);
            bytes.truncate(ends.last().map_or(0, |&end| end as usize));
        });
    }

    pub fn sort(&mut self, range: Range<usize>, order: Order) {
        by_width!(self, values => order.sort(&mut values[range]), Self::Text { .. } => {
            let tail = (range.start..self.len()).map(|at| self.text(at).to_vec());
            let mut tail: Vec<_> = tail.collect();
            order.sort(&mut tail[..range.len()]);
            self.truncate(range.start);
            tail.iter().for_each(|text| self.push_text(text));
        });
    }

    /// A copy of a column of numbers, each passed with its place through `change`.
    pub fn map(&self, mut change: impl FnMut(usize, i128) -> i128) -> Self {
        let mut changed = Self::of_numbers();
        for at in 0..self.len() {
            changed.push(change(at, self.get(at)));
        }
        changed
    }

    /// A copy of a column of numbers, with one of them replaced.
    pub fn with_value(&self, place: usize, new: i128) -> Self {
        self.map(|at, value| if at == place { new } else { value })
    }

    /// A copy in which each of [`Self::letters`] is passed with its place through `change`.
    pub fn map_letters(&self, change: impl Fn(usize, u8) -> u8) -> Self {
        let mut changed = self.clone();
        if let Self::Text { bytes, .. } = &mut changed {
            for (at, letter) in bytes.iter_mut().enumerate() {
                *letter = change(at, *letter);
            }
        }
        changed
    }
}
