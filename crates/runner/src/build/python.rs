//! Python's build: a check of the syntax, and a copy of the source and of its own modules.

use super::job::{Job, Made};
use std::ffi::{OsStr, OsString};
use std::io;
use std::os::unix::ffi::OsStrExt;

const GATHER: &str = include_str!("../../embedded/gather.py");

pub(super) fn make(job: &mut Job) -> io::Result<Made> {
    let recipe = job.recipe;
    // Under its own name, a source called `random.py` would import itself.
    let product = job.copy_source("__main__.py")?;
    let mut inputs = None;
    let mut checked = job.compile(product.source.as_ref(), Vec::new())?;
    if let (Ok(()), Some(interpreter)) = (&checked, &recipe.interpreter) {
        let words = ["python", "-I", "-S", "-X", "utf8", "-c", GATHER, &recipe.source.name]
            .map(OsString::from);
        let command = words.into_iter().chain(recipe.search.iter().map(OsString::from)).collect();
        let launch = job.launch(interpreter, command);
        let looked_at = inputs.insert(Vec::new());
        checked = job.run(launch)?.map(|printed| {
            let paths = printed.split(|&byte| byte == 0).filter(|path| !path.is_empty());
            looked_at.extend(paths.map(|path| OsStr::from_bytes(path).into()));
        });
    }
    Ok(Made { outcome: checked.map(|()| product), inputs })
}
