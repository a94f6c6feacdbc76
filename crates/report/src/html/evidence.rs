//! Texts, differences, and all that a failing run left behind.

use jurykit_results::Evidence;
use jurykit_results::difference::{Difference, Excerpt, Line};

use super::markup::{Markup, each, markup};
use super::parts::present;
use crate::wording::{self, Case, counted, size};

/// Characters kept of a checker's or a compiler's message.
const MESSAGE: usize = 3000;

pub fn message(message: &str) -> Markup {
    each(present(message.trim_end()), |message| {
        let (kept, cut) = message.split_at(message.floor_char_boundary(MESSAGE));
        markup!("<pre class=\"message\">\n{}{}</pre>", kept, if cut.is_empty() { "" } else { "…" })
    })
}

pub fn panel(title: &str, excerpt: &Excerpt) -> Markup {
    let note = match excerpt {
        Excerpt { bytes: 0, .. } => "empty".to_owned(),
        Excerpt { complete: true, .. } => String::new(),
        _ => {
            let part = if excerpt.is_tail { "end" } else { "start" };
            format!("the {part} of {}, {}", counted(excerpt.lines, "line"), size(excerpt.bytes))
        }
    };
    // A parser drops one newline after `<pre>`, which must not be the text's own.
    markup!(
        "<figure><figcaption>{} <small>{}</small></figcaption><pre>\n{}</pre></figure>",
        title,
        note,
        excerpt.text
    )
}

/// The panels of the input and the answer.
pub fn given(input: &Excerpt, answer: Option<&Excerpt>) -> Markup {
    markup!("{}{}", panel("input", input), each(answer, |answer| panel("answer", answer)))
}

/// The run's message and all its evidence. The style sheet puts these around the [`given`] panels.
pub fn produced(case: Case) -> Markup {
    let evidence = each(case.run.evidence.as_deref(), |evidence| {
        let later_input = each(case.later_input(), |(title, input)| panel(&title, input));
        let has_stderr = evidence.stderr.bytes > 0;
        let stderr = if has_stderr { panel("stderr", &evidence.stderr) } else { Markup::default() };
        markup!("{}{}{}", later_input, output(case, evidence), stderr)
    });
    markup!("{}{}", message(&case.run.message), evidence)
}

/// What the solution printed, in the form that shows its fault best.
fn output(case: Case, evidence: &Evidence) -> Markup {
    match (&evidence.transcript, case.difference()) {
        (Some(transcript), _) => panel(wording::TRANSCRIPT, transcript),
        (None, Some(found)) if !case.is_plain_to_see() => difference(found),
        (None, found) => {
            let explanation = found.and_then(|found| wording::explain(found.kind));
            let explanation = each(explanation, |it| markup!("<p>{}</p>", it));
            markup!("{}{}", panel("output", &evidence.output), explanation)
        }
    }
}

pub fn case(case: Case) -> Markup {
    markup!(r#"<div class="case">{}{}</div>"#, given(case.input, case.answer), produced(case))
}

pub fn difference(difference: &Difference) -> Markup {
    let side = |line: &Option<Line>| match line {
        None => markup!("<th></th><td></td>"),
        Some(line) => {
            let spans = each(&line.spans, |span| {
                if span.changed {
                    markup!("<mark>{}</mark>", span.text)
                } else {
                    markup!("{}", span.text)
                }
            });
            markup!("<th>{}</th><td>{}</td>", line.number, spans)
        }
    };
    markup!(
        r#"<div class="difference"><p>{} {}</p><table><thead><tr><th></th><th>answer</th><th></th><th>output</th></tr></thead><tbody>{}</tbody></table>{}</div>"#,
        wording::explain(difference.kind).unwrap_or_default(),
        wording::place(difference),
        each(&difference.rows, |row| markup!(
            "<tr>{}{}</tr>",
            side(&row.answer),
            side(&row.output)
        )),
        each(wording::hidden(difference), |hidden| markup!("<p><small>{}</small></p>", hidden)),
    )
}
