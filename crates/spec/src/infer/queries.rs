//! Telling queries of several kinds from plain rows, where all the kinds have one width.
//!
//! `1 i x` and `2 l r` fit a plain row of three numbers. But then `r` would get the bounds of `x`.

use std::collections::BTreeSet;

use super::example::Example;
use super::layout::{Layout, Step, Tags, Walk};
use super::rounding::Evidence;

/// A first column of greater numbers is data.
const GREATEST_KIND: u8 = 4;

/// The layout with a tagged line for each row whose first value looks like a kind of query.
pub(super) fn with_tags(mut layout: Layout, examples: &[Example], evidence: Evidence) -> Layout {
    for step in 1..layout.steps.len() {
        let [Step::Repeat(_), Step::Line { singles: width @ 2.., array: None }, Step::End, ..] =
            layout.steps[step - 1..]
        else {
            continue;
        };
        let mut tagged = layout.clone();
        tagged.steps[step] = Step::Tagged;
        if !tagged.fits(examples) {
            continue;
        }
        let firsts = first_values(&layout, step, examples);
        let is_at_most = |most| firsts.iter().all(|it| it.parse().is_ok_and(|it: u8| it <= most));
        let are_words = firsts.iter().all(|it| it.bytes().all(|byte| !byte.is_ascii_digit()));
        let follows_a_list = layout.steps[..step - 1].iter().any(|it| it.count().is_some());
        let are_kinds = match evidence {
            Evidence::Ample => are_words || is_at_most(GREATEST_KIND),
            // In a sample, ranges and edges start with small numbers too.
            Evidence::Scant => follows_a_list && (are_words || (width > 2 && is_at_most(2))),
        };
        if are_kinds && firsts.len() > 1 {
            layout = tagged;
        }
    }
    layout
}

fn first_values<'e>(layout: &Layout, step: usize, examples: &'e [Example]) -> BTreeSet<&'e str> {
    let mut firsts = BTreeSet::new();
    for example in examples {
        Walk::new(layout, example, &mut Tags::default(), |seen_step, line| {
            if seen_step == step {
                firsts.extend(example.tokens(line).next());
            }
        });
    }
    firsts
}
