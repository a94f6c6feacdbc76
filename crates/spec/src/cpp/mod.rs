//! The validator as C++11. This file writes the statements.

mod expression;

use std::collections::BTreeSet;

use crate::expr::Expr;
use crate::model::{BlockId, Field, Kind, Model, Rule, Sequence, Statement, TOP, VarId};

/// Each part of the support code is included only if a word of its first line is used.
const SUPPORT: &str = include_str!("support.hpp");

type Group<'a> = (&'a str, &'a [(BlockId, Rule)]);

struct Emitter<'a> {
    model: &'a Model,
    groups: &'a [Group<'a>],
    /// Each variable that is used as a list, with the block that holds that list.
    lists: BTreeSet<(VarId, BlockId)>,
    /// The variables whose values are needed.
    used: BTreeSet<VarId>,
    block: BlockId,
    /// The lists being folded over, with the C++ for their current item.
    items: Vec<(VarId, String)>,
    /// Folds that are worked out once, before the loop that they do not depend on.
    hoisted: Vec<(BlockId, String)>,
    /// How many folds and arrays we are in.
    loops: usize,
    names: usize,
    code: String,
}

pub(crate) fn emit(model: &Model, accept: i32, reject: i32, groups: &[Group]) -> String {
    let (lists, used, items, hoisted) = Default::default();
    let mut emitter = Emitter {
        model,
        groups,
        lists,
        used,
        block: TOP,
        items,
        hoisted,
        loops: 0,
        names: 0,
        code: String::new(),
    };
    // The first pass finds out which values and lists the second has to keep.
    emitter.statements(TOP);
    (emitter.code, emitter.names) = (String::new(), 0);
    emitter.statements(TOP);
    let opening = match groups {
        [] => "int main() {",
        _ => {
            "int main(int argc, char** argv) {\nconst string group = option(argc, argv, \"--group\");"
        }
    };
    let mut code =
        indent(&format!("{opening}\n{}read_end_of_input();\nreturn ACCEPT;\n}}\n", emitter.code));
    let mut parts: Vec<_> = SUPPORT.split("\n//? ").collect();
    let head = parts
        .remove(0)
        .replace("@ACCEPT@", &accept.to_string())
        .replace("@REJECT@", &reject.to_string());
    for (words, part) in parts.iter().rev().filter_map(|part| part.split_once('\n')) {
        if words.split(' ').any(|word| code.contains(word)) {
            code = format!("{part}\n{code}");
        }
    }
    format!("{head}\n{code}")
}

fn indent(code: &str) -> String {
    let mut out = String::new();
    let mut depth = 0;
    for line in code.lines() {
        depth -= usize::from(line.starts_with('}'));
        out += &format!("{}{line}\n", "    ".repeat(depth));
        depth += usize::from(line.ends_with('{'));
    }
    out
}

