//! Judges give a test to several groups by repeating it. A problem keeps it once.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use jurykit_problem::Result;
use jurykit_runner::Digest;

use super::content::plain_test;
use super::draft::Draft;
use super::test_list::{Input, NewTest, SAMPLES};

#[derive(Default)]
pub(super) struct Repeats {
    /// Indices in the draft, by the tests' fingerprints.
    first: HashMap<Digest, usize>,
    memberships: HashSet<(String, usize)>,
    /// So that a file is read once, however many links lead to it.
    files: HashMap<PathBuf, Digest>,
}

impl Repeats {
    /// Adds a test of `group` to the draft, unless another group has it, and returns its index.
    ///
    /// A repeat within one group stays, since each of its tests may earn points.
    pub fn add(&mut self, draft: &mut Draft, test: NewTest, group: Option<&str>) -> Result<usize> {
        let Some(group) = group else {
            return draft.tests.add(draft.package, test);
        };
        let fingerprint = self.of_test(draft, &test)?;
        let is_shared = |index: &usize| {
            test.set != SAMPLES && !self.memberships.contains(&(group.to_owned(), *index))
        };
        let earlier = self.first.get(&fingerprint).copied().filter(is_shared);
        let index = match earlier {
            Some(index) => index,
            None => draft.tests.add(draft.package, test)?,
        };
        self.first.entry(fingerprint).or_insert(index);
        self.memberships.insert((group.to_owned(), index));
        Ok(index)
    }

    /// Tests are the same only if they are also judged in the same way.
    fn of_test(&mut self, draft: &Draft, test: &NewTest) -> Result<Digest> {
        let input = match &test.input {
            Input::File(path) => self.of_file(draft, path)?,
            Input::Generated(call) => Digest::of(format!("{call:?}").as_bytes()),
        };
        let answer = test.answer.map(|path| self.of_file(draft, path)).transpose()?;
        let overrides = Digest::of(format!("{:?}", test.overrides).as_bytes());
        Ok(Digest::of_parts([input, overrides].into_iter().chain(answer)))
    }

    fn of_file(&mut self, draft: &Draft, path: &str) -> Result<Digest> {
        let location = draft.package.take(path)?;
        if !self.files.contains_key(location) {
            let fingerprint = Digest::of(&plain_test(&draft.package.bytes(path)?));
            self.files.insert(location.to_owned(), fingerprint);
        }
        Ok(self.files[location])
    }
}
