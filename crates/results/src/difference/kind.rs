//! Naming a difference that has a simple cause.

use jurykit_checkers::text::{count_tokens, lines, tokens};
use serde::{Deserialize, Serialize};

use super::cursor::Cursor;
use super::hash;

/// What a difference comes down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Only CRLF against LF.
    LineEnds,
    /// Only whitespace.
    Whitespace,
    /// The same tokens but for the case of letters.
    Case,
    /// The same lines in another order.
    LineOrder,
    /// The same tokens in another order.
    TokenOrder,
    /// The output has no tokens.
    Empty,
    /// The output is right as far as it goes.
    EndsEarly,
    /// The output is the whole answer and more.
    GoesOn,
    /// None of these.
    Content,
}

impl Kind {
    /// The kind of two texts whose tokens first differ at these cursors.
    pub(super) fn of([answer, output]: [Cursor; 2]) -> Self {
        if output.rest().is_empty() {
            return if tokens(output.text).next().is_none() {
                Self::Empty
            } else {
                Self::EndsEarly
            };
        }
        if answer.rest().is_empty() {
            return Self::GoesOn;
        }
        if count_tokens(answer.rest()) != count_tokens(output.rest()) {
            return Self::Content;
        }
        if tokens(answer.rest()).zip(tokens(output.rest())).all(|(a, b)| differ_only_in_case(a, b))
        {
            return Self::Case;
        }
        // A sum of hashes is the same in whatever order they come.
        let token_bag = |text| tokens(text).map(hash::bytes).fold(0, u64::wrapping_add);
        let line_bag = |text| lines(text).map(hash::tokens).fold(0, u64::wrapping_add);
        if token_bag(answer.rest()) != token_bag(output.rest()) {
            Self::Content
        } else if line_bag(answer.text) == line_bag(output.text) {
            Self::LineOrder
        } else {
            Self::TokenOrder
        }
    }

    pub(super) fn is_about_tokens(self) -> bool {
        !matches!(self, Self::LineEnds | Self::Whitespace)
    }
}

fn differ_only_in_case(a: &[u8], b: &[u8]) -> bool {
    let lower = |token| str::from_utf8(token).map(str::to_lowercase);
    a.eq_ignore_ascii_case(b) || lower(a).is_ok_and(|a| Ok(a) == lower(b))
}
