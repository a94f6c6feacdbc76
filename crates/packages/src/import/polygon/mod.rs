//! Reads a Polygon package: a full one, or a standard one whose tests must be generated.

mod groups;
mod programs;
mod statements;
mod testset;
mod values;
mod xml;

use std::time::Duration;

use jurykit_problem::Result;

use super::draft::Draft;
pub use values::descriptor;
use values::{malformed, number};
use xml::Element;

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
    if judging.get("run-count").is_some_and(|count| count != "1") {
        draft.drop(
            "run-count",
            "jurykit runs a solution once on each test, so verdicts will differ",
        );
    }
    for other in testsets.iter().filter(|other| !std::ptr::eq(**other, testset)) {
        draft.drop(
            &format!("testset `{}`", other.get("name").unwrap_or("")),
            "a problem has one set of tests",
        );
    }
    for part in problem
        .children
        .iter()
        .filter(|part| !KNOWN.contains(&part.name.as_str()) && !part.children.is_empty())
    {
        draft.drop(&format!("<{}>", part.name), "a jurykit problem has no place for it");
    }
    if problem.first("stresses/list").is_some_and(|list| !list.children.is_empty()) {
        draft.drop("<stresses>", "use `jury stress --gen` in their place");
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
    programs::read_jury(draft, &problem)?;
    let parts = testset::read(draft, testset)?;
    programs::read_full_score(draft, &problem);
    programs::read_solutions(draft, &problem, &parts)?;
    Ok("polygon")
}
