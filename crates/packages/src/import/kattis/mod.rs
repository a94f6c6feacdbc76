//! Reads a Kattis package in any of its three versions, with DOMjudge's additions.
//!
//! Real packages mix the versions' names for folders and keys, so all are read in each. The version
//! decides only defaults, and what the folders of submissions mean.

mod data;
mod folder;
mod groups;
mod kind;
mod programs;
mod settings;
mod submissions;
mod yaml;

use std::time::Duration;

use jurykit_problem::Result;
use jurykit_problem::units::MIB;
use serde_json::Value;

use super::content::Content;
use super::draft::Draft;
use super::package::{self, Package};
use kind::Kind;
use settings::{Settings, scalar};

const DOMJUDGE: &str = "domjudge-problem.ini";

// The format's defaults.
const LEGACY_TIME_FACTOR: f64 = 5.0;
const VALIDATION_SECONDS: f64 = 60.0;
const MEMORY_MIB: f64 = 2048.0;
const OUTPUT_MIB: f64 = 8.0;

pub fn recognises(package: &Package) -> bool {
    package.has("problem.yaml")
        || package.has(DOMJUDGE)
        || package.below("data/secret").next().is_some()
}

pub fn read(draft: &mut Draft) -> Result<&'static str> {
    let mut settings = Settings::read(draft.package, "problem.yaml")?;
    let format = match settings.text("problem_format_version")?.as_deref() {
        None | Some("legacy" | "legacy-icpc") => "kattis-legacy",
        Some("2023-07-draft" | "2023-07" | "draft") => "kattis-2023-07-draft",
        Some("2025-09") => "kattis-2025-09",
        Some(other) => {
            let error = settings
                .error("problem_format_version", &format!("is {other:?}, which is unknown"));
            return Err(error.help("jurykit reads legacy, 2023-07-draft and 2025-09".to_owned()));
        }
    };
    let words = [settings.words("type")?, settings.words("validation")?].into_iter().flatten();
    let words: Vec<String> = words.flatten().collect();
    let says = |word: &str| words.iter().any(|other| other == word);
    let kind = Kind {
        legacy: format == "kattis-legacy",
        scoring: says("scoring"),
        interactive: says("interactive"),
        custom: says("custom"),
        checker_scores: says("score"),
        checker_args: settings.words("validator_flags")?.unwrap_or_default(),
    };
    for word in ["multi-pass", "submit-answer"].into_iter().filter(|word| says(word)) {
        draft.drop(
            &format!("type `{word}`"),
            "jurykit runs a solution once on each test, so verdicts will differ",
        );
    }
    read_names(draft, &mut settings);
    read_domjudge(draft)?;
    read_limits(draft, settings.table("limits")?, &kind)?;
    let mut grading = settings.table("grading")?;
    if grading.text("objective")?.is_some_and(|objective| objective == "min") {
        draft.drop("`grading.objective`", "in jurykit a higher score is always better");
    }
    grading.finish(draft, &["show_test_data_groups"]);
    settings.finish(draft, &[]);

    read_statements(draft)?;
    let data = data::read(draft, &kind)?;
    programs::read_checker(draft, &kind, &data)?;
    programs::read_validators(draft, &data)?;
    submissions::read(draft, &kind, &data)?;
    Ok(format)
}

fn read_names(draft: &mut Draft, settings: &mut Settings) {
    draft.about.titles = match settings.take("name") {
        Some(Value::Object(titles)) => {
            titles.into_iter().filter_map(|(code, title)| Some((code, scalar(&title)?))).collect()
        }
        name => {
            name.as_ref().and_then(scalar).map(|title| (String::new(), title)).into_iter().collect()
        }
    };
    let sources = match settings.take("source") {
        Some(Value::Array(sources)) => sources,
        source => source.into_iter().collect(),
    };
    let shown = |source: &Value| match (
        scalar(source).or_else(|| scalar(&source["name"]))?,
        scalar(&source["url"]),
    ) {
        (name, Some(url)) => Some(format!("{name} ({url})")),
        (name, None) => Some(name),
    };
    let sources: Vec<String> = sources.iter().filter_map(shown).collect();
    draft.about.source = (!sources.is_empty()).then(|| sources.join("; "));
}

