//! A grader, as a build sees it.

use std::path::PathBuf;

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
