//! The problem that a package is turning into. Its paths are those of the new folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use jurykit_checkers::Standard;
use jurykit_problem::{Delivery, Protocol, Result, Scoring};
use jurykit_results::Verdict;
use jurykit_runner::{Languages, Syntax};

use super::content::Content;
use super::package::{self, Package, join, stem_and_extension};
use super::report::Report;
use super::test_list::TestList;
use super::verdicts::Expected;

/// Marks the C++ with which an export starts a program in another language.
const LAUNCHER_MARK: &str = "// Runs a program that is not in C++, and ends as it does.";

pub struct Draft<'a> {
    pub package: &'a Package,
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
pub struct About {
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

pub enum Checker {
    Standard(Standard),
    Program(Program),
}

pub struct Program {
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

pub struct Grader {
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

pub struct Solution {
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
pub struct Group {
    pub name: String,
    pub points: f64,
    pub scoring: Scoring,
    /// Indices into the [`TestList`].
    pub tests: Vec<usize>,
    pub depends: Vec<String>,
    pub validator_args: Option<Vec<String>>,
}

pub struct OutputCheck {
    pub input: String,
    pub output: String,
    pub answer: Option<String>,
    pub accepted: bool,
}

impl<'a> Draft<'a> {
    pub fn new(package: &'a Package) -> Draft<'a> {
        Draft {
            package,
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
            report: Report::default(),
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
        let others = (2..).map(|number| join(folder, &format!("{number}-{name}")));
        let is_free = |path: &String| {
            self.files.get(&path.to_lowercase()).is_none_or(|(_, other)| *other == content)
        };
        let path = [wanted.clone()]
            .into_iter()
            .chain(others)
            .find(is_free)
            .expect("the numbers never end");
        self.files.entry(path.to_lowercase()).or_insert((path, content)).0.clone()
    }

    /// Copies a file of the package into `folder`, and returns its new path.
    pub fn copy(&mut self, path: &str, folder: &str) -> Result<String> {
        self.package.take(path)?;
        Ok(self.add(&join(folder, package::name(path)), Content::Copy(path.to_owned())))
    }

    /// Copies the package's `attachments/`, which has that name in a problem too.
    pub fn add_attachments(&mut self) -> Result<()> {
        for path in self.package.below("attachments") {
            self.copy(path, package::parent(path))?;
        }
        Ok(())
    }

    /// Copies a dialogue to lie beside the sample with this index.
    pub fn add_interaction(&mut self, sample: usize, path: String) -> Result<()> {
        self.package.take(&path)?;
        self.add(&self.tests[sample].path("interaction"), Content::Test(path));
        Ok(())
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
        let right = self
            .solutions
            .iter()
            .filter(|solution| solution.expected.must_pass())
            .map(|solution| &solution.source);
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

    /// The standard checker that an export spelt out in C++ as this source, if it is one.
    pub fn exported_standard(&self, source: &str) -> Option<Standard> {
        let text = self.package.skim(source);
        let name =
            text.lines().find_map(|line| line.strip_prefix("// jurykit standard checker: "))?;
        let standard = name.trim().parse().ok()?;
        self.package.dismiss(source);
        Some(standard)
    }

    /// Adds a statement, and the pictures and the like beside it that it mentions.
    pub fn add_statement(&mut self, path: &str, language: &str, content: Content) -> Result<()> {
        let extension = stem_and_extension(path).1;
        let language = language.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        self.package.take(path)?;
        let text = match &content {
            Content::Made(text) => String::from_utf8_lossy(text).into_owned(),
            _ if extension == "pdf" => String::new(),
            _ => self.package.skim(path),
        };
        self.add(&format!("statement.{language}.{extension}"), content);
        let folder = package::parent(path);
        // At the package's root, a statement's neighbours are the whole package.
        if folder.is_empty() {
            return Ok(());
        }
        for neighbour in self.package.below(folder) {
            let relative = &neighbour[folder.len() + 1..];
            let (stem, extension) = stem_and_extension(relative);
            // TeX may leave the extension out.
            let mentioned = text.contains(relative)
                || text.contains(&join(package::parent(relative), &format!("{stem}}}")));
            // These would become settings or tests of the problem.
            let reserved = ["toml", "spec", "in", "ans"].contains(&extension)
                || stem == "problem"
                || stem.starts_with("problem.");
            if mentioned && !reserved {
                self.add_illustration(neighbour, relative)?;
            }
        }
        Ok(())
    }

    fn add_illustration(&mut self, path: &str, wanted: &str) -> Result<()> {
        let bytes = self.package.bytes(path)?;
        if let Some((_, Content::Copy(other))) = self.files.get(&wanted.to_lowercase())
            && self.package.bytes(other)? == bytes
        {
            return Ok(());
        }
        let given = self.add(wanted, Content::Copy(path.to_owned()));
        if given != wanted {
            let why = format!("it is now `{given}`; change the name in its statement");
            self.report.warn(path, why);
        }
        Ok(())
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

    /// Reports a checker or an interactor that an export has wrapped in a launcher.
    pub fn report_launchers(&mut self) {
        let checker = match &self.checker {
            Checker::Program(program) => Some(program),
            Checker::Standard(_) => None,
        };
        for program in checker.into_iter().chain(&self.interactor) {
            if let Some((_, Content::Copy(path))) = self.files.get(&program.source.to_lowercase())
                && self.package.skim(path).contains(LAUNCHER_MARK)
            {
                let why = "it starts the program that an export has put inside it, which works \
                           here only under `--no-sandbox`";
                self.report.lose(path, why);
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
