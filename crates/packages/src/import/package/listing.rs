//! Which files a package has, each under its [inner path](jurykit_text::inner_path).

use std::collections::BTreeMap;
use std::path::PathBuf;

/// Where each file's bytes are, or why they cannot be had.
pub(crate) type Listing = BTreeMap<String, std::result::Result<PathBuf, &'static str>>;

/// Whether a file or folder is no part of a package. Judges do use a few hidden names.
pub(crate) fn is_litter(name: &str) -> bool {
    let is_meant = [".timelimit", ".html", ".pdf"].contains(&name);
    jurykit_text::is_litter(name) && !is_meant
}
