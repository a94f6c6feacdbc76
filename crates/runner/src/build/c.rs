//! Builds by gcc and clang: headers, precompiled or the user's own.

use super::job::{Compiled, Job, Made, argument};
use super::native::{self, INPUT_LIST};
use super::recipe::{BuildFile, Recipe};
use crate::files::included_files;
use crate::linking::{Linkage, Linking};
use crate::program::Product;
use crate::store::Shelf;
use crate::{Source, Syntax};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::{fs, io};

const EVERYTHING: &str = "bits/stdc++.h";
/// Before glibc 2.34, a static program that took only part of libpthread crashed.
const STATIC: [&str; 4] = ["-static", "-Wl,--whole-archive", "-lpthread", "-Wl,--no-whole-archive"];

pub(super) fn make(job: &mut Job) -> io::Result<Made> {
    let recipe = job.recipe;
    let product = job.copy_files()?;
    let mut inputs = Some(Vec::new());
    let linked = match &units(recipe)[..] {
        [unit] if !recipe.is_grader_alone() => {
            compile_unit(job, unit, &mut inputs, |job, flags| {
                link(job, &[argument(&unit.name)], flags)
            })?
        }
        units => compile_apart(job, units, &mut inputs)?,
    };
    let inputs = inputs.map(|inputs| with_shadowing_paths(inputs, &recipe.search));
    let linked = linked.map_err(|message| with_hint(message, job));
    Ok(Made { outcome: linked.map(|linking| Product { linking, ..product }), inputs })
}

/// The sources that are compiled: those that no other file includes.
fn units<'a>(recipe: &'a Recipe) -> Vec<&'a BuildFile> {
    let mut included = BTreeSet::new();
    for file in &recipe.files {
        let mut names = included_files(&String::from_utf8_lossy(&file.source.text));
        names.remove(file.file_name());
        included.extend(names);
    }
    // A solution that includes the grader must not keep it from being compiled.
    let is_unit = |file: &&BuildFile| {
        file.name == recipe.entry().name || !included.contains(file.file_name())
    };
    recipe.sources().filter(is_unit).collect()
}

/// Compiles one source at a time, since a compiler lists the headers of its last source only.
fn compile_apart(
    job: &mut Job,
    units: &[&BuildFile],
    inputs: &mut Option<Vec<PathBuf>>,
) -> Compiled<Linking> {
    let mut objects = Vec::new();
    for (index, unit) in units.iter().enumerate() {
        let object = OsString::from(format!(".unit{index}.o"));
        let compiled = compile_unit(job, unit, inputs, |job, flags| {
            job.compile_to(&object, &[argument(&unit.name)], [flags, &["-c".into()]].concat())
        })?;
        if let Err(message) = compiled {
            return Ok(Err(message));
        }
        objects.push(object);
    }
    if job.recipe.is_grader_alone() {
        return Ok(Ok(Linking::default()));
    }
    let linked = link(job, &objects, &[])?;
    for object in objects {
        fs::remove_file(job.folder.join(object))?;
    }
    Ok(linked)
}

