//! Graders in the form that a judge builds solutions into.

use jurykit_problem::{Error, Grader, Result};
use jurykit_runner::ProgramFile;
use jurykit_runner::java::Outline;

use super::capabilities::GraderForm;
use super::folders::{self, SourceFile};
use super::sources::{Sources, included_files};
use super::{java, names};

const PYTHON_STARTER: &str = include_str!("templates/start_grader.py");
/// The header for a judge that demands one of a grader that has none.
const EMPTY_HEADER: &str = "grader.h";

/// A problem's graders, as far as one judge takes them.
#[derive(Default)]
pub(super) struct Graders {
    pub fitted: Vec<FittedGrader>,
    /// For each of the others, why not.
    pub left_out: Vec<String>,
}

#[derive(Clone)]
pub(super) struct FittedGrader {
    /// The id of its language.
    pub language: String,
    pub solution_name: String,
    /// The setter's entry point comes first.
    pub files: Vec<SourceFile>,
}

impl FittedGrader {
    /// Whether it is a library in Java, which leaves the class `Main` to the solution.
    pub fn leaves_main_class(&self) -> bool {
        self.language == "java" && self.files.iter().all(|file| file.name != "Main.java")
    }
}

impl Graders {
    pub fn fit(form: GraderForm, sources: Sources) -> Graders {
        let mut graders = Graders::default();
        for grader in &sources.problem.graders {
            let language = grader.language.clone();
            match (Fitting { grader, sources }).files(form) {
                Ok(files) => {
                    let solution_name = grader.solution_name.clone();
                    graders.fitted.push(FittedGrader { language, solution_name, files });
                }
                Err(error) => graders.left_out.push(format!("for {language}, {}", error.message)),
            }
        }
        graders
    }
}

/// The name of a language in the formats descended from Kattis's.
pub(super) fn kattis_code(language: &str) -> Option<&str> {
    match language {
        "python" => Some("python3"),
        "c" | "cpp" | "go" | "java" | "javascript" | "kotlin" | "pascal" | "rust" => Some(language),
        _ => None,
    }
}

/// One grader on its way to a judge. An error says why the judge cannot take it.
struct Fitting<'a> {
    grader: &'a Grader,
    sources: Sources<'a>,
}

