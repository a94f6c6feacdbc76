//! The rules of CONTRIBUTING.md that neither rustfmt nor clippy checks.

mod idioms;
mod imports;
mod links;

use std::fs;
use std::path::{Path, PathBuf};

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The `src` folder of each crate.
fn source_folders() -> Vec<PathBuf> {
    let crates = [entries(&checkout()), entries(&checkout().join("crates"))].concat();
    let folders = crates.into_iter().map(|folder| folder.join("src"));
    let folders: Vec<_> = folders.filter(|folder| folder.is_dir()).collect();
    assert!(folders.len() > 10);
    folders
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in entries(folder) {
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// Parses a source without its unit tests, which may use tuples for tables and import anything.
fn parse(text: &str) -> syn::File {
    let mut file = syn::parse_file(text).unwrap();
    file.items.retain(|item| !matches!(item, syn::Item::Mod(module) if module.ident == "tests"));
    file
}

/// The sources of a crate, each with its path from `folder`.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let files = rust_files(folder).into_iter().filter(|path| !path.ends_with("tests.rs"));
    let source = |path: PathBuf| {
        let name = path.strip_prefix(folder).unwrap().to_str().unwrap().to_owned();
        (name, fs::read_to_string(path).unwrap())
    };
    files.map(source).collect()
}

#[test]
fn no_two_files_import_each_other() {
    let mut found = Vec::new();
    for folder in source_folders() {
        for [first, second] in imports::mutual(&sources(&folder)) {
            found.push(format!("{}: {first} and {second}", folder.display()));
        }
    }
    assert!(found.is_empty(), "\n{}\n", found.join("\n"));
}

#[test]
fn no_source_uses_a_compressed_idiom() {
    let mut found = Vec::new();
    for folder in source_folders() {
        for (name, text) in sources(&folder) {
            for (line, advice) in idioms::compressed(&text) {
                found.push(format!("{}:{line}: {advice}", folder.join(&name).display()));
            }
        }
    }
    assert!(found.is_empty(), "\n{}\n", found.join("\n"));
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let mut pages = [entries(&checkout()), entries(&checkout().join("docs"))].concat();
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    assert!(pages.len() > 20);
    let mut found = Vec::new();
    for page in pages {
        for link in links::broken(&page) {
            found.push(format!("{}: {link}", page.display()));
        }
    }
    assert!(found.is_empty(), "\n{}\n", found.join("\n"));
}
