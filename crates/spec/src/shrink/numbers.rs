//! The pass that moves numbers towards zero.

use std::ops::{ControlFlow, Range};

use super::edit::Edit;
use super::shrinker::{Progress, Shrinker, Streak};
use crate::bounds::declared_span;
use crate::model::{Expr, Kind, VarId};
use crate::values::Place;

/// Ranking takes 16 bytes a value, where a column may take one.
const MOST_RANKED: usize = 1 << 20;

/// Values up to this far from the simplest are tried one by one. A failure need not be monotonic,
/// so bisection could pass them by.
const NEAR_STEPS: i128 = 8;

/// Which values change when one is lowered.
#[derive(Clone, Copy)]
enum Scope {
    Alone,
    /// Also all that equal it, in any list, since a failure often needs values to be the same.
    WithEqualValues,
}

impl Shrinker<'_> {
    /// Changes that affect many values come first, and those of single values last.
    pub fn lower_numbers(&mut self, var: VarId) -> Progress {
        let simplest = declared_span(self.model, &Expr::Var(var)).nearest_to(0);
        let length = |this: &Self| this.columns[var].len();
        let mut progress = self.sweep(length, |this, block| this.fill(var, block, simplest))?;
        if length(self) <= MOST_RANKED {
            progress |= self.replace_by_ranks(var, simplest)?;
        }
        while self.try_column(var, self.columns[var].map(|_, value| value / 2))? {
            progress = true;
        }
        progress |= self.lower_each(var, simplest)?;
        ControlFlow::Continue(progress)
    }

    fn fill(&mut self, var: VarId, block: Range<usize>, filler: i128) -> Progress {
        let column = &self.columns[var];
        if block.clone().all(|at| column.get(at) == filler) {
            return ControlFlow::Continue(false);
        }
        let filled = column.map(|at, value| if block.contains(&at) { filler } else { value });
        self.try_column(var, filled)
    }

    /// Ranks keep all that a failure may need of order and equality.
    fn replace_by_ranks(&mut self, var: VarId, first_rank: i128) -> Progress {
        let column = &self.columns[var];
        let mut different = Vec::new();
        column.each(0..column.len(), |value| different.push(value));
        different.sort_unstable();
        different.dedup();
        let rank = |value: i128| different.partition_point(|&other| other < value) as i128;
        self.try_column(var, column.map(|_, value| first_rank.saturating_add(rank(value))))
    }

    fn lower_each(&mut self, var: VarId, simplest: i128) -> Progress {
        let mut streak = Streak::default();
        let mut at = 0;
        while at < self.columns[var].len()
            && self.columns[var].len() <= self.round.longest_bisected
            && streak.misses <= self.round.most_misses
        {
            if self.columns[var].get(at) != simplest {
                let place = Place { var, at };
                let with_others = self.lower_one(place, simplest, Scope::WithEqualValues)?;
                let alone = self.lower_one(place, simplest, Scope::Alone)?;
                if with_others || alone {
                    streak.hit();
                } else {
                    streak.miss();
                }
            }
            at += 1;
        }
        ControlFlow::Continue(streak.any_taken)
    }

    /// Tries the values next to `simplest`, then the absolute value, and then bisects.
    fn lower_one(&mut self, place: Place, simplest: i128, scope: Scope) -> Progress {
        let Some(start) = self.columns[place.var].try_get(place.at) else {
            return ControlFlow::Continue(false);
        };
        let direction = if start < simplest { -1 } else { 1 };
        let near = (0..=NEAR_STEPS).map(|step| simplest.saturating_add(direction * step));
        let mut guesses: Vec<_> = near.take_while(|&value| value != start).collect();
        if start < 0 {
            guesses.push(-start);
        }
        for guess in guesses {
            if self.try_value(place, guess, scope)? {
                return ControlFlow::Continue(true);
            }
        }
        let mut passing = simplest;
        let mut failing = start;
        while failing.abs_diff(passing) > 1 {
            let middle = passing.midpoint(failing);
            if self.try_value(place, middle, scope)? {
                failing = middle;
            } else {
                passing = middle;
            }
        }
        ControlFlow::Continue(failing != start)
    }

    fn try_value(&mut self, Place { var, at }: Place, new: i128, scope: Scope) -> Progress {
        let old = match self.columns[var].try_get(at) {
            Some(old) if old != new => old,
            _ => return ControlFlow::Continue(false),
        };
        let columns = match scope {
            Scope::Alone => vec![(var, self.columns[var].with_value(at, new))],
            Scope::WithEqualValues => {
                let replace = |_, value| if value == old { new } else { value };
                (0..self.columns.len())
                    .filter(|&other| other == var || self.is_plain_number(other))
                    .map(|other| (other, self.columns[other].map(replace)))
                    .collect()
            }
        };
        self.try_edit(&Edit { columns, cut: None })
    }

    /// Whether changing a variable leaves the form of the input as it is.
    fn is_plain_number(&self, var: VarId) -> bool {
        matches!(self.model.vars[var].kind, Kind::Number(_)) && !self.roles.is_count(var)
    }
}
