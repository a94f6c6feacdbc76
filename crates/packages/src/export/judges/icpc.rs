//! The 2025-09 problem package format.

use jurykit_problem::statement::Format;
use jurykit_problem::{Expectation, Result, Scoring, files};

use super::family::{self, Validation};
use crate::export::package::{Package, digest, possible, quoted};
use crate::export::programs::Programs;
use crate::export::subtasks::Subtask;

pub(super) fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let flags = match family::add_output_validator(package, programs, "output_validator")? {
        Validation::Default(flags) => {
            add_answer_validator(package)?;
            flags
        }
        // Told nothing, BAPCtools demands that a checker ignore case and spacing. The adapter
        // does not pass these on.
        Validation::Custom { adapted: true } => {
            ["case_sensitive", "space_change_sensitive"].map(String::from).into()
        }
        Validation::Custom { adapted: false } => Vec::new(),
    };
    if !flags.is_empty() {
        // BAPCtools makes up valid outputs of its own, and looks here for what it may change.
        package.add(
            "data/valid_output/test_group.yaml",
            format!("output_validator_args: {}\n", list(&flags)),
        );
    }
    if package.problem.interactor.is_some() && package.largest_answer() > 0 {
        package.warn("the answers are kept for the interactor, though BAPCtools wants them empty");
    }
    let folders = add_data(package, &flags, programs.scores_partly());
    family::add_input_validators(package, programs);
    let languages = add_statements(package)?;
    configure(package, &languages);
    add_solutions(package, &folders)
}

fn list(words: &[impl AsRef<str>]) -> String {
    format!("[{}]", words.iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(", "))
}

fn configure(package: &mut Package, languages: &[&str]) {
    let problem = package.problem;
    let mut kinds = vec![if problem.groups.is_empty() { "pass-fail" } else { "scoring" }];
    kinds.extend(problem.interactor.as_ref().map(|_| "interactive"));
    let mut yaml =
        vec!["problem_format_version: 2025-09".to_owned(), format!("type: {}", list(&kinds))];
    if let [] | ["en"] = languages {
        yaml.push(format!("name: {}", quoted(problem.title("en"))));
    } else {
        yaml.push("name:".to_owned());
        yaml.extend(languages.iter().map(|language| {
            format!("  {}: {}", quoted(language), quoted(problem.title(language)))
        }));
    }
    yaml.push(format!("uuid: {}", family::uuid(package)));
    yaml.extend(problem.source.iter().map(|source| format!("source: {}", quoted(source))));
    yaml.extend([family::limits(package), format!("  time_limit: {:?}", package.seconds())]);
    // The limit must be a multiple of this. Powers of two divide it exactly in floating point.
    let millis = problem.time_limit().as_millis();
    let step = [1000, 500, 250, 125]
        .into_iter()
        .find(|step| millis.is_multiple_of(*step))
        .unwrap_or(millis);
    yaml.push(format!("  time_resolution: {:?}", step as f64 / 1000.0));
    package.add_lines("problem.yaml", &yaml);
}

/// Adds the tests, and returns the folder of each of the problem's groups.
fn add_data(package: &mut Package, flags: &[String], scores_partly: bool) -> Vec<(usize, String)> {
    let (subtasks, folders) = family::add_ungrouped_tests(package);
    let aggregation = |subtask: &Subtask| match subtask.scoring {
        Scoring::All if scores_partly => "min",
        Scoring::All => "pass-fail",
        Scoring::Each => "sum",
    };
    let mut total = 0.0;
    for (subtask, folder) in subtasks.iter().zip(&folders).filter(|(_, folder)| *folder != "sample")
    {
        let points = package.whole_points(subtask, subtask.points);
        total += points;
        let mut yaml = vec![
            format!("max_score: {points}"),
            format!("score_aggregation: {}", aggregation(subtask)),
        ];
        let mut tests = subtask.tests.clone();
        if subtask.depends.iter().any(|&index| aggregation(&subtasks[index]) != "pass-fail") {
            tests = family::standing_alone(package, subtask, &subtasks);
        } else if !subtask.depends.is_empty() {
            let required: Vec<&String> =
                subtask.depends.iter().map(|&index| &folders[index]).collect();
            yaml.push(format!("require_pass: {}", list(&required)));
        }
        let group = family::validated_group(package, subtask, &tests);
        yaml.extend(
            group.map(|name| format!("input_validator_args: {}", list(&["--group", name]))),
        );
        let flags = [flags, &Vec::from_iter(scores_partly.then(|| "worth=1".to_owned()))].concat();
        yaml.extend(
            (!flags.is_empty()).then(|| format!("output_validator_args: {}", list(&flags))),
        );
        package.add_lines(format!("data/{folder}/test_group.yaml"), &yaml);
        family::add_tests(package, folder, &tests);
    }
    let flags = (!flags.is_empty()).then(|| format!("output_validator_args: {}", list(flags)));
    let secret = Vec::from_iter(
        (!subtasks.is_empty())
            .then(|| format!("max_score: {total}"))
            .into_iter()
            .chain(flags.clone()),
    );
    for (folder, yaml) in
        [("secret", secret), ("sample", Vec::from_iter(flags.filter(|_| package.tests[0].sample)))]
    {
        if !yaml.is_empty() {
            package.add_lines(format!("data/{folder}/test_group.yaml"), &yaml);
        }
    }
    subtasks
        .iter()
        .zip(folders)
        .filter_map(|(subtask, folder)| Some((subtask.group?, folder)))
        .collect()
}

