//! What the examples have in one field.

use std::collections::BTreeSet;

use crate::bounds::Span;
use crate::model::Decimals;
use crate::values::number;

/// A field with more different values is not one of a few words.
const MOST_WORDS: usize = 32;
/// So few plain words need come only twice each on average. Others must come more often.
const MOST_KEYWORDS: usize = 6;
/// A sample may well repeat a name or a time, but it has fewer values than this.
const FEWEST_FOR_OTHER_WORDS: usize = 40;
/// Longer numbers are strings of digits.
const MOST_DIGITS: usize = 19;
const MOST_DECIMALS: usize = 30;

#[derive(Clone, Default)]
pub(super) struct Seen {
    pub tokens: usize,
    /// The integers around its numbers.
    numbers: Option<Span>,
    pub decimals: Option<Span>,
    has_a_non_number: bool,
    has_a_leading_zero: bool,
    pub lengths: Option<Span>,
    pub letters: BTreeSet<u8>,
    /// Those that a token starts with, and those that come later in one.
    pub first_letters: BTreeSet<u8>,
    pub later_letters: BTreeSet<u8>,
    /// The least number, as a float and as written.
    least: Option<(f64, String)>,
    /// Its first few different values.
    words: BTreeSet<String>,
}

fn widen(span: &mut Option<Span>, by: Span) {
    *span = Some(span.map_or(by, |span| span.hull(by)));
}

impl Seen {
    pub fn add(&mut self, token: &str) {
        self.tokens += 1;
        self.has_a_leading_zero |= token.len() > 1 && token.starts_with('0');
        widen(&mut self.lengths, Span::point(token.len() as i128));
        self.letters.extend(token.bytes());
        self.first_letters.extend(token.bytes().take(1));
        self.later_letters.extend(token.bytes().skip(1));
        if self.words.len() <= MOST_WORDS {
            self.words.insert(token.to_owned());
        }
        let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
        let decimals = Decimals { least: 0, most: fraction.len().min(MOST_DECIMALS) as u32 };
        match number::parse(token.as_bytes(), decimals) {
            Ok(scaled) if whole.trim_start_matches('-').len() <= MOST_DIGITS => {
                let unit = 10_i128.pow(decimals.most);
                let around = Span::new(scaled.div_euclid(unit), -(-scaled).div_euclid(unit));
                widen(&mut self.numbers, around);
                widen(&mut self.decimals, Span::point(decimals.most.into()));
                let value = scaled as f64 / unit as f64;
                if self.least.as_ref().is_none_or(|(least, _)| value < *least) {
                    self.least = Some((value, token.to_owned()));
                }
            }
            _ => self.has_a_non_number = true,
        }
    }

    /// The range of its values, if all are numbers.
    pub fn numbers(&self) -> Option<Span> {
        if self.has_a_non_number { None } else { self.numbers }
    }

    /// Its least number, if that lies between 0 and 1.
    pub fn least_fraction(&self) -> Option<&str> {
        let (least, written) = self.least.as_ref()?;
        (0.0 < *least && *least < 1.0).then_some(written)
    }

    /// Whether its tokens are long numbers, none of which has a leading zero.
    pub fn looks_like_long_numbers(&self) -> bool {
        self.letters.iter().all(u8::is_ascii_digit)
            && self.letters.len() == 10
            && !self.has_a_leading_zero
    }

    /// Whether its tokens start with a sign that comes nowhere else, as in `+ham` and `-egg`.
    pub fn has_a_prefix(&self) -> bool {
        self.lengths.is_some_and(|lengths| lengths.low > 1)
            && self.first_letters.iter().all(u8::is_ascii_punctuation)
            && self.first_letters.is_disjoint(&self.later_letters)
    }

    /// Whether its numbers look like `1011`. No example need start with a zero.
    pub fn looks_binary(&self) -> bool {
        let has_two_ones = |word: &String| word.len() > 2 && word.matches('1').count() > 1;
        self.letters.iter().all(|letter| b"01".contains(letter))
            && self.words.iter().any(has_two_ones)
    }

    /// Its values, if they are a few words that come again and again.
    pub fn few_words(&self) -> Option<&BTreeSet<String>> {
        let is_plain = |word: &String| word.bytes().all(|it| it.is_ascii_alphabetic());
        let are_keywords = self.words.len() <= MOST_KEYWORDS && self.words.iter().all(is_plain);
        let are_few = (2..=MOST_WORDS).contains(&self.words.len());
        let come_again = if are_keywords {
            self.tokens >= 2 * self.words.len()
        } else {
            self.tokens >= FEWEST_FOR_OTHER_WORDS.max(3 * self.words.len())
                && self.letters.len() > 3
        };
        let are_words = self.has_a_non_number && self.words.iter().all(|word| word.len() > 1);
        (are_few && come_again && are_words).then_some(&self.words)
    }

    /// How many of its first few different values do not end in a zero.
    pub fn values_not_round(&self) -> usize {
        self.words.iter().filter(|word| !word.ends_with('0')).count()
    }
}
