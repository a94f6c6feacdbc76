//! Giving the validator programs inputs that are not valid.
//!
//! With a spec, the spec says which inputs those are. Without one, a flaw counts only if no test
//! has it, and only among integers, since a line of free text may hold anything.

use std::ops::Range;

use jurykit_engine::{Case, Data, ErrorKind, Jury, Mode, Result, Scope, ask_validators};
use jurykit_problem::JuryProgram;
use jurykit_results::Rule;
use jurykit_runner::Worker;
use jurykit_spec::Spec;
use jurykit_text::token_ranges;

use crate::context::AuditContext;
use crate::findings::{Certainty, Finding};
use crate::flaws::{FLAWS, Flaw, HUGE_NUMBER, is_among_integers};

/// How many valid inputs are damaged.
const INPUTS: usize = 6;
/// An input is damaged at its first tokens, which are the sizes, and at its last, for the data.
const FIRST_TOKENS: usize = 5;
const LAST_TOKENS: usize = 3;
/// The share of the audit's time after which no further input is tried.
const UNTIL: f64 = 0.4;

struct Damaged {
    /// Names the damage in `allow`.
    subject: String,
    /// Fits the sentence "an input with …".
    what: String,
    input: Data,
}

/// Returns how many inputs were tried.
pub fn probe(context: &AuditContext) -> Result<u64> {
    let problem = context.jury.problem;
    let Some(validator) = problem.validators.first() else { return Ok(0) };
    let mut inputs = flawed(context)?;
    if let Some(spec) = &problem.spec {
        inputs.extend(past_bounds(spec, context.options.seed));
    }
    let tried = context.jury.session.map("probing the validator", &inputs, |worker, damaged| {
        try_input(context, worker, validator, damaged)
    })?;
    Ok(tried.into_iter().filter(|&was_tried| was_tried).count() as u64)
}

/// Returns whether the input was given to the validators.
fn try_input(
    context: &AuditContext,
    worker: &mut Worker,
    validator: &JuryProgram,
    damaged: &Damaged,
) -> Result<bool> {
    let jury = context.jury;
    let Damaged { subject, what, input } = damaged;
    let spec_error = match &jury.problem.spec {
        Some(spec) => match spec.validate(&input.bytes()?) {
            Ok(_) => return Ok(false),
            Err(error) => Some(error),
        },
        None => None,
    };
    if context.must_stop_probing("the validator", UNTIL) {
        return Ok(false);
    }
    if accepts(jury, worker, input, Mode::Warm)? && accepts(jury, worker, input, Mode::Fresh)? {
        let rule = if spec_error.is_none() && subject == HUGE_NUMBER {
            Rule::UNBOUNDED
        } else {
            Rule::LAX_VALIDATOR
        };
        let case = Case::unanswered(input);
        let message = format!("the validator accepts an input with {what}");
        let mut finding = Finding {
            subject: subject.clone(),
            ..Finding::new(rule, &validator.source, &case, message)
        };
        if let Some(error) = spec_error {
            finding.message +=
                &format!("\nthe spec refuses line {}: {}", error.line, error.message);
            // The spec stands guard all the same, and the program may be meant only to add a rule.
            finding.certainty = Certainty::Suspected;
        }
        context.findings.add(finding)?;
    }
    Ok(true)
}

/// A validator that breaks down on a damaged input has not accepted it.
fn accepts(jury: &Jury, worker: &mut Worker, input: &Data, mode: Mode) -> Result<bool> {
    match ask_validators(jury, worker, input, Scope::Problem, mode) {
        Err(error) if error.kind == ErrorKind::Jury => Ok(false),
        validity => Ok(validity?.is_valid()),
    }
}

fn flawed(context: &AuditContext) -> Result<Vec<Damaged>> {
    let has_spec = context.jury.problem.spec.is_some();
    let mut flaws: Vec<&Flaw> = FLAWS.iter().collect();
    if !has_spec {
        for test in &context.tests {
            let input = test.case.input.bytes()?;
            flaws.retain(|flaw| !(flaw.shows)(&input));
        }
    }
    let mut damaged = Vec::new();
    for case in context.small_cases().take(INPUTS) {
        let input = case.input.bytes()?;
        let mut places = outer_tokens(&input);
        places.retain(|place| has_spec || is_among_integers(&input, place.start));
        for flaw in &flaws {
            let mut inputs: Vec<Vec<u8>> =
                places.iter().filter_map(|place| (flaw.make)(&input, place.clone())).collect();
            inputs.dedup();
            for input in inputs {
                damaged.push(Damaged {
                    subject: flaw.subject.into(),
                    what: flaw.what.into(),
                    input: input.into(),
                });
            }
        }
    }
    Ok(damaged)
}

fn outer_tokens(input: &[u8]) -> Vec<Range<usize>> {
    let mut tokens = token_ranges(input);
    if tokens.len() > FIRST_TOKENS + LAST_TOKENS {
        tokens.drain(FIRST_TOKENS..tokens.len() - LAST_TOKENS);
    }
    tokens
}

fn past_bounds(spec: &Spec, seed: u64) -> Vec<Damaged> {
    let damaged = spec.past_bounds(seed).into_iter().map(|past| {
        let (pin, side) = match past.end {
            jurykit_spec::End::Low => ("min", "lower"),
            jurykit_spec::End::High => ("max", "upper"),
        };
        Damaged {
            subject: format!("{}.{pin}", past.name),
            what: format!("`{}` past its {side} bound", past.name),
            input: past.input.into(),
        }
    });
    damaged.collect()
}
