//! What the formats descended from Kattis's have in common.

use std::collections::BTreeSet;

use jurykit_problem::statement::{Format, Statement};
use jurykit_problem::units::MIB;
use jurykit_problem::{Problem, Result};
use jurykit_results::{Expectation, Verdict};
use serde::Serialize;

use crate::export::archive::Content;
use crate::export::capabilities::{
    Capabilities, Expectations, GraderForm, JudgeProtocol, Layout, Passes, ProgramTraits, ScoreForm,
};
use crate::export::code::{Code, Language, Role};
use crate::export::graders::kattis_code;
use crate::export::names::{digest, numbered, safe};
use crate::export::package::{Package, Test, passes_of};
use crate::export::programs::Programs;
use crate::export::scores::{Evidence, Scores};
use crate::export::standard;
use crate::export::subtasks::Subtask;
use crate::export::yaml::Number;

/// What most judges of the family can do.
pub(super) const CAPABILITIES: Capabilities = Capabilities {
    layout: Layout::ShortNameThroughout,
    protocol: JudgeProtocol::Kattis,
    runs_as_is,
    score_form: ScoreForm::PointsFile,
    shows_dialogues: true,
    expectations: Expectations::Verdict,
    graders: GraderForm::Included,
    passes: Passes::NextPassFile,
    ..Capabilities::USUAL
};

/// A script that runs the interactor and then the checker.
const CHAIN: &str = include_str!("../templates/chain.sh");
const SAMPLE_FOLDER: &str = "sample";
/// What judges let an output validator write when they are told no limit.
const USUAL_VALIDATION_OUTPUT_MIB: u64 = 8;

/// The adapter scales a score to its test, and joins an interactor to its checker.
fn runs_as_is(program: &ProgramTraits) -> bool {
    let needs_adapter = program.scores != Evidence::None || program.problem_chains_programs;
    program.role == Role::Validator || !needs_adapter
}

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
    if let Some(flags) = programs.standard_checker().and_then(standard::kattis_flags) {
        return Ok(Validation::Default(flags));
    }
    let mut parts = Vec::new();
    if let Some(code) = programs.interactor(package)? {
        parts.push(("interactor", code));
    }
    if parts.is_empty() || programs.checks_after_interaction() {
        parts.push(("checker", programs.checker(package)?));
    }
    add_program(package, folder, &parts);
    Ok(Validation::Custom { adapted: parts[0].1.adapted })
}

/// Adds the graders under `include`, and returns the codes of their languages.
pub(super) fn add_graders(package: &mut Package) -> Vec<String> {
    let mut codes = Vec::new();
    for grader in package.graders.clone() {
        let code = kattis_code(&grader.language).unwrap_or(&grader.language);
        package.add_files(&format!("include/{code}"), &grader.files);
        codes.push(code.to_owned());
        let name = format!("{}.{}", grader.solution_name, grader.files[0].extension());
        match &*grader.language {
            "python" if grader.files[0].stem() != "main" => package.warn(format!(
                "the grader replaces a solution named main.py: tell contestants to use {name}"
            )),
            "javascript" | "pascal" | "python" | "rust" => package.warn(format!(
                "the judge renames no solution: tell contestants to name theirs {name}"
            )),
            _ => {}
        }
    }
    codes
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
        _ => package.add(format!("{folder}/run"), Content::Executable(CHAIN.into())),
    }
    package.add(format!("{folder}/build"), Content::Executable(build.into()));
}

/// Adds tests as `NN-name.in` and `NN-name.ans`.
pub(super) fn add_tests(package: &mut Package, folder: &str, tests: &[&Test]) {
    for (stem, test) in stems(folder, tests) {
        package.add_test(test, format!("{stem}.in"), format!("{stem}.ans"));
    }
}

/// Each test with its path in a folder under `data`, but for the extension.
fn stems<'a>(folder: &str, tests: &[&'a Test]) -> Vec<(String, &'a Test)> {
    let stem = |number, test: &Test| format!("data/{folder}/{number}-{}", safe(&test.name));
    numbered(tests).map(|(number, &test)| (stem(number, test), test)).collect()
}

/// The samples, each with its path but for the extension.
pub(super) fn sample_stems<'a>(package: &Package<'a>) -> Vec<(String, &'a Test)> {
    stems(SAMPLE_FOLDER, &package.tests_that(|test| test.sample))
}

/// A problem's subtasks, each with its folder under `data`. A problem with no groups has none.
pub(super) struct Groups<'a> {
    pub subtasks: Vec<Subtask<'a>>,
    pub folders: Vec<String>,
}

impl<'a> Groups<'a> {
    /// Every subtask but that of the samples, with its folder.
    pub fn secret(&self) -> impl Iterator<Item = (&Subtask<'a>, &String)> {
        self.subtasks.iter().zip(&self.folders).filter(|(_, folder)| *folder != SAMPLE_FOLDER)
    }

    /// The folder of one of the problem's groups, unless it has no tests.
    pub fn folder_of(&self, group: usize) -> Option<&str> {
        let index = self.subtasks.iter().position(|subtask| subtask.group == Some(group))?;
        Some(&self.folders[index])
    }
}

