//! Builds of a Cargo package's binaries, in the package's own target folder.

use super::job::{Job, Made};
use super::{native, tool};
use crate::os::Launch;
use crate::program::{BINARY, Product};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

/// The files, beside a source or above it, that bear on how cargo builds it.
const SETTINGS: [&str; 4] =
    ["Cargo.toml", "Cargo.lock", ".cargo/config.toml", "rust-toolchain.toml"];

/// A binary that rustc could not build alone.
pub(super) struct Binary {
    pub name: String,
    package: PathBuf,
}

impl Binary {
    /// The binary whose root is `source`, if its package has a library or dependencies.
    pub fn of(source: &Path) -> Option<Binary> {
        let source = source.canonicalize().ok()?;
        let package = source.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?;
        let manifest: toml::Table =
            fs::read_to_string(package.join("Cargo.toml")).ok()?.parse().ok()?;
        let has = |key| {
            manifest.get(key).and_then(toml::Value::as_table).is_some_and(|it| !it.is_empty())
        };
        if !(has("dependencies")
            || has("target")
            || has("lib")
            || package.join("src/lib.rs").is_file())
        {
            return None;
        }
        let mut declared =
            manifest.get("bin").and_then(toml::Value::as_array).into_iter().flatten();
        let declared = declared.find_map(|binary| {
            let path = package.join(binary.get("path")?.as_str()?).canonicalize().ok()?;
            binary.get("name")?.as_str().filter(|_| path == source)
        });
        let parts: Option<Vec<_>> =
            source.strip_prefix(package).ok()?.iter().map(|it| it.to_str()).collect();
        let name = match (declared, parts?.as_slice()) {
            (Some(name), _) | (None, &["src", "bin", name, "main.rs"]) => name,
            (None, ["src", "bin", file]) => file.strip_suffix(".rs")?,
            (None, ["src", "main.rs"]) => manifest.get("package")?.get("name")?.as_str()?,
            _ => return None,
        };
        Some(Binary { name: name.into(), package: package.into() })
    }
}

pub(super) fn make(job: &mut Job, binary: &Binary) -> io::Result<Made> {
    let recipe = job.recipe;
    let product = job.copy_source(&recipe.source.name)?;
    let cargo = tool::search_path("cargo")
        .ok_or_else(|| io::Error::other("`cargo` is not installed, or not on PATH"))?;
    // Builds with other flags write the same executable, so it is ours only while we hold this.
    let manifest = File::open(binary.package.join("Cargo.toml"))?;
    let _ = manifest.lock();

    let linked = native::link(job, |job, is_static, object| {
        let words =
            ["rustc", "--release", "--quiet", "--message-format=json-render-diagnostics", "--bin"];
        let mut command = vec![cargo.clone().into()];
        command.extend(words.into_iter().chain([&*binary.name, "--"]).map(OsString::from));
        command.extend(
            recipe.language.sanitize.0.iter().filter(|_| recipe.sanitize).map(OsString::from),
        );
        command.extend(native::rustc_flags(is_static, object));
        let (environment, folder) = (env::vars_os().collect(), binary.package.clone().into());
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
