//! Reads a CMS task folder in the `italy_yaml` layout.

mod gen_file;
mod packed_grader;
pub(super) mod programs;
mod scores;
mod statements;
mod testcases;

use std::time::Duration;

use jurykit_problem::{Delivery, Protocol, Result};

use super::draft::{Checker, Draft, Program, Solution, mebibytes};
use super::package::{Package, parent, stem_and_extension};
use super::report::{NO_VERDICT, Report};
use super::settings::Settings;
use super::sources::is_header;
use super::verdicts::Expected;
use super::{graders, own_export};
use gen_file::GenFile;

const SETTINGS: &str = "task.yaml";
const CHECKERS: [&str; 2] = ["check/checker", "cor/correttore"];
const MANAGERS: [&str; 2] = ["check/manager", "cor/manager"];
/// The names of the solution that makes the answers.
const MODEL_SOLUTIONS: [&str; 2] = ["sol/solution", "sol/soluzione"];
/// The keys that concern a contest, and not the judging of one solution.
const IGNORED_KEYS: [&str; 8] = [
    "public_testcases",
    "risultati",
    "token_mode",
    "score_mode",
    "score_precision",
    "feedback_level",
    "version",
    "total_value",
];

pub(super) fn recognises(package: &Package) -> bool {
    package.has(SETTINGS)
}

pub(super) fn read(package: &mut Package) -> Result<Draft<'_>> {
    let mut settings = Settings::read(package, SETTINGS)?;
    let mut report = Report::default();
    programs::define_eval(package, &["sol"], &mut report)?;
    let mut draft = Draft::new(package, "cms", report);

    let name = settings.text("name")?.or(settings.text("nome_breve")?);
    let title = settings.text("title")?.or(settings.text("nome")?).or(name.clone());
    draft.about.titles.extend(title.map(|title| (String::new(), title)));
    let seconds = settings.number("time_limit")?.or(settings.number("timeout")?);
    let time_limit = seconds.map(Duration::try_from_secs_f64).transpose();
    draft.about.time_limit =
        time_limit.map_err(|_| settings.error("time_limit", "should be a number of seconds"))?;
    let memory = settings.number("memory_limit")?.or(settings.number("memlimit")?);
    draft.about.memory_limit = memory.map(mebibytes);

    read_task_type(&mut draft, &mut settings, name.as_deref().unwrap_or("solution"))?;
    statements::read(&mut draft, &mut settings)?;
    let gen_file = GenFile::read(draft.package)?;
    let tests = testcases::read(&mut draft, &mut settings, &gen_file)?;
    scores::read(&mut draft, &mut settings, &gen_file, &tests)?;
    read_validators(&mut draft)?;
    read_solutions(&mut draft)?;
    settings.finish(&mut draft.report, &IGNORED_KEYS);
    draft.report_unreadable(|path| ["check", "cor", "input", "output"].contains(&parent(path)));
    Ok(draft)
}

/// As in CMS, `output_only` comes first, then a manager, and any other task is Batch.
fn read_task_type(draft: &mut Draft, settings: &mut Settings, name: &str) -> Result<()> {
    let flag = settings.text("output_only")?.unwrap_or_default().to_lowercase();
    let is_output_only = ["true", "yes", "on"].contains(&flag.as_str());
    let input_file = stream_file(settings, "infile", "input.txt")?;
    let output_file = stream_file(settings, "outfile", "output.txt")?;
    if !is_output_only && has_program(draft.package, &MANAGERS) {
        programs::read_manager(draft, &MANAGERS, settings.number("num_processes")?.unwrap_or(1.0))?;
        let has_stub = read_graders(draft, "stub", name)?;
        if settings.text("user_io")?.map_or(has_stub, |user_io| user_io == "fifo_io") {
            draft.report.lose("`user_io`", programs::USES_FIFOS);
        }
        return Ok(());
    }
    draft.checker = Checker::Standard(programs::WHITE_DIFF);
    if has_program(draft.package, &CHECKERS) {
        programs::read_checker(draft, &CHECKERS)?;
    }
    draft.about.input_file = input_file;
    draft.about.output_file = output_file;
    if is_output_only {
        draft.set_delivery(Delivery::OutputOnly);
        return Ok(());
    }
    read_graders(draft, "grader", name)?;
    for key in ["output_only_testcases", "output_optional_testcases"] {
        if settings.text(key)?.is_some_and(|tests| !tests.is_empty()) {
            let why = "a submission here is a program or outputs, and never both";
            draft.report.lose(&format!("`{key}`"), why);
        }
    }
    Ok(())
}

