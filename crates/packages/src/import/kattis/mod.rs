//! Reads a Kattis package in any of its three versions, with DOMjudge's additions.
//!
//! Real packages mix the versions' names for folders and keys, so all are read in each. The version
//! decides only defaults, and what the folders of submissions mean.

mod checker;
mod checks;
mod constants;
mod data;
mod domjudge;
mod folder;
mod generated;
mod generators_yaml;
mod include;
mod kind;
mod limits;
mod newer_scoring;
mod older_scoring;
mod outputs;
mod programs;
mod scripts;
mod submissions;
mod tree;
mod unread_scores;

use jurykit_problem::Result;
use serde_json::Value;

use super::draft::Draft;
use super::package::{self, Package};
use super::report::Report;
use super::settings::{Settings, one_or_several, scalar};
use super::{attachments, foreign};
use constants::Constants;
use generated::Pending;
use kind::Kind;

const SETTINGS: &str = "problem.yaml";

pub(super) fn recognises(package: &Package) -> bool {
    package.has(SETTINGS) || package.has(domjudge::SETTINGS) || package.has_folder("data/secret")
}

pub(super) fn read(package: &mut Package) -> Result<Draft<'_>> {
    let mut settings = Settings::read(package, SETTINGS)?;
    let format = read_version(&mut settings)?;
    let mut report = Report::default();
    let mut kind = Kind::read(&mut settings, format, &mut report)?;

    // First the package is brought to the form in which a judge would see it.
    let constants = Constants::read(&mut settings)?;
    let pending = generated::expand(package, &constants, &mut report)?;
    constants.apply(package)?;
    programs::rename_python_scripts(package);
    if !kind.scoring {
        unread_scores::rename_files(package, &mut report)?;
    }

    let mut draft = Draft::new(package, format, report);
    read_names(&mut draft, &mut settings);
    domjudge::read(&mut draft, &mut kind)?;
    limits::read(&mut draft, settings.table("limits")?, &mut kind)?;
    include::read(&mut draft)?;
    report_lost_keys(&mut draft, &mut settings, &kind)?;
    settings.finish(&mut draft.report, &[]);
    read_statements(&mut draft)?;
    read_tests_and_programs(&mut draft, &kind, &pending)?;
    attachments::read(&mut draft)?;
    report_lost_files(&mut draft);
    Ok(draft)
}

fn read_version(settings: &mut Settings) -> Result<&'static str> {
    match settings.text("problem_format_version")?.as_deref() {
        None | Some("legacy" | "legacy-icpc") => Ok("kattis-legacy"),
        Some("2023-07-draft" | "2023-07" | "draft") => Ok("kattis-2023-07-draft"),
        Some("2025-09") => Ok("kattis-2025-09"),
        Some(other) => {
            let error = settings
                .error("problem_format_version", &format!("is {other:?}, which is unknown"));
            Err(error.help("jurykit reads legacy, 2023-07-draft and 2025-09".to_owned()))
        }
    }
}

fn read_tests_and_programs(draft: &mut Draft, kind: &Kind, pending: &Pending) -> Result<()> {
    let validators = &programs::read_validators(draft)?;
    let generated = &pending.add_generators(draft)?;
    let root = folder::Reader { draft, kind, validators, generated }.read_root()?;
    let overrides = checker::read(draft, kind, &root.tests())?;
    draft.set_delivery(kind.delivery);
    let groups = data::read(draft, kind, &root, overrides)?;
    checks::read(draft)?;
    let new_paths = submissions::read(draft, kind, &groups)?;

    // BAPCtools gives the tests of an interactive or multi-pass problem empty answers.
    let makers: Vec<_> = pending.answer_makers.iter().collect();
    match makers[..] {
        _ if !kind.compares_outputs() => {}
        [] | [None] => {}
        [Some(path)] if new_paths.contains_key(path) => {
            draft.reference = Some(new_paths[path].clone())
        }
        _ => {
            let why =
                "its answers are not all made by one accepted submission that jurykit can run";
            draft.report.lose(generated::FILE, format!("{why}; {}", generated::ADVICE));
        }
    }
    draft.choose_reference();
    Ok(())
}

