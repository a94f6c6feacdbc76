//! The table of languages, and the commands in it.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::LazyLock;

const BUILD_PLACEHOLDERS: &[&str] = &["source", "sources", "binary", "folder"];
const RUN_PLACEHOLDERS: &[&str] = &["source", "binary", "folder", "class", "memory", "stack"];

/// The languages that can be built and run.
#[derive(Clone, Debug)]
pub struct Languages(Vec<Language>);

/// One row of [`Languages`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    #[serde(skip)]
    id: String,
    /// Whether it is still as the built-in table has it.
    #[serde(skip)]
    is_builtin: bool,
    extensions: Vec<String>,
    pub(crate) file_name: Option<String>,
    #[serde(default)]
    pub(crate) family: Family,
    #[serde(default)]
    pub(crate) build: Template,
    #[serde(default = "Template::binary")]
    pub(crate) run: Template,
    #[serde(default)]
    pub(crate) sanitize: Template,
    #[serde(default = "one")]
    time_multiplier: f64,
    #[serde(default)]
    pub(crate) environment: BTreeMap<String, String>,
    #[serde(default)]
    pub(crate) read: Vec<String>,
    pub(crate) out_of_memory: Option<String>,
}

/// Whose conventions a language's tools follow: flags, imports, naming.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Family {
    C,
    Rust,
    Python,
    Java,
    #[default]
    Plain,
}

/// What a source is written in, for code that reads its text or names it for a judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// C.
    C,
    /// C++.
    Cpp,
    /// Rust.
    Rust,
    /// Python.
    Python,
    /// Java.
    Java,
    /// Anything else.
    Other,
}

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

fn one() -> f64 {
    1.0
}

impl Languages {
    /// Those of `embedded/languages.toml`.
    pub fn builtin() -> Languages {
        let mut languages = Languages(Vec::new());
        let table = include_str!("../embedded/languages.toml");
        languages.extend(table).expect("the built-in table is valid");
        for language in &mut languages.0 {
            language.is_builtin = true;
        }
        languages
    }

    /// Reads one TOML table for each language id, which overrides that language key by key
    /// or adds it. On an error nothing changes.
    pub fn extend(&mut self, toml_text: &str) -> Result<(), String> {
        let tables: toml::Table = toml_text.parse().map_err(|error| format!("{error}"))?;
        let mut extended = self.0.clone();
        for (id, keys) in tables {
            let known = extended.iter().position(|language| language.id == id);
            let language = Language::merge(known.map(|index| &extended[index]), &id, keys)
                .map_err(|error| format!("language `{id}`: {}", error.trim().replace('\n', " ")))?;
            // An extension belongs to whichever language claimed it last.
            for other in &mut extended {
                other.extensions.retain(|extension| !language.extensions.contains(extension));
            }
            match known {
                Some(index) => extended[index] = language,
                None => extended.push(language),
            }
        }
        self.0 = extended;
        Ok(())
    }

    /// The language of a source, by its extension: as written, or else in lower case.
    pub fn of(&self, source: &Path) -> Option<&Language> {
        let written = source.extension()?.to_str()?;
        [written.to_owned(), written.to_lowercase()]
            .iter()
            .find_map(|extension| self.iter().find(|it| it.extensions.contains(extension)))
    }

    /// The language with this name in the table.
    pub fn with_id(&self, id: &str) -> Option<&Language> {
        self.iter().find(|language| language.id == id)
    }

    /// What a source is written in. Where the user's table gives its language no family, the
    /// built-in table decides.
    pub fn syntax_of(&self, source: &Path) -> Syntax {
        static BUILTIN: LazyLock<Languages> = LazyLock::new(Languages::builtin);
        let languages = self.of(source).into_iter().chain(BUILTIN.of(source));
        let mut families = languages.map(|language| language.family);
        match families.find(|&family| family != Family::Plain) {
            Some(Family::C) if source.extension().is_some_and(|it| it == "c") => Syntax::C,
            Some(Family::C) => Syntax::Cpp,
            Some(Family::Rust) => Syntax::Rust,
            Some(Family::Python) => Syntax::Python,
            Some(Family::Java) => Syntax::Java,
            Some(Family::Plain) | None => Syntax::Other,
        }
    }

