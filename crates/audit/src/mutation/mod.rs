//! Small changes to a source, of the kinds that contestants make by mistake.
//!
//! Only this module knows tree-sitter. A change need not compile: the compiler sorts those out.

mod model;
mod rules;
#[cfg(test)]
mod tests;

use tree_sitter::Parser;

pub use model::{Grammar, MAX_SOURCE_BYTES, Mistake, Mutation};

/// Every mutation of a source, in the order of the text.
pub fn mutations(grammar: Grammar, text: &str) -> Vec<Mutation> {
    let language = match grammar {
        Grammar::C => tree_sitter_cpp::LANGUAGE,
        Grammar::Rust => tree_sitter_rust::LANGUAGE,
        Grammar::Python => tree_sitter_python::LANGUAGE,
    };
    let mut parser = Parser::new();
    parser.set_language(&language.into()).expect("the grammars fit this version of tree-sitter");
    let Some(tree) = parser.parse(text, None) else {
        return Vec::new();
    };

    let mut rules = rules::Rules::new(grammar, text);
    let mut cursor = tree.walk();
    // No recursion: a long chain of operators is a deep tree.
    loop {
        if rules.visit(cursor.node()) && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return rules.finish();
            }
        }
    }
}
