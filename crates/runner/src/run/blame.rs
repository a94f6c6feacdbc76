//! Telling the machine's faults from the program's. A run that this machine may have spoilt is an
//! error, so that it never becomes a verdict or an answer.

use super::{End, Limits, Run};
use crate::os::Ceilings;
use std::io;

/// Signals that a user, a terminal, a batch scheduler or the kernel's out-of-memory killer sends.
const OUTSIDE_SIGNALS: [i32; 8] = [
    libc::SIGXCPU,
    libc::SIGKILL,
    libc::SIGTERM,
    libc::SIGINT,
    libc::SIGHUP,
    libc::SIGQUIT,
    libc::SIGUSR1,
    libc::SIGUSR2,
];
/// The JVM catches such a signal, and exits with its number plus this.
const SIGNAL_STATUS: i32 = 128;
const CEILING_HELP: &str = "help: run jury from a shell that does not set this limit";
/// Ceilings from these up leave room for any program or compiler.
const ENOUGH_OPEN_FILES: u64 = 256;
const ENOUGH_PROCESSES: u64 = 1024;
/// What runtimes say, in small letters, when they are refused address space.
const REFUSED_MEMORY: [&str; 8] = [
    "memoryerror",
    "alloc",
    "memory exhausted",
    "out of memory",
    "insufficient memory",
    "could not reserve",
    "failed to map",
    "failed to reserve",
];
/// The same for a thread, which needs both address space and a place among the processes.
const REFUSED_THREAD: [&str; 3] =
    ["temporarily unavailable", "can't start new thread", "unable to create native thread"];

impl End {
    /// Whether a signal from outside could have caused it.
    pub fn may_be_by_outside_signal(self) -> bool {
        match self {
            End::Signaled(signal) => OUTSIDE_SIGNALS.contains(&signal),
            End::Exited(status) => OUTSIDE_SIGNALS.contains(&(status - SIGNAL_STATUS)),
            _ => false,
        }
    }
}

/// An error if one of the shell's hard limits is below ours, and the run shows its marks.
pub(super) fn check_ceilings(run: &Run, limits: &Limits, ceilings: &Ceilings) -> io::Result<()> {
    match ceiling_met(run, limits, ceilings) {
        None => Ok(()),
        Some((flag, value)) => Err(io::Error::other(format!(
            "it may have failed only because of the inherited limit `ulimit {flag} {value}` ({})\n\
             {CEILING_HELP}",
            run.end
        ))),
    }
}

/// An error if the shell's hard limits leave a program less than `memory` bytes. One that is refused
/// memory may fail in any way, so no verdict could be trusted.
pub fn check_memory_ceiling(memory: u64) -> io::Result<()> {
    match memory_ceiling(&Ceilings::inherited()) {
        Some(MemoryCeiling { flag, bytes }) if bytes < memory => Err(io::Error::other(format!(
            "the inherited limit `ulimit {flag} {}` is below the memory limit\n{CEILING_HELP}",
            bytes >> 10
        ))),
        _ => Ok(()),
    }
}

struct MemoryCeiling {
    flag: &'static str,
    bytes: u64,
}

/// The lower of the two ceilings on memory.
fn memory_ceiling(ceilings: &Ceilings) -> Option<MemoryCeiling> {
    let both = [("-v", ceilings.address_space), ("-d", ceilings.data)];
    let set =
        both.into_iter().filter_map(|(flag, bytes)| Some(MemoryCeiling { flag, bytes: bytes? }));
    set.min_by_key(|ceiling| ceiling.bytes)
}

