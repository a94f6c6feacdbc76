//! Small changes to a source, of the kinds that contestants make by mistake.
//!
//! Only this module knows tree-sitter. A change need not compile: the compiler sorts those out.

mod combined;
mod model;
mod rules;
mod sites;
#[cfg(test)]
mod tests;
mod walk;

pub use combined::{Combination, SELECTOR};
pub use model::{Grammar, MAX_SOURCE_BYTES, Mistake, Mutation};

/// Every mutation of a source, in the order of the text.
pub fn mutations(grammar: Grammar, text: &str) -> Vec<Mutation> {
    let mut rules = rules::Rules::new(grammar, text);
    walk::walk(grammar, text, |node| rules.visit(node));
    rules.finish()
}