/// Any text as a C++ string literal. Octal escapes also keep `??/` from being a trigraph.
fn literal(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

impl Emitter<'_> {
    fn say(&mut self, line: impl AsRef<str>) {
        self.code += line.as_ref();
        self.code.push('\n');
    }

    /// Our own names never end in `_`, nor do those of C++, so no variable can clash with them.
    fn name(&self, var: VarId) -> String {
        let name = &self.model.vars[var].name;
        let shared = self.model.vars.iter().filter(|other| other.name == *name).count() > 1;
        match name.chars().next() {
            Some(first)
                if !shared && first != '_' && !name.contains("__") && !name.ends_with('_') =>
            {
                format!("{name}_")
            }
            _ => format!("var{var}"),
        }
    }

    /// The start of a statement that gives a variable its value; nothing if nobody needs that.
    fn declaration(&self, var: VarId) -> String {
        if self.used.contains(&var) {
            format!("const Int {} = ", self.name(var))
        } else {
            String::new()
        }
    }

    fn list_name(&self, var: VarId, block: BlockId) -> String {
        let several = self.lists.iter().filter(|list| list.0 == var).count() > 1;
        format!("{}list{}", self.name(var), if several { block.to_string() } else { String::new() })
    }

    fn statements(&mut self, block: BlockId) {
        let model = self.model;
        let outer = std::mem::replace(&mut self.block, block);
        for (var, _) in self.lists.clone().into_iter().filter(|list| list.1 == block) {
            let kind = if model.vars[var].pattern().is_some() { "string" } else { "Int" };
            self.say(format!("vector<{kind}> {};", self.list_name(var, block)));
        }
        let statements = &model.blocks[block].statements;
        for (place, statement) in statements.iter().enumerate() {
            let start = self.code.len();
            match statement {
                Statement::Line { fields, .. } => {
                    fields.iter().for_each(|field| self.field(field));
                    self.say("read_end_of_line();");
                }
                Statement::Hidden(var) => self.hidden(*var),
                Statement::Block(inner) => {
                    let sentinel = Statement::sentinel(&statements[place + 1..]);
                    let ended = sentinel.map_or(String::new(), |line| {
                        format!(" && !sees_line({})", literal(&line))
                    });
                    self.sequence(
                        &model.blocks[*inner].turns,
                        &format!("!at_end_of_input(){ended}"),
                        |this| this.statements(*inner),
                    );
                }
                Statement::Require(rule) => self.require("", rule),
            }
            self.declare_hoisted(start);
        }
        for (name, rules) in self.groups {
            for (_, rule) in rules.iter().filter(|rule| rule.0 == block) {
                let start = self.code.len();
                self.require(&format!("if (group == {}) ", literal(name)), rule);
                self.declare_hoisted(start);
            }
        }
        // A `let` has its value only now.
        for statement in statements {
            match statement {
                Statement::Hidden(var) if matches!(model.vars[*var].kind, Kind::Let) => {
                    self.keep(*var)
                }
                _ => {}
            }
        }
        self.block = outer;
    }

    fn declare_hoisted(&mut self, at: usize) {
        let block = self.block;
        let due: String = self
            .hoisted
            .extract_if(.., |hoisted| hoisted.0 == block)
            .map(|hoisted| hoisted.1)
            .collect();
        self.code.insert_str(at, &due);
    }

    fn require(&mut self, prefix: &str, rule: &Rule) {
        let test = self.expression(&rule.test);
        self.say(format!(
            "{prefix}require({}, {});",
            expression::bare(&test),
            literal(&rule.written)
        ));
    }

    fn keep(&mut self, var: VarId) {
        for (_, home) in self.lists.clone().into_iter().filter(|list| list.0 == var) {
            self.say(format!("{}.push_back({});", self.list_name(var, home), self.name(var)));
        }
    }

    fn hidden(&mut self, var: VarId) {
        let field = &self.model.vars[var];
        let name = self.name(var);
        if let Kind::Choice(tags) = &field.kind {
            let tags: Vec<_> = tags.iter().map(|tag| literal(tag)).collect();
            self.say(format!("const Int {name} = which_of({{{}}});", tags.join(", ")));
            self.keep(var);
        } else {
            let low = self.argument(&field.low);
            let high = self.argument(&field.high);
            self.say(format!("Let {name}({}, {low}, {high});", literal(&field.name)));
        }
    }

    /// `more` is the C++ for whether an unstated count goes on.
    fn sequence(&mut self, sequence: &Sequence, more: &str, body: impl FnOnce(&mut Self)) {
        let turn = format!("turn{}", sequence.id);
        let count = self.argument(&sequence.count);
        let open = self.model.bare_let(&sequence.count).is_some();
        if sequence.conditional {
            self.say(format!("if ({count}) {{"));
        } else if open {
            self.say(format!(
                "Int {turn} = 0;\nfor (; {count}.open ? {more} : {turn} < {count}; ++{turn}) {{"
            ));
        } else {
            self.say(format!(
                "for (Int {turn} = 0, turns = as_count({count}); {turn} < turns; ++{turn}) {{"
            ));
        }
        if let Some(index) = sequence.index {
            let first = self.expression(&self.model.vars[index].low);
            let name = self.name(index);
            self.say(format!("const Int {name} = {first} + {turn};"));
            if !self.used.contains(&index) {
                self.say(format!("static_cast<void>({name});"));
            }
            self.keep(index);
        }
        body(self);
        self.say("}");
        if open {
            self.say(format!("{count}.bind({turn});"));
        }
    }

    fn field(&mut self, field: &Field) {
        match field {
            Field::Literal(word) => self.say(format!("read_word({});", literal(word))),
            Field::Var(var) => match &self.model.vars[*var].array {
                Some(items) => self.sequence(items, "!at_end_of_line()", |this| {
                    this.loops += 1;
                    this.value(*var);
                    this.loops -= 1;
                }),
                None => self.value(*var),
            },
        }
    }

    fn value(&mut self, var: VarId) {
        let field = &self.model.vars[var];
        let name = self.name(var);
        let shown = literal(&field.name);
        if let Some(pattern) = field.pattern() {
            self.say(format!(
                "const string {name} = {}();",
                if pattern.spaces { "read_rest_of_line" } else { "read_token" }
            ));
            if let Some(width) = self.model.width_let(pattern) {
                let others = pattern
                    .runs
                    .iter()
                    .map(|run| run.least.clone())
                    .filter(|count| count.as_var() != Some(width));
                let length = others
                    .fold(Expr::Var(var), |length, count| length.with(crate::expr::Op::Sub, count));
                let length = self.argument(&length);
                self.say(format!("{}.bind({length});", self.name(width)));
            }
            let runs = self.pattern(pattern);
            self.say(format!(
                "require(matches({name}, {runs}), {});",
                literal(&format!("{} matches {}", field.name, field.written))
            ));
        } else {
            let low = self.argument(&field.low);
            let high = self.argument(&field.high);
            let decimals = field.decimals();
            let places = if decimals.most > 0 {
                format!(", {}, {}", decimals.least, decimals.most)
            } else {
                String::new()
            };
            self.say(format!(
                "{}read_number({shown}, {low}, {high}{places});",
                self.declaration(var)
            ));
        }
        self.keep(var);
    }
}
