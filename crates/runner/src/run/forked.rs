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
use super::ending::Rules;
use super::files::{self, Files};
use super::pool::{Pool, Purpose, Server};
use super::scratch::Scratch;
use super::watch::{Subject, Watch};
use super::{Request, Run};
use crate::os::{self, Role};
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::AsFd;

/// A native program serves when it is started under this name.
const SERVER_NAME: &str = "fork-server";
const PYTHON_SERVER: &str = include_str!("../../embedded/fork_server.py");

pub(super) struct Forking {
    pid_file: File,
    scratch: Scratch,
    /// What each case sees as its own name.
    name: OsString,
}

/// Returns `None` if the request needs a fresh process.
pub(super) fn run(
    pool: &mut Pool<Forking>,
    context: Context,
    request: &Request,
) -> io::Result<Option<Run>> {
    let pace = &request.program.0.pace;
    if !pace.can_be_forked() {
        return Ok(None);
    }
    let files = &Files::of(request)?;
    let purpose = Purpose::of(request);
    let Ok(mut server) = pool.take(&purpose).map_or_else(|| start(context, request, purpose), Ok)
    else {
        pace.rule_out_forking("no fork server can start here; see `jury doctor`");
        return Ok(None);
    };
    let Some(argv) = files::argv(&server.state.name, &files.words) else {
        return pool.put_back(server, context.launcher).map(|()| None);
    };

    server.state.scratch.place_input(request)?;
    let child = &server.child;
    let Forking { pid_file, scratch, .. } = &server.state;
    let subject =
        Subject { launcher: context.launcher, child, pid_file: Some(pid_file), scratch, files };
    let watch = Watch::new(subject, Rules::of(request));
    let sent = child.channel.send(&argv, &files.descriptors());
    let ended = match sent.and_then(|()| watch.follow(context.stop)) {
        Ok(ended) if ended.was_killed || !ended.process_is_gone => ended,
        _ => {
            context.stop.check()?;
            pace.rule_out_forking("its fork server died");
            return context.launcher.kill(child).map(|()| None);
        }
    };
    let is_server_alive = !ended.process_is_gone;
    let mut run = ended.with_output(files)?;
    server.state.scratch.sweep(request, &mut run)?;
    if is_server_alive {
        pool.put_back(server, context.launcher)?;
    }
    Ok(Some(run))
}

fn start(context: Context, request: &Request, purpose: Purpose) -> io::Result<Server<Forking>> {
    let scratch = Scratch::new(context.launcher)?;
    let mut launch = context.launch(request, &[], &scratch);
    let last = launch.command.len() - 1;
    let name = launch.command[last].clone();
    if request.program.0.product.linking.has_servers {
        launch.name = Some(SERVER_NAME.into());
        launch.command.resize(1 + request.args.len(), Default::default());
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
    Ok(Server { purpose, child, state: Forking { pid_file, scratch, name } })
}
