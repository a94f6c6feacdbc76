//! Strips of dots: running times against the limit, and tests within a variable's bounds.

use std::collections::BTreeMap;

use jurykit_results::{Overview, Reach, SolutionResult, TestInfo};

use super::markup::{Markup, each, markup};
use super::parts::tick;
use crate::wording::{Grade, Sign, millis};

/// Where the time limit is drawn, leaving room for the runs beyond it.
const LIMIT_AT: f64 = 0.8;

/// The whole percent of the strip's width at `position`, which runs from 0 to 1.
fn percent(position: f64) -> u8 {
    (position.clamp(0.0, 1.0) * 100.0).round() as u8
}

struct Dot {
    /// From 0 to 1.
    position: f64,
    class: String,
    title: String,
}

/// Dots of one class at one place would hide each other, so only the first is kept.
fn strip(label: &str, backdrop: Markup, dots: impl Iterator<Item = Dot>) -> Markup {
    let mut places = BTreeMap::new();
    for Dot { position, class, title } in dots {
        places.entry((class, percent(position))).or_insert(title);
    }
    let dots = each(places, |((class, x), title)| {
        markup!(
            r#"<circle class="{}" cx="{}%" cy="9" r="4"><title>{}</title></circle>"#,
            class,
            x,
            title
        )
    });
    markup!(
        r#"<svg role="img" aria-label="{}"><line x2="100%" y1="9" y2="9"/>{}{}</svg>"#,
        label,
        backdrop,
        dots
    )
}

fn limit(position: f64) -> Markup {
    markup!(r#"<line class="limit" x1="{0}%" x2="{0}%" y1="-2" y2="20"/>"#, percent(position))
}

/// A solid dot for each accepted run and a ring for each other.
pub fn times(overview: &Overview, row: &SolutionResult) -> Markup {
    let dots = overview.runs_of(row).map(|(test, run)| {
        let position = LIMIT_AT * run.time_ms as f64 / row.time_limit_ms.max(1) as f64;
        let title = format!("{}: {}", test.name, millis(run.time_ms));
        Dot { position, class: Grade::of_run(run).to_string(), title }
    });
    let label = format!("at most {} of {}", millis(row.time_ms), millis(row.time_limit_ms));
    strip(&label, limit(LIMIT_AT), dots)
}

/// For each variable, a dot at the least and the greatest value of each test.
pub fn bounds(variables: &[Reach], tests: &[TestInfo]) -> Markup {
    if variables.is_empty() {
        return Markup::default();
    }
    let rows = each(variables, |variable| row_of_bounds(variable, tests));
    markup!(
        r#"<h3>Bounds</h3><div class="scroll"><table class="list"><thead><tr><td></td><th>allowed</th><th class="number">least</th><th>each test, within the bounds</th><th>greatest</th><td></td></tr></thead><tbody>{}</tbody></table></div>"#,
        rows,
    )
}

fn row_of_bounds(variable: &Reach, tests: &[TestInfo]) -> Markup {
    let dots = tests.iter().flat_map(|test| ends_in(test, &variable.name));
    let (sign, story) = match (variable.hits_low, variable.hits_high) {
        (true, true) => (Sign::Good, "both bounds reached"),
        (true, false) => (Sign::Bad, "the upper bound is never reached"),
        (false, true) => (Sign::Bad, "the lower bound is never reached"),
        (false, false) => (Sign::Bad, "neither bound is reached"),
    };
    markup!(
        "<tr><th scope=\"row\">{sign} <code>{name}</code></th><td><code>{range}</code></td>\
         <td class=\"number\">{least}</td><td>{strip}</td><td>{greatest}</td>\
         <td class=\"story\">{story}</td></tr>",
        sign = tick(sign),
        name = variable.name,
        range = variable.range,
        least = variable.least.as_deref().unwrap_or_default(),
        strip = strip(story, markup!("{}{}", limit(0.0), limit(1.0)), dots),
        greatest = variable.greatest.as_deref().unwrap_or_default(),
        story = story,
    )
}

/// The dots for the least and the greatest value that a variable has in a test.
fn ends_in(test: &TestInfo, variable: &str) -> Vec<Dot> {
    let Some(reach) = test.reach.iter().find(|reach| reach.name == variable) else {
        return Vec::new();
    };
    let dot = |position, value: &Option<String>| {
        let title = format!("{}: {}", test.name, value.as_ref()?);
        Some(Dot { position, class: "good".to_owned(), title })
    };
    let least = dot(reach.least_position, &reach.least);
    let greatest = dot(reach.greatest_position, &reach.greatest);
    least.into_iter().chain(greatest).collect()
}
