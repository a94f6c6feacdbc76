//! The samples as contestants see them.

use std::path::PathBuf;

use jurykit_problem::{Delivery, Origin, Problem, Test, files};
use jurykit_statements::{Example, Interaction};

use crate::judging::transcript::reference_transcript;
use crate::suite::{self, ReadyTest};
use crate::{Jury, Result};

/// Whether a problem's samples are shown as dialogues. Their inputs are then private.
pub fn are_dialogues(problem: &Problem) -> bool {
    problem.task.interactor().is_some() || matches!(problem.delivery, Delivery::Passes(_))
}

/// The example of each sample. A hand-written example is taken as it is, and nothing is built for it.
pub fn examples(jury: &Jury, warnings: &mut Vec<String>) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for sample in jury.problem.tests.iter().filter(|test| test.sample) {
        if let Some(example) = written_example(jury.problem, sample, warnings)? {
            examples.push(example);
            continue;
        }
        for test in suite::make(jury, std::slice::from_ref(&sample.name))?.tests {
            if are_dialogues(jury.problem) {
                examples.extend(recorded_dialogue(jury, &test, warnings)?.map(Example::Dialogue));
            } else {
                let input = test.case.input.bytes()?.to_vec();
                let output = test.case.answer_bytes()?.to_vec();
                examples.push(Example::Files { input, output });
            }
        }
    }
    Ok(examples)
}

/// A sample's dialogue, if samples are shown as dialogues: from its file, or else from the reference.
pub fn dialogue(
    jury: &Jury,
    test: &ReadyTest,
    warnings: &mut Vec<String>,
) -> Result<Option<Interaction>> {
    let problem = jury.problem;
    if !test.info.sample || !are_dialogues(problem) {
        return Ok(None);
    }
    let listed = problem.tests.iter().find(|listed| listed.name == test.info.name);
    match listed.and_then(|listed| dialogue_file(problem, listed, warnings)) {
        Some(path) => Ok(Some(Interaction::read(&path)?)),
        None => recorded_dialogue(jury, test, warnings),
    }
}

fn written_example(
    problem: &Problem,
    sample: &Test,
    warnings: &mut Vec<String>,
) -> Result<Option<Example>> {
    if are_dialogues(problem) {
        let Some(path) = dialogue_file(problem, sample, warnings) else { return Ok(None) };
        return Ok(Some(Example::Dialogue(Interaction::read(&path)?)));
    }
    let (Origin::File(input), Some(answer)) = (&sample.origin, &sample.answer) else {
        return Ok(None);
    };
    let input = files::read_output(input)?;
    let output = files::read_output(answer)?;
    Ok(Some(Example::Files { input, output }))
}

fn dialogue_file(problem: &Problem, sample: &Test, warnings: &mut Vec<String>) -> Option<PathBuf> {
    let Origin::File(input) = &sample.origin else { return None };
    let path = input.with_extension("interaction");
    path.symlink_metadata().ok()?;
    if files::is_inside(&problem.folder, &path) {
        return Some(path);
    }
    let name = &sample.name;
    warnings
        .push(format!("the dialogue of sample {name} is not read: it leads out of the problem"));
    None
}

fn recorded_dialogue(
    jury: &Jury,
    test: &ReadyTest,
    warnings: &mut Vec<String>,
) -> Result<Option<Interaction>> {
    let name = &test.info.name;
    let advice = "write one in an `.interaction` file beside its input";
    let Some(transcript) = reference_transcript(jury, &test.case)? else {
        warnings.push(format!("sample {name} has no dialogue to show: {advice}"));
        return Ok(None);
    };
    let interaction = Interaction::of_transcript(&transcript);
    if interaction.is_cut {
        warnings
            .push(format!("only the start of the dialogue on sample {name} is shown: {advice}"));
    }
    Ok(Some(interaction))
}
