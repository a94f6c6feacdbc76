//! Why a turn could not be drawn, and how to tell the user of the last such failure.

use crate::bounds::no_value;
use crate::error::{Error, Fault, InputError, InputErrorKind};
use crate::model::{MOST_VALUES, Model, Rule, VarId};

/// Enough for a rule that one turn in ten meets to hold in every turn of a long list.
const USUAL_RETRIES: usize = 200;

/// When few unused tuples are left, a new one takes about as many tries as there are used ones.
/// Twenty times that fails once in 500 million.
const RETRIES_FOR_EACH_USED_TUPLE: usize = 20;
const LEAST_RETRIES_FOR_A_REPEAT: usize = 100;

pub(super) type Step<T = ()> = Result<T, DeadEnd>;

#[derive(Clone)]
pub(super) struct DeadEnd {
    pub why: Why,
    /// How many times the turn around it is worth drawing again.
    pub most_retries: usize,
}

#[derive(Clone)]
pub(super) enum Why {
    NoValue(VarId),
    /// A value that is to be distinct has come before.
    Repeat(VarId),
    Broken(Box<Rule>),
    Fault(Fault),
    TooLarge,
    ReadsBackInvalid(Box<InputError>),
}

impl DeadEnd {
    fn usual(why: Why) -> Self {
        Self { why, most_retries: USUAL_RETRIES }
    }

    pub fn no_value(var: VarId) -> Self {
        Self::usual(Why::NoValue(var))
    }

    pub fn fault(fault: Fault) -> Self {
        Self::usual(Why::Fault(fault))
    }

    pub fn broken(rule: &Rule) -> Self {
        Self::usual(Why::Broken(rule.clone().into()))
    }

    pub fn reads_back_invalid(error: InputError) -> Self {
        Self::usual(Why::ReadsBackInvalid(error.into()))
    }

    pub fn repeat(var: VarId, used_tuples: usize) -> Self {
        let most_retries = LEAST_RETRIES_FOR_A_REPEAT + RETRIES_FOR_EACH_USED_TUPLE * used_tuples;
        Self { why: Why::Repeat(var), most_retries }
    }

    /// Whether another try at the whole input would only cost as much again.
    pub fn is_final(&self) -> bool {
        match &self.why {
            Why::TooLarge => true,
            Why::Fault(fault) => *fault == Fault::TooManySteps,
            Why::ReadsBackInvalid(error) => error.kind == InputErrorKind::TooManySteps,
            Why::NoValue(_) | Why::Repeat(_) | Why::Broken(_) => false,
        }
    }

    /// `line` is the line of the spec that was being drawn.
    pub fn explain(self, model: &Model, line: usize) -> Error {
        let error = match self.why {
            Why::NoValue(var) | Why::Repeat(var) => no_value(model, var),
            Why::Broken(rule) => {
                Error::on_line(rule.line, format!("no random input met `{}`", rule.written))
            }
            Why::Fault(fault) => {
                Error::on_line(line, format!("the spec cannot be followed: {fault}"))
            }
            Why::ReadsBackInvalid(error) => Error::on_line(
                error.rule.unwrap_or(line),
                format!("no random input was valid: {}", error.message),
            ),
            Why::TooLarge => {
                return Error::on_line(line, "the input would hold more than 100 million values")
                    .help("pin its counts, or limit their total with a single `sum`, as in `require sum(n + m) <= 10^6`");
            }
        };
        error.help("if such inputs exist, write a generator program for them")
    }
}

/// A number of values to come, if an input that has `size` already has room for them.
#[inline]
pub(super) fn checked_count(count: i128, size: u64) -> Step<usize> {
    if count < 0 {
        return Err(DeadEnd::fault(Fault::NegativeCount));
    }
    if count > i128::from(MOST_VALUES) - i128::from(size) {
        return Err(DeadEnd { why: Why::TooLarge, most_retries: 0 });
    }
    Ok(count as usize)
}
