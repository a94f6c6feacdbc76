//! Conditions, as they come after `require` and `if`, and in filters.

use super::expression::Level;
use super::form::Spellings;
use super::parser::{Parser, Reading};
use crate::error::Error;
use crate::model::{Expr, Message, Op, Over, Rule, VarId};

impl<'a> Parser<'a> {
    /// Reads conditions joined by `and` one by one, so that each ranges over its own lists and has
    /// its own message.
    pub fn joined_clauses<T>(
        &mut self,
        read: impl Fn(&mut Self, Level<'a>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let before = self.checkpoint();
        let mut joined = vec![read(self, Self::negation)?];
        while self.cursor.eat("and") {
            joined.push(read(self, Self::negation)?);
        }
        if self.cursor.sees("or") {
            // `a and b or c` cannot be split at its `and`, so it is read again as one clause.
            self.go_back(before);
            joined = vec![read(self, Self::disjunction)?];
        }
        Ok(joined)
    }

    /// Reads a condition, which must hold for every item of the lists that it names.
    pub fn rule(&mut self, level: Level<'a>) -> Result<Rule, Error> {
        let start = self.cursor.start();
        self.spellings = Spellings::default();
        let typed = level(self)?;
        let test = self.as_truth(typed, start)?;
        self.check_lets_in_rule(&test, start)?;
        let test = self.for_all_items(test, start)?;
        let is_explained =
            self.reading == Reading::Output || self.model.any_is_derived(&test.mentions());
        let values = self.values_to_show(&test);
        Ok(Rule {
            message: is_explained.then_some(Message::Default(values)),
            form: self.spellings.form_of(&test),
            test,
            line: self.cursor.line(start),
            written: self.cursor.since(start).to_owned(),
        })
    }

    /// Makes a condition go over the lists that no fold has taken.
    pub fn for_all_items(&mut self, test: Expr, start: usize) -> Result<Expr, Error> {
        let lists = std::mem::take(&mut self.unfolded_lists);
        self.over_lists(test, lists, start)
    }

    /// Lists of different lengths fail the condition that goes over them. So a guard that has none
    /// of them stays outside, as in `k != n or b == a`.
    fn over_lists(&self, test: Expr, lists: Vec<VarId>, start: usize) -> Result<Expr, Error> {
        if lists.is_empty() {
            return Ok(test);
        }
        let used_by = |part: &Expr| -> Vec<_> {
            lists.iter().copied().filter(|&list| part.uses(list)).collect()
        };
        let may_differ =
            lists.iter().any(|&list| list != lists[0]) && self.model.may_differ_in_length(&lists);
        let is_guard = |part: &Expr| may_differ && used_by(part).is_empty();
        let guarded = |part: &Expr| self.over_lists(part.clone(), used_by(part), start);
        Ok(match &test {
            Expr::Binary(Op::Or, guard, rest) if is_guard(guard) => {
                Expr::clone(guard).with(Op::Or, guarded(rest)?)
            }
            Expr::If(parts) if is_guard(&parts[0]) => {
                Expr::If([parts[0].clone(), guarded(&parts[1])?, guarded(&parts[2])?].into())
            }
            _ => Expr::fold(Op::And, self.side_by_side(lists, start)?, test),
        })
    }

    /// Fails if the lists cannot have one length.
    pub fn side_by_side(&self, mut lists: Vec<VarId>, at: usize) -> Result<Over, Error> {
        lists.sort_unstable();
        lists.dedup();
        let times = self.model.times(lists[0], self.block);
        let differs = |&&list: &&VarId| self.model.times(list, self.block) != times;
        let other =
            if self.model.may_differ_in_length(&lists) { None } else { lists.iter().find(differs) };
        let Some(&other) = other else {
            return Ok(Over::Lists { lists, times });
        };
        let first = &self.model.vars[lists[0]].name;
        let other = &self.model.vars[other].name;
        Err(self
            .error(at, format!("`{first}` and `{other}` are lists of different lengths here"))
            .help("move the rule into the `repeat` where one of them is a single value"))
    }
}
