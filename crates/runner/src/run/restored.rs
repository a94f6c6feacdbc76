//! Runs in one process whose memory is put back after each case: a restore server.
//!
//! The server is `embedded/native/restore`. It is part of the program's process, so nothing that it
//! says is trusted, and it is sent only what the program itself would be given. A case that it does
//! not see through within wide margins is made again in a slower way, which then gives the verdict.

use super::context::Context;
use super::letter::{Letter, letter, read_run, what_call_does};
use super::pool::{Pool, Purpose, Server};
use super::protocol::{self, Ending, MAX_REPLY_BYTES, Report};
use super::queue::Queue;
use super::scratch::Scratch;
use super::ticker::{TICK, Ticker};
use super::{End, Request, Run};
use crate::Start;
use crate::os::{self, Interest, Ready, Role};
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::AsFd;

const SERVER_NAME: &str = "restore-server";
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
/// This many may be given up at the start, before any restored case has saved time.
const FREE_CASES_GIVEN_UP: u64 = 8;
/// One case in this many is checked in a fresh process, which costs as much as some fifty cases.
const CHECK_INTERVAL: u64 = 4096;
/// Earlier checks, since most differences show at once. The first case has nothing to inherit.
const FIRST_CHECKS: [u64; 4] = [2, 16, 128, 1024];
/// The kernel may move a worker to another core. After this many cases its server is moved there too.
const CASES_ON_ONE_CORE: u64 = 32;

pub(super) struct Restoring {
    requests: PipeWriter,
    replies: PipeReader,
    queue: Queue,
    /// The last batch of replies. Its room is used again.
    received: Vec<u8>,
    served: u64,
    given_up: u64,
    _scratch: Scratch,
}

/// Takes note of a request that is soon to come, if it has a server already.
pub(super) fn expect(pool: &mut Pool<Restoring>, request: &Request) {
    if let Ok(Some(Letter { purpose, message })) = letter(request)
        && let Some(server) = pool.find(&purpose)
    {
        server.state.queue.expect(message);
    }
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
    let Some(Letter { purpose, message }) = letter(request)? else {
        pace.note_passed_on();
        return slower();
    };
    let mut server = match pool.take(&purpose) {
        Some(server) => server,
        None => start(context, request, purpose)?,
    };
    let reply = server.reply_to(context, request, message)?;
    let report = protocol::parts(&reply).next().and_then(protocol::words).map(Report::from_words);
    let run = match report {
        None => {
            fall_back("it could not be kept in one process, perhaps for its huge arrays");
            slower()?
        }
        Some(Report { ending: Ending::NotEmulated(call), .. }) => {
            fall_back(&format!("it {}, which is not emulated", what_call_does(call)));
            slower()?
        }
        Some(report) => match read_run(report, &reply, request) {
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
        queue: Queue::default(),
        received: Vec::new(),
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
    /// The reply is empty if the server dies, hangs or swells.
    fn reply_to(
        &mut self,
        context: Context,
        request: &Request,
        message: Vec<u8>,
    ) -> io::Result<Vec<u8>> {
        self.state.queue.skip_to(message);
        if self.state.served.is_multiple_of(CASES_ON_ONE_CORE) {
            os::share_core(self.child.pid);
        }
        if let Some(batch) = self.state.queue.batch()
            && self.exchange(context, request, &batch)?
        {
            self.state.queue.add_replies(&self.state.received);
        }
        Ok(self.state.queue.pop().unwrap_or_default())
    }

    /// Sends a batch. Returns whether one has come back.
    fn exchange(&mut self, context: Context, request: &Request, batch: &[u8]) -> io::Result<bool> {
        let Restoring { requests, replies, received, .. } = &mut self.state;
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

        let mut unsent = batch;
        loop {
            unsent = &unsent[(&*requests).write(unsent).unwrap_or(0)..];
            if unsent.is_empty() {
                break;
            }
            if !wait_for(Interest::Write(requests.as_fd()))? {
                return Ok(false);
            }
        }
        received.clear();
        while protocol::message_length(received).is_none_or(|length| received.len() < length) {
            if received.len() > MAX_REPLY_BYTES || !wait_for(Interest::Read(replies.as_fd()))? {
                return Ok(false);
            }
            received.reserve(PIPE_BYTES);
            rustix::io::read(&*replies, rustix::buffer::spare_capacity(received))?;
        }
        Ok(true)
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
