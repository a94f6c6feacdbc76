//! The start or the end of a text of any size.

use jurykit_checkers::text::{char_start, escape, lines};
use serde::{Deserialize, Serialize};

use super::cursor::{count_lines, whole_lines};

/// An excerpt fills about one screen. A result holds thousands of them, so they must stay small.
const MOST_BYTES: usize = 2048;
const MOST_LINES: usize = 40;
/// A preview leaves most of a terminal's screen to the message around it.
const PREVIEW_LINES: usize = 8;
const PREVIEW_COLUMNS: usize = 100;

/// Part of a text, small enough to keep in a result, and the size of the whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// About 2 KiB at most, and 40 lines of it. CRLF is LF here, and all else that is not visible text,
    /// bar tabs, is escaped.
    pub text: String,
    /// The size of the whole text.
    pub bytes: u64,
    /// The lines in the whole text.
    pub lines: u64,
    /// Whether `text` is all of it.
    pub complete: bool,
    /// Whether it is the start that is missing, rather than the end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_tail: bool,
}

impl Excerpt {
    /// The start of `whole`.
    pub fn of(whole: &[u8]) -> Self {
        let head = &whole[..char_start(whole, MOST_BYTES)];
        let length = whole_lines(head).take(MOST_LINES).map(<[u8]>::len).sum();
        Self::new(&head[..length], whole)
    }

    /// The end of `whole`.
    pub fn tail(whole: &[u8]) -> Self {
        let tail = &whole[char_start(whole, whole.len().saturating_sub(MOST_BYTES))..];
        let length: usize = whole_lines(tail).rev().take(MOST_LINES).map(<[u8]>::len).sum();
        Self { is_tail: length < whole.len(), ..Self::new(&tail[tail.len() - length..], whole) }
    }

    /// The first few lines, each cut short, to stand inside a message.
    pub fn preview(&self) -> String {
        let lines = self.text.lines().take(PREVIEW_LINES);
        let cut = lines.map(|line| line.chars().take(PREVIEW_COLUMNS).collect::<String>());
        cut.collect::<Vec<_>>().join("\n")
    }

    fn new(part: &[u8], whole: &[u8]) -> Self {
        let shown = |line: &[u8]| {
            line.split(|&byte| byte == b'\t').map(escape).collect::<Vec<_>>().join("\t")
        };
        let mut text = lines(part).map(shown).collect::<Vec<_>>().join("\n");
        if part.ends_with(b"\n") {
            text.push('\n');
        }
        Self {
            text,
            bytes: whole.len() as u64,
            lines: count_lines(whole),
            complete: part.len() == whole.len(),
            is_tail: false,
        }
    }
}

impl Default for Excerpt {
    fn default() -> Self {
        Self::of(b"")
    }
}
