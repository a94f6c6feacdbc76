//! `judge`: contestants' programs on the tests.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use jurykit_problem::{Delivery, Solution, files};
use jurykit_results::{Ignored, JudgeResult, Notice, NoticeKind, Shard, Verdict};
use jurykit_runner::ProgramFiles;

use crate::grid::{self, StopRule};
use crate::{Error, Jury, Provenance, Result, outputs, suite};

/// How many folders down submissions are looked for.
const MAX_DEPTH: usize = 8;
/// How many files an error names, to show why none is a source.
const REASONS_SHOWN: usize = 3;
const LEADS_OUT: &str = "it is a link that leads out of the submissions' folder";

/// What a folder that is named stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folders {
    /// The submissions in it, unless its files make one program.
    Searched,
    /// One submission.
    Whole,
}

/// Judges the sources named, and those in the folders named, on the tests that fit `patterns`.
pub fn judge_submissions(
    jury: &Jury,
    paths: &[PathBuf],
    folders: Folders,
    patterns: &[String],
    shard: Option<Shard>,
) -> Result<JudgeResult> {
    let problem = jury.problem;
    let found = Submissions::find(jury, paths, folders)?;
    let part = shard.unwrap_or(Shard::WHOLE);
    let mut solutions = Vec::new();
    for (position, source) in (0..).zip(found.sources) {
        if part.holds(position) {
            solutions.push(Solution { name: files::shown(&source), ..Solution::right(source) });
        }
    }

    let suite = suite::make(jury, patterns).map_err(Error::blaming_jury_for_tests)?;
    let built = grid::build_all(jury, &solutions, Provenance::Submission)?;
    let rows = grid::run_all(jury, &suite, &built, StopRule::Failure)?;
    let results: Vec<_> = rows.into_iter().map(|row| row.result).collect();

    let mut notices = Vec::new();
    suite.warn_if_changed(problem, &mut notices);
    for notice in built.iter().flat_map(|built| built.notices(&suite)) {
        problem.notify(&mut notices, notice);
    }
    for result in &results {
        let kind = match result.verdict {
            None => NoticeKind::NotJudged,
            Some(Verdict::JE) => NoticeKind::JuryFailed,
            Some(_) => continue,
        };
        let message = format!("{}: {}", result.source, result.message);
        problem.notify(&mut notices, Notice::new(kind, message));
    }
    // Only the first shard lists the ignored files, so that a merged result has each once.
    let ignored = if part.holds(0) { found.ignored } else { Vec::new() };
    for Ignored { path, reason } in &ignored {
        let message = format!("{path} is not judged: {reason}");
        problem.notify(&mut notices, Notice::new(NoticeKind::NotASource, message).about(path));
    }
    Ok(JudgeResult { overview: suite.overview(jury)?, shard, results, ignored, notices })
}

#[derive(Default)]
struct Submissions {
    sources: Vec<PathBuf>,
    ignored: Vec<Ignored>,
    /// Folders already searched, since links can form a loop.
    seen: HashSet<PathBuf>,
    /// Links to folders, each with the depth that is left. They are searched last, so that a folder
    /// is found under its own name first.
    links: VecDeque<(PathBuf, usize)>,
}

impl Submissions {
    fn find(jury: &Jury, paths: &[PathBuf], folders: Folders) -> Result<Submissions> {
        let mut found = Submissions::default();
        for path in paths {
            let unreadable =
                |error| jurykit_problem::Error::new(path, format!("cannot read it: {error}"));
            if wildcard_leads_out(path, paths) {
                found.ignore(path, LEADS_OUT);
            } else if path.metadata().map_err(unreadable)?.is_dir() && folders == Folders::Searched
            {
                found.search_all(jury, path);
            } else {
                found.sources.push(path.clone());
            }
        }
        let mut named = HashSet::new();
        found.sources.retain(|source| named.insert(source.clone()));
        if found.sources.is_empty() {
            let mut error = Error::request("there is no source to judge in the folders named");
            for Ignored { path, reason } in found.ignored.iter().take(REASONS_SHOWN) {
                error = error.with(format!("{path}: {reason}"));
            }
            return Err(error.help("`jury doctor` lists the languages known"));
        }
        Ok(found)
    }

    fn search_all(&mut self, jury: &Jury, root: &Path) {
        self.search(jury, root, root, MAX_DEPTH);
        while let Some((link, depth)) = self.links.pop_front() {
            self.search(jury, root, &link, depth);
        }
    }

    fn search(&mut self, jury: &Jury, root: &Path, folder: &Path, depth: usize) {
        let is_new = self.seen.insert(folder.canonicalize().unwrap_or_default());
        if !is_new || files::name(folder) == "__MACOSX" {
            return;
        }
        let languages = jury.builder.languages();
        let delivery = jury.problem.delivery;
        let is_one_submission = match delivery {
            Delivery::OutputOnly => outputs::is_one_submission(jury.problem, folder),
            _ => ProgramFiles::is_one_program(folder, &jury.graders, languages),
        };
        if is_one_submission {
            return self.sources.push(folder.to_owned());
        }
        let paths = match files::list(folder) {
            Ok(paths) => paths,
            Err(error) => return self.ignore(folder, &error.message),
        };
        for path in paths {
            if leads_out(&path, root) {
                self.ignore(&path, LEADS_OUT);
            } else if !path.is_dir() {
                match languages.of(&path) {
                    _ if delivery.takes_as_outputs(&path) => self.sources.push(path),
                    _ if delivery == Delivery::OutputOnly => {
                        self.ignore(&path, "it is not a folder or a ZIP of outputs")
                    }
                    Some(_) => self.sources.push(path),
                    None => self.ignore(&path, "it is in no known language"),
                }
            } else if depth == 0 {
                self.ignore(&path, &format!("it is over {MAX_DEPTH} folders deep"));
            } else if path.is_symlink() {
                self.links.push_back((path, depth - 1));
            } else {
                self.search(jury, root, &path, depth - 1);
            }
        }
    }

    fn ignore(&mut self, path: &Path, reason: &str) {
        self.ignored.push(Ignored { path: files::shown(path), reason: reason.to_owned() });
    }
}

/// Whether `path` goes through a link that the user did not type, and that leads out of its folder.
///
/// The shell turns `class/*/a.cpp` into several paths. The user typed only the start that they
/// share, and a link after that may be a contestant's own.
fn wildcard_leads_out(path: &Path, all: &[PathBuf]) -> bool {
    let length = path.components().count();
    let alike = all.iter().filter(|other| other.components().count() == length);
    let shared = |other: &PathBuf| {
        path.components().zip(other.components()).take_while(|(own, other)| own == other).count()
    };
    let typed = alike.map(shared).min().unwrap_or(length);
    let typed = if all.len() > 1 { typed.min(length.saturating_sub(1)) } else { length };

    let mut place = PathBuf::from(".");
    path.components().enumerate().any(|(index, name)| {
        let folder = place.clone();
        place.push(name);
        index >= typed && leads_out(&place, &folder)
    })
}

/// Whether a path is a link that leads out of `folder`, perhaps to the reference or a private file.
fn leads_out(path: &Path, folder: &Path) -> bool {
    path.is_symlink() && !files::is_inside(folder, path)
}
