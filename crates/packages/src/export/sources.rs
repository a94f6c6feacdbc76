//! Makes a source stand alone, as judges and converters copy one file of a program.

use std::fs;
use std::path::{Path, PathBuf};

use jurykit_checkers::text;
use jurykit_engine::grader_with_files;
use jurykit_problem::units::{MIB, show_bytes};
use jurykit_problem::{Error, Problem, Result};
use jurykit_runner::{Languages, Links, ProgramFiles, Source, Syntax};

/// Far above any judge's limit on a source. Headers that include each other twice soon reach it.
const MAX_BUNDLE: u64 = 8 * MIB;
/// How deep headers may nest, so that bundling them cannot overflow the stack.
const MAX_DEPTH: usize = 64;

/// Reads a problem's sources as their compilers get them.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub languages: &'a Languages,
    pub problem: &'a Problem,
}

impl Sources<'_> {
    /// That of a source, or of a folder's main source.
    pub fn syntax_of(&self, program: &Path) -> Syntax {
        let own = self.own_files(program).unwrap_or_default();
        self.languages.syntax_of(own.first().map_or(program, PathBuf::as_path))
    }

    /// Whether a file is compiled by itself, unlike a header.
    pub fn is_source(&self, path: impl AsRef<Path>) -> bool {
        self.languages.of(path.as_ref()).is_some()
    }

    /// The files of a source or a folder. A listed solution comes with its grader.
    pub fn files_of(&self, program: &Path) -> Result<ProgramFiles> {
        let mut graders = Vec::new();
        if self.problem.solutions.iter().any(|solution| solution.source == program) {
            graders.extend(self.problem.graders.iter().map(|it| grader_with_files(it, &it.files)));
        }
        ProgramFiles::list(program, &graders, Links::Follow, self.languages)
            .map_err(|error| Error::new(program, error.to_string()))
    }

    /// A program's files without its grader, the main source first.
    fn own_files(&self, program: &Path) -> Result<Vec<PathBuf>> {
        if !program.is_dir() {
            return Ok(vec![program.to_owned()]);
        }
        Ok(self.files_of(program)?.own.into_iter().map(|file| file.path).collect())
    }

    /// The files of a program and of its grader end to end, to search in.
    pub fn all_texts(&self, program: &Path) -> Result<String> {
        let mut texts = String::new();
        for file in self.files_of(program)?.iter() {
            texts += &String::from_utf8_lossy(&self.text_of(&file.path)?);
        }
        Ok(texts)
    }

    /// A source or a folder as one file, with its own headers or modules written into it. The
    /// header `keep` and a grader's files are not.
    pub fn bundle(&self, program: &Path, keep: Option<&str>) -> Result<Vec<u8>> {
        let mut own = self.own_files(program)?;
        own.retain(|file| self.is_source(file) || file == program);
        let mut bundle = self.new_bundle(program, keep);
        match self.syntax_of(program) {
            Syntax::C | Syntax::Cpp => bundle.add_c_sources(&own)?,
            Syntax::Python => bundle.add_python(&own[0], None)?,
            _ if own.len() > 1 => {
                return Err(Error::new(program, "its sources cannot be made one file"));
            }
            Syntax::Rust | Syntax::Java | Syntax::Other => return self.read(&own[0]),
        }
        Ok(bundle.text)
    }

    fn new_bundle(&self, program: &Path, keep: Option<&str>) -> Bundle<'_> {
        let graders_files = self.files_of(program).map(|files| files.grader).unwrap_or_default();
        let mut kept: Vec<String> = graders_files.into_iter().map(|file| file.name).collect();
        kept.extend(keep.map(str::to_owned));
        Bundle {
            sources: *self,
            program: program.to_owned(),
            kept,
            open: Vec::new(),
            once: Vec::new(),
            entered: Vec::new(),
            text: Vec::new(),
        }
    }

    /// Whether a judge can build a program from its files as they are. It compiles every source in
    /// C or C++ by itself, perhaps only those at the top, and has no shared folders.
    pub fn is_portable(&self, files: &ProgramFiles) -> Result<bool> {
        let is_c = matches!(self.syntax_of(&files.path), Syntax::C | Syntax::Cpp);
        let is_graders = |name: &str| files.grader.iter().any(|file| file.name == name);
        for file in &files.own {
            let text = self.text_of(&file.path)?;
            let mut needed = included_files(&text);
            if is_c && needed.iter().any(|name| self.is_source(name)) {
                return Ok(false);
            }
            if is_c && file.name.contains('/') && self.is_source(&file.name) {
                return Ok(false);
            }
            let text = String::from_utf8_lossy(&text);
            needed.extend(text.lines().flat_map(imported).map(|module| format!("{module}.py")));
            let is_elsewhere = |name: &String| {
                let is_beside = files.path.is_dir() && file.path.with_file_name(name).is_file();
                !is_beside && !is_graders(name) && self.find(name, &file.path).is_some()
            };
            if needed.iter().any(is_elsewhere) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Where the header is that a bundle names and does not hold.
    pub fn kept_header(&self, bundle: &[u8], name: &str, source: &Path) -> Option<PathBuf> {
        let is_named = text::lines(bundle).any(|line| included(line) == Some(name));
        if is_named { self.find(name, self.own_files(source).ok()?.first()?) } else { None }
    }

    /// A source in UTF-8.
    pub fn text_of(&self, path: &Path) -> Result<Vec<u8>> {
        let source = Source::read(path, self.languages);
        Ok(source.map_err(|error| Error::new(path, error.to_string()))?.text)
    }

    /// A source with LF after each line.
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let mut with_lf = Vec::new();
        for line in text::lines(&self.text_of(path)?) {
            with_lf.extend(line);
            with_lf.push(b'\n');
        }
        Ok(with_lf)
    }

    /// Looks for a header or a module beside a source, and then in the shared folders.
    fn find(&self, name: &str, beside: &Path) -> Option<PathBuf> {
        let folders =
            beside.parent().into_iter().chain(self.problem.include.iter().map(PathBuf::as_path));
        let path = folders.map(|folder| folder.join(name)).find(|path| path.is_file())?;
        fs::canonicalize(path).ok()
    }
}

