//! One problem's programs: building them, and running those of the jury.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use jurykit_problem::units::GIB;
use jurykit_problem::{Command, JuryProgram, Problem, Task, files};
use jurykit_results::{Notice, NoticeKind};
use jurykit_runner::{
    BuildError, BuildOptions, Builder, Digest, Grader, Languages, Limits, Links, Program,
    ProgramFiles, Request, Run, Worker,
};

use super::graders::{self, GraderCheck};
use crate::model::judgement::SCALE_HELP;
use crate::{Error, ErrorKind, Judgement, Mode, Result, Session, lock};

/// How many times slower a program built with sanitizers is allowed to be.
pub const SANITIZER_COST: u32 = 3;
/// A jury program gets at least this many times a solution's time: an interactor runs beside one.
const JURY_TIME_FACTOR: u32 = 2;
/// Time by the clock that a jury program gets beyond its CPU time, for starting and for output.
const JURY_WAITING: Duration = Duration::from_secs(2);
/// A checker may hold the input, the answer and the output at once, whatever a solution may use.
const LEAST_JURY_MEMORY: u64 = 2 * GIB;
/// Other commands may evict from the cache several times while a long one runs.
const MAX_STARTS: usize = 10;

/// Where a solution comes from. This decides what its compiler may read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// The manifest lists it: it sees its folder and the problem's headers.
    Listed,
    /// It is named on the command line: it sees its folder.
    Named,
    /// It is a contestant's: it sees nothing but itself and its grader.
    Submission,
}

impl Provenance {
    /// The provenance of a source on the command line, which the manifest may list too.
    pub fn of(problem: &Problem, source: &Path) -> Provenance {
        if problem.listed_solution(source).is_some() {
            Provenance::Listed
        } else {
            Provenance::Named
        }
    }
}

/// What a jury program does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Job {
    /// Judges outputs.
    Checker,
    /// Makes inputs.
    Generator,
    /// Talks to solutions.
    Interactor,
    /// Makes answers.
    Reference,
    /// Stands in for a checker or an interactor on a judge.
    Twin,
    /// Checks inputs.
    Validator,
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// One problem, with the means to build its programs. Clones share their builds.
#[derive(Clone)]
pub struct Jury<'a> {
    /// What commands share.
    pub session: &'a Session,
    /// The problem.
    pub problem: &'a Problem,
    /// Builds sources with this problem's languages.
    pub builder: Arc<Builder>,
    /// The time limit in force: the problem's, unless `verify` is working one out.
    pub time_limit: Duration,
    /// The task in force: the problem's, unless a twin stands in for one of its programs.
    pub task: Task,
    pub(crate) graders: Vec<Grader>,
    built: Arc<Mutex<BTreeMap<PathBuf, Program>>>,
}

/// Works on one problem. If something vanishes from the cache meanwhile, `work` starts again.
pub fn with_jury<T>(
    session: &Session,
    problem: &Problem,
    mut work: impl FnMut(&Jury) -> Result<T>,
) -> Result<T> {
    for _ in 1..MAX_STARTS {
        let start = SystemTime::now();
        match work(&Jury::new(session, problem)?) {
            Err(error) if error.kind == ErrorKind::CacheLost => {}
            // Code that opens a cached file by its path sees an eviction as an ordinary error.
            Err(error)
                if error.kind == ErrorKind::Request && session.store.has_evicted_since(start) => {}
            result => return result,
        }
    }
    work(&Jury::new(session, problem)?)
}

pub(crate) fn no_reference(problem: &Problem) -> Error {
    if problem.reference_outputs.is_some() {
        return Error::request(
            "the reference is a set of finished outputs, so it can answer no new input",
        )
        .help("make a program the `reference` in problem.toml, or pass --ref");
    }
    Error::request("there is no reference solution to make the answer")
        .help("set `reference` in problem.toml, or pass --ref")
}

