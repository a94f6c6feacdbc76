//! The pieces that the pages of all commands share.

use jurykit_results::{Level, Notice, Verdict};
use jurykit_text::escape_html;

use super::markup::{Markup, each, markup};
use crate::wording::{self, Grade, Sign};

const STATEMENT_STYLE: &str = include_str!("statement.css");

/// One command's part of the page.
pub fn article(
    command: &str,
    sign: Sign,
    summary: &str,
    notices: &[Notice],
    body: Markup,
) -> Markup {
    let notices = each(notices, |notice| {
        let (first, rest) =
            notice.message.trim_end().split_once('\n').unwrap_or((&notice.message, ""));
        markup!(
            r#"<li class="{}"><b>{}:</b> {}{}{}</li>"#,
            tone(notice.level),
            wording::level(notice.level),
            each(present(&notice.problem), |problem| markup!("{}: ", problem)),
            first,
            each(present(rest), |rest| markup!("<pre>\n{}</pre>", rest)),
        )
    });
    markup!(
        r#"<article><header><h1>jury {}</h1><p>{} {}</p></header><ul class="notices">{}</ul>{}</article>"#,
        command,
        tick(sign),
        summary,
        notices,
        body,
    )
}

/// The statement is HTML from a file that anyone may have written. In a sandboxed frame it cannot
/// run, redirect the page, restyle it or close its tags.
pub fn statement(html: &str) -> Markup {
    let document = format!("<!doctype html><style>{STATEMENT_STYLE}</style>{html}");
    markup!(
        r#"<details class="statement"><summary>Statement</summary><iframe title="Statement" sandbox="allow-same-origin" srcdoc="{}"></iframe></details>"#,
        Markup(escape_html(&document)),
    )
}

pub fn present(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

fn tone(level: Level) -> &'static str {
    match level {
        Level::Note => "note",
        Level::Warning => "doubt",
        Level::Finding | Level::Error | Level::Fault => "bad",
    }
}

pub fn tick(sign: Sign) -> Markup {
    match sign {
        Sign::Good => markup!(r#"<b class="good">✓</b>"#),
        Sign::Bad => markup!(r#"<b class="bad">✗</b>"#),
        Sign::Absent => markup!("<b>-</b>"),
    }
}

/// A solution's name, after a sign of whether it did as expected.
pub fn solution(name: &str, sign: Sign) -> Markup {
    markup!("{} <code>{}</code>", tick(sign), name)
}

pub fn badge(verdict: impl Into<Option<Verdict>>) -> Markup {
    grade_badge(verdict.into().map(Grade::Verdict))
}

pub fn grade_badge(grade: Option<Grade>) -> Markup {
    each(grade, |grade| markup!(r#"<span class="badge {0}">{0}</span>"#, grade.to_string()))
}
