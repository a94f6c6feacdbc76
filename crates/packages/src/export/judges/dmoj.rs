//! A DMOJ problem folder.

use std::collections::HashMap;

use jurykit_problem::{Result, statement};
use serde::Serialize;

use crate::export::adapter::GATE;
use crate::export::capabilities::{Capabilities, GraderForm, Layout, ProgramTraits, ScoreForm};
use crate::export::code::{Code, Language, Role};
use crate::export::compiler::CppStandard;
use crate::export::format::Format;
use crate::export::names::{numbered, safe};
use crate::export::package::{Package, Test};
use crate::export::programs::Programs;
use crate::export::scores::{Evidence, PERHAPS_PARTIAL};
use crate::export::subtasks::{Subtask, all_or_nothing, with_gates};
use crate::export::yaml::Number;

pub(super) const FORMAT: Format = Format {
    judge: Capabilities {
        name: "dmoj",
        layout: Layout::InShortNamedFolder,
        takes_binaries: false,
        adapts_python: false,
        runs_as_is,
        checks_after_interaction: false,
        lets_programs_write: false,
        defaults_to_cpp17: true,
        score_form: ScoreForm::Fraction,
        graders: GraderForm::Signature,
        ..Capabilities::USUAL
    },
    fill,
};

/// A program with `testlib.h` takes longer to compile than DMOJ allows by default.
const COMPILER_SECONDS: u32 = 120;
/// What a test of no points is worth. If it were nothing, failing it would end the judging.
const NEGLIGIBLE_POINTS: f64 = 1.5e-30;
/// How a program with testlib's protocol is called.
const TESTLIB_CALL: &str = "{input_file} {output_file} {answer_file}";

#[derive(Serialize)]
struct InitYaml {
    #[serde(skip_serializing_if = "Option::is_none")]
    checker: Option<BridgedChecker>,
    #[serde(skip_serializing_if = "Option::is_none")]
    interactive: Option<Program>,
    #[serde(skip_serializing_if = "Option::is_none")]
    signature_grader: Option<SignatureGrader>,
    output_limit_length: u64,
    test_cases: Vec<Batch>,
}

#[derive(Serialize)]
struct SignatureGrader {
    entry: String,
    header: String,
    /// Otherwise DMOJ renames a solution's `main`, and accepts what does not compile here.
    allow_main: bool,
}

#[derive(Clone, Serialize)]
struct Program {
    files: String,
    lang: &'static str,
    r#type: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flags: Vec<&'static str>,
    compiler_time_limit: u32,
    args_format_string: String,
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
    batched: Vec<Case>,
}

#[derive(Serialize)]
struct Case {
    r#in: String,
    out: String,
    /// Absent if they are those of its batch.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<f64>,
    /// Absent if it is called as usual.
    #[serde(skip_serializing_if = "Option::is_none")]
    checker: Option<BridgedChecker>,
}

/// Python cannot be adapted here, so it goes as it is unless it clearly gives scores.
fn runs_as_is(program: &ProgramTraits) -> bool {
    match program.scores {
        _ if program.role == Role::Validator => true,
        Evidence::None => true,
        Evidence::Vague => program.language == Language::Python,
        Evidence::Clear => false,
    }
}

fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let (stem, code) = match programs.interactor(package)? {
        Some(code) => ("interactor", code),
        None => ("checker", programs.checker(package)?),
    };
    let program = add_program(package, stem, &code);
    if programs.scores.may_be_partial && !code.adapted {
        package.warn(PERHAPS_PARTIAL);
    }
    let needs_gates = programs.scores.may_be_partial && code.adapted;
    // DMOJ takes a batch as passed whatever its partial scores.
    let subtasks = all_or_nothing(&with_gates(&package.subtasks_or_whole(), |_| needs_gates));
    let mut init = InitYaml {
        checker: None,
        interactive: None,
        signature_grader: add_grader(package),
        output_limit_length: package.problem.output_limit,
        test_cases: add_batches(package, &subtasks, &program),
    };
    if package.is_interactive() {
        init.interactive = Some(program);
    } else {
        init.checker = Some(bridged(program));
    }
    package.add_yaml("init.yml", &init)?;
    add_statements(package)?;
    if !package.add_attachments("attachments")?.is_empty() {
        package.warn("DMOJ hands out no files: upload the attachments, and link to them");
    }
    programs.add_validators(package);
    package.add_listed_solutions()
}

