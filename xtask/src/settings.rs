//! The user's settings, from the flags, the environment and their own files.

use std::env;
use std::path::{Path, PathBuf};

use jurykit_engine::{Error, Result, Settings};
use jurykit_problem::files;
use jurykit_problem::units::{GIB, parse_bytes};
use jurykit_runner::Containment;

use crate::cli::{Cli, Command};

/// More jobs than this are a slip of the hand, and would exhaust the system's threads.
const MAX_JOBS: usize = 1024;
/// Room for the tests and builds of several contests.
const DEFAULT_CACHE_CAP: u64 = 4 * GIB;

pub fn read(cli: &Cli, here: &Path) -> Result<Settings> {
    let jobs = cli.common.jobs.or(std::thread::available_parallelism().ok());
    Ok(Settings {
        cache: here.join(cache_folder()?),
        jobs: jobs.map_or(1, |jobs| jobs.get().min(MAX_JOBS)),
        containment: if cli.common.no_sandbox { Containment::Off } else { Containment::On },
        sanitize: sanitizes(&cli.command),
        languages: read_languages()?,
    })
}

/// The most that the cache may hold, in bytes.
pub fn cache_cap() -> Result<u64> {
    let Ok(size) = env::var("JURY_CACHE_SIZE") else {
        return Ok(DEFAULT_CACHE_CAP);
    };
    parse_bytes(&size).map_err(|error| Error::request(format!("JURY_CACHE_SIZE: {error}")))
}

/// The user's own table of languages.
pub fn languages_file() -> Option<PathBuf> {
    Some(base_folder("XDG_CONFIG_HOME", ".config")?.join("jurykit/languages.toml"))
}

fn read_languages() -> Result<Option<(PathBuf, String)>> {
    let Some(path) = languages_file().filter(|path| path.exists()) else {
        return Ok(None);
    };
    let text = files::read_text(&path)?;
    Ok(Some((path, text)))
}

fn sanitizes(command: &Command) -> bool {
    match command {
        Command::Stress(args) => args.search.sanitize.is_on,
        Command::Shrink(args) => args.search.sanitize.is_on,
        Command::Verify(args) => args.sanitize.is_on,
        Command::Judge(args) => args.sanitize.is_on,
        Command::Run(args) => args.sanitize.is_on,
        _ => false,
    }
}

/// Always a folder of our own naming, since all that is in it may be deleted.
fn cache_folder() -> Result<PathBuf> {
    if let Some(chosen) = folder_in("JURY_CACHE") {
        return Ok(chosen.join("jurykit-cache"));
    }
    match base_folder("XDG_CACHE_HOME", ".cache") {
        Some(usual) => Ok(usual.join("jurykit")),
        None => Err(Error::request("there is no home folder for the cache; set JURY_CACHE")),
    }
}

fn base_folder(variable: &str, in_home: &str) -> Option<PathBuf> {
    folder_in(variable).or_else(|| Some(env::home_dir()?.join(in_home)))
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}
