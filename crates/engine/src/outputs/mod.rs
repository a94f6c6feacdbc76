//! The ready-made outputs that stand for a solution in an output-only problem.

pub(crate) mod names;
mod read;

use std::collections::HashMap;
use std::path::Path;

use jurykit_problem::{Delivery, Problem, files};
use jurykit_results::{Notice, NoticeKind};
use jurykit_text::some_of;

use crate::suite::{ReadyTest, Suite};
use crate::{Data, Judgement, Jury, Provenance, Result};
use names::Names;
use read::{Bundle, unreadable};

/// A file's contents, or the judgement for a file that cannot be checked.
pub(crate) type Output = std::result::Result<Data, Judgement>;

/// A folder or a ZIP of outputs, matched to the tests.
pub(crate) struct Outputs {
    /// By the test's name.
    by_test: HashMap<String, Output>,
    /// The files that are the output of no test, each with the reason.
    unused: Vec<String>,
}

impl Outputs {
    /// Puts the outputs in the cache. A file that cannot be read fails its test, and is no error.
    pub fn read(jury: &Jury, path: &Path, provenance: Provenance) -> Result<Outputs> {
        let problem = jury.problem;
        let mut outputs = Outputs { by_test: HashMap::new(), unused: Vec::new() };
        let mut bundle = match Bundle::open(path, provenance) {
            Ok(bundle) => bundle,
            Err(error) => {
                let failure = unreadable(&files::shown(path), &error);
                let tests = problem.tests.iter().filter(|test| !test.sample);
                outputs.by_test.extend(tests.map(|test| (test.name.clone(), Err(failure.clone()))));
                return Ok(outputs);
            }
        };
        let names = Names::new(&problem.id, &problem.tests);
        let mut matched = Vec::new();
        for file in bundle.files() {
            match names.test_of(&file) {
                Some(found) => matched.push((found, file)),
                None => outputs.unused.push(format!("{file} (it names no test)")),
            }
        }
        matched.sort();
        for (found, file) in matched {
            jury.session.check_stop()?;
            let test = &problem.tests[found.test].name;
            if outputs.by_test.contains_key(test) {
                outputs.unused.push(format!("{file} (test {test} has another output)"));
                continue;
            }
            let output = match bundle.read(&file, problem.output_limit) {
                Ok(bytes) => Ok(Data::cached(&jury.session.store, &bytes)?),
                Err(failure) => Err(failure),
            };
            outputs.by_test.insert(test.clone(), output);
        }
        Ok(outputs)
    }

    /// The output for the test of this name, if there is one.
    pub fn of(&self, test: &str) -> Option<Output> {
        self.by_test.get(test).cloned()
    }

    /// Whether they are judged on a test. Nobody has to send the output of a sample in no group.
    pub fn are_due_on(&self, test: &ReadyTest) -> bool {
        let is_optional = test.info.sample && test.info.groups.is_empty();
        !is_optional || self.by_test.contains_key(&test.info.name)
    }

    /// Names the files that are unused, and the tests that lack one. `name` is the solution's.
    pub fn notices(&self, name: &str, suite: &Suite) -> Vec<Notice> {
        let mut notices = Vec::new();
        if !self.unused.is_empty() {
            let message =
                format!("in {name}, these files are not judged: {}", some_of(&self.unused));
            let notice = Notice::new(NoticeKind::UnusedOutput, message).about(name);
            notices.push(notice.help("name each output after its test, as NAME.out"));
        }
        let due = suite.tests.iter().filter(|test| self.are_due_on(test));
        let mut missing: Vec<String> = due.map(|test| test.info.name.clone()).collect();
        missing.retain(|test| !self.by_test.contains_key(test));
        if !missing.is_empty() {
            let message = format!("{name} has no output for {}", some_of(&missing));
            notices.push(Notice::new(NoticeKind::MissingOutput, message).about(name));
        }
        notices
    }
}

/// Whether a solution is ready-made outputs: a folder or a ZIP of them, or one test's output.
pub(crate) fn are_ready_made(jury: &Jury, path: &Path) -> bool {
    let problem = jury.problem;
    let is_source = jury.builder.languages().of(path).is_some();
    let names_a_test =
        || Names::new(&problem.id, &problem.tests).test_of(&files::name(path)).is_some();
    problem.delivery.takes_as_outputs(path)
        || (problem.delivery == Delivery::OutputOnly && !is_source && names_a_test())
}

/// Whether a folder is one submission, and not a collection of them.
pub(crate) fn is_one_submission(problem: &Problem, folder: &Path) -> bool {
    let names = Names::new(&problem.id, &problem.tests);
    let entries = files::list(folder).unwrap_or_default().into_iter();
    let (bundles, plain): (Vec<_>, Vec<_>) =
        entries.partition(|path| problem.delivery.takes_as_outputs(path));
    bundles.is_empty() || plain.iter().any(|path| names.test_of(&files::name(path)).is_some())
}
