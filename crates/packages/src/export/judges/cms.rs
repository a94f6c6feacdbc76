//! A CMS task folder, in the `italy_yaml` layout.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};

use jurykit_checkers::{Standard, Testlib};
use jurykit_problem::{Error, Result};
use serde::Serialize;

use crate::export::adapter::GATE;
use crate::export::capabilities::{
    Capabilities, GraderForm, JudgeProtocol, Layout, NamedFiles, OutputOnly, Passes,
};
use crate::export::folders::SourceFile;
use crate::export::format::Format;
use crate::export::graders::FittedGrader;
use crate::export::names::{self, on_one_line};
use crate::export::package::{Package, Test};
use crate::export::programs::Programs;
use crate::export::subtasks::{Subtask, all_or_nothing, with_gates};
use crate::export::yaml::Number;

pub(super) const FORMAT: Format = Format {
    judge: Capabilities {
        name: "cms",
        layout: Layout::InNamedFolder,
        protocol: JudgeProtocol::Cms,
        builds_programs: false,
        checks_after_interaction: false,
        confines_interactor: true,
        has_output_limit: false,
        named_files: NamedFiles::InsteadOfStreams,
        graders: GraderForm::OneSource,
        // Its processes could pass messages, but it adds up their times for the limit.
        passes: Passes::Unsupported,
        output_only: OutputOnly::InputsHandedOutByJudge,
        ..Capabilities::USUAL
    },
    fill,
};

#[derive(Serialize)]
struct TaskYaml<'a> {
    name: String,
    title: String,
    primary_language: &'a str,
    time_limit: Number,
    memory_limit: u64,
    /// Empty for the standard stream.
    infile: &'a str,
    outfile: &'a str,
    n_input: usize,
    /// Contestants learn the outcomes of these, but never their data.
    public_testcases: &'a str,
    token_mode: &'a str,
    score_mode: &'a str,
    score_precision: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    user_io: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    output_only: bool,
    score_type: &'a str,
    score_type_parameters: Vec<(Number, String)>,
}

fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let problem = package.problem;
    add_judging_program(package, programs)?;
    for grader in package.graders.clone() {
        add_grader(package, &grader)?;
    }
    let mut subtasks = with_gates(&package.subtasks_or_whole(), |_| programs.scores.may_be_partial);
    if package.is_output_only() {
        fit_to_outputs(package, &mut subtasks)?;
    }
    let subtasks = all_or_nothing(&subtasks);
    let numbers = add_tests(package, &subtasks);
    let language = package.languages().first().copied().unwrap_or("en");
    if let Some(pdf) = package.pdf(language)? {
        package.add("statement/statement.pdf", pdf);
    } else {
        package.warn("with no PDF, CMS imports the task only by `cmsImportTask --no-statement`");
    }
    // Its loader knows other languages' statements by a short list of names; attachments take any.
    package.add_readable_statements("att/")?;
    package.add_flat_attachments("att", &[])?;
    let files = package.required_files();
    let task = TaskYaml {
        name: names::of_problem(problem),
        title: on_one_line(problem.title(language)),
        primary_language: language,
        time_limit: Number(package.seconds()),
        memory_limit: package.memory_mib(),
        infile: files.input.unwrap_or_default(),
        outfile: files.output.unwrap_or_default(),
        n_input: numbers.len(),
        public_testcases: "all",
        token_mode: "disabled",
        score_mode: "max_subtask",
        score_precision: 2,
        user_io: package.is_interactive().then_some("std_io"),
        output_only: package.is_output_only(),
        score_type: "GroupMin",
        score_type_parameters: subtask_patterns(&subtasks, &numbers),
    };
    package.add_yaml("task.yaml", &task)?;
    programs.add_validators(package);
    package.add_listed_solutions()
}

