//! A CMS task folder, in the `italy_yaml` layout.

use std::collections::HashMap;

use jurykit_checkers::{Standard, Testlib};
use jurykit_problem::{Checker, Result, Task};
use serde::Serialize;

use crate::export::capabilities::{Capabilities, Expectations, JudgeProtocol, Layout, NamedFiles};
use crate::export::format::Format;
use crate::export::names::{self, on_one_line};
use crate::export::package::Package;
use crate::export::programs::Programs;
use crate::export::subtasks::all_or_nothing;
use crate::export::yaml::Number;

pub(super) const FORMAT: Format = Format {
    judge: Capabilities {
        name: "cms",
        layout: Layout::InNamedFolder,
        protocol: JudgeProtocol::Cms,
        builds_programs: false,
        takes_binaries: true,
        adapts_python: true,
        replaces_testlib: false,
        runs_as_is: |_| false,
        checks_after_interaction: false,
        lets_programs_write: true,
        reads_testlib_points: false,
        score_file: "score.txt",
        has_output_limit: false,
        named_files: NamedFiles::InsteadOfStreams,
        expectations: Expectations::VerdictAndScore,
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
    public_testcases: String,
    token_mode: &'a str,
    score_mode: &'a str,
    score_precision: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    user_io: Option<&'a str>,
    score_type: &'a str,
    score_type_parameters: Vec<(Number, String)>,
}

fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let problem = package.problem;
    add_judging_program(package, programs)?;
    let mut samples = Vec::new();
    for (index, test) in package.tests.clone().into_iter().enumerate() {
        package.add_test(
            test,
            format!("input/input{index}.txt"),
            format!("output/output{index}.txt"),
        );
        if test.sample {
            samples.push(index.to_string());
        }
    }
    let language = package.languages().first().copied().unwrap_or("en");
    if let Some(pdf) = package.pdf(language)? {
        package.add("statement/statement.pdf", pdf);
    }
    // Its loader knows other languages' statements by a short list of names; attachments take any.
    package.add_readable_statements("att/")?;
    let files = package.required_files();
    let task = TaskYaml {
        name: names::of_problem(problem),
        title: on_one_line(problem.title(language)),
        primary_language: language,
        time_limit: Number(package.seconds()),
        memory_limit: package.memory_mib(),
        infile: files.input.unwrap_or_default(),
        outfile: files.output.unwrap_or_default(),
        n_input: package.tests.len(),
        public_testcases: samples.join(","),
        token_mode: "disabled",
        score_mode: "max_subtask",
        score_precision: 2,
        user_io: package.is_interactive().then_some("std_io"),
        score_type: "GroupMin",
        score_type_parameters: subtask_patterns(package),
    };
    package.add_yaml("task.yaml", &task)?;
    programs.add_validators(package);
    package.add_listed_solutions()
}

fn add_judging_program(package: &mut Package, programs: &Programs) -> Result<()> {
    let compares_as_cms_does = matches!(
        package.problem.task,
        Task::Batch { checker: Checker::Standard(Standard::Testlib(Testlib::Lcmp)) }
    );
    if let Some(code) = programs.interactor(package)? {
        package.add_code("check/manager", &code);
        if package.largest_answer() > 0 {
            package.warn("CMS gives an interactor no answer file: it must need only the input");
        }
    } else if !compares_as_cms_does {
        let code = programs.checker(package)?;
        package.add_code("check/checker", &code);
    }
    Ok(())
}

/// Each subtask's points, and a pattern for its tests' names. Patterns, unlike the counts in
/// `gen/GEN`, let subtasks share tests, and so depend on each other.
fn subtask_patterns(package: &mut Package) -> Vec<(Number, String)> {
    let subtasks = all_or_nothing(&package.subtasks_or_whole());
    let indexes: HashMap<&String, usize> =
        package.tests.iter().map(|test| &test.name).zip(0..).collect();
    let mut patterns = Vec::new();
    for subtask in &subtasks {
        let tests = subtask.with_dependencies(&subtasks);
        let names: Vec<String> =
            tests.iter().map(|test| format!("{:03}", indexes[&test.name])).collect();
        patterns.push((Number(subtask.points), format!("^({})$", names.join("|"))));
    }
    patterns
}
