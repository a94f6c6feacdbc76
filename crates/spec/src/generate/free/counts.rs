//! Choosing the counts, so that an input has about the size that was asked for.

use jurykit_generators::Random;

use super::style::{Counts, Style};
use crate::bounds::{Given, Probe, Span, first_fit};
use crate::generate::frozen::CountRequest;
use crate::model::{FreeShape, Shape};

/// A turn that fails more often than this may be too small to be valid: distinct strings can need
/// more room than the size leaves them. Its counts then grow with its failures.
pub(super) const FAILURES_BEFORE_IGNORING_SIZE: usize = 3;

/// From this size on, a case is asked for to strain a program, and must not come out tiny.
const LARGE_SIZE: u64 = 50_000;

/// Counts that suit the room that is left in a turn.
struct Candidates {
    /// The greatest that fits.
    largest: i128,
    /// The greatest that leaves half of the room to the later counts.
    half: i128,
    /// The least with which the later counts can still fill half of the room.
    least_filling: i128,
    /// One that lets a later count be as large.
    square_root: i128,
}

pub(super) fn choose_count(style: Style, mut request: CountRequest, random: &mut Random) -> i128 {
    let Span { low, high } = request.bounds;
    if request.failures > FAILURES_BEFORE_IGNORING_SIZE {
        let most = high.min(low.saturating_add(request.failures as i128));
        return random.log_uniform(low..=most);
    }
    if style.counts == Counts::Least || low == high {
        return low;
    }
    if let Some(edges) = edges_near_a_tree(style, &mut request, random) {
        return request.bounds.nearest_to(edges);
    }
    let candidates = candidates(&mut request);
    match style.counts {
        Counts::Varied => any_candidate(&candidates, &request, random),
        Counts::Least => low,
        Counts::FirstTakesAll => candidates.largest,
        Counts::Corner => {
            let room = room_left(&request);
            corner_within(&mut request, room)
        }
        // To pick all n of n things, as `k: 1..n` may, tends to leave nothing to solve.
        Counts::Large if is_part_of_another_count(&request) && !is_at_a_bound(style) => {
            random.int(low..=candidates.largest)
        }
        // The last count takes whatever is left.
        _ if !request.sizing.has_later_count => candidates.largest,
        _ if request.sizing.counts_test_cases => low,
        Counts::LastTakesAll => candidates.least_filling,
        Counts::Square => candidates.square_root,
        Counts::Large if candidates.half == high || random.chance(1, 2) => {
            candidates.half.max(candidates.least_filling)
        }
        Counts::Large => candidates.square_root,
    }
}

fn is_part_of_another_count(request: &CountRequest) -> bool {
    request.state.model.vars[request.var].high.as_var().is_some()
}

fn is_at_a_bound(style: Style) -> bool {
    matches!(style.shape, Some(Shape::Free(FreeShape::Least | FreeShape::Greatest)))
}

/// For a count of edges: as many as make a tree, or nearly, if this case is to have that.
fn edges_near_a_tree(
    style: Style,
    request: &mut CountRequest,
    random: &mut Random,
) -> Option<i128> {
    let tree = request.state.eval(request.sizing.edges_of_tree.as_ref()?).ok()?;
    // Further edges would hide the shape of the tree.
    if matches!(style.shape, Some(Shape::Tree(_))) {
        return Some(tree);
    }
    // Graphs with one cycle or two are a kind of their own, which random counts seldom give.
    if style.counts == Counts::Varied && random.chance(1, 5) {
        return Some(tree.saturating_add(random.int(-1..=2)));
    }
    None
}

fn any_candidate(candidates: &Candidates, request: &CountRequest, random: &mut Random) -> i128 {
    let Candidates { largest, least_filling, square_root, .. } = *candidates;
    match random.below(11) {
        0 if request.size_limit < LARGE_SIZE => random.log_uniform(request.bounds.low..=largest),
        0..=2 => largest,
        3..=4 => least_filling,
        5 => square_root,
        6..=7 => random.log_uniform(least_filling..=largest),
        _ => random.int(least_filling..=largest),
    }
}

fn candidates(request: &mut CountRequest) -> Candidates {
    let sizing = request.sizing;
    let room = room_left(request);
    let largest = largest_within(request, room);
    let half = if sizing.has_later_count { largest_within(request, room / 2) } else { largest };
    // The forecast does not see a rule that trades counts off, so there it cannot be trusted.
    let least_filling = if sizing.trades_off {
        request.bounds.low
    } else {
        least_reaching(request, (room + 1) / 2, largest)
    };
    let square_root = largest.max(0).isqrt().clamp(least_filling, largest);
    Candidates { largest, half, least_filling, square_root }
}

pub(super) fn room_left(request: &CountRequest) -> i128 {
    request.size_limit.saturating_sub(request.size).into()
}

/// The greatest count with which the rest of the turn is sure to fit in `room`, or else the least.
pub(super) fn corner_within(request: &mut CountRequest, room: i128) -> i128 {
    greatest_count_unless(request, |sizes| sizes.high > room)
}

/// The greatest count with which the rest of the turn can fit in `room`, or else the least count.
pub(super) fn largest_within(request: &mut CountRequest, room: i128) -> i128 {
    let high = request.bounds.high;
    if cost(request, high).low <= room {
        return high;
    }
    greatest_count_unless(request, |sizes| sizes.low > room)
}

/// The count before the first whose sizes are too large, or else the least count.
fn greatest_count_unless(request: &mut CountRequest, are_too_large: impl Fn(Span) -> bool) -> i128 {
    let Span { low, high } = request.bounds;
    let first_too_large = first_fit(low, high, |counts| are_too_large(cost(request, counts.high)));
    first_too_large.map_or(high, |count| low.max(count - 1))
}

/// The least count with which the rest of the turn can reach `size`, or else `largest`.
fn least_reaching(request: &mut CountRequest, size: i128, largest: i128) -> i128 {
    if cost(request, largest).high < size {
        return largest;
    }
    let low = request.bounds.low;
    first_fit(low, largest, |counts| cost(request, counts.high).high >= size).unwrap_or(largest)
}

/// The sizes that the rest of the turn may have with this count.
fn cost(request: &mut CountRequest, count: i128) -> Span {
    let given = Given::probing(Probe::new(request.var, Span::point(count)));
    request.sizing.cost.span(request.state, request.scratch, given)
}
