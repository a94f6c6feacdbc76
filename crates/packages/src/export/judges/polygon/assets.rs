//! The programs and solutions of a Polygon package.

use std::path::Path;

use jurykit_problem::{Result, Solution};
use jurykit_results::Verdict;
use jurykit_runner::Syntax;

use crate::export::code::Code;
use crate::export::compiler::CppStandard;
use crate::export::package::{Package, passes_of};
use crate::export::programs::Programs;
use crate::export::solutions::possible_verdicts;
use crate::export::standard;
use crate::xml::Element;

/// Adds the programs and the solutions, and returns the `<assets>` that lists them.
pub(super) fn add(package: &mut Package, programs: &Programs) -> Result<Element> {
    let checker = add_checker(package, programs)?;
    let interactor = programs.interactor(package)?;
    let interactor = interactor.map(|code| add_interactor(package, &code));
    if programs.checks_after_interaction() {
        package.warn("p2d and DMOJ's importer drop the checker of an interactive problem");
    }
    let mut validators = Vec::new();
    for (name, code) in programs.validators(package) {
        validators.push(Element::new("validator").holding([add_program(package, &name, &code)]));
    }
    Ok(Element::new("assets")
        .holding([checker])
        .holding(interactor)
        .holding_list("validators", validators)
        .holding([add_solutions(package)?]))
}

fn add_checker(package: &mut Package, programs: &Programs) -> Result<Element> {
    let code = programs.checker(package)?;
    let source = add_program(package, "check", &code);
    let copy = Element::new("copy").with("path", package.add_code("check", &code));
    Ok(Element::new("checker")
        .with_optional("name", programs.standard_checker().and_then(standard::polygon_name))
        .with("type", "testlib")
        .holding([source, copy]))
}

fn add_interactor(package: &mut Package, code: &Code) -> Element {
    let problem = package.problem;
    // With no `<runs>`, an interactor takes part in the first pass only.
    let mut runs = Vec::new();
    if let Some(passes) = passes_of(problem)
        && problem.task.interactor().is_some_and(|interactor| !interactor.first_pass_only)
    {
        runs.extend((1..=passes).map(|pass| Element::of_text("run", pass)));
    }
    let source = add_program(package, "interactor", code);
    Element::new("interactor").holding([source]).holding_list("runs", runs)
}

/// Adds a program, and returns its `<source>`.
fn add_program(package: &mut Package, name: &str, code: &Code) -> Element {
    let path = package.add_code(&format!("files/{name}"), code);
    if code.standard == CppStandard::Cpp20 {
        package.warn(format!("{path} needs C++20, which an importer may have to be told"));
    }
    source(package, &path, code.standard)
}

fn add_solutions(package: &mut Package) -> Result<Element> {
    let mut solutions = Vec::new();
    for solution in package.solutions() {
        let Some(tag) = tag(package, solution) else {
            package.leave_out_for_verdicts(solution);
            continue;
        };
        let path = package.add_solution("solutions", solution, None)?;
        let standard = package.cpp_standard(solution)?.unwrap_or(CppStandard::Cpp17);
        let source = source(package, &path, standard);
        solutions.push(Element::new("solution").with("tag", tag).holding([source]));
    }
    Ok(Element::new("solutions").holding(solutions))
}

/// A `<source>`, with Polygon's name for its language.
fn source(package: &Package, path: &str, standard: CppStandard) -> Element {
    let extension = path.rsplit('.').next().unwrap_or_default();
    let kind = match package.sources.syntax_of(Path::new(path)) {
        Syntax::Cpp if standard == CppStandard::Cpp20 => "cpp.gcc13-64-winlibs-g++20",
        Syntax::Cpp => "cpp.g++17",
        Syntax::C => "c.gcc",
        Syntax::Python => "python.3",
        Syntax::Java => "java11",
        Syntax::Rust => "rust.2021",
        Syntax::Other if extension == "kt" => "kotlin",
        Syntax::Other if extension == "pas" => "pas.fpc",
        Syntax::Other => extension,
    };
    Element::new("source").with("path", path).with("type", kind)
}

fn tag(package: &Package, solution: &Solution) -> Option<&'static str> {
    use Verdict::*;
    Some(match possible_verdicts(solution).verdicts().collect::<Vec<_>>()[..] {
        [AC] if package.problem.is_reference(solution) => "main",
        [AC] => "accepted",
        [WA] | [WA, PE] => "wrong-answer",
        [PE] => "presentation-error",
        [TLE] => "time-limit-exceeded",
        [MLE] => "memory-limit-exceeded",
        [AC, TLE] => "time-limit-exceeded-or-accepted",
        [TLE, MLE] => "time-limit-exceeded-or-memory-limit-exceeded",
        [.., CE] => return None,
        [AC, ..] if must_lose_points(package, solution) => "rejected",
        [AC, ..] if solution.score.is_some() => "accepted",
        [AC, ..] => return None,
        _ => "rejected",
    })
}

fn must_lose_points(package: &Package, solution: &Solution) -> bool {
    // A stated score has six decimals.
    let is_short = solution.score.is_some_and(|score| score < package.total_points() - 1e-6);
    is_short || solution.groups.iter().any(|(_, expect)| expect.must_fail())
}
