//! How large a package may be.

use std::path::Path;

use jurykit_problem::units::{GIB, show_bytes};
use jurykit_problem::{Error, Result};

/// The most that an archive may unpack to, and the most that an import may write.
pub(crate) const MAX_BYTES: u64 = 4 * GIB;
/// The largest real packages have some thousands of files, a few folders deep.
pub(crate) const MAX_FILES: usize = 100_000;
pub(crate) const MAX_DEPTH: usize = 32;

pub(crate) fn check_extent(origin: &Path, files: usize, depth: usize) -> Result<()> {
    let why = if files > MAX_FILES {
        format!("it has over {MAX_FILES} files, which is the limit")
    } else if depth > MAX_DEPTH {
        format!("its folders nest over {MAX_DEPTH} deep, which is the limit")
    } else {
        return Ok(());
    };
    Err(Error::new(origin, why))
}

pub(crate) fn too_large(origin: &Path) -> Error {
    Error::new(origin, format!("it unpacks to over {}, which is the limit", show_bytes(MAX_BYTES)))
}
