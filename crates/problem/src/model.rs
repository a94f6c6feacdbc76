//! A problem and its parts. Every path is absolute.

use std::path::{Path, PathBuf};
use std::time::Duration;

use jurykit_results::{Expectation, Notice};
use jurykit_spec::{Filter, Spec};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::statement::Statement;
use crate::waivers::Waivers;
use crate::{
    Delivery, Digests, Grader, JuryProgram, Overrides, Protocol, Task, Translations, files,
};

/// Everything that a problem folder says.
pub struct Problem {
    /// The folder's name.
    pub id: String,
    /// The folder.
    pub folder: PathBuf,
    /// See [`Problem::title`].
    pub titles: Translations,
    /// Where the problem comes from.
    pub source: Option<String>,
    /// CPU time for one test, if it is stated. See [`Problem::time_limit`].
    pub stated_time_limit: Option<Duration>,
    /// CPU time for one run of a jury program, and of the reference when it makes an answer.
    pub jury_time_limit: Duration,
    /// A suggested time limit is at least this many times the slowest right run.
    pub time_factor: f64,
    /// In bytes.
    pub memory_limit: u64,
    /// In bytes.
    pub output_limit: u64,
    /// A file that solutions may read in place of standard input.
    pub input_file: Option<String>,
    /// A file that solutions may write in place of standard output.
    pub output_file: Option<String>,
    /// `input.spec`.
    pub spec: Option<Spec>,
    /// The text that it was read from.
    pub spec_text: String,
    /// Programs that an input must satisfy besides the spec.
    pub validators: Vec<JuryProgram>,
    /// How a solution is run and judged.
    pub task: Task,
    /// How a contestant's output for one test comes about.
    pub delivery: Delivery,
    /// One for each language that solutions may use; none if solutions are whole programs.
    pub graders: Vec<Grader>,
    /// Makes the answers that are not hand-written.
    pub reference: Option<PathBuf>,
    /// The outputs that the manifest names as its reference. They answer only the listed tests.
    pub reference_outputs: Option<PathBuf>,
    /// Every solution, the reference first.
    pub solutions: Vec<Solution>,
    /// The samples, then the listed tests.
    pub tests: Vec<Test>,
    /// Subtasks; none in a pass-or-fail problem.
    pub groups: Vec<Group>,
    /// Inputs that must be found invalid.
    pub invalid_inputs: Vec<PathBuf>,
    /// Outputs that the checker must accept or reject.
    pub output_checks: Vec<OutputCheck>,
    /// Folders to search for headers: those named, then the problem's and the contest's.
    pub include: Vec<PathBuf>,
    /// Changes to the table of languages, as TOML, each with its file; later ones win.
    pub languages: Vec<(PathBuf, String)>,
    /// `statement.LANG.*`.
    pub statements: Vec<Statement>,
    /// `editorial.LANG.*`.
    pub editorials: Vec<Statement>,
    /// `digests.toml`.
    pub digests: Digests,
    pub(crate) waivers: Waivers,
}

impl Problem {
    /// The title in a language, or else in any, or else the folder's name.
    pub fn title(&self, language: &str) -> &str {
        self.titles.get(language).unwrap_or(&self.id)
    }

    /// The stated time limit, or else the one that `verify` worked out, or else two seconds.
    pub fn time_limit(&self) -> Duration {
        self.stated_time_limit.or(self.digests.time_limit).unwrap_or(Duration::from_secs(2))
    }

    /// The source of every program that the manifest names.
    pub fn sources(&self) -> impl Iterator<Item = &PathBuf> {
        let judges = self.task.interactor().into_iter().chain(self.task.checker_program());
        let jury = self.validators.iter().chain(judges);
        let commands = self.tests.iter().filter_map(|test| test.origin.command());
        let generators = commands.flat_map(Command::stages).map(|stage| &stage.source);
        let solutions = self.solutions.iter().map(|solution| &solution.source);
        let output_spec = self.task.exported_spec().map(|checker| &checker.source);
        jury.flat_map(|program| program.twin.iter().chain([&program.source]))
            .chain(output_spec)
            .chain(generators)
            .chain(solutions)
    }

    /// Whether `allow` waives a notice or a hole of this kind and subject.
    pub fn allows(&self, kind: &str, subject: &str) -> bool {
        self.waivers.cover(kind, subject)
    }

    /// Adds a notice about this problem to a list, unless `allow` waives it.
    pub fn notify(&self, notices: &mut Vec<Notice>, notice: Notice) {
        let is_waived =
            notice.level.can_be_waived() && self.allows(notice.kind.name(), &notice.subject);
        if !is_waived {
            notices.push(Notice { problem: self.id.clone(), ..notice });
        }
    }

    /// What is amiss in the manifests, but does not keep the problem from opening.
    pub fn warnings(&self) -> Vec<Notice> {
        let mut notices = Vec::new();
        for mistake in self.waivers.mistakes() {
            self.notify(&mut notices, mistake.clone());
        }
        notices
    }

    /// Whether this is the solution that makes the answers.
    pub fn is_reference(&self, solution: &Solution) -> bool {
        self.reference.as_ref().or(self.reference_outputs.as_ref()) == Some(&solution.source)
    }

    /// The listed solution with this source, however its path is spelt.
    pub fn listed_solution(&self, source: &Path) -> Option<&Solution> {
        self.solutions.iter().find(|solution| files::is_same(&solution.source, source))
    }
}

/// Whether a name fits a pattern in which `*` is any text and `?` any character.
pub fn matches(pattern: &str, name: &str) -> bool {
    wildmatch::WildMatch::new(pattern).matches(name)
}

