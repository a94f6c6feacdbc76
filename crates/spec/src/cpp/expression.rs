//! Expressions and patterns as C++.

use super::emitter::{Emitter, Recorded, Vector, literal};
use crate::constructs::Structure;
use crate::model::{
    Class, Expr, Find, Fold, Kind, Op, Over, Pattern, Piece, TOP, Term, Text, VarId,
};

/// Without the brackets round the whole. Only the code of an operator starts with a bracket.
fn bare(code: &str) -> &str {
    code.strip_prefix('(').and_then(|code| code.strip_suffix(')')).unwrap_or(code)
}

fn constant(value: i128) -> String {
    if value.unsigned_abs() <= i64::MAX as u128 {
        value.to_string()
    } else {
        format!("huge(\"{value}\")")
    }
}

fn members(class: &Class) -> String {
    literal(&class.members.iter().map(|&byte| char::from(byte)).collect::<String>())
}

fn spelling(op: Op) -> &'static str {
    match op {
        Op::Pow => "power",
        Op::Min => "lesser",
        Op::Max => "greater_one",
        Op::Gcd => "common_divisor",
        Op::Within => "within",
        Op::Add => "+",
        Op::Sub => "-",
        Op::Mul => "*",
        Op::Div => "/",
        Op::Rem => "%",
        Op::Less => "<",
        Op::AtMost => "<=",
        Op::Equal => "==",
        Op::Differ => "!=",
        Op::And => "&&",
        Op::Or => "||",
    }
}

pub(super) fn apply(op: Op, a: &str, b: &str) -> String {
    match op {
        Op::Pow | Op::Min | Op::Max | Op::Gcd | Op::Within => {
            format!("{}({}, {})", spelling(op), bare(a), bare(b))
        }
        _ => format!("({a} {} {b})", spelling(op)),
    }
}

