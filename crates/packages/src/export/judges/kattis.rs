//! Kattis's legacy format, the one that Kattis installs.

use jurykit_problem::statement::{Format, escape_tex};
use jurykit_problem::{Result, Scoring, Solution, files};

use super::family::{self, Validation};
use crate::export::package::{Package, possible, quoted};
use crate::export::programs::Programs;

pub(super) fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let problem = package.problem;
    let scores_partly = programs.scores_partly();
    let mut yaml = configure(package, programs, scores_partly)?;
    yaml.push(format!("  time_multiplier: {}", problem.time_factor));
    package.add_lines("problem.yaml", &yaml);
    package.add(".timelimit", format!("{}\n", package.seconds()));
    if problem.stated_time_limit.is_some() {
        let limit = package.seconds();
        package.warn(format!(
            "Kattis works out its own time limit from the accepted solutions; ask for {limit} s"
        ));
    }
    add_data(package, scores_partly, "sum first_error accept_if_any_accepted");
    family::add_input_validators(package, programs);
    add_statements(package)?;
    for solution in package.solutions() {
        match folder(package, solution) {
            Some(folder) => {
                _ = package.add_solution(&format!("submissions/{folder}"), solution, None)?
            }
            None if problem.groups.is_empty() => family::leave_out(package, solution),
            None => {
                package.warn(format!("solution {} is left out: state its `score`", solution.name))
            }
        }
    }
    Ok(())
}

/// Adds the output validator, and returns `problem.yaml` with its `limits` last.
pub(super) fn configure(
    package: &mut Package,
    programs: &Programs,
    scores_partly: bool,
) -> Result<Vec<String>> {
    let problem = package.problem;
    let mut yaml = vec![
        format!("name: {}", quoted(problem.title("en"))),
        format!("uuid: {}", family::uuid(package)),
    ];
    yaml.extend(problem.source.iter().map(|source| format!("source: {}", quoted(source))));
    yaml.extend((!problem.groups.is_empty()).then(|| "type: scoring".to_owned()));
    let (folder, interactive) = match problem.interactor {
        Some(_) => ("output_validators/interactor", " interactive"),
        None => ("output_validators/checker", ""),
    };
    match family::add_output_validator(package, programs, folder)? {
        Validation::Default(flags) if flags.is_empty() => {}
        Validation::Default(flags) => yaml.push(format!("validator_flags: {}", flags.join(" "))),
        Validation::Custom { .. } => {
            yaml.push(format!(
                "validation: custom{interactive}{}",
                if scores_partly { " score" } else { "" }
            ));
        }
    }
    yaml.push(family::limits(package));
    Ok(yaml)
}

/// Adds the tests. A group that adds up its parts gets the grader flags `summing`.
pub(super) fn add_data(package: &mut Package, scores_partly: bool, summing: &str) {
    let (subtasks, folders) = family::add_ungrouped_tests(package);
    if subtasks.is_empty() {
        return;
    }
    let summing = format!("on_reject: continue\ngrader_flags: {summing}");
    let scores = |worth: f64, points: f64| {
        let flags = if scores_partly {
            format!("\noutput_validator_flags: worth={worth}")
        } else {
            String::new()
        };
        // The shares of a group scored by the test may add up to a hair over its points.
        let slack = if worth.fract() == 0.0 && points.fract() == 0.0 { 0.0 } else { 1e-6 };
        (format!("accept_score: {worth}{flags}\nrange: 0 {}", points + slack), points + slack)
    };
    let mut total = 0.0;
    for (subtask, folder) in subtasks.iter().zip(&folders).filter(|(_, folder)| *folder != "sample")
    {
        let tests = family::standing_alone(package, subtask, &subtasks);
        let (scores, most) = scores(subtask.worth(), subtask.points);
        let grading = if subtask.scoring == Scoring::All {
            "on_reject: break\ngrader_flags: min"
        } else {
            &summing
        };
        let mut yaml = vec![grading.to_owned(), scores];
        let group = family::validated_group(package, subtask, &tests);
        yaml.extend(group.map(|name| format!("input_validator_flags: --group {name}")));
        package.add_lines(format!("data/{folder}/testdata.yaml"), &yaml);
        family::add_tests(package, folder, &tests);
        total += most;
    }
    package.add(
        "data/testdata.yaml",
        format!("on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 {total}\n"),
    );
    package.add("data/secret/testdata.yaml", format!("{summing}\nrange: 0 {total}\n"));
    if package.tests[0].sample {
        package.add(
            "data/sample/testdata.yaml",
            format!("grader_flags: min\n{}\n", scores(0.0, 0.0).0),
        );
    }
}

/// With groups, Kattis calls any solution accepted that passes one of them.
fn folder(package: &Package, solution: &Solution) -> Option<&'static str> {
    let groups = &package.problem.groups;
    let passes_some = solution.groups.iter().any(|(_, expect)| expect.must_pass());
    let fails_all =
        solution.groups.iter().filter(|(_, expect)| expect.must_fail()).count() == groups.len();
    // A crashing solution may fail in any other way as well, and a slow one may be wrong.
    let by_verdict = family::verdict_folder(&solution.expect).filter(|&folder| {
        let verdicts = family::verdicts(&possible(solution)).unwrap_or_default();
        verdicts.len() == 1
            || folder == "run_time_error"
            || folder == "time_limit_exceeded" && verdicts == ["TLE", "WA"]
    });
    if groups.is_empty() || solution.expect.must_pass() {
        by_verdict
    } else if solution.score.map_or(passes_some, |score| score > 0.0) {
        let is_full = solution
            .score
            .is_some_and(|score| score >= groups.iter().map(|group| group.points).sum());
        Some(if is_full { "accepted" } else { "partially_accepted" })
    } else {
        by_verdict.filter(|_| solution.score.is_some() || fails_all)
    }
}

fn add_statements(package: &mut Package) -> Result<()> {
    for language in package.languages() {
        let path = format!("problem_statement/problem.{language}");
        if let Some(statement) = package.statement(language, &[Format::Tex, Format::Markdown]) {
            let tex =
                family::titled(&heading(package.problem.title(language)), package.tex(statement)?);
            package.add(format!("{path}.tex"), tex);
            package.add_pictures(statement, "problem_statement/")?;
        } else if let Some(statement) = package.statement(language, &[Format::Pdf]) {
            package.warn(format!(
                "problemtools does not read {}: it needs TeX",
                files::name(&statement.path)
            ));
            package.add(format!("{path}.pdf"), statement.path.as_path());
        } else {
            package.leave_out_statement(language, "Markdown or TeX");
        }
    }
    Ok(())
}

fn heading(title: &str) -> String {
    let (plain, escaped) = (title.replace(char::is_control, " "), escape_tex(title));
    if escaped == plain {
        format!("\\problemname{{{escaped}}}")
    } else {
        format!("%% plainproblemname: {plain}\n\\problemname{{{escaped}}}")
    }
}
