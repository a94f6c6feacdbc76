//! Meeting a rule such as `all(i in 2..n, a[i-1] != a[i])` by changing the values that break it.
//!
//! A long list would never meet such a rule by chance. So the rule is gone through one index at a
//! time, and where it fails, one of the values that it reads there is changed, the latest first.
//! That may break the rule elsewhere, so it is gone through until it needs no change.
//!
//! A rule on the entries of a table, or on its last one, is mended as the table is filled again. A
//! construct, and a rule on how often values come, mend their lists in ways of their own.

use std::cmp::Reverse;

use jurykit_generators::Random;

use super::{course, groups};
use crate::bounds::{Plan, Span};
use crate::model::{Expr, Formula, Kind, ListFold, Op, Over, Statement, TOP, Term, VarId};
use crate::values::{Place, State};

/// Enough to find a free place for a row when one place in five is free.
const MOST_PASSES: usize = 40;
/// How many random values are tried for each value that a failing condition reads.
const RANDOM_TRIES: usize = 8;

pub(super) struct Mender<'m, 'a> {
    pub plan: &'m Plan,
    pub state: &'m mut State<'a>,
    pub random: &'m mut Random,
    /// How many conditions it has evaluated.
    pub steps: u64,
    pub most_steps: u64,
    /// The entry of a table that is being mended, with its formula.
    pub entry: Option<(Place, &'a Expr)>,
}

/// What a failing condition reads.
#[derive(Default)]
struct Evidence {
    numbers: Vec<Place>,
    /// Each is a string, and a place in it.
    letters: Vec<(Place, usize)>,
    /// For each comparison, how far apart its sides are.
    gaps: Vec<i128>,
}

impl<'a> Mender<'_, 'a> {
    /// Makes the rules among some statements hold, which are those of the current turn so far.
    pub fn mend_statements(&mut self, statements: &[Statement]) -> Option<()> {
        for pass in 0..MOST_PASSES {
            let mut has_changed = false;
            for statement in statements {
                match statement {
                    Statement::Require(rule) => has_changed |= self.one_pass(&rule.test)?,
                    Statement::Derive(derivation) if pass > 0 || has_changed => {
                        self.state.undo_derivation(derivation);
                        self.state.derive(derivation).ok()?;
                    }
                    _ => {}
                }
            }
            if !has_changed {
                return Some(());
            }
        }
        None
    }

    /// Makes a condition hold. Gives whether that took a change, or `None` if it failed.
    fn mend(&mut self, condition: &Expr) -> Option<bool> {
        for pass in 0..MOST_PASSES {
            if !self.one_pass(condition)? {
                return Some(pass > 0);
            }
        }
        None
    }

    /// Goes through a condition once. Gives whether that changed a value, or `None` if it failed.
    fn one_pass(&mut self, condition: &Expr) -> Option<bool> {
        if let Expr::Binary(Op::And, a, b) = condition {
            return Some(self.one_pass(a)? | self.one_pass(b)?);
        }
        if let Expr::Fold(fold) = condition
            && fold.op == Op::And
            && let Over::Range { local, low, high } = &fold.over
        {
            return self.mend_each_index(*local, [low, high], &fold.body);
        }
        if self.state.holds(condition) {
            return Some(false);
        }
        self.repair(condition).map(|()| true)
    }

    fn mend_each_index(
        &mut self,
        local: usize,
        [low, high]: [&Expr; 2],
        body: &Expr,
    ) -> Option<bool> {
        let mut has_changed = false;
        for index in self.state.eval(low).ok()?..=self.state.eval(high).ok()? {
            self.steps += 1;
            if self.steps > self.most_steps {
                return None;
            }
            self.state.set_local(local, index);
            has_changed |= self.mend(body)?;
        }
        Some(has_changed)
    }

