//! `problem.json`: a task's type, limits and parts.

use jurykit_problem::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::import::package::{Package, stem_and_extension};
use crate::import::sources::is_header;

pub(super) const SETTINGS: &str = "problem.json";

#[derive(Deserialize)]
pub(super) struct Task {
    pub name: String,
    pub title: Option<String>,
    #[serde(rename = "type")]
    pub kind: Kind,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MiB.
    pub memory_limit: Option<f64>,
    pub has_grader: Option<bool>,
    pub has_checker: Option<bool>,
    pub has_manager: Option<bool>,
    pub grader_name: Option<String>,
    pub num_processes: Option<f64>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
pub(super) enum Kind {
    Batch,
    Communication,
    OutputOnly,
    #[serde(alias = "TwoStep")]
    TwoSteps,
}

impl Task {
    pub fn grader_name(&self) -> &str {
        self.grader_name.as_deref().unwrap_or("grader")
    }

    /// Whether a file in a language's folder of `grader/` is built into solutions.
    pub fn is_part_of_grader(&self, path: &str) -> bool {
        let after_name = stem_and_extension(path).0.strip_prefix(self.grader_name());
        is_header(path) || matches!(after_name, Some("" | "lib"))
    }
}

/// Reads this or another of a task's JSON files.
pub(super) fn read_json<T: DeserializeOwned>(package: &Package, path: &str) -> Result<T> {
    serde_json::from_str(&package.text(path)?).map_err(|error| package.error(path, error))
}
