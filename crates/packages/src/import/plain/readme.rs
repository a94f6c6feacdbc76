//! Reads back our own `plain` export, whose settings are lines of its `README.txt`.

use std::collections::HashMap;

use jurykit_checkers::Protocol;
use jurykit_problem::units::{parse_bytes, parse_time};
use jurykit_problem::{Result, Scoring};
use jurykit_results::Expectation;

use crate::import::content::Content;
use crate::import::draft::{Checker, Draft, Group, Program, Solution};
use crate::import::package::{Package, join};
use crate::import::test_list::{Input, NewTest, SAMPLES, SECRET};
use crate::import::verdicts::Expected;

const README: &str = "README.txt";
const VERDICTS: &str = "solutions/expected.txt";

pub fn recognises(package: &Package) -> bool {
    let text = package.skim(README);
    ["\ntime limit: ", "\nchecker: ", "\ntest "].iter().all(|line| text.contains(line))
}

pub fn read(draft: &mut Draft) -> Result<()> {
    let package = draft.package;
    let text = package.text(README)?;
    let mut lines = text.lines();
    draft.about.titles.extend(lines.next().map(|title| (String::new(), title.to_owned())));
    let mut groups = HashMap::new();
    for line in lines.filter(|line| !line.trim().is_empty()) {
        let (key, value) = line.split_once(": ").unwrap_or((line, ""));
        let file = || value.split_once(" or ").map(|(_, name)| name.to_owned());
        let unreadable = |error| package.error(README, error);
        let mut program =
            || draft.copy(value, "").map(|source| Program::new(source, Protocol::Testlib));
        match key.split_once(' ').unwrap_or((key, "")) {
            ("time", "limit") => {
                draft.about.time_limit = Some(parse_time(value).map_err(unreadable)?)
            }
            ("memory", "limit") => {
                draft.about.memory_limit = Some(parse_bytes(value).map_err(unreadable)?)
            }
            ("output", "limit") => {
                draft.about.output_limit = Some(parse_bytes(value).map_err(unreadable)?)
            }
            ("input", "") => draft.about.input_file = file(),
            ("output", "") => draft.about.output_file = file(),
            ("interactor", "") => draft.interactor = Some(program()?),
            ("validator", "") => {
                let validator = program()?;
                draft.validators.push(validator);
            }
            ("checker", "") => super::checker::read(draft, value)?,
            ("full", "score") => {
                let checker = if let Checker::Program(checker) = &mut draft.checker {
                    Some(checker)
                } else {
                    None
                };
                if let Some(program) = checker.or(draft.interactor.as_mut()) {
                    program.full_score = value.parse().ok();
                }
            }
            ("group", name) => {
                groups.insert(name, draft.groups.len());
                draft.groups.push(
                    group(name, value)
                        .ok_or_else(|| unreadable(format!("cannot read {line:?}")))?,
                );
            }
            ("test", number) => read_test(draft, number, value, &groups)?,
            _ => draft.drop(README, format!("the line {line:?} is not a setting")),
        }
    }
    for path in package.children("") {
        if let ["statement", language, "html" | "pdf"] = path.split('.').collect::<Vec<_>>()[..] {
            draft.add_statement(path, language, Content::Copy(path.to_owned()))?;
        }
    }
    if package.has(VERDICTS) { read_solutions(draft) } else { Ok(()) }
}

/// Reads `30 points, all or nothing, needs small`.
fn group(name: &str, facts: &str) -> Option<Group> {
    Some(Group {
        name: name.to_owned(),
        points: facts.split_once(" points")?.0.parse().ok()?,
        scoring: if facts.contains("all or nothing") { Scoring::All } else { Scoring::Each },
        depends: facts
            .split(", ")
            .filter_map(|fact| fact.strip_prefix("needs "))
            .map(str::to_owned)
            .collect(),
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
    let set = if facts.split(", ").any(|fact| fact == "sample") { SAMPLES } else { SECRET };
    let input = join("tests", number);
    let answer = format!("tests/{number}.a");
    let test = NewTest {
        set,
        stem: &format!("{number}-{name}"),
        input: Input::File(input),
        answer: Some(&answer),
        note: None,
    };
    let index = draft.tests.add(draft.package, test)?;
    for &group in facts.split(", ").filter_map(|fact| groups.get(fact.strip_prefix("group ")?)) {
        draft.groups[group].tests.push(index);
    }
    Ok(())
}

/// Reads lines such as `slow.py: TLE, 30 points`.
fn read_solutions(draft: &mut Draft) -> Result<()> {
    let package = draft.package;
    for (name, facts) in package.text(VERDICTS)?.lines().filter_map(|line| line.split_once(": ")) {
        let (verdicts, score) = facts.split_once(", ").unwrap_or((facts, ""));
        let expectation: Expectation =
            verdicts.parse().map_err(|error| package.error(VERDICTS, error))?;
        let source = draft.copy(&join("solutions", name), "solutions")?;
        let mut solution =
            Solution::new(source, Expected::one_of(&expectation.verdicts().collect::<Vec<_>>()));
        solution.score = score.trim_end_matches(" points").parse().ok();
        draft.solutions.push(solution);
    }
    draft.choose_reference();
    Ok(())
}
