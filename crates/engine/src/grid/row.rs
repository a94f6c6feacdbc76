//! One solution's runs on the tests, summed up.

use jurykit_problem::{Delivery, Problem, Solution, files};
use jurykit_results::{Cell, Notice, SolutionResult, Verdict};
use jurykit_runner::BuildError;

use super::solver::Solver;
use super::{expectation, scoring};
use crate::suite::Suite;
use crate::{Data, Error, Jury};

/// A solution, and the outcome of building it.
pub(crate) struct BuiltSolution<'a> {
    pub solution: &'a Solution,
    pub solver: Result<Solver, BuildError>,
    /// Its place among the problem's solutions, if it is one.
    pub listed: Option<usize>,
}

impl BuiltSolution<'_> {
    /// The reference of an output-only task may earn partial scores, since often nobody knows the
    /// best outputs.
    fn may_score_in_part(&self, problem: &Problem) -> bool {
        let is_reference = self.listed.is_some() && problem.is_reference(self.solution);
        is_reference && problem.delivery == Delivery::OutputOnly
    }

    /// What is amiss with its files, if it is ready-made outputs.
    pub fn notices(&self, suite: &Suite) -> Vec<Notice> {
        let Ok(Solver::Outputs(outputs)) = &self.solver else { return Vec::new() };
        outputs.notices(&self.solution.name, suite)
    }
}

/// What `verify` needs to know of a run, besides its cell.
#[derive(Clone)]
pub(crate) struct RunDetails {
    pub is_far_over: bool,
    pub output: Data,
}

/// One solution on all the tests.
pub(crate) struct Row<'a> {
    pub built: &'a BuiltSolution<'a>,
    pub result: SolutionResult,
    /// One for each cell of the result.
    pub details: Vec<Option<RunDetails>>,
    /// How it departs from what is expected of it.
    pub unmet_expectation: Option<String>,
}

impl<'a> Row<'a> {
    pub(super) fn new(
        jury: &Jury,
        suite: &Suite,
        built: &'a BuiltSolution,
        runs: Vec<Option<(Cell, RunDetails)>>,
    ) -> Row<'a> {
        let solution = built.solution;
        let groups = &jury.problem.groups;
        let (cells, details): (_, Vec<_>) = runs.into_iter().map(Option::unzip).unzip();
        let expected = expectation::describe(solution, groups);
        let mut result = SolutionResult { expected, cells, ..blank_result(solution) };
        match &built.solver {
            Err(BuildError::Compile(log)) => {
                result.verdict = Some(Verdict::CE);
                result.message = log.clone();
                result.score = (!groups.is_empty()).then_some(0.0);
            }
            Err(BuildError::Grader(fault)) => {
                result.verdict = Some(Verdict::JE);
                result.message = fault.clone();
            }
            Err(error) => result.message = error.to_string(),
            Ok(solver) => {
                sum_up(suite, &mut result);
                result.time_limit_ms = solver.time_limit(jury).as_millis() as u64;
                if suite.is_whole && !groups.is_empty() {
                    result.groups = scoring::group_scores(groups, &suite.tests, &result.cells);
                    // Tests that were skipped for slowness leave the score unknown, if they pay one by one.
                    let is_unknown = details.iter().flatten().any(|run| run.is_far_over)
                        && solution.score.is_none()
                        && scoring::lacks_paid_runs(groups, &suite.tests, &result.cells);
                    result.score = (!is_unknown).then(|| scoring::total(&result.groups));
                }
            }
        }
        let unmet = |result: &SolutionResult| expectation::unmet(solution, groups, suite, result);
        let unmet_expectation = if built.may_score_in_part(jury.problem) {
            unmet(&expectation::forgiving_partial_scores(&result))
        } else {
            unmet(&result)
        };
        result.as_expected = unmet_expectation.is_none();
        Row { built, result, details, unmet_expectation }
    }

    /// The row of a solution that this machine could not run.
    pub(super) fn not_judged(built: &'a BuiltSolution, error: &Error) -> Row<'a> {
        let result = SolutionResult { message: error.to_string(), ..blank_result(built.solution) };
        Row { built, result, details: Vec::new(), unmet_expectation: None }
    }
}

fn blank_result(solution: &Solution) -> SolutionResult {
    SolutionResult {
        source: files::shown(&solution.source),
        name: solution.name.clone(),
        expected: solution.expect.to_string(),
        as_expected: true,
        ..SolutionResult::default()
    }
}

/// Fills in a solution's verdict, time and memory from its cells. The verdict is that of a failure
/// of the jury if there is one, or else of the solution's first failure, or else of its slowest run.
fn sum_up(suite: &Suite, result: &mut SolutionResult) {
    let runs = suite.with_cells(&result.cells);
    let Some(slowest) = runs.clone().max_by_key(|(_, cell)| cell.time_ms) else {
        result.message = "no test meets its `only`".to_owned();
        return;
    };
    let jury_failure = runs.clone().find(|(_, cell)| cell.verdict == Verdict::JE);
    let failure =
        jury_failure.or_else(|| runs.clone().find(|(_, cell)| cell.verdict != Verdict::AC));
    let (test, cell) = failure.unwrap_or(slowest);
    result.verdict = Some(cell.verdict);
    result.test = Some(test.name.clone());
    result.message = failure.map(|(_, cell)| cell.message.clone()).unwrap_or_default();
    result.time_ms = slowest.1.time_ms;
    result.memory_kib = runs.map(|(_, cell)| cell.memory_kib).max().unwrap_or(0);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{cells, test};

    #[test]
    fn a_solutions_verdict_is_its_first_failure_unless_the_jury_failed() {
        let suite = Suite { tests: vec![test(&[], 1); 3], is_whole: true };
        for (verdicts, verdict) in [
            ("AC AC AC", Some(Verdict::AC)),
            ("AC TLE WA", Some(Verdict::TLE)),
            ("WA - JE", Some(Verdict::JE)),
            ("- - -", None),
        ] {
            let mut result = SolutionResult { cells: cells(verdicts), ..SolutionResult::default() };
            sum_up(&suite, &mut result);
            assert_eq!(result.verdict, verdict, "{verdicts}");
        }
    }
}
