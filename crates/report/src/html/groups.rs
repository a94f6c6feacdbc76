//! Subtasks: their tests in the grid, each solution's points, and what `verify` has found.

use jurykit_results::{Overview, SolutionResult};

use super::markup::{Markup, each, markup};
use super::parts::{grade_badge, solution};
use crate::wording::{self, Sign, decimal};

/// A row of the grid for each group, with a bar above each of its tests.
pub fn spans(overview: &Overview) -> Markup {
    each(overview.groups.iter().enumerate(), |(index, group)| {
        let bars = each(&overview.tests, |test| {
            if test.groups.contains(&index) {
                markup!(r#"<td class="member">"#)
            } else {
                markup!("<td>")
            }
        });
        let points = decimal(group.points);
        markup!(r#"<tr class="span"><th scope="row">{} ({})</th>{}</tr>"#, group.name, points, bars)
    })
}

/// For each group, the bounds that its tests reach and the runs nearest to the time limit.
pub fn findings(overview: &Overview) -> Markup {
    if overview.groups.is_empty() {
        return Markup::default();
    }
    let rows = each(overview.groups.iter().enumerate(), |(index, group)| {
        let definition = wording::groups::definition(overview, index, group);
        let findings = each(wording::groups::findings(overview, group), |(label, finding)| {
            markup!("<dt>{}</dt><dd>{}</dd>", label, finding)
        });
        markup!("<p><b>{}</b> {}</p><dl>{}</dl>", group.name, definition, findings)
    });
    markup!(r#"<h3>What each group rests on</h3><div class="findings">{}</div>"#, rows)
}

/// Solutions by groups, each with its verdict, its points and its slowest run.
pub fn scores(overview: &Overview, rows: &[SolutionResult]) -> Markup {
    let rows: Vec<_> = rows.iter().filter(|row| !row.groups.is_empty()).collect();
    if rows.is_empty() {
        return Markup::default();
    }
    let titles = each(&overview.groups, |group| {
        markup!("<th>{} ({})</th>", group.name, decimal(group.points))
    });
    let rows = each(rows, |row| {
        let cells = each(0..overview.groups.len(), |index| {
            let outcome = each(wording::groups::outcome(overview, row, index), |it| {
                markup!("{} {} <small>in {}</small>", grade_badge(it.grade), it.points, it.time)
            });
            markup!("<td>{}</td>", outcome)
        });
        let name = solution(&row.name, Sign::of_solution(row));
        markup!(r#"<tr><th scope="row">{}</th>{}</tr>"#, name, cells)
    });
    markup!(
        r#"<h3>Points by group</h3><div class="scroll"><table class="list"><thead><tr><td></td>{}</tr></thead><tbody>{}</tbody></table></div>"#,
        titles,
        rows
    )
}
