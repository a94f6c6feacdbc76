//! The pass that takes things out: test cases, rows, items, characters and vertices.

use std::ops::{ControlFlow, Range};

use super::edit::{Cut, Edit};
use super::graph;
use super::shrinker::{Progress, Shrinker, Streak};
use crate::model::{Kind, VarId};

/// No list is longer than an input may be, so a larger value counts nothing.
const LARGEST_COUNT: i128 = 1 << 30;

/// Each prefix that is tried is this many times as long as the one before.
const PREFIX_GROWTH: usize = 4;

/// A count that no list spells out, such as the vertices of a sparse graph, can have too many
/// places to try each one even in the last round.
const MOST_MISSES_ON_UNLISTED_PLACES: usize = 48;

impl Shrinker<'_> {
    pub fn cut(&mut self) -> Progress {
        let mut progress = false;
        for var in 0..self.model.vars.len() {
            if self.is_cuttable(var) {
                progress |= self.cut_each_value(var)?;
            }
        }
        ControlFlow::Continue(progress)
    }

    fn is_cuttable(&self, var: VarId) -> bool {
        let field = &self.model.vars[var];
        match field.kind {
            Kind::Index | Kind::Choice(_) | Kind::Derived(_) => false,
            Kind::Text(_) => field.low != field.high,
            Kind::Number(_) | Kind::Let => {
                // A bound on a list, such as the n of a graph that no rule names, has places too.
                let has_places = field.array.is_none() && self.bounds_a_later_list(var);
                self.roles.is_count(var) || self.roles.counts_vertices(var) || has_places
            }
        }
    }

    fn bounds_a_later_list(&self, var: VarId) -> bool {
        let model = self.model;
        (var + 1..model.vars.len()).any(|other| {
            let is_list = model.nesting(other, model.vars[var].block).next().is_some();
            let is_number = matches!(model.vars[other].kind, Kind::Number(_));
            is_list && is_number && self.roles.bounded_by[other].contains(&var)
        })
    }

    fn cut_each_value(&mut self, var: VarId) -> Progress {
        let mut streak = Streak::default();
        let mut at = 0;
        while at < self.columns[var].len() && streak.misses <= self.round.most_misses {
            if self.cut_value(var, at)? {
                streak.hit();
            } else {
                streak.miss();
            }
            at += 1;
        }
        ControlFlow::Continue(streak.any_taken)
    }

    /// How many places one value of a variable counts now.
    fn places(&self, var: VarId, at: usize) -> usize {
        match self.columns[var].try_get(at) {
            Some(count @ 0..=LARGEST_COUNT) => count as usize,
            _ => 0,
        }
    }

    fn cut_value(&mut self, var: VarId, at: usize) -> Progress {
        let kept_a_prefix = self.keep_a_short_prefix(var, at)?;
        let mut most_misses = self.round.most_misses;
        if self.places(var, at) > self.bytes.len() {
            most_misses = most_misses.min(MOST_MISSES_ON_UNLISTED_PLACES);
        }
        let cut_a_block = self.sweep_until(
            most_misses,
            |this| this.places(var, at),
            |this, places| this.cut_places(var, at, places),
        )?;
        ControlFlow::Continue(kept_a_prefix || cut_a_block)
    }

    /// Most failures survive in a short prefix, which costs next to nothing to run.
    fn keep_a_short_prefix(&mut self, var: VarId, at: usize) -> Progress {
        let places = self.places(var, at);
        let mut kept = 1;
        while kept < places / PREFIX_GROWTH {
            if self.cut_places(var, at, kept..places)? {
                return ControlFlow::Continue(true);
            }
            kept *= PREFIX_GROWTH;
        }
        ControlFlow::Continue(false)
    }

    fn cut_places(&mut self, var: VarId, at: usize, places: Range<usize>) -> Progress {
        let cut = Cut { var, at, places, renumbers: true, lost_edges: None };
        if self.roles.counts_vertices(var)
            && let Some(graph) = graph::find(self.model, &self.columns, var, at)
        {
            return self.try_edit(&graph.without_vertices(&self.columns, cut));
        }
        if self.try_edit(&Edit::cutting(cut.clone()))? {
            return ControlFlow::Continue(true);
        }
        // Values up to n may be places, or only values, so they are tried as they are too.
        if self.bounds_a_later_list(var) {
            return self.try_edit(&Edit::cutting(Cut { renumbers: false, ..cut }));
        }
        ControlFlow::Continue(false)
    }
}
