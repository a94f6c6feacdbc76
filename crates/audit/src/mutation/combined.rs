//! Many mutants of a C or C++ source in one program, since most of a build goes on the headers.
//!
//! The statement around each change is written once for each mutant, and a variable of the
//! environment picks the copy that runs:
//!
//! ```text
//! { if (jury_mutant == 7) { sum -= a[i]; } else if (jury_mutant == 8) { sum = a[i]; } else sum += a[i]; }
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use tree_sitter::Node;

use super::model::{Grammar, Mutation};
use super::walk::walk;

/// The variable that holds the index of the mutant to run. Without it, the original runs.
pub const SELECTOR: &str = "JURY_MUTANT";

/// The priority puts it before the constructors of the program's own globals.
const PROLOGUE: &str = r#"
#include <stdlib.h>
static int jury_mutant = -1;
__attribute__((constructor(101))) static void jury_select(void) {
    if (getenv("JURY_MUTANT")) jury_mutant = atoi(getenv("JURY_MUTANT"));
}
"#;

/// The time of a build grows faster than its functions do, so a combination is kept to this many
/// bytes of copies.
const MOST_BYTES: usize = 6000;
const MOST_MUTANTS: usize = 64;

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

/// Some mutants that can share a build.
#[derive(Clone, Default)]
pub struct Combination {
    /// By the index of the mutation: the statement that it is in.
    statements: BTreeMap<usize, Range<usize>>,
    /// After the first `#include`, if the source starts with one. It may be a precompiled header.
    prologue_at: usize,
}

impl Combination {
    /// Shares out the mutations of a source. One that is in no statement is in no combination.
    pub fn all(text: &str, mutations: &[Mutation]) -> Vec<Combination> {
        let (prologue_at, statements) = survey(text);
        let mut combinations: Vec<Combination> = Vec::new();
        for (index, mutation) in mutations.iter().enumerate() {
            let Some(statement) = innermost(&statements, mutation.extent()) else { continue };
            if !combinations.last().is_some_and(|last| last.has_room_for(&statement)) {
                combinations.push(Combination { prologue_at, ..Combination::default() });
            }
            if let Some(last) = combinations.last_mut() {
                last.statements.insert(index, statement);
            }
        }
        combinations.retain(|combination| combination.statements.len() > 1);
        combinations
    }

    fn has_room_for(&self, statement: &Range<usize>) -> bool {
        let bytes: usize = self.statements.values().map(Range::len).sum();
        self.statements.len() < MOST_MUTANTS && bytes + statement.len() <= MOST_BYTES
    }

    pub fn has(&self, mutation: usize) -> bool {
        self.statements.contains_key(&mutation)
    }

    /// The same without the mutants that a compiler's message names; `None` if it names none.
    pub fn without_those_blamed(&self, message: &str) -> Option<Combination> {
        let mut rest = self.clone();
        rest.statements.retain(|&index, _| !message.contains(&format!("{}:", file_name(index))));
        (rest.statements.len() < self.statements.len()).then_some(rest)
    }

    pub fn source(&self, text: &str, mutations: &[Mutation]) -> String {
        let mut by_statement: BTreeMap<(usize, usize), String> = BTreeMap::new();
        for (&index, statement) in &self.statements {
            let copy = mutations[index].apply_to_part(text, statement.clone());
            let name = file_name(index);
            // The line marks make the compiler name the mutant that it refuses.
            *by_statement.entry((statement.start, statement.end)).or_default() += &format!(
                "if (jury_mutant == {index}) {{\n#line 1 \"{name}\"\n{copy}\n#line 1 \"original\"\n}} else "
            );
        }
        let mut insertions = BTreeMap::from([(self.prologue_at, PROLOGUE.to_owned())]);
        for &(_, end) in by_statement.keys() {
            *insertions.entry(end).or_default() += "}";
        }
        // Of two statements with one start, the longer must open first.
        for ((start, _), copies) in by_statement.iter().rev() {
            *insertions.entry(*start).or_default() += &format!("{{ {copies}");
        }
        let mut source = text.to_owned();
        for (at, insertion) in insertions.iter().rev() {
            source.insert_str(*at, insertion);
        }
        source
    }
}

fn file_name(mutation: usize) -> String {
    format!("mutant-{mutation}")
}

/// Where the prologue goes, and the statements that can be copied, in the order of their starts.
fn survey(text: &str) -> (usize, Vec<Range<usize>>) {
    let mut prologue_at = None;
    let mut statements = Vec::new();
    walk(Grammar::C, text, |node| {
        match node.kind() {
            "translation_unit" | "comment" => {}
            "preproc_include" => drop(prologue_at.get_or_insert(node.end_byte())),
            _ => drop(prologue_at.get_or_insert(0)),
        }
        if can_be_copied(node) {
            statements.push(node.byte_range());
        }
        !is_evaluated_by_the_compiler(node, text)
    });
    (prologue_at.unwrap_or(0), statements)
}

/// A macro such as `rep(i, n)` is read as a faulty statement, which its body is not a part of.
fn can_be_copied(node: Node) -> bool {
    let is_block = node.kind() == "compound_statement";
    STATEMENTS.contains(&node.kind())
        && (is_block || !node.has_error())
        && node.parent().is_some_and(|parent| {
            !matches!(parent.kind(), "switch_statement" | "init_statement" | "translation_unit")
        })
}

fn is_evaluated_by_the_compiler(node: Node, text: &str) -> bool {
    let is_constant = |body: Node| text[node.start_byte()..body.start_byte()].contains("constexpr");
    node.kind() == "function_definition"
        && node.child_by_field_name("body").is_some_and(is_constant)
}

fn innermost(statements: &[Range<usize>], place: Range<usize>) -> Option<Range<usize>> {
    let before = &statements[..statements.partition_point(|it| it.start <= place.start)];
    before.iter().rev().find(|statement| statement.end >= place.end).cloned()
}
