//! Which mutations each node of a grammar tree has.

use std::collections::BTreeMap;
use std::ops::Range;

use tree_sitter::Node;

use super::model::{Grammar, Mistake, Mutation};

/// Each row is a token and what may stand in its place.
type Table = &'static [(&'static str, &'static [&'static str])];

// `==` for `!=` and the like are left out: any example catches them.
const COMPARISONS: Table = &[
    ("<", &["<="]),
    ("<=", &["<"]),
    (">", &[">="]),
    (">=", &[">"]),
    ("==", &[">=", "<="]),
    ("!=", &["<", ">"]),
];

#[rustfmt::skip]
const OPERATORS: Table = &[
    ("+", &["-"]), ("-", &["+"]), ("*", &["+"]), ("/", &["%"]), ("//", &["%"]), ("%", &["/"]),
    ("&", &["|"]), ("|", &["^"]), ("^", &["|"]),
    ("&&", &["||"]), ("||", &["&&"]), ("and", &["or"]), ("or", &["and"]),
    ("+=", &["-=", "="]), ("-=", &["+="]), ("*=", &["+="]), ("|=", &["="]), ("^=", &["|="]),
];

#[rustfmt::skip]
const FUNCTIONS: Table = &[
    ("min", &["max"]), ("max", &["min"]), ("min_element", &["max_element"]), ("max_element", &["min_element"]),
    ("min_by_key", &["max_by_key"]), ("max_by_key", &["min_by_key"]), ("any", &["all"]), ("all", &["any"]),
    ("lower_bound", &["upper_bound"]), ("upper_bound", &["lower_bound"]),
    ("bisect_left", &["bisect_right"]), ("bisect_right", &["bisect_left"]),
    ("floor", &["ceil"]), ("ceil", &["floor"]), ("div_ceil", &["div_euclid"]), ("abs", &[""]),
    ("stable_sort", &["sort"]), ("sort_by", &["sort_unstable_by"]), ("sort_by_key", &["sort_unstable_by_key"]),
];

#[rustfmt::skip]
const C_TYPES: Table = &[
    ("long long", &["int"]), ("long long int", &["int"]), ("long", &["int"]), ("ll", &["int"]), ("int64_t", &["int32_t"]),
    ("unsigned long long", &["unsigned"]), ("ull", &["unsigned"]), ("uint64_t", &["uint32_t"]), ("__int128", &["long long"]),
    ("int", &["short"]), ("long double", &["double"]), ("double", &["float"]),
];

#[rustfmt::skip]
const RUST_TYPES: Table = &[
    ("i128", &["i64"]), ("i64", &["i32"]), ("i32", &["i16"]), ("u128", &["u64"]), ("u64", &["u32"]), ("u32", &["u16"]), ("f64", &["f32"]),
];

/// Statements that check or speed up a program, and so cannot be missed.
const INESSENTIAL: [&str; 6] =
    ["assert", "sync_with_stdio", ".tie(", ".reserve(", "cerr", "eprint"];
/// A constant from this size on is taken for a capacity or an infinity.
const LARGE: u128 = 100;

pub struct Rules<'a> {
    grammar: Grammar,
    text: &'a str,
    found: Vec<Mutation>,
    /// Rust converts no number by itself, so a type must be narrowed everywhere at once.
    rust_types: BTreeMap<&'a str, Vec<Range<usize>>>,
}

