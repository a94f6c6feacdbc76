//! What every way of starting a run shares, and the fresh way.

use super::ending::Rules;
use super::files::Files;
use super::scratch::Scratch;
use super::watch::{Subject, Watch};
use super::{Containment, Request, Run, Stop};
use crate::os::{Launch, Launcher, Rlimits, Role};
use std::ffi::OsString;
use std::io;

/// What every kind of run needs from its worker.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub launcher: &'a Launcher,
    pub stop: &'a Stop,
    pub containment: Containment,
}

impl Context<'_> {
    /// How to start the request's program in a fresh process.
    pub fn launch(&self, request: &Request, words: &[String], scratch: &Scratch) -> Launch {
        let program = &request.program.0;
        let limits = &request.limits;
        let mut command = program.command(limits.memory);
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
            readable: (self.containment == Containment::On).then(|| program.readable()),
            large_request: (!program.has_heavy_runtime()).then_some(limits.memory),
        }
    }

    pub fn run_fresh(&self, request: &Request) -> io::Result<Run> {
        let launcher = self.launcher;
        let files = &Files::of(request)?;
        let mut scratch = Scratch::for_fresh_run(launcher, request)?;
        let launch = self.launch(request, &files.words, &scratch);
        let child = &launcher.start(&launch, &files.descriptors())?;
        let subject = Subject { launcher, child, pid_file: None, scratch: &scratch, files };
        let ended = Watch::new(subject, Rules::of(request)).follow(self.stop)?;
        let mut run = ended.with_output(files)?;
        scratch.sweep(request, &mut run)?;
        Ok(run)
    }
}
