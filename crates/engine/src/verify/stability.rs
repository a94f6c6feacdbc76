//! Do the generated tests keep their bytes, from run to run and since they were last accepted?

use std::time::Duration;

use jurykit_problem::{Digests, Origin, Recorded, Test};

use super::{Review, VerifyOptions, some_of};
use crate::results::Level;
use crate::{Lane, Result};

impl Review<'_> {
    /// Compares the tests with `digests.toml`, and records there what is new or accepted.
    pub(super) fn stability(
        &mut self,
        options: &VerifyOptions,
        time_limit: Option<Duration>,
    ) -> Result<()> {
        let problem = self.jury.problem;
        let listed = self.jury.pick(&options.tests)?;
        let steady = self
            .jury
            .session
            .map("generating again", &listed, |lane, test| self.is_steady(lane, test))?;

        let mut digests = Digests { time_limit, tests: problem.digests.tests.clone() };
        let generated = |test: &Test| !matches!(test.origin, Origin::File(_));
        digests.tests.retain(|name, _| {
            problem.tests.iter().any(|test| &test.name == name && generated(test))
        });
        let (mut unsteady, mut changed) = (Vec::new(), Vec::new());
        for ((test, ready), steady) in
            listed.iter().zip(self.tests).zip(steady).filter(|((test, _), _)| generated(test))
        {
            let now = Recorded { sha256: ready.input.digest.to_string(), bytes: ready.input.bytes };
            match digests.tests.get(&test.name) {
                _ if !steady => unsteady.push(format!("{} ({})", test.name, ready.info.origin)),
                Some(before) if *before != now && !options.update_digests => {
                    changed.push(test.name.clone())
                }
                _ => drop(digests.tests.insert(test.name.clone(), now)),
            }
        }
        if !unsteady.is_empty() {
            let message = format!(
                "a generator is not deterministic: run twice, it gave different bytes for {}\n\
                 help: seed it from its arguments alone, and pass it `{{seed}}`",
                some_of(&unsteady)
            );
            self.say(Level::Finding, "not-deterministic", message);
        }
        if !changed.is_empty() {
            let message = format!(
                "tests have changed since their digests were recorded: {}\n\
                 help: if that is meant, run `jury verify --update-digests`",
                some_of(&changed)
            );
            self.say(Level::Finding, "changed-test", message);
        }
        if digests != problem.digests {
            match digests.write(&problem.folder) {
                Ok(()) => {
                    self.say(Level::Note, "digests-written", "digests.toml is updated; commit it")
                }
                Err(error) if options.update_digests => return Err(error.into()),
                Err(error) => self.warn("digests-not-written", "", error.to_string()),
            }
        }
        Ok(())
    }

    fn is_steady(&self, lane: &mut Lane, test: &Test) -> Result<bool> {
        let Origin::Run(_) = test.origin else {
            return Ok(true);
        };
        let first = self.jury.generated(lane, test, 0)?;
        // A generator seeded by `time(0)` repeats itself within one second.
        let second = Duration::from_millis(1020);
        let age = first.made.elapsed().unwrap_or(second);
        if age < second {
            std::thread::sleep(second - age);
        }
        Ok(self.jury.generated(lane, test, 1)?.input == first.input)
    }
}
