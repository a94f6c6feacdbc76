//! `verify` and `judge`: a line for each solution, and a grid of solutions by tests.

use std::iter::once;
use std::ops::Range;

use jurykit_results::{
    Cell, GroupInfo, JudgeResult, Overview, SolutionResult, TestInfo, Verdict, Verified,
    VerifyResult,
};

use super::screen::Align::{Left, Right};
use super::screen::{GAP, Screen, lay_out};
use super::text::{Text, plain, styled};
use super::theme::{self, BOLD, DIM};
use crate::wording::{self, Grade, Sign, decimal, kib, millis};

impl Screen {
    pub(super) fn verify(&mut self, verify: &VerifyResult) {
        verify.problems.iter().for_each(|problem| self.verified(problem));
        self.notices(&verify.notices);
        self.conclusion(Sign::of_level(verify.level()), &wording::verify_summary(verify));
    }

    fn verified(&mut self, Verified { overview, solutions, timing, .. }: &Verified) {
        self.heading(overview);
        self.indented(|screen| {
            screen.rows_with_grid(overview, solutions);
            screen.groups(overview, solutions);
            screen.gap();
            screen.group_findings(overview);
            for sentence in timing.iter().flat_map(wording::timing) {
                screen.paragraph(plain(sentence));
            }
            screen.paragraph(styled(DIM, wording::tally(solutions, "solution")));
        });
        solutions.iter().for_each(|row| self.unmet_expectation(overview, row));
    }

    pub(super) fn judge(&mut self, judge: &JudgeResult) {
        let overview = &judge.overview;
        let results = &wording::with_short_names(&judge.results);
        self.heading(overview);
        if let [only] = &results[..] {
            self.indented(|screen| {
                screen.rows_with_grid(overview, results);
                screen.groups(overview, results);
            });
            self.unmet_expectation(overview, only);
        } else {
            self.indented(|screen| screen.lines(screen.summaries(overview, results, None)));
        }
        self.notices(&judge.notices);
        self.conclusion(Sign::of_level(judge.level()), &wording::judge_summary(judge));
    }

    fn heading(&mut self, overview: &Overview) {
        self.gap();
        self.paragraph(
            styled(BOLD, &overview.problem) + plain(format!("  {}", wording::limits(overview))),
        );
    }

    fn name(&self, row: &SolutionResult) -> Text {
        theme::solution(&row.name, Sign::of_solution(row), self.room() * 2 / 5)
    }

    /// A line for each row. With `ruler`, it holds the row's part of the grid too.
    fn summaries(
        &self,
        overview: &Overview,
        rows: &[SolutionResult],
        ruler: Option<Text>,
    ) -> Vec<Text> {
        let summary = |row: &SolutionResult| {
            let is_timed = !row.cells.is_empty() && !overview.output_only;
            let if_timed = |text: String| plain(if is_timed { text } else { String::new() });
            vec![
                self.name(row),
                if ruler.is_some() { marks(&row.cells) } else { plain("") },
                theme::grade(Grade::of_solution(row)),
                row.score.map(|score| styled(BOLD, decimal(score))).unwrap_or_default(),
                if_timed(millis(row.time_ms)),
                if_timed(kib(row.memory_kib)),
                plain(wording::row_summary(overview, row)),
            ]
        };
        let mut header = Vec::new();
        if let Some(ruler) = ruler.clone() {
            header.push(vec![plain(""), ruler]);
            header.extend(self.group_spans(overview, 0..overview.tests.len()));
        }
        lay_out(
            &[Left, Left, Left, Right, Right, Right],
            header.into_iter().chain(rows.iter().map(summary)).collect(),
        )
    }

    /// The grid goes within the lines if there is room, and otherwise above them, in bands.
    fn rows_with_grid(&mut self, overview: &Overview, rows: &[SolutionResult]) {
        let lines = self.summaries(overview, rows, Some(ruler(0..overview.tests.len())));
        if lines.iter().all(|line| line.width() <= self.room()) {
            self.lines(lines);
            return self.legend(rows);
        }
        let built: Vec<_> = rows.iter().filter(|row| !row.cells.is_empty()).collect();
        if !built.is_empty() {
            self.grid_in_bands(overview, &built);
            self.legend(rows);
            self.gap();
        }
        self.lines(self.summaries(overview, rows, None));
    }

    fn grid_in_bands(&mut self, overview: &Overview, rows: &[&SolutionResult]) {
        let tests = overview.tests.len();
        let names = rows.iter().map(|row| self.name(row));
        let group_names = overview.groups.iter().map(|group| self.group_name(group));
        let widest_name = names.chain(group_names).map(|name| name.width()).max().unwrap_or(0);
        let room = self.room().saturating_sub(widest_name + GAP).max(1);
        // Bands of whole tens keep the numbers on the ruler regular.
        let band = if room >= tests || room < 10 { room } else { room - room % 10 };
        for start in (0..tests).step_by(band) {
            let shown = start..tests.min(start + band);
            let mut table = vec![vec![plain(""), ruler(shown.clone())]];
            table.extend(self.group_spans(overview, shown.clone()));
            for row in rows {
                let cells = row.cells.get(shown.clone()).unwrap_or_default();
                table.push(vec![self.name(row), marks(cells)]);
            }
            self.table(&[Left], table);
        }
    }

