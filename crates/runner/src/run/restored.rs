//! Runs in one process whose memory is put back after each case: a restore server.
//!
//! The server is `embedded/native/restore`. It is part of the program's process, so nothing that it
//! says is trusted, and it is sent only what the program itself would be given. A case that it does
//! not see through within wide margins is made again in a slower way, which then gives the verdict.

// Half of it is for the server.
#[allow(dead_code)]
#[path = "../../embedded/native/restore/protocol.rs"]
mod protocol;

use super::context::Context;
use super::excerpt::Excerpt;
use super::files;
use super::pool::{Pool, Purpose, Server};
use super::scratch::Scratch;
use super::watch::{TICK, Ticker};
use super::{Arg, End, Request, Run};
use crate::Start;
use crate::os::{self, Interest, Ready, Role};
use protocol::{
    Ending, MAX_OUTPUT_BYTES, MAX_OUTPUTS, MAX_REQUEST_BYTES, Report, STREAMS, Settings,
};
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

const SERVER_NAME: &str = "restore-server";
/// A case that takes this long loses little by a fork.
const PATIENCE: Duration = Duration::from_millis(50);
/// A server rehearses the work before the input at least twice, and tracks each page meanwhile.
const SLOWEST_START_FACTOR: u32 = 4;
/// A server maps its whole stack, and copies of pages. It may hold this many times the limit.
const MEMORY_FACTOR: u64 = 4;
/// What a server maps for its buffers.
const OWN_MEMORY: u64 = 64 << 20;
/// What a pipe holds.
const PIPE_BYTES: usize = 64 << 10;
/// A case that is given up has cost about as much as this many restored ones save.
const CASES_FOR_EACH_GIVEN_UP: u64 = 200;
/// The first large cases come before the small ones that pay for them.
const FREE_CASES_GIVEN_UP: u64 = 8;
/// One case in this many is checked in a fresh process, which costs as much as some fifty of them.
const CHECK_INTERVAL: u64 = 4096;
/// Earlier checks, since most differences show at once. The first case has nothing to inherit.
const FIRST_CHECKS: [u64; 4] = [2, 16, 128, 1024];
/// A server follows its worker, which the kernel is free to move, after this many cases.
const CASES_ON_ONE_CORE: u64 = 32;

pub(super) struct Restoring {
    requests: PipeWriter,
    replies: PipeReader,
    /// The request, and then the reply.
    message: Vec<u8>,
    served: u64,
    given_up: u64,
    _scratch: Scratch,
}

/// Makes a run by restoring if it can, and otherwise by `slower`.
pub(super) fn run(
    pool: &mut Pool<Restoring>,
    context: Context,
    request: &Request,
    slower: impl FnOnce() -> io::Result<Run>,
) -> io::Result<Run> {
    let fall_back = |reason: &str| request.program.slow_to(Start::Forked, reason);
    let pace = &request.program.0.pace;
    let words = files::words(request)?;
    let mut purpose = Purpose::of(request);
    // A program with arguments and no input is a generator, whose arguments differ in each case.
    let has_input =
        !request.stdin.is_empty() || request.args.iter().any(|it| matches!(it, Arg::File(_)));
    purpose.fixed_words = (has_input || words.is_empty()).then(|| words.clone());
    let mut server = match pool.take(&purpose) {
        Some(server) => server,
        None => start(context, request, purpose)?,
    };
    if !server.write_request(request, &words) {
        pool.put_back(server, context.launcher)?;
        pace.note_passed_on();
        return slower();
    }

    if server.state.served.is_multiple_of(CASES_ON_ONE_CORE) {
        os::share_core(server.child.pid);
    }
    let started = Instant::now();
    let reply = server.exchange(context, request)?;
    let run = match reply.as_ref().map(|reply| reply.ending) {
        None => {
            fall_back("it could not be kept in one process, perhaps for its huge arrays");
            slower()?
        }
        Some(Ending::NotEmulated(call)) => {
            fall_back(&format!("it {}, which is not emulated", what_call_does(call)));
            slower()?
        }
        Some(_) => match reply.and_then(|reply| server.read_run(reply, request, started.elapsed()))
        {
            Some(run) => {
                pace.note_restored();
                server.state.checked(context, request, run)?
            }
            None => {
                pace.note_passed_on();
                server.state.given_up(request, slower()?)
            }
        },
    };
    if request.program.way().start == Start::Restored {
        pool.put_back(server, context.launcher)?;
    } else {
        context.launcher.kill(&server.child)?;
    }
    Ok(run)
}

fn start(context: Context, request: &Request, purpose: Purpose) -> io::Result<Server<Restoring>> {
    let scratch = Scratch::new(context.launcher)?;
    let mut launch = context.launch(request, &[], &scratch);
    launch.role = Role::RestoreServer;
    launch.name = Some(SERVER_NAME.into());
    launch.command.resize(1 + request.args.len(), Default::default());
    // The kernel would write to the thread's own page for this, and a read-only page is fatal to it.
    launch.environment.push(("GLIBC_TUNABLES".into(), "glibc.pthread.rseq=0".into()));
    launch.rlimits.cpu_seconds = None;
    launch.rlimits.data = Some(most_mapped(request));

    let (far_requests, requests) = io::pipe()?;
    let (replies, far_replies) = io::pipe()?;
    rustix::io::ioctl_fionbio(&requests, true)?;
    let child = context.launcher.start(&launch, &[far_requests.as_fd(), far_replies.as_fd()])?;
    let state = Restoring {
        requests,
        replies,
        message: Vec::new(),
        served: 0,
        given_up: 0,
        _scratch: scratch,
    };
    Ok(Server { purpose, child, state })
}

