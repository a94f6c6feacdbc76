//! A right solution, and the building of its mutants.

use std::fs;
use std::sync::OnceLock;
use std::time::Duration;

use jurykit_engine::{Error, Mode, Provenance, Result, settle, trial};
use jurykit_problem::{Solution, files};
use jurykit_results::{Level, Notice, NoticeKind};
use jurykit_runner::{BuildError, BuildOptions, Digest, Program, ProgramFiles, Source, Worker};
use jurykit_text::{Editable, to_lf};

use crate::context::AuditContext;
use crate::mutation::{Grammar, MAX_SOURCE_BYTES, Mutation, mutations};

/// A mutant is stopped once it has taken this many times as long as the original, plus the slack.
const SLOWDOWN: u32 = 3;
/// Covers the noise in a run of a millisecond or so.
const SLACK: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Plain,
    Sanitized,
}

/// How the original did on one test.
#[derive(Clone, Copy, PartialEq)]
enum OnTest {
    Took(Duration),
    Failed,
}

pub struct Original<'a> {
    pub solution: &'a Solution,
    /// Only its main source is mutated.
    files: ProgramFiles,
    pub grammar: Grammar,
    pub code: Editable,
    pub mutations: Vec<Mutation>,
    program: OnceLock<Option<Program>>,
    on_tests: Vec<OnceLock<OnTest>>,
}

impl<'a> Original<'a> {
    /// The right solutions whose language can be mutated. Builds nothing.
    pub fn all(context: &AuditContext<'a>) -> Result<Vec<Original<'a>>> {
        let jury = context.jury;
        let mut originals = Vec::new();
        for solution in context.right_solutions() {
            let files = match jury.solution_files(&solution.source, Provenance::Listed) {
                Ok(files) => files,
                Err(error) => {
                    say_skipped(context, solution, Level::Warning, &error.to_string());
                    continue;
                }
            };
            let source = Source::read(&files.own[0].path, jury.builder.languages())
                .map_err(Error::request)?;
            let is_small = source.text.len() <= MAX_SOURCE_BYTES;
            let grammar = if is_small { Grammar::of(source.syntax) } else { None };
            let Some(grammar) = grammar else {
                let why = format!(
                    "that needs a source in C, C++, Rust or Python, of at most {} KiB",
                    MAX_SOURCE_BYTES >> 10
                );
                say_skipped(context, solution, Level::Note, &why);
                continue;
            };
            let code = Editable::new(&to_lf(&source.text));
            originals.push(Original {
                solution,
                files,
                grammar,
                mutations: mutations(grammar, &code.text),
                code,
                program: OnceLock::new(),
                on_tests: context.tests.iter().map(|_| OnceLock::new()).collect(),
            });
        }
        Ok(originals)
    }

    /// The original, built as its mutants are; `None` if that cannot be done, or it has failed a test.
    pub fn program(&self, context: &AuditContext) -> Option<&Program> {
        if self.on_tests.iter().any(|on_test| on_test.get() == Some(&OnTest::Failed)) {
            return None;
        }
        let build = || {
            let why = match self.build(context, &self.code.text, Build::Plain) {
                Ok(Some(program)) => return Some(program),
                Ok(None) => "a copy of it does not compile by itself".to_owned(),
                Err(error) => error.to_string(),
            };
            say_skipped(context, self.solution, Level::Warning, &why);
            None
        };
        self.program.get_or_init(build).as_ref()
    }

    /// Builds a changed text in its place; `None` if the compiler refuses it.
    pub fn build(
        &self,
        context: &AuditContext,
        text: &str,
        build: Build,
    ) -> Result<Option<Program>> {
        Ok(self.compile(context, text, build)?.ok())
    }

    /// The same, with the compiler's message if it refuses.
    pub fn compile(
        &self,
        context: &AuditContext,
        text: &str,
        build: Build,
    ) -> Result<std::result::Result<Program, String>> {
        let jury = context.jury;
        let bytes = self.code.encode(text);
        let mut changed = self.files.clone();
        let main = &mut changed.own[0].path;
        // A build is found again only if its source has the same path, so the text decides that.
        *main = jury.session.store.folder_for(Digest::of(&bytes)).join(files::name(main));
        if !fs::read(&main).is_ok_and(|saved| saved == bytes) {
            files::write(main, &bytes)?;
        }
        let sanitize = build == Build::Sanitized;
        let options = BuildOptions { sanitize, ..jury.build_options(Provenance::Listed) };
        match jury.builder.build_files(&changed, &options) {
            Ok(program) => Ok(Ok(program)),
            Err(BuildError::Compile(message)) => Ok(Err(message)),
            Err(error) => Err(Error::request(error)),
        }
    }

    /// How long a mutant may run on a test; `None` if the original itself fails.
    pub fn limit_for_mutants(
        &self,
        context: &AuditContext,
        worker: &mut Worker,
        index: usize,
    ) -> Result<Option<Duration>> {
        let Some(program) = self.program(context) else { return Ok(None) };
        let limit = context.jury.limit_for(program);
        if self.on_tests[index].get().is_none() {
            let test = &context.tests[index];
            let trial = trial(context.jury, worker, program, &test.case, limit, Mode::Warm)?;
            let trial = settle(context.jury, worker, program, &test.case, trial)?;
            let mut on_test = OnTest::Took(trial.execution().cpu);
            if !test.case.is_passed_by(&trial.judgement) {
                let why = format!("it gets {} on test {}", trial.verdict(), test.name);
                say_skipped(context, self.solution, Level::Warning, &why);
                on_test = OnTest::Failed;
            }
            self.on_tests[index].get_or_init(|| on_test);
        }
        Ok(match self.on_tests[index].get() {
            Some(OnTest::Took(time)) => Some(limit.min(*time * SLOWDOWN + SLACK)),
            Some(OnTest::Failed) | None => None,
        })
    }
}

fn say_skipped(context: &AuditContext, solution: &Solution, level: Level, why: &str) {
    let name = &solution.name;
    let notice = Notice::new(NoticeKind::SkippedSolution, format!("{name} is not mutated: {why}"));
    context.findings.say(notice.at(level).about(name));
}
