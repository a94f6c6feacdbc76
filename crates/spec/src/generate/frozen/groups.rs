//! Meeting a rule on how often each value comes, such as `sum(1 by a) == 2`, by drawing the list
//! again. Over both ends of a graph's edges, that is a rule on degrees.

use std::collections::{HashMap, HashSet};

use jurykit_generators::{Edge, Random};

use super::graph::oriented;
use crate::bounds::{Layout, Plan, Span};
use crate::model::{Expr, Formula, Model, Op, Term, Text, VarId};
use crate::values::State;

/// For each edge, since the last vertices with room may be neighbours already.
const TRIES_FOR_AN_EDGE: usize = 20;
const TRIES_FOR_A_VALUE: usize = 100;

/// If a variable is `sum(1 by …)`, the list whose values it counts.
pub(super) fn counted_list(model: &Model, var: VarId) -> Option<VarId> {
    let Formula::By { op: Op::Add, values, keys } = &model.derivation_of(var)?.formula else {
        return None;
    };
    let Formula::Map { item, .. } = &model.derivation_of(*values)?.formula else { return None };
    (*item == Term::Number(Expr::Const(1)) && keys.len() == 1).then_some(keys[0])
}

/// Draws a list so that each value comes as many times as one of the rising `sizes`.
pub(super) fn redraw(
    state: &mut State,
    plan: &Plan,
    list: VarId,
    sizes: &[usize],
    random: &mut Random,
) -> Option<()> {
    match state.model.derivation_of(list).map(|derivation| &derivation.formula) {
        None if state.model.vars[list].is_text() => None,
        None => match state.model.vars[list].array.as_ref().and_then(|items| items.index) {
            Some(index) => spread_values(state, list, index, *sizes.last()?, random),
            None => redraw_values(state, plan, list, sizes, random),
        },
        Some(&Formula::Chars(strings)) => redraw_letters(state, strings, sizes, random),
        Some(Formula::Join(ends)) if !state.model.any_is_derived(ends) => {
            redraw_edges(state, plan, ends[..].try_into().ok()?, *sizes.last()?, random)
        }
        _ => None,
    }
}

/// For an array whose bounds depend on its index, such as a tree's parents: a value that has come
/// `most` times is drawn again.
fn spread_values(
    state: &mut State,
    list: VarId,
    index: VarId,
    most: usize,
    random: &mut Random,
) -> Option<()> {
    let field = &state.model.vars[list];
    let mut numbers = state.numbers(list);
    let mut times: HashMap<i128, usize> = HashMap::new();
    for (number, at) in numbers.iter_mut().zip(state.list(index)) {
        state.select(index, at);
        let low = state.eval(&field.low).ok()?;
        let high = state.eval(&field.high).ok().filter(|&high| low <= high)?;
        let others = (0..TRIES_FOR_A_VALUE).map(|_| random.int(low..=high));
        let has_room = |value: &i128| times.get(value).is_none_or(|&times| times < most);
        *number = [*number].into_iter().chain(others).find(has_room)?;
        *times.entry(*number).or_default() += 1;
    }
    state.replace_all(list, numbers);
    Some(())
}

fn redraw_values(
    state: &mut State,
    plan: &Plan,
    list: VarId,
    sizes: &[usize],
    random: &mut Random,
) -> Option<()> {
    let bounds = plan.bounds_of_list(state, list);
    let numbers = in_groups(state.list(list).len(), bounds, sizes, random)?;
    state.replace_all(list, numbers);
    Some(())
}

/// The strings keep their lengths. Any that no longer matches its pattern is found on reading back.
fn redraw_letters(
    state: &mut State,
    strings: VarId,
    sizes: &[usize],
    random: &mut Random,
) -> Option<()> {
    // `chars` of a lone string goes by way of a copy.
    let strings = match state.model.derivation_of(strings).map(|it| &it.formula) {
        Some(&Formula::Single(Term::Text(Text::Var(original)))) => original,
        _ => strings,
    };
    let alphabet = state.model.vars[strings].pattern()?.alphabet();
    let length = state.numbers(strings).into_iter().sum::<i128>() as usize;
    let places = Span::new(0, alphabet.len() as i128 - 1);
    let mut letters = in_groups(length, places, sizes, random)?.into_iter();
    for at in state.list(strings) {
        for letter in state.column(strings).text_mut(at) {
            *letter = alphabet[letters.next()? as usize];
        }
    }
    state.forget(strings);
    Some(())
}

