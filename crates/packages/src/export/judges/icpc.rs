//! The 2025-09 problem package format.

use std::collections::BTreeMap;
use std::path::Path;

use jurykit_problem::statement::Statement;
use jurykit_problem::{Error, Result, Scoring, Solution, Task, files};
use jurykit_results::Expectation;
use jurykit_statements::{Slot, Speaker};
use serde::Serialize;

use super::family::{self, Groups, Limits, TimeMultipliers, Validation};
use crate::export::adapter;
use crate::export::capabilities::{
    Capabilities, Expectations, OutputOnly, ScoreForm, SolutionForm,
};
use crate::export::format::Format;
use crate::export::names::{digest, on_one_line};
use crate::export::package::{Package, passes_of};
use crate::export::programs::Programs;
use crate::export::scores::Scores;
use crate::export::solutions::possible_verdicts;
use crate::export::subtasks::{Subtask, is_whole, with_gates};
use crate::export::yaml::Number;

pub(super) const FORMAT: Format = Format {
    judge: Capabilities {
        name: "icpc",
        score_form: ScoreForm::MultiplierFile,
        expectations: Expectations::EachGroup,
        output_only: OutputOnly::InputsAttached,
        solution_form: SolutionForm::FolderWithGrader,
        ..family::CAPABILITIES
    },
    fill,
};

/// The time limit must be a multiple of its resolution. These divide it exactly in floating point.
const RESOLUTIONS_IN_MILLIS: [u128; 4] = [1000, 500, 250, 125];
/// The aggregation of a group that is simply passed or failed.
const PASS_FAIL: &str = "pass-fail";

#[derive(Serialize)]
struct ProblemYaml<'a> {
    problem_format_version: &'a str,
    r#type: Vec<&'a str>,
    name: Title<'a>,
    uuid: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    /// Absent if every language is allowed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    languages: Vec<String>,
    limits: Limits,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Title<'a> {
    English(String),
    ByLanguage(BTreeMap<&'a str, String>),
}

#[derive(Default, Serialize)]
struct TestGroupYaml<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score_aggregation: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    require_pass: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    input_validator_args: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    output_validator_args: Vec<String>,
}

impl TestGroupYaml<'_> {
    fn with_flags(flags: &[String]) -> Self {
        TestGroupYaml { output_validator_args: flags.to_vec(), ..TestGroupYaml::default() }
    }
}

/// What `submissions.yaml` says of one solution.
#[derive(Serialize)]
struct Submission<'a> {
    /// Absent if the solution's folder says as much.
    #[serde(flatten)]
    verdicts: Option<Verdicts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(flatten)]
    by_folder: BTreeMap<&'a str, Verdicts>,
}

#[derive(Serialize)]
struct Verdicts {
    permitted: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    required: Vec<&'static str>,
}

fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let validation = family::add_output_validator(package, programs, "output_validator")?;
    let is_checked_in_passes = matches!(package.problem.task, Task::Passes { .. });
    if is_checked_in_passes || matches!(validation, Validation::Default(_)) {
        add_answer_validator(package)?;
    }
    let flags = output_validator_flags(&validation);
    if !flags.is_empty() && passes_of(package.problem).is_none() {
        // For one pass BAPCtools makes up valid outputs, and looks here for what it may change.
        package
            .add_yaml("data/valid_output/test_group.yaml", &TestGroupYaml::with_flags(&flags))?;
    }
    if package.is_interactive() && package.largest_answer() > 0 {
        package.warn("the answers are kept for the interactor, though BAPCtools wants them empty");
    }
    let groups = add_data(package, programs.scores, &flags)?;
    add_sample_downloads(package);
    package.add_flat_attachments("attachments", &["templates"])?;
    family::add_input_validators(package, programs);
    // The format allows Markdown, but BAPCtools does not read it.
    let languages = family::add_statements(package, "statement", tex_statement)?;
    add_settings(package, &languages, &validation)?;
    if package.is_output_only() {
        add_answers_as_solution(package);
        return Ok(());
    }
    add_solutions(package, &groups, programs.scores)
}

