//! `verify` and `judge`: the grid of solutions by tests, and what goes with it.

use jurykit_results::{JudgeResult, Overview, SolutionResult, VerifyResult};

use super::details::Details;
use super::markup::{Markup, each, markup};
use super::parts::{article, grade_badge, present, solution, statement};
use super::{evidence, plot};
use crate::wording::{self, Case, Grade, Sign, decimal, kib, millis};

/// This many columns of times still fit across a page.
const MOST_TIMED_TESTS: usize = 50;

pub fn verify(verify: &VerifyResult, details: &mut Details) -> Markup {
    let problems = each(&verify.problems, |problem| {
        let timing =
            each(&problem.timing, |timing| markup!("<p>{}</p>", wording::timing(timing).join(" ")));
        let bounds = plot::bounds(&problem.bounds, &problem.overview.tests);
        section(
            &problem.overview,
            &problem.solutions,
            details,
            markup!("{}{}{}", timing, group_findings(&problem.overview), bounds),
        )
    });
    article(
        "verify",
        Sign::of_level(verify.level()),
        &wording::verify_summary(verify),
        &verify.notices,
        problems,
    )
}

pub fn judge(judge: &JudgeResult, details: &mut Details) -> Markup {
    let section = section(
        &judge.overview,
        &wording::with_short_names(&judge.results),
        details,
        Markup::default(),
    );
    article(
        "judge",
        Sign::of_level(judge.level()),
        &wording::judge_summary(judge),
        &judge.notices,
        section,
    )
}

fn section(
    overview: &Overview,
    rows: &[SolutionResult],
    details: &mut Details,
    more: Markup,
) -> Markup {
    markup!(
        r#"<section><h2>{} <small>{}</small></h2>{}{}<p class="legend">{}   Each cell opens its run.{}</p>{}{}</section>"#,
        present(&overview.title).unwrap_or(&overview.problem),
        wording::limits(overview),
        each(overview.statement_html.as_deref(), statement),
        grid(overview, rows, details),
        wording::legend(rows),
        if shows_times(overview) { " Below it is its time in ms." } else { "" },
        summaries(overview, rows),
        more,
    )
}

fn grid(overview: &Overview, rows: &[SolutionResult], details: &mut Details) -> Markup {
    let tests = each(&overview.tests, |test| {
        let origin = markup!("<p><small>The test is from {}.</small></p>", test.origin);
        let given = details.essential(markup!(
            "{}{}",
            evidence::given(&test.input, Some(&test.answer).filter(|it| it.bytes > 0)),
            origin
        ));
        markup!(r#"<th scope="col" data-given="{}"><span>{}</span></th>"#, given, test.name)
    });
    let rows = each(rows.iter().filter(|row| !row.cells.is_empty()), |row| {
        let name = solution(&row.name, Sign::of_solution(row));
        markup!(r#"<tr><th scope="row">{}</th>{}</tr>"#, name, cells(overview, row, details))
    });
    markup!(
        r#"<div class="scroll"><table class="grid"><thead><tr><td></td>{}</tr>{}</thead><tbody>{}</tbody></table></div>"#,
        tests,
        group_spans(overview),
        rows
    )
}

/// A row of the grid for each group, with a bar above each of its tests.
fn group_spans(overview: &Overview) -> Markup {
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
fn group_findings(overview: &Overview) -> Markup {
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
    markup!(r#"<h3>Groups</h3><div class="findings">{}</div>"#, rows)
}

/// A time needs a wider column than a mark, so a long row has its times only in the tooltips.
fn shows_times(overview: &Overview) -> bool {
    overview.tests.len() <= MOST_TIMED_TESTS
}

/// There are many, so the closing tags that HTML implies are left out.
fn cells(overview: &Overview, row: &SolutionResult, details: &mut Details) -> Markup {
    let shows_times = shows_times(overview);
    each(overview.tests.iter().zip(&row.cells), |(test, cell)| {
        let (mark, _) = wording::mark(cell.as_ref());
        let Some(run) = cell else {
            return markup!("<td>{}", mark);
        };
        let case = Case { run, input: &test.input, answer: Some(&test.answer) };
        let detail = if row.test.as_ref() == Some(&test.name) {
            Some(details.essential(evidence::produced(case)))
        } else {
            details.optional(|| evidence::produced(case))
        };
        let detail = each(detail, |number| markup!("{}", number));
        markup!(
            r#"<td><button class="{}" value="{}" title="{}">{}</button>{}"#,
            Grade::of_run(run).to_string(),
            detail,
            case.cost(),
            mark,
            if shows_times { markup!("{}", run.time_ms) } else { Markup::default() }
        )
    })
}

/// A line for each solution, with its runs plotted against the time limit.
fn summaries(overview: &Overview, rows: &[SolutionResult]) -> Markup {
    let has_scores = rows.iter().any(|row| row.score.is_some());
    let score_titles = each(has_scores.then_some(&overview.groups), |groups| {
        let groups = each(groups, |group| {
            markup!("<th>{} <small>{}</small></th>", group.name, decimal(group.points))
        });
        markup!("<th>score</th>{}", groups)
    });
    let summary = |row: &SolutionResult| {
        let scores = each(has_scores.then_some(&overview.groups), |groups| {
            let groups = each(0..groups.len(), |index| {
                let outcome = each(wording::groups::outcome(overview, row, index), |it| {
                    markup!("{} {} <small>{}</small>", grade_badge(it.grade), it.points, it.time)
                });
                markup!("<td>{}</td>", outcome)
            });
            markup!(
                r#"<td class="number"><b>{}</b></td>{}"#,
                row.score.map(decimal).unwrap_or_default(),
                groups
            )
        });
        let story = wording::row_summary(overview, row);
        let (time, memory, story) = if row.cells.is_empty() {
            let whole = markup!(
                "<details><summary>{}</summary>{}</details>",
                story,
                evidence::message(&row.message)
            );
            (String::new(), String::new(), whole)
        } else {
            (millis(row.time_ms), kib(row.memory_kib), markup!("{}", story))
        };
        markup!(
            r#"<tr><th scope="row">{}</th><td>{}</td>{}<td class="number">{}</td><td>{}</td><td class="number">{}</td><td class="story">{}</td></tr>"#,
            solution(&row.name, Sign::of_solution(row)),
            grade_badge(Grade::of_solution(row)),
            scores,
            time,
            plot::times(overview, row),
            memory,
            story,
        )
    };
    markup!(
        r#"<div class="scroll"><table class="list"><thead><tr><td></td><td></td>{}<th class="number">time</th><th>each run, against the limit ┆</th><th class="number">memory</th><td></td></tr></thead><tbody>{}</tbody></table></div>"#,
        score_titles,
        each(rows, summary),
    )
}
