//! A verified suite's tests, as files for a package.

use std::path::PathBuf;

use jurykit_engine::suite::{ReadyTest, Suite};
use jurykit_engine::{Jury, Result, reference_transcript};
use jurykit_problem::{Origin, Overrides, Problem};

use super::attachments::is_inside;
use super::interaction::Interaction;
use super::package::Test;

pub(super) fn of_suite(
    jury: &Jury,
    suite: &Suite,
    warnings: &mut Vec<String>,
) -> Result<Vec<Test>> {
    let store = &jury.session.store;
    let mut tests = Vec::new();
    for test in &suite.tests {
        let shows_dialogue = test.info.sample && jury.task.interactor().is_some();
        tests.push(Test {
            name: test.info.name.clone(),
            input: store.file_of(test.case.input.in_cache(store)?.blob()),
            answer: store.file_of(test.case.answer_or_empty().in_cache(store)?.blob()),
            sample: test.info.sample,
            interaction: if shows_dialogue { interaction(jury, test, warnings)? } else { None },
            groups: test.info.groups.clone(),
            overrides: test.case.overrides.clone(),
            pass_mark: test.case.pass_mark(),
            note: Vec::new(),
        });
    }
    Ok(tests)
}

/// A sample's hand-written dialogue, or else the reference's.
fn interaction(
    jury: &Jury,
    test: &ReadyTest,
    warnings: &mut Vec<String>,
) -> Result<Option<Interaction>> {
    let name = &test.info.name;
    if let Some(path) = written_interaction(jury.problem, name) {
        if is_inside(jury.problem, &path) {
            return Ok(Some(Interaction::read(&path)?));
        }
        warnings.push(format!(
            "the dialogue of sample {name} is not read: it leads out of the problem"
        ));
    }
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

fn written_interaction(problem: &Problem, name: &str) -> Option<PathBuf> {
    let Origin::File(input) = &problem.tests.iter().find(|test| test.name == name)?.origin else {
        return None;
    };
    let path = input.with_extension("interaction");
    path.symlink_metadata().is_ok().then_some(path)
}

/// Makes overrides that every test has the problem's own settings, which more judges can take.
pub(super) fn hoist_shared_overrides(problem: &mut Problem, tests: &mut [Test]) {
    let Some(shared) = tests.first().map(|test| test.overrides.clone()) else {
        return;
    };
    if tests.iter().any(|test| test.overrides != shared) {
        return;
    }
    problem.task = problem.task.overridden(&shared).into_owned();
    for test in tests {
        test.overrides = Overrides::default();
    }
}
