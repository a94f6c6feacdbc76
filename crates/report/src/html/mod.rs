//! Results as one self-contained page.

mod audit;
mod details;
mod evidence;
mod grid;
mod markup;
mod plot;
mod single;
mod stress;

use base64::prelude::{BASE64_STANDARD, Engine};
use details::Details;
use jurykit_results::Verdict;
use jurykit_results::{Level, Notice};
use jurykit_text::escape_html;
use markup::{Markup, each, markup};
use sha2::{Digest, Sha256};

use jurykit_results::Document;

use crate::wording;

const STYLE: &str = include_str!("page.css");
const STATEMENT_STYLE: &str = include_str!("statement.css");
const SCRIPT: &str = include_str!("page.js");

/// A page that needs no network, and whose policy lets it reach none.
pub fn html(documents: &[Document]) -> String {
    let mut details = Details::default();
    let body = each(documents, |document| match document {
        Document::Stress(stress) | Document::Shrink(stress) => stress::stress(stress),
        Document::Verify(verify) => grid::verify(verify, &mut details),
        Document::Judge(judge) => grid::judge(judge, &mut details),
        Document::Audit(audit) => audit::audit(audit),
        Document::Diff(diff) => single::diff(diff),
        Document::Validate(validate) => single::validate(validate),
        Document::Run(ran) => single::ran(ran),
    });
    // A checkout with CRLF would otherwise hash other bytes than the browser does.
    let script = SCRIPT.replace('\r', "");
    let page = markup!(
        r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-{}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>jurykit report</title><style>{}</style></head>
<body><main>{}</main>
<dialog><form method="dialog"><h3></h3><button>Close</button></form><div></div></dialog>
{}<script>{}</script></body></html>
"#,
        BASE64_STANDARD.encode(Sha256::digest(&script)),
        Markup(STYLE.to_owned()),
        body,
        details.into_markup(),
        Markup(script),
    );
    page.0
}

/// One command's part of the page.
fn article(command: &str, level: Level, summary: &str, notices: &[Notice], body: Markup) -> Markup {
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
        tick(level < Level::Finding),
        summary,
        notices,
        body,
    )
}

/// The statement is HTML from a file that anyone may have written. In a sandboxed frame it cannot
/// run, redirect the page, restyle it or close its tags.
fn statement(html: &str) -> Markup {
    let document = format!("<!doctype html><style>{STATEMENT_STYLE}</style>{html}");
    markup!(
        r#"<details class="statement"><summary>Statement</summary><iframe title="Statement" sandbox="allow-same-origin" srcdoc="{}"></iframe></details>"#,
        Markup(escape_html(&document)),
    )
}

fn present(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

fn tone(level: Level) -> &'static str {
    match level {
        Level::Note => "note",
        Level::Warning => "doubt",
        Level::Finding | Level::Error | Level::Fault => "bad",
    }
}

fn tick(is_well: bool) -> Markup {
    if is_well {
        markup!(r#"<b class="good">✓</b>"#)
    } else {
        markup!(r#"<b class="bad">✗</b>"#)
    }
}

/// A solution's name, after a sign of whether it did as expected.
fn solution(name: &str, verdict: Option<Verdict>, as_expected: bool) -> Markup {
    let sign = if verdict.is_some() { tick(as_expected) } else { markup!("<b>-</b>") };
    markup!("{} <code>{}</code>", sign, name)
}

fn badge(verdict: impl Into<Option<Verdict>>) -> Markup {
    each(verdict.into(), |verdict| markup!(r#"<span class="badge {0}">{0}</span>"#, verdict))
}
