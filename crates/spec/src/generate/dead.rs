//! Dead ends, and how to tell the user of the last one.

use super::plan;
use crate::error::{Error, Fault};
use crate::model::{Model, Rule, VarId};

pub(super) type Step<T = ()> = Result<T, Dead>;

/// A dead end.
#[derive(Clone)]
pub(super) struct Dead {
    pub why: Why,
    /// How many times the turn around it is worth drawing again.
    pub patience: usize,
}

#[derive(Clone)]
pub(super) enum Why {
    NoValue(VarId),
    /// A value that is to be distinct has come before.
    Repeat(VarId),
    Broken(Box<Rule>),
    Fault(Fault),
    TooLarge,
    ReadsBack(Box<crate::InputError>),
}

impl Dead {
    pub fn new(why: Why) -> Self {
        Self { patience: if matches!(why, Why::TooLarge) { 0 } else { 200 }, why }
    }

    pub fn no_value(var: VarId) -> Self {
        Self::new(Why::NoValue(var))
    }

    pub fn fault(fault: Fault) -> Self {
        Self::new(Why::Fault(fault))
    }

    /// Whether another try would only cost as much again.
    pub fn is_final(&self) -> bool {
        match &self.why {
            Why::TooLarge | Why::Fault(Fault::TooLong) => true,
            Why::ReadsBack(error) => error.message.contains(&Fault::TooLong.to_string()),
            _ => false,
        }
    }

    pub fn explain(self, model: &Model, line: usize) -> Error {
        let error = match self.why {
            Why::NoValue(var) | Why::Repeat(var) => plan::no_value(model, var),
            Why::Broken(rule) => {
                Error::on_line(rule.line, format!("no random input met `{}`", rule.written))
            }
            Why::Fault(fault) => {
                Error::on_line(line, format!("the spec cannot be followed: {fault}"))
            }
            Why::ReadsBack(error) => Error::on_line(
                error.rule.unwrap_or(line),
                format!("no random input was valid: {}", error.message),
            ),
            Why::TooLarge => {
                return Error::on_line(line, "the input would hold more than 100 million values")
                    .help("pin its counts, or bound their sum");
            }
        };
        error.help("if such inputs exist, write a generator program for them")
    }
}
