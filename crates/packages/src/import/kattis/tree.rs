//! The tree of folders under `data/`, and the flat list of parts that it is cut into.

use jurykit_problem::Scoring;

use crate::import::test_list::Input;

/// A folder with tests in it, and its own settings laid over those of the folders around it.
#[derive(Default)]
pub(super) struct Folder {
    /// Below `data/`: `secret/small`.
    pub path: String,
    /// Whether it has a file of settings, which makes it a group in the newer versions.
    pub has_settings: bool,
    pub args: Arguments,
    pub keys: ScoreKeys,
    /// In judging order.
    pub items: Vec<Item>,
}

pub(super) enum Item {
    Test(TestFile),
    Folder(Folder),
}

pub(super) struct TestFile {
    /// Below `data/`, and without an extension: `secret/small/1`.
    pub path: String,
    pub input: Input,
    pub args: Arguments,
    pub note: Option<String>,
}

#[derive(Clone, Default)]
pub(super) struct Arguments {
    /// For each validator that is listed.
    pub validators: Vec<Vec<String>>,
    pub checker: Vec<String>,
    pub solution: Vec<String>,
}

/// A folder's settings for scoring. The first three are the older versions', and are inherited.
#[derive(Default)]
pub(super) struct ScoreKeys {
    /// `grader_flags`.
    pub grader: Vec<String>,
    pub accept_score: Option<f64>,
    /// Whether `on_reject` lets judging go on after a failure.
    pub continues: bool,
    /// The top of `range`, or `max_score`.
    pub most: Option<f64>,
    /// Whether `max_score` says that there is none.
    pub is_unbounded: bool,
    pub aggregation: Option<String>,
    pub require_pass: Vec<String>,
}

/// Tests whose score is one term of the total. It becomes a group.
#[derive(Default)]
pub(super) struct Part<'f> {
    /// That of its folder, or of its one test.
    pub path: &'f str,
    pub tests: Vec<&'f TestFile>,
    pub points: f64,
    pub scoring: Scoring,
    /// The paths of earlier parts.
    pub depends: Vec<&'f str>,
    /// What a checker's score on one of its tests is out of, if it may give one.
    pub test_worth: Option<f64>,
}

impl<'f> Part<'f> {
    /// All of a folder's tests, for no points.
    pub fn unpaid(folder: &'f Folder) -> Part<'f> {
        Part { path: &folder.path, tests: folder.tests(), ..Part::default() }
    }
}

impl Folder {
    /// Its path in the package.
    pub fn shown(&self) -> String {
        format!("data/{}", self.path)
    }

    pub fn own_tests(&self) -> impl Iterator<Item = &TestFile> {
        self.items.iter().filter_map(|item| match item {
            Item::Test(test) => Some(test),
            Item::Folder(_) => None,
        })
    }

    pub fn folders(&self) -> impl Iterator<Item = &Folder> {
        self.items.iter().filter_map(|item| match item {
            Item::Test(_) => None,
            Item::Folder(folder) => Some(folder),
        })
    }

    pub fn folder(&self, path: &str) -> Option<&Folder> {
        self.folders().find(|folder| folder.path == path)
    }

    /// Itself, and every folder below it.
    pub fn all_folders(&self) -> Vec<&Folder> {
        let mut folders = vec![self];
        folders.extend(self.folders().flat_map(Folder::all_folders));
        folders
    }

    /// Every test below it, in judging order.
    pub fn tests(&self) -> Vec<&TestFile> {
        let mut tests = Vec::new();
        for item in &self.items {
            match item {
                Item::Test(test) => tests.push(test),
                Item::Folder(folder) => tests.extend(folder.tests()),
            }
        }
        tests
    }
}
