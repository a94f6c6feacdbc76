//! What the formats descended from Kattis's have in common.

use std::collections::BTreeSet;

use jurykit_problem::units::MIB;
use jurykit_problem::{Checker, Expectation, Result, Scoring, Solution, Verdict};

use crate::export::archive::Content;
use crate::export::package::{Package, digest, numbered, possible, safe};
use crate::export::programs::{Code, Language, Programs};
use crate::export::subtasks::Subtask;
use crate::export::{Test, standard};

/// How outputs are judged.
pub(super) enum Validation {
    /// By the judge's own validator, with these flags.
    Default(Vec<String>),
    Custom {
        adapted: bool,
    },
}

/// Adds the output validator as the program `folder`, unless the default one will do.
pub(super) fn add_output_validator(
    package: &mut Package,
    programs: &Programs,
    folder: &str,
) -> Result<Validation> {
    let problem = package.problem;
    if let (Checker::Standard(standard), None) = (&problem.checker, &problem.interactor)
        && let Some(flags) = standard::kattis_flags(*standard)
    {
        return Ok(Validation::Default(flags));
    }
    let mut parts = Vec::from_iter(programs.interactor(package)?.map(|code| ("interactor", code)));
    if parts.is_empty() || programs.checks_after_interaction() {
        parts.push(("checker", programs.checker(package)?));
    }
    add_program(package, folder, &parts);
    Ok(Validation::Custom { adapted: parts[0].1.adapted })
}

pub(super) fn add_input_validators(package: &mut Package, programs: &Programs) {
    for (name, code) in programs.validators(package) {
        add_program(package, &format!("input_validators/{name}"), &[(&name, code)]);
    }
}

/// Adds a folder that the judge builds into one program. Two parts are an interactor and its checker.
fn add_program(package: &mut Package, folder: &str, parts: &[(&str, Code)]) {
    let mut build = "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")\"\n".to_owned();
    for (name, code) in parts {
        package.add_code(&format!("{folder}/{name}"), code);
        build += &match code.language {
            Language::Binary => format!("chmod +x {name}\n"),
            _ => format!("c++ -O2 -std=gnu++20 -o {name} {name}.cpp\n"),
        };
    }
    match parts {
        [(_, code)] if code.language != Language::Binary => return,
        [(name, _)] => build += &format!("cp {name} run\n"),
        _ => package.add(
            format!("{folder}/run"),
            Content::Executable(include_bytes!("../templates/chain.sh").into()),
        ),
    }
    package.add(format!("{folder}/build"), Content::Executable(build.into()));
}

/// Adds tests as `NN-name.in` and `NN-name.ans`.
pub(super) fn add_tests(package: &mut Package, folder: &str, tests: &[&Test]) {
    for (number, test) in numbered(tests) {
        let stem = format!("data/{folder}/{number}-{}", safe(&test.name));
        package.add_test(test, format!("{stem}.in"), format!("{stem}.ans"));
    }
}

/// Adds the samples, and the secret tests of a problem with no groups. Of one with groups, returns
/// the subtasks, each with its folder under `data`; that of the samples is `sample`.
pub(super) fn add_ungrouped_tests<'a>(
    package: &mut Package<'a>,
) -> (Vec<Subtask<'a>>, Vec<String>) {
    let (samples, secret): (Vec<&Test>, Vec<&Test>) =
        package.tests.iter().partition(|test| test.sample);

    add_tests(package, "sample", &samples);
    let subtasks = package.subtasks();
    if subtasks.is_empty() && secret.is_empty() {
        package.warn("the format needs secret tests, so the samples are repeated as such");
        add_tests(package, "secret", &samples);
    } else if subtasks.is_empty() {
        add_tests(package, "secret", &secret);
    }
    let has_samples =
        subtasks.first().is_some_and(|first| first.group.is_none() && first.tests[0].sample);
    let secret = numbered(&subtasks[usize::from(has_samples)..]);
    let secret = secret.map(|(number, subtask)| format!("secret/{number}-{}", safe(&subtask.name)));
    let folders = has_samples.then(|| "sample".to_owned()).into_iter().chain(secret).collect();
    (subtasks, folders)
}

