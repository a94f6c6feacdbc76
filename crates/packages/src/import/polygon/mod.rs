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
use super::package::Package;
use super::report::Report;
use crate::xml::Element;
use values::{descriptor, malformed, number};

/// The parts of `problem.xml` that are read, or that hold nothing of the problem itself.
const KNOWN: [&str; 7] =
    ["names", "statements", "judging", "files", "assets", "properties", "stresses"];

pub(super) fn recognises(package: &Package) -> bool {
    descriptor(package).is_some()
}

pub(super) fn read(package: &Package) -> Result<Draft<'_>> {
    let problem = Element::parse(&package.text(descriptor(package).unwrap_or_default())?);
    let problem = problem.map_err(|error| malformed(package, error))?;
    let testsets = problem.all("judging/testset");
    let main = testsets.iter().find(|it| it.get("name") == Some("tests")).or(testsets.first());
    let (Some(judging), Some(&testset)) = (problem.first("judging"), main) else {
        let why = "it has no <judging> with a <testset>, so the package is not Polygon's";
        return Err(malformed(package, why));
    };

    let mut draft = Draft::new(package, "polygon", Report::default());
    report_unread_parts(&mut draft, &problem);
    // `problem.xml` names every file that judging needs, so its readers report the missing ones.
    draft.report_unreadable(|_| false);
    for other in testsets.iter().filter(|other| !std::ptr::eq(**other, testset)) {
        testset::report_other(&mut draft, testset, other)?;
    }
    read_limits(&mut draft, judging, testset)?;
    statements::read(&mut draft, &problem)?;
    programs::read_jury(&mut draft, &problem, testset)?;
    passes::read(&mut draft, &problem, judging)?;
    let needs = programs::checker_needs(&mut draft, &problem, testset);
    let parts = testset::read(&mut draft, testset, &needs)?;
    if draft.interactor.is_some() {
        examples::add_interactions(&mut draft);
    }
    solutions::read(&mut draft, &problem, &parts)?;
    Ok(draft)
}

fn read_limits(draft: &mut Draft, judging: &Element, testset: &Element) -> Result<()> {
    let limit = |name| number(draft.package, name, testset.text_of(name));
    let file = |key| judging.get(key).filter(|name| !["stdin", "stdout"].contains(name));
    draft.about.time_limit = limit("time-limit")?.map(|it| Duration::from_millis(it as u64));
    draft.about.memory_limit = limit("memory-limit")?.map(|bytes| bytes as u64);
    draft.about.input_file = file("input-file").map(str::to_owned);
    draft.about.output_file = file("output-file").map(str::to_owned);
    Ok(())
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