fn output_validator_flags(validation: &Validation) -> Vec<String> {
    match validation {
        Validation::Default(flags) => flags.clone(),
        // Told nothing, BAPCtools demands that a checker ignore case and spacing. The adapter
        // does not pass these on.
        Validation::Custom { adapted: true } => {
            ["case_sensitive", "space_change_sensitive"].map(String::from).into()
        }
        Validation::Custom { adapted: false } => Vec::new(),
    }
}

/// Without these files, contestants could download an interactor's input.
fn add_sample_downloads(package: &mut Package) {
    for (stem, test) in family::sample_stems(package) {
        if let Some(interaction) = &test.interaction {
            package.add(format!("{stem}.in.download"), interaction.said_by(Speaker::Interactor));
            package.add(format!("{stem}.ans.download"), interaction.said_by(Speaker::Solution));
        }
    }
}

/// BAPCtools fails a package in which nothing checks the answers. Neither the default output
/// validator counts, nor one that judges passes.
fn add_answer_validator(package: &mut Package) -> Result<()> {
    let short_digest = |path: &Path| files::read(path).map(|bytes| digest(&bytes)[..16].to_owned());
    let mut lines = Vec::new();
    for test in &package.tests {
        lines.push(format!("{} {}", short_digest(&test.input)?, short_digest(&test.answer)?));
    }
    let script =
        include_str!("../templates/unchanged_answers.py").replace("@DIGESTS@", &lines.join("\n"));
    package.add("answer_validators/unchanged.py", script);
    Ok(())
}

fn add_settings(package: &mut Package, languages: &[&str], validation: &Validation) -> Result<()> {
    let problem = package.problem;
    let mut kinds = vec![if problem.groups.is_empty() { "pass-fail" } else { "scoring" }];
    if package.is_interactive() {
        kinds.push("interactive");
    }
    if passes_of(problem).is_some() {
        kinds.push("multi-pass");
    }
    if package.is_output_only() {
        kinds.push("submit-answer");
    }
    let title = |language: &str| on_one_line(problem.title(language));
    let name = match languages {
        [] | ["en"] => Title::English(title("en")),
        _ => Title::ByLanguage(languages.iter().map(|&it| (it, title(it))).collect()),
    };
    let millis = problem.time_limit().as_millis();
    let resolution = RESOLUTIONS_IN_MILLIS.into_iter().find(|&step| millis.is_multiple_of(step));
    let settings = ProblemYaml {
        problem_format_version: "2025-09",
        r#type: kinds,
        name,
        uuid: family::uuid(problem),
        source: problem.source.as_deref().map(on_one_line),
        languages: family::add_graders(package),
        limits: Limits {
            time_limit: Some(package.seconds()),
            time_resolution: Some(resolution.unwrap_or(millis) as f64 / 1000.0),
            time_multipliers: Some(TimeMultipliers { ac_to_time_limit: problem.time_factor }),
            ..Limits::of(package, validation)
        },
    };
    package.add_yaml("problem.yaml", &settings)
}

fn aggregation(subtask: &Subtask, scores: Scores) -> &'static str {
    let is_scored = subtask.points > 0.0;
    match subtask.scoring {
        Scoring::All if scores.may_be_partial && is_scored => "min",
        Scoring::Each if is_scored => "sum",
        Scoring::All | Scoring::Each => PASS_FAIL,
    }
}

fn add_data<'a>(package: &mut Package<'a>, scores: Scores, flags: &[String]) -> Result<Groups<'a>> {
    // The format lets a group depend only on groups that are simply passed or failed.
    let needs_gate = |subtask: &Subtask| aggregation(subtask, scores) != PASS_FAIL;
    let subtasks = with_gates(&package.subtasks(), needs_gate);
    let groups = family::add_ungrouped_tests(package, subtasks);
    let mut total = 0.0;
    for (subtask, folder) in groups.secret() {
        let Subtask { name, points, tests, depends, .. } = subtask;
        if !is_whole(*points) {
            let why = format!(
                "the icpc format has whole points only, and group {name} is worth {points}"
            );
            let help = "give it whole `points`".to_owned();
            return Err(Error::new(&package.problem.folder, why).help(help));
        }
        total += points.round();
        let mut settings = TestGroupYaml::with_flags(flags);
        settings.max_score = Some(Number(points.round()));
        settings.score_aggregation = Some(aggregation(subtask, scores));
        settings.require_pass = depends.iter().map(|&index| &*groups.folders[index]).collect();
        if let Some(name) = family::validated_group(package, subtask, tests) {
            settings.input_validator_args = vec!["--group", name];
        }
        // A score in a group that is simply passed or failed would be the jury's error.
        if scores.may_be_partial && aggregation(subtask, scores) != PASS_FAIL {
            settings.output_validator_args.push(adapter::worth(1.0));
        }
        package.add_yaml(format!("data/{folder}/test_group.yaml"), &settings)?;
        family::add_tests(package, folder, tests);
    }

    let mut secret = TestGroupYaml::with_flags(flags);
    if !groups.subtasks.is_empty() {
        secret.max_score = Some(Number(total));
    }
    if secret.max_score.is_some() || !flags.is_empty() {
        package.add_yaml("data/secret/test_group.yaml", &secret)?;
    }
    if package.has_samples() && !flags.is_empty() {
        package.add_yaml("data/sample/test_group.yaml", &TestGroupYaml::with_flags(flags))?;
    }
    Ok(groups)
}

