//! Making one build in the way of its language, and telling whether its failure may be cached.

use super::job::{Job, Made, STOPPED, argument};
use super::{c, cargo, go, java, native, python};
use crate::language::Family;
use std::io;

/// What compilers say when it is the machine that failed.
const MACHINE_FAULTS: &[&str] =
    &["No space left on device", "Disk quota exceeded", "Input/output error"];
/// What compilers say when the same source may build later: once a missing header is there, or the
/// machine is less busy. Such a failure is not cached.
const TEMPORARY_FAULTS: &[&str] = &[
    STOPPED,
    "signal terminated",
    "internal compiler error",
    "(signal: ",
    "out of memory",
    "Cannot allocate",
    "No such file",
    "not found",
    "temporarily unavailable",
];

pub(super) fn make(job: &mut Job) -> io::Result<Made> {
    let mut made = match (job.recipe.language.family, &job.recipe.package) {
        (_, Some(binary)) => cargo::make(job, binary),
        (Family::C, _) => c::make(job),
        (Family::Rust, _) => native::make_rust(job),
        (Family::Python, _) => python::make(job),
        (Family::Java, _) => java::make(job),
        (Family::Plain, _) if go::is_compiler_of(job) => go::with_library(job, make_plain),
        (Family::Plain, _) => make_plain(job),
    }?;
    if let Err(message) = &made.outcome {
        if let Some(fault) = MACHINE_FAULTS.iter().find(|fault| message.contains(*fault)) {
            let folder = job.folder.display();
            return Err(io::Error::other(format!("{fault}, on the disk of {folder}")));
        }
        if TEMPORARY_FAULTS.iter().any(|fault| message.contains(fault)) {
            made.inputs = None;
        } else if !job.recipe.trusted {
            made.inputs.get_or_insert_default();
        }
    }
    Ok(made)
}

fn make_plain(job: &mut Job) -> io::Result<Made> {
    let recipe = job.recipe;
    let product = job.copy_files()?;
    let sources = if recipe.language.compiles_all_sources() {
        recipe.sources().map(|file| argument(&file.name)).collect()
    } else {
        vec![argument(&product.source)]
    };
    let outcome = job.compile(&sources, Vec::new())?.map(|()| product);
    Ok(Made { outcome, inputs: None })
}
