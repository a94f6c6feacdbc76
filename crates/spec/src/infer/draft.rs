//! A spec while it is being guessed.

use std::collections::BTreeMap;

use super::example::Example;
use super::layout::{Count, Layout, Single, Step, Tags, Walk};
use super::rounding::Evidence;
use super::seen::Seen;
use crate::bounds::Span;

#[derive(Clone)]
pub(super) struct Draft {
    pub layout: Layout,
    /// In the order of the text.
    pub fields: Vec<Field>,
    /// Each stands after a step.
    pub rules: Vec<(usize, String)>,
}

/// Where a field stands. Places are in the order of the text.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub step: usize,
    /// Of a tagged line; otherwise empty.
    pub tag: String,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// The count that the step's lines do not state.
    Unstated,
    /// No value. An arm of just its tag has nothing else.
    Tag,
    Single(usize),
    Array,
}

/// An earlier field, by its index, and what is added to it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Relation {
    pub to: usize,
    pub offset: i128,
}

#[derive(Clone)]
pub(super) struct Field {
    pub place: Place,
    pub name: String,
    pub seen: Seen,
    pub is_text: bool,
    /// Of a string, those of its length.
    pub bounds: Span,
    /// These narrow the bounds. A string has both or neither.
    pub at_least: Option<Relation>,
    pub at_most: Option<Relation>,
    /// Whether the negative of `at_most` is its lower bound.
    pub is_symmetric: bool,
    /// For a real that stays above zero: its lower bound, in place of the 0 in `bounds`.
    pub least_fraction: Option<String>,
    /// Whether it is an array of parents, each before its child.
    pub is_parent: bool,
    /// Such as `sorted`.
    pub traits: Vec<&'static str>,
    /// Whether a validator has shown its bounds to be the true ones.
    pub is_confirmed: bool,
}

impl Field {
    /// The values, or the lengths of strings, that the examples have.
    pub fn range_seen(&self) -> Span {
        let range = if self.is_text { self.seen.lengths } else { self.seen.numbers() };
        range.unwrap_or(Span::point(1))
    }

    pub fn is_integer(&self) -> bool {
        let is_stated = matches!(self.place.role, Role::Single(_) | Role::Array);
        is_stated && !self.is_text && self.seen.decimals.is_none_or(|decimals| decimals.high == 0)
    }

    pub fn single(&self) -> Option<Single> {
        let Role::Single(place) = self.place.role else { return None };
        self.place.tag.is_empty().then_some(Single { step: self.place.step, place })
    }
}

impl Draft {
    /// The layout must fit the examples. They get back any empty last lines that it reads.
    /// The fields have no names yet.
    pub fn new(layout: &Layout, examples: &mut [Example], evidence: Evidence) -> Self {
        let mut seen = BTreeMap::new();
        for example in examples {
            let see = |step, line| note_line(&mut seen, layout.steps[step], step, example, line);
            let lines = Walk::new(layout, example, &mut Tags::default(), see).map(|walk| walk.line);
            example.lengthen_to(lines.unwrap_or(0));
        }
        let fields = seen.into_iter().map(|(place, seen)| field(layout, place, seen, evidence));
        Self { layout: layout.clone(), fields: fields.collect(), rules: Vec::new() }
    }

    pub fn index_of(&self, single: Single) -> usize {
        self.fields.iter().position(|field| field.single() == Some(single)).unwrap_or_default()
    }

    pub fn is_count(&self, field: usize) -> bool {
        self.fields[field].single().is_some_and(|single| self.layout.is_count(single))
    }

    /// The innermost repeat that a field stands in.
    pub fn repeat_around(&self, field: usize) -> Option<usize> {
        self.layout.repeats_around(self.fields[field].place.step).pop()
    }

    pub fn is_list(&self, field: usize) -> bool {
        self.fields[field].place.role == Role::Array || self.repeat_around(field).is_some()
    }

    /// The count of the innermost list that a field stands in.
    pub fn length_of(&self, field: usize) -> Option<Count> {
        let place = &self.fields[field].place;
        let step = if place.role == Role::Array { place.step } else { self.repeat_around(field)? };
        self.layout.steps[step].count()
    }

    /// The integer just before a field in its line.
    pub fn left_neighbour(&self, field: usize) -> Option<usize> {
        let Role::Single(1..) = self.fields[field].place.role else { return None };
        Some(field - 1).filter(|&left| self.fields[left].is_integer())
    }
}

fn note_line(
    seen: &mut BTreeMap<Place, Seen>,
    kind: Step,
    step: usize,
    example: &Example,
    line: usize,
) {
    let mut tokens = example.tokens(line);
    let tag = if kind == Step::Tagged { tokens.next().unwrap_or_default() } else { "" };
    let mut note = |role, tokens: &mut dyn Iterator<Item = &str>| {
        let seen: &mut Seen = seen.entry(Place { step, tag: tag.to_owned(), role }).or_default();
        tokens.for_each(|token| seen.add(token));
    };
    let width = example.width(line).unwrap_or(0);
    let (singles, unstated) = match kind {
        Step::Line { singles, .. } => (singles, width),
        Step::Tagged => {
            note(Role::Tag, &mut std::iter::empty());
            (width - 1, 0)
        }
        Step::Repeat(_) | Step::End => (0, example.line_count().saturating_sub(line)),
    };
    if kind.count() == Some(Count::Unstated) {
        note(Role::Unstated, &mut [&*unstated.to_string()].into_iter());
    }
    (0..singles).for_each(|place| note(Role::Single(place), &mut tokens.next().into_iter()));
    if let Step::Line { array: Some(_), .. } = kind {
        note(Role::Array, &mut tokens);
    }
}

fn field(layout: &Layout, place: Place, seen: Seen, evidence: Evidence) -> Field {
    let mut field = Field {
        place,
        name: String::new(),
        seen,
        is_text: false,
        bounds: Span::point(1),
        at_least: None,
        at_most: None,
        is_symmetric: false,
        least_fraction: None,
        is_parent: false,
        traits: Vec::new(),
        is_confirmed: false,
    };
    let is_count = field.place.role == Role::Unstated
        || field.single().is_some_and(|single| layout.is_count(single));
    let has_a_non_number = field.seen.tokens > 0 && field.seen.numbers().is_none();
    field.is_text = has_a_non_number || (field.seen.looks_binary() && !is_count);
    let seen = field.range_seen();
    let has_one_length =
        field.is_text && seen.low == seen.high && (seen.high == 1 || field.seen.tokens > 2);
    field.bounds = if has_one_length { seen } else { evidence.bounds(seen) };
    if evidence == Evidence::Ample {
        field.least_fraction = field.seen.least_fraction().map(str::to_owned);
    }
    // A sample's one or two tests do not mean that there can be no more.
    if is_count && evidence == Evidence::Scant {
        field.bounds.high = evidence.upper(seen.high.max(3));
    }
    field
}
