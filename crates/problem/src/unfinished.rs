//! Files and folders that are written under a hidden name, and renamed once they are whole.
//! The writer holds a lock on each. So a hidden file with no lock was left by an interrupted command.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::{Builder, NamedTempFile, TempDir};

const PREFIX: &str = ".jury-unfinished-";

/// A new file in `parent`, which goes when it is dropped.
pub fn file(parent: &Path) -> io::Result<NamedTempFile> {
    fs::create_dir_all(parent)?;
    let file = Builder::new().prefix(PREFIX).make_in(parent, |path| File::create_new(path))?;
    // Where there are no locks, nothing is ever cleared.
    let _ = file.as_file().lock();
    Ok(file)
}

/// A new folder in `parent`, which goes when it is dropped, and its lock.
pub fn folder(parent: &Path) -> io::Result<(TempDir, File)> {
    let folder = Builder::new().prefix(PREFIX).tempdir_in(parent)?;
    let lock = File::open(&folder)?;
    let _ = lock.lock();
    Ok((folder, lock))
}

/// Removes what runs that were cut short have left in `parent`.
pub fn clear(parent: &Path) {
    for entry in fs::read_dir(Path::new(".").join(parent)).into_iter().flatten().flatten() {
        let path = entry.path();
        // Opening a FIFO would wait for ever.
        let is_plain = entry.file_type().is_ok_and(|kind| kind.is_file() || kind.is_dir());
        if is_plain
            && crate::paths::name(&path).starts_with(PREFIX)
            && File::open(&path).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_nobody_is_writing_is_cleared() {
        let parent = TempDir::new().unwrap();
        let parent = parent.path();
        let busy_file = file(parent).unwrap();
        let (busy_folder, _lock) = folder(parent).unwrap();
        fs::write(parent.join(".mine"), "mine").unwrap();
        fs::write(parent.join(format!("{PREFIX}file")), "half").unwrap();
        fs::write(folder(parent).unwrap().0.keep().join("1.in"), "1").unwrap();

        clear(parent);
        assert!(busy_file.path().exists() && busy_folder.path().exists());
        assert!(parent.join(".mine").exists());
        assert_eq!(fs::read_dir(parent).unwrap().count(), 3);
    }
}
