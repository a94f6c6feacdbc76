//! Telling whether a Rust source is a binary of a Cargo package.

use std::fs;
use std::path::{Path, PathBuf};

/// A binary that rustc could not build alone.
pub(super) struct CargoBinary {
    pub name: String,
    /// The folder of its `Cargo.toml`.
    pub package: PathBuf,
}

impl CargoBinary {
    /// The binary whose root is `source`, if its package has a library or dependencies.
    pub fn of(source: &Path) -> Option<CargoBinary> {
        let source = source.canonicalize().ok()?;
        let package = source.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?;
        let manifest = fs::read_to_string(package.join("Cargo.toml")).ok()?;
        let manifest: toml::Table = manifest.parse().ok()?;
        if !needs_cargo(&manifest, package) {
            return None;
        }
        let name = declared_name(&manifest, package, &source)
            .or_else(|| conventional_name(&manifest, source.strip_prefix(package).ok()?))?;
        Some(CargoBinary { name: name.into(), package: package.into() })
    }
}

fn needs_cargo(manifest: &toml::Table, package: &Path) -> bool {
    let has =
        |key| manifest.get(key).and_then(toml::Value::as_table).is_some_and(|it| !it.is_empty());
    has("dependencies") || has("target") || has("lib") || package.join("src/lib.rs").is_file()
}

/// The name of the `[[bin]]` whose `path` is `source`.
fn declared_name<'a>(manifest: &'a toml::Table, package: &Path, source: &Path) -> Option<&'a str> {
    for binary in manifest.get("bin")?.as_array()? {
        if let Some(path) = binary.get("path").and_then(toml::Value::as_str)
            && package.join(path).canonicalize().is_ok_and(|path| path == source)
        {
            return binary.get("name")?.as_str();
        }
    }
    None
}

/// The name that cargo gives to a binary at this path within its package.
fn conventional_name<'a>(manifest: &'a toml::Table, path: &'a Path) -> Option<&'a str> {
    let parts: Option<Vec<&str>> = path.iter().map(|part| part.to_str()).collect();
    match parts?[..] {
        ["src", "bin", name, "main.rs"] => Some(name),
        ["src", "bin", file] => file.strip_suffix(".rs"),
        ["src", "main.rs"] => manifest.get("package")?.get("name")?.as_str(),
        _ => None,
    }
}
