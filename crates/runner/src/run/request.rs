//! What to run, and what came of it.

use crate::{Program, Start, os};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// What a run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Processor time, of all threads together.
    pub cpu: Duration,
    /// Time on the clock, less any spent waiting for a core or for a busy interactor.
    pub wall: Duration,
    /// Resident bytes. The stack may take all of them.
    pub memory: u64,
    /// Bytes of standard output, and of the files that it writes.
    pub output: u64,
}

/// Whether programs are kept from the user's files, from the network and from other processes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Containment {
    /// They are, as far as the system allows.
    On,
    /// They are only held to their limits.
    Off,
}

/// An argument of a program.
#[derive(Clone, Copy, Debug)]
pub enum Arg<'a> {
    /// Passed as it is.
    Text(&'a str),
    /// Passed as the path of a read-only file with these bytes.
    File(&'a [u8]),
}

/// The plain files of a working folder, by name.
pub type Folder = BTreeMap<String, Vec<u8>>;

/// One run to make.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// What to run.
    pub program: &'a Program,
    /// Its arguments.
    pub args: &'a [Arg<'a>],
    /// Its standard input. In a dialogue, only `input_file` has these bytes, unless `talks_by_paths`.
    pub stdin: &'a [u8],
    /// What it may use.
    pub limits: Limits,
    /// A name in the working folder under which `stdin` can be read too.
    pub input_file: Option<&'a str>,
    /// Names of files in the working folder to hand back.
    pub collect: &'a [&'a str],
    /// What the working folder holds at the start of a fresh run. If this is given, all that it
    /// holds at the end is handed back.
    pub folder: Option<&'a Folder>,
    /// Whether it talks in a dialogue through two paths before its arguments, and so keeps its
    /// standard streams. It hears through the first, and speaks through the second.
    pub talks_by_paths: bool,
    /// The quickest way in which it may start. Dialogues always start fresh.
    pub start: Start,
}

impl<'a> Request<'a> {
    /// A fresh run with no arguments and no input.
    pub fn new(program: &'a Program, limits: Limits) -> Request<'a> {
        Request {
            program,
            args: &[],
            stdin: &[],
            limits,
            input_file: None,
            collect: &[],
            folder: None,
            talks_by_paths: false,
            start: Start::Fresh,
        }
    }

    /// Whether it goes to a restore server first.
    pub(super) fn is_restored(&self) -> bool {
        self.start.min(self.program.way().start) == Start::Restored
    }
}

/// How a run ended. A broken limit comes before any exit status or signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// By itself, with this status.
    Exited(i32),
    /// By this signal.
    Signaled(i32),
    /// Over [`Limits::cpu`].
    CpuLimit,
    /// Over [`Limits::wall`].
    WallLimit,
    /// Over [`Limits::memory`], or failed after asking for more than that at once.
    MemoryLimit,
    /// Over [`Limits::output`].
    OutputLimit,
    /// With more files in its folder than this.
    FileLimit(usize),
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            End::Exited(status) => write!(f, "exit status {status}"),
            End::Signaled(signal) => match os::describe_signal(signal) {
                Some(description) => write!(f, "signal {description}"),
                None => write!(f, "signal {signal}"),
            },
            End::CpuLimit => f.write_str("time limit exceeded"),
            End::WallLimit => f.write_str("wall-clock limit exceeded"),
            End::MemoryLimit => f.write_str("memory limit exceeded"),
            End::OutputLimit => f.write_str("output limit exceeded"),
            End::FileLimit(most) => write!(f, "made more than {most} files"),
        }
    }
}

/// What a run did and cost.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub end: End,
    /// Processor time, of all threads together.
    pub cpu: Duration,
    /// Time on the clock, with nothing taken off.
    pub wall: Duration,
    /// The most bytes resident at once. A JVM or a sanitizer may pass the limit unpunished.
    pub peak_memory: u64,
    /// Standard output, up to the limit. Empty if it went to the other side of a dialogue.
    pub stdout: Vec<u8>,
    /// The first and last 16 KiB of standard error.
    pub stderr: Vec<u8>,
    /// For each name in [`Request::collect`], the plain file of that name, up to the limit.
    pub files: Vec<Option<Vec<u8>>>,
    /// What its working folder held at the end, if the request has a [`Request::folder`].
    pub folder: Folder,
    /// How it did start.
    pub start: Start,
}

impl Run {
    /// A program that ignores the refusal of its output goes on to break another limit, so this
    /// one comes first.
    pub(super) fn break_output_limit(&mut self, end: End) {
        if self.end != End::MemoryLimit {
            self.end = end;
        }
    }
}

/// A solution and an interactor, run against each other.
#[derive(Clone, Debug)]
pub struct Dialogue {
    /// The solution's run.
    pub solution: Run,
    /// The interactor's run.
    pub interactor: Run,
    /// Whether the interactor ended without having been shown the end of its input, so that
    /// its verdict owes nothing to how the solution ended. No race decides this.
    pub interactor_ended_first: bool,
    /// The first and last 16 KiB of what was said. The interactor's lines start with `< `,
    /// the solution's with `> `.
    pub transcript: Vec<u8>,
}

/// A flag that ends the runs of every [`Worker`](crate::Worker) that was given a clone.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A flag that is not raised.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// Makes runs, in flight or to come, fail with [`Error::Stopped`](crate::Error::Stopped).
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Stop::raise`] has been called.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(super) fn check(&self) -> std::io::Result<()> {
        if self.is_raised() { Err(std::io::ErrorKind::Interrupted.into()) } else { Ok(()) }
    }
}