impl<'a> Jury<'a> {
    fn new(session: &'a Session, problem: &'a Problem) -> Result<Jury<'a>> {
        let settings = &session.settings;
        let mut languages = Languages::builtin();
        for (path, text) in settings.languages.iter().chain(&problem.languages) {
            let mistake = |error| jurykit_problem::Error::new(path, format!("languages: {error}"));
            languages.extend(text).map_err(mistake)?;
        }
        let graders = graders::of(problem, &languages)?;
        let mut builder = Builder::new(session.store.clone(), languages, settings.containment);
        builder.stop_on(session.stop.clone());
        Ok(Jury {
            session,
            problem,
            builder: Arc::new(builder),
            time_limit: problem.time_limit(),
            task: problem.task.clone(),
            graders,
            built: Arc::default(),
        })
    }

    pub(crate) fn with_time_limit(&self, time_limit: Duration) -> Jury<'a> {
        Jury { time_limit, ..self.clone() }
    }

    pub(crate) fn with_task(&self, task: Task) -> Jury<'a> {
        Jury { task, ..self.clone() }
    }

    /// An error unless a new input can be answered. An interactive task may need no answer.
    pub fn require_answers(&self) -> Result<()> {
        if self.problem.reference.is_none() && self.task.compares_outputs() {
            Err(no_reference(self.problem))
        } else {
            Ok(())
        }
    }

    /// The time limit for a solution in this program's language.
    pub fn limit_for(&self, program: &Program) -> Duration {
        let limit = self.time_limit.mul_f64(program.language().time_multiplier());
        if self.session.settings.sanitize { limit * SANITIZER_COST } else { limit }
    }

    /// Builds a solution, with its grader if the problem has graders.
    pub fn build(
        &self,
        source: &Path,
        provenance: Provenance,
    ) -> std::result::Result<Program, BuildError> {
        if self.problem.delivery.takes_as_outputs(source) {
            let why = "it is ready-made outputs, and this command needs a program";
            return Err(BuildError::UnknownLanguage(why.to_owned()));
        }
        let sanitize = self.session.settings.sanitize;
        let options = BuildOptions { sanitize, ..self.build_options(provenance) };
        self.build_solution(&self.solution_files(source, provenance)?, &options)
    }

    /// The files that a solution is built from: its own, and those of its grader.
    pub fn solution_files(
        &self,
        source: &Path,
        provenance: Provenance,
    ) -> std::result::Result<ProgramFiles, BuildError> {
        let links = match provenance {
            Provenance::Listed | Provenance::Named => Links::Follow,
            Provenance::Submission => Links::Refuse,
        };
        ProgramFiles::list(source, &self.graders, links, self.builder.languages())
    }

    /// If the build fails and the grader turns out to be at fault, the error blames the grader.
    fn build_solution(
        &self,
        files: &ProgramFiles,
        options: &BuildOptions,
    ) -> std::result::Result<Program, BuildError> {
        let built = self.builder.build_files(files, options);
        let grader = self.graders.iter().find(|grader| grader.language == files.language.id());
        if let (Err(BuildError::Compile(_)), Some(grader)) = (&built, grader)
            && let Some(fault) = self.grader_check(grader).fault()?
        {
            return Err(BuildError::Grader(fault));
        }
        built
    }

    pub(crate) fn grader_check<'b>(&'b self, grader: &'b Grader) -> GraderCheck<'b> {
        let options = self.build_options(Provenance::Listed);
        GraderCheck { grader, problem: self.problem, builder: &self.builder, options }
    }

    /// How a source of this provenance is built, with no sanitizers and no tracing.
    pub fn build_options(&self, provenance: Provenance) -> BuildOptions {
        let include = match provenance {
            Provenance::Listed => self.problem.include.clone(),
            Provenance::Named | Provenance::Submission => Vec::new(),
        };
        let trusted = provenance != Provenance::Submission;
        BuildOptions { include, trusted, ..BuildOptions::default() }
    }

    /// Builds a jury program, once.
    pub(crate) fn program(&self, job: Job, source: &Path) -> Result<Program> {
        if let Some(program) = lock(&self.built).get(source) {
            return Ok(program.clone());
        }
        let options = self.build_options(Provenance::Listed);
        let built = if job == Job::Reference {
            let files = self.solution_files(source, Provenance::Listed);
            files.and_then(|files| self.build_solution(&files, &options))
        } else {
            self.builder.build(source, &options)
        };
        let program = built.map_err(|error| {
            let message = format!("the {job} {} cannot be built", files::shown(source));
            match error {
                BuildError::Compile(log) => Error::jury(message).with(log),
                BuildError::Grader(fault) => Error::jury(fault),
                other => Error::request(format!("{message}: {other}")),
            }
        })?;
        lock(&self.built).insert(source.to_owned(), program.clone());
        Ok(program)
    }

    /// The jury programs that have been built, by their sources.
    pub fn programs(&self) -> BTreeMap<PathBuf, Program> {
        lock(&self.built).clone()
    }

    /// Builds the validators, the checker and the interactor on all cores, along with these
    /// generators and the reference, if it is given.
    pub fn prepare<'b>(
        &self,
        generators: impl IntoIterator<Item = &'b Command>,
        reference: Option<&Path>,
    ) -> Result<()> {
        let mut sources: Vec<(Job, &Path)> = Vec::new();
        let stages = generators.into_iter().flat_map(Command::stages);
        sources.extend(stages.map(|stage| (Job::Generator, &*stage.source)));
        sources.extend(reference.map(|source| (Job::Reference, source)));
        sources.extend(self.problem.validators.iter().map(|it| (Job::Validator, &*it.source)));
        sources.extend(self.task.interactor().map(|program| (Job::Interactor, &*program.source)));
        sources.extend(self.task.checker_program().map(|program| (Job::Checker, &*program.source)));
        sources.sort();
        sources.dedup();
        self.session.map("building", &sources, |_, (job, source)| self.program(*job, source))?;
        Ok(())
    }

    /// A digest of all that a jury program's behaviour depends on.
    pub(crate) fn identity(&self, job: Job, program: &JuryProgram) -> Result<Digest> {
        let JuryProgram { source, protocol, args, full_score, full_pc, partial_scores, .. } =
            program;
        let built = self.program(job, source)?;
        let scale = ([full_score, full_pc], partial_scores);
        Ok(self.session.store.key((built.key(), format!("{protocol:?}"), args, scale)))
    }

    /// A run of a jury program, with no arguments or input yet. Its limits only stop a runaway.
    pub(crate) fn request<'b>(&self, program: &'b Program) -> Request<'b> {
        let cpu = self.problem.jury_time_limit.max(self.time_limit * JURY_TIME_FACTOR);
        let limits = Limits {
            cpu,
            wall: cpu + JURY_WAITING,
            memory: self.problem.memory_limit.max(LEAST_JURY_MEMORY),
            output: files::MAX_DATA,
        };
        Request::new(program, limits)
    }

    /// Warns if a judgement rests on a score that was out of range.
    pub(crate) fn warn_if_capped(&self, judgement: &Judgement) {
        if let Some(complaint) = &judgement.capped {
            let notice = Notice::new(NoticeKind::CappedScore, format!("{complaint}; it is capped"));
            self.session.notify_once(self.problem, notice.help(SCALE_HELP));
        }
    }

    pub(crate) fn run(&self, worker: &mut Worker, request: Request, mode: Mode) -> Result<Run> {
        let request = Request { start: mode.start(), ..request };
        Ok(self.session.take_turn(mode, || worker.run(&request))?)
    }
}
