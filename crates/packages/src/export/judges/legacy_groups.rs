//! The tree of test groups in Kattis's legacy format, which DOMjudge reads too.
//!
//! The format has no dependencies. A group that has some repeats their tests: among its own if that
//! scores the same, and otherwise in a gate. It then earns the lesser of what the gate and its own
//! tests earn, and the gate earns all or nothing.

use jurykit_problem::{Result, Scoring};
use serde::Serialize;

use super::family;
use crate::export::adapter::{self, GATE};
use crate::export::names::numbered;
use crate::export::package::{Package, Test};
use crate::export::scores::Scores;
use crate::export::subtasks::Subtask;
use crate::export::yaml::Number;

/// The shares of a group that is scored by the test may add up to a hair over its points.
const ROUNDING_SLACK: f64 = 1e-6;

/// Where the judges that read this format differ.
pub(super) struct Dialect {
    /// The grader flags of a group that adds up its parts.
    pub summing: &'static str,
    /// Whether a group counts only the tests that left a score, and pays `accept_score` just once
    /// if none did. Wherever tests can earn different points, each then needs a group of its own.
    pub scores_groups_only: bool,
    /// Whether an interactor is given its group's flags. If not, they are noted in the answers.
    pub gives_interactor_flags: bool,
}

#[derive(Default, Serialize)]
struct TestdataYaml {
    on_reject: &'static str,
    grader_flags: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    accept_score: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output_validator_flags: Option<String>,
    range: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    input_validator_flags: Option<String>,
}

impl TestdataYaml {
    /// For a group that judges all its parts, and earns up to `most`.
    fn of_parts(grader_flags: &'static str, most: f64) -> TestdataYaml {
        let range = format!("0 {most}");
        TestdataYaml { on_reject: "continue", grader_flags, range, ..TestdataYaml::default() }
    }
}

/// Adds the tests, with the settings of their groups.
pub(super) fn add(package: &mut Package, scores: Scores, dialect: &Dialect) -> Result<()> {
    let subtasks = package.subtasks();
    let groups = family::add_ungrouped_tests(package, subtasks);
    if groups.subtasks.is_empty() {
        return Ok(());
    }
    let mut tree = Tree { package, scores, dialect };
    let mut total = 0.0;
    for (subtask, folder) in groups.secret() {
        tree.add_subtask(folder, subtask, &groups.subtasks)?;
        total += most(subtask);
    }
    tree.add_settings("secret", &TestdataYaml::of_parts(dialect.summing, total))?;
    if tree.package.has_samples() {
        tree.add_settings("sample", &tree.scored(0.0, adapter::worth(0.0)))?;
    }
    package.add_yaml("data/testdata.yaml", &TestdataYaml::of_parts("ignore_sample", total))
}

/// The upper end of a subtask's range of scores.
fn most(subtask: &Subtask) -> f64 {
    let is_exact = subtask.worth().fract() == 0.0 && subtask.points.fract() == 0.0;
    if is_exact { subtask.points } else { subtask.points + ROUNDING_SLACK }
}

/// What the adapter is told on a subtask's tests.
fn adapter_words(subtask: &Subtask) -> String {
    let worth = adapter::worth(subtask.worth());
    if subtask.is_gate { format!("{worth} {GATE}") } else { worth }
}

struct Tree<'a, 'b> {
    package: &'b mut Package<'a>,
    scores: Scores,
    dialect: &'b Dialect,
}

impl<'a> Tree<'a, '_> {
    fn add_subtask(
        &mut self,
        folder: &str,
        subtask: &Subtask<'a>,
        all: &[Subtask<'a>],
    ) -> Result<()> {
        if subtask.depends.is_empty() {
            return self.add_group(folder, subtask);
        }
        if subtask.scoring == Scoring::All && !self.scores.may_be_partial {
            let tests = subtask.with_dependencies(all);
            return self.add_group(folder, &Subtask { tests, ..subtask.clone() });
        }
        let gate = Subtask {
            tests: subtask.prerequisites(all),
            scoring: Scoring::All,
            group: None,
            is_gate: true,
            ..subtask.clone()
        };
        self.add_settings(folder, &TestdataYaml::of_parts("min", most(subtask)))?;
        self.add_group(&format!("{folder}/1-dependencies"), &gate)?;
        self.add_group(&format!("{folder}/2-own"), subtask)
    }

    /// Adds a subtask's own tests, whatever it depends on.
    fn add_group(&mut self, folder: &str, subtask: &Subtask) -> Result<()> {
        let mut settings = self.scored(subtask.worth(), adapter_words(subtask));
        settings.range = format!("0 {}", most(subtask));
        if subtask.scoring == Scoring::Each {
            settings.on_reject = "continue";
            settings.grader_flags = self.dialect.summing;
        }
        if let Some(name) = family::validated_group(self.package, subtask, &subtask.tests) {
            settings.input_validator_flags = Some(format!("--group {name}"));
        }
        self.add_settings(folder, &settings)?;

        let scores_by_test = subtask.scoring == Scoring::Each || self.scores.may_be_partial;
        if !(self.dialect.scores_groups_only && scores_by_test) {
            self.add_tests(folder, subtask, &subtask.tests);
            return Ok(());
        }
        for (number, &test) in numbered(&subtask.tests) {
            let folder = format!("{folder}/{number}");
            self.add_settings(&folder, &self.scored(subtask.worth(), adapter_words(subtask)))?;
            self.add_tests(&folder, subtask, &[test]);
        }
        Ok(())
    }

    fn add_tests(&mut self, folder: &str, subtask: &Subtask, tests: &[&Test]) {
        let gets_flags = self.dialect.gives_interactor_flags || !self.package.is_interactive();
        if gets_flags || !self.scores.may_be_partial {
            return family::add_tests(self.package, folder, tests);
        }
        let noted: Vec<Test> =
            tests.iter().map(|test| test.noted(&adapter_words(subtask))).collect();
        family::add_tests(self.package, folder, &Vec::from_iter(&noted));
    }

    /// For a group that earns what its worst test does.
    fn scored(&self, worth: f64, adapter_words: String) -> TestdataYaml {
        TestdataYaml {
            on_reject: "break",
            grader_flags: "min",
            accept_score: Some(Number(worth)),
            output_validator_flags: self.scores.may_be_partial.then_some(adapter_words),
            range: format!("0 {worth}"),
            input_validator_flags: None,
        }
    }

    fn add_settings(&mut self, folder: &str, settings: &TestdataYaml) -> Result<()> {
        self.package.add_yaml(format!("data/{folder}/testdata.yaml"), settings)
    }
}
