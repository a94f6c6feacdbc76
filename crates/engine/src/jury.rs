//! One problem's jury programs: how each is built and called, and what its ending means.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use jurykit_checkers::{Outcome, Protocol};
use jurykit_problem::units::GIB;
use jurykit_problem::{Checker, Command, JuryProgram, Problem, files};
use jurykit_runner::{
    Arg, BuildError, BuildOptions, Builder, End, Languages, Limits, Program, Request, Run,
};

use crate::difference::Excerpt;
use crate::results::{Level, Notice};
use crate::session::lock;
use crate::{Error, Lane, Marks, Result, Session};

/// What a checker or an interactor may leave in its folder, in the order [`Jury::outcome`] reads.
pub(crate) const FEEDBACK: [&str; 4] =
    ["judgemessage.txt", "score.txt", "score_multiplier.txt", "interactor.out"];

/// Whose program a source is. This decides what its compiler may read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The setter's own solution: it sees its folder and the problem's headers.
    Listed,
    /// A source named on the command line: it sees its folder.
    Named,
    /// A contestant's: it sees nothing but itself.
    Submission,
}

/// One problem, ready to run things.
pub struct Jury<'a> {
    /// What commands share.
    pub session: &'a Session,
    /// The problem.
    pub problem: &'a Problem,
    /// Builds sources with this problem's languages.
    pub builder: Builder,
    /// The time limit in force.
    pub time_limit: Duration,
    /// The problem's interactor, or its twin.
    pub(crate) interactor: Option<JuryProgram>,
    programs: Mutex<HashMap<PathBuf, Program>>,
}

