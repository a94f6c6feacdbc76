//! The listed tests once they are made: ready for solutions to run on, and for a report to show.

use jurykit_problem::{Delivery, Problem};
use jurykit_results::{Cell, GroupInfo, Notice, NoticeKind, Overview, TestInfo};

use crate::{Case, Jury, Result};

/// A valid test with an answer that the checker accepts.
#[derive(Clone)]
pub struct ReadyTest {
    /// Its name, its groups and how it begins.
    pub info: TestInfo,
    /// Its input and its answer, in the cache.
    pub case: Case,
    /// How near its input comes to the spec's bounds.
    pub(crate) reach: Vec<jurykit_spec::Reach>,
    /// For each group, how near the input comes to the bounds that the group's `require` lowers.
    pub(crate) group_reach: Vec<Vec<jurykit_spec::Reach>>,
    /// For each of the problem's solutions, whether its `only` lets it see this test.
    pub(crate) seen_by: Vec<bool>,
}

/// Some or all of a problem's tests.
pub struct Suite {
    /// In the manifest's order.
    pub tests: Vec<ReadyTest>,
    /// Whether no test was left out. If one was, it might have caught a solution or earned points.
    pub(crate) is_whole: bool,
}

impl Suite {
    /// The tests that a solution was run on, each with its cell.
    pub(crate) fn with_cells<'a>(
        &'a self,
        cells: &'a [Option<Cell>],
    ) -> impl Iterator<Item = (&'a TestInfo, &'a Cell)> + Clone {
        self.tests.iter().zip(cells).filter_map(|(test, cell)| Some((&test.info, cell.as_ref()?)))
    }

    /// Warns if some of these tests are not the ones that `verify` last accepted.
    pub(crate) fn warn_if_changed(&self, problem: &Problem, notices: &mut Vec<Notice>) {
        let has_changed = |test: &&ReadyTest| {
            let recorded = problem.digests.tests.get(&test.info.name);
            recorded.is_some_and(|recorded| {
                recorded.sha256 != test.case.input.blob().digest.to_string()
            })
        };
        // Only the first changed test is named, so a waived test must not hide the rest.
        let mut names = self.tests.iter().filter(has_changed).map(|test| &test.info.name);
        if let Some(name) = names.find(|name| !problem.allows(NoticeKind::ChangedTest.name(), name))
        {
            let message = format!(
                "test {name} has changed since digests.toml was written; run `jury verify`"
            );
            problem.notify(notices, Notice::new(NoticeKind::ChangedTest, message).about(name));
        }
    }

    /// The problem and these tests, as a report shows them.
    pub(crate) fn overview(&self, jury: &Jury) -> Result<Overview> {
        let problem = jury.problem;
        let groups = problem.groups.iter();
        Ok(Overview {
            problem: problem.id.clone(),
            title: problem.title("en").to_owned(),
            statement_html: jurykit_statements::preview(problem)?,
            time_limit_ms: jury.time_limit.as_millis() as u64,
            memory_limit_kib: problem.memory_limit / 1024,
            output_only: problem.delivery == Delivery::OutputOnly,
            tests: self.tests.iter().map(|test| test.info.clone()).collect(),
            groups: groups
                .map(|group| GroupInfo {
                    name: group.name.clone(),
                    points: group.points,
                    require: group.require.as_ref().map(|require| require.text.clone()),
                    ..GroupInfo::default()
                })
                .collect(),
        })
    }
}
