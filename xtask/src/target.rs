//! What the arguments mean: which are problems and which are files. Also what the flags change in
//! a problem.

use std::path::{Path, PathBuf};

use jurykit_engine::{Error, Result};
use jurykit_problem::{Checker, Contest, JuryProgram, Problem, files};
use jurykit_spec::Filter;

use crate::cli::{CheckerFlag, InputFlags, Limits};
use crate::problems::Problems;

/// How many problems an error lists, so that it fits on a few lines.
const MAX_SUGGESTED: usize = 20;

/// The positional arguments of a command.
pub struct Target<'a> {
    here: &'a Path,
    /// The problems named, which come first.
    pub named: Vec<PathBuf>,
    /// The files and folders after them. They all exist.
    pub files: &'a [PathBuf],
    /// The contest, if it is what was named.
    contest: Option<Contest>,
}

impl<'a> Target<'a> {
    pub fn new(here: &'a Path, paths: &'a [PathBuf]) -> Result<Target<'a>> {
        if let [only] = paths
            && jurykit_problem::named(here, only).is_none()
            && let Some(contest) = Contest::named(&here.join(only))?
        {
            let named = contest.folders();
            if named.is_empty() {
                return Err(Error::request(format!("{} has no problems", only.display())));
            }
            return Ok(Target { here, named, files: &[], contest: Some(contest) });
        }
        let mut named = Vec::new();
        for path in paths {
            let Some(folder) = named_problem(here, path)? else { break };
            named.push(folder.canonicalize().unwrap_or(folder));
        }
        let target = Target { here, files: &paths[named.len()..], named, contest: None };
        match target.files.iter().find(|path| !path.exists()) {
            Some(path) if target.named.is_empty() && may_mean_a_problem(path) => {
                Err(target.no_such_problem(path))
            }
            Some(path) => Err(missing(path)),
            None => Ok(target),
        }
    }

    fn no_such_problem(&self, path: &Path) -> Error {
        let message = format!("`{}` is not a problem: it holds no problem.toml", path.display());
        let error = Error::request(message);
        if path.exists() {
            return error.help("`jury import` makes a problem from a package or a folder of tests");
        }
        self.suggest_problems(error)
    }

    fn suggest_problems(&self, error: Error) -> Error {
        let folders = jurykit_problem::below(self.here);
        let names: Vec<_> = folders.iter().take(MAX_SUGGESTED).map(|it| files::name(it)).collect();
        if names.is_empty() {
            error.help("`jury new NAME` starts one")
        } else {
            error.help(format!("the problems here are {}", names.join(", ")))
        }
    }

    /// The problems named, or else the one around us, or else the contest's, or else all below.
    pub fn all(&self) -> Result<Problems> {
        if let Some(path) = self.files.first() {
            return Err(self.no_such_problem(path));
        }
        if self.contest.is_some() {
            return Ok(Problems { folders: self.named.clone(), contest: self.contest.clone() });
        }
        let mut folders = self.named.clone();
        if folders.is_empty() {
            folders.extend(jurykit_problem::enclosing(self.here));
        }
        let problems =
            if folders.is_empty() { Problems::below(self.here)? } else { Problems::of(folders) };
        if problems.folders.is_empty() {
            return Err(Error::request("there is no problem here")
                .help("name its folder, or start one with `jury new NAME`"));
        }
        Ok(problems)
    }

    /// The problem named, or else the one around us or around the first file.
    pub fn folder(&self) -> Result<Option<PathBuf>> {
        let around_file = || jurykit_problem::enclosing(&self.files.first()?.canonicalize().ok()?);
        match &self.named[..] {
            [] => Ok(jurykit_problem::enclosing(self.here).or_else(around_file)),
            [folder] => Ok(Some(folder.clone())),
            _ => {
                Err(Error::request("this command works on one problem at a time, so name just one"))
            }
        }
    }

    /// The problem, for a command that takes nothing else.
    pub fn problem_alone(&self) -> Result<Problem> {
        match self.files.first() {
            Some(path) => Err(self.no_such_problem(path)),
            None => self.problem(),
        }
    }

    pub fn problem(&self) -> Result<Problem> {
        let folder = self.folder()?.ok_or_else(|| match self.files {
            [first, _, ..] if first.is_dir() => self.no_such_problem(first),
            _ => self
                .suggest_problems(Error::request("name a problem, or run this inside its folder")),
        })?;
        Ok(Problem::open(&folder)?)
    }

    /// The problem, or the defaults where there is none.
    pub fn problem_or_blank(&self) -> Result<Problem> {
        match self.folder()? {
            Some(folder) => Ok(Problem::open(&folder)?),
            None => blank(self.here),
        }
    }

    /// The problem named, or else the defaults. For flags that take the place of a problem.
    pub fn named_problem_or_blank(&self) -> Result<Problem> {
        if self.named.is_empty() { blank(self.here) } else { self.problem_or_blank() }
    }

    pub fn one_file(&self, what: &str) -> Result<&'a Path> {
        match self.files {
            [file] => Ok(file),
            [] => Err(Error::request(format!("name {what}"))),
            [first, second, ..] if first.is_file() => {
                let message = format!("name only {what}, and not also {}", second.display());
                Err(Error::request(message).help("an input is given with --input FILE"))
            }
            [first, ..] => Err(self.no_such_problem(first)),
        }
    }
}

