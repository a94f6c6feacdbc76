//! Finding the graphs in a spec: those that a rule names, and lists that look like edges.

use super::Model;
use super::expr::Expr;
use super::ids::{TOP, VarId};
use super::variable::Kind;
use crate::constructs::GraphFacts;

impl Model {
    pub fn graphs(&self) -> impl Iterator<Item = GraphFacts<'_>> {
        self.structures().filter_map(|structure| structure.graph())
    }

    /// The number of the first vertex, or position, for values of these variables: 0 or 1.
    pub fn base(&self, vars: &[VarId]) -> i128 {
        let starts_at_zero = vars.iter().any(|&var| self.vars[var].low == Expr::Const(0));
        if starts_at_zero { 0 } else { 1 }
    }

    /// The two lists, with `var` among them, that can be taken for the ends of edges: those of a
    /// graph's rule, or else any two that stand side by side and have one range.
    pub fn pair_of(&self, var: VarId) -> Option<[VarId; 2]> {
        if let Some(graph) = self.graphs().find(|graph| graph.ends.contains(&var)) {
            return graph.ends.iter().all(|&end| self.vars[end].is_field()).then_some(graph.ends);
        }
        // Of three such lists, the third is more likely a weight than an end.
        let mut first = 0;
        while first <= var {
            if !self.are_alike_lists(first, first + 1) {
                first += 1;
            } else if var <= first + 1 {
                return Some([first, first + 1]);
            } else {
                first += 2;
            }
        }
        None
    }

    fn are_alike_lists(&self, first: VarId, second: VarId) -> bool {
        let Some([u, v]) = self.vars.get(first..=second) else { return false };
        let count = |var| self.list_of(var).map(|list| &list.count);
        let have_one_range = (u.low == v.low && u.high == v.high) || v.low.uses(first);
        u.is_integer_field()
            && v.is_integer_field()
            && u.block == v.block
            && count(first).is_some()
            && count(first) == count(second)
            && have_one_range
    }

    /// Whether a number has its own index in its upper bound, as in an array of parents.
    pub fn is_parent(&self, var: VarId) -> bool {
        let index = self.nesting(var, TOP).next().and_then(|sequence| sequence.index);
        matches!(self.vars[var].kind, Kind::Number(_) | Kind::Let | Kind::Index | Kind::Choice(_))
            && index.is_some_and(|it| self.vars[var].high.uses(it))
    }
}
