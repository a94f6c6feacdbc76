//! What can be wrong with a spec, and with an input.

use std::fmt;

/// A fault in a spec, in pins or in a condition, or a request that no input can meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The line, from 1, of the text that was parsed. When generating, a line of the spec.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

impl Error {
    pub(crate) fn on_line(line: usize, message: impl Into<String>) -> Self {
        Self { line, column: 1, message: message.into(), help: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)?;
        if let Some(help) = &self.help {
            write!(f, "; {help}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// Why an input does not meet its spec.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    /// The line of the input, from 1.
    pub line: usize,
    /// The byte in that line, from 1. All that comes before a fault is ASCII.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// The line of the spec that the input breaks, if it is one in particular.
    pub rule: Option<usize>,
    /// Whether the input is to blame.
    pub kind: InputErrorKind,
}

/// What kept an input from being accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputErrorKind {
    /// It breaks the spec.
    Invalid,
    /// Its rules take too many steps to check, so it may or may not be valid.
    TooManySteps,
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)?;
        if let Some(rule) = self.rule {
            write!(f, " (line {rule} of the spec)")?;
        }
        Ok(())
    }
}

impl std::error::Error for InputError {}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Overflow,
    ZeroDivisor,
    NegativePower,
    NegativeCount,
    NoSuchItem,
    DifferentLengths,
    NotAnInteger,
    TooManySteps,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "a result does not fit in 128 bits",
            Self::ZeroDivisor => "division by zero",
            Self::NegativePower => "a power is negative",
            Self::NegativeCount => "a count is negative",
            Self::NoSuchItem => "an index is out of range",
            Self::DifferentLengths => "lists that go side by side have different lengths",
            Self::NotAnInteger => "a string spells no integer",
            Self::TooManySteps => "the rules take more than 200 million steps",
        })
    }
}
