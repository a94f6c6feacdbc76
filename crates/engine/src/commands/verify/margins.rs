//! The runs nearest to the time limit on each side: those that must pass, and those that must not.

use jurykit_problem::{Problem, Scoring};
use jurykit_results::{Cell, Expectation, Timed, Verdict};

use crate::grid::{Row, Solver};

use crate::suite::Suite;

/// The runs that a time limit must lie between.
#[derive(Default)]
pub(super) struct Margins {
    pub slowest_right: Option<Timed>,
    pub fastest_slow: Option<Timed>,
}

/// One solution on one test.
struct Run<'a> {
    cell: &'a Cell,
    timed: Timed,
}

pub(super) fn of_problem(problem: &Problem, suite: &Suite, rows: &[Row]) -> Margins {
    narrowest(rows.iter().map(|row| of_row(problem, suite, row)))
}

pub(super) fn of_row(problem: &Problem, suite: &Suite, row: &Row) -> Margins {
    let overall = by_expectation(suite, &row.built.solution.expect, &runs(suite, row, None));
    let in_groups = (0..problem.groups.len()).map(|group| stated_in(problem, suite, row, group));
    narrowest(in_groups.chain([overall]))
}

pub(super) fn of_group(problem: &Problem, suite: &Suite, rows: &[Row], group: usize) -> Margins {
    narrowest(rows.iter().flat_map(|row| {
        let expect = &row.built.solution.expect;
        let runs = runs(suite, row, Some(group));
        // A solution that must be too slow somewhere may well pass this group.
        let is_relevant = expect.must_pass() || runs.iter().any(Run::is_timeout);
        let overall =
            if is_relevant { by_expectation(suite, expect, &runs) } else { Margins::default() };
        [overall, stated_in(problem, suite, row, group)]
    }))
}

/// The margins in one group that follow from a solution's `groups`, or else from its `score`.
fn stated_in(problem: &Problem, suite: &Suite, row: &Row, group: usize) -> Margins {
    let solution = row.built.solution;
    let runs = runs(suite, row, Some(group));
    if let Some((_, expect)) = solution.groups.iter().find(|(index, _)| *index == group) {
        return by_expectation(suite, expect, &runs);
    }
    // A stated score does not say in which groups it is earned. If it is met, the runs show where.
    if solution.score.is_none() || !row.result.as_expected || row.result.groups.is_empty() {
        return Margins::default();
    }
    let is_unlocked = |&earlier: &usize| row.result.groups[earlier].verdict == Some(Verdict::AC);
    let is_run_in_part = row.result.groups[group].verdict.is_none();
    let group = &problem.groups[group];
    if !group.depends.iter().all(is_unlocked) || is_run_in_part && group.scoring == Scoring::All {
        return Margins::default();
    }
    by_score(group.scoring, &runs)
}

fn by_expectation(suite: &Suite, expect: &Expectation, runs: &[Run]) -> Margins {
    let mut margins = Margins::default();
    if expect.must_pass() {
        // A run that has crashed or gone wrong may not have done all its work.
        let did_the_work = |run: &&Run| run.cell.score > 0.0 || run.is_timeout();
        margins.slowest_right = slowest(runs.iter().filter(did_the_work));
    }
    // The tests that were left out may be the ones that a slow solution is slow on.
    if suite.is_whole && expect.verdicts().eq([Verdict::TLE]) {
        margins.fastest_slow = slowest(runs);
    }
    margins
}

/// The runs that would change a group's points, if they fell on the other side of the limit.
fn by_score(scoring: Scoring, runs: &[Run]) -> Margins {
    let (earning, lost): (Vec<&Run>, Vec<&Run>) = runs.iter().partition(|run| run.cell.score > 0.0);
    match scoring {
        Scoring::Each => {
            let timeouts = lost.iter().filter(|run| run.is_timeout());
            let fastest_slow = timeouts.map(|run| run.timed.clone()).min_by_key(duration);
            Margins { slowest_right: slowest(earning), fastest_slow }
        }
        Scoring::All if lost.is_empty() => {
            Margins { slowest_right: slowest(earning), fastest_slow: None }
        }
        Scoring::All if lost.iter().all(|run| run.is_timeout()) => {
            Margins { slowest_right: None, fastest_slow: slowest(lost) }
        }
        Scoring::All => Margins::default(),
    }
}

fn narrowest(all: impl Iterator<Item = Margins>) -> Margins {
    let (right, slow): (Vec<_>, Vec<_>) = all.map(|it| (it.slowest_right, it.fastest_slow)).unzip();
    Margins {
        slowest_right: right.into_iter().flatten().max_by_key(duration),
        fastest_slow: slow.into_iter().flatten().min_by_key(duration),
    }
}

fn slowest<'a>(runs: impl IntoIterator<Item = &'a Run<'a>>) -> Option<Timed> {
    runs.into_iter().map(|run| &run.timed).max_by_key(|timed| duration(timed)).cloned()
}

/// A run that was stopped is longer than any that ended.
fn duration(run: &Timed) -> (bool, u64) {
    (run.stopped, run.time_ms)
}

/// A solution's runs, in one group or in all.
fn runs<'a>(suite: &'a Suite, row: &'a Row, group: Option<usize>) -> Vec<Run<'a>> {
    let solution = row.built.solution;

    // A brute force for small inputs says nothing about the limit, unless it is to earn points.
    if solution.only.is_some() && !solution.claims_points() {
        return Vec::new();
    }
    let Ok(Solver::Program(program)) = &row.built.solver else { return Vec::new() };
    let multiplier = program.language().time_multiplier();
    let runs = suite.with_cells(&row.result.cells).zip(row.details.iter().flatten());
    let in_group =
        runs.filter(|((test, _), _)| group.is_none_or(|group| test.groups.contains(&group)));
    let timed = in_group.map(|((test, cell), details)| {
        let timed = Timed {
            solution: row.result.name.clone(),
            test: test.name.clone(),
            time_ms: (time_needed_ms(cell, row.result.time_limit_ms) as f64 / multiplier) as u64,
            stopped: details.is_far_over,
        };
        Run { cell, timed }
    });
    timed.collect()
}

/// A run that was stopped while idle has used next to no CPU time, yet it needs more than the limit.
fn time_needed_ms(cell: &Cell, limit_ms: u64) -> u64 {
    if cell.verdict == Verdict::TLE { cell.time_ms.max(limit_ms) } else { cell.time_ms }
}

impl Run<'_> {
    fn is_timeout(&self) -> bool {
        self.cell.verdict == Verdict::TLE
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::cells;

    #[test]
    fn a_score_rests_on_the_runs_that_could_change_it() {
        for (scoring, verdicts, right, slow) in [
            (Scoring::All, "AC AC 0.5", Some(3), None),
            (Scoring::All, "AC TLE TLE", None, Some(3)),
            (Scoring::All, "AC WA TLE", None, None),
            (Scoring::Each, "AC TLE TLE", Some(1), Some(2)),
            (Scoring::Each, "AC 0.5 WA", Some(2), None),
        ] {
            let cells = cells(verdicts);
            let run = |(time_ms, cell)| {
                let solution = String::new();
                Run {
                    cell,
                    timed: Timed { solution, test: String::new(), time_ms, stopped: false },
                }
            };
            let runs: Vec<Run> = (1..).zip(cells.iter().flatten()).map(run).collect();
            let margins = by_score(scoring, &runs);
            let times = [margins.slowest_right, margins.fastest_slow].map(|it| Some(it?.time_ms));
            assert_eq!(times, [right, slow], "{scoring:?} {verdicts}");
        }
    }
}
