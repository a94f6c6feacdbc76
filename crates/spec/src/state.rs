//! A place in an input, and the value of expressions there.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use jurykit_generators::is_prime;

use crate::column::{Column, Place};
use crate::constructs::{Check, Structure};
use crate::error::Fault;
use crate::expr::{Expr, Find, Fold, Over, Term, Text};
use crate::ids::VarId;
use crate::model::{Model, Sequence};
use crate::number;
use crate::op::Op;

/// The steps of folds that one input may take: a few seconds.
const MOST_STEPS: u64 = 200_000_000;
/// Counting characters is about this many times as quick as a step of a fold.
const CHARACTERS_IN_A_STEP: usize = 8;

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
    locals: Vec<i128>,
    /// Where the lists of the sequences that we are in began.
    starts: Vec<usize>,
    memos: Vec<Memo>,
}

/// The last result of a fold, so that a bound such as `sum(a)` is not summed for each query.
#[derive(Clone)]
struct Memo {
    fold: Arc<Fold>,
    /// Where its inputs stood.
    inputs: Vec<Cell>,
    value: i128,
}

/// A string in a column, or in the spec.
enum Slice<'t> {
    /// Some characters of one value.
    Stored(Place, Range<usize>),
    Literal(&'t [u8]),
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

    /// Where the item of a list is that an index names.
    pub fn item(&mut self, list: VarId, index: &Expr) -> Result<Place, Fault> {
        Ok(Place { var: list, at: self.place(self.list(list), index)? })
    }

    /// If a text is one character of a value: that value, and the place in it.
    pub fn letter(&mut self, text: &Text) -> Option<(Place, usize)> {
        match self.slice(text) {
            Ok(Slice::Stored(string, within)) if within.len() == 1 => Some((string, within.start)),
            _ => None,
        }
    }

    /// To be called when values that a variable has taken are changed.
    pub fn forget(&mut self, var: VarId) {
        self.memos
            .retain(|memo| memo.fold.inputs.as_ref().is_some_and(|inputs| !inputs.contains(&var)));
    }

    #[inline(always)]
    pub fn eval(&mut self, expr: &Expr) -> Result<i128, Fault> {
        match expr {
            Expr::Const(value) => Ok(*value),
            Expr::Var(var) => Ok(self.cells[*var].value),
            _ => self.compute(expr),
        }
    }

    /// A condition that has no value, as after a division by zero, does not hold.
    #[inline]
    pub fn holds(&mut self, condition: &Expr) -> bool {
        self.eval(condition).is_ok_and(|value| value != 0)
    }

    /// A count that is known to be sound, since the input has been read or made with it. It must
    /// not fail because a filter has used up the steps.
    #[inline]
    pub fn count(&mut self, sequence: &Sequence) -> usize {
        let steps_left = std::mem::replace(&mut self.steps_left, MOST_STEPS);
        let count = self.eval(&sequence.count);
        self.steps_left = steps_left;
        count.map_or(0, |count| count as usize)
    }

    fn compute(&mut self, expr: &Expr) -> Result<i128, Fault> {
        Ok(match expr {
            Expr::Const(_) | Expr::Var(_) => self.eval(expr)?,
            Expr::Local(depth) => self.locals[*depth],
            Expr::Share(share) => self.shares[*share],
            Expr::Item(list, index) => {
                let at = self.place(self.list(*list), index)?;
                self.columns[*list].get(at)
            }
            Expr::Abs(inner) => self.eval(inner)?.saturating_abs(),
            Expr::Prime(inner) => match self.eval(inner)? {
                ..2 => 0,
                value => is_prime(value.try_into().map_err(|_| Fault::Overflow)?).into(),
            },
            Expr::Binary(op, a, b) => match self.eval(a)? {
                left if op.is_settled_by(left) => left,
                left => op.apply(left, self.eval(b)?)?,
            },
            Expr::Fold(fold) => self.remembered(fold)?,
            Expr::Length(text) => {
                let slice = self.slice(text)?;
                self.bytes(&slice).len() as i128
            }
            Expr::Tally(text, class) => {
                let slice = self.slice(text)?;
                self.take_steps(self.bytes(&slice).len() / CHARACTERS_IN_A_STEP)?;
                class.tally(self.bytes(&slice)) as i128
            }
            Expr::Order(a, b) => {
                let a = self.slice(a)?;
                let b = self.slice(b)?;
                self.bytes(&a).cmp(self.bytes(&b)) as i128
            }
            Expr::Structure(structure) => self.check(structure)?.into(),
            Expr::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let holds = self.eval(condition)? != 0;
                self.eval(if holds { then } else { otherwise })?
            }
            Expr::Spelt(text) => {
                let slice = self.slice(text)?;
                number::spelt(self.bytes(&slice)).ok_or(Fault::NotAnInteger)?
            }
            Expr::Find(find) => self.find(find)?,
        })
    }

    /// The value of a string.
    pub fn with_text<T>(&mut self, text: &Text, see: impl FnOnce(&[u8]) -> T) -> Result<T, Fault> {
        let slice = self.slice(text)?;
        Ok(see(self.bytes(&slice)))
    }

    /// The one length of some lists.
    pub fn length_of(&self, lists: &[VarId]) -> Result<usize, Fault> {
        let length = self.list(lists[0]).len();
        let are_alike = lists.iter().all(|&list| self.list(list).len() == length);
        if are_alike { Ok(length) } else { Err(Fault::DifferentLengths) }
    }

    /// Narrows the sorted places down to those that agree, one list after another.
    fn find(&mut self, find: &Find) -> Result<i128, Fault> {
        let places = find.lists[find.wanted.len()];
        let mut agreeing = 0..self.list(places).len();
        for (&list, wanted) in find.lists.iter().zip(&find.wanted) {
            let start = self.cells[list].start;
            agreeing = match wanted {
                Term::Number(wanted) => {
                    let wanted = self.eval(wanted)?;
                    equal_range(agreeing, |at| self.columns[list].get(start + at).cmp(&wanted))
                }
                Term::Text(wanted) => {
                    let wanted = self.slice(wanted)?;
                    let wanted = self.bytes(&wanted);
                    equal_range(agreeing, |at| self.columns[list].text(start + at).cmp(wanted))
                }
            };
        }
        Ok(agreeing.next().map_or(0, |at| self.columns[places].get(self.cells[places].start + at)))
    }

    /// Where the values of a variable began, in the innermost block that has been entered.
    pub fn start_of_turns(&self, var: VarId) -> usize {
        let vars = &self.model.blocks[self.model.vars[var].block].turns.vars;
        self.starts[self.starts.len() - (vars.end - var)]
    }

    fn check(&mut self, structure: &Structure) -> Result<bool, Fault> {
        let var = structure.lists()[0];
        let Ok(length) = self.length_of(structure.lists()) else { return Ok(false) };
        self.take_steps(length)?;
        let check = structure.check(self)?;
        if let Check::BrokenAt(item) = check {
            self.culprit = Some(Place { var, at: self.cells[var].start + item });
        }
        Ok(check == Check::Holds)
    }

    pub fn take_steps(&mut self, steps: usize) -> Result<(), Fault> {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(Fault::TooManySteps)?;
        Ok(())
    }

    pub fn reset_steps(&mut self) {
        self.steps_left = MOST_STEPS;
    }

    /// The place in `within` that an index, counted from 1, names.
    fn place(&mut self, within: Range<usize>, index: &Expr) -> Result<usize, Fault> {
        let index = self.eval(index)?;
        if !(1..=within.len() as i128).contains(&index) {
            return Err(Fault::NoSuchItem);
        }
        Ok(within.start + index as usize - 1)
    }

    fn slice<'t>(&mut self, text: &'t Text) -> Result<Slice<'t>, Fault> {
        match text {
            Text::Literal(literal) => Ok(Slice::Literal(literal.as_bytes())),
            Text::Var(var) => Ok(self.whole_string(*var, self.cells[*var].at)),
            Text::Item(list, index) => {
                let at = self.place(self.list(*list), index)?;
                Ok(self.whole_string(*list, at))
            }
            Text::If(condition, branches) => {
                let holds = self.eval(condition)? != 0;
                self.slice(&branches[usize::from(!holds)])
            }
            Text::Char(text, index) => match self.slice(text)? {
                Slice::Stored(string, within) => {
                    let at = self.place(within, index)?;
                    Ok(Slice::Stored(string, at..at + 1))
                }
                Slice::Literal(bytes) => {
                    let at = self.place(0..bytes.len(), index)?;
                    Ok(Slice::Literal(&bytes[at..=at]))
                }
            },
        }
    }

    fn whole_string(&self, var: VarId, at: usize) -> Slice<'static> {
        Slice::Stored(Place { var, at }, 0..self.columns[var].text(at).len())
    }

    fn bytes<'t>(&'t self, slice: &Slice<'t>) -> &'t [u8] {
        match slice {
            Slice::Stored(place, within) => &self.columns[place.var].text(place.at)[within.clone()],
            Slice::Literal(bytes) => bytes,
        }
    }

    fn remembered(&mut self, fold: &Arc<Fold>) -> Result<i128, Fault> {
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
            Over::Lists { lists, .. } => {
                let before: Vec<Cell> = lists.iter().map(|&list| self.cells[list]).collect();
                let steps = match self.length_of(lists) {
                    // So lists of different lengths are unequal.
                    Err(_) if fold.op == Op::And => return Ok(0),
                    length => length?,
                };
                let result = self.reduce(fold, steps, |state, step| {
                    for &list in lists {
                        state.select(list, state.cells[list].start + step);
                    }
                });
                if fold.op == Op::And && result == Ok(0) {
                    self.culprit = lists.last().map(|&var| Place { var, at: self.cells[var].at });
                }
                for (&list, cell) in lists.iter().zip(before) {
                    self.cells[list] = cell;
                }
                result
            }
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

/// The part of some sorted places that compares equal.
fn equal_range(places: Range<usize>, compare: impl Fn(usize) -> Ordering) -> Range<usize> {
    let first_beyond = |mut within: Range<usize>, bound: Ordering| {
        while !within.is_empty() {
            let middle = within.start.midpoint(within.end);
            if compare(middle) <= bound { within.start = middle + 1 } else { within.end = middle }
        }
        within.start
    };
    let start = first_beyond(places.clone(), Ordering::Less);
    // Most often there are few, and a second search would leave the processor's cache again.
    let widths = std::iter::successors(Some(1), |width| Some(2 * width));
    let mut ends = widths.map(|width| start + width).take_while(|&end| end < places.end);
    let end = ends.find(|&end| compare(end).is_gt()).unwrap_or(places.end);
    start..first_beyond(start..end, Ordering::Equal)
}
