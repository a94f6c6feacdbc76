//! Guessing which fields are bounded by others.
//!
//! Too narrow a spec makes weak inputs, and too wide a one makes invalid inputs, which mislead. So a
//! relation that holds is kept, unless it would often hold by chance.

use super::draft::{Draft, Field, Relation, Role};
use super::guesser::Guesser;
use super::layout::Count;
use super::names;

/// Values that stay under a field by more than this factor are not taken to be bounded by it.
const MOST_SLACK: i128 = 10;
/// With fewer values, an order says nothing.
const FEWEST_FOR_AN_ORDER: usize = 3;

pub(super) fn guess(guesser: &mut Guesser) {
    let fields = 0..guesser.draft.fields.len();
    // These come first, since a length is seldom bounded by the number before it.
    for field in fields.clone() {
        if guesser.draft.fields[field].is_text {
            guess_length(guesser, field);
        }
    }
    for field in fields {
        if guesser.draft.fields[field].is_integer() && !guess_parents(guesser, field) {
            guess_upper_bound(guesser, field);
            guess_lower_bound(guesser, field);
            guess_symmetry(guesser, field);
        }
    }
    names::give(&mut guesser.draft.fields, &guesser.draft.layout);
}

/// The integers that have one value wherever a field is read.
fn scope(draft: &Draft, field: usize) -> Vec<usize> {
    let place = &draft.fields[field].place;
    let of_earlier_lines = draft.layout.scope(place.step).into_iter().map(|it| draft.index_of(it));
    let is_in_the_line = |&other: &usize| {
        let other = &draft.fields[other].place;
        other.step == place.step && other.tag == place.tag
    };
    let all = of_earlier_lines.chain((0..field).filter(is_in_the_line));
    all.filter(|&other| draft.fields[other].is_integer()).collect()
}

fn guess_length(guesser: &mut Guesser, field: usize) {
    let draft = &guesser.draft;
    if draft.fields[field].range_seen().high == 1 {
        return;
    }
    // In a square grid, the width is the number that counts nothing else.
    let mut lengths = scope(draft, field);
    lengths.sort_by_key(|&length| draft.is_count(length));
    for to in lengths {
        if guesser.attempt(|draft| draft.fields[field].at_most = Some(Relation { to, offset: 0 })) {
            return;
        }
    }
}

fn guess_parents(guesser: &mut Guesser, field: usize) -> bool {
    let own = &guesser.draft.fields[field];
    own.place.role == Role::Array
        && own.seen.tokens >= FEWEST_FOR_AN_ORDER
        && matches!(guesser.draft.length_of(field), Some(Count::Plus(_, -1)))
        && guesser.attempt(|draft| draft.fields[field].is_parent = true)
}

fn guess_upper_bound(guesser: &mut Guesser, field: usize) {
    let draft = &guesser.draft;
    let seen = draft.fields[field].range_seen();
    let is_ample = guesser.is_ample();
    let bounded_by = |to, offset| {
        move |draft: &mut Draft| {
            draft.fields[field].at_most = Some(Relation { to, offset });
            // Samples cannot show that it has a lower limit of its own as well.
            if !is_ample {
                draft.fields[field].bounds.high = draft.fields[to].bounds.high;
            }
        }
    };
    let may_be_bound = |&to: &usize| {
        let is_needless = draft.fields[field].bounds.high <= draft.fields[to].bounds.low;
        !is_needless && (is_ample || is_often_bounded_by(draft, field, to))
    };
    let mut bounds = scope(draft, field).into_iter().filter(may_be_bound).collect::<Vec<_>>();
    bounds.retain(|&to| guesser.would_hold(bounded_by(to, 0)));
    if is_ample {
        // Of `k <= s <= n`, it is `k <= s` that says most.
        bounds.sort_by_key(|&to| draft.fields[to].range_seen().high);
    } else if bounds.iter().any(|&to| is_usual_for_rows(draft, field, to)) {
        bounds.retain(|&to| is_usual_for_rows(draft, field, to));
    }

    let is_reached = |&&to: &&usize| !guesser.would_hold(bounded_by(to, -1));
    let is_near = |&&to: &&usize| seen.high * MOST_SLACK > draft.fields[to].range_seen().high;
    // Counted from 0, values reach only one below it. In samples, they also do so by chance.
    let may_be_below = seen.low == 0 || is_ample;
    let is_below = |&to: &usize| may_be_below && !guesser.would_hold(bounded_by(to, -2));
    let tight = bounds.iter().find(|to| is_reached(to) || is_below(to));
    let Some(&to) = tight.or_else(|| bounds.iter().find(is_near)) else { return };
    if !(may_be_below && guesser.attempt(bounded_by(to, -1))) {
        guesser.attempt(bounded_by(to, 0));
    }
}

/// In `n-1` rows the values are vertices. In other rows they seldom are the numbers of rows.
fn is_usual_for_rows(draft: &Draft, field: usize, bound: usize) -> bool {
    match draft.length_of(field) {
        _ if draft.fields[field].place.role == Role::Array => true,
        Some(Count::Plus(vertices, -1)) => bound == draft.index_of(vertices),
        Some(Count::Plus(rows, _)) => bound != draft.index_of(rows),
        _ => true,
    }
}

/// Whether problems have such a bound so often that a few samples are reason enough.
fn is_often_bounded_by(draft: &Draft, field: usize, bound: usize) -> bool {
    if bound == 0 && draft.layout.counts_tests() {
        return false;
    }
    let [own_step, bounds_step] = [field, bound].map(|it| draft.fields[it].place.step);
    let is_a_head = draft.repeat_around(field) == draft.repeat_around(bound);
    if is_a_size(draft, field) {
        // It is the length of a row that starts with it.
        !is_a_head && draft.layout.steps[own_step].count().is_some()
    } else if is_a_head && draft.fields[field].place.role != Role::Array {
        is_a_size(draft, bound)
    } else {
        own_step != bounds_step
    }
}

/// Whether a field counts rows or items, or is the length of a string.
fn is_a_size(draft: &Draft, field: usize) -> bool {
    let has_that_length =
        |text: &Field| text.is_text && text.at_most.is_some_and(|it| it.to == field);
    draft.is_count(field) || draft.fields.iter().any(has_that_length)
}

fn guess_symmetry(guesser: &mut Guesser, field: usize) {
    let own = &guesser.draft.fields[field];
    if own.at_most.is_some() && own.at_least.is_none() && own.range_seen().low < -1 {
        guesser.attempt(|draft| draft.fields[field].is_symmetric = true);
    }
}

fn guess_lower_bound(guesser: &mut Guesser, field: usize) {
    let draft = &guesser.draft;
    let Some(to) = draft.left_neighbour(field) else { return };
    let [own, left] = [field, to].map(|it| &draft.fields[it]);
    let bound_of = |relation: Option<Relation>| relation.map(|it| it.to);
    let has_support = own.at_most.is_some() || own.seen.tokens >= 2 * FEWEST_FOR_AN_ORDER;
    let are_alike =
        bound_of(own.at_most) == bound_of(left.at_most) && has_support && !draft.is_count(field);
    let is_needless = left.bounds.high <= own.bounds.low;
    if is_needless || own.seen.tokens < FEWEST_FOR_AN_ORDER || !(are_alike || guesser.is_ample()) {
        return;
    }
    let offsets: &[i128] = if guesser.is_ample() { &[1, 0] } else { &[0] };
    for &offset in offsets {
        if guesser.attempt(|draft| draft.fields[field].at_least = Some(Relation { to, offset })) {
            return;
        }
    }
}