/// With the default output validator, BAPCtools fails a package in which nothing checks the answers.
fn add_answer_validator(package: &mut Package) -> Result<()> {
    let short = |path| Ok(digest(&files::read(path)?)[..16].to_owned());
    let lines = package
        .tests
        .iter()
        .map(|test| Ok(format!("{} {}", short(&test.input)?, short(&test.answer)?)));
    let lines = lines.collect::<Result<Vec<_>>>()?.join("\n");
    let script = include_str!("../templates/unchanged_answers.py").replace("@DIGESTS@", &lines);
    package.add("answer_validators/unchanged.py", script);
    Ok(())
}

/// Returns the languages of the statements that it added.
fn add_statements<'a>(package: &mut Package<'a>) -> Result<Vec<&'a str>> {
    let mut added = Vec::new();
    for language in package.languages() {
        let path = format!("statement/problem.{language}");
        // The format allows Markdown, but BAPCtools does not read it.
        if let Some(statement) = package.statement(language, &[Format::Tex, Format::Markdown]) {
            let tex = family::titled(r"\problemname{}", package.tex(statement)?);
            package.add(format!("{path}.tex"), tex);
            package.add_pictures(statement, "statement/")?;
        } else if let Some(statement) = package.statement(language, &[Format::Pdf]) {
            package.add(format!("{path}.pdf"), statement.path.as_path());
        } else {
            package.leave_out_statement(language, "Markdown, TeX or PDF");
            continue;
        }
        added.push(language);
    }
    Ok(added)
}

fn add_solutions(package: &mut Package, groups: &[(usize, String)]) -> Result<()> {
    let mut yaml = Vec::new();
    for solution in package.solutions() {
        let Some(overall) = expectation(&solution.expect, &possible(solution), "  ") else {
            family::leave_out(package, solution);
            continue;
        };
        let folder = family::verdict_folder(&possible(solution));
        let path = package.add_solution(
            &format!("submissions/{}", folder.unwrap_or("mixed")),
            solution,
            None,
        )?;
        let mut entry = Vec::from_iter(folder.is_none().then_some(overall));
        entry.extend(solution.score.map(|score| format!("  score: {score:?}")));
        for (index, expect) in &solution.groups {
            let folder = groups.iter().find(|(group, _)| group == index).map(|(_, folder)| folder);
            let allowed = if solution.also.is_some() { &Expectation::anything() } else { expect };
            entry.extend(
                folder
                    .zip(expectation(expect, allowed, "    "))
                    .map(|(folder, rules)| format!("  {folder}:\n{rules}")),
            );
        }
        if !entry.is_empty() {
            yaml.push(format!(
                "{}:\n{}",
                path.trim_start_matches("submissions/"),
                entry.join("\n")
            ));
        }
    }
    if !yaml.is_empty() {
        package.add_lines("submissions/submissions.yaml", &yaml);
    }
    Ok(())
}

fn expectation(expect: &Expectation, allowed: &Expectation, indent: &str) -> Option<String> {
    let mut permitted = family::verdicts(allowed)?;
    if allowed.must_fail() {
        permitted.insert(0, "AC");
    }
    let mut rules = format!("{indent}permitted: [{}]", permitted.join(", "));
    if expect.must_fail() {
        rules += &format!("\n{indent}required: [{}]", family::verdicts(expect)?.join(", "));
    }
    Some(rules)
}
