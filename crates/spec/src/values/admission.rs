//! Whether an input meets the rules of a filter.

use super::column::Column;
use super::replay::{Visitor, replay};
use super::state::State;
use crate::model::{BlockId, Model, PlacedRule, Rule};

/// Whether the rules hold for an input.
pub(crate) fn admits(model: &Model, rules: &[PlacedRule], columns: &[Column]) -> bool {
    let mut admission = Admission { rules, all_hold: true };
    if !rules.is_empty() {
        replay(model, columns, &mut admission);
    }
    admission.all_hold
}

/// The first rule of a block that does not hold, at the end of one of its turns.
#[inline]
pub(crate) fn first_broken<'r>(
    rules: &'r [PlacedRule],
    state: &mut State,
    block: BlockId,
) -> Option<&'r Rule> {
    let broken = rules.iter().find(|it| it.block == block && !state.holds(&it.rule.test))?;
    Some(&broken.rule)
}

struct Admission<'a> {
    rules: &'a [PlacedRule],
    all_hold: bool,
}

impl Visitor for Admission<'_> {
    fn end_of_turn(&mut self, state: &mut State, block: BlockId) {
        if self.all_hold {
            self.all_hold = first_broken(self.rules, state, block).is_none();
        }
    }
}
