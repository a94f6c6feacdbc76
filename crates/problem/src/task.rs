//! The kind of task, and the programs that judge a solution of it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jurykit_checkers::Standard;
use jurykit_spec::OutputSpec;

/// How a solution is run and judged.
#[derive(Clone, Debug)]
pub enum Task {
    /// It reads an input and prints an output.
    Batch {
        /// Judges the output.
        checker: Checker,
    },
    /// It reads an input and prints an output in each of several passes.
    Passes {
        /// Judges each output, and makes the next pass's input.
        checker: JuryProgram,
    },
    /// It talks to a program, in one pass or in several.
    Interactive {
        /// Reads the input, and talks to the solution.
        interactor: JuryProgram,
        /// Judges what the interactor wrote to its output file.
        checker: Option<JuryProgram>,
    },
}

impl Task {
    /// The same task with another checker. Only a batch task can use a checker that is no program.
    pub fn with_checker(&self, checker: Checker) -> Task {
        match self {
            Task::Batch { .. } => Task::Batch { checker },
            Task::Passes { checker: old } => {
                Task::Passes { checker: checker.program().unwrap_or(old).clone() }
            }
            Task::Interactive { interactor, .. } => Task::Interactive {
                interactor: interactor.clone(),
                checker: checker.program().cloned(),
            },
        }
    }

    /// The same as an interactive task with this interactor.
    pub fn with_interactor(&self, interactor: JuryProgram) -> Task {
        Task::Interactive { interactor, checker: self.checker_program().cloned() }
    }

    /// The task as it is on a test with these overrides.
    pub fn overridden(&self, overrides: &Overrides) -> Cow<'_, Task> {
        if *overrides == Overrides::default() {
            return Cow::Borrowed(self);
        }
        let adjusted = |program: &JuryProgram| JuryProgram {
            args: [&program.args[..], &overrides.checker_args].concat(),
            full_score: overrides.full_score.unwrap_or(program.full_score),
            ..program.clone()
        };
        Cow::Owned(match self {
            Task::Batch { checker: Checker::Standard(standard) } => {
                Task::Batch { checker: Checker::Standard(overrides.checker.unwrap_or(*standard)) }
            }
            Task::Batch { checker: Checker::Program(program) } => {
                Task::Batch { checker: Checker::Program(adjusted(program)) }
            }
            Task::Batch { checker: Checker::Spec(_) } => return Cow::Borrowed(self),
            Task::Passes { checker } => Task::Passes { checker: adjusted(checker) },
            Task::Interactive { interactor, checker } => Task::Interactive {
                interactor: adjusted(interactor),
                checker: checker.as_ref().map(adjusted),
            },
        })
    }

    /// The checker, if it is a program.
    pub fn checker_program(&self) -> Option<&JuryProgram> {
        match self {
            Task::Batch { checker } => checker.program(),
            Task::Passes { checker } => Some(checker),
            Task::Interactive { checker, .. } => checker.as_ref(),
        }
    }

    /// The setter's file that judges outputs, be it a program or an output spec.
    pub fn checker_source(&self) -> Option<&PathBuf> {
        match self {
            Task::Batch { checker } => checker.source(),
            Task::Passes { checker } => Some(&checker.source),
            Task::Interactive { checker, .. } => checker.as_ref().map(|checker| &checker.source),
        }
    }

    /// The output spec that goes to judges: the checker itself, or its twin.
    pub fn exported_spec(&self) -> Option<&SpecChecker> {
        match self {
            Task::Batch { checker: Checker::Spec(checker) } => Some(checker),
            Task::Batch { checker: Checker::Program(program) } => program.twin_spec.as_ref(),
            _ => None,
        }
    }

    /// The interactor, if there is one.
    pub fn interactor(&self) -> Option<&JuryProgram> {
        match self {
            Task::Batch { .. } | Task::Passes { .. } => None,
            Task::Interactive { interactor, .. } => Some(interactor),
        }
    }

    /// Whether a solution is judged by comparing its one output with an answer. If so, there must
    /// be an answer, and that answer must itself pass as an output.
    pub fn compares_outputs(&self) -> bool {
        match self {
            Task::Batch { .. } => true,
            Task::Passes { .. } | Task::Interactive { .. } => false,
        }
    }
}

