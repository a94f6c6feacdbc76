//! A `line` and its fields.

use super::cursor::Cursor;
use super::parser::{LetBinding, MOST_PARTS, Parser, Reading};
use super::typed::Scaled;
use crate::constructs;
use crate::error::Error;
use crate::model::{
    Decimals, End, Expr, Field, Form, Kind, MOST_DECIMALS, Message, Op, Over, Pattern, PlacedRule,
    Rule, Sequence, Statement, VarId,
};

struct ParsedField {
    field: Field,
    /// Whether only the end of the line shows where it ends.
    takes_rest_of_line: bool,
}

impl Parser<'_> {
    pub fn line(&mut self, line: usize) -> Result<(), Error> {
        let mut fields = Vec::new();
        let mut has_more = !self.cursor.is_at_end_of_statement();
        while has_more {
            let start = self.cursor.start();
            let ParsedField { field, takes_rest_of_line } = self.field(line)?;
            fields.push(field);
            has_more = self.cursor.eat(",");
            if has_more && takes_rest_of_line {
                let message = "this field takes the rest of its line, so it must come last";
                return Err(self.error(start, message));
            }
            self.limit(fields.len(), MOST_PARTS, "fields in a line")?;
        }
        self.add(Statement::Line { fields, line });
        Ok(())
    }

    fn field(&mut self, line: usize) -> Result<ParsedField, Error> {
        let start = self.cursor.start();
        match self.cursor.quoted()? {
            Some(word) if word.is_empty() => {
                Err(self.error(start, "this word is empty").help("a bare `line` is an empty line"))
            }
            Some(word) => {
                Ok(ParsedField { field: Field::Literal(word), takes_rest_of_line: false })
            }
            None => self.variable(line),
        }
    }

    fn variable(&mut self, line: usize) -> Result<ParsedField, Error> {
        if self.cursor.peek().is_some_and(|next| next.is_ascii_digit()) {
            let help = "a fixed number goes in quotes, as in `line \"1\", x: 1..9`";
            return Err(self.cursor.expected("a name").help(help));
        }
        let name = self.new_name()?;
        let mut array = None;
        if self.cursor.eat("[") {
            let items = self.count()?;
            self.cursor.expect("]")?;
            self.open_indices.extend(items.index);
            array = Some(items);
        }
        self.cursor.expect(":").map_err(|error| {
            error.help("a field reads `n: 1..100`, `a[n]: 1..9` or `s: /[a-z]{n}/`")
        })?;
        let start = self.cursor.start();
        let var = if self.cursor.eat("/") {
            self.string(name, array.as_ref(), start)?
        } else {
            self.number(name, start)?
        };
        self.open_indices.clear();

        let has_spaces = self.model.vars[var].pattern().is_some_and(|pattern| pattern.has_spaces);
        let mut takes_rest_of_line = has_spaces;
        if let Some(items) = array {
            if has_spaces {
                return Err(self.error(start, "the items of an array cannot hold spaces"));
            }
            let is_count_unknown = self.model.bare_let(&items.count).is_some()
                && self.check_lets_are_bound(&items.count, start).is_err();
            takes_rest_of_line = is_count_unknown;
            self.make_array(var, items);
        }
        self.qualities(var, line)?;
        Ok(ParsedField { field: Field::Var(var), takes_rest_of_line })
    }

    /// Puts a variable, and its index if it has one, in a sequence.
    fn make_array(&mut self, var: VarId, mut items: Sequence) {
        if let Some(var) = self.model.bare_let(&items.count) {
            self.let_bindings.push(LetBinding { var, sure_in: Some(self.block) });
        }
        items.vars.end = var + 1;
        for part in items.vars.clone() {
            self.model.to_mut().vars[part].array = Some(items.clone());
        }
    }

    fn string(
        &mut self,
        name: &str,
        array: Option<&Sequence>,
        start: usize,
    ) -> Result<VarId, Error> {
        let mut pattern = self.pattern()?;
        if self.reading == Reading::Output && self.cursor.eat("i") {
            if self.cursor.since(start).contains("[^") {
                return Err(self
                    .error(start, "a pattern that ignores case cannot have a `[^…]`")
                    .help("list the characters that may come"));
            }
            pattern = pattern.ignoring_case();
        }
        let told_let = self.model.width_let(&pattern);
        for count in counts_to_be_known(&pattern, told_let) {
            self.check_lets_are_bound(count, start)?;
        }
        if let Some(var) = told_let {
            // An array may be empty, and then tells nothing.
            let sure_in = if array.is_some() { None } else { Some(self.block) };
            self.let_bindings.push(LetBinding { var, sure_in });
        }
        let lengths = End::BOTH.map(|end| pattern.length(end));
        self.declare(name, Kind::Text(pattern), lengths, start)
    }

    fn number(&mut self, name: &str, start: usize) -> Result<VarId, Error> {
        let low = self.scalar()?;
        self.cursor
            .expect("..")
            .map_err(|error| error.help("a range reads `1..100`; a fixed word goes in quotes"))?;
        let high = self.scalar()?;
        let end_of_range = self.cursor;
        let decimals = self.decimals(start)?;
        if low.scale.max(high.scale) > decimals.most {
            return Err(self
                .error(start, "a bound has more decimals than the field")
                .help("say how many it has, as in `0..1 decimals 6` or `decimals 0..6`"));
        }
        let low = self.scaled_bound(low, decimals, start)?;
        let high = self.scaled_bound(high, decimals, start)?;
        // Messages quote the range without its decimals.
        let end_of_field = std::mem::replace(&mut self.cursor, end_of_range);
        let var = self.declare(name, Kind::Number(decimals), [low, high], start)?;
        self.cursor = end_of_field;
        Ok(var)
    }

    fn scaled_bound(&self, bound: Scaled, decimals: Decimals, at: usize) -> Result<Expr, Error> {
        let was_constant = bound.expr.as_const().is_some();
        let scaled = bound.at_scale(decimals.most);
        // A product of constants stays a product only if it overflows.
        if was_constant && scaled.as_const().is_none() {
            return Err(self.error(at, "with its decimals, a bound has more than 38 digits"));
        }
        Ok(scaled)
    }

    /// Reads `decimals 6` or `decimals 0..6`, if that comes next.
    fn decimals(&mut self, field_start: usize) -> Result<Decimals, Error> {
        if !self.cursor.eat("decimals") {
            return Ok(Decimals::default());
        }
        let least = self.number_of_decimals()?;
        let most = if self.cursor.eat("..") { self.number_of_decimals()? } else { least };
        if least > most {
            return Err(self.error(field_start, format!("nothing lies in {least}..{most}")));
        }
        Ok(Decimals { least, most })
    }

    fn number_of_decimals(&mut self) -> Result<u32, Error> {
        let start = self.cursor.start();
        match self.integer()?.as_const().map(u32::try_from) {
            Some(Ok(places)) if places <= MOST_DECIMALS => Ok(places),
            _ => Err(self.error(
                start,
                format!("the number of decimals is a constant from 0 to {MOST_DECIMALS}"),
            )),
        }
    }

    /// Reads the words such as `distinct` after a field, and queues a rule for each.
    fn qualities(&mut self, var: VarId, line: usize) -> Result<(), Error> {
        loop {
            self.cursor.start();
            let before = self.cursor;
            let Some(word) = self.cursor.word() else {
                return Ok(());
            };
            let field = &self.model.vars[var];
            let mut block = self.block;
            let is_integer = matches!(field.kind, Kind::Number(Decimals { most: 0, .. }));
            let test = if word == "prime" && is_integer {
                each_is_prime(var, field.array.as_ref())
            } else {
                let build = constructs::named(word).and_then(|syntax| syntax.after_field);
                let build = build.ok_or_else(|| unknown_quality(before))?;
                block = self.model.block_of_whole_list(var).ok_or_else(|| {
                    let message = format!("only an array, or a field in a `repeat`, can be {word}");
                    self.error(before.at, message)
                })?;
                Expr::Structure(build(word, var))
            };
            let written = format!("{word}({})", field.name);
            let values = vec![self.shown_item(var, &field.name)];
            let message = (self.reading == Reading::Output).then_some(Message::Default(values));
            let rule = Rule { test, form: Form::Other, line, written, message };
            self.field_rules.push(PlacedRule { block, rule });
        }
    }
}

/// The counts of a pattern, but for the one that tells a `let`.
fn counts_to_be_known(pattern: &Pattern, told_let: Option<VarId>) -> Vec<&Expr> {
    let mut counts = pattern.counts();
    if let Some(var) = told_let
        && let Some(at) = counts.iter().position(|count| count.as_var() == Some(var))
    {
        // Its run has it as the least and as the greatest count.
        counts.drain(at..at + 2);
    }
    counts
}

fn each_is_prime(var: VarId, array: Option<&Sequence>) -> Expr {
    let is_prime = Expr::Prime(Expr::Var(var).into());
    let Some(items) = array else {
        return is_prime;
    };
    Expr::fold(Op::And, Over::Lists { lists: vec![var], times: items.count.clone() }, is_prime)
}

fn unknown_quality(at: Cursor) -> Error {
    let after_field = constructs::ALL.into_iter().filter(|syntax| syntax.after_field.is_some());
    let names: Vec<_> = after_field.flat_map(|syntax| syntax.names).copied().collect();
    at.expected("`,` or the end of the line")
        .help(format!("a field may end in `{}` or `prime`", names.join("`, `")))
}
