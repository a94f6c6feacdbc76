//! A problem's groups, reshaped for judges that can express less.

use jurykit_problem::Scoring;

use super::Test;
use super::package::Package;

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
}

impl<'a> Subtask<'a> {
    /// What one test earns if it decides the score.
    pub fn worth(&self) -> f64 {
        match self.scoring {
            Scoring::All => self.points,
            Scoring::Each => self.points / self.tests.len() as f64,
        }
    }

    /// Its tests after those of the subtasks that it depends on, each once.
    pub fn with_dependencies(&self, subtasks: &[Subtask<'a>]) -> Vec<&'a Test> {
        let mut seen = std::collections::HashSet::new();
        let earlier = self.depends.iter().flat_map(|&index| &subtasks[index].tests);
        earlier.chain(&self.tests).filter(|test| seen.insert(&test.name)).copied().collect()
    }
}

impl<'a> Package<'a> {
    /// Subtasks that cover every test: the samples, the groups, and then any tests in no group. The
    /// first and the last earn nothing. A problem with no groups has none.
    pub fn subtasks(&mut self) -> Vec<Subtask<'a>> {
        let groups = &self.problem.groups;
        if groups.is_empty() {
            return Vec::new();
        }
        let all = self.tests.clone();
        let select = |wanted: &dyn Fn(&Test) -> bool| {
            all.iter().copied().filter(|test| wanted(test)).collect()
        };
        let unscored = |name: &str, tests: Vec<&'a Test>| {
            let mut name = name.to_owned();
            while groups.iter().any(|group| group.name.eq_ignore_ascii_case(&name)) {
                name.push('_');
            }
            let subtask = Subtask {
                name,
                points: 0.0,
                scoring: Scoring::All,
                tests,
                depends: Vec::new(),
                group: None,
            };
            Some(subtask).filter(|subtask| !subtask.tests.is_empty())
        };
        let mut subtasks = Vec::from_iter(unscored(
            "samples",
            select(&|test| test.sample && test.groups.is_empty()),
        ));
        for (index, group) in groups.iter().enumerate() {
            let tests: Vec<&Test> = select(&|test| test.groups.contains(&index));
            if tests.is_empty() {
                self.warn(format!("group {} is left out: it has no tests", group.name));
                continue;
            }
            let direct = (0..)
                .zip(&subtasks)
                .filter(|(_, it)| it.group.is_some_and(|it| group.depends.contains(&it)));
            let mut depends: Vec<usize> =
                direct.flat_map(|(at, it)| it.depends.iter().copied().chain([at])).collect();
            depends.sort_unstable();
            depends.dedup();
            let (name, points, scoring) = (group.name.clone(), group.points, group.scoring);
            subtasks.push(Subtask { name, points, scoring, tests, depends, group: Some(index) });
        }
        subtasks
            .extend(unscored("ungrouped", select(&|test| !test.sample && test.groups.is_empty())));
        subtasks
    }

    /// The subtasks, or else one of a hundred points that needs every test passed.
    pub fn subtasks_or_whole(&mut self) -> Vec<Subtask<'a>> {
        let (name, tests) = ("all".to_owned(), self.tests.clone());
        let whole = Subtask {
            name,
            points: 100.0,
            scoring: Scoring::All,
            tests,
            depends: Vec::new(),
            group: None,
        };
        Some(self.subtasks()).filter(|subtasks| !subtasks.is_empty()).unwrap_or(vec![whole])
    }

    /// The tests in one row, for a judge whose groups are ranges of it. A shared test is repeated.
    pub fn in_a_row(&self, subtasks: &[Subtask<'a>]) -> Vec<&'a Test> {
        if subtasks.is_empty() {
            return self.tests.clone();
        }
        subtasks.iter().flat_map(|subtask| subtask.tests.iter().copied()).collect()
    }

    /// Rounds points for a judge that has only whole ones.
    pub fn whole_points(&mut self, subtask: &Subtask, points: f64) -> f64 {
        if (points - points.round()).abs() > 1e-9 {
            let rounded = points.round();
            self.warn(format!(
                "group {}: the format has whole points only, so {points} became {rounded}",
                subtask.name
            ));
        }
        points.round()
    }
}

/// Splits each subtask that pays by the test into all-or-nothing subtasks of one test.
pub(super) fn all_or_nothing<'a>(subtasks: &[Subtask<'a>]) -> Vec<Subtask<'a>> {
    let (mut split, mut ranges) = (Vec::new(), Vec::<std::ops::Range<usize>>::new());
    for subtask in subtasks {
        let (start, points) = (split.len(), subtask.worth());
        let depends: Vec<usize> =
            subtask.depends.iter().flat_map(|&index| ranges[index].clone()).collect();
        let size = if subtask.scoring == Scoring::Each { 1 } else { subtask.tests.len() };
        split.extend(subtask.tests.chunks(size).map(|tests| Subtask {
            name: subtask.name.clone(),
            points,
            scoring: Scoring::All,
            tests: tests.to_vec(),
            depends: depends.clone(),
            group: subtask.group,
        }));
        ranges.push(start..split.len());
    }
    split
}
