//! Kattis's legacy format, the one that Kattis installs.

use jurykit_problem::statement::Format::{Markdown, Tex};
use jurykit_problem::statement::Statement;
use jurykit_problem::{Result, Solution};
use jurykit_statements::escape_tex;

use super::legacy_groups::{self, Dialect};
use super::{family, legacy};
use crate::export::capabilities::{Capabilities, Passes, SolutionForm};
use crate::export::format::Format;
use crate::export::names::on_one_line;
use crate::export::package::Package;
use crate::export::programs::Programs;
use crate::export::solutions::possible_verdicts;
use crate::export::yaml::Number;

pub(super) const FORMAT: Format = Format {
    judge: Capabilities {
        name: "kattis",
        takes_binaries: false,
        passes: Passes::Unsupported,
        solution_form: SolutionForm::FileOrFolder,
        ..family::CAPABILITIES
    },
    fill,
};

const DIALECT: Dialect = Dialect {
    summing: "sum first_error accept_if_any_accepted",
    scores_groups_only: false,
    gives_interactor_flags: true,
};

fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let problem = package.problem;
    let mut settings = legacy::configure(package, programs)?;
    if let Some(validation) = &mut settings.validation
        && programs.scores.may_be_partial
    {
        *validation += " score";
    }
    settings.limits.time_multiplier = Some(Number(problem.time_factor));
    package.add_yaml("problem.yaml", &settings)?;
    let limit = package.seconds();
    package.add(".timelimit", format!("{limit}\n"));
    if problem.stated_time_limit.is_some() {
        package.warn(format!(
            "Kattis works out its own time limit from the accepted solutions; ask its staff for {limit} s"
        ));
    }
    legacy_groups::add(package, programs.scores, &DIALECT)?;
    package.add_flat_attachments("attachments", &[])?;
    family::add_graders(package);
    family::add_input_validators(package, programs);
    for language in family::add_statements(package, "problem_statement", tex_statement)? {
        if package.statement(language, &[Tex, Markdown]).is_none() {
            package.warn(format!(
                "problemtools does not read statement.{language}.pdf; write the \
                statement in Markdown or TeX"
            ));
        }
    }
    for solution in package.solutions() {
        if let Some(folder) = folder(package, solution) {
            package.add_solution(&format!("submissions/{folder}"), solution, None)?;
        } else if problem.groups.is_empty() || solution.score.is_some() {
            package.leave_out_for_verdicts(solution);
        } else {
            package.leave_out_solution(solution, "state its `score`");
        }
    }
    Ok(())
}

/// The folder under `submissions` that is sure to be right for a solution, if one is.
fn folder(package: &Package, solution: &Solution) -> Option<&'static str> {
    let problem = package.problem;
    if problem.groups.is_empty() || solution.expect.must_pass() {
        return folder_by_verdict(solution);
    }
    // With groups, Kattis calls any solution accepted that earns a point.
    let passes_a_group = solution.groups.iter().any(|(_, expect)| expect.must_pass());
    let failed_groups = solution.groups.iter().filter(|(_, expect)| expect.must_fail()).count();
    match solution.score {
        Some(score) if score <= 0.0 => folder_by_verdict(solution),
        Some(score) if score >= package.total_points() => Some("accepted"),
        Some(_) => Some("partially_accepted"),
        None if passes_a_group => Some("partially_accepted"),
        None if failed_groups == problem.groups.len() => folder_by_verdict(solution),
        None => None,
    }
}

fn folder_by_verdict(solution: &Solution) -> Option<&'static str> {
    let folder = family::verdict_folder(&solution.expect)?;
    let possible = family::verdicts(&possible_verdicts(solution)).unwrap_or_default();
    // A crashing solution may fail in any other way as well, and a slow one may be wrong.
    match (folder, &possible[..]) {
        (_, [_]) | ("run_time_error", _) | ("time_limit_exceeded", ["TLE", "WA"]) => Some(folder),
        _ => None,
    }
}

fn tex_statement(package: &mut Package, statement: &Statement) -> Result<String> {
    if statement.format == Markdown && package.document(statement)?.places_examples() {
        package.warn("Kattis shows the examples at the end, wherever the statement places them");
    }
    let body = package.tex(statement, |_| String::new())?;
    Ok(family::titled(&heading(package.problem.title(&statement.language)), body))
}

fn heading(title: &str) -> String {
    let plain = on_one_line(title);
    let escaped = escape_tex(title);
    if escaped == plain {
        format!("\\problemname{{{escaped}}}")
    } else {
        format!("%% plainproblemname: {plain}\n\\problemname{{{escaped}}}")
    }
}
