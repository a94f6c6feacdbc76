//! `judge`: contestants' programs on the tests.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use jurykit_problem::{Solution, Verdict, files};

use crate::grid::Patience;
use crate::results::{Judge, Level, Shard};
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
    let mut found = Found { jury, sources: Vec::new(), others: Vec::new(), seen: HashSet::new() };
    for path in paths {
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => found.search(path, MAX_DEPTH)?,
            Ok(_) => found.sources.push(path.clone()),
            Err(error) => {
                return Err(
                    jurykit_problem::Error::new(path, format!("cannot read it: {error}")).into()
                );
            }
        }
    }
    if found.sources.is_empty() {
        return Err(Error::Request("there is no source to judge in the folders named".to_owned())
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
    for path in found.others.iter().filter(|_| index == 1) {
        let message = format!("{} is not judged: it is in no known language", files::shown(path));
        notices.push(jury.notice(Level::Warning, "not-a-source", message));
    }
    Ok(Judge { overview: jury.overview(&tests)?, shard, results, notices })
}

struct Found<'a> {
    jury: &'a Jury<'a>,
    sources: Vec<PathBuf>,
    others: Vec<PathBuf>,
    /// Folders already searched, since links can form a loop.
    seen: HashSet<PathBuf>,
}

impl Found<'_> {
    fn search(&mut self, folder: &Path, depth: usize) -> Result<()> {
        if !self.seen.insert(folder.canonicalize().unwrap_or_default())
            || files::name(folder) == "__MACOSX"
        {
            return Ok(());
        }
        for path in files::list(folder)? {
            if path.is_dir() && depth > 0 {
                self.search(&path, depth - 1)?;
            } else if self.jury.builder.languages().of(&path).is_some()
                && (path.is_file() || !path.exists())
            {
                self.sources.push(path);
            } else {
                self.others.push(path);
            }
        }
        Ok(())
    }
}
