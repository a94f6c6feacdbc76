//! Making the listed tests.

use std::path::Path;

use jurykit_problem::{Delivery, Origin, Problem, Test, files, matches};
use jurykit_results::difference::Excerpt;
use jurykit_results::{Invalid, TestInfo};
use jurykit_runner::Worker;
use jurykit_text::some_of;

use super::facts::{self, Facts};
use super::inputs::{input_of, invalid_draw, origin};
use super::ready::{ReadyTest, Suite};
use crate::jury::programs::no_reference;
use crate::outputs::Outputs;
use crate::{
    Case, Data, Error, ErrorKind, Jury, Mode, Provenance, ReferenceRole, Result, Scope, Validity,
    ask_validators, check_answer, made_invalid_input, solve,
};

/// Makes the tests whose names fit any of the patterns; all of them, if there is none.
pub fn make(jury: &Jury, patterns: &[String]) -> Result<Suite> {
    let suite = make_without_demanding_answers(jury, patterns)?;
    let Some(test) = suite.tests.iter().find(|test| test.case.known_answer().is_none()) else {
        return Ok(suite);
    };
    let name = &test.info.name;
    let Some(outputs) = &jury.problem.reference_outputs else {
        return Err(no_reference(jury.problem));
    };
    let message = format!("the reference {} has no output for test {name}", files::shown(outputs));
    let help = format!("add {name}.out to it; `jury gen --out FOLDER` writes the inputs");
    Err(Error::jury(message).help(help))
}

/// The same, but a test of an output-only problem may lack its answer, which a setter can make
/// only after seeing the input.
pub(crate) fn make_without_demanding_answers(jury: &Jury, patterns: &[String]) -> Result<Suite> {
    let listed = pick(jury.problem, patterns)?;
    let needs_reference = listed.iter().any(|test| test.answer.is_none());
    let reference = if needs_reference { jury.problem.reference.as_deref() } else { None };
    jury.prepare(listed.iter().filter_map(|test| test.origin.command()), reference)?;
    let outputs = jury.problem.reference_outputs.as_ref();
    let outputs = outputs.map(|path| Outputs::read(jury, path, Provenance::Listed)).transpose()?;
    let tests = jury.session.map("making tests", &listed, |worker, test| {
        make_one(jury, worker, test, outputs.as_ref()).map_err(|error| match error.kind {
            ErrorKind::InvalidTest => error,
            _ => error.with(format!("on test {} ({})", test.name, origin(test, test.seed))),
        })
    })?;
    Ok(Suite { is_whole: tests.len() == jury.problem.tests.len(), tests })
}

/// The tests whose names fit any of the patterns; all of them, if there is none.
pub(crate) fn pick<'a>(problem: &'a Problem, patterns: &[String]) -> Result<Vec<&'a Test>> {
    let tests = &problem.tests;
    if tests.is_empty() {
        return Err(Error::request(format!("{} has no tests", problem.id))
            .help("add `samples/1.in`, or a `[tests]` table to problem.toml"));
    }
    for pattern in patterns {
        if !tests.iter().any(|test| matches(pattern, &test.name)) {
            let message = format!("no test is named `{pattern}`");
            return Err(Error::request(message).help(help_with_names(tests, pattern)));
        }
    }
    let is_wanted = |test: &&Test| {
        patterns.is_empty() || patterns.iter().any(|pattern| matches(pattern, &test.name))
    };
    Ok(tests.iter().filter(is_wanted).collect())
}

/// Reports give a test's number before its name, so a user may well have typed that number.
fn help_with_names(tests: &[Test], pattern: &str) -> String {
    if let Ok(number @ 1..) = pattern.trim_start_matches('#').parse::<usize>()
        && let Some(test) = tests.get(number - 1)
    {
        return format!("test #{number} is named `{}`", test.name);
    }
    let names: Vec<String> = tests.iter().map(|test| test.name.clone()).collect();
    format!("its tests are {}; `*` stands for any text", some_of(&names))
}

