//! Builds of a Cargo package's binaries, in the package's own target folder.

use super::cargo_binary::CargoBinary;
use super::job::{Job, Made};
use super::native;
use crate::os::Launch;
use crate::program::{BINARY, Product};
use crate::tool;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::PathBuf;
use std::{env, io};

/// The files, beside a source or above it, that bear on how cargo builds it.
const SETTINGS: [&str; 4] =
    ["Cargo.toml", "Cargo.lock", ".cargo/config.toml", "rust-toolchain.toml"];

pub(super) fn make(job: &mut Job, binary: &CargoBinary) -> io::Result<Made> {
    let recipe = job.recipe;
    let product = job.copy_files()?;
    let cargo = tool::search_path("cargo")
        .ok_or_else(|| io::Error::other("`cargo` is not installed, or not on PATH"))?;
    // Builds with other flags write the same executable, so it is ours only while we hold this.
    let manifest = File::open(binary.package.join("Cargo.toml"))?;
    let _ = manifest.lock();

    let linked = native::link(job, |job, linkage, object| {
        let words =
            ["rustc", "--release", "--quiet", "--message-format=json-render-diagnostics", "--bin"];
        let mut command = vec![cargo.clone().into()];
        command.extend(words.into_iter().chain([&*binary.name, "--"]).map(OsString::from));
        command.extend(recipe.sanitizer_flags());
        command.extend(native::rustc_flags(recipe, linkage, object));
        let environment = env::vars_os().collect();
        let folder = binary.package.clone().into();
        job.run(Launch { command, environment, folder, ..Launch::default() })
    })?;
    let (messages, linking) = match linked {
        Ok(linked) => linked,
        Err(message) => {
            return Ok(Made { outcome: Err(message), inputs: None });
        }
    };

    let executable =
        executable(&messages).ok_or_else(|| io::Error::other("cargo named no executable"))?;
    fs::copy(&executable, job.folder.join(BINARY))?;
    let sources = native::prerequisites(&fs::read(executable.with_extension("d"))?);
    let sources: Vec<_> = sources.iter().map(|source| binary.package.join(source)).collect();
    let folders: BTreeSet<_> =
        sources.iter().flat_map(|source| source.ancestors().skip(1)).collect();
    let settings = folders.iter().flat_map(|folder| SETTINGS.map(|name| folder.join(name)));
    let inputs = settings.chain(sources.iter().cloned()).collect();
    Ok(Made { outcome: Ok(Product { linking, ..product }), inputs: Some(inputs) })
}

fn executable(messages: &[u8]) -> Option<PathBuf> {
    messages.rsplit(|&byte| byte == b'\n').find_map(|line| {
        let message: serde_json::Value = serde_json::from_slice(line).ok()?;
        Some(message.get("executable")?.as_str()?.into())
    })
}
