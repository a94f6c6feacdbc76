//! Why a command could not go on. A contestant's failure is never an error: it is a verdict.

use std::fmt;

use jurykit_results::{Notice, NoticeKind, Place, with_help};

/// The result of the engine's work.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a command could not go on.
#[derive(Clone, Debug)]
pub struct Error {
    /// Who is at fault.
    pub kind: ErrorKind,
    /// The whole text that the user sees, with the place and the help.
    pub message: String,
    place: Option<Place>,
    help: Option<String>,
}

/// Who is at fault for an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A hand-written test is not valid.
    InvalidTest,
    /// The request cannot be carried out.
    Request,
    /// A jury program failed.
    Jury,
    /// This machine could not run a program, or spoilt its run.
    Machine,
    /// Something vanished from the cache while it was in use. Running again makes it anew.
    CacheLost,
    /// The session was told to stop.
    Stopped,
}

impl Error {
    fn new(kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error { kind, message: message.to_string(), place: None, help: None }
    }

    /// A request that cannot be carried out.
    pub fn request(message: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Request, message)
    }

    /// The failure of a jury program.
    pub fn jury(message: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Jury, message)
    }

    pub(crate) fn invalid_test(message: impl fmt::Display) -> Error {
        Error::new(ErrorKind::InvalidTest, message)
    }

    /// A mistake in the spec's language, with the advice that comes with it.
    pub fn in_spec(place: &str, error: &jurykit_spec::Error) -> Error {
        let request = Error::request(format!("{place}: {}", error.message));
        error.help.iter().fold(request, Error::help)
    }

    /// Turns an invalid test into a failure of the jury. That suits a command such as `judge`, whose
    /// user is asking about solutions and not about the tests.
    pub fn blaming_jury_for_tests(self) -> Error {
        if self.kind == ErrorKind::InvalidTest {
            Error { kind: ErrorKind::Jury, ..self }
        } else {
            self
        }
    }

    /// Adds a line that says where it happened.
    pub fn with(self, line: impl fmt::Display) -> Error {
        Error { message: format!("{}\n{line}", self.message.trim_end()), ..self }
    }

    /// Adds what to do next.
    pub fn help(self, help: impl fmt::Display) -> Error {
        let help = help.to_string();
        Error { message: with_help(&self.message, &help), help: Some(help), ..self }
    }

    /// The error, as part of a result.
    pub fn notice(&self, problem: &str) -> Notice {
        let kind = match self.kind {
            ErrorKind::InvalidTest => NoticeKind::InvalidTest,
            ErrorKind::Jury => NoticeKind::JuryFailed,
            ErrorKind::Request | ErrorKind::Machine | ErrorKind::CacheLost | ErrorKind::Stopped => {
                NoticeKind::Refused
            }
        };
        Notice {
            problem: problem.to_owned(),
            place: self.place.clone(),
            help: self.help.clone(),
            ..Notice::new(kind, &self.message)
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<jurykit_problem::Error> for Error {
    fn from(error: jurykit_problem::Error) -> Error {
        Error { place: Some(error.location()), help: error.help.clone(), ..Error::request(error) }
    }
}

impl From<jurykit_spec::Error> for Error {
    fn from(error: jurykit_spec::Error) -> Error {
        Error::in_spec(&format!("cannot generate from line {} of the spec", error.line), &error)
    }
}

impl From<jurykit_runner::Error> for Error {
    fn from(error: jurykit_runner::Error) -> Error {
        use jurykit_runner::Error as Cause;
        match error {
            Cause::Stopped => Error::new(ErrorKind::Stopped, error),
            Cause::CacheLost => Error::new(ErrorKind::CacheLost, error),
            Cause::CacheUnwritable(_) => Error::request(error)
                .help("free some space with `jury clean`, or set JURY_CACHE to another folder"),
            Cause::Machine(_) => Error::new(ErrorKind::Machine, error),
        }
    }
}
