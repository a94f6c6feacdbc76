//! Warnings about what a format cannot express, as far as its table tells.

use jurykit_problem::units::{MIB, show_bytes};

use super::capabilities::{Expectations, NamedFiles};
use super::package::Package;

/// The least output that judges allow when they are told no limit.
const USUAL_OUTPUT_LIMIT: u64 = 8 * MIB;

pub(super) fn warn_of_all(package: &mut Package) {
    let problem = package.problem;
    warn_of_samples(package);
    warn_of_output_limit(package);
    warn_of_named_files(package);
    if !problem.invalid_inputs.is_empty() || !problem.output_checks.is_empty() {
        package.warn("the inputs and outputs under [checks] are left out: only `verify` runs them");
    }
    warn_of_expectations(package);
    warn_of_graders(package);
    if !problem.languages.is_empty() {
        package.warn(
            "the settings under [languages], such as time multipliers, must be made on the judge",
        );
    }
    if !problem.memory_limit.is_multiple_of(MIB) {
        package.warn("the memory limit is rounded up to whole MiB");
    }
}

pub(super) fn warn_of_samples(package: &mut Package) {
    if !package.problem.tests.iter().any(|test| test.sample) {
        package.warn("the problem has no samples");
    }
}

/// Judges fail a solution that has no grader in their own ways, or even take it as a whole program.
fn warn_of_graders(package: &mut Package) {
    let languages: Vec<&str> = package.graders.iter().map(|grader| &*grader.language).collect();
    if !languages.is_empty() {
        let languages = languages.join(", ");
        package.warn(format!(
            "on the judge, allow only the languages that have a grader: {languages}"
        ));
    }
}

fn warn_of_output_limit(package: &mut Package) {
    let largest = package.largest_answer();
    let limit = show_bytes(package.problem.output_limit);
    if largest > package.problem.output_limit {
        package.warn(format!("an answer of {largest} bytes is over the output limit of {limit}"));
    } else if largest > USUAL_OUTPUT_LIMIT && !package.judge.has_output_limit {
        package.warn(format!("the format has no output limit: see that the judge allows {limit}"));
    }
}

fn warn_of_named_files(package: &mut Package) {
    if package.problem.input_file.is_none() && package.problem.output_file.is_none() {
        return;
    }
    let required = package.required_files();
    let requires_a_file = required.input.is_some() || required.output.is_some();
    match package.judge.named_files {
        NamedFiles::BesideStreams => {}
        NamedFiles::InsteadOfStreams if requires_a_file => package
            .warn("on this judge solutions must use the named files, and not the standard streams"),
        NamedFiles::InsteadOfStreams | NamedFiles::Unsupported => package
            .warn("on this judge solutions must use the standard streams, and not the named files"),
    }
}

fn warn_of_expectations(package: &mut Package) {
    let solutions = &package.problem.solutions;
    let expects_by_group = solutions.iter().any(|solution| !solution.groups.is_empty());
    let expects_a_score = solutions.iter().any(|solution| solution.score.is_some());
    let loses_some = match package.judge.expectations {
        Expectations::Verdict => expects_by_group || expects_a_score,
        Expectations::VerdictAndScore => expects_by_group,
        Expectations::EachGroup => false,
    };
    if loses_some {
        package.warn(
            "the format keeps a solution's expected verdict, but not its result on each group",
        );
    }
}
