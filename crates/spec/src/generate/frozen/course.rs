//! Turning a rule on one entry of a table, such as `depth[n] == 0`, into a rule on those before it.
//!
//! No single change brings a running total to its goal. But from each entry the goal must still be
//! within reach, and that can be mended from left to right.

use crate::model::{Expr, Formula, Op, VarId};
use crate::values::State;

pub(super) struct Course {
    pub table: VarId,
    pub of_each_entry: Expr,
}

/// `None` unless the condition says what an entry of a table with one index is to be.
pub(super) fn towards(condition: &Expr, state: &mut State) -> Option<Course> {
    let Expr::Binary(Op::Equal, left, right) = condition else { return None };
    from_entry(left, right, state).or_else(|| from_entry(right, left, state))
}

fn from_entry(entry: &Expr, goal: &Expr, state: &mut State) -> Option<Course> {
    let Expr::Item(table, place) = entry else { return None };
    let Formula::Table { indices, .. } = &state.model.derivation_of(*table)?.formula else {
        return None;
    };
    let &[index] = &indices[..] else { return None };
    let goal = state.eval(goal).ok()?;
    let last = state.item(index, place).ok()?;
    let last = state.columns[index].get(last.at);

    // The steps that the table has taken so far tell which it can take.
    let entries = state.numbers(*table);
    let steps = || entries.windows(2).map(|pair| pair[1].saturating_sub(pair[0]));
    let steps_left = Expr::Const(last).with(Op::Sub, Expr::Var(index));
    let end_by =
        |step| Expr::Var(*table).with(Op::Add, Expr::Const(step).with(Op::Mul, steps_left.clone()));
    let can_get_down = end_by(steps().min()?).at_most(Expr::Const(goal));
    let can_get_up = Expr::Const(goal).at_most(end_by(steps().max()?));
    let is_past = Expr::Const(last).with(Op::Less, Expr::Var(index));
    let of_each_entry = is_past.with(Op::Or, can_get_down.with(Op::And, can_get_up));
    Some(Course { table: *table, of_each_entry })
}
