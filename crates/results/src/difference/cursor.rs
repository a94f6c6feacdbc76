//! Places in a text, and its lines.

use jurykit_checkers::text::{char_start, count_tokens, is_blank, shared_prefix};
use jurykit_text::{count_newlines, line_start};
use serde::{Deserialize, Serialize};

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The line, from 1. One past the last where the text has ended.
    pub line: u64,
    /// The token within that line, from 1.
    pub token: u64,
}

/// An offset in a text. Pairs of them are always the answer's, then the output's.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at }
    }

    pub(super) fn before(self) -> &'a [u8] {
        &self.text[..self.at]
    }

    pub(super) fn rest(self) -> &'a [u8] {
        &self.text[self.at..]
    }

    pub(super) fn line_start(self) -> usize {
        line_start(self.text, self.at)
    }

    /// The part of its line that the cursor has passed.
    pub(super) fn line_so_far(self) -> &'a [u8] {
        &self.before()[self.line_start()..]
    }

    pub(super) fn line_number(self) -> u64 {
        1 + count_newlines(self.before())
    }

    pub(super) fn place(self) -> Place {
        Place { line: self.line_number(), token: 1 + count_tokens(self.line_so_far()) as u64 }
    }

    pub(super) fn after_previous_token(self) -> Self {
        let last = self.before().iter().rposition(|&byte| !is_blank(byte));
        Self { at: last.map_or(0, |last| last + 1), ..self }
    }
}

pub(super) fn at_first_byte<'a>(answer: &'a [u8], output: &'a [u8]) -> [Cursor<'a>; 2] {
    let at = char_start(answer, shared_prefix(answer, output));
    [Cursor::new(answer, at), Cursor::new(output, at)]
}

/// When one line is short of a token, its text's next token is on a later line. Goes back to the
/// end of the short line, so that it is shown beside the full one.
pub(super) fn on_matching_lines(cursors: [Cursor; 2]) -> [Cursor; 2] {
    let back = cursors.map(Cursor::after_previous_token);
    let same_layout = back[0].place() == back[1].place();
    match cursors.map(|cursor| count_tokens(cursor.line_so_far()) > 0) {
        [true, false] if same_layout => [cursors[0], back[1]],
        [false, true] if same_layout => [back[0], cursors[1]],
        _ => cursors,
    }
}

pub(super) fn count_lines(text: &[u8]) -> u64 {
    count_newlines(text) + u64::from(text.last().is_some_and(|&last| last != b'\n'))
}

/// The lines, each with its newline.
pub(super) fn whole_lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}
