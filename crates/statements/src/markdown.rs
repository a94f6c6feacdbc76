//! The dialect of Markdown that statements are written in.

use pulldown_cmark::{Event, Options, Parser, Tag};

const EXTENSIONS: Options = Options::ENABLE_MATH
    .union(Options::ENABLE_TABLES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES);

/// What a part of a text is to Markdown.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Context {
    Prose,
    Maths,
    Code,
    Html,
}

pub(crate) fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, EXTENSIONS)
}

pub(crate) fn context_of_each_byte(text: &str) -> Vec<Context> {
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

/// Rewrites LaTeX's `\(…\)` and `\[…\]` with dollars. Markdown would take them for plain brackets.
pub(crate) fn with_dollar_maths(text: &str) -> String {
    let contexts = context_of_each_byte(text);
    let mut rewritten = String::new();
    let mut copied = 0;
    let mut opening = None;
    let mut characters = text.char_indices();
    while let Some((at, c)) = characters.next() {
        // No formula goes on after its paragraph.
        if text[at..].starts_with("\n\n") {
            opening = None;
        }
        if c != '\\' || contexts[at] != Context::Prose {
            continue;
        }
        match (characters.next(), opening) {
            (Some((_, bracket @ ('(' | '['))), None) => opening = Some((at, bracket)),
            (Some((_, ')')), Some((start, '('))) | (Some((_, ']')), Some((start, '['))) => {
                opening = None;
                if let Some(formula) = in_dollars(text, start, at + 2) {
                    rewritten += &text[copied..start];
                    rewritten += &formula;
                    copied = at + 2;
                }
            }
            _ => {}
        }
    }
    rewritten + &text[copied..]
}

/// The formula from `start` to `end`, which include its brackets, unless it seems to be prose.
fn in_dollars(text: &str, start: usize, end: usize) -> Option<String> {
    let tex = &text[start + 2..end - 2];
    if text[start..].starts_with(r"\(") {
        return Some(format!("${}$", tex.trim()));
    }
    // `a\[i\]` is also how Markdown writes plain brackets.
    let has_command = tex.split('\\').skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
    let is_maths = has_command || tex.contains('^') || is_alone(&text[..start], &text[end..]);
    is_maths.then(|| format!("$${tex}$$"))
}

/// Whether the text between `before` and `after` shares no line with either.
pub(crate) fn is_alone(before: &str, after: &str) -> bool {
    let ends_line =
        before.trim_end_matches([' ', '\t']).ends_with('\n') || before.trim_end().is_empty();
    ends_line && after.chars().find(|c| !" \t".contains(*c)).is_none_or(|c| c == '\n')
}
