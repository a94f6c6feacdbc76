//! Polygon's checker, interactor, validators, generators and solutions.

use std::collections::HashSet;

use jurykit_checkers::Protocol;
use jurykit_problem::{Result, Scoring};
use jurykit_results::Verdict::{AC, MLE, PE, RE, TLE, WA};

use super::groups::Parts;
use super::values::{malformed, test_file};
use super::xml::Element;
use crate::import::draft::{Checker, Draft, OutputCheck, Program, Solution};
use crate::import::package::{self, stem_and_extension};
use crate::import::verdicts::Expected;

/// Polygon builds the jury's programs in one folder with its resources, so they stay together.
const JURY: &str = "jury";
/// The resources with which Polygon typesets statements.
const TEMPLATES: [&str; 4] = ["olymp.sty", "problem.tex", "statements.ftl", "tutorial.tex"];

pub fn read_jury(draft: &mut Draft, problem: &Element) -> Result<()> {
    for resource in problem.all("files/resources/file") {
        read_resource(draft, resource)?;
    }
    if let Some(checker) = problem.first("assets/checker") {
        read_checker(draft, checker)?;
    }
    if let Some(interactor) = problem.first("assets/interactor") {
        draft.interactor = Some(needed(draft, interactor)?);
    }
    let mut validators = problem.all("assets/validators/validator");
    validators.extend(problem.first("assets/validator"));
    for validator in validators {
        read_validator(draft, validator)?;
    }
    read_generators(draft, problem)
}

fn read_resource(draft: &mut Draft, resource: &Element) -> Result<()> {
    let Some(path) = present(draft, resource) else {
        return Ok(());
    };
    if TEMPLATES.contains(&package::name(&path)) {
        draft.package.dismiss(&path);
        return Ok(());
    }
    draft.copy(&path, JURY)?;
    draft.include = vec![JURY.to_owned()];
    let is_grader = resource.first("assets/asset").is_some() && draft.can_build(&path);
    if is_grader {
        draft.drop(&path, "copied, but jurykit links no grader with solutions");
    }
    Ok(())
}

fn read_checker(draft: &mut Draft, checker: &Element) -> Result<()> {
    let stock = || checker.get("name")?.strip_prefix("std::")?.strip_suffix(".cpp")?.parse().ok();
    let exported = || draft.exported_standard(checker.first("source")?.get("path")?);
    draft.checker = match stock().or_else(exported) {
        Some(standard) => Checker::Standard(standard),
        None => Checker::Program(needed(draft, checker)?),
    };
    // The rest are copies of the source, or builds of it for Windows.
    for path in checker.children.iter().filter_map(|copy| copy.get("path")) {
        draft.package.dismiss(path);
    }
    if let Some(tests) = checker.first("testset") {
        read_checker_tests(draft, tests)?;
    }
    Ok(())
}

fn read_validator(draft: &mut Draft, validator: &Element) -> Result<()> {
    let Some(source) = optional(draft, validator, JURY)? else {
        return Ok(());
    };
    draft.validators.push(Program::new(source, Protocol::Testlib));
    if let Some(tests) = validator.first("testset") {
        read_validator_tests(draft, tests)?;
    }
    Ok(())
}

/// Copies every executable's source. Those that a test's command starts with are the generators.
fn read_generators(draft: &mut Draft, problem: &Element) -> Result<()> {
    let tests = problem.all("judging/testset/tests/test").into_iter();
    let called: HashSet<&str> =
        tests.filter_map(|test| test.get("cmd")?.split_whitespace().next()).collect();
    for source in problem.all("files/executables/executable/source") {
        let Some(path) = present(draft, source) else {
            continue;
        };
        let copy = draft.copy(&path, JURY)?;
        let (stem, _) = stem_and_extension(&path);
        if called.contains(stem) || called.contains(package::name(&path)) {
            draft.generators.insert(stem.to_owned(), copy);
        }
    }
    Ok(())
}

/// An element's `path`, if the package has that file.
fn present(draft: &mut Draft, element: &Element) -> Option<String> {
    let path = element.get("path")?.replace('\\', "/");
    if !draft.package.has(&path) {
        draft.drop(&path, "problem.xml names it, but the package lacks it");
        return None;
    }
    Some(path)
}

fn is_built_in(draft: &Draft, source: &Element) -> bool {
    let kind = source.get("type").unwrap_or("");
    draft.can_build(source.get("path").unwrap_or(""))
        && !["python.2", "python.pypy2"].contains(&kind)
}

/// A checker or an interactor: no verdict is right without it.
fn needed(draft: &mut Draft, program: &Element) -> Result<Program> {
    let mut sources = program.all("source").into_iter().chain(program.all("copy"));
    let is_there =
        |source: &&Element| source.get("path").is_some_and(|path| draft.package.has(path));
    let source = sources.find(is_there);
    let source = source.ok_or_else(|| {
        malformed(draft.package, format!("the package lacks the source of its {}", program.name))
    })?;
    let path = source.get("path").unwrap_or_default();
    if !is_built_in(draft, source) {
        draft.drop(
            path,
            "its language is not built in; add it under `[languages]` before `jury verify`",
        );
    }
    Ok(Program::new(draft.copy(path, JURY)?, Protocol::Testlib))
}

