//! Which files a package has, each under its [inner path](jurykit_text::inner_path).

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
