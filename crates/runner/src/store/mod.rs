//! The cache: builds, bytes and small records, each under the digest of all that it depends on.
//!
//! Everything arrives by rename, and is checked when it is read. Any entry may have been evicted,
//! in whole or in part, and is then simply made again.

mod data;
mod eviction;
mod shelves;

pub use data::Blob;
pub use shelves::Store;
pub(crate) use shelves::{Entry, Shelf};
