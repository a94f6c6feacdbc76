//! `diff`, `validate` and `run`.

use jurykit_results::{DiffResult, RunResult, ValidateResult};

use super::evidence;
use super::markup::{Markup, each, markup};
use super::parts::{article, tick};
use crate::wording::{self, Sign};

pub fn diff(diff: &DiffResult) -> Markup {
    let summary = format!("{}: {}.", diff.verdict, wording::diff_summary(diff));
    let body = markup!(
        "{}{}",
        evidence::message(&diff.message),
        each(&diff.difference, evidence::difference)
    );
    article("diff", Sign::of_level(diff.level()), &summary, &[], body)
}

pub fn validate(validate: &ValidateResult) -> Markup {
    let inputs = each(&validate.inputs, |input| {
        let error = each(&input.error, |error| evidence::message(&error.to_string()));
        markup!("<p>{} <code>{}</code></p>{}", tick(Sign::of_input(input)), input.input, error)
    });
    article(
        "validate",
        Sign::of_level(validate.level()),
        &wording::validate_summary(validate),
        &[],
        inputs,
    )
}

pub fn ran(ran: &RunResult) -> Markup {
    let verdict = ran.verdict.map(|verdict| format!("{verdict}, ")).unwrap_or_default();
    let summary = format!("{}: {verdict}{}.", ran.source, wording::run_cost(ran));
    let panels = [("output", &ran.output), ("stderr", &ran.stderr)]
        .map(|(title, text)| evidence::panel(title, text));
    let body = markup!(
        r#"<div class="case">{}{}</div>"#,
        evidence::message(&ran.message),
        Markup::from_iter(panels)
    );
    article("run", Sign::of_level(ran.level()), &summary, &[], body)
}
