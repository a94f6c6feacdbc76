//! Fills in quotes such as `{{n.max}}`, so that a bound is written once.

use std::path::Path;

use jurykit_problem::{Error, Place, Result};

use crate::markdown::{Context, context_of_each_byte, is_alone, with_dollar_maths};
use crate::slot::{PlacedSlot, Slot};

/// What starts the name of a quote from `[groups]`.
pub(crate) const GROUPS: &str = "groups.";
pub(crate) const NEXT_EXAMPLE: &str = "next-example";

/// What a quote stands for.
pub(crate) enum Quote {
    Maths(String),
    /// It reads the same in prose and in maths.
    Number(String),
    /// Markdown that is a block of its own.
    Block(String),
    Examples(Slot),
}

/// Markdown with no quotes and no comments left.
#[derive(Default)]
pub(crate) struct Filled {
    pub markdown: String,
    pub slots: Vec<PlacedSlot>,
}

/// Replaces each quote outside code, and drops comments, which are the jury's own.
pub(crate) fn fill(
    path: &Path,
    text: &str,
    mut look_up: impl FnMut(&str) -> Result<Option<Quote>>,
) -> Result<Filled> {
    let text = &with_dollar_maths(text)[..];
    let contexts = context_of_each_byte(text);
    let mut filled = Filled::default();
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let offset = text.len() - rest.len();
        let context = contexts[offset];
        if starts_comment(rest, context, &filled.markdown) {
            rest = rest.split_once("-->").map_or("", |(_, after)| after);
        } else if context != Context::Code
            && let Some((name, after)) = name_at(rest)
        {
            let place = || Place::at_offset(text, offset);
            let quote = look_up(name)?.ok_or_else(|| unknown(path, name).at(place()))?;
            let is_block = matches!(quote, Quote::Block(_) | Quote::Examples(_));
            if is_block && (context == Context::Maths || !is_alone(&text[..offset], after)) {
                let message = format!("`{{{{{name}}}}}` must stand on a line of its own");
                return Err(Error::new(path, message).at(place()));
            }
            filled.push(quote, context);
            rest = after;
        } else {
            filled.markdown.push(next);
            rest = &rest[next.len_utf8()..];
        }
    }
    Ok(filled)
}

impl Filled {
    fn push(&mut self, quote: Quote, context: Context) {
        let text = match quote {
            Quote::Number(number) if context != Context::Maths => number,
            Quote::Number(tex) | Quote::Maths(tex) => delimited(&tex, context, &self.markdown),
            Quote::Block(block) => format!("\n{block}\n"),
            Quote::Examples(slot) => {
                self.slots.push(PlacedSlot { offset: self.markdown.len(), slot });
                String::new()
            }
        };
        self.markdown += &text;
    }
}

/// Markdown sees no comment that starts within a paragraph and runs past its end. Its author does.
fn starts_comment(text: &str, context: Context, before: &str) -> bool {
    text.starts_with("<!--")
        && match context {
            Context::Html => true,
            Context::Prose => !before.ends_with('\\') && text.contains("-->"),
            Context::Maths | Context::Code => false,
        }
}

/// Makes Markdown fit for a table's cell, which a line break or a bar would end.
pub(crate) fn as_cell(markdown: &str) -> String {
    let contexts = context_of_each_byte(markdown);
    let mut cell = String::new();
    for (offset, c) in markdown.char_indices() {
        match c {
            '\n' | '\r' => cell.push(' '),
            '|' if contexts[offset] == Context::Maths && cell.ends_with('\\') => cell += "Vert ",
            '|' if contexts[offset] == Context::Maths => cell += r"\vert{}",
            '|' if !cell.ends_with('\\') => cell += r"\|",
            c => cell.push(c),
        }
    }
    cell
}

/// A quote's TeX as it must be written after the text `before`.
fn delimited(tex: &str, context: Context, before: &str) -> String {
    if context != Context::Maths {
        return format!("${tex}$");
    }
    // Braces keep a value whole as an exponent, and apart from a command before it.
    let needs_braces = before.ends_with(|c: char| "^_".contains(c) || c.is_ascii_alphabetic());
    if needs_braces { format!("{{{tex}}}") } else { tex.to_owned() }
}

/// The name in the quote that starts the text, and what follows the quote.
fn name_at(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix("{{")?;
    let (name, rest) = inside.split_at(inside.find(['{', '}', '\\', '$', '\n'])?);
    let name = name.trim();
    // A bounded sum goes by its text, as in `sum(n * m).max`. Any other `{{a-b}}` is TeX.
    let is_name = name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c))
        || name.starts_with("sum(")
        || name.starts_with(GROUPS)
        || name == NEXT_EXAMPLE;
    (is_name && name.starts_with(|c: char| c.is_alphabetic() || c == '_'))
        .then_some((name, rest.strip_prefix("}}")?))
}

fn unknown(path: &Path, name: &str) -> Error {
    if name.starts_with(GROUPS) {
        let help = "after `groups.NAME.` comes `points`, `number`, `require`, or a bound such as \
                    `n.max`; NAME is a key of [groups] in problem.toml";
        return Error::new(path, format!("the placeholder `{name}` is unknown"))
            .help(help.to_owned());
    }
    Error::new(path, format!("the placeholder `{name}` is not in input.spec")).help(format!(
        "name a variable, its `.min` or `.max`, a constant, `groups.NAME.…`, `examples` or \
         `subtasks`; for plain braces, write `{{ {{{name}}} }}`"
    ))
}