impl Fitting<'_> {
    fn files(&self, form: GraderForm) -> Result<Vec<SourceFile>> {
        let files = folders::read(&ProgramFile::of_grader(&self.grader.files), self.sources)?;
        if form == GraderForm::Described {
            return Ok(files);
        }
        self.require_separate_sources(&files)?;
        match (form, &*self.grader.language) {
            (GraderForm::Included, language) if kattis_code(language).is_some() => {
                self.included(files)
            }
            (GraderForm::OneSource, "c" | "cpp" | "java" | "pascal" | "python" | "rust") => {
                self.one_source(self.with_source_first(files))
            }
            (GraderForm::Signature, "c" | "cpp") => self.signature(self.with_source_first(files)),
            (GraderForm::Resources, "cpp") => self.require_flat(&files).map(|()| files),
            _ => Err(self.refusal("the judge has no graders in that language")),
        }
    }

    /// A grader in C or C++ may be headers alone, but some judges demand a source.
    fn with_source_first(&self, mut files: Vec<SourceFile>) -> Vec<SourceFile> {
        files.sort_by_key(|file| !self.sources.is_source(&file.name));
        if !self.sources.is_source(&files[0].name) {
            let name = format!("grader.{}", self.grader.language);
            files.insert(0, SourceFile::new(name, "// The header is the whole grader.\n"));
        }
        files
    }

    fn included(&self, mut files: Vec<SourceFile>) -> Result<Vec<SourceFile>> {
        if self.grader.language == "python" && files[0].stem() != "main" {
            let starter = self.python_starter(&files, &[]);
            // problemtools and BAPCtools start in the first, and the specification in the second.
            files.push(SourceFile::new("main.py", starter.clone()));
            files.push(SourceFile::new("__main__.py", starter));
        } else {
            folders::start_in_main(&mut files);
        }
        let name = &self.grader.solution_name;
        let takes_solutions_name =
            name.eq_ignore_ascii_case("main") && files.iter().any(|file| file.stem() == *name);
        if takes_solutions_name || folders::has_clash(&files) {
            return Err(self.refusal("the judge needs the name `main` for where the grader starts"));
        }
        Ok(files)
    }

    fn one_source(&self, mut files: Vec<SourceFile>) -> Result<Vec<SourceFile>> {
        self.require_flat(&files)?;
        let problem = self.sources.problem;
        let stem = if problem.task.interactor().is_some() { "stub" } else { "grader" };
        let language = &*self.grader.language;
        if language == "python" && files.iter().all(|file| file.extension() == "py") {
            let starter = self.python_starter(&files, &files);
            return Ok(vec![SourceFile::new(format!("{stem}.py"), starter)]);
        }
        if files[1..].iter().any(|file| file.extension() != "h") {
            return Err(self.refusal("the judge takes only one source, and headers named `.h`"));
        }
        let entry = &mut files[0];
        self.point_to_solution(entry)?;
        if language == "java" {
            let text = String::from_utf8_lossy(&entry.text);
            entry.text = self.java_starting_in(&text, stem)?.into_bytes();
        }
        let extension = match language {
            "pascal" => "pas",
            "rust" => "rs",
            _ => language,
        };
        entry.name = format!("{stem}.{extension}");
        Ok(files)
    }

    /// Makes the grader's source find a solution that the judge has named after the problem.
    fn point_to_solution(&self, entry: &mut SourceFile) -> Result<()> {
        let task = names::of_problem(self.sources.problem);
        let text = String::from_utf8_lossy(&entry.text);
        let module = format!("mod {};", self.grader.solution_name);
        match &*self.grader.language {
            // The linker finds the solution under any name.
            "c" | "cpp" => {}
            "rust" if text.lines().any(|line| line.trim() == module) => {
                let moved = format!("#[path = \"{task}.rs\"] {module}");
                entry.text = text.replace(&module, &moved).into_bytes();
            }
            _ if task == self.grader.solution_name => {}
            _ => {
                let why = format!(
                    "the judge names each solution `{task}`, so `solution-name` must be that too"
                );
                return Err(self.refusal(&why));
            }
        }
        Ok(())
    }

    /// Solutions may call the grader by its class, so that keeps its name.
    fn java_starting_in(&self, text: &str, class: &str) -> Result<String> {
        let outline = Outline::of(text);
        let can_start = outline.package.is_empty() && outline.main_class().is_some();
        if !can_start || java::class_name(text, class, |_| false) != class {
            return Err(self.refusal(&format!("it must start in a class `{class}` of no package")));
        }
        Ok(java::starting_in(text, class))
    }

    /// Gives the source and then the header.
    fn signature(&self, mut files: Vec<SourceFile>) -> Result<Vec<SourceFile>> {
        self.require_flat(&files)?;
        let mut graders = self.sources.problem.graders.iter();
        if self.grader.language == "c" && graders.any(|grader| grader.language == "cpp") {
            return Err(self.refusal("the judge takes only one grader, and gets that for cpp"));
        }
        match &mut files[1..] {
            [] => files.push(SourceFile::new(EMPTY_HEADER, "")),
            [header] if !self.sources.is_source(&header.name) => {
                // The judge includes it before a solution, which may then include it again.
                let guard = b"#ifndef JURY_GRADER_HEADER\n#define JURY_GRADER_HEADER\n";
                header.text = [guard, &header.text[..], b"\n#endif\n"].concat();
            }
            _ => return Err(self.refusal("the judge takes only one source and one header")),
        }
        Ok(files)
    }

    /// A program that runs the grader. It holds the modules of `carried`, and finds the others.
    fn python_starter(&self, files: &[SourceFile], carried: &[SourceFile]) -> String {
        let solution = &self.grader.solution_name;
        let own: Vec<String> = files.iter().map(SourceFile::stem).collect();
        let own: Vec<&String> = own.iter().filter(|module| *module != solution).collect();
        let mut modules = String::new();
        for file in carried.iter().filter(|file| file.stem() != *solution) {
            modules += &format!("    {:?}: b\"{}\",\n", file.stem(), file.text.escape_ascii());
        }
        format!("{PYTHON_STARTER}\n\nImporter({solution:?}, {own:?}, {{\n{modules}}}).start()\n")
    }

    /// Judges compile every source by itself, and the solution under a name of their own.
    fn require_separate_sources(&self, files: &[SourceFile]) -> Result<()> {
        let mut included = files.iter().flat_map(|file| included_files(&file.text));
        match included.find(|name| self.sources.is_source(name)) {
            Some(name) => Err(self.refusal(&format!(
                "the grader includes {name}, which the judge compiles apart: include a header"
            ))),
            None => Ok(()),
        }
    }

    fn require_flat(&self, files: &[SourceFile]) -> Result<()> {
        match files.iter().find(|file| file.name.contains('/')) {
            Some(file) => Err(self.refusal(&format!("the judge has no folder for {}", file.name))),
            None => Ok(()),
        }
    }

    fn refusal(&self, why: &str) -> Error {
        Error::new(&self.grader.files[0], why)
    }
}
