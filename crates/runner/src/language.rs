//! The table of languages.

use crate::template::Template;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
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
        // A user who defines, say, JavaScript in full may mean other tools than ours. So that
        // definition inherits nothing from the built-in one.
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
