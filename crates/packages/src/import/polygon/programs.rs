//! Polygon's checker, interactor, validators and generators.

use std::collections::HashSet;

use jurykit_problem::{Protocol, Result};
use jurykit_runner::Syntax;
use jurykit_text::without_mark;

use super::command;
use super::testset::CheckerNeeds;
use super::values::test_file;
use crate::export::standard;
use crate::import::content::Content;
use crate::import::draft::{Checker, Draft, OutputCheck, Program};
use crate::import::package::{self, stem_and_extension};
use crate::import::report::NOT_BUILT_IN;
use crate::import::sources::is_header;
use crate::import::{graders, own_export};
use crate::xml::Element;

/// Polygon builds the jury's programs in one folder with its resources, so they stay together.
const JURY: &str = "jury";
/// The resources with which Polygon typesets statements.
const TEMPLATES: [&str; 4] = ["olymp.sty", "problem.tex", "statements.ftl", "tutorial.tex"];
/// The parts of `<assets>` that are read.
const ASSETS: [&str; 5] = ["checker", "interactor", "validator", "validators", "solutions"];

pub(super) fn read_jury(draft: &mut Draft, problem: &Element, testset: &Element) -> Result<()> {
    for asset in problem.all("assets").into_iter().flat_map(|assets| &assets.children) {
        if !ASSETS.contains(&asset.name.as_str()) && !asset.children.is_empty() {
            draft.report.lose(&format!("<{}>", asset.name), "jurykit does not run such a program");
        }
    }
    for attachment in problem.all("files/attachments/file") {
        if let Some(path) = existing_path(draft, attachment) {
            // An export keeps the attachments' subfolders, as for the public graders.
            let name = path.strip_prefix("files/attachments/").unwrap_or(package::name(&path));
            draft.copy_as(&path, &package::join("attachments", name))?;
        }
    }
    read_resources(draft, problem)?;
    if let Some(interactor) = problem.first("assets/interactor") {
        draft.interactor = copy_judging_program(draft, problem, interactor)?;
    }
    if let Some(checker) = problem.first("assets/checker") {
        read_checker(draft, problem, checker)?;
    }
    let mut validators = problem.all("assets/validators/validator");
    validators.extend(problem.first("assets/validator"));
    for validator in validators {
        read_validator(draft, validator, testset)?;
    }
    read_generators(draft, problem)
}

fn read_resources(draft: &mut Draft, problem: &Element) -> Result<()> {
    let mut for_solutions = Vec::new();
    for resource in problem.all("files/resources/file") {
        let Some(path) = existing_path(draft, resource) else {
            continue;
        };
        if TEMPLATES.contains(&package::name(&path)) {
            draft.package.dismiss(&path);
            continue;
        }
        let assets = resource.all("assets/asset");
        let serves = |name| assets.iter().any(|asset| asset.get("name") == Some(name));
        let is_linked = matches!(draft.syntax_of(&path), Syntax::C | Syntax::Cpp);
        if is_linked && (serves("checker") || serves("interactor")) {
            draft
                .report
                .lose(&path, "it is linked with a program, which an import keeps as one source");
        }
        // The jury's programs may share a grader's header, but not its source.
        if !(serves("solution") && draft.can_build(&path)) {
            draft.copy(&path, JURY)?;
            draft.include = vec![JURY.to_owned()];
        }
        if serves("solution") {
            for_solutions.push(path);
        }
    }
    let paths: Vec<&str> = for_solutions.iter().map(String::as_str).collect();
    // A header tends to have the name that the solution is known by.
    let mut solution_names = vec!["solution", "submission"];
    let headers = paths.iter().filter(|path| is_header(path));
    solution_names.extend(headers.map(|path| stem_and_extension(path).0));
    solution_names.extend(problem.get("short-name"));
    let data_files = graders::add(draft, &paths, &solution_names)?;
    graders::report_data_files(draft, &data_files);
    Ok(())
}

