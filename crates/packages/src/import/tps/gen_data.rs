//! `gen/data`, which lists the tests under the subtasks and the testsets that hold them.

use std::collections::{BTreeMap, BTreeSet};

use super::task::Kind;

/// The places of some tests in their list, by the name of the subtask or testset that holds them.
pub(super) type Members = BTreeMap<String, BTreeSet<usize>>;

#[derive(Debug, Default)]
pub(super) struct GenData {
    pub tests: Vec<Line>,
    pub members: Members,
}

/// A test.
#[derive(Debug)]
pub(super) struct Line {
    /// TPS's name for it.
    pub name: String,
    /// `manual`, `copy` or a generator's name, and then the arguments.
    pub words: Vec<String>,
}

/// The subtask or testset whose lines are being read.
struct Section {
    name: String,
    /// What its tests' names start with.
    prefix: String,
    own_tests: usize,
}

/// The error names the line.
pub(super) fn parse(text: &str, kind: Kind) -> Result<GenData, String> {
    let mut data = GenData::default();
    let mut subtasks = 0;
    let mut section: Option<Section> = None;
    for (number, line) in (1..).zip(text.lines()) {
        let error = |why: &str| format!("line {number}: {why}");
        let words: Vec<&str> = line.split_whitespace().collect();
        match (&words[..], &mut section) {
            ([], _) => {}
            ([first, ..], _) if first.starts_with('#') => {}
            (&[command @ ("@subtask" | "@testset"), name, ..], _) => {
                let mut prefix = name.to_owned();
                if command == "@subtask" {
                    prefix = subtasks.to_string();
                    subtasks += 1;
                }
                data.members.insert(name.to_owned(), BTreeSet::new());
                section = Some(Section { name: name.to_owned(), prefix, own_tests: 0 });
            }
            (_, None) => return Err(error("`@subtask NAME` or `@testset NAME` must come first")),
            (["@include", names @ ..], Some(section)) => {
                for name in names {
                    let included = data.members.get(*name).cloned();
                    let included =
                        included.ok_or(error(&format!("`{name}` is not defined above")))?;
                    data.members.entry(section.name.clone()).or_default().extend(included);
                }
            }
            ([first, ..], _) if first.starts_with('@') => {
                return Err(error(&format!("`{first}` is unknown, or lacks a name")));
            }
            (_, Some(section)) => {
                section.own_tests += 1;
                let name = if kind == Kind::OutputOnly {
                    format!("{:02}", data.tests.len() + 1)
                } else {
                    format!("{}-{:02}", section.prefix, section.own_tests)
                };
                let words = split(line).ok_or(error("a quote is not closed"))?;
                data.members.entry(section.name.clone()).or_default().insert(data.tests.len());
                data.tests.push(Line { name, words });
            }
        }
    }
    Ok(data)
}

/// Splits as a shell would, except that `#` starts no comment. TPS passes such words on, and
/// testlib's seed depends on them.
fn split(line: &str) -> Option<Vec<String>> {
    // Unicode keeps this character for private use.
    const STAND_IN: &str = "\u{E000}";
    let words = shlex::split(&line.replace('#', STAND_IN))?;
    Some(words.iter().map(|word| word.replace(STAND_IN, "#")).collect())
}
