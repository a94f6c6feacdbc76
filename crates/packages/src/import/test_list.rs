//! A draft's tests: their new names, and the places of their files.

use std::collections::{HashMap, HashSet};

use jurykit_problem::{Overrides, Result, check_name};

use super::content::Content;
use super::package::Package;

/// The set of the tests that contestants see.
pub(super) const SAMPLES: &str = "sample";
/// The set of the other tests, unless the package sorts them further.
pub(super) const SECRET: &str = "secret";

#[derive(Default)]
pub(super) struct TestList {
    tests: Vec<Test>,
    names: Names,
    sets: HashMap<String, String>,
    set_names: Names,
}

pub(super) struct Test {
    pub name: String,
    /// Secret tests of one set share a folder, and their names start with its name.
    pub set: String,
    pub input: Input,
    /// A file of the package.
    pub answer: Option<String>,
    /// A comment for the manifest.
    pub note: Option<String>,
    pub overrides: Overrides,
}

/// A test under the names that its package has for it.
pub(super) struct NewTest<'a> {
    pub set: &'a str,
    pub stem: &'a str,
    pub input: Input,
    pub answer: Option<&'a str>,
    pub note: Option<&'a str>,
    pub overrides: Overrides,
}

impl<'a> NewTest<'a> {
    pub fn new(set: &'a str, stem: &'a str, input: Input, answer: Option<&'a str>) -> NewTest<'a> {
        NewTest { set, stem, input, answer, note: None, overrides: Overrides::default() }
    }
}

#[derive(Clone)]
pub(super) enum Input {
    /// A file of the package.
    File(String),
    Generated(Call),
}

/// How an input is generated. The fields are the manifest's keys.
#[derive(Clone, Debug, Default)]
pub(super) struct Call {
    /// A generator's name and its arguments.
    pub run: Vec<String>,
    pub from_file: Option<String>,
    pub pipe: Vec<Vec<String>>,
}

impl Test {
    pub fn is_sample(&self) -> bool {
        self.set == SAMPLES
    }

    /// Whether it belongs in `samples/`, whose tests have no entry that could hold overrides.
    pub fn is_plain_sample(&self) -> bool {
        self.is_sample() && self.overrides == Overrides::default()
    }

    /// The folder of its files.
    pub fn folder(&self) -> String {
        if self.is_plain_sample() { "samples".to_owned() } else { format!("tests/{}", self.set) }
    }

    /// The name of its files, without an extension.
    pub fn stem(&self) -> &str {
        if self.is_sample() { &self.name } else { &self.name[self.set.len() + 1..] }
    }

    pub fn path(&self, extension: &str) -> String {
        format!("{}/{}.{extension}", self.folder(), self.stem())
    }
}

impl TestList {
    /// Adds a test under the nearest name that is safe, and returns its index.
    pub fn add(&mut self, package: &Package, test: NewTest) -> Result<usize> {
        let NewTest { set, stem, input, answer, note, overrides } = test;
        if let Input::File(path) = &input {
            package.take(path)?;
        }
        if let Some(path) = answer {
            package.take(path)?;
        }
        let set = self.safe_set(set);
        let wanted = if set == SAMPLES { safe(stem) } else { format!("{set}-{}", safe(stem)) };
        let name = self.names.fresh(&wanted);
        let answer = answer.map(str::to_owned);
        let note = note.map(str::to_owned);
        self.tests.push(Test { name, set, input, answer, note, overrides });
        Ok(self.tests.len() - 1)
    }

    /// The new name of a set. No set of secret tests gets the name of the samples' set.
    fn safe_set(&mut self, set: &str) -> String {
        if set == SAMPLES {
            return SAMPLES.to_owned();
        }
        self.set_names.0.insert(SAMPLES.to_owned());
        self.sets.entry(set.to_owned()).or_insert_with(|| self.set_names.fresh(&safe(set))).clone()
    }

    /// The inputs and answers to write.
    pub fn files(&self) -> Vec<(String, Content)> {
        let mut files = Vec::new();
        for test in &self.tests {
            if let Input::File(path) = &test.input {
                files.push((test.path("in"), Content::Test(path.clone())));
            }
            if let Some(path) = &test.answer {
                files.push((test.path("ans"), Content::Test(path.clone())));
            }
        }
        files
    }
}

impl std::ops::Deref for TestList {
    type Target = [Test];

    fn deref(&self) -> &[Test] {
        &self.tests
    }
}

/// Names that differ in more than case.
#[derive(Default)]
pub(super) struct Names(HashSet<String>);

impl Names {
    /// `wanted`, or that with a number if it has been given out.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.0.insert(name.to_lowercase()) {
            name = format!("{name}-{}", self.0.len());
        }
        name
    }
}

/// The nearest name that a test or a group may have, short enough for two to be joined.
pub(super) fn safe(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_alphanumeric() && !"_.".contains(c), "-");
    let name = name[..name.floor_char_boundary(90)].trim_matches(['-', '.']);
    if check_name(name).is_ok() { name.to_owned() } else { format!("_{name}") }
}
