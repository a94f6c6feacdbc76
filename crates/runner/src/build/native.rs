//! What C, C++ and Rust builds share: linking for speed, and lists of inputs in make's syntax.

use super::job::{Compiled, Job, Made, argument};
use super::recipe::{Recipe, SERVERS};
use crate::Digest;
use crate::language::Family;
use crate::linking::{Linkage, Linking};
use crate::program::Product;
use crate::store::Shelf;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Where compilers are told to list what they read.
pub(super) const INPUT_LIST: &str = ".inputs.d";

/// A message with one of these blames the way of linking, and not the source.
const LINKER_FAULTS: &[&str] = &["ld returned", "linker command failed", "linking with"];

/// Stable rustc has no flag for coverage hooks, but lets LLVM's own pass be asked for.
const RUSTC_TRACING: [&str; 4] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-trace-pc",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];

/// Links statically and with the servers, or with as much of that as works. `attempt`
/// is told how to link, and the object to add.
pub(super) fn link<T>(
    job: &mut Job,
    mut attempt: impl FnMut(&mut Job, Linkage, Option<&Path>) -> Compiled<T>,
) -> Compiled<(T, Linking)> {
    // The sanitizers of C and C++ are dynamic libraries, which start before a server would.
    // Rust's flags only turn on checks.
    let uses_sanitizers = job.recipe.sanitize && job.recipe.language.family == Family::C;
    if !SERVERS.is_empty() && !uses_sanitizers {
        let object = servers(job)?;
        let can_be_static = job.recipe.compiler.as_ref().is_some_and(|it| it.links_statically);
        let linkages: &[Linkage] =
            if can_be_static { &[Linkage::Static, Linkage::Dynamic] } else { &[Linkage::Dynamic] };
        for &linkage in linkages {
            match attempt(job, linkage, Some(&object))? {
                Err(message) if LINKER_FAULTS.iter().any(|fault| message.contains(fault)) => {}
                result => {
                    return Ok(result.map(|value| (value, Linking { linkage, has_servers: true })));
                }
            }
        }
    }
    Ok(attempt(job, Linkage::Dynamic, None)?.map(|value| (value, Linking::default())))
}

/// The path of the object file with the servers. It is the same for every build, since cargo would
/// take a new path for a new configuration.
fn servers(job: &mut Job) -> io::Result<PathBuf> {
    const NAME: &str = "servers.o";
    let key = Digest::of(job.recipe.servers());
    let (entry, ()) = match job.store.get_entry(Shelf::Parts, key) {
        Some(stored) => stored,
        None => {
            let folder = tempfile::tempdir_in(&job.folder)?;
            fs::write(folder.path().join(NAME), job.recipe.servers())?;
            job.store.put_entry(Shelf::Parts, key, folder.path(), ())?
        }
    };
    Ok(job.use_part(entry).join(NAME))
}

pub(super) fn rustc_flags(
    recipe: &Recipe,
    linkage: Linkage,
    object: Option<&Path>,
) -> Vec<OsString> {
    let mut flags = Vec::new();
    if recipe.traced {
        flags.extend(RUSTC_TRACING.map(OsString::from));
    }
    if linkage == Linkage::Static {
        // At a fixed address there are fewer relocated pages for each fork to copy.
        flags.extend(
            ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"].map(OsString::from),
        );
    }
    if let Some(path) = object {
        flags.push(OsString::from_iter(["-Clink-arg=".as_ref(), path.as_os_str()]));
    }
    flags
}

pub(super) fn make_rust(job: &mut Job) -> io::Result<Made> {
    let recipe = job.recipe;
    let source = &recipe.entry().source;
    let product = job.copy_files()?;
    // Modules and included files are found from where the source is.
    let in_place = recipe.trusted && recipe.files.len() == 1 && source.is_utf8();
    let path = if in_place { source.path.clone().into() } else { argument(&product.source) };
    let sources = [path];
    let linked = link(job, |job, linkage, object| {
        let list = format!("--emit=link,dep-info={INPUT_LIST}").into();
        job.compile(&sources, [vec![list], rustc_flags(job.recipe, linkage, object)].concat())
    })?;
    let mut inputs = if linked.is_ok() { listed_inputs(job) } else { None };
    if let Some(inputs) = &mut inputs {
        inputs.retain(|input| *input != source.path);
    }
    Ok(Made { outcome: linked.map(|((), linking)| Product { linking, ..product }), inputs })
}

/// The files outside the build and the cache that the compiler says it read.
pub(super) fn listed_inputs(job: &Job) -> Option<Vec<PathBuf>> {
    let mut inputs = prerequisites(&fs::read(job.folder.join(INPUT_LIST)).ok()?);
    inputs.retain(|input| input.is_absolute() && !job.store.holds_part(input));
    Some(inputs)
}

/// What follows the target in the first rule of a makefile.
pub fn prerequisites(makefile: &[u8]) -> Vec<PathBuf> {
    let mut words = Vec::new();
    let mut word = Vec::new();
    let mut rest = makefile;
    loop {
        rest = match rest {
            [b'\\', byte @ (b' ' | b'#'), rest @ ..] | [b'$', byte @ b'$', rest @ ..] => {
                word.push(*byte);
                rest
            }
            [b'\\', b'\n', rest @ ..] | [b' ', rest @ ..] => {
                words.push(std::mem::take(&mut word));
                rest
            }
            [] | [b'\n', ..] => break,
            [byte, rest @ ..] => {
                word.push(*byte);
                rest
            }
        };
    }
    let words = words.into_iter().chain([word]).filter(|word| !word.is_empty());
    words.skip(1).map(|word| OsString::from_vec(word).into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_in_a_list_of_inputs_are_undone() {
        let found = prerequisites(b"my\\ x: a.c /my\\ files/\\#1$$.h \\\n /b.h\n\nother: c\n");
        assert_eq!(found, ["a.c", "/my files/#1$.h", "/b.h"].map(PathBuf::from));
    }
}
