//! Running many solutions on many tests, on all cores.

use std::sync::Mutex;

use jurykit_problem::Solution;
use jurykit_results::{Cell, Verdict};

use super::row::{BuiltSolution, Row, RunDetails};
use super::scoring;
use super::skipping::{StopRule, is_skipped};
use super::solver::Solver;
use crate::model::judgement::SCORE_TOLERANCE;
use crate::suite::{ReadyTest, Suite};
use crate::{Error, ErrorKind, Judged, Jury, Provenance, Result, lock};

pub(crate) fn build_all<'a>(
    jury: &Jury,
    solutions: &'a [Solution],
    provenance: Provenance,
) -> Result<Vec<BuiltSolution<'a>>> {
    let solvers = jury.session.map("building", solutions, |_, solution| {
        Solver::prepare(jury, &solution.source, provenance)
    })?;
    let mut built = Vec::new();
    for (index, (solution, solver)) in solutions.iter().zip(solvers).enumerate() {
        let listed = (provenance == Provenance::Listed).then_some(index);
        built.push(BuiltSolution { solution, solver, listed });
    }
    Ok(built)
}

/// One row for each solution. The rows do not depend on the order in which runs finish.
pub(crate) fn run_all<'a>(
    jury: &Jury,
    suite: &Suite,
    solutions: impl IntoIterator<Item = &'a BuiltSolution<'a>>,
    rule: StopRule,
) -> Result<Vec<Row<'a>>> {
    let solutions: Vec<&BuiltSolution> = solutions.into_iter().collect();
    let grid = Grid { jury, tests: &suite.tests, rule };
    // The cache goes first, so that a recorded failure spares the runs after it.
    let rows = jury
        .session
        .map("reading the cache", &solutions, |_, built| grid.recall_row(built).map(Mutex::new))?;

    let all_runs = (0..suite.tests.len()).flat_map(|test| rows.iter().map(move |row| (test, row)));
    let missing: Vec<_> = all_runs.filter(|(test, row)| grid.lacks(&lock(row), *test)).collect();
    jury.session.map("judging", &missing, |worker, &(test, row)| {
        let built = lock(row).built;
        let is_still_missing = grid.lacks(&lock(row), test);
        if is_still_missing && let Ok(solver) = &built.solver {
            match solver.judge(jury, worker, &suite.tests[test]) {
                Ok(judged) => grid.record(&mut lock(row), test, &judged),
                // A submission may cause a machine error on purpose, and must not stop the others.
                Err(error) if error.kind == ErrorKind::Machine && built.listed.is_none() => {
                    lock(row).machine_faults.push((test, error));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    })?;

    Ok(rows.iter().map(|row| grid.finish(suite, &mut lock(row))).collect())
}

struct Grid<'a> {
    jury: &'a Jury<'a>,
    tests: &'a [ReadyTest],
    rule: StopRule,
}

/// One solution's runs, as they come in.
struct OpenRow<'a> {
    built: &'a BuiltSolution<'a>,
    /// One for each test, or none at all if the solution was not built.
    runs: Vec<Option<(Cell, RunDetails)>>,
    /// The tests on which it has failed in a way that may spare later ones.
    stopped_on: Vec<usize>,
    /// The tests on which this machine has spoilt its run.
    machine_faults: Vec<(usize, Error)>,
}

impl Grid<'_> {
    fn recall_row<'a>(&self, built: &'a BuiltSolution) -> Result<OpenRow<'a>> {
        let mut row =
            OpenRow { built, runs: Vec::new(), stopped_on: Vec::new(), machine_faults: Vec::new() };
        let Ok(solver) = &built.solver else { return Ok(row) };
        row.runs.resize(self.tests.len(), None);
        for (index, test) in self.tests.iter().enumerate() {
            if self.wants(&row, index)
                && let Some(judged) = solver.recall(self.jury, test)?
            {
                self.record(&mut row, index, &judged);
            }
        }
        Ok(row)
    }

    fn record(&self, row: &mut OpenRow, test: usize, judged: &Judged) {
        let mut cell = judged.cell();
        // Scoring checkers often give a sample no points. That is no failure on a test worth none.
        if judged.judgement.accepted_by_checker
            && judged.judgement.score + SCORE_TOLERANCE >= self.tests[test].case.pass_mark()
            && scoring::is_unscored(&self.jury.problem.groups, &self.tests[test])
        {
            cell = Cell { verdict: Verdict::AC, score: 1.0, evidence: None, ..cell };
        }
        let is_stop = match self.rule {
            StopRule::Failure => cell.score == 0.0,
            StopRule::Timeout | StopRule::TimeoutUnscored => {
                cell.verdict == Verdict::JE || judged.is_far_over()
            }
        };
        if is_stop {
            row.stopped_on.push(test);
        }
        let details =
            RunDetails { is_far_over: judged.is_far_over(), output: judged.output().clone() };
        row.runs[test] = Some((cell, details));
    }

    /// Whether the solution is to be judged on this test, given its failures so far.
    fn wants(&self, row: &OpenRow, index: usize) -> bool {
        let test = &self.tests[index];
        let earlier = row.stopped_on.iter().filter(|&&stop| stop < index);
        let stopped_on: Vec<&ReadyTest> = earlier.map(|&stop| &self.tests[stop]).collect();
        let sees_test = row.built.listed.is_none_or(|listed| test.seen_by[listed]);
        // Ready-made outputs do not depend on each other, so a failure skips none of them.
        if let Ok(Solver::Outputs(outputs)) = &row.built.solver {
            return sees_test && outputs.are_due_on(test);
        }
        let rule = self.rule.for_solution(row.built.solution);
        sees_test && !is_skipped(rule, &self.jury.problem.groups, test, &stopped_on)
    }

    /// Whether the solution has yet to be run on this test.
    fn lacks(&self, row: &OpenRow, index: usize) -> bool {
        let follows_a_fault = row.machine_faults.iter().any(|(test, _)| *test < index);
        matches!(row.runs.get(index), Some(None)) && self.wants(row, index) && !follows_a_fault
    }

    fn finish<'a>(&self, suite: &Suite, row: &mut OpenRow<'a>) -> Row<'a> {
        match row.machine_faults.iter().find(|(test, _)| self.wants(row, *test)) {
            Some((_, error)) => Row::not_judged(row.built, error),
            None => Row::new(self.jury, suite, row.built, self.take_runs(row)),
        }
    }

    /// Leaves out the runs that started before an earlier failure was known.
    fn take_runs(&self, row: &mut OpenRow) -> Vec<Option<(Cell, RunDetails)>> {
        let mut runs = std::mem::take(&mut row.runs);
        for (index, run) in runs.iter_mut().enumerate() {
            if !self.wants(row, index) {
                *run = None;
            }
        }
        runs
    }
}
