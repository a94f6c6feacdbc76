//! A problem's groups, reshaped for judges that can express less.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use jurykit_problem::Scoring;

use super::package::{Package, Test};

/// Tests that are scored together.
#[derive(Clone)]
pub(super) struct Subtask<'a> {
    pub name: String,
    pub points: f64,
    pub scoring: Scoring,
    /// Never empty.
    pub tests: Vec<&'a Test>,
    /// Every earlier subtask that must be passed, directly or not, by index.
    pub depends: Vec<usize>,
    /// The problem's group that it stands for, by index.
    pub group: Option<usize>,
    /// Whether it earns nothing, and only tells if another's tests all got full marks.
    pub is_gate: bool,
}

impl<'a> Subtask<'a> {
    /// An all-or-nothing subtask that stands for no group of the problem.
    fn extra(name: String, points: f64, tests: Vec<&'a Test>) -> Subtask<'a> {
        let scoring = Scoring::All;
        Subtask { name, points, scoring, tests, depends: Vec::new(), group: None, is_gate: false }
    }

    /// What one test earns if it decides the score.
    pub fn worth(&self) -> f64 {
        match self.scoring {
            Scoring::All => self.points,
            Scoring::Each => self.points / self.tests.len() as f64,
        }
    }

    /// The tests of the subtasks that it depends on, each once.
    pub fn prerequisites(&self, subtasks: &[Subtask<'a>]) -> Vec<&'a Test> {
        each_once(self.depends.iter().flat_map(|&index| &subtasks[index].tests))
    }

    /// Its tests after its prerequisites, each once.
    pub fn with_dependencies(&self, subtasks: &[Subtask<'a>]) -> Vec<&'a Test> {
        each_once(self.prerequisites(subtasks).iter().chain(&self.tests))
    }
}

fn each_once<'a: 'b, 'b>(tests: impl Iterator<Item = &'b &'a Test>) -> Vec<&'a Test> {
    let mut seen = HashSet::new();
    tests.filter(|test| seen.insert(&test.name)).copied().collect()
}

impl<'a> Package<'a> {
    /// Subtasks that cover every test: the samples, the groups, and then any tests in no group. The
    /// first and the last earn nothing. A problem with no groups has none.
    pub fn subtasks(&mut self) -> Vec<Subtask<'a>> {
        let groups = &self.problem.groups;
        if groups.is_empty() {
            return Vec::new();
        }
        let mut subtasks = Vec::new();
        subtasks.extend(self.unscored("samples", |test| test.sample && test.groups.is_empty()));
        for (index, group) in groups.iter().enumerate() {
            let tests = self.tests_that(|test| test.groups.contains(&index));
            if tests.is_empty() {
                self.warn(format!("group {} is left out: it has no tests", group.name));
                continue;
            }
            subtasks.push(Subtask {
                name: group.name.clone(),
                points: group.points,
                scoring: group.scoring,
                tests,
                depends: all_dependencies(&group.depends, &subtasks),
                group: Some(index),
                is_gate: false,
            });
        }
        subtasks.extend(self.unscored("ungrouped", |test| !test.sample && test.groups.is_empty()));
        subtasks
    }

    pub fn tests_that(&self, is_wanted: impl Fn(&Test) -> bool) -> Vec<&'a Test> {
        self.tests.iter().copied().filter(|test| is_wanted(test)).collect()
    }

    /// A subtask of no points, under a name that no group has, unless it would be empty.
    fn unscored(&self, name: &str, is_wanted: impl Fn(&Test) -> bool) -> Option<Subtask<'a>> {
        let tests = self.tests_that(is_wanted);
        if tests.is_empty() {
            return None;
        }
        let mut name = name.to_owned();
        while self.problem.groups.iter().any(|group| group.name.eq_ignore_ascii_case(&name)) {
            name.push('_');
        }
        Some(Subtask::extra(name, 0.0, tests))
    }

    /// The subtasks, or else one of a hundred points that needs every test passed.
    pub fn subtasks_or_whole(&mut self) -> Vec<Subtask<'a>> {
        let subtasks = self.subtasks();
        if subtasks.is_empty() {
            return vec![Subtask::extra("all".to_owned(), 100.0, self.tests.clone())];
        }
        subtasks
    }

    /// The tests in one row, for a judge whose groups are ranges of it. A shared test is repeated.
    pub fn in_a_row(&self, subtasks: &[Subtask<'a>]) -> Vec<&'a Test> {
        if subtasks.is_empty() {
            return self.tests.clone();
        }
        subtasks.iter().flat_map(|subtask| subtask.tests.iter().copied()).collect()
    }
}

/// Whether points are whole, but for the noise of a division.
pub(super) fn is_whole(points: f64) -> bool {
    (points - points.round()).abs() < 1e-9
}

/// The subtasks that stand for these groups, and all that those depend on.
fn all_dependencies(groups: &[usize], earlier: &[Subtask]) -> Vec<usize> {
    let mut depends = BTreeSet::new();
    for (index, subtask) in earlier.iter().enumerate() {
        if subtask.group.is_some_and(|group| groups.contains(&group)) {
            depends.insert(index);
            depends.extend(&subtask.depends);
        }
    }
    depends.into_iter().collect()
}

/// For a judge that cannot tell whether some subtasks were passed in full. Each of those that
/// another depends on is followed by a gate with the same tests, which is depended on instead.
pub(super) fn with_gates<'a>(
    subtasks: &[Subtask<'a>],
    needs_gate: impl Fn(&Subtask) -> bool,
) -> Vec<Subtask<'a>> {
    let mut gated = Vec::new();
    // For each subtask, the place in `gated` of what is depended on in its stead.
    let mut stand_ins: Vec<usize> = Vec::new();
    for (index, subtask) in subtasks.iter().enumerate() {
        let depends = subtask.depends.iter().map(|&earlier| stand_ins[earlier]).collect();
        gated.push(Subtask { depends, ..subtask.clone() });
        let is_depended_on = subtasks.iter().any(|later| later.depends.contains(&index));
        if is_depended_on && needs_gate(subtask) {
            let gate =
                Subtask::extra(format!("{}-passed", subtask.name), 0.0, subtask.tests.clone());
            gated.push(Subtask { is_gate: true, ..gate });
        }
        stand_ins.push(gated.len() - 1);
    }
    gated
}

/// Splits each subtask that pays by the test into all-or-nothing subtasks of one test.
pub(super) fn all_or_nothing<'a>(subtasks: &[Subtask<'a>]) -> Vec<Subtask<'a>> {
    let mut split = Vec::new();
    // Where the pieces of each subtask are in `split`.
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for subtask in subtasks {
        let start = split.len();
        let points = subtask.worth();
        let depends: Vec<usize> =
            subtask.depends.iter().flat_map(|&index| ranges[index].clone()).collect();
        let size = if subtask.scoring == Scoring::Each { 1 } else { subtask.tests.len() };
        for tests in subtask.tests.chunks(size) {
            let piece = Subtask::extra(subtask.name.clone(), points, tests.to_vec());
            let Subtask { group, is_gate, .. } = *subtask;
            split.push(Subtask { depends: depends.clone(), group, is_gate, ..piece });
        }
        ranges.push(start..split.len());
    }
    split
}
