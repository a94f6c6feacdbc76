//! A package in the making, and the facts about its problem that every judge's module needs.

use std::fs;
use std::path::{Path, PathBuf};

use jurykit_problem::units::MIB;
use jurykit_problem::{Delivery, JuryProgram, Overrides, Problem, Result};
use jurykit_runner::Builder;
use jurykit_statements::Interaction;

use super::archive::{self, Archive, Content};
use super::capabilities::{Capabilities, JudgeProtocol};
use super::compiler::Compiler;
use super::folders::SourceFile;
use super::graders::FittedGrader;
use super::names::numbered;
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
    /// Whether the judge is to have it as a sample.
    pub sample: bool,
    /// What contestants see of it, if it is a sample that is shown as a dialogue.
    pub interaction: Option<Interaction>,
    /// The groups that it is in, as indexes into the problem's.
    pub groups: Vec<usize>,
    /// How it is judged otherwise than the problem says.
    pub overrides: Overrides,
    /// The score that passes it, should it be worth no points.
    pub pass_mark: f64,
    /// Words for the adapter, which go as the last line of a private file.
    pub note: Vec<String>,
}

impl Test {
    /// The same test, with one more word for the adapter.
    pub fn noted(&self, word: &str) -> Test {
        let mut test = self.clone();
        test.note.push(word.to_owned());
        test
    }
}

/// The most times that a solution runs on a test, if that is more than once.
pub(super) fn passes_of(problem: &Problem) -> Option<u32> {
    match problem.delivery {
        Delivery::Passes(most) => Some(most),
        Delivery::OneRun | Delivery::OutputOnly => None,
    }
}

/// The checker and the interactor, as far as the problem has them as programs.
pub(super) fn judging_programs(problem: &Problem) -> impl Iterator<Item = &JuryProgram> {
    problem.task.checker_program().into_iter().chain(problem.task.interactor())
}

/// A judge gets a program's C++ twin, if the program has one.
pub(super) fn exported_source(program: &JuryProgram) -> &Path {
    program.twin.as_ref().unwrap_or(&program.source)
}

/// The files that a solution must use. `None` is the standard stream.
pub(super) struct RequiredFiles<'a> {
    pub input: Option<&'a str>,
    pub output: Option<&'a str>,
}

pub(super) struct Package<'a> {
    pub problem: &'a Problem,
    pub judge: &'a Capabilities,
    /// The samples come first.
    pub tests: Vec<&'a Test>,
    pub sources: Sources<'a>,
    pub compiler: Compiler<'a>,
    /// The graders that the judge takes.
    pub graders: Vec<FittedGrader>,
    archive: Archive,
    warnings: Vec<String>,
}

impl<'a> Package<'a> {
    pub fn new(
        problem: &'a Problem,
        judge: &'a Capabilities,
        tests: &'a [Test],
        builder: &'a Builder,
    ) -> Package<'a> {
        let mut tests: Vec<&Test> = tests.iter().collect();
        tests.sort_by_key(|test| !test.sample);
        Package {
            problem,
            judge,
            tests,
            sources: Sources { languages: builder.languages(), problem },
            compiler: Compiler(builder),
            graders: Vec::new(),
            archive: Archive::new(),
            warnings: Vec::new(),
        }
    }

    pub fn add(&mut self, path: impl Into<String>, content: impl Into<Content>) {
        self.archive.insert(path.into(), content.into());
    }

    pub fn has(&self, path: &str) -> bool {
        self.archive.contains_key(path)
    }

    /// Whether the path is that of a file or of a folder.
    pub fn is_taken(&self, path: &str) -> bool {
        self.archive.keys().any(|file| Path::new(file).starts_with(path))
    }

    /// Adds a program's files to `folder`, and returns their paths.
    pub fn add_files(&mut self, folder: &str, files: &[SourceFile]) -> Vec<String> {
        let mut paths = Vec::new();
        for file in files {
            let path = format!("{folder}/{}", file.name);
            self.add(&path, file.text.clone());
            paths.push(path);
        }
        paths
    }

    pub fn add_lines(&mut self, path: impl Into<String>, lines: &[String]) {
        self.add(path, lines.join("\n") + "\n");
    }

    pub fn add_test(&mut self, test: &Test, input: String, answer: String) {
        self.add(&input, test.input.as_path());
        self.add(&answer, test.answer.as_path());
        if test.note.is_empty() {
            return;
        }
        // CMS gives an interactor no answer, so there the note goes into the input.
        let notes_input = self.is_interactive() && self.judge.protocol == JudgeProtocol::Cms;
        let (path, file) = if notes_input { (input, &test.input) } else { (answer, &test.answer) };
        self.add(path, Content::Noted(file.clone(), test.note.join(" ")));
    }

    /// Adds tests under testlib's usual names: `tests/01`, with its answer in `tests/01.a`.
    pub fn add_numbered_tests(&mut self, tests: &[&Test]) {
        for (number, test) in numbered(tests) {
            self.add_test(test, format!("tests/{number}"), format!("tests/{number}.a"));
        }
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
        let reference = self.problem.reference.as_ref();
        let texts = reference.and_then(|source| self.sources.all_texts(source).ok());
        let is_used = |name: &&str| texts.as_ref().is_none_or(|text| text.contains(name));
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

    pub fn is_output_only(&self) -> bool {
        self.problem.delivery == Delivery::OutputOnly
    }

    pub fn largest_answer(&self) -> u64 {
        let sizes = self.tests.iter().filter_map(|test| fs::metadata(&test.answer).ok());
        sizes.map(|metadata| metadata.len()).max().unwrap_or(0)
    }

    pub fn total_points(&self) -> f64 {
        self.problem.groups.iter().map(|group| group.points).sum()
    }

    pub fn memory_mib(&self) -> u64 {
        self.problem.memory_limit.div_ceil(MIB)
    }

    pub fn seconds(&self) -> f64 {
        self.problem.time_limit().as_millis() as f64 / 1000.0
    }

    /// Writes the ZIP, and returns the warnings.
    pub fn write(self, path: &Path) -> Result<Vec<String>> {
        archive::write(&self.archive, path, self.judge.top_folder(self.problem).as_deref())?;
        Ok(self.warnings)
    }
}