fn read_checker(draft: &mut Draft, problem: &Element, checker: &Element) -> Result<()> {
    if let Some(protocol) = checker.get("type").filter(|protocol| *protocol != "testlib") {
        draft.report.lose("the checker", format!("its type is `{protocol}`, and not `testlib`"));
    }
    let stock = || checker.get("name")?.strip_prefix("std::")?.strip_suffix(".cpp")?.parse().ok();
    let exported =
        || own_export::standard_checker(draft.package, checker.first("source")?.get("path")?);
    match stock().or_else(exported) {
        // Only a program can judge what an interactor wrote.
        Some(stock) if draft.interactor.is_some() => {
            let source = Content::Made(standard::cpp(stock).into_bytes());
            let source = draft.add(&package::join(JURY, "check.cpp"), source);
            draft.checker = Checker::Program(Program::new(source, Protocol::Testlib));
        }
        Some(stock) => draft.checker = Checker::Standard(stock),
        None => {
            if let Some(program) = copy_judging_program(draft, problem, checker)? {
                draft.checker = Checker::Program(program);
            }
        }
    }
    // The rest are copies of the source, or builds of it for Windows.
    for path in checker.children.iter().filter_map(|copy| copy.get("path")) {
        draft.package.dismiss(path);
    }
    if let Some(tests) = checker.first("testset") {
        read_checker_tests(draft, tests)?;
    }
    Ok(())
}

fn read_validator(draft: &mut Draft, validator: &Element, testset: &Element) -> Result<()> {
    let Some(source) = copy_optional(draft, validator, JURY)? else {
        return Ok(());
    };
    let mut program = Program::new(source, Protocol::Testlib);
    let original = validator.first("source").and_then(|source| source.get("path"));
    if draft.package.skim(original.unwrap_or("")).contains("validator.testset(") {
        program.args = arguments_naming(testset);
    }
    draft.validators.push(program);
    if let Some(tests) = validator.first("testset") {
        read_validator_tests(draft, tests)?;
    }
    Ok(())
}

/// Copies every executable's source. Those that tests' commands call are the generators.
fn read_generators(draft: &mut Draft, problem: &Element) -> Result<()> {
    let tests = problem.all("judging/testset/tests/test").into_iter();
    let stages = tests.filter_map(|test| command::stages(test.get("cmd")?).ok()).flatten();
    let called: HashSet<String> = stages.map(|mut words| words.swap_remove(0)).collect();
    for source in problem.all("files/executables/executable/source") {
        let Some(path) = existing_path(draft, source) else {
            continue;
        };
        let copy = copy_source(draft, &path, JURY)?;
        let (stem, _) = stem_and_extension(&path);
        let is_called =
            called.iter().any(|name| name == stem || stem_and_extension(name).0 == stem);
        if is_called && obstacle(draft, problem, source).is_none() {
            draft.generators.insert(stem.to_owned(), copy);
        }
    }
    Ok(())
}

/// An element's `path`, if the package has that file.
fn existing_path(draft: &mut Draft, element: &Element) -> Option<String> {
    let path = element.get("path")?.replace('\\', "/");
    if !draft.package.has(&path) {
        draft.report.missing(&path, "problem.xml");
        return None;
    }
    Some(path)
}

fn is_built_in(draft: &Draft, source: &Element) -> bool {
    let kind = source.get("type").unwrap_or("");
    let is_python_2 = ["python.2", "python.pypy2"].iter().any(|start| kind.starts_with(start));
    draft.can_build(source.get("path").unwrap_or("")) && !is_python_2
}

/// Why jurykit cannot run a program of the jury as Polygon does, if it cannot.
fn obstacle(draft: &Draft, problem: &Element, source: &Element) -> Option<String> {
    if !is_built_in(draft, source) {
        return Some(NOT_BUILT_IN.to_owned());
    }
    let resources = problem.all("files/resources/file").into_iter();
    draft.opens_one_of(source.get("path")?, resources.filter_map(|file| file.get("path")))
}

