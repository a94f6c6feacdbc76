//! Which files of a folder use which. That tells where a program starts, and whether there is just one.

use super::folder::{self, Links, ProgramFile, refusal};
use super::grader::Grader;
use super::outline::Outline;
use crate::language::Family;
use crate::{BuildError, Language, Languages, Source, java};
use jurykit_text::inner_path;
use std::path::Path;

/// Names that mark the main source, in any letter case. The earlier one wins.
const MAIN_NAMES: [&str; 2] = ["__main__", "main"];
/// A source with one of these names is imported by the name of its folder.
const FOLDER_MODULES: [&str; 3] = ["__init__", "mod", "index"];
/// Where a project may keep its main source.
const MAIN_FOLDERS: [&str; 3] = ["", "src", "src/main/java"];

pub(super) struct Survey<'a> {
    members: Vec<Member<'a>>,
    /// The names that mark the main source here.
    main_names: Vec<&'a str>,
    /// Whether the folder also holds a copy of a grader's source, which is no member.
    holds_grader: bool,
}

struct Member<'a> {
    file: ProgramFile,
    /// `None` for a header, or for data.
    language: Option<&'a Language>,
    outline: Outline,
    /// Its folder in the program, less the folders that its Java package accounts for.
    folder: String,
}

impl<'a> Survey<'a> {
    pub fn of(
        folder: &Path,
        graders: &'a [Grader],
        links: Links,
        languages: &'a Languages,
    ) -> Result<Survey<'a>, BuildError> {
        let graders_files: Vec<ProgramFile> =
            graders.iter().flat_map(|grader| ProgramFile::of_grader(&grader.files)).collect();
        let mut members = Vec::new();
        let mut holds_grader = false;
        for file in folder::list(folder, links)? {
            // Contestants send the public grader along. The jury's files take its place.
            if !graders_files.iter().any(|theirs| theirs.clashes_with(&file)) {
                members.push(Member::read(file, languages)?);
            } else if languages.of(&file.path).is_some() {
                holds_grader = true;
            }
        }
        let solution_names = graders.iter().map(|grader| grader.solution_name.as_str());
        Ok(Survey { members, main_names: solution_names.chain(MAIN_NAMES).collect(), holds_grader })
    }

    pub fn with_main_first(mut self) -> Result<Vec<ProgramFile>, BuildError> {
        let main = self.members.remove(self.main().map_err(|reason| refusal(&reason))?);
        Ok([main].into_iter().chain(self.members).map(|member| member.file).collect())
    }

    /// The main source must use another file or come with its grader, and no other source may
    /// look like a program too.
    pub fn is_one_program(&self) -> bool {
        let Ok(main) = self.main().map(|index| &self.members[index]) else { return false };
        let is_marked = self.main_names.iter().any(|name| main.is_named(name));
        let is_spare_part = |source: &Member| {
            is_marked
                && !source.outline.has_main
                && !source.outline.reads_input
                && !source.outline.rivals(&main.outline)
                && source.folder == main.folder
                && source.language.map(Language::id) == main.language.map(Language::id)
        };
        let belongs = |source| self.is_used(source) || is_spare_part(source);
        MAIN_FOLDERS.contains(&main.folder.as_str())
            && (self.holds_grader || self.members.iter().any(|other| main.uses(other)))
            && self.sources().all(|(_, source)| source.is(main) || belongs(source))
    }

    /// The index of the main source, or why there is none.
    fn main(&self) -> Result<usize, String> {
        for name in &self.main_names {
            if let Some((index, _)) = self.sources().find(|(_, source)| source.is_named(name)) {
                return Ok(index);
            }
        }
        let mut starts: Vec<_> = self.sources().filter(|(_, it)| it.outline.has_main).collect();
        if starts.is_empty() {
            starts = self.sources().filter(|(_, source)| !self.is_used(source)).collect();
        }
        let order_is_free = self.sources().all(|(_, source)| {
            !source.outline.has_main && source.language.is_some_and(Language::compiles_all_sources)
        });
        match (&starts[..], self.sources().next()) {
            (_, None) => Err("it has no source in a known language".to_owned()),
            ([(index, _)], _) => Ok(*index),
            (_, Some((first, _))) if order_is_free => Ok(first),
            (_, Some((_, source))) => Err(format!(
                "nothing tells where it starts; name that source {}.{}",
                self.main_names.first().filter(|it| !MAIN_NAMES.contains(it)).unwrap_or(&"main"),
                source.name().extension().unwrap_or_default().display()
            )),
        }
    }

    fn sources(&self) -> impl Iterator<Item = (usize, &Member<'a>)> {
        self.members.iter().enumerate().filter(|(_, member)| member.language.is_some())
    }

    /// A C source also counts as used if the header of the same name is.
    fn is_used(&self, source: &Member) -> bool {
        let is_its_header = |file: &&Member| {
            file.language.is_none() && file.name().file_stem() == source.name().file_stem()
        };
        let mut parts = self.members.iter().filter(is_its_header).chain([source]);
        !source.outline.has_main
            && parts.any(|part| self.members.iter().any(|user| !user.is(source) && user.uses(part)))
    }
}

impl<'a> Member<'a> {
    fn read(file: ProgramFile, languages: &'a Languages) -> Result<Member<'a>, BuildError> {
        let language = languages.of(&file.path);
        let text = Source::read(&file.path, languages)?.text;
        let text = String::from_utf8_lossy(&text);
        let mut folder = inner_path::parent(&file.name);
        if language.is_some_and(|language| language.family == Family::Java) {
            let package = java::Outline::of(&text).package.join("/");
            folder = folder.strip_suffix(&package).unwrap_or(folder).trim_end_matches('/');
        }
        let folder = folder.to_owned();
        Ok(Member { outline: Outline::of(&text, language), file, language, folder })
    }

    fn name(&self) -> &Path {
        Path::new(&self.file.name)
    }

    fn is(&self, other: &Member) -> bool {
        self.file.path == other.file.path
    }

    fn is_named(&self, stem: &str) -> bool {
        self.name().file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem))
    }

    fn uses(&self, other: &Member) -> bool {
        let family = |member: &Member| member.language.map(|language| language.family);
        let is_akin = family(self) == family(other);
        let imports = |name: &str| self.outline.imports.contains(name);
        !self.is(other)
            && (imports(inner_path::name(&other.file.name))
                || (is_akin && other.module_names().iter().any(|name| imports(name)))
                || (is_akin && self.outline.calls(&other.outline)))
    }

    /// The names under which it can be imported as a module.
    fn module_names(&self) -> Vec<String> {
        if self.language.is_none_or(Language::compiles_all_sources) {
            return Vec::new();
        }
        let stem = self.name().file_stem().unwrap_or_default().to_string_lossy();
        let parent = inner_path::name(&self.folder);
        if FOLDER_MODULES.contains(&&*stem) {
            vec![parent.to_owned()]
        } else {
            vec![format!("{parent}/{stem}"), stem.into_owned()]
        }
    }
}
