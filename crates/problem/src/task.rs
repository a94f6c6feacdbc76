//! The kind of task, and the programs that judge a solution of it.

use std::path::{Path, PathBuf};

use jurykit_checkers::{Protocol, Standard};

/// How a solution is run and judged.
#[derive(Clone, Debug)]
pub enum Task {
    /// It reads an input and prints an output.
    Batch {
        /// Judges the output.
        checker: Checker,
    },
    /// It talks to a program.
    Interactive {
        /// Reads the input, and talks to the solution.
        interactor: JuryProgram,
        /// Judges what the interactor wrote to its output file.
        checker: Option<JuryProgram>,
    },
}

impl Task {
    /// The same with another checker. An interactive task has no use for a standard one.
    pub fn with_checker(&self, checker: Checker) -> Task {
        match self {
            Task::Batch { .. } => Task::Batch { checker },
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

    /// The checker, if it is a program.
    pub fn checker_program(&self) -> Option<&JuryProgram> {
        match self {
            Task::Batch { checker } => checker.program(),
            Task::Interactive { checker, .. } => checker.as_ref(),
        }
    }

    /// The interactor, if there is one.
    pub fn interactor(&self) -> Option<&JuryProgram> {
        match self {
            Task::Batch { .. } => None,
            Task::Interactive { interactor, .. } => Some(interactor),
        }
    }

    /// Whether a solution is judged by comparing its output with an answer. If so, there must be
    /// an answer, and that answer must itself pass as an output.
    pub fn compares_outputs(&self) -> bool {
        match self {
            Task::Batch { .. } => true,
            Task::Interactive { .. } => false,
        }
    }
}

/// What judges an output.
#[derive(Clone, Debug)]
pub enum Checker {
    /// A comparison built into jurykit.
    Standard(Standard),
    /// The setter's own program.
    Program(JuryProgram),
}

impl Checker {
    /// The program, unless it is a standard checker.
    pub fn program(&self) -> Option<&JuryProgram> {
        match self {
            Checker::Standard(_) => None,
            Checker::Program(program) => Some(program),
        }
    }

    /// Reads a standard checker's name or, failing that, the path of a source under `folder`.
    pub fn named(name: &str, folder: &Path) -> Result<Checker, String> {
        let source = folder.join(name);
        match name.parse() {
            Ok(standard) => Ok(Checker::Standard(standard)),
            Err(_) if source.is_file() => Ok(Checker::Program(JuryProgram::new(source))),
            Err(_) if name.contains(['/', '.']) && !name.contains(':') => {
                Err(format!("`{name}` does not exist"))
            }
            Err(error) => Err(error.to_string()),
        }
    }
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
    /// The partial score that means full marks for a test.
    pub full_score: f64,
    /// Whether it gives partial scores, if the manifest says.
    pub partial_scores: Option<bool>,
}

impl JuryProgram {
    /// A program that speaks testlib's protocol.
    pub fn new(source: PathBuf) -> JuryProgram {
        JuryProgram {
            source,
            protocol: Protocol::Testlib,
            args: Vec::new(),
            twin: None,
            full_score: 1.0,
            partial_scores: None,
        }
    }
}
