//! Statements as C++.

use super::emitter::{Emitter, literal};
use crate::expr::Expr;
use crate::ids::{BlockId, VarId};
use crate::model::{Field, Kind, Sequence, Statement};
use crate::op::Op;
use crate::pattern::Pattern;
use crate::rule::Rule;

impl Emitter<'_> {
    pub fn statements(&mut self, block: BlockId) {
        let model = self.model;
        let outer = std::mem::replace(&mut self.block, block);
        self.declare_vectors();
        let statements = &model.blocks[block].statements;
        for (place, statement) in statements.iter().enumerate() {
            self.after_its_memos(|this| this.statement(statement, &statements[place + 1..]));
        }
        for group in self.groups {
            let prefix = format!("if (group == {}) ", literal(group.name));
            for placed in group.rules.iter().filter(|placed| placed.block == block) {
                self.after_its_memos(|this| this.require(&prefix, &placed.rule));
            }
        }
        // A `let` has its value only now.
        for statement in statements {
            if let Statement::Hidden(var) = *statement
                && matches!(model.vars[var].kind, Kind::Let)
            {
                self.keep(var);
            }
        }
        self.block = outer;
    }

    fn declare_vectors(&mut self) {
        for vector in self.vectors.clone() {
            if vector.block == self.block {
                let is_text = self.model.vars[vector.var].pattern().is_some();
                let item = if is_text { "string" } else { "Int" };
                self.say(format!("vector<{item}> {};", self.vector_name(vector)));
            }
        }
    }

    /// Writes a statement, and puts before it the memos that it has asked of this block.
    fn after_its_memos(&mut self, write: impl FnOnce(&mut Self)) {
        let start = self.code.len();
        write(self);
        let due = self.memos.extract_if(.., |(block, _)| *block == self.block);
        let declarations: String = due.map(|(_, declaration)| declaration).collect();
        self.code.insert_str(start, &declarations);
    }

    fn statement(&mut self, statement: &Statement, later: &[Statement]) {
        match statement {
            Statement::Line { fields, .. } => {
                fields.iter().for_each(|field| self.field(field));
                self.say("read_end_of_line();");
            }
            Statement::Hidden(var) => self.hidden(*var),
            Statement::Block(inner) => {
                let mut goes_on = "!at_end_of_input()".to_owned();
                if let Some(line) = Statement::sentinel(later) {
                    goes_on += &format!(" && !sees_line({})", literal(&line));
                }
                let turns = &self.model.blocks[*inner].turns;
                self.sequence(turns, &goes_on, |this| this.statements(*inner));
            }
            Statement::Require(rule) => self.require("", rule),
        }
    }

    fn require(&mut self, prefix: &str, rule: &Rule) {
        let test = self.argument(&rule.test);
        self.say(format!("{prefix}require({test}, {});", literal(&rule.written)));
    }

    /// Adds the value just read to each list that holds it.
    fn keep(&mut self, var: VarId) {
        for vector in self.vectors.clone().into_iter().filter(|vector| vector.var == var) {
            self.say(format!("{}.push_back({});", self.vector_name(vector), self.name(var)));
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

    /// `goes_on` is the C++ for whether an unstated count goes on.
    fn sequence(&mut self, sequence: &Sequence, goes_on: &str, body: impl FnOnce(&mut Self)) {
        let turn = format!("turn{}", sequence.id);
        let count = self.argument(&sequence.count);
        let is_unstated = self.model.bare_let(&sequence.count).is_some();
        if sequence.is_conditional {
            self.say(format!("if ({count}) {{"));
        } else if is_unstated {
            self.say(format!(
                "Int {turn} = 0;\nfor (; {count}.open ? {goes_on} : {turn} < {count}; ++{turn}) {{"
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
        if is_unstated {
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
        match self.model.vars[var].pattern() {
            Some(pattern) => self.string(var, pattern),
            None => self.number(var),
        }
        self.keep(var);
    }

    fn string(&mut self, var: VarId, pattern: &Pattern) {
        let field = &self.model.vars[var];
        let name = self.name(var);
        let read = if pattern.has_spaces { "read_rest_of_line" } else { "read_token" };
        self.say(format!("const string {name} = {read}();"));
        if let Some(width) = self.model.width_let(pattern) {
            let mut own_length = Expr::Var(var);
            for other in pattern.runs.iter().filter(|run| run.least.as_var() != Some(width)) {
                own_length = own_length.with(Op::Sub, other.least.clone());
            }
            let own_length = self.argument(&own_length);
            self.say(format!("{}.bind({own_length});", self.name(width)));
        }
        let runs = self.pattern(pattern);
        let claim = literal(&format!("{} matches {}", field.name, field.written));
        self.say(format!("require(matches({name}, {runs}), {claim});"));
    }

    fn number(&mut self, var: VarId) {
        let field = &self.model.vars[var];
        let mut arguments =
            vec![literal(&field.name), self.argument(&field.low), self.argument(&field.high)];
        let decimals = field.decimals();
        if decimals.most > 0 {
            arguments.push(decimals.least.to_string());
            arguments.push(decimals.most.to_string());
        }
        let read = format!("read_number({});", arguments.join(", "));
        // Compilers warn of a variable that nothing uses.
        if self.used.contains(&var) {
            self.say(format!("const Int {} = {read}", self.name(var)));
        } else {
            self.say(read);
        }
    }
}
