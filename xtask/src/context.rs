//! What surrounds a command: the user's settings, the session, the progress bar, and its errors.

use std::cell::RefCell;
use std::env;
use std::path::PathBuf;
use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use jurykit_engine::results::{Level, Notice};
use jurykit_engine::{Error, Jury, Progress, Result, Session, Settings};
use jurykit_problem::units::{GIB, parse_bytes};
use jurykit_problem::{Problem, files};
use jurykit_runner::Stop;

use crate::cli::{Cli, Command};
use crate::output::{self, Outcome};

/// More jobs than this are a slip of the hand, and would exhaust the system's threads.
const MAX_JOBS: usize = 1024;

pub struct Context {
    pub session: Session,
    /// The working folder.
    pub here: PathBuf,
    pub cache_cap: u64,
    bar: ProgressBar,
    errors: RefCell<Vec<Notice>>,
}

impl Context {
    pub fn new(cli: &Cli, stop: Stop) -> Result<Context> {
        let here = env::current_dir()
            .map_err(|error| Error::Request(format!("the working folder is gone: {error}")))?;
        let cap = env::var("JURY_CACHE_SIZE").ok().map(|size| parse_bytes(&size)).transpose();
        let cache_cap = cap
            .map_err(|error| Error::Request(format!("JURY_CACHE_SIZE: {error}")))?
            .unwrap_or(4 * GIB);
        let languages = languages_file().filter(|path| path.exists());
        let jobs = cli.common.jobs.or(std::thread::available_parallelism().ok());
        let settings = Settings {
            cache: here.join(cache_folder()?),
            jobs: jobs.map_or(1, |jobs| jobs.get().min(MAX_JOBS)),
            sandbox: !cli.common.no_sandbox,
            sanitize: sanitizes(&cli.command),
            languages: languages
                .map(|path| files::read_text(&path).map(|text| (path, text)))
                .transpose()?,
        };
        let bar = ProgressBar::new(1000);
        let style = ProgressStyle::with_template("{bar:20} {elapsed:>3} {prefix}{wide_msg}");
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let session = Session::new(settings, stop, show_on(bar.clone()));
        Ok(Context { session, here, cache_cap, bar, errors: RefCell::default() })
    }

    /// Works on one problem. What vanishes from the cache meanwhile is made again.
    pub fn with_jury<T>(
        &self,
        problem: &Problem,
        mut work: impl FnMut(&mut Jury) -> Result<T>,
    ) -> Result<T> {
        let name = jurykit_report::harmless(&problem.id);
        self.bar.set_prefix(if name.is_empty() { name } else { format!("{name}: ") });
        let mut attempt = || work(&mut Jury::new(&self.session, problem)?);
        match attempt() {
            Err(Error::CacheLost) => attempt(),
            result => result,
        }
    }

    /// Works on each problem in turn. One's error does not stop the others.
    pub fn each(&self, folders: &[PathBuf], mut work: impl FnMut(Problem) -> Result<()>) {
        for folder in folders {
            if let Err(error) = Problem::open(folder).map_err(Error::from).and_then(&mut work) {
                self.fail(&files::name(folder), &error);
            }
        }
    }

    pub fn fail(&self, problem: &str, error: &Error) {
        self.errors.borrow_mut().push(error.notice(problem));
    }

    /// Says, once, which protections this system lacks. For commands that run others' code.
    pub fn mention_missing_protections(&self) {
        static ONCE: Once = Once::new();
        let missing =
            jurykit_runner::protections().into_iter().filter(|protection| !protection.available);
        let missing: Vec<&str> = missing.map(|protection| protection.name).collect();
        if self.session.settings.sandbox && !missing.is_empty() {
            let message = format!(
                "programs are not fully contained: this system lacks {}; see `jury doctor`",
                missing.join(", ")
            );
            ONCE.call_once(|| {
                output::say(&Notice {
                    level: Level::Note,
                    kind: "uncontained".into(),
                    problem: String::new(),
                    message,
                })
            });
        }
    }

    pub fn finish(self, outcome: Result<Outcome>) -> (Outcome, Vec<Notice>) {
        self.bar.finish_and_clear();
        self.session.cache.trim(self.cache_cap);
        let outcome = outcome.inspect_err(|error| self.fail("", error)).unwrap_or_default();
        (outcome, self.errors.into_inner())
    }
}

fn show_on(bar: ProgressBar) -> impl Fn(Progress) + Send + Sync {
    let ticking = Once::new();
    move |Progress { stage, share, done }| {
        if bar.is_hidden() {
            return;
        }
        // A slow compiler reports nothing for a while, and the clock should still move.
        ticking.call_once(|| bar.enable_steady_tick(Duration::from_millis(200)));
        bar.set_message(if done == 0 { stage.to_owned() } else { format!("{stage} ({done})") });
        bar.set_position((share * 1000.0) as u64);
    }
}

fn sanitizes(command: &Command) -> bool {
    match command {
        Command::Stress(args) => args.search.sanitize,
        Command::Shrink(args) => args.search.sanitize,
        Command::Verify(args) => args.sanitize,
        Command::Judge(args) => args.sanitize,
        Command::Run(args) => args.sanitize,
        _ => false,
    }
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

fn base_folder(variable: &str, in_home: &str) -> Option<PathBuf> {
    folder_in(variable).or_else(|| Some(env::home_dir()?.join(in_home)))
}

/// Always a folder of our own naming, since all that is in it may be deleted.
fn cache_folder() -> Result<PathBuf> {
    let chosen = folder_in("JURY_CACHE").map(|folder| folder.join("jurykit-cache"));
    let usual = || Some(base_folder("XDG_CACHE_HOME", ".cache")?.join("jurykit"));
    chosen.or_else(usual).ok_or_else(|| {
        Error::Request("there is no home folder for the cache; set JURY_CACHE".to_owned())
    })
}

/// The user's own table of languages.
pub fn languages_file() -> Option<PathBuf> {
    Some(base_folder("XDG_CONFIG_HOME", ".config")?.join("jurykit/languages.toml"))
}
