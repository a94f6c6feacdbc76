//! The tests under `data/`.

use std::collections::HashMap;

use jurykit_problem::Result;

use super::folder::{Data, Folder, read_folder, read_settings};
use super::groups::{Flattener, ScoringKeys};
use super::kind::Kind;
use crate::import::draft::{Draft, OutputCheck};
use crate::import::package::{join, stem_and_extension};
use crate::import::repeats::Repeats;
use crate::import::test_list::{Input, NewTest, SAMPLES, SECRET};

pub fn read(draft: &mut Draft, kind: &Kind) -> Result<Data> {
    let root = read_settings(draft, "", &Folder::default())?;
    let samples = read_folder(draft, SAMPLES, &root)?;
    let secret = read_folder(draft, SECRET, &root)?;
    let leaves: Vec<_> = samples.leaves().into_iter().chain(secret.leaves()).collect();
    let Some((last, _)) = leaves.last() else {
        return Ok(Data::default());
    };

    let mut data = Data { checker_args: last.checker_args.clone(), ..Data::default() };
    for (folder, _) in leaves.iter().filter(|(folder, _)| folder.checker_args != last.checker_args)
    {
        draft.drop(
            &join("data", &folder.path),
            format!("the checker gets the same arguments as in data/{}", last.path),
        );
    }
    let one_validation =
        leaves.iter().all(|(folder, _)| folder.validator_args == last.validator_args);
    if one_validation {
        data.validator_args = last.validator_args.clone();
    }

    let needs_groups = kind.scoring || !one_validation;
    let repeats = if needs_groups { Some(Repeats::default()) } else { None };
    let tests = add_tests(draft, kind, &leaves, repeats)?;
    if needs_groups {
        let keys = ScoringKeys::of(kind, &secret);
        let flattener =
            Flattener { draft, kind, keys, data: &mut data, tests: &tests, one_validation };
        flattener.add_groups(&root, &samples, &secret);
    }
    read_checks(draft)?;
    Ok(data)
}

/// Returns the tests' indices in the draft, by the paths of their inputs. With `repeats`, a test
/// that several folders have is added once.
fn add_tests<'a>(
    draft: &mut Draft,
    kind: &Kind,
    leaves: &[(&Folder, Vec<&'a str>)],
    mut repeats: Option<Repeats>,
) -> Result<HashMap<&'a str, usize>> {
    let mut indices = HashMap::new();
    let mut unanswered = Vec::new();
    for (folder, inputs) in leaves {
        let set = if folder.path.starts_with(SAMPLES) {
            SAMPLES
        } else {
            folder.path.strip_prefix("secret/").unwrap_or(SECRET)
        };
        for &path in inputs {
            let stem = stem_and_extension(path).0;
            let answer = Some(format!("data/{}/{stem}.ans", folder.path))
                .filter(|answer| draft.package.has(answer));
            if answer.is_none() && !kind.interactive {
                unanswered.push(path);
            }
            let test = NewTest {
                set,
                stem,
                input: Input::File(path.to_owned()),
                answer: answer.as_deref(),
                note: None,
            };
            let index = match &mut repeats {
                Some(repeats) => repeats.add(draft, test, Some(&folder.path))?,
                None => draft.tests.add(draft.package, test)?,
            };
            indices.insert(path, index);
        }
    }
    draft.drop_files(&unanswered, "the package has no answer, so the reference will make one");
    let answers = draft.package.below("data/secret").filter(|path| path.ends_with(".ans"));
    let orphans: Vec<&str> = answers
        .filter(|path| !draft.package.has(&format!("{}.in", &path[..path.len() - 4])))
        .collect();
    orphans.iter().for_each(|path| draft.package.dismiss(path));
    draft.drop_files(&orphans, "the package lacks the input, so the test is lost");
    Ok(indices)
}

/// The tests of the validators and the checker.
fn read_checks(draft: &mut Draft) -> Result<()> {
    let package = draft.package;
    let inputs = |folders: &'static [&str]| {
        folders
            .iter()
            .flat_map(|folder| package.below(folder))
            .filter_map(|path| path.strip_suffix(".in"))
    };
    for base in inputs(&["data/invalid_input", "data/invalid_inputs"]) {
        draft.copy(&format!("{base}.in"), "checks/invalid-inputs")?;
        draft.invalid_inputs = vec!["checks/invalid-inputs".to_owned()];
    }
    for accepted in [false, true] {
        let (folders, to) = if accepted {
            (&["data/valid_output", "data/valid_outputs"], "checks/accepted-outputs")
        } else {
            (&["data/invalid_output", "data/invalid_outputs"], "checks/rejected-outputs")
        };
        for base in inputs(folders).filter(|base| package.has(&format!("{base}.out"))) {
            let mut copy = |extension| draft.copy(&format!("{base}.{extension}"), to);
            let answer = package.has(&format!("{base}.ans")).then(|| copy("ans")).transpose()?;
            let check = OutputCheck { input: copy("in")?, output: copy("out")?, answer, accepted };
            draft.output_checks.push(check);
        }
    }
    Ok(())
}