const REMAINING_SAMPLES: &str = r"\remainingsamples{}";

fn examples_at(slot: Slot) -> String {
    let command = if slot == Slot::Next { r"\nextsample{}" } else { REMAINING_SAMPLES };
    format!("{command}\n\n")
}

fn tex_statement(package: &mut Package, statement: &Statement) -> Result<String> {
    let body = package.tex(statement, examples_at)?;
    // The judge puts the remaining examples at the end by itself.
    let body = body.strip_suffix(&format!("\n{REMAINING_SAMPLES}\n")).unwrap_or(&body);
    Ok(family::titled(r"\problemname{}", body.to_owned()))
}

/// In an output-only problem a program is no submission, but the jury's answers make one.
fn add_answers_as_solution(package: &mut Package) {
    for test in package.tests.clone() {
        package
            .add(format!("submissions/accepted/answers/{}.out", test.name), test.answer.as_path());
    }
    package.warn(
        "the format does not say how outputs are named, and BAPCtools and problemtools \
         cannot judge them; the only solution that goes is the jury's answers",
    );
}

fn add_solutions(package: &mut Package, groups: &Groups, scores: Scores) -> Result<()> {
    let mut submissions = BTreeMap::new();
    for solution in package.solutions() {
        let possible = family::as_judged(&possible_verdicts(solution), scores);
        let Some(overall) = verdicts(&family::as_judged(&solution.expect, scores), &possible)
        else {
            package.leave_out_for_verdicts(solution);
            continue;
        };
        let (folder, verdicts) = match family::verdict_folder(&possible) {
            Some(folder) => (folder, None),
            None => ("mixed", Some(overall)),
        };
        let path = package.add_solution(&format!("submissions/{folder}"), solution, None)?;
        let by_folder = verdicts_by_folder(solution, groups, scores);
        if verdicts.is_some() || solution.score.is_some() || !by_folder.is_empty() {
            let name = path.trim_start_matches("submissions/").to_owned();
            submissions.insert(name, Submission { verdicts, score: solution.score, by_folder });
        }
    }
    if submissions.is_empty() {
        return Ok(());
    }
    package.add_yaml("submissions/submissions.yaml", &submissions)
}

fn verdicts_by_folder<'a>(
    solution: &Solution,
    groups: &'a Groups,
    scores: Scores,
) -> BTreeMap<&'a str, Verdicts> {
    let mut by_folder = BTreeMap::new();
    for (group, expect) in &solution.groups {
        let expect = &family::as_judged(expect, scores);
        let allowed = if solution.also.is_some() { &Expectation::anything() } else { expect };
        if let Some(folder) = groups.folder_of(*group)
            && let Some(verdicts) = verdicts(expect, allowed)
        {
            by_folder.insert(folder, verdicts);
        }
    }
    by_folder
}

/// What a solution may and must get, or nothing if the format lacks one of the verdicts.
fn verdicts(expect: &Expectation, allowed: &Expectation) -> Option<Verdicts> {
    let mut permitted = family::verdicts(allowed)?;
    // A solution that must fail may still pass some of the tests.
    if allowed.must_fail() {
        permitted.insert(0, "AC");
    }
    let required = if expect.must_fail() { family::verdicts(expect)? } else { Vec::new() };
    Some(Verdicts { permitted, required })
}
