//! Kattis's programs, each a file or a folder.

use jurykit_problem::{Delivery, Protocol, Result};
use jurykit_runner::Syntax;

use super::scripts::{self, Recipe};
use crate::import::content::{Content, with_macros};
use crate::import::draft::{Draft, Program};
use crate::import::package::{self, Package, join};
use crate::import::report::NOT_BUILT_IN;
use crate::import::sources::{is_header, named, only_one_with_main};

const SCRIPTS: [&str; 2] = ["build", "run"];

/// A program as the package has it.
#[derive(Default)]
pub(super) struct Packed<'p> {
    /// Its file or its folder.
    pub path: &'p str,
    /// The source that starts it, if there is one.
    pub source: Option<&'p str>,
    /// Why jurykit cannot run it as the judge does, if it cannot.
    pub obstacle: Option<String>,
    /// The sources that are built together, if there are several. It is then listed as a folder.
    linked: Vec<&'p str>,
    /// What its `build` script defines.
    macros: Vec<String>,
    /// How many arguments its `run` script passes on, if not all.
    pub most_args: Option<usize>,
}

impl<'p> Packed<'p> {
    /// `stated` is the name of the source that starts it, if the package says.
    pub fn read<'d: 'p>(draft: &Draft<'d>, path: &'p str, stated: Option<&str>) -> Packed<'p> {
        let package = draft.package;
        if package.has(path) {
            let obstacle = foreign_language(draft, path);
            return Packed { path, source: Some(path), obstacle, ..Packed::default() };
        }
        let all: Vec<&str> = package.below(path).filter(|it| draft.can_build(it)).collect();
        let scripts = SCRIPTS.map(|script| package.skim(&join(path, script))).join("\n");
        let mut program = Packed { path, ..Packed::default() };
        let recipe = scripts::read(&scripts, &all).unwrap_or_else(|line| {
            let why = "its `build` or `run` script does more than compile and start it";
            program.obstacle = Some(format!("{why}: {line:.80}"));
            Recipe::default()
        });
        program.macros = recipe.macros;
        program.most_args = recipe.most_args;
        let used = if recipe.sources.is_empty() { &all } else { &recipe.sources };
        let obstacle = match program.find_sources(draft, used, stated) {
            Ok(_) if !program.linked.is_empty() && used.len() < all.len() => {
                Some("its script links only some of its sources".to_owned())
            }
            Ok(source) => {
                program.source = Some(source);
                let others = package.below(path).filter(|file| !is_script(path, file));
                foreign_language(draft, source).or_else(|| draft.opens_one_of(source, others))
            }
            Err(why) => Some(why.to_owned()),
        };
        program.obstacle = program.obstacle.or(obstacle);
        program
    }

    /// Returns the source that starts the program, and notes the sources that are linked with it.
    fn find_sources(
        &mut self,
        draft: &Draft,
        sources: &[&'p str],
        stated: Option<&str>,
    ) -> std::result::Result<&'p str, &'static str> {
        let is_submission = self.path.starts_with("submissions/");
        let has_grader = is_submission && !draft.graders.is_empty();
        let source = match entry(draft.package, sources, stated) {
            // The grader starts the program, so any source will do.
            Err(_) if has_grader && !sources.is_empty() => sources[0],
            found => found?,
        };
        // In an output-only problem, a listed folder would be taken for a set of outputs.
        let may_be_folder = !(is_submission && draft.about.delivery == Delivery::OutputOnly);
        let mut linked = sources.to_vec();
        linked.retain(|other| draft.language_of(other) == draft.language_of(source));
        if linked.len() > 1
            && may_be_folder
            && (has_grader || !finds_its_modules(draft, source, stated))
        {
            self.linked = linked;
        }
        Ok(source)
    }

    /// Those of the arguments that reach its source.
    pub fn forwarded(&self, args: &[String]) -> Vec<String> {
        args.iter().take(self.most_args.unwrap_or(usize::MAX)).cloned().collect()
    }

    /// Copies its files into `folder`, and returns the path under which it is listed.
    pub fn copy_into(&self, draft: &mut Draft, folder: &str) -> Result<Option<String>> {
        let package = draft.package;
        if package.has(self.path) {
            return draft.copy(self.path, folder).map(Some);
        }
        let mut new_source = None;
        for file in package.below(self.path) {
            package.take(file)?;
            let wanted = join(folder, &file[self.path.len() + 1..]);
            if Some(file) == self.source {
                new_source = Some(draft.add(&wanted, self.content_of_source(package, file)));
            } else if self.linked.contains(&file) {
                draft.add(&wanted, self.content_of_source(package, file));
            } else if self.obstacle.is_some() || !is_script(self.path, file) {
                draft.add(&wanted, Content::Copy(file.to_owned()));
            }
        }
        Ok(if self.linked.is_empty() { new_source } else { Some(folder.to_owned()) })
    }

    /// Copies it to be one of several programs in `folder`.
    pub fn copy_among(&self, draft: &mut Draft, folder: &str) -> Result<Option<String>> {
        if draft.package.has(self.path) {
            return self.copy_into(draft, folder);
        }
        self.copy_into(draft, &join(folder, package::name(self.path)))
    }

    /// Copies a validator or a solution, and returns its new path if it can be run.
    pub fn copy_optional(&self, draft: &mut Draft, folder: &str) -> Result<Option<String>> {
        let source = self.copy_among(draft, folder)?;
        let Some(why) = &self.obstacle else {
            return Ok(source);
        };
        if !is_header(self.path) {
            draft.report.not_listed(self.path, why);
        }
        Ok(None)
    }

    /// The source, with the macros of its `build` script defined at the top.
    fn content_of_source(&self, package: &Package, source: &str) -> Content {
        if self.macros.is_empty() {
            return Content::Copy(source.to_owned());
        }
        Content::Made(with_macros(package.peek(source), &self.macros))
    }
}