    /// All the languages, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.0.iter()
    }
}

impl Language {
    /// Its name in the table, such as `cpp`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The extensions of its sources, without dots.
    pub fn extensions(&self) -> &[String] {
        &self.extensions
    }

    /// The installed program that builds its sources, if one does.
    pub fn compiler(&self) -> Option<&str> {
        self.build.tool()
    }

    /// What a problem's time limit is multiplied by. The runner itself never applies it.
    pub fn time_multiplier(&self) -> f64 {
        self.time_multiplier
    }

    /// Whether its compiler is given every source of a program. Otherwise it is given the entry
    /// point, and finds the other files by their names.
    pub(crate) fn compiles_all_sources(&self) -> bool {
        matches!(self.family, Family::C | Family::Java)
            || self.build.0.iter().any(|word| word == "{sources}")
    }

    fn merge(base: Option<&Language>, id: &str, keys: toml::Value) -> Result<Language, String> {
        let toml::Value::Table(keys) = keys else {
            return Err("expected a table of keys, such as `extensions` and `run`".into());
        };
        // A user's whole definition of, say, JavaScript may be for other tools than ours.
        let has_command = keys.contains_key("build") || keys.contains_key("run");
        let is_whole = keys.contains_key("extensions") && has_command;
        let base = base.filter(|it| !(is_whole && it.is_builtin && it.family == Family::Plain));
        let base = base.map(toml::Table::try_from).transpose();
        let mut table = base.map_err(|error| error.to_string())?.unwrap_or_default();
        table.extend(keys);
        let mut language: Language = table.try_into().map_err(|error| format!("{error}"))?;
        language.id = id.to_owned();
        for extension in &mut language.extensions {
            *extension = extension.trim_start_matches('.').to_owned();
        }
        language.check().map(|()| language)
    }

    fn check(&self) -> Result<(), String> {
        if !(self.time_multiplier > 0.0 && self.time_multiplier <= 1000.0) {
            return Err("`time-multiplier` must be above 0, and at most 1000".into());
        }
        let is_a_path = |name: &String| Path::new(name).file_name() != Some(name.as_ref());
        if self.file_name.as_ref().is_some_and(is_a_path) {
            return Err("`file-name` must be the name of a file, with no folder".into());
        }
        let compiled = matches!(self.family, Family::C | Family::Rust | Family::Java);
        if self.build.tool().is_none() && (compiled || !self.build.0.is_empty()) {
            return Err("`build` must start with the name or path of a compiler".into());
        }
        let interpreted = self.build.0.is_empty() || self.family == Family::Python;
        if self.run.0.is_empty() || (interpreted && self.run.tool().is_none()) {
            return Err("give a `build` command, or a `run` command with an interpreter".into());
        }
        self.build.check("build", BUILD_PLACEHOLDERS)?;
        self.run.check("run", RUN_PLACEHOLDERS)
    }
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
    fn binary() -> Template {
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
        let fill_word = |word: &String| {
            let mut pieces = word.split('{');
            let mut filled = OsString::from(pieces.next().unwrap_or_default());
            for piece in pieces {
                let known = piece.split_once('}').and_then(|(name, rest)| {
                    values
                        .iter()
                        .find(|value| value.0 == name)
                        .map(|value| [value.1, rest.as_ref()])
                });
                filled.extend(known.unwrap_or(["{".as_ref(), piece.as_ref()]));
            }
            filled
        };
        self.0.iter().map(fill_word).collect()
    }

    fn check(&self, key: &str, known: &[&str]) -> Result<(), String> {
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
