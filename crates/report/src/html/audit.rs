//! `audit`: what became of the mutants, and each hole with its proof.

use jurykit_results::{AuditResult, Audited, Change, Hole};

use super::evidence;
use super::markup::{Markup, each, markup};
use super::parts::{article, badge, present, tick};
use crate::wording::{self, Sign, counted};

/// Holes that start unfolded in each problem.
const UNFOLDED: usize = 5;

pub fn audit(audit: &AuditResult) -> Markup {
    let problems = each(&audit.problems, |problem| {
        markup!(
            "<section><h2>{title} <small>{effort}</small></h2>\
             {mutants}{test_changes}{holes}{suspicions}{survivors}</section>",
            title = present(&problem.title).unwrap_or(&problem.problem),
            effort = wording::audit_effort(problem),
            mutants = mutants(problem),
            test_changes = each(wording::test_changes(problem), |it| markup!("<p>{}</p>", it)),
            holes = holes("Proven holes", &audit.holes, problem, sign_of_hole),
            suspicions = holes("Suspicions", &audit.suspicions, problem, sign_of_suspicion),
            survivors = survivors(problem),
        )
    });
    article(
        "audit",
        Sign::of_audit(audit),
        &wording::audit_summary(audit),
        &audit.notices,
        problems,
    )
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
        each(wording::MUTANT_OUTCOMES, |outcome| markup!(r#"<th class="number">{}</th>"#, outcome)),
        rows,
        wording::MUTANT_LEGEND,
    )
}

fn sign_of_hole(hole: &Hole) -> Markup {
    tick(if hole.closed_by.is_some() { Sign::Good } else { Sign::Bad })
}

fn sign_of_suspicion(_: &Hole) -> Markup {
    markup!(r#"<b class="doubt">?</b>"#)
}

fn holes(title: &str, all: &[Hole], problem: &Audited, sign: fn(&Hole) -> Markup) -> Markup {
    let own = all.iter().filter(|hole| hole.problem == problem.problem);
    let holes = each(own.enumerate(), |(index, hole)| {
        let is_unfolded = index < UNFOLDED && hole.closed_by.is_none();
        markup!(
            r#"<details class="hole"{open}>{hole}</details>"#,
            open = if is_unfolded { " open" } else { "" },
            hole = summary_and_proof(hole, sign(hole)),
        )
    });
    under_heading(title, holes)
}

fn summary_and_proof(hole: &Hole, sign: Markup) -> Markup {
    let (headline, rest) = wording::first_line_and_rest(&hole.message);
    markup!(
        "<summary>{sign} <b>{kind}:</b> {headline}{closed_by}</summary>\
         <p>{rest} <code>{place}</code> <small>{rule}</small></p>{change}\
         <div class=\"case\">{proof}<p>{verdict} {reason}</p></div>",
        sign = sign,
        kind = hole.kind,
        headline = headline,
        closed_by = each(&hole.closed_by, |test| markup!(" <small>closed by {}</small>", test)),
        rest = rest,
        place = wording::hole_place(hole),
        rule = hole.rule,
        change = each(&hole.change, change),
        proof = each(wording::proof(hole), |(title, text)| evidence::panel(title, text)),
        verdict = badge(hole.verdict),
        reason = hole.reason,
    )
}

fn survivors(problem: &Audited) -> Markup {
    let lists = problem.solutions.iter().flat_map(|solution| {
        [
            list_of_survivors(&solution.name, "unproven", &solution.unproven),
            list_of_survivors(&solution.name, "alike", &solution.alike),
        ]
    });
    under_heading("Other survivors", lists.collect())
}

fn list_of_survivors(solution: &str, outcome: &str, changes: &[Change]) -> Markup {
    if changes.is_empty() {
        return Markup::default();
    }
    markup!(
        "<details class=\"hole\"><summary><code>{solution}</code>: {count} {outcome}</summary>\
         {changes}</details>",
        solution = solution,
        count = counted(changes.len(), "mutant"),
        outcome = outcome,
        changes = each(changes, |it| markup!("<p>Line {}: {}</p>{}", it.line, it.what, change(it))),
    )
}

/// Nothing, if there is nothing to put under it.
fn under_heading(title: &str, body: Markup) -> Markup {
    if body.0.is_empty() { body } else { markup!("<h3>{}</h3>{}", title, body) }
}

fn change(change: &Change) -> Markup {
    markup!(
        r#"<pre><del class="note">- {}</del><ins class="bad">+ {}</ins></pre>"#,
        change.before,
        change.after
    )
}
