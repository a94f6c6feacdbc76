//! What is settled for a whole list at once: its order, its distinctness and its share of a sum.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::layout::Layout;
use super::plan::{Budget, Course, Member};
use super::span::{Given, Span};
use super::style::Shape;
use super::{Dead, Maker, Step, Why};
use crate::expr::{Expr, Op};
use crate::model::{Sequence, VarId};

/// Values laid out ahead for a variable, from this place in its column on.
#[derive(Clone, Default)]
pub(super) struct Wishes {
    pub from: usize,
    pub values: Vec<Option<i128>>,
}

/// The state of a [`Budget`] in the course of its sequence.
pub(super) struct Account<'a> {
    budget: &'a Budget,
    term: Span,
    /// What is left of the limit.
    left: i128,
    /// For each turn but the last, how much to keep for the later ones beyond their least.
    reserves: Vec<i128>,
}

impl<'a> Maker<'a> {
    pub(super) fn wish(&mut self, var: VarId, values: impl Iterator<Item = Option<i128>>) {
        self.wishes[var] = Wishes { from: self.state.cells[var].end, values: values.collect() };
    }

    /// The bounds of a variable over a whole sequence that is about to start.
    fn envelope(&mut self, var: VarId, sequence: &Sequence) -> Span {
        let given = Given { known: sequence.vars.start, ..Given::default() };
        self.plan.forecast(Expr::Var(var)).span(&mut self.state, &mut self.spans, given)
    }

