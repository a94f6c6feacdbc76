//! A TOML file, and errors that point into it.

use std::fmt;
use std::path::{Path, PathBuf};

use jurykit_spec::Spec;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use crate::{Error, Place, Result, files};

/// The newest format of `problem.toml`, `contest.toml` and `digests.toml`.
pub(crate) const FORMAT: i64 = 1;

/// A TOML file's text, kept so that an error can point into it.
pub(crate) struct TomlFile {
    pub path: PathBuf,
    pub text: String,
}

impl TomlFile {
    /// Reads a versioned TOML file. The version comes first: a later format may have other keys.
    pub fn read<T: DeserializeOwned>(path: &Path) -> Result<(TomlFile, T)> {
        let file = TomlFile { path: path.to_owned(), text: files::read_text(path)? };
        let syntax = |error| Error::from_toml(path, &file.text, &error);
        let table: toml::Table = file.text.parse().map_err(syntax)?;
        if table.is_empty() {
            return Err(Error::new(path, "the file is empty")
                .help(format!("start it with `format = {FORMAT}`")));
        }
        match table.get("format").and_then(toml::Value::as_integer) {
            None | Some(1..=FORMAT) => {}
            Some(other) => {
                let error =
                    file.error(&["format"], format!("this jurykit does not know format {other}"));
                return Err(error
                    .help(format!("it reads format {FORMAT}; a later one needs a newer jurykit")));
            }
        }
        let value = toml::from_str(&file.text).map_err(syntax)?;
        Ok((file, value))
    }

    /// The folder that the file's paths are relative to.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// An error at the value under `keys`, or as near to it as the file goes.
    pub fn error(&self, keys: &[&str], message: impl fmt::Display) -> Error {
        self.error_within(keys, 0, message)
    }

    /// An error in the spec's language, inside the string under `keys`.
    pub fn spec_error(&self, keys: &[&str], error: jurykit_spec::Error) -> Error {
        let help = error.help.unwrap_or("this value must agree with input.spec".to_owned());
        self.error_within(keys, error.column, error.message).help(help)
    }

    fn error_within(&self, keys: &[&str], columns: usize, message: impl fmt::Display) -> Error {
        let offset = DeTable::parse(&self.text).ok().and_then(|root| {
            let root = DeValue::Table(root.into_inner());
            let mut value = &root;
            let mut offset = None;
            for key in keys {
                let Some(inner) = value.get(*key) else { break };
                value = inner.get_ref();
                offset = Some(inner.span().start);
            }
            offset
        });
        Error::new(&self.path, message)
            .at(offset.map(|offset| Place::at_offset(&self.text, offset + columns)))
    }

    /// Parses the string under `keys`, if there is one.
    pub fn parse<T, E: fmt::Display>(
        &self,
        keys: &[&str],
        text: &Option<String>,
        parse: impl FnOnce(&str) -> std::result::Result<T, E>,
    ) -> Result<Option<T>> {
        text.as_deref().map(parse).transpose().map_err(|error| self.error(keys, error))
    }

    /// Resolves the path under `keys`, which must exist.
    pub fn existing(&self, keys: &[&str], path: &str) -> Result<PathBuf> {
        let wanted = self.folder().join(path);
        if !wanted.exists() {
            let what = if wanted.is_symlink() { "is a broken link" } else { "does not exist" };
            let help = if path.contains('\\') {
                "write paths with `/`"
            } else {
                "paths are relative to this file's folder"
            };
            return Err(self.error(keys, format!("`{path}` {what}")).help(help.to_owned()));
        }
        // Only the folder is resolved: a linked source keeps its own name and neighbours.
        let folder = wanted.parent().and_then(|folder| folder.canonicalize().ok());
        Ok(folder
            .zip(wanted.file_name())
            .map_or(wanted.clone(), |(folder, name)| folder.join(name)))
    }

    /// The spec, which the value under `keys` cannot do without.
    pub fn needed_spec<'a>(&self, keys: &[&str], spec: Option<&'a Spec>) -> Result<&'a Spec> {
        spec.ok_or_else(|| self.error(keys, "this needs an `input.spec` in the problem's folder"))
    }
}
