//! The folders of the cache, and how an entry is written to one and read back.

use crate::Digest;
use crate::error::about;
use crate::os::Ceilings;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

const MANIFEST: &str = ".manifest.json";
/// An entry's time of last use is renewed no more often than this, so that most reads write nothing.
const TOUCH_INTERVAL: Duration = Duration::from_secs(600);
/// A cleaning of the cache can spoil a few writes in a row.
const MAX_WRITES: usize = 8;

/// A folder of the cache.
#[derive(Clone, Copy)]
pub(crate) enum Shelf {
    Builds,
    /// What builds share: precompiled headers, and the object with the servers.
    Parts,
    /// Notes of the files that each recipe read.
    Inputs,
    /// Notes of what each tool's name stands for.
    Tools,
    Locks,
    /// Inputs, answers and outputs.
    Data,
    /// What is known of runs and checks.
    Records,
}

/// The cache. Any number of threads and processes may share one. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Store(Arc<Root>);

#[derive(Debug)]
struct Root {
    folder: PathBuf,
    /// Tells this build of jurykit, under these inherited limits, from all others. It does not
    /// trust their records.
    version: String,
    opened: SystemTime,
}

/// A folder in the cache, and the names and sizes of the files that belong in it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub folder: PathBuf,
    files: Vec<(PathBuf, u64)>,
    /// Tells it from an entry that another process has put in its place after an eviction.
    made: Option<SystemTime>,
}

#[derive(Serialize, Deserialize)]
struct Manifest<T> {
    files: Vec<(PathBuf, u64)>,
    value: T,
}

/// Keeps others from doing the same work meanwhile. Nothing's correctness rests on it.
pub(crate) struct Lock {
    path: PathBuf,
    _held: File,
}

impl Entry {
    pub fn is_intact(&self) -> bool {
        let size = |name| fs::metadata(self.folder.join(name)).ok().map(|it| it.len());
        self.files.iter().all(|(name, expected)| size(name) == Some(*expected))
            && self.made == time_made(&self.folder)
    }
}

impl Store {
    /// Touches nothing yet.
    pub fn new(folder: &Path) -> Store {
        let binary = std::env::current_exe().and_then(fs::metadata);
        let stamp = binary.and_then(|binary| Ok((binary.len(), binary.modified()?))).ok();
        Store(Arc::new(Root {
            folder: path::absolute(folder).unwrap_or_else(|_| folder.into()),
            version: format!("{} {stamp:?} {:?}", env!("CARGO_PKG_VERSION"), Ceilings::inherited()),
            opened: SystemTime::now(),
        }))
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.0.folder
    }

    /// When this process began to use it.
    pub fn opened(&self) -> SystemTime {
        self.0.opened
    }

    pub(super) fn version(&self) -> &str {
        &self.0.version
    }

    /// Whether a file is one that builds share.
    pub(crate) fn holds_part(&self, path: &Path) -> bool {
        path.starts_with(self.shelf(Shelf::Parts))
    }

