//! Runs and checks on tests, through the cache.
//!
//! A run and the check of its output are recorded apart. So a new checker starts no solution, and
//! solutions that print the same bytes share one check.

use std::time::{Duration, SystemTime};

use jurykit_problem::{Checker, JuryProgram, Verdict};
use jurykit_runner::{Digest, Program};
use serde::{Deserialize, Serialize};

use crate::cache::Record;
use crate::difference::{Difference, Excerpt};
use crate::results::Cell;
use crate::{Blob, Conduct, Jury, Lane, Marks, ReadyTest, Result};

#[derive(Serialize, Deserialize)]
pub(crate) struct RunRecord {
    pub conduct: Conduct,
    pub output: Blob,
    pub excerpt: Excerpt,
    made: SystemTime,
}

impl Record for RunRecord {
    fn blob(&self) -> Option<Blob> {
        Some(self.output)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CheckRecord {
    pub marks: Marks,
    difference: Option<Difference>,
}

impl Record for CheckRecord {}

impl Jury<'_> {
    /// All that a jury program's behaviour depends on.
    pub(crate) fn identity(&self, job: &str, program: &JuryProgram) -> Result<Digest> {
        let JuryProgram { source, protocol, args, full_score, .. } = program;
        Ok(self.session.cache.key((
            self.program(job, source)?.key(),
            format!("{protocol:?}"),
            args,
            full_score,
        )))
    }

    fn run_key(&self, program: &Program, input: Blob, answer: Option<Blob>) -> Result<Digest> {
        let problem = self.problem;
        let interactor =
            self.interactor.as_ref().map(|interactor| self.identity("interactor", interactor));
        let peer = interactor
            .transpose()?
            .map(|interactor| (interactor, answer.filter(|answer| answer.bytes > 0)));
        let rules =
            (problem.memory_limit, problem.output_limit, &problem.input_file, &problem.output_file);
        Ok(self.session.cache.key((
            "run",
            program.key(),
            input,
            peer,
            rules,
            self.session.settings.sandbox,
        )))
    }

    fn check_key(
        &self,
        checker: &Checker,
        input: Blob,
        output: Blob,
        answer: Blob,
    ) -> Result<Digest> {
        let checker = match checker {
            Checker::Standard(standard) => {
                format!("{standard} {}", self.problem.interactor.is_some())
            }
            Checker::Program(program) => self.identity("checker", program)?.to_string(),
        };
        Ok(self.session.cache.key(("check", checker, input, output, answer)))
    }

    pub(crate) fn recall_run(
        &self,
        program: &Program,
        input: Blob,
        answer: Option<Blob>,
        limit: Duration,
    ) -> Result<Option<RunRecord>> {
        let record = self.session.cache.recall::<RunRecord>(self.run_key(program, input, answer)?);
        Ok(record.filter(|record| record.conduct.settles(limit)))
    }

    pub(crate) fn recorded_run(
        &self,
        lane: &mut Lane,
        program: &Program,
        input: Blob,
        answer: Option<Blob>,
        limit: Duration,
    ) -> Result<RunRecord> {
        if let Some(record) = self.recall_run(program, input, answer, limit)? {
            return Ok(record);
        }
        let cache = &self.session.cache;
        let needed = answer.filter(|_| self.problem.interactor.is_some());
        let answer_bytes = needed.map(|answer| cache.get(answer)).transpose()?.unwrap_or_default();
        let (conduct, output) = lane
            .fresh(|lane| self.execute(lane, program, &cache.get(input)?, &answer_bytes, limit))?;
        let jury_failed =
            conduct.loss(Duration::MAX).is_some_and(|loss| loss.verdict == Verdict::JE);
        // A flood, or the output of a crash, will never be checked.
        let kept = if conduct.loss(Duration::MAX).is_some() { &[] } else { &output[..] };
        let record = RunRecord {
            output: cache.put(kept)?,
            excerpt: Excerpt::of(&output),
            conduct,
            made: SystemTime::now(),
        };
        if !jury_failed {
            cache.keep(self.run_key(program, input, answer)?, &record)?;
        }
        Ok(record)
    }

    pub(crate) fn recorded_check(
        &self,
        lane: &mut Lane,
        checker: &Checker,
        input: Blob,
        output: Blob,
        answer: Blob,
    ) -> Result<CheckRecord> {
        let (cache, key) = (&self.session.cache, self.check_key(checker, input, output, answer)?);
        if let Some(record) = cache.recall(key) {
            return Ok(record);
        }
        let input =
            if matches!(checker, Checker::Program(_)) { cache.get(input)? } else { Vec::new() };
        let (output, answer) = (cache.get(output)?, cache.get(answer)?);
        let marks = self.check_with(lane, checker, &input, &output, &answer)?;
        let difference =
            (marks.verdict != Verdict::AC).then(|| Difference::between(&answer, &output)).flatten();
        let record = CheckRecord { marks, difference };
        if record.marks.verdict != Verdict::JE {
            cache.keep(key, &record)?;
        }
        Ok(record)
    }

    /// Judges a solution on a test, running only what the cache cannot tell.
    pub fn cell(&self, lane: &mut Lane, program: &Program, test: &ReadyTest) -> Result<Cell> {
        let (run, check) =
            self.run_and_check(lane, program, test.input, test.answer, self.limit_for(program))?;
        Ok(self.cell_of(run, self.as_counted(test, check)))
    }

    /// The same as [`Jury::cell`], for any input and time limit.
    pub fn cell_within(
        &self,
        lane: &mut Lane,
        program: &Program,
        input: Blob,
        answer: Blob,
        limit: Duration,
    ) -> Result<Cell> {
        let (run, check) = self.run_and_check(lane, program, input, answer, limit)?;
        Ok(self.cell_of(run, check))
    }

    fn run_and_check(
        &self,
        lane: &mut Lane,
        program: &Program,
        input: Blob,
        answer: Blob,
        limit: Duration,
    ) -> Result<(RunRecord, CheckRecord)> {
        let run = self.recorded_run(lane, program, input, Some(answer), limit)?;
        let check = match run.conduct.loss(limit) {
            Some(marks) => CheckRecord { marks, difference: None },
            None => self.recorded_check(lane, &self.problem.checker, input, run.output, answer)?,
        };
        Ok((run, check))
    }

    /// The same as [`Jury::cell`], if that needs no program.
    pub(crate) fn recall_cell(&self, program: &Program, test: &ReadyTest) -> Result<Option<Cell>> {
        let limit = self.limit_for(program);
        let Some(run) = self.recall_run(program, test.input, Some(test.answer), limit)? else {
            return Ok(None);
        };
        let check = match run.conduct.loss(limit) {
            Some(marks) => Some(CheckRecord { marks, difference: None }),
            None => self.session.cache.recall(self.check_key(
                &self.problem.checker,
                test.input,
                run.output,
                test.answer,
            )?),
        };
        Ok(check.map(|check| self.cell_of(run, self.as_counted(test, check))))
    }

    /// Scoring checkers give samples no points, which is no failure where none are to be had.
    fn as_counted(&self, test: &ReadyTest, mut check: CheckRecord) -> CheckRecord {
        let groups = &self.problem.groups;
        if check.marks.legal
            && !groups.is_empty()
            && test.info.groups.iter().all(|&group| groups[group].points == 0.0)
        {
            check.marks = Marks { message: check.marks.message, ..Marks::accepted() };
        }
        check
    }

    fn cell_of(&self, run: RunRecord, check: CheckRecord) -> Cell {
        let evidence = (check.marks.verdict != Verdict::AC)
            .then(|| run.conduct.evidence(run.excerpt, check.difference));
        run.conduct.cell(check.marks, evidence, run.made < self.session.cache.opened)
    }
}
