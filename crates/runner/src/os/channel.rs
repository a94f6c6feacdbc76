//! Sockets that carry files along with bytes, and the orders and reports sent over them.

use super::{MAX_FILES, platform};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, sendmsg};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::{net::UnixStream, process::ExitStatusExt};
use std::process::ExitStatus;
use std::time::Duration;

/// What a worker asks of its launcher.
#[derive(Serialize, Deserialize)]
pub(super) enum Order<L> {
    /// Comes with the new process's channel, then its files from standard input on.
    Start(L),
    Kill(u32),
}

const CONTROL_BYTES: usize = rustix::cmsg_space!(ScmRights(MAX_FILES + 1));

/// One end of a connection.
pub(crate) struct Channel(pub(super) UnixStream);

/// News of a process. On the channel it is four native `i64`s, the first being the number
/// given here, so that fork servers in any language can write it.
pub(crate) enum Report {
    /// 1, from the process itself, with its pid. Its gate, if it has one, comes along.
    Started(u32),
    /// 2, with the `errno` of why it could not become the program.
    Failed(i32),
    /// 3, from the launcher.
    Ended(Exit),
    /// 4, from a fork server, about its child.
    CaseEnded(Exit),
}

/// What `wait4` tells.
#[derive(Clone, Copy)]
pub(crate) struct Exit {
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_memory: u64,
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl Channel {
    pub fn pair() -> io::Result<(Channel, Channel)> {
        UnixStream::pair().map(|(near, far)| (Channel(near), Channel(far)))
    }

    pub fn send(&self, mut bytes: &[u8], mut files: &[BorrowedFd]) -> io::Result<()> {
        while !bytes.is_empty() {
            let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
            let mut control = SendAncillaryBuffer::new(&mut space);
            if !files.is_empty() && !control.push(SendAncillaryMessage::ScmRights(files)) {
                return Err(io::Error::other("too many files for one program"));
            }
            let parts = [IoSlice::new(bytes)];
            let sent = retry_on_intr(|| sendmsg(self, &parts, &mut control, platform::SEND_FLAGS))?;
            bytes = &bytes[sent..];
            // The files have gone with the first part.
            files = &[];
        }
        Ok(())
    }

    fn receive(&self, bytes: &mut [u8]) -> io::Result<Vec<OwnedFd>> {
        let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let mut parts = [IoSliceMut::new(bytes)];
        let got = retry_on_intr(|| recvmsg(self, &mut parts, &mut control, RecvFlags::empty()))?;
        let mut files = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(received) = message {
                files.extend(received);
            }
        }
        files.iter().try_for_each(|file| fcntl_setfd(file, FdFlags::CLOEXEC))?;
        (&self.0).read_exact(&mut bytes[got.bytes..])?;
        Ok(files)
    }

    pub(super) fn send_value(
        &self,
        value: &impl Serialize,
        files: &[BorrowedFd],
    ) -> io::Result<()> {
        let text = serde_json::to_vec(value)?;
        self.send(&[&text.len().to_ne_bytes()[..], &text].concat(), files)
    }

    pub(super) fn receive_value<T: DeserializeOwned>(&self) -> io::Result<(T, Vec<OwnedFd>)> {
        let mut length = [0; size_of::<usize>()];
        let files = self.receive(&mut length)?;
        let mut text = vec![0; usize::from_ne_bytes(length)];
        (&self.0).read_exact(&mut text)?;
        Ok((serde_json::from_slice(&text)?, files))
    }

    pub(super) fn send_report(&self, report: Report, files: &[BorrowedFd]) -> io::Result<()> {
        let ended = |kind, exit: Exit| {
            let status = exit.status.into_raw().into();
            [kind, status, exit.cpu.as_micros() as i64, exit.peak_memory as i64]
        };
        let words = match report {
            Report::Started(pid) => [1, pid.into(), 0, 0],
            Report::Failed(errno) => [2, errno.into(), 0, 0],
            Report::Ended(exit) => ended(3, exit),
            Report::CaseEnded(exit) => ended(4, exit),
        };
        self.send(words.map(i64::to_ne_bytes).as_flattened(), files)
    }

    pub fn receive_report(&self) -> io::Result<(Report, Option<OwnedFd>)> {
        let mut words = [[0; 8]; 4];
        let file = self.receive(words.as_flattened_mut())?.pop();
        let [kind, value, micros, peak] = words.map(i64::from_ne_bytes);
        let exit = Exit {
            status: ExitStatus::from_raw(value as i32),
            cpu: Duration::from_micros(micros as u64),
            peak_memory: peak as u64,
        };
        let report = match kind {
            1 => Report::Started(value as u32),
            2 => Report::Failed(value as i32),
            3 => Report::Ended(exit),
            4 => Report::CaseEnded(exit),
            _ => return Err(io::ErrorKind::InvalidData.into()),
        };
        Ok((report, file))
    }
}