    fn legend(&mut self, rows: &[SolutionResult]) {
        let legend = wording::legend(rows);
        if !legend.is_empty() {
            self.paragraph(styled(DIM, legend));
        }
    }

    fn group_name(&self, group: &GroupInfo) -> Text {
        styled(DIM, format!("  {}", group.name)).cropped(self.room() / 4)
    }

    /// A row of the grid for each group, with a bar above each of its tests.
    fn group_spans(&self, overview: &Overview, tests: Range<usize>) -> Vec<Vec<Text>> {
        let span = |(index, group)| {
            let bar = |test: &TestInfo| if test.groups.contains(&index) { '━' } else { ' ' };
            let bars: String = overview.tests[tests.clone()].iter().map(bar).collect();
            vec![self.group_name(group), styled(DIM, bars.trim_end())]
        };
        overview.groups.iter().enumerate().map(span).collect()
    }

    /// Solutions by groups, in as many bands as the width demands.
    fn groups(&mut self, overview: &Overview, rows: &[SolutionResult]) {
        let rows: Vec<_> = rows.iter().filter(|row| !row.groups.is_empty()).collect();
        if rows.is_empty() {
            return;
        }
        self.gap();
        let names: Vec<Text> =
            once(plain("")).chain(rows.iter().map(|row| self.name(row))).collect();
        let width_of = |column: &[Text]| column.iter().map(Text::width).max().unwrap_or(0);
        let column = |(index, group)| group_column(overview, &rows, index, group);
        let columns: Vec<Vec<Text>> = overview.groups.iter().enumerate().map(column).collect();
        let widest = columns.iter().map(|column| width_of(column)).max().unwrap_or(0);
        let band = (self.room().saturating_sub(width_of(&names)) / (widest + GAP)).max(1);
        for columns in columns.chunks(band) {
            let line =
                |index: usize| once(&names).chain(columns).map(|it| it[index].clone()).collect();
            self.table(&vec![Left; band + 1], (0..names.len()).map(line).collect());
        }
    }

    /// For each group, the bounds that its tests reach and the runs nearest to the time limit.
    fn group_findings(&mut self, overview: &Overview) {
        for (index, group) in overview.groups.iter().enumerate() {
            let definition = wording::groups::definition(overview, index, group);
            self.paragraph(styled(BOLD, &group.name) + plain(format!("  {definition}")));
            for (label, finding) in wording::groups::findings(overview, group) {
                self.hanging(styled(DIM, format!("  {label:<15}")), plain(finding));
            }
        }
        self.gap();
    }

    /// The whole story of a solution that did not do as expected.
    fn unmet_expectation(&mut self, overview: &Overview, row: &SolutionResult) {
        if row.as_expected {
            return;
        }
        if row.verdict == Some(Verdict::CE) {
            self.compile_error(&row.source, &row.message);
        } else if let Some((test, case)) = wording::failing_case(overview, row) {
            self.failure(&format!("{} on {}", row.source, test.name), case, |screen| {
                screen.paragraph(styled(DIM, format!("The test is from {}.", test.origin)));
            });
        }
    }

    pub(super) fn compile_error(&mut self, source: &str, message: &str) {
        self.gap();
        self.paragraph(theme::verdict(Verdict::CE) + styled(BOLD, format!("  {source}")));
        self.indented(|screen| screen.message(message));
        self.gap();
    }
}

/// A group's title, and then each solution's verdict, points and time in it.
fn group_column(
    overview: &Overview,
    rows: &[&SolutionResult],
    index: usize,
    group: &GroupInfo,
) -> Vec<Text> {
    let cells = |row: &&SolutionResult| match wording::groups::outcome(overview, row, index) {
        Some(it) => vec![theme::grade(it.grade), plain(it.points), styled(DIM, it.time)],
        None => Vec::new(),
    };
    let title = styled(DIM, format!("{} ({})", group.name, decimal(group.points)));
    once(title).chain(lay_out(&[Left, Right, Right], rows.iter().map(cells).collect())).collect()
}

fn marks(cells: &[Option<Cell>]) -> Text {
    let style = |cell: &Option<Cell>| {
        cell.as_ref().map_or(DIM, |cell| theme::of_grade(Grade::of_run(cell)))
    };
    cells
        .iter()
        .map(|cell| styled(style(cell), wording::mark(cell.as_ref()).0.to_string()))
        .collect()
}

/// The number of every tenth test, starting above its column.
fn ruler(Range { start, end }: Range<usize>) -> Text {
    let labels = (start..end).step_by(10).map(|index| (index, (index + 1).to_string()));
    let fitting = labels.filter(|(index, label)| index + label.len() <= end || *index == start);
    styled(DIM, fitting.map(|(_, label)| format!("{label:<10}")).collect::<String>().trim_end())
}
