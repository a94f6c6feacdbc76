//! The way by which the fuzz targets reach private parsers without running a program.

use jurykit_problem::{Problem, Result};
use jurykit_runner::{Languages, ProgramFiles};

use super::java;
use super::sources::Sources;

/// A program as one file.
pub fn bundle(problem: &Problem, files: &ProgramFiles, languages: &Languages) -> Result<Vec<u8>> {
    let sources = Sources { languages, problem };
    sources.is_portable(files)?;
    sources.bundle(&files.path, None)
}

/// A Java source that starts in a class with a name like `wanted`.
pub fn renamed_java(source: &str, wanted: &str) -> String {
    java::starting_in(source, &java::class_name(source, wanted, |_| false))
}
