//! What one reading of an output spec keeps: for the other reading, and for the verdict.

use std::collections::VecDeque;

use crate::model::BlockId;
use crate::values::Column;

/// The jury's answer is read first, and leaves these for the output's reading, in order.
pub(super) enum Record {
    /// Whether it has claimed that there is no answer.
    Claim(bool),
    Values(Column),
}

#[derive(Default)]
pub(super) struct Pairing {
    pub is_jury: bool,
    pub records: VecDeque<Record>,
    /// The block whose current turn the jury has ended with a claim, and the output has not.
    pub unpaired_in: Option<BlockId>,
    /// The blocks in whose current turn an objective has found the output better than the jury's.
    pub ranked_in: Vec<BlockId>,
    /// The first way in which the output has beaten the jury.
    pub victory: Option<String>,
    pub scores: Vec<i128>,
    /// The turn of each `each` that the reading is in, from 1.
    pub tests: Vec<usize>,
}

impl Pairing {
    pub fn end_turn(&mut self, block: BlockId) {
        self.unpaired_in.take_if(|unpaired| *unpaired == block);
        self.ranked_in.retain(|&ranked| ranked != block);
    }

    /// Puts the name of the test case before a message.
    pub fn in_test(&self, message: &str) -> String {
        let tests: Vec<_> = self.tests.iter().map(usize::to_string).collect();
        if tests.is_empty() {
            message.to_owned()
        } else {
            format!("test {}: {message}", tests.join("."))
        }
    }

    pub fn beat_jury(&mut self, how: &str) {
        if self.victory.is_none() {
            self.victory = Some(self.in_test(how));
        }
    }
}
