//! Results on disk, keyed by the content of all that they depend on.
//!
//! `data/` holds bytes under their digest, and `results/` small records that may point at them;
//! the runner has folders of its own beside these. Everything arrives by rename, and anything may vanish: a record that cannot be read, or whose
//! bytes are gone, is simply made again.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use jurykit_runner::Digest;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// An entry's time of last use is refreshed no more often than this.
const FRESH: Duration = Duration::from_secs(600);

/// Bytes in the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Blob {
    /// Their digest.
    pub digest: Digest,
    /// How many there are.
    pub bytes: u64,
}

/// A value that the cache can keep.
pub(crate) trait Record: Serialize + DeserializeOwned {
    /// The bytes without which it is of no use.
    fn blob(&self) -> Option<Blob> {
        None
    }
}

/// Results of earlier runs.
pub struct Cache {
    root: PathBuf,
    /// Tells this build of jurykit from all others, whose records it must not trust.
    version: String,
    pub(crate) opened: SystemTime,
}

impl Cache {
    pub(crate) fn new(root: &Path) -> Cache {
        let binary = std::env::current_exe().and_then(fs::metadata);
        let binary = binary.and_then(|binary| Ok((binary.len(), binary.modified()?))).ok();
        let version = format!("{} {binary:?}", env!("CARGO_PKG_VERSION"));
        Cache { root: root.to_owned(), version, opened: SystemTime::now() }
    }

    /// The key of a record that depends on exactly `parts`.
    pub(crate) fn key(&self, parts: impl Serialize) -> Digest {
        let parts = serde_json::to_vec(&parts).expect("keys are plain data");
        Digest::of_parts([self.version.as_bytes(), &parts])
    }

    pub(crate) fn recall<T: Record>(&self, key: Digest) -> Option<T> {
        let (mut file, _) = open_and_touch(&self.root.join("results").join(key.to_string()))?;
        let mut text = Vec::new();
        file.read_to_end(&mut text).ok()?;
        serde_json::from_slice(&text)
            .ok()
            .filter(|record: &T| record.blob().is_none_or(|blob| self.has(blob)))
    }

    pub(crate) fn keep<T: Record>(&self, key: Digest, record: &T) -> Result<()> {
        let text = serde_json::to_vec(record).expect("records are plain data");
        self.write(&self.root.join("results").join(key.to_string()), &text)
    }

    /// The record for `parts`, made only if it is not there.
    pub(crate) fn remember<T: Record>(
        &self,
        parts: impl Serialize,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let key = self.key(parts);
        if let Some(record) = self.recall(key) {
            return Ok(record);
        }
        let record = make()?;
        self.keep(key, &record)?;
        Ok(record)
    }

    /// Stores bytes.
    pub fn put(&self, bytes: &[u8]) -> Result<Blob> {
        let blob = Blob { digest: Digest::of(bytes), bytes: bytes.len() as u64 };
        if !self.has(blob) {
            self.write(&self.path(blob), bytes)?;
        }
        Ok(blob)
    }

    /// Reads bytes back, and makes sure that they are the same.
    pub fn get(&self, blob: Blob) -> Result<Vec<u8>> {
        match fs::read(self.path(blob)) {
            Ok(bytes) if Digest::of(&bytes) == blob.digest => Ok(bytes),
            Ok(_) => {
                // Damage seldom comes alone.
                let _ = fs::remove_dir_all(self.root.join("data"));
                Err(Error::CacheLost)
            }
            Err(_) => Err(Error::CacheLost),
        }
    }

    /// The file that holds the bytes.
    pub fn path(&self, blob: Blob) -> PathBuf {
        self.root.join("data").join(blob.digest.to_string())
    }

    /// A folder for files that depend on `digest` alone. It may not exist yet, or any more.
    pub fn folder(&self, digest: Digest) -> PathBuf {
        self.root.join("data").join(format!("{digest}.d"))
    }

    fn has(&self, blob: Blob) -> bool {
        open_and_touch(&self.path(blob)).is_some_and(|(_, bytes)| bytes == blob.bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let folder = path.parent().unwrap_or(&self.root);
        let write = || -> io::Result<()> {
            fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(bytes)?;
            file.persist(path)?;
            Ok(())
        };
        write().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound if self.root.exists() => Error::CacheLost,
            _ => Error::Request(format!(
                "cannot write to the cache in {}: {error}",
                self.root.display()
            ))
            .with("help: free some space with `jury clean`, or set JURY_CACHE to another folder"),
        })
    }

    /// If anything has been added of late, drops the entries used longest ago until `cap` bytes remain.
    pub fn trim(&self, cap: u64) {
        // Files are stamped by a coarser clock.
        let since = Some(self.opened - Duration::from_millis(20));
        if children(&self.root).iter().any(|shelf| used(shelf) >= since) {
            self.shrink_to(cap);
        }
    }

    /// Drops the entries used longest ago until `cap` bytes remain. Returns the bytes freed.
    pub fn shrink_to(&self, cap: u64) -> u64 {
        let paths = children(&self.root).into_iter().flat_map(|shelf| children(&shelf));
        let mut entries: Vec<_> = paths.map(|path| (used(&path), size(&path), path)).collect();
        entries.sort();
        let (total, mut freed) = (entries.iter().map(|(_, size, _)| size).sum::<u64>(), 0);
        for (_, size, path) in entries {
            if total - freed > cap
                && fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).is_ok()
            {
                freed += size;
            }
        }
        freed
    }
}

fn open_and_touch(path: &Path) -> Option<(File, u64)> {
    let file = File::open(path).ok()?;
    let metadata = file.metadata().ok()?;
    if metadata.modified().ok()?.elapsed().is_ok_and(|age| age > FRESH) {
        // If this fails, the entry merely goes sooner.
        let _ = file.set_modified(SystemTime::now());
    }
    Some((file, metadata.len()))
}

fn used(path: &Path) -> Option<SystemTime> {
    path.symlink_metadata().and_then(|entry| entry.modified()).ok()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

fn size(path: &Path) -> u64 {
    const BLOCK: u64 = 4096;
    match path.symlink_metadata() {
        Ok(entry) if entry.is_dir() => {
            BLOCK + children(path).iter().map(|child| size(child)).sum::<u64>()
        }
        Ok(entry) => entry.len().max(1).next_multiple_of(BLOCK),
        Err(_) => 0,
    }
}
