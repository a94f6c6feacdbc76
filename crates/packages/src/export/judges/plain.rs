//! Numbered tests and programs with testlib's protocol, for a judge that is set up by hand.

use jurykit_checkers::Protocol;
use jurykit_problem::units::{show_bytes, show_time};
use jurykit_problem::{Group, Problem, Result, Scoring};

use crate::export::capabilities::{Capabilities, Expectations, JudgeProtocol, Layout, NamedFiles};
use crate::export::format::Format;
use crate::export::names::numbered;
use crate::export::package::{Package, Test};
use crate::export::programs::Programs;

pub(super) const FORMAT: Format = Format {
    judge: Capabilities {
        name: "plain",
        layout: Layout::Flat,
        protocol: JudgeProtocol::Testlib,
        builds_programs: true,
        takes_binaries: true,
        adapts_python: true,
        replaces_testlib: false,
        runs_as_is: |_| true,
        checks_after_interaction: true,
        lets_programs_write: true,
        reads_testlib_points: true,
        score_file: "score.txt",
        has_output_limit: true,
        named_files: NamedFiles::BesideStreams,
        expectations: Expectations::VerdictAndScore,
    },
    fill,
};

fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let problem = package.problem;
    let checker = programs.checker(package)?;
    let or_file =
        |name: &Option<String>| name.as_ref().map(|name| format!(" or {name}")).unwrap_or_default();
    let mut notes = vec![
        problem.title("en").to_owned(),
        format!("time limit: {}", show_time(problem.time_limit())),
        format!("memory limit: {}", show_bytes(problem.memory_limit)),
        format!("output limit: {}", show_bytes(problem.output_limit)),
        format!("input: stdin{}", or_file(&problem.input_file)),
        format!("output: stdout{}", or_file(&problem.output_file)),
        format!("checker: {}", package.add_code("check", &checker)),
    ];
    if let Some(code) = programs.interactor(package)? {
        notes.push(format!("interactor: {}", package.add_code("interactor", &code)));
    }
    if let Some(full_score) = unscaled_full_score(problem) {
        notes.push(format!("full score: {full_score}"));
    }
    for path in programs.add_validators(package) {
        notes.push(format!("validator: {path}"));
    }
    for group in &problem.groups {
        notes.push(describe_group(problem, group));
    }
    for (number, test) in numbered(&package.tests.clone()) {
        package.add_test(test, format!("tests/{number}"), format!("tests/{number}.a"));
        notes.push(format!("test {number}: {}", describe_test(problem, test)));
    }
    package.add_lines("README.txt", &notes);
    let what = if problem.groups.is_empty() { "limits" } else { "limits and groups" };
    package.warn(format!("the format has no settings: enter the {what} from README.txt by hand"));
    package.add_readable_statements("")?;
    package.add_listed_solutions()
}

/// The score that means full marks, if it is not 1 and no adapter scales it.
fn unscaled_full_score(problem: &Problem) -> Option<f64> {
    let program = problem.task.checker_program().or(problem.task.interactor())?;
    let goes_as_it_is = program.protocol == Protocol::Testlib && program.args.is_empty();
    if goes_as_it_is && program.full_score != 1.0 { Some(program.full_score) } else { None }
}

fn describe_group(problem: &Problem, group: &Group) -> String {
    let scoring = match group.scoring {
        Scoring::All => "all or nothing",
        Scoring::Each => "shared among its tests",
    };
    let mut line = format!("group {}: {} points, {scoring}", group.name, group.points);
    for &index in &group.depends {
        line += &format!(", needs {}", problem.groups[index].name);
    }
    line
}

fn describe_test(problem: &Problem, test: &Test) -> String {
    let mut line = test.name.clone();
    if test.sample {
        line += ", sample";
    }
    for &index in &test.groups {
        line += &format!(", group {}", problem.groups[index].name);
    }
    line
}
