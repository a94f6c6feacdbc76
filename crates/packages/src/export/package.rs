//! A package in the making, and what every judge's module needs to fill it.

use std::fs;
use std::path::Path;

use jurykit_problem::units::{MIB, show_bytes};
use jurykit_problem::{Expectation, Problem, Result, Solution, files};
use sha2::{Digest, Sha256};

use super::archive::{self, Archive, Content};
use super::{Exported, Format, Test, sources};

pub(super) struct Package<'a> {
    pub problem: &'a Problem,
    /// The samples come first.
    pub tests: Vec<&'a Test>,
    archive: Archive,
    warnings: Vec<String>,
}

impl<'a> Package<'a> {
    pub fn new(problem: &'a Problem, tests: &'a [Test]) -> Package<'a> {
        let mut tests: Vec<&Test> = tests.iter().collect();
        tests.sort_by_key(|test| !test.sample);
        Package { problem, tests, archive: Archive::new(), warnings: Vec::new() }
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

    /// Adds a solution as one file in `folder`, with `note` as a last comment, and returns its path.
    pub fn add_solution(
        &mut self,
        folder: &str,
        solution: &Solution,
        note: Option<&str>,
    ) -> Result<String> {
        let mut source = sources::bundle(&solution.source, &self.problem.include, None)?;
        let declares_module =
            |line: &str| line.trim_start_matches("pub ").starts_with("mod ") && line.ends_with(';');
        if sources::extension(&solution.source) == "rs"
            && String::from_utf8_lossy(&source).lines().map(str::trim).any(declares_module)
        {
            self.warn(format!(
                "solution {} goes without its modules, and will not compile there",
                solution.name
            ));
        }
        if let Some(note) = note {
            let comment = if sources::extension(&solution.source) == "py" { "#" } else { "//" };
            source.extend(format!("\n{comment} {note}\n").bytes());
        }
        let (stem, extension) = solution.name.rsplit_once('.').unwrap_or((&solution.name, "txt"));
        let path = format!("{folder}/{}.{extension}", safe(stem));
        let others = (2..).map(|copy| format!("{folder}/{}_{copy}.{extension}", safe(stem)));
        let path =
            [path].into_iter().chain(others).find(|path| !self.has(path)).unwrap_or_default();
        self.add(&path, Content::Bytes(source));
        Ok(path)
    }

