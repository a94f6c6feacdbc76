//! What the structures among the rules imply for counts, and how each is built.

use std::sync::Arc;

use super::derive::{Derivation, Site};
use super::graph::Graph;
use crate::expr::{Expr, Op};
use crate::model::{BlockId, Sequence, VarId};
use crate::structure::{Property, Structure};

/// Something to arrange for a whole list, at the start or the end of its outermost sequence.
#[derive(Clone, Debug)]
pub(super) enum Layout {
    Graph(Graph),
    /// Draws this many distinct values ahead.
    Distinct(VarId, Expr),
    /// Forgets the tuples that the variable has seen, for its tuple with this number.
    Unique(VarId, usize),
    /// Draws sorted values ahead, if it is known how many.
    Ordered(VarId, Option<Expr>),
    /// Sorts the values afterwards; descending if true.
    Sort(VarId, bool),
}

impl<'a> Derivation<'a> {
    pub(super) fn add_structure(&mut self, structure: &Arc<Structure>, site: &Site<'a>) {
        let first = structure.lists().iter().copied().min().unwrap_or(0);
        let Some(outermost) = self.outermost(&[first], &Expr::Const(0), site) else {
            return;
        };
        let count = self.model.times(first, site.block);
        let at_most = |a: &Expr, b: Expr| a.clone().with(Op::AtMost, b);
        let implied = match &**structure {
            Structure::Sorted { .. } => Expr::Const(1),
            Structure::Distinct(lists) => {
                let mut kinds: Vec<_> =
                    lists.iter().map(|&list| self.kinds(list, outermost.vars.start)).collect();
                if let [u, v] = lists[..]
                    && self.never_equal(u, v)
                {
                    kinds[1] = kinds[1].clone().plus(-1);
                }
                at_most(
                    &count,
                    kinds
                        .into_iter()
                        .fold(Expr::Const(1), |product, kinds| product.with(Op::Mul, kinds)),
                )
            }
            Structure::Graph { property, vertices, .. } => {
                let fewer = vertices.clone().plus(-1);
                match property {
                    Property::Tree if count == fewer => Expr::Const(1),
                    Property::Tree => {
                        count.clone().with(Op::Equal, fewer.with(Op::Max, Expr::Const(0)))
                    }
                    Property::Connected => at_most(&fewer, count.clone()),
                    Property::Simple => at_most(
                        &count,
                        vertices.clone().with(Op::Mul, fewer).with(Op::Div, Expr::Const(2)),
                    ),
                    Property::Dag => at_most(&count, Expr::Const(0))
                        .with(Op::Or, at_most(&Expr::Const(1), fewer)),
                }
            }
        };
        if count.precedes(outermost.vars.start) {
            self.add(&implied, site);
        }
        self.lists.push((outermost, site.block, structure.clone()));
    }

    /// Whether two variables of one range must differ, as the ends of a directed edge do.
    fn never_equal(&self, u: VarId, v: VarId) -> bool {
        let a = &self.model.vars[u];
        let b = &self.model.vars[v];
        let differ = |u, v| Expr::Var(u).with(Op::Differ, Expr::Var(v));
        let mut rules =
            self.model.rules().filter(|(block, _)| self.model.encloses(*block, a.block));
        (&a.low, &a.high) == (&b.low, &b.high)
            && rules
                .any(|(_, rule)| [differ(u, v), differ(v, u)].contains(rule.test.for_each_item()))
    }

    /// At least as many as the different values that a list can hold, or else more than any count.
    fn kinds(&self, list: VarId, start: VarId) -> Expr {
        let draw = &self.plan.draws[list];
        // Bounds that change from item to item count at their widest.
        let fixed = |bound: &Expr, widest: i128| {
            if bound.precedes(start) { bound.clone() } else { Expr::Const(widest) }
        };
        let span = self.span(&Expr::Var(list));
        let low = fixed(&draw.low, span.low);
        let high = fixed(&draw.high, span.high);
        match self.model.vars[list].pattern() {
            None => high
                .with(Op::Sub, low.plus(-1))
                .with(Op::Max, Expr::Const(0))
                .with(Op::Min, Expr::Const(1 << 40)),
            Some(pattern) => {
                let letters = pattern.alphabet().len() + usize::from(!pattern.is_rigid());
                let length =
                    high.with(Op::Min, Expr::Const(40 / i128::from(letters.max(2).ilog2())));
                let few = Expr::Const(letters as i128)
                    .with(Op::Pow, length.with(Op::Max, Expr::Const(0)));
                few.with(Op::Min, Expr::Const(1 << 40))
            }
        }
    }

    pub(super) fn lay_out(&mut self, outermost: &Sequence, block: BlockId, structure: &Structure) {
        let model = self.model;
        let start = outermost.vars.start;
        let count =
            Some(model.times(structure.lists()[0], block)).filter(|count| count.precedes(start));
        let layout = match structure {
            Structure::Graph { property, vertices, ends } => {
                let Some(edges) = count.filter(|_| vertices.precedes(start)) else {
                    return;
                };
                for &end in ends {
                    (self.plan.draws[end].firm, self.plan.draws[end].edge_end) = (true, true);
                }
                let layouts = &mut self.plan.courses[outermost.id].layouts;
                let known = layouts.iter_mut().find_map(|layout| match layout {
                    Layout::Graph(graph) if ends.iter().all(|end| graph.ends.contains(end)) => {
                        Some(graph)
                    }
                    _ => None,
                });
                if let Some(graph) = known {
                    return graph.properties.push(*property);
                }
                Layout::Graph(Graph::new(self.plan, *property, vertices.clone(), edges, *ends))
            }
            Structure::Distinct(lists) => {
                let last = lists.iter().copied().max().unwrap_or(0);
                let draw = &mut self.plan.draws[last];
                let fixed = draw.is_plain()
                    && !draw.firm
                    && draw.low.precedes(start)
                    && draw.high.precedes(start);
                match count
                    .filter(|_| fixed && lists.len() == 1 && model.vars[last].pattern().is_none())
                {
                    Some(count) => {
                        draw.firm = true;
                        Layout::Distinct(last, count)
                    }
                    None => {
                        draw.unique.push(lists.clone());
                        Layout::Unique(last, draw.unique.len() - 1)
                    }
                }
            }
            &Structure::Sorted { list, descending }
                if self.plan.is_movable(model, list, outermost) =>
            {
                // Sorting across turns may undo what a rule within a turn has seen.
                self.plan.recheck |= model.nesting(list, block).count() > 1;
                Layout::Sort(list, descending)
            }
            &Structure::Sorted { list, descending } => {
                if model.vars[list].pattern().is_some() {
                    return;
                }
                self.plan.draws[list].descending = Some(descending);
                Layout::Ordered(list, count)
            }
        };
        self.plan.courses[outermost.id].layouts.push(layout);
    }
}
