//! The problem that a package is turning into. Its paths are those of the new folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use jurykit_checkers::Standard;
use jurykit_problem::units::MIB;
use jurykit_problem::{Delivery, Protocol, Result, Scoring};
use jurykit_results::Verdict;
use jurykit_runner::{Languages, Syntax};

use super::content::Content;
use super::package::{self, Package, join};
use super::report::Report;
use super::test_list::TestList;
use super::verdicts::Expected;

pub(super) struct Draft<'a> {
    pub package: &'a Package,
    /// The name of the package's format.
    pub format: &'static str,
    pub about: About,
    pub checker: Checker,
    pub interactor: Option<Program>,
    /// By the ids of their languages.
    pub graders: BTreeMap<String, Grader>,
    pub validators: Vec<Program>,
    /// Folders that hold headers.
    pub include: Vec<String>,
    /// Sources, by the names that tests call them.
    pub generators: BTreeMap<String, String>,
    pub reference: Option<String>,
    pub solutions: Vec<Solution>,
    pub tests: TestList,
    pub groups: Vec<Group>,
    pub invalid_inputs: Vec<String>,
    pub output_checks: Vec<OutputCheck>,
    pub report: Report,
    languages: Languages,
    /// By lower-case path, since some file systems ignore case.
    files: BTreeMap<String, (String, Content)>,
}

/// The manifest's plain keys.
#[derive(Default)]
pub(super) struct About {
    /// By language code; a title in no stated language is under `""`.
    pub titles: BTreeMap<String, String>,
    pub source: Option<String>,
    /// Set by [`Draft::set_delivery`].
    pub delivery: Delivery,
    pub time_limit: Option<Duration>,
    pub time_factor: Option<f64>,
    pub jury_time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub output_limit: Option<u64>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

impl About {
    /// Sets a title that is in no stated language.
    pub fn set_title(&mut self, title: &str) {
        self.titles.insert(String::new(), title.to_owned());
    }
}

/// The bytes in a size that a package gives in MiB.
pub(super) fn mebibytes(size: f64) -> u64 {
    (size * MIB as f64) as u64
}

pub(super) enum Checker {
    Standard(Standard),
    Program(Program),
}

pub(super) struct Program {
    pub source: String,
    pub protocol: Protocol,
    pub args: Vec<String>,
    pub full_score: Option<f64>,
    /// Whether the format itself says that it gives scores.
    pub gives_scores: bool,
    pub first_pass_only: bool,
}

impl Program {
    pub fn new(source: String, protocol: Protocol) -> Program {
        Program {
            source,
            protocol,
            args: Vec::new(),
            full_score: None,
            gives_scores: false,
            first_pass_only: false,
        }
    }
}

pub(super) struct Grader {
    /// The source where the program starts, and then the rest.
    pub files: Vec<String>,
    pub public: Vec<String>,
    pub solution_name: String,
}

impl Grader {
    /// Its public copies are looked for once the attachments are known.
    pub fn new(files: Vec<String>, solution_name: &str) -> Grader {
        Grader { files, public: Vec::new(), solution_name: solution_name.to_owned() }
    }
}

pub(super) struct Solution {
    pub source: String,
    pub expected: Expected,
    pub score: Option<f64>,
    /// By the group's name.
    pub groups: Vec<(String, Expected)>,
}

impl Solution {
    pub fn new(source: String, expected: Expected) -> Solution {
        Solution { source, expected, score: None, groups: Vec::new() }
    }

    /// One that must pass every test.
    pub fn right(source: String) -> Solution {
        Solution::new(source, Expected::one_of(&[Verdict::AC]))
    }
}

#[derive(Default)]
pub(super) struct Group {
    pub name: String,
    pub points: f64,
    pub scoring: Scoring,
    /// Indices into the [`TestList`].
    pub tests: Vec<usize>,
    pub depends: Vec<String>,
    pub validator_args: Option<Vec<String>>,
}

pub(super) struct OutputCheck {
    pub input: String,
    pub output: String,
    pub answer: Option<String>,
    pub accepted: bool,
}

impl<'a> Draft<'a> {
    /// `report` holds what the reader has found before it makes the draft.
    pub fn new(package: &'a Package, format: &'static str, report: Report) -> Draft<'a> {
        Draft {
            package,
            format,
            about: About::default(),
            checker: Checker::Standard(Standard::default()),
            interactor: None,
            graders: BTreeMap::new(),
            validators: Vec::new(),
            include: Vec::new(),
            generators: BTreeMap::new(),
            reference: None,
            solutions: Vec::new(),
            tests: TestList::default(),
            groups: Vec::new(),
            invalid_inputs: Vec::new(),
            output_checks: Vec::new(),
            languages: Languages::builtin(),
            files: BTreeMap::new(),
            report,
        }
    }

    /// The files other than tests.
    pub fn files(&self) -> impl Iterator<Item = (String, Content)> {
        self.files.values().cloned()
    }

    /// Adds a file, and returns its path: `wanted`, unless other content has that.
    pub fn add(&mut self, wanted: &str, content: Content) -> String {
        let wanted = wanted.replace(|c: char| c.is_control() || "\\:".contains(c), "_");
        let folder = package::parent(&wanted);
        let name = package::name(&wanted);
        let is_taken = |path: &str| self.content_at(path).is_some_and(|other| *other != content);
        let mut path = wanted.clone();
        let mut number = 1;
        while is_taken(&path) {
            number += 1;
            path = join(folder, &format!("{number}-{name}"));
        }
        self.files.entry(path.to_lowercase()).or_insert((path, content)).0.clone()
    }

