//! Makes a source stand alone, as judges and converters copy one file of a program.

use std::fs;
use std::path::{Path, PathBuf};

use jurykit_checkers::text;
use jurykit_problem::units::{MIB, show_bytes};
use jurykit_problem::{Error, Result};
use jurykit_runner::{Languages, Source, Syntax};

/// Far above any judge's limit on a source. Headers that include each other twice soon reach it.
const MAX_BUNDLE: u64 = 8 * MIB;
/// How deep headers may nest, so that bundling them cannot overflow the stack.
const MAX_DEPTH: usize = 64;

/// Reads a problem's sources as their compilers get them.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub languages: &'a Languages,
    /// The folders of shared headers and modules.
    pub include: &'a [PathBuf],
}

impl Sources<'_> {
    pub fn syntax_of(&self, source: &Path) -> Syntax {
        self.languages.syntax_of(source)
    }

    /// The source with its own headers or modules written into it, but for the header `keep`.
    pub fn bundle(&self, source: &Path, keep: Option<&str>) -> Result<Vec<u8>> {
        let mut bundle =
            Bundle { sources: *self, keep, open: Vec::new(), once: Vec::new(), text: Vec::new() };
        match self.syntax_of(source) {
            Syntax::C | Syntax::Cpp => bundle.add_c(source)?,
            Syntax::Python => bundle.add_python(source, None)?,
            Syntax::Rust | Syntax::Java | Syntax::Other => return self.read(source),
        }
        Ok(bundle.text)
    }

    /// Where the header is that a bundle names and does not hold.
    pub fn kept_header(&self, bundle: &[u8], name: &str, source: &Path) -> Option<PathBuf> {
        let is_named = text::lines(bundle).any(|line| included(line) == Some(name));
        if is_named { self.find(name, source) } else { None }
    }

    /// A source with LF after each line.
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let source = Source::read(path, self.languages)
            .map_err(|error| Error::new(path, error.to_string()))?;
        let mut with_lf = Vec::new();
        for line in text::lines(&source.text) {
            with_lf.extend(line);
            with_lf.push(b'\n');
        }
        Ok(with_lf)
    }

    /// Looks for a header or a module beside a source, and then in the shared folders.
    fn find(&self, name: &str, beside: &Path) -> Option<PathBuf> {
        let folders = beside.parent().into_iter().chain(self.include.iter().map(PathBuf::as_path));
        let path = folders.map(|folder| folder.join(name)).find(|path| path.is_file())?;
        fs::canonicalize(path).ok()
    }
}

fn directive<'a>(line: &'a [u8], name: &str) -> Option<&'a str> {
    // A comment at the line's end need not be UTF-8.
    let line = line.utf8_chunks().next()?.valid();
    Some(line.trim_start().strip_prefix('#')?.trim_start().strip_prefix(name)?.trim_start())
}

fn included(line: &[u8]) -> Option<&str> {
    Some(directive(line, "include")?.strip_prefix(['"', '<'])?.split_once(['"', '>'])?.0)
}

/// The top-level modules that a line of Python imports.
fn imported(line: &str) -> Vec<&str> {
    let code = line.split('#').next().unwrap_or_default();
    // A statement may follow another, or the colon of an `if` or a `try`.
    code.split([';', ':']).flat_map(imported_by_statement).collect()
}

fn imported_by_statement(statement: &str) -> Vec<&str> {
    let list = match statement.trim_start().split_once(' ') {
        Some(("import", list)) => list,
        Some(("from", rest)) => rest.split_once(" import").map_or("", |(module, _)| module),
        _ => "",
    };
    list.split(',').filter_map(|item| item.trim_start().split([' ', '.']).next()).collect()
}

struct Bundle<'a> {
    sources: Sources<'a>,
    keep: Option<&'a str>,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    /// The files that must not be written again.
    once: Vec<PathBuf>,
    text: Vec<u8>,
}

impl Bundle<'_> {
    fn enter(&mut self, path: &Path) -> Result<Vec<u8>> {
        if self.open.len() == MAX_DEPTH || self.text.len() as u64 > MAX_BUNDLE {
            let limits = format!("{} or {MAX_DEPTH} levels", show_bytes(MAX_BUNDLE));
            return Err(Error::new(
                &self.open[0],
                format!("with all that it includes, it is over {limits}"),
            ));
        }
        self.open.push(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()));
        self.sources.read(path)
    }

    fn is_wanted(&self, path: &PathBuf) -> bool {
        !self.open.contains(path) && !self.once.contains(path)
    }

    fn add_c(&mut self, path: &Path) -> Result<()> {
        for line in text::lines(&self.enter(path)?) {
            let name = included(line).filter(|name| Some(*name) != self.keep);
            match name.and_then(|name| self.sources.find(name, path)) {
                Some(header) if self.is_wanted(&header) => self.add_c(&header)?,
                Some(_) => {}
                None if directive(line, "pragma").is_some_and(|rest| rest.starts_with("once")) => {
                    self.once.push(path.to_owned());
                }
                None => self.text.extend([line, b"\n"].concat()),
            }
        }
        self.open.pop();
        Ok(())
    }

    fn add_python(&mut self, path: &Path, module: Option<&str>) -> Result<()> {
        let source = self.enter(path)?;
        for name in String::from_utf8_lossy(&source).lines().flat_map(imported) {
            if self.sources.find(&format!("{name}/__init__.py"), path).is_some() {
                let error = Error::new(
                    path,
                    format!("it imports the package `{name}`, which cannot be exported"),
                );
                return Err(error.help(format!("make it one module, {name}.py")));
            }
            if let Some(found) = self.sources.find(&format!("{name}.py"), path)
                && self.is_wanted(&found)
            {
                self.add_python(&found, Some(name))?;
            }
        }
        self.once.extend(self.open.pop());
        let stands_alone = module.is_none() && self.text.is_empty();
        if stands_alone {
            self.text = source;
        } else {
            self.text.extend(python_exec(&source, module).bytes());
        }
        Ok(())
    }
}

/// A Python statement that runs a source as this module, or else as the main program.
fn python_exec(source: &[u8], module: Option<&str>) -> String {
    let lines = text::lines(source).map(|line| format!("    b\"{}\\n\"\n", line.escape_ascii()));
    let scope = match module {
        None => "globals()".to_owned(),
        Some(name) => {
            let empty_module = format!("type(__import__('sys'))('{name}')");
            format!("vars(__import__('sys').modules.setdefault('{name}', {empty_module}))")
        }
    };
    format!("exec(\n    b\"\"\n{}    , {scope})\n", lines.collect::<String>())
}

#[test]
fn every_import_of_a_line_is_found() {
    for (line, modules) in [
        ("import a, b.c as d  # import e", &["a", "b"][..]),
        ("from a.b import c, d", &["a"]),
        ("import sys; import helper", &["sys", "helper"]),
        ("try: import helper", &["helper"]),
        ("important = 1", &[]),
    ] {
        let found: Vec<_> = imported(line).into_iter().filter(|name| !name.is_empty()).collect();
        assert_eq!(found, modules, "{line}");
    }
}
