//! Listing the files of a folder that is a program.

use crate::BuildError;
use crate::error::about;
use crate::source::MAX_BYTES;
use jurykit_text::inner_path;
use std::fs;
use std::path::{Path, PathBuf};

/// The most files and folders in a program. It also ends a loop of links.
const MAX_ENTRIES: usize = 1000;
/// A file system allows 255 bytes for a name, and tools add to the stem.
const MAX_STEM: usize = 100;
/// A folder that holds one of these was made by a tool: cargo, Python's `venv` or CMake.
const TOOL_MARKERS: [&str; 3] = ["CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"];

/// One file of a program.
#[derive(Clone, Debug)]
pub struct ProgramFile {
    /// Its path among the others when they are built, with `/` between folders.
    pub name: String,
    /// Where it is saved.
    pub path: PathBuf,
}

/// What becomes of a link that leads out of a program's folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Links {
    /// It is followed: the folder is the jury's.
    Follow,
    /// The program is refused: a contestant's link may lead to an answer.
    Refuse,
    /// It is left out.
    PassOver,
}

impl ProgramFile {
    fn new(name: &Path, path: &Path) -> ProgramFile {
        ProgramFile { name: name.to_string_lossy().into_owned(), path: path.into() }
    }

    /// A grader's files, named from the folder of the first. One from elsewhere goes beside it.
    pub fn of_grader(paths: &[PathBuf]) -> Vec<ProgramFile> {
        let folder = paths.first().and_then(|entry| entry.parent()).unwrap_or(Path::new(""));
        let named = |path: &PathBuf| {
            let file_name = Path::new(path.file_name().unwrap_or_default());
            ProgramFile::new(path.strip_prefix(folder).unwrap_or(file_name), path)
        };
        paths.iter().map(named).collect()
    }

    /// A source that is a program by itself. No other file refers to it, so it gets a name in
    /// characters that no tool takes for anything else.
    pub(super) fn alone(path: &Path) -> ProgramFile {
        let mut stem = inner_path::safe(&path.file_stem().unwrap_or_default().to_string_lossy());
        stem.truncate(MAX_STEM);
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        // Compilers know `.C` as C++, but not `.CPP`.
        let extension =
            if extension.len() > 1 { extension.to_lowercase() } else { extension.into() };
        ProgramFile { name: format!("{stem}.{extension}"), path: path.into() }
    }

    /// Whether the two cannot both be in one folder.
    pub(super) fn clashes_with(&self, other: &ProgramFile) -> bool {
        Path::new(&self.name).starts_with(&other.name)
            || Path::new(&other.name).starts_with(&self.name)
    }
}

/// The files in a folder and below it: the shallowest first, and then by name.
pub(super) fn list(root: &Path, links: Links) -> Result<Vec<ProgramFile>, BuildError> {
    let real_root = root.canonicalize().map_err(about("read", root))?;
    let mut files = Vec::new();
    let mut folders = vec![PathBuf::new()];
    let mut entries = 0;
    let mut bytes = 0;
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder)).map_err(about("list", &root.join(&folder)))? {
            let name = folder.join(entry?.file_name());
            let path = root.join(&name);
            if is_clutter(&path) {
                continue;
            }
            let leads_out = !path.canonicalize().is_ok_and(|real| real.starts_with(&real_root));
            match links {
                Links::Refuse if leads_out => {
                    return Err(refusal(&format!("{name:?} is a link that leads out of it")));
                }
                Links::PassOver if leads_out => continue,
                _ => {}
            }
            let metadata = fs::metadata(&path).map_err(about("read", &path))?;
            if metadata.is_dir() {
                folders.push(name);
            } else if metadata.is_file() {
                bytes += metadata.len();
                files.push(ProgramFile::new(&name, &path));
            }
            entries += 1;
            if entries > MAX_ENTRIES || bytes > MAX_BYTES {
                let mebibytes = MAX_BYTES >> 20;
                return Err(refusal(&format!("it is over {MAX_ENTRIES} files or {mebibytes} MiB")));
            }
        }
    }
    files.sort_by_cached_key(|file| (file.name.matches('/').count(), file.name.clone()));
    Ok(files)
}

pub(super) fn refusal(reason: &str) -> BuildError {
    BuildError::Compile(format!("the folder cannot be built as one program: {reason}"))
}

/// Whether an editor, an archiver or a build has left it.
fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    jurykit_text::is_litter(&name) || TOOL_MARKERS.iter().any(|marker| path.join(marker).exists())
}

#[test]
fn the_name_of_a_lone_source_cannot_pass_for_an_option() {
    assert_eq!(ProgramFile::alone("x/-o a-я.b.CPP".as_ref()).name, "_o_a-__b.cpp");
    assert_eq!(ProgramFile::alone("@list.C".as_ref()).name, "_list.C");
}