    pub fn content_at(&self, path: &str) -> Option<&Content> {
        self.files.get(&path.to_lowercase()).map(|(_, content)| content)
    }

    /// Copies a file of the package into `folder`, and returns its new path.
    pub fn copy(&mut self, path: &str, folder: &str) -> Result<String> {
        self.copy_as(path, &join(folder, package::name(path)))
    }

    /// Copies a file of the package to the path `wanted`, and returns the path that it gets.
    pub fn copy_as(&mut self, path: &str, wanted: &str) -> Result<String> {
        self.package.take(path)?;
        Ok(self.add(wanted, Content::Copy(path.to_owned())))
    }

    /// The same for a file that is read as tests are, and so needs UTF-8 with LF.
    pub fn copy_test_as(&mut self, path: &str, wanted: &str) -> Result<String> {
        self.package.take(path)?;
        Ok(self.add(wanted, Content::Test(path.to_owned())))
    }

    /// Copies a dialogue, to lie beside the sample that has this index.
    pub fn add_interaction(&mut self, sample: usize, path: &str) -> Result<()> {
        self.copy_test_as(path, &self.tests[sample].path("interaction")).map(drop)
    }

    /// Whether a source is in one of the built-in languages. Pascal on testlib does not count, since
    /// packages leave that unit out.
    pub fn can_build(&self, source: &str) -> bool {
        match self.language_of(source) {
            Some("pascal") => !self.package.skim(source).to_lowercase().contains("testlib"),
            language => language.is_some(),
        }
    }

    /// The id of a source's language.
    pub fn language_of(&self, source: &str) -> Option<&str> {
        self.languages.of(Path::new(source)).map(|language| language.id())
    }

    pub fn has_language(&self, id: &str) -> bool {
        self.languages.with_id(id).is_some()
    }

    pub fn syntax_of(&self, source: &str) -> Syntax {
        self.languages.syntax_of(Path::new(source))
    }

    /// A running program cannot open the files beside its source. If this one seems to open one of
    /// these, says so.
    pub fn opens_one_of<'f>(
        &self,
        source: &str,
        files: impl Iterator<Item = &'f str>,
    ) -> Option<String> {
        let text = self.package.skim(source);
        let is_comment = |line: &str| ["//", "/*", "*", "#"].iter().any(|it| line.starts_with(it));
        let lines = text.lines().map(str::trim_start);
        // What a source includes is there when it is built.
        let code: Vec<&str> =
            lines.filter(|line| !is_comment(line) && !line.contains("include_")).collect();
        let is_opened = |name: &&str| {
            let quoted = ["\"{}\"", "'{}'", "/{}\"", "/{}'"].map(|form| form.replace("{}", name));
            quoted.iter().any(|quoted| code.iter().any(|line| line.contains(quoted)))
        };
        let name = files.filter(|file| *file != source).map(package::name).find(is_opened)?;
        Some(format!("it opens `{name}`, and a program here cannot read the files beside it"))
    }

    /// The program that has the last word on a solution: the checker, or else the interactor.
    pub fn deciding_program(&mut self) -> Option<&mut Program> {
        match &mut self.checker {
            Checker::Program(checker) => Some(checker),
            Checker::Standard(_) => self.interactor.as_mut(),
        }
    }

    /// Sets how outputs come about, or reports that the checker and the interactor cannot serve that.
    pub fn set_delivery(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Passes(_) if self.deciding_program().is_none() => {
                let why = "the package has no program that makes the input of the second pass";
                self.report.lose("multi-pass", why);
            }
            Delivery::OutputOnly if self.interactor.is_some() => {
                self.report.lose("output-only", "such a problem cannot have an interactor here");
            }
            _ => self.about.delivery = delivery,
        }
    }

    pub fn lacks_answers(&self) -> bool {
        self.tests.iter().any(|test| test.answer.is_none())
    }

    /// Names a right solution as the reference, unless there is one. Every test waits for the
    /// reference, so one that compiles to machine code is preferred. The rarer languages come last,
    /// as their compilers are often missing.
    pub fn choose_reference(&mut self) {
        let right = self.solutions.iter().filter(|solution| solution.expected.must_pass());
        let right = right.map(|solution| &solution.source);
        let slowness = |source: &&String| match self.syntax_of(source) {
            Syntax::C | Syntax::Cpp | Syntax::Rust => 0,
            Syntax::Java => 1,
            Syntax::Python => 2,
            Syntax::Other => 3,
        };
        if self.reference.is_none() {
            self.reference = right.min_by_key(slowness).cloned();
        }
    }

    /// Reports the tests whose files only say where Git LFS keeps them.
    pub fn report_pointers(&mut self) {
        for (_, content) in self.tests.files() {
            if let Content::Test(path) = content
                && self.package.starts_with(&path, b"version https://git-lfs.")
            {
                self.report.lose(&path, "it is only a pointer; run `git lfs pull` first");
            }
        }
    }

    /// Reports the files that could not be read. Those that judging needs are losses.
    pub fn report_unreadable(&mut self, is_needed: impl Fn(&str) -> bool) {
        for (path, why) in self.package.unreadable() {
            if is_needed(path) {
                self.report.lose(path, why);
            } else {
                self.report.warn(path, why);
            }
        }
    }

    /// All that was reported, then the files that nothing took.
    pub fn into_dropped(mut self) -> Vec<String> {
        for path in self.package.untaken("") {
            self.report.warn(&path, "not copied, having no place in a jurykit problem");
        }
        self.report.lines()
    }
}
