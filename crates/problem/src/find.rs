//! Which folders are problems.

use std::path::{Path, PathBuf};

use crate::files;

/// The file that makes a folder a problem.
pub const MANIFEST: &str = "problem.toml";

/// How many folders down [`below`] looks.
const MAX_DEPTH: usize = 4;

pub(crate) fn is_problem(folder: &Path) -> bool {
    folder.join(MANIFEST).symlink_metadata().is_ok()
}

/// The problem that an argument names: its folder, or a folder in `problems/` here or above.
pub fn named(here: &Path, argument: &Path) -> Option<PathBuf> {
    let listed = here.ancestors().map(|folder| folder.join("problems").join(argument));
    [here.join(argument)].into_iter().chain(listed).find(|folder| is_problem(folder))
}

/// The problem whose folder holds `here`.
pub fn enclosing(here: &Path) -> Option<PathBuf> {
    here.ancestors().find(|folder| is_problem(folder)).map(Path::to_owned)
}

/// The problems in `problems/`, or else all below `here`, or else those in a `problems/` above it.
pub fn below(here: &Path) -> Vec<PathBuf> {
    let mut listed = here.ancestors().map(|folder| folder.join("problems"));
    let places = listed.next().into_iter().chain([here.to_owned()]).chain(listed);
    places
        .map(|folder| search(&folder, MAX_DEPTH))
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

fn search(folder: &Path, depth: usize) -> Vec<PathBuf> {
    if is_problem(folder) {
        return vec![folder.to_owned()];
    }
    // Build folders and test fixtures hold no problem that the user means.
    if depth == 0
        || folder.join("CACHEDIR.TAG").exists()
        || folder.join("Cargo.toml").exists() && depth < MAX_DEPTH
    {
        return Vec::new();
    }
    let entries = files::list(folder).unwrap_or_default();
    entries.iter().filter(|path| path.is_dir()).flat_map(|path| search(path, depth - 1)).collect()
}