impl Emitter<'_> {
    /// An expression where it needs no brackets of its own.
    pub fn argument(&mut self, expr: &Expr) -> String {
        bare(&self.expression(expr)).to_owned()
    }

    pub fn expression(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Const(value) => constant(*value),
            Expr::Var(var) if self.model.vars[*var].is_text() => {
                format!("length({})", self.current(*var))
            }
            Expr::Var(var) => self.current(*var),
            Expr::Local(depth) => format!("index{depth}"),
            Expr::Share(_) => unreachable!("only a plan has shares"),
            Expr::Item(list, index) => {
                format!("item({}, {})", self.list(*list), self.argument(index))
            }
            Expr::Abs(inner) => format!("magnitude({})", self.argument(inner)),
            Expr::Prime(inner) => format!("is_prime({})", self.argument(inner)),
            // Constants meet only in a result that has no value, and that is for `Int` to report.
            Expr::Binary(op, a, b) if a.as_const().is_some() && b.as_const().is_some() => {
                apply(*op, &format!("Int({})", self.expression(a)), &self.expression(b))
            }
            Expr::Binary(op, a, b) => apply(*op, &self.expression(a), &self.expression(b)),
            Expr::Fold(fold) => self.fold(expr, fold),
            Expr::Length(text) => format!("length({})", self.text(text)),
            Expr::Tally(text, class) => format!("tally({}, {})", self.text(text), members(class)),
            Expr::Order(a, b) => format!("order({}, {})", self.text(a), self.text(b)),
            Expr::Structure(structure) => self.structure(structure),
            Expr::If(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|it| self.expression(it));
                format!("Int({condition} ? Int({then}) : Int({otherwise}))")
            }
            Expr::Spelt(text) => format!("spelt({})", self.text(text)),
            Expr::Find(find) => self.find(find),
        }
    }

    pub fn term(&mut self, term: &Term) -> String {
        match term {
            Term::Number(expr) => self.argument(expr),
            Term::Text(text) => self.text(text),
        }
    }

    fn find(&mut self, find: &Find) -> String {
        let mut code = format!("Search({})", self.list(find.lists[find.wanted.len()]));
        for (&list, wanted) in find.lists.iter().zip(&find.wanted) {
            code += &format!(".where({}, {})", self.list(list), self.term(wanted));
        }
        code + ".first_place()"
    }

    /// Makes the items of some lists at a place the current ones.
    pub fn take_items_at(&mut self, lists: &[VarId], place: &str) {
        for &list in lists {
            let item = format!("item({}, {place})", self.list(list));
            self.current_items.push((list, item));
        }
    }

    fn lengths(&mut self, lists: &[VarId]) -> Vec<String> {
        let checked = if self.model.may_differ_in_length(lists) { lists } else { &lists[..1] };
        checked.iter().map(|&list| format!("length({})", self.list(list))).collect()
    }

    /// The one length of some lists. If they differ, the text is rejected.
    fn length_of(&mut self, lists: &[VarId]) -> String {
        match &self.lengths(lists)[..] {
            [only] => only.clone(),
            several => format!("same_length({{{}}})", several.join(", ")),
        }
    }

    /// A condition on some lists, which does not hold if they differ in length.
    fn if_alike(&mut self, lists: &[VarId], condition: String) -> String {
        let lengths = self.lengths(lists);
        let alike = |other| format!("{} == {other} && ", lengths[0]);
        match lengths[1..].iter().map(alike).collect::<String>() {
            checks if checks.is_empty() => condition,
            checks => format!("Int({checks}{condition})"),
        }
    }

    /// Writes a loop whose `place` goes through some lists.
    pub fn each_place(&mut self, lists: &[VarId], body: impl FnOnce(&mut Self)) {
        let length = self.length_of(lists);
        self.say(format!("for (Int place = 1, places = {length}; place <= places; ++place) {{"));
        let outer_items = self.current_items.len();
        self.take_items_at(lists, "place");
        self.loops += 1;
        body(self);
        self.loops -= 1;
        self.current_items.truncate(outer_items);
        self.say("}");
    }

    fn current(&mut self, var: VarId) -> String {
        self.used.insert(var);
        match self.current_items.iter().rfind(|(list, _)| *list == var) {
            Some((_, item)) => item.clone(),
            None => self.of_turn(self.model.vars[var].block, Recorded::Value(var)),
        }
    }

    /// The list that a variable stands for in the current block.
    pub fn list(&mut self, var: VarId) -> String {
        let model = self.model;
        let own = model.vars[var].block;
        let home =
            model.around(own).find(|&block| model.encloses(block, self.block)).unwrap_or(own);
        let vector = Vector { var, block: home };
        self.vectors.insert(vector);
        self.used.insert(var);
        self.of_turn(home, Recorded::List(vector))
    }

    fn text(&mut self, text: &Text) -> String {
        match text {
            Text::Literal(text) => format!("string({})", literal(text)),
            Text::Var(var) => self.current(*var),
            Text::Item(list, index) => {
                format!("item({}, {})", self.list(*list), self.argument(index))
            }
            Text::Char(text, index) => {
                format!("string(1, item({}, {}))", self.text(text), self.argument(index))
            }
            Text::If(condition, branches) => {
                let [then, otherwise] = branches.each_ref().map(|branch| self.text(branch));
                format!("string({} ? {then} : {otherwise})", self.expression(condition))
            }
        }
    }

    fn structure(&mut self, structure: &Structure) -> String {
        let lists: Vec<_> = structure.lists().iter().map(|&list| self.list(list)).collect();
        let operands: Vec<_> = structure.operands().iter().map(|it| self.argument(it)).collect();
        self.if_alike(structure.lists(), structure.cpp(self.model, &lists, &operands))
    }

    fn fold(&mut self, expr: &Expr, fold: &Fold) -> String {
        self.folds += 1;
        let id = self.folds;
        let outer_items = self.current_items.len();
        let (index, range) = match &fold.over {
            Over::Range { local, low, high } => {
                let range = format!("{}, {}", self.argument(low), self.argument(high));
                (format!("index{local}"), range)
            }
            Over::Lists { lists, .. } => {
                let place = format!("place{id}");
                self.take_items_at(lists, &place);
                (place, format!("1, {}", self.length_of(lists)))
            }
        };
        self.loops += 1;
        let body = self.argument(&fold.body);
        self.loops -= 1;
        self.current_items.truncate(outer_items);
        let name = match fold.op {
            Op::Add => "sum_of",
            Op::Min => "least_of",
            Op::Max => "greatest_of",
            Op::Gcd => "gcd_of",
            Op::And => "for_all",
            _ => "for_some",
        };
        let mut code = format!("{name}({range}, [&](Int {index}) -> Int {{ return {body}; }})");
        if let Some(all) = expr.as_fold(Op::And) {
            code = self.if_alike(all.lists, code);
        }
        self.remembered(expr, fold, id, code)
    }

    /// Keeps the value of a fold for as long as its variables stay the same, so that a bound such
    /// as `sum(a)` is not summed again for each query.
    fn remembered(&mut self, expr: &Expr, fold: &Fold, id: usize, code: String) -> String {
        let Some(inputs) = &fold.inputs else {
            return code;
        };
        if inputs.iter().any(|&var| self.changes_within_a_statement(var, expr.lists())) {
            return code;
        }
        // The innermost block in which an input can change.
        let declares_an_input = |&block: &usize| {
            let own_and_followed = [block].into_iter().chain(self.model.blocks[block].mirror);
            let mut declared = own_and_followed.map(|block| &self.model.blocks[block].turns.vars);
            declared.any(|vars| inputs.iter().any(|var| vars.contains(var)))
        };
        let home = self.model.around(self.block).find(declares_an_input).unwrap_or(TOP);
        let is_computed_once = home == self.block && self.loops == 0;
        if is_computed_once {
            return code;
        }
        self.memos.push((home, format!("Memo memo{id};\n")));
        format!("memo{id}.get([&] {{ return {code}; }})")
    }

    /// Whether an input of a fold over `own_lists` changes while a memo lasts, which would then go
    /// stale.
    fn changes_within_a_statement(&self, var: VarId, own_lists: &[VarId]) -> bool {
        let field = &self.model.vars[var];
        let is_array_index = matches!(field.kind, Kind::Index) && field.array.is_some();
        let is_item_of_outer_fold = self.current_items.iter().any(|(list, _)| *list == var);
        let is_in_a_loop = !own_lists.contains(&var) && (is_array_index || is_item_of_outer_fold);
        matches!(field.kind, Kind::Let) || is_in_a_loop || self.open_table == Some(var)
    }

    pub fn pattern(&mut self, pattern: &Pattern) -> String {
        let runs = pattern.runs.iter().map(|run| {
            let counts = format!("{}, {}", self.argument(&run.least), self.argument(&run.most));
            match &run.piece {
                Piece::Class(class) => format!("letters({}, {counts})", members(class)),
                Piece::Either(patterns) => {
                    let options: Vec<_> =
                        patterns.iter().map(|pattern| self.pattern(pattern)).collect();
                    format!("either({{{}}}, {counts})", options.join(", "))
                }
            }
        });
        format!("Pattern{{{}}}", runs.collect::<Vec<_>>().join(", "))
    }
}
