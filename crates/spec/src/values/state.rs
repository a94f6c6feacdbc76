//! The values of an input, and how far a walk through its spec has come in them.
//!
//! The reader and the generator add values as they walk. A replay moves past values that are
//! already there. Either way, an expression sees the current value or list of each variable.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use super::column::{Column, Place};
use crate::error::Fault;
use crate::model::{Fold, Model, Op, Sequence, VarId};

/// The steps of folds that one input may take: a few seconds.
pub(super) const MOST_STEPS: u64 = 200_000_000;

/// How far a variable has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cell {
    /// The current number, or the length of the current string.
    pub value: i128,
    /// Where in the column the current value is.
    pub at: usize,
    /// `start..end` is what the variable stands for as a list.
    pub start: usize,
    pub end: usize,
}

#[derive(Clone)]
pub(crate) struct State<'a> {
    pub model: &'a Model,
    /// Owned while an input is being read or made, borrowed when it is gone through again.
    pub columns: Cow<'a, [Column]>,
    pub cells: Vec<Cell>,
    /// The values of [`Expr::Share`].
    pub shares: Vec<i128>,
    /// The value that made the last rule fail, if one did.
    pub culprit: Option<Place>,
    steps_left: u64,
    /// The indices of the folds over ranges, from the outermost.
    pub(super) locals: Vec<i128>,
    /// Where the lists of the sequences that we are in began.
    starts: Vec<usize>,
    pub(super) memos: Vec<Memo>,
}

/// The last result of a fold, so that a bound such as `sum(a)` is not summed for each query.
#[derive(Clone)]
pub(super) struct Memo {
    pub fold: Arc<Fold>,
    /// Where its inputs stood.
    pub inputs: Vec<Cell>,
    pub value: i128,
}

impl<'a> State<'a> {
    pub fn empty(model: &'a Model) -> Self {
        let columns = model
            .vars
            .iter()
            .map(|var| if var.is_text() { Column::of_strings() } else { Column::of_numbers() });
        Self::over(model, columns.collect::<Vec<_>>())
    }

    pub fn over(model: &'a Model, columns: impl Into<Cow<'a, [Column]>>) -> Self {
        Self {
            model,
            columns: columns.into(),
            cells: vec![Cell::default(); model.vars.len()],
            shares: Vec::new(),
            culprit: None,
            steps_left: MOST_STEPS,
            locals: Vec::new(),
            starts: Vec::new(),
            memos: Vec::new(),
        }
    }

    #[inline]
    pub fn column(&mut self, var: VarId) -> &mut Column {
        &mut self.columns.to_mut()[var]
    }

    #[inline]
    pub fn list(&self, var: VarId) -> Range<usize> {
        self.cells[var].start..self.cells[var].end
    }

    /// Compares the items at two places of a list, counted from 0.
    #[inline]
    pub fn compare_items(&self, list: VarId, a: usize, b: usize) -> Ordering {
        let start = self.cells[list].start;
        self.columns[list].compare(start + a, start + b)
    }

    /// The same for several lists side by side. The first in which they differ decides.
    #[inline]
    pub fn compare_rows(&self, lists: &[VarId], a: usize, b: usize) -> Ordering {
        let mut orders = lists.iter().map(|&list| self.compare_items(list, a, b));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }

    /// Moves past `count` values that are in the column already.
    #[inline]
    pub fn advance(&mut self, var: VarId, count: usize) {
        if count > 0 {
            self.cells[var].end += count;
            self.select(var, self.cells[var].end - 1);
        }
    }

    #[inline]
    pub fn select(&mut self, var: VarId, at: usize) {
        self.cells[var].at = at;
        self.cells[var].value = self.columns[var].get(at);
    }

    /// Makes the items at one place of some lists, counted from 0, the current ones.
    #[inline]
    pub fn select_row(&mut self, lists: &[VarId], place: usize) {
        for &list in lists {
            self.select(list, self.cells[list].start + place);
        }
    }

    #[inline]
    pub fn push(&mut self, var: VarId, value: i128) {
        self.column(var).push(value);
        let cell = &mut self.cells[var];
        *cell = Cell { value, at: cell.end, start: cell.start, end: cell.end + 1 };
    }

