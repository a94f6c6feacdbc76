//! Taking the jury's answer apart, and putting it together with changes.

use std::ops::Range;

use jurykit_engine::damage::{replaced, tokens};

use crate::bench::Solved;

/// A token that is a number, and starts like one.
pub fn number<T: std::str::FromStr>(token: &[u8]) -> Option<T> {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    digits.first().filter(|first| first.is_ascii_digit())?;
    str::from_utf8(token).ok()?.parse().ok()
}

/// The jury's answer, split into tokens.
pub struct Answer<'a> {
    pub input: &'a [u8],
    pub text: &'a [u8],
    pub tokens: Vec<Range<usize>>,
}

impl<'a> Answer<'a> {
    pub fn of(solved: &'a Solved) -> Answer<'a> {
        Answer { input: &solved.input, text: &solved.answer, tokens: tokens(&solved.answer) }
    }

    pub fn token(&self, index: usize) -> &'a [u8] {
        &self.text[self.tokens[index].clone()]
    }

    pub fn words(&self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.tokens.len()).map(|index| self.token(index))
    }

    pub fn with(&self, index: usize, token: &[u8]) -> Vec<u8> {
        replaced(self.text, self.tokens[index].clone(), token)
    }

    /// The same layout, with other tokens.
    pub fn map<'b>(&self, token: impl Fn(usize) -> &'b [u8]) -> Vec<u8> {
        let (mut text, mut end) = (Vec::with_capacity(self.text.len()), 0);
        for (index, place) in self.tokens.iter().enumerate() {
            text.extend_from_slice(&self.text[end..place.start]);
            text.extend_from_slice(token(index));
            end = place.end;
        }
        text.extend_from_slice(&self.text[end..]);
        text
    }

    /// The first, second, middle and last tokens: a header, and the ends of what follows it.
    pub fn spots(&self) -> Vec<usize> {
        let count = self.tokens.len();
        let mut spots = vec![0, 1, count / 2, count.saturating_sub(1)];
        spots.retain(|&spot| spot < count);
        spots.sort_unstable();
        spots.dedup();
        spots
    }

    pub fn pairs(&self) -> Vec<(usize, usize)> {
        let spots = self.spots();
        spots.iter().copied().zip(spots.iter().copied().cycle().skip(1)).collect()
    }

    /// The tokens that hold each of `1..=k`, or of `0..k`, once: all of them, or all but a header.
    pub fn permutation(&self) -> Option<Range<usize>> {
        (0..=2).map(|header| header..self.tokens.len()).find(|places| {
            let mut values: Vec<Option<usize>> =
                places.clone().map(|index| number(self.token(index))).collect();
            values.sort_unstable();
            values.len() > 1
                && (0..=1)
                    .any(|first| values.iter().copied().eq((first..).map(Some).take(values.len())))
        })
    }
}
