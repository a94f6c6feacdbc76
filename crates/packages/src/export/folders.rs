//! Programs of several files, laid out so that judges find where they start.

use std::path::Path;

use jurykit_problem::{Result, files};
use jurykit_runner::java::Outline;
use jurykit_runner::{ProgramFile, Syntax};

use super::java;
use super::sources::Sources;

/// One file of a program.
#[derive(Clone)]
pub(super) struct SourceFile {
    /// Its path among the others.
    pub name: String,
    pub text: Vec<u8>,
}

impl SourceFile {
    pub fn new(name: impl Into<String>, text: impl Into<Vec<u8>>) -> SourceFile {
        SourceFile { name: name.into(), text: text.into() }
    }

    pub fn path(&self) -> &Path {
        Path::new(&self.name)
    }

    pub fn stem(&self) -> String {
        files::stem(self.path())
    }

    pub fn extension(&self) -> &str {
        self.name.rsplit_once('.').map_or("", |(_, extension)| extension)
    }
}

/// Reads a program's files, under names that their compiler takes.
pub(super) fn read(listed: &[ProgramFile], sources: Sources) -> Result<Vec<SourceFile>> {
    let mut files = Vec::new();
    for ProgramFile { name, path } in listed {
        let mut file = SourceFile::new(name, sources.text_of(path)?);
        if sources.syntax_of(path) == Syntax::Java
            && let Some(class) = Outline::of(&String::from_utf8_lossy(&file.text)).public
        {
            file.name = file.path().with_file_name(format!("{class}.java")).display().to_string();
        }
        files.push(file);
    }
    Ok(files)
}

/// Makes a program that starts in its first file start where judges look: in `main` or `Main`.
pub(super) fn start_in_main(files: &mut Vec<SourceFile>) {
    let entry = &mut files[0];
    match entry.extension() {
        "java" => match java::full_main_class(&String::from_utf8_lossy(&entry.text)).as_deref() {
            Some("Main") => entry.name = "Main.java".to_owned(),
            Some(class) => files.push(SourceFile::new("Main.java", java::starter("Main", class))),
            // A grader may be only a library.
            None => {}
        },
        "kt" => entry.name = "Main.kt".to_owned(),
        "py" | "py3" | "rs" | "js" | "pas" => entry.name = format!("main.{}", entry.extension()),
        // The linker finds `main` in any source.
        _ => {}
    }
}

/// Whether two files would have one name where letter case does not count.
pub(super) fn has_clash(files: &[SourceFile]) -> bool {
    let repeats = |(index, file): (usize, &SourceFile)| {
        files[..index].iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&file.name))
    };
    files.iter().enumerate().any(repeats)
}
