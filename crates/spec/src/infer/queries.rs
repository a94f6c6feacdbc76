//! Telling queries of several kinds from plain rows, where all the kinds have one width.
//!
//! `1 i x` and `2 l r` fit a plain row of three numbers. But then `r` would get the bounds of `x`.

use std::collections::BTreeMap;

use super::example::Example;
use super::layout::{Layout, Step, Tags, Walk};
use super::rounding::Evidence;

/// A first column of greater numbers is data.
const GREATEST_KIND: u8 = 4;
/// A sample seldom shows more kinds, and its other columns are small too.
const GREATEST_KIND_IN_A_SAMPLE: u8 = 2;
/// Two kinds differ if a column goes this many times further in one of them.
const FURTHER: f64 = 1.5;

/// What the rows with one first value hold.
#[derive(Default)]
struct Kind {
    rows: usize,
    columns: Vec<Column>,
}

#[derive(Clone, Default)]
struct Column {
    greatest: f64,
    /// Whether it is ever below the column before it.
    falls: bool,
}

/// The layout with a tagged line for each row whose first value looks like a kind of query.
pub(super) fn with_tags(mut layout: Layout, examples: &[Example], evidence: Evidence) -> Layout {
    for step in 1..layout.steps.len() {
        let [Step::Repeat(_), Step::Line { singles: 2.., array: None }, Step::End, ..] =
            layout.steps[step - 1..]
        else {
            continue;
        };
        let mut tagged = layout.clone();
        tagged.steps[step] = Step::Tagged;
        if !tagged.fits(examples) {
            continue;
        }
        let kinds = kinds_of_rows(&layout, step, examples);
        let follows_a_list = layout.steps[..step - 1].iter().any(|it| it.count().is_some());
        let are_queries = match evidence {
            Evidence::Ample => are_queries_in_tests(&kinds),
            Evidence::Scant => follows_a_list && are_queries_in_samples(&kinds),
        };
        if are_queries && kinds.len() > 1 {
            layout = tagged;
        }
    }
    layout
}

/// Rows that are alike whatever their first value stay plain, since only those can get rules.
fn are_queries_in_tests(kinds: &BTreeMap<&str, Kind>) -> bool {
    let differ = |(one, other): (&Column, &Column)| {
        one.greatest > other.greatest * FURTHER || one.falls != other.falls
    };
    let differs_from_another = |kind: &Kind| {
        // Whether the second value is below the first says nothing where the first is a kind.
        let goes_further = |other: &Kind| {
            kind.columns[1].greatest > other.columns[1].greatest * FURTHER
                || kind.columns.iter().zip(&other.columns).skip(2).any(differ)
        };
        kinds.values().any(goes_further)
    };
    (are_words(kinds) || are_at_most(kinds, GREATEST_KIND))
        && kinds.values().any(differs_from_another)
}

/// Names seldom come twice. Ranges and edges start with small numbers too, but with the lesser end.
fn are_queries_in_samples(kinds: &BTreeMap<&str, Kind>) -> bool {
    if are_words(kinds) {
        return kinds.values().any(|kind| kind.rows > 1);
    }
    are_at_most(kinds, GREATEST_KIND_IN_A_SAMPLE)
        && kinds.values().any(|kind| kind.columns.len() > 2 && kind.columns[1].falls)
}

fn are_words(kinds: &BTreeMap<&str, Kind>) -> bool {
    kinds.keys().all(|tag| !tag.contains(|letter: char| letter.is_ascii_digit()))
}

fn are_at_most(kinds: &BTreeMap<&str, Kind>, most: u8) -> bool {
    kinds.keys().all(|tag| tag.parse().is_ok_and(|number: u8| number <= most))
}

fn kinds_of_rows<'e>(
    layout: &Layout,
    step: usize,
    examples: &'e [Example],
) -> BTreeMap<&'e str, Kind> {
    let mut kinds: BTreeMap<&str, Kind> = BTreeMap::new();
    for example in examples {
        Walk::new(layout, example, &mut Tags::default(), |seen_step, line| {
            if seen_step == step {
                let row: Vec<&str> = example.tokens(line).collect();
                kinds.entry(row[0]).or_default().add(&row);
            }
        });
    }
    kinds
}

impl Kind {
    fn add(&mut self, row: &[&str]) {
        self.rows += 1;
        self.columns.resize(row.len(), Column::default());
        let mut before = f64::MIN;
        for (column, token) in self.columns.iter_mut().zip(row) {
            let value = token.parse().unwrap_or(0.0);
            column.greatest = column.greatest.max(value);
            column.falls |= value < before;
            before = value;
        }
    }
}
