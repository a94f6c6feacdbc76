//! Keeping the cache under its cap. An entry's time of change stands for its last use.

use super::shelves::Store;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Files are stamped by a coarse clock, which may lag this far behind ours.
const CLOCK_LAG: Duration = Duration::from_millis(20);
/// The least that a file or a folder takes on a usual disk.
const BLOCK: u64 = 4096;
/// An empty file, whose time of change is that of the last eviction.
const STAMP: &str = "evicted";

struct Usage {
    last_used: Option<SystemTime>,
    bytes: u64,
    path: PathBuf,
}

impl Store {
    /// The same as [`Store::shrink_to`], but quick if nothing was added since the store was opened.
    pub fn trim(&self, cap: u64) {
        let since = Some(self.opened() - CLOCK_LAG);
        if children(self.folder()).iter().any(|shelf| last_change(shelf) >= since) {
            self.shrink_to(cap);
        }
    }

    /// Drops the entries used longest ago until `cap` bytes remain. Returns the bytes freed.
    pub fn shrink_to(&self, cap: u64) -> u64 {
        let paths = children(self.folder()).into_iter().flat_map(|shelf| children(&shelf));
        let mut entries: Vec<Usage> = paths
            .map(|path| Usage { last_used: last_change(&path), bytes: size_on_disk(&path), path })
            .collect();
        entries.sort_by_key(|entry| entry.last_used);
        let total: u64 = entries.iter().map(|entry| entry.bytes).sum();
        if total <= cap {
            return 0;
        }
        let stamp = || {
            fs::File::create(self.folder().join(STAMP))
                .and_then(|it| it.set_modified(SystemTime::now()))
        };
        let _ = stamp();
        let mut freed = 0;
        for Usage { bytes, path, .. } in entries {
            if total - freed <= cap {
                break;
            }
            if fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).is_ok() {
                freed += bytes;
            }
        }
        let _ = stamp();
        freed
    }

    /// Whether any process has dropped entries since that moment.
    pub fn has_evicted_since(&self, moment: SystemTime) -> bool {
        last_change(&self.folder().join(STAMP)) >= Some(moment)
    }
}

fn last_change(path: &Path) -> Option<SystemTime> {
    path.symlink_metadata().and_then(|entry| entry.modified()).ok()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

fn size_on_disk(path: &Path) -> u64 {
    match path.symlink_metadata() {
        Ok(entry) if entry.is_dir() => {
            BLOCK + children(path).iter().map(|child| size_on_disk(child)).sum::<u64>()
        }
        Ok(entry) => entry.len().max(1).next_multiple_of(BLOCK),
        Err(_) => 0,
    }
}
