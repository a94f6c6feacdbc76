//! One change to a source, and how it is described.

use std::ops::Range;

use jurykit_results::Change;
use jurykit_runner::Syntax;
use jurykit_text::{line_at, line_start};

/// Larger sources are mostly pasted libraries or tables.
pub const MAX_SOURCE_BYTES: usize = 256 << 10;
/// How much of a source a [`Change`] quotes.
const QUOTED_LINES: usize = 5;
const QUOTED_CHARS: usize = 200;

/// Whose grammar a source follows. That of C++ serves C too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    C,
    Rust,
    Python,
}

impl Grammar {
    pub fn of(syntax: Syntax) -> Option<Grammar> {
        match syntax {
            Syntax::C | Syntax::Cpp => Some(Grammar::C),
            Syntax::Rust => Some(Grammar::Rust),
            Syntax::Python => Some(Grammar::Python),
            Syntax::Java | Syntax::Other => None,
        }
    }
}

/// A kind of mistake. Each gets an equal share of a solution's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mistake {
    Comparison,
    OffByOne,
    Operator,
    Narrower,
    Smaller,
    Dropped,
    Function,
    /// A crash in place of a branch. It passes the tests only if none of them takes that branch.
    Branch,
}

/// One change: the same new text at one or more places, which are in order and apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mutation {
    pub mistake: Mistake,
    pub(super) places: Vec<Range<usize>>,
    pub(super) new: String,
}

impl Mutation {
    pub fn apply(&self, text: &str) -> String {
        self.apply_to_part(text, 0..text.len())
    }

    /// A part of the text that holds all its places, changed.
    pub(super) fn apply_to_part(&self, text: &str, part: Range<usize>) -> String {
        let mut changed = text[part.clone()].to_owned();
        for place in self.places.iter().rev() {
            changed.replace_range(place.start - part.start..place.end - part.start, &self.new);
        }
        changed
    }

    /// From its first place to its last.
    pub(super) fn extent(&self) -> Range<usize> {
        self.places[0].start..self.places[self.places.len() - 1].end
    }

    pub fn describe(&self, text: &str) -> Change {
        let place = self.places[0].clone();
        let start = line_start(text, place.start);
        let end = text[place.end..].find('\n').map_or(text.len(), |length| place.end + length);
        let head = &text[start..place.start];
        let old = &text[place.clone()];
        let tail = &text[place.end..end];
        let what = match (self.mistake, self.places.len()) {
            (Mistake::Dropped, _) if matches!(&self.new[..], "" | ";" | "pass") => {
                format!("`{}` is dropped", brief(old))
            }
            (Mistake::Branch, _) => "a branch is replaced by a crash".to_owned(),
            (_, 1) => format!("`{}` becomes `{}`", brief(old), brief(&self.new)),
            _ => format!("every `{old}` becomes `{}`", self.new),
        };
        Change {
            line: line_at(text, start),
            column: head.chars().count() + 1,
            what,
            before: quote(&[head, old, tail].concat()),
            after: quote(&[head, &self.new, tail].concat()),
        }
    }
}

fn cut(text: &str, most: usize) -> String {
    let shown = text.chars().take(most).map(|char| if char.is_control() { ' ' } else { char });
    shown.chain(text.chars().nth(most).map(|_| '…')).collect()
}

fn brief(code: &str) -> String {
    cut(&code.split_whitespace().collect::<Vec<_>>().join(" "), 40)
}

fn quote(lines: &str) -> String {
    let indentation = &lines[..lines.len() - lines.trim_start().len()];
    let quoted = lines
        .lines()
        .take(QUOTED_LINES)
        .map(|line| cut(line.strip_prefix(indentation).unwrap_or(line), QUOTED_CHARS));
    quoted
        .chain(lines.lines().nth(QUOTED_LINES).map(|_| "…".to_owned()))
        .collect::<Vec<_>>()
        .join("\n")
}
