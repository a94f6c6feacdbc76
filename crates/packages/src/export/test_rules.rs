//! The tests that are judged otherwise than the rest. The adapter carries a table of them, and
//! knows each by its input, since most judges cannot tell a checker which test it is judging. Where
//! tests share an input and are judged differently, a note on the later ones tells them apart.

use std::collections::BTreeMap;

use jurykit_problem::{Error, Overrides, Problem, Result, files};

use super::package::Test;
use super::scores::Scores;
use super::standard;

/// How one test is judged.
pub(super) struct TestRule {
    pub fingerprint: u64,
    /// Counts from 0 among the rules with that fingerprint.
    pub variant: usize,
    /// These follow the program's usual arguments.
    pub arguments: Vec<String>,
    pub full_score: Option<f64>,
    /// The share that counts as full marks. It is below 1 only on a test that is worth no points.
    pub pass_mark: f64,
}

impl TestRule {
    fn is_usual(&self) -> bool {
        self.arguments.is_empty() && self.full_score.is_none() && self.pass_mark == 1.0
    }
}

pub(super) struct TestRules {
    pub unusual: Vec<TestRule>,
    /// Whether a program would misjudge some test without them.
    pub has_overrides: bool,
}

impl TestRules {
    /// Also gives a note to each test that needs one.
    pub fn of(problem: &Problem, tests: &mut [Test], scores: Scores) -> Result<TestRules> {
        let has_overrides = tests.iter().any(|test| test.overrides != Overrides::default());
        let mut unusual = Vec::new();
        if has_overrides || scores.may_be_partial {
            for (fingerprint, alike) in by_fingerprint(tests)? {
                unusual.extend(rules_for(problem, fingerprint, alike)?);
            }
        }
        unusual.retain(|rule| !rule.is_usual());
        Ok(TestRules { unusual, has_overrides })
    }
}

fn by_fingerprint(tests: &mut [Test]) -> Result<BTreeMap<u64, Vec<&mut Test>>> {
    let mut sorted: BTreeMap<u64, Vec<&mut Test>> = BTreeMap::new();
    for test in tests {
        sorted.entry(fingerprint(&files::read(&test.input)?)).or_default().push(test);
    }
    Ok(sorted)
}

/// A rule for each way in which these tests, which have the same input, are judged.
fn rules_for(
    problem: &Problem,
    fingerprint: u64,
    mut tests: Vec<&mut Test>,
) -> Result<Vec<TestRule>> {
    // Contestants see a sample's answer, so it must be the one that needs no note.
    tests.sort_by_key(|test| !test.sample);
    let mut rules: Vec<TestRule> = Vec::new();
    for test in tests {
        let Overrides { checker, checker_args, full_score } = test.overrides.clone();
        let arguments = checker.map_or(checker_args, standard::arguments);
        let is_same =
            |rule: &TestRule| rule.arguments == arguments && rule.full_score == full_score;
        let variant = rules.iter().position(is_same).unwrap_or(rules.len());
        if variant == rules.len() {
            let pass_mark = if problem.groups.is_empty() { 1.0 } else { test.pass_mark };
            rules.push(TestRule { fingerprint, variant, arguments, full_score, pass_mark });
        }
        if test.groups.iter().any(|&group| problem.groups[group].points > 0.0) {
            rules[variant].pass_mark = 1.0;
        }
        if variant > 0 && test.sample {
            let why =
                format!("sample {} has another's input, but is judged differently", test.name);
            let help =
                "a judge cannot tell them apart: change the input, or keep only one as a sample";
            return Err(Error::new(&problem.folder, why).help(help.to_owned()));
        }
        if variant > 0 {
            test.note.push(format!("variant={variant}"));
        }
    }
    Ok(rules)
}

/// FNV-1a, without the carriage returns and the final blanks, which judges may change. The adapter
/// has the same function.
fn fingerprint(input: &[u8]) -> u64 {
    let is_blank = |byte: &u8| b" \t\n\x0b\x0c\r".contains(byte);
    let end = input.iter().rposition(|byte| !is_blank(byte)).map_or(0, |last| last + 1);
    let kept = input[..end].iter().filter(|&&byte| byte != b'\r');
    kept.fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
