//! `contest.toml`: a contest's title, date and problems, and defaults for those problems.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Value;
use toml::de::{DeTable, Deserializer};
use toml::value::{Date, Datetime};

use crate::error::suggest;
use crate::find::{below, is_problem};
use crate::manifest::{Manifest, Short, Titles};
use crate::toml_file::TomlFile;
use crate::{Error, Result, Translations, files};

const FILE: &str = "contest.toml";

/// The keys that describe the contest itself.
const OWN_KEYS: [&str; 3] = ["title", "date", "problems"];

/// The keys that a contest may set for all its problems.
const SHARED_KEYS: [&str; 13] = [
    "format",
    "source",
    "time-limit",
    "time-factor",
    "jury-time-limit",
    "memory-limit",
    "output-limit",
    "input-file",
    "output-file",
    "checker",
    "include",
    "allow",
    "languages",
];

/// Enough for `A`, `B2` or `Demo`, and little enough for a column of letters.
const MAX_LETTER_LENGTH: usize = 8;

/// What `contest.toml` says of the contest itself.
#[derive(Clone)]
pub struct Contest {
    /// The folder that holds the file.
    pub folder: PathBuf,
    /// Its title.
    pub titles: Translations,
    /// When it is held.
    pub date: Option<ContestDate>,
    /// Its problems in order. This is empty if the file does not list them.
    pub problems: Vec<Entry>,
}

/// When a contest is held.
#[derive(Clone)]
pub enum ContestDate {
    /// One day, which each language writes in its own way.
    Day(Date),
    /// Any words.
    Text(Translations),
}

/// One problem of a contest.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Such as `A`.
    pub letter: String,
    /// The problem's folder, with every link followed.
    pub folder: PathBuf,
}

#[derive(Deserialize)]
struct OwnKeys {
    title: Option<Short<Titles>>,
    date: Option<Value>,
    problems: Option<Value>,
}

impl Contest {
    /// The contest that an argument names: its folder, or its `contest.toml`.
    pub fn named(path: &Path) -> Result<Option<Contest>> {
        let file = if path.ends_with(FILE) { path.to_owned() } else { path.join(FILE) };
        if file.symlink_metadata().is_err() {
            return Ok(None);
        }
        Contest::read(&file).map(Some)
    }

    /// The contest whose folder is `here`, or the nearest above it.
    pub fn around(here: &Path) -> Result<Option<Contest>> {
        file_around(here).map(|file| Contest::read(&file)).transpose()
    }

    /// A problem's place in the order, if it is one of the contest's.
    pub fn position_of(&self, folder: &Path) -> Option<usize> {
        self.problems.iter().position(|entry| files::is_same(&entry.folder, folder))
    }

    /// A problem's letter, if it is listed.
    pub fn letter_of(&self, folder: &Path) -> Option<&str> {
        Some(&self.problems[self.position_of(folder)?].letter)
    }

    /// The listed problems in order, or else all that are in its folder.
    pub fn folders(&self) -> Vec<PathBuf> {
        if self.problems.is_empty() {
            return self.problems_inside();
        }
        self.problems.iter().map(|entry| entry.folder.clone()).collect()
    }

    /// The problems in its folder that its list leaves out.
    pub fn unlisted(&self) -> Vec<PathBuf> {
        let mut found = self.problems_inside();
        found.retain(|folder| !self.problems.is_empty() && self.position_of(folder).is_none());
        found
    }

    fn problems_inside(&self) -> Vec<PathBuf> {
        below(&self.folder).into_iter().filter(|found| found.starts_with(&self.folder)).collect()
    }

    fn read(path: &Path) -> Result<Contest> {
        read_defaults(path)?;
        let (file, keys) = TomlFile::read::<OwnKeys>(path)?;
        let folder = file.folder().canonicalize().map_err(|error| Error::new(path, error))?;
        let problems = keys.problems.map(|list| listed_problems(&file, &list)).transpose()?;
        let problems = problems.unwrap_or_default();
        let date = keys.date.map(|date| read_date(&file, date)).transpose()?;
        Ok(Contest { folder, titles: Translations::of(&keys.title), date, problems })
    }
}

/// `A` to `Z`, and then `AA`, `AB` and so on.
pub fn letter_at(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.to_string() } else { format!("{}{last}", letter_at(index / 26 - 1)) }
}

