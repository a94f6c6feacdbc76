//! Derived values as C++.

use super::emitter::Emitter;
use super::expression::apply;
use crate::model::{Derivation, Formula, Op, Term, VarId};

impl Emitter<'_> {
    pub fn derivation(&mut self, derivation: &Derivation) {
        let var = derivation.var;
        let field = &self.model.vars[var];
        if !field.name.is_empty() {
            // A backslash would carry the comment on to the next line.
            self.say(format!("// {} = {}.", field.name, field.written.replace(['\\', '?'], "_")));
        }
        match &derivation.formula {
            Formula::Single(term) => {
                let value = self.term(term);
                self.define(var, &value);
            }
            Formula::Running(term) => {
                let term = self.argument(term);
                let total = format!("total{var}");
                self.say(format!("{total} = {total} + ({term});"));
                self.define(var, &total);
            }
            Formula::Table { indices, entry } => self.table(var, indices, entry),
            Formula::Map { lists, item } => self.each_place(lists, |this| {
                let value = this.term(item);
                this.define(var, &value);
            }),
            Formula::Join(lists) => {
                for &list in lists {
                    let list = self.list(list);
                    self.define_each(var, &list);
                }
            }
            Formula::Arms { choice, lists } => self.arms(var, *choice, lists),
            Formula::Chars(strings) => self.chars(var, *strings),
            Formula::Order(keys) => {
                let keys = self.ranks(keys);
                self.define_each(var, &format!("order_of({keys})"));
            }
            Formula::By { op, values, keys } => self.totals_by(var, *op, *values, keys),
            Formula::Starts(lengths) => self.starts(var, *lengths),
            Formula::Jury { own, is_objective } => {
                let values = format!("from_jury({}, {is_objective})", self.list(*own));
                match derivation.length {
                    Some(_) => self.define_each(var, &values),
                    None => self.define(var, &format!("item({values}, 1)")),
                }
            }
        }
    }

    /// Gives a variable its next value.
    fn define(&mut self, var: VarId, value: &str) {
        let name = self.name(var);
        self.say(format!("const {} {name} = {value};", self.type_of(var)));
        self.mark_if_unused(var);
        self.keep(var);
    }

    fn define_each(&mut self, var: VarId, values: &str) {
        self.say(format!("for (const {}& value : {values}) {{", self.type_of(var)));
        self.define(var, "value");
        self.say("}");
    }

    fn arms(&mut self, var: VarId, choice: VarId, lists: &[(i128, VarId)]) {
        let choices = self.list(choice);
        for (number, _) in lists {
            self.say(format!("Int taken{var}_{number} = 0;"));
        }
        self.say(format!("for (Int arm : {choices}) {{"));
        for &(number, list) in lists {
            let value = format!("item({}, taken{var}_{number})", self.list(list));
            self.say(format!("if (arm == {number}) {{\n++taken{var}_{number};"));
            self.define(var, &value);
            self.say("}");
        }
        self.say("}");
    }

    fn chars(&mut self, var: VarId, strings: VarId) {
        let strings = self.list(strings);
        self.say(format!("for (const string& text : {strings}) {{"));
        self.say("for (char letter : text) {");
        self.define(var, "string(1, letter)");
        self.say("}\n}");
    }

    fn totals_by(&mut self, var: VarId, op: Op, values: VarId, keys: &[VarId]) {
        let fold = format!("[](Int a, Int b) {{ return {}; }}", apply(op, "a", "b"));
        let totals = format!("totals_by({}, {}, {fold})", self.list(values), self.ranks(keys));
        self.define_each(var, &totals);
    }

    fn starts(&mut self, var: VarId, lengths: VarId) {
        let lengths = self.list(lengths);
        self.say(format!("Int start{var} = 0;\nfor (Int row_length : {lengths}) {{"));
        self.define(var, &format!("start{var}"));
        self.say(format!("start{var} = start{var} + row_length;\n}}"));
    }

    fn ranks(&mut self, keys: &[VarId]) -> String {
        let ranks: Vec<_> = keys.iter().map(|&key| format!("ranks({})", self.list(key))).collect();
        format!("{{{}}}", ranks.join(", "))
    }

    fn table(&mut self, var: VarId, indices: &[VarId], entry: &Term) {
        for &index in indices {
            let name = self.name(index);
            let low = self.argument(&self.model.vars[index].low);
            let high = self.expression(&self.model.vars[index].high);
            self.say(format!(
                "for (Int {name} = {low}; {name} <= {high}; ++{name}, take_step()) {{"
            ));
        }
        indices.iter().for_each(|&index| self.keep(index));
        self.loops += 1;
        self.open_table = Some(var);
        let value = self.term(entry);
        self.open_table = None;
        self.loops -= 1;
        self.define(var, &value);
        indices.iter().for_each(|_| self.say("}"));
    }
}
