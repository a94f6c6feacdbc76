//! What the tests leave out, and what they repeat.

use std::collections::HashMap;

use jurykit_spec::Reach;

use super::Review;
use crate::results::Level;

impl Review<'_> {
    /// Returns how far the tests reach together. Gaps count only if these are all the tests.
    pub(super) fn coverage(&mut self, whole: bool) -> Vec<Reach> {
        let mut bounds: Vec<Reach> = Vec::new();
        for reach in self.tests.iter().flat_map(|test| &test.info.reach) {
            match bounds
                .iter_mut()
                .find(|known| known.name == reach.name && known.range == reach.range)
            {
                Some(known) => known.merge(reach),
                None => bounds.push(reach.clone()),
            }
        }
        self.duplicates();
        if whole {
            self.unreached(&bounds);
            self.gaps();
        }
        bounds
    }

    fn unreached(&mut self, bounds: &[Reach]) {
        for Reach { name, range, hits_low, hits_high, .. } in bounds {
            let ends = match (hits_low, hits_high) {
                (true, true) => continue,
                (false, true) => "its lower bound",
                (true, false) => "its upper bound",
                (false, false) => "either bound",
            };
            self.warn(
                "unreached-bound",
                name,
                format!("in no test does `{name}` reach {ends} ({range})"),
            );
        }
    }

    fn duplicates(&mut self) {
        let mut first_with = HashMap::new();
        let mut pairs = Vec::new();
        for test in self.tests {
            // A sample earns no points, so a group may well need its own copy.
            let scored = !test.info.groups.is_empty();
            let (name, first) = (
                &test.info.name,
                *first_with.entry((test.input, scored)).or_insert(&test.info.name),
            );
            if first != name && !self.jury.problem.allows("duplicate-test", name) {
                pairs.push(format!("{name} = {first}"));
            }
        }
        if !pairs.is_empty() {
            self.say(
                Level::Warning,
                "duplicate-test",
                format!("duplicate tests: {}", super::some_of(&pairs)),
            );
        }
    }

    fn gaps(&mut self) {
        let (problem, tests) = (self.jury.problem, self.tests);
        if !tests.iter().any(|test| test.info.sample) {
            self.warn("no-samples", "", "there are no samples; add `samples/1.in`");
        }
        if problem.spec.is_none() && problem.validators.is_empty() {
            self.warn(
                "no-validator",
                "",
                "nothing validates the tests; add `input.spec`, or set `validator`",
            );
        }
        for (index, group) in problem.groups.iter().enumerate() {
            if !tests.iter().any(|test| test.info.groups.contains(&index)) {
                self.say(
                    Level::Finding,
                    "empty-group",
                    format!("group {} has no tests", group.name),
                );
            }
        }
        let unscored = tests
            .iter()
            .map(|test| &test.info)
            .filter(|test| !test.sample && test.groups.is_empty());
        let unscored: Vec<String> = unscored.map(|test| test.name.clone()).collect();
        if !problem.groups.is_empty() && !unscored.is_empty() {
            self.warn(
                "ungrouped-test",
                "",
                format!("tests in no group count for nothing: {}", super::some_of(&unscored)),
            );
        }
    }
}
