//! Guessing rules on whole lists.

use super::draft::{Draft, Role};
use super::guesser::Guesser;
use super::layout::{Count, Step};
use super::rounding::written;

/// Fewer values are often in order by chance, or because a sample is kept plain.
const FEWEST_FOR_A_TRAIT: usize = 12;
const FEWEST_FOR_A_PERMUTATION: usize = 3;
/// One field in a hundred has this many values of one parity by chance.
const FEWEST_FOR_A_PARITY: usize = 8;
/// A grid has few letters. Among more, some are sure to come just once.
const MOST_LETTERS_OF_A_GRID: usize = 8;
/// A bound on a total is worth stating if it is this many times below what the parts allow.
const LEAST_GAIN_OF_A_TOTAL: i128 = 4;

pub(super) fn guess_structure(guesser: &mut Guesser) {
    for field in 0..guesser.draft.fields.len() {
        let own = &guesser.draft.fields[field];
        let is_plain =
            own.place.tag.is_empty() && own.place.role != Role::Unstated && !own.is_parent;
        // The length of a row is no vertex, and is in order only by chance.
        if !is_plain || !guesser.draft.is_list(field) || guesser.draft.is_count(field) {
            continue;
        }
        guess_traits(guesser, field);
        if guesser.draft.fields[field].is_text {
            guess_lone_letters(guesser, field);
            guess_distinct_rows(guesser, field);
        } else if let Some(left) = guesser.draft.left_neighbour(field) {
            guess_pair(guesser, [left, field]);
        } else {
            guess_no_fixed_point(guesser, field);
        }
    }
}

/// The step after which a field stands for its values in all the turns of its repeat.
fn end_of_repeat(guesser: &Guesser, field: usize) -> Option<usize> {
    guesser.draft.layout.end_of(guesser.draft.repeat_around(field)?)
}

fn guess_traits(guesser: &mut Guesser, field: usize) {
    let draft = &guesser.draft;
    let own = &draft.fields[field];
    let has_many = own.seen.tokens >= FEWEST_FOR_A_TRAIT;
    let fills_its_range = match (draft.length_of(field), own.at_most) {
        (Some(Count::Plus(length, 0)), Some(bound)) => {
            let starts_like_a_permutation = own.range_seen().low == 1 + bound.offset;
            draft.index_of(length) == bound.to && !own.is_text && starts_like_a_permutation
        }
        _ => false,
    };
    let may_be_distinct = (has_many && guesser.is_ample())
        || (fills_its_range && own.seen.tokens >= FEWEST_FOR_A_PERMUTATION);
    let varies = own.range_seen().value().is_none() || own.is_text;
    let mut attempt = |word| guesser.attempt(|draft| draft.fields[field].traits.push(word));
    // The only permutation in order is no input worth describing.
    let is_permutation = may_be_distinct && attempt("distinct") && fills_its_range;
    if has_many && varies && !is_permutation && !attempt("sorted") {
        attempt("reversed");
    }
}

/// For an array in which each of n things names one of them.
fn guess_no_fixed_point(guesser: &mut Guesser, field: usize) {
    let draft = &guesser.draft;
    let own = &draft.fields[field];
    let (Some(Count::Plus(length, 0)), Some(bound)) = (draft.length_of(field), own.at_most) else {
        return;
    };
    if guesser.is_ample() && own.place.role == Role::Array && draft.index_of(length) == bound.to {
        let itself = if bound.offset == 0 { "i" } else { "i-1" };
        let rule =
            format!("all(i in 1..{}, {}[i] != {itself})", draft.fields[bound.to].name, own.name);
        guesser.attempt_rule(own.place.step, &rule);
    }
}

fn guess_pair(guesser: &mut Guesser, ends: [usize; 2]) {
    let Some(end) = end_of_repeat(guesser, ends[1]) else { return };
    let draft = &guesser.draft;
    let [first, second] = ends.map(|it| &draft.fields[it]);
    let is_start_of_line = first.place.role == Role::Single(0);
    let is_ordered = second.at_least.is_some();
    let pair = format!("{}, {}", first.name, second.name);
    let differ = format!("{} != {}", first.name, second.name);
    if is_ordered && guesser.is_ample() {
        let rule = (end, format!("disjoint({pair})"));
        let as_intervals = |draft: &mut Draft| {
            draft.rules.push(rule.clone());
            ends.iter()
                .for_each(|&end| draft.fields[end].traits.retain(|&word| word != "distinct"));
        };
        if guesser.attempt(as_intervals) {
            return;
        }
    }
    let draft = &guesser.draft;
    let [first, second] = ends.map(|it| &draft.fields[it]);
    let vertices = match [first.at_most, second.at_most] {
        [Some(one), Some(other)] if one.to == other.to && is_start_of_line => one.to,
        _ => {
            return guess_distinct_rows(guesser, ends[1]);
        }
    };
    // Pairs in order, over the places of a list, are more often ranges than edges.
    let may_be_ranges = is_ordered && draft.is_count(vertices) && !guesser.is_ample();
    let graph = format!("({}, {pair})", draft.fields[vertices].name);
    let is_like_a_tree = matches!(draft.length_of(ends[1]), Some(Count::Plus(_, -1)));
    // Edges are in order only because a generator kept them in a set.
    guesser.draft.fields[ends[0]].traits.retain(|&word| word != "sorted");
    if (is_like_a_tree && guesser.attempt_rule(end, &format!("tree{graph}"))) || may_be_ranges {
        return;
    }
    if !guesser.attempt_rule(end, &format!("simple{graph}")) && !is_ordered {
        guesser.attempt_rule(end, &differ);
    }
    guesser.attempt_rule(end, &format!("connected{graph}"));
    if guesser.is_ample() && !is_ordered {
        guesser.attempt_rule(end, &format!("dag{graph}"));
    }
}

