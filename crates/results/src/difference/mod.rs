//! Where an output parts from the answer, as a small value that any view can show.
//!
//! This explains and never judges: the verdict is the checker's. Every step takes linear time, and
//! only a bounded window around the first difference is aligned and kept.

mod cursor;
mod excerpt;
mod hash;
mod kind;
mod line;
mod rows;
#[cfg(test)]
mod tests;

use jurykit_checkers::decode;
use jurykit_checkers::text::first_different_tokens;
use jurykit_text::to_lf;
use serde::{Deserialize, Serialize};

pub use cursor::Place;
use cursor::{Cursor, at_first_byte, on_matching_lines};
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

impl Difference {
    /// `None` if the texts are the same but for their encoding.
    ///
    /// Where tokens differ, whitespace is passed over as harmless.
    pub fn between(answer: &[u8], output: &[u8]) -> Option<Self> {
        let saved = [decode(answer), decode(output)];
        if saved[0] == saved[1] {
            return None;
        }
        let plain = [to_lf(&saved[0]), to_lf(&saved[1])];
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
