//! Walking the spec, and drawing a turn again when it comes to a dead end.

use super::span::Given;
use super::{Counts, Dead, Maker, Shape, Step, Why};
use crate::filter::first_broken;
use crate::model::{BlockId, Field, Sequence, Statement, VarId};

impl<'a> Maker<'a> {
    pub(super) fn statements(&mut self, block: BlockId) -> Step {
        for statement in &self.model.blocks[block].statements {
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
                Statement::Require(rule) => {
                    if self.state.eval(&rule.test).unwrap_or(0) == 0 {
                        return Err(Dead::new(Why::Broken(rule.clone().into())));
                    }
                }
            }
        }
        match first_broken(&self.plan.rules, &mut self.state, block) {
            Some(rule) => Err(Dead::new(Why::Broken(rule.clone().into()))),
            None => Ok(()),
        }
    }

    fn block(&mut self, block: BlockId) -> Step {
        let turns = &self.model.blocks[block].turns;
        let course = &self.plan.courses[turns.id];
        self.line = self.model.blocks[block].line;
        let count = self.amount(&turns.count)?;
        if let Some((var, row)) = self.plain_table(block).filter(|_| count > 0) {
            let width = self.amount(&row.count)?;
            self.checked(count as i128 * width as i128)?;
            if width > 0 {
                return self.plain_numbers(var, count, width);
            }
        }
        self.state.enter(turns);
        let outcome = self.sequence(turns, count, |maker, turn| {
            maker.state.begin_turn(turns);
            if course.tests {
                maker.pick_manners(turns.vars.clone());
            }
            let index = maker.state.push_index(turns, turn).map_err(Dead::fault);
            index
                .and_then(|()| maker.statements(block))
                .inspect_err(|_| maker.state.undo_turn(turns))
        });
        self.state.leave(turns);
        outcome.map(|()| self.after(course))
    }

    /// Whether nothing but its bounds has a say on the items of an array.
    fn is_plain(&self, var: VarId, items: &Sequence) -> bool {
        let draw = &self.plan.draws[var];
        let course = &self.plan.courses[items.id];
        items.index.is_none()
            && self.model.vars[var].pattern().is_none()
            && draw.sizing.is_none()
            && draw.lean.is_none()
            && draw.is_plain()
            && !draw.firm
            && course.members[0].movable
            && course.budgets.is_empty()
    }

    /// The array of a block whose rows can be drawn in one go, to the same effect as one by one.
    fn plain_table(&self, block: BlockId) -> Option<(VarId, &'a Sequence)> {
        let (var, row) = self.model.table(block)?;
        let courses = [row, &self.model.blocks[block].turns].map(|it| &self.plan.courses[it.id]);
        let plain = self.is_plain(var, row)
            && self.manners[var].shape == Shape::Uniform
            && courses.iter().all(|course| course.layouts.is_empty() && course.budgets.is_empty())
            && self.plan.rules.iter().all(|(ruled, _)| *ruled != block);
        plain.then_some((var, row))
    }

    fn field(&mut self, field: &Field) -> Step {
        let Field::Var(var) = *field else {
            self.spend(1);
            return Ok(());
        };
        let Some(items) = &self.model.vars[var].array else {
            return self.value(var);
        };
        let count = self.amount(&items.count)?;
        if count > 0 && self.is_plain(var, items) {
            self.plain_numbers(var, 1, count)?;
        } else {
            self.sequence(items, count, |maker, turn| {
                let index = maker.state.push_index(items, turn).map_err(Dead::fault);
                index.and_then(|()| maker.value(var)).inspect_err(|_| {
                    items.vars.clone().for_each(|part| {
                        maker.state.truncate(part, maker.state.cells[part].start + turn)
                    });
                })
            })?;
        }
        self.after(&self.plan.courses[items.id]);
        Ok(())
    }

    fn value(&mut self, var: VarId) -> Step {
        if let Some(pattern) = self.model.vars[var].pattern() {
            let mut text = std::mem::take(&mut self.buffer);
            self.text(var, pattern, &mut text)?;
            self.state.push_text(var, &text);
            self.spend(text.len().max(1));
            self.buffer = text;
        } else {
            let value = self.number(var)?;
            self.state.push(var, value);
            self.spend(1);
        }
        self.check_unique(var)
    }

    /// Draws the turns of a block or the items of an array. One that fails must undo itself.
    fn sequence(
        &mut self,
        sequence: &Sequence,
        count: usize,
        draw: impl Fn(&mut Self, usize) -> Step,
    ) -> Step {
        let course = &self.plan.courses[sequence.id];
        let outer = (self.limit, self.tries, self.retrying);
        let mut end = self.limit;
        if let Some(costs) = course.costs.as_ref().filter(|_| course.uneven || count > 1000) {
            let given = Given { known: sequence.vars.start, ..Given::default() };
            let [turn, after] = costs
                .each_ref()
                .map(|cost| cost.span(&mut self.state, &mut self.spans, given).low.max(0));
            self.checked(turn.saturating_mul(count as i128))?;
            end = end.saturating_sub(after.try_into().unwrap_or(u64::MAX));
        }
        self.before(sequence, course, count)?;
        let mut accounts = self.open_accounts(sequence, course, count)?;
        let outcome = (0..count).try_for_each(|turn| {
            let spent = self.spent;
            let later = count - turn - 1;
            if course.uneven {
                let mut share = end.saturating_sub(spent) / (later as u64 + 1);
                if self.counts == Counts::Varied && later > 0 && course.tests {
                    share = self.random.int(share / 2..=share + share / 2);
                }
                self.limit = spent + share;
            }
            self.persist(sequence, outer.1, |maker| {
                maker.allot(&accounts, turn, later);
                draw(maker, turn)
            })?;
            self.charge(&mut accounts)
        });
        (self.limit, self.tries, self.retrying) = outer;
        outcome
    }

    /// Draws one turn or item until it works. `outer_tries` counts those of the turn around it.
    #[inline]
    fn persist(
        &mut self,
        sequence: &Sequence,
        outer_tries: usize,
        draw: impl Fn(&mut Self) -> Step,
    ) -> Step {
        let spent = self.spent;
        let mut effort = self.effort;
        let mut tries = 0;
        loop {
            // While the outer turn keeps failing, every other try of it drops the shapes.
            (self.tries, self.retrying) =
                (tries, tries > 0 || outer_tries > 1 && outer_tries.is_multiple_of(2));
            let Err(dead) = draw(self) else { return Ok(()) };
            let patience = if sequence.conditional { dead.patience.min(3) } else { dead.patience };
            // Repeats are to be expected when few values are left, and patience alone limits them.
            if !matches!(dead.why, Why::Repeat(_)) || tries >= patience {
                if !self.may_retry(effort) || tries >= patience {
                    // What came before is the likelier cause now.
                    let patience =
                        if sequence.conditional { dead.patience } else { patience.min(4) };
                    return Err(Dead { patience, ..dead });
                }
                effort = self.effort;
            }
            (self.spent, tries) = (spent, tries + 1);
        }
    }
}
