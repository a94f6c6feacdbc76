//! The way in: one thread's means of running programs.

use super::files::Files;
use super::scratch::{Leavings, Scratch};
use super::warm::Servers;
use super::watch::{Rules, Subject, Watch};
use super::{Dialogue, End, Limits, Request, Run, Stop, dialogue};
use crate::os::{Launch, Launcher, Rlimits, Role};
use std::ffi::OsString;
use std::io;

/// Runs programs, one at a time. Make one for each thread.
///
/// No process that it starts, and no scratch folder, outlives it or this process.
pub struct Worker {
    sandbox: bool,
    stop: Stop,
    // Dropped first: that kills the servers, whose folders can then go.
    launcher: Option<Launcher>,
    servers: Servers,
}

/// What every kind of run needs from its worker.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub launcher: &'a Launcher,
    pub stop: &'a Stop,
    sandbox: bool,
}

impl Worker {
    /// Costs nothing until the first run. Without `sandbox`, programs are only limited.
    pub fn new(sandbox: bool) -> Worker {
        Worker { sandbox, stop: Stop::new(), launcher: None, servers: Servers::default() }
    }

    /// Makes runs end within about 10 ms once `stop` is raised. Replaces any earlier flag.
    pub fn stop_on(&mut self, stop: Stop) {
        self.stop = stop;
    }

    /// Runs a program. Whatever it does is a [`Run`]; an error is this machine's, or a stop.
    pub fn run(&mut self, request: &Request) -> io::Result<Run> {
        self.with(|context, servers| {
            let warm = if request.warm { servers.run(context, request)? } else { None };
            vouched(request, warm.map_or_else(|| context.run(request), Ok)?)
        })
        .map_err(|error| explain(request, error))
    }

    /// Runs two programs, each one's output being the other's input. Neither ever meets a
    /// broken pipe, and both run to their end.
    pub fn interact(&mut self, solution: &Request, interactor: &Request) -> io::Result<Dialogue> {
        self.with(|context, _| {
            let mut dialogue = dialogue::hold(context, solution, interactor)?;
            dialogue.solution = vouched(solution, dialogue.solution)?;
            dialogue.interactor = vouched(interactor, dialogue.interactor)?;
            Ok(dialogue)
        })
    }

    /// A folder for a tool to work in.
    pub(crate) fn scratch(&mut self) -> io::Result<Scratch> {
        self.with(|context, _| Scratch::new(context.launcher))
    }

    /// Runs a compiler or the like.
    pub(crate) fn run_tool(
        &mut self,
        launch: &Launch,
        scratch: &Scratch,
        limits: Limits,
    ) -> io::Result<Run> {
        self.with(|Context { launcher, stop, .. }, _| {
            let files = &Files::new(&[])?;
            let child = &launcher.start(launch, &files.descriptors())?;
            let subject = Subject { launcher, child, board: None, scratch, files };
            let rules = Rules { limits, scratch: None, out_of_memory: None };
            let ended = Watch::new(subject, rules).follow(stop)?;
            ended.with_output(files, limits.output, Leavings::default())
        })
    }

    fn with<T>(
        &mut self,
        work: impl FnOnce(Context, &mut Servers) -> io::Result<T>,
    ) -> io::Result<T> {
        self.stop.check()?;
        let launcher = self.launcher.take().map_or_else(Launcher::new, Ok)?;
        let context = Context { launcher: &launcher, stop: &self.stop, sandbox: self.sandbox };
        let result = work(context, &mut self.servers);
        if result.is_ok() {
            self.launcher = Some(launcher);
        } else {
            // Whatever was in flight goes with the launcher, and the next run starts afresh.
            drop(launcher);
            self.servers = Servers::default();
        }
        result
    }
}

impl Context<'_> {
    /// How to start the request's program in an ordinary process.
    pub fn launch(&self, request: &Request, words: &[String], scratch: &Scratch) -> Launch {
        let (program, limits) = (&request.program.0, &request.limits);
        let mut command = program.command(limits);
        command.extend(words.iter().map(OsString::from));
        let mut environment = vec![("TMPDIR".into(), scratch.path().into())];
        environment.extend(program.environment());
        Launch {
            command,
            name: None,
            environment,
            folder: scratch.path().into(),
            role: Role::Program,
            rlimits: Rlimits {
                // Only a backstop, for when the worker is suspended.
                cpu_seconds: Some(limits.cpu.as_secs().min(1 << 30) + 2),
                // The one byte more is the proof that the limit was passed.
                file_size: Some(limits.output.saturating_add(1)),
                stack: Some(limits.memory.clamp(1 << 20, 4 << 30)),
                data: None,
            },
            readable: self.sandbox.then(|| program.readable()),
            large_request: (!program.has_heavy_runtime()).then_some(limits.memory),
        }
    }

    fn run(&self, request: &Request) -> io::Result<Run> {
        let (launcher, files) = (self.launcher, &Files::of(request)?);
        let mut scratch = Scratch::new(launcher)?;
        scratch.place_input(request)?;
        let launch = self.launch(request, &files.words, &scratch);
        let child = &launcher.start(&launch, &files.descriptors())?;
        let subject = Subject { launcher, child, board: None, scratch: &scratch, files };
        let ended = Watch::new(subject, Rules::of(request)).follow(self.stop)?;
        ended.with_output(files, request.limits.output, scratch.sweep(request)?)
    }
}

/// A run, unless the cache is to blame: an interpreter whose script was evicted fails like a wrong program.
fn vouched(request: &Request, run: Run) -> io::Result<Run> {
    let program = &request.program.0;
    if run.end == End::Exited(0) || program.entry.is_intact() {
        return Ok(Run { stderr: program.retold(run.stderr), ..run });
    }
    Err(io::Error::other("its build was removed from the cache while in use; try again"))
}

fn explain(request: &Request, error: io::Error) -> io::Error {
    let program = &request.program.0;
    let reason = match error.kind() {
        io::ErrorKind::Interrupted => return error,
        io::ErrorKind::UnexpectedEof => "the process that starts programs was killed".into(),
        _ => error.to_string(),
    };
    io::Error::new(error.kind(), format!("cannot run {}: {reason}", program.source().display()))
}
