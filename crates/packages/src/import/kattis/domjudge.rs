//! The files that DOMjudge adds to the format.

use std::time::Duration;

use jurykit_problem::Result;

use super::kind::{Kind, OUTPUT_VALIDATORS};
use crate::import::draft::Draft;
use crate::import::package::Package;

pub(super) const SETTINGS: &str = "domjudge-problem.ini";
pub(super) const TIME_LIMIT: &str = ".timelimit";

pub(super) fn read(draft: &mut Draft, kind: &mut Kind) -> Result<()> {
    let package = draft.package;
    if package.has(TIME_LIMIT) {
        draft.about.time_limit = Some(seconds(package, TIME_LIMIT, &package.text(TIME_LIMIT)?)?);
    }
    if !package.has(SETTINGS) {
        return Ok(());
    }
    kind.domjudge = true;
    // DOMjudge runs a checker that the package brings without being told to.
    kind.custom |= OUTPUT_VALIDATORS.iter().any(|folder| package.has_folder(folder));
    let text = package.text(SETTINGS)?;
    let lines = text.lines().filter(|line| !line.trim_start().starts_with([';', '#']));
    let mut unread = Vec::new();
    for (key, value) in lines.filter_map(|line| line.split_once('=')) {
        let key = key.trim();
        let value = value.trim().trim_matches(['"', '\'']);
        match (key, value) {
            ("timelimit", _) => draft.about.time_limit = Some(seconds(package, SETTINGS, value)?),
            ("name", _) if draft.about.titles.is_empty() => draft.about.set_title(value),
            // `compare` and `run` are the server's defaults.
            ("name", _) | ("special_compare", "" | "compare") | ("special_run", "" | "run") => {}
            // A program that the package brings takes the place of the one that is named.
            ("special_compare", _) if kind.custom || kind.interactive => {}
            ("special_run", _) if kind.interactive => {}
            ("special_compare" | "special_run", _) => {
                let role = if key == "special_run" { "interactor" } else { "checker" };
                let why = format!(
                    "the {role} is missing: `{key}` names `{value}`, which only the server has; \
                     put it under `output_validators/`"
                );
                draft.report.lose(SETTINGS, why);
            }
            ("special_compare_args", _) if kind.checker_args.is_empty() => {
                kind.checker_args = value.split_whitespace().map(str::to_owned).collect();
            }
            _ => unread.push(key.to_owned()),
        }
    }
    draft.report.unread_keys(SETTINGS, &unread);
    Ok(())
}

fn seconds(package: &Package, file: &str, text: &str) -> Result<Duration> {
    let text = text.trim();
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| package.error(file, format!("{text:?} is not a number of seconds")))
}