/// Adds the samples, and the secret tests of a problem with no groups. The caller adds the rest.
pub(super) fn add_ungrouped_tests<'a>(
    package: &mut Package<'a>,
    subtasks: Vec<Subtask<'a>>,
) -> Groups<'a> {
    let (samples, secret): (Vec<&Test>, Vec<&Test>) =
        package.tests.iter().partition(|test| test.sample);
    add_tests(package, SAMPLE_FOLDER, &samples);
    for (stem, test) in sample_stems(package) {
        if let Some(interaction) = &test.interaction {
            package.add(format!("{stem}.interaction"), interaction.to_string());
        }
    }
    if subtasks.is_empty() && secret.is_empty() {
        package.warn("the format needs secret tests, so the samples are repeated as such");
        add_tests(package, "secret", &samples);
    } else if subtasks.is_empty() {
        add_tests(package, "secret", &secret);
    }
    let mut folders = Vec::new();
    if subtasks.first().is_some_and(|first| first.group.is_none() && first.tests[0].sample) {
        folders.push(SAMPLE_FOLDER.to_owned());
    }
    for (number, subtask) in numbered(&subtasks[folders.len()..]) {
        folders.push(format!("secret/{number}-{}", safe(&subtask.name)));
    }
    Groups { subtasks, folders }
}

/// The group whose constraints the validators may demand of all these tests.
pub(super) fn validated_group<'a>(
    package: &Package<'a>,
    subtask: &Subtask,
    tests: &[&Test],
) -> Option<&'a str> {
    let index = subtask.group?;
    let group = &package.problem.groups[index];
    let holds_every_test = tests.iter().all(|test| test.groups.contains(&index));
    let has_constraints = group.require.is_some() || !package.problem.validators.is_empty();
    // These formats split flags at spaces, and problemtools also reads them as a shell would.
    let is_one_word = group.name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    if holds_every_test && has_constraints && is_one_word { Some(&group.name) } else { None }
}

/// The `limits` of `problem.yaml`. Sizes are in MiB, and times in seconds.
#[derive(Default, Serialize)]
pub(super) struct Limits {
    pub memory: u64,
    pub output: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation_output: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation_passes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_multiplier: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_multipliers: Option<TimeMultipliers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_limit: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_resolution: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct TimeMultipliers {
    pub ac_to_time_limit: f64,
}

impl Limits {
    /// The limits that every version of the format has.
    pub fn of(package: &Package, validation: &Validation) -> Limits {
        let output = package.problem.output_limit.div_ceil(MIB);
        let mut limits = Limits { memory: package.memory_mib(), output, ..Limits::default() };
        limits.validation_passes = passes_of(package.problem);
        // The adapter may copy a solution's output, and that counts as the validator's own.
        if matches!(validation, Validation::Custom { adapted: true }) && !package.is_interactive() {
            limits.validation_output = Some(output + USUAL_VALIDATION_OUTPUT_MIB);
        }
        limits
    }
}

/// An identifier that is the same in every export of the problem.
pub(super) fn uuid(problem: &Problem) -> String {
    let hex = digest(format!("{}\n{}", problem.id, problem.title("en")).as_bytes());
    format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..32])
}

/// The expected verdicts among these formats' four, or none if one has no counterpart.
pub(super) fn verdicts(expect: &Expectation) -> Option<Vec<&'static str>> {
    let mut verdicts = BTreeSet::new();
    for verdict in expect.verdicts() {
        verdicts.extend(match verdict {
            Verdict::AC => &["AC"][..],
            Verdict::WA | Verdict::PE => &["WA"],
            Verdict::TLE => &["TLE"],
            Verdict::RE | Verdict::MLE => &["RTE"],
            // Judges differ in what they call too much output.
            Verdict::OLE => &["WA", "TLE", "RTE"],
            Verdict::CE | Verdict::JE => return None,
        });
    }
    Some(verdicts.into_iter().collect())
}

/// An expectation as these judges see it. They call a partial score accepted, where we say `WA`.
pub(super) fn as_judged(expect: &Expectation, scores: Scores) -> Expectation {
    if !scores.may_be_partial || !expect.allows(Verdict::WA) {
        return expect.clone();
    }
    format!("AC or {expect}").parse().unwrap_or_else(|_| Expectation::anything())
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

/// Adds each statement to `folder`, as the TeX that `tex_of` makes or else as a PDF. Returns the
/// languages that it has added.
pub(super) fn add_statements<'a>(
    package: &mut Package<'a>,
    folder: &str,
    tex_of: fn(&mut Package, &Statement) -> Result<String>,
) -> Result<Vec<&'a str>> {
    let mut added = Vec::new();
    for language in package.languages() {
        let stem = format!("{folder}/problem.{language}");
        if let Some(statement) = package.statement(language, &[Format::Tex, Format::Markdown]) {
            let tex = tex_of(package, statement)?;
            package.add(format!("{stem}.tex"), tex);
            package.add_pictures(statement, &format!("{folder}/"))?;
        } else if let Some(statement) = package.statement(language, &[Format::Pdf]) {
            package.add(format!("{stem}.pdf"), statement.path.as_path());
        } else {
            package.leave_out_statement(language, "the format needs it in Markdown or TeX");
            continue;
        }
        added.push(language);
    }
    Ok(added)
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
