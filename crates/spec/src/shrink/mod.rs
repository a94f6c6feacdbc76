//! Making a failing input small.
//!
//! Passes offer changed inputs to one gate, `Shrinker::consider`. This file decides their order.

mod cuts;
mod edit;
mod editor;
mod graph;
mod letters;
mod numbers;
mod restart;
mod roles;
mod shrinker;

use std::ops::{ControlFlow, Range};

use self::shrinker::{Progress, Round, Shrinker, TINY};
use crate::bounds::Plan;
use crate::model::{Kind, Model, Order, VarId};
use crate::values::Column;

/// Hasty rounds come first, so that a budget that ends early has gone on the largest gains.
const ROUNDS: [Round; 3] = [
    // Takes the gains that come at once.
    Round { most_misses: 6, longest_bisected: 8, fresh_inputs: 60, fresh_if_tiny: 0 },
    // Reaches single rows of an input that has a few dozen left.
    Round { most_misses: 48, longest_bisected: usize::MAX, fresh_inputs: 300, fresh_if_tiny: 0 },
    // Tries every step, and then most of the inputs that are smaller still.
    Round {
        most_misses: usize::MAX,
        longest_bisected: usize::MAX,
        fresh_inputs: 300,
        fresh_if_tiny: 2000,
    },
];

/// A common bug shows on one of the first few small inputs, and then nothing large has to be run.
const FIRST_FRESH_INPUTS: usize = 12;

/// Sorting makes an input easier to read and no shorter, so it waits until the input is this short.
const MOST_BYTES_TO_SORT: usize = 8 * TINY;

pub(crate) fn shrink<'a>(
    model: &'a Model,
    plan: &'a Plan,
    columns: Vec<Column>,
    bytes: Vec<u8>,
    attempt: &'a mut dyn FnMut(&[u8]) -> Progress,
) -> Vec<u8> {
    let mut shrinker = Shrinker::new(model, plan, columns, bytes, attempt, ROUNDS[0]);
    // Whether it ran to the end or was broken off, the smallest input so far is the result.
    let _ = run_rounds(&mut shrinker);
    shrinker.bytes
}

fn run_rounds(shrinker: &mut Shrinker) -> Progress<()> {
    shrinker.try_fresh_inputs(FIRST_FRESH_INPUTS)?;
    // Each is a length of the input and a number of fresh inputs that were tried at it.
    let mut searches = Vec::new();
    for round in ROUNDS {
        shrinker.round = round;
        loop {
            take_all_small_steps(shrinker)?;
            // A fresh start escapes where no small step does.
            let count = if shrinker.is_tiny() { round.fresh_if_tiny } else { round.fresh_inputs };
            let search = (shrinker.bytes.len(), count);
            if searches.contains(&search) || !shrinker.try_fresh_inputs(count)? {
                break;
            }
            searches.push(search);
        }
    }
    ControlFlow::Continue(())
}

fn take_all_small_steps(shrinker: &mut Shrinker) -> Progress<()> {
    loop {
        let was_cut = shrinker.cut()?;
        let was_simplified = simplify_values(shrinker)?;
        if !was_cut && !was_simplified {
            return ControlFlow::Continue(());
        }
    }
}

/// Moves values nearer to zero, earlier in the alphabet, and into order.
fn simplify_values(shrinker: &mut Shrinker) -> Progress {
    let mut progress = false;
    for (var, field) in shrinker.model.vars.iter().enumerate() {
        progress |= match &field.kind {
            Kind::Index | Kind::Derived(_) => continue,
            Kind::Text(pattern) => shrinker.lower_letters(var, &pattern.alphabet())?,
            Kind::Number(_) | Kind::Let | Kind::Choice(_) => shrinker.lower_numbers(var)?,
        };
        if shrinker.bytes.len() <= MOST_BYTES_TO_SORT && !shrinker.roles.is_count(var) {
            let length = |shrinker: &Shrinker| shrinker.columns[var].len();
            progress |= shrinker.sweep(length, |shrinker, block| sort(shrinker, var, block))?;
        }
    }
    ControlFlow::Continue(progress)
}

/// A block of one value has no order, so it takes in the value before.
fn sort(shrinker: &mut Shrinker, var: VarId, block: Range<usize>) -> Progress {
    let start = block.start.min(block.end.saturating_sub(2));
    let mut column = shrinker.columns[var].clone();
    column.sort(start..block.end, Order::Ascending);
    shrinker.try_column(var, column)
}