/// A subtask's tests where dependencies cannot be stated: all-or-nothing scoring lets them be repeated.
pub(super) fn standing_alone<'a>(
    package: &mut Package,
    subtask: &Subtask<'a>,
    all: &[Subtask<'a>],
) -> Vec<&'a Test> {
    if subtask.scoring == Scoring::All {
        return subtask.with_dependencies(all);
    }
    if !subtask.depends.is_empty() {
        package.warn(format!(
            "group {} loses its dependencies: it is scored by the test",
            subtask.name
        ));
    }
    subtask.tests.clone()
}

/// The group whose constraints the validators may demand of all these tests.
pub(super) fn validated_group<'a>(
    package: &Package<'a>,
    subtask: &Subtask,
    tests: &[&Test],
) -> Option<&'a str> {
    let index =
        subtask.group.filter(|index| tests.iter().all(|test| test.groups.contains(index)))?;
    let group = &package.problem.groups[index];
    // These formats split flags at spaces, and problemtools also reads them as a shell would.
    let is_word = group.name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    (is_word && (group.require.is_some() || !package.problem.validators.is_empty()))
        .then_some(&group.name)
}

/// The start of `limits`, to which the caller may add.
pub(super) fn limits(package: &Package) -> String {
    format!(
        "limits:\n  memory: {}\n  output: {}",
        package.memory_mib(),
        package.problem.output_limit.div_ceil(MIB)
    )
}

/// An identifier that is the same in every export of the problem.
pub(super) fn uuid(package: &Package) -> String {
    let hex = digest(format!("{}\n{}", package.problem.id, package.problem.title("en")).as_bytes());
    format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..32])
}

/// The expected verdicts among these formats' four, or none if one has no counterpart.
pub(super) fn verdicts(expect: &Expectation) -> Option<Vec<&'static str>> {
    let mut verdicts = BTreeSet::new();
    for verdict in expect.verdicts() {
        match verdict {
            Verdict::AC => verdicts.extend(["AC"]),
            Verdict::WA | Verdict::PE => verdicts.extend(["WA"]),
            Verdict::TLE => verdicts.extend(["TLE"]),
            Verdict::RE | Verdict::MLE => verdicts.extend(["RTE"]),
            // Judges differ in what they call too much output.
            Verdict::OLE => verdicts.extend(["WA", "TLE", "RTE"]),
            Verdict::CE | Verdict::JE => return None,
        }
    }
    Some(verdicts.into_iter().collect())
}

/// The folder under `submissions` that means exactly this expectation.
pub(super) fn verdict_folder(expect: &Expectation) -> Option<&'static str> {
    match verdicts(expect)?[..] {
        ["AC"] => Some("accepted"),
        ["WA"] => Some("wrong_answer"),
        ["TLE"] => Some("time_limit_exceeded"),
        ["RTE"] => Some("run_time_error"),
        _ => None,
    }
}

pub(super) fn leave_out(package: &mut Package, solution: &Solution) {
    package.warn(format!(
        "solution {} is left out: the format cannot expect `{}`",
        solution.name,
        possible(solution)
    ));
}

/// A statement under a `\problemname`, unless it has its own.
pub(super) fn titled(heading: &str, tex: String) -> String {
    if tex.contains(r"\problemname") {
        return tex;
    }
    // problemtools sets headings in a font that has only Latin letters, and drops all others.
    let is_latin = heading.chars().chain(tex.chars()).all(|c| c < '\u{250}' || !c.is_alphabetic());
    let font = if is_latin { "" } else { "\\renewcommand{\\sfdefault}{\\rmdefault}\n" };
    format!("{font}{heading}\n\n{tex}")
}
