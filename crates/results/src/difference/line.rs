//! Marking what changed within a pair of lines.

use std::ops::Range;

use jurykit_checkers::text::{char_start, count_tokens, escape, is_blank, shared_prefix, tokens};
use serde::{Deserialize, Serialize};
use similar::{Algorithm, capture_diff_slices};

use super::cursor::Cursor;

/// Bytes kept of a line.
const WINDOW: usize = 160;
/// How many of them come before the first change, in a line that is cut.
const LEAD: usize = 48;
/// Units aligned after the first change. More than the window shows, since an alignment is
/// unreliable near the place where it was cut off.
const ALIGNED: usize = 2 * WINDOW;
/// A token longer than this is compared character by character.
const LONG_TOKEN: usize = 24;

/// One line, or the part of it around its first change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// Its number, from 1.
    pub number: u64,
    /// Its text, with `…` where it is cut.
    pub spans: Vec<Span>,
}

/// A stretch of a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// The text, escaped. A changed space is `·`, and a changed newline `\n`.
    pub text: String,
    /// Whether the other text lacks it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub changed: bool,
}

/// What is compared and marked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Token,
    Character,
}

impl Unit {
    /// The first units after the cursor.
    fn split(self, line: Cursor) -> Vec<Range<usize>> {
        let mut rest = line;
        let mut units = Vec::new();
        while units.len() < ALIGNED {
            if self == Self::Token {
                rest.at += rest.rest().iter().take_while(|&&byte| is_blank(byte)).count();
            }
            let Some((_, after_first)) = rest.rest().split_first() else { break };
            let length = 1 + after_first.iter().take_while(|&&byte| self.goes_on(byte)).count();
            units.push(rest.at..rest.at + length);
            rest.at += length;
        }
        units
    }

    /// Whether a byte belongs to the same unit as the one before it.
    fn goes_on(self, byte: u8) -> bool {
        match self {
            Self::Token => !is_blank(byte),
            // In UTF-8, every byte of a character but the first starts with the bits 10.
            Self::Character => byte & 0xc0 == 0x80,
        }
    }

    fn count(self, text: &[u8]) -> usize {
        match self {
            Self::Token => count_tokens(text),
            Self::Character => text.len(),
        }
    }
}

/// A line, the place in it to keep in view, and its changed stretches in order.
pub(super) struct Marked<'a> {
    line: Cursor<'a>,
    changes: Vec<Range<usize>>,
}

impl<'a> Marked<'a> {
    pub fn unchanged(line: &'a [u8]) -> Self {
        Self { line: Cursor::new(line, 0), changes: Vec::new() }
    }

    /// A line that the other text lacks. A blank one shows as its blanks.
    pub fn unmatched(line: &'a [u8], unit: Unit) -> Self {
        let unit = if tokens(line).next().is_some() { unit } else { Unit::Character };
        let line = Cursor::new(line, 0);
        Self { line, changes: unit.split(line) }
    }

    /// Two lines that first differ at their cursors.
    pub fn pair(mut lines: [Cursor<'a>; 2], mut unit: Unit) -> [Self; 2] {
        let [a, b] =
            lines.map(|line| line.rest().split(|&byte| is_blank(byte)).next().unwrap_or_default());
        if unit == Unit::Token && a.len().min(b.len()) > LONG_TOKEN {
            let shared = char_start(a, shared_prefix(a, b));
            lines = lines.map(|line| Cursor::new(line.text.trim_ascii_end(), line.at + shared));
            unit = Unit::Character;
        }
        let units = lines.map(|line| unit.split(line));
        let [a, b] = [0, 1].map(|side| {
            units[side].iter().map(|unit| &lines[side].text[unit.clone()]).collect::<Vec<_>>()
        });
        // `split` gives only the first units, so the whole lines are counted apart.
        let lengths = lines.map(|line| unit.count(line.rest()) as u64);
        let mut marked = lines.map(|line| Self { line, changes: Vec::new() });
        for pair in align(&a, &b, lengths) {
            if matches!(pair, [Some(i), Some(j)] if a[i] == b[j]) {
                continue;
            }
            for side in [0, 1] {
                marked[side].changes.extend(pair[side].map(|index| units[side][index].clone()));
            }
        }
        marked
    }

    /// A line of which only the token at the cursor is known to differ.
    pub fn first_token(line: Cursor<'a>) -> Self {
        Self { line, changes: Unit::Token.split(line).into_iter().take(1).collect() }
    }

    pub fn into_line(self, number: u64) -> Line {
        let Cursor { mut text, at } = self.line;
        // The newline is shown only if it is among the changes.
        if self.changes.last().is_none_or(|last| last.end < text.len()) {
            text = text.strip_suffix(b"\n").unwrap_or(text);
        }
        let skipped = if text.len() > WINDOW { at.saturating_sub(LEAD) } else { 0 };
        let start = char_start(text, skipped);
        let end = char_start(text, start + WINDOW);
        let mut line = Line { number, spans: Vec::new() };
        if start > 0 {
            line.push_same("…");
        }
        let mut done = start;
        for change in self.changes.iter().take_while(|change| change.start < end) {
            let change = change.start.max(start)..change.end.min(end);
            line.push_same(&escape(&text[done..change.start]));
            line.push_changed(&escape(&text[change.clone()]));
            done = change.end;
        }
        line.push_same(&escape(&text[done..end]));
        if end < text.len() {
            line.push_same("…");
        }
        line
    }
}

impl Line {
    fn push_same(&mut self, text: &str) {
        self.push(Span { text: text.to_owned(), changed: false });
    }

    fn push_changed(&mut self, text: &str) {
        self.push(Span { text: text.replace(' ', "·"), changed: true });
    }

    fn push(&mut self, span: Span) {
        match self.spans.last_mut() {
            _ if span.text.is_empty() => {}
            Some(last) if last.changed == span.changed => last.text += &span.text,
            _ => self.spans.push(span),
        }
    }
}

/// Pairs up the indices of two sequences, leaving some without a partner. `a` and `b` are only
/// their starts, and `lengths` are those of the whole.
///
/// Sequences of the same length pair by position: among the few distinct values of a contest
/// output, a shortest edit would find shifts where one value is simply wrong.
pub(super) fn align<T: Ord + std::hash::Hash>(
    a: &[T],
    b: &[T],
    lengths: [u64; 2],
) -> Vec<[Option<usize>; 2]> {
    let zip = |mut a: Range<usize>, mut b: Range<usize>| {
        std::iter::from_fn(move || Some([a.next(), b.next()]).filter(|pair| *pair != [None, None]))
    };
    if lengths[0] == lengths[1] {
        return zip(0..a.len(), 0..b.len()).collect();
    }
    let edits = capture_diff_slices(Algorithm::Myers, a, b);
    edits.iter().flat_map(|edit| zip(edit.old_range(), edit.new_range())).collect()
}
