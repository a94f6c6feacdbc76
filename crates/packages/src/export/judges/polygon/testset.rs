//! The tests and groups of a Polygon package.

use jurykit_problem::Scoring;
use jurykit_problem::units::MIB;

use crate::export::names::number_width;
use crate::export::package::{Package, Test};
use crate::export::subtasks::{Subtask, is_whole};
use crate::xml::Element;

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

/// Adds the tests, and returns the `<testset>` that describes them.
pub(super) fn add(package: &mut Package, subtasks: &[Subtask], row: &[&Test]) -> Element {
    package.add_numbered_tests(row);
    for subtask in subtasks {
        warn_of_ejudges_importer(package, subtask);
    }
    let width = number_width(row.len());
    let testset = Element::new("testset").with("name", "tests").holding([
        Element::of_text("time-limit", package.problem.time_limit().as_millis()),
        Element::of_text("memory-limit", package.memory_mib() * MIB),
        Element::of_text("test-count", row.len()),
        Element::of_text("input-path-pattern", format!("tests/%0{width}d")),
        Element::of_text("answer-path-pattern", format!("tests/%0{width}d.a")),
        Element::new("tests").holding(tests(subtasks, row)),
    ]);
    testset.holding_list("groups", subtasks.iter().map(|subtask| group(subtask, subtasks)))
}

fn tests(subtasks: &[Subtask], row: &[&Test]) -> Vec<Element> {
    let mut places = subtasks
        .iter()
        .flat_map(|subtask| (0..subtask.tests.len()).map(move |place| (subtask, place)));
    let mut elements = Vec::new();
    for (index, test) in row.iter().enumerate() {
        let mut element =
            Element::new("test").with("method", "manual").with("description", &test.name);
        if is_shown(row, index) {
            element = element.with("sample", true);
        }
        if let Some((subtask, place)) = places.next() {
            let points = decimal(points_at(subtask, place));
            element = element.with("group", &subtask.name).with("points", points);
        }
        elements.push(element);
    }
    elements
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

fn group(subtask: &Subtask, subtasks: &[Subtask]) -> Element {
    let group = Element::new("group").with("name", &subtask.name);
    let group = match subtask.scoring {
        Scoring::All => group
            .with("points", decimal(subtask.points))
            .with("points-policy", "complete-group")
            .with("feedback-policy", "icpc"),
        Scoring::Each => {
            group.with("points-policy", "each-test").with("feedback-policy", "complete")
        }
    };
    let dependency =
        |&index: &usize| Element::new("dependency").with("group", &subtasks[index].name);
    group.holding_list("dependencies", subtask.depends.iter().map(dependency))
}
