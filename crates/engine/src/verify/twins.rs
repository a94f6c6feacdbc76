//! A twin goes to judges in place of its original, so it must give the same verdicts.

use jurykit_problem::{Checker, JuryProgram, files};

use super::Review;
use crate::grid::{Entrant, Patience};
use crate::results::{Cell, Level, Row};
use crate::{Blob, Error, Jury, ReadyTest, Result, damage};

/// A checker's twin sees spoilt answers to about this many tests, of at most this size.
const DAMAGED_TESTS: usize = 10;
const DAMAGED_BYTES: u64 = 16 << 10;

impl Review<'_> {
    pub(super) fn twins(&mut self, entrants: &[&Entrant], rows: &[Row]) -> Result<()> {
        let problem = self.jury.problem;
        if let Checker::Program(checker) = &problem.checker
            && let Some(twin) = self.twin_of(checker)?
        {
            self.checker_twin(twin, entrants)?;
        }
        if let Some(interactor) = &problem.interactor
            && let Some(twin) = self.twin_of(interactor)?
        {
            self.interactor_twin(twin, entrants, rows)?;
        }
        Ok(())
    }

    /// `None` if there is no twin, or no compiler for it.
    fn twin_of(&mut self, original: &JuryProgram) -> Result<Option<JuryProgram>> {
        let Some(source) = &original.twin else {
            return Ok(None);
        };
        match self.jury.program("twin", source) {
            Err(Error::Request(message)) => {
                self.say(Level::Note, "skipped-twin", message);
                Ok(None)
            }
            built => {
                built.map(|_| Some(JuryProgram { source: source.clone(), ..original.clone() }))
            }
        }
    }

    fn interactor_twin(
        &mut self,
        twin: JuryProgram,
        entrants: &[&Entrant],
        rows: &[Row],
    ) -> Result<()> {
        let name = files::shown(&twin.source);
        let mut jury = Jury::new(self.jury.session, self.jury.problem)?;
        (jury.interactor, jury.time_limit) = (Some(twin), self.jury.time_limit);
        for (ours, theirs) in
            rows.iter().zip(jury.grid(entrants, self.tests, Patience::UntilTimeout)?)
        {
            let cells = self.tests.iter().zip(ours.cells.iter().zip(&theirs.cells));
            let mut pairs = cells.filter_map(|(test, (ours, theirs))| {
                Some((test, ours.as_ref()?, theirs.as_ref()?))
            });
            let differ = |ours: &Cell, theirs: &Cell| {
                ours.verdict != theirs.verdict || (ours.score - theirs.score).abs() > 1e-6
            };
            if let Some((test, one, other)) = pairs.find(|(_, one, other)| differ(one, other)) {
                let message = format!(
                    "the twin {name} disagrees with the interactor on {}, test {}\ninteractor: {} {}\ntwin:       {} {}",
                    ours.name,
                    test.info.name,
                    one.verdict,
                    one.message,
                    other.verdict,
                    other.message
                );
                self.say(Level::Finding, "twin-disagrees", message);
            }
        }
        Ok(())
    }

    fn checker_twin(&mut self, twin: JuryProgram, entrants: &[&Entrant]) -> Result<()> {
        let (jury, name) = (self.jury, files::shown(&twin.source));
        let twin = Checker::Program(twin);
        let small: Vec<&ReadyTest> =
            self.tests.iter().filter(|test| test.answer.bytes <= DAMAGED_BYTES).collect();
        let damaged: Vec<Blob> = small
            .iter()
            .step_by(small.len().div_ceil(DAMAGED_TESTS).max(1))
            .map(|test| test.input)
            .collect();
        let disagreements = jury.session.map("checking the twin", self.tests, |lane, test| {
            for (what, output) in self.outputs_for(test, entrants, damaged.contains(&test.input))? {
                let mut marks = |checker| jury.recorded_check(lane, checker, test.input, output, test.answer).map(|check| check.marks);
                let (ours, theirs) = (marks(&jury.problem.checker)?, marks(&twin)?);
                if ours.verdict != theirs.verdict || (ours.score - theirs.score).abs() > 1e-6 {
                    return Ok(Some(format!(
                        "the twin {name} disagrees with the checker on {what}, test {}\nchecker: {} {}\ntwin:    {} {}",
                        test.info.name, ours.verdict, ours.message, theirs.verdict, theirs.message
                    )));
                }
            }
            Ok(None)
        })?;
        if let Some(message) = disagreements.into_iter().flatten().next() {
            self.say(Level::Finding, "twin-disagrees", message);
        }
        Ok(())
    }

    /// The answer to a test, what the solutions printed, and perhaps spoilt answers.
    fn outputs_for(
        &self,
        test: &ReadyTest,
        entrants: &[&Entrant],
        damaged: bool,
    ) -> Result<Vec<(String, Blob)>> {
        let (jury, cache) = (self.jury, &self.jury.session.cache);
        let mut outputs = vec![("the answer".to_owned(), test.answer)];
        for entrant in entrants {
            let Ok(program) = &entrant.program else {
                continue;
            };
            let run =
                jury.recall_run(program, test.input, Some(test.answer), jury.limit_for(program))?;
            let unseen = run.filter(|run| outputs.iter().all(|(_, known)| *known != run.output));
            outputs.extend(
                unseen.map(|run| (format!("the output of {}", entrant.solution.name), run.output)),
            );
        }
        if damaged {
            for (what, output) in damage::outputs(&cache.get(test.answer)?) {
                outputs.push((what.to_owned(), cache.put(&output)?));
            }
        }
        Ok(outputs)
    }
}
