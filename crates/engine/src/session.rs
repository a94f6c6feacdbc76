//! What all commands share: the cache, the settings and the cores.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::thread;

use jurykit_runner::{Stop, Worker};

use crate::{Cache, Error, Result};

/// How to run things, whatever the problem.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The cache's folder.
    pub cache: PathBuf,
    /// How many programs run at once.
    pub jobs: usize,
    /// Whether programs are contained.
    pub sandbox: bool,
    /// Whether solutions are built with sanitizers.
    pub sanitize: bool,
    /// The user's own changes to the table of languages, as TOML, with their file.
    pub languages: Option<(PathBuf, String)>,
}

/// How far a stage of the work has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// What is being done.
    pub stage: &'a str,
    /// From 0 to 1.
    pub share: f64,
    /// How many items are done.
    pub done: u64,
}

/// What all commands share.
pub struct Session {
    /// How to run things.
    pub settings: Settings,
    /// Results of earlier runs.
    pub cache: Cache,
    stop: Stop,
    progress: Box<dyn Fn(Progress) + Send + Sync>,
    /// Every run shares this, except one that must have the machine to itself.
    machine: RwLock<()>,
}

/// One thread's way to run programs.
pub struct Lane<'a> {
    worker: Worker,
    machine: &'a RwLock<()>,
    /// Whether runs may fork from warm programs. Times and memory are then no basis for a verdict.
    pub warm: bool,
    /// Whether runs wait until no other is under way.
    pub(crate) alone: bool,
}

impl Lane<'_> {
    pub(crate) fn with_worker<T>(&mut self, run: impl FnOnce(&mut Worker) -> T) -> T {
        let _alone = self.alone.then(|| self.machine.write());
        let _shared = (!self.alone).then(|| self.machine.read());
        run(&mut self.worker)
    }

    /// Does something with ordinary processes only.
    pub fn fresh<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let warm = std::mem::replace(&mut self.warm, false);
        let result = work(self);
        self.warm = warm;
        result
    }
}

impl Session {
    /// Once `stop` is raised, work ends with [`Error::Stopped`].
    pub fn new(
        settings: Settings,
        stop: Stop,
        progress: impl Fn(Progress) + Send + Sync + 'static,
    ) -> Session {
        let cache = Cache::new(&settings.cache);
        Session { settings, cache, stop, progress: Box::new(progress), machine: RwLock::new(()) }
    }

    /// A lane of ordinary processes.
    pub fn lane(&self) -> Lane<'_> {
        let mut worker = Worker::new(self.settings.sandbox);
        worker.stop_on(self.stop.clone());
        Lane { worker, machine: &self.machine, warm: false, alone: false }
    }

    /// Tells the user how far the work has come.
    pub fn report(&self, stage: &str, done: u64, share: f64) {
        (self.progress)(Progress { stage, share, done });
    }

    /// Runs `work` once on each of `count` lanes, side by side.
    pub fn on_lanes(&self, count: usize, work: impl Fn(&mut Lane) + Sync) -> Result<()> {
        thread::scope(|scope| {
            let threads: Vec<_> =
                (0..count).map(|_| scope.spawn(|| work(&mut self.lane()))).collect();
            let panics = threads.into_iter().filter_map(|thread| thread.join().err()).count();
            match panics {
                0 => Ok(()),
                _ => Err(Error::Request("a worker panicked; this is a bug in jurykit".to_owned())),
            }
        })
    }

    /// Maps items on all cores, starting them in order. The earliest item's error ends it.
    pub fn map<T: Sync, R: Send>(
        &self,
        stage: &str,
        items: &[T],
        work: impl Fn(&mut Lane, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let (next, failed, results) =
            (AtomicUsize::new(0), AtomicBool::new(false), Mutex::new(Vec::new()));
        self.report(stage, 0, 0.0);
        self.on_lanes(self.settings.jobs.min(items.len()), |lane| {
            while !failed.load(Relaxed) {
                let index = next.fetch_add(1, Relaxed);
                let Some(item) = items.get(index) else { break };
                let result = work(lane, item);
                failed.fetch_or(result.is_err(), Relaxed);
                let mut results = lock(&results);
                results.push((index, result));
                self.report(stage, results.len() as u64, results.len() as f64 / items.len() as f64);
            }
        })?;
        let mut results = std::mem::take(&mut *lock(&results));
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

/// Locks, even after another thread's panic, which [`Session::on_lanes`] reports.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
