//! Making a failing input small. This file drives the passes, and guards the one gate through
//! which all their candidates go.

mod cuts;
mod edit;
mod graph;
mod values;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;

use self::edit::{Edit, Roles};
use crate::column::Column;
use crate::filter::admits;
use crate::generate::{self, Counts, Plan, Shape, Style};
use crate::model::Model;
use crate::read::read;

/// How many bytes may be gone through for candidates that are not worth an attempt, since the
/// last that was. The caller's clock cannot stop us in between.
const MOST_IDLE_WORK: usize = 200_000_000;
/// Up to this many bytes, an input is small enough for a search of all that is smaller.
const TINY: usize = 120;

/// Breaks when the search is to end; otherwise says whether the input got smaller.
type Progress<T = bool> = ControlFlow<(), T>;

struct Shrinker<'a> {
    model: &'a Model,
    plan: &'a Plan,
    roles: Roles,
    /// The smallest failing input so far.
    columns: Vec<Column>,
    bytes: Vec<u8>,
    attempt: &'a mut dyn FnMut(&[u8]) -> Progress,
    tried: HashSet<u64>,
    attempts: usize,
    idle_work: usize,
    /// How many candidates in a row may fail before a pass moves on.
    patience: usize,
    seed: u64,
}

pub(crate) fn shrink<'a>(
    model: &'a Model,
    plan: &'a Plan,
    columns: Vec<Column>,
    bytes: Vec<u8>,
    attempt: &'a mut dyn FnMut(&[u8]) -> Progress,
) -> Vec<u8> {
    let roles = Roles::new(model);
    let tried = HashSet::new();
    let mut shrinker = Shrinker {
        model,
        plan,
        roles,
        columns,
        bytes,
        attempt,
        tried,
        attempts: 0,
        idle_work: 0,
        patience: 0,
        seed: 0,
    };
    let _ = shrinker.run();
    shrinker.bytes
}

impl Shrinker<'_> {
    /// Hasty rounds come first, so that a budget that ends early has gone on the largest gains.
    fn run(&mut self) -> Progress<()> {
        let mut searches = Vec::new();
        self.restart(12)?;
        for patience in [6, 48, usize::MAX] {
            self.patience = patience;
            loop {
                while self.cut()? | self.lower()? {}
                // A fresh start escapes where no small step does. It is tried once for each length.
                let effort = match (self.bytes.len(), patience) {
                    (..=TINY, usize::MAX) => 2000,
                    (..=TINY, _) => 0,
                    (_, 6) => 60,
                    _ => 300,
                };
                let search = (self.bytes.len(), effort);
                if searches.contains(&search) || !self.restart(effort)? {
                    break;
                }
                searches.push(search);
            }
        }
        ControlFlow::Continue(())
    }

    /// Tries up to `effort` new inputs, small ones first, many filled with the values of the
    /// current one. Stops at the first that fails.
    fn restart(&mut self, effort: usize) -> Progress {
        let values: usize = self.columns.iter().map(Column::size).sum();
        let most = values.min(20_000) as f64 + 1.0;
        let mut done = 0;
        let mut dry = 0;
        for draw in 0..effort * 4 {
            if done >= effort {
                break;
            }
            // Sizes grow geometrically, and dwell longest near the end, where inputs are most.
            let size = most.powf(((done + 1) as f64 / effort as f64).sqrt()).round() as u64;
            let shape =
                [Some(Shape::Borrowed), Some(Shape::Small), Some(Shape::Borrowed), None][draw % 4];
            self.seed += 1;
            let style = Style { counts: Counts::Varied, shape };
            let candidate =
                generate::variation(self.model, self.plan, style, size, self.seed, &self.columns);
            let attempts = self.attempts;
            if self.consider(candidate, size as usize)? {
                return ControlFlow::Continue(true);
            }
            // Draws that bring nothing new show that a size is used up.
            dry = if self.attempts > attempts { 0 } else { dry + 1 };
            done = (done + if dry == 0 { 1 } else { dry / 6 }).max(draw / 4);
        }
        ControlFlow::Continue(false)
    }

    fn edit(&mut self, edit: &Edit) -> Progress {
        let candidate = edit::apply(self.model, self.plan, &self.roles, &self.columns, edit);
        // An edit that cannot be made mostly shows that at once.
        let work = self.bytes.len() / if candidate.is_some() { 1 } else { 16 };
        self.consider(candidate, work)
    }

    /// The gate. `work` is what making the candidate cost.
    fn consider(&mut self, candidate: Option<Vec<u8>>, work: usize) -> Progress {
        self.idle_work += work + 100;
        if self.idle_work > MOST_IDLE_WORK + 20 * self.bytes.len() {
            return ControlFlow::Break(());
        }
        let hash = |bytes: &[u8]| BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes);
        let smaller =
            candidate.filter(|bytes| (bytes.len(), bytes) < (self.bytes.len(), &self.bytes));
        let Some(bytes) = smaller.filter(|bytes| self.tried.insert(hash(bytes))) else {
            return ControlFlow::Continue(false);
        };
        let valid = read(self.model, &bytes)
            .ok()
            .filter(|columns| admits(self.model, &self.plan.rules, columns));
        let Some(columns) = valid else {
            return ControlFlow::Continue(false);
        };
        (self.attempts, self.idle_work) = (self.attempts + 1, 0);
        let fails = (self.attempt)(&bytes)?;
        if fails {
            (self.columns, self.bytes) = (columns, bytes);
        }
        ControlFlow::Continue(fails)
    }

    /// Offers blocks of a list to `change`: the whole, halves, quarters, and so on, each from the
    /// end. `length` says how long the list is now.
    fn sweep(
        &mut self,
        length: impl Fn(&Self) -> usize,
        mut change: impl FnMut(&mut Self, std::ops::Range<usize>) -> Progress,
    ) -> Progress {
        let mut width = length(self);
        let mut misses = 0;
        let mut progress = false;
        // On a short list, giving up early would save nothing.
        let spent = |this: &Self, misses: usize| misses > this.patience && this.bytes.len() > TINY;
        while width > 0 && !spent(self, misses) {
            let mut end = length(self);
            while end > 0 && !spent(self, misses) {
                let start = end.saturating_sub(width);
                let changed = change(self, start..end)?;
                (misses, progress) = (if changed { 0 } else { misses + 1 }, progress || changed);
                end = start.min(length(self));
            }
            width = if width == 1 { 0 } else { width.div_ceil(2).min(length(self)) };
        }
        ControlFlow::Continue(progress)
    }
}
