//! Sharing a bounded sum among the turns of a sequence.
//!
//! Were each turn free to take all that is left, the first few would take nearly everything. So
//! the slack is cut at random points beforehand, and each turn is offered one piece.

use jurykit_generators::Random;

use crate::bounds::{Budget, Span};
use crate::error::Fault;
use crate::values::State;

/// After each third failure, a turn may stray twice as far from its piece.
const FAILURES_FOR_EACH_DOUBLING: usize = 3;
/// This keeps the distance within 128 bits.
const MOST_DOUBLINGS: usize = 100;

/// The state of a [`Budget`] in the course of its sequence.
pub(super) struct Account<'a> {
    budget: &'a Budget,
    /// What one turn may add to the sum.
    term: Span,
    turns: usize,
    /// What is left of the limit.
    left: i128,
    /// For each turn but the last, how much to keep for the later ones beyond their least.
    reserves: Vec<i128>,
}

impl<'a> Account<'a> {
    /// Cuts the pieces for `turns` turns, each of which adds something within `term`.
    pub fn open(
        budget: &'a Budget,
        term: Span,
        turns: usize,
        state: &mut State,
        random: &mut Random,
    ) -> Result<Self, Fault> {
        let limit = match budget.most.as_ref().or(budget.least.as_ref()) {
            Some(limit) => state.eval(limit)?,
            None => 0,
        };
        let least_sum = term.low.saturating_mul(turns as i128);
        let greatest_sum = term.high.saturating_mul(turns as i128);
        let is_scarce = budget.most.is_some() && least_sum <= limit && limit < greatest_sum;
        let mut reserves = Vec::new();
        if is_scarce {
            let slack = limit.saturating_sub(least_sum);
            reserves = random.ints(turns.saturating_sub(1), 0..=slack);
            reserves.sort_unstable_by(|a, b| b.cmp(a));
        }
        Ok(Self { budget, term, turns, left: limit, reserves })
    }

    /// Sets the share of the sum that a turn has to keep to, after it has failed `failures` times.
    #[inline]
    pub fn set_share(&self, turn: usize, failures: usize, state: &mut State, random: &mut Random) {
        let Self { budget, term, .. } = self;
        let later_turns = (self.turns - turn - 1) as i128;
        let left_if_later_take =
            |each: i128| self.left.saturating_sub(each.saturating_mul(later_turns));
        // Outside these two, the later turns could not make the sum come right.
        let least = left_if_later_take(term.high).max(term.low);
        let most = left_if_later_take(term.low).min(term.high);

        let reserve = self.reserves.get(turn).copied().unwrap_or(0);
        let piece = left_if_later_take(term.low).saturating_sub(reserve);
        let doublings = failures / FAILURES_FOR_EACH_DOUBLING;
        let stray = (1_i128 << doublings.min(MOST_DOUBLINGS)) - 1;

        state.shares[budget.share] = match (&budget.least, &budget.most) {
            // The share is the least that this turn must add.
            (Some(_), None) => least,
            // The share is the most that it may add.
            (None, _) => piece.max(term.low).saturating_add(stray).min(most),
            // The share is exactly what it adds.
            (Some(_), Some(_)) => {
                let moved = |by: i128| piece.saturating_add(by).max(least).min(most);
                random.int(moved(-stray)..=moved(stray))
            }
        };
    }

    /// Takes the turn just drawn off what is left.
    pub fn charge(&mut self, state: &mut State) -> Result<(), Fault> {
        self.left = self.left.saturating_sub(state.eval(&self.budget.term.expr)?);
        Ok(())
    }
}