pub(crate) fn file_around(here: &Path) -> Option<PathBuf> {
    here.ancestors().map(|folder| folder.join(FILE)).find(|path| path.symlink_metadata().is_ok())
}

/// What a contest sets for its problems. Its list is not looked at, so that a problem can be
/// worked on before the others exist.
pub(crate) fn read_defaults(path: &Path) -> Result<(TomlFile, Manifest)> {
    let (file, keys) = TomlFile::read::<toml::Table>(path)?;
    let known = || OWN_KEYS.into_iter().chain(SHARED_KEYS);
    if let Some(key) = keys.keys().find(|key| !known().any(|known| known == *key)) {
        let error = file.error(&[key], format!("a contest cannot set `{key}`"));
        return Err(error.help(suggest(key, known())));
    }
    let in_file = |error| Error::from_toml(path, &file.text, &error);
    let mut table = DeTable::parse(&file.text).map_err(in_file)?;
    for key in OWN_KEYS {
        table.get_mut().remove(key);
    }
    let defaults = Manifest::deserialize(Deserializer::from(table)).map_err(in_file)?;
    Ok((file, defaults))
}

fn read_date(file: &TomlFile, value: Value) -> Result<ContestDate> {
    let datetime = match &value {
        Value::Datetime(datetime) => Some(*datetime),
        Value::String(text) => text.parse().ok(),
        _ => None,
    };
    if let Some(Datetime { date: Some(day), .. }) = datetime {
        return Ok(ContestDate::Day(day));
    }
    match value.clone().try_into() {
        Ok(texts) if !value.is_datetime() => Ok(ContestDate::Text(Translations::of(&Some(texts)))),
        _ => Err(file
            .error(&["date"], "this is not a date")
            .help("write a day such as 2026-03-14, or any words in quotes".to_owned())),
    }
}

fn listed_problems(file: &TomlFile, list: &Value) -> Result<Vec<Entry>> {
    let written: Vec<(String, &Value)> = match list {
        Value::Table(table) => table.iter().map(|(letter, name)| (letter.clone(), name)).collect(),
        Value::Array(names) => (0..).map(letter_at).zip(names).collect(),
        _ => return Err(malformed_list(file, &["problems"])),
    };
    let mut entries: Vec<Entry> = Vec::new();
    for (letter, name) in written {
        let keys = ["problems", &letter];
        let name = name.as_str().ok_or_else(|| malformed_list(file, &keys))?;
        let is_letter = (1..=MAX_LETTER_LENGTH).contains(&letter.chars().count())
            && letter.chars().all(char::is_alphanumeric);
        if !is_letter {
            let message =
                format!("a problem's letter is 1 to {MAX_LETTER_LENGTH} letters or digits");
            return Err(file.error(&keys, message).help(r#"write `A = "FOLDER"`"#.to_owned()));
        }
        let folder = problem_folder(file, &keys, name)?;
        if let Some(earlier) = entries.iter().find(|entry| entry.folder == folder) {
            let message = format!("`{name}` is already problem {}", earlier.letter);
            return Err(file.error(&keys, message));
        }
        entries.push(Entry { letter, folder });
    }
    Ok(entries)
}

fn malformed_list(file: &TomlFile, keys: &[&str]) -> Error {
    let help = r#"write `problems = ["FOLDER", …]`, or lines like `A = "FOLDER"` under [problems]"#;
    file.error(keys, "this is not a list of problems' folders").help(help.to_owned())
}

fn problem_folder(file: &TomlFile, keys: &[&str], name: &str) -> Result<PathBuf> {
    let places = [file.folder().join(name), file.folder().join("problems").join(name)];
    let found = places.into_iter().find(|folder| is_problem(folder));
    found.and_then(|folder| folder.canonicalize().ok()).ok_or_else(|| {
        let known: Vec<String> = below(file.folder()).iter().map(|it| files::name(it)).collect();
        file.error(keys, format!("`{name}` is not a problem: it holds no problem.toml"))
            .help(suggest(name, known.iter().map(String::as_str)))
    })
}

#[test]
fn letters_go_on_after_z() {
    assert_eq!([0, 25, 26, 27, 52].map(letter_at), ["A", "Z", "AA", "AB", "BA"]);
}
