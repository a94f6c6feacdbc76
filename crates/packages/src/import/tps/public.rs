//! `public/`, which contestants get. A public grader is the private one less its secret parts.

use jurykit_problem::Result;

use super::task::Task;
use crate::import::draft::Draft;
use crate::import::package::{Package, join};
use crate::import::report::Report;

/// Has a line `public PATH` or `grader PATH` for each file that is handed out.
const LIST: &str = "public/files";
const BEGIN: &str = "BEGIN SECRET";
const END: &str = "END SECRET";

/// Writes the public graders. Returns all that is handed out, as paths below `public/`.
pub(super) fn make(package: &mut Package, task: &Task, report: &mut Report) -> Result<Vec<String>> {
    let Handout { mut ready, from_graders } =
        if package.has(LIST) { listed(package, task)? } else { unlisted(package, task) };
    for path in from_graders {
        let private = join("grader", &path);
        if !package.has(&private) {
            report.missing(&private, LIST);
        } else if let Some(public) = without_secrets(&package.skim(&private)) {
            package.write(&join("public", &path), public.as_bytes())?;
            ready.push(path);
        } else {
            report.warn(&private, "not handed out, since not all its secrets are between marks");
        }
    }
    Ok(ready)
}

#[derive(Default)]
struct Handout {
    /// Paths below `public/`.
    ready: Vec<String>,
    /// Paths below `grader/`.
    from_graders: Vec<String>,
}

fn listed(package: &Package, task: &Task) -> Result<Handout> {
    let text = package
        .text(LIST)?
        .replace("PROBLEM_NAME_PLACE_HOLDER", &task.name)
        .replace("GRADER_NAME_PLACE_HOLDER", task.grader_name());
    let mut handout = Handout::default();
    for line in text.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["public", path] => handout.ready.push(path.to_owned()),
            ["grader", path] => handout.from_graders.push(path.to_owned()),
            _ => {}
        }
    }
    Ok(handout)
}

/// With no list, all of `public/` is handed out, and so is each marked grader that it lacks.
fn unlisted(package: &Package, task: &Task) -> Handout {
    let below = |folder: &'static str| package.below(folder).map(|path| &path[folder.len() + 1..]);
    let is_wanted = |path: &&str| {
        let Some((language, _)) = path.split_once('/') else {
            return false;
        };
        let mut files = package.below(&join("grader", language));
        let is_marked = files.any(|file| package.skim(file).contains(BEGIN));
        is_marked && task.is_part_of_grader(path) && !package.has(&join("public", path))
    };
    Handout {
        ready: below("public").map(str::to_owned).collect(),
        from_graders: below("grader").filter(is_wanted).map(str::to_owned).collect(),
    }
}

/// As in TPS, there is none if the marks do not pair up, or if the word "secret" is left.
fn without_secrets(text: &str) -> Option<String> {
    let mut public = String::new();
    let mut is_secret = false;
    for line in text.split_inclusive('\n') {
        let comment = ["//", "#"].iter().find_map(|mark| line.trim().strip_prefix(mark));
        match (comment.map(str::trim), is_secret) {
            (Some(BEGIN), false) | (Some(END), true) => is_secret = !is_secret,
            (Some(BEGIN | END), _) => return None,
            (_, false) => public += line,
            (_, true) => {}
        }
    }
    (!is_secret && !public.to_lowercase().contains("secret")).then_some(public)
}

pub(super) fn attach(draft: &mut Draft, handed_out: &[String]) -> Result<()> {
    for path in handed_out {
        let source = join("public", path);
        if draft.package.has(&source) {
            draft.copy_as(&source, &join("attachments", path))?;
        } else {
            draft.report.missing(&source, LIST);
        }
    }
    Ok(())
}

#[test]
fn a_grader_is_made_public_only_if_no_secret_is_left() {
    let marked = "a\n  // BEGIN SECRET\nkey\n  // END SECRET\r\nb\n# BEGIN SECRET\n# END SECRET";
    assert_eq!(without_secrets(marked).unwrap(), "a\nb\n");
    for text in ["// BEGIN SECRET\nkey\n", "key\n// END SECRET\n", "// BEGIN  SECRET\n", "secret=1"]
    {
        assert_eq!(without_secrets(text), None, "{text}");
    }
}
