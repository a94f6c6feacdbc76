//! `--keep`: making finds tests of the problem, where its tests need them.

use jurykit_engine::{Case, Jury, Mode, Result, groups, judge, suite};
use jurykit_problem::NewTest;
use jurykit_results::{Notice, NoticeKind, Verdict};

use crate::candidates::candidate::{Candidate, LazyInput};
use crate::finds::find::Find;

pub(crate) struct Keeper<'a> {
    jury: &'a Jury<'a>,
    /// The problem's tests by name, smallest first, and then the finds that have joined them.
    /// `None` until they are needed.
    tests: Option<Vec<(String, Case)>>,
}

impl<'a> Keeper<'a> {
    pub fn new(jury: &'a Jury) -> Keeper<'a> {
        Keeper { jury, tests: None }
    }

    /// Adds a find as a test and returns its name, unless a test catches the candidate already.
    pub fn keep(
        &mut self,
        candidate: &Candidate,
        name: &str,
        find: &Find,
        notices: &mut Vec<Notice>,
    ) -> Result<Option<String>> {
        let jury = self.jury;
        let case = &find.caught.case;
        if let Some(test) = self.test_with(case)? {
            return Ok(Some(test));
        }
        for (test, known) in self.tests()?.iter() {
            if catches(jury, known, candidate, find.caught.run.verdict())? {
                let message = format!("{name} is caught by test {test}, so its find is not kept");
                jury.problem
                    .notify(notices, Notice::new(NoticeKind::AlreadyCaught, message).about(name));
                return Ok(None);
            }
        }
        let reason = format!("{name} gets {}.", find.caught.run.verdict());
        self.keep_input("stress", &reason, case).map(Some)
    }

    /// The name of the test with this case's input, which is added if there is none.
    pub fn keep_input(&mut self, stem: &str, reason: &str, case: &Case) -> Result<String> {
        if let Some(test) = self.test_with(case)? {
            return Ok(test);
        }
        let input = &case.input.bytes()?;
        let test = groups::add_test(self.jury, &NewTest { stem, input, set: None, reason })?;
        self.tests()?.push((test.clone(), case.clone()));
        Ok(test)
    }

    fn test_with(&mut self, case: &Case) -> Result<Option<String>> {
        let same = self.tests()?.iter().find(|(_, known)| known.input == case.input);
        Ok(same.map(|(test, _)| test.clone()))
    }

    fn tests(&mut self) -> Result<&mut Vec<(String, Case)>> {
        if self.tests.is_none() {
            self.tests = Some(listed_tests(self.jury)?);
        }
        Ok(self.tests.get_or_insert_default())
    }
}

fn listed_tests(jury: &Jury) -> Result<Vec<(String, Case)>> {
    if jury.problem.tests.is_empty() {
        return Ok(Vec::new());
    }
    let mut tests = suite::make(jury, &[])?.tests;
    tests.sort_by_key(|test| test.case.input.size());
    Ok(tests.into_iter().map(|test| (test.info.name, test.case)).collect())
}

/// Whether a test shows the same failure as the find. Another verdict is another bug.
fn catches(jury: &Jury, test: &Case, candidate: &Candidate, verdict: Verdict) -> Result<bool> {
    let worker = &mut jury.session.worker();
    if !candidate.claim.covers(jury, worker, &LazyInput::new(&test.input), Mode::Fresh)? {
        return Ok(false);
    }
    let run = judge(jury, worker, &candidate.program, test, jury.limit_for(&candidate.program))?;
    Ok(run.verdict() == verdict && !test.is_passed_by(&run.judgement))
}
