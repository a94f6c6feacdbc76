//! The settings and test groups of Kattis's legacy format, which DOMjudge reads too.

use jurykit_problem::{Result, Scoring};
use serde::Serialize;

use super::family::{self, Limits, Validation};
use crate::export::names::on_one_line;
use crate::export::package::Package;
use crate::export::programs::Programs;
use crate::export::yaml::Number;

/// The shares of a group that is scored by the test may add up to a hair over its points.
const ROUNDING_SLACK: f64 = 1e-6;

#[derive(Serialize)]
pub(super) struct ProblemYaml {
    name: String,
    uuid: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#type: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    validator_flags: Option<String>,
    /// Absent for the judge's own validator.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation: Option<String>,
    pub limits: Limits,
}

#[derive(Default, Serialize)]
struct TestdataYaml<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    on_reject: Option<&'a str>,
    grader_flags: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    accept_score: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output_validator_flags: Option<String>,
    range: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    input_validator_flags: Option<String>,
}

/// Adds the output validator, and returns the settings that go with it.
pub(super) fn configure(package: &mut Package, programs: &Programs) -> Result<ProblemYaml> {
    let problem = package.problem;
    let mut settings = ProblemYaml {
        name: on_one_line(problem.title("en")),
        uuid: family::uuid(problem),
        source: problem.source.as_deref().map(on_one_line),
        r#type: if problem.groups.is_empty() { None } else { Some("scoring") },
        validator_flags: None,
        validation: None,
        limits: Limits::of(package),
    };
    let (folder, validation) = if package.is_interactive() {
        ("output_validators/interactor", "custom interactive")
    } else {
        ("output_validators/checker", "custom")
    };
    match family::add_output_validator(package, programs, folder)? {
        Validation::Default(flags) if flags.is_empty() => {}
        Validation::Default(flags) => settings.validator_flags = Some(flags.join(" ")),
        Validation::Custom { .. } => settings.validation = Some(validation.to_owned()),
    }
    Ok(settings)
}

/// Adds the tests. A group that adds up its parts gets the grader flags `summing`.
pub(super) fn add_data(package: &mut Package, programs: &Programs, summing: &str) -> Result<()> {
    let groups = family::add_ungrouped_tests(package);
    if groups.subtasks.is_empty() {
        return Ok(());
    }
    let scores_partly = programs.scores_partly();
    let scored = |worth: f64, most: f64| TestdataYaml {
        grader_flags: "min",
        accept_score: Some(Number(worth)),
        output_validator_flags: scores_partly.then(|| format!("worth={worth}")),
        range: format!("0 {most}"),
        ..TestdataYaml::default()
    };
    let mut total = 0.0;
    for (subtask, folder) in groups.secret() {
        let tests = family::standing_alone(package, subtask, &groups.subtasks);
        let is_whole = subtask.worth().fract() == 0.0 && subtask.points.fract() == 0.0;
        let most = if is_whole { subtask.points } else { subtask.points + ROUNDING_SLACK };
        let mut settings = scored(subtask.worth(), most);
        match subtask.scoring {
            Scoring::All => settings.on_reject = Some("break"),
            Scoring::Each => {
                settings.on_reject = Some("continue");
                settings.grader_flags = summing;
            }
        }
        if let Some(name) = family::validated_group(package, subtask, &tests) {
            settings.input_validator_flags = Some(format!("--group {name}"));
        }
        package.add_yaml(format!("data/{folder}/testdata.yaml"), &settings)?;
        family::add_tests(package, folder, &tests);
        total += most;
    }
    let summed = |grader_flags| TestdataYaml {
        on_reject: Some("continue"),
        grader_flags,
        range: format!("0 {total}"),
        ..TestdataYaml::default()
    };
    package.add_yaml("data/testdata.yaml", &summed("ignore_sample"))?;
    package.add_yaml("data/secret/testdata.yaml", &summed(summing))?;
    if package.has_samples() {
        package.add_yaml("data/sample/testdata.yaml", &scored(0.0, 0.0))?;
    }
    Ok(())
}
