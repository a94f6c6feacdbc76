//! From what was measured of a process to how its run has ended.

use super::blame;
use super::files::{Files, read_up_to};
use super::scratch::Scratch;
use super::{End, Limits, Request, Run};
use crate::Start;
use crate::os::{Ceilings, Exit, Noted};
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

/// The kind of error for a run that a signal from outside has ended. It is worth making again.
pub(crate) const DISTURBED: io::ErrorKind = io::ErrorKind::ConnectionAborted;

/// The limits as they are enforced on one program.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub limits: Limits,
    /// The most bytes in the scratch folder.
    pub scratch: Option<u64>,
    /// What the program's runtime prints when its own memory limit is reached.
    pub out_of_memory: Option<&'a str>,
}

impl<'a> Rules<'a> {
    pub fn of(request: &Request<'a>) -> Rules<'a> {
        let program = &request.program.0;
        let mut limits = request.limits;
        if program.has_heavy_runtime() {
            limits.memory = limits.memory.saturating_mul(2).saturating_add(512 << 20);
        }
        let out_of_memory = program.language.out_of_memory.as_deref();
        Rules { limits, scratch: Some(Scratch::allowance(request)), out_of_memory }
    }
}

/// What a watch found out.
#[derive(Default)]
pub(super) struct Measures {
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_memory: u64,
    /// What the gate has seen.
    pub noted: Vec<Noted>,
    /// Whether it was ended for having waited too long for a core.
    pub is_starved: bool,
    pub killed_for: Option<End>,
    pub exit: Option<Exit>,
    pub process_is_gone: bool,
}

/// A process that has ended, with its output still to be read.
pub(super) struct Ended {
    pub run: Run,
    pub limits: Limits,
    pub is_starved: bool,
    pub is_killed_from_outside: bool,
    /// False only if it was a fork server's case, and the server lives on.
    pub process_is_gone: bool,
    pub was_killed: bool,
}

impl Measures {
    pub fn excess(&self, limits: &Limits) -> Option<End> {
        if self.peak_memory > limits.memory {
            return Some(End::MemoryLimit);
        }
        (self.cpu > limits.cpu).then_some(End::CpuLimit)
    }

    pub fn end(&self, rules: &Rules, stderr: &[u8]) -> End {
        // Limits come first: a process killed for breaking one also looks crashed.
        if let Some(end) = self.excess(&rules.limits).or(self.killed_for) {
            return end;
        }
        let status = self.exit.map(|exit| exit.status).unwrap_or_default();
        let says = |message| String::from_utf8_lossy(stderr).contains(message);
        let end = status.signal().map_or(End::Exited(status.code().unwrap_or(0)), End::Signaled);
        let lacked_memory =
            self.noted.contains(&Noted::LargeRequest) || rules.out_of_memory.is_some_and(says);
        if lacked_memory && !status.success() && !end.may_be_by_outside_signal() {
            return End::MemoryLimit;
        }
        end
    }

    /// Whether it ended by a signal that others send, and that it was not seen to send itself.
    pub fn is_by_signal_of_another(&self, end: End) -> bool {
        let End::Signaled(signal) = end else { return false };
        end.may_be_by_outside_signal() && !self.noted.contains(&Noted::Signal(signal))
    }
}

impl Ended {
    /// The run, with its standard output.
    pub fn with_output(self, files: &Files) -> io::Result<Run> {
        if self.is_starved {
            let seconds = self.run.wall.as_secs();
            let why =
                format!("for {seconds} s it was suspended, or the machine too busy to run it");
            return Err(io::Error::other(why));
        }
        let (stdout, is_cut) = read_up_to(&files.stdout, self.limits.output)?;
        let mut run = Run { stdout, ..self.run };
        if is_cut {
            run.break_output_limit(End::OutputLimit);
        }
        // A failure of a warm run counts only once a fresh one has repeated it.
        if run.start == Start::Fresh {
            blame::check_ceilings(&run, &self.limits, &Ceilings::inherited())?;
        }
        if self.is_killed_from_outside {
            return Err(io::Error::new(DISTURBED, format!("{}, from outside", run.end)));
        }
        Ok(run)
    }
}
