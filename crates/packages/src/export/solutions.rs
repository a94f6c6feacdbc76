//! The listed solutions, as files of a package.

use std::path::Path;

use jurykit_problem::{Result, Solution, files};
use jurykit_results::{Expectation, Verdict};
use jurykit_runner::{BuildError, Syntax};

use super::archive::Content;
use super::compiler::CppStandard;
use super::java;
use super::names::safe;
use super::package::Package;

impl<'a> Package<'a> {
    /// The solutions that a judge can take. None can keep one to some inputs.
    pub fn solutions(&mut self) -> Vec<&'a Solution> {
        let mut general = Vec::new();
        for solution in &self.problem.solutions {
            if solution.only.is_some() {
                self.leave_out_solution(solution, "it is meant for some inputs only");
            } else if !self.stands_alone(solution) {
                self.leave_out_solution(
                    solution,
                    "it does not compile as one file with no package",
                );
            } else {
                general.push(solution);
            }
        }
        if !general.iter().any(|solution| solution.expect.must_pass()) {
            self.warn("the package has no accepted solution");
        }
        general
    }

    pub fn leave_out_solution(&mut self, solution: &Solution, why: &str) {
        self.warn(format!("solution {} is left out: {why}", solution.name));
    }

    /// Adds a solution as one file in `folder`, with `note` as a last comment, and returns its path.
    pub fn add_solution(
        &mut self,
        folder: &str,
        solution: &Solution,
        note: Option<&str>,
    ) -> Result<String> {
        let mut source = self.sources.bundle(&solution.source, None)?;
        let syntax = self.sources.syntax_of(&solution.source);
        let mut path = self.free_path(folder, &solution.name);
        if syntax == Syntax::Java {
            (path, source) = self.java_solution(folder, solution, &source);
        }
        if let Some(note) = note {
            let comment = if syntax == Syntax::Python { "#" } else { "//" };
            source.extend(format!("\n{comment} {note}\n").bytes());
        }
        self.add(&path, Content::Bytes(source));
        Ok(path)
    }

    /// A path and a source that agree on the name of the class that is run.
    fn java_solution(&self, folder: &str, solution: &Solution, source: &[u8]) -> (String, Vec<u8>) {
        let source = String::from_utf8_lossy(source);
        let stem = solution.name.rsplit_once('.').map_or(&*solution.name, |(stem, _)| stem);
        let path_of = |class: &str| format!("{folder}/{class}.java");
        let class = java::class_name(&source, &safe(stem), |class| self.has(&path_of(class)));
        (path_of(&class), java::starting_in(&source, &class).into_bytes())
    }

    /// Whether a solution compiles with no other file, unless it is not meant to compile at all.
    /// Headers and Python's modules are written into it, but not Rust's or Java's other files.
    fn stands_alone(&self, solution: &Solution) -> bool {
        // An unreadable source is reported when it is added.
        let Ok(source) = self.sources.bundle(&solution.source, None) else {
            return true;
        };
        match self.sources.syntax_of(&solution.source) {
            _ if solution.expect.allows(Verdict::CE) => true,
            Syntax::Rust => !declares_a_module(&source),
            Syntax::Java => {
                let (path, source) = self.java_solution("", solution, &source);
                let built = self.compiler.build_alone(&files::name(Path::new(&path)), &source);
                !matches!(built, Err(BuildError::Compile(_)))
            }
            _ => true,
        }
    }

    /// The standard that a solution needs, if it is in C++.
    pub fn cpp_standard(&self, solution: &Solution) -> Result<Option<CppStandard>> {
        if self.sources.syntax_of(&solution.source) != Syntax::Cpp {
            return Ok(None);
        }
        Ok(Some(self.compiler.standard_of(&self.sources.bundle(&solution.source, None)?)))
    }

    /// Two names may be the same once they are made safe, so the later one gets a number.
    fn free_path(&self, folder: &str, name: &str) -> String {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "txt"));
        let stem = safe(stem);
        // Judges know `.C` as C++, but not `.CPP`.
        let extension =
            if extension.len() > 1 { extension.to_lowercase() } else { extension.to_owned() };
        let mut path = format!("{folder}/{stem}.{extension}");
        let mut copy = 1;
        while self.has(&path) {
            copy += 1;
            path = format!("{folder}/{stem}_{copy}.{extension}");
        }
        path
    }

    /// Adds the solutions for a judge that does not run them, with a list of what they should get.
    pub fn add_listed_solutions(&mut self) -> Result<()> {
        let mut list = Vec::new();
        for solution in self.solutions() {
            let path = self.add_solution("solutions", solution, None)?;
            let mut line =
                format!("{}: {}", files::name(Path::new(&path)), possible_verdicts(solution));
            if let Some(score) = solution.score {
                line += &format!(", {score} points");
            }
            list.push(line);
        }
        if !list.is_empty() {
            self.add_lines("solutions/expected.txt", &list);
        }
        Ok(())
    }
}

fn declares_a_module(rust: &[u8]) -> bool {
    let is_declaration =
        |line: &str| line.trim_start_matches("pub ").starts_with("mod ") && line.ends_with(';');
    String::from_utf8_lossy(rust).lines().map(str::trim).any(is_declaration)
}

/// Every verdict that a judge may give a solution, whichever failed test it reports.
pub(super) fn possible_verdicts(solution: &Solution) -> Expectation {
    let Some(also) = &solution.also else {
        return solution.expect.clone();
    };
    let joined = format!("{} or {also}", solution.expect).parse();
    joined.unwrap_or_else(|_| solution.expect.clone())
}
