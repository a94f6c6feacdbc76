//! A program as a set of files with an entry point: one source or a folder, and perhaps a grader.

mod folder;
mod grader;
mod outline;
mod survey;

use crate::language::Family;
use crate::{BuildError, Language, Languages};
pub use folder::{Links, ProgramFile};
pub use grader::Grader;
pub(crate) use outline::included_files;
use std::path::{Path, PathBuf};
use survey::Survey;

/// All the files that one program is built from.
#[derive(Clone, Debug)]
pub struct ProgramFiles {
    /// The source or the folder that was named.
    pub path: PathBuf,
    /// That of its main source.
    pub language: Language,
    /// The program's own files, its main source first.
    pub own: Vec<ProgramFile>,
    /// The grader's files, its entry point first. Empty for a whole program.
    pub grader: Vec<ProgramFile>,
}

impl ProgramFiles {
    /// Lists a source, or a folder that is one program. Unless `graders` is empty, the program is
    /// a solution, and gets the grader of its language.
    pub fn list(
        path: &Path,
        graders: &[Grader],
        links: Links,
        languages: &Languages,
    ) -> Result<ProgramFiles, BuildError> {
        let own = if path.is_dir() {
            Survey::of(path, graders, links, languages)?.with_main_first()?
        } else {
            vec![ProgramFile::alone(path)]
        };
        let language =
            languages.of(&own[0].path).ok_or_else(|| BuildError::unknown(path, languages))?;
        let mut files =
            ProgramFiles { path: path.into(), language: language.clone(), own, grader: Vec::new() };
        if let ([source], Some(name)) = (&mut files.own[..], &language.file_name) {
            source.name.clone_from(name);
        }
        if !language.compiles_all_sources() {
            files.start_from_main_folder();
        }
        if !graders.is_empty() {
            files.add_grader(grader_for(language, graders)?, languages);
        }
        Ok(files)
    }

    /// Whether a folder's files make one program, rather than being programs of their own.
    pub fn is_one_program(folder: &Path, graders: &[Grader], languages: &Languages) -> bool {
        let survey = Survey::of(folder, graders, Links::PassOver, languages);
        survey.is_ok_and(|survey| survey.is_one_program())
    }

    /// The source where the program starts.
    pub fn entry(&self) -> &ProgramFile {
        self.grader.first().unwrap_or_else(|| &self.own[0])
    }

    /// Every file, the entry point first.
    pub fn iter(&self) -> impl Iterator<Item = &ProgramFile> {
        self.grader.iter().chain(&self.own)
    }

    /// Modules are found from the main source's folder, such as `src`, so names start there.
    fn start_from_main_folder(&mut self) {
        let Some((folder, _)) = self.own[0].name.rsplit_once('/') else { return };
        let prefix = format!("{folder}/");
        self.own.retain(|file| file.name.starts_with(&prefix));
        for file in &mut self.own {
            file.name.drain(..prefix.len());
        }
    }

    fn add_grader(&mut self, grader: &Grader, languages: &Languages) {
        self.name_solution(&grader.solution_name, languages);
        self.grader = ProgramFile::of_grader(&grader.files);
        // A public grader may come with a solution for contestants to fill in.
        let others = self.grader.split_off(1);
        self.grader.extend(others.into_iter().filter(|file| file.name != self.own[0].name));
    }

    /// Puts the main source where the grader looks for it.
    fn name_solution(&mut self, name: &str, languages: &Languages) {
        let sources = self.own.iter().filter(|file| languages.of(&file.path).is_some());
        let has_several_sources = sources.count() > 1;
        if has_several_sources && self.language.compiles_all_sources() {
            return;
        }
        let module_folder = format!("{name}/");
        let has_module_folder = self.own.iter().any(|file| file.name.starts_with(&module_folder));
        if has_several_sources && self.language.family == Family::Rust && !has_module_folder {
            // Only as a `mod.rs` does a module find its own modules beside it.
            self.own[0].name = "mod.rs".to_owned();
            for file in &mut self.own {
                file.name.insert_str(0, &module_folder);
            }
        } else if !self.own[0].name.contains('/') {
            self.own[0].name = format!("{name}.{}", self.language.extensions()[0]);
        }
    }
}

fn grader_for<'a>(language: &Language, graders: &'a [Grader]) -> Result<&'a Grader, BuildError> {
    graders.iter().find(|grader| grader.language == language.id()).ok_or_else(|| {
        let known: Vec<&str> = graders.iter().map(|grader| grader.language.as_str()).collect();
        BuildError::Compile(format!(
            "this problem has no grader for {}; write the solution in {}",
            language.id(),
            known.join(" or ")
        ))
    })
}
