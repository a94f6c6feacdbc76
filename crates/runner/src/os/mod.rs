//! All that depends on the operating system, and all `unsafe` code.
//!
//! The files here are POSIX. What goes beyond it is the `platform` module: `linux`, or else
//! `posix`, which has the same items and contains nothing.

mod channel;
mod child;
mod launcher;
mod limits;
mod poll;
mod protections;
mod supervisor;

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "posix.rs")]
mod platform;

pub(crate) use channel::{Exit, Report};
pub(crate) use launcher::{Child, Launcher};
pub(crate) use limits::Ceilings;
pub use limits::lift_own_limits;
pub(crate) use platform::{
    Gate, HAS_MEMORY_FILES, REOPENS_DESCRIPTORS, input_file, output_file, sample, share_core,
};
pub(crate) use poll::{Interest, Ready, poll};
pub use protections::{Protection, protections};

use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::time::Duration;

/// Where a fork server finds its channel and its pid file, above the files of any case.
pub(crate) const SERVER_DESCRIPTORS: [i32; 2] = [32, 33];
/// The most files that a program can be started with.
pub(crate) const MAX_FILES: usize = 32;

/// How to start a process.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Launch {
    pub command: Vec<OsString>,
    /// What the program sees as its name, if not the command's first word.
    pub name: Option<String>,
    pub environment: Vec<(OsString, OsString)>,
    pub folder: OsString,
    pub role: Role,
    pub rlimits: Rlimits,
    /// What it may read besides the system and its folder. `None` turns containment off.
    pub readable: Option<Vec<OsString>>,
    /// The gate takes note of a single request for more memory than this.
    pub large_request: Option<u64>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Role {
    /// A compiler: it may start other programs.
    #[default]
    Tool,
    Program,
    /// A program that may fork, though its children may not. Its last file is its pid file.
    ForkServer,
    /// A program that has its own system calls trapped. It needs no thread, and writes no file.
    RestoreServer,
}

/// Limits that the kernel enforces. `None` is no limit, or the usual stack.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Rlimits {
    pub cpu_seconds: Option<u64>,
    pub file_size: Option<u64>,
    pub stack: Option<u64>,
    pub data: Option<u64>,
}

/// A system call that the gate has let through, and that bears on a verdict.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(crate) enum Noted {
    /// The program asked for more memory than its limit at once.
    LargeRequest,
    /// It sent itself this signal.
    Signal(i32),
}

/// A look at a live process.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    pub cpu: Duration,
    pub resident: u64,
    pub activity: Activity,
}

/// What a process is doing: the busiest of what its threads do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(crate) enum Activity {
    /// Waiting for something unknown.
    #[default]
    Blocked,
    /// Waiting for bytes from a pipe.
    Reading,
    /// Waiting for time to pass.
    Sleeping,
    /// Suspended by a signal or a debugger.
    Stopped,
    /// On a core, or waiting for a core or the disk.
    Running,
}

impl Activity {
    /// Whether it will go on without anyone else's doing.
    pub fn is_busy(self) -> bool {
        self >= Activity::Sleeping
    }
}

/// The name and meaning of a signal that programs die of.
pub(crate) fn describe_signal(signal: i32) -> Option<&'static str> {
    Some(match signal {
        libc::SIGSEGV => "SIGSEGV (segmentation fault)",
        libc::SIGABRT => "SIGABRT (aborted)",
        libc::SIGFPE => "SIGFPE (arithmetic error, such as division by zero)",
        libc::SIGBUS => "SIGBUS (bad memory access)",
        libc::SIGILL => "SIGILL (illegal instruction)",
        libc::SIGTRAP => "SIGTRAP (trap)",
        libc::SIGPIPE => "SIGPIPE (broken pipe)",
        libc::SIGKILL => "SIGKILL (killed)",
        libc::SIGTERM => "SIGTERM (terminated)",
        libc::SIGINT => "SIGINT (interrupted)",
        libc::SIGHUP => "SIGHUP (hung up)",
        libc::SIGALRM => "SIGALRM (alarm)",
        libc::SIGSYS => "SIGSYS (forbidden system call)",
        _ => return None,
    })
}

/// Turns a system call's -1 into the error that it stands for.
fn checked<T: PartialEq + From<i8>>(result: T) -> std::io::Result<T> {
    if result == T::from(-1) { Err(std::io::Error::last_os_error()) } else { Ok(result) }
}
