//! What is settled for a whole list at once: its order, distinct values, the edges of a graph.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::dead_end::{DeadEnd, Step};
use super::generator::{Generator, Predrawn};
use super::graph::GraphRequest;
use crate::bounds::{Drawn, Given, GraphLayout, Layout, Member, Span};
use crate::model::{End, Expr, Kind, Order, Sequence, Shape, VarId};

impl Generator<'_> {
    /// Sets the next values of a variable.
    pub(super) fn predraw(&mut self, var: VarId, values: Vec<Option<i128>>) {
        self.vars[var].predrawn = Predrawn { from: self.state.cells[var].end, values };
    }

    /// Sets the next values of a variable to vertices that are counted from 0.
    pub(super) fn predraw_vertices(&mut self, var: VarId, base: i128, vertices: Vec<usize>) {
        let values = vertices.into_iter().map(|vertex| Some(base + vertex as i128));
        self.predraw(var, values.collect());
    }

    /// Called before the first of `count` turns of a sequence.
    #[inline]
    pub(super) fn prepare_lists(&mut self, sequence: &Sequence, count: usize) -> Step {
        let plan = &self.plan.sequences[sequence.id];
        for layout in &plan.layouts {
            self.prepare_layout(layout, sequence)?;
        }
        for member in &plan.members {
            self.prepare_shape(member, sequence, count);
        }
        self.prepare_whole_lists(sequence, count)
    }

    fn prepare_layout(&mut self, layout: &Layout, sequence: &Sequence) -> Step {
        match layout {
            Layout::Graph(graph) => self.predraw_graph(graph)?,
            Layout::Distinct { var, count } => self.predraw_distinct(*var, count)?,
            Layout::ForgetTuples { var, tuple } => self.vars[*var].used_tuples[*tuple].clear(),
            Layout::InOrder { var, count } => {
                let count = match count {
                    Some(count) => self.eval_count(count)?,
                    None => 0,
                };
                self.vars[*var].ordered_from = self.state.cells[*var].end;
                if let Some(order) = self.plan.draws[*var].order {
                    self.predraw_sorted(*var, sequence, count, order);
                }
            }
            Layout::SortAfterwards { .. } => {}
        }
        Ok(())
    }

    /// Draws ahead for a shape of the whole list: a tree, or an order that sorting cannot give.
    #[inline]
    fn prepare_shape(&mut self, member: &Member, sequence: &Sequence, count: usize) {
        let var = member.var;
        let shape = self.vars[var].shape;
        let draw = &self.plan.draws[var];
        if let Some(tree) = shape.tree
            && member.is_parent
            && draw.drawn == Drawn::OneByOne
        {
            let parents = self.random.parents(count + 1, tree);
            self.predraw_vertices(var, self.model.base(&[var]), parents);
        } else if let Some(order) = shape.shape.order()
            && !member.is_movable
            && draw.order.is_none()
            && draw.sizing.is_none()
        {
            self.predraw_sorted(var, sequence, count, order);
        }
    }

    /// Called after the last turn of a sequence. Sorts for shapes first, so that rules prevail.
    #[inline]
    pub(super) fn finish_lists(&mut self, sequence: &Sequence) {
        let plan = &self.plan.sequences[sequence.id];
        for member in plan.members.iter().filter(|member| member.is_movable) {
            if let Some(order) = self.vars[member.var].shape.shape.order() {
                self.sort(member.var, order);
            }
        }
        for layout in &plan.layouts {
            if let Layout::SortAfterwards { var, order } = *layout {
                self.sort(var, order);
            }
        }
    }

    #[inline(never)]
    fn sort(&mut self, var: VarId, order: Order) {
        let list = self.state.list(var);
        self.state.column(var).sort(list, order);
        self.state.forget(var);
    }

    fn predraw_graph(&mut self, layout: &GraphLayout) -> Step {
        let request = GraphRequest {
            layout,
            vertices: self.eval_count(&layout.vertices)?,
            edges: self.eval_count(&layout.edges)?,
            tree_shape: layout.ends.iter().find_map(|&end| self.vars[end].shape.tree),
            shape: self.vars[layout.ends[0]].shape.shape,
        };
        let base = self.model.base(&layout.ends);
        let is_index = |var: VarId| matches!(self.model.vars[var].kind, Kind::Index);
        match layout.ends {
            // Each value of the index is joined to its parent. The root is the one left out.
            [index, parent] | [parent, index] if is_index(index) => {
                let starts_at_first_vertex = self.eval(&self.model.vars[index].low)? == base;
                let root = if starts_at_first_vertex { End::High } else { End::Low };
                let parents = request.draw_parents(root, &mut self.random);
                self.predraw_vertices(parent, base, parents);
            }
            ends => {
                let edges = request.draw_edges(self.strategy, &mut self.random);
                let edges = edges.ok_or(DeadEnd::no_value(ends[0]))?;
                for (side, var) in ends.into_iter().enumerate() {
                    let vertex = |edge: [usize; 2]| base + edge[side] as i128;
                    self.predraw(var, edges.iter().map(|edge| edge.map(vertex)).collect());
                }
            }
        }
        Ok(())
    }

    fn predraw_distinct(&mut self, var: VarId, count: &Expr) -> Step {
        let draw = &self.plan.draws[var];
        let count = self.eval_count(count)?;
        let bounds = Span::new(self.eval(&draw.low)?, self.eval(&draw.high)?);
        let range = range_of_distinct(bounds, count, draw.lean, self.vars[var].shape.shape);
        let values = self.random.distinct(count, range.values());
        let values = values.map_err(|_| DeadEnd::no_value(var))?;
        self.predraw(var, values.into_iter().map(Some).collect());
        Ok(())
    }

    fn predraw_sorted(&mut self, var: VarId, sequence: &Sequence, count: usize, order: Order) {
        if self.model.vars[var].pattern().is_some() {
            return;
        }
        match self.plan.draws[var].drawn {
            // The two ends of an edge must stay together.
            Drawn::AsEdgeEnds => return,
            // The values are there already.
            Drawn::AsDistinctList => {}
            Drawn::OneByOne => {
                let bounds = self.bounds_over_all_turns(var, sequence);
                let shape = self.vars[var].shape;
                let values = (0..count).map(|_| Some(shape.draw(&mut self.random, bounds)));
                let values = values.collect();
                self.predraw(var, values);
            }
        }
        let predrawn = &mut self.vars[var].predrawn;
        let next = self.state.cells[var].end.saturating_sub(predrawn.from);
        if let Some(values) = predrawn.values.get_mut(next..next + count) {
            order.sort(values);
        }
    }

    pub(super) fn bounds_over_all_turns(&mut self, var: VarId, sequence: &Sequence) -> Span {
        let given = Given::before(sequence.vars.start);
        self.plan.forecast(Expr::Var(var)).span(&mut self.state, &mut self.scratch_spans, given)
    }

    /// Fails if the value just drawn completes a tuple that has come before.
    #[inline]
    pub(super) fn check_unique(&mut self, var: VarId) -> Step {
        for (number, tuple) in self.plan.draws[var].unique_tuples.iter().enumerate() {
            let hash = self.hash_of_tuple(tuple, self.state.list(var).len() - 1);
            let used = &mut self.vars[var].used_tuples[number];
            if !used.insert(hash) {
                return Err(DeadEnd::repeat(var, used.len()));
            }
        }
        Ok(())
    }

    /// Hashes the item at `place` of each array in a tuple, and the current value of all else.
    fn hash_of_tuple(&self, tuple: &[VarId], place: usize) -> u64 {
        let mut hasher = DefaultHasher::new();
        for &part in tuple {
            let column = &self.state.columns[part];
            let cell = self.state.cells[part];
            let is_array = self.model.vars[part].array.is_some();
            let at = if is_array { cell.start + place } else { cell.at };
            if at < column.len() {
                column.get(at).hash(&mut hasher);
                column.text(at).hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}

/// The part of the bounds that `count` distinct values are drawn from. They cannot be equal, so a
/// shape that wants them alike gets them close together.
fn range_of_distinct(bounds: Span, count: usize, lean: Option<End>, shape: Shape) -> Span {
    let Span { low, high } = bounds;
    let least_width = count as i128 - 1;
    let end = match shape {
        Shape::Free(shape) => lean.or(shape.end()),
        _ => lean,
    };
    match end {
        Some(End::Low) => Span::new(low, high.min(low.saturating_add(least_width))),
        Some(End::High) => Span::new(low.max(high.saturating_sub(least_width)), high),
        None if matches!(shape, Shape::Small | Shape::Few | Shape::Equal) => {
            // The bounds may be empty, which `nearest_to` does not allow.
            let nearest_to_zero = low.max(high.min(0));
            bounds.around(nearest_to_zero, 2 * least_width + 1)
        }
        None => bounds,
    }
}
