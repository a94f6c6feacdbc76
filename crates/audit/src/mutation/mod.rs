//! Small changes to a source, of the kinds that contestants make by mistake.
//!
//! Only this module knows tree-sitter. A change need not compile: the compiler sorts those out.

mod rules;

use std::ops::Range;
use std::path::Path;

use tree_sitter::Parser;

use crate::results::Change;

/// Larger sources are mostly pasted libraries or tables.
pub const MAX_SOURCE_BYTES: usize = 256 << 10;
/// How much of a source a [`Change`] quotes.
const QUOTED_LINES: usize = 5;
const QUOTED_CHARS: usize = 200;

/// Whose grammar a source follows. That of C++ serves C too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    C,
    Rust,
    Python,
}

impl Syntax {
    pub fn of(source: &Path) -> Option<Syntax> {
        match &source.extension()?.to_str()?.to_lowercase()[..] {
            "c" | "cpp" | "cc" | "cxx" | "c++" => Some(Syntax::C),
            "rs" => Some(Syntax::Rust),
            "py" | "py3" => Some(Syntax::Python),
            _ => None,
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
}

/// One change: the same new text at one or more places, which are in order and apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mutation {
    pub mistake: Mistake,
    places: Vec<Range<usize>>,
    new: String,
}

/// Every mutation of a source, in the order of the text.
pub fn mutations(syntax: Syntax, text: &str) -> Vec<Mutation> {
    let grammar = match syntax {
        Syntax::C => tree_sitter_cpp::LANGUAGE,
        Syntax::Rust => tree_sitter_rust::LANGUAGE,
        Syntax::Python => tree_sitter_python::LANGUAGE,
    };
    let mut parser = Parser::new();
    parser.set_language(&grammar.into()).expect("the grammars fit this version of tree-sitter");
    let Some(tree) = parser.parse(text, None) else {
        return Vec::new();
    };

    let mut rules = rules::Rules::new(syntax, text);
    let mut cursor = tree.walk();
    // No recursion: a long chain of operators is a deep tree.
    loop {
        if rules.visit(cursor.node()) && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return rules.finish();
            }
        }
    }
}

impl Mutation {
    pub fn apply(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for place in self.places.iter().rev() {
            text.replace_range(place.clone(), &self.new);
        }
        text
    }

    pub fn describe(&self, text: &str) -> Change {
        let place = self.places[0].clone();
        let start = text[..place.start].rfind('\n').map_or(0, |end| end + 1);
        let end = text[place.end..].find('\n').map_or(text.len(), |length| place.end + length);
        let (head, old, tail) =
            (&text[start..place.start], &text[place.clone()], &text[place.end..end]);
        let what = match (self.mistake, self.places.len()) {
            (Mistake::Dropped, _) if matches!(&self.new[..], "" | ";" | "pass") => {
                format!("`{}` is dropped", brief(old))
            }
            (_, 1) => format!("`{}` becomes `{}`", brief(old), brief(&self.new)),
            _ => format!("every `{old}` becomes `{}`", self.new),
        };
        Change {
            line: text[..start].matches('\n').count() + 1,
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

#[cfg(test)]
mod tests;
