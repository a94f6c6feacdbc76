//! Statements as C++.

use super::emitter::{Emitter, literal};
use crate::model::{BlockId, Formula, Judging, Kind, Sequence, Statement, VarId};

impl Emitter<'_> {
    pub fn statements(&mut self, block: BlockId) {
        self.some_statements(block, &self.model.blocks[block].statements);
    }

    pub fn some_statements(&mut self, block: BlockId, statements: &[Statement]) {
        let model = self.model;
        let outer = std::mem::replace(&mut self.block, block);
        self.declare_vectors();
        if self.is_in_output && self.rankings.contains(&block) {
            self.say(format!("bool is_ranked{block} = false;"));
        }
        // A claim ends its block, so all that follows it is a part by itself.
        let is_claim = |it: &Statement| matches!(it, Statement::Judge(Judging::Impossible(_)));
        let parts: Vec<_> = statements.split_inclusive(is_claim).collect();
        for (place, statement) in statements.iter().enumerate() {
            self.after_its_memos(|this| this.statement(statement, &statements[place + 1..]));
        }
        for group in self.groups {
            let prefix = format!("if (group == {}) ", literal(group.name));
            for placed in group.rules.iter().filter(|placed| placed.block == block) {
                self.after_its_memos(|this| this.require(&prefix, &placed.rule));
            }
        }
        for part in parts.into_iter().rev() {
            if part.last().is_some_and(is_claim) {
                self.say("}");
            }
            // A `let` has its value only now.
            for statement in part {
                if let Statement::Hidden(var) = *statement
                    && matches!(model.vars[var].kind, Kind::Let)
                {
                    self.keep(var);
                }
            }
        }
        self.add_record(block);
        self.block = outer;
    }

    fn declare_vectors(&mut self) {
        for vector in self.vectors.clone() {
            if vector.block == self.block
                && self.model.is_of_output(vector.var) == self.is_in_output
            {
                self.say(format!(
                    "vector<{}> {};",
                    self.type_of(vector.var),
                    self.vector_name(vector)
                ));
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
            Statement::Line { fields, .. } => self.line(fields),
            Statement::Hidden(var) => self.hidden(*var),
            Statement::Block(inner) => self.inner_block(*inner, later),
            // A checker trusts its input.
            Statement::Require(_) if self.model.output.is_some() && !self.is_in_output => {}
            Statement::Require(rule) => self.require("", rule),
            Statement::Derive(derivation) => self.derivation(derivation),
            Statement::Judge(judging) => self.judge(judging, self.block),
        }
    }

    fn inner_block(&mut self, inner: BlockId, later: &[Statement]) {
        let block = &self.model.blocks[inner];
        for statement in &block.statements {
            if let Statement::Derive(derivation) = statement
                && matches!(derivation.formula, Formula::Running(_))
            {
                self.say(format!("Int total{} = 0;", derivation.var));
            }
        }
        if let Some(mirror) = block.mirror {
            return self.each(mirror, |this| this.statements(inner));
        }
        let [has_more, sees_line] = if self.is_in_output {
            ["past_blanks(cursor) < input.size()", "comes_as_line"]
        } else {
            ["!at_end_of_input()", "sees_line"]
        };
        let mut goes_on = has_more.to_owned();
        if let Some(line) = Statement::sentinel(later) {
            goes_on += &format!(" && !{sees_line}({})", literal(&line));
        }
        self.begin_records(inner);
        self.sequence(&block.turns, &goes_on, |this| this.statements(inner));
    }

    /// Adds the value just read to each list that holds it.
    pub fn keep(&mut self, var: VarId) {
        for vector in self.vectors.clone().into_iter().filter(|vector| vector.var == var) {
            self.say(format!("{}.push_back({});", self.vector_name(vector), self.name(var)));
        }
    }

    fn hidden(&mut self, var: VarId) {
        let field = &self.model.vars[var];
        let name = self.name(var);
        if let Kind::Choice(tags) = &field.kind {
            let tags: Vec<_> = tags.iter().map(|tag| literal(tag)).collect();
            let which = if self.is_in_output { "take_arm" } else { "which_of" };
            self.say(format!("const Int {name} = {which}({{{}}});", tags.join(", ")));
            self.keep(var);
        } else {
            let low = self.argument(&field.low);
            let high = self.argument(&field.high);
            self.say(format!("Let {name}({}, {low}, {high});", literal(&field.name)));
        }
    }

    /// `goes_on` is the C++ for whether an unstated count goes on.
    pub fn sequence(&mut self, sequence: &Sequence, goes_on: &str, body: impl FnOnce(&mut Self)) {
        let turn = format!("turn{}", sequence.id);
        let count = self.argument(&sequence.count);
        // To an output, a count that the input has not stated is known like any other.
        let unstated = self.model.bare_let(&sequence.count);
        let is_unstated =
            unstated.is_some_and(|var| self.model.is_of_output(var) == self.is_in_output);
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
            self.mark_if_unused(index);
            self.keep(index);
        }
        body(self);
        self.say("}");
        if is_unstated {
            self.say(format!("{count}.bind({turn});"));
        }
    }
}
