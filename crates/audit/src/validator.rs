//! Giving the validator programs inputs that are not valid.
//!
//! With a spec, the spec says which inputs those are. Without one, a flaw counts only if no test
//! has it, and only among integers, since a line of free text may hold anything.

use std::ops::Range;

use jurykit_engine::{Case, Data, Mode, Result, Scope, ask_validators};
use jurykit_problem::JuryProgram;
use jurykit_results::Rule;
use jurykit_runner::Worker;
use jurykit_spec::Spec;
use jurykit_text::token_ranges;

use crate::context::AuditContext;
use crate::findings::{Certainty, Finding};
use crate::flaws::{FLAWS, Flaw, HUGE_NUMBER, is_among_integers};
use crate::listing::is_accepted;

/// How many valid inputs are damaged.
const INPUTS: usize = 6;
/// An input is damaged at its first tokens, which are the sizes, and at its last, for the data.
const FIRST_TOKENS: usize = 5;
const LAST_TOKENS: usize = 3;
/// The share of the audit's time after which no further input is tried.
const UNTIL: f64 = 0.4;

/// Beside a spec, a validator may check just one further rule. It is taken for such a one unless it
/// refuses this share of the numbers that are out of bounds.
const SHARE_REFUSED_BY_A_WHOLE_VALIDATOR: f64 = 0.75;

struct Damaged {
    /// Names the damage in `allow`.
    subject: String,
    /// Fits the sentence "an input with …".
    what: String,
    input: Data,
    is_out_of_bounds: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Untried,
    Refused,
    Accepted,
}

/// Returns how many inputs were tried.
pub fn probe(context: &AuditContext) -> Result<u64> {
    let problem = context.jury.problem;
    let Some(validator) = problem.validators.first() else { return Ok(0) };
    let mut inputs = flawed(context)?;
    if let Some(spec) = &problem.spec {
        inputs.extend(past_bounds(spec, context.options.seed));
    }
    let outcomes =
        context.jury.session.map("testing the validator", &inputs, |worker, damaged| {
            try_input(context, worker, damaged)
        })?;
    let mut tried: Vec<(&Damaged, Outcome)> = inputs.iter().zip(outcomes).collect();
    tried.retain(|(_, outcome)| *outcome != Outcome::Untried);
    if problem.spec.is_none() || checks_bounds(&tried) {
        for (damaged, _) in tried.iter().filter(|(_, outcome)| *outcome == Outcome::Accepted) {
            report(context, validator, damaged)?;
        }
    }
    Ok(tried.len() as u64)
}

fn try_input(context: &AuditContext, worker: &mut Worker, damaged: &Damaged) -> Result<Outcome> {
    let jury = context.jury;
    let input = &damaged.input;
    let bytes = input.bytes()?;
    let is_valid = jury.problem.spec.as_ref().is_some_and(|spec| spec.validate(&bytes).is_ok());
    if is_valid || context.must_stop_probing("the validator", UNTIL) {
        return Ok(Outcome::Untried);
    }
    let mut accepts = |mode| is_accepted(ask_validators(jury, worker, input, Scope::Problem, mode));
    Ok(if accepts(Mode::Warm)? && accepts(Mode::Fresh)? {
        Outcome::Accepted
    } else {
        Outcome::Refused
    })
}

fn checks_bounds(tried: &[(&Damaged, Outcome)]) -> bool {
    let past_bounds = tried.iter().filter(|(damaged, _)| damaged.is_out_of_bounds);
    let refused = past_bounds.clone().filter(|(_, outcome)| *outcome == Outcome::Refused).count();
    refused as f64 > past_bounds.count() as f64 * SHARE_REFUSED_BY_A_WHOLE_VALIDATOR
}

fn report(context: &AuditContext, validator: &JuryProgram, damaged: &Damaged) -> Result<()> {
    let Damaged { subject, what, input, .. } = damaged;
    let bytes = input.bytes()?;
    let spec_error =
        context.jury.problem.spec.as_ref().and_then(|spec| spec.validate(&bytes).err());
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
        finding.message += &format!("\nthe spec refuses line {}: {}", error.line, error.message);
        // The spec still refuses the input, so no such test can slip in.
        finding.certainty = Certainty::Suspected;
    }
    context.findings.add(finding)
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
                    is_out_of_bounds: flaw.subject == HUGE_NUMBER,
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
        let pin = past.end.pick("min", "max");
        let side = past.end.pick("lower", "upper");
        Damaged {
            subject: format!("{}.{pin}", past.name),
            what: format!("`{}` past its {side} bound", past.name),
            input: past.input.into(),
            is_out_of_bounds: true,
        }
    });
    damaged.collect()
}