    /// Changes values for a condition that does not hold, in the way that suits its form.
    fn repair(&mut self, condition: &Expr) -> Option<()> {
        let model = self.state.model;
        if let Some(structure) = condition.as_structure() {
            self.spend_on(structure.lists()[0])?;
            if model.any_is_derived(structure.lists()) {
                return None;
            }
            return structure.mend(self.state, self.plan, self.random);
        }
        if let Some(all) = condition.as_fold(Op::And)
            && let Some(&derived) = all.lists.iter().find(|&&list| model.vars[list].is_derived())
        {
            return self.mend_derived(derived, all);
        }
        if let Some(course) = course::towards(condition, self.state) {
            let all = ListFold { lists: &[course.table], term: &course.of_each_entry };
            return self.mend_derived(course.table, all);
        }
        self.change_a_value(condition).then_some(())
    }

    /// Counts the steps of going through a list once.
    fn spend_on(&mut self, list: VarId) -> Option<()> {
        self.steps += 1 + self.state.list(list).len() as u64;
        (self.steps <= self.most_steps).then_some(())
    }

    /// For a condition on each item of a derived list.
    fn mend_derived(&mut self, derived: VarId, all: ListFold) -> Option<()> {
        self.spend_on(derived)?;
        match groups::counted_list(self.state.model, derived) {
            Some(list) => self.mend_counts(list, derived, all.term),
            None => self.mend_table(derived, all),
        }
    }

    /// Draws a list again, so that how often each of its values comes meets the condition.
    fn mend_counts(&mut self, list: VarId, counts: VarId, condition: &Expr) -> Option<()> {
        let length = self.state.list(counts).len();
        let is_allowed = |&size: &usize| {
            self.state.cells[counts].value = size as i128;
            self.state.holds(condition)
        };
        let sizes: Vec<usize> = (1..=length).filter(is_allowed).collect();
        if sizes.is_empty() {
            return None;
        }
        groups::redraw(self.state, self.plan, list, &sizes, self.random)
    }

    /// Fills a table again, and changes the values behind each entry that breaks the condition.
    fn mend_table(&mut self, table: VarId, all: ListFold) -> Option<()> {
        let model = self.state.model;
        let Formula::Table { indices, entry: Term::Number(entry) } =
            &model.derivation_of(table)?.formula
        else {
            return None;
        };
        let lists = [all.lists, indices].concat();
        let is_mended = (0..self.state.length_of(&lists).ok()?).all(|place| {
            self.state.select_row(&lists, place);
            self.entry = Some((Place { var: table, at: self.state.cells[table].at }, entry));
            self.holds(all.term) || (self.change_a_value(all.term) && self.holds(all.term))
        });
        self.entry = None;
        is_mended.then_some(())
    }

    /// Whether a condition holds, once the entry that is being mended has been worked out again.
    fn holds(&mut self, condition: &Expr) -> bool {
        if let Some((place, formula)) = self.entry {
            let Ok(value) = self.state.eval(formula) else { return false };
            self.state.replace(place, value);
            self.state.select(place.var, place.at);
        }
        self.state.holds(condition)
    }

    /// Says whether the condition holds afterwards.
    fn change_a_value(&mut self, condition: &Expr) -> bool {
        let mut evidence = Evidence::default();
        self.gather(condition, &mut evidence);
        if let Some((_, formula)) = self.entry {
            self.gather(formula, &mut evidence);
        }
        let Evidence { mut numbers, mut letters, gaps } = evidence;
        numbers.sort_by_key(|place| Reverse((place.at, place.var)));
        letters.sort_by_key(|&(string, letter)| Reverse((string.at, letter)));

        // The least change keeps most of the shape, and is the only way to make two values equal.
        let mut moves: Vec<i128> = (gaps.iter().flat_map(|&gap| [gap, -gap]))
            .flat_map(|gap| [gap, gap.saturating_sub(1), gap.saturating_add(1)])
            .collect();
        self.random.shuffle(&mut moves);
        numbers.iter().any(|&place| self.try_moves(condition, place, &moves))
            || numbers.iter().any(|&place| self.try_random_rows(condition, place))
            || letters.iter().any(|&(string, letter)| self.try_letters(condition, string, letter))
    }