    #[inline]
    pub(super) fn before(&mut self, sequence: &Sequence, course: &Course, count: usize) -> Step {
        for layout in &course.layouts {
            match layout {
                Layout::Graph(graph) => self.lay_out_graph(graph)?,
                Layout::Distinct(var, count) => self.lay_out_distinct(*var, count)?,
                Layout::Unique(var, tuple) => self.seen[*var][*tuple].clear(),
                Layout::Ordered(var, count) => {
                    let count = count.as_ref().map_or(Ok(0), |count| self.amount(count))?;
                    self.order_starts[*var] = self.state.cells[*var].end;
                    self.lay_out_sorted(
                        *var,
                        sequence,
                        count,
                        self.plan.draws[*var].descending == Some(true),
                    );
                }
                Layout::Sort(..) => {}
            }
        }
        for member in &course.members {
            let manner = self.manners[member.var];
            let draw = &self.plan.draws[member.var];
            if let Some(shape) = manner.tree.filter(|_| member.parent && !draw.firm) {
                let base = self.model.base(&[member.var]);
                let parents = self.random.parents(count + 1, shape);
                self.wish(
                    member.var,
                    parents.into_iter().map(|parent| Some(base + parent as i128)),
                );
            } else if let Some(descending) = manner
                .shape
                .order()
                .filter(|_| !member.movable && draw.descending.is_none() && draw.sizing.is_none())
            {
                self.lay_out_sorted(member.var, sequence, count, descending);
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn after(&mut self, course: &Course) {
        let unshaped = |member: &Member| self.manners[member.var].shape.order().is_none();
        if !(course.layouts.is_empty() && course.members.iter().all(unshaped)) {
            self.put_in_order(course);
        }
    }

    #[inline(never)]
    fn put_in_order(&mut self, course: &Course) {
        let shaped = course.members.iter().filter(|member| member.movable);
        let shaped =
            shaped.filter_map(|member| Some((member.var, self.manners[member.var].shape.order()?)));
        let ruled = course.layouts.iter().filter_map(|layout| match layout {
            Layout::Sort(var, descending) => Some((*var, *descending)),
            _ => None,
        });
        for (var, descending) in shaped.chain(ruled) {
            let list = self.state.list(var);
            self.state.column(var).sort(list, descending);
            self.state.forget(var);
        }
    }

    fn lay_out_distinct(&mut self, var: VarId, count: &Expr) -> Step {
        let draw = &self.plan.draws[var];
        let count = self.amount(count)?;
        let mut low = self.eval(&draw.low)?;
        let mut high = self.eval(&draw.high)?;
        let room = count as i128 - 1;
        match (draw.lean, self.manners[var].shape) {
            (Some(Op::Min), _) | (None, Shape::Least) => high = high.min(low.saturating_add(room)),
            (Some(_), _) | (None, Shape::Greatest) => low = low.max(high.saturating_sub(room)),
            (None, Shape::Small | Shape::Few | Shape::Equal) => {
                let zero = low.max(high.min(0));
                (low, high) = (
                    low.max(zero.saturating_sub(2 * room + 1)),
                    high.min(zero.saturating_add(2 * room + 1)),
                );
            }
            _ => {}
        }
        let values = self.random.distinct(count, low..=high).map_err(|_| Dead::no_value(var))?;
        self.wish(var, values.into_iter().map(Some));
        Ok(())
    }

    fn lay_out_sorted(&mut self, var: VarId, sequence: &Sequence, count: usize, descending: bool) {
        if self.model.vars[var].pattern().is_some() {
            return;
        }
        if !self.plan.draws[var].firm {
            let span = self.envelope(var, sequence);
            let values: Vec<_> =
                (0..count).map(|_| Some(self.spread(self.manners[var], span))).collect();
            self.wish(var, values.into_iter());
        } else if self.plan.draws[var].edge_end {
            // The two ends of an edge must stay together.
            return;
        }
        let wishes = &mut self.wishes[var];
        let from = self.state.cells[var].end.saturating_sub(wishes.from);
        let Some(values) = wishes.values.get_mut(from..from + count) else {
            return;
        };
        values.sort_unstable();
        if descending {
            values.reverse();
        }
    }

    /// Fails if the value just drawn completes a tuple that has come before.
    #[inline]
    pub(super) fn check_unique(&mut self, var: VarId) -> Step {
        for (tuple, seen) in self.plan.draws[var].unique.iter().zip(&mut self.seen[var]) {
            let mut hasher = DefaultHasher::new();
            let place = self.state.list(var).len() - 1;
            for &part in tuple {
                let column = &self.state.columns[part];
                let cell = self.state.cells[part];
                let at = if self.model.vars[part].array.is_some() {
                    cell.start + place
                } else {
                    cell.at
                };
                if at < column.len() {
                    (column.get(at), column.text(at)).hash(&mut hasher);
                }
            }
            if !seen.insert(hasher.finish()) {
                // When few tuples are left, it takes about as many tries as there are tuples.
                return Err(Dead { why: Why::Repeat(var), patience: 100 + 20 * seen.len() });
            }
        }
        Ok(())
    }

    pub(super) fn open_accounts(
        &mut self,
        sequence: &Sequence,
        course: &'a Course,
        count: usize,
    ) -> Step<Vec<Account<'a>>> {
        let mut accounts = Vec::new();
        for budget in &course.budgets {
            let given = Given { known: sequence.vars.start, ..Given::default() };
            let term = budget.term.span(&mut self.state, &mut self.spans, given);
            let left = budget
                .most
                .iter()
                .chain(&budget.least)
                .next()
                .map_or(Ok(0), |limit| self.eval(limit))?;
            let [least, most] =
                [term.low, term.high].map(|term| term.saturating_mul(count as i128));
            let mut reserves = Vec::new();
            if budget.most.is_some() && least <= left && left < most {
                reserves =
                    self.random.ints(count.saturating_sub(1), 0..=left.saturating_sub(least));
                reserves.sort_unstable_by(|a, b| b.cmp(a));
            }
            accounts.push(Account { budget, term, left, reserves });
        }
        Ok(accounts)
    }

    /// Sets the slots for a turn with `later` turns after it. Retries stray ever further from
    /// the share.
    #[inline]
    pub(super) fn allot(&mut self, accounts: &[Account], turn: usize, later: usize) {
        for Account { budget, term, left, reserves } in accounts {
            let [most, least] = [term.low, term.high]
                .map(|term| left.saturating_sub(term.saturating_mul(later as i128)));
            let least = least.max(term.low);
            let most = most.min(term.high);
            let share = left
                .saturating_sub(term.low.saturating_mul(later as i128))
                .saturating_sub(*reserves.get(turn).unwrap_or(&0));
            let slack = (1_i128 << (self.tries / 3).min(100)) - 1;
            let [lower, upper] =
                [-slack, slack].map(|by| share.saturating_add(by).max(least).min(most));
            self.state.slots[budget.slot] = match (&budget.least, &budget.most) {
                (Some(_), None) => least,
                (None, _) => share.max(term.low).saturating_add(slack).min(most),
                (Some(_), Some(_)) => self.random.int(lower..=upper),
            };
        }
    }

    pub(super) fn charge(&mut self, accounts: &mut [Account]) -> Step {
        for account in accounts {
            account.left = account.left.saturating_sub(self.eval(&account.budget.term.expr)?);
        }
        Ok(())
    }
}
