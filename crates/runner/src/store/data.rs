//! The part of the cache that other crates fill: bytes, and records that may point at them.

use super::shelves::{Shelf, Store, touch};
use crate::{Digest, Error};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::fs;
use std::path::PathBuf;

/// The name of some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Blob {
    /// Their digest.
    pub digest: Digest,
    /// How many there are.
    pub bytes: u64,
}

impl Blob {
    /// Names bytes, without storing them.
    pub fn of(bytes: &[u8]) -> Blob {
        Blob { digest: Digest::of(bytes), bytes: bytes.len() as u64 }
    }
}

impl Store {
    /// Stores bytes.
    pub fn put(&self, bytes: &[u8]) -> Result<Blob, Error> {
        let blob = Blob::of(bytes);
        if !self.has(blob) {
            self.write_file(Shelf::Data, blob.digest, bytes).map_err(Error::CacheUnwritable)?;
        }
        Ok(blob)
    }

    /// Reads bytes back, and makes sure that they are the same.
    pub fn get(&self, blob: Blob) -> Result<Vec<u8>, Error> {
        let bytes = fs::read(self.file_of(blob)).map_err(|_| Error::CacheLost)?;
        if Blob::of(&bytes) != blob {
            // Others may be damaged too, and a command is tried again only once.
            let _ = fs::remove_dir_all(self.shelf(Shelf::Data));
            return Err(Error::CacheLost);
        }
        Ok(bytes)
    }

    /// Whether the bytes are there. If so, they count as used.
    pub fn has(&self, blob: Blob) -> bool {
        let path = self.file_of(blob);
        touch(&path);
        fs::metadata(path).is_ok_and(|file| file.len() == blob.bytes)
    }

    /// The file that holds the bytes.
    pub fn file_of(&self, blob: Blob) -> PathBuf {
        self.path(Shelf::Data, blob.digest)
    }

    /// A folder for files that depend on `digest` alone. It may not exist yet, or any more.
    pub fn folder_for(&self, digest: Digest) -> PathBuf {
        self.path(Shelf::Data, digest).with_extension("d")
    }

    /// The key of a record that depends on exactly `parts`, and on this build of jurykit.
    pub fn key(&self, parts: impl Serialize) -> Digest {
        let parts = serde_json::to_vec(&parts).expect("keys are plain data");
        Digest::of_parts([self.version().as_bytes(), &parts])
    }

    /// The record under a key, if it is there and can be read.
    pub fn recall<T: DeserializeOwned>(&self, key: Digest) -> Option<T> {
        self.read_note(Shelf::Records, key)
    }

    /// Stores a record.
    pub fn keep(&self, key: Digest, record: &impl Serialize) -> Result<(), Error> {
        self.write_note(Shelf::Records, key, record).map_err(Error::CacheUnwritable)
    }

    /// The record that depends on exactly `parts`. It is made only if it is not there.
    pub fn remember<T, E>(
        &self,
        parts: impl Serialize,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E>
    where
        T: Serialize + DeserializeOwned,
        E: From<Error>,
    {
        let key = self.key(parts);
        if let Some(record) = self.recall(key) {
            return Ok(record);
        }
        let record = make()?;
        self.keep(key, &record)?;
        Ok(record)
    }
}
