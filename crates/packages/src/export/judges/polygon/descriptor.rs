//! `problem.xml`, with only what ejudge's strict parser knows, unless a verdict needs more.

use jurykit_text::is_barred_from_markup;
use quick_xml::se::{SeError, Serializer};
use serde::Serialize;

use crate::export::names::on_one_line;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"no\"?>\n";

/// A user's text without the characters that an attribute cannot hold.
pub(super) fn attribute(text: &str) -> String {
    on_one_line(text).replace(is_barred_from_markup, "\u{fffd}")
}

/// An element that holds only a list of others.
#[derive(Serialize)]
pub(super) struct List<T> {
    #[serde(rename = "$value")]
    items: Vec<T>,
}

impl<T> List<T> {
    fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> List<T> {
        List { items }
    }
}

#[derive(Serialize)]
#[serde(rename = "problem")]
pub(super) struct Descriptor {
    #[serde(rename = "@revision")]
    pub revision: u32,
    #[serde(rename = "@short-name")]
    pub short_name: String,
    pub names: List<Item>,
    pub statements: List<Item>,
    pub judging: Judging,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<Files>,
    pub assets: Assets,
}

impl Descriptor {
    pub fn to_xml(&self) -> Result<String, SeError> {
        let mut xml = DECLARATION.to_owned();
        let mut serializer = Serializer::new(&mut xml);
        serializer.indent(' ', 4);
        self.serialize(serializer)?;
        Ok(xml + "\n")
    }
}

/// An element of a list. The variant is its tag.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Item {
    Name {
        #[serde(rename = "@language")]
        language: &'static str,
        #[serde(rename = "@value")]
        value: String,
    },
    Statement {
        #[serde(rename = "@charset")]
        charset: &'static str,
        #[serde(rename = "@language")]
        language: &'static str,
        #[serde(rename = "@path")]
        path: String,
        #[serde(rename = "@type")]
        media_type: &'static str,
    },
    Test {
        #[serde(rename = "@method")]
        method: &'static str,
        #[serde(rename = "@description")]
        description: String,
        #[serde(rename = "@sample", skip_serializing_if = "std::ops::Not::not")]
        sample: bool,
        #[serde(rename = "@group", skip_serializing_if = "Option::is_none")]
        group: Option<String>,
        #[serde(rename = "@points", skip_serializing_if = "Option::is_none")]
        points: Option<String>,
    },
    Group {
        #[serde(rename = "@name")]
        name: String,
        #[serde(rename = "@points", skip_serializing_if = "Option::is_none")]
        points: Option<String>,
        #[serde(rename = "@points-policy")]
        points_policy: &'static str,
        #[serde(rename = "@feedback-policy")]
        feedback_policy: &'static str,
        #[serde(skip_serializing_if = "List::is_empty")]
        dependencies: List<Item>,
    },
    Dependency {
        #[serde(rename = "@group")]
        group: String,
    },
    File(File),
    /// A file that is compiled with the solutions of some languages.
    #[serde(rename = "file")]
    Grader {
        #[serde(rename = "@for-types")]
        for_types: &'static str,
        #[serde(rename = "@path")]
        path: String,
        #[serde(rename = "@type")]
        kind: &'static str,
        stages: List<Item>,
        assets: List<Item>,
    },
    Stage {
        #[serde(rename = "@name")]
        name: &'static str,
    },
    Asset {
        #[serde(rename = "@name")]
        name: &'static str,
    },
    /// The number of a pass in which the interactor takes part.
    Run(u32),
    Validator(Program),
    Solution {
        #[serde(rename = "@tag")]
        tag: &'static str,
        source: File,
    },
}

#[derive(Serialize)]
pub(super) struct Judging {
    /// Empty for the standard stream.
    #[serde(rename = "@input-file")]
    pub input_file: String,
    #[serde(rename = "@output-file")]
    pub output_file: String,
    /// Absent if a solution runs once.
    #[serde(rename = "@run-count", skip_serializing_if = "Option::is_none")]
    pub run_count: Option<u32>,
    /// ejudge's importer refuses this one, so it is there only if it matters.
    #[serde(
        rename = "@treat-points-from-checker-as-percent",
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub points_are_per_cent: bool,
    pub testset: Testset,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Testset {
    #[serde(rename = "@name")]
    pub name: &'static str,
    /// In milliseconds.
    pub time_limit: u64,
    /// In bytes.
    pub memory_limit: u64,
    pub test_count: usize,
    pub input_path_pattern: String,
    pub answer_path_pattern: String,
    pub tests: List<Item>,
    #[serde(skip_serializing_if = "List::is_empty")]
    pub groups: List<Item>,
}

#[derive(Serialize)]
pub(super) struct Files {
    #[serde(skip_serializing_if = "List::is_empty")]
    pub resources: List<Item>,
    #[serde(skip_serializing_if = "List::is_empty")]
    pub attachments: List<Item>,
}

#[derive(Serialize)]
pub(super) struct File {
    #[serde(rename = "@path")]
    pub path: String,
    #[serde(rename = "@type", skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Assets {
    pub checker: Checker,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interactor: Option<Program>,
    #[serde(skip_serializing_if = "List::is_empty")]
    pub validators: List<Item>,
    pub solutions: List<Item>,
}

#[derive(Serialize)]
pub(super) struct Checker {
    /// That of Polygon's stock checker with the same verdicts.
    #[serde(rename = "@name", skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(rename = "@type")]
    pub protocol: &'static str,
    pub source: File,
    pub copy: File,
}

#[derive(Serialize)]
pub(super) struct Program {
    pub source: File,
    /// Empty but for an interactor that takes part in more than the first pass.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub runs: List<Item>,
}