/// What a source in C or C++ includes.
pub(super) fn included_files(source: &[u8]) -> Vec<String> {
    text::lines(source).filter_map(included).map(str::to_owned).collect()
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
    /// The source or the folder.
    program: PathBuf,
    /// The names of the files that the judge has by itself.
    kept: Vec<String>,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    /// The files that must not be written again.
    once: Vec<PathBuf>,
    /// Every file that has been read.
    entered: Vec<PathBuf>,
    text: Vec<u8>,
}

impl Bundle<'_> {
    fn enter(&mut self, path: &Path) -> Result<Vec<u8>> {
        if self.open.len() == MAX_DEPTH || self.text.len() as u64 > MAX_BUNDLE {
            let limits = format!("{} or {MAX_DEPTH} levels", show_bytes(MAX_BUNDLE));
            let why =
                format!("with all the files that it includes, it is over the limit of {limits}");
            return Err(Error::new(&self.open[0], why));
        }
        self.open.push(real_path(path));
        self.entered.push(real_path(path));
        self.sources.read(path)
    }

    fn is_wanted(&self, path: &PathBuf) -> bool {
        !self.open.contains(path) && !self.once.contains(path)
    }

    /// Looks for a file that is to be written in, at the top of a program's folder too.
    fn find(&self, name: &str, beside: &Path) -> Option<PathBuf> {
        if self.kept.iter().any(|kept| kept == name) {
            return None;
        }
        let at_top = Some(self.program.join(name)).filter(|path| path.is_file());
        self.sources.find(name, beside).or(at_top.as_deref().map(real_path))
    }

    /// Joins sources that were compiled apart. A header that they share need have no guard.
    fn add_c_sources(&mut self, sources: &[PathBuf]) -> Result<()> {
        for source in sources {
            if self.is_wanted(&real_path(source)) {
                self.add_c(source)?;
            }
            self.once.append(&mut self.entered);
        }
        Ok(())
    }

    fn add_c(&mut self, path: &Path) -> Result<()> {
        for line in text::lines(&self.enter(path)?) {
            match included(line).and_then(|name| self.find(name, path)) {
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
                let why =
                    format!("it imports the package `{name}`, and only modules can be exported");
                return Err(Error::new(path, why).help(format!("make it one module, {name}.py")));
            }
            if let Some(found) = self.find(&format!("{name}.py"), path)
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

fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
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
