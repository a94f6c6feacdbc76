//! Mistakes in a user's files: what is wrong, where, and what to do next.

use std::fmt;
use std::path::{Path, PathBuf};

use jurykit_text::{first_of, line_at, line_start};

/// Two words that are more alike than this, on a scale of 0 to 1, differ by about one typing slip.
const LIKELY_SLIP: f64 = 0.8;
/// Enough for all the keys of any table, but not for all the tests of a large problem.
const WORDS_LISTED: usize = 30;

/// The result of reading or editing a problem.
pub type Result<T> = std::result::Result<T, Error>;

/// A mistake in one file.
#[derive(Debug)]
pub struct Error {
    /// The file at fault.
    pub path: PathBuf,
    /// Where in the file, if the mistake has a place.
    pub place: Option<Place>,
    /// What is wrong.
    pub message: String,
    /// What to do next.
    pub help: Option<String>,
}

/// A position in a text, with the line that holds it.
#[derive(Debug)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    text: Box<str>,
}

impl Place {
    pub(crate) fn new(text: &str, line: usize, column: usize) -> Place {
        let text = text.lines().nth(line.saturating_sub(1)).unwrap_or("");
        Place { line, column, text: text.into() }
    }

    /// The place of a byte in a text.
    pub fn at_offset(text: &str, offset: usize) -> Place {
        let offset = text.floor_char_boundary(offset);
        let line_so_far = &text[line_start(text, offset)..offset];
        Place::new(text, line_at(text, offset), line_so_far.chars().count() + 1)
    }
}

impl Error {
    /// A mistake in the file as a whole.
    pub fn new(path: &Path, message: impl fmt::Display) -> Error {
        Error { path: path.to_owned(), place: None, message: message.to_string(), help: None }
    }

    /// Adds what to do next.
    pub fn help(self, help: impl Into<Option<String>>) -> Error {
        Error { help: help.into(), ..self }
    }

    /// The file, line and column, for results.
    pub fn location(&self) -> jurykit_results::Place {
        jurykit_results::Place {
            path: crate::paths::shown(&self.path),
            line: self.place.as_ref().map(|place| place.line),
            column: self.place.as_ref().map(|place| place.column),
        }
    }

    /// Adds where in the file it is.
    pub fn at(self, place: impl Into<Option<Place>>) -> Error {
        Error { place: place.into(), ..self }
    }

    pub(crate) fn from_toml(path: &Path, text: &str, error: &toml::de::Error) -> Error {
        let place = error.span().map(|span| Place::at_offset(text, span.start));
        let message = error.message().trim_end();
        // Serde says: unknown field `found`, expected one of `a`, `b`.
        let mut quoted = message.split('`').skip(1).step_by(2);
        match (message.starts_with("unknown field"), quoted.next()) {
            (true, Some(key)) => {
                Error::new(path, format!("unknown key `{key}`")).help(suggest(key, quoted))
            }
            _ if message.starts_with("invalid type") && message.ends_with("expected a string") => {
                Error::new(path, message).help(
                    r#"put it in quotes, with its unit if it has one: "2s", "256MiB""#.to_owned(),
                )
            }
            _ => Error::new(path, message),
        }
        .at(place)
    }
}

/// Names the known word that `word` is probably a slip for, or else lists the known words.
pub(crate) fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let known: Vec<&str> = known.into_iter().collect();
    let likeness = |other: &str| strsim::jaro_winkler(&word.to_lowercase(), &other.to_lowercase());
    let best = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    if likeness(best) > LIKELY_SLIP {
        return Some(format!("did you mean `{best}`?"));
    }
    if word == "subtasks" && known.contains(&"groups") {
        return Some("subtasks go under `[groups]`".to_owned());
    }
    let quoted: Vec<String> = known.iter().map(|word| format!("`{word}`")).collect();
    Some(format!("expected one of {}", first_of(&quoted, WORDS_LISTED)))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 100;
        write!(f, "{}", crate::paths::shown(&self.path))?;
        match &self.place {
            None => write!(f, ": {}", self.message)?,
            Some(Place { line, column, text }) => {
                let hidden = column.saturating_sub(SHOWN * 3 / 4);
                let text: String = text.chars().skip(hidden).take(SHOWN).collect();
                let text = text.replace('\t', " ");
                let caret = column - hidden;
                write!(f, ":{line}:{column}: {}\n    {text}\n    {:>caret$}", self.message, "^")?;
            }
        }
        self.help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

impl std::error::Error for Error {}
