//! What a restore server is sent for one case, and what its reply means.

use super::excerpt::Excerpt;
use super::files;
use super::pool::Purpose;
use super::protocol::{
    self, Ending, MAX_BATCH_BYTES, MAX_OUTPUTS, Report, STREAMS, Settings, WORD,
};
use super::{Arg, End, Request, Run};
use crate::Start;
use std::io;
use std::time::Duration;

/// A case that takes this long loses little by a fork.
const PATIENCE: Duration = Duration::from_millis(50);

/// A request as a server gets it, with the kind of server that it needs.
pub(super) struct Letter {
    pub purpose: Purpose,
    pub message: Vec<u8>,
}

/// `None` if the request does not fit a server's buffers.
pub(super) fn letter(request: &Request) -> io::Result<Option<Letter>> {
    let words = files::words(request)?;
    let Some(argv) = files::argv(request.program.0.binary.as_os_str(), &words) else {
        return Ok(None);
    };
    // A program with arguments and no input is a generator, whose arguments differ in each case.
    let has_input =
        !request.stdin.is_empty() || request.args.iter().any(|it| matches!(it, Arg::File(_)));
    let has_fixed_arguments = has_input || words.is_empty();
    let settings = Settings {
        // A server's count of bytes is rough, so a run that nears the limit is left to a fork.
        most_memory: request.limits.memory / 2,
        most_nanos: PATIENCE.min(request.limits.cpu).as_nanos() as u64,
        most_nanos_before_input: request.limits.cpu.as_nanos() as u64,
        has_fixed_arguments,
    };
    let settings = settings.to_words().map(u64::to_ne_bytes);
    let collected = request.collect.join("\0");
    let input_file = request.input_file.unwrap_or_default().as_bytes();
    let mut parts =
        vec![settings.as_flattened(), &argv, collected.as_bytes(), input_file, request.stdin];
    for (argument, word) in request.args.iter().zip(&words) {
        if let Arg::File(bytes) = argument {
            parts.extend([word.as_bytes(), bytes]);
        }
    }
    let length: usize = parts.iter().map(|part| part.len() + 2 * WORD).sum();
    if length > MAX_BATCH_BYTES || STREAMS + request.collect.len() > MAX_OUTPUTS {
        return Ok(None);
    }
    let mut message = Vec::with_capacity(length);
    protocol::write_message(parts.into_iter(), |bytes| message.extend_from_slice(bytes));
    let fixed_words = has_fixed_arguments.then_some(words);
    Ok(Some(Letter { purpose: Purpose::of(request).with_words(fixed_words), message }))
}

/// The run in a reply. `None` if it was given up, or may have broken a limit.
pub(super) fn read_run(report: Report, reply: &[u8], request: &Request) -> Option<Run> {
    let end = match report.ending {
        Ending::Exited(status) => End::Exited(status.into()),
        Ending::Signaled(signal) => End::Signaled(signal.into()),
        Ending::TooLarge | Ending::NotEmulated(_) => return None,
    };
    let mut outputs = protocol::parts(reply).skip(1);
    let stdout = outputs.next()?.to_vec();
    let mut stderr = Excerpt::default();
    stderr.push(outputs.next()?);
    let file = |index: usize| {
        let bytes = outputs.next()?;
        (report.opened & 1 << index != 0).then(|| bytes.to_vec())
    };
    let files: Vec<_> = (STREAMS..STREAMS + request.collect.len()).map(file).collect();
    let written = stdout.len() + files.iter().flatten().map(Vec::len).sum::<usize>();
    let cpu = Duration::from_nanos(report.nanos);
    // Tracking a page costs time too, so only a fork can tell that a run is slow.
    if cpu > request.limits.cpu / 2 || written as u64 > request.limits.output {
        return None;
    }
    Some(Run {
        end,
        cpu,
        // A restored program has nothing to wait for.
        wall: cpu,
        peak_memory: report.memory,
        stdout,
        stderr: stderr.finish(),
        files,
        folder: Default::default(),
        start: Start::Restored,
    })
}

/// A system call, in words that follow "it".
pub(super) fn what_call_does(number: u16) -> String {
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    for (calls, words) in [
        (&[libc::SYS_clone, libc::SYS_clone3][..], "starts a thread or a process"),
        (&[libc::SYS_open, libc::SYS_openat], "opens a file"),
        (&[libc::SYS_stat, libc::SYS_newfstatat], "asks about a file"),
        (&[libc::SYS_rt_sigaction], "starts a thread or handles a signal"),
        (&[libc::SYS_nanosleep, libc::SYS_clock_nanosleep], "sleeps"),
        (&[libc::SYS_mmap, libc::SYS_mprotect], "starts a thread or maps memory in its own way"),
        (&[libc::SYS_munmap], "unmaps a part of a block"),
        (&[libc::SYS_prlimit64, libc::SYS_setrlimit], "sets a limit for itself"),
        (&[libc::SYS_getrusage, libc::SYS_times], "asks what it has used"),
    ] {
        if calls.contains(&number.into()) {
            return words.to_owned();
        }
    }
    format!("makes system call {number}")
}
