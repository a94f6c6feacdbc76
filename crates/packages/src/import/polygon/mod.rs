//! Reads a Polygon package: a full one, or a standard one whose tests must be generated.

mod command;
mod examples;
mod groups;
mod passes;
mod programs;
mod solutions;
mod statements;
mod testset;
mod values;

use std::time::Duration;

use jurykit_problem::Result;

use super::draft::Draft;
use crate::xml::Element;
pub use values::descriptor;
use values::{malformed, number};

/// The parts of `problem.xml` that are read, or that hold nothing of the problem itself.
const KNOWN: [&str; 7] =
    ["names", "statements", "judging", "files", "assets", "properties", "stresses"];

pub fn read(draft: &mut Draft) -> Result<&'static str> {
    let package = draft.package;
    let problem = Element::parse(&package.text(descriptor(package).unwrap_or_default())?);
    let problem = problem.map_err(|error| malformed(package, error))?;
    let testsets = problem.all("judging/testset");
    let main =
        testsets.iter().find(|testset| testset.get("name") == Some("tests")).or(testsets.first());
    let (Some(judging), Some(&testset)) = (problem.first("judging"), main) else {
        return Err(malformed(
            package,
            "it has no <judging> with a <testset>, so it is not Polygon's",
        ));
    };
    report_unread_parts(draft, &problem);
    // Each file that judging needs is named in the descriptor, and is missed where it is read.
    draft.report_unreadable(|_| false);
    for other in testsets.iter().filter(|other| !std::ptr::eq(**other, testset)) {
        testset::report_other(draft, testset, other)?;
    }

    let limit = |name| number(package, name, testset.text_of(name));
    draft.about.time_limit =
        limit("time-limit")?.map(|millis| Duration::from_millis(millis as u64));
    draft.about.memory_limit = limit("memory-limit")?.map(|bytes| bytes as u64);
    let file = |key| {
        judging.get(key).filter(|name| !["stdin", "stdout"].contains(name)).map(str::to_owned)
    };
    draft.about.input_file = file("input-file");
    draft.about.output_file = file("output-file");

    statements::read(draft, &problem)?;
    programs::read_jury(draft, &problem, testset)?;
    passes::read(draft, &problem, judging)?;
    let needs = programs::checker_needs(draft, &problem, testset);
    let parts = testset::read(draft, testset, &needs)?;
    if draft.interactor.is_some() {
        examples::add_interactions(draft);
    }
    solutions::read(draft, &problem, &parts)?;
    Ok("polygon")
}

fn report_unread_parts(draft: &mut Draft, problem: &Element) {
    for part in &problem.children {
        if !KNOWN.contains(&part.name.as_str()) && !part.children.is_empty() {
            draft.report.warn(&format!("<{}>", part.name), "a jurykit problem has no place for it");
        }
    }
    if problem.first("stresses/list").is_some_and(|list| !list.children.is_empty()) {
        draft.report.warn("<stresses>", "use `jury stress --gen` in their place");
    }
}
