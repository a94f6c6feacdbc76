//! A full Polygon package, with only the elements and values that ejudge's strict parser knows.

mod statements;

use std::path::Path;

use jurykit_problem::statement::escape_html;
use jurykit_problem::{Checker, Result, Scoring, Solution, Verdict};

use crate::export::package::{Package, number_width, numbered, possible};
use crate::export::programs::Programs;
use crate::export::subtasks::Subtask;
use crate::export::{Test, sources, standard};

pub(super) fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let subtasks = without_implied_tests(package.subtasks());
    let row = package.in_a_row(&subtasks);
    let [input, output] = package.required_files().map(attribute);
    let streams = format!(r#" input-file="{input}" output-file="{output}""#);
    let mut parts = statements::add(package, &row)?;
    parts.push(element("judging", &streams, &[add_tests(package, &subtasks, &row)]));
    let assets = add_assets(package, programs)?;
    if package.has("files/testlib.h") {
        let header = r#"<file path="files/testlib.h" type="h.g++"/>"#.to_owned();
        parts.push(element("files", "", &[element("resources", "", &[header])]));
    }
    parts.push(assets);
    if programs.scores_partly() {
        package.warn("partial scores go as the checker gives them, and importers differ in how they scale them");
    }
    let root =
        element("problem", &format!(r#" revision="1" short-name="{}""#, package.name()), &parts);
    package.add(
        "problem.xml",
        format!("<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"no\"?>\n{root}\n"),
    );
    Ok(())
}

fn element(name: &str, attributes: &str, children: &[String]) -> String {
    let lines = children.iter().flat_map(|child| child.lines());
    format!(
        "<{name}{attributes}>\n{}</{name}>",
        lines.map(|line| format!("    {line}\n")).collect::<String>()
    )
}

fn attribute(text: &str) -> String {
    escape_html(&text.replace(char::is_control, " "))
}

/// A test is in one group only, so a shared one is repeated, unless a dependency already demands it.
fn without_implied_tests(mut subtasks: Vec<Subtask>) -> Vec<Subtask> {
    for index in 0..subtasks.len() {
        let subtask = &subtasks[index];
        let implied: Vec<usize> =
            subtask.depends.iter().filter_map(|&earlier| subtasks[earlier].group).collect();
        let mut own = subtask.tests.clone();
        own.retain(|test| !test.groups.iter().any(|group| implied.contains(group)));
        if subtask.scoring == Scoring::All && !own.is_empty() {
            subtasks[index].tests = own;
        }
    }
    subtasks
}

fn add_tests(package: &mut Package, subtasks: &[Subtask], row: &[&Test]) -> String {
    let mut scores = subtasks.iter().flat_map(|subtask| {
        (0..subtask.tests.len()).map(|index| {
            // Importers add up the tests' points, even in an all-or-nothing group.
            let points =
                if subtask.scoring == Scoring::Each || index == 0 { subtask.worth() } else { 0.0 };
            format!(r#" group="{}" points="{points:?}""#, attribute(&subtask.name))
        })
    });
    let mut tests = Vec::new();
    for (index, (number, test)) in numbered(row).enumerate() {
        package.add_test(test, format!("tests/{number}"), format!("tests/{number}.a"));
        let sample = if shows(row, index) { r#" sample="true""# } else { "" };
        let (name, score) = (attribute(&test.name), scores.next().unwrap_or_default());
        tests.push(format!(r#"<test method="manual" description="{name}"{sample}{score}/>"#));
    }
    let (problem, width) = (package.problem, number_width(row.len()));
    let mut testset = vec![
        format!("<time-limit>{}</time-limit>", problem.time_limit().as_millis()),
        format!("<memory-limit>{}</memory-limit>", package.memory_mib() << 20),
        format!("<test-count>{}</test-count>", row.len()),
        format!("<input-path-pattern>tests/%0{width}d</input-path-pattern>"),
        format!("<answer-path-pattern>tests/%0{width}d.a</answer-path-pattern>"),
        element("tests", "", &tests),
    ];
    let groups: Vec<String> = subtasks.iter().map(|subtask| group(subtask, subtasks)).collect();
    testset.extend((!groups.is_empty()).then(|| element("groups", "", &groups)));
    element("testset", r#" name="tests""#, &testset)
}

/// Whether this is a sample's first place in the row.
fn shows(row: &[&Test], index: usize) -> bool {
    row[index].sample && row[..index].iter().all(|earlier| earlier.name != row[index].name)
}

fn group(subtask: &Subtask, subtasks: &[Subtask]) -> String {
    let policy = match subtask.scoring {
        Scoring::All => format!(
            r#"points="{:?}" points-policy="complete-group" feedback-policy="icpc""#,
            subtask.points
        ),
        Scoring::Each => r#"points-policy="each-test" feedback-policy="complete""#.to_owned(),
    };
    let dependency =
        |&index: &usize| format!(r#"<dependency group="{}"/>"#, attribute(&subtasks[index].name));
    let depends: Vec<String> = subtask.depends.iter().map(dependency).collect();
    let children =
        Vec::from_iter((!depends.is_empty()).then(|| element("dependencies", "", &depends)));
    element("group", &format!(r#" name="{}" {policy}"#, attribute(&subtask.name)), &children)
}

fn source(path: &str) -> String {
    let kind = match sources::extension(Path::new(path)) {
        "cpp" => "cpp.g++17",
        "c" => "c.gcc",
        "py" => "python.3",
        "java" => "java11",
        "rs" => "rust.2021",
        "kt" => "kotlin",
        other => other,
    };
    format!(r#"<source path="{}" type="{}"/>"#, attribute(path), attribute(kind))
}

fn add_assets(package: &mut Package, programs: &Programs) -> Result<String> {
    let problem = package.problem;
    let checker = programs.checker(package)?;
    let stock = match problem.checker {
        Checker::Standard(standard) if problem.interactor.is_none() => {
            standard::polygon_name(standard)
        }
        _ => None,
    };
    let name = stock.map(|name| format!(r#" name="{name}""#)).unwrap_or_default();
    let copy = format!(r#"<copy path="{}"/>"#, package.add_code("check", &checker));
    let checker = [source(&package.add_code("files/check", &checker)), copy];
    let mut assets = vec![element("checker", &format!(r#"{name} type="testlib""#), &checker)];
    if let Some(code) = programs.interactor(package)? {
        assets.push(element(
            "interactor",
            "",
            &[source(&package.add_code("files/interactor", &code))],
        ));
    }
    if programs.checks_after_interaction() {
        package.warn("p2d and DMOJ's importer drop the checker of an interactive problem");
    }
    let mut validators = Vec::new();
    for (name, code) in programs.validators(package) {
        validators.push(element(
            "validator",
            "",
            &[source(&package.add_code(&format!("files/{name}"), &code))],
        ));
    }
    assets.extend((!validators.is_empty()).then(|| element("validators", "", &validators)));
    let mut solutions = Vec::new();
    for solution in package.solutions() {
        let Some(tag) = tag(package, solution) else {
            package.warn(format!(
                "solution {} is left out: Polygon has no tag for `{}`",
                solution.name, solution.expect
            ));
            continue;
        };
        let path = package.add_solution("solutions", solution, None)?;
        solutions.push(element("solution", &format!(r#" tag="{tag}""#), &[source(&path)]));
    }
    assets.push(element("solutions", "", &solutions));
    Ok(element("assets", "", &assets))
}

fn tag(package: &Package, solution: &Solution) -> Option<&'static str> {
    use Verdict::*;
    Some(match possible(solution).verdicts().collect::<Vec<_>>()[..] {
        [AC] if package.problem.reference.as_ref() == Some(&solution.source) => "main",
        [AC] => "accepted",
        [WA] | [WA, PE] => "wrong-answer",
        [PE] => "presentation-error",
        [TLE] => "time-limit-exceeded",
        [MLE] => "memory-limit-exceeded",
        [AC, TLE] => "time-limit-exceeded-or-accepted",
        [TLE, MLE] => "time-limit-exceeded-or-memory-limit-exceeded",
        [AC, ..] | [.., CE] => return None,
        _ => "rejected",
    })
}
