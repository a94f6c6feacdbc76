//! What C, C++ and Rust builds share: linking for speed, and lists of inputs in make's syntax.

use super::job::{Job, Made};
use super::store::Shelf;
use crate::Digest;
use crate::language::Family;
use crate::program::{Linking, Product};
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// An object file; empty on systems that it was not written for.
pub(super) const FORK_SERVER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/fork_server.o"));
/// Where compilers are told to list what they read.
pub(super) const INPUT_LIST: &str = ".inputs.d";

const LINKER_FAULTS: &[&str] = &["ld returned", "linker command failed", "linking with"];

/// Links statically and with the fork server, or with as much of that as works. `attempt`
/// is told whether to link statically, and the object to add.
pub(super) fn link<T>(
    job: &mut Job,
    mut attempt: impl FnMut(&mut Job, bool, Option<&Path>) -> io::Result<Result<T, String>>,
) -> io::Result<Result<(T, Linking), String>> {
    // The sanitizers' libraries are dynamic, and start before the server would.
    let is_plain = job.recipe.sanitize && job.recipe.language.family == Family::C;
    if !FORK_SERVER.is_empty() && !is_plain {
        let object = fork_server(job)?;
        job.readable.push(object.clone().into());
        let can_be_static = job.recipe.compiler.as_ref().is_some_and(|it| it.links_statically);
        for is_static in [true, false].into_iter().skip(usize::from(!can_be_static)) {
            match attempt(job, is_static, Some(&object))? {
                Err(message) if LINKER_FAULTS.iter().any(|fault| message.contains(fault)) => {}
                result => {
                    return Ok(
                        result.map(|value| (value, Linking { is_static, fork_server: true }))
                    );
                }
            }
        }
    }
    Ok(attempt(job, false, None)?.map(|value| (value, Linking::default())))
}

/// Its path is the same for every build, or cargo would take each for a new configuration.
fn fork_server(job: &Job) -> io::Result<PathBuf> {
    const NAME: &str = "fork_server.o";
    let key = Digest::of(FORK_SERVER);
    let (entry, ()) = job.store.get(Shelf::Parts, key).map_or_else(
        || {
            let folder = tempfile::tempdir_in(&job.folder)?;
            fs::write(folder.path().join(NAME), FORK_SERVER)?;
            job.store.put(Shelf::Parts, key, folder.path(), ())
        },
        Ok,
    )?;
    Ok(entry.folder.join(NAME))
}

pub(super) fn rustc_flags(is_static: bool, object: Option<&Path>) -> Vec<OsString> {
    let object = object.map(|path| OsString::from_iter(["-Clink-arg=".as_ref(), path.as_os_str()]));
    // At a fixed address there are fewer relocated pages for each fork to copy.
    let flags = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];
    flags.into_iter().filter(|_| is_static).map(OsString::from).chain(object).collect()
}

pub(super) fn make_rust(job: &mut Job) -> io::Result<Made> {
    let source = &job.recipe.source;
    let product = job.copy_source(&source.name)?;
    // Modules and included files are found from where the source is.
    let in_place = job.recipe.trusted && source.is_utf8();
    let path = if in_place { source.path.as_os_str() } else { source.name.as_ref() };
    let linked = link(job, |job, is_static, object| {
        let list = format!("--emit=link,dep-info={INPUT_LIST}").into();
        job.compile(path, [vec![list], rustc_flags(is_static, object)].concat())
    })?;
    let mut inputs = listed_inputs(job).filter(|_| linked.is_ok());
    inputs.iter_mut().for_each(|inputs| inputs.retain(|input| *input != source.path));
    Ok(Made { outcome: linked.map(|((), linking)| Product { linking, ..product }), inputs })
}

/// The files outside the build and the cache that the compiler says it read.
pub(super) fn listed_inputs(job: &Job) -> Option<Vec<PathBuf>> {
    let mut inputs = prerequisites(&fs::read(job.folder.join(INPUT_LIST)).ok()?);
    inputs.retain(|input| input.is_absolute() && !job.store.holds(input));
    Some(inputs)
}

/// What follows the target in the first rule of a makefile.
pub(super) fn prerequisites(makefile: &[u8]) -> Vec<PathBuf> {
    let (mut words, mut word, mut rest) = (Vec::new(), Vec::new(), makefile);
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
