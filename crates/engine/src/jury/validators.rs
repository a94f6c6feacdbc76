//! Whether an input is valid: by the spec, and then by the validator programs.

use jurykit_problem::{Group, JuryProgram, Subset, files};
use jurykit_results::Invalid;
use jurykit_runner::{Digest, Request, Worker};
use jurykit_spec::{InputError, InputErrorKind};
use jurykit_text::{SavingFlaw, line_at, line_start, saving_flaw};
use serde::{Deserialize, Serialize};

use super::protocol::{self, ValidatorSays};
use crate::{Data, Error, Job, Jury, Mode, Result};

/// Whose constraints an input is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The problem's.
    Problem,
    /// The problem's, and those of the group with this index.
    Group(usize),
}

/// Whether an input is valid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Validity {
    /// It is.
    Valid,
    /// It is not, for this reason.
    Invalid(Invalid),
}

impl Validity {
    /// Whether it is valid.
    pub fn is_valid(&self) -> bool {
        matches!(self, Validity::Valid)
    }

    /// The spec's refusal of an input. If the spec only ran out of steps, the input may well be
    /// valid, so that is an error.
    pub(crate) fn refused_by_spec(error: InputError) -> Result<Validity> {
        if error.kind == InputErrorKind::TooManySteps {
            let place = error.rule.map(|line| format!(" at its line {line}")).unwrap_or_default();
            let message =
                format!("the spec cannot tell whether an input is valid{place}: {}", error.message);
            return Err(Error::request(message)
                .help("make the rule cheaper, or check it in a validator program"));
        }
        Ok(Validity::Invalid(Invalid {
            line: Some(error.line),
            column: Some(error.column),
            message: error.message,
            rule: error.rule,
        }))
    }

    pub(crate) fn outside(require: &Subset) -> Validity {
        Validity::refused(format!("it does not meet `{}`", require.text))
    }

    fn refused(message: String) -> Validity {
        Validity::Invalid(Invalid { message, ..Invalid::default() })
    }
}

/// Holds an input to the spec, and then to the validator programs.
pub fn validate(
    jury: &Jury,
    worker: &mut Worker,
    input: &Data,
    scope: Scope,
    mode: Mode,
) -> Result<Validity> {
    if let Some(spec) = &jury.problem.spec {
        let parsed = match spec.validate(&input.bytes()?) {
            Ok(parsed) => parsed,
            Err(error) => return Validity::refused_by_spec(error),
        };
        if let Scope::Group(group) = scope
            && let Some(require) = &jury.problem.groups[group].require
            && !spec.admits(&require.filter, &parsed)
        {
            return Ok(Validity::outside(require));
        }
    }
    ask_validators(jury, worker, input, scope, mode)
}

/// Holds an input to the validator programs alone, for when the spec is known to accept it.
pub fn ask_validators(
    jury: &Jury,
    worker: &mut Worker,
    input: &Data,
    scope: Scope,
    mode: Mode,
) -> Result<Validity> {
    let problem = jury.problem;
    if problem.validators.is_empty() && problem.spec.is_some() {
        return Ok(Validity::Valid);
    }
    let groups = groups_to_try(&problem.groups, scope);
    let mut ask = || run_validators(jury, worker, &input.bytes()?, &groups, input.mode(mode));
    if !input.is_cached() {
        return ask();
    }
    let key = ("validate", input.blob(), validators_identity(jury, scope)?, problem.spec.is_some());
    jury.session.store.remember(key, ask)
}

/// A digest of all that the validator programs' decision depends on, besides the input.
pub(crate) fn validators_identity(jury: &Jury, scope: Scope) -> Result<Digest> {
    let groups = groups_to_try(&jury.problem.groups, scope);
    let mut calls = Vec::new();
    for validator in &jury.problem.validators {
        let args: Vec<_> = groups.iter().map(|group| arguments(validator, *group)).collect();
        calls.push((jury.identity(Job::Validator, validator)?, args));
    }
    Ok(jury.session.store.key(calls))
}

/// The input is valid if the validators accept it as one of any of these groups.
fn groups_to_try(groups: &[Group], scope: Scope) -> Vec<Option<&Group>> {
    match scope {
        Scope::Group(index) => vec![Some(&groups[index])],
        // Validators that take their bounds as arguments cannot run without some group's. The
        // last group tends to be the widest.
        Scope::Problem if groups.iter().any(|group| group.validator_args.is_some()) => {
            groups.iter().rev().map(Some).collect()
        }
        Scope::Problem => vec![None],
    }
}

fn arguments(validator: &JuryProgram, group: Option<&Group>) -> Vec<String> {
    let of_group = group.map(|group| group.args_for(validator)).unwrap_or_default();
    [validator.args.clone(), of_group].concat()
}

fn run_validators(
    jury: &Jury,
    worker: &mut Worker,
    input: &[u8],
    groups: &[Option<&Group>],
    mode: Mode,
) -> Result<Validity> {
    // A spec would name CRLF or a byte-order mark by itself, but a validator program would not.
    if jury.problem.spec.is_none()
        && let Some(flaw) = saving_flaw(input)
    {
        return Ok(badly_saved(input, flaw));
    }
    let mut first_refusal = None;
    for group in groups {
        match run_for_group(jury, worker, input, *group, mode)? {
            Validity::Valid => return Ok(Validity::Valid),
            refusal => first_refusal.get_or_insert(refusal),
        };
    }
    Ok(first_refusal.unwrap_or(Validity::Valid))
}

fn run_for_group(
    jury: &Jury,
    worker: &mut Worker,
    input: &[u8],
    group: Option<&Group>,
    mode: Mode,
) -> Result<Validity> {
    for validator in &jury.problem.validators {
        let program = jury.program(Job::Validator, &validator.source)?;
        let words = arguments(validator, group);
        let args = protocol::text_args(&words);
        let request = Request { args: &args, stdin: input, ..jury.request(&program) };
        let run = jury.run(worker, request, mode)?;
        match protocol::validator_says(validator.protocol, &run) {
            ValidatorSays::Valid => {}
            ValidatorSays::Invalid => {
                let name = files::name(&validator.source);
                let said = protocol::said(&run);
                let message = format!("the validator {name} refuses it ({}): {said}", run.end);
                return Ok(Validity::refused(message));
            }
            ValidatorSays::Nothing => {
                let message = protocol::breakdown(Job::Validator, &validator.source, &run);
                return Err(Error::jury(message));
            }
        }
    }
    Ok(Validity::Valid)
}

fn badly_saved(input: &[u8], flaw: SavingFlaw) -> Validity {
    let offset = match flaw {
        SavingFlaw::Crlf { offset } => offset,
        SavingFlaw::Utf16 | SavingFlaw::ByteOrderMark => 0,
    };
    Validity::Invalid(Invalid {
        line: Some(line_at(input, offset)),
        column: Some(1 + offset - line_start(input, offset)),
        message: format!(
            "found {flaw}; save the input as UTF-8 with LF line ends and no byte-order mark"
        ),
        rule: None,
    })
}
