//! The listed solutions, as files of a package.

use std::path::Path;

use jurykit_problem::{Result, Solution, files};
use jurykit_results::{Expectation, Verdict};
use jurykit_runner::{BuildError, Syntax};

use super::capabilities::SolutionForm;
use super::compiler::CppStandard;
use super::folders::{self, SourceFile};
use super::graders::FittedGrader;
use super::java;
use super::names::safe;
use super::package::Package;

impl<'a> Package<'a> {
    /// The solutions that a judge can take.
    pub fn solutions(&mut self) -> Vec<&'a Solution> {
        let mut taken = Vec::new();
        for solution in &self.problem.solutions {
            match self.obstacle_to(solution) {
                Some(why) => self.leave_out_solution(solution, why),
                None => taken.push(solution),
            }
        }
        if !self.is_output_only() && !taken.iter().any(|solution| solution.expect.must_pass()) {
            self.warn("the package has no accepted solution");
        }
        taken
    }

    fn obstacle_to(&self, solution: &Solution) -> Option<&'static str> {
        if solution.only.is_some() {
            Some("it is meant for some inputs only")
        } else if self.problem.delivery.takes_as_outputs(&solution.source) {
            Some("it is a set of outputs, which a judge names in its own way")
        } else if !self.problem.graders.is_empty() && self.grader_of(solution).is_none() {
            Some("the package has no grader in its language")
        } else if self.as_folder(solution).is_none() && !self.stands_alone(solution) {
            Some("it does not compile as one file with no package")
        } else {
            None
        }
    }

    fn grader_of(&self, solution: &Solution) -> Option<&FittedGrader> {
        let language = self.sources.files_of(&solution.source).ok()?.language;
        self.graders.iter().find(|grader| grader.language == language.id())
    }

    /// The files of a solution that goes as a folder. Under a grader that is how it keeps its name.
    fn as_folder(&self, solution: &Solution) -> Option<Vec<SourceFile>> {
        let grader = self.grader_of(solution);
        let is_c = matches!(self.sources.syntax_of(&solution.source), Syntax::C | Syntax::Cpp);
        let is_folder = match self.judge.solution_form {
            SolutionForm::File => false,
            SolutionForm::FileOrFolder => solution.source.is_dir() || (grader.is_some() && !is_c),
            SolutionForm::FolderWithGrader => solution.source.is_dir() || grader.is_some(),
        };
        if !is_folder {
            return None;
        }
        let listed = self.sources.files_of(&solution.source).ok()?;
        let mut files = folders::read(&listed.own, self.sources).ok()?;
        if !self.sources.is_portable(&listed).ok()? {
            grader?;
            files.truncate(1);
            files[0].text = self.sources.bundle(&solution.source, None).ok()?;
        }
        if grader.is_none_or(FittedGrader::leaves_main_class) {
            folders::start_in_main(&mut files);
        }
        if let Some(grader) = grader
            && self.judge.solution_form == SolutionForm::FolderWithGrader
        {
            let name = files[0].name.clone();
            files.extend(grader.files.iter().filter(|file| file.name != name).cloned());
        }
        if folders::has_clash(&files) { None } else { Some(files) }
    }

    pub fn leave_out_solution(&mut self, solution: &Solution, why: &str) {
        self.warn(format!("solution {} is left out: {why}", solution.name));
    }

    /// Warns that the format has no way to state what is expected of this solution.
    pub fn leave_out_for_verdicts(&mut self, solution: &Solution) {
        let why = format!("the format cannot expect `{}`", possible_verdicts(solution));
        self.leave_out_solution(solution, &why);
    }

    /// Adds a solution to `folder`, and returns its path. One that goes as a single file gets `note`
    /// as a last comment.
    pub fn add_solution(
        &mut self,
        folder: &str,
        solution: &Solution,
        note: Option<&str>,
    ) -> Result<String> {
        if let Some(files) = self.as_folder(solution) {
            let mut path = format!("{folder}/{}", safe(&solution.name));
            while self.is_taken(&path) {
                path.push('_');
            }
            self.add_files(&path, &files);
            return Ok(path);
        }
        let mut source = self.sources.bundle(&solution.source, None)?;
        let syntax = self.sources.syntax_of(&solution.source);
        let mut path = self.free_path(folder, &self.file_name(solution));
        if syntax == Syntax::Java && self.graders.is_empty() {
            (path, source) = self.java_solution(folder, solution, &source);
        }
        if let Some(note) = note {
            let comment = if syntax == Syntax::Python { "#" } else { "//" };
            source.extend(format!("\n{comment} {note}\n").bytes());
        }
        self.add(&path, source);
        Ok(path)
    }

    /// The name of a solution as one file, by which judges can tell its language and start it.
    fn file_name(&self, solution: &Solution) -> String {
        let Ok(listed) = self.sources.files_of(&solution.source) else {
            return solution.name.clone();
        };
        let language = listed.language;
        let is_folder = solution.source.is_dir();
        let stem = match solution.name.rsplit_once('.') {
            Some((stem, _)) if !is_folder => stem,
            _ => &solution.name,
        };
        match language.id() {
            // Judges run the class that is named after the file.
            "kotlin" => format!("{}.kt", java::identifier(&safe(stem))),
            "pascal" => format!("{stem}.pas"),
            "javascript" if !solution.name.ends_with(".mjs") => format!("{stem}.js"),
            _ if is_folder => format!("{stem}.{}", language.extensions()[0]),
            _ => solution.name.clone(),
        }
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
        let is_folder = solution.source.is_dir();
        let Ok(source) = self.sources.bundle(&solution.source, None) else {
            // An unreadable source is reported when it is added.
            return !is_folder;
        };
        match self.sources.syntax_of(&solution.source) {
            _ if solution.expect.allows(Verdict::CE) => true,
            Syntax::Rust => !declares_a_module(&source),
            Syntax::C | Syntax::Cpp if is_folder => self.compiles_when_joined(solution, &source),
            Syntax::Java if self.graders.is_empty() => {
                let (path, source) = self.java_solution("", solution, &source);
                let built = self.compiler.build_alone(&files::name(Path::new(&path)), &source);
                !matches!(built, Err(BuildError::Compile(_)))
            }
            _ => true,
        }
    }

    /// Sources that were compiled apart may each define the same private name.
    fn compiles_when_joined(&self, solution: &Solution, source: &[u8]) -> bool {
        let Ok(listed) = self.sources.files_of(&solution.source) else { return false };
        !matches!(self.compiler.build_in_place_of(&listed, source), Err(BuildError::Compile(_)))
    }

    /// The standard that a solution needs, if it is in C++.
    pub fn cpp_standard(&self, solution: &Solution) -> Result<Option<CppStandard>> {
        if self.sources.syntax_of(&solution.source) != Syntax::Cpp {
            return Ok(None);
        }
        // The grader's headers are not written in, so the compiler could not be asked.
        if !self.graders.is_empty() {
            return Ok(Some(CppStandard::Cpp20));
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
        while self.has(&path) || self.is_graders_name(&path) {
            copy += 1;
            path = format!("{folder}/{stem}_{copy}.{extension}");
        }
        path
    }

    /// Whether a grader's file would replace a solution at this path.
    fn is_graders_name(&self, path: &str) -> bool {
        let mut files = self.graders.iter().flat_map(|grader| &grader.files);
        files.any(|file| Path::new(path).ends_with(&file.name))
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
