//! The scores that the checker of a pass-fail problem writes.
//!
//! BAPCtools, and DOMjudge before it had scoring, ignore them. Later DOMjudge and problemtools
//! report a fault of the jury. So wherever such a package works, the exit status alone decides.
//! jurykit always reads a score file, so the checker is made to give it another name.

use jurykit_problem::Result;

use crate::import::package::{Package, name};
use crate::import::report::Report;

const FOLDERS: [&str; 2] = ["output_validator", "output_validators"];
const SCORE_FILES: [&str; 2] = ["score.txt", "score_multiplier.txt"];
/// The format's usual header, which can write a score whether or not a program asks it to.
const HEADER: &str = "validate.h";
const HEADERS_SCORING_FUNCTION: &str = "accept_with_score";
/// Marks a jurykit export, which writes no score in a pass-fail problem.
const ADAPTER_MARK: &str = "// The adapter. It makes the program below";

pub fn rename_files(package: &mut Package, report: &mut Report) -> Result<()> {
    let files = FOLDERS.iter().flat_map(|folder| package.below(folder));
    let files: Vec<String> = files.map(str::to_owned).collect();
    if !files.iter().any(|path| name(path) != HEADER && writes_score(&package.skim(path))) {
        return Ok(());
    }
    for path in files {
        let saved = package.peek(&path);
        let renamed = with_score_files_renamed(&saved);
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
    (names_file || source.contains(HEADERS_SCORING_FUNCTION)) && !source.contains(ADAPTER_MARK)
}

/// The new names are as long as the old, so they fit any buffer that the program has for them.
fn with_score_files_renamed(source: &[u8]) -> Vec<u8> {
    // In a format string such as `%sscore.txt`, the letter before the name is no part of it.
    let continues_a_name = |before: &[u8]| {
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
        before.last().is_some_and(is_in_name) && !before.ends_with(b"%s")
    };
    let mut renamed = source.to_vec();
    for file in SCORE_FILES {
        for (start, window) in source.windows(file.len()).enumerate() {
            if window == file.as_bytes() && !continues_a_name(&source[..start]) {
                let end = start + file.len();
                renamed[end - "txt".len()..end].copy_from_slice(b"off");
            }
        }
    }
    renamed
}
