//! Drawing ahead for the shapes that span a list. The values then give way to bounds and rules.

use std::collections::HashSet;

use super::dead_end::Step;
use super::generator::Generator;
use super::graph::oriented;
use super::list_shapes::{draw_list, letters_in_shape};
use super::maze::draw_maze;
use super::network::NetworkRequest;
use crate::bounds::Drawn;
use crate::model::{ListShape, NetworkShape, Sequence, Shape, VarId, Variant};

/// Only so many labels are told apart. A range that is wider has few edges to use them.
const MOST_LABELS: i128 = 1 << 62;

impl Generator<'_> {
    /// Called before the first of `count` turns of a sequence, once its layouts are drawn.
    #[inline]
    pub(super) fn prepare_whole_lists(&mut self, sequence: &Sequence, count: usize) -> Step {
        for var in sequence.vars.clone() {
            let shape = self.vars[var].shape.shape;
            if !shape.spans_a_list() || self.plan.draws[var].drawn == Drawn::AsEdgeEnds {
                continue;
            }
            if self.model.list_of(var).is_none_or(|list| list.id != sequence.id) {
                continue;
            }
            match shape {
                Shape::List(shape, variant) => self.predraw_list(var, shape, variant, count),
                Shape::Network(shape, variant) => self.predraw_pair(var, shape, variant, count),
                Shape::Maze(variant) => self.predraw_maze(var, variant, count)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn predraw_list(&mut self, var: VarId, shape: ListShape, variant: Variant, count: usize) {
        let Some(list) = self.model.list_of(var) else { return };
        let bounds = self.bounds_over_all_turns(var, list);
        if let Some(pattern) = self.model.vars[var].pattern() {
            // The shape of a longer string acts on its own letters.
            if pattern.is_one_letter() {
                let letters =
                    letters_in_shape(&pattern.alphabet(), shape, variant, count, &mut self.random);
                self.predraw(var, letters.into_iter().map(|letter| Some(letter.into())).collect());
            }
            return;
        }
        if bounds.low > bounds.high {
            return;
        }
        let mut values = draw_list(shape, variant, count, bounds, &mut self.random);
        let draw = &self.plan.draws[var];
        if let Some(order) = draw.order {
            order.sort(&mut values);
        }
        if draw.drawn == Drawn::AsDistinctList {
            let distinct: Vec<_> =
                self.vars[var].predrawn.values.iter().flatten().copied().collect();
            // A list that is distinct across an outer `repeat` has been drawn whole already.
            if distinct.len() != count {
                return;
            }
            values = made_distinct(values, distinct);
        }
        self.predraw(var, values.into_iter().map(Some).collect());
    }

    /// For two lists that no rule makes a graph.
    fn predraw_pair(&mut self, var: VarId, shape: NetworkShape, variant: Variant, count: usize) {
        let Some(ends) = self.model.pair_of(var) else { return };
        let Some(list) = self.model.list_of(var) else { return };
        if var != ends[0] {
            return;
        }
        let [first, second] = ends.map(|end| self.bounds_over_all_turns(end, list));
        let labels = first.hull(second);
        let vertices = labels.high.saturating_sub(labels.low).clamp(0, MOST_LABELS) as usize + 1;
        let request = NetworkRequest {
            shape,
            variant,
            vertices,
            edges: count,
            is_connected: false,
            is_acyclic: false,
        };
        let order = self.plan.order_of(ends);
        let edges = request.draw(&mut self.random);
        for (side, end) in ends.into_iter().enumerate() {
            if self.plan.draws[end].drawn == Drawn::OneByOne {
                let vertices = edges.iter().map(|&edge| oriented(edge, order)[side]);
                self.predraw_vertices(end, labels.low, vertices.collect());
            }
        }
    }

    /// The values are the letters of all the rows.
    fn predraw_maze(&mut self, var: VarId, variant: Variant, rows: usize) -> Step {
        let field = &self.model.vars[var];
        let (Some(pattern), Some(list)) = (field.pattern(), self.model.list_of(var)) else {
            return Ok(());
        };
        let Some(width) = self.bounds_over_all_turns(var, list).value() else { return Ok(()) };
        let width = self.checked_count(width)?;
        self.checked_count(rows as i128 * width as i128)?;
        let letters = pattern.alphabet();
        let usual = |sign: u8| letters.contains(&sign).then_some(sign);
        let open = usual(b'.').or(letters.first().copied());
        let wall = usual(b'#').or(letters.iter().copied().find(|&letter| Some(letter) != open));
        let cells = draw_maze(variant, rows, width, &mut self.random);
        let letter = |is_wall| if is_wall { wall } else { open }.map(i128::from);
        self.predraw(var, cells.into_iter().map(letter).collect());
        Ok(())
    }
}

/// `shaped` itself if it has no repeats, and otherwise `distinct` in its order.
fn made_distinct(shaped: Vec<i128>, mut distinct: Vec<i128>) -> Vec<i128> {
    if shaped.iter().collect::<HashSet<_>>().len() == shaped.len() {
        return shaped;
    }
    let mut places: Vec<usize> = (0..shaped.len()).collect();
    places.sort_by_key(|&place| shaped[place]);
    distinct.sort_unstable();
    let mut values = shaped;
    for (place, value) in places.into_iter().zip(distinct) {
        values[place] = value;
    }
    values
}