/// The problem that an argument names: by its folder, or by its letter in the contest around us.
fn named_problem(here: &Path, argument: &Path) -> Result<Option<PathBuf>> {
    let by_folder = jurykit_problem::named(here, argument);
    if by_folder.is_some() || argument.exists() || argument.extension().is_some() {
        return Ok(by_folder);
    }
    let mut entries = Contest::around(here)?.into_iter().flat_map(|contest| contest.problems);
    Ok(entries.find(|entry| argument == Path::new(&entry.letter)).map(|entry| entry.folder))
}

/// A problem with no folder. We cannot know its judge, so the usual file names are allowed.
pub fn blank(here: &Path) -> Result<Problem> {
    let mut problem = Problem::blank(here)?;
    problem.id.clear();
    problem.include.push(here.to_owned());
    problem.input_file.get_or_insert("input.txt".to_owned());
    problem.output_file.get_or_insert("output.txt".to_owned());
    Ok(problem)
}

fn may_mean_a_problem(missing_path: &Path) -> bool {
    missing_path.extension().is_none() && file_meant_by(missing_path).is_none()
}

fn missing(path: &Path) -> Error {
    let what = if path.is_symlink() { "is a broken link" } else { "does not exist" };
    let error = Error::request(format!("{} {what}", path.display()));
    match file_meant_by(path) {
        Some(file) => error.help(format!("did you mean {}?", files::shown(&file))),
        None => error,
    }
}

/// People often name a program as they would run it: `mine` or `python3 brute.py`. We need its source.
fn file_meant_by(missing_path: &Path) -> Option<PathBuf> {
    let last_word = Path::new(missing_path.to_str()?.rsplit(' ').next()?);
    if last_word.is_file() {
        return Some(last_word.to_owned());
    }
    let missing_path = std::path::absolute(missing_path).ok()?;
    let neighbours = files::list(missing_path.parent()?).ok()?;
    neighbours.into_iter().find(|it| it.is_file() && it.file_stem() == missing_path.file_name())
}

/// The absolute path of a source that a flag names.
pub fn source(path: &Path) -> Result<PathBuf> {
    if !path.exists() {
        return Err(missing(path));
    }
    std::path::absolute(path)
        .map_err(|error| Error::request(format!("{}: {error}", path.display())))
}

/// What `--set` asks for, if anything.
pub fn pins(problem: &Problem, set: &[String]) -> Result<Option<Filter>> {
    if set.is_empty() {
        return Ok(None);
    }
    let Some(spec) = &problem.spec else {
        return Err(Error::request("--set narrows a spec's variables, and there is no spec"));
    };
    let text = set.join(" ");
    spec.pins(&text).map(Some).map_err(|error| Error::in_spec(&format!("--set '{text}'"), &error))
}

impl InputFlags {
    pub fn is_given(&self) -> bool {
        self.spec.is_some() || self.validator.is_some()
    }

    pub fn apply(&self, problem: &mut Problem) -> Result<()> {
        if let Some(path) = &self.spec {
            // The problem's tests and conditions speak of its own spec's variables.
            if problem.spec.is_some() {
                return Err(Error::request(format!("{} has a spec of its own", problem.id))
                    .help("narrow it with --set, or leave the problem out and pass --ref too"));
            }
            problem.read_spec(path)?;
        }
        if let Some(path) = &self.validator {
            problem.validators = vec![JuryProgram::new(source(path)?)];
        }
        Ok(())
    }
}

impl CheckerFlag {
    pub fn apply(&self, problem: &mut Problem, here: &Path) -> Result<()> {
        if let Some(name) = &self.checker {
            let checker = Checker::named(name, here)
                .map_err(|error| Error::request(format!("--checker: {error}")))?;
            problem.set_checker(checker)?;
        }
        Ok(())
    }
}

impl Limits {
    pub fn apply(&self, problem: &mut Problem) {
        problem.stated_time_limit = self.time_limit.or(problem.stated_time_limit);
        problem.memory_limit = self.memory_limit.unwrap_or(problem.memory_limit);
    }
}
