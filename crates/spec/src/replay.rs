//! Going through the columns of an input in the order of its text.

use std::ops::Range;

use crate::column::Column;
use crate::model::{BlockId, Decimals, Field, Model, Rule, Statement, TOP, VarId};
use crate::number;
use crate::state::State;

pub(crate) trait Visitor: Sized {
    /// A variable has just taken its value, or an array all of its values.
    fn values(&mut self, _state: &mut State, _var: VarId) {}
    fn line(&mut self, _state: &mut State, _fields: &[Field]) {}
    fn rule(&mut self, _state: &mut State, _rule: &Rule) {}
    fn end_of_turn(&mut self, _state: &mut State, _block: BlockId) {}

    /// Goes through all the turns of a block.
    fn turns(&mut self, state: &mut State, block: BlockId, count: usize) {
        (0..count).for_each(|_| turn(state, block, self));
    }
}

/// Only moves on.
impl Visitor for () {}

pub(crate) fn replay(model: &Model, columns: &[Column], visitor: &mut impl Visitor) {
    turn(&mut State::over(model, columns), TOP, visitor);
}

/// Goes through one turn of a block.
pub(crate) fn turn(state: &mut State, block: BlockId, visitor: &mut impl Visitor) {
    let model = state.model;
    let turns = &model.blocks[block].turns;
    state.begin_turn(turns);
    turns.index.into_iter().for_each(|index| state.advance(index, 1));
    for statement in &model.blocks[block].statements {
        match statement {
            Statement::Line { fields, .. } => {
                for field in fields {
                    if let Field::Var(var) = field {
                        pass(state, *var);
                        visitor.values(state, *var);
                    }
                }
                visitor.line(state, fields);
            }
            Statement::Hidden(var) => {
                state.advance(*var, 1);
                visitor.values(state, *var);
            }
            Statement::Block(inner) => {
                let turns = &model.blocks[*inner].turns;
                let count = state.count(turns);
                state.enter(turns);
                visitor.turns(state, *inner, count);
                state.leave(turns);
            }
            Statement::Require(rule) => visitor.rule(state, rule),
        }
    }
    visitor.end_of_turn(state, block);
}

/// Moves past a field.
pub(crate) fn pass(state: &mut State, var: VarId) {
    let Some(items) = &state.model.vars[var].array else {
        return state.advance(var, 1);
    };
    let count = state.count(items);
    items.vars.clone().for_each(|part| state.advance(part, count));
}

/// The text of an input.
pub(crate) fn print(model: &Model, columns: &[Column]) -> Vec<u8> {
    let values: usize = columns.iter().map(Column::len).sum();
    let mut printer = Printer(Vec::with_capacity(2 * values + 16));
    replay(model, columns, &mut printer);
    printer.0
}

/// Appends each with a space after it. The longest lists are of digits, so those go faster.
#[inline]
fn write_numbers(out: &mut Vec<u8>, column: &Column, list: Range<usize>, decimals: Decimals) {
    match column {
        Column::I8(values)
            if decimals.most == 0
                && values[list.clone()].iter().all(|value| (0..10).contains(value)) =>
        {
            let start = out.len();
            out.resize(start + 2 * list.len(), b' ');
            for (pair, &digit) in out[start..].chunks_exact_mut(2).zip(&values[list]) {
                pair[0] = b'0' + digit as u8;
            }
        }
        _ => column.each(list, |value| {
            number::write(out, value, decimals);
            out.push(b' ');
        }),
    }
}

struct Printer(Vec<u8>);

impl Printer {
    /// Ends the line that began at `start`, in place of its last space.
    #[inline]
    fn end_line(&mut self, start: usize) {
        self.0.truncate(start.max(self.0.len().saturating_sub(1)));
        self.0.push(b'\n');
    }
}

impl Visitor for Printer {
    fn line(&mut self, state: &mut State, fields: &[Field]) {
        let start = self.0.len();
        let out = &mut self.0;
        for field in fields {
            match field {
                Field::Literal(word) => out.extend(word.bytes().chain(*b" ")),
                Field::Var(var) if state.columns[*var].is_text() => {
                    for at in state.list(*var) {
                        out.extend_from_slice(state.columns[*var].text(at));
                        out.push(b' ');
                    }
                }
                Field::Var(var) => {
                    let decimals = state.model.vars[*var].decimals();
                    write_numbers(out, &state.columns[*var], state.list(*var), decimals);
                }
            }
        }
        self.end_line(start);
    }

    fn turns(&mut self, state: &mut State, block: BlockId, count: usize) {
        let Some((var, row)) = state.model.table(block).filter(|_| count > 0) else {
            return (0..count).for_each(|_| turn(state, block, self));
        };
        let width = state.count(row);
        let decimals = state.model.vars[var].decimals();
        for row in 0..count {
            let start = self.0.len();
            let first = state.cells[var].end + row * width;
            write_numbers(&mut self.0, &state.columns[var], first..first + width, decimals);
            self.end_line(start);
        }
        state.advance(var, count * width);
    }
}
