//! A package in the making, and the facts about its problem that every judge's module needs.

use std::fs;
use std::path::{Path, PathBuf};

use jurykit_problem::units::MIB;
use jurykit_problem::{Problem, Result, files};
use jurykit_runner::Languages;

use super::archive::{self, Archive, Content};
use super::sources::Sources;

/// A finished test.
#[derive(Clone, Debug)]
pub(super) struct Test {
    /// Its name in the problem.
    pub name: String,
    /// A file with LF line ends.
    pub input: PathBuf,
    /// A file with LF line ends.
    pub answer: PathBuf,
    /// Whether contestants see it.
    pub sample: bool,
    /// The groups that it is in, as indexes into the problem's.
    pub groups: Vec<usize>,
}

/// The files that a solution must use. `None` is the standard stream.
pub(super) struct RequiredFiles<'a> {
    pub input: Option<&'a str>,
    pub output: Option<&'a str>,
}

pub(super) struct Package<'a> {
    pub problem: &'a Problem,
    /// The samples come first.
    pub tests: Vec<&'a Test>,
    pub sources: Sources<'a>,
    archive: Archive,
    warnings: Vec<String>,
}

impl<'a> Package<'a> {
    pub fn new(problem: &'a Problem, tests: &'a [Test], languages: &'a Languages) -> Package<'a> {
        let mut tests: Vec<&Test> = tests.iter().collect();
        tests.sort_by_key(|test| !test.sample);
        let sources = Sources { languages, include: &problem.include };
        Package { problem, tests, sources, archive: Archive::new(), warnings: Vec::new() }
    }

    pub fn add(&mut self, path: impl Into<String>, content: impl Into<Content>) {
        self.archive.insert(path.into(), content.into());
    }

    pub fn has(&self, path: &str) -> bool {
        self.archive.contains_key(path)
    }

    pub fn add_lines(&mut self, path: impl Into<String>, lines: &[String]) {
        self.add(path, lines.join("\n") + "\n");
    }

    pub fn add_test(&mut self, test: &Test, input: String, answer: String) {
        self.add(input, test.input.as_path());
        self.add(answer, test.answer.as_path());
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// The files for a judge that offers a file or a stream but not both. They are those that the
    /// reference names.
    pub fn required_files(&self) -> RequiredFiles<'a> {
        let reference = self.problem.reference.as_ref().and_then(|source| files::read(source).ok());
        let reference = reference.map(|bytes| jurykit_text::source_as_utf8(&bytes));
        let is_used = |name: &&str| reference.as_ref().is_none_or(|text| text.contains(name));
        RequiredFiles {
            input: self.problem.input_file.as_deref().filter(is_used),
            output: self.problem.output_file.as_deref().filter(is_used),
        }
    }

    pub fn has_samples(&self) -> bool {
        self.tests.iter().any(|test| test.sample)
    }

    pub fn is_interactive(&self) -> bool {
        self.problem.task.interactor().is_some()
    }

    pub fn largest_answer(&self) -> u64 {
        let sizes = self.tests.iter().filter_map(|test| fs::metadata(&test.answer).ok());
        sizes.map(|metadata| metadata.len()).max().unwrap_or(0)
    }

    pub fn memory_mib(&self) -> u64 {
        self.problem.memory_limit.div_ceil(MIB)
    }

    pub fn seconds(&self) -> f64 {
        self.problem.time_limit().as_millis() as f64 / 1000.0
    }

    /// Writes the ZIP, with its files inside `folder` if there is one, and returns the warnings.
    pub fn write(self, path: &Path, folder: Option<&str>) -> Result<Vec<String>> {
        archive::write(&self.archive, path, folder)?;
        Ok(self.warnings)
    }
}
