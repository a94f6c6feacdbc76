//! Running many solutions on many tests, and leaving out the runs that could change nothing.

use std::sync::Mutex;

use jurykit_problem::{Scoring, Solution, Verdict};
use jurykit_runner::{BuildError, Program};

use crate::conduct::far_over;
use crate::results::{Cell, Row};
use crate::session::lock;
use crate::{Jury, ReadyTest, Result, Role};

/// A solution, and the outcome of building it.
pub(crate) struct Entrant<'a> {
    pub solution: &'a Solution,
    pub program: std::result::Result<Program, BuildError>,
    /// Its place among the problem's solutions, if it is one.
    pub listed: Option<usize>,
}

/// Which failures end a solution's run through a group.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Patience {
    /// Any, as on a judge.
    UntilFailure,
    /// Only running out of time, and only for tests that are no smaller.
    UntilTimeout,
}

impl Jury<'_> {
    pub(crate) fn entrants<'s>(
        &self,
        solutions: &'s [Solution],
        role: Role,
    ) -> Result<Vec<Entrant<'s>>> {
        let programs = self
            .session
            .map("building", solutions, |_, solution| Ok(self.build(&solution.source, role)))?;
        let entrants = solutions.iter().zip(programs).enumerate();
        Ok(entrants
            .map(|(index, (solution, program))| Entrant {
                solution,
                program,
                listed: (role == Role::Listed).then_some(index),
            })
            .collect())
    }

    /// One row for each entrant. The rows do not depend on the order in which runs finish.
    pub(crate) fn grid(
        &self,
        entrants: &[&Entrant],
        tests: &[ReadyTest],
        patience: Patience,
    ) -> Result<Vec<Row>> {
        let lines = self.session.map("reading the cache", entrants, |_, entrant| {
            let Ok(program) = &entrant.program else {
                return Ok(None);
            };
            let mut line = Line {
                jury: self,
                entrant,
                program,
                tests,
                patience,
                cells: vec![None; tests.len()],
                endings: Vec::new(),
            };
            for (index, test) in tests.iter().enumerate() {
                if line.wants(index)
                    && let Some(cell) = self.recall_cell(program, test)?
                {
                    line.record(index, cell);
                }
            }
            Ok(Some(Mutex::new(line)))
        })?;

        let all = (0..tests.len())
            .flat_map(|index| lines.iter().flatten().map(move |line| (index, line)));
        let missing: Vec<_> = all.filter(|(index, line)| lock(line).lacks(*index)).collect();
        self.session.map("judging", &missing, |lane, (index, line)| {
            let program =
                Some(lock(line)).filter(|line| line.lacks(*index)).map(|line| line.program);
            if let Some(program) = program {
                let cell = self.cell(lane, program, &tests[*index])?;
                lock(line).record(*index, cell);
            }
            Ok(())
        })?;

        let rows = entrants.iter().zip(&lines).map(|(entrant, line)| {
            let cells = line.as_ref().map(|line| lock(line).finish()).unwrap_or_default();
            self.row(entrant, tests, cells)
        });
        Ok(rows.collect())
    }
}

/// One solution's cells, as they come in.
struct Line<'a> {
    jury: &'a Jury<'a>,
    entrant: &'a Entrant<'a>,
    program: &'a Program,
    tests: &'a [ReadyTest],
    patience: Patience,
    cells: Vec<Option<Cell>>,
    /// The tests on which it has failed in a way that may spare later ones.
    endings: Vec<usize>,
}

impl Line<'_> {
    fn record(&mut self, index: usize, cell: Cell) {
        let ends = match self.patience {
            Patience::UntilFailure => cell.score == 0.0,
            Patience::UntilTimeout => {
                cell.verdict == Verdict::JE || far_over(&cell, self.jury.limit_for(self.program))
            }
        };
        self.endings.extend(ends.then_some(index));
        self.cells[index] = Some(cell);
    }

    fn wants(&self, index: usize) -> bool {
        let (test, groups) = (&self.tests[index], &self.jury.problem.groups);
        let earlier = self
            .endings
            .iter()
            .filter(|&&ending| ending < index)
            .map(|&ending| &self.tests[ending]);
        let mut endings = earlier.filter(|ended| {
            self.patience == Patience::UntilFailure || ended.input.bytes <= test.input.bytes
        });
        let lost = |group: &usize| {
            groups[*group].scoring == Scoring::All
                && endings.clone().any(|ended| ended.info.groups.contains(group))
        };
        let spared = match &test.info.groups[..] {
            [] => endings.any(|ended| ended.info.groups.is_empty()),
            its_groups => its_groups.iter().all(lost),
        };
        !spared && self.entrant.listed.is_none_or(|listed| test.seen_by[listed])
    }

    fn lacks(&self, index: usize) -> bool {
        self.cells[index].is_none() && self.wants(index)
    }

    /// Drops the runs that started before an earlier failure was known.
    fn finish(&mut self) -> Vec<Option<Cell>> {
        (0..self.tests.len())
            .map(|index| self.cells[index].take().filter(|_| self.wants(index)))
            .collect()
    }
}
