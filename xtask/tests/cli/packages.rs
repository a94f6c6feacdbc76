//! `jury package`, held to the judges' own tools where they run locally, and to their protocols
//! where they do not. `.ci/judges` installs the tools, and `JURY_JUDGES` names their folder.

mod adapter;
mod archives;
mod consumers;
mod fixtures;
mod graders;
mod languages;
mod programs;
mod protocols;
mod rules;
mod samples;
mod scores;
mod shipped;
mod statements;
mod subtasks;
mod task_types;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

use jurykit_testing::has;

const FORMATS: [&str; 8] =
    ["kattis", "icpc", "domjudge", "polygon", "dmoj", "ejudge", "cms", "plain"];

fn judges() -> PathBuf {
    env::var_os("JURY_JUDGES").unwrap_or("$JURY_JUDGES".into()).into()
}

fn text(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, text(&output));
    text(&output)
}

/// `jury package`, with one cache for all these tests, so that a problem is verified once.
fn jury_package(problem: &Path, format: &str, out: &Path) -> Command {
    let mut jury = Command::new(env!("CARGO_BIN_EXE_jury"));
    jury.arg("package").arg(problem).arg("--out").arg(out).arg("--json");
    jury.args(if format == "samples" { vec!["--samples-only"] } else { vec!["--format", format] });
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::split_paths(&path).chain([judges().join("typst/bin")]);
    jury.env("JURY_CACHE", env!("CARGO_TARGET_TMPDIR")).env("PATH", env::join_paths(path).unwrap());
    jury
}

/// What `jury package` says when it must refuse, having written nothing.
fn refusal(problem: &Path, format: &str, status: i32) -> String {
    let out = tempfile::tempdir().unwrap();
    let output = jury_package(problem, format, out.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{}", text(&output));
    assert_eq!(fs::read_dir(&out).unwrap().count(), 0);
    text(&output)
}

/// An exported package, unpacked in a folder of its own.
struct Package {
    format: &'static str,
    scratch: TempDir,
    zip: PathBuf,
    /// The folder that the judge is pointed at.
    root: PathBuf,
    /// Every notice, one a line.
    warnings: String,
}

impl Package {
    fn export(problem: &Path, format: &'static str) -> Package {
        let scratch = tempfile::tempdir().unwrap();
        let output = jury_package(problem, format, scratch.path()).output().unwrap();
        assert!(output.status.success(), "{format}: {}", text(&output));
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        let notices = result["notices"].as_array().unwrap().iter();
        let warnings =
            notices.map(|notice| format!("{}\n", notice["message"].as_str().unwrap())).collect();
        let zip = PathBuf::from(result["packages"][0]["path"].as_str().unwrap());
        let root = unzip(&zip, &scratch.path().join("unpacked"));
        Package { format, scratch, zip, root, warnings }
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path))
            .unwrap_or_else(|error| panic!("{}: {path}: {error}", self.format))
    }

    /// The paths of the files under a folder, from that folder, in text order.
    fn list(&self, folder: &str) -> Vec<String> {
        let base = self.root.join(folder);
        let mut found = Vec::new();
        let mut folders = vec![base.clone()];
        while let Some(folder) = folders.pop() {
            for path in
                fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
            {
                if path.is_dir() {
                    folders.push(path);
                } else {
                    found.push(path.strip_prefix(&base).unwrap().to_str().unwrap().to_owned());
                }
            }
        }
        found.sort();
        found
    }
}

/// Unpacks with another implementation than wrote it, and returns the archive's one folder or its root.
fn unzip(zip: &Path, folder: &Path) -> PathBuf {
    succeed(Command::new("unzip").arg("-q").arg(zip).arg("-d").arg(folder));
    let entries: Vec<PathBuf> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    match &entries[..] {
        [only] if only.is_dir() => only.clone(),
        _ => folder.to_owned(),
    }
}

fn has_basics() -> bool {
    has(&["unzip", "g++", "make", "python3"])
}
