//! The smallest failing input so far, and the one gate through which all candidates go.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::{ControlFlow, Range};

use super::edit::Edit;
use super::editor;
use super::roles::Roles;
use crate::bounds::Plan;
use crate::model::{Model, VarId};
use crate::read::read;
use crate::values::{Column, admits};

/// Up to this many bytes, an input is small enough for a search of all that is smaller.
pub(super) const TINY: usize = 120;

// Idle work is the bytes gone through, since the last attempt, for candidates that were not worth
// one. It has a limit because the caller's clock can stop the search only at an attempt.

/// About a second.
const MOST_IDLE_WORK: usize = 200_000_000;
/// A huge input must still get a few candidates between attempts.
const LEAST_IDLE_CANDIDATES: usize = 20;
/// What even an empty candidate costs.
const WORK_OF_ANY_CANDIDATE: usize = 100;
/// An edit that cannot be made mostly shows that early, so it costs about this part of a whole one.
const FAILED_EDIT_DIVISOR: usize = 16;

/// Breaks when the search is to end; otherwise says whether the input got smaller.
pub(super) type Progress<T = bool> = ControlFlow<(), T>;

/// How hard the passes try.
#[derive(Clone, Copy)]
pub(super) struct Round {
    /// How many candidates in a row may be refused before a pass moves on.
    pub most_misses: usize,
    /// The longest list whose values are lowered one by one.
    pub longest_bisected: usize,
    /// How many new inputs are tried when no small step helps.
    pub fresh_inputs: usize,
    /// The same, once the input is tiny.
    pub fresh_if_tiny: usize,
}

/// How a series of candidates has gone.
#[derive(Default)]
pub(super) struct Streak {
    /// How many were refused since the last that was taken.
    pub misses: usize,
    pub any_taken: bool,
}

impl Streak {
    pub fn hit(&mut self) {
        self.misses = 0;
        self.any_taken = true;
    }

    pub fn miss(&mut self) {
        self.misses += 1;
    }
}

pub(super) struct Shrinker<'a> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub roles: Roles,
    pub round: Round,
    /// The smallest failing input so far, parsed and as text.
    pub columns: Vec<Column>,
    pub bytes: Vec<u8>,
    /// How many candidates the caller has seen.
    pub attempts: usize,
    /// That of the last fresh input.
    pub seed: u64,
    attempt: &'a mut dyn FnMut(&[u8]) -> Progress,
    tried_hashes: HashSet<u64>,
    idle_work: usize,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        model: &'a Model,
        plan: &'a Plan,
        columns: Vec<Column>,
        bytes: Vec<u8>,
        attempt: &'a mut dyn FnMut(&[u8]) -> Progress,
        round: Round,
    ) -> Self {
        Self {
            model,
            plan,
            roles: Roles::new(model),
            round,
            columns,
            bytes,
            attempts: 0,
            seed: 0,
            attempt,
            tried_hashes: HashSet::new(),
            idle_work: 0,
        }
    }

    pub fn is_tiny(&self) -> bool {
        self.bytes.len() <= TINY
    }

    /// The gate. The caller sees a candidate only if it is smaller, new, valid and admitted. If it
    /// still fails, it becomes the current input. `work` is what making it cost, in bytes.
    pub fn consider(&mut self, candidate: Option<Vec<u8>>, work: usize) -> Progress {
        self.idle_work += work + WORK_OF_ANY_CANDIDATE;
        if self.idle_work > MOST_IDLE_WORK + LEAST_IDLE_CANDIDATES * self.bytes.len() {
            return ControlFlow::Break(());
        }
        let Some(bytes) = candidate else {
            return ControlFlow::Continue(false);
        };
        let Some(columns) = self.parse_if_worth_an_attempt(&bytes) else {
            return ControlFlow::Continue(false);
        };
        self.attempts += 1;
        self.idle_work = 0;
        let fails = (self.attempt)(&bytes)?;
        if fails {
            self.columns = columns;
            self.bytes = bytes;
        }
        ControlFlow::Continue(fails)
    }

    fn parse_if_worth_an_attempt(&mut self, bytes: &[u8]) -> Option<Vec<Column>> {
        let order = bytes.len().cmp(&self.bytes.len()).then_with(|| bytes.cmp(&self.bytes));
        if order.is_ge() {
            return None;
        }
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes);
        if !self.tried_hashes.insert(hash) {
            return None;
        }
        let columns = read(self.model, bytes).ok()?;
        admits(self.model, &self.plan.rules, &columns).then_some(columns)
    }

    pub fn try_edit(&mut self, edit: &Edit) -> Progress {
        let candidate = editor::apply(self.model, self.plan, &self.roles, &self.columns, edit);
        let work = match candidate {
            Some(_) => self.bytes.len(),
            None => self.bytes.len() / FAILED_EDIT_DIVISOR,
        };
        self.consider(candidate, work)
    }

    /// Tries other values for one variable.
    pub fn try_column(&mut self, var: VarId, column: Column) -> Progress {
        self.try_edit(&Edit { columns: vec![(var, column)], cut: None })
    }

    /// Offers blocks of a list to `change`: the whole, halves, quarters, and so on, each from the
    /// end. `length` says how long the list is now, since a change may shorten it.
    pub fn sweep(
        &mut self,
        length: impl Fn(&Self) -> usize,
        change: impl FnMut(&mut Self, Range<usize>) -> Progress,
    ) -> Progress {
        self.sweep_until(self.round.most_misses, length, change)
    }

    /// A sweep that gives up after more than `most_misses` refusals in a row.
    pub fn sweep_until(
        &mut self,
        most_misses: usize,
        length: impl Fn(&Self) -> usize,
        mut change: impl FnMut(&mut Self, Range<usize>) -> Progress,
    ) -> Progress {
        let mut streak = Streak::default();
        let mut width = length(self);
        while width > 0 {
            let mut end = length(self);
            while end > 0 {
                // On a tiny input, giving up early would save nothing.
                if streak.misses > most_misses && !self.is_tiny() {
                    return ControlFlow::Continue(streak.any_taken);
                }
                let start = end.saturating_sub(width);
                if change(self, start..end)? {
                    streak.hit();
                } else {
                    streak.miss();
                }
                end = start.min(length(self));
            }
            width = if width == 1 { 0 } else { width.div_ceil(2).min(length(self)) };
        }
        ControlFlow::Continue(streak.any_taken)
    }
}
