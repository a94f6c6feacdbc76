//! Walking the spec, and drawing a turn again when it comes to a dead end.

use super::budget::Account;
use super::dead_end::{DeadEnd, Step, Why};
use super::generator::{Generator, Mending, Retry};
use super::mend::Mender;
use crate::bounds::{Drawn, Given};
use crate::model::{BlockId, Field, Sequence, Shape, Statement, VarId};
use crate::values::first_broken;

/// A sequence with more turns than this is checked for room before it starts. A shorter one soon
/// finds out by itself.
const LONG_SEQUENCE: usize = 1000;

/// The body of an `if`, or an arm, is retried little: the choice that led to it may be the cause.
const MOST_RETRIES_OF_A_BRANCH: usize = 3;

/// Once a turn has used up its retries, the turn around it gets only a few. Otherwise the retries
/// of nested turns would multiply.
const MOST_RETRIES_OF_AN_OUTER_TURN: usize = 4;

/// Testing a condition at one index is about this many times as quick as drawing a value.
const MENDING_STEPS_FOR_A_VALUE: u64 = 8;

impl<'a> Generator<'a> {
    pub(super) fn statements(&mut self, block: BlockId) -> Step {
        for (place, statement) in self.model.blocks[block].statements.iter().enumerate() {
            match statement {
                Statement::Line { fields, line } => {
                    self.line = *line;
                    fields.iter().try_for_each(|field| self.field(field))?;
                }
                Statement::Hidden(var) => {
                    let value = self.number(*var)?;
                    self.state.push(*var, value);
                }
                Statement::Block(inner) => self.block(*inner)?,
                Statement::Derive(derivation) => {
                    self.state.derive(derivation).map_err(DeadEnd::fault)?
                }
                Statement::Judge(_) => {}
                Statement::Require(rule) => {
                    if !self.state.holds(&rule.test) && !self.mend(block, place) {
                        return Err(DeadEnd::broken(rule));
                    }
                }
            }
        }
        match first_broken(&self.plan.rules, &mut self.state, block) {
            Some(rule) => Err(DeadEnd::broken(rule)),
            None => Ok(()),
        }
    }

    /// Tries to make the rules of a block hold, up to the statement at `place`. Says if they do.
    #[cold]
    fn mend(&mut self, block: BlockId, place: usize) -> bool {
        if self.mending == Mending::Barred {
            return false;
        }
        let statements = &self.model.blocks[block].statements[..=place];
        // Half is kept for a later try, which may be smaller.
        let most_steps =
            self.strategy.mending_steps(self.size).saturating_sub(self.mending_steps) / 2;
        let Self { plan, state, random, .. } = self;
        let mut mender = Mender { plan, state, random, steps: 0, most_steps, entry: None };
        let is_mended = mender.mend_statements(statements).is_some();
        if mender.steps > 0 {
            self.work.useful += mender.steps / MENDING_STEPS_FOR_A_VALUE;
            self.mending_steps += mender.steps;
            self.mending = Mending::Done;
        }
        is_mended
    }

    fn block(&mut self, block: BlockId) -> Step {
        let turns = &self.model.blocks[block].turns;
        self.line = self.model.blocks[block].line;
        let count = self.eval_count(&turns.count)?;
        if count > 0
            && let Some((var, row)) = self.plain_table(block)
        {
            let width = self.eval_count(&row.count)?;
            self.checked_count(count as i128 * width as i128)?;
            if width > 0 {
                return self.plain_numbers(var, count, width);
            }
        }
        self.state.enter(turns);
        let outcome = self.sequence(turns, count, |this, turn| this.turn(block, turn));
        self.state.leave(turns);
        outcome?;
        self.finish_lists(turns);
        Ok(())
    }

    /// Draws one turn of a block, and undoes it if that fails.
    #[inline]
    fn turn(&mut self, block: BlockId, turn: usize) -> Step {
        let turns = &self.model.blocks[block].turns;
        self.state.begin_turn(turns);
        if self.plan.sequences[turns.id].has_test_cases {
            self.pick_shapes(turns.vars.clone());
        }
        let index = self.state.push_index(turns, turn).map_err(DeadEnd::fault);
        let outcome = index.and_then(|()| self.statements(block));
        if outcome.is_err() {
            self.state.undo_turn(turns);
        }
        outcome
    }