/// Whether naming this source is enough to run its program. It is also the only way to say where
/// one starts.
fn finds_its_modules(draft: &Draft, source: &str, stated: Option<&str>) -> bool {
    match draft.syntax_of(source) {
        Syntax::Python | Syntax::Rust => true,
        Syntax::Java => stated.is_some(),
        Syntax::C | Syntax::Cpp | Syntax::Other => false,
    }
}

fn is_script(program: &str, file: &str) -> bool {
    SCRIPTS.iter().any(|script| file == join(program, script))
}

/// A `run` script in Python is the program itself, so it gets the name that says so.
pub(super) fn rename_python_scripts(package: &mut Package) {
    let scripts = package.below("").filter(|path| path.ends_with("/run"));
    for script in scripts.map(str::to_owned).collect::<Vec<_>>() {
        let source = join(package::parent(&script), "__main__.py");
        let interpreter = shebang(package, &script);
        if (interpreter.contains("python") || interpreter.contains("pypy")) && !package.has(&source)
        {
            package.rename(&script, &source);
        }
    }
}

/// A file's first line, if it names an interpreter.
fn shebang(package: &Package, path: &str) -> String {
    if !package.starts_with(path, b"#!") {
        return String::new();
    }
    package.skim(path).lines().next().unwrap_or_default().to_owned()
}

fn foreign_language(draft: &Draft, source: &str) -> Option<String> {
    if !draft.can_build(source) {
        return Some(NOT_BUILT_IN.to_owned());
    }
    let is_python_2 = shebang(draft.package, source).contains("python2");
    is_python_2.then(|| "Python 2 is not built in".to_owned())
}

/// The source that starts a program, or why there is none that jurykit can run.
fn entry<'p>(
    package: &Package,
    sources: &[&'p str],
    stated: Option<&str>,
) -> std::result::Result<&'p str, &'static str> {
    match sources {
        [] => Err(NOT_BUILT_IN),
        [only] => Ok(only),
        _ => named(sources, stated.as_slice())
            .or_else(|| named(sources, &["__main__", "main", "Main"]))
            .or_else(|| only_one_with_main(package, sources))
            .ok_or("it is unclear which of its sources starts it"),
    }
}

/// Returns the validators that are now listed, in their order.
pub(super) fn read_validators<'p>(draft: &mut Draft<'p>) -> Result<Vec<Packed<'p>>> {
    let package = draft.package;
    let mut listed = Vec::new();
    for folder in ["input_validators", "input_format_validators"] {
        for path in package.children(folder) {
            let validator = Packed::read(draft, path, None);
            if let Some(source) = validator.copy_optional(draft, "validators")? {
                draft.validators.push(Program::new(source, Protocol::Kattis));
                listed.push(validator);
            }
        }
    }
    Ok(listed)
}
