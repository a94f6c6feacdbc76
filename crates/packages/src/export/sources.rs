//! Makes a source stand alone, as judges and converters copy one file of a program.

use std::fs;
use std::path::{Path, PathBuf};

use jurykit_checkers::{decode, text};
use jurykit_problem::units::{MIB, show_bytes};
use jurykit_problem::{Error, Result, files};

const MAX_BUNDLE: u64 = 8 * MIB;
const MAX_DEPTH: usize = 64;

/// The extension, with one spelling for each of C++ and Python.
pub(super) fn extension(source: &Path) -> &str {
    match source.extension().and_then(|extension| extension.to_str()).unwrap_or_default() {
        "cc" | "cxx" | "c++" | "C" => "cpp",
        "py3" => "py",
        other => other,
    }
}

/// The source with the headers or modules of its own written into it, but for the header `keep`.
pub(super) fn bundle(source: &Path, include: &[PathBuf], keep: Option<&str>) -> Result<Vec<u8>> {
    let mut bundle = Bundle { include, keep, open: Vec::new(), once: Vec::new(), text: Vec::new() };
    match extension(source) {
        "cpp" | "c" => bundle.add_c(source)?,
        "py" => bundle.add_python(source, None)?,
        _ => bundle.text = read(source)?,
    }
    Ok(bundle.text)
}

/// Where the header is that a bundle names and does not hold.
pub(super) fn kept_header(
    bundle: &[u8],
    name: &str,
    source: &Path,
    include: &[PathBuf],
) -> Option<PathBuf> {
    let named = text::lines(bundle).any(|line| included(line) == Some(name));
    find(name, source, include).filter(|_| named)
}

/// A file's bytes, in whatever 8-bit encoding it has, with no byte-order mark and LF after each line.
fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(text::lines(&decode(&files::read(path)?))
        .flat_map(|line| [line, b"\n"])
        .flatten()
        .copied()
        .collect())
}

fn find(name: &str, beside: &Path, include: &[PathBuf]) -> Option<PathBuf> {
    let folders = beside.parent().into_iter().chain(include.iter().map(PathBuf::as_path));
    folders
        .map(|folder| folder.join(name))
        .find(|path| path.is_file())
        .and_then(|path| fs::canonicalize(path).ok())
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
    let list = match line.trim_start().split_once(' ') {
        Some(("import", list)) => list,
        Some(("from", rest)) => rest.split_once(" import").map_or("", |(module, _)| module),
        _ => "",
    };
    list.split(',')
        .filter_map(|item| item.trim_start().split([' ', '.', ';', '#']).next())
        .collect()
}

struct Bundle<'a> {
    include: &'a [PathBuf],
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
        read(path)
    }

    fn is_wanted(&self, path: &PathBuf) -> bool {
        !self.open.contains(path) && !self.once.contains(path)
    }

    fn add_c(&mut self, path: &Path) -> Result<()> {
        for line in text::lines(&self.enter(path)?) {
            let name = included(line).filter(|name| Some(*name) != self.keep);
            match name.and_then(|name| find(name, path, self.include)) {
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
            if find(&format!("{name}/__init__.py"), path, self.include).is_some() {
                let error = Error::new(
                    path,
                    format!("it imports the package `{name}`, which cannot be exported"),
                );
                return Err(error.help(format!("make it one module, {name}.py")));
            }
            if let Some(found) =
                find(&format!("{name}.py"), path, self.include).filter(|it| self.is_wanted(it))
            {
                self.add_python(&found, Some(name))?;
            }
        }
        self.once.extend(self.open.pop());
        if module.is_none() && self.text.is_empty() {
            self.text = source;
            return Ok(());
        }
        let lines =
            text::lines(&source).map(|line| format!("    b\"{}\\n\"\n", line.escape_ascii()));
        let scope = module.map_or("globals()".to_owned(), |name| {
            format!("vars(__import__('sys').modules.setdefault('{name}', type(__import__('sys'))('{name}')))")
        });
        self.text.extend(
            format!("exec(\n    b\"\"\n{}    , {scope})\n", lines.collect::<String>()).bytes(),
        );
        Ok(())
    }
}
