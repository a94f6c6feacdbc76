//! Java's build: a file must be named after its public class, and any class may have `main`.

use super::job::{Job, Made, argument};
use super::recipe::{BuildFile, Recipe};
use crate::java::Outline;
use crate::program::Product;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A longer name of a class cannot be that of a file.
const MAX_NAME: usize = 200;

pub(super) fn make(job: &mut Job) -> io::Result<Made> {
    let recipe = job.recipe;
    let product = job.copy_files_as(|file| name_for_javac(file, recipe))?;
    let sources: Vec<_> =
        recipe.sources().map(|file| argument(&name_for_javac(file, recipe))).collect();
    // A grader must not find its solution's class in a neighbour of that solution.
    let search = if recipe.has_grader() { &[] } else { &recipe.search[..] };
    let mut flags = Vec::new();
    if let Some(folders) = env::join_paths(search).ok().filter(|it| !it.is_empty()) {
        flags = vec![OsString::from("-sourcepath"), folders];
    }
    if let Err(message) = job.compile(&sources, flags)? {
        return Ok(Made { outcome: Err(message), inputs: None });
    }

    // The entry point comes first. A grader that is only a library leaves `main` to the solution.
    let texts: Vec<_> =
        recipe.sources().map(|file| String::from_utf8_lossy(&file.source.text)).collect();
    let mut outlines: Vec<_> = texts.iter().map(|text| Outline::of(text)).collect();
    outlines.sort_by_key(|outline| outline.mains.is_empty());
    let outline = outlines.into_iter().next().unwrap_or_default();
    let package = outline.package.join("/");
    let classes = job.folder.join(&package);
    let source_folders: Vec<_> = search.iter().map(|folder| folder.join(&package)).collect();
    let inputs = possible_sources(&classes, &source_folders)?;
    let file = Path::new(&product.source).file_stem().unwrap_or_default().to_string_lossy();
    let main = outline.main_class().unwrap_or(&file);
    if outline.mains.is_empty() && !classes.join(format!("{main}.class")).exists() {
        return Ok(Made { outcome: Err("error: no class has a `main`".to_owned()), inputs: None });
    }
    let class = outline.qualified(main);
    Ok(Made { outcome: Ok(Product { class, ..product }), inputs: Some(inputs) })
}

/// Each class that was compiled may have come from a file of its name, in any of the folders.
fn possible_sources(classes: &Path, folders: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(classes).into_iter().flatten() {
        let name = PathBuf::from(entry?.file_name());
        if name.extension().is_some_and(|it| it == "class") {
            sources.extend(folders.iter().map(|folder| folder.join(name.with_extension("java"))));
        }
    }
    sources.sort();
    Ok(sources)
}

/// A source takes the name of its public class, unless another file has that name.
fn name_for_javac(file: &BuildFile, recipe: &Recipe) -> String {
    let text = String::from_utf8_lossy(&file.source.text);
    let class = match Outline::of(&text).public {
        Some(class) if file.is_source && class.len() < MAX_NAME => class,
        // Since Java 25 a bare `main` is in a class named after the file.
        _ if recipe.files.len() == 1 => "Main",
        _ => return file.name.clone(),
    };
    let name = Path::new(&file.name).with_file_name(format!("{class}.java"));
    let name = name.to_string_lossy().into_owned();
    if recipe.files.iter().any(|other| other.name == name) { file.name.clone() } else { name }
}
