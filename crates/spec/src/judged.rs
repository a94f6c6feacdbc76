//! What the reader and the C++ emitter both need to know of an output spec.

use std::collections::BTreeSet;

use crate::ids::{BlockId, VarId};
use crate::model::{Model, Statement};
use crate::rule::Judging;

impl Model {
    /// The blocks that have a statement of some kind.
    fn blocks_with(&self, is_wanted: fn(&Judging) -> bool) -> impl Iterator<Item = BlockId> {
        let is_it = move |it: &Statement| matches!(it, Statement::Judge(it) if is_wanted(it));
        (0..self.blocks.len()).filter(move |&block| self.blocks[block].statements.iter().any(is_it))
    }

    /// Whether there is a `score` in a block or inside it.
    pub fn has_score(&self, block: BlockId) -> bool {
        self.blocks_with(|judging| matches!(judging, Judging::Score(_)))
            .any(|scoring| self.encloses(block, scoring))
    }

    /// The blocks around one that rank by objectives. Once an output has an answer in it where the
    /// jury has none, their objectives are not of the same things, and so decide nothing.
    pub fn rankings_around(&self, block: BlockId) -> BTreeSet<BlockId> {
        self.blocks_with(|judging| matches!(judging, Judging::Objective { .. }))
            .map(|own| self.repeat_around(own))
            .filter(|&ranking| self.encloses(ranking, block))
            .collect()
    }

    /// Whether any of these is a string whose pattern ignores case, or is made of such strings.
    pub fn any_is_lowered(&self, mut vars: Vec<VarId>) -> bool {
        let mut seen = BTreeSet::new();
        while let Some(var) = vars.pop() {
            if !self.vars[var].is_text() || !seen.insert(var) {
                continue;
            }
            if self.vars[var].pattern().is_some_and(|pattern| pattern.ignores_case) {
                return true;
            }
            vars.extend(self.derivation_of(var).into_iter().flat_map(|it| it.formula.inputs()));
        }
        false
    }
}
