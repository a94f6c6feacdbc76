//! The pass that takes things out: tests, rows, items, characters and vertices.

use std::ops::ControlFlow;

use super::edit::{Cut, Edit};
use super::{Progress, Shrinker, graph};
use crate::model::{Kind, VarId};

/// No list is longer than an input may be, so a larger value counts nothing.
const LONGEST: i128 = 1 << 30;

impl Shrinker<'_> {
    pub(super) fn cut(&mut self) -> Progress {
        let model = self.model;
        let mut progress = false;
        for var in (0..model.vars.len()).filter(|&var| self.is_cuttable(var)).collect::<Vec<_>>() {
            let mut at = 0;
            let mut misses = 0;
            while at < self.columns[var].len() && misses <= self.patience {
                let changed = self.cut_value(var, at)?;
                (at, misses, progress) =
                    (at + 1, if changed { 0 } else { misses + 1 }, progress || changed);
            }
        }
        ControlFlow::Continue(progress)
    }

    fn is_cuttable(&self, var: VarId) -> bool {
        let field = &self.model.vars[var];
        match field.kind {
            Kind::Index | Kind::Choice(_) => false,
            Kind::Text(_) => field.low != field.high,
            // A bound on lists, such as the n of a graph that no rule names, has places too.
            _ => {
                self.roles.counts.contains(&var)
                    || graph::vertex_counts(self.model).contains(&var)
                    || field.array.is_none() && self.numbers_places(var)
            }
        }
    }

    /// Whether values of a later list are bounded by this variable.
    fn numbers_places(&self, var: VarId) -> bool {
        (var + 1..self.model.vars.len()).any(|other| {
            let field = &self.model.vars[other];
            let listed = self.model.nesting(other, self.model.vars[var].block).next().is_some();
            matches!(field.kind, Kind::Number(_))
                && listed
                && self.roles.bounded_by[other].contains(&var)
        })
    }

    fn cut_value(&mut self, var: VarId, at: usize) -> Progress {
        let count = |this: &Self| {
            let column = &this.columns[var];
            Some(at)
                .filter(|&at| at < column.len())
                .map(|at| column.get(at))
                .filter(|&count| count <= LONGEST)
                .map_or(0, |count| count.max(0) as usize)
        };
        // Most failures survive in a short prefix, which costs next to nothing to run.
        let mut progress = false;
        let mut keep = 1;
        while !progress && keep < count(self) / 4 {
            progress = self.cut_places(var, at, keep..count(self))?;
            keep *= 4;
        }
        // With no list to count, its places are too many to visit one by one.
        let patience = self.patience;
        if count(self) > self.bytes.len() {
            self.patience = patience.min(48);
        }
        let swept = self.sweep(count, |this, places| this.cut_places(var, at, places));
        self.patience = patience;
        ControlFlow::Continue(swept? || progress)
    }

    fn cut_places(&mut self, var: VarId, at: usize, places: std::ops::Range<usize>) -> Progress {
        let cut = Cut { var, at, places, renumber: true, edges: None };
        if let Some(graph) = graph::find(self.model, &self.columns, var, at) {
            return self.edit(&graph.without(self.model, &self.columns, cut));
        }
        // Values up to n may be places, or only values.
        let plain = Edit { cut: Some(Cut { renumber: false, ..cut.clone() }), ..Edit::default() };
        ControlFlow::Continue(
            self.edit(&Edit { cut: Some(cut), ..Edit::default() })?
                || self.numbers_places(var) && self.edit(&plain)?,
        )
    }
}
