//! Go's standard library, compiled once for all builds.
//!
//! Since Go 1.20 it comes as source, and compiling what `fmt` needs takes most of the time that a
//! submission's compiler is given.

use super::job::{Job, TRUSTED_LIMITS};
use crate::Digest;
use crate::store::Shelf;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Where Go keeps what it has compiled: below its home, which is the build's folder.
const CACHE: &str = if cfg!(target_os = "macos") { "Library" } else { ".cache" };
/// It imports the packages that contestants use. Any other is compiled by the build that needs it.
const STUB: &str = r#"package main
import (_ "bufio"; _ "container/heap"; _ "container/list"; _ "fmt"; _ "math/big"; _ "sort")
func main() {}
"#;

pub(super) fn is_compiler_of(job: &Job) -> bool {
    job.recipe.compiler.as_ref().is_some_and(|tool| Path::new(&tool.path).ends_with("go"))
}

/// Does `work` with the compiled library in the build's folder, and leaves it out of the build.
pub(super) fn with_library<T>(
    job: &mut Job,
    work: impl FnOnce(&mut Job) -> io::Result<T>,
) -> io::Result<T> {
    let cache = job.folder.join(CACHE);
    if let Some(library) = library(job)? {
        // The compiler writes to its cache, so it gets a copy. An incomplete copy only slows it down.
        let _ = copy_tree(&library, &cache);
    }
    let result = work(job);
    let _ = fs::remove_dir_all(cache);
    result
}

fn library(job: &mut Job) -> io::Result<Option<PathBuf>> {
    let recipe = job.recipe;
    let Some(compiler) = &recipe.compiler else {
        return Ok(None);
    };
    let command = job.command(&["stub.go".into()], "stub".as_ref());
    let key = Digest::of_parts([job.key_of_part(compiler, &command)?.as_ref(), STUB.as_bytes()]);
    let _lock = job.store.lock(key)?;
    if let Some((entry, ())) = job.store.get_entry(Shelf::Parts, key) {
        return Ok(Some(entry.folder));
    }
    let folder = tempfile::tempdir_in(&job.folder)?;
    fs::write(folder.path().join("stub.go"), STUB)?;
    let launch = job.launch_in(folder.path(), compiler, command);
    if job.run_within(launch, TRUSTED_LIMITS)?.is_err() {
        return Ok(None);
    }
    let stored = job.store.put_entry(Shelf::Parts, key, &folder.path().join(CACHE), ());
    Ok(stored.ok().map(|(entry, ())| entry.folder))
}

fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_tree(&entry.path(), &target)?;
        } else {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
