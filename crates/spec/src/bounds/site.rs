//! Where a condition holds, and so which variables it can steer.

use super::plan::Plan;
use crate::model::{BlockId, Expr, Model, Op, Rule, Sequence, TOP, VarId};

#[derive(Clone)]
pub(super) struct Site<'a> {
    pub model: &'a Model,
    pub block: BlockId,
    /// If not empty, the condition holds at every place of these arrays.
    pub arrays: Vec<VarId>,
    /// If the condition uses a share: the first variable that is drawn with the share set.
    pub share_starts_at: Option<VarId>,
    /// Where it comes from; `None` for the condition that a variable's range is not empty.
    pub rule: Option<&'a Rule>,
}

impl<'a> Site<'a> {
    pub fn new(model: &'a Model, block: BlockId, rule: Option<&'a Rule>) -> Self {
        Self { model, block, arrays: Vec::new(), share_starts_at: None, rule }
    }

    pub fn uses_a_share(&self) -> bool {
        self.share_starts_at.is_some()
    }

    /// Whether a condition here can steer the draws of a variable.
    pub fn steers(&self, var: VarId) -> bool {
        let field = &self.model.vars[var];
        // A condition on single values says nothing of the items of an array.
        let speaks_of_each_value = match self.arrays.first() {
            Some(&first) if var >= first => self.arrays.contains(&var),
            _ => field.array.is_none(),
        };
        speaks_of_each_value
            && field.is_chosen()
            && self.model.encloses(field.block, self.block)
            && self.share_starts_at.is_none_or(|first| var >= first)
    }

    /// What a condition here implies for the whole input.
    pub fn seen_from_top(&self, test: &Expr, plan: &Plan) -> Expr {
        self.unless_skipped(test, plan, self.array(), TOP)
    }

    /// What a condition here implies at the moment when `var` is drawn.
    pub fn seen_from(&self, var: VarId, test: &Expr, plan: &Plan) -> Expr {
        let array = if self.arrays.contains(&var) { None } else { self.array() };
        self.unless_skipped(test, plan, array, self.model.vars[var].block)
    }

    fn array(&self) -> Option<&'a Sequence> {
        self.model.vars[*self.arrays.first()?].array.as_ref()
    }

    /// "`test` holds, or this site never comes": the array, or a block between here and `outer`,
    /// may have no turn.
    fn unless_skipped(
        &self,
        test: &Expr,
        plan: &Plan,
        array: Option<&Sequence>,
        outer: BlockId,
    ) -> Expr {
        let blocks = self.model.around(self.block).take_while(|&block| block != outer);
        let blocks = blocks.map(|block| &self.model.blocks[block].turns);
        let mut implied = test.clone();
        for sequence in array.into_iter().chain(blocks) {
            let always_comes = plan.span(self.model, &sequence.count).must_hold();
            if !always_comes {
                let is_skipped = sequence.count.clone().at_most(Expr::Const(0));
                implied = is_skipped.with(Op::Or, implied);
            }
        }
        implied
    }

    /// The outermost sequence of some lists, if `term` can be steered as their items are drawn.
    pub fn outermost(&self, lists: &[VarId], term: &Expr) -> Option<&'a Sequence> {
        let model = self.model;
        let first = &model.vars[lists[0]];
        let outermost = model.nesting(lists[0], self.block).last()?;

        let are_side_by_side = lists.iter().all(|&list| {
            let other = &model.vars[list];
            other.block == first.block && other.array.is_some() == first.array.is_some()
        });
        // A rule in a block that may not come says nothing for sure about a list outside it.
        let always_applies = model.encloses(self.block, first.block);
        let mut other_inputs = term.mentions();
        other_inputs.retain(|var| !lists.contains(var));
        other_inputs.extend(term.all_lists());
        let others_come_first = other_inputs.iter().all(|&var| var < outermost.vars.start);

        let are_drawn = !model.any_is_derived(lists) && !model.may_differ_in_length(lists);
        (are_drawn && are_side_by_side && always_applies && others_come_first).then_some(outermost)
    }
}
