//! Which blocks lie inside which, and where a variable is therefore a list.
//!
//! A field of a `repeat` is one value inside the block, and a list of all its values after it.

use super::Model;
use super::expr::Expr;
use super::ids::{BlockId, TOP, VarId};
use super::op::Op;
use super::statement::{Block, Field, Sequence, Statement};

impl Model {
    /// A block and those around it, from the inside out.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(block), |&b| (b != TOP).then(|| self.blocks[b].parent))
    }

    /// Whether `inner` is `outer` or lies inside it, or inside an `each` that follows it.
    pub fn encloses(&self, outer: BlockId, inner: BlockId) -> bool {
        self.around(inner).any(|block| block == outer || self.blocks[block].mirror == Some(outer))
    }

    /// The innermost block that is no branch, of a block and those around it.
    pub fn repeat_around(&self, block: BlockId) -> BlockId {
        self.around(block).find(|&it| !self.blocks[it].turns.is_conditional).unwrap_or(TOP)
    }

    /// The sequences that make `var` a list as seen from the block `from`, from the inside out.
    pub fn nesting(&self, var: VarId, from: BlockId) -> impl Iterator<Item = &Sequence> {
        let var = &self.vars[var];
        let closed = self.around(var.block).take_while(move |&block| !self.encloses(block, from));
        var.array.iter().chain(closed.map(|block| &self.blocks[block].turns))
    }

    /// The innermost array or `repeat` that `var` is in. An `if` or an arm makes no list by itself.
    pub fn list_of(&self, var: VarId) -> Option<&Sequence> {
        self.nesting(var, TOP).find(|sequence| !sequence.is_conditional)
    }

    /// Whether `sequence` is the innermost one that `var` is in.
    pub fn is_directly_in(&self, var: VarId, sequence: &Sequence) -> bool {
        self.nesting(var, TOP).next().is_some_and(|own| own.id == sequence.id)
    }

    /// The block whose turns a sequence is; `None` for the items of an array.
    pub fn block_of(&self, sequence: &Sequence) -> Option<BlockId> {
        self.blocks.iter().position(|block| block.turns.id == sequence.id)
    }

    /// The innermost block in which `var` is a list: that of an array, or the one around the
    /// `repeat` of a field.
    pub fn block_of_whole_list(&self, var: VarId) -> Option<BlockId> {
        let var = &self.vars[var];
        if var.array.is_some() {
            return Some(var.block);
        }
        let is_repeat = |&block: &BlockId| block != TOP && !self.blocks[block].turns.is_conditional;
        let repeat = self.around(var.block).find(is_repeat)?;
        Some(self.blocks[repeat].parent)
    }

    /// How many values the list `var` has as seen from `from`. Where the count of an inner
    /// sequence varies, only the bounds of this product mean anything.
    pub fn times(&self, var: VarId, from: BlockId) -> Expr {
        let counts = self.nesting(var, from).map(|sequence| sequence.count.clone());
        counts.fold(Expr::Const(1), |product, count| product.with(Op::Mul, count))
    }

    pub fn all_sequences(&self) -> impl Iterator<Item = &Sequence> {
        let arrays = self.vars.iter().filter(|var| var.is_field()).flat_map(|var| &var.array);
        self.blocks.iter().map(|block| &block.turns).chain(arrays)
    }

    /// The array that is all there is to a block, if its rows have one length and one range.
    pub fn table(&self, block: BlockId) -> Option<(VarId, &Sequence)> {
        let Block { statements, turns, .. } = &self.blocks[block];
        let [Statement::Line { fields, .. }] = &statements[..] else { return None };
        let [Field::Var(var)] = fields[..] else { return None };
        let row = self.vars[var].array.as_ref()?;
        let has_no_index = turns.vars.len() == 1;
        (has_no_index && self.vars[var].pattern().is_none()).then_some((var, row))
    }
}