    /// The solutions that are meant for every test. No judge can keep one to some inputs.
    pub fn solutions(&mut self) -> Vec<&'a Solution> {
        let (whole, partial): (Vec<_>, Vec<_>) =
            self.problem.solutions.iter().partition(|it| it.only.is_none());
        for solution in partial {
            self.warn(format!(
                "solution {} is left out: it is meant for some inputs only",
                solution.name
            ));
        }
        if !whole.iter().any(|solution| solution.expect.must_pass()) {
            self.warn("the package has no accepted solution");
        }
        whole
    }

    /// Adds the solutions for a judge that does not run them, with a list of what they should get.
    pub fn add_listed_solutions(&mut self) -> Result<()> {
        let mut list = Vec::new();
        for solution in self.solutions() {
            let name = files::name(Path::new(&self.add_solution("solutions", solution, None)?));
            let score = solution.score.map(|score| format!(", {score} points")).unwrap_or_default();
            list.push(format!("{name}: {}{score}", possible(solution)));
        }
        if !list.is_empty() {
            self.add_lines("solutions/expected.txt", &list);
        }
        Ok(())
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Warns if there are no samples, or if they give an interactor's secrets away.
    pub fn note_samples(&mut self) {
        if !self.tests.iter().any(|test| test.sample) {
            self.warn("the problem has no samples");
        } else if self.problem.interactor.is_some() {
            self.warn("a sample's input is shown as the interactor reads it; describe the exchange in the statement");
        }
    }

    /// Warns of the losses that several formats share.
    pub fn note_losses(&mut self, format: Format) {
        let problem = self.problem;
        self.note_samples();
        let (largest, limit) = (self.largest_answer(), problem.output_limit);
        if largest > limit {
            self.warn(format!(
                "an answer of {largest} bytes is over the output limit of {}",
                show_bytes(limit)
            ));
        } else if largest > 8 * MIB && matches!(format, Format::Polygon | Format::Cms) {
            self.warn(format!(
                "the format has no output limit: see that the judge allows {}",
                show_bytes(limit)
            ));
        }
        if problem.input_file.is_some() || problem.output_file.is_some() {
            match format {
                Format::Ejudge | Format::Plain => {}
                Format::Polygon | Format::Cms if self.required_files() != ["", ""] => {
                    self.warn("on this judge solutions must use the named files, and not the standard streams");
                }
                _ => self.warn("on this judge solutions must use the standard streams, and not the named files"),
            }
        }
        if !problem.invalid_inputs.is_empty() || !problem.output_checks.is_empty() {
            self.warn(
                "the inputs and outputs under [checks] are left out: only `verify` runs them",
            );
        }
        let solutions = || problem.solutions.iter();
        let loses_groups = format != Format::Icpc && solutions().any(|it| !it.groups.is_empty());
        let has_scores = solutions().any(|it| it.score.is_some());
        if loses_groups
            || has_scores && matches!(format, Format::Kattis | Format::Domjudge | Format::Polygon)
        {
            self.warn(
                "the format keeps a solution's expected verdict, but not its result on each group",
            );
        }
        if !problem.languages.is_empty() {
            self.warn("the settings under [languages], such as time multipliers, must be made on the judge");
        }
        if !problem.memory_limit.is_multiple_of(MIB) {
            self.warn("the memory limit is rounded up to whole MiB");
        }
    }

    /// The input and output files for a judge that offers a file or a stream but not both. They
    /// are those that the reference names; an empty name means the stream.
    pub fn required_files(&self) -> [&'a str; 2] {
        let reference = self.problem.reference.as_ref().and_then(|source| files::read(source).ok());
        let is_used = |name: &&str| {
            reference.as_ref().is_none_or(|text| String::from_utf8_lossy(text).contains(name))
        };
        [&self.problem.input_file, &self.problem.output_file]
            .map(|name| name.as_deref().filter(is_used).unwrap_or(""))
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

    /// The problem's folder's name, made fit for any judge's file system.
    pub fn name(&self) -> String {
        let id = &self.problem.id;
        let words: Vec<&str> = id
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        // Two names in another alphabet must not come out the same.
        if id.is_ascii() && !words.is_empty() {
            words.join("-")
        } else {
            format!("problem{}-{}", words.concat(), &digest(id.as_bytes())[..6])
        }
    }

    /// The name in small letters and digits alone.
    pub fn short_name(&self) -> String {
        self.name().replace('-', "").to_lowercase()
    }

    pub fn finish(self, path: &Path, folder: Option<&str>) -> Result<Exported> {
        archive::write(&self.archive, path, folder)?;
        Ok(Exported { path: path.to_owned(), warnings: self.warnings })
    }
}

/// Every verdict that a judge may give a solution, whichever failed test it reports.
pub(super) fn possible(solution: &Solution) -> Expectation {
    let joined = solution
        .also
        .as_ref()
        .and_then(|also| format!("{} or {also}", solution.expect).parse().ok());
    joined.unwrap_or_else(|| solution.expect.clone())
}

/// Numbers items from `01`, with zeros enough for text order to be their order.
pub(super) fn numbered<T>(items: &[T]) -> impl Iterator<Item = (String, &T)> {
    let width = number_width(items.len());
    (1..).zip(items).map(move |(number, item)| (format!("{number:0width$}"), item))
}

pub(super) fn number_width(count: usize) -> usize {
    count.to_string().len().max(2)
}

/// A name in the characters that every judge takes in a file's name.
pub(super) fn safe(name: &str) -> String {
    let keeps = |at, c: char| c.is_ascii_alphanumeric() || c == '-' && at > 0;
    name.char_indices().map(|(at, c)| if keeps(at, c) { c } else { '_' }).collect()
}

/// Text in double quotes, as YAML, ejudge and PHP's INI files all read it.
pub(super) fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"")
    )
}

/// The SHA-256, in hex.
pub(super) fn digest(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
