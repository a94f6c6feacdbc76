//! Finding the simplest layout that fits some examples.
//!
//! Each step has a cost, which is higher the more seldom problems have it. Layouts grow one step at a
//! time, the cheapest first, and one that fails on an example grows no further.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::example::Example;
use super::layout::{Count, Layout, Single, Step, Tags, Walk};

/// The search is given up after it has made this many layouts. Those take about 300 MB.
const MOST_LAYOUTS: usize = 1_000_000;
/// It is also given up after its walks have taken this many steps, which takes some ten seconds.
/// Only long examples come near that.
const MOST_WALKED_STEPS: usize = 600_000_000;
/// Where the numbers are small, the first lines can be read in countless ways. So of the layouts
/// that come to the same lines of the examples, at the same depth, only the cheapest few go on.
const MOST_AT_ONE_PLACE: usize = 30;
/// A layout that costs at most this much more than the best one is worth a mention.
const RIVALS_MARGIN: u32 = 1;
const MOST_NESTED_REPEATS: usize = 3;
/// A longer line is an array.
const MOST_SINGLES: usize = 8;
const MOST_SINGLES_BEFORE_AN_ARRAY: usize = 4;
const ONE_WORD: Step = Step::Line { singles: 1, array: None };

// The costs of steps, besides one for each single and those of their counts.
const LINE: u32 = 2;
const ARRAY: u32 = 2;
const REPEAT: u32 = 2;
const TAGGED_LINE: u32 = 10;
/// For a repeat of several steps, unless its count has a line to itself as that of tests does.
const LONG_BODY: u32 = 4;
/// `2`, `1 2`, `3 4` is two pairs more often than it is a square.
const SQUARE: u32 = 2;
/// No other lines stand between the rows of a square. `2`, `5 2`, `abbac`, `4 1`, `zzyx` is two tests.
const BROKEN_SQUARE: u32 = 6;
/// The count of rows comes before that of columns.
const TRANSPOSED: u32 = 3;
/// The numbers in a first line tend to count what follows.
const UNUSED_HEAD: u32 = 3;
/// For any other step where the edges of a tree lie ahead.
const CUTS_A_TREE: u32 = 4;
const EDGES_OF_A_SAMPLE: RangeInclusive<usize> = 3..=30;

fn cost_of_count(count: Count) -> u32 {
    match count {
        Count::Plus(_, 0) => 0,
        Count::Plus(_, -1) => 4,
        Count::Plus(..) | Count::TwicePlus(_, 0) => 5,
        Count::Sum(..) | Count::Product(..) => 6,
        Count::TwicePlus(..) => 10,
        Count::Fixed(..=4) => 11,
        Count::Fixed(_) => 12,
        Count::Unstated => 16,
    }
}

pub(super) struct Found {
    pub best: Layout,
    /// One that fits too, and is nearly as simple.
    pub rival: Option<Layout>,
}

/// The examples must be in rising order of size. The search runs on the first, and is made again with
/// each one that proves it wrong. So most are gone through only once.
pub(super) fn simplest(examples: &[Example]) -> Option<Found> {
    let mut witnesses = vec![examples.first()?];
    let mut budget = Budget { layouts: MOST_LAYOUTS, walked_steps: MOST_WALKED_STEPS };
    loop {
        let mut found = cheapest(&witnesses, &mut budget)?.into_iter().map(Layout::unrolled);
        let best = found.next()?;
        if best.fits(examples) {
            let rival = found.find(|rival| *rival != best && rival.fits(examples));
            return Some(Found { best, rival });
        }
        let refutes = |example: &&Example| !best.fits(witnesses.iter().copied().chain([*example]));
        match examples.iter().find(refutes) {
            Some(example) => witnesses.push(example),
            // Two of them disagree on a tag that no witness has.
            None => witnesses = examples.iter().collect(),
        }
    }
}

/// What the search may still spend.
struct Budget {
    layouts: usize,
    walked_steps: usize,
}