    fn field(&mut self, field: &Field) -> Step {
        let Field::Var(var) = *field else {
            self.grow(1);
            return Ok(());
        };
        let Some(items) = &self.model.vars[var].array else {
            return self.value(var);
        };
        let count = self.eval_count(&items.count)?;
        if count > 0 && self.is_plain_array(var, items) {
            self.plain_numbers(var, 1, count)?;
        } else {
            self.sequence(items, count, |this, place| this.item(var, items, place))?;
        }
        self.finish_lists(items);
        Ok(())
    }

    /// Draws one item of an array, and undoes it if that fails.
    #[inline]
    fn item(&mut self, var: VarId, items: &Sequence, place: usize) -> Step {
        let index = self.state.push_index(items, place).map_err(DeadEnd::fault);
        let outcome = index.and_then(|()| self.value(var));
        if outcome.is_err() {
            for part in items.vars.clone() {
                self.state.truncate(part, self.state.cells[part].start + place);
            }
        }
        outcome
    }

    fn value(&mut self, var: VarId) -> Step {
        if let Some(pattern) = self.model.vars[var].pattern() {
            let mut text = std::mem::take(&mut self.scratch_text);
            self.text(var, pattern, &mut text)?;
            self.state.push_text(var, &text);
            self.grow(text.len().max(1));
            self.scratch_text = text;
        } else {
            let value = self.number(var)?;
            self.state.push(var, value);
            self.grow(1);
        }
        self.check_unique(var)
    }

    /// Whether the items of an array are numbers that only fixed bounds restrict.
    fn is_plain_array(&self, var: VarId, items: &Sequence) -> bool {
        let draw = &self.plan.draws[var];
        let plan = &self.plan.sequences[items.id];
        items.index.is_none()
            && self.model.vars[var].pattern().is_none()
            && draw.sizing.is_none()
            && draw.lean.is_none()
            && draw.weights.is_empty()
            && !self.vars[var].shape.shape.spans_a_list()
            && self.vars[var].shape.shape != Shape::Near
            && draw.has_only_bounds()
            && draw.drawn == Drawn::OneByOne
            && plan.members[0].is_movable
            && plan.budgets.is_empty()
    }

    /// The array of a block whose rows can be drawn in one go, to the same effect as one by one.
    fn plain_table(&self, block: BlockId) -> Option<(VarId, &'a Sequence)> {
        let (var, row) = self.model.table(block)?;
        let needs_nothing = |sequence: &Sequence| {
            let plan = &self.plan.sequences[sequence.id];
            plan.layouts.is_empty() && plan.budgets.is_empty()
        };
        let is_plain = self.is_plain_array(var, row)
            && self.vars[var].shape.shape == Shape::Uniform
            && needs_nothing(row)
            && needs_nothing(&self.model.blocks[block].turns)
            && self.plan.rules.iter().all(|placed| placed.block != block);
        is_plain.then_some((var, row))
    }

    /// Draws the turns of a block or the items of an array. `draw` must undo a turn that fails.
    fn sequence(
        &mut self,
        sequence: &Sequence,
        count: usize,
        draw: impl Fn(&mut Self, usize) -> Step,
    ) -> Step {
        let plan = &self.plan.sequences[sequence.id];
        let outer_limit = self.size_limit;
        let outer_retry = self.retry;
        let size_at_end = self.size_at_end(sequence, count)?;
        self.prepare_lists(sequence, count)?;
        let mut accounts = self.open_accounts(sequence, count)?;
        let outcome = (0..count).try_for_each(|turn| {
            let later_turns = count - turn - 1;
            if plan.is_uneven {
                self.size_limit = self.size + self.size_of_turn(sequence, size_at_end, later_turns);
            }
            self.with_retries(sequence, outer_retry, |this| {
                for account in &accounts {
                    account.set_share(turn, this.retry.failures, &mut this.state, &mut this.random);
                }
                draw(this, turn)
            })?;
            for account in &mut accounts {
                account.charge(&mut self.state).map_err(DeadEnd::fault)?;
            }
            Ok(())
        });
        self.size_limit = outer_limit;
        self.retry = outer_retry;
        outcome
    }

