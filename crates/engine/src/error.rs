//! Why a command could not go on. A contestant's failure is never an error: it is a verdict.

use std::{fmt, io};

use crate::results::{Level, Notice};

/// The result of the engine's work.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a command could not go on.
#[derive(Clone, Debug)]
pub enum Error {
    /// A hand-written test is not valid.
    InvalidTest(String),
    /// The request cannot be carried out.
    Request(String),
    /// A jury program failed.
    Jury(String),
    /// Something vanished from the cache while it was in use. Running again makes it anew.
    CacheLost,
    /// The session was told to stop.
    Stopped,
}

impl Error {
    /// The error, as part of a result.
    pub fn notice(&self, problem: &str) -> Notice {
        let (level, kind) = match self {
            Error::InvalidTest(_) => (Level::Finding, "invalid-test"),
            Error::Jury(_) => (Level::Fault, "jury-failed"),
            Error::Request(_) | Error::CacheLost | Error::Stopped => (Level::Error, "refused"),
        };
        Notice {
            level,
            kind: kind.to_owned(),
            problem: problem.to_owned(),
            message: self.to_string(),
        }
    }

    /// Adds what to do next, if that is known.
    pub fn help(self, help: Option<String>) -> Error {
        help.iter().fold(self, |error, help| error.with(format!("help: {help}")))
    }

    /// Adds a line that says where it happened, or what to do.
    pub fn with(mut self, line: impl fmt::Display) -> Error {
        if let Error::InvalidTest(message) | Error::Request(message) | Error::Jury(message) =
            &mut self
        {
            *message = format!("{}\n{line}", message.trim_end());
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Error::InvalidTest(message) | Error::Request(message) | Error::Jury(message) => message,
            Error::CacheLost => {
                "the cache was emptied or damaged while in use; run the command again"
            }
            Error::Stopped => "stopped",
        })
    }
}

impl std::error::Error for Error {}

impl From<jurykit_problem::Error> for Error {
    fn from(error: jurykit_problem::Error) -> Error {
        Error::Request(error.to_string())
    }
}

impl From<jurykit_spec::Error> for Error {
    fn from(error: jurykit_spec::Error) -> Error {
        let request = Error::Request(format!(
            "cannot generate from line {} of the spec: {}",
            error.line, error.message
        ));
        request.help(error.help)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::Interrupted => Error::Stopped,
            _ => Error::Request(format!("cannot run a program: {error}")),
        }
    }
}
