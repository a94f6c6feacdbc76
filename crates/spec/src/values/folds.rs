//! Working out `sum`, `min`, `all` and the other folds, and remembering their results.

use std::sync::Arc;

use super::column::Place;
use super::state::{Cell, MOST_STEPS, Memo, State};
use crate::error::Fault;
use crate::model::{Fold, Op, Over, VarId};

impl State<'_> {
    pub(super) fn remembered(&mut self, fold: &Arc<Fold>) -> Result<i128, Fault> {
        let Some(inputs) = &fold.inputs else {
            return self.fold(fold);
        };
        // Which item of its own lists is current makes no difference to a fold.
        let key = |cells: &[Cell], var: &VarId| match &fold.over {
            Over::Lists { lists, .. } if lists.contains(var) => {
                Cell { value: 0, at: 0, ..cells[*var] }
            }
            _ => cells[*var],
        };
        if let Some(known) = self.memos.iter().position(|memo| Arc::ptr_eq(&memo.fold, fold)) {
            let memo = &self.memos[known];
            if inputs.iter().map(|var| key(&self.cells, var)).eq(memo.inputs.iter().copied()) {
                return Ok(memo.value);
            }
            self.memos.swap_remove(known);
        }
        let value = self.fold(fold)?;
        let inputs = inputs.iter().map(|var| key(&self.cells, var)).collect();
        self.memos.push(Memo { fold: fold.clone(), inputs, value });
        Ok(value)
    }

    fn fold(&mut self, fold: &Fold) -> Result<i128, Fault> {
        match &fold.over {
            Over::Lists { lists, .. } => self.fold_lists(fold, lists),
            Over::Range { local, low, high } => {
                let low = self.eval(low)?;
                let high = self.eval(high)?;
                let steps =
                    high.saturating_sub(low).saturating_add(1).clamp(0, MOST_STEPS as i128 + 1);
                self.locals.resize(self.locals.len().max(local + 1), 0);
                self.reduce(fold, steps as usize, |state, step| {
                    state.locals[*local] = low + step as i128;
                })
            }
        }
    }

    /// The items that were current before are current again afterwards.
    fn fold_lists(&mut self, fold: &Fold, lists: &[VarId]) -> Result<i128, Fault> {
        let before: Vec<Cell> = lists.iter().map(|&list| self.cells[list]).collect();
        let steps = match self.length_of(lists) {
            // This makes `a == b` false, and no fault, for lists of different lengths.
            Err(_) if fold.op == Op::And => return Ok(0),
            length => length?,
        };
        let result = self.reduce(fold, steps, |state, step| state.select_row(lists, step));
        if fold.op == Op::And && result == Ok(0) {
            self.culprit = lists.last().map(|&var| Place { var, at: self.cells[var].at });
        }
        for (&list, cell) in lists.iter().zip(before) {
            self.cells[list] = cell;
        }
        result
    }

    fn reduce(
        &mut self,
        fold: &Fold,
        steps: usize,
        go_to: impl Fn(&mut Self, usize),
    ) -> Result<i128, Fault> {
        self.take_steps(steps)?;
        let mut result = fold.op.identity();
        for step in 0..steps {
            go_to(self, step);
            result = fold.op.apply(result, self.eval(&fold.body)?)?;
            if fold.op.is_settled_by(result) {
                break;
            }
        }
        Ok(result)
    }
}
