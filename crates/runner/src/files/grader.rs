//! A grader, as a build sees it.

use super::folder::ProgramFile;
use std::path::{Path, PathBuf};

/// The jury's code that the solutions of one language are built into.
#[derive(Clone, Debug)]
pub struct Grader {
    /// The language's id.
    pub language: String,
    /// The source where the program starts, and then its headers and modules.
    pub files: Vec<PathBuf>,
    /// The name, without an extension, under which it looks for the solution.
    pub solution_name: String,
}

impl Grader {
    /// Its files, named from the folder of the first. A file from elsewhere goes beside that one.
    pub fn named_files(&self) -> Vec<ProgramFile> {
        let folder = self.files.first().and_then(|entry| entry.parent()).unwrap_or(Path::new(""));
        let named = |path: &PathBuf| {
            let file_name = Path::new(path.file_name().unwrap_or_default());
            ProgramFile::new(path.strip_prefix(folder).unwrap_or(file_name), path)
        };
        self.files.iter().map(named).collect()
    }
}
