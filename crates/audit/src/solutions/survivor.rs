//! Wrong programs that pass every test, and how they are reported.

use std::collections::BTreeSet;
use std::path::Path;

use jurykit_results::{Change, Rule};

use super::candidate::Proof;
use crate::findings::Finding;
use crate::mutation::Mistake;

/// A wrong solution that passes every test.
pub struct Survivor<'a> {
    pub source: &'a Path,
    pub name: String,
    /// What makes it, if it is a mutant.
    pub change: Option<(Mistake, Change)>,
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
        let who = self.described();
        let verdict = run.verdict();
        let message = match (change, group) {
            (Some((Mistake::Branch, Change { line, .. })), _) => {
                format!(
                    "no test takes {name} into its branch in line {line}, but a valid input does"
                )
            }
            (Some(_), _) => format!("{who}, passes every test but gets {verdict} on a valid input"),
            (None, None) => format!("{who} passes every test but gets {verdict} on a valid input"),
            (None, Some(group)) => {
                format!("{who} scores group {group} but gets {verdict} on an input of that group")
            }
        };
        let (rule, subject) = match change {
            Some((_, change)) => (Rule::MUTANT_PASSES, format!("{name}:{}", change.line)),
            None => (Rule::WRONG_PASSES, name.clone()),
        };
        Finding {
            subject,
            change: change.as_ref().map(|(_, change)| change.clone()),
            aspect: group.unwrap_or_default(),
            closed_by: closed_by.clone(),
            ..Finding::new(rule, source, case, message).showing(run.output(), &run.judgement)
        }
    }

    /// For the comment on a test that catches it.
    pub fn reason(&self) -> String {
        match &self.change {
            Some((Mistake::Branch, change)) => {
                format!("Takes {} into its branch in line {}.", self.name, change.line)
            }
            _ => format!("Catches {}.", self.described()),
        }
    }

    fn described(&self) -> String {
        match &self.change {
            Some((_, Change { line, what, .. })) => {
                format!("{}, where {what} in line {line}", self.name)
            }
            None => self.name.clone(),
        }
    }
}
