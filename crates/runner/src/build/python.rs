//! Python's build: a check of the syntax, and a copy of the sources and of the modules that they import.

use super::job::{Job, Made};
use super::recipe::{ADD_TRACING, TRACER};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::{fs, io};

const GATHER: &str = include_str!("../../embedded/gather.py");
/// The name of the entry point's copy.
const MAIN: &str = "__main__.py";

pub(super) fn make(job: &mut Job) -> io::Result<Made> {
    let recipe = job.recipe;
    // Under its own name, a source called `random.py` would import itself.
    let entry = recipe.entry();
    let product = job.copy_files_as(|file| {
        if file.name == entry.name { MAIN.to_owned() } else { file.name.clone() }
    })?;
    // A module may import the entry point by its own name, as a solution does to call its grader.
    if recipe.files.len() > 1 {
        job.write(&entry.name, &entry.source.text)?;
    }
    let mut inputs = None;
    let mut checked = job.compile(&[MAIN.into()], Vec::new())?;
    if let (Ok(()), Some(interpreter)) = (&checked, &recipe.interpreter) {
        let mut command = script(GATHER);
        command.push((&entry.name).into());
        command.extend(recipe.search.iter().map(OsString::from));
        let launch = job.launch(interpreter, command);
        let looked_at = inputs.insert(Vec::new());
        checked = job.run(launch)?.map(|printed| {
            let paths = printed.split(|&byte| byte == 0).filter(|path| !path.is_empty());
            looked_at.extend(paths.map(|path| OsStr::from_bytes(path).into()));
        });
        if recipe.traced && checked.is_ok() {
            fs::write(job.folder.join("_jury_tracer.py"), TRACER)?;
            let mut command = script(ADD_TRACING);
            command.extend(product.own_sources.iter().map(OsString::from));
            checked = job.run(job.launch(interpreter, command))?.map(drop);
        }
    }
    Ok(Made { outcome: checked.map(|()| product), inputs })
}

fn script(text: &str) -> Vec<OsString> {
    ["python", "-I", "-S", "-X", "utf8", "-c", text].map(OsString::from).into()
}
