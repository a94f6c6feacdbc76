//! The pass that makes values simpler: nearer to zero, earlier in the alphabet, in order.

use std::ops::{ControlFlow, Range};

use super::edit::Edit;
use super::{Progress, Shrinker, TINY};
use crate::column::Column;
use crate::expr::Expr;
use crate::generate::static_span;
use crate::model::{Kind, VarId};

/// Ranking takes 16 bytes a value, where a column may take one.
const MOST_RANKED: usize = 1 << 20;

impl Shrinker<'_> {
    pub(super) fn lower(&mut self) -> Progress {
        let mut progress = false;
        for (var, field) in self.model.vars.iter().enumerate() {
            match &field.kind {
                Kind::Index => continue,
                Kind::Text(pattern) => progress |= self.lower_letters(var, &pattern.alphabet())?,
                _ => progress |= self.lower_numbers(var)?,
            }
            if self.bytes.len() <= 8 * TINY && !self.roles.counts.contains(&var) {
                progress |= self
                    .sweep(|this| this.columns[var].len(), |this, block| this.sort(var, block))?;
            }
        }
        ControlFlow::Continue(progress)
    }

    fn replace(&mut self, var: VarId, column: Column) -> Progress {
        self.edit(&Edit { columns: vec![(var, column)], cut: None })
    }

    /// Blocks of one have no order, so those take in the value before.
    fn sort(&mut self, var: VarId, block: Range<usize>) -> Progress {
        let mut column = self.columns[var].clone();
        column.sort(block.start.min(block.end.saturating_sub(2))..block.end, false);
        self.replace(var, column)
    }

    fn lower_numbers(&mut self, var: VarId) -> Progress {
        let span = static_span(self.model, &Expr::Var(var));
        let simplest = 0.clamp(span.low, span.high);
        let length = |this: &Self| this.columns[var].len();
        let mut progress = self.sweep(length, |this, block| {
            if block.clone().all(|at| this.columns[var].get(at) == simplest) {
                return ControlFlow::Continue(false);
            }
            this.replace(
                var,
                this.columns[var]
                    .map(|at, value| if block.contains(&at) { simplest } else { value }),
            )
        })?;
        if length(self) <= MOST_RANKED {
            progress |= self.rank(var, simplest)?;
        }
        while self.replace(var, self.columns[var].map(|_, value| value / 2))? {
            progress = true;
        }
        let mut at = 0;
        let mut misses = 0;
        while at < length(self)
            && misses <= self.patience
            && (self.patience > 6 || length(self) <= 8)
        {
            if self.columns[var].get(at) != simplest {
                let changed = self.descend(var, at, simplest, true)?
                    | self.descend(var, at, simplest, false)?;
                (misses, progress) = (if changed { 0 } else { misses + 1 }, progress || changed);
            }
            at += 1;
        }
        ControlFlow::Continue(progress)
    }

    /// Ranks keep all that a failure may need of order and equality.
    fn rank(&mut self, var: VarId, first: i128) -> Progress {
        let column = &self.columns[var];
        let mut kinds = Vec::new();
        column.each(0..column.len(), |value| kinds.push(value));
        kinds.sort_unstable();
        kinds.dedup();
        let rank = |value: i128| kinds.partition_point(|&kind| kind < value) as i128;
        self.replace(var, column.map(|_, value| first.saturating_add(rank(value))))
    }

    /// Moves one value towards `simplest` by bisection; `together` with all that equal it, in any
    /// list, since a failure often needs values to be the same.
    fn descend(&mut self, var: VarId, at: usize, simplest: i128, together: bool) -> Progress {
        let current =
            |this: &Self| (at < this.columns[var].len()).then(|| this.columns[var].get(at));
        let set = |this: &mut Self, to: i128| {
            let Some(from) = current(this).filter(|&from| from != to) else {
                return ControlFlow::Continue(false);
            };
            let peer = |other: VarId| {
                matches!(this.model.vars[other].kind, Kind::Number(_))
                    && !this.roles.counts.contains(&other)
            };
            let vars =
                (0..this.columns.len()).filter(|&other| other == var || together && peer(other));
            let moved = |other: VarId| {
                this.columns[other].map(|place, value| {
                    if value == from && (together || place == at) { to } else { value }
                })
            };
            let columns = vars.map(|other| (other, moved(other))).collect();
            this.edit(&Edit { columns, cut: None })
        };
        let Some(start) = current(self) else {
            return ControlFlow::Continue(false);
        };
        let sign = if start < simplest { -1 } else { 1 };
        // The simplest values are tried one by one, as failure need not be monotonic.
        let near = (0..=8)
            .map(|step| simplest.saturating_add(sign * step))
            .take_while(|&near| near != start);
        for to in near.chain((start < 0).then_some(-start)) {
            if set(self, to)? {
                return ControlFlow::Continue(true);
            }
        }
        let mut passes = simplest;
        let mut fails = start;
        while fails.abs_diff(passes) > 1 {
            let middle = passes.midpoint(fails);
            if set(self, middle)? { fails = middle } else { passes = middle }
        }
        ControlFlow::Continue(fails != start)
    }

    fn lower_letters(&mut self, var: VarId, alphabet: &[u8]) -> Progress {
        let Some(&first) = alphabet.first() else {
            return ControlFlow::Continue(false);
        };
        let letter =
            |this: &Self, at: usize| this.columns[var].letters().get(at).copied().unwrap_or(first);
        let respell = |this: &mut Self, change: &dyn Fn(usize, u8) -> u8| {
            let Column::Text { bytes, ends } = &this.columns[var] else {
                return ControlFlow::Continue(false);
            };
            let changed: Vec<u8> =
                bytes.iter().enumerate().map(|(at, &byte)| change(at, byte)).collect();
            if changed == *bytes {
                return ControlFlow::Continue(false);
            }
            this.replace(var, Column::Text { bytes: changed, ends: ends.clone() })
        };
        let length = |this: &Self| this.columns[var].size();
        let mut progress = self.sweep(length, |this, block| {
            respell(this, &|at, byte| {
                if block.contains(&at) { first } else { byte }
            })
        })?;
        // Swapping two letters throughout keeps which places are equal.
        for &from in alphabet {
            let present = self.columns[var].letters().contains(&from);
            for &to in alphabet.iter().take_while(|&&to| present && to < from).take(self.patience) {
                let swap = |_, byte: u8| {
                    if byte == from {
                        to
                    } else if byte == to {
                        from
                    } else {
                        byte
                    }
                };
                if respell(self, &|_, byte| if byte == from { to } else { byte })?
                    || respell(self, &swap)?
                {
                    progress = true;
                    break;
                }
            }
        }
        for at in (0..length(self)).take_while(|_| self.bytes.len() <= TINY).collect::<Vec<_>>() {
            let pair = [at, at + 1].map(|at| letter(self, at));
            if pair[0] > pair[1] {
                let swap = |place: usize, byte| {
                    [at + 1, at].iter().position(|&at| at == place).map_or(byte, |side| pair[side])
                };
                progress |= respell(self, &swap)?;
            }
            let from = letter(self, at);
            for &to in alphabet.iter().take_while(|&&to| to < from) {
                if respell(self, &|place, byte| if place == at { to } else { byte })? {
                    progress = true;
                    break;
                }
            }
        }
        ControlFlow::Continue(progress)
    }
}
