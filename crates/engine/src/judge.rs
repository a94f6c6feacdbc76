//! `judge`: contestants' programs on the tests.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use jurykit_problem::{Solution, Verdict, files};

use crate::grid::Patience;
use crate::results::{Ignored, Judge, Level, Shard};
use crate::{Error, Jury, Result, Role};

/// How many folders down submissions are looked for.
const MAX_DEPTH: usize = 8;

/// Judges the sources named, and those in the folders named, on the tests that fit `patterns`.
pub fn judge(
    jury: &Jury,
    paths: &[PathBuf],
    patterns: &[String],
    shard: Option<Shard>,
) -> Result<Judge> {
    let (sources, ignored, seen, links) = Default::default();
    let mut found = Found { jury, sources, ignored, seen, links };
    for path in paths {
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => found.search(path, MAX_DEPTH),
            Ok(_) => found.sources.push(path.clone()),
            Err(error) => {
                return Err(
                    jurykit_problem::Error::new(path, format!("cannot read it: {error}")).into()
                );
            }
        }
    }
    while let Some((link, depth)) = found.links.pop_front() {
        found.search(&link, depth);
    }
    let mut named = HashSet::new();
    found.sources.retain(|source| named.insert(source.clone()));
    if found.sources.is_empty() {
        let error = Error::Request("there is no source to judge in the folders named".to_owned());
        let reasons = found.ignored.iter().take(3).map(|it| format!("{}: {}", it.path, it.reason));
        return Err(reasons
            .fold(error, Error::with)
            .with("help: `jury doctor` lists the languages known"));
    }
    let Shard { index, count } = shard.unwrap_or(Shard::WHOLE);
    let own = found.sources.iter().skip(index as usize - 1).step_by(count as usize);
    let solutions: Vec<Solution> = own
        .map(|source| Solution { name: files::shown(source), ..Solution::right(source.clone()) })
        .collect();

    // A verdict on a broken test would be no verdict.
    let tests = jury.tests(patterns).map_err(|error| match error {
        Error::InvalidTest(message) => Error::Jury(message),
        other => other,
    })?;
    let entrants = jury.entrants(&solutions, Role::Submission)?;
    let results =
        jury.grid(&entrants.iter().collect::<Vec<_>>(), &tests, Patience::UntilFailure)?;

    let mut notices = Vec::from_iter(jury.unverified(&tests));
    for row in &results {
        let message = format!("{}: {}", row.source, row.message);
        match row.verdict {
            None => notices.push(jury.notice(Level::Error, "not-judged", message)),
            Some(Verdict::JE) => notices.push(jury.notice(Level::Fault, "jury-failed", message)),
            Some(_) => {}
        }
    }
    let ignored = if index == 1 { found.ignored } else { Vec::new() };
    for Ignored { path, reason } in &ignored {
        let message = format!("{path} is not judged: {reason}");
        notices.push(jury.notice(Level::Warning, "not-a-source", message));
    }
    Ok(Judge { overview: jury.overview(&tests)?, shard, results, ignored, notices })
}

struct Found<'a> {
    jury: &'a Jury<'a>,
    sources: Vec<PathBuf>,
    ignored: Vec<Ignored>,
    /// Folders already searched, since links can form a loop.
    seen: HashSet<PathBuf>,
    /// Links to folders, with the depth left. They come last, so a folder goes by its own name.
    links: VecDeque<(PathBuf, usize)>,
}

impl Found<'_> {
    fn search(&mut self, folder: &Path, depth: usize) {
        if !self.seen.insert(folder.canonicalize().unwrap_or_default())
            || files::name(folder) == "__MACOSX"
        {
            return;
        }
        let paths = files::list(folder).inspect_err(|error| self.ignore(folder, &error.message));
        for path in paths.unwrap_or_default() {
            if !path.is_dir() {
                self.take(path);
            } else if depth == 0 {
                self.ignore(&path, &format!("it is over {MAX_DEPTH} folders deep"));
            } else if path.is_symlink() {
                self.links.push_back((path, depth - 1));
            } else {
                self.search(&path, depth - 1);
            }
        }
    }

    fn take(&mut self, file: PathBuf) {
        match self.jury.builder.languages().of(&file) {
            Some(_) => self.sources.push(file),
            None => self.ignore(&file, "it is in no known language"),
        }
    }

    fn ignore(&mut self, path: &Path, reason: &str) {
        self.ignored.push(Ignored { path: files::shown(path), reason: reason.to_owned() });
    }
}