/// How far a layout has led in each example.
struct Progress<'e> {
    walks: Vec<Walk<'e>>,
    tags: Tags<'e>,
}

impl<'e> Progress<'e> {
    /// Follows the steps that `layout` adds, and counts them in `work`. `None` if they do not fit.
    fn go_on(&self, layout: &Layout, work: &mut usize) -> Option<Progress<'e>> {
        let mut tags = self.tags.clone();
        let mut walks = Vec::new();
        for walk in &self.walks {
            walks.push(walk.clone().go_on(layout, &mut tags, |_, _| *work += 1)?);
        }
        Some(Progress { walks, tags })
    }
}

/// A layout that waits for its turn.
enum Waiting<'e> {
    /// With the progress before its last step, so that a long example is not read anew each time.
    ToGrow(Layout, Rc<Progress<'e>>),
    Whole(Layout),
}

/// The best layout, and its rivals.
fn cheapest(examples: &[&Example], budget: &mut Budget) -> Option<Vec<Layout>> {
    let walks = examples.iter().map(|example| Walk::at_start(example)).collect();
    let start = Rc::new(Progress { walks, tags: Tags::default() });
    // Of two that cost the same, the one that was made first comes first.
    let mut queue = BTreeMap::from([((0, 0), Waiting::ToGrow(Layout::default(), start))]);
    let mut numbers = 1..;
    let mut arrivals = BTreeMap::new();
    let mut found = Vec::new();
    let mut most_cost = u32::MAX;
    while let Some(((cost, _), waiting)) = queue.pop_first()
        && cost <= most_cost
    {
        let (layout, before) = match waiting {
            Waiting::ToGrow(layout, before) => (layout, before),
            Waiting::Whole(layout) => {
                most_cost = most_cost.min(cost + RIVALS_MARGIN);
                found.push(layout);
                continue;
            }
        };
        let mut work = 0;
        let progress = before.go_on(&layout, &mut work);
        budget.walked_steps = budget.walked_steps.checked_sub(work)?;
        let Some(progress) = progress.map(Rc::new) else { continue };
        let walks = &progress.walks;

        let depth = layout.repeats_around(layout.steps.len()).len();
        let lines: Vec<usize> = walks.iter().map(|walk| walk.line).collect();
        let arrived = arrivals.entry((depth, lines)).or_insert(0);
        *arrived += 1;
        if *arrived > MOST_AT_ONE_PLACE {
            continue;
        }
        if depth == 0 && walks.iter().all(Walk::is_at_end) {
            let cost = cost + cost_of_whole(&layout, walks);
            queue.insert((cost, numbers.next()?), Waiting::Whole(layout));
            continue;
        }
        for (step, own_cost) in next_steps(&layout, walks) {
            budget.layouts = budget.layouts.checked_sub(1)?;
            let cost = cost + own_cost;
            let steps = [&layout.steps[..], &[step]].concat();
            queue.insert(
                (cost, numbers.next()?),
                Waiting::ToGrow(Layout { steps }, progress.clone()),
            );
        }
    }
    Some(found)
}

/// The steps that might come next, with their costs, going by one example that has a line left.
fn next_steps(layout: &Layout, walks: &[Walk]) -> Vec<(Step, u32)> {
    let next = layout.steps.len();
    let depth = layout.repeats_around(next).len();
    let starts_a_repeat = matches!(layout.steps.last(), Some(Step::Repeat(_)));
    let mut steps = Vec::new();
    if depth > 0 && !starts_a_repeat {
        steps.push(Step::End);
    }
    let Some(mut walk) = walks.iter().find(|walk| !walk.is_lost && !walk.is_at_end()).cloned()
    else {
        return steps.into_iter().map(|step| (step, 0)).collect();
    };
    let scope = layout.scope(next);
    steps.extend(lines(&mut walk, next, &scope));
    if starts_a_repeat {
        steps.push(Step::Tagged);
    }
    if depth < MOST_NESTED_REPEATS {
        steps.extend(counted_repeats(&walk, &scope));
    }
    if depth == 0 {
        let lines_left = walk.example.line_count() - walk.line;
        steps.extend([Count::Fixed(lines_left), Count::Unstated].map(Step::Repeat));
    }

    let tree = if starts_a_repeat { None } else { TreeAhead::find(&walk, &scope) };
    let cost = |step| match &tree {
        Some(tree) => tree.cost_of_step(layout, &walk, step),
        None => cost_of_step(layout, step),
    };
    steps.into_iter().map(|step| (step, cost(step))).collect()
}

