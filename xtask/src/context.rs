//! What surrounds a command: the session, the progress bar, and the notices met on the way.

use std::cell::RefCell;
use std::env;
use std::path::PathBuf;
use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use jurykit_engine::{Error, Jury, Progress, Result, Session};
use jurykit_problem::{Contest, Problem, files};
use jurykit_results::{ContestEntry, Notice, NoticeKind, Output};
use jurykit_runner::{Containment, Stop};

use crate::cli::Cli;
use crate::problems::Problems;
use crate::{output, settings};

const BAR_STEPS: u64 = 1000;
/// A slow compiler reports nothing for a while, and the bar's clock should still move.
const BAR_TICK: Duration = Duration::from_millis(200);
const INTERRUPTED: &str = "interrupted, so these are only the results so far; `jury shrink` makes a failing input smaller";

pub struct Context {
    pub session: Session,
    /// The working folder.
    pub here: PathBuf,
    pub cache_cap: u64,
    bar: ProgressBar,
    /// Errors, and notices that belong to no result.
    notices: RefCell<Vec<Notice>>,
    /// The problems, if the command is on a contest.
    contest: RefCell<Vec<ContestEntry>>,
}

impl Context {
    pub fn new(cli: &Cli, stop: Stop) -> Result<Context> {
        let here = env::current_dir()
            .map_err(|error| Error::request(format!("the working folder is gone: {error}")))?;
        let cache_cap = settings::cache_cap()?;
        let settings = settings::read(cli, &here)?;
        let bar = ProgressBar::new(BAR_STEPS);
        let style = ProgressStyle::with_template("{bar:20} {elapsed:>3} {prefix}{wide_msg}");
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let session = Session::new(settings, stop, show_on(bar.clone()));
        Ok(Context {
            session,
            here,
            cache_cap,
            bar,
            notices: RefCell::default(),
            contest: RefCell::default(),
        })
    }

    /// Works on one problem.
    pub fn with_jury<T>(
        &self,
        problem: &Problem,
        work: impl FnMut(&Jury) -> Result<T>,
    ) -> Result<T> {
        self.turn_to(problem);
        jurykit_engine::with_jury(&self.session, problem, work)
    }

    /// Works on one problem, and adds to a result. If the work must start again, so does the result.
    pub fn with_jury_into<R: Clone, T>(
        &self,
        problem: &Problem,
        result: &mut R,
        mut work: impl FnMut(&Jury, &mut R) -> Result<T>,
    ) -> Result<T> {
        let before = result.clone();
        self.with_jury(problem, |jury| {
            result.clone_from(&before);
            work(jury, result)
        })
    }

    /// Works on each problem in turn. One's error does not stop the others.
    pub fn each(&self, problems: &Problems, mut work: impl FnMut(Problem) -> Result<()>) {
        self.mention_unlisted(problems);
        if problems.is_contest() {
            let entry = |folder: &PathBuf| ContestEntry {
                letter: problems.letter_of(folder),
                problem: files::name(folder),
            };
            self.contest.replace(problems.folders.iter().map(entry).collect());
        }
        let mut open_and_work = |folder| {
            let problem = Problem::open(folder)?;
            self.turn_to(&problem);
            work(problem)
        };
        for folder in problems.folders.iter().take_while(|_| self.session.check_stop().is_ok()) {
            if let Err(error) = open_and_work(folder) {
                self.fail(&files::name(folder), &error);
            }
        }
    }

    /// Notes the problems that a command on a whole contest passes over.
    pub fn mention_unlisted(&self, problems: &Problems) {
        if !problems.is_whole_list() {
            return;
        }
        for folder in problems.contest.iter().flat_map(Contest::unlisted) {
            let message =
                format!("{} is left out: contest.toml does not list it", files::shown(&folder));
            self.note(Notice::new(NoticeKind::UnlistedProblem, message));
        }
    }

    /// Names the problem on the progress bar, and notes what is amiss in its manifests.
    fn turn_to(&self, problem: &Problem) {
        let name = jurykit_report::harmless(&problem.id);
        self.bar.set_prefix(if name.is_empty() { name } else { format!("{name}: ") });
        problem.warnings().into_iter().for_each(|warning| self.note(warning));
    }

    /// Keeps a notice for the command's output, unless it is there already.
    pub fn note(&self, notice: Notice) {
        let mut notices = self.notices.borrow_mut();
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    }

    pub fn fail(&self, problem: &str, error: &Error) {
        // Whatever fails once the work is told to stop fails for that reason.
        let notice = match self.session.check_stop() {
            Ok(()) => error.notice(problem),
            Err(_) => Notice::new(NoticeKind::Interrupted, INTERRUPTED),
        };
        self.notices.borrow_mut().push(notice);
    }

    /// Says, once, which protections this system lacks. For commands that run others' code.
    pub fn mention_missing_protections(&self, problem: &Problem) {
        static ONCE: Once = Once::new();
        let protections = jurykit_runner::protections();
        let missing: Vec<&str> =
            protections.iter().filter(|it| !it.available).map(|it| it.name).collect();
        let is_wanted = self.session.settings.containment == Containment::On
            && !problem.allows(NoticeKind::Uncontained.name(), "");
        if is_wanted && !missing.is_empty() {
            let missing = missing.join(", ");
            let message = format!(
                "programs are not fully contained: this system lacks {missing}; see `jury doctor`"
            );
            ONCE.call_once(|| output::say(&Notice::new(NoticeKind::Uncontained, message)));
        }
    }

    /// The command's output, with every notice that was met on the way.
    pub fn finish(self, result: Result<Output>) -> Output {
        self.bar.finish_and_clear();
        self.session.store.trim(self.cache_cap);
        let mut output = result.inspect_err(|error| self.fail("", error)).unwrap_or_default();
        output.contest = self.contest.into_inner();
        output.notices.extend(self.notices.into_inner());
        output.notices.extend(self.session.into_notices());
        output
    }
}

fn show_on(bar: ProgressBar) -> impl Fn(Progress) + Send + Sync {
    let ticking = Once::new();
    move |Progress { stage, share, done }| {
        if bar.is_hidden() {
            return;
        }
        ticking.call_once(|| bar.enable_steady_tick(BAR_TICK));
        bar.set_message(if done == 0 { stage.to_owned() } else { format!("{stage} ({done})") });
        bar.set_position((share * BAR_STEPS as f64) as u64);
    }
}
