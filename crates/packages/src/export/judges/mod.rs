//! A module for each judge. To add one, write its `FORMAT` and list it here.

mod cms;
mod dmoj;
mod domjudge;
mod ejudge;
mod family;
mod icpc;
mod kattis;
mod legacy;
mod legacy_groups;
mod plain;
mod polygon;

use jurykit_problem::{Error, Problem};
use jurykit_runner::Languages;

use super::format::Format;
use super::sources::Sources;
use super::task_types::obstacle;

const FORMATS: [&Format; 8] = [
    &kattis::FORMAT,
    &icpc::FORMAT,
    &domjudge::FORMAT,
    &polygon::FORMAT,
    &dmoj::FORMAT,
    &ejudge::FORMAT,
    &cms::FORMAT,
    &plain::FORMAT,
];

/// The format that `--format` names.
pub fn format_named(name: &str) -> Result<&'static Format, String> {
    let found = FORMATS.into_iter().find(|format| format.judge.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        let known = FORMATS.map(|format| format.judge.name).join(", ");
        format!("`{name}` is not a package format; the formats are {known}")
    })
}

/// Refuses a problem whose type the format cannot express, and names the formats that can.
pub(super) fn check_task_type(
    format: &Format,
    problem: &Problem,
    languages: &Languages,
) -> Result<(), Error> {
    let sources = Sources { languages, problem };
    let Some(why) = obstacle(&format.judge, sources) else {
        return Ok(());
    };
    let able = FORMATS.into_iter().filter(|other| obstacle(&other.judge, sources).is_none());
    let able: Vec<&str> = able.map(|other| other.judge.name).collect();
    let help = if able.is_empty() {
        "no format can take this problem as it is".to_owned()
    } else {
        format!("these formats can take this problem: {}", able.join(", "))
    };
    Err(Error::new(&problem.folder, format!("the {} format {why}", format.judge.name)).help(help))
}