/// For rows that start with two values, such as the places of points or the faces of cards.
fn guess_distinct_rows(guesser: &mut Guesser, second: usize) {
    let fields = &guesser.draft.fields;
    let Role::Single(1) = fields[second].place.role else { return };
    let Some(end) = end_of_repeat(guesser, second) else { return };
    let [first, second] = [second - 1, second].map(|it| &fields[it]);
    if guesser.is_ample() && first.traits.is_empty() && second.traits.is_empty() {
        guesser.attempt_rule(end, &format!("distinct({}, {})", first.name, second.name));
    }
}

/// For a size that is always even or always odd, and for a board that has an even area.
pub(super) fn guess_parities(guesser: &mut Guesser) {
    let mut free = Vec::new();
    for field in 0..guesser.draft.fields.len() {
        let own = guesser.draft.fields[field].clone();
        // Tests have many round sizes, and those are all even.
        let is_varied = own.seen.values_not_round() >= FEWEST_FOR_A_PARITY;
        if !(is_varied && own.is_integer() && own.single().is_some()) {
            continue;
        }
        let mut attempt =
            |rest| guesser.attempt_rule(own.place.step, &format!("{} % 2 == {rest}", own.name));
        if !attempt(0) && !attempt(1) {
            free.push(own);
        }
    }
    if let [first, second, ..] = &free[..]
        && first.place.step == second.place.step
    {
        let rule = format!("{} * {} % 2 == 0", first.name, second.name);
        guesser.attempt_rule(first.place.step, &rule);
    }
}

/// The start and the goal of a grid.
fn guess_lone_letters(guesser: &mut Guesser, field: usize) {
    let Some(end) = end_of_repeat(guesser, field) else { return };
    let own = guesser.draft.fields[field].clone();
    // Strings that each come with their own length are separate tests, and no grid.
    let draft = &guesser.draft;
    let has_one_width = own
        .at_most
        .is_some_and(|width| draft.repeat_around(width.to) != draft.repeat_around(field));
    if !has_one_width || !(3..=MOST_LETTERS_OF_A_GRID).contains(&own.seen.letters.len()) {
        return;
    }
    for &letter in own.seen.letters.iter().filter(|letter| !b".#".contains(letter)) {
        guesser.attempt_rule(end, &format!("count({}, \"{}\") == 1", own.name, char::from(letter)));
    }
}

/// Bounds on the sum of a size over all tests or rows, and on the product of a table's sides.
pub(super) fn guess_totals(guesser: &mut Guesser) {
    for field in 0..guesser.draft.fields.len() {
        let draft = &guesser.draft;
        let own = &draft.fields[field];
        let (Some(end), Some(Count::Plus(turns, _))) =
            (end_of_repeat(guesser, field), draft.length_of(field))
        else {
            continue;
        };
        let turns = draft.index_of(turns);
        let repeat = draft.repeat_around(field).unwrap_or_default();
        let width = match (own.place.role, draft.layout.steps[repeat]) {
            (Role::Array, Step::Repeat(Count::Plus(rows, _))) => {
                Some([draft.index_of(rows), turns])
            }
            _ if own.is_text => own.at_most.map(|length| [turns, length.to]),
            _ => None,
        };
        let total = match width {
            Some(sides)
                if sides[0] != sides[1]
                    && draft.repeat_around(sides[0]) == draft.repeat_around(sides[1]) =>
            {
                let [rows, columns] = sides.map(|side| &draft.fields[side]);
                let after = rows.place.step.max(columns.place.step);
                Total { text: format!("{} * {}", rows.name, columns.name), after, parts: sides }
            }
            Some(_) => continue,
            None if own.is_text => {
                Total { text: format!("sum(len({}))", own.name), after: end, parts: [turns, field] }
            }
            None if draft.is_count(field) => {
                Total { text: format!("sum({})", own.name), after: end, parts: [turns, field] }
            }
            None => continue,
        };
        bound_total(guesser, &total);
    }
}

struct Total {
    text: String,
    /// The step after which it is known.
    after: usize,
    /// Two fields, the product of whose bounds it cannot pass.
    parts: [usize; 2],
}

/// Takes the least round number that holds, and that leaves each part its whole range.
fn bound_total(guesser: &mut Guesser, Total { text, after, parts }: &Total) {
    let [first, second] = parts.map(|part| guesser.draft.fields[part].bounds.high);
    let useful = first.saturating_mul(second) / LEAST_GAIN_OF_A_TOTAL;
    let round = (0..12).flat_map(|power| [1, 2, 3, 4, 5].map(|digit| digit * 10_i128.pow(power)));
    let least = first.max(second);
    let limits = [least].into_iter().chain(round.filter(|&limit| limit > least));
    for limit in limits.take_while(|&limit| limit <= useful) {
        if guesser.attempt_rule(*after, &format!("{text} <= {}", written(limit))) {
            return;
        }
    }
}
