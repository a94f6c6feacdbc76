//! The output spec: a checker that is described, and not programmed.

use jurykit_checkers::Outcome;

use crate::model::{Model, TOP};
use crate::{cpp, read};

/// The description of a problem's right outputs.
#[derive(Clone, Debug)]
pub struct OutputSpec {
    model: Model,
}

impl OutputSpec {
    pub(crate) fn new(model: Model) -> Self {
        Self { model }
    }

    /// Judges an output. The jury's answer is held to the same rules first.
    pub fn check(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Outcome {
        read::check(&self.model, input, output, answer)
    }

    /// Whether it has a `score`.
    pub fn gives_scores(&self) -> bool {
        self.model.has_score(TOP)
    }

    /// The same checker as one C++11 program, with testlib's protocol.
    pub fn to_cpp(&self) -> String {
        cpp::checker(&self.model)
    }
}
