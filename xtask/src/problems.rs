//! The problems of one command, and their place in a contest.

use std::path::{Path, PathBuf};

use jurykit_engine::Result;
use jurykit_problem::{Contest, letter_at};

/// The problems that a command works on.
pub struct Problems {
    /// In the order of work.
    pub folders: Vec<PathBuf>,
    /// The contest that they are in.
    pub contest: Option<Contest>,
}

impl Problems {
    /// These problems, and the contest that all of them are in.
    pub fn of(folders: Vec<PathBuf>) -> Problems {
        // A list may name problems that are not written yet, which must not stop work on the rest.
        let contest = folders.first().and_then(|first| Contest::around(first).ok().flatten());
        let has_all = |contest: &Contest| folders.iter().all(|it| it.starts_with(&contest.folder));
        Problems { contest: contest.filter(has_all), folders }
    }

    /// What the contest around `here` lists, or else all the problems below `here`.
    pub fn below(here: &Path) -> Result<Problems> {
        let mut folders = jurykit_problem::below(here);
        let Some(contest) = Contest::around(here)?.filter(|it| !it.problems.is_empty()) else {
            return Ok(Problems::of(folders));
        };
        let is_in_subfolder = |folder: &PathBuf| here != contest.folder && folder.starts_with(here);
        if folders.iter().any(is_in_subfolder) {
            folders.sort_by_key(|folder| contest.position_of(folder).unwrap_or(usize::MAX));
        } else {
            folders = contest.folders();
        }
        Ok(Problems { folders, contest: Some(contest) })
    }

    /// Whether they are several, or all that a contest lists.
    pub fn is_contest(&self) -> bool {
        self.folders.len() > 1 || self.is_whole_list()
    }

    pub fn is_whole_list(&self) -> bool {
        let is_list = |it: &Contest| !it.problems.is_empty() && it.folders() == self.folders;
        self.contest.as_ref().is_some_and(is_list)
    }

    pub fn letter_of(&self, folder: &Path) -> Option<String> {
        Some(self.contest.as_ref()?.letter_of(folder)?.to_owned())
    }

    /// The letters for a booklet, where several problems need some even if no list gives them.
    pub fn printed_letters(&self) -> Vec<Option<String>> {
        let listed: Vec<_> = self.folders.iter().map(|folder| self.letter_of(folder)).collect();
        if listed.len() == 1 || listed.iter().any(Option::is_some) {
            return listed;
        }
        (0..listed.len()).map(|index| Some(letter_at(index))).collect()
    }
}
