//! The way by which the fuzz targets reach private parsers without running a program.

use jurykit_problem::{Problem, Protocol, Result};
use jurykit_runner::{Languages, ProgramFiles};

use super::sources::Sources;
use super::{java, scores};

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

/// Looks in a checker's source for signs that it gives partial scores, under each protocol.
pub fn seek_scores(source: &str) {
    for protocol in [Protocol::Testlib, Protocol::Kattis] {
        scores::evidence_in(source, protocol);
    }
}