/// The flag and the value with which `ulimit` sets the ceiling to blame.
fn ceiling_met(run: &Run, limits: &Limits, ceilings: &Ceilings) -> Option<(&'static str, u64)> {
    let file_size = ceilings.file_size.filter(|&bytes| bytes <= limits.output);
    // A program may well not notice that its output was cut, and end normally.
    if let Some(bytes) = file_size
        && run.stdout.len() as u64 == bytes
    {
        return Some(("-f", bytes >> 10));
    }
    if run.end == End::Exited(0) {
        return None;
    }
    let failure =
        Failure { run, limits, stderr: String::from_utf8_lossy(&run.stderr).to_lowercase() };
    if let Some(bytes) = ceilings.stack
        && failure.may_be_from_stack_of(bytes)
    {
        return Some(("-s", bytes >> 10));
    }
    if let Some(MemoryCeiling { flag, bytes }) = memory_ceiling(ceilings)
        && failure.may_be_from_refused_memory()
    {
        return Some((flag, bytes >> 10));
    }
    if let Some(bytes) = file_size
        && (failure.died_of(&[libc::SIGXFSZ])
            || failure.says(&["file too large", "file size limit"]))
    {
        return Some(("-f", bytes >> 10));
    }
    if let Some(seconds) = ceilings.cpu_seconds
        && run.cpu.as_secs_f64().round() >= seconds as f64
        && failure.died_of(&[libc::SIGKILL, libc::SIGXCPU])
    {
        return Some(("-t", seconds));
    }
    if let Some(count @ ..ENOUGH_OPEN_FILES) = ceilings.open_files
        && failure.says(&["too many open files"])
    {
        return Some(("-n", count));
    }
    if let Some(count @ ..ENOUGH_PROCESSES) = ceilings.processes
        && failure.says(&REFUSED_THREAD)
    {
        return Some(("-u", count));
    }
    None
}

/// A run that has not ended well.
struct Failure<'a> {
    run: &'a Run,
    limits: &'a Limits,
    /// In small letters.
    stderr: String,
}

impl Failure<'_> {
    fn says(&self, signs: &[&str]) -> bool {
        signs.iter().any(|sign| self.stderr.contains(sign))
    }

    fn died_of(&self, signals: &[i32]) -> bool {
        signals.iter().any(|&signal| self.run.end == End::Signaled(signal))
    }

    fn is_bad_access(&self) -> bool {
        self.died_of(&[libc::SIGSEGV, libc::SIGBUS])
    }

    fn may_be_from_stack_of(&self, bytes: u64) -> bool {
        let has_overflowed = self.is_bad_access() || self.says(&["overflowed its stack"]);
        // On macOS nobody can lift this ceiling, so it is blamed only if the stack may have filled it.
        let may_be_full = cfg!(target_os = "linux") || self.run.peak_memory >= bytes;
        bytes < self.limits.memory && has_overflowed && may_be_full
    }

    fn may_be_from_refused_memory(&self) -> bool {
        let failed_after_large_request =
            self.run.end == End::MemoryLimit && self.run.peak_memory <= self.limits.memory;
        self.is_bad_access()
            || failed_after_large_request
            || self.says(&REFUSED_MEMORY)
            || self.says(&REFUSED_THREAD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Start;
    use std::time::Duration;

    #[test]
    fn a_ceiling_is_blamed_only_for_a_failure_that_it_can_cause() {
        let second = Duration::from_secs(1);
        let limits =
            Limits { cpu: second * 3, wall: second * 9, memory: 256 << 20, output: 1 << 20 };
        let none = Ceilings::default();
        let stack = |bytes| Ceilings { stack: Some(bytes), ..none };
        let space = Ceilings { address_space: Some(2 << 30), ..none };
        let file = |bytes| Ceilings { file_size: Some(bytes), ..none };
        let cpu = Ceilings { cpu_seconds: Some(1), ..none };
        let segfault = End::Signaled(libc::SIGSEGV);
        let abort = End::Signaled(libc::SIGABRT);
        for (ceilings, end, stderr, flag) in [
            (none, segfault, "", None),
            (stack(8 << 20), segfault, "", Some("-s")),
            (stack(8 << 20), abort, "Assertion failed", None),
            (stack(256 << 20), segfault, "", None),
            (space, End::Exited(1), "MemoryError", Some("-v")),
            (space, End::Exited(1), "wrong answer", None),
            (space, End::MemoryLimit, "", Some("-v")),
            (Ceilings { data: Some(1 << 30), ..space }, End::MemoryLimit, "", Some("-d")),
            (space, End::CpuLimit, "", None),
            (file(3), End::Exited(0), "", Some("-f")),
            (file(4), End::Exited(0), "", None),
            (file(4), End::Signaled(libc::SIGXFSZ), "", Some("-f")),
            (cpu, End::Signaled(libc::SIGKILL), "", Some("-t")),
            (cpu, segfault, "", None),
        ] {
            let run = Run {
                end,
                cpu: second,
                wall: second,
                peak_memory: 9 << 20,
                stdout: b"12\n".to_vec(),
                stderr: stderr.into(),
                files: Vec::new(),
                folder: Default::default(),
                start: Start::Fresh,
            };
            let blamed = ceiling_met(&run, &limits, &ceilings).map(|(flag, _)| flag);
            assert_eq!(blamed, flag, "{ceilings:?} {end} {stderr}");
        }
    }
}
