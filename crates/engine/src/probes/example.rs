//! Taking the jury's answer apart, and putting it together with changes.

use std::ops::Range;

use jurykit_checkers::text::{count_tokens, tokens};
use jurykit_text::{replaced, token_ranges};

use crate::{Case, Result};

/// Reals that differ by less than this share may both be within some checker's tolerance.
const NEAR: f64 = 0.1;
/// A permutation may come after this many other tokens, such as its length.
const MAX_HEADER_TOKENS: usize = 2;

/// A token that is a number, and starts like one.
pub(super) fn number<T: std::str::FromStr>(token: &[u8]) -> Option<T> {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    digits.first().filter(|first| first.is_ascii_digit())?;
    str::from_utf8(token).ok()?.parse().ok()
}

/// Whether two texts differ only by a little in their real numbers. A tolerance is measured from
/// the jury's number, so at its edge one may pass against the other and not the other way round.
pub fn is_near(one: &[u8], other: &[u8]) -> bool {
    let is_near_token = |ours: &[u8], theirs: &[u8]| {
        let has_point = ours.contains(&b'.') || theirs.contains(&b'.');
        match (number::<f64>(ours), number::<f64>(theirs)) {
            (Some(ours), Some(theirs)) if has_point => {
                (ours - theirs).abs() <= NEAR * ours.abs().max(1.0)
            }
            _ => ours == theirs,
        }
    };
    count_tokens(one) == count_tokens(other)
        && tokens(one).zip(tokens(other)).all(|(ours, theirs)| is_near_token(ours, theirs))
}

/// An input and the jury's answer, with the answer split into tokens.
pub struct Example {
    pub(super) input: Vec<u8>,
    pub(super) answer: Vec<u8>,
    pub(super) tokens: Vec<Range<usize>>,
}

impl Example {
    /// Reads a case.
    pub fn of(case: &Case) -> Result<Example> {
        let input = case.input.bytes()?.into_owned();
        let answer = case.answer_bytes()?.into_owned();
        Ok(Example { input, tokens: token_ranges(&answer), answer })
    }

    pub(super) fn token(&self, index: usize) -> &[u8] {
        &self.answer[self.tokens[index].clone()]
    }

    /// The index of the last token, in an answer that has any.
    pub(super) fn last(&self) -> usize {
        self.tokens.len() - 1
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.tokens.len()).map(|index| self.token(index))
    }

    /// The answer with one token replaced.
    pub(super) fn with(&self, index: usize, token: &[u8]) -> Vec<u8> {
        replaced(&self.answer, self.tokens[index].clone(), token)
    }

    /// The same layout, with other tokens.
    pub(super) fn map<'a>(&self, token: impl Fn(usize) -> &'a [u8]) -> Vec<u8> {
        let mut text = Vec::with_capacity(self.answer.len());
        let mut copied = 0;
        for (index, place) in self.tokens.iter().enumerate() {
            text.extend_from_slice(&self.answer[copied..place.start]);
            text.extend_from_slice(token(index));
            copied = place.end;
        }
        text.extend_from_slice(&self.answer[copied..]);
        text
    }

    /// The answer with something else for each line break.
    pub(super) fn with_line_ends(&self, end: &[u8]) -> Vec<u8> {
        self.answer.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(end)
    }

    /// The first, second, middle and last tokens: a header, and the ends of what follows it.
    pub(super) fn spots(&self) -> Vec<usize> {
        let count = self.tokens.len();
        let mut spots = vec![0, 1, count / 2, count.saturating_sub(1)];
        spots.retain(|&spot| spot < count);
        spots.sort_unstable();
        spots.dedup();
        spots
    }

    /// Each of the spots with the next one, and the last with the first.
    pub(super) fn pairs(&self) -> Vec<(usize, usize)> {
        let spots = self.spots();
        spots.iter().copied().zip(spots.iter().copied().cycle().skip(1)).collect()
    }

    /// The tokens that hold each of `1..=k`, or of `0..k`, once: all of them, or all but a header.
    pub(super) fn permutation(&self) -> Option<Range<usize>> {
        (0..=MAX_HEADER_TOKENS).map(|header| header..self.tokens.len()).find(|places| {
            let mut values: Vec<Option<usize>> =
                places.clone().map(|index| number(self.token(index))).collect();
            values.sort_unstable();
            let counts_from = |first: usize| {
                values.iter().zip(first..).all(|(value, wanted)| *value == Some(wanted))
            };
            values.len() > 1 && (counts_from(0) || counts_from(1))
        })
    }
}