impl<'a> Jury<'a> {
    /// Builds nothing yet.
    pub fn new(session: &'a Session, problem: &'a Problem) -> Result<Jury<'a>> {
        let settings = &session.settings;
        let mut languages = Languages::builtin();
        for (path, text) in settings.languages.iter().chain(&problem.languages) {
            languages.extend(text).map_err(|error| {
                jurykit_problem::Error::new(path, format!("languages: {error}"))
            })?;
        }
        let builder = Builder::new(&settings.cache, languages, settings.sandbox);
        Ok(Jury {
            session,
            problem,
            builder,
            time_limit: problem.time_limit(),
            interactor: problem.interactor.clone(),
            programs: Mutex::default(),
        })
    }

    /// A notice about this problem.
    pub fn notice(&self, level: Level, kind: &str, message: impl Into<String>) -> Notice {
        Notice {
            level,
            kind: kind.to_owned(),
            problem: self.problem.id.clone(),
            message: message.into(),
        }
    }

    /// Builds a solution.
    pub fn build(&self, source: &Path, role: Role) -> std::result::Result<Program, BuildError> {
        let include = if role == Role::Listed { self.problem.include.clone() } else { Vec::new() };
        let (sanitize, trusted) = (self.session.settings.sanitize, role != Role::Submission);
        self.builder.build(source, &BuildOptions { include, sanitize, trusted })
    }

    /// Builds a jury program, once. `job` names it in messages.
    pub fn program(&self, job: &str, source: &Path) -> Result<Program> {
        if let Some(program) = lock(&self.programs).get(source) {
            return Ok(program.clone());
        }
        let options =
            BuildOptions { include: self.problem.include.clone(), sanitize: false, trusted: true };
        let program = self.builder.build(source, &options).map_err(|error| {
            let message = format!("the {job} {} cannot be built", files::shown(source));
            match error {
                BuildError::Compile(log) => Error::Jury(message).with(log),
                other => Error::Request(format!("{message}: {other}")),
            }
        })?;
        lock(&self.programs).insert(source.to_owned(), program.clone());
        Ok(program)
    }

    /// The solution that makes the answers.
    pub fn reference(&self) -> Result<Program> {
        let source = self.problem.reference.as_ref().ok_or_else(|| {
            Error::Request("there is no reference solution to make the answer".to_owned())
                .with("help: set `reference` in problem.toml, or pass --ref")
        })?;
        self.program("reference", source)
    }

    /// Builds, on all cores, these generators and the programs that any input needs.
    pub fn prepare<'b>(
        &self,
        generators: impl IntoIterator<Item = &'b Command>,
        answers: bool,
    ) -> Result<()> {
        let problem = self.problem;
        let mut sources: Vec<(&str, &PathBuf)> = Vec::new();
        sources.extend(generators.into_iter().map(|command| ("generator", &command.source)));
        sources.extend(problem.validators.iter().map(|validator| ("validator", &validator.source)));
        sources
            .extend(problem.interactor.iter().map(|interactor| ("interactor", &interactor.source)));
        sources.extend(
            problem.reference.iter().filter(|_| answers).map(|source| ("reference", source)),
        );
        if let Checker::Program(checker) = &problem.checker {
            sources.push(("checker", &checker.source));
        }
        sources.sort();
        sources.dedup();
        self.session
            .map("building", &sources, |_, (job, source)| self.program(job, source).map(drop))?;
        Ok(())
    }

    pub(crate) fn jury_limits(&self) -> Limits {
        let cpu = self.problem.jury_time_limit.max(self.time_limit * 2);
        Limits {
            cpu,
            wall: cpu + Duration::from_secs(2),
            memory: self.problem.memory_limit.max(2 * GIB),
            output: files::MAX_DATA,
        }
    }

    pub(crate) fn call(
        &self,
        lane: &mut Lane,
        program: &Program,
        args: &[Arg],
        stdin: &[u8],
        collect: &[&str],
    ) -> Result<Run> {
        let request = Request {
            args,
            stdin,
            collect,
            warm: lane.warm,
            ..Request::new(program, self.jury_limits())
        };
        Ok(lane.with_worker(|worker| worker.run(&request))?)
    }

    /// Runs a generator.
    pub fn generate(&self, lane: &mut Lane, command: &Command, seed: u64) -> Result<Vec<u8>> {
        let program = self.program("generator", &command.source)?;
        let words = command.args_for(seed);
        let args: Vec<Arg> = words.iter().map(|word| Arg::Text(word)).collect();
        let run = self.call(lane, &program, &args, b"", &[])?;
        if run.end != End::Exited(0) {
            return Err(
                Error::Jury(failed("generator", &command.source, &run)).with(rerun(command, seed))
            );
        }
        Ok(run.stdout)
    }

    /// Judges an output with the problem's checker. Its failure is the verdict `JE`.
    pub fn check(
        &self,
        lane: &mut Lane,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Result<Marks> {
        self.check_with(lane, &self.problem.checker, input, output, answer)
    }

    /// Judges an output with any checker.
    pub fn check_with(
        &self,
        lane: &mut Lane,
        checker: &Checker,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Result<Marks> {
        let checker = match checker {
            Checker::Standard(_) if self.problem.interactor.is_some() => {
                return Ok(Marks::accepted());
            }
            Checker::Standard(standard) => {
                return Ok(Marks::of(standard.check(output, answer), 1.0, || {
                    format!("the checker `{standard}`")
                }));
            }
            Checker::Program(checker) => checker,
        };
        let program = self.program("checker", &checker.source)?;
        let (mut args, stdin, collect): (_, &[u8], &[&str]) = match checker.protocol {
            Protocol::Kattis => {
                (vec![Arg::File(input), Arg::File(answer), Arg::Text("./")], output, &FEEDBACK[..3])
            }
            _ => (vec![Arg::File(input), Arg::File(output), Arg::File(answer)], b"", &[]),
        };
        args.extend(checker.args.iter().map(|word| Arg::Text(word)));
        let run = self.call(lane, &program, &args, stdin, collect)?;
        Ok(Jury::outcome("checker", checker, &run))
    }

    /// What a finished checker or interactor has decided.
    pub(crate) fn outcome(job: &str, program: &JuryProgram, run: &Run) -> Marks {
        let End::Exited(code) = run.end else {
            return Marks::jury_failed(failed(job, &program.source, run));
        };
        let file =
            |index: usize| run.files.get(index)?.as_deref().filter(|bytes| !bytes.is_empty());
        let said = file(0).unwrap_or(if run.stderr.is_empty() { &run.stdout } else { &run.stderr });
        let (score, full) =
            file(2).map_or((file(1), program.full_score), |multiplier| (Some(multiplier), 1.0));
        let score = score.map(String::from_utf8_lossy);
        let mut outcome: Outcome =
            program.protocol.outcome(code, Excerpt::of(said).text.trim_end(), score.as_deref());
        if program.protocol == Protocol::Testlib && matches!(code, 42 | 43) {
            outcome.message +=
                "\nhelp: that is a Kattis exit code; give the program `protocol = \"kattis\"`";
        }
        Marks::of(outcome, full, || format!("the {job} {}", files::shown(&program.source)))
    }
}

pub(crate) fn failed(job: &str, source: &Path, run: &Run) -> String {
    let mut message = format!("the {job} {} failed: {}", files::shown(source), run.end);
    if matches!(run.end, End::CpuLimit | End::WallLimit) {
        message += " (`jury-time-limit` in problem.toml sets it)";
    }
    with_stderr(message, &Excerpt::of(&run.stderr))
}

pub(crate) fn with_stderr(message: String, stderr: &Excerpt) -> String {
    match stderr.text.trim_end() {
        "" => message,
        stderr => with_refusal_explained(format!("{message}\nits stderr:\n{stderr}")),
    }
}

/// The failure of a jury program, with a hint if containment may be its cause.
pub(crate) fn with_refusal_explained(mut message: String) -> String {
    if ["Operation not permitted", "Permission denied"].iter().any(|sign| message.contains(sign)) {
        message += "\nhelp: a contained program starts no process and opens no file of yours; \
                    `--no-sandbox` allows both";
    }
    message
}

/// A generator's call, as one would type it.
pub(crate) fn call_text(source: String, command: &Command, seed: u64) -> String {
    let words = [vec![source], command.args_for(seed)].concat();
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "))
}

/// A line that tells how to run a generator again.
pub(crate) fn rerun(command: &Command, seed: u64) -> String {
    let source = files::shown(&command.source);
    format!(
        "repeat: jury run {} {}",
        shlex::try_quote(&source).unwrap_or_default(),
        call_text("--".to_owned(), command, seed)
    )
}
