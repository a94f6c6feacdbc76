//! Function graders: the jury's code that a solution is built into.

use std::path::{Path, PathBuf};

use crate::manifest::Manifest;
use crate::test_list::check_name;
use crate::toml_file::TomlFile;
use crate::{Result, files};

/// The jury's code that calls the functions of a solution, in one language.
#[derive(Clone, Debug)]
pub struct Grader {
    /// The language's id, such as `cpp`.
    pub language: String,
    /// The source where the program starts, and then its headers and modules.
    pub files: Vec<PathBuf>,
    /// What contestants get in place of `files`, in the same order. It may be nothing.
    pub public: Vec<PathBuf>,
    /// The name, without an extension, under which the grader looks for the solution.
    pub solution_name: String,
}

pub(crate) fn read(file: &TomlFile, manifest: &Manifest) -> Result<Vec<Grader>> {
    let mut graders = Vec::new();
    for (language, entry) in &manifest.graders {
        let keys = |key| ["graders", language, key];
        let existing = |key, paths: &[String]| -> Result<Vec<PathBuf>> {
            paths.iter().map(|path| existing_file(file, &keys(key), path)).collect()
        };
        if entry.files.is_empty() {
            return Err(file.error(&keys("files"), "name the grader's source, then its headers"));
        }
        let solution_name = entry.solution_name.as_deref().unwrap_or("solution");
        check_name(solution_name).map_err(|error| file.error(&keys("solution-name"), error))?;
        let first = Path::new(&entry.files[0]);

        if files::stem(first) == solution_name && !files::is_header(first) {
            let message = format!("the grader and the solution are both named `{solution_name}`");
            let help = "rename the grader's file, or change `solution-name`".to_owned();
            return Err(file.error(&keys("files"), message).help(help));
        }
        graders.push(Grader {
            language: language.clone(),
            files: existing("files", &entry.files)?,
            public: existing("public", &entry.public)?,
            solution_name: solution_name.to_owned(),
        });
    }
    Ok(graders)
}

fn existing_file(file: &TomlFile, keys: &[&str], path: &str) -> Result<PathBuf> {
    let found = file.existing(keys, path)?;
    if !found.is_file() {
        let error = file.error(keys, format!("`{path}` is not a file"));
        return Err(error.help("name the grader's files one by one".to_owned()));
    }
    Ok(found)
}
