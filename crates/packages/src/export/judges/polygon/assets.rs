//! The programs and solutions of a Polygon package.

use std::path::Path;

use jurykit_problem::{Problem, Result, Solution};
use jurykit_results::Verdict;
use jurykit_runner::Syntax;

use super::descriptor::{self, Assets, File, Item, Program, attribute};
use crate::export::code::Code;
use crate::export::compiler::CppStandard;
use crate::export::package::{Package, passes_of};
use crate::export::programs::Programs;
use crate::export::solutions::possible_verdicts;
use crate::export::standard;

pub(super) fn add(package: &mut Package, programs: &Programs) -> Result<Assets> {
    let checker = add_checker(package, programs)?;
    let interactor = programs.interactor(package)?;
    let interactor = interactor.map(|code| add_interactor(package, &code));
    if programs.checks_after_interaction() {
        package.warn("p2d and DMOJ's importer drop the checker of an interactive problem");
    }
    let mut validators = Vec::new();
    for (name, code) in programs.validators(package) {
        validators.push(Item::Validator(add_program(package, &name, &code)));
    }
    let solutions = add_solutions(package)?;
    Ok(Assets { checker, interactor, validators: validators.into(), solutions: solutions.into() })
}

fn add_checker(package: &mut Package, programs: &Programs) -> Result<descriptor::Checker> {
    let code = programs.checker(package)?;
    let name = programs.standard_checker().and_then(standard::polygon_name);
    let copy = File { path: package.add_code("check", &code), kind: None };
    let source = add_program(package, "check", &code).source;
    Ok(descriptor::Checker { name, protocol: "testlib", source, copy })
}

fn add_program(package: &mut Package, name: &str, code: &Code) -> Program {
    let path = package.add_code(&format!("files/{name}"), code);
    if code.standard == CppStandard::Cpp20 {
        package.warn(format!("{path} needs C++20, which an importer may have to be told"));
    }
    Program { source: source(package, &path, code.standard), runs: Vec::new().into() }
}

fn add_interactor(package: &mut Package, code: &Code) -> Program {
    let mut program = add_program(package, "interactor", code);
    let problem = package.problem;
    if let Some(passes) = passes_of(problem)
        && problem.task.interactor().is_some_and(|interactor| !interactor.first_pass_only)
    {
        program.runs = (1..=passes).map(Item::Run).collect::<Vec<_>>().into();
    }
    program
}

fn add_solutions(package: &mut Package) -> Result<Vec<Item>> {
    let mut solutions = Vec::new();
    for solution in package.solutions() {
        let Some(tag) = tag(package, solution) else {
            package.leave_out_solution(
                solution,
                &format!("Polygon has no tag for `{}`", solution.expect),
            );
            continue;
        };
        let path = package.add_solution("solutions", solution, None)?;
        let standard = package.cpp_standard(solution)?.unwrap_or(CppStandard::Cpp17);
        solutions.push(Item::Solution { tag, source: source(package, &path, standard) });
    }
    Ok(solutions)
}

/// A source in the package, with Polygon's name for its language.
fn source(package: &Package, path: &str, standard: CppStandard) -> File {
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
    File { path: attribute(path), kind: Some(attribute(kind)) }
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
        [AC, ..] if must_lose_points(package.problem, solution) => "rejected",
        [AC, ..] if solution.score.is_some() => "accepted",
        [AC, ..] => return None,
        _ => "rejected",
    })
}

fn must_lose_points(problem: &Problem, solution: &Solution) -> bool {
    let full_score: f64 = problem.groups.iter().map(|group| group.points).sum();
    // A stated score has six decimals.
    let is_short = solution.score.is_some_and(|score| score < full_score - 1e-6);
    is_short || solution.groups.iter().any(|(_, expect)| expect.must_fail())
}
