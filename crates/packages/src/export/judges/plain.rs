//! Numbered tests and programs with testlib's protocol, for a judge that is set up by hand.

use jurykit_problem::units::{show_bytes, show_time};
use jurykit_problem::{Group, Problem, Protocol, Result, Scoring};

use crate::export::capabilities::{
    Capabilities, GraderForm, NamedFiles, OutputOnly, Passes, SolutionForm,
};
use crate::export::code::{Code, Language, Role};
use crate::export::compiler::CppStandard;
use crate::export::format::Format;
use crate::export::graders::FittedGrader;
use crate::export::names::{numbered, on_one_line};
use crate::export::package::{Package, Test, passes_of};
use crate::export::programs::Programs;
use crate::export::scores::Evidence;

pub(super) const FORMAT: Format = Format {
    judge: Capabilities {
        name: "plain",
        // The adapter turns every kind of score into a share, but would hide Python inside C++.
        runs_as_is: |program| {
            program.role == Role::Validator
                || program.language == Language::Python
                || program.scores != Evidence::Clear
        },
        defaults_to_cpp17: true,
        reads_testlib_points: true,
        scores_without_groups: true,
        named_files: NamedFiles::BesideStreams,
        graders: GraderForm::Described,
        passes: Passes::Described,
        output_only: OutputOnly::InputsAttached,
        solution_form: SolutionForm::FileOrFolder,
        ..Capabilities::USUAL
    },
    fill,
};

fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let problem = package.problem;
    let mut notes = describe_limits(problem);
    notes.extend(add_programs(package, programs)?);
    notes.extend(describe_passes(problem));
    notes.extend(add_graders(package));
    if package.is_output_only() {
        notes.push("output only: yes".to_owned());
    }
    for group in &problem.groups {
        notes.push(describe_group(problem, group));
    }
    let tests = package.tests.clone();
    package.add_numbered_tests(&tests);
    for (number, test) in numbered(&tests) {
        notes.push(format!("test {number}: {}", describe_test(problem, test)));
        if let Some(interaction) = &test.interaction {
            package.add(format!("examples/{number}.interaction"), interaction.to_string());
        }
    }
    package.add_lines("README.txt", &notes);
    let what = if problem.groups.is_empty() { "limits" } else { "limits and groups" };
    package.warn(format!("the format has no settings: enter the {what} from README.txt by hand"));
    package.add_readable_statements("")?;
    package.add_attachments("attachments")?;
    package.add_listed_solutions()
}

/// The first lines of `README.txt`.
fn describe_limits(problem: &Problem) -> Vec<String> {
    let or_file =
        |name: &Option<String>| name.as_ref().map(|name| format!(" or {name}")).unwrap_or_default();
    vec![
        on_one_line(problem.title("en")),
        format!("time limit: {}", show_time(problem.time_limit())),
        format!("memory limit: {}", show_bytes(problem.memory_limit)),
        format!("output limit: {}", show_bytes(problem.output_limit)),
        format!("input: stdin{}", or_file(&problem.input_file)),
        format!("output: stdout{}", or_file(&problem.output_file)),
    ]
}

/// Adds the checker, the interactor and the validators, and returns the lines about them.
fn add_programs(package: &mut Package, programs: &Programs) -> Result<Vec<String>> {
    let task = &package.problem.task;
    // An interactor that judges passes has no adapter, so it leaves no score for a checker.
    let needs_checker = passes_of(package.problem).is_none() || task.checker_program().is_some();
    let checker = if needs_checker { Some(programs.checker(package)?) } else { None };
    let checker_path = checker.as_ref().map(|code| add_program(package, "check", code));
    let mut lines = vec![format!("checker: {}", checker_path.as_deref().unwrap_or("none"))];
    let interactor = programs.interactor(package)?;
    if let Some(code) = &interactor {
        lines.push(format!("interactor: {}", add_program(package, "interactor", code)));
    }
    // The adapter's scores are out of 1, so only a program without it has a scale to state.
    if let Some((program, code)) =
        task.checker_program().zip(checker).or(task.interactor().zip(interactor))
        && !code.adapted
        && program.full_score != 1.0
    {
        lines.push(format!("full score: {}", program.full_score));
    }
    for (name, code) in programs.validators(package) {
        lines.push(format!("validator: {}", add_program(package, &name, &code)));
    }
    Ok(lines)
}

fn add_program(package: &mut Package, stem: &str, code: &Code) -> String {
    let path = package.add_code(stem, code);
    if code.standard == CppStandard::Cpp20 {
        package.warn(format!("{path} needs C++20: choose such a compiler on the judge"));
    }
    path
}

/// Adds the graders, and returns a line about each.
fn add_graders(package: &mut Package) -> Vec<String> {
    let mut lines = Vec::new();
    for FittedGrader { language, solution_name, files } in package.graders.clone() {
        let paths = package.add_files(&format!("graders/{language}"), &files).join(", ");
        lines
            .push(format!("grader for {language}: {paths}; the solution is named {solution_name}"));
    }
    lines
}

/// The programs that judge passes go as they are, so their protocols must be told.
fn describe_passes(problem: &Problem) -> Vec<String> {
    let Some(passes) = passes_of(problem) else {
        return Vec::new();
    };
    let mut lines = vec![format!("passes: {passes}")];
    let task = &problem.task;
    for (role, program) in [("checker", task.checker_program()), ("interactor", task.interactor())]
    {
        match program.map(|program| program.protocol) {
            Some(Protocol::Kattis) => lines.push(format!("{role} protocol: kattis")),
            Some(Protocol::Cms) => lines.push(format!("{role} protocol: cms")),
            Some(Protocol::Testlib) | None => {}
        }
    }
    if task.interactor().is_some_and(|interactor| interactor.first_pass_only) {
        lines.push("interactive passes: only the first".to_owned());
    }
    lines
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
