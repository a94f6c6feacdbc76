//! Reads a task folder of TPS, the Task Preparation System of the IOI.

mod gen_data;
mod public;
mod solutions;
mod subtasks;
mod task;
mod testcases;

use std::time::Duration;

use jurykit_problem::{Delivery, Result};

use super::cms::programs;
use super::draft::{Checker, Draft, mebibytes};
use super::graders;
use super::package::{Package, join, name};
use super::report::Report;
use task::{Kind, SETTINGS, Task, read_json};

/// The folders of `grader/`, one for each language.
const GRADER_FOLDERS: [&str; 5] = ["cpp", "java", "pas", "py", "go"];
/// TPS sets no limit on generators and validators.
const JURY_TIME_LIMIT: Duration = Duration::from_secs(60);

pub(super) fn recognises(package: &Package) -> bool {
    package.has(SETTINGS) && package.has(subtasks::FILE)
}

pub(super) fn read(package: &mut Package) -> Result<Draft<'_>> {
    let task: Task = read_json(package, SETTINGS)?;
    let mut report = Report::default();

    // First the package gets the files that TPS's scripts would make.
    let handed_out = public::make(package, &task, &mut report)?;
    let plan = testcases::plan(package, &task, &mut report)?;
    programs::define_eval(package, &["grader", "solution"], &mut report)?;

    let mut draft = Draft::new(package, "tps", report);
    read_limits(&mut draft, &task)?;
    read_graders(&mut draft, &task)?;
    read_judging(&mut draft, &task)?;
    read_statements(&mut draft)?;
    public::attach(&mut draft, &handed_out)?;
    let members = testcases::add(&mut draft, &plan)?;
    let groups = subtasks::read(&mut draft, &members)?;
    solutions::read(&mut draft, &groups)?;

    // These are TPS itself, and what it leaves behind.
    let paths = draft.package.below("").filter(|path| name(path) == "Makefile");
    paths.chain(["scripts", "sandbox", "logs"]).for_each(|path| draft.package.dismiss(path));
    draft.report_unreadable(is_needed_for_judging);
    Ok(draft)
}

fn is_needed_for_judging(path: &str) -> bool {
    let folder = path.split('/').next().unwrap_or_default();
    ["gen", "grader", "checker"].contains(&folder) && name(path) != "Makefile"
}

fn read_limits(draft: &mut Draft, task: &Task) -> Result<()> {
    let time_limit = task.time_limit.map(Duration::try_from_secs_f64).transpose();
    let about = &mut draft.about;
    about.time_limit = time_limit
        .map_err(|_| draft.package.error(SETTINGS, "`time_limit` is not a number of seconds"))?;
    about.jury_time_limit = Some(JURY_TIME_LIMIT.max(about.time_limit.unwrap_or_default()));
    about.memory_limit = task.memory_limit.map(mebibytes);
    about.set_title(task.title.as_ref().unwrap_or(&task.name));
    Ok(())
}

fn read_graders(draft: &mut Draft, task: &Task) -> Result<()> {
    if !task.has_grader.unwrap_or(task.kind != Kind::OutputOnly) {
        return Ok(());
    }
    let is_part = |path: &&str| task.is_part_of_grader(path);
    for folder in GRADER_FOLDERS {
        let paths: Vec<&str> =
            draft.package.below(&join("grader", folder)).filter(is_part).collect();
        graders::add(draft, &paths, &[&task.name])?;
    }
    if draft.graders.is_empty() {
        let why = "it calls for a grader, but the package has none in a built-in language";
        draft.report.lose(SETTINGS, why);
    }
    Ok(())
}

fn read_judging(draft: &mut Draft, task: &Task) -> Result<()> {
    let is_communication = task.kind == Kind::Communication;
    let has_checker = task.has_checker.unwrap_or(!is_communication);
    if task.has_manager.unwrap_or(is_communication) {
        programs::read_manager(draft, &["grader/manager"], task.num_processes.unwrap_or(1.0))?;
        if has_checker {
            let why = "its checker judges what the manager prints, and a manager here must print \
                       the score itself";
            draft.report.lose("`has_checker`", why);
        }
        report_fifos(draft, task);
        return Ok(());
    }
    draft.checker = Checker::Standard(programs::WHITE_DIFF);
    if has_checker {
        programs::read_checker(draft, &["checker/checker"])?;
    }
    match task.kind {
        Kind::OutputOnly => draft.set_delivery(Delivery::OutputOnly),
        Kind::TwoSteps => {
            let why = "its grader runs as two processes with a pipe between them, and passes here \
                       run one after another";
            draft.report.lose("the type `TwoSteps`", why);
        }
        Kind::Batch | Kind::Communication => {}
    }
    Ok(())
}

/// Nothing in `problem.json` says how a grader reaches the manager, so its source has to tell.
fn report_fifos(draft: &mut Draft, task: &Task) {
    let path = format!("grader/cpp/{}.cpp", task.grader_name());
    let text = draft.package.skim(&path);
    // A lone argument is the number of the process.
    if text.contains("argv[1]") && text.contains("argv[2]") {
        draft.report.lose(&path, programs::USES_FIFOS);
    }
}

/// TPS does not record a statement's language, and the IOI's is English.
fn read_statements(draft: &mut Draft) -> Result<()> {
    const MARKDOWN: &str = "statement/index.md";
    let package = draft.package;
    if package.has(MARKDOWN) {
        let text = package.text(MARKDOWN)?;
        // The manifest has the title.
        let after_title = text.strip_prefix("# ").and_then(|rest| rest.split_once('\n'));
        let body = after_title.map_or(text.as_str(), |(_, body)| body.trim_start());
        draft.add_statement(MARKDOWN, "en", body)?;
    }
    let pdfs: Vec<&str> = package.below("statement").filter(|it| it.ends_with(".pdf")).collect();
    if let [pdf] = pdfs[..]
        && !package.is_taken(pdf)
    {
        draft.copy_statement(pdf, "en")?;
    }
    Ok(())
}
