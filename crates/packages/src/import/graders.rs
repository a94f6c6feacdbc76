//! Function graders: the files that a judge builds into each solution.

use std::collections::BTreeMap;

use jurykit_problem::Result;

use super::draft::{Draft, Grader};
use super::package::{join, name, parent, stem_and_extension};
use super::sources::{imports, is_header, named, only_one_with_main};

/// The usual names of the source where a grader starts.
const ENTRY_NAMES: [&str; 5] = ["__main__", "main", "Main", "grader", "stub"];

/// Makes a grader for each language that has sources among `paths`, and no grader yet. Returns the
/// paths that are neither sources nor headers.
///
/// A grader looks for the solution under the first of `solution_names` that it imports, or else
/// under the very first.
pub(super) fn add<'p>(
    draft: &mut Draft,
    paths: &[&'p str],
    solution_names: &[&str],
) -> Result<Vec<&'p str>> {
    let mut by_language: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    let mut headers = Vec::new();
    let mut others = Vec::new();
    for &path in paths {
        match draft.language_of(path) {
            Some(language) => by_language.entry(language.to_owned()).or_default().push(path),
            None if is_header(path) => headers.push(path),
            None => others.push(path),
        }
    }
    if !headers.is_empty() && !by_language.contains_key("c") {
        by_language.entry("cpp".to_owned()).or_default();
    }
    for (language, sources) in by_language {
        if draft.graders.contains_key(&language) {
            continue;
        }
        let headers = if is_c_family(&language) { &headers[..] } else { &[] };
        if let Some(grader) = of_language(draft, &language, &sources, headers, solution_names)? {
            draft.graders.insert(language, grader);
        }
    }
    Ok(others)
}

fn is_c_family(language: &str) -> bool {
    ["c", "cpp"].contains(&language)
}

fn of_language(
    draft: &mut Draft,
    language: &str,
    sources: &[&str],
    headers: &[&str],
    solution_names: &[&str],
) -> Result<Option<Grader>> {
    let package = draft.package;
    let is_own = |name: &str| sources.iter().any(|source| stem_and_extension(source).0 == name);
    let free_names: Vec<&str> = solution_names.iter().copied().filter(|it| !is_own(it)).collect();
    let imported_by = |source: &str| {
        let text = package.skim(source);
        free_names.iter().copied().find(|name| imports(&text, name))
    };
    let entry = named(sources, &ENTRY_NAMES)
        .or_else(|| only_one_with_main(package, sources))
        .or_else(|| sources.iter().copied().find(|source| imported_by(source).is_some()));
    let imported = entry.into_iter().chain(sources.iter().copied()).find_map(imported_by);

    // In C, C++ and Java either side may have `main`. Elsewhere the grader must start the program.
    let may_be_library = is_c_family(language) || language == "java";
    // Where the judge fixes the solution's name, it need not be found in the grader's text.
    let is_name_guessed = solution_names.len() > 1;
    let must_import = is_name_guessed && ["python", "rust", "javascript"].contains(&language);
    let calls_solution = entry.is_some() && (imported.is_some() || !must_import);
    if !calls_solution && !may_be_library {
        let why = "a grader in its language starts the program and calls the solution, and this \
                   does not seem to";
        sources.iter().for_each(|source| draft.report.lose(source, why));
        return Ok(None);
    }

    let rest = sources.iter().chain(headers).copied().filter(|path| Some(*path) != entry);
    let paths: Vec<&str> = entry.into_iter().chain(rest).collect();
    let top = join(parent(paths[0]), "");
    let mut files = Vec::new();
    for path in paths {
        let relative = path.strip_prefix(&top).unwrap_or(name(path));
        files.push(draft.copy_as(path, &format!("graders/{language}/{relative}"))?);
    }
    let solution_name = imported.or(free_names.first().copied()).unwrap_or("submission");
    Ok(Some(Grader::new(files, solution_name)))
}

/// Reports files that a judge puts beside a solution, and that are no part of its build.
pub(super) fn report_data_files(draft: &mut Draft, paths: &[&str]) {
    for path in paths {
        draft.package.dismiss(path);
        let why = "it is put beside each solution, and here only sources and headers can be";
        draft.report.lose(path, why);
    }
}

/// Ties the graders to the attachments and the solutions, once all have been read.
pub(super) fn finish(draft: &mut Draft) {
    if draft.graders.is_empty() {
        return;
    }
    let paths: Vec<String> = draft.files().map(|(path, _)| path).collect();
    for grader in draft.graders.values_mut() {
        grader.public = public_copies(&grader.files, &paths).unwrap_or_default();
    }
    leave_out_solutions_with_no_grader(draft, &paths);
}

/// The attachments that have the names of all these files, if one folder holds them.
fn public_copies(files: &[String], paths: &[String]) -> Option<Vec<String>> {
    let attachments = paths.iter().filter(|path| path.starts_with("attachments/"));
    attachments.map(|path| parent(path)).find_map(|folder| {
        let copies: Vec<String> = files.iter().map(|file| join(folder, name(file))).collect();
        copies.iter().all(|copy| paths.contains(copy)).then_some(copies)
    })
}

fn leave_out_solutions_with_no_grader(draft: &mut Draft, paths: &[String]) {
    for solution in std::mem::take(&mut draft.solutions) {
        let inside = join(&solution.source, "");
        let files = paths.iter().filter(|it| **it == solution.source || it.starts_with(&inside));
        let mut languages = files.filter_map(|file| draft.language_of(file));
        if languages.any(|language| draft.graders.contains_key(language)) {
            draft.solutions.push(solution);
            continue;
        }
        draft.report.not_listed(&solution.source, "its language has no grader");
        if draft.reference.take_if(|reference| *reference == solution.source).is_some()
            && draft.lacks_answers()
        {
            draft.report.lose(&solution.source, "it makes the answers, but has no grader");
        }
    }
    draft.choose_reference();
}
