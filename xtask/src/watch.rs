//! `--watch`: run again on each save.
//!
//! Files are polled. That works on every file system, WSL's mounts included, and with editors
//! that save by renaming.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, SystemTime};

use jurykit_problem::{Command as Generator, Problem, files};
use jurykit_runner::Stop;

use crate::cli::Command;
use crate::target::Target;

/// Short enough to feel instant, and long enough to leave the cores to the round.
const POLL: Duration = Duration::from_millis(200);
/// How many folders down a problem's files are watched.
const DEPTH: usize = 3;

/// When each file was saved and how long it is, unless it is missing.
type Snapshot = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

/// What a watching command reads, and what it writes there itself.
pub struct Watched {
    arguments: Vec<PathBuf>,
    sources: Vec<PathBuf>,
    written: Vec<PathBuf>,
}

/// `None` unless the command watches.
pub fn wanted(command: &Command) -> Option<Watched> {
    match command {
        Command::Verify(args) if args.watch => Some(Watched {
            arguments: args.problems.clone(),
            sources: Vec::new(),
            written: args.page.html.iter().cloned().collect(),
        }),
        Command::Stress(args) if args.watch => {
            let flags = &args.search;
            let generator = flags
                .generator
                .as_deref()
                .and_then(|text| Generator::parse(text).ok())
                .map(|command| command.source);
            let checker = flags.checker.checker.as_ref().map(PathBuf::from);
            let sources = [
                &flags.reference,
                &flags.interactor,
                &flags.input_flags.spec,
                &flags.input_flags.validator,
                &generator,
                &checker,
            ];
            let written = flags.page.html.iter().chain([&flags.out]).cloned().collect();
            Some(Watched {
                arguments: args.paths.clone(),
                sources: sources.into_iter().flatten().chain(&flags.like).cloned().collect(),
                written,
            })
        }
        _ => None,
    }
}

/// Runs a round, waits for a save, and runs again. A save during a round cuts it short.
pub fn forever(mut watched: Watched, round: impl Fn(Stop) -> ExitCode) -> ExitCode {
    watched.written =
        watched.written.iter().filter_map(|path| std::path::absolute(path).ok()).collect();
    // Our own output may be going to a file in a watched folder.
    watched.written.extend(
        ["/dev/stdout", "/dev/stderr"]
            .iter()
            .filter_map(|stream| Path::new(stream).canonicalize().ok()),
    );
    loop {
        let roots = watched.roots();
        let stop = Stop::new();
        let before = watched.snapshot(&roots);
        thread::scope(|scope| {
            scope.spawn(|| {
                while watched.snapshot(&roots) == before {
                    thread::sleep(POLL);
                }
                stop.raise();
            });
            round(stop.clone());
            if !stop.is_raised() {
                eprintln!("waiting for a file to change; press Ctrl-C to stop");
            }
        });
        // An editor may write a file in several steps.
        thread::sleep(POLL / 2);
        eprintln!("\n──── changed: running again ────\n");
    }
}

impl Watched {
    /// The paths to watch, each with how many folders down.
    fn roots(&self) -> Vec<(PathBuf, usize)> {
        let here = std::env::current_dir().unwrap_or_default();
        let mut sources = [&self.sources[..], &self.arguments].concat();
        let mut roots = Vec::new();
        let target = Target::new(&here, &self.arguments).ok();
        let folders = target.and_then(|target| {
            target.all().ok().map(|it| it.folders).or_else(|| Some(vec![target.folder().ok()??]))
        });
        for folder in folders.unwrap_or_default() {
            roots.extend(folder.ancestors().map(|above| (above.join("contest.toml"), 0)));
            if let Ok(problem) = Problem::open(&folder) {
                roots.extend(problem.include.iter().map(|headers| (headers.clone(), 1)));
                sources.extend(problem.sources().cloned());
                for grader in problem.graders {
                    sources.extend(grader.files.into_iter().chain(grader.public));
                }
            }
            roots.push((folder, DEPTH));
        }
        for source in sources.iter().map(|source| here.join(source)) {
            if source.is_dir() {
                roots.push((source, DEPTH));
            } else if let Some(folder) = source.parent() {
                // A source's headers and modules lie beside it.
                roots.push((folder.to_owned(), 1));
            }
        }
        roots.sort();
        roots.dedup();
        roots
    }

    fn snapshot(&self, roots: &[(PathBuf, usize)]) -> Snapshot {
        let mut snapshot = Snapshot::new();
        for (root, depth) in roots {
            self.note(root, *depth, &mut snapshot);
        }
        snapshot
    }

    fn note(&self, path: &Path, depth: usize, snapshot: &mut Snapshot) {
        let is_written_by_us =
            path.ends_with("digests.toml") || self.written.iter().any(|written| written == path);
        if is_written_by_us {
            return;
        }
        let metadata = path.metadata();
        if !metadata.as_ref().is_ok_and(|metadata| metadata.is_dir()) {
            let stamp = metadata.and_then(|file| Ok((file.modified()?, file.len())));
            snapshot.insert(path.to_owned(), stamp.ok());
        } else if depth > 0 {
            for child in files::list(path).unwrap_or_default() {
                self.note(&child, depth - 1, snapshot);
            }
        }
    }
}
