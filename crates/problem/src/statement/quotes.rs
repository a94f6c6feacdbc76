//! Fills in `{{n.max}}` from the spec, so that a bound is written once.

use std::path::Path;

use pulldown_cmark::{Event, Tag};

use super::markdown::parser;
use crate::{Error, Place, Result};

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Prose,
    Maths,
    Code,
    Html,
}

/// Replaces each quote outside code with its TeX, and drops comments, which are the jury's own.
pub(super) fn fill(
    path: &Path,
    text: &str,
    quote: impl Fn(&str) -> Option<String>,
) -> Result<String> {
    let contexts = context_of_each_byte(text);
    let mut filled = String::new();
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let offset = text.len() - rest.len();
        let context = contexts[offset];
        if context == Context::Html && rest.starts_with("<!--") {
            rest = rest.split_once("-->").map_or("", |(_, after)| after);
        } else if context != Context::Code
            && let Some((name, after)) = name_at(rest)
        {
            let tex = quote(name)
                .ok_or_else(|| unknown(path, name).at(Place::at_offset(text, offset)))?;
            filled += &delimited(&tex, context, &filled);
            rest = after;
        } else {
            filled.push(next);
            rest = &rest[next.len_utf8()..];
        }
    }
    Ok(filled)
}

fn context_of_each_byte(text: &str) -> Vec<Context> {
    let mut contexts = vec![Context::Prose; text.len()];
    for (event, range) in parser(text).into_offset_iter() {
        match event {
            Event::InlineMath(_) | Event::DisplayMath(_) => contexts[range].fill(Context::Maths),
            Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => contexts[range].fill(Context::Code),
            Event::Html(_) | Event::InlineHtml(_) => contexts[range].fill(Context::Html),
            _ => {}
        }
    }
    contexts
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
    // A bounded sum goes by its text, as in `sum(n * m).max`.
    let is_name =
        name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)) || name.starts_with("sum(");
    (is_name && name.starts_with(|c: char| c.is_alphabetic() || c == '_'))
        .then_some((name, rest.strip_prefix("}}")?))
}

fn unknown(path: &Path, name: &str) -> Error {
    Error::new(path, format!("input.spec has no `{name}` to quote")).help(format!(
        "quote a variable, its `.min` or `.max`, or a constant; for plain braces, write `{{ {{{name}}} }}`"
    ))
}
