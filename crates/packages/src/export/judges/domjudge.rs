//! DOMjudge's import: Kattis's legacy format, with a time limit and a ready-made statement.

use jurykit_problem::Result;
use jurykit_problem::statement::Format::Pdf;

use super::legacy_groups::{self, Dialect};
use super::{family, legacy};
use crate::export::capabilities::{Capabilities, GraderForm, Layout};
use crate::export::compiler::CppStandard;
use crate::export::format::Format;
use crate::export::names;
use crate::export::package::{Package, passes_of};
use crate::export::programs::Programs;
use crate::export::solutions::possible_verdicts;
use crate::export::statements::NEEDS_READABLE_FORM;

pub(super) const FORMAT: Format = Format {
    judge: Capabilities {
        name: "domjudge",
        layout: Layout::Flat,
        // It copies an interactor to where it runs it, without the rest of its folder.
        checks_after_interaction: false,
        shows_dialogues: false,
        graders: GraderForm::Unsupported,
        ..family::CAPABILITIES
    },
    fill,
};

const DIALECT: Dialect =
    Dialect { summing: "sum", scores_groups_only: true, gives_interactor_flags: false };

fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let mut settings = legacy::configure(package, programs)?;
    if passes_of(package.problem).is_some() {
        // `validation` can say that a problem is interactive or multi-pass, but not both.
        if !package.is_interactive() {
            settings.validation = Some("custom multi-pass".to_owned());
        } else if package.problem.groups.is_empty() {
            settings.r#type = Some("pass-fail multi-pass");
        } else {
            settings.r#type = Some("scoring multi-pass");
        }
        package.warn("several passes need DOMjudge 9");
    }
    package.add_yaml("problem.yaml", &settings)?;
    let name = names::of_problem(package.problem);
    let seconds = package.seconds();
    let ini = format!("externalid = \"{name}\"\nshort-name = \"{name}\"\ntimelimit = {seconds}\n");
    package.add("domjudge-problem.ini", ini);
    legacy_groups::add(package, programs.scores, &DIALECT)?;
    if !package.problem.groups.is_empty() {
        package.warn("groups need DOMjudge 10; an older one asks a solution to pass every test");
    }
    family::add_input_validators(package, programs);
    add_statement(package)?;
    package.add_flat_attachments("attachments", &[])?;
    add_solutions(package, programs)
}

fn add_solutions(package: &mut Package, programs: &Programs) -> Result<()> {
    for solution in package.solutions() {
        if package.cpp_standard(solution)? == Some(CppStandard::Cpp20) {
            let name = &solution.name;
            package
                .warn(format!("solution {name} needs C++20: see that DOMjudge compiles with it"));
        }
        let expect = family::as_judged(&possible_verdicts(solution), programs.scores);
        if let Some(folder) = family::verdict_folder(&expect) {
            package.add_solution(&format!("submissions/{folder}"), solution, None)?;
        } else if let Some(verdicts) = family::verdicts(&expect) {
            let results: Vec<&str> = verdicts.into_iter().map(result).collect();
            let note = format!("@EXPECTED_RESULTS@: {}", results.join(", "));
            package.add_solution("submissions/mixed", solution, Some(&note))?;
        } else {
            package.leave_out_for_verdicts(solution);
        }
    }
    Ok(())
}

fn result(verdict: &str) -> &'static str {
    match verdict {
        "AC" => "CORRECT",
        "WA" => "WRONG-ANSWER",
        "TLE" => "TIMELIMIT",
        _ => "RUN-ERROR",
    }
}

/// DOMjudge shows one statement, so the others become attachments.
fn add_statement(package: &mut Package) -> Result<()> {
    for (index, language) in package.languages().into_iter().enumerate() {
        let stem = match index {
            0 => "problem_statement/problem".to_owned(),
            _ => format!("attachments/statement.{language}"),
        };
        if let Some(statement) = package.statement(language, &[Pdf]) {
            package.add(format!("{stem}.pdf"), statement.path.as_path());
        } else if let Some(page) = package.page(language, "attachments/")? {
            package.add(format!("{stem}.html"), page);
        } else {
            package.leave_out_statement(language, NEEDS_READABLE_FORM);
        }
    }
    Ok(())
}
