//! Going through the columns of an input in the order of its text.

use super::column::Column;
use super::state::State;
use crate::model::{BlockId, Derivation, Field, Model, Rule, Statement, TOP, VarId};

pub(crate) trait Visitor: Sized {
    /// A variable has just taken its value, or an array all of its values.
    fn values(&mut self, _state: &mut State, _var: VarId) {}
    fn line(&mut self, _state: &mut State, _fields: &[Field]) {}
    fn rule(&mut self, _state: &mut State, _rule: &Rule) {}
    fn end_of_turn(&mut self, _state: &mut State, _block: BlockId) {}

    /// Goes through all the turns of a block.
    fn turns(&mut self, state: &mut State, block: BlockId, count: usize) {
        each_turn(state, block, count, self);
    }
}

pub(crate) fn replay(model: &Model, columns: &[Column], visitor: &mut impl Visitor) {
    turn(&mut State::over(model, columns), TOP, visitor);
}

pub(crate) fn each_turn(
    state: &mut State,
    block: BlockId,
    count: usize,
    visitor: &mut impl Visitor,
) {
    for _ in 0..count {
        turn(state, block, visitor);
    }
}

/// Moves past one turn of a block.
pub(crate) fn skip_turn(state: &mut State, block: BlockId) {
    struct Skip;
    impl Visitor for Skip {}
    turn(state, block, &mut Skip);
}

fn turn(state: &mut State, block: BlockId, visitor: &mut impl Visitor) {
    let model = state.model;
    let turns = &model.blocks[block].turns;
    state.begin_turn(turns);
    if let Some(index) = turns.index {
        state.advance(index, 1);
    }
    for statement in &model.blocks[block].statements {
        match statement {
            Statement::Line { fields, .. } => {
                for field in fields {
                    if let Field::Var(var) = field {
                        move_past_field(state, *var);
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
            Statement::Derive(derivation) => skip_derivation(state, derivation),
            Statement::Judge(_) => {}
        }
    }
    visitor.end_of_turn(state, block);
}

/// Moves past the values that a derivation has given.
pub(crate) fn skip_derivation(state: &mut State, derivation: &Derivation) {
    let mut count = 1;
    if let Some(length) = derivation.length {
        state.advance(length, 1);
        count = state.cells[length].value as usize;
    }
    derivation.outputs().for_each(|var| state.advance(var, count));
}

fn move_past_field(state: &mut State, var: VarId) {
    let Some(items) = &state.model.vars[var].array else {
        state.advance(var, 1);
        return;
    };
    let count = state.count(items);
    for part in items.vars.clone() {
        state.advance(part, count);
    }
}