/// Splits arguments as a shell would.
pub(crate) fn split(text: &str) -> Result<Vec<String>, String> {
    shlex::split(text).ok_or_else(|| "a quote is not closed".to_owned())
}

/// Some of the spec's inputs: pins, or a condition.
#[derive(Clone)]
pub struct Subset {
    /// As written.
    pub text: String,
    /// As understood.
    pub filter: Filter,
}

/// A solution, and what is expected of it.
#[derive(Clone)]
pub struct Solution {
    /// Its file's name, with as much of the path as tells it from the others.
    pub name: String,
    /// Its source.
    pub source: PathBuf,
    /// Its verdicts over all the tests that it sees.
    pub expect: Expectation,
    /// Verdicts that single tests may get besides, which do not meet `expect` by themselves.
    pub also: Option<Expectation>,
    /// The inputs that it sees, if not all.
    pub only: Option<Subset>,
    /// Its total score.
    pub score: Option<f64>,
    /// Its verdicts on some groups, by their index.
    pub groups: Vec<(usize, Expectation)>,
}

impl Solution {
    /// A solution that should pass everything.
    pub fn right(source: PathBuf) -> Solution {
        let name = files::name(&source);
        let expect = Expectation::accepted();
        Solution { name, source, expect, also: None, only: None, score: None, groups: Vec::new() }
    }

    /// Whether the manifest states its score, or its verdict on some group.
    pub fn claims_points(&self) -> bool {
        self.score.is_some() || !self.groups.is_empty()
    }
}

/// How to get one test.
#[derive(Clone)]
pub struct Test {
    /// Unique, even ignoring case, and safe as a file's name.
    pub name: String,
    /// Where its input comes from.
    pub origin: Origin,
    /// Derived from its description alone, and below 2^31.
    pub seed: u64,
    /// A hand-written answer.
    pub answer: Option<PathBuf>,
    /// Whether contestants see it.
    pub sample: bool,
    /// Its own settings for the checker.
    pub overrides: Overrides,
}

/// Where a test's input comes from.
#[derive(Clone)]
pub enum Origin {
    /// A hand-written file.
    File(PathBuf),
    /// The spec, under these pins.
    Spec(Subset),
    /// A generator program.
    Run(Command),
}

impl Origin {
    /// The generator's call, if it is one.
    pub fn command(&self) -> Option<&Command> {
        if let Origin::Run(command) = self { Some(command) } else { None }
    }
}

/// A generator and its arguments.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// The generator's source.
    pub source: PathBuf,
    /// In these, `{seed}` stands for the seed.
    pub args: Vec<String>,
    /// The file in which it leaves the input, if it does not print it.
    pub from_file: Option<String>,
    /// Programs that the input then passes through, in order.
    pub pipe: Vec<Command>,
}

impl Command {
    /// Splits `SOURCE ARGS…` as a shell would.
    pub fn parse(text: &str) -> Result<Command, String> {
        let mut words = split(text)?.into_iter();
        let source = words.next().ok_or("name a generator's source, then its arguments")?;
        Ok(Command { source: source.into(), args: words.collect(), ..Command::default() })
    }

    /// The generator, and then the programs of its pipe.
    pub fn stages(&self) -> impl Iterator<Item = &Command> {
        std::iter::once(self).chain(&self.pipe)
    }

    /// Whether another seed gives other arguments.
    pub fn is_seeded(&self) -> bool {
        self.stages().flat_map(|stage| &stage.args).any(|arg| arg.contains("{seed}"))
    }

    /// The arguments for one seed.
    pub fn args_for(&self, seed: u64) -> Vec<String> {
        self.args.iter().map(|arg| arg.replace("{seed}", &seed.to_string())).collect()
    }
}

/// A subtask.
#[derive(Clone)]
pub struct Group {
    /// Unique, and safe as a file's name.
    pub name: String,
    /// What it is worth.
    pub points: f64,
    /// What its inputs must meet.
    pub require: Option<Subset>,
    /// Its constraints in words, as Markdown.
    pub description: Translations,
    /// Patterns for its tests' names. With none, it has every secret test that meets `require`.
    pub tests: Option<Vec<String>>,
    /// Earlier groups, by index, that a solution must pass to score here.
    pub depends: Vec<usize>,
    /// How its tests make up its score.
    pub scoring: Scoring,
    /// Arguments for validator programs, if stated. See [`Group::args_for`].
    pub validator_args: Option<Vec<String>>,
}

impl Group {
    /// Whether its `tests` name this test; `None` if it has no such list.
    pub fn lists(&self, test: &str) -> Option<bool> {
        let patterns = self.tests.as_ref()?;
        Some(patterns.iter().any(|pattern| matches(pattern, test)))
    }

    /// The further arguments that make a validator check this group's constraints.
    pub fn args_for(&self, validator: &JuryProgram) -> Vec<String> {
        match (&self.validator_args, validator.protocol) {
            (Some(args), _) => args.clone(),
            (None, Protocol::Testlib) => vec!["--group".to_owned(), self.name.clone()],
            (None, _) => Vec::new(),
        }
    }
}

/// How a group's tests make up its score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// All or nothing: the worst test decides.
    #[default]
    All,
    /// Each test earns an equal share.
    Each,
}

/// An output that the checker must accept or reject.
#[derive(Clone, Debug)]
pub struct OutputCheck {
    /// The input that it is for.
    pub input: PathBuf,
    /// The output.
    pub output: PathBuf,
    /// The jury's answer, if it is hand-written.
    pub answer: Option<PathBuf>,
    /// Whether the checker must accept it.
    pub accepted: bool,
}
