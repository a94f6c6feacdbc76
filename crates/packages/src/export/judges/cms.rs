//! A CMS task folder, in the `italy_yaml` layout.

use std::collections::HashMap;

use jurykit_checkers::{Standard, Testlib};
use jurykit_problem::{Checker, Result};

use crate::export::package::{Package, quoted};
use crate::export::programs::Programs;
use crate::export::subtasks::all_or_nothing;

pub(super) fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let problem = package.problem;
    programs.refuse_checker_after_interaction()?;
    if let Some(code) = programs.interactor(package)? {
        package.add_code("check/manager", &code);
        if package.largest_answer() > 0 {
            package.warn("CMS gives an interactor no answer file: it must need only the input");
        }
    } else if !matches!(problem.checker, Checker::Standard(Standard::Testlib(Testlib::Lcmp))) {
        let code = programs.checker(package)?;
        package.add_code("check/checker", &code);
    }
    let (mut codenames, mut public) = (HashMap::new(), Vec::new());
    for (index, test) in package.tests.clone().into_iter().enumerate() {
        package.add_test(
            test,
            format!("input/input{index}.txt"),
            format!("output/output{index}.txt"),
        );
        codenames.insert(&test.name, format!("{index:03}"));
        public.extend(test.sample.then(|| index.to_string()));
    }
    let languages = package.languages();
    let language = languages.first().copied().unwrap_or("en");
    if let Some(pdf) = package.pdf(language)? {
        package.add("statement/statement.pdf", pdf);
    }
    // Its loader knows other languages' statements by a short list of names; attachments take any.
    package.add_readable_statements("att/")?;
    let [input, output] = package.required_files().map(quoted);
    let mut yaml = vec![
        format!("name: {}\ntitle: {}", quoted(&package.name()), quoted(problem.title(language))),
        format!("primary_language: {}", quoted(language)),
        format!("time_limit: {}\nmemory_limit: {}", package.seconds(), package.memory_mib()),
        format!("infile: {input}\noutfile: {output}"),
        format!("n_input: {}\npublic_testcases: \"{}\"", package.tests.len(), public.join(",")),
        "token_mode: disabled\nscore_mode: max_subtask\nscore_precision: 2".to_owned(),
    ];
    yaml.extend(problem.interactor.as_ref().map(|_| "user_io: std_io".to_owned()));
    // Patterns, unlike the counts in gen/GEN, let subtasks share tests, and so depend on each other.
    yaml.push("score_type: GroupMin\nscore_type_parameters:".to_owned());
    let subtasks = all_or_nothing(&package.subtasks_or_whole());
    for subtask in &subtasks {
        let tests = subtask.with_dependencies(&subtasks);
        let names: Vec<&str> = tests.iter().map(|test| &*codenames[&test.name]).collect();
        yaml.push(format!("- [{}, \"^({})$\"]", subtask.points, names.join("|")));
    }
    package.add_lines("task.yaml", &yaml);
    programs.add_validators(package);
    package.add_listed_solutions()
}
