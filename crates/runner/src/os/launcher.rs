//! A worker's handle on its launcher, the small process that starts programs for it.
//!
//! A child's peak memory starts from its parent's, and forking a large process is slow. The
//! launcher also outlives a worker that is killed, just long enough to clean up after it.

use super::channel::{Channel, Order, Report};
use super::{Gate, Interest, Launch, Ready, platform, poll, supervisor};
use std::ffi::OsString;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::time::Instant;
use std::{fs, io};

pub(crate) struct Launcher {
    process: process::Child,
    channel: Channel,
    /// A private temporary folder, which goes when the launcher does.
    pub folder: PathBuf,
}

/// A process that the launcher started. Its end is reported on its channel.
pub(crate) struct Child {
    pub pid: u32,
    pub channel: Channel,
    pub gate: Option<Gate>,
    pub started: Instant,
}

impl Launcher {
    pub fn new() -> io::Result<Launcher> {
        let (channel, far) = Channel::pair()?;
        let process = Command::new(platform::own_executable()?)
            .arg0("launcher")
            .env(supervisor::MARKER, "1")
            .stdin(OwnedFd::from(far.0))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let mut launcher = Launcher { process, channel, folder: PathBuf::new() };
        let (folder, _): (Result<OsString, String>, _) = launcher.channel.receive_value()?;
        launcher.folder = folder.map_err(io::Error::other)?.into();
        Ok(launcher)
    }

    pub fn start(&self, launch: &Launch, files: &[BorrowedFd]) -> io::Result<Child> {
        let started = Instant::now();
        let (channel, far) = Channel::pair()?;
        self.channel.send_value(&Order::Start(launch), &[&[far.as_fd()], files].concat())?;
        // macOS may lose a socket that is closed while in flight, so ours stays open until there
        // is news. The launcher's own channel then tells if it has gone.
        let channels = [&channel, &self.channel].map(|channel| Interest::Read(channel.as_fd()));
        while poll(channels, None)? == [Ready::No; 2] {}
        drop(far);
        match channel.receive_report()? {
            (Report::Started(pid), listener) => {
                let server = (launch.role == super::Role::ForkServer).then_some(pid);
                Ok(Child {
                    pid,
                    started,
                    channel,
                    gate: listener.map(|listener| Gate::new(listener, server)),
                })
            }
            (Report::Failed(errno), _) => Err(io::Error::from_raw_os_error(errno)),
            _ => Err(io::Error::other("a process was killed as it started")),
        }
    }

    /// Kills a process and all that it started. Harmless if it has ended.
    pub fn kill(&self, child: &Child) -> io::Result<()> {
        self.channel.send_value(&Order::<()>::Kill(child.pid), &[])
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.channel.0.shutdown(Shutdown::Both);
        if !self.process.wait().is_ok_and(|status| status.success()) {
            let _ = fs::remove_dir_all(&self.folder);
        }
    }
}
