//! The commands in the table of languages.

use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};

/// A command with placeholders. It is split into words before they are filled in, and no
/// shell ever sees it, so any path is safe in it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Words")]
pub(crate) struct Template(pub Vec<String>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string, or a list of strings")]
enum Words {
    Text(String),
    List(Vec<String>),
}

impl From<Words> for Template {
    fn from(words: Words) -> Template {
        Template(match words {
            Words::Text(line) => line.split_whitespace().map(String::from).collect(),
            Words::List(list) => list,
        })
    }
}

impl Template {
    pub fn binary() -> Template {
        Template(vec!["{binary}".into()])
    }

    /// The installed program that the command starts, unless it starts what was built.
    pub fn tool(&self) -> Option<&str> {
        self.0.first().map(String::as_str).filter(|word| !word.contains('{'))
    }

    /// The place of the word that stands for the source, or for all of them.
    pub fn place_of_source(&self) -> Option<usize> {
        self.0.iter().position(|word| word == "{source}" || word == "{sources}")
    }

    /// The command's words, with each `{name}` replaced by its value.
    pub fn fill(&self, values: &[(&str, &OsStr)]) -> Vec<OsString> {
        self.0.iter().map(|word| fill_word(word, values)).collect()
    }

    /// An error if it has a placeholder that is not `known`. `key` is its name in the table.
    pub fn check(&self, key: &str, known: &[&str]) -> Result<(), String> {
        let pieces = self.0.iter().flat_map(|word| word.split('{').skip(1));
        let mut names = pieces.filter_map(|piece| Some(piece.split_once('}')?.0));
        let is_name = |name: &str| !name.is_empty() && name.chars().all(char::is_alphabetic);
        match names.find(|name| is_name(name) && !known.contains(name)) {
            Some(name) => {
                Err(format!("`{key}` has no {{{name}}}; it has {{{}}}", known.join("}, {")))
            }
            None => Ok(()),
        }
    }
}

/// A brace that opens no known placeholder stays as it is.
fn fill_word(word: &str, values: &[(&str, &OsStr)]) -> OsString {
    let mut pieces = word.split('{');
    let mut filled = OsString::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        if let Some((name, rest)) = piece.split_once('}')
            && let Some((_, value)) = values.iter().find(|(known, _)| *known == name)
        {
            filled.push(value);
            filled.push(rest);
        } else {
            filled.push("{");
            filled.push(piece);
        }
    }
    filled
}
