//! All that one command yields.

use serde::Serialize;

use crate::{Document, Level, Notice, Summary};

/// All that one command yields. Each command fills in the parts that it has.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// Results that can be saved, and shown again by `report`.
    pub documents: Vec<Document>,
    /// A result that only says what was written or found.
    pub summary: Option<Summary>,
    /// Bytes for standard output, such as an input or a program's output. A document that comes
    /// with them goes to standard error.
    pub data: Option<Vec<u8>>,
    /// What belongs to no document, and the errors that cut the work short.
    pub notices: Vec<Notice>,
    /// The problems in order, if the command was on a contest.
    pub contest: Vec<ContestEntry>,
}

/// One problem of the contest that a command was on.
#[derive(Clone, Debug, Serialize)]
pub struct ContestEntry {
    /// Its letter, if `contest.toml` lists it.
    pub letter: Option<String>,
    /// Its name.
    pub problem: String,
}

impl Output {
    /// Whether the command was on problems that a contest lists.
    pub fn has_letters(&self) -> bool {
        self.contest.iter().any(|entry| entry.letter.is_some())
    }

    /// The gravest thing in it.
    pub fn level(&self) -> Level {
        self.documents.iter().map(Document::level).fold(Notice::gravest(&self.notices), Level::max)
    }
}

impl From<Document> for Output {
    fn from(document: Document) -> Output {
        Output { documents: vec![document], ..Output::default() }
    }
}

impl From<Summary> for Output {
    fn from(summary: Summary) -> Output {
        Output { summary: Some(summary), ..Output::default() }
    }
}

impl From<Vec<u8>> for Output {
    fn from(data: Vec<u8>) -> Output {
        Output { data: Some(data), ..Output::default() }
    }
}
