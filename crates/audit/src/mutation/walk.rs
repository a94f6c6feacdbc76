//! Going through the grammar tree of a source.

use tree_sitter::{Node, Parser};

use super::model::Grammar;

/// Visits the nodes in the order of the text. `visit` returns whether it wants a node's children.
pub fn walk(grammar: Grammar, text: &str, mut visit: impl FnMut(Node) -> bool) {
    let language = match grammar {
        Grammar::C => tree_sitter_cpp::LANGUAGE,
        Grammar::Rust => tree_sitter_rust::LANGUAGE,
        Grammar::Python => tree_sitter_python::LANGUAGE,
    };
    let mut parser = Parser::new();
    parser.set_language(&language.into()).expect("the grammars fit this version of tree-sitter");
    let Some(tree) = parser.parse(text, None) else { return };

    let mut cursor = tree.walk();
    // No recursion: a long chain of operators is a deep tree.
    loop {
        if visit(cursor.node()) && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
        }
    }
}