/// A checker or an interactor: no verdict is right without it.
fn copy_judging_program(
    draft: &mut Draft,
    problem: &Element,
    program: &Element,
) -> Result<Option<Program>> {
    let mut sources = program.all("source").into_iter().chain(program.all("copy"));
    let is_there =
        |source: &&Element| source.get("path").is_some_and(|path| draft.package.has(path));
    let Some(source) = sources.find(is_there) else {
        let why = format!("the package lacks the source of its {}", program.name);
        draft.report.lose("problem.xml", why);
        return Ok(None);
    };
    let path = source.get("path").unwrap_or_default();
    if let Some(why) = obstacle(draft, problem, source) {
        draft.report.cannot_judge(path, why);
    }
    Ok(Some(Program::new(copy_source(draft, path, JURY)?, Protocol::Testlib)))
}

/// Copies a validator or a solution, and returns its new path if it can be run.
pub(super) fn copy_optional(
    draft: &mut Draft,
    program: &Element,
    folder: &str,
) -> Result<Option<String>> {
    let Some(source) = program.first("source") else {
        return Ok(None);
    };
    let Some(path) = existing_path(draft, source) else {
        return Ok(None);
    };
    let copy = copy_source(draft, &path, folder)?;
    draft.package.dismiss(&format!("{path}.desc"));
    if !is_built_in(draft, source) {
        draft.report.not_listed(&path, NOT_BUILT_IN);
        return Ok(None);
    }
    Ok(Some(copy))
}

/// Pascal for Polygon is written in Delphi's dialect, where an `integer` has 32 bits and not 16.
fn copy_source(draft: &mut Draft, path: &str, folder: &str) -> Result<String> {
    let package = draft.package;
    let is_pascal = draft.language_of(path) == Some("pascal");
    if !is_pascal || package.skim(path).to_lowercase().contains("{$mode") {
        return draft.copy(path, folder);
    }
    let source = [b"{$mode delphi}".to_vec(), without_mark(package.bytes(path)?)].concat();
    Ok(draft.add(&package::join(folder, package::name(path)), Content::Made(source)))
}

/// Polygon's packages for Windows have CRLF, for which a validator here would reject any input.
fn copy_check(draft: &mut Draft, path: &str, folder: &str) -> Result<String> {
    draft.copy_test_as(path, &package::join(folder, package::name(path)))
}

fn read_validator_tests(draft: &mut Draft, tests: &Element) -> Result<()> {
    for (number, test) in (1..).zip(tests.all("tests/test")) {
        // A test that is invalid only in one group or testset may be a valid input of the problem.
        if test.get("verdict") == Some("invalid")
            && test.get("group").is_none()
            && test.get("testset").is_none_or(|testset| testset == "tests")
            && let Some(path) = test_file(draft.package, tests, "input", number)
        {
            let copy = copy_check(draft, &path, "checks/validator")?;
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
            let mut copy = |path: String| copy_check(draft, &path, "checks/checker");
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

/// Puts the checker's and the interactor's points on their scale, and finds what else they need.
pub(super) fn checker_needs(
    draft: &mut Draft,
    problem: &Element,
    testset: &Element,
) -> CheckerNeeds {
    let package = draft.package;
    let judging = problem.first("judging");
    let setting = judging.and_then(|it| it.get("treat-points-from-checker-as-percent"));
    let is_per_cent = setting == Some("true");
    // An interactor's partial score is final, even if a checker comes after it.
    if is_per_cent && let Some(interactor) = &mut draft.interactor {
        interactor.full_score = Some(100.0);
    }
    let Some(program) = draft.deciding_program() else {
        return CheckerNeeds { worth: false, group: false };
    };
    if is_per_cent {
        program.full_score = Some(100.0);
        program.gives_scores = true;
    }
    // An older testlib would take these arguments for the name of a report, so a checker gets them
    // only if it asks.
    let source = problem.first("assets/checker/source").and_then(|source| source.get("path"));
    let text = package.skim(source.unwrap_or(""));
    if text.contains("checker.testset(") {
        program.args = arguments_naming(testset);
    }
    CheckerNeeds { worth: !is_per_cent, group: text.contains("checker.group(") }
}

fn arguments_naming(testset: &Element) -> Vec<String> {
    vec!["--testset".to_owned(), testset.get("name").unwrap_or("tests").to_owned()]
}
