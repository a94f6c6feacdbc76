//! A problem's graders: handing them to the runner, and telling whose fault a failed build is.

use std::path::PathBuf;

use jurykit_problem::{Error, MANIFEST, Problem, Solution, files};
use jurykit_runner::{BuildError, BuildOptions, Builder, Grader, Languages, Links, ProgramFiles};

/// The problem's graders, as the runner needs them. Each must be in a known language.
pub(crate) fn of(problem: &Problem, languages: &Languages) -> jurykit_problem::Result<Vec<Grader>> {
    let mut graders = Vec::new();
    for grader in &problem.graders {
        let id = &grader.language;
        let manifest = problem.folder.join(MANIFEST);
        let mistake = |message| Error::new(&manifest, format!("graders.{id}: {message}"));
        if languages.with_id(id).is_none_or(|language| language.extensions().is_empty()) {
            let known: Vec<&str> = languages.iter().map(|language| language.id()).collect();
            return Err(mistake("there is no language of that name".to_owned())
                .help(format!("the languages are {}", known.join(", "))));
        }
        for entry in [grader.files.first(), grader.public.first()].into_iter().flatten() {
            let is_source = languages.of(entry).is_some_and(|language| language.id() == id);
            // In C and C++, a header may be the whole of a grader.
            let is_header_alone = files::is_header(entry) && ["c", "cpp"].contains(&id.as_str());
            if !is_source && !is_header_alone {
                return Err(mistake(format!("{} is not a {id} source", files::name(entry))).help(
                    "the first file in the list must be the source where the program starts"
                        .to_owned(),
                ));
            }
        }
        graders.push(grader_with_files(grader, &grader.files));
    }
    Ok(graders)
}

/// A grader as the runner needs it, with either its own files or its public ones.
pub fn grader_with_files(grader: &jurykit_problem::Grader, files: &[PathBuf]) -> Grader {
    Grader {
        language: grader.language.clone(),
        files: files.to_vec(),
        solution_name: grader.solution_name.clone(),
    }
}

/// A grader, with all that is needed to check that it compiles.
pub(crate) struct GraderCheck<'a> {
    pub grader: &'a Grader,
    pub problem: &'a Problem,
    pub builder: &'a Builder,
    /// The options that a listed solution is built with.
    pub options: BuildOptions,
}

impl GraderCheck<'_> {
    /// The listed solutions in the grader's language that must pass, each built into the grader.
    pub fn right_solutions(&self) -> Vec<(&Solution, ProgramFiles)> {
        let graders = std::slice::from_ref(self.grader);
        let mut solutions = Vec::new();
        for solution in self.problem.solutions.iter().filter(|it| it.expect.must_pass()) {
            let languages = self.builder.languages();
            if let Ok(files) =
                ProgramFiles::list(&solution.source, graders, Links::Follow, languages)
            {
                solutions.push((solution, files));
            }
        }
        solutions
    }

    /// What is wrong with the grader, if anything can be shown. A grader is at fault if it does not
    /// compile by itself, or if no right solution builds with it and an error lies in its own file.
    pub fn fault(&self) -> Result<Option<String>, BuildError> {
        let name = files::shown(&self.grader.files[0]);
        if let Some(log) = self.builder.grader_fault(self.grader)? {
            return Ok(Some(format!("the grader {name} does not compile:\n{log}")));
        }
        let mut fault = None;
        for (solution, files) in self.right_solutions() {
            match self.builder.build_files(&files, &self.options) {
                Ok(_) => return Ok(None),
                Err(BuildError::Compile(log))
                    if log.contains(&format!("{}:", files.entry().name)) =>
                {
                    let solution = &solution.name;
                    fault.get_or_insert(format!(
                        "the grader {name} does not compile with the right solution {solution}:\n{log}"
                    ));
                }
                Err(BuildError::Compile(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(fault)
    }
}
