//! What the reader and the C++ emitter both need to know of an output spec.

use std::collections::BTreeSet;

use super::Model;
use super::derived::Source;
use super::ids::{BlockId, TOP, VarId};
use super::rule::Judging;
use super::statement::Statement;
use super::variable::Kind;

impl Model {
    pub fn is_of_output(&self, var: VarId) -> bool {
        self.output.is_some_and(|start| var >= start.var)
    }

    /// The place, in the top block, of the first statement that is about the output.
    pub fn first_statement_of_output(&self) -> usize {
        self.output.map_or(0, |start| start.statement)
    }

    /// The latest source of some variables.
    pub fn source_of(&self, vars: &[VarId]) -> Source {
        let source = |&var: &VarId| match &self.vars[var].kind {
            Kind::Derived(derived) => derived.source,
            Kind::Index => self
                .source_of(&self.vars[var].low.mentions())
                .max(self.source_of(&self.vars[var].high.mentions())),
            _ if self.is_of_output(var) => Source::Output,
            _ => Source::Input,
        };
        vars.iter().map(source).max().unwrap_or(Source::Input)
    }

    /// Whether the input alone decides the turns of a block, so that they are the same in the
    /// jury's answer and in an output.
    pub fn is_paired(&self, block: BlockId) -> bool {
        let mut counts = self.around(block).map(|block| &self.blocks[block].turns.count);
        counts.all(|count| self.source_of(&count.mentions()) == Source::Input)
    }

    /// Whether only reading can tell if some lists have one length.
    pub fn may_differ_in_length(&self, lists: &[VarId]) -> bool {
        let is_worked_out = |list: VarId| {
            let mut counts = self.nesting(list, TOP).map(|sequence| sequence.count.as_var());
            counts.any(|count| count.is_some_and(|count| self.vars[count].is_derived()))
        };
        lists.len() > 1 && lists.iter().any(|&list| self.is_of_output(list) || is_worked_out(list))
    }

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
