//! The settings of Kattis's legacy format, which DOMjudge reads too.

use jurykit_problem::Result;
use serde::Serialize;

use super::family::{self, Limits, Validation};
use crate::export::names::on_one_line;
use crate::export::package::Package;
use crate::export::programs::Programs;

#[derive(Serialize)]
pub(super) struct ProblemYaml {
    name: String,
    uuid: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#type: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    validator_flags: Option<String>,
    /// Absent for the judge's own validator.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation: Option<String>,
    pub limits: Limits,
}

/// Adds the output validator, and returns the settings that go with it.
pub(super) fn configure(package: &mut Package, programs: &Programs) -> Result<ProblemYaml> {
    let problem = package.problem;
    let (folder, custom) = if package.is_interactive() {
        ("output_validators/interactor", "custom interactive")
    } else {
        ("output_validators/checker", "custom")
    };
    let validation = family::add_output_validator(package, programs, folder)?;
    let mut settings = ProblemYaml {
        name: on_one_line(problem.title("en")),
        uuid: family::uuid(problem),
        source: problem.source.as_deref().map(on_one_line),
        r#type: if problem.groups.is_empty() { None } else { Some("scoring") },
        validator_flags: None,
        validation: None,
        limits: Limits::of(package, &validation),
    };
    match validation {
        Validation::Default(flags) if flags.is_empty() => {}
        Validation::Default(flags) => settings.validator_flags = Some(flags.join(" ")),
        Validation::Custom { .. } => settings.validation = Some(custom.to_owned()),
    }
    Ok(settings)
}
