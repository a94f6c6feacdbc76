//! Following one process to its end: measuring it, and killing it when it breaks a limit.

use super::excerpt::Excerpt;
use super::files::{Files, read_up_to};
use super::scratch::{OutputFiles, Scratch};
use super::{End, Limits, Request, Run, Start, Stop};
use crate::os::{self, Activity, Child, Exit, Interest, Launcher, Ready, Report, Sample};
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::{fs::FileExt, process::ExitStatusExt};
use std::time::{Duration, Instant};

/// How often a live process is looked at.
pub(super) const TICK: Duration = Duration::from_millis(10);
/// A longer gap between looks means that the worker itself was held up, as by Ctrl-Z.
const LONGEST_TICK: Duration = Duration::from_millis(100);
/// However busy the machine, a run ends after this many times its wall limit.
const BUSY_MACHINE_FACTOR: u32 = 30;

/// Tells when the next look is due.
pub(super) struct Ticker(Instant);

impl Ticker {
    pub fn new() -> Ticker {
        Ticker(Instant::now())
    }

    /// The time to account for, if at least `period` has passed since the last tick.
    pub fn tick(&mut self, period: Duration) -> Option<Duration> {
        let passed = Some(self.0.elapsed()).filter(|passed| *passed >= period)?;
        self.0 += passed;
        Some(passed.min(LONGEST_TICK))
    }
}

/// The limits as they are enforced on one program.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub limits: Limits,
    /// The most bytes in the scratch folder.
    pub scratch: Option<u64>,
    /// What the program's runtime prints when its own memory limit is reached.
    pub out_of_memory: Option<&'a str>,
}

impl<'a> Rules<'a> {
    pub fn of(request: &Request<'a>) -> Rules<'a> {
        let program = &request.program.0;
        let mut limits = request.limits;
        if program.has_heavy_runtime() {
            limits.memory = limits.memory.saturating_mul(2).saturating_add(512 << 20);
        }
        let out_of_memory = program.language.out_of_memory.as_deref();
        Rules { limits, scratch: Some(Scratch::allowance(request)), out_of_memory }
    }
}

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
    /// The time accounted for, and the part of it in which the process chose to wait.
    watched: Duration,
    idle: Duration,
    gate_open: bool,
    stderr: Excerpt,
    measures: Measures,
}

/// What a watch found out.
#[derive(Default)]
struct Measures {
    cpu: Duration,
    wall: Duration,
    peak_memory: u64,
    asked_too_much: bool,
    killed_for: Option<End>,
    exit: Option<Exit>,
    process_is_gone: bool,
}

/// A process that has ended, with its output still to be read.
pub(super) struct Ended {
    run: Run,
    /// False only if it was a fork server's case, and the server lives on.
    pub process_is_gone: bool,
    pub was_killed: bool,
}

impl<'a> Watch<'a> {
    pub fn new(subject: Subject<'a>, rules: Rules<'a>) -> Watch<'a> {
        let (watched, idle, stderr, measures) = Default::default();
        Watch {
            subject,
            rules,
            started: subject.pid_file.map_or(subject.child.started, |_| Instant::now()),
            watched,
            idle,
            gate_open: true,
            stderr,
            measures,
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
            (Ready::Yes, Some(gate)) => self.measures.asked_too_much |= gate.answer(),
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
        if let Some(end) = self.measures.excess(&self.rules.limits) {
            self.kill(end)?;
        } else if self.rules.scratch.is_some_and(|limit| self.subject.scratch.overflows(limit)) {
            self.kill(End::OutputLimit)?;
        }
        Ok(sample.activity)
    }

    /// Counts time towards the wall limit. Time in which the process was not idle counts
    /// only as far as it had a core, so a busy machine costs it nothing.
    pub fn account(&mut self, passed: Duration, activity: Activity) -> io::Result<()> {
        self.watched += passed;
        if activity != Activity::Running {
            self.idle += passed;
        }
        let used =
            self.watched.min(self.idle + self.measures.cpu).max(self.watched / BUSY_MACHINE_FACTOR);
        if used > self.rules.limits.wall { self.kill(End::WallLimit) } else { Ok(()) }
    }

    pub fn kill(&mut self, reason: End) -> io::Result<()> {
        if self.is_over() || self.measures.killed_for.is_some() {
            return Ok(());
        }
        self.measures.killed_for = Some(reason);
        self.subject.launcher.kill(self.subject.child)
    }

    pub fn finish(self) -> Ended {
        let measures = self.measures;
        let stderr = self.stderr.finish();
        let Measures { cpu, wall, peak_memory, .. } = measures;
        let end = measures.end(&self.rules, &stderr);
        let start = if self.subject.pid_file.is_some() { Start::Warm } else { Start::Fresh };
        Ended {
            run: Run {
                end,
                cpu,
                wall,
                peak_memory,
                stdout: Vec::new(),
                stderr,
                files: Vec::new(),
                start,
            },
            process_is_gone: measures.process_is_gone,
            was_killed: measures.killed_for.is_some(),
        }
    }
}

impl Measures {
    fn excess(&self, limits: &Limits) -> Option<End> {
        if self.peak_memory > limits.memory {
            return Some(End::MemoryLimit);
        }
        (self.cpu > limits.cpu).then_some(End::CpuLimit)
    }

    fn end(&self, rules: &Rules, stderr: &[u8]) -> End {
        // Limits come first: a process killed for breaking one also looks crashed.
        if let Some(end) = self.excess(&rules.limits).or(self.killed_for) {
            return end;
        }
        let status = self.exit.map(|exit| exit.status).unwrap_or_default();
        let says = |message| String::from_utf8_lossy(stderr).contains(message);
        if !status.success() && (self.asked_too_much || rules.out_of_memory.is_some_and(says)) {
            return End::MemoryLimit;
        }
        status.signal().map_or(End::Exited(status.code().unwrap_or(0)), End::Signaled)
    }
}

impl Ended {
    /// Adds what the process wrote.
    pub fn with_output(
        self,
        files: &Files,
        limit: u64,
        output_files: OutputFiles,
    ) -> io::Result<Run> {
        let (stdout, cut) = read_up_to(&files.stdout, limit)?;
        let mut run = Run { stdout, files: output_files.files, ..self.run };
        // A program that ignores the refusal of its output goes on to break another limit.
        if (cut || output_files.too_large) && run.end != End::MemoryLimit {
            run.end = End::OutputLimit;
        }
        Ok(run)
    }
}
