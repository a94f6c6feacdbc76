//! The parts of a C or C++ source that can be written twice, with a choice between the copies.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use super::model::{Grammar, Mistake, Mutation};
use super::walk::walk;

/// The statements that can stand in braces. A declaration cannot, since its name would be lost.
const STATEMENTS: [&str; 11] = [
    "expression_statement",
    "compound_statement",
    "if_statement",
    "for_statement",
    "for_range_loop",
    "while_statement",
    "do_statement",
    "switch_statement",
    "return_statement",
    "break_statement",
    "continue_statement",
];

const EXPRESSIONS: [&str; 4] =
    ["number_literal", "binary_expression", "assignment_expression", "call_expression"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SiteKind {
    Expression,
    Statement,
}

/// Of two sites with one start, the inner one is the lesser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Site {
    pub start: usize,
    pub end: usize,
    pub kind: SiteKind,
}

impl Site {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

/// The sites of one source.
#[derive(Default)]
pub(super) struct Sites {
    /// In the order of their starts, with each before those inside it.
    all: Vec<Site>,
    /// Where the function that the walk is in ends.
    function_end: usize,
    /// Up to here the compiler must know each value, so it cannot be chosen in a run.
    constant_end: usize,
    /// The nodes that are operands in a chain of operators. If one of them got brackets, a changed
    /// operator would bind otherwise than in the mutant.
    operands: HashSet<usize>,
}

impl Sites {
    pub fn of(text: &str) -> Sites {
        let mut sites = Sites::default();
        walk(Grammar::C, text, |node| {
            sites.visit(node, text);
            !is_evaluated_by_the_compiler(node, text)
        });
        sites
    }

    /// The smallest site that can hold a mutation.
    pub fn around(&self, mutation: &Mutation) -> Option<Site> {
        let place = mutation.extent();
        // A choice between two expressions has the wider of their types, which hides an overflow.
        let drops_an_operand = mutation.mistake == Mistake::Dropped && mutation.new.is_empty();
        let may_narrow =
            drops_an_operand || matches!(mutation.mistake, Mistake::Narrower | Mistake::Smaller);
        let needs_a_statement = may_narrow || mutation.new.ends_with(';');
        let fits = |site: &&Site| {
            site.end >= place.end && (site.kind == SiteKind::Statement || !needs_a_statement)
        };
        let before = &self.all[..self.all.partition_point(|site| site.start <= place.start)];
        before.iter().rev().find(fits).copied()
    }

    fn visit(&mut self, node: Node, text: &str) {
        if node.kind() == "function_definition" {
            self.function_end = self.function_end.max(node.end_byte());
        }
        if let Some(constant) = constant_part(node, text) {
            self.constant_end = self.constant_end.max(constant.end_byte());
        }
        if node.kind() == "binary_expression" {
            let cursor = &mut node.walk();
            let chains = node.children(cursor).filter(|child| child.kind() == node.kind());
            self.operands.extend(chains.map(|child| child.id()));
        }
        let kind = if is_copyable_statement(node) {
            SiteKind::Statement
        } else if self.is_copyable_expression(node) {
            SiteKind::Expression
        } else {
            return;
        };
        self.all.push(Site { start: node.start_byte(), end: node.end_byte(), kind });
    }

    fn is_copyable_expression(&self, node: Node) -> bool {
        EXPRESSIONS.contains(&node.kind())
            && (self.constant_end..self.function_end).contains(&node.start_byte())
            && !node.has_error()
            && !self.operands.contains(&node.id())
    }
}

/// A macro such as `rep(i, n)` is read as a faulty statement, which its body is not a part of.
fn is_copyable_statement(node: Node) -> bool {
    let is_block = node.kind() == "compound_statement";
    STATEMENTS.contains(&node.kind())
        && (is_block || !node.has_error())
        && node.parent().is_some_and(|parent| {
            !matches!(parent.kind(), "switch_statement" | "init_statement" | "translation_unit")
        })
}

fn constant_part<'tree>(node: Node<'tree>, text: &str) -> Option<Node<'tree>> {
    let says_const = |child: Node| matches!(&text[child.byte_range()], "const" | "constexpr");
    match node.kind() {
        "array_declarator" | "template_argument_list" | "initializer_list" | "enumerator" => {
            Some(node)
        }
        "declaration" if node.children(&mut node.walk()).any(says_const) => Some(node),
        "case_statement" => node.child_by_field_name("value"),
        "preproc_if" | "preproc_elif" => node.child_by_field_name("condition"),
        _ => None,
    }
}

fn is_evaluated_by_the_compiler(node: Node, text: &str) -> bool {
    let is_constant = |body: Node| text[node.start_byte()..body.start_byte()].contains("constexpr");
    node.kind() == "function_definition"
        && node.child_by_field_name("body").is_some_and(is_constant)
}