/// Calls `compile` with the flags for one source, and adds the headers that it read to `inputs`.
fn compile_unit<T>(
    job: &mut Job,
    unit: &BuildFile,
    inputs: &mut Option<Vec<PathBuf>>,
    compile: impl Fn(&mut Job, &[OsString]) -> Compiled<T>,
) -> Compiled<T> {
    let recipe = job.recipe;
    let mut flags = Vec::from(["-MMD", "-MF", INPUT_LIST].map(OsString::from));
    if let Some(folder) = precompiled_header(job, &unit.source)? {
        flags.extend(["-I".into(), folder.into()]);
    }
    // This flag is kept out of the language's command, so that traced and plain builds can share
    // one precompiled header.
    if recipe.traced {
        flags.push("-fsanitize-coverage=trace-pc,trace-cmp".into());
    }
    let mut folders = recipe.search.clone();
    if recipe.files.len() > 1 {
        folders.insert(0, ".".into());
    }
    let mut attempt = |search_flag: &str| {
        let search = folders.iter().flat_map(|folder| [search_flag.into(), folder.into()]);
        compile(job, &[flags.clone(), search.collect()].concat())
    };
    // `-I` is a last resort, for `<testlib.h>`: with it, an executable called `queue` beside
    // the source would be taken for `<queue>`.
    let compiled = match attempt("-iquote")? {
        Err(message) if !folders.is_empty() && lacks(&message, "") => attempt("-I")?,
        compiled => compiled,
    };
    *inputs = inputs.take().zip(native::listed_inputs(job)).map(|(old, new)| [old, new].concat());
    // The next source may fail before it writes a list of its own.
    let _ = fs::remove_file(job.folder.join(INPUT_LIST));
    Ok(compiled)
}

/// Makes the executable from a source, or from objects.
fn link(job: &mut Job, parts: &[OsString], flags: &[OsString]) -> Compiled<Linking> {
    let linked = native::link(job, |job, linkage, servers| {
        let mut flags = flags.to_vec();
        flags.extend(servers.map(OsString::from));
        if linkage == Linkage::Static {
            flags.extend(STATIC.map(OsString::from));
        }
        job.compile(parts, flags)
    })?;
    Ok(linked.map(|((), linking)| linking))
}

/// Adds the paths where a header of the same name would be found first. A file that appears at one
/// of them later must cause a new build.
fn with_shadowing_paths(mut inputs: Vec<PathBuf>, search: &[PathBuf]) -> Vec<PathBuf> {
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
        let rule = match job.recipe.files.len() {
            1 => "a submission is built alone, so it can include only the system's headers",
            _ => {
                "only the system's headers, the submission's and those listed in a grader's `files` can be included"
            }
        };
        rule.into()
    } else {
        return message;
    };
    format!("{message}\nhelp: {hint}")
}

/// A folder where GCC finds `bits/stdc++.h` precompiled, if the source can use that.
fn precompiled_header(job: &mut Job, source: &Source) -> io::Result<Option<PathBuf>> {
    let recipe = job.recipe;
    let Some(compiler) = &recipe.compiler else {
        return Ok(None);
    };
    if source.syntax != Syntax::Cpp
        || compiler.version.contains("clang")
        || !starts_by_including_everything(&source.text)
    {
        return Ok(None);
    }
    // The stub also serves whenever GCC finds the precompiled form unfit.
    let mut command = job.command(&["everything.h".into()], format!("{EVERYTHING}.gch").as_ref());
    command.splice(1..1, ["-c", "-x", "c++-header"].map(OsString::from));
    let key = job.key_of_part(compiler, &command)?;
    if let Some((entry, ())) = job.store.get_entry(Shelf::Parts, key) {
        return Ok(Some(job.use_part(entry)));
    }
    // If another build is making the header, compiling without it is quicker than waiting.
    let Some(_lock) = job.store.try_lock(key) else {
        return Ok(None);
    };
    let folder = tempfile::tempdir_in(&job.folder)?;
    fs::create_dir(folder.path().join("bits"))?;
    fs::write(folder.path().join("everything.h"), format!("#include <{EVERYTHING}>\n"))?;
    fs::write(folder.path().join(EVERYTHING), format!("#include_next <{EVERYTHING}>\n"))?;
    let launch = job.launch_in(folder.path(), compiler, command);
    if job.run(launch)?.is_err() {
        return Ok(None);
    }
    let stored = job.store.put_entry(Shelf::Parts, key, folder.path(), ());
    Ok(stored.ok().map(|(entry, ())| job.use_part(entry)))
}

/// Only comments may come before the `#include`. Anything else, such as a `#pragma`, could change
/// what the header means.
pub fn starts_by_including_everything(text: &[u8]) -> bool {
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
