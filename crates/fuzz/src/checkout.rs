//! The repository's own files, as seeds. Paths start at its root.

use std::fs;
use std::path::{Path, PathBuf};

use crate::parts;

pub fn located(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn read(path: &str) -> String {
    fs::read_to_string(located(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// Every file below a folder whose name has one of these endings.
pub fn files(folder: &str, endings: &[&str]) -> Vec<Vec<u8>> {
    let mut paths = paths_below(&located(folder));
    paths.retain(|path| endings.iter().any(|ending| path.to_string_lossy().ends_with(ending)));
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// The paths of all files below a folder, in order. None, if there is no such folder.
pub fn paths_below(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            paths.extend(paths_below(&path));
        } else {
            paths.push(path);
        }
    }
    paths.sort();
    paths
}

/// The contents of each code block of a kind, such as `spec`, in Markdown.
pub fn code_blocks<'a>(markdown: &'a str, kind: &str) -> Vec<&'a str> {
    let opening = format!("```{kind}\n");
    let rests = markdown.split(&opening).skip(1);
    rests.filter_map(|rest| Some(rest.split_once("```")?.0)).collect()
}

/// A folder as one input. Only TOML files and specs keep their contents, so that changes hit those.
pub fn settings_below(folder: &Path) -> Vec<u8> {
    let part = |path: &PathBuf| {
        let mut part = format!("{}\n", path.strip_prefix(folder).unwrap().display());
        if path.extension().is_some_and(|extension| extension == "toml" || extension == "spec") {
            part += &fs::read_to_string(path).unwrap();
        }
        part
    };
    let files: Vec<String> = paths_below(folder).iter().map(part).collect();
    parts::join(&files)
}

/// The same for a folder of the repository.
pub fn settings(folder: &str) -> Vec<u8> {
    settings_below(&located(folder))
}
