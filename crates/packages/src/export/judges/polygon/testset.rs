//! The tests and groups of a Polygon package.

use jurykit_problem::Scoring;

use super::descriptor::{Item, Testset, attribute};
use crate::export::names::{number_width, numbered};
use crate::export::package::{Package, Test};
use crate::export::subtasks::{Subtask, is_whole};

/// A test is in one group only, so a shared one is repeated, unless a dependency already demands it.
pub(super) fn without_implied_tests(mut subtasks: Vec<Subtask>) -> Vec<Subtask> {
    for index in 0..subtasks.len() {
        let subtask = &subtasks[index];
        let implied: Vec<usize> =
            subtask.depends.iter().filter_map(|&earlier| subtasks[earlier].group).collect();
        let mut own = subtask.tests.clone();
        own.retain(|test| !test.groups.iter().any(|group| implied.contains(group)));
        if subtask.scoring == Scoring::All && !own.is_empty() {
            subtasks[index].tests = own;
        }
    }
    subtasks
}

/// Whether the statement shows this test: it does so at a sample's first place in the row.
fn is_shown(row: &[&Test], index: usize) -> bool {
    row[index].sample && row[..index].iter().all(|earlier| earlier.name != row[index].name)
}

pub(super) fn add(package: &mut Package, subtasks: &[Subtask], row: &[&Test]) -> Testset {
    let mut places = subtasks
        .iter()
        .flat_map(|subtask| (0..subtask.tests.len()).map(move |place| (subtask, place)));
    let mut tests = Vec::new();
    for (index, (number, test)) in numbered(row).enumerate() {
        package.add_test(test, format!("tests/{number}"), format!("tests/{number}.a"));
        let place = places.next();
        tests.push(Item::Test {
            method: "manual",
            description: attribute(&test.name),
            sample: is_shown(row, index),
            group: place.map(|(subtask, _)| attribute(&subtask.name)),
            points: place.map(|(subtask, place)| decimal(points_at(subtask, place))),
        });
    }
    for subtask in subtasks {
        warn_of_ejudges_importer(package, subtask);
    }
    let groups: Vec<Item> = subtasks.iter().map(|subtask| group(subtask, subtasks)).collect();
    let width = number_width(row.len());
    Testset {
        name: "tests",
        time_limit: package.problem.time_limit().as_millis() as u64,
        memory_limit: package.memory_mib() << 20,
        test_count: row.len(),
        input_path_pattern: format!("tests/%0{width}d"),
        answer_path_pattern: format!("tests/%0{width}d.a"),
        tests: tests.into(),
        groups: groups.into(),
    }
}

fn warn_of_ejudges_importer(package: &mut Package, subtask: &Subtask) {
    let name = &subtask.name;
    if !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        package.warn(format!(
            "group {name}: ejudge takes only Latin letters, digits and `_` in a name"
        ));
    }
    if !is_whole(subtask.worth()) {
        package
            .warn(format!("group {name}: ejudge's importer would cut the fraction off its points"));
    }
}

/// Importers add up the tests' points even in an all-or-nothing group, so its first test has them all.
fn points_at(subtask: &Subtask, place: usize) -> f64 {
    if subtask.scoring == Scoring::Each || place == 0 { subtask.worth() } else { 0.0 }
}

/// Polygon writes points with a fraction, even when they are whole.
fn decimal(points: f64) -> String {
    format!("{points:?}")
}

fn group(subtask: &Subtask, subtasks: &[Subtask]) -> Item {
    let name = attribute(&subtask.name);
    let dependency = |&index: &usize| Item::Dependency { group: attribute(&subtasks[index].name) };
    let dependencies = subtask.depends.iter().map(dependency).collect::<Vec<_>>().into();
    match subtask.scoring {
        Scoring::All => Item::Group {
            name,
            points: Some(decimal(subtask.points)),
            points_policy: "complete-group",
            feedback_policy: "icpc",
            dependencies,
        },
        Scoring::Each => Item::Group {
            name,
            points: None,
            points_policy: "each-test",
            feedback_policy: "complete",
            dependencies,
        },
    }
}
