//! Why a source did not become a program.

use crate::Languages;
use std::path::Path;
use std::{error, fmt, io};

/// Why a source did not become a program. Only `Compile` is the source's own fault.
#[derive(Debug)]
pub enum BuildError {
    /// The compiler's message, cut to a bounded length.
    Compile(String),
    /// What is wrong with the grader, with which no solution can be built.
    Grader(String),
    /// The name of a compiler or interpreter that is not installed, or does not work.
    MissingTool(String),
    /// A message that names the source, and the extensions that are known.
    UnknownLanguage(String),
    /// The source cannot be read, the disk is full, or the like.
    Io(io::Error),
}

impl BuildError {
    pub(crate) fn unknown(source: &Path, languages: &Languages) -> BuildError {
        let known: Vec<_> = languages.iter().flat_map(|it| it.extensions()).cloned().collect();
        let source = source.display();
        let known = known.join(", .");
        BuildError::UnknownLanguage(format!("{source} is in no known language; use .{known}"))
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            BuildError::Compile(message)
            | BuildError::Grader(message)
            | BuildError::UnknownLanguage(message) => f.write_str(message),
            BuildError::MissingTool(name) => write!(f, "`{name}` is not installed, or not on PATH"),
            BuildError::Io(error) => error.fmt(f),
        }
    }
}

impl error::Error for BuildError {}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> BuildError {
        BuildError::Io(error)
    }
}
