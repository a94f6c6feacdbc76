//! Numbered tests and programs with testlib's protocol, for a judge that is set up by hand.

use jurykit_checkers::Protocol;
use jurykit_problem::units::{show_bytes, show_time};
use jurykit_problem::{Checker, Result, Scoring};

use crate::export::package::{Package, numbered};
use crate::export::programs::Programs;

pub(super) fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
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
    let own = if let Checker::Program(checker) = &problem.checker { Some(checker) } else { None };
    let scale = own.or(problem.interactor.as_ref()).filter(|program| {
        program.full_score != 1.0
            && program.protocol == Protocol::Testlib
            && program.args.is_empty()
    });
    notes.extend(scale.map(|program| format!("full score: {}", program.full_score)));
    notes.extend(programs.add_validators(package).iter().map(|path| format!("validator: {path}")));
    for group in &problem.groups {
        let scoring =
            if group.scoring == Scoring::All { "all or nothing" } else { "shared among its tests" };
        let depends: String = group
            .depends
            .iter()
            .map(|&index| format!(", needs {}", problem.groups[index].name))
            .collect();
        notes.push(format!("group {}: {} points, {scoring}{depends}", group.name, group.points));
    }
    for (number, test) in numbered(&package.tests.clone()) {
        package.add_test(test, format!("tests/{number}"), format!("tests/{number}.a"));
        let groups: String = test
            .groups
            .iter()
            .map(|&index| format!(", group {}", problem.groups[index].name))
            .collect();
        notes.push(format!(
            "test {number}: {}{}{groups}",
            test.name,
            if test.sample { ", sample" } else { "" }
        ));
    }
    package.add_lines("README.txt", &notes);
    let what = if problem.groups.is_empty() { "limits" } else { "limits and groups" };
    package.warn(format!("the format has no settings: enter the {what} from README.txt by hand"));
    package.add_readable_statements("")?;
    package.add_listed_solutions()
}
