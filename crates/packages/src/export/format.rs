//! A package format: what it can express, and how its files are laid out.

use std::path::Path;

use jurykit_engine::samples;
use jurykit_problem::{Error, Problem, Result};
use jurykit_runner::Builder;

use super::capabilities::Capabilities;
use super::graders::Graders;
use super::losses;
use super::package::{Package, Test};
use super::programs::Programs;

/// A judge's way of laying out a problem.
pub struct Format {
    pub(super) judge: Capabilities,
    /// Lists the package's files.
    pub(super) fill: fn(&mut Package, &Programs) -> Result<()>,
}

impl Format {
    /// Writes the ZIP, and returns all that the format could not express.
    pub(super) fn write(
        &self,
        problem: &Problem,
        tests: &[Test],
        builder: &Builder,
        path: &Path,
    ) -> Result<Vec<String>> {
        if tests.is_empty() {
            return Err(Error::new(&problem.folder, "it has no tests to export"));
        }
        let mut tests = tests.to_vec();
        if samples::are_dialogues(problem) {
            for test in &mut tests {
                test.sample &= self.judge.shows_dialogues && test.interaction.is_some();
            }
        }
        let programs = Programs::new(problem, &mut tests, &self.judge, builder)?;
        let mut package = Package::new(problem, &self.judge, &tests, builder);
        let graders = Graders::fit(self.judge.graders, package.sources);
        package.graders = graders.fitted;
        for why in graders.left_out {
            package.warn(format!("a grader is left out: {why}"));
        }
        losses::warn_of_all(&mut package);
        (self.fill)(&mut package, &programs)?;
        package.write(path)
    }
}
