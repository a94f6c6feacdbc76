//! A DMOJ problem folder.

use std::collections::HashMap;

use jurykit_problem::{Result, statement};
use serde::Serialize;

use crate::export::capabilities::{Capabilities, Expectations, JudgeProtocol, Layout, NamedFiles};
use crate::export::code::{Code, Language};
use crate::export::format::Format;
use crate::export::names::{numbered, safe};
use crate::export::package::Package;
use crate::export::programs::Programs;
use crate::export::subtasks::all_or_nothing;
use crate::export::yaml::Number;

pub(super) const FORMAT: Format = Format {
    judge: Capabilities {
        name: "dmoj",
        layout: Layout::InShortNamedFolder,
        protocol: JudgeProtocol::Testlib,
        builds_programs: true,
        takes_binaries: false,
        adapts_python: false,
        replaces_testlib: false,
        runs_as_is: |program| program.language == Language::Python || !program.problem_gives_points,
        checks_after_interaction: false,
        lets_programs_write: false,
        reads_testlib_points: false,
        score_file: "score.txt",
        has_output_limit: true,
        named_files: NamedFiles::Unsupported,
        expectations: Expectations::VerdictAndScore,
    },
    fill,
};

/// A program with `testlib.h` takes longer to compile than DMOJ allows by default.
const COMPILER_SECONDS: u32 = 120;

#[derive(Serialize)]
struct InitYaml {
    #[serde(skip_serializing_if = "Option::is_none")]
    checker: Option<BridgedChecker>,
    #[serde(skip_serializing_if = "Option::is_none")]
    interactive: Option<Program>,
    output_limit_length: u64,
    test_cases: Vec<Batch>,
}

#[derive(Clone, Serialize)]
struct Program {
    files: String,
    lang: &'static str,
    r#type: &'static str,
    compiler_time_limit: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    args_format_string: Option<String>,
}

/// A checker of the problem's own. DMOJ's all treat line breaks otherwise than ours do.
#[derive(Serialize)]
struct BridgedChecker {
    name: &'static str,
    args: Program,
}

#[derive(Serialize)]
struct Batch {
    points: Number,
    /// Earlier batches, counted from 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dependencies: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checker: Option<BridgedChecker>,
    batched: Vec<Case>,
}

#[derive(Clone, Serialize)]
struct Case {
    r#in: String,
    out: String,
}

fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let output_limit_length = package.problem.output_limit;
    let mut init =
        InitYaml { checker: None, interactive: None, output_limit_length, test_cases: Vec::new() };
    let mut scoring_checker = None;
    if let Some(code) = programs.interactor(package)? {
        init.interactive = Some(add_program(package, "interactor", &code));
    } else {
        let code = programs.checker(package)?;
        let checker = add_program(package, "checker", &code);
        // Only the adapter can be told a batch's points, and only testlib's scores reach it.
        if programs.scores_partly() && code.adapted && programs.checker_speaks_testlib() {
            scoring_checker = Some(checker.clone());
        }
        init.checker = Some(bridged(checker));
    }
    if scoring_checker.is_some() {
        package.warn("DMOJ takes whole points only, so partial scores are rounded down");
    } else if programs.scores_partly() {
        package.warn(
            "DMOJ keeps partial scores only from a C++ checker with testlib's protocol; \
             check that this problem gives none",
        );
    }
    init.test_cases = add_batches(package, scoring_checker.as_ref());
    package.add_yaml("init.yml", &init)?;
    add_statements(package)?;
    programs.add_validators(package);
    package.add_listed_solutions()
}

fn add_program(package: &mut Package, stem: &str, code: &Code) -> Program {
    Program {
        files: package.add_code(stem, code),
        lang: if code.language == Language::Python { "PY3" } else { "CPP17" },
        r#type: "testlib",
        compiler_time_limit: COMPILER_SECONDS,
        args_format_string: None,
    }
}

fn bridged(checker: Program) -> BridgedChecker {
    BridgedChecker { name: "bridged", args: checker }
}

/// Even the samples are a batch: a failed test of no points outside one would end the judging.
fn add_batches(package: &mut Package, scoring_checker: Option<&Program>) -> Vec<Batch> {
    let mut cases = HashMap::new();
    for (number, test) in numbered(&package.tests.clone()) {
        let stem = format!("tests/{number}-{}", safe(&test.name));
        let case = Case { r#in: format!("{stem}.in"), out: format!("{stem}.out") };
        package.add_test(test, case.r#in.clone(), case.out.clone());
        cases.insert(test.name.clone(), case);
    }
    let mut batches = Vec::new();
    for subtask in all_or_nothing(&package.subtasks_or_whole()) {
        batches.push(Batch {
            points: Number(subtask.points),
            dependencies: subtask.depends.iter().map(|index| index + 1).collect(),
            checker: scoring_checker.map(|checker| told_its_worth(checker, subtask.points)),
            batched: subtask.tests.iter().map(|test| cases[&test.name].clone()).collect(),
        });
    }
    batches
}

fn told_its_worth(checker: &Program, points: f64) -> BridgedChecker {
    let call = format!("{{input_file}} {{output_file}} {{answer_file}} worth={points}");
    bridged(Program { args_format_string: Some(call), ..checker.clone() })
}

fn add_statements(package: &mut Package) -> Result<()> {
    let seconds = package.seconds();
    let memory = package.memory_mib() << 10;
    package.warn(format!(
        "DMOJ keeps limits and statements on its site: enter {seconds} s and {memory} KB there"
    ));
    for language in package.languages() {
        if let Some(statement) = package.statement(language, &[statement::Format::Markdown]) {
            let markdown = package.document(statement)?.markdown_with_maths_in('~');
            package.add(format!("statement.{language}.md"), markdown);
            package.add_pictures(statement, "")?;
        }
    }
    package.add_readable_statements("")
}