/// The repeats that values in scope could count, and that the rest of the example has room for.
fn counted_repeats(walk: &Walk, scope: &[Single]) -> Vec<Step> {
    let room = walk.example.room_from(walk.line);
    let has_room = |&count: &Count| walk.value(count).is_some_and(|turns| turns <= room);
    let mut turns = counts(scope);
    // Two repeats fit wherever one of `n+m` turns does, and each gets bounds of its own.
    turns.retain(|count| !matches!(count, Count::Sum(..)));
    turns.into_iter().filter(has_room).map(Step::Repeat).collect()
}

/// The next lines are the edges of a tree, so a repeat that reads just those is preferred.
struct TreeAhead {
    edges: usize,
    /// Whether the input gives the number of edges, as well as the number of vertices.
    is_stated: bool,
}

impl TreeAhead {
    fn find(walk: &Walk, scope: &[Single]) -> Option<Self> {
        let mut sizes = scope.iter().filter_map(|&single| walk.value(Count::Plus(single, -1)));
        let edges = sizes.find(|&edges| is_a_tree_ahead(walk, edges))?;
        let is_stated = scope.iter().any(|&it| walk.value(Count::Plus(it, 0)) == Some(edges));
        Some(Self { edges, is_stated })
    }

    fn cost_of_step(&self, layout: &Layout, walk: &Walk, step: Step) -> u32 {
        match step {
            Step::End => 0,
            Step::Repeat(count @ Count::Plus(..)) if walk.value(count) == Some(self.edges) => {
                let discount = if self.is_stated { 0 } else { cost_of_count(count) };
                cost_of_step(layout, step) - discount
            }
            _ => cost_of_step(layout, step) + CUTS_A_TREE,
        }
    }
}

/// Whether the next lines start with the edges of a small tree, which they seldom do by chance.
fn is_a_tree_ahead(walk: &Walk, edges: usize) -> bool {
    if !EDGES_OF_A_SAMPLE.contains(&edges) {
        return false;
    }
    // The vertices may count from 0 or from 1.
    let mut parts: Vec<usize> = (0..=edges + 1).collect();
    for line in walk.line..walk.line + edges {
        let part_of = |token: &str| parts.get(token.parse::<usize>().ok()?).copied();
        let ends: Vec<Option<usize>> = walk.example.tokens(line).map(part_of).collect();
        match ends[..] {
            [Some(one), Some(other)] | [Some(one), Some(other), _] if one != other => {
                parts.iter_mut().filter(|part| **part == one).for_each(|part| *part = other);
            }
            _ => return false,
        }
    }
    let are_joined = |vertices: &[usize]| vertices.iter().all(|&part| part == vertices[0]);
    are_joined(&parts[1..]) || are_joined(&parts[..=edges])
}

/// The ways to read the next line of a walk.
fn lines(walk: &mut Walk, step: usize, scope: &[Single]) -> Vec<Step> {
    let width = walk.example.tokens(walk.line).count();
    walk.begin_line(step);
    let mut lines = Vec::new();
    if width <= MOST_SINGLES {
        lines.push(Step::Line { singles: width, array: None });
    }
    for singles in 0..=width.min(MOST_SINGLES_BEFORE_AN_ARRAY) {
        let own = (0..singles).map(|place| Single { step, place });
        let scope: Vec<Single> = scope.iter().copied().chain(own).collect();
        let fitting =
            counts(&scope).into_iter().filter(|&it| walk.value(it) == Some(width - singles));
        lines.extend(fitting.map(|count| Step::Line { singles, array: Some(count) }));
    }
    let unexplained = [Count::Fixed(width), Count::Unstated];
    lines.extend(unexplained.map(|count| Step::Line { singles: 0, array: Some(count) }));
    lines
}

