//! The archive for contestants, which holds the samples, the statements and the attachments.

use std::path::Path;

use jurykit_engine::samples;
use jurykit_problem::{Problem, Result};
use jurykit_runner::Builder;

use super::capabilities::{Capabilities, OutputOnly};
use super::losses;
use super::names::numbered;
use super::package::{Package, Test};

pub(super) const CAPABILITIES: Capabilities = Capabilities {
    name: "samples",
    output_only: OutputOnly::InputsAttached,
    ..Capabilities::USUAL
};

/// Writes the ZIP, and returns the warnings about what was left out.
pub(super) fn write(
    problem: &Problem,
    tests: &[Test],
    builder: &Builder,
    path: &Path,
) -> Result<Vec<String>> {
    let mut package = Package::new(problem, &CAPABILITIES, tests, builder);
    losses::warn_of_samples(&mut package);
    for (number, test) in numbered(&package.tests_that(|test| test.sample)) {
        if let Some(interaction) = &test.interaction {
            package.add(format!("{number}.interaction"), interaction.to_string());
        } else if !samples::are_dialogues(problem) {
            package.add_test(test, format!("{number}.in"), format!("{number}.ans"));
        }
    }
    package.add_attachments("attachments")?;
    package.add_readable_statements("")?;
    package.write(path)
}
