//! Where an output parts from the answer, as a small value that any view can show.
//!
//! This explains and never judges: the verdict is the checker's. Every step takes linear time, and
//! only a bounded window around the first difference is aligned and kept.

mod excerpt;
mod hash;
mod kind;
mod line;
mod rows;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use jurykit_checkers::decode;
use jurykit_checkers::text::{
    char_start, count_tokens, first_different_tokens, is_blank, shared_prefix,
};
use serde::{Deserialize, Serialize};

pub use excerpt::Excerpt;
pub use kind::Kind;
pub use line::{Line, Span};
pub use rows::{Hidden, Row};

/// How an output differs from the answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// What the difference comes down to.
    pub kind: Kind,
    /// Where it starts in the answer.
    pub answer: Place,
    /// Where it starts in the output.
    pub output: Place,
    /// A few equal lines, then the first that differ.
    pub rows: Vec<Row>,
    /// What follows the rows.
    pub hidden: Hidden,
}

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The line, from 1. One past the last where the text has ended.
    pub line: u64,
    /// The token within that line, from 1.
    pub token: u64,
}

impl Difference {
    /// `None` if the texts are the same but for their encoding.
    ///
    /// Where tokens differ, whitespace is passed over as harmless.
    pub fn between(answer: &[u8], output: &[u8]) -> Option<Self> {
        let saved = [decode(answer), decode(output)];
        if saved[0] == saved[1] {
            return None;
        }
        let plain = [without_crlf(&saved[0]), without_crlf(&saved[1])];
        let (kind, cursors) = if plain[0] == plain[1] {
            (Kind::LineEnds, at_first_byte(&saved[0], &saved[1]))
        } else if let Some((in_answer, in_output)) = first_different_tokens(&plain[0], &plain[1]) {
            let cursors = [Cursor::new(&plain[0], in_answer), Cursor::new(&plain[1], in_output)];
            (Kind::of(cursors), on_matching_lines(cursors))
        } else {
            (Kind::Whitespace, at_first_byte(&plain[0], &plain[1]))
        };
        let [answer, output] = cursors.map(Cursor::place);
        let (rows, hidden) = rows::around(cursors, kind);
        Some(Self { kind, answer, output, rows, hidden })
    }
}

/// An offset in a text. Pairs of them are always the answer's, then the output's.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at }
    }

    fn before(self) -> &'a [u8] {
        &self.text[..self.at]
    }

    fn rest(self) -> &'a [u8] {
        &self.text[self.at..]
    }

    fn line_start(self) -> usize {
        self.before().iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1)
    }

    /// The part of its line that the cursor has passed.
    fn line_so_far(self) -> &'a [u8] {
        &self.before()[self.line_start()..]
    }

    fn line_number(self) -> u64 {
        1 + count_newlines(self.before())
    }

    fn place(self) -> Place {
        Place { line: self.line_number(), token: 1 + count_tokens(self.line_so_far()) as u64 }
    }

    fn after_previous_token(self) -> Self {
        let last = self.before().iter().rposition(|&byte| !is_blank(byte));
        Self { at: last.map_or(0, |last| last + 1), ..self }
    }
}

fn at_first_byte<'a>(answer: &'a [u8], output: &'a [u8]) -> [Cursor<'a>; 2] {
    let at = char_start(answer, shared_prefix(answer, output));
    [Cursor::new(answer, at), Cursor::new(output, at)]
}

/// When one line is short of a token, its text's next token is on a later line. Goes back to the
/// end of the short line, so that it is shown beside the full one.
fn on_matching_lines(cursors: [Cursor; 2]) -> [Cursor; 2] {
    let back = cursors.map(Cursor::after_previous_token);
    let same_layout = back[0].place() == back[1].place();
    match cursors.map(|cursor| count_tokens(cursor.line_so_far()) > 0) {
        [true, false] if same_layout => [cursors[0], back[1]],
        [false, true] if same_layout => [back[0], cursors[1]],
        _ => cursors,
    }
}

fn without_crlf(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\r') {
        return Cow::Borrowed(text);
    }
    let is_kept = |&(at, &byte): &(usize, &u8)| byte != b'\r' || text.get(at + 1) != Some(&b'\n');
    text.iter().enumerate().filter(is_kept).map(|(_, &byte)| byte).collect()
}

fn count_newlines(text: &[u8]) -> u64 {
    // Sums that fit a byte let the compiler count many at once.
    let in_chunk = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    text.chunks(128).map(|chunk| u64::from(in_chunk(chunk))).sum()
}

fn count_lines(text: &[u8]) -> u64 {
    count_newlines(text) + u64::from(text.last().is_some_and(|&last| last != b'\n'))
}

/// The lines, each with its newline.
fn whole_lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}
