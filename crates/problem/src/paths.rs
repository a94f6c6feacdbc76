//! Paths as messages show them.

use std::ffi::OsStr;
use std::path::Path;

/// The last part of a path.
pub fn name(path: &Path) -> String {
    readable(path.file_name().unwrap_or_default())
}

/// The last part of a path, without its extension.
pub fn stem(path: &Path) -> String {
    readable(path.file_stem().unwrap_or_default())
}

/// A path as the user would type it: relative to the working folder, if it lies inside.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(here).unwrap_or(path) {
        short if short.as_os_str().is_empty() => ".".to_owned(),
        short => readable(short.as_os_str()),
    }
}

/// Bytes that are not UTF-8 are written as `\xNN`, so that two names never look the same.
fn readable(name: &OsStr) -> String {
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}

/// Whether two paths lead to one file that exists.
pub fn is_same(one: &Path, other: &Path) -> bool {
    match (one.canonicalize(), other.canonicalize()) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}
