//! What a command has to say besides its results.

use serde::{Deserialize, Serialize};

use crate::{Level, NoticeKind};

/// Something that a command has to say besides its results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    /// How much it matters.
    pub level: Level,
    /// What it is about.
    pub kind: NoticeKind,
    /// The problem that it is about; empty if none.
    pub problem: String,
    /// All that a person is shown: what, where, and what to do next. It may have several lines.
    pub message: String,
    /// The place that `message` names, if it is a mistake in a file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// The advice that `message` gives, if it gives any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// Tells it from other notices of its kind, as in `allow = ["KIND:SUBJECT"]`. May be empty.
    #[serde(skip)]
    pub subject: String,
}

/// A place in a user's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The file.
    pub path: String,
    /// Counted from 1; `None` if the mistake is in the file as a whole.
    pub line: Option<usize>,
    /// In characters, counted from 1.
    pub column: Option<usize>,
}

impl Notice {
    /// A notice at the usual level of its kind, about no problem in particular.
    pub fn new(kind: NoticeKind, message: impl Into<String>) -> Notice {
        Notice {
            level: kind.level(),
            kind,
            problem: String::new(),
            message: message.into(),
            place: None,
            help: None,
            subject: String::new(),
        }
    }

    /// Sets its level.
    pub fn at(self, level: Level) -> Notice {
        Notice { level, ..self }
    }

    /// Sets its subject.
    pub fn about(self, subject: &str) -> Notice {
        Notice { subject: subject.to_owned(), ..self }
    }

    /// Adds what to do next.
    pub fn help(self, help: &str) -> Notice {
        Notice { message: with_help(&self.message, help), help: Some(help.to_owned()), ..self }
    }

    /// The level of the gravest among `notices`.
    pub fn gravest(notices: &[Notice]) -> Level {
        notices.iter().map(|notice| notice.level).max().unwrap_or_default()
    }
}

/// A message with a further line that says what to do next.
pub fn with_help(message: &str, help: &str) -> String {
    format!("{}\nhelp: {help}", message.trim_end())
}
