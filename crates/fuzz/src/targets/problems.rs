//! `problem.toml`, `contest.toml` and `digests.toml`, and the names of tests' outputs.

use std::sync::LazyLock;

use jurykit_problem::template::{self, Language, Template};
use jurykit_problem::{Contest, NewTest, Problem};
use jurykit_runner::Languages;
use jurykit_statements::Occasion;

use crate::{checkout, parts};

/// The problem's folder in the contest's. The frozen contest gives it this name.
const PROBLEM: &str = "sum";

/// Takes a contest's folder. A problem that opens still does once jury has written to it.
pub fn problem(bytes: &[u8]) {
    let contest = tempfile::tempdir().unwrap();
    parts::write_folder(contest.path(), bytes);
    if let Ok(Some(contest)) = Contest::named(contest.path()) {
        contest.unlisted();
        Occasion::of(&contest, "ru");
    }
    let Ok(problem) = Problem::open(&contest.path().join(PROBLEM)) else { return };
    problem.warnings();
    for (_, table) in &problem.languages {
        _ = Languages::builtin().extend(table);
    }
    write_and_reopen(&problem);
}

fn write_and_reopen(problem: &Problem) {
    problem.digests.write(&problem.folder).unwrap();
    let test = NewTest { stem: "found", input: b"1\n", set: None, reason: "a find" };
    let added = problem.add_test(&test, &[0]);
    let reopened = Problem::open(&problem.folder).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(reopened.digests, problem.digests);
    if let Ok(name) = added {
        assert!(reopened.tests.iter().any(|test| test.name == name), "{name} is not listed");
    }
}

pub fn problem_seeds() -> Vec<Vec<u8>> {
    let templates = [
        Template::Standard,
        Template::Interactive,
        Template::Grader,
        Template::TwoPass,
        Template::OutputOnly,
        Template::ManyAnswers,
    ];
    let mut seeds = Vec::from(templates.map(contest_of));
    seeds.push(checkout::settings("xtask/tests/frozen/format-1"));
    seeds
}

fn contest_of(template: Template) -> Vec<u8> {
    let contest = tempfile::tempdir().unwrap();
    let folder = contest.path();
    template::write(&folder.join(PROBLEM), template, Language::Cpp).unwrap();
    checkout::settings_below(folder)
}

/// Takes the path of a contestant's output. If it is taken for a test's, that test exists.
pub fn output_name(bytes: &[u8]) {
    static DOMINOES: LazyLock<Problem> =
        LazyLock::new(|| Problem::open(&checkout::located("problems/dominoes")).unwrap());
    let test = jurykit_engine::fuzzing::test_of_output(&DOMINOES, &parts::text(bytes));
    assert!(test.is_none_or(|test| test < DOMINOES.tests.len()));
}

pub fn output_name_seeds() -> Vec<Vec<u8>> {
    ["example-1.out", "mine\\output_003.txt", "dominoes.07.ans"].map(Vec::from).into()
}
