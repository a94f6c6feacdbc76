//! Reading files as people save them, and writing them so that nothing is lost.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub use crate::paths::{is_same, name, shown, stem};
use crate::units::{GIB, MIB, show_bytes};
use crate::{Error, Result, unfinished};

/// The largest manifest, spec or statement.
const MAX_TEXT: u64 = 4 * MIB;
/// The largest test, answer or output.
pub const MAX_DATA: u64 = GIB;

/// Reads a test, an answer or an output, byte for byte.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, MAX_DATA)
}

/// Reads a text in UTF-8 or UTF-16, without its byte-order mark and with LF line ends.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_at_most(path, MAX_TEXT)?;
    let text = jurykit_text::decode(&bytes).map_err(|error| {
        Error::new(path, format!("line {} is not UTF-8 text", error.line))
            .help("save the file as UTF-8".to_owned())
    })?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads an answer or an output as its author meant it: in UTF-8, with LF line ends.
pub fn read_output(path: &Path) -> Result<Vec<u8>> {
    let bytes = jurykit_text::without_mark(read(path)?);
    Ok(match jurykit_text::to_lf(&bytes) {
        Cow::Owned(converted) => converted,
        Cow::Borrowed(_) => bytes,
    })
}

fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        // A pipe or a device has no length, so the limit applies to the reading as well.
        let length = file.metadata()?.len();
        let mut bytes = Vec::with_capacity(length.min(limit) as usize);
        if length > limit || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            return Err(io::Error::other(format!("it is over the limit of {}", show_bytes(limit))));
        }
        Ok(bytes)
    };
    read().map_err(|error| Error::new(path, format!("cannot read it: {error}")))
}

/// Replaces or creates a file by rename: a reader sees the old bytes or the new, never a part.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            // `/dev/stdout` and its like are written to, never replaced.
            return fs::write(path, bytes);
        }
        let mut file = unfinished::file(target.parent().unwrap_or(Path::new("")))?;
        if let Some(metadata) = existing {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        file.write_all(bytes)?;
        file.persist(&target)?;
        Ok(())
    };
    write().map_err(|error| Error::new(path, format!("cannot write it: {error}")))
}

/// A folder's entries in natural order (`2` before `10`), without hidden files and editors' backups.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .map_err(|error| Error::new(folder, format!("cannot list it: {error}")))?;
    paths.retain(|path| !jurykit_text::is_litter(&name(path)));
    paths.sort_by_cached_key(|path| (natural_key(&name(path)), path.clone()));
    Ok(paths)
}

/// The `.in` files of a folder, in the order of [`list`].
pub fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = list(folder)?;
    paths.retain(|path| has_extension(path, "in"));
    Ok(paths)
}

/// Whether a file is named as a header of C or C++ is.
pub fn is_header(path: &Path) -> bool {
    ["h", "hh", "hpp", "hxx", "inc"].iter().any(|extension| has_extension(path, extension))
}

/// Whether a file is named as a ZIP is.
pub fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Whether a file is in a folder, once every link is followed.
pub fn is_inside(folder: &Path, path: &Path) -> bool {
    match (fs::canonicalize(folder), fs::canonicalize(path)) {
        (Ok(folder), Ok(path)) => path.starts_with(folder),
        _ => false,
    }
}

/// Sorts names so that `2` comes before `10`.
pub fn natural_key(name: &str) -> Vec<u8> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.flat_map(|run| {
        let padding = if run[0].is_ascii_digit() { 20usize.saturating_sub(run.len()) } else { 0 };
        std::iter::repeat_n(b'0', padding).chain(run.iter().copied())
    })
    .collect()
}
