//! Programs as CMS builds and calls them. TPS prepares tasks for CMS, so its reader uses this too.

use jurykit_checkers::{Standard, Testlib};
use jurykit_problem::{Protocol, Result};

use crate::import::content::with_macros;
use crate::import::draft::{Checker, Draft, Program};
use crate::import::own_export;
use crate::import::package::{Package, join, name, parent, stem_and_extension};
use crate::import::report::{NOT_BUILT_IN, Report, SEED_IN_COMMAND};
use crate::import::sources::is_header;
use crate::import::test_list::{Call, Input};

/// How CMS compares outputs when a task has no checker: line by line, whatever the spaces.
pub(crate) const WHITE_DIFF: Standard = Standard::Testlib(Testlib::Lcmp);
pub(crate) const USES_FIFOS: &str = "the solution talks to the manager through FIFOs that its \
    arguments \
    name (`fifo_io`), and here it has only its standard streams";

/// CMS defines `EVAL` for solutions and graders. Those below `folders` that ask for it get it.
pub(crate) fn define_eval(
    package: &mut Package,
    folders: &[&str],
    report: &mut Report,
) -> Result<()> {
    let asks = |path: &&str| {
        let is_condition = |line: &str| line.trim_start().starts_with('#') && line.contains("if");
        ["c", "cc", "cpp", "cxx"].contains(&stem_and_extension(path).1)
            && package.skim(path).lines().any(|line| is_condition(line) && line.contains("EVAL"))
    };
    let paths = folders.iter().flat_map(|folder| package.below(folder)).filter(asks);
    for path in paths.map(str::to_owned).collect::<Vec<_>>() {
        package.write(&path, &with_macros(package.peek(&path), &["EVAL".to_owned()]))?;
        report.warn(&path, "it now starts by defining `EVAL`, as CMS's compiler does");
    }
    Ok(())
}

/// The first source, in a language that is built in, at one of these paths less its extension.
pub(crate) fn find_source<'p>(draft: &Draft<'p>, bases: &[&str]) -> Option<&'p str> {
    bases.iter().find_map(|base| {
        let is_it = |path: &&str| stem_and_extension(path).0 == name(base) && draft.can_build(path);
        draft.package.children(parent(base)).into_iter().find(is_it)
    })
}

/// Copies a source into `folder`, with the sources beside it and the headers below it, which it may
/// use. Returns its new path.
pub(crate) fn copy_with_neighbours(
    draft: &mut Draft,
    source: &str,
    folder: &str,
) -> Result<String> {
    let home = parent(source);
    for path in draft.package.below(home) {
        if is_header(path) || (parent(path) == home && draft.can_build(path)) {
            draft.copy_as(path, &join(folder, &path[home.len() + 1..]))?;
        }
    }
    draft.copy(source, folder)
}

/// Takes the source at one of `bases` as the checker.
pub(crate) fn read_checker(draft: &mut Draft, bases: &[&str]) -> Result<()> {
    if let Some(source) = find_source(draft, bases)
        && let Some(standard) = own_export::standard_checker(draft.package, source)
    {
        bases.iter().for_each(|build| draft.package.dismiss(build));
        draft.checker = Checker::Standard(standard);
    } else if let Some(checker) = copy_judging_program(draft, bases, "checker")? {
        draft.checker = Checker::Program(checker);
    }
    Ok(())
}

/// Takes the source at one of `bases` as the interactor of a task with this many processes.
pub(crate) fn read_manager(draft: &mut Draft, bases: &[&str], processes: f64) -> Result<()> {
    if processes > 1.0 {
        let why = format!("it is {processes}, and a manager here serves one process of a solution");
        draft.report.lose("`num_processes`", why);
    }
    draft.interactor = copy_judging_program(draft, bases, "interactor")?;
    Ok(())
}

fn copy_judging_program(draft: &mut Draft, bases: &[&str], role: &str) -> Result<Option<Program>> {
    let Some(source) = find_source(draft, bases) else {
        draft.report.cannot_judge(bases[0], "it has no source in a language that jurykit knows");
        return Ok(None);
    };
    // A build of it may lie beside it.
    bases.iter().for_each(|base| draft.package.dismiss(base));
    if let Some(why) = opens_data_file(draft, source) {
        draft.report.cannot_judge(source, why);
    }
    Ok(Some(Program::new(copy_with_neighbours(draft, source, role)?, Protocol::Cms)))
}

fn opens_data_file(draft: &Draft, source: &str) -> Option<String> {
    // Names with no extension, such as `data`, are too often ordinary words.
    let is_data =
        |path: &&str| name(path).contains('.') && !is_header(path) && !draft.can_build(path);
    draft.opens_one_of(source, draft.package.below(parent(source)).filter(is_data))
}

/// Where a test's input comes from.
#[derive(Clone)]
pub(crate) enum Origin {
    /// A file of the package.
    File(String),
    /// The name of a generator in `gen/`, and its arguments.
    Command(Vec<String>),
}

/// The input of the test named `test`. An input that cannot be had is reported as lost.
pub(crate) fn input(draft: &mut Draft, test: &str, origin: Origin) -> Result<Option<Input>> {
    let words = match origin {
        Origin::File(path) if draft.package.has(&path) => return Ok(Some(Input::File(path))),
        Origin::File(path) => {
            draft.report.lose(&path, "the package lacks this input");
            return Ok(None);
        }
        Origin::Command(words) => words,
    };
    let generator = &words[0];
    let mut obstacle = None;
    if words.iter().any(|word| word.contains("{seed}")) {
        obstacle = Some(SEED_IN_COMMAND.to_owned());
    } else if !draft.generators.contains_key(generator) {
        obstacle = add_generator(draft, generator)?;
    }
    if let Some(why) = obstacle {
        draft.report.lose(&format!("test {test}"), why);
        return Ok(None);
    }
    Ok(Some(Input::Generated(Call { run: words, ..Call::default() })))
}

/// Returns why it cannot be run, if it cannot.
fn add_generator(draft: &mut Draft, generator: &str) -> Result<Option<String>> {
    let Some(source) = find_source(draft, &[&join("gen", generator)]) else {
        return Ok(Some(format!(
            "its generator `{generator}` has no source in a built-in language"
        )));
    };
    if let Some(why) = opens_data_file(draft, source) {
        return Ok(Some(format!("its generator is `{generator}`, but {why}")));
    }
    let copy = copy_with_neighbours(draft, source, "generators")?;
    draft.generators.insert(generator.to_owned(), copy);
    Ok(None)
}

/// Copies a solution, and returns its new path if it can be run.
pub(crate) fn copy_solution(draft: &mut Draft, path: &str) -> Result<Option<String>> {
    let copy = draft.copy(path, "solutions")?;
    if !draft.can_build(path) {
        draft.report.not_listed(path, NOT_BUILT_IN);
        return Ok(None);
    }
    Ok(Some(copy))
}
