//! The results of commands that look at one file at a time: `diff`, `validate` and `run`.

use serde::{Deserialize, Serialize};

use crate::difference::{Difference, Excerpt};
use crate::{Level, Verdict};

/// The result of `diff`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DiffResult {
    /// The checker's verdict.
    pub verdict: Verdict,
    /// The checker's name or path.
    pub checker: String,
    /// The checker's message.
    pub message: String,
    /// The share of the test's worth earned, from 0 to 1.
    pub score: f64,
    /// Where the two texts part, even if the checker accepts the output.
    pub difference: Option<Difference>,
}

impl DiffResult {
    /// The gravest thing found.
    pub fn level(&self) -> Level {
        match self.verdict {
            Verdict::JE => Level::Fault,
            Verdict::AC => Level::Note,
            _ => Level::Finding,
        }
    }
}

/// The result of `validate`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ValidateResult {
    /// One for each file.
    pub inputs: Vec<Validated>,
}

impl ValidateResult {
    /// The gravest thing found.
    pub fn level(&self) -> Level {
        if self.inputs.iter().all(|input| input.valid) { Level::Note } else { Level::Finding }
    }
}

/// One input, checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Validated {
    /// Its path.
    pub input: String,
    /// Whether it is valid.
    pub valid: bool,
    /// Why not.
    pub error: Option<Invalid>,
}

/// Why an input is not valid.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Invalid {
    /// The input's line, counted from 1; a validator program gives none.
    pub line: Option<usize>,
    /// The column in that line, counted from 1.
    pub column: Option<usize>,
    /// What is wrong.
    pub message: String,
    /// The line of the spec that it breaks.
    pub rule: Option<usize>,
}

impl std::fmt::Display for Invalid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let (Some(line), Some(column)) = (self.line, self.column) {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)?;
        match self.rule {
            Some(rule) => write!(f, " (line {rule} of the spec)"),
            None => Ok(()),
        }
    }
}

/// The result of `run`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunResult {
    /// The program's path.
    pub source: String,
    /// `None` if it ended well within its limits; its output is not judged.
    pub verdict: Option<Verdict>,
    /// How it ended, or the compiler's message.
    pub message: String,
    /// CPU time.
    pub time_ms: u64,
    /// Time by the clock.
    pub wall_ms: u64,
    /// Peak resident memory.
    pub memory_kib: u64,
    /// The start of its output.
    pub output: Excerpt,
    /// The start of its stderr.
    pub stderr: Excerpt,
}

impl RunResult {
    /// The gravest thing found.
    pub fn level(&self) -> Level {
        match self.verdict {
            Some(Verdict::JE) => Level::Fault,
            Some(_) => Level::Finding,
            None => Level::Note,
        }
    }
}
