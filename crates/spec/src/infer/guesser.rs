//! Testing a guess against the examples.

use super::draft::Draft;
use super::example::Example;
use super::rounding::Evidence;
use crate::bounds::plan;
use crate::generate::{self, Style};
use crate::model::Demands;
use crate::{parse, read};

/// A guess is dropped if no input of about this many values can then be drawn.
const TRIAL_SIZE: u64 = 50;

pub(super) struct Guesser<'e> {
    /// It always accepts all the examples.
    pub draft: Draft,
    pub evidence: Evidence,
    examples: &'e [Example],
}

impl<'e> Guesser<'e> {
    /// `None` if the draft is past the limits of a spec.
    pub fn new(draft: Draft, examples: &'e [Example], evidence: Evidence) -> Option<Self> {
        Some(Self { draft, evidence, examples }).filter(|guesser| guesser.would_hold(|_| {}))
    }

    pub fn is_ample(&self) -> bool {
        self.evidence == Evidence::Ample
    }

    /// Whether the draft would still accept all the examples after a change.
    pub fn would_hold(&self, change: impl FnOnce(&mut Draft)) -> bool {
        let mut draft = self.draft.clone();
        change(&mut draft);
        let Ok(model) = parse::spec(&draft.text()) else { return false };
        let plan = plan(&model, &Demands::default());
        self.examples.iter().all(|example| read::read(&model, example.text().as_bytes()).is_ok())
            && generate::stress_case(&model, &plan, Style::VARIED, TRIAL_SIZE, 0).is_ok()
    }

    /// Makes a change if it would hold, and says whether it did.
    pub fn attempt(&mut self, change: impl Fn(&mut Draft)) -> bool {
        let holds = self.would_hold(&change);
        if holds {
            change(&mut self.draft);
        }
        holds
    }

    pub fn attempt_rule(&mut self, after_step: usize, rule: &str) -> bool {
        self.attempt(|draft| draft.rules.push((after_step, rule.to_owned())))
    }
}
