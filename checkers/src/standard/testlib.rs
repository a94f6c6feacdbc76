//! testlib's standard checkers, with its verdicts.

use super::compare::{Pair, is_yes_or_no, wrong_token};
use crate::reader::{is_integer, parse_integer, parse_real};
use crate::text::{count_tokens, counted, quote, tokens, without_line_end};
use crate::{Checked, Outcome, Verdict};

/// One of testlib's standard checkers. Unlike those with plain names, most call a malformed output
/// a [presentation error](Verdict::PresentationError).
///
/// Three things differ from testlib: vertical tabs and form feeds are blanks, a real too large for
/// an `f64` is malformed, and `hcmp` and `yesno` blame the jury for an answer that is not one legal
/// token, whatever the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Testlib {
    /// The same tokens.
    Wcmp,
    /// The same tokens on each line.
    Lcmp,
    /// The same lines, trailing spaces included.
    Fcmp,
    /// The same sequence of 64-bit integers.
    Ncmp,
    /// The same single integer, of any size.
    Hcmp,
    /// The same single `yes` or `no`, in either case.
    Yesno,
    /// The same sequence of `yes` and `no`, in either case.
    Nyesno,
    /// Reals within 1e-4, absolute or relative.
    Rcmp4,
    /// Reals within 1e-6, absolute or relative.
    Rcmp6,
    /// Reals within 1e-9, absolute or relative.
    Rcmp9,
}

impl Testlib {
    pub(super) fn check(self, pair: Pair) -> Checked {
        let pair = Pair { malformed: Verdict::PresentationError, ..pair };
        let is_i64 = |token: &[u8]| parse_integer::<i64>(token).is_some();
        match self {
            Self::Wcmp => pair.tokens(),
            Self::Lcmp => without_last_empty_line(pair)
                .lines(|found, expected| tokens(found).eq(tokens(expected))),
            Self::Fcmp => without_last_empty_line(pair).lines(<[u8]>::eq),
            Self::Ncmp => pair.sequence("a 64-bit integer", is_i64, <[u8]>::eq),
            Self::Hcmp => single(pair, "an integer", is_integer),
            Self::Yesno => single(pair, "YES or NO", is_yes_or_no),
            Self::Nyesno => yes_no_sequence(pair),
            Self::Rcmp4 => reals(pair, 1e-4),
            Self::Rcmp6 => reals(pair, 1e-6),
            Self::Rcmp9 => reals(pair, 1e-9),
        }
    }
}

/// testlib does not count an empty line that ends the answer.
fn without_last_empty_line(pair: Pair) -> Pair {
    let rest = without_line_end(pair.answer);
    let ends_empty = rest.is_empty() || rest.ends_with(b"\n");
    Pair { answer: if ends_empty { rest } else { pair.answer }, ..pair }
}

fn single(pair: Pair, what: &str, legal: fn(&[u8]) -> bool) -> Checked {
    let (mut output, mut answer) = pair.readers();
    let expected = answer.token_as(what, |token| legal(token).then_some(token))?;
    // More tokens in the answer would go unchecked, and the answer itself would not pass.
    answer.end()?;
    let found = output.token_as(what, |token| legal(token).then_some(token))?;
    if !found.eq_ignore_ascii_case(expected) {
        return Err(wrong_token(&output, expected, found));
    }
    output.end()?;
    Ok(Outcome::accepted(format!("the answer is {}", quote(expected))))
}

/// A word past the answer's length is one too many, whatever it is.
fn yes_no_sequence(mut pair: Pair) -> Checked {
    if tokens(pair.output).take(count_tokens(pair.answer)).all(is_yes_or_no) {
        pair.malformed = Verdict::WrongAnswer;
    }
    pair.sequence("YES or NO", is_yes_or_no, <[u8]>::eq_ignore_ascii_case)
}

fn reals(pair: Pair, tolerance: f64) -> Checked {
    // testlib's own allowance for rounding.
    let tolerance = tolerance + 1e-15;
    let (mut output, mut answer) = pair.readers();
    let number = |token| Some((parse_real(token)?, token));
    let mut count = 0;
    while !answer.at_end() {
        count += 1;
        let (expected, expected_token) = answer.token_as("a number", number)?;
        let (found, found_token) = output.token_as("a number", number)?;
        if (found - expected).abs() > tolerance * expected.abs().max(1.0) {
            return Err(wrong_token(&output, expected_token, found_token));
        }
    }
    output.end()?;
    Ok(Outcome::accepted(counted(count, "number")))
}
