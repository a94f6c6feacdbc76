//! Keeping finds as bytes, each in a folder that nothing later overwrites.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use jurykit_engine::{Data, Error, ErrorKind, Jury, Result};
use jurykit_problem::files;
use jurykit_results::difference::Excerpt;
use jurykit_results::{CandidateResult, Failure};

use crate::Options;
use crate::finds::find::{Caught, Find};

const INPUT_FILE: &str = "input.txt";

/// What to do if an earlier run has saved the very same files.
#[derive(Clone, Copy, PartialEq)]
enum IfSaved {
    Reuse,
    SaveAgain,
}

/// Saves a find, and describes it.
pub(crate) fn save(
    jury: &Jury,
    options: &Options,
    candidate: &CandidateResult,
    find: &Find,
) -> Result<Failure> {
    let Caught { case, run } = &find.caught;
    let input = case.input.bytes()?;
    let answer = case.known_answer().map(Data::bytes).transpose()?;
    let output = run.output().bytes()?;
    let contents = [
        (INPUT_FILE, &input[..]),
        ("answer.txt", answer.as_deref().unwrap_or_default()),
        ("output.txt", &output),
    ];
    let expected = candidate.expected.allows(run.verdict());
    // Finds that the manifest expects come up in every run, and one copy is enough.
    let if_saved = if expected { IfSaved::Reuse } else { IfSaved::SaveAgain };
    let folder =
        save_folder(jury, options, &files::stem(Path::new(&candidate.name)), &contents, if_saved)?;
    Ok(Failure {
        problem: jury.problem.id.clone(),
        candidate: candidate.candidate.clone(),
        run: run.cell(),
        expected,
        flaky: find.rank.is_flaky,
        case: find.rank.case,
        follows_gap: false,
        needs_input: find.needs_input,
        seed: find.seed,
        origin: find.origin.clone(),
        input: files::shown(&folder.join(INPUT_FILE)),
        input_text: Excerpt::of(&input),
        answer_text: answer.as_deref().map(Excerpt::of),
        shrunk: find.shrunk.clone(),
        repeat: String::new(),
        kept: None,
    })
}

/// Saves an input by itself, and returns the path of its file.
pub(crate) fn save_input(
    jury: &Jury,
    options: &Options,
    stem: &str,
    input: &Data,
) -> Result<String> {
    let folder =
        save_folder(jury, options, stem, &[(INPUT_FILE, &input.bytes()?)], IfSaved::Reuse)?;
    Ok(files::shown(&folder.join(INPUT_FILE)))
}

/// Adds to a jury program's failure the input on which it happened.
pub(crate) fn blame(
    jury: &Jury,
    options: &Options,
    error: Error,
    input: &Data,
    origin: &str,
) -> Error {
    let (ErrorKind::Jury, Ok(bytes)) = (error.kind, input.bytes()) else {
        return error;
    };
    let saved_as = match save_input(jury, options, "jury-failed", input) {
        Ok(path) => format!(", saved as {path}"),
        Err(_) => String::new(),
    };
    error.with(format!("on {origin}{saved_as}:\n{}", Excerpt::of(&bytes).preview()))
}

fn save_folder(
    jury: &Jury,
    options: &Options,
    stem: &str,
    contents: &[(&str, &[u8])],
    if_saved: IfSaved,
) -> Result<PathBuf> {
    let problem = &jury.problem.id;
    let prefix = if problem.is_empty() { stem.to_owned() } else { format!("{problem}-{stem}") };
    write_numbered(&options.out, &prefix, contents, if_saved).map_err(|error| {
        Error::request(format!("cannot save a find in {}: {error}", options.out.display()))
            .help("choose another folder with --out")
    })
}

/// Writes files into the first folder `PREFIX-N` that is free.
fn write_numbered(
    parent: &Path,
    prefix: &str,
    contents: &[(&str, &[u8])],
    if_saved: IfSaved,
) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    let mut number = 0;
    let folder = loop {
        number += 1;
        let folder = parent.join(format!("{prefix}-{number}"));
        let is_there = |(name, bytes): &(&str, &[u8])| {
            fs::read(folder.join(name)).is_ok_and(|saved| saved == *bytes)
        };
        // Making the folder is what claims its name, even against another process.
        match fs::create_dir(&folder) {
            Ok(()) => break folder,
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if if_saved == IfSaved::Reuse && contents.iter().all(is_there) => {
                return Ok(folder);
            }
            Err(_) => {}
        }
    };
    for (name, bytes) in contents {
        files::write(&folder.join(name), bytes).map_err(io::Error::other)?;
    }
    Ok(folder)
}
