//! Reads back our own `plain` export, whose settings are lines of its `README.txt`.

use std::collections::HashMap;

use jurykit_problem::units::{parse_bytes, parse_time};
use jurykit_problem::{Delivery, Protocol, Result, Scoring};

use crate::import::draft::{Checker, Draft, Grader, Group, Program};
use crate::import::package::{Package, join};
use crate::import::report::NOT_BUILT_IN;
use crate::import::test_list::{Input, NewTest, SAMPLES, SECRET};
use crate::import::{attachments, own_export};

const README: &str = "README.txt";

pub(super) fn recognises(package: &Package) -> bool {
    let text = package.skim(README);
    ["\ntime limit: ", "\nchecker: ", "\ntest "].iter().all(|line| text.contains(line))
}

/// The first line is the title, and each other one a setting.
pub(super) fn read(draft: &mut Draft) -> Result<()> {
    let package = draft.package;
    let text = package.text(README)?;
    let mut lines = text.lines();
    draft.about.set_title(lines.next().unwrap_or_default());
    let mut group_indices = HashMap::new();
    for line in lines.filter(|line| !line.trim().is_empty()) {
        read_setting(draft, line, &mut group_indices)?;
    }
    for path in package.children("") {
        if let Some(language) = own_export::statement_language(path) {
            draft.copy_statement(path, language)?;
        }
    }
    attachments::read(draft)?;
    own_export::read_listed_solutions(draft)
}

/// Reads a line such as `time limit: 2 s`. `group_indices` holds the groups read so far, by name.
fn read_setting<'t>(
    draft: &mut Draft,
    line: &'t str,
    group_indices: &mut HashMap<&'t str, usize>,
) -> Result<()> {
    let package = draft.package;
    let unreadable = |error| package.error(README, error);
    let (key, value) = line.split_once(": ").unwrap_or((line, ""));
    let words_of_key = key.split_once(' ').unwrap_or((key, ""));
    let malformed = || unreadable(format!("cannot read {line:?}"));
    let about = &mut draft.about;
    match words_of_key {
        ("time", "limit") => about.time_limit = Some(parse_time(value).map_err(unreadable)?),
        ("memory", "limit") => about.memory_limit = Some(parse_bytes(value).map_err(unreadable)?),
        ("output", "limit") => about.output_limit = Some(parse_bytes(value).map_err(unreadable)?),
        ("input", "") => about.input_file = file_beside_stream(value),
        ("output", "") => about.output_file = file_beside_stream(value),
        ("interactor", "") => draft.interactor = Some(program(draft, value)?),
        ("validator", "") => {
            let validator = program(draft, value)?;
            draft.validators.push(validator);
        }
        ("checker", "") if value == "none" => {}
        ("checker", "") => read_checker(draft, value)?,
        ("full", "score") => set_full_score(draft, value),
        (role, "protocol") => set_protocol(draft, role, value).ok_or_else(malformed)?,
        ("passes", "") => {
            draft.set_delivery(Delivery::Passes(value.parse().map_err(|_| malformed())?));
        }
        ("interactive", "passes") if value == "only the first" => {
            draft.interactor.as_mut().ok_or_else(malformed)?.first_pass_only = true;
        }
        ("output", "only") if value == "yes" => draft.set_delivery(Delivery::OutputOnly),
        ("grader", words) => {
            let language = words.strip_prefix("for ").ok_or_else(malformed)?;
            let (paths, solution_name) =
                value.split_once("; the solution is named ").ok_or_else(malformed)?;
            read_grader(draft, language, paths, solution_name)?;
        }
        ("group", name) => {
            let group = group(name, value).ok_or_else(malformed)?;
            group_indices.insert(name, draft.groups.len());
            draft.groups.push(group);
        }
        ("test", number) => read_test(draft, number, value, group_indices)?,
        _ => draft.report.warn(README, format!("the line {line:?} is not a setting")),
    }
    Ok(())
}

/// The file in a value such as `standard input or input.txt`.
fn file_beside_stream(value: &str) -> Option<String> {
    value.split_once(" or ").map(|(_, name)| name.to_owned())
}

/// Takes this source as the checker, with the headers beside it.
pub(super) fn read_checker(draft: &mut Draft, path: &str) -> Result<()> {
    draft.checker = match own_export::standard_checker(draft.package, path) {
        Some(standard) => Checker::Standard(standard),
        None => Checker::Program(program(draft, path)?),
    };
    for header in draft.package.children("") {
        if draft.package.has(header) && header.ends_with(".h") {
            draft.copy(header, "")?;
        }
    }
    Ok(())
}

fn program(draft: &mut Draft, path: &str) -> Result<Program> {
    Ok(Program::new(draft.copy(path, "")?, Protocol::Testlib))
}

fn set_full_score(draft: &mut Draft, value: &str) {
    if let Some(program) = draft.deciding_program() {
        program.full_score = value.parse().ok();
    }
}

/// Fails if the protocol is unknown, or no program has the role.
fn set_protocol(draft: &mut Draft, role: &str, protocol: &str) -> Option<()> {
    let program = match (role, &mut draft.checker) {
        ("checker", Checker::Program(checker)) => checker,
        ("interactor", _) => draft.interactor.as_mut()?,
        _ => return None,
    };
    program.protocol = match protocol {
        "kattis" => Protocol::Kattis,
        "cms" => Protocol::Cms,
        _ => return None,
    };
    Some(())
}

fn read_grader(draft: &mut Draft, language: &str, paths: &str, solution_name: &str) -> Result<()> {
    if !draft.has_language(language) {
        draft.report.lose(&format!("the grader for {language}"), NOT_BUILT_IN);
        return Ok(());
    }
    let files = paths.split(", ").map(|path| draft.copy_as(path, path));
    let grader = Grader::new(files.collect::<Result<_>>()?, solution_name);
    draft.graders.insert(language.to_owned(), grader);
    Ok(())
}

/// Reads `30 points, all or nothing, needs small`.
fn group(name: &str, facts: &str) -> Option<Group> {
    let depends = facts.split(", ").filter_map(|fact| fact.strip_prefix("needs "));
    Some(Group {
        name: name.to_owned(),
        points: facts.split_once(" points")?.0.parse().ok()?,
        scoring: if facts.contains("all or nothing") { Scoring::All } else { Scoring::Each },
        depends: depends.map(str::to_owned).collect(),
        ..Group::default()
    })
}

/// Reads `tiny, sample, group small`.
fn read_test(
    draft: &mut Draft,
    number: &str,
    facts: &str,
    groups: &HashMap<&str, usize>,
) -> Result<()> {
    let (name, facts) = facts.split_once(", ").unwrap_or((facts, ""));
    // A sample with a dialogue is not marked, lest a judge show its input.
    let dialogue = format!("examples/{number}.interaction");
    let is_sample = draft.package.has(&dialogue) || facts.split(", ").any(|fact| fact == "sample");
    let set = if is_sample { SAMPLES } else { SECRET };
    let input = join("tests", number);
    let answer = format!("tests/{number}.a");
    let stem = format!("{number}-{name}");
    let test = NewTest::new(set, &stem, Input::File(input), Some(&answer));
    let index = draft.tests.add(draft.package, test)?;
    if draft.package.has(&dialogue) {
        draft.add_interaction(index, &dialogue)?;
    }
    for &group in facts.split(", ").filter_map(|fact| groups.get(fact.strip_prefix("group ")?)) {
        draft.groups[group].tests.push(index);
    }
    Ok(())
}