/// The keys of `problem.yaml` that bear on judging, and that jurykit has no counterpart of.
fn report_lost_keys(draft: &mut Draft, settings: &mut Settings, kind: &Kind) -> Result<()> {
    if let Some(languages) = settings.words("languages")?
        && languages != ["all"]
        && !include::allows_only(draft, &languages)
    {
        draft.report.lose("`languages`", "jurykit judges a solution in any language");
    }
    let report = &mut draft.report;
    let answers_are_outputs = settings.text("ans_is_output")?.is_none_or(|flag| flag != "false");
    if !answers_are_outputs && kind.compares_outputs() {
        report.lose("`ans_is_output`", "in jurykit the checker must accept each test's answer");
    }
    match settings.text("allow_file_writing")?.map(|flag| flag.to_lowercase()).as_deref() {
        None => {}
        Some("false" | "no" | "off") => {
            report.warn("`allow_file_writing`", "jurykit always lets a solution write files");
        }
        Some(_) => report.lose(
            "`allow_file_writing`",
            "here a solution may make no folders, and its files must fit the output limit",
        ),
    }
    for table_key in ["grading", "scoring"] {
        let mut table = settings.table(table_key)?;
        if table.text("objective")?.is_some_and(|objective| objective == "min") && kind.scoring {
            let why = "in jurykit a higher score is always better";
            report.lose(&format!("`{table_key}.objective`"), why);
        }
        for key in ["accept_score", "reject_score", "range", "on_reject"] {
            if table.take(key).is_some() && kind.scoring {
                let why = "this key is deprecated; move it to `data/testdata.yaml`";
                report.lose(&format!("`{table_key}.{key}`"), why);
            }
        }
        table.finish(report, &["show_test_data_groups"]);
    }
    Ok(())
}

fn report_lost_files(draft: &mut Draft) {
    let package = draft.package;
    if package.has_folder("static_validator") {
        package.dismiss("static_validator");
        draft.report.lose("static_validator/", "jurykit does not judge a solution by its source");
    }
    // Other judges have a `problem.yaml` too.
    if draft.tests.is_empty() {
        foreign::report_layout(draft);
    }
    data::report_orphans(draft);
    draft.report_unreadable(is_needed_for_judging);
}

fn is_needed_for_judging(path: &str) -> bool {
    let (_, extension) = package::stem_and_extension(path);
    let parts: Vec<&str> = path.split('/').collect();
    match parts[..] {
        [SETTINGS | domjudge::SETTINGS | domjudge::TIME_LIMIT | "data"] => true,
        ["output_validator" | "output_validators" | "include", ..] => true,
        ["data", "test_group.yaml" | "testdata.yaml"] => true,
        // A link with no extension may stand for a folder of tests.
        ["data", "sample" | "secret", ..] => {
            ["in", "ans", "yaml", "files", ""].contains(&extension)
        }
        _ => false,
    }
}

fn read_names(draft: &mut Draft, settings: &mut Settings) {
    match settings.take("name") {
        Some(Value::Object(titles)) => {
            for (language, title) in titles {
                draft.about.titles.extend(scalar(&title).map(|title| (language, title)));
            }
        }
        Some(Value::String(title)) => draft.about.set_title(&title),
        _ => {}
    }
    let value = settings.take("source").unwrap_or_default();
    let sources: Vec<String> = one_or_several(&value).iter().filter_map(source_in_words).collect();
    draft.about.source = (!sources.is_empty()).then(|| sources.join("; "));
}

/// A problem's source, such as a contest, is a name or a table with a name and an address.
fn source_in_words(source: &Value) -> Option<String> {
    let name = scalar(source).or_else(|| scalar(&source["name"]))?;
    Some(match scalar(&source["url"]) {
        Some(url) => format!("{name} ({url})"),
        None => name,
    })
}

fn read_statements(draft: &mut Draft) -> Result<()> {
    let package = draft.package;
    let untitled = draft.about.titles.is_empty();
    let folders = ["statement", "problem_statement", ""];
    for path in folders.into_iter().flat_map(|folder| package.children(folder)) {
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
        draft.copy_statement(path, language)?;
    }
    Ok(())
}

fn title(tex: &str) -> Option<&str> {
    let rest_of_line = |mark| tex.split_once(mark)?.1.lines().next();
    let marked_up = || Some(rest_of_line(r"\problemname{")?.rsplit_once('}')?.0);
    let title = rest_of_line("%% plainproblemname:").or_else(marked_up)?.trim();
    (!title.is_empty()).then_some(title)
}