/// One test's own settings for the checker, where they differ from the problem's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    /// Takes the place of the problem's standard checker.
    pub checker: Option<Standard>,
    /// Further arguments for the checker program and the interactor.
    pub checker_args: Vec<String>,
    /// The points from those programs that mean full marks on this test.
    pub full_score: Option<f64>,
}

/// What judges an output.
#[derive(Clone, Debug)]
pub enum Checker {
    /// A comparison built into jurykit.
    Standard(Standard),
    /// The setter's own program.
    Program(JuryProgram),
    /// The setter's description of the right outputs.
    Spec(SpecChecker),
}

/// An output spec. Cheap to clone.
#[derive(Clone, Debug)]
pub struct SpecChecker {
    /// Its file.
    pub source: PathBuf,
    /// The input's spec and this one, end to end, which is all that its verdicts depend on.
    pub text: Arc<str>,
    /// What judges.
    pub spec: Arc<OutputSpec>,
}

/// Whether a checker, or a twin, is an output spec and not a program.
pub(crate) fn is_spec(source: &Path) -> bool {
    source.extension().is_some_and(|extension| extension == "spec")
}

impl Checker {
    /// The program, if it is one.
    pub fn program(&self) -> Option<&JuryProgram> {
        match self {
            Checker::Standard(_) | Checker::Spec(_) => None,
            Checker::Program(program) => Some(program),
        }
    }

    /// The setter's file, unless it is a standard checker.
    pub fn source(&self) -> Option<&PathBuf> {
        match self {
            Checker::Standard(_) => None,
            Checker::Program(program) => Some(&program.source),
            Checker::Spec(checker) => Some(&checker.source),
        }
    }

    /// Reads a standard checker's name or, failing that, the path of a source under `folder`. An
    /// output spec comes back as a program, for [`Problem::set_checker`](crate::Problem::set_checker) to read.
    pub fn named(name: &str, folder: &Path) -> Result<Checker, String> {
        let source = folder.join(name);
        match name.parse() {
            Ok(standard) => Ok(Checker::Standard(standard)),
            Err(_) if !name.is_empty() && source.exists() => {
                Ok(Checker::Program(JuryProgram::new(source)))
            }
            Err(_) if name.contains(['/', '.']) && !name.contains(':') => {
                Err(format!("`{name}` does not exist"))
            }
            Err(error) => Err(error.to_string()),
        }
    }
}

/// How a jury program is called, and how it gives its verdict. The `checkers` library has an enum
/// of the first two, which is public and so cannot grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// An exit status for each verdict, and a message on stderr.
    Testlib,
    /// The exit statuses 42 and 43, and files in a feedback folder.
    Kattis,
    /// A share from 0 to 1 on stdout, and a message on stderr.
    Cms,
}

/// A checker, validator or interactor.
#[derive(Clone, Debug)]
pub struct JuryProgram {
    /// Its source.
    pub source: PathBuf,
    /// How it is called, and what its exit codes mean.
    pub protocol: Protocol,
    /// Arguments after those of the protocol.
    pub args: Vec<String>,
    /// The same program in C++, with the same protocol.
    pub twin: Option<PathBuf>,
    /// Set if the twin is an output spec.
    pub twin_spec: Option<SpecChecker>,
    /// The points that mean full marks for a test, as `quitp` and `score.txt` give them.
    pub full_score: f64,
    /// The `n` of testlib's `_pc(n)` that means full marks.
    pub full_pc: f64,
    /// Whether it gives partial scores, if the manifest says.
    pub partial_scores: Option<bool>,
    /// For an interactor: whether the passes after the first are run without it.
    pub first_pass_only: bool,
}

impl JuryProgram {
    /// A program that speaks testlib's protocol.
    pub fn new(source: PathBuf) -> JuryProgram {
        JuryProgram {
            source,
            protocol: Protocol::Testlib,
            args: Vec::new(),
            twin: None,
            twin_spec: None,
            full_score: 1.0,
            full_pc: 100.0,
            partial_scores: None,
            first_pass_only: false,
        }
    }
}
