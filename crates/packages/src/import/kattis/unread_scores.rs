//! The scores that the checker of a pass-fail problem writes.
//!
//! BAPCtools, and DOMjudge before it had scoring, ignore them. Later DOMjudge and problemtools
//! report a fault of the jury. So wherever such a package works, the exit status alone decides.
//! jurykit always reads a score file, so the checker is made to give it another name.

use jurykit_problem::Result;

use super::kind::OUTPUT_VALIDATORS;
use crate::import::own_export::ADAPTER_MARK;
use crate::import::package::{Package, name};
use crate::import::report::Report;
use crate::import::sources::pattern;

const SCORE_FILES: [&str; 2] = ["score.txt", "score_multiplier.txt"];
/// The format's usual header, which can write a score whether or not a program asks it to.
const HEADER: &str = "validate.h";
const HEADERS_SCORING_FUNCTION: &str = "accept_with_score";

pub(super) fn rename_files(package: &mut Package, report: &mut Report) -> Result<()> {
    let files = OUTPUT_VALIDATORS.iter().flat_map(|folder| package.below(folder));
    let files: Vec<String> = files.map(str::to_owned).collect();
    if !files.iter().any(|path| name(path) != HEADER && writes_score(&package.skim(path))) {
        return Ok(());
    }
    // The name must start a word, or follow the `%s` of a format string such as `%sscore.txt`.
    let score_file = pattern(r"(^|[^\w-]|%s)(score|score_multiplier)\.txt");
    for path in files {
        let saved = package.peek(&path);
        // The new name is as long as the old, so it fits any buffer that the program has for it.
        let renamed = score_file.replace_all(&saved, b"$1$2.off");
        if renamed != saved {
            package.write(&path, &renamed)?;
            let why = "a pass-fail problem has no scores, so its score file now ends in `.off`";
            report.warn(&path, why);
        }
    }
    Ok(())
}

fn writes_score(source: &str) -> bool {
    let names_file = SCORE_FILES.iter().any(|file| source.contains(file));
    // jurykit's adapter names the files, but writes no score in a pass-fail problem.
    (names_file || source.contains(HEADERS_SCORING_FUNCTION)) && !source.contains(ADAPTER_MARK)
}