/// Numbers in any order, each of which comes as many times as one of the rising `sizes`.
fn in_groups(
    count: usize,
    bounds: Span,
    sizes: &[usize],
    random: &mut Random,
) -> Option<Vec<i128>> {
    let different = usize::try_from(bounds.high.saturating_sub(bounds.low))
        .map_or(usize::MAX, |it| it.saturating_add(1));
    let mut left = count;
    let mut groups = Vec::new();
    while left > 0 {
        // It must be large enough for the values to last, and leave room for a last group.
        let least =
            left.div_ceil(different.checked_sub(groups.len()).filter(|&values| values > 0)?);
        let first = sizes.partition_point(|&size| size < least);
        let end = sizes.partition_point(|&size| size + sizes[0] <= left);
        let size = if first < end { sizes[random.log_uniform(first..=end - 1)] } else { left };
        groups.push(size);
        left -= size;
    }
    let values = random.distinct(groups.len(), bounds.values()).ok()?;
    let repeated = |(value, size)| std::iter::repeat_n(value, size);
    let mut numbers: Vec<i128> = values.into_iter().zip(groups).flat_map(repeated).collect();
    random.shuffle(&mut numbers);
    Some(numbers)
}

/// The graph comes out simple and acyclic, and is connected if it has the edges for that.
fn redraw_edges(
    state: &mut State,
    plan: &Plan,
    ends: [VarId; 2],
    most_degree: usize,
    random: &mut Random,
) -> Option<()> {
    let [first, second] = ends.map(|end| plan.bounds_of_list(state, end));
    let labels = first.hull(second);
    let count = state.list(ends[0]).len();
    // Twice the edges are more vertices than any graph needs.
    let vertices =
        (labels.high.saturating_sub(labels.low) + 1).clamp(0, 2 * count as i128) as usize;
    let mut edges = graph_of_degree(vertices, count, most_degree, random)?;
    random.shuffle(&mut edges);
    let names =
        random.distinct(vertices, 0..=usize::try_from(labels.high - labels.low).ok()?).ok()?;

    let mut layouts = plan.sequences.iter().flat_map(|sequence| &sequence.layouts);
    let is_acyclic = layouts.any(|it| matches!(it, Layout::Graph(graph) if graph.is_acyclic));
    let order = plan.order_of(ends);
    let named = |(earlier, later): Edge| {
        let is_turned = !is_acyclic && random.chance(1, 2);
        let (from, to) = if is_turned { (later, earlier) } else { (earlier, later) };
        oriented((names[from], names[to]), order)
    };
    let edges: Vec<[usize; 2]> = edges.into_iter().map(named).collect();
    for (side, end) in ends.into_iter().enumerate() {
        state.replace_all(end, edges.iter().map(|edge| labels.low + edge[side] as i128));
    }
    Some(())
}

/// A forest, and then further edges. Each leads to a later vertex.
fn graph_of_degree(
    vertices: usize,
    count: usize,
    most_degree: usize,
    random: &mut Random,
) -> Option<Vec<Edge>> {
    let mut edges = Vec::new();
    let mut room = vec![most_degree; vertices];
    let mut with_room: Vec<usize> = Vec::new();
    let mut use_up = |with_room: &mut Vec<usize>, place: usize| {
        room[with_room[place]] -= 1;
        if room[with_room[place]] == 0 {
            with_room.swap_remove(place);
        }
    };
    for vertex in 0..vertices {
        let parent = with_room.len().checked_sub(1).map(|last| random.int(0..=last));
        with_room.push(vertex);
        if let Some(parent) = parent
            && edges.len() < count
        {
            edges.push((with_room[parent], vertex));
            let last = with_room.len() - 1;
            use_up(&mut with_room, last);
            use_up(&mut with_room, parent);
        }
    }
    let mut known: HashSet<Edge> = edges.iter().copied().collect();
    for _ in 0..TRIES_FOR_AN_EDGE * count {
        if edges.len() == count || with_room.len() < 2 {
            break;
        }
        let first = random.int(0..=with_room.len() - 1);
        let second = random.int(0..=with_room.len() - 1);
        let [a, b] = [first, second].map(|place| with_room[place]);
        if a != b && known.insert((a.min(b), a.max(b))) {
            edges.push((a.min(b), a.max(b)));
            // The later place comes first, since a removal moves the last vertex.
            use_up(&mut with_room, first.max(second));
            use_up(&mut with_room, first.min(second));
        }
    }
    (edges.len() == count).then_some(edges)
}
