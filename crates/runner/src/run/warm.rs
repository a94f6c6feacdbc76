//! Runs forked from a warm copy of the program, its fork server.
//!
//! A server is contained once, and stops before any of the program's own code. Then, for
//! each case:
//!
//! 1. The worker sends the case's files and its `argv`, as strings ending in NUL, down the
//!    server's channel (descriptor 32).
//! 2. The server forks, which the gate lets only it do, and writes the child's pid at the
//!    start of its pid file (descriptor 33). The worker reads that only if the case lasts.
//! 3. The child takes the message, closes the channel and the pid file, and becomes the program.
//! 4. The server reaps it, and sends `Report::CaseEnded`.
//!
//! The two servers are in `embedded/`.

use super::context::Context;
use super::files::Files;
use super::scratch::Scratch;
use super::watch::{Rules, Subject, Watch};
use super::{Request, Run};
use crate::Digest;
use crate::language::Family;
use crate::os::{self, Child, Role};
use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;

const MAX_SERVERS: usize = 12;
const MAX_REQUEST_BYTES: usize = 2048;
/// A native program serves when it is started under this name.
const SERVER_NAME: &str = "fork-server";
const PYTHON_SERVER: &str = include_str!("../../embedded/fork_server.py");

/// A worker's servers, the most recently used last.
#[derive(Default)]
pub(super) struct Servers {
    live: Vec<Server>,
    /// Programs whose server failed. They run the ordinary way.
    failed: HashSet<Digest>,
}

struct Server {
    purpose: Purpose,
    child: Child,
    pid_file: File,
    scratch: Scratch,
    /// The start of each case's `argv`.
    name: Vec<u8>,
}

/// All that is fixed when a server starts.
#[derive(PartialEq)]
struct Purpose {
    program: Digest,
    /// A C `main` gets the count that its process started with.
    arguments: usize,
    memory: u64,
    output: u64,
    input_file: Option<String>,
}

impl Servers {
    /// Returns `None` if the request needs a fresh process.
    pub fn run(&mut self, context: Context, request: &Request) -> io::Result<Option<Run>> {
        let program = request.program.key();
        if !can_serve(request) || self.failed.contains(&program) {
            return Ok(None);
        }
        let files = &Files::of(request)?;
        let Some(mut server) = self.take(context, request)? else {
            self.failed.insert(program);
            return Ok(None);
        };
        let mut message = server.name.clone();
        for word in &files.words {
            message.extend(word.bytes().chain([0]));
        }
        if message.len() > MAX_REQUEST_BYTES {
            self.live.push(server);
            return Ok(None);
        }

        server.scratch.place_input(request)?;
        let Server { child, pid_file, scratch, .. } = &server;
        let subject =
            Subject { launcher: context.launcher, child, pid_file: Some(pid_file), scratch, files };
        let watch = Watch::new(subject, Rules::of(request));
        let sent = child.channel.send(&message, &files.descriptors());
        let ended = sent.and_then(|()| watch.follow(context.stop));
        let ended = match ended {
            Ok(ended) if ended.was_killed || !ended.process_is_gone => ended,
            _ => {
                context.stop.check()?;
                self.failed.insert(program);
                return context.launcher.kill(child).map(|()| None);
            }
        };
        let is_server_alive = !ended.process_is_gone;
        let mut run = ended.with_output(files)?;
        server.scratch.sweep(request, &mut run)?;
        if is_server_alive {
            self.live.push(server);
        }
        Ok(Some(run))
    }

    /// Takes out the server for a request, or starts it if it can be started.
    fn take(&mut self, context: Context, request: &Request) -> io::Result<Option<Server>> {
        let purpose = Purpose {
            program: request.program.key(),
            arguments: request.args.len(),
            memory: request.limits.memory,
            output: request.limits.output,
            input_file: request.input_file.map(String::from),
        };
        if let Some(index) = self.live.iter().position(|server| server.purpose == purpose) {
            return Ok(Some(self.live.remove(index)));
        }
        if self.live.len() == MAX_SERVERS {
            context.launcher.kill(&self.live.remove(0).child)?;
        }
        Ok(Server::start(context, request, purpose).ok())
    }
}

/// A server stands in for the plain command only: `{binary}`, or `python … {source}`.
fn can_serve(request: &Request) -> bool {
    let program = &request.program.0;
    match program.language.run.0.as_slice() {
        [only] => only == "{binary}" && program.product.linking.fork_server,
        [.., last] => {
            last == "{source}"
                && program.language.family == Family::Python
                && os::REOPENS_DESCRIPTORS
        }
        [] => false,
    }
}

impl Server {
    fn start(context: Context, request: &Request, purpose: Purpose) -> io::Result<Server> {
        let scratch = Scratch::new(context.launcher)?;
        let mut launch = context.launch(request, &[], &scratch);
        let last = launch.command.len() - 1;
        let name = [launch.command[last].as_bytes(), b"\0"].concat();
        if request.program.0.product.linking.fork_server {
            launch.name = Some(SERVER_NAME.into());
            launch.command.resize(1 + purpose.arguments, Default::default());
        } else {
            launch.command.splice(last..last, ["-c".into(), PYTHON_SERVER.into()]);
        }
        launch.role = Role::ForkServer;
        // It would count the server's own time, over all cases.
        launch.rlimits.cpu_seconds = None;

        // Python sets its streams up by the kinds of file that it starts with.
        let files = Files::new(&[])?;
        let pid_file = os::output_file()?;
        let descriptors = [files.descriptors(), vec![pid_file.as_fd()]].concat();
        let child = context.launcher.start(&launch, &descriptors)?;
        Ok(Server { purpose, child, pid_file, scratch, name })
    }
}
