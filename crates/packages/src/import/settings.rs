//! A YAML file of settings. Reading a key removes it, so that the unread can be reported.

use std::path::PathBuf;

use jurykit_problem::{Error, Result};
use serde_json::{Map, Value};

use super::package::Package;
use super::report::Report;

/// No limit or score is larger, and any smaller number of seconds is a valid `Duration`.
const MAX_NUMBER: f64 = 1e9;

pub(super) struct Settings {
    /// The file as an error names it.
    location: PathBuf,
    /// The file's path in the package.
    file: String,
    /// The keys that lead to these, each followed by a dot.
    prefix: String,
    values: Map<String, Value>,
}

impl Settings {
    /// An absent file sets nothing, and neither does an empty one.
    pub fn read(package: &Package, file: &str) -> Result<Settings> {
        let location = package.location(file);
        let mut settings =
            Settings { location, file: file.to_owned(), prefix: String::new(), values: Map::new() };
        if package.has(file) {
            match super::yaml::parse(&package.text(file)?) {
                Ok(Value::Object(values)) => settings.values = values,
                Ok(Value::Null) => {}
                Ok(_) => return Err(package.error(file, "it should hold lines of `key: value`")),
                Err(error) => return Err(package.error(file, error)),
            }
        }
        Ok(settings)
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    pub fn keys(&self) -> Vec<String> {
        self.values.keys().cloned().collect()
    }

    pub fn take(&mut self, key: &str) -> Option<Value> {
        self.values.remove(key).filter(|value| !value.is_null())
    }

    pub fn error(&self, key: &str, message: &str) -> Error {
        Error::new(&self.location, format!("`{}{key}` {message}", self.prefix))
    }

    pub fn not_words(&self, key: &str) -> Error {
        self.error(key, "should be a list of words")
    }

    /// The settings under a key.
    pub fn table(&mut self, key: &str) -> Result<Settings> {
        let values = match self.take(key) {
            Some(Value::Object(values)) => values,
            Some(_) => return Err(self.error(key, "should hold lines of `key: value`")),
            None => Map::new(),
        };
        Ok(Settings {
            location: self.location.clone(),
            file: self.file.clone(),
            prefix: format!("{}{key}.", self.prefix),
            values,
        })
    }

    pub fn text(&mut self, key: &str) -> Result<Option<String>> {
        let Some(value) = self.take(key) else { return Ok(None) };
        scalar(&value).map(Some).ok_or_else(|| self.error(key, "should be a single value"))
    }

    pub fn number(&mut self, key: &str) -> Result<Option<f64>> {
        let Some(text) = self.text(key)? else { return Ok(None) };
        match text.trim().parse::<f64>() {
            Ok(number) if number.abs() <= MAX_NUMBER => Ok(Some(number)),
            _ => Err(self.error(key, &format!("should be a number, not {text:?}"))),
        }
    }

    /// A list, or a string of words.
    pub fn words(&mut self, key: &str) -> Result<Option<Vec<String>>> {
        self.take(key).map(|value| words(&value).ok_or_else(|| self.not_words(key))).transpose()
    }

    /// Reports the keys that nothing read, but for those that have no bearing on the problem.
    pub fn finish(mut self, report: &mut Report, ignored: &[&str]) {
        self.values.retain(|key, value| !ignored.contains(&key.as_str()) && !value.is_null());
        let unread = self.values.keys().map(|key| format!("{}{key}", self.prefix));
        report.unread_keys(&self.file, &Vec::from_iter(unread));
    }
}

pub(super) fn scalar(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

/// The items of a list. Any other value stands for a list of itself.
pub(super) fn one_or_several(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

pub(super) fn words(value: &Value) -> Option<Vec<String>> {
    match value {
        Value::Array(items) => items.iter().map(scalar).collect(),
        _ => Some(scalar(value)?.split_whitespace().map(str::to_owned).collect()),
    }
}