    #[inline]
    pub fn push_text(&mut self, var: VarId, text: &[u8]) {
        self.column(var).push_text(text);
        self.advance(var, 1);
    }

    /// Gives the index of a sequence, if it has one, its value for a turn counted from 0.
    #[inline]
    pub fn push_index(&mut self, sequence: &Sequence, turn: usize) -> Result<(), Fault> {
        if let Some(index) = sequence.index {
            let first = self.eval(&self.model.vars[index].low)?;
            self.push(index, Op::Add.apply(first, turn as i128)?);
        }
        Ok(())
    }

    /// Notes where the lists of a block begin. Until [`Self::leave`], they are those of one turn.
    pub fn enter(&mut self, turns: &Sequence) {
        self.starts.extend(self.cells[turns.vars.clone()].iter().map(|cell| cell.end));
    }

    #[inline]
    pub fn begin_turn(&mut self, turns: &Sequence) {
        for cell in &mut self.cells[turns.vars.clone()] {
            cell.start = cell.end;
        }
    }

    pub fn leave(&mut self, turns: &Sequence) {
        let starts = self.starts.drain(self.starts.len() - turns.vars.len()..);
        for (cell, start) in self.cells[turns.vars.clone()].iter_mut().zip(starts) {
            cell.start = start;
        }
    }

    /// Forgets the values of a turn, whose inner blocks have all been left.
    pub fn undo_turn(&mut self, turns: &Sequence) {
        for var in turns.vars.clone() {
            self.truncate(var, self.cells[var].start);
        }
    }

    pub fn truncate(&mut self, var: VarId, end: usize) {
        self.column(var).truncate(end);
        self.cells[var].end = end;
        self.forget(var);
    }

    /// The numbers of a list.
    pub fn numbers(&self, var: VarId) -> Vec<i128> {
        self.list(var).map(|at| self.columns[var].get(at)).collect()
    }

    /// Replaces the numbers of a list.
    pub fn replace_all(&mut self, var: VarId, numbers: impl IntoIterator<Item = i128>) {
        for (at, number) in self.list(var).zip(numbers) {
            self.column(var).set(at, number);
        }
        self.forget(var);
    }

    /// Replaces a number that a variable has taken.
    pub fn replace(&mut self, Place { var, at }: Place, value: i128) {
        self.column(var).set(at, value);
        self.forget(var);
    }

    /// Gives the index of a fold over a range a value, as going through the fold does.
    pub fn set_local(&mut self, local: usize, value: i128) {
        self.locals.resize(self.locals.len().max(local + 1), 0);
        self.locals[local] = value;
    }

    /// To be called when values that a variable has taken are changed.
    pub fn forget(&mut self, var: VarId) {
        self.memos
            .retain(|memo| memo.fold.inputs.as_ref().is_some_and(|inputs| !inputs.contains(&var)));
    }

    /// The count of a sequence in an input that has already been read or made, so that it is sound.
    /// It gets steps of its own, since a filter may have used up the others.
    #[inline]
    pub fn count(&mut self, sequence: &Sequence) -> usize {
        let steps_left = std::mem::replace(&mut self.steps_left, MOST_STEPS);
        let count = self.eval(&sequence.count);
        self.steps_left = steps_left;
        count.map_or(0, |count| count as usize)
    }

    /// The one length of some lists.
    pub fn length_of(&self, lists: &[VarId]) -> Result<usize, Fault> {
        let length = self.list(lists[0]).len();
        let are_alike = lists.iter().all(|&list| self.list(list).len() == length);
        if are_alike { Ok(length) } else { Err(Fault::DifferentLengths) }
    }

    /// Where the values of a variable began, in the innermost block that has been entered.
    pub fn start_of_turns(&self, var: VarId) -> usize {
        let vars = &self.model.blocks[self.model.vars[var].block].turns.vars;
        self.starts[self.starts.len() - (vars.end - var)]
    }

    pub fn take_steps(&mut self, steps: usize) -> Result<(), Fault> {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(Fault::TooManySteps)?;
        Ok(())
    }

    pub fn reset_steps(&mut self) {
        self.steps_left = MOST_STEPS;
    }
}
