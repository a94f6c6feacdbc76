//! Sharing a bounded sum among the turns of a sequence.
//!
//! Were each turn free to take all that is left, the first few would take nearly everything. So
//! the slack is cut at random points beforehand, and each turn is offered one piece.

use super::dead_end::Step;
use super::generator::Generator;
use crate::bounds::{Budget, Given, Span};
use crate::model::Sequence;

/// After each third failure, a turn may stray twice as far from its piece.
const FAILURES_FOR_EACH_DOUBLING: usize = 3;
/// This keeps the distance within 128 bits.
const MOST_DOUBLINGS: usize = 100;

/// The state of a [`Budget`] in the course of its sequence.
pub(super) struct Account<'a> {
    budget: &'a Budget,
    /// What one turn may add to the sum.
    term: Span,
    /// What is left of the limit.
    left: i128,
    /// For each turn but the last, how much to keep for the later ones beyond their least.
    reserves: Vec<i128>,
}

impl<'a> Generator<'a> {
    pub(super) fn open_accounts(
        &mut self,
        sequence: &Sequence,
        count: usize,
    ) -> Step<Vec<Account<'a>>> {
        let mut accounts = Vec::new();
        for budget in &self.plan.sequences[sequence.id].budgets {
            let given = Given::before(sequence.vars.start);
            let term = budget.term.span(&mut self.state, &mut self.scratch_spans, given);
            let limit = match budget.most.as_ref().or(budget.least.as_ref()) {
                Some(limit) => self.eval(limit)?,
                None => 0,
            };
            let least_sum = term.low.saturating_mul(count as i128);
            let greatest_sum = term.high.saturating_mul(count as i128);
            let is_scarce = budget.most.is_some() && least_sum <= limit && limit < greatest_sum;
            let mut reserves = Vec::new();
            if is_scarce {
                let slack = limit.saturating_sub(least_sum);
                reserves = self.random.ints(count.saturating_sub(1), 0..=slack);
                reserves.sort_unstable_by(|a, b| b.cmp(a));
            }
            accounts.push(Account { budget, term, left: limit, reserves });
        }
        Ok(accounts)
    }

    /// Sets the share of each sum that a turn has to keep to.
    #[inline]
    pub(super) fn set_shares(&mut self, accounts: &[Account], turn: usize, later_turns: usize) {
        for Account { budget, term, left, reserves } in accounts {
            let left_if_later_take =
                |each: i128| left.saturating_sub(each.saturating_mul(later_turns as i128));
            // Outside these two, the later turns could not make the sum come right.
            let least = left_if_later_take(term.high).max(term.low);
            let most = left_if_later_take(term.low).min(term.high);

            let reserve = reserves.get(turn).copied().unwrap_or(0);
            let piece = left_if_later_take(term.low).saturating_sub(reserve);
            let doublings = self.retry.failures / FAILURES_FOR_EACH_DOUBLING;
            let stray = (1_i128 << doublings.min(MOST_DOUBLINGS)) - 1;

            self.state.shares[budget.share] = match (&budget.least, &budget.most) {
                // The share is the least that this turn must add.
                (Some(_), None) => least,
                // The share is the most that it may add.
                (None, _) => piece.max(term.low).saturating_add(stray).min(most),
                // The share is exactly what it adds.
                (Some(_), Some(_)) => {
                    let moved = |by: i128| piece.saturating_add(by).max(least).min(most);
                    self.random.int(moved(-stray)..=moved(stray))
                }
            };
        }
    }

    /// Takes the turn just drawn off what is left.
    pub(super) fn charge(&mut self, accounts: &mut [Account]) -> Step {
        for account in accounts {
            let added = self.eval(&account.budget.term.expr)?;
            account.left = account.left.saturating_sub(added);
        }
        Ok(())
    }
}
