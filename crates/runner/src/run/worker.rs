//! The way in: one thread's means of running programs.

use super::context::Context;
use super::ending::{DISTURBED, Rules};
use super::files::Files;
use super::forked::{self, Forking};
use super::pool::Pool;
use super::restored::{self, Restoring};
use super::scratch::Scratch;
use super::watch::{Subject, Watch};
use super::{Containment, Dialogue, End, Limits, Request, Run, Stop, dialogue};
use crate::os::{Launch, Launcher};
use crate::{Error, Start};
use std::io;
use std::time::Duration;

/// A signal that ends a run this many times in a row is the program's own, or will keep coming.
const MAX_TRIES: usize = 3;
/// What a channel reports once the launcher has been killed.
const LAUNCHER_GONE: io::ErrorKind = io::ErrorKind::UnexpectedEof;

/// Runs programs, one at a time. Make one for each thread.
///
/// No process that it starts, and no scratch folder, outlives it or this process.
pub struct Worker {
    containment: Containment,
    stop: Stop,
    // Dropped first: that kills the servers, whose folders can then go.
    launcher: Option<Launcher>,
    servers: Servers,
    work: Duration,
}

#[derive(Default)]
struct Servers {
    forking: Pool<Forking>,
    restoring: Pool<Restoring>,
}

impl Worker {
    /// Costs nothing until the first run.
    pub fn new(containment: Containment) -> Worker {
        Worker {
            containment,
            stop: Stop::new(),
            launcher: None,
            servers: Servers::default(),
            work: Duration::ZERO,
        }
    }

    /// Makes runs end within about 10 ms once `stop` is raised. Replaces any earlier flag.
    pub fn stop_on(&mut self, stop: Stop) {
        self.stop = stop;
    }

    /// What its runs have cost so far, however busy the machine: their CPU time, or the wait for one
    /// that was stopped for doing nothing.
    pub fn work(&self) -> Duration {
        self.work
    }

    fn charge(&mut self, run: &Run) {
        self.work += if run.end == End::WallLimit { run.wall } else { run.cpu };
    }

    /// Says that a request will probably come soon, after those that were expected before it. A
    /// restored program then runs several of them at one go. No result depends on this.
    pub fn expect(&mut self, request: &Request) {
        if request.is_restored() {
            restored::expect(&mut self.servers.restoring, request);
        }
    }

    /// Runs a program. Whatever it does is a [`Run`]; an error is this machine's, or a stop.
    pub fn run(&mut self, request: &Request) -> Result<Run, Error> {
        let is_doubtful = |run: &Run| run.end.may_be_by_outside_signal();
        let run = self.until_undisturbed(is_doubtful, |context, servers| {
            let mut unrestored = || {
                if request.start >= Start::Forked
                    && let Some(run) = forked::run(&mut servers.forking, context, request)?
                {
                    return Ok(run);
                }
                context.run_fresh(request)
            };
            if request.is_restored() {
                restored::run(&mut servers.restoring, context, request, unrestored)
            } else {
                unrestored()
            }
        });
        let run = run.map_err(|error| explain(&[request], error))?;
        self.charge(&run);
        unless_evicted(request, run)
    }

    /// Runs two programs, each one's output being the other's input. Neither ever meets a
    /// broken pipe, and both run to their end.
    pub fn interact(
        &mut self,
        solution: &Request,
        interactor: &Request,
    ) -> Result<Dialogue, Error> {
        let is_doubtful = |dialogue: &Dialogue| {
            [&dialogue.solution, &dialogue.interactor]
                .iter()
                .any(|run| run.end.may_be_by_outside_signal())
        };
        let mut dialogue = self
            .until_undisturbed(is_doubtful, |context, _| {
                dialogue::hold(context, solution, interactor)
            })
            .map_err(|error| explain(&[solution, interactor], error))?;
        self.charge(&dialogue.solution);
        self.charge(&dialogue.interactor);
        dialogue.solution = unless_evicted(solution, dialogue.solution)?;
        dialogue.interactor = unless_evicted(interactor, dialogue.interactor)?;
        Ok(dialogue)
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
            let subject = Subject { launcher, child, pid_file: None, scratch, files };
            let rules = Rules { limits, scratch: None, out_of_memory: None };
            let ended = Watch::new(subject, rules).follow(stop)?;
            ended.with_output(files)
        })
    }

    /// Makes a run again while a signal from outside has ended it, or may have. The last try stands.
    fn until_undisturbed<T>(
        &mut self,
        is_doubtful: impl Fn(&T) -> bool,
        work: impl Fn(Context, &mut Servers) -> io::Result<T>,
    ) -> io::Result<T> {
        for _ in 1..MAX_TRIES {
            match self.with(&work) {
                Ok(done) if is_doubtful(&done) => {}
                Err(error) if [DISTURBED, LAUNCHER_GONE].contains(&error.kind()) => {}
                result => return result,
            }
        }
        self.with(work)
    }

    fn with<T>(
        &mut self,
        work: impl FnOnce(Context, &mut Servers) -> io::Result<T>,
    ) -> io::Result<T> {
        self.stop.check()?;
        let launcher = self.launcher.take().map_or_else(Launcher::new, Ok)?;
        let context =
            Context { launcher: &launcher, stop: &self.stop, containment: self.containment };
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

/// A run, unless the cache is to blame: an interpreter whose script was evicted fails just like
/// a wrong program.
fn unless_evicted(request: &Request, run: Run) -> Result<Run, Error> {
    let program = &request.program.0;
    if run.end != End::Exited(0) && !program.entry.is_intact() {
        return Err(Error::CacheLost);
    }
    Ok(Run { stderr: program.with_source_name(run.stderr), ..run })
}

/// Why the programs of these requests could not be run.
fn explain(requests: &[&Request], error: io::Error) -> Error {
    let reason = match error.kind() {
        io::ErrorKind::Interrupted => return Error::Stopped,
        LAUNCHER_GONE => "the process that starts programs was killed".into(),
        DISTURBED => {
            format!("it was ended {MAX_TRIES} times by {error}; the machine may be out of memory")
        }
        _ => error.to_string(),
    };
    if requests.iter().any(|request| !request.program.0.entry.is_intact()) {
        return Error::CacheLost;
    }
    let names: Vec<&str> = requests.iter().map(|request| &*request.program.0.name).collect();
    let message = format!("cannot run {}: {reason}", names.join(" with "));
    Error::Machine(io::Error::new(error.kind(), message))
}