/// The file that stands in for a standard stream. An empty name means the stream itself.
fn stream_file(settings: &mut Settings, key: &str, default: &str) -> Result<Option<String>> {
    let is_stated = settings.keys().iter().any(|stated| stated == key);
    let name = if is_stated { settings.text(key)? } else { Some(default.to_owned()) };
    Ok(name.filter(|name| !name.is_empty()))
}

/// Whether a build or a source, in any language, lies at one of these paths.
fn has_program(package: &Package, bases: &[&str]) -> bool {
    let without_extension = |path| str::split(path, '.').next().unwrap_or(path);
    let mut paths = bases.iter().flat_map(|base| package.children(parent(base)));
    paths.any(|path| bases.contains(&without_extension(path)))
}

/// Takes the sources in `sol/` with this stem as the graders, and returns whether there are any.
fn read_graders(draft: &mut Draft, stem: &str, solution_name: &str) -> Result<bool> {
    let files = draft.package.children("sol");
    let is_source = |path: &str| stem_and_extension(path).0 == stem && !is_header(path);
    if !files.iter().any(|path| is_source(path)) {
        return Ok(false);
    }
    // CMS counts Pascal's `NAMElib.pas` as a header.
    let is_part = |path: &&str| is_source(path) || is_header(path) || path.ends_with("lib.pas");
    let paths: Vec<&str> = files.into_iter().filter(is_part).collect();
    packed_grader::unpack(draft, &format!("sol/{stem}.py"));
    graders::add(draft, &paths, &[solution_name])?;
    if draft.graders.is_empty() {
        draft.report.lose(&format!("sol/{stem}"), "it has no source in a built-in language");
    }
    Ok(true)
}

/// Lists the validators that a jurykit export leaves at the top.
fn read_validators(draft: &mut Draft) -> Result<()> {
    for path in draft.package.children("") {
        if path.starts_with("validator") && draft.can_build(path) {
            let copy = draft.copy(path, "validators")?;
            draft.validators.push(Program::new(copy, Protocol::Testlib));
        }
    }
    if !draft.validators.is_empty() {
        // They know the groups by names that CMS does not keep.
        draft.groups.iter_mut().for_each(|group| group.validator_args = Some(Vec::new()));
    }
    if let Some(path) = programs::find_source(draft, &["gen/validator", "gen/valida"]) {
        programs::copy_with_neighbours(draft, path, "generators")?;
        draft.report.not_listed(path, "it takes the input as an argument, and not on stdin");
    }
    Ok(())
}

fn read_solutions(draft: &mut Draft) -> Result<()> {
    let package = draft.package;
    let model = programs::find_source(draft, &MODEL_SOLUTIONS);
    for path in package.children("sol") {
        let (stem, _) = stem_and_extension(path);
        let is_for_contestants = stem.starts_with("template") || ["grader", "stub"].contains(&stem);
        if is_header(path) && !package.is_taken(path) {
            draft.copy(path, "solutions")?;
        }
        if package.is_taken(path) || is_for_contestants || !draft.can_build(path) {
            continue;
        }
        let source = draft.copy(path, "solutions")?;
        if Some(path) == model {
            draft.reference = Some(source.clone());
            draft.solutions.push(Solution::right(source));
        } else {
            draft.report.warn(path, NO_VERDICT);
            draft.solutions.push(Solution::new(source, Expected::anything()));
        }
    }
    // A jurykit export says here why the folder exists.
    package.dismiss("sol/README.txt");
    own_export::read_listed_solutions(draft)?;
    if draft.reference.is_none() && draft.lacks_answers() && draft.interactor.is_none() {
        let why = "answers are missing, and there is no `sol/solution` that can make them here";
        draft.report.lose("output/", why);
    }
    Ok(())
}
