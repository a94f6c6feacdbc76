//! What the grid's cells open, stored once each and within a budget.

use std::collections::HashMap;

use super::markup::{Markup, each, markup};

/// Bytes for details that a page can do without. 200 submissions have 12,000 cells or so.
const BUDGET: usize = 1 << 20;

/// Fragments that the page's script shows by number.
#[derive(Default)]
pub struct Details {
    numbers: HashMap<Markup, usize>,
    spent: usize,
}

impl Details {
    pub fn essential(&mut self, fragment: Markup) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(fragment).or_insert(next)
    }

    /// `None` once the budget is spent.
    pub fn optional(&mut self, fragment: impl FnOnce() -> Markup) -> Option<usize> {
        if self.spent > BUDGET {
            return None;
        }
        let fragment = fragment();
        if !self.numbers.contains_key(&fragment) {
            self.spent += fragment.0.len() + r#"<template id="d00000"></template>"#.len();
        }
        Some(self.essential(fragment))
    }

    pub fn into_markup(self) -> Markup {
        let mut fragments: Vec<_> = self.numbers.into_iter().collect();
        fragments.sort_by_key(|(_, number)| *number);
        each(fragments, |(fragment, number)| {
            markup!(r#"<template id="d{}">{}</template>"#, number, fragment)
        })
    }
}
