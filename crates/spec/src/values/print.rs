//! Turning the columns of an input back into its text. These are the bytes of listed tests.

use std::ops::Range;

use super::column::Column;
use super::number;
use super::replay::{Visitor, each_turn, replay};
use super::state::State;
use crate::model::{BlockId, Decimals, Field, Model, VarId};

/// The largest inputs are a few long counts and then single digits. Without room for the counts,
/// the whole text would be moved at its very end.
const ROOM_FOR_COUNTS: usize = 64;

/// For a real that has a choice: the fewest decimals that its next value is to be written with.
type Padding<'a> = &'a mut dyn FnMut(VarId, Decimals) -> u32;

/// Writes each number in its shortest spelling.
pub(crate) fn print(model: &Model, columns: &[Column]) -> Vec<u8> {
    print_padded(model, columns, &mut |_, decimals| decimals.least)
}

pub(crate) fn print_padded(model: &Model, columns: &[Column], padding: Padding) -> Vec<u8> {
    let values: usize = columns.iter().map(Column::len).sum();
    // Each value takes at least a character and a separator.
    let mut printer = Printer { text: Vec::with_capacity(2 * values + ROOM_FOR_COUNTS), padding };
    replay(model, columns, &mut printer);
    printer.text
}

/// Writes a space after every value, and turns the last one of a line into its end.
struct Printer<'a> {
    text: Vec<u8>,
    padding: Padding<'a>,
}

impl Printer<'_> {
    #[inline]
    fn word(&mut self, word: &[u8]) {
        self.text.extend_from_slice(word);
        self.text.push(b' ');
    }

    #[inline]
    fn numbers(&mut self, state: &State, var: VarId, list: Range<usize>) {
        let column = &state.columns[var];
        let decimals = state.model.vars[var].decimals();
        // The longest lists are of single digits, so those have a faster way.
        if let Column::I8(values) = column
            && decimals.most == 0
            && values[list.clone()].iter().all(|value| (0..10).contains(value))
        {
            let start = self.text.len();
            self.text.resize(start + 2 * list.len(), b' ');
            for (pair, &digit) in self.text[start..].chunks_exact_mut(2).zip(&values[list]) {
                pair[0] = b'0' + digit as u8;
            }
            return;
        }
        column.each(list, |value| {
            let mut spelling = decimals;
            if decimals.least < decimals.most {
                spelling.least = (self.padding)(var, decimals);
            }
            number::write(&mut self.text, value, spelling);
            self.text.push(b' ');
        });
    }

    #[inline]
    fn end_line(&mut self, line_start: usize) {
        if self.text.len() > line_start {
            self.text.pop();
        }
        self.text.push(b'\n');
    }
}

impl Visitor for Printer<'_> {
    fn line(&mut self, state: &mut State, fields: &[Field]) {
        let line_start = self.text.len();
        for field in fields {
            match field {
                Field::Literal(word) => self.word(word.as_bytes()),
                Field::Var(var) if state.columns[*var].is_text() => {
                    for at in state.list(*var) {
                        self.word(state.columns[*var].text(at));
                    }
                }
                Field::Var(var) => self.numbers(state, *var, state.list(*var)),
            }
        }
        self.end_line(line_start);
    }

    /// A table is printed row by row, without the bookkeeping of turns.
    fn turns(&mut self, state: &mut State, block: BlockId, count: usize) {
        let (var, row) = match state.model.table(block) {
            Some(table) if count > 0 => table,
            _ => return each_turn(state, block, count, self),
        };
        let width = state.count(row);
        for row in 0..count {
            let line_start = self.text.len();
            let first = state.cells[var].end + row * width;
            self.numbers(state, var, first..first + width);
            self.end_line(line_start);
        }
        state.advance(var, count * width);
    }
}
