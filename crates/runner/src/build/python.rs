//! Python's build: a check of the syntax, and a copy of the source and of its own modules.

use super::job::{Job, Made};
use super::recipe::{ADD_TRACING, TRACER};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::{fs, io};

const GATHER: &str = include_str!("../../embedded/gather.py");

pub(super) fn make(job: &mut Job) -> io::Result<Made> {
    let recipe = job.recipe;
    // Under its own name, a source called `random.py` would import itself.
    let product = job.copy_source("__main__.py")?;
    let mut inputs = None;
    let mut checked = job.compile(product.source.as_ref(), Vec::new())?;
    if let (Ok(()), Some(interpreter)) = (&checked, &recipe.interpreter) {
        let mut command = script(GATHER);
        command.push((&recipe.source.name).into());
        command.extend(recipe.search.iter().map(OsString::from));
        let launch = job.launch(interpreter, command);
        let looked_at = inputs.insert(Vec::new());
        checked = job.run(launch)?.map(|printed| {
            let paths = printed.split(|&byte| byte == 0).filter(|path| !path.is_empty());
            looked_at.extend(paths.map(|path| OsStr::from_bytes(path).into()));
        });
        if recipe.traced && checked.is_ok() {
            fs::write(job.folder.join("_jury_tracer.py"), TRACER)?;
            checked = job.run(job.launch(interpreter, script(ADD_TRACING)))?.map(drop);
        }
    }
    Ok(Made { outcome: checked.map(|()| product), inputs })
}

fn script(text: &str) -> Vec<OsString> {
    ["python", "-I", "-S", "-X", "utf8", "-c", text].map(OsString::from).into()
}
