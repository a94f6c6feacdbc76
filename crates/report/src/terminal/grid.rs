//! `verify` and `judge`: a line for each solution, and a grid of solutions by tests.

use jurykit_results::Verdict;
use jurykit_results::{Cell, JudgeResult, Overview, SolutionResult, Verified, VerifyResult};

use super::screen::Align::{Left, Right};
use super::screen::{GAP, Screen, lay_out};
use super::text::{Text, plain, styled};
use super::theme::{self, BOLD, DIM};
use crate::wording::{self, Sign, decimal, kib, millis};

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
            self.indented(|screen| {
                screen
                    .summaries(overview, results, None)
                    .into_iter()
                    .for_each(|line| screen.line(line))
            });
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
            let if_run =
                |text: String| plain(if row.cells.is_empty() { String::new() } else { text });
            vec![
                self.name(row),
                if ruler.is_some() { marks(&row.cells) } else { plain("") },
                theme::verdict(row.verdict),
                row.score.map(|score| styled(BOLD, decimal(score))).unwrap_or_default(),
                if_run(millis(row.time_ms)),
                if_run(kib(row.memory_kib)),
                plain(wording::row_summary(overview, row)),
            ]
        };
        let header = ruler.clone().map(|ruler| vec![plain(""), ruler]);
        lay_out(
            &[Left, Left, Left, Right, Right, Right],
            header.into_iter().chain(rows.iter().map(summary)).collect(),
        )
    }

    /// The grid goes within the lines if there is room, and otherwise above them, in bands.
    fn rows_with_grid(&mut self, overview: &Overview, rows: &[SolutionResult]) {
        let tests = overview.tests.len();
        let lines = self.summaries(overview, rows, Some(ruler(0, tests)));
        if lines.iter().all(|line| line.width() <= self.room()) {
            lines.into_iter().for_each(|line| self.line(line));
            return self.legend(rows);
        }
        let built: Vec<_> = rows.iter().filter(|row| !row.cells.is_empty()).collect();
        if let Some(names) = built.iter().map(|row| self.name(row).width()).max() {
            let room = self.room().saturating_sub(names + GAP).max(1);
            let band = if room >= tests || room < 10 { room } else { room - room % 10 };
            for start in (0..tests).step_by(band) {
                let end = tests.min(start + band);
                let row = |row: &&SolutionResult| {
                    vec![self.name(row), marks(row.cells.get(start..end).unwrap_or_default())]
                };
                let header = vec![plain(""), ruler(start, end)];
                self.table(&[Left], std::iter::once(header).chain(built.iter().map(row)).collect());
            }
            self.legend(rows);
            self.gap();
        }
        self.summaries(overview, rows, None).into_iter().for_each(|line| self.line(line));
    }

    fn legend(&mut self, rows: &[SolutionResult]) {
        let legend = wording::legend(rows);
        if !legend.is_empty() {
            self.paragraph(styled(DIM, legend));
        }
    }

    fn groups(&mut self, overview: &Overview, rows: &[SolutionResult]) {
        let rows: Vec<_> = rows.iter().filter(|row| !row.groups.is_empty()).collect();
        if rows.is_empty() {
            return;
        }
        self.gap();
        let titles = overview
            .groups
            .iter()
            .map(|group| styled(DIM, format!("{} ({})", group.name, decimal(group.points))));
        let titles: Vec<_> = titles.collect();
        let names = rows.iter().map(|row| self.name(row).width()).max().unwrap_or(0);
        let column = titles.iter().map(Text::width).max().unwrap_or(0).max("TLE 33.33".len()) + GAP;
        let band = (self.room().saturating_sub(names) / column).max(1);
        for (number, titles) in titles.chunks(band).enumerate() {
            let mut table =
                vec![std::iter::once(plain("")).chain(titles.iter().cloned()).collect()];
            for row in &rows {
                let groups = row.groups.iter().skip(number * band).take(band);
                let scores = groups.map(|group| {
                    theme::verdict(group.verdict).padded(4) + plain(decimal(group.points))
                });
                table.push(std::iter::once(self.name(row)).chain(scores).collect());
            }
            self.table(&vec![Left; band + 1], table);
        }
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

fn marks(cells: &[Option<Cell>]) -> Text {
    let style =
        |cell: &Option<Cell>| cell.as_ref().map_or(DIM, |cell| theme::of_verdict(cell.verdict));
    cells
        .iter()
        .map(|cell| styled(style(cell), wording::mark(cell.as_ref()).0.to_string()))
        .collect()
}

/// The number of every tenth test, starting above its column.
fn ruler(start: usize, end: usize) -> Text {
    let labels = (start..end).step_by(10).map(|index| (index, (index + 1).to_string()));
    let fitting = labels.filter(|(index, label)| index + label.len() <= end || *index == start);
    styled(DIM, fitting.map(|(_, label)| format!("{label:<10}")).collect::<String>().trim_end())
}