/// DMOJ compiles the header under the name that it has in the package, so that is at the top.
fn add_grader(package: &mut Package) -> Option<SignatureGrader> {
    let [source, header] = &package.graders.first()?.files.clone()[..] else { return None };
    let entry = format!("grader.{}", source.extension());
    package.add(&entry, source.text.clone());
    package.add(&header.name, header.text.clone());
    Some(SignatureGrader { entry, header: header.name.clone(), allow_main: true })
}

fn add_program(package: &mut Package, stem: &str, code: &Code) -> Program {
    let is_python = code.language == Language::Python;
    Program {
        files: package.add_code(stem, code),
        lang: match code.standard {
            _ if is_python => "PY3",
            CppStandard::Cpp17 => "CPP17",
            CppStandard::Cpp20 => "CPP20",
        },
        // Both types have testlib's statuses, but only `coci` takes a score that is not whole.
        r#type: if code.adapted { "coci" } else { "testlib" },
        // DMOJ's own flags leave out GNU's extensions.
        flags: if is_python { Vec::new() } else { vec![code.standard.flag()] },
        compiler_time_limit: COMPILER_SECONDS,
        args_format_string: TESTLIB_CALL.to_owned(),
    }
}

fn bridged(checker: Program) -> BridgedChecker {
    BridgedChecker { name: "bridged", args: checker }
}

fn add_batches(package: &mut Package, subtasks: &[Subtask], program: &Program) -> Vec<Batch> {
    let mut stems = HashMap::new();
    for (number, test) in numbered(&package.tests) {
        stems.insert(test.name.clone(), format!("tests/{number}-{}", safe(&test.name)));
    }
    let mut batches = Vec::new();
    for subtask in subtasks {
        let mut batched = Vec::new();
        for &test in &subtask.tests {
            batched.push(add_case(package, subtask, test, &stems[&test.name], program));
        }
        let dependencies = subtask.depends.iter().map(|index| index + 1).collect();
        batches.push(Batch { points: Number(subtask.points), dependencies, batched });
    }
    batches
}

fn add_case(
    package: &mut Package,
    subtask: &Subtask,
    test: &Test,
    stem: &str,
    program: &Program,
) -> Case {
    let mut test = if subtask.is_gate { test.noted(GATE) } else { test.clone() };
    let mut case = Case {
        r#in: format!("{stem}.in"),
        out: format!("{stem}.out"),
        points: (subtask.points == 0.0).then_some(NEGLIGIBLE_POINTS),
        checker: None,
    };
    // A checker could not be spared a note in the answer, but it can have arguments for one test.
    if !package.is_interactive() && !test.note.is_empty() {
        let args_format_string = format!("{TESTLIB_CALL} {}", test.note.join(" "));
        case.checker = Some(bridged(Program { args_format_string, ..program.clone() }));
        test.note.clear();
    } else if subtask.is_gate {
        case.out = format!("{stem}.{GATE}.out");
    }
    package.add_test(&test, case.r#in.clone(), case.out.clone());
    case
}

fn add_statements(package: &mut Package) -> Result<()> {
    let seconds = package.seconds();
    let memory = package.memory_mib() << 10;
    package.warn(format!(
        "DMOJ keeps limits and statements on its site: enter {seconds} s and {memory} KB there"
    ));
    for language in package.languages() {
        if let Some(statement) = package.statement(language, &[statement::Format::Markdown]) {
            let markdown = package.document(statement)?.markdown(&package.examples()?, '~');
            package.add(format!("statement.{language}.md"), markdown);
            package.add_pictures(statement, "")?;
        }
    }
    package.add_readable_statements("")
}
