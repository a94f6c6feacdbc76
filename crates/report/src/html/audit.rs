//! `audit`: what became of the mutants, and each hole with its proof.

use jurykit_results::{AuditResult, Audited, Change, Hole};

use super::markup::{Markup, each, markup};
use super::{article, badge, evidence, present, tick};
use crate::wording::{self, counted};

/// Holes that start unfolded in each problem.
const UNFOLDED: usize = 5;

pub fn audit(audit: &AuditResult) -> Markup {
    let problems = each(&audit.problems, |problem| {
        markup!(
            "<section><h2>{} <small>{}</small></h2>{}{}{}{}{}</section>",
            present(&problem.title).unwrap_or(&problem.problem),
            wording::audit_effort(problem),
            mutants(problem),
            each(wording::test_changes(problem), |tests| markup!("<p>{}</p>", tests)),
            holes("Proven holes", &audit.holes, problem, |hole| tick(hole.closed_by.is_some())),
            holes("Suspicions", &audit.suspicions, problem, |_| markup!(
                r#"<b class="doubt">?</b>"#
            )),
            survivors(problem),
        )
    });
    article("audit", audit.level(), &wording::audit_summary(audit), &audit.notices, problems)
}

fn mutants(problem: &Audited) -> Markup {
    if problem.solutions.is_empty() {
        return Markup::default();
    }
    let rows = each(&problem.solutions, |solution| {
        let counts = each(wording::mutant_counts(solution), |count| {
            markup!(r#"<td class="number">{}</td>"#, count)
        });
        markup!(
            r#"<tr><th scope="row"><code>{}</code></th>{}<td class="story"></td></tr>"#,
            solution.name,
            counts
        )
    });
    markup!(
        r#"<div class="scroll"><table class="list"><thead><tr><td></td>{}</tr></thead><tbody>{}</tbody></table></div><p class="legend">{}</p>"#,
        each(wording::MUTANT_FATES, |fate| markup!(r#"<th class="number">{}</th>"#, fate)),
        rows,
        wording::MUTANT_LEGEND,
    )
}

fn holes(title: &str, all: &[Hole], problem: &Audited, sign: fn(&Hole) -> Markup) -> Markup {
    let holes = each(
        all.iter().filter(|hole| hole.problem == problem.problem).enumerate(),
        |(index, hole)| {
            let (first, rest) = hole.message.split_once('\n').unwrap_or((&hole.message, ""));
            markup!(
                r#"<details class="hole"{}><summary>{} <b>{}:</b> {}{}</summary><p>{} <code>{}</code> <small>{}</small></p>{}<div class="case">{}<p>{} {}</p></div></details>"#,
                if index < UNFOLDED && hole.closed_by.is_none() { " open" } else { "" },
                sign(hole),
                hole.kind,
                first,
                each(&hole.closed_by, |test| markup!(" <small>closed by {}</small>", test)),
                rest,
                wording::hole_place(hole),
                hole.rule,
                each(&hole.change, change),
                each(wording::proof(hole), |(title, text)| evidence::panel(title, text)),
                badge(hole.verdict),
                hole.reason,
            )
        },
    );
    each(present(&holes.0), |_| markup!("<h3>{}</h3>{}", title, holes))
}

fn survivors(problem: &Audited) -> Markup {
    let lists = problem.solutions.iter().flat_map(|solution| {
        [("unproven", &solution.unproven), ("alike", &solution.alike)]
            .map(|(fate, changes)| (&solution.name, fate, changes))
    });
    let lists =
        each(lists.filter(|(_, _, changes)| !changes.is_empty()), |(name, fate, changes)| {
            markup!(
                r#"<details class="hole"><summary><code>{}</code>: {} {}</summary>{}</details>"#,
                name,
                counted(changes.len(), "mutant"),
                fate,
                each(changes, |it| markup!("<p>Line {}: {}</p>{}", it.line, it.what, change(it))),
            )
        });
    each(present(&lists.0), |_| markup!("<h3>Other survivors</h3>{}", lists))
}

fn change(change: &Change) -> Markup {
    markup!(
        r#"<pre><del class="note">- {}</del><ins class="bad">+ {}</ins></pre>"#,
        change.before,
        change.after
    )
}