/// Copies a validator or a solution, and returns its new path if it can be run.
fn optional(draft: &mut Draft, program: &Element, folder: &str) -> Result<Option<String>> {
    let Some(source) = program.first("source") else {
        return Ok(None);
    };
    let Some(path) = present(draft, source) else {
        return Ok(None);
    };
    let copy = draft.copy(&path, folder)?;
    draft.package.dismiss(&format!("{path}.desc"));
    if !is_built_in(draft, source) {
        draft.drop(&path, "copied but not listed, since its language is not built in");
        return Ok(None);
    }
    Ok(Some(copy))
}

fn read_validator_tests(draft: &mut Draft, tests: &Element) -> Result<()> {
    for (number, test) in (1..).zip(tests.all("tests/test")) {
        // One that is invalid only for a group may be a valid input of the problem.
        if test.get("verdict") == Some("invalid")
            && test.get("group").is_none()
            && let Some(path) = test_file(draft.package, tests, "input", number)
        {
            let copy = draft.copy(&path, "checks/validator")?;
            draft.invalid_inputs.push(copy);
        }
    }
    Ok(())
}

fn read_checker_tests(draft: &mut Draft, tests: &Element) -> Result<()> {
    for (number, test) in (1..).zip(tests.all("tests/test")) {
        let accepted = match test.get("verdict") {
            Some("ok") => true,
            Some("wrong-answer" | "presentation-error") => false,
            _ => continue,
        };
        let files =
            ["input", "output", "answer"].map(|kind| test_file(draft.package, tests, kind, number));
        if let [Some(input), Some(output), Some(answer)] = files {
            let mut copy = |path: String| draft.copy(&path, "checks/checker");
            let check = OutputCheck {
                input: copy(input)?,
                output: copy(output)?,
                answer: Some(copy(answer)?),
                accepted,
            };
            draft.output_checks.push(check);
        }
    }
    Ok(())
}

/// A checker's points are a percentage, or else what the test earns.
pub fn read_full_score(draft: &mut Draft, problem: &Element) {
    let Checker::Program(checker) = &mut draft.checker else {
        return;
    };
    if problem
        .first("judging")
        .and_then(|judging| judging.get("treat-points-from-checker-as-percent"))
        == Some("true")
    {
        checker.full_score = Some(100.0);
        return;
    }
    let source =
        problem.first("assets/checker/source").and_then(|source| source.get("path")).unwrap_or("");
    if !["quitp", "_points", "_pc("].iter().any(|word| draft.package.skim(source).contains(word)) {
        return;
    }
    let paying = draft.groups.iter().filter(|group| group.points > 0.0);
    let worth: Vec<f64> = paying
        .map(|group| {
            group.points
                / if group.scoring == Scoring::Each { group.tests.len() as f64 } else { 1.0 }
        })
        .collect();
    checker.full_score = worth.iter().copied().reduce(f64::max);
    if worth.iter().any(|points| Some(*points) != checker.full_score) {
        draft.drop(
            source,
            "tests differ in worth, and its points are now out of the greatest; check `full-score`",
        );
    }
}

/// An extra tag says what is expected of a solution on one group.
fn read_extra_tags(draft: &mut Draft, element: &Element, parts: &Parts, solution: &mut Solution) {
    for extra in element.all("extra-tags/extra-tag") {
        let groups = extra.get("group").and_then(|name| parts.get(name));
        // Of a group that was split, a pass holds for every part, but a failure for an unknown one.
        if let Some(groups) = groups
            && let Some(expected) = extra.get("tag").and_then(expected)
            && (groups.len() == 1 || expected.must_pass())
        {
            solution.groups.extend(groups.iter().map(|group| (group.clone(), expected.clone())));
        } else {
            draft.drop(&solution.source, "one of its extra tags is not for a single group");
        }
    }
    solution.groups.sort_by(|(a, _), (b, _)| a.cmp(b));
    solution.groups.dedup_by(|(a, _), (b, _)| a == b);
}

pub fn read_solutions(draft: &mut Draft, problem: &Element, parts: &Parts) -> Result<()> {
    for element in problem.all("assets/solutions/solution") {
        let Some(source) = optional(draft, element, "solutions")? else {
            continue;
        };
        let tag = element.get("tag").unwrap_or("");
        if tag == "do-not-run" {
            draft.drop(&source, "copied but not listed, since its tag is `do-not-run`");
            continue;
        }
        let expected = expected(tag).unwrap_or_else(|| {
            draft.drop(&source, format!("its tag `{tag}` is unknown, so any verdict will do"));
            Expected::anything()
        });
        let mut solution = Solution::new(source, expected);
        read_extra_tags(draft, element, parts, &mut solution);
        if tag == "main" {
            draft.reference = Some(solution.source.clone());
        }
        draft.solutions.push(solution);
    }
    draft.choose_reference();
    Ok(())
}

fn expected(tag: &str) -> Option<Expected> {
    Some(Expected::one_of(match tag {
        "main" | "accepted" => &[AC],
        "wrong-answer" => &[WA],
        "presentation-error" => &[PE],
        "time-limit-exceeded" => &[TLE],
        "memory-limit-exceeded" => &[MLE],
        "failed" => &[RE],
        "time-limit-exceeded-or-accepted" => &[AC, TLE],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[TLE, MLE],
        "rejected" => return Some(Expected::rejected()),
        _ => return None,
    }))
}