impl<'a> Rules<'a> {
    pub fn new(grammar: Grammar, text: &'a str) -> Rules<'a> {
        Rules { grammar, text, found: Vec::new(), rust_types: BTreeMap::new() }
    }

    pub fn finish(mut self) -> Vec<Mutation> {
        for (name, places) in self.rust_types {
            let narrow = |new: &&str| Mutation {
                mistake: Mistake::Narrower,
                places: places.clone(),
                new: (*new).to_owned(),
            };
            self.found.extend(look_up(RUST_TYPES, name).iter().map(narrow));
        }
        let first_place = |it: &Mutation| (it.places[0].start, it.places[0].end);
        self.found.sort_by(|a, b| first_place(a).cmp(&first_place(b)).then(a.new.cmp(&b.new)));
        self.found.dedup_by(|a, b| a.places == b.places && a.new == b.new);
        self.found
    }

    /// Adds a node's mutations. Returns whether those of its children are wanted.
    pub fn visit(&mut self, node: Node) -> bool {
        let text = self.text_of(node);
        match node.kind() {
            "attribute_item"
            | "assert_statement"
            | "static_assert_declaration"
            | "preproc_include" => return false,
            "mod_item"
                if node
                    .prev_named_sibling()
                    .is_some_and(|before| self.text_of(before) == "#[cfg(test)]") =>
            {
                return false;
            }
            "return_statement" if text == "return 0;" && !is_conditional(node) => return false,
            "if_statement" if text.starts_with("if __name__") => return true,
            "expression_statement" if is_inessential(text) => return false,
            "binary_expression"
            | "binary_operator"
            | "boolean_operator"
            | "comparison_operator"
            | "assignment_expression"
            | "compound_assignment_expr"
            | "augmented_assignment" => self.operator(node),
            "number_literal" | "integer_literal" | "integer" => self.number(node.byte_range()),
            "preproc_arg" => self.definition(node),
            "range_expression" => self.range(node),
            "call_expression" | "call" => self.call(node),
            "array_declarator" => self.capacity(node.child_by_field_name("size")),
            "array_expression" => self.capacity(node.child_by_field_name("length")),
            "primitive_type" | "identifier"
                if self.grammar == Grammar::Rust && !look_up(RUST_TYPES, text).is_empty() =>
            {
                self.rust_types.entry(text).or_default().push(node.byte_range());
            }
            "primitive_type" | "sized_type_specifier" | "type_identifier"
                if self.grammar == Grammar::C =>
            {
                if !self.text[node.end_byte()..].trim_start().starts_with("main") {
                    self.swap(Mistake::Narrower, node.byte_range(), C_TYPES);
                }
                return false;
            }
            "expression_statement"
            | "if_statement"
            | "break_statement"
            | "continue_statement"
            | "return_statement" => self.statement(node),
            _ => {}
        }
        self.branch(node);
        true
    }

    fn branch(&mut self, node: Node) {
        let body = match node.kind() {
            "if_statement" | "if_expression" | "elif_clause" => {
                node.child_by_field_name("consequence")
            }
            "while_statement" | "while_expression" => node.child_by_field_name("body"),
            "else_clause" => node.named_children(&mut node.walk()).last(),
            "match_arm" => node.child_by_field_name("value"),
            _ => None,
        };
        let crash = match self.grammar {
            Grammar::C => "__builtin_abort();",
            Grammar::Rust => "{ panic!() }",
            Grammar::Python => "raise SystemExit(1)",
        };
        // An `if` after an `else` has branches of its own.
        if let Some(body) = body.filter(|body| !body.kind().starts_with("if_")) {
            self.add(Mistake::Branch, body.byte_range(), crash);
        }
    }

    fn text_of(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }

    fn add(&mut self, mistake: Mistake, place: Range<usize>, new: impl Into<String>) {
        self.found.push(Mutation { mistake, places: vec![place], new: new.into() });
    }

    fn swap(&mut self, mistake: Mistake, place: Range<usize>, table: Table) {
        for new in look_up(table, &self.text[place.clone()]) {
            self.add(mistake, place.clone(), *new);
        }
    }

    /// Puts a node's text inside more text, in brackets unless it is one word.
    fn wrap(&mut self, mistake: Mistake, node: Node, after: &str) {
        let text = self.text_of(node);
        let new = if node.child_count() == 0 {
            format!("{text}{after}")
        } else {
            format!("({text}){after}")
        };
        self.add(mistake, node.byte_range(), new);
    }

    fn operator(&mut self, node: Node) {
        let operators: Vec<Node> =
            node.children(&mut node.walk()).filter(|child| !child.is_named()).collect();
        for operator in &operators {
            self.swap(Mistake::Comparison, operator.byte_range(), COMPARISONS);
            self.swap(Mistake::Operator, operator.byte_range(), OPERATORS);
        }
        let (Some(left), Some(right), [operator]) =
            (node.child_by_field_name("left"), node.child_by_field_name("right"), &operators[..])
        else {
            return;
        };
        match self.text_of(*operator) {
            // A forgotten case, or a forgotten modulus. Long ones would cost their square in memory.
            "&&" | "||" | "and" | "or" if node.byte_range().len() < 400 => {
                self.add(Mistake::Dropped, node.byte_range(), self.text_of(left));
                self.add(Mistake::Dropped, node.byte_range(), self.text_of(right));
            }
            "%" => self.add(Mistake::Dropped, left.end_byte()..right.end_byte(), ""),
            "*" if left.kind() == "list" => self.add(
                Mistake::Smaller,
                right.byte_range(),
                format!("({} - 1)", self.text_of(right)),
            ),
            _ => {}
        }
    }

    fn number(&mut self, place: Range<usize>) {
        let text = &self.text[place.clone()];
        let (digits, suffix) = text.split_at(
            text.find(|char: char| !char.is_ascii_digit() && !"_'".contains(char))
                .unwrap_or(text.len()),
        );
        let Ok(value) = digits.replace(['_', '\''], "").parse::<u128>() else {
            return;
        };
        if let Some(Ok(exponent @ 2..)) = suffix.strip_prefix('e').map(str::parse::<u32>) {
            return self.add(Mistake::Smaller, place, format!("{digits}e{}", exponent - 1));
        }
        let is_decimal = !suffix.starts_with(['.', 'x', 'X', 'b', 'B', 'o', 'e', 'E', 'f'])
            && (digits == "0" || !digits.starts_with('0'));
        // In Rust, `pair.0` is a field.
        let before = &self.text[..place.start];
        let is_field = before.ends_with('.') && !before.ends_with("..");
        if !is_decimal || is_field {
            return;
        }
        let greater = if value < LARGE { value.checked_add(1) } else { None };
        for near in [value.checked_sub(1), greater].into_iter().flatten() {
            self.add(Mistake::OffByOne, place.clone(), format!("{near}{suffix}"));
        }
        if value >= LARGE {
            self.add(Mistake::Smaller, place.clone(), format!("{}{suffix}", value / 2));
        }
        if suffix.eq_ignore_ascii_case("ll") {
            self.add(Mistake::Narrower, place, digits);
        }
    }

    /// The body of a `#define`, which the grammar leaves as text.
    fn definition(&mut self, node: Node) {
        let body = self.text_of(node).split("//").next().unwrap_or_default().trim_end();
        let place = node.start_byte()..node.start_byte() + body.len();
        self.swap(Mistake::Narrower, place.clone(), C_TYPES);
        if body.chars().all(|char| char.is_ascii_alphanumeric()) {
            self.number(place);
        }
    }

    fn range(&mut self, node: Node) {
        let Some(dots) = node.children(&mut node.walk()).find(|child| !child.is_named()) else {
            return;
        };
        if let Some(start) =
            dots.prev_named_sibling().filter(|start| start.kind() != "integer_literal")
        {
            self.wrap(Mistake::OffByOne, start, " + 1");
        }
        match (self.text_of(dots), dots.next_named_sibling()) {
            ("..=", _) => self.add(Mistake::OffByOne, dots.byte_range(), ".."),
            (_, Some(end)) => {
                self.add(Mistake::OffByOne, dots.byte_range(), "..=");
                if end.kind() != "integer_literal" {
                    self.wrap(Mistake::OffByOne, end, " - 1");
                }
            }
            (_, None) => {}
        }
    }

    fn capacity(&mut self, size: Option<Node>) {
        if let Some(size) = size.filter(|size| !size.kind().ends_with("_literal")) {
            self.wrap(Mistake::Smaller, size, " / 2");
            self.wrap(Mistake::Smaller, size, " - 1");
        }
    }

    fn call(&mut self, node: Node) {
        let (Some(function), Some(arguments)) =
            (node.child_by_field_name("function"), node.child_by_field_name("arguments"))
        else {
            return;
        };
        let path = self.text_of(function);
        let name = path.rsplit(['.', ':', '>']).next().unwrap_or(path);
        let place = function.end_byte() - name.len()..function.end_byte();
        // Dropping `abs` is a change of name only where it is called by its name alone.
        let is_qualified_abs = name == "abs" && name != path;
        // In C++, `all` is a common macro for the two ends of a container.
        let is_range_macro = name == "all" && self.grammar == Grammar::C;
        if !is_qualified_abs && !is_range_macro {
            self.swap(Mistake::Function, place.clone(), FUNCTIONS);
        }
        let arguments: Vec<Node> = arguments.named_children(&mut arguments.walk()).collect();
        let has_key = arguments.iter().any(|argument| self.text_of(*argument).starts_with("key"));
        match (self.grammar, name, &arguments[..]) {
            (Grammar::Python, "range", _) => {
                for bound in arguments.iter().take(2).filter(|bound| bound.kind() != "integer") {
                    self.wrap(Mistake::OffByOne, *bound, " - 1");
                    self.wrap(Mistake::OffByOne, *bound, " + 1");
                }
            }
            // Python has no unstable sort, but one that starts from the reverse order is as bad.
            (Grammar::Python, "sorted", [items, ..]) if has_key => {
                self.add(
                    Mistake::Function,
                    items.byte_range(),
                    format!("list({})[::-1]", self.text_of(*items)),
                );
            }
            (Grammar::Python, "sort", _) if has_key => {
                self.add(Mistake::Function, place, format!("reverse() or {path}"))
            }
            _ => {}
        }
    }

    fn statement(&mut self, node: Node) {
        let inner = match node.kind() {
            "expression_statement" => node.named_child(0).unwrap_or(node),
            _ => node,
        };
        let can_go = match inner.kind() {
            "if_statement" | "if_expression" => inner.child_by_field_name("alternative").is_none(),
            "return_statement" => is_conditional(node),
            // A macro such as `rep(i, n)` is read as a call that lacks its semicolon.
            "call_expression" if node.has_error() => false,
            // A loop or a Python name that is gone does not pass any example.
            "for_expression" | "while_expression" | "loop_expression" | "match_expression"
            | "string" => false,
            "assignment" => {
                inner.child_by_field_name("left").is_some_and(|left| left.kind() != "identifier")
                    || is_conditional(node)
            }
            _ => inner != node || node.kind() != "expression_statement",
        };
        let nothing = match self.grammar {
            Grammar::C => ";",
            Grammar::Rust => "",
            Grammar::Python => "pass",
        };
        if can_go {
            self.add(Mistake::Dropped, node.byte_range(), nothing);
        }
    }
}

fn look_up(table: Table, token: &str) -> &'static [&'static str] {
    table.iter().find(|(old, _)| *old == token).map_or(&[], |(_, new)| new)
}

fn is_inessential(statement: &str) -> bool {
    let first_line = statement.lines().next().unwrap_or_default();
    !first_line.contains('{') && INESSENTIAL.iter().any(|word| first_line.contains(word))
}

/// Whether a statement is, or is directly in, a branch of an `if`.
fn is_conditional(statement: Node) -> bool {
    std::iter::successors(statement.parent(), Node::parent)
        .take(2)
        .any(|outer| outer.kind() == "if_statement")
}