fn most_mapped(request: &Request) -> u64 {
    request.limits.memory.saturating_mul(MEMORY_FACTOR).saturating_add(OWN_MEMORY)
}

impl Server<Restoring> {
    /// Returns whether the request fits a server's buffers.
    fn write_request(&mut self, request: &Request, words: &[String]) -> bool {
        let Some(argv) = files::argv(request.program.0.binary.as_os_str(), words) else {
            return false;
        };
        let settings = Settings {
            // A server's count of bytes is rough, so a run that nears the limit is left to a fork.
            most_memory: request.limits.memory / 2,
            most_nanos: PATIENCE.min(request.limits.cpu).as_nanos() as u64,
            most_nanos_before_input: request.limits.cpu.as_nanos() as u64,
            has_fixed_arguments: self.purpose.fixed_words.is_some(),
        };
        let settings = settings.to_words().map(u64::to_ne_bytes);
        let collected = request.collect.join("\0");
        let input_file = request.input_file.unwrap_or_default();
        let mut parts = vec![settings.as_flattened(), &argv, collected.as_bytes()];
        parts.extend([input_file.as_bytes(), request.stdin]);
        for (argument, word) in request.args.iter().zip(words) {
            if let Arg::File(bytes) = argument {
                parts.extend([word.as_bytes(), bytes]);
            }
        }
        let length: usize = parts.iter().map(|part| part.len() + 2 * protocol::WORD).sum();
        if length > MAX_REQUEST_BYTES || STREAMS + request.collect.len() > MAX_OUTPUTS {
            return false;
        }
        let message = &mut self.state.message;
        message.clear();
        protocol::write_message(parts.into_iter(), |bytes| message.extend(bytes));
        true
    }

    /// Sends the request and takes the reply. `None` if the server dies, hangs or swells.
    fn exchange(&mut self, context: Context, request: &Request) -> io::Result<Option<Report>> {
        let Restoring { requests, replies, message, .. } = &mut self.state;
        let mut ticker = Ticker::new();
        let mut time_left = request.limits.wall * SLOWEST_START_FACTOR;
        let mut wait_for = |interest| -> io::Result<bool> {
            loop {
                let [ready] = os::poll([interest], Some(TICK))?;
                if let Some(passed) = ticker.tick(TICK) {
                    context.stop.check()?;
                    time_left = time_left.saturating_sub(passed);
                    if time_left.is_zero()
                        || os::sample(self.child.pid).resident > most_mapped(request)
                    {
                        return Ok(false);
                    }
                }
                if ready != Ready::No {
                    return Ok(ready == Ready::Yes);
                }
            }
        };

        let mut unsent = &message[..];
        loop {
            unsent = &unsent[(&*requests).write(unsent).unwrap_or(0)..];
            if unsent.is_empty() {
                break;
            }
            if !wait_for(Interest::Write(requests.as_fd()))? {
                return Ok(None);
            }
        }
        message.clear();
        while protocol::message_length(message).is_none_or(|length| message.len() < length) {
            let is_too_long = message.len() > (MAX_OUTPUTS + 1) * MAX_OUTPUT_BYTES;
            if is_too_long || !wait_for(Interest::Read(replies.as_fd()))? {
                return Ok(None);
            }
            message.reserve(PIPE_BYTES);
            rustix::io::read(&*replies, rustix::buffer::spare_capacity(message))?;
        }
        Ok(protocol::parts(message).next().and_then(protocol::words).map(Report::from_words))
    }

    /// The run in the reply. `None` if it was given up, or may have broken a limit.
    fn read_run(&self, report: Report, request: &Request, wall: Duration) -> Option<Run> {
        let end = match report.ending {
            Ending::Exited(status) => End::Exited(status.into()),
            Ending::Signaled(signal) => End::Signaled(signal.into()),
            Ending::TooLarge | Ending::NotEmulated(_) => return None,
        };
        let mut outputs = protocol::parts(&self.state.message).skip(1);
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
        let stderr = stderr.finish();
        Some(Run {
            end,
            cpu,
            wall,
            peak_memory: report.memory,
            stdout,
            stderr,
            files,
            start: Start::Restored,
        })
    }
}

impl Restoring {
    /// State that leaked between cases could make a wrong program pass, and no failure would lead
    /// anyone to look. So a sample of the runs is made again in a fresh process.
    fn checked(&mut self, context: Context, request: &Request, run: Run) -> io::Result<Run> {
        self.served += 1;
        if !FIRST_CHECKS.contains(&self.served) && !self.served.is_multiple_of(CHECK_INTERVAL) {
            return Ok(run);
        }
        let fresh = context.run_fresh(request)?;
        // A trace holds distances between addresses, which differ from one process to the next.
        let has_same_files = fresh.files == run.files || request.program.is_traced();
        if fresh.end == run.end && fresh.stdout == run.stdout && has_same_files {
            return Ok(run);
        }
        request
            .program
            .slow_to(Start::Forked, "a fresh run gave another result, as a randomised one may");
        Ok(fresh)
    }

    /// Takes note of a case that had to be made in a slower way.
    fn given_up(&mut self, request: &Request, run: Run) -> Run {
        // One that breaks a limit is slow in any way.
        if matches!(run.end, End::Exited(_)) {
            self.given_up += 1;
        }
        if self.given_up > FREE_CASES_GIVEN_UP + self.served / CASES_FOR_EACH_GIVEN_UP {
            request
                .program
                .slow_to(Start::Forked, "its cases take too much time or memory to gain by it");
        }
        run
    }
}

/// A system call, in words that follow "it".
fn what_call_does(number: u16) -> String {
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    for (calls, words) in [
        (&[libc::SYS_clone, libc::SYS_clone3][..], "starts a thread or a process"),
        (&[libc::SYS_open, libc::SYS_openat], "opens a file"),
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