fn counts(scope: &[Single]) -> Vec<Count> {
    let mut counts = Vec::new();
    for (index, &single) in scope.iter().enumerate() {
        counts.extend([0, -1, 1].map(|offset| Count::Plus(single, offset)));
        counts.extend([0, -1, -2].map(|offset| Count::TwicePlus(single, offset)));
        for &later in scope[index + 1..].iter().filter(|later| later.step == single.step) {
            counts.extend([Count::Sum(single, later), Count::Product(single, later)]);
        }
    }
    counts
}

fn cost_of_step(layout: &Layout, step: Step) -> u32 {
    let own = match step {
        Step::Line { singles, array: None } => LINE + singles as u32,
        Step::Line { singles, array: Some(count) } => {
            LINE + singles as u32 + ARRAY + cost_of_count(count)
        }
        Step::Tagged => TAGGED_LINE,
        Step::Repeat(count) => REPEAT + cost_of_count(count),
        Step::End => return 0,
    };
    let next = layout.steps.len();
    let Some(&repeat) = layout.repeats_around(next).last() else { return own };
    let Some(Count::Plus(rows, _)) = layout.steps[repeat].count() else { return own };
    let is_first_in_body = next == repeat + 1;
    let count_has_its_own_line = layout.steps[rows.step].singles() == 1;
    own + match step.count() {
        _ if !is_first_in_body && !count_has_its_own_line => LONG_BODY,
        Some(Count::Plus(columns, _)) if columns == rows => SQUARE,
        Some(Count::Plus(columns, _))
            if columns.step == rows.step && columns.place < rows.place =>
        {
            TRANSPOSED
        }
        _ => 0,
    }
}

/// What only the whole of a layout shows.
fn cost_of_whole(layout: &Layout, walks: &[Walk]) -> u32 {
    let steps = &layout.steps;
    let is_a_length = |single: Single| {
        let has_a_word_after_it = steps.get(single.step + 1) == Some(&ONE_WORD);
        has_a_word_after_it && walks.iter().all(|walk| walk.is_length_of_next_word(single))
    };
    let is_unused = |single| !layout.is_count(single) && !is_a_length(single);
    let mut cost = 0;
    for (step, kind) in steps.iter().enumerate() {
        let starts_a_block = step == 0 || matches!(steps[step - 1], Step::Repeat(_));
        let ends_a_block = matches!(steps.get(step + 1), None | Some(Step::End));
        if starts_a_block && !ends_a_block {
            let singles = (0..kind.singles()).map(|place| Single { step, place });
            cost += UNUSED_HEAD * singles.filter(|&single| is_unused(single)).count() as u32;
        }
        // A line that looks like the rows of a repeat comes before them more often than after.
        if let [row, Step::End, next, ..] = steps[step..] {
            cost += u32::from(row == next);
        }
        if let [Step::Repeat(rows), Step::Line { array: Some(columns), .. }, next, ..] =
            steps[step..]
            && rows == columns
            && next != Step::End
        {
            cost += BROKEN_SQUARE;
        }
        // Where `n` and `m` are equal, it is `m` that counts the edges.
        if let [Step::Repeat(Count::Plus(rows, 0)), Step::Line { singles: 2.., .. }, ..] =
            steps[step..]
        {
            let later = Single { place: rows.place + 1, ..rows };
            cost += u32::from(later.place < steps[rows.step].singles() && is_unused(later));
        }
    }
    cost
}
