//! An input, an answer or an output.

use std::borrow::Cow;
use std::sync::Arc;

use jurykit_runner::{Blob, Store};

use crate::{Mode, Result};

/// Above this size, reading an input takes longer than starting a process or asking the cache.
pub const LARGE_BYTES: u64 = 32 << 10;

/// An input, an answer or an output. Cheap to clone.
#[derive(Clone, Debug)]
pub enum Data {
    /// In memory. Runs on such an input are not recorded.
    Memory(Arc<Vec<u8>>),
    /// In the cache. Runs on such an input are recorded there too.
    Cached(Blob, Store),
}

impl Data {
    /// Puts bytes in the cache.
    pub(crate) fn cached(store: &Store, bytes: &[u8]) -> Result<Data> {
        Ok(Data::Cached(store.put(bytes)?, store.clone()))
    }

    /// The bytes.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        Ok(match self {
            Data::Memory(bytes) => Cow::Borrowed(bytes),
            Data::Cached(blob, store) => Cow::Owned(store.get(*blob)?),
        })
    }

    /// The bytes, without a copy if nothing else holds them.
    pub(crate) fn into_bytes(self) -> Result<Vec<u8>> {
        match self {
            Data::Memory(bytes) => Ok(Arc::unwrap_or_clone(bytes)),
            Data::Cached(blob, store) => Ok(store.get(blob)?),
        }
    }

    /// The same bytes, in memory.
    pub fn in_memory(&self) -> Result<Data> {
        match self {
            Data::Memory(_) => Ok(self.clone()),
            Data::Cached(blob, store) => Ok(store.get(*blob)?.into()),
        }
    }

    /// The same bytes, in the cache.
    pub fn in_cache(&self, store: &Store) -> Result<Data> {
        match self {
            Data::Memory(bytes) => Data::cached(store, bytes),
            Data::Cached(..) => Ok(self.clone()),
        }
    }

    /// The size in bytes.
    pub fn size(&self) -> u64 {
        match self {
            Data::Memory(bytes) => bytes.len() as u64,
            Data::Cached(blob, _) => blob.bytes,
        }
    }

    /// The digest and the size.
    pub fn blob(&self) -> Blob {
        match self {
            Data::Memory(bytes) => Blob::of(bytes),
            Data::Cached(blob, _) => *blob,
        }
    }

    /// Whether it is in the cache.
    pub(crate) fn is_cached(&self) -> bool {
        matches!(self, Data::Cached(..))
    }

    /// The mode for a run on this input. A run on a cached input is never warm, since its time is
    /// recorded. Nor is a run on a large input, where a warm start would save nothing.
    pub(crate) fn mode(&self, wanted: Mode) -> Mode {
        if wanted == Mode::Warm && (self.is_cached() || self.size() > LARGE_BYTES) {
            Mode::Fresh
        } else {
            wanted
        }
    }
}

impl Default for Data {
    fn default() -> Data {
        Vec::new().into()
    }
}

impl From<Vec<u8>> for Data {
    fn from(bytes: Vec<u8>) -> Data {
        Data::Memory(Arc::new(bytes))
    }
}

impl PartialEq for Data {
    fn eq(&self, other: &Data) -> bool {
        match (self, other) {
            (Data::Memory(ours), Data::Memory(theirs)) => ours == theirs,
            _ => self.size() == other.size() && self.blob() == other.blob(),
        }
    }
}
