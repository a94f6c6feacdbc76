//! Paths inside a package. They are relative, with `/` between their parts; the root is `""`.

use std::collections::BTreeMap;
use std::path::PathBuf;

/// Where each file's bytes are, or why they cannot be had.
pub(crate) type Listing = BTreeMap<String, std::result::Result<PathBuf, &'static str>>;

/// Whether a file or folder is the litter of a system, an editor or version control.
pub(crate) fn is_litter(name: &str) -> bool {
    let meant = [".timelimit", ".html", ".pdf"].contains(&name);
    name.starts_with(['.', '#']) && !meant
        || name.ends_with('~')
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

pub(crate) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

pub(crate) fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// The folders around a path, from the nearest to the root.
pub(crate) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(parent(path)), |folder| (!folder.is_empty()).then(|| parent(folder)))
}

pub(crate) fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// A path's last part, without and then just its extension.
pub(crate) fn stem_and_extension(path: &str) -> (&str, &str) {
    name(path).rsplit_once('.').unwrap_or((name(path), ""))
}
