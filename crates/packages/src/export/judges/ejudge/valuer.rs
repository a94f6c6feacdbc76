//! Groups as ejudge's `gvaluer` scores them.

use jurykit_problem::{Error, Result, Scoring};

use crate::export::package::Package;
use crate::export::scores::Scores;
use crate::export::subtasks::{Subtask, is_whole};

pub(super) struct Valuer<'a> {
    /// Each is a range of the tests. A problem with no groups has none.
    pub groups: Vec<Subtask<'a>>,
    /// What each test in those ranges can earn, if the checker is to give partial scores.
    test_scores: Option<Vec<f64>>,
}

impl<'a> Valuer<'a> {
    pub fn new(package: &mut Package<'a>, scores: Scores) -> Result<Valuer<'a>> {
        let subtasks = package.subtasks();
        for subtask in &subtasks {
            refuse_fractions(package, subtask)?;
        }
        if !scores.are_clearly_partial() {
            return Ok(Valuer { groups: subtasks, test_scores: None });
        }
        let mut groups = Vec::new();
        let mut test_scores = Vec::new();
        for subtask in &subtasks {
            let mut group = subtask.clone();
            let mut prerequisites = 0;
            // `gvaluer` pays such a group in full if it is skipped for what it `requires`. So it
            // starts with those tests instead, worth nothing, which makes a partial score fail.
            if pays_lowest_score(subtask) {
                group.tests = subtask.with_dependencies(&subtasks);
                group.depends.clear();
                prerequisites = subtask.prerequisites(&subtasks).len();
            }
            test_scores.extend(vec![0.0; prerequisites]);
            test_scores.extend(vec![subtask.worth().round(); group.tests.len() - prerequisites]);
            groups.push(group);
        }
        Ok(Valuer { groups, test_scores: Some(test_scores) })
    }

    /// Adds `valuer.cfg`, and returns the settings that go with it.
    pub fn add(&self, package: &mut Package) -> Vec<String> {
        if self.groups.is_empty() {
            return Vec::new();
        }
        let mut lines = Vec::new();
        let mut earlier_tests = 0;
        for (index, group) in self.groups.iter().enumerate() {
            let last_test = earlier_tests + group.tests.len();
            lines.push(format!("# {}", group.name));
            lines.push(format!("group {index} {{"));
            lines.push(format!("    tests {}-{last_test};", earlier_tests + 1));
            lines.extend(self.rules(group).iter().map(|rule| format!("    {rule};")));
            lines.push("}".to_owned());
            earlier_tests = last_test;
        }
        package.add_lines("valuer.cfg", &lines);

        let total: f64 = self.groups.iter().map(|group| group.points).sum();
        let mut settings = vec![
            format!("full_score = {}", total.round()),
            "standard_valuer = \"gvaluer\"".to_owned(),
            "interactive_valuer = 1".to_owned(),
        ];
        if let Some(test_scores) = &self.test_scores {
            let list: Vec<String> = test_scores.iter().map(f64::to_string).collect();
            settings.push("scoring_checker = 1".to_owned());
            settings.push(format!("test_score_list = \"{}\"", list.join(" ")));
        }
        settings
    }

    fn rules(&self, group: &Subtask) -> Vec<String> {
        let worth = group.worth().round();
        let mut rules = if self.test_scores.is_some() && pays_lowest_score(group) {
            vec![format!("test_score {worth}"), "use_lowest_test_score".to_owned()]
        } else if group.scoring == Scoring::Each {
            vec![format!("test_score {worth}"), "test_all".to_owned()]
        } else {
            vec![format!("score {worth}")]
        };
        if !group.depends.is_empty() {
            let depends: Vec<String> = group.depends.iter().map(usize::to_string).collect();
            rules.push(format!("requires {}", depends.join(", ")));
        }
        rules
    }
}

/// Whether the worst of its tests' partial scores is what it earns.
fn pays_lowest_score(subtask: &Subtask) -> bool {
    subtask.scoring == Scoring::All && subtask.points > 0.0
}

fn refuse_fractions(package: &Package, subtask: &Subtask) -> Result<()> {
    if is_whole(subtask.worth()) {
        return Ok(());
    }
    let Subtask { name, points, .. } = subtask;
    let count = subtask.tests.len();
    let (what, help) = match subtask.scoring {
        Scoring::All => (format!("is worth {points}"), "give it whole `points`".to_owned()),
        Scoring::Each => (
            format!("shares {points} among {count} tests"),
            format!("make its `points` a multiple of {count}, or change its number of tests"),
        ),
    };
    let why = format!("ejudge has whole points only, and group {name} {what}");
    Err(Error::new(&package.problem.folder, why).help(help))
}