    /// Folds are not entered, since their indices have no value here.
    fn gather(&mut self, expr: &Expr, evidence: &mut Evidence) {
        match expr {
            Expr::Item(list, index) if self.may_change(*list) => {
                evidence.numbers.extend(self.state.item(*list, index).ok());
            }
            Expr::Abs(inner) | Expr::Prime(inner) => self.gather(inner, evidence),
            Expr::Binary(op, a, b) => {
                if op.is_comparison()
                    && let (Ok(left), Ok(right)) = (self.state.eval(a), self.state.eval(b))
                {
                    evidence.gaps.extend(Op::Sub.apply(left, right).ok());
                }
                self.gather(a, evidence);
                self.gather(b, evidence);
            }
            Expr::Order(a, b) => {
                evidence.letters.extend([a, b].into_iter().filter_map(|it| self.state.letter(it)));
            }
            Expr::If(parts) => parts.iter().for_each(|part| self.gather(part, evidence)),
            Expr::Tally(text, _) => evidence.letters.extend(self.state.letter(text)),
            _ => {}
        }
    }

    /// A count must stay, or the values that it counts would no longer be there.
    fn may_change(&self, var: VarId) -> bool {
        let model = self.state.model;
        matches!(model.vars[var].kind, Kind::Number(_))
            && !model.all_sequences().any(|sequence| sequence.count.uses(var))
    }

    fn try_moves(&mut self, condition: &Expr, place: Place, moves: &[i128]) -> bool {
        let old = self.state.columns[place.var].get(place.at);
        moves.iter().any(|&distance| {
            self.try_row(condition, place, |var, _, _| {
                (var == place.var).then(|| old.saturating_add(distance))
            })
        })
    }

    /// Draws the value again, and then all of its row.
    fn try_random_rows(&mut self, condition: &Expr, place: Place) -> bool {
        (0..2 * RANDOM_TRIES).any(|tries| {
            self.try_row(condition, place, |var, bounds, random| {
                (var == place.var || tries >= RANDOM_TRIES).then(|| random.int(bounds.values()))
            })
        })
    }

    /// Gives new values to the row of `place`, and keeps them if all are within their bounds and
    /// the condition holds. `new_value` gives `None` for a value that is to stay.
    fn try_row(
        &mut self,
        condition: &Expr,
        place: Place,
        new_value: impl Fn(VarId, Span, &mut Random) -> Option<i128>,
    ) -> bool {
        self.steps += 1;
        let at = place.at;
        let row = self.row(place);
        let cells = self.state.cells.clone();
        let mut old_values = Vec::new();
        let is_within_bounds = row.iter().all(|&var| {
            let Some(bounds) = self.plan.draws[var].bounds(self.state) else { return false };
            if let Some(value) = new_value(var, bounds, self.random)
                && self.may_change(var)
            {
                old_values.push((var, self.state.columns[var].get(at)));
                self.state.replace(Place { var, at }, value);
            }
            self.state.select(var, at);
            bounds.values().contains(&self.state.cells[var].value)
        });
        self.state.cells = cells;
        let is_mended = is_within_bounds && self.holds(condition);
        if !is_mended {
            for (var, value) in old_values {
                self.state.replace(Place { var, at }, value);
            }
        }
        is_mended
    }

    /// The variables that have a value beside the one at `place`, its own included.
    fn row(&self, place: Place) -> Vec<VarId> {
        let model = self.state.model;
        let own_list = model.nesting(place.var, TOP).next();
        let is_beside = |&var: &VarId| {
            own_list.is_some_and(|list| model.is_directly_in(var, list))
                && !model.vars[var].is_derived()
                && place.at < self.state.columns[var].len()
        };
        (0..model.vars.len()).filter(is_beside).collect()
    }

    fn try_letters(&mut self, condition: &Expr, string: Place, place: usize) -> bool {
        let Some(pattern) = self.state.model.vars[string.var].pattern() else { return false };
        let old = self.state.columns[string.var].text(string.at)[place];
        let mut letters = pattern.alphabet();
        self.random.shuffle(&mut letters);
        // The old letter comes last, so that it is back if no other helps.
        letters.push(old);
        letters.into_iter().any(|letter| {
            self.steps += 1;
            self.state.column(string.var).text_mut(string.at)[place] = letter;
            self.state.forget(string.var);
            self.holds(condition)
        })
    }
}
