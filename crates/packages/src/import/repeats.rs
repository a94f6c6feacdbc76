//! Judges give a test to several groups by repeating it. A problem keeps it once.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use jurykit_problem::Result;
use sha2::{Digest, Sha256};

use super::content::plain_test;
use super::draft::Draft;
use super::test_list::{Input, NewTest, SAMPLES};

type Fingerprint = [u8; 32];

#[derive(Default)]
pub struct Repeats {
    /// Indices in the draft, by the input and the answer.
    first: HashMap<Vec<Fingerprint>, usize>,
    memberships: HashSet<(String, usize)>,
    /// So that a file is read once, however many links lead to it.
    fingerprints: HashMap<PathBuf, Fingerprint>,
}

impl Repeats {
    /// Adds a test of `group` to the draft, unless another group has it, and returns its index.
    ///
    /// A repeat within one group stays, since each of its tests may earn points.
    pub fn add(&mut self, draft: &mut Draft, test: NewTest, group: Option<&str>) -> Result<usize> {
        let (Some(group), Input::File(input)) = (group, &test.input) else {
            return draft.tests.add(draft.package, test);
        };
        let files = [Some(input.as_str()), test.answer].into_iter().flatten();
        let content =
            files.map(|path| self.fingerprint(draft, path)).collect::<Result<Vec<_>>>()?;
        let is_shared = |index: &usize| {
            test.set != SAMPLES && !self.memberships.contains(&(group.to_owned(), *index))
        };
        let earlier = self.first.get(&content).copied().filter(is_shared);
        let index = match earlier {
            Some(index) => index,
            None => draft.tests.add(draft.package, test)?,
        };
        self.first.entry(content).or_insert(index);
        self.memberships.insert((group.to_owned(), index));
        Ok(index)
    }

    fn fingerprint(&mut self, draft: &Draft, path: &str) -> Result<Fingerprint> {
        let location = draft.package.take(path)?;
        if !self.fingerprints.contains_key(location) {
            let fingerprint = Sha256::digest(plain_test(&draft.package.bytes(path)?));
            self.fingerprints.insert(location.to_owned(), fingerprint.into());
        }
        Ok(self.fingerprints[location])
    }
}
