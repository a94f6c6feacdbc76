//! What all commands share: the cache, the settings and the cores.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::thread;

use jurykit_problem::Problem;
use jurykit_results::Notice;
use jurykit_runner::{Containment, Stop, Store, Worker};

use crate::{Error, Mode, Result};

/// How to run things, whatever the problem.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The cache's folder.
    pub cache: PathBuf,
    /// How many programs run at once.
    pub jobs: usize,
    /// Whether programs are contained.
    pub containment: Containment,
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
    /// The cache.
    pub store: Store,
    pub(crate) stop: Stop,
    progress: Box<dyn Fn(Progress) + Send + Sync>,
    /// Every run holds this for reading. A run that must be alone holds it for writing.
    machine: RwLock<()>,
    /// Notices from deep inside a run, where the command's own list is out of reach.
    notices: Mutex<Vec<Notice>>,
}

impl Session {
    /// Once `stop` is raised, work ends with an error of the kind `Stopped`.
    pub fn new(
        settings: Settings,
        stop: Stop,
        progress: impl Fn(Progress) + Send + Sync + 'static,
    ) -> Session {
        let store = Store::new(&settings.cache);
        let progress = Box::new(progress);
        Session {
            settings,
            store,
            stop,
            progress,
            machine: RwLock::new(()),
            notices: Mutex::default(),
        }
    }

    /// An error if the session has been told to stop.
    pub fn check_stop(&self) -> Result<()> {
        if self.stop.is_raised() { Err(jurykit_runner::Error::Stopped.into()) } else { Ok(()) }
    }

    /// Keeps the first notice of each kind about a problem, unless `allow` waives it.
    pub(crate) fn notify_once(&self, problem: &Problem, notice: Notice) {
        let notices = &mut *lock(&self.notices);
        if !notices.iter().any(|said| said.kind == notice.kind && said.problem == problem.id) {
            problem.notify(notices, notice);
        }
    }

    /// The notices that have been kept.
    pub fn into_notices(self) -> Vec<Notice> {
        std::mem::take(&mut lock(&self.notices))
    }

    /// One thread's way to run programs.
    pub fn worker(&self) -> Worker {
        let mut worker = Worker::new(self.settings.containment);
        worker.stop_on(self.stop.clone());
        worker
    }

    /// Waits until a run in this mode may start, and then makes it.
    pub(crate) fn take_turn<T>(&self, mode: Mode, run: impl FnOnce() -> T) -> T {
        if mode == Mode::Alone {
            let _whole_machine = self.machine.write();
            run()
        } else {
            let _share_of_machine = self.machine.read();
            run()
        }
    }

    /// Tells the user how far the work has come.
    pub fn report(&self, stage: &str, done: u64, share: f64) {
        (self.progress)(Progress { stage, share, done });
    }

    /// Runs `work` once on each of `count` workers, side by side.
    pub fn on_workers(&self, count: usize, work: impl Fn(&mut Worker) + Sync) -> Result<()> {
        thread::scope(|scope| {
            let spawn = |_| scope.spawn(|| work(&mut self.worker()));
            let threads: Vec<_> = (0..count).map(spawn).collect();
            let panics = threads.into_iter().filter_map(|thread| thread.join().err()).count();
            match panics {
                0 => Ok(()),
                _ => Err(Error::request(
                    "jurykit has crashed, as said above; please report this bug",
                )),
            }
        })
    }

    /// Does `work` for each item on all cores, and returns the results in order. After an error no
    /// further item is started, and the error of the earliest item is returned.
    pub fn map<T: Sync, R: Send>(
        &self,
        stage: &str,
        items: &[T],
        work: impl Fn(&mut Worker, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let next = AtomicUsize::new(0);
        let has_failed = AtomicBool::new(false);
        let results = Mutex::new(Vec::new());
        self.report(stage, 0, 0.0);
        self.on_workers(self.settings.jobs.min(items.len()), |worker| {
            while !has_failed.load(Relaxed) {
                let index = next.fetch_add(1, Relaxed);
                let Some(item) = items.get(index) else { break };
                let result = work(worker, item);
                has_failed.fetch_or(result.is_err(), Relaxed);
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

/// Locks, even after another thread's panic, which [`Session::on_workers`] reports.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_that_panics_gives_an_error_and_blocks_no_other() {
        let settings = Settings {
            cache: "unused".into(),
            jobs: 3,
            containment: Containment::On,
            sanitize: false,
            languages: None,
        };
        let session = Session::new(settings, Stop::new(), |_| {});
        let items: Vec<u32> = (0..20).collect();
        // The panic comes while the worker holds the lock that every other run waits for.
        let outcome = session.map("testing", &items, |_, &item| {
            session.take_turn(Mode::Alone, || assert_ne!(item, 1));
            Ok(())
        });
        assert!(outcome.unwrap_err().to_string().contains("has crashed"));
    }
}
