//! A right solution, and the building of its mutants.

use std::fs;
use std::sync::OnceLock;
use std::time::Duration;

use jurykit_engine::results::Level;
use jurykit_engine::{Error, Lane, Result};
use jurykit_problem::{Solution, Verdict, files};
use jurykit_runner::{BuildError, BuildOptions, Digest, Program};

use crate::bench::Bench;
use crate::mutation::{MAX_SOURCE_BYTES, Mutation, Syntax, mutations};

/// A mutant is stopped once it has taken this many times as long as the original, plus the slack.
const PATIENCE: u32 = 3;
const SLACK: Duration = Duration::from_millis(40);

pub struct Original<'a> {
    pub solution: &'a Solution,
    pub syntax: Syntax,
    pub text: String,
    pub mutations: Vec<Mutation>,
    program: OnceLock<Option<Program>>,
    /// For each test, the time that it took, or `None` if it failed.
    times: Vec<OnceLock<Option<Duration>>>,
}

impl<'a> Original<'a> {
    /// The solutions that must pass every test, and whose language is known. Builds nothing.
    ///
    /// One with `only` is left out: the tests that it never sees might catch its mutants.
    pub fn all(bench: &Bench<'a>) -> Result<Vec<Original<'a>>> {
        let mut originals = Vec::new();
        for solution in bench
            .jury
            .problem
            .solutions
            .iter()
            .filter(|it| it.expect.must_pass() && it.only.is_none())
        {
            let saved = files::read(&solution.source)?;
            let Some(syntax) =
                Syntax::of(&solution.source).filter(|_| saved.len() <= MAX_SOURCE_BYTES)
            else {
                skip(
                    bench,
                    solution,
                    Level::Note,
                    &format!(
                        "only C, C++, Rust and Python are, up to {} KiB",
                        MAX_SOURCE_BYTES >> 10
                    ),
                );
                continue;
            };
            let text =
                String::from_utf8_lossy(&jurykit_checkers::decode(&saved)).replace("\r\n", "\n");
            let (mutations, times) =
                (mutations(syntax, &text), bench.tests.iter().map(|_| OnceLock::new()).collect());
            originals.push(Original {
                solution,
                syntax,
                text,
                mutations,
                program: OnceLock::new(),
                times,
            });
        }
        Ok(originals)
    }

    /// It, built as its mutants are; `None` if that cannot be done, or if it has failed a test.
    pub fn program(&self, bench: &Bench) -> Option<&Program> {
        let build = || {
            let why = match self.build(bench, &self.text, false) {
                Ok(Some(program)) => return Some(program),
                Ok(None) => "a copy of it does not compile by itself".to_owned(),
                Err(error) => error.to_string(),
            };
            skip(bench, self.solution, Level::Warning, &why);
            None
        };
        let has_failed = self.times.iter().any(|time| time.get() == Some(&None));
        self.program.get_or_init(build).as_ref().filter(|_| !has_failed)
    }

    /// Builds a changed text in its place; `None` if the compiler refuses it.
    pub fn build(&self, bench: &Bench, text: &str, sanitize: bool) -> Result<Option<Program>> {
        let (jury, source) = (bench.jury, &self.solution.source);
        // A build is found again only if its source has the same path, so the text decides that.
        let folder = jury.session.cache.folder(Digest::of(text.as_bytes()));
        let path = folder.join(files::name(source));
        if fs::read(&path).ok().is_none_or(|saved| saved != text.as_bytes()) {
            files::write(&path, text.as_bytes())?;
        }
        let include = source
            .parent()
            .map(Into::into)
            .into_iter()
            .chain(jury.problem.include.iter().cloned())
            .collect();
        let sanitize = sanitize || jury.session.settings.sanitize;
        match jury.builder.build(&path, &BuildOptions { include, sanitize, trusted: true }) {
            Ok(program) => Ok(Some(program)),
            Err(BuildError::Compile(_)) => Ok(None),
            Err(BuildError::Io(error)) => Err(error.into()),
            Err(error) => Err(Error::Request(error.to_string())),
        }
    }

    /// How long a mutant may run on a test; `None` if the original itself fails there.
    pub fn patience(
        &self,
        bench: &Bench,
        lane: &mut Lane,
        test: usize,
    ) -> Result<Option<Duration>> {
        let Some(program) = self.program(bench) else {
            return Ok(None);
        };
        let limit = bench.jury.limit_for(program);
        let time = match self.times[test].get() {
            Some(time) => *time,
            None => {
                let run = bench.run(lane, program, &bench.tests[test].case, limit)?;
                if run.verdict != Verdict::AC {
                    skip(
                        bench,
                        self.solution,
                        Level::Warning,
                        &format!("it gets {} on test {}", run.verdict, bench.tests[test].name),
                    );
                }
                *self.times[test].get_or_init(|| (run.verdict == Verdict::AC).then_some(run.cpu))
            }
        };
        Ok(time.map(|time| limit.min(time * PATIENCE + SLACK)))
    }
}

fn skip(bench: &Bench, solution: &Solution, level: Level, why: &str) {
    bench.findings.say(
        level,
        "skipped-solution",
        &solution.name,
        format!("{} is not mutated: {why}", solution.name),
    );
}
