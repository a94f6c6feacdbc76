//! What the trials of wrong solutions and mutants have come to.

use std::collections::BTreeSet;
use std::path::Path;

use jurykit_results::{Change, Rule};

use super::candidate::Proof;
use crate::findings::Finding;

/// A wrong solution that passes every test.
pub struct Survivor<'a> {
    pub source: &'a Path,
    pub name: String,
    /// What makes it, if it is a mutant.
    pub change: Option<Change>,
    /// The group that it scores, if it fails tests elsewhere.
    pub group: Option<&'a str>,
    pub proof: Proof,
    /// The test that `--strengthen` added to catch it.
    pub closed_by: Option<String>,
}

#[derive(Default)]
pub struct Tally<'a> {
    pub survivors: Vec<Survivor<'a>>,
    /// The tests that were the first to catch something, by index.
    pub catching_tests: BTreeSet<usize>,
    /// Whether a wrong solution was left untried, so that any test may be the one to catch it.
    pub is_unfinished: bool,
}

impl Survivor<'_> {
    pub fn finding(&self) -> Finding<'_> {
        let Survivor { source, name, change, group, proof: Proof { case, run, .. }, closed_by } =
            self;
        let message = |who: &str| match group {
            None => format!("{who} passes every test but gets {} on a valid input", run.verdict()),
            Some(group) => format!(
                "{who} scores group {group} but gets {} on an input of that group",
                run.verdict()
            ),
        };
        let finding = match change {
            Some(Change { line, what, .. }) => {
                let message = message(&format!("{name}, where {what} in line {line},"));
                Finding {
                    subject: format!("{name}:{line}"),
                    ..Finding::new(Rule::MUTANT_PASSES, source, case, message)
                }
            }
            None => Finding {
                subject: name.clone(),
                ..Finding::new(Rule::WRONG_PASSES, source, case, message(name))
            },
        };
        Finding {
            change: change.clone(),
            aspect: group.unwrap_or_default(),
            closed_by: closed_by.clone(),
            ..finding.showing(run.output(), &run.judgement)
        }
    }
}
