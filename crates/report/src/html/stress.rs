//! `stress` and `shrink`: each candidate's outcome, and its counterexample.

use jurykit_results::{CandidateResult, SearchResult, StressResult, Verdict};

use super::evidence;
use super::markup::{Markup, each, markup};
use super::parts::{article, badge, solution};
use crate::wording::{self, Sign};

pub fn stress(stress: &StressResult) -> Markup {
    let searches = each(&stress.searches, |search| {
        markup!(
            "<section><h2>{} <small>{}</small></h2>{}{}</section>",
            search.problem,
            each(stress.seed, |_| markup!("{}", wording::search_summary(search))),
            each(&search.candidates, |tried| candidate(stress, search, tried)),
            each(wording::search_basis(search), |line| markup!("<p><small>{}</small></p>", line)),
        )
    });
    let command = if stress.seed.is_some() { "stress" } else { "shrink" };
    article(
        command,
        Sign::of_stress(stress),
        &wording::stress_summary(stress),
        &stress.notices,
        searches,
    )
}

fn candidate(stress: &StressResult, search: &SearchResult, tried: &CandidateResult) -> Markup {
    let failure = wording::failure_of(stress, search, tried);
    let line = markup!(
        "<span>{}</span><span>{}</span><span>{}</span>",
        solution(&tried.name, Sign::of_candidate(tried)),
        badge(tried.verdict),
        wording::search_outcome(tried, failure),
    );
    let body = match failure {
        Some(failure) => markup!(
            "{}<p>{}</p><p>Repeat: <code>{}</code></p>",
            evidence::case(failure.into()),
            wording::provenance(failure),
            failure.repeat,
        ),
        None if tried.verdict == Some(Verdict::CE) => evidence::message(&tried.message),
        None => return markup!(r#"<div class="candidate"><p>{}</p></div>"#, line),
    };
    let open = if tried.as_expected { "" } else { " open" };
    markup!(r#"<details class="candidate"{}><summary>{}</summary>{}</details>"#, open, line, body)
}
