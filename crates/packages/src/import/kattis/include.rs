//! Kattis's `include/`, whose files are built into each submission: our graders.

use jurykit_problem::Result;

use crate::import::draft::Draft;
use crate::import::graders;
use crate::import::package::{name, stem_and_extension};
use crate::import::report::NOT_BUILT_IN;

/// Serves the languages that have no folder of their own.
const DEFAULT: &str = "include/default";

pub(super) fn read(draft: &mut Draft) -> Result<()> {
    let package = draft.package;
    // A submission keeps its name there, so the name that a grader imports is among theirs.
    let examples = package.below("submissions").chain(package.below("attachments"));
    let examples = examples.filter(|path| draft.can_build(path));
    let mut solution_names = vec!["solution", "submission"];
    solution_names.extend(examples.map(|path| stem_and_extension(path).0));

    let mut folders: Vec<&str> = package.children("include").into_iter().collect();
    folders.sort_by_key(|folder| *folder == DEFAULT);
    for folder in folders {
        if folder == DEFAULT || draft.has_language(language_id(name(folder))) {
            let paths: Vec<&str> = package.below(folder).collect();
            let data_files = graders::add(draft, &paths, &solution_names)?;
            graders::report_data_files(draft, &data_files);
        } else {
            package.dismiss(folder);
            draft.report.warn(folder, format!("not copied, because {NOT_BUILT_IN}"));
        }
    }
    Ok(())
}

/// Whether the graders already keep out every language but those with these codes.
pub(super) fn allows_only(draft: &Draft, codes: &[String]) -> bool {
    let is_listed = |language: &String| codes.iter().any(|code| language_id(code) == language);
    !draft.graders.is_empty() && draft.graders.keys().all(is_listed)
}

/// Our id of the language that has this code in the format.
fn language_id(code: &str) -> &str {
    match code {
        "cgmp" => "c",
        "cppgmp" => "cpp",
        "python3" | "python3numpy" => "python",
        "javaalgs4" => "java",
        same => same,
    }
}
