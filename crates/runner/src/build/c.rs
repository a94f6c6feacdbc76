//! Builds by gcc and clang: headers, precompiled or the user's own.

use super::job::{Job, Made};
use super::native::{self, INPUT_LIST};
use crate::Digest;
use crate::Syntax;
use crate::linking::Linkage;
use crate::program::Product;
use crate::store::Shelf;
use std::ffi::OsString;
use std::path::PathBuf;
use std::{fs, io};

const EVERYTHING: &str = "bits/stdc++.h";
/// Before glibc 2.34, a static program that took only part of libpthread crashed.
const STATIC: [&str; 4] = ["-static", "-Wl,--whole-archive", "-lpthread", "-Wl,--no-whole-archive"];

pub(super) fn make(job: &mut Job) -> io::Result<Made> {
    let recipe = job.recipe;
    let product = job.copy_source(&recipe.source.name)?;
    let mut flags = Vec::from(["-MMD", "-MF", INPUT_LIST].map(OsString::from));
    if let Some(folder) = precompiled_header(job)? {
        flags.extend(["-I".into(), folder.into()]);
    }
    // Given here and not in the command, it leaves the precompiled header fit for both builds.
    if recipe.traced {
        flags.push("-fsanitize-coverage=trace-pc,trace-cmp".into());
    }
    let mut build = |search_flag: &str| {
        native::link(job, |job, linkage, object| {
            let mut flags = flags.clone();
            flags.extend(
                recipe.search.iter().flat_map(|folder| [search_flag.into(), folder.into()]),
            );
            flags.extend(object.map(OsString::from));
            if linkage == Linkage::Static {
                flags.extend(STATIC.map(OsString::from));
            }
            job.compile(product.source.as_ref(), flags)
        })
    };
    // `-I` is a last resort, for `<testlib.h>`: with it, an executable called `queue` beside
    // the source would be taken for `<queue>`.
    let linked = match build("-iquote")? {
        Err(message) if recipe.trusted && lacks(&message, "") => build("-I")?,
        linked => linked,
    };
    let inputs = native::listed_inputs(job).map(|inputs| with_rivals(inputs, &recipe.search));
    let linked = linked.map_err(|message| with_hint(message, job));
    Ok(Made { outcome: linked.map(|((), linking)| Product { linking, ..product }), inputs })
}

/// Adds the places where a header of the same name would be found first.
fn with_rivals(mut inputs: Vec<PathBuf>, search: &[PathBuf]) -> Vec<PathBuf> {
    for input in inputs.clone() {
        for (index, folder) in search.iter().enumerate() {
            if let Ok(name) = input.strip_prefix(folder) {
                inputs.extend(search[..index].iter().map(|earlier| earlier.join(name)));
            }
        }
    }
    inputs.sort();
    inputs.dedup();
    inputs
}

/// Whether GCC or clang says that it found no header whose name ends so.
fn lacks(message: &str, header: &str) -> bool {
    [": No such file", "' file not found"]
        .iter()
        .any(|phrase| message.contains(&format!("{header}{phrase}")))
}

fn with_hint(message: String, job: &Job) -> String {
    let hint = if lacks(&message, EVERYTHING) {
        format!(
            "{EVERYTHING} comes with GCC alone: include the standard headers, or set `build` to a real g++"
        )
    } else if lacks(&message, "testlib.h") && job.recipe.trusted {
        let folders: Vec<_> = job.recipe.search.iter().map(|it| it.display().to_string()).collect();
        format!("jurykit does not carry testlib.h; put your copy in one of: {}", folders.join(", "))
    } else if !job.recipe.trusted && lacks(&message, ".h") {
        "a submission is built alone, so it can include only the system's headers".into()
    } else {
        return message;
    };
    format!("{message}\nhint: {hint}")
}

/// A folder where GCC finds `bits/stdc++.h` precompiled, if the source can use that.
fn precompiled_header(job: &mut Job) -> io::Result<Option<PathBuf>> {
    let recipe = job.recipe;
    let Some(compiler) = &recipe.compiler else {
        return Ok(None);
    };
    if recipe.source.syntax != Syntax::Cpp
        || compiler.version.contains("clang")
        || !starts_by_including_everything(&recipe.source.text)
    {
        return Ok(None);
    }
    // The stub also serves whenever GCC finds the precompiled form unfit.
    let mut command = job.command("everything.h".as_ref(), format!("{EVERYTHING}.gch").as_ref());
    command.splice(1..1, ["-c", "-x", "c++-header"].map(OsString::from));
    let key = Digest::of(&serde_json::to_vec(&(
        &command,
        compiler.identity,
        &recipe.language.environment,
    ))?);
    if let Some((entry, ())) = job.store.get_entry(Shelf::Parts, key) {
        return Ok(Some(job.use_part(entry)));
    }
    // Going without is quicker than waiting for whoever is making it.
    let Some(_lock) = job.store.try_lock(key) else {
        return Ok(None);
    };
    let folder = tempfile::tempdir_in(&job.folder)?;
    fs::create_dir(folder.path().join("bits"))?;
    fs::write(folder.path().join("everything.h"), format!("#include <{EVERYTHING}>\n"))?;
    fs::write(folder.path().join(EVERYTHING), format!("#include_next <{EVERYTHING}>\n"))?;
    let mut launch = job.launch(compiler, command);
    launch.folder = folder.path().into();
    launch.environment.push(("TMPDIR".into(), launch.folder.clone()));
    if job.run(launch)?.is_err() {
        return Ok(None);
    }
    Ok(job
        .store
        .put_entry(Shelf::Parts, key, folder.path(), ())
        .ok()
        .map(|(entry, ())| job.use_part(entry)))
}

/// Anything before it but comments, such as a `#pragma`, could change what the header means.
fn starts_by_including_everything(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let mut rest = text.trim_start();
    while let Some((_, end)) =
        [("//", "\n"), ("/*", "*/")].iter().find(|(start, _)| rest.starts_with(start))
    {
        rest = rest[2..].split_once(end).map_or("", |(_, after)| after.trim_start());
    }
    let line: String = rest.lines().next().unwrap_or_default().split_whitespace().collect();
    [format!("#include<{EVERYTHING}>"), format!("#include\"{EVERYTHING}\"")]
        .iter()
        .any(|it| line.starts_with(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_may_come_before_a_precompiled_header() {
        assert!(starts_by_including_everything(b"/* a\n*/ // b\r\n# include <bits/stdc++.h>\r\n"));
        assert!(!starts_by_including_everything(
            b"#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>"
        ));
        assert!(!starts_by_including_everything(b"/* #include <bits/stdc++.h>"));
    }
}
