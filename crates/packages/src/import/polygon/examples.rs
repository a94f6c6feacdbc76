//! The dialogues that an interactive problem's statement shows in place of its samples.

use jurykit_problem::files::natural_key;

use crate::import::content::Content;
use crate::import::draft::Draft;
use crate::import::package::{Package, name, parent};

/// Writes each example as the `.interaction` of its sample.
pub(super) fn add_interactions(draft: &mut Draft) {
    let package = draft.package;
    let samples = draft.tests.iter().filter(|test| test.is_sample());
    let destinations: Vec<String> = samples.map(|test| test.path("interaction")).collect();
    let mut examples = examples(package).into_iter();
    for destination in destinations {
        let Some(example) = examples.next() else {
            let why = "the statement has no example file for it; write the dialogue there";
            draft.report.warn(&destination, why);
            continue;
        };
        let answer = format!("{example}.a");
        let from_interactor = package.skim(example);
        let from_solution = package.skim(&answer);
        package.dismiss(example);
        package.dismiss(&answer);
        if !is_aligned(&from_interactor, &from_solution) {
            let why =
                "Polygon keeps the two sides of a dialogue apart; check the order of its lines";
            draft.report.warn(&destination, why);
        }
        let dialogue = interleave(&from_interactor, &from_solution);
        draft.add(&destination, Content::Made(dialogue.into_bytes()));
    }
}

/// The inputs of the examples, in order. Every language's folder has the same ones.
fn examples(package: &Package) -> Vec<&str> {
    let is_example = |path: &&str| {
        name(path).strip_prefix("example.").is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let paths = package.below("statements").chain(package.below("statement-sections"));
    let mut examples: Vec<&str> = paths.filter(is_example).collect();
    let folder = examples.first().map(|first| parent(first));
    examples.retain(|path| Some(parent(path)) == folder);
    examples.sort_by_cached_key(|path| natural_key(path));
    examples
}

/// By custom, each side has a blank line wherever the other speaks.
fn is_aligned(from_interactor: &str, from_solution: &str) -> bool {
    let mut rows = from_interactor.lines().zip(from_solution.lines());
    rows.all(|(left, right)| left.trim().is_empty() || right.trim().is_empty())
}

/// Reads the two sides row by row, the interactor's first.
fn interleave(from_interactor: &str, from_solution: &str) -> String {
    let mut lines = Vec::new();
    for (mark, side) in [('<', from_interactor), ('>', from_solution)] {
        let spoken = side.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        lines.extend(spoken.map(|(row, line)| (row, format!("{mark}{line}\n"))));
    }
    lines.sort_by_key(|(row, _)| *row);
    lines.into_iter().map(|(_, line)| line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_give_the_order_of_a_dialogue() {
        assert_eq!(interleave("5\n\n9\n", "\n? 1\n\n! 2\n"), "<5\n>? 1\n<9\n>! 2\n");
        assert_eq!(interleave("\r\nyes\r\n", "? 1\r\n"), ">? 1\n<yes\n");
        assert_eq!(interleave("1 2\n", "3\n"), "<1 2\n>3\n");
    }
}
