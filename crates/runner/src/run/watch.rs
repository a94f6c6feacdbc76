//! Following one process to its end: measuring it, and killing it when it breaks a limit.

use super::ending::{Ended, Measures, Rules};
use super::excerpt::Excerpt;
use super::files::Files;
use super::scratch::Scratch;
use super::ticker::{TICK, Ticker};
use super::{End, Run, Stop};
use crate::Start;
use crate::os::{self, Activity, Child, Interest, Launcher, Noted, Ready, Report, Sample};
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

/// However busy the machine, a run ends after this many times its wall limit.
const BUSY_MACHINE_FACTOR: u32 = 30;

/// What a watch looks at.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub launcher: &'a Launcher,
    pub child: &'a Child,
    /// Where a fork server writes the pid of the case, which is then the one to measure.
    pub pid_file: Option<&'a File>,
    pub scratch: &'a Scratch,
    pub files: &'a Files,
}

pub(super) struct Watch<'a> {
    subject: Subject<'a>,
    rules: Rules<'a>,
    started: Instant,
    /// The time that has been accounted for.
    watched: Duration,
    /// The part of it in which the process chose to wait.
    idle: Duration,
    gate_open: bool,
    stderr: Excerpt,
    measures: Measures,
}

impl<'a> Watch<'a> {
    pub fn new(subject: Subject<'a>, rules: Rules<'a>) -> Watch<'a> {
        Watch {
            subject,
            rules,
            started: subject.pid_file.map_or(subject.child.started, |_| Instant::now()),
            watched: Duration::ZERO,
            idle: Duration::ZERO,
            gate_open: true,
            stderr: Excerpt::default(),
            measures: Measures::default(),
        }
    }

    /// Follows a process that talks to nobody.
    pub fn follow(mut self, stop: &Stop) -> io::Result<Ended> {
        let mut ticker = Ticker::new();
        while !self.is_over() {
            self.attend(os::poll(self.interests(), Some(TICK))?)?;
            if let Some(passed) = ticker.tick(TICK) {
                stop.check()?;
                let activity = self.look()?;
                self.account(passed, activity)?;
            }
        }
        Ok(self.finish())
    }

    pub fn is_over(&self) -> bool {
        self.measures.exit.is_some()
    }

    pub fn interests(&self) -> [Interest<'a>; 3] {
        if self.is_over() {
            return [Interest::Nothing; 3];
        }
        let Subject { child, files, .. } = self.subject;
        let gate = match &child.gate {
            Some(gate) if self.gate_open => Interest::Read(gate.as_fd()),
            _ => Interest::Nothing,
        };
        [Interest::Read(child.channel.as_fd()), Interest::Read(files.stderr.as_fd()), gate]
    }

    /// Deals with what [`Watch::interests`] waited for.
    pub fn attend(&mut self, [channel, stderr, gate]: [Ready; 3]) -> io::Result<()> {
        if stderr == Ready::Yes {
            let mut buffer = [0; 16 << 10];
            let count = (&self.subject.files.stderr).read(&mut buffer)?;
            self.stderr.push(&buffer[..count]);
        }
        if channel != Ready::No {
            // The report waits until all of standard error has been read.
            return if stderr == Ready::Yes { Ok(()) } else { self.take_report() };
        }
        match (gate, &self.subject.child.gate) {
            (Ready::Yes, Some(gate)) => {
                let news = gate.answer().filter(|noted| !self.measures.noted.contains(noted));
                self.measures.noted.extend(news);
            }
            (Ready::Closed, _) => self.gate_open = false,
            _ => {}
        }
        Ok(())
    }

    fn take_report(&mut self) -> io::Result<()> {
        let exit = match self.subject.child.channel.receive_report()?.0 {
            Report::Failed(errno) => return Err(io::Error::from_raw_os_error(errno)),
            Report::Started(_) => return Err(io::ErrorKind::InvalidData.into()),
            // The server is being killed, and the launcher's report is still to come.
            Report::CaseEnded(_) if self.measures.killed_for.is_some() => return Ok(()),
            Report::CaseEnded(exit) => exit,
            Report::Ended(exit) => {
                self.measures.process_is_gone = true;
                exit
            }
        };
        let measures = &mut self.measures;
        // A dead server's totals are those of all its cases.
        if self.subject.pid_file.is_none() || !measures.process_is_gone {
            measures.cpu = measures.cpu.max(exit.cpu);
            measures.peak_memory = measures.peak_memory.max(exit.peak_memory);
        }
        measures.wall = self.started.elapsed();
        measures.exit = Some(exit);
        Ok(())
    }

    fn sample(&self) -> io::Result<Sample> {
        // The pid file is empty until the server's first fork.
        let mut pid = self.subject.child.pid.to_ne_bytes();
        if let Some(pid_file) = self.subject.pid_file {
            pid_file.read_at(&mut pid, 0)?;
        }
        Ok(os::sample(u32::from_ne_bytes(pid)))
    }

    /// Measures the process, and kills it if it uses too much.
    pub fn look(&mut self) -> io::Result<Activity> {
        if self.is_over() {
            return Ok(Activity::Blocked);
        }
        let sample = self.sample()?;
        self.measures.cpu = self.measures.cpu.max(sample.cpu);
        self.measures.peak_memory = self.measures.peak_memory.max(sample.resident);
        let of_files = || self.subject.scratch.excess(self.rules.scratch?);
        if let Some(end) = self.measures.excess(&self.rules.limits).or_else(of_files) {
            self.kill(end)?;
        }
        Ok(sample.activity)
    }

    /// Counts time towards the wall limit. Time in which the process was not idle counts
    /// only as far as it had a core, so a busy machine costs it nothing.
    pub fn account(&mut self, passed: Duration, activity: Activity) -> io::Result<()> {
        self.watched += passed;
        let is_idle = match activity {
            Activity::Running => false,
            // A process that has suspended itself waits by choice.
            Activity::Stopped => {
                self.measures.noted.iter().any(|it| matches!(it, Noted::Signal(_)))
            }
            _ => true,
        };
        if is_idle {
            self.idle += passed;
        }
        let limit = self.rules.limits.wall;
        if self.watched.min(self.idle + self.measures.cpu) > limit {
            return self.kill(End::WallLimit);
        }
        if self.watched / BUSY_MACHINE_FACTOR > limit && self.measures.killed_for.is_none() {
            self.measures.is_starved = true;
            return self.kill(End::WallLimit);
        }
        Ok(())
    }

    pub fn kill(&mut self, reason: End) -> io::Result<()> {
        if self.is_over() || self.measures.killed_for.is_some() {
            return Ok(());
        }
        self.measures.killed_for = Some(reason);
        self.subject.launcher.kill(self.subject.child)
    }

    pub fn finish(self) -> Ended {
        let Subject { child, pid_file, .. } = self.subject;
        let measures = self.measures;
        let stderr = self.stderr.finish();
        let end = measures.end(&self.rules, &stderr);
        // Only its gate can tell a program's own signal from another's. A compiler has neither a
        // gate nor a limit on its folder, and never kills itself.
        let knows_sender = child.gate.is_some() || self.rules.scratch.is_none();
        let run = Run {
            end,
            cpu: measures.cpu,
            wall: measures.wall,
            peak_memory: measures.peak_memory,
            stdout: Vec::new(),
            stderr,
            files: Vec::new(),
            folder: Default::default(),
            start: if pid_file.is_some() { Start::Forked } else { Start::Fresh },
        };
        Ended {
            run,
            limits: self.rules.limits,
            is_starved: measures.is_starved,
            is_killed_from_outside: knows_sender && measures.is_by_signal_of_another(end),
            process_is_gone: measures.process_is_gone,
            was_killed: measures.killed_for.is_some(),
        }
    }
}
