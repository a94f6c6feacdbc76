//! Any other Unix, such as macOS: resource limits and a wall clock, but no containment.

use super::{Launch, Sample};
use rustix::net::SendFlags;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

pub(super) const SEND_FLAGS: SendFlags = SendFlags::empty();
pub(crate) const REOPENS_DESCRIPTORS: bool = false;

/// Never made here, since [`confine`] yields no listener.
pub(crate) struct Gate(OwnedFd);

impl Gate {
    pub(super) fn new(listener: OwnedFd, _server: Option<u32>) -> Gate {
        Gate(listener)
    }

    pub fn answer(&self) -> bool {
        false
    }
}

impl AsFd for Gate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

pub(crate) fn input_file(bytes: &[u8]) -> io::Result<File> {
    let file = tempfile::tempfile()?;
    file.write_all_at(bytes, 0).map(|()| file)
}

pub(crate) fn output_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(crate) fn sample(_pid: u32) -> Sample {
    Sample::default()
}

pub(super) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(super) fn own_children() -> Vec<i32> {
    Vec::new()
}

pub(super) fn prepare_launcher() {}

pub(super) fn confine(_launch: &Launch) -> io::Result<Option<OwnedFd>> {
    Ok(None)
}

pub(super) fn has_landlock() -> bool {
    false
}

pub(super) fn has_seccomp() -> bool {
    false
}