    pub(super) fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.folder().join(match shelf {
            Shelf::Builds => "builds",
            Shelf::Parts => "build-parts",
            Shelf::Inputs => "build-inputs",
            Shelf::Tools => "tools",
            Shelf::Locks => "build-locks",
            Shelf::Data => "data",
            Shelf::Records => "results",
        })
    }

    pub(super) fn path(&self, shelf: Shelf, key: Digest) -> PathBuf {
        self.shelf(shelf).join(key.to_string())
    }

    /// Writes on a shelf, trying again if the cache is emptied under it.
    fn writing<T>(
        &self,
        shelf: Shelf,
        mut write: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<T> {
        let folder = self.shelf(shelf);
        let mut attempt = || fs::create_dir_all(&folder).and_then(|()| write(&folder));
        let mut written = attempt();
        for _ in 1..MAX_WRITES {
            written = written.or_else(|_| attempt());
        }
        written.map_err(about("write to the cache in", self.folder()))
    }

    pub(crate) fn read_note<T: DeserializeOwned>(&self, shelf: Shelf, key: Digest) -> Option<T> {
        let path = self.path(shelf, key);
        serde_json::from_slice(&fs::read(&path).ok()?).ok().inspect(|_| touch(&path))
    }

    pub(crate) fn write_note(
        &self,
        shelf: Shelf,
        key: Digest,
        note: &impl Serialize,
    ) -> io::Result<()> {
        self.write_file(shelf, key, &serde_json::to_vec(note)?)
    }

    pub(super) fn write_file(&self, shelf: Shelf, key: Digest, bytes: &[u8]) -> io::Result<()> {
        self.writing(shelf, |folder| {
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(bytes)?;
            file.persist(self.path(shelf, key))?;
            Ok(())
        })
    }

    pub(crate) fn get_entry<T: DeserializeOwned>(
        &self,
        shelf: Shelf,
        key: Digest,
    ) -> Option<(Entry, T)> {
        let folder = self.path(shelf, key);
        let Manifest { files, value } =
            serde_json::from_slice(&fs::read(folder.join(MANIFEST)).ok()?).ok()?;
        touch(&folder);
        let made = time_made(&folder);
        Some((Entry { folder, files, made }, value)).filter(|(entry, _)| entry.is_intact())
    }

    /// Stores the files of `source` with a value, unless an intact entry is there already.
    pub(crate) fn put_entry<T>(
        &self,
        shelf: Shelf,
        key: Digest,
        source: &Path,
        value: T,
    ) -> io::Result<(Entry, T)>
    where
        T: Serialize + DeserializeOwned,
    {
        let folder = self.path(shelf, key);
        self.writing(shelf, |parent| {
            let staging = tempfile::tempdir_in(parent)?;
            let mut files = Vec::new();
            link_tree(source, staging.path(), Path::new(""), &mut files)?;
            fs::write(
                staging.path().join(MANIFEST),
                serde_json::to_vec(&Manifest { files, value: &value })?,
            )?;
            if fs::rename(&staging, &folder).is_err() && self.get_entry::<T>(shelf, key).is_none() {
                let _ = fs::remove_dir_all(&folder).or_else(|_| fs::remove_file(&folder));
                fs::rename(&staging, &folder)?;
            }
            self.get_entry(shelf, key).ok_or_else(|| io::ErrorKind::NotFound.into())
        })
    }

    pub(crate) fn lock(&self, key: Digest) -> io::Result<Lock> {
        let (path, file) = self.lock_file(key)?;
        // On a file system without locks, the work is at worst done twice.
        let _ = file.lock();
        Ok(Lock { path, _held: file })
    }

    pub(crate) fn try_lock(&self, key: Digest) -> Option<Lock> {
        let (path, file) = self.lock_file(key).ok()?;
        let taken = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        (!taken).then(|| Lock { path, _held: file })
    }

    fn lock_file(&self, key: Digest) -> io::Result<(PathBuf, File)> {
        let path = self.path(Shelf::Locks, key);
        let file = self.writing(Shelf::Locks, |_| File::create(&path))?;
        Ok((path, file))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

fn time_made(entry: &Path) -> Option<SystemTime> {
    fs::metadata(entry.join(MANIFEST)).and_then(|manifest| manifest.modified()).ok()
}

/// Marks an entry as used, for eviction. A read-only cache does without.
pub(super) fn touch(path: &Path) {
    let last_use = fs::metadata(path).and_then(|entry| entry.modified());
    if last_use.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > TOUCH_INTERVAL)) {
        let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
    }
}

/// Links or copies the files under `from/inner` to `to/inner`, and lists them.
fn link_tree(
    from: &Path,
    to: &Path,
    inner: &Path,
    files: &mut Vec<(PathBuf, u64)>,
) -> io::Result<()> {
    for entry in fs::read_dir(from.join(inner))? {
        let entry = entry?;
        let name = inner.join(entry.file_name());
        let metadata = entry.metadata()?;
        let target = to.join(&name);
        if metadata.is_dir() {
            fs::create_dir(target)?;
            link_tree(from, to, &name, files)?;
        } else if metadata.is_file() {
            fs::hard_link(entry.path(), &target)
                .or_else(|_| fs::copy(entry.path(), &target).map(drop))?;
            files.push((name, metadata.len()));
        }
    }
    Ok(())
}
