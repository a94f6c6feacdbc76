//! Reading fields in C++: an input's with the strict `read_` functions, and an output's with the
//! loose `take_` ones.

use super::emitter::{Emitter, literal};
use crate::model::{Expr, Field, Op, Pattern, Sequence, VarId};

impl Emitter<'_> {
    pub fn line(&mut self, fields: &[Field]) {
        if self.is_in_output {
            self.say("begin_line();");
        }
        fields.iter().for_each(|field| self.field(field));
        if !self.is_in_output {
            self.say("read_end_of_line();");
        }
    }

    fn verb(&self) -> &'static str {
        if self.is_in_output { "take" } else { "read" }
    }

    fn field(&mut self, field: &Field) {
        match field {
            Field::Literal(word) => self.say(format!("{}_word({});", self.verb(), literal(word))),
            Field::Var(var) => match &self.model.vars[*var].array {
                Some(items) => self.array(*var, items),
                None => self.value(*var),
            },
        }
    }

    fn array(&mut self, var: VarId, items: &Sequence) {
        let goes_on = if self.is_in_output { "!ends_line_at(cursor)" } else { "!at_end_of_line()" };
        if self.is_in_output
            && let Some(count) = self.model.bare_let(&items.count)
            && self.model.is_of_output(count)
        {
            let count = self.name(count);
            self.say(format!("if ({count}.open && {count}) cursor = past_blanks(cursor);"));
        }
        self.sequence(items, goes_on, |this| {
            this.loops += 1;
            this.value(var);
            this.loops -= 1;
        });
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
        let width = self.model.width_let(pattern);
        let width = width.filter(|&width| self.model.is_of_output(width) == self.is_in_output);
        let lengths = match width {
            _ if !self.is_in_output => String::new(),
            Some(_) => "1, 1".to_owned(),
            None => format!("{}, {}", self.argument(&field.low), self.argument(&field.high)),
        };
        let what = if pattern.has_spaces { "rest_of_line" } else { "token" };
        let mut read = format!("{}_{what}({lengths})", self.verb());
        if pattern.ignores_case {
            read = format!("lowered({read})");
        }
        self.say(format!("const string {name} = {read};"));
        if let Some(width) = width {
            let mut own_length = Expr::Var(var);
            for other in pattern.runs.iter().filter(|run| run.least.as_var() != Some(width)) {
                own_length = own_length.with(Op::Sub, other.least.clone());
            }
            let own_length = self.argument(&own_length);
            self.say(format!("{}.bind({own_length});", self.name(width)));
        }
        let runs = self.pattern(pattern);
        let claim = literal(&format!("{} matches {}", field.name, field.written));
        if self.is_in_output {
            let mismatch = literal(&format!(" does not match {}", field.written));
            self.say(format!("if (!matches({name}, {runs})) reject(shown({name}) + {mismatch});"));
        } else {
            self.say(format!("require(matches({name}, {runs}), {claim});"));
        }
    }

    fn number(&mut self, var: VarId) {
        let field = &self.model.vars[var];
        let mut arguments =
            vec![literal(&field.name), self.argument(&field.low), self.argument(&field.high)];
        let decimals = field.decimals();
        if decimals.most > 0 {
            if !self.is_in_output {
                arguments.push(decimals.least.to_string());
            }
            arguments.push(decimals.most.to_string());
        }
        let read = format!("{}_number({});", self.verb(), arguments.join(", "));
        // Compilers warn of a variable that nothing uses.
        if self.used.contains(&var) {
            self.say(format!("const Int {} = {read}", self.name(var)));
        } else {
            self.say(read);
        }
    }
}
