//! Keeping finds as bytes, each in a folder that nothing later overwrites.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use jurykit_problem::files;

use super::{Candidate, Caught, Find, Options};
use crate::difference::Excerpt;
use crate::results::{Failure, Tried};
use crate::{Error, Jury, Result};

/// Saves a find, makes it a test if that is asked for, and describes it.
pub(super) fn save(
    jury: &Jury,
    options: &Options,
    candidate: &Candidate,
    tried: &Tried,
    find: &Find,
) -> Result<Failure> {
    let Caught { cell, input, output, answer } = &find.caught;
    let stem = files::stem(Path::new(&tried.name));
    let expected = candidate.expect.allows(cell.verdict);
    let contents = [
        ("input.txt", &input[..]),
        ("answer.txt", answer.as_deref().unwrap_or_default()),
        ("output.txt", output),
    ];
    // Finds that the manifest expects come up in every run, and one copy is enough.
    let folder = new_folder(jury, options, &stem, &contents, expected)?;
    Ok(Failure {
        problem: jury.problem.id.clone(),
        candidate: tried.candidate.clone(),
        run: cell.clone(),
        expected,
        flaky: find.flaky,
        case: find.case,
        seed: find.seed,
        origin: find.origin.clone(),
        input: files::shown(&folder.join("input.txt")),
        input_text: Excerpt::of(input),
        answer_text: answer.as_deref().map(Excerpt::of),
        shrunk: find.shrunk.clone(),
        repeat: String::new(),
        kept: options.keep.then(|| jury.keep("stress", input)).transpose()?,
    })
}

/// Adds to a jury program's failure the input on which it happened.
pub(super) fn blame(
    jury: &Jury,
    options: &Options,
    error: Error,
    input: &[u8],
    origin: &str,
) -> Error {
    if !matches!(error, Error::Jury(_)) {
        return error;
    }
    let saved = new_folder(jury, options, "jury-failed", &[("input.txt", input)], true);
    let saved = saved
        .map(|folder| format!(", saved as {}", files::shown(&folder.join("input.txt"))))
        .unwrap_or_default();
    let start: Vec<String> = Excerpt::of(input)
        .text
        .lines()
        .take(8)
        .map(|line| line.chars().take(100).collect())
        .collect();
    error.with(format!("on {origin}{saved}:\n{}", start.join("\n")))
}

fn new_folder(
    jury: &Jury,
    options: &Options,
    stem: &str,
    contents: &[(&str, &[u8])],
    share: bool,
) -> Result<PathBuf> {
    let prefix = [&jury.problem.id, stem]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    let write = || -> io::Result<PathBuf> {
        fs::create_dir_all(&options.out)?;
        let mut number = 0;
        let folder = loop {
            number += 1;
            let folder = options.out.join(format!("{prefix}-{number}"));
            let same = |(name, bytes): &(&str, &[u8])| {
                fs::read(folder.join(name)).is_ok_and(|saved| saved == *bytes)
            };
            // Making the folder is what claims its name, even against another process.
            match fs::create_dir(&folder) {
                Ok(()) => break folder,
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
                Err(_) if share && contents.iter().all(same) => return Ok(folder),
                Err(_) => {}
            }
        };
        for (name, bytes) in contents {
            files::write(&folder.join(name), bytes).map_err(io::Error::other)?;
        }
        Ok(folder)
    };
    write().map_err(|error| {
        Error::Request(format!("cannot save a find in {}: {error}", options.out.display()))
            .with("help: choose another folder with --out")
    })
}
