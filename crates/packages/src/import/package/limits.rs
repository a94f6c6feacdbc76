//! How large a package may be.

use std::path::Path;

use jurykit_problem::units::{GIB, show_bytes};
use jurykit_problem::{Error, Result};

/// The most that an archive may unpack to, and the most that an import may write.
pub const MAX_BYTES: u64 = 4 * GIB;
/// The largest real packages have some thousands of files, a few folders deep.
pub const MAX_FILES: usize = 100_000;
pub const MAX_DEPTH: usize = 32;

pub fn check_extent(origin: &Path, files: usize, depth: usize) -> Result<()> {
    if files > MAX_FILES {
        return Err(Error::new(
            origin,
            format!("it has over {MAX_FILES} files, which is the limit"),
        ));
    }
    if depth > MAX_DEPTH {
        return Err(Error::new(
            origin,
            format!("its folders nest over {MAX_DEPTH} deep, which is the limit"),
        ));
    }
    Ok(())
}

/// The error for a package that comes to more than `limit` bytes.
pub fn too_large(origin: &Path, limit: u64) -> Error {
    Error::new(origin, format!("it unpacks to over {}, which is the limit", show_bytes(limit)))
}