/// All languages share one folder, and so their headers.
fn add_grader(package: &mut Package, grader: &FittedGrader) -> Result<()> {
    let mut all_files = package.graders.iter().flat_map(|grader| &grader.files);
    let clashes = |file: &&SourceFile| {
        grader.files.iter().any(|own| own.name == file.name && own.text != file.text)
    };
    if let Some(file) = all_files.find(clashes) {
        let why = format!("two graders have different files named {}", file.name);
        let help = "CMS has one folder for all languages: share the file, or rename one";
        return Err(Error::new(&package.problem.folder, why).help(help.to_owned()));
    }
    package.add_files("sol", &grader.files);
    Ok(())
}

/// Contestants must need to send no more outputs than jurykit asks for.
fn fit_to_outputs(package: &Package, subtasks: &mut [Subtask]) -> Result<()> {
    if subtasks.iter().any(|subtask| subtask.is_gate) {
        let why = "with partial scores, CMS would ask twice for the outputs of a group \
                   that another depends on";
        let help = "drop `depends`, or use the icpc or the plain format".to_owned();
        return Err(Error::new(&package.problem.folder, why).help(help));
    }
    if package.problem.groups.is_empty() && package.tests.iter().any(|test| !test.sample) {
        subtasks[0].tests.retain(|test| !test.sample);
    }
    Ok(())
}

fn add_judging_program(package: &mut Package, programs: &Programs) -> Result<()> {
    let compares_as_cms_does =
        programs.standard_checker() == Some(Standard::Testlib(Testlib::Lcmp));
    if let Some(code) = programs.interactor(package)? {
        package.add_code("check/manager", &code);
        package.add(
            "sol/README.txt",
            "CMS cannot load an interactive task without this folder.\n".to_owned(),
        );
        if package.largest_answer() > 0 {
            package.warn("CMS gives an interactor no answer file: it must need only the input");
        }
    } else if !compares_as_cms_does {
        let code = programs.checker(package)?;
        package.add_code("check/checker", &code);
    }
    Ok(())
}

/// One of CMS's tests: a test of ours, or its copy for a gate.
#[derive(PartialEq, Eq, Hash)]
struct Testcase<'a> {
    name: &'a str,
    is_gate: bool,
}

/// Adds every test, and then the copies for gates. Returns the number of each.
fn add_tests<'a>(
    package: &mut Package<'a>,
    subtasks: &[Subtask<'a>],
) -> HashMap<Testcase<'a>, usize> {
    let originals = package.tests.iter().map(|&test| (test, false));
    let gates = subtasks.iter().filter(|subtask| subtask.is_gate);
    let copies = gates.flat_map(|gate| &gate.tests).map(|&test| (test, true));
    let mut numbers = HashMap::new();
    for (test, is_gate) in Vec::from_iter(originals.chain(copies)) {
        let number = numbers.len();
        if let Entry::Vacant(entry) = numbers.entry(Testcase { name: &test.name, is_gate }) {
            entry.insert(number);
            let test = if is_gate { &test.noted(GATE) } else { test };
            let input = format!("input/input{number}.txt");
            package.add_test(test, input, format!("output/output{number}.txt"));
        }
    }
    numbers
}

/// Each subtask's points, and a pattern for its tests' names. Patterns, unlike the counts in
/// `gen/GEN`, let subtasks share tests, and so depend on each other.
fn subtask_patterns(
    subtasks: &[Subtask],
    numbers: &HashMap<Testcase, usize>,
) -> Vec<(Number, String)> {
    let mut patterns = Vec::new();
    for subtask in subtasks.iter().filter(|subtask| !subtask.is_gate) {
        let mut needed = BTreeSet::new();
        for part in subtask.depends.iter().map(|&index| &subtasks[index]).chain([subtask]) {
            let testcase =
                |test: &&Test| numbers[&Testcase { name: &test.name, is_gate: part.is_gate }];
            needed.extend(part.tests.iter().map(testcase));
        }
        let names: Vec<String> = needed.iter().map(|number| format!("{number:03}")).collect();
        patterns.push((Number(subtask.points), format!("^({})$", names.join("|"))));
    }
    patterns
}