fn read_domjudge(draft: &mut Draft) -> Result<()> {
    let package = draft.package;
    let seconds = |file, text: &str| {
        let time =
            text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        time.ok_or_else(|| {
            package.error(file, format!("{:?} is not a number of seconds", text.trim()))
        })
    };
    if package.has(".timelimit") {
        draft.about.time_limit = Some(seconds(".timelimit", &package.text(".timelimit")?)?);
    }
    let text = if package.has(DOMJUDGE) { package.text(DOMJUDGE)? } else { String::new() };
    let mut unread = Vec::new();
    for (key, value) in text
        .lines()
        .filter(|line| !line.starts_with([';', '#']))
        .filter_map(|line| line.split_once('='))
    {
        match (key.trim(), value.trim().trim_matches(['"', '\''])) {
            ("timelimit", value) => draft.about.time_limit = Some(seconds(DOMJUDGE, value)?),
            ("name", title) if draft.about.titles.is_empty() => {
                draft.about.titles = [(String::new(), title.to_owned())].into()
            }
            ("name", _) => {}
            (key, _) => unread.push(format!("`{key}`")),
        }
    }
    if !unread.is_empty() {
        draft.drop(DOMJUDGE, format!("jurykit has no counterpart of {}", unread.join(", ")));
    }
    Ok(())
}

fn read_limits(draft: &mut Draft, mut limits: Settings, kind: &Kind) -> Result<()> {
    let about = &mut draft.about;
    let time = |seconds: f64| Duration::from_secs_f64(seconds.max(0.0));
    about.time_limit = limits.number("time_limit")?.map(time).or(about.time_limit);
    about.jury_time_limit =
        Some(time(limits.number("validation_time")?.unwrap_or(VALIDATION_SECONDS)));
    let mut multipliers = limits.table("time_multipliers")?;
    let factor = multipliers.number("ac_to_time_limit")?.or(limits.number("time_multiplier")?);
    about.time_factor = factor;
    if kind.legacy && about.time_limit.is_none() {
        about.time_factor.get_or_insert(LEGACY_TIME_FACTOR);
    }
    let bytes = |mebibytes: f64| (mebibytes * MIB as f64) as u64;
    about.memory_limit = Some(bytes(limits.number("memory")?.unwrap_or(MEMORY_MIB)));
    about.output_limit = Some(bytes(limits.number("output")?.unwrap_or(OUTPUT_MIB)));
    multipliers.finish(draft, &[]);
    // The resolution only rounds a limit that is worked out.
    let idle = if draft.about.time_limit.is_some() { &["time_resolution"][..] } else { &[] };
    limits.finish(draft, idle);
    Ok(())
}

fn read_statements(draft: &mut Draft) -> Result<()> {
    let package = draft.package;
    let untitled = draft.about.titles.is_empty();
    for path in ["statement", "problem_statement", ""]
        .into_iter()
        .flat_map(|folder| package.children(folder))
    {
        let (language, extension) = match package::name(path).split('.').collect::<Vec<_>>()[..] {
            ["problem", extension] => ("en", extension),
            ["problem", language, extension] => (language, extension),
            _ => continue,
        };
        if !package.has(path) || !["tex", "md", "html", "pdf"].contains(&extension) {
            continue;
        }
        if untitled && let Some(title) = title(&package.skim(path)) {
            draft.about.titles.insert(language.to_owned(), title.to_owned());
        }
        draft.add_statement(path, language, Content::Copy(path.to_owned()))?;
    }
    Ok(())
}

fn title(tex: &str) -> Option<&str> {
    let rest_of_line = |mark| tex.split_once(mark)?.1.lines().next();
    let marked_up = || Some(rest_of_line(r"\problemname{")?.rsplit_once('}')?.0);
    rest_of_line("%% plainproblemname:")
        .or_else(marked_up)
        .map(str::trim)
        .filter(|title| !title.is_empty())
}
