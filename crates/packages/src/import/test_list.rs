//! A draft's tests: their new names, and the places of their files.

use std::collections::{HashMap, HashSet};

use jurykit_problem::{Overrides, Result, check_name};

use super::content::Content;
use super::package::Package;

/// The set of the tests that contestants see.
pub const SAMPLES: &str = "sample";
/// The set of the other tests, unless the package sorts them further.
pub const SECRET: &str = "secret";

#[derive(Default)]
pub struct TestList {
    tests: Vec<Test>,
    names: Names,
    sets: HashMap<String, String>,
    set_names: Names,
}

pub struct Test {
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
pub struct NewTest<'a> {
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
pub enum Input {
    /// A file of the package.
    File(String),
    Generated(Call),
}

/// How an input is generated. The fields are the manifest's keys.
#[derive(Clone, Debug, Default)]
pub struct Call {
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
        let set = match set {
            SAMPLES => SAMPLES.to_owned(),
            _ => {
                self.set_names.0.insert(SAMPLES.to_owned());
                self.sets
                    .entry(set.to_owned())
                    .or_insert_with(|| self.set_names.fresh(&safe(set)))
                    .clone()
            }
        };
        let name = self.names.fresh(&if set == SAMPLES {
            safe(stem)
        } else {
            format!("{set}-{}", safe(stem))
        });
        self.tests.push(Test {
            name,
            set,
            input,
            answer: answer.map(str::to_owned),
            note: note.map(str::to_owned),
            overrides,
        });
        Ok(self.tests.len() - 1)
    }

    /// The inputs and answers to write.
    pub fn files(&self) -> impl Iterator<Item = (String, Content)> {
        self.tests.iter().flat_map(|test| {
            let input = match &test.input {
                Input::File(path) => Some((test.path("in"), Content::Test(path.clone()))),
                Input::Generated(_) => None,
            };
            input
                .into_iter()
                .chain(test.answer.clone().map(|path| (test.path("ans"), Content::Test(path))))
        })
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
pub struct Names(HashSet<String>);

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
pub fn safe(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_alphanumeric() && !"_.".contains(c), "-");
    let name = name[..name.floor_char_boundary(90)].trim_matches(['-', '.']);
    if check_name(name).is_ok() { name.to_owned() } else { format!("_{name}") }
}
