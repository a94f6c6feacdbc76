//! Kattis's programs, each a file or a folder.

use jurykit_checkers::Protocol;
use jurykit_problem::Result;
use jurykit_runner::Syntax;
use jurykit_text::without_mark;

use super::scripts::{self, Recipe};
use crate::import::content::Content;
use crate::import::draft::{Draft, Program};
use crate::import::package::{self, Package, join, stem_and_extension};

const SCRIPTS: [&str; 2] = ["build", "run"];

/// A program as the package has it.
pub struct Packed<'p> {
    /// Its file or its folder.
    pub path: &'p str,
    /// The source that starts it, if there is one.
    pub source: Option<&'p str>,
    /// Why jurykit cannot run it as the judge does, if it cannot.
    pub obstacle: Option<String>,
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
            return Packed {
                path,
                source: Some(path),
                obstacle,
                macros: Vec::new(),
                most_args: None,
            };
        }
        let mut sources: Vec<&str> = package.below(path).filter(|it| draft.can_build(it)).collect();
        let scripts = SCRIPTS.map(|script| package.skim(&join(path, script))).join("\n");
        let (recipe, in_scripts) = match scripts::read(&scripts, &sources) {
            Ok(recipe) => (recipe, None),
            Err(line) => {
                let why = format!(
                    "its `build` or `run` script does more than compile and start one source: {line:.80}"
                );
                (Recipe::default(), Some(why))
            }
        };
        if !recipe.sources.is_empty() {
            sources = recipe.sources;
        }
        let source = entry(draft, &sources, stated);
        let in_source = match source {
            Ok(source) => {
                let others = package.below(path).filter(|file| !is_script(path, file));
                foreign_language(draft, source).or_else(|| draft.opens_one_of(source, others))
            }
            Err(why) => Some(why.to_owned()),
        };
        let obstacle = in_scripts.or(in_source);
        Packed {
            path,
            source: source.ok(),
            obstacle,
            macros: recipe.macros,
            most_args: recipe.most_args,
        }
    }

    /// Those of the arguments that reach its source.
    pub fn forwarded(&self, args: &[String]) -> Vec<String> {
        args.iter().take(self.most_args.unwrap_or(usize::MAX)).cloned().collect()
    }

    /// Copies its files into `folder`, and returns the new path of its source.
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
            } else if self.obstacle.is_some() || !is_script(self.path, file) {
                draft.add(&wanted, Content::Copy(file.to_owned()));
            }
        }
        Ok(new_source)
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
        let is_header = ["h", "hpp"].contains(&stem_and_extension(self.path).1);
        if !is_header {
            draft.report.warn(self.path, format!("copied but not listed, since {why}"));
        }
        Ok(None)
    }

    /// The source, with the macros of its `build` script defined at the top.
    fn content_of_source(&self, package: &Package, source: &str) -> Content {
        if self.macros.is_empty() {
            return Content::Copy(source.to_owned());
        }
        let mut text = Vec::new();
        for definition in &self.macros {
            let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
            text.extend(format!("#define {name} {value}\n").bytes());
        }
        text.extend(without_mark(package.peek(source)));
        Content::Made(text)
    }
}

fn is_script(program: &str, file: &str) -> bool {
    SCRIPTS.iter().any(|script| file == join(program, script))
}

/// A `run` script in Python is the program itself, so it gets the name that says so.
pub fn rename_python_scripts(package: &mut Package) {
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
        return Some("its language is not built in".to_owned());
    }
    let is_python_2 = shebang(draft.package, source).contains("python2");
    is_python_2.then(|| "Python 2 is not built in".to_owned())
}

/// The source that starts a program, or why there is none that jurykit can run.
fn entry<'p>(
    draft: &Draft,
    sources: &[&'p str],
    stated: Option<&str>,
) -> std::result::Result<&'p str, &'static str> {
    if needs_linking(draft, sources) {
        return Err(
            "it links several sources, and a jurykit program is one source that includes the rest",
        );
    }
    match sources {
        [] => Err("its language is not built in"),
        [only] => Ok(only),
        _ => named(sources, stated.as_slice())
            .or_else(|| named(sources, &["__main__"]))
            .or_else(|| named(sources, &["main", "Main"]))
            .or_else(|| only_one_with_main(draft, sources))
            .ok_or("it is unclear which of its sources starts it"),
    }
}

/// Whether several of the sources are C or C++ that no other source includes.
fn needs_linking(draft: &Draft, sources: &[&str]) -> bool {
    let is_included = |source: &str| {
        let end_of_include = format!("{}\"", package::name(source));
        sources.iter().any(|other| draft.package.skim(other).contains(&end_of_include))
    };
    let is_compiled_apart = |source: &str| {
        matches!(draft.syntax_of(source), Syntax::C | Syntax::Cpp) && !is_included(source)
    };
    sources.len() > 1 && sources.iter().filter(|source| is_compiled_apart(source)).count() > 1
}

/// The first source that has one of these names, with or without its extension.
fn named<'a>(sources: &[&'a str], names: &[&str]) -> Option<&'a str> {
    sources.iter().copied().find(|source| {
        let (stem, _) = stem_and_extension(source);
        names.contains(&package::name(source)) || names.contains(&stem)
    })
}

fn only_one_with_main<'a>(draft: &Draft, sources: &[&'a str]) -> Option<&'a str> {
    let has_main = |source: &&str| {
        let text = draft.package.skim(source);
        ["main(", "main (", "__main__"].iter().any(|word| text.contains(word))
    };
    let found: Vec<&str> = sources.iter().copied().filter(has_main).collect();
    if let [only] = found[..] { Some(only) } else { None }
}

/// Returns the validators that are now listed, in their order.
pub fn read_validators<'p>(draft: &mut Draft<'p>) -> Result<Vec<Packed<'p>>> {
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
