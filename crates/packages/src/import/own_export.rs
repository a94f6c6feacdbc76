//! Recognises what jurykit's own exports put into a package, so that a problem comes back as it was.

use jurykit_checkers::Standard;
use jurykit_problem::Result;
use jurykit_results::Expectation;

use super::content::Content;
use super::draft::{Checker, Draft, Solution};
use super::package::{Package, join, name};
use super::verdicts::Expected;
use crate::export::standard;

/// The first line of the C++ that starts a program in another language.
const LAUNCHER_MARK: &str = "// Runs a program that is not in C++, and ends as it does.";
/// How the first line of the adapter starts.
pub(super) const ADAPTER_MARK: &str = "// The adapter. It makes the program below";
/// Lists the solutions, in lines such as `slow.py: TLE, 30 points`.
const SOLUTION_LIST: &str = "solutions/expected.txt";

/// The standard checker that an export wrote out in C++ as this source, if there is such a checker.
pub(super) fn standard_checker(package: &Package, source: &str) -> Option<Standard> {
    let text = package.skim(source);
    let name = text.lines().find_map(|line| line.strip_prefix(standard::MARK))?;
    let standard = name.trim().parse().ok()?;
    package.dismiss(source);
    Some(standard)
}

/// The language of a file that is named as an exported statement is.
pub(super) fn statement_language(path: &str) -> Option<&str> {
    match name(path).split('.').collect::<Vec<_>>()[..] {
        ["statement", language, "html" | "pdf"] => Some(language),
        _ => None,
    }
}

/// Reports a checker or an interactor that an export has wrapped in a launcher.
pub(super) fn report_launchers(draft: &mut Draft) {
    let checker = match &draft.checker {
        Checker::Program(program) => Some(program),
        Checker::Standard(_) => None,
    };
    for program in checker.into_iter().chain(&draft.interactor) {
        if let Some(Content::Copy(path)) = draft.content_at(&program.source).cloned()
            && draft.package.skim(&path).contains(LAUNCHER_MARK)
        {
            let why = "this C++ starts another program that is packed inside it, which jurykit \
                       allows only with `--no-sandbox`";
            draft.report.lose(&path, why);
        }
    }
}

pub(super) fn read_listed_solutions(draft: &mut Draft) -> Result<()> {
    let package = draft.package;
    if !package.has(SOLUTION_LIST) {
        return Ok(());
    }
    let text = package.text(SOLUTION_LIST)?;
    for (name, facts) in text.lines().filter_map(|line| line.split_once(": ")) {
        let (verdicts, score) = facts.split_once(", ").unwrap_or((facts, ""));
        let expectation: Expectation =
            verdicts.parse().map_err(|error| package.error(SOLUTION_LIST, error))?;
        let expected = Expected::one_of(&Vec::from_iter(expectation.verdicts()));
        let source = copy_file_or_folder(draft, &join("solutions", name))?;
        let score = score.trim_end_matches(" points").parse().ok();
        draft.solutions.push(Solution { score, ..Solution::new(source, expected) });
    }
    draft.choose_reference();
    Ok(())
}

/// Copies a solution to the same place in the problem, and returns its new path.
fn copy_file_or_folder(draft: &mut Draft, path: &str) -> Result<String> {
    if !draft.package.has_folder(path) {
        return draft.copy_as(path, path);
    }
    for file in draft.package.below(path) {
        draft.copy_as(file, file)?;
    }
    Ok(path.to_owned())
}
