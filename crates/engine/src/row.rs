//! From a solution's cells to its verdict and score, and whether those are what was expected.

use jurykit_problem::{Expectation, Group, Scoring, Solution, Verdict, files};
use jurykit_runner::BuildError;

use crate::grid::Entrant;
use crate::results::{Cell, GroupScore, Row};
use crate::{Jury, ReadyTest};

/// A cell, with the test that it is for.
type Tested<'a> = (&'a ReadyTest, &'a Cell);

pub(crate) fn tested<'a>(
    tests: &'a [ReadyTest],
    cells: &'a [Option<Cell>],
) -> impl Iterator<Item = Tested<'a>> + Clone {
    tests.iter().zip(cells).filter_map(|(test, cell)| Some((test, cell.as_ref()?)))
}

impl Jury<'_> {
    pub(crate) fn row(
        &self,
        entrant: &Entrant,
        tests: &[ReadyTest],
        cells: Vec<Option<Cell>>,
    ) -> Row {
        let (solution, groups) = (entrant.solution, &self.problem.groups);
        let mut row = Row {
            source: files::shown(&solution.source),
            name: solution.name.clone(),
            expected: expected(solution, groups),
            ..Row::default()
        };
        match &entrant.program {
            Err(BuildError::Compile(log)) => {
                (row.verdict, row.message) = (Some(Verdict::CE), log.clone());
                row.score = (!groups.is_empty()).then_some(0.0);
            }
            Err(error) => row.message = error.to_string(),
            Ok(program) => {
                let runs = tested(tests, &cells);
                let failures = runs.clone().filter(|(_, cell)| cell.verdict != Verdict::AC);
                let failure = failures.min_by_key(|(_, cell)| cell.verdict != Verdict::JE);
                let slowest = runs.clone().max_by_key(|(_, cell)| cell.time_ms);
                row.verdict = failure.or(slowest).map(|(_, cell)| cell.verdict);
                row.test = failure.or(slowest).map(|(test, _)| test.info.name.clone());
                row.message = failure.map(|(_, cell)| cell.message.clone()).unwrap_or_default();
                if slowest.is_none() {
                    row.message = "no test meets its `only`".to_owned();
                }
                row.time_ms = slowest.map_or(0, |(_, cell)| cell.time_ms);
                row.memory_kib = runs.map(|(_, cell)| cell.memory_kib).max().unwrap_or(0);
                row.time_limit_ms = self.limit_for(program).as_millis() as u64;
                // Some of the tests say nothing of the points.
                if tests.len() == self.problem.tests.len() && !groups.is_empty() {
                    row.groups = scores(groups, tests, &cells);
                    row.score = Some(rounded(row.groups.iter().map(|group| group.points).sum()));
                }
                row.cells = cells;
            }
        }
        row.as_expected = self.surprise(solution, &row, tests).is_none();
        row
    }

    /// How a row departs from what is expected of its solution.
    pub(crate) fn surprise(
        &self,
        solution: &Solution,
        row: &Row,
        tests: &[ReadyTest],
    ) -> Option<String> {
        if row.verdict? == Verdict::CE {
            return (!solution.expect.allows(Verdict::CE))
                .then(|| format!("does not compile:\n{}", row.message));
        }
        // The tests that were left out might have caught it, or have earned it points.
        let whole = tests.len() == self.problem.tests.len();
        let runs = tested(tests, &row.cells);
        let in_group = |(index, expect): &(usize, Expectation)| {
            let own = runs.clone().filter(|(test, _)| test.info.groups.contains(index));
            Some(format!(
                "in group {} {}",
                self.problem.groups[*index].name,
                departure(expect, None, own, whole)?
            ))
        };
        let score = solution
            .score
            .zip(row.score)
            .filter(|(wanted, got)| whole && (wanted - got).abs() > 0.005);
        departure(&solution.expect, solution.also.as_ref(), runs.clone(), whole)
            .or_else(|| solution.groups.iter().find_map(in_group))
            .or_else(|| {
                score.map(|(wanted, got)| format!("should score {wanted}, but scores {got}"))
            })
    }
}

fn departure<'a>(
    expect: &Expectation,
    also: Option<&Expectation>,
    mut runs: impl Iterator<Item = Tested<'a>> + Clone,
    whole: bool,
) -> Option<String> {
    let met =
        runs.clone().any(|(_, cell)| cell.verdict != Verdict::AC && expect.allows(cell.verdict));
    let tolerated = |verdict| {
        (met || !whole || !expect.must_fail()) && also.is_some_and(|also| also.allows(verdict))
    };
    if let Some((test, cell)) =
        runs.clone().find(|(_, cell)| !expect.allows(cell.verdict) && !tolerated(cell.verdict))
    {
        return Some(format!(
            "should be {expect}, but gets {} on test {}: {}",
            cell.verdict, test.info.name, cell.message
        ));
    }
    let uncaught = whole && expect.must_fail() && runs.all(|(_, cell)| cell.verdict == Verdict::AC);
    uncaught.then(|| {
        format!(
            "should be {expect}, but no test catches it; `jury stress --keep` can add one that does"
        )
    })
}

fn expected(solution: &Solution, groups: &[Group]) -> String {
    let by_group =
        solution.groups.iter().map(|(index, expect)| format!("{} {expect}", groups[*index].name));
    match solution.score {
        Some(score) => format!("{score} points"),
        None if solution.groups.is_empty() => solution.expect.to_string(),
        None => by_group.collect::<Vec<_>>().join(", "),
    }
}

fn scores(groups: &[Group], tests: &[ReadyTest], cells: &[Option<Cell>]) -> Vec<GroupScore> {
    let (mut scores, mut passed) = (Vec::new(), Vec::<bool>::new());
    for (index, group) in groups.iter().enumerate() {
        let own = tests.iter().zip(cells).filter(|(test, _)| test.info.groups.contains(&index));
        let own: Vec<Option<&Cell>> = own.map(|(_, cell)| cell.as_ref()).collect();
        let shares = own.iter().map(|cell| cell.map_or(0.0, |cell| cell.score));
        let share = match group.scoring {
            Scoring::All => shares.reduce(f64::min).unwrap_or(0.0),
            Scoring::Each => shares.fold(0.0, |sum, share| sum + share) / own.len().max(1) as f64,
        };
        let failure =
            own.iter().flatten().map(|cell| cell.verdict).find(|&verdict| verdict != Verdict::AC);
        let verdict = failure.or((share == 1.0).then_some(Verdict::AC));
        let unlocked = group.depends.iter().all(|&earlier| passed[earlier]);
        passed.push(unlocked && (own.is_empty() || verdict == Some(Verdict::AC)));
        scores.push(GroupScore {
            verdict,
            points: if unlocked { rounded(group.points * share) } else { 0.0 },
        });
    }
    scores
}

/// Drops the noise of binary fractions.
fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6
}
