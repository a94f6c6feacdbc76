//! Following one process to its end: measuring it, and killing it when it breaks a limit.

use super::blame;
use super::excerpt::Excerpt;
use super::files::{Files, read_up_to};
use super::scratch::Scratch;
use super::{End, Limits, Request, Run, Stop};
use crate::Start;
use crate::os::{
    self, Activity, Ceilings, Child, Exit, Interest, Launcher, Noted, Ready, Report, Sample,
};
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
/// The kind of error for a run that a signal from outside has ended. It is worth making again.
pub(crate) const DISTURBED: io::ErrorKind = io::ErrorKind::ConnectionAborted;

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
    /// What the gate has seen.
    noted: Vec<Noted>,
    /// Whether it was ended for having waited too long for a core.
    is_starved: bool,
    killed_for: Option<End>,
    exit: Option<Exit>,
    process_is_gone: bool,
}

/// A process that has ended, with its output still to be read.
pub(super) struct Ended {
    run: Run,
    limits: Limits,
    machine_fault: Option<io::Error>,
    is_killed_from_outside: bool,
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
        let measures = self.measures;
        let stderr = self.stderr.finish();
        let Measures { cpu, wall, peak_memory, .. } = measures;
        let end = measures.end(&self.rules, &stderr);
        let start = if self.subject.pid_file.is_some() { Start::Forked } else { Start::Fresh };
        let is_own = |signal| measures.noted.contains(&Noted::Signal(signal));
        let is_killed_from_outside = match end {
            // Only a program's gate knows. A compiler has none, and never kills itself.
            End::Signaled(signal) if end.may_be_by_outside_signal() => {
                let has_gate = self.subject.child.gate.is_some();
                (has_gate || self.rules.scratch.is_none()) && !is_own(signal)
            }
            _ => false,
        };
        let starved = || {
            let seconds = wall.as_secs();
            io::Error::other(format!(
                "for {seconds} s it was suspended, or the machine too busy to run it"
            ))
        };
        Ended {
            limits: self.rules.limits,
            machine_fault: measures.is_starved.then(starved),
            is_killed_from_outside,
            run: Run {
                end,
                cpu,
                wall,
                peak_memory,
                stdout: Vec::new(),
                stderr,
                files: Vec::new(),
                folder: Default::default(),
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
        let end = status.signal().map_or(End::Exited(status.code().unwrap_or(0)), End::Signaled);
        let lacked_memory =
            self.noted.contains(&Noted::LargeRequest) || rules.out_of_memory.is_some_and(says);
        if lacked_memory && !status.success() && !end.may_be_by_outside_signal() {
            return End::MemoryLimit;
        }
        end
    }
}

impl Ended {
    /// The run, with its standard output.
    pub fn with_output(self, files: &Files) -> io::Result<Run> {
        if let Some(fault) = self.machine_fault {
            return Err(fault);
        }
        let (stdout, is_cut) = read_up_to(&files.stdout, self.limits.output)?;
        let mut run = Run { stdout, ..self.run };
        if is_cut {
            run.break_output_limit(End::OutputLimit);
        }
        // A failure of a warm run counts only once a fresh one has repeated it.
        if run.start == Start::Fresh {
            blame::check_ceilings(&run, &self.limits, &Ceilings::inherited())?;
        }
        if self.is_killed_from_outside {
            return Err(io::Error::new(DISTURBED, format!("{}, from outside", run.end)));
        }
        Ok(run)
    }
}