    fn open_accounts(&mut self, sequence: &Sequence, count: usize) -> Step<Vec<Account<'a>>> {
        let given = Given::before(sequence.vars.start);
        let mut accounts = Vec::new();
        for budget in &self.plan.sequences[sequence.id].budgets {
            let term = budget.term.span(&mut self.state, &mut self.scratch_spans, given);
            let account = Account::open(budget, term, count, &mut self.state, &mut self.random);
            accounts.push(account.map_err(DeadEnd::fault)?);
        }
        Ok(accounts)
    }

    /// The size at which a sequence should end, to leave room for what follows it. Fails if even
    /// its smallest turns would make the input too large.
    fn size_at_end(&mut self, sequence: &Sequence, count: usize) -> Step<u64> {
        let plan = &self.plan.sequences[sequence.id];
        let is_worth_a_forecast = plan.is_uneven || count > LONG_SEQUENCE;
        let costs = match &plan.costs {
            Some(costs) if is_worth_a_forecast => costs,
            _ => return Ok(self.size_limit),
        };
        let given = Given::before(sequence.vars.start);
        let turn = costs.of_turn.span(&mut self.state, &mut self.scratch_spans, given);
        let rest = costs.of_rest.span(&mut self.state, &mut self.scratch_spans, given);
        self.checked_count(turn.low.max(0).saturating_mul(count as i128))?;
        let least_rest = u64::try_from(rest.low.max(0)).unwrap_or(u64::MAX);
        Ok(self.size_limit.saturating_sub(least_rest))
    }

    #[inline]
    fn size_of_turn(&mut self, sequence: &Sequence, size_at_end: u64, later_turns: usize) -> u64 {
        let even_size = size_at_end.saturating_sub(self.size) / (later_turns as u64 + 1);
        if later_turns > 0 && self.plan.sequences[sequence.id].has_test_cases {
            self.strategy.size_of_test_case(even_size, &mut self.random)
        } else {
            even_size
        }
    }

    /// Draws one turn or item until that works, or its dead end is passed to the turn around it.
    /// `outer` is where that turn stands in its own tries.
    #[inline]
    fn with_retries(
        &mut self,
        sequence: &Sequence,
        outer: Retry,
        draw: impl Fn(&mut Self) -> Step,
    ) -> Step {
        // The shapes in here may be why the outer turn keeps failing, so its even tries drop them.
        let outer_ignores_shapes = outer.failures > 1 && outer.failures.is_multiple_of(2);
        let size_before = self.size;
        let work_before = self.work.useful;
        let mut failures = 0;
        loop {
            self.retry = Retry { failures, ignores_shapes: failures > 0 || outer_ignores_shapes };
            let Err(dead_end) = draw(self) else { return Ok(()) };

            let mut gives_up = failures >= most_retries(&dead_end, sequence);
            // Repeats are bound to happen when few values are left, so they do not count as waste.
            let is_expected = matches!(dead_end.why, Why::Repeat(_)) && !gives_up;
            if !is_expected {
                self.work.write_off(work_before, self.size);
                gives_up |= self.work.has_wasted_too_much();
            }
            if gives_up {
                return Err(passed_outwards(dead_end, sequence));
            }
            self.size = size_before;
            failures += 1;
        }
    }
}

fn most_retries(dead_end: &DeadEnd, sequence: &Sequence) -> usize {
    if sequence.is_conditional {
        dead_end.most_retries.min(MOST_RETRIES_OF_A_BRANCH)
    } else {
        dead_end.most_retries
    }
}

/// A branch has hardly been retried, so the turn around it inherits all the retries.
fn passed_outwards(mut dead_end: DeadEnd, sequence: &Sequence) -> DeadEnd {
    if !sequence.is_conditional {
        dead_end.most_retries = dead_end.most_retries.min(MOST_RETRIES_OF_AN_OUTER_TURN);
    }
    dead_end
}
