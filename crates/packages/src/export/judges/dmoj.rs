//! A DMOJ problem folder.

use std::collections::HashMap;

use jurykit_problem::Result;
use jurykit_problem::statement::Format;

use crate::export::package::{Package, numbered, safe};
use crate::export::programs::{Language, Programs};
use crate::export::subtasks::all_or_nothing;

pub(super) fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    programs.refuse_checker_after_interaction()?;
    // DMOJ's own checkers all treat line breaks otherwise than ours do.
    let (name, code) = match programs.interactor(package)? {
        Some(code) => ("interactor", code),
        None => ("checker", programs.checker(package)?),
    };
    let language = if code.language == Language::Python { "PY3" } else { "CPP17" };
    let program = format!(
        "files: {}, lang: {language}, type: testlib, compiler_time_limit: 120",
        package.add_code(name, &code)
    );
    let checker = |more: &str| format!("checker: {{name: bridged, args: {{{program}{more}}}}}");
    let mut yaml = vec![
        if name == "checker" { checker("") } else { format!("interactive: {{{program}}}") },
        format!("output_limit_length: {}", package.problem.output_limit),
        "test_cases:".to_owned(),
    ];
    // Only the adapter of a checker can be told a batch's points, and only testlib's scores reach it.
    let scales =
        programs.scores_partly() && code.adapted && name == "checker" && programs.speaks_testlib();
    if programs.scores_partly() {
        package.warn(if scales {
            "DMOJ takes whole points only, so partial scores are rounded down"
        } else {
            "DMOJ keeps partial scores only from a C++ checker with testlib's protocol; check that this problem gives none"
        });
    }
    let mut cases = HashMap::new();
    for (number, test) in numbered(&package.tests.clone()) {
        let stem = format!("tests/{number}-{}", safe(&test.name));
        package.add_test(test, format!("{stem}.in"), format!("{stem}.out"));
        cases.insert(test.name.clone(), format!("  - {{in: {stem}.in, out: {stem}.out}}"));
    }
    // Even the samples are a batch: a failed test of no points outside one would end the judging.
    for batch in all_or_nothing(&package.subtasks_or_whole()) {
        yaml.push(format!("- points: {}  # {}", batch.points, safe(&batch.name)));
        if !batch.depends.is_empty() {
            yaml.push(format!(
                "  dependencies: {:?}",
                batch.depends.iter().map(|index| index + 1).collect::<Vec<_>>()
            ));
        }
        if scales {
            let call = "{input_file} {output_file} {answer_file}";
            yaml.push(format!(
                "  {}",
                checker(&format!(", args_format_string: \"{call} worth={}\"", batch.points))
            ));
        }
        yaml.push("  batched:".to_owned());
        yaml.extend(batch.tests.iter().map(|test| cases[&test.name].clone()));
    }
    package.add_lines("init.yml", &yaml);
    let (seconds, memory) = (package.seconds(), package.memory_mib() << 10);
    package.warn(format!(
        "DMOJ keeps limits and statements on its site: enter {seconds} s and {memory} KB there"
    ));
    for language in package.languages() {
        if let Some(statement) = package.statement(language, &[Format::Markdown]) {
            let markdown = package.document(statement)?.markdown_with_maths_in('~');
            package.add(format!("statement.{language}.md"), markdown);
            package.add_pictures(statement, "")?;
        }
    }
    package.add_readable_statements("")?;
    programs.add_validators(package);
    package.add_listed_solutions()
}
