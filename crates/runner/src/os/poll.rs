//! Waiting on several files, without allocating.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::time::Duration;

#[derive(Clone, Copy)]
pub(crate) enum Interest<'a> {
    Read(BorrowedFd<'a>),
    Write(BorrowedFd<'a>),
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ready {
    No,
    Yes,
    /// The other end is gone.
    Closed,
}

/// Waits until a file is ready, the time is up or a signal comes. Files are looked at in
/// order, so what happened before an earlier one became ready shows in a later one.
pub(crate) fn poll<const N: usize>(
    interests: [Interest; N],
    timeout: Option<Duration>,
) -> io::Result<[Ready; N]> {
    let mut entries = interests.map(|interest| {
        let (fd, events) = match interest {
            Interest::Read(file) => (file.as_raw_fd(), libc::POLLIN),
            Interest::Write(file) => (file.as_raw_fd(), libc::POLLOUT),
            Interest::Nothing => (-1, 0),
        };
        libc::pollfd { fd, events, revents: 0 }
    });
    let timeout = timeout.map_or(-1, |timeout| timeout.as_millis() as i32);
    // SAFETY: `entries` holds N initialised entries.
    match super::checked(unsafe { libc::poll(entries.as_mut_ptr(), N as _, timeout) }) {
        Err(error) if error.kind() != io::ErrorKind::Interrupted => Err(error),
        _ => Ok(entries.map(|entry| match entry.revents {
            0 => Ready::No,
            events if events & entry.events != 0 => Ready::Yes,
            _ => Ready::Closed,
        })),
    }
}
