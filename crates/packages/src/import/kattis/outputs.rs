//! The submissions of a `submit-answer` problem, which are outputs and not programs.

use jurykit_problem::Result;

use crate::import::draft::Draft;
use crate::import::package::{join, name, parent, stem_and_extension};
use crate::import::test_list::{Input, Test};

const OUTPUT_EXTENSIONS: [&str; 3] = ["ans", "out", "txt"];

/// Copies a submission into `folder` and returns its new path, unless it is a program.
pub(super) fn copy(draft: &mut Draft, submission: &str, folder: &str) -> Result<Option<String>> {
    let package = draft.package;
    let (stem, extension) = stem_and_extension(submission);
    if package.has(submission) && extension == "zip" {
        return draft.copy(submission, folder).map(Some);
    }
    let (files, folder): (Vec<&str>, _) = if package.has(submission) {
        (vec![submission], join(folder, stem))
    } else {
        (package.below(submission).collect(), join(folder, name(submission)))
    };
    let is_output = |file: &&str| OUTPUT_EXTENSIONS.contains(&stem_and_extension(file).1);
    if !files.iter().any(is_output) || files.iter().any(|file| draft.can_build(file)) {
        return Ok(None);
    }
    let mut new_folder = None;
    for &file in &files {
        let relative = file.strip_prefix(&join(submission, "")).unwrap_or(name(file));
        let new_name = match test_of(&draft.tests, relative, files.len()) {
            Some(test) if is_output(&file) => format!("{}.out", test.name),
            _ => name(file).to_owned(),
        };
        let copy = draft.copy_as(file, &join(&folder, &new_name))?;
        new_folder = Some(parent(&copy).to_owned());
    }
    Ok(new_folder)
}

/// The format does not say which output is for which test. It is taken to be named as its input is,
/// or to be the one output for the one secret test. Our own export puts a number before each input's
/// name, and none before the output's.
fn test_of<'t>(tests: &'t [Test], output: &str, outputs: usize) -> Option<&'t Test> {
    let (base, _) = output.rsplit_once('.')?;
    let ending = format!("/{base}.in");
    let has_its_name = |input: &str| input.ends_with(&ending);
    let has_it_after_a_number = |input: &str| {
        let parts = stem_and_extension(input).0.split_once('-');
        parts.is_some_and(|(number, rest)| number.parse::<u32>().is_ok() && rest == base)
    };
    test_with_input(tests, has_its_name, outputs)
        .or_else(|| test_with_input(tests, has_it_after_a_number, outputs))
}

/// Secret tests go before samples.
fn test_with_input(tests: &[Test], fits: impl Fn(&str) -> bool, outputs: usize) -> Option<&Test> {
    let is_meant = |test: &&Test| matches!(&test.input, Input::File(input) if fits(input));
    let (samples, secret): (Vec<&Test>, Vec<&Test>) = tests.iter().partition(|it| it.is_sample());
    let meant: Vec<&Test> = secret.iter().copied().filter(is_meant).collect();
    match (&meant[..], &secret[..]) {
        ([only], _) => Some(only),
        ([], [only]) if outputs == 1 => Some(only),
        ([], _) => samples.into_iter().find(is_meant),
        _ => None,
    }
}
