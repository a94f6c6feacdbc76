//! `verify` and `judge`: the grid of solutions by tests, and what goes with it.

use jurykit_results::{JudgeResult, Overview, SolutionResult, VerifyResult};

use super::details::Details;
use super::markup::{Markup, each, markup};
use super::parts::{article, grade_badge, present, solution, statement};
use super::{evidence, groups, plot};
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
            markup!("{}{}{}", timing, groups::findings(&problem.overview), bounds),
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
        r#"<section><h2>{} <small>{}</small></h2>{}{}<p class="legend">{}   Each cell opens its run.{}</p>{}{}{}</section>"#,
        present(&overview.title).unwrap_or(&overview.problem),
        wording::limits(overview),
        each(overview.statement_html.as_deref(), statement),
        grid(overview, rows, details),
        wording::legend(rows),
        if shows_times(overview) { " Below it is its time in ms." } else { "" },
        summaries(overview, rows),
        groups::scores(overview, rows),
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
        groups::spans(overview),
        rows
    )
}

/// A time needs a wider column than a mark, so a long row has its times only in the tooltips.
fn shows_times(overview: &Overview) -> bool {
    !overview.output_only && overview.tests.len() <= MOST_TIMED_TESTS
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
            case.figures(),
            mark,
            if shows_times { markup!("{}", run.time_ms) } else { Markup::default() }
        )
    })
}

/// A line for each solution, with its runs plotted against the time limit.
fn summaries(overview: &Overview, rows: &[SolutionResult]) -> Markup {
    let has_scores = rows.iter().any(|row| row.score.is_some());
    let if_scored = |column: Markup| if has_scores { column } else { Markup::default() };
    let if_timed = |columns: Markup| if overview.output_only { Markup::default() } else { columns };
    let summary = |row: &SolutionResult| {
        let score = row.score.map(decimal).unwrap_or_default();
        markup!(
            r#"<tr><th scope="row">{}</th><td>{}</td>{}{}<td class="story">{}</td></tr>"#,
            solution(&row.name, Sign::of_solution(row)),
            grade_badge(Grade::of_solution(row)),
            if_scored(markup!(r#"<td class="number"><b>{}</b></td>"#, score)),
            if_timed(cost(overview, row)),
            story(overview, row),
        )
    };
    let cost_titles = markup!(
        r#"<th class="number">time</th><th>each run, against the limit ┆</th><th class="number">memory</th>"#
    );
    markup!(
        r#"<div class="scroll"><table class="list"><thead><tr><td></td><td></td>{}{}<td></td></tr></thead><tbody>{}</tbody></table></div>"#,
        if_scored(markup!("<th>score</th>")),
        if_timed(cost_titles),
        each(rows, summary),
    )
}

/// The columns for time and memory. They are empty for a solution that was not built.
fn cost(overview: &Overview, row: &SolutionResult) -> Markup {
    let if_built = |text: String| if row.cells.is_empty() { String::new() } else { text };
    markup!(
        r#"<td class="number">{}</td><td>{}</td><td class="number">{}</td>"#,
        if_built(millis(row.time_ms)),
        plot::times(overview, row),
        if_built(kib(row.memory_kib)),
    )
}

/// A solution that was not built has no cells to open, so its whole message unfolds here.
fn story(overview: &Overview, row: &SolutionResult) -> Markup {
    let summary = wording::row_summary(overview, row);
    if !row.cells.is_empty() {
        return markup!("{}", summary);
    }
    markup!("<details><summary>{}</summary>{}</details>", summary, evidence::message(&row.message))
}