fn make_one(
    jury: &Jury,
    worker: &mut Worker,
    test: &Test,
    reference: Option<&Outputs>,
) -> Result<ReadyTest> {
    let input = input_of(jury, worker, test)?;
    let facts = facts::of(jury, &input)?;
    let groups = valid_groups(jury, worker, test, &input, &facts)?;
    let unanswered = Case { overrides: test.overrides.clone(), ..Case::unanswered(&input) };
    let problem = jury.problem;
    let has_file_or_program = test.answer.is_some() || problem.reference.is_some();
    let case = if has_file_or_program || problem.delivery != Delivery::OutputOnly {
        answered(jury, worker, &unanswered, test.answer.as_deref())?
    } else if let Some(output) = reference.and_then(|outputs| outputs.of(&test.name)) {
        let answer = output.map_err(|failure| Error::jury(failure.message))?;
        check_answer(jury, worker, unanswered.with_answer(answer), Mode::Fresh)?
    } else {
        unanswered
    };
    let answer = case.answer_or_empty();
    let excerpt = || -> Result<Excerpt> { Ok(Excerpt::of(&answer.bytes()?)) };
    let info = TestInfo {
        name: test.name.clone(),
        origin: origin(test, test.seed),
        sample: test.sample,
        groups,
        input: facts.excerpt,
        answer: jury.session.store.remember(("excerpt", answer.blob()), excerpt)?,
        reach: facts.reach.iter().map(crate::shown_reach).collect(),
    };
    let Facts { reach, group_reach, seen_by, .. } = facts;
    Ok(ReadyTest { info, case, reach, group_reach, seen_by })
}

/// The groups that a test is in. It is an error if the test is invalid, or a group that lists it
/// refuses it.
fn valid_groups(
    jury: &Jury,
    worker: &mut Worker,
    test: &Test,
    input: &Data,
    facts: &Facts,
) -> Result<Vec<usize>> {
    if let Validity::Invalid(invalid) = &facts.validity {
        return Err(invalid_test(test, invalid));
    }
    let mut groups = Vec::new();
    for (index, group) in jury.problem.groups.iter().enumerate() {
        let is_listed = group.lists(&test.name);
        if !is_listed.unwrap_or(!test.sample) {
            continue;
        }
        let validity = match &group.require {
            Some(require) if !facts.meets_group[index] => Validity::outside(require),
            _ => ask_validators(jury, worker, input, Scope::Group(index), Mode::Fresh)?,
        };
        match validity {
            Validity::Valid => groups.push(index),
            Validity::Invalid(invalid) if is_listed.is_some() => {
                let message = format!("in group {}, {}", group.name, invalid.message);
                return Err(invalid_test(test, &Invalid { message, ..invalid }));
            }
            Validity::Invalid(_) => {}
        }
    }
    if groups.is_empty()
        && let Validity::Invalid(invalid) =
            ask_validators(jury, worker, input, Scope::Problem, Mode::Fresh)?
    {
        return Err(invalid_test(test, &invalid));
    }
    Ok(groups)
}

fn invalid_test(test: &Test, invalid: &Invalid) -> Error {
    match &test.origin {
        Origin::File(path) => {
            let path = files::shown(path);
            Error::invalid_test(format!("test {} is not valid: {path}: {invalid}", test.name))
        }
        Origin::Spec(_) => invalid_draw(test, invalid),
        Origin::Run(command) => made_invalid_input(command, test.seed, invalid),
    }
}

/// A case with its hand-written answer, or else the reference's. The checker must accept it.
pub(crate) fn answered(
    jury: &Jury,
    worker: &mut Worker,
    case: &Case,
    written: Option<&Path>,
) -> Result<Case> {
    let author = written.or(jury.problem.reference.as_deref());
    let author = author.ok_or_else(|| no_reference(jury.problem))?;
    let case = match written {
        Some(path) => {
            let answer = Data::cached(&jury.session.store, &files::read_output(path)?)?;
            case.with_answer(answer)
        }
        None => solve(jury, worker, case, ReferenceRole::Oracle, Mode::Fresh)?.case,
    };
    check_answer(jury, worker, case, Mode::Fresh)
        .map_err(|error| error.with(format!("the answer is from {}", files::shown(author))))
}
