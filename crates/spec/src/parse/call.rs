//! The built-in functions, and calls of constructs.

use super::parser::{Parser, Reading};
use super::typed::{Scaled, Typed};
use crate::constructs::{self, Arguments};
use crate::error::Error;
use crate::model::{Class, Expr, Model, Op, Over, Text, VarId};

const BUILT_IN: [&str; 17] = [
    "sum", "count", "min", "max", "gcd", "all", "any", "abs", "len", "prime", "int", "sort",
    "find", "join", "chars", "nth", "running",
];

impl Parser<'_> {
    /// Reads on from the opening bracket. `start` is where the name is.
    pub fn call(&mut self, name: &str, start: usize) -> Result<Typed, Error> {
        self.cursor.start();
        let first_new_var = self.model.vars.len();
        let result = match name {
            "sum" | "count" => self.fold(name, Op::Add, start)?,
            "min" => self.fold(name, Op::Min, start)?,
            "max" => self.fold(name, Op::Max, start)?,
            "gcd" => self.fold(name, Op::Gcd, start)?,
            "all" => self.fold(name, Op::And, start)?,
            "any" => self.fold(name, Op::Or, start)?,
            "abs" => self.absolute_value()?,
            "len" => self.length()?,
            "prime" => Typed::Truth(Expr::Prime(self.integer_operand()?.into())),
            "int" => self.spelt_integer()?,
            "sort" => self.sort(start)?,
            "find" => self.find_call(start)?,
            "join" => self.join(start)?,
            "chars" => self.chars(start)?,
            "nth" => self.nth()?,
            "running" => self.running(start)?,
            "jury" if self.reading == Reading::Output => self.jury(start)?,
            _ => self.construct(name, start)?,
        };
        self.cursor.expect(")")?;
        // What the call itself has derived was declared before its closing bracket.
        let written = self.cursor.since(start);
        for var in first_new_var..self.model.vars.len() {
            if written.starts_with(&self.model.vars[var].written) {
                self.model.to_mut().vars[var].written = written.to_owned();
            }
        }
        if let Typed::Number(sum) = &result
            && name == "sum"
        {
            self.spellings.sums.push((sum.expr.clone(), self.cursor.since(start)));
        }
        Ok(result)
    }

    fn absolute_value(&mut self) -> Result<Typed, Error> {
        let Scaled { expr, scale } = self.numeric_operand(Self::disjunction)?;
        let absolute = match expr {
            Expr::Const(value) => Expr::Const(value.abs()),
            _ => Expr::Abs(expr.into()),
        };
        Ok(Typed::scaled(absolute, scale))
    }

    fn length(&mut self) -> Result<Typed, Error> {
        let start = self.cursor.start();
        match self.disjunction()? {
            Typed::Text(Text::Var(var)) => Ok(Typed::integer(Expr::Var(var))),
            Typed::Text(text) => Ok(Typed::integer(Expr::Length(text))),
            _ => Err(self.error(start, "`len` takes a string")),
        }
    }

    fn spelt_integer(&mut self) -> Result<Typed, Error> {
        let start = self.cursor.start();
        match self.disjunction()? {
            Typed::Text(text) => Ok(Typed::integer(Expr::Spelt(text))),
            _ => Err(self.error(start, "`int` takes a string")),
        }
    }

    fn construct(&mut self, name: &str, start: usize) -> Result<Typed, Error> {
        let Some(syntax) = constructs::named(name) else {
            let mut known = BUILT_IN.to_vec();
            known.extend(constructs::ALL.iter().flat_map(|syntax| syntax.names));
            let last = known.pop().unwrap_or_default();
            return Err(self
                .error(start, format!("there is no function `{name}`"))
                .help(format!("there are {} and {last}", known.join(", "))));
        };
        let structure = (syntax.parse)(&mut Call { parser: self, name, start })?;
        Ok(Typed::Truth(Expr::Structure(structure)))
    }

    /// Reads `f(list)`, `f(i in 1..n, term)`, `f(a, b, …)` or `count(s, "abc")`.
    fn fold(&mut self, name: &str, op: Op, start: usize) -> Result<Typed, Error> {
        let range = self.index_and_range()?;
        let outer_lists = self.unfolded_lists.len();
        let term_start = self.cursor.start();
        let mut term = self.disjunction()?;

        let takes_several = matches!(op, Op::Min | Op::Max | Op::Gcd) && range.is_none();
        if takes_several && self.cursor.sees(",") {
            return self.further_arguments(op, term, term_start);
        }
        let mut counts_letters = false;
        if let Typed::Text(text) = &term
            && name == "count"
        {
            term = self.letters_to_count(text.clone())?;
            counts_letters = true;
        }
        let counts_truths = name == "count" && !counts_letters;

        if range.is_none() && !matches!(op, Op::And | Op::Or) && self.cursor.eat("by") {
            let term = if counts_truths {
                Typed::integer(self.as_truth(term, term_start)?)
            } else {
                Typed::Number(self.as_number(term, term_start)?)
            };
            let lists = self.unfolded_lists.split_off(outer_lists);
            return self.fold_by(op, term, &lists, start);
        }

        let own_lists = self.unfolded_lists.len() - outer_lists;
        let over = if let Some(range) = range {
            self.locals.pop();
            range
        } else if own_lists > 0 {
            let lists = self.unfolded_lists.split_off(outer_lists);
            self.side_by_side(lists, term_start)?
        } else if counts_letters {
            return Ok(term);
        } else {
            return Err(self
                .error(start, format!("`{name}` has no list to go over here"))
                .help(format!("put it after the `repeat`, or write `{name}(i in 1..n, …)`")));
        };

        if matches!(op, Op::And | Op::Or) {
            return Ok(Typed::Truth(Expr::fold(op, over, self.as_truth(term, term_start)?)));
        }
        if counts_truths {
            return Ok(Typed::integer(Expr::fold(op, over, self.as_truth(term, term_start)?)));
        }
        let Scaled { expr, scale } = self.as_number(term, term_start)?;
        Ok(Typed::scaled(Expr::fold(op, over, expr), scale))
    }

    /// Reads `i in 1..n,` if that comes next, and brings the index into scope.
    fn index_and_range(&mut self) -> Result<Option<Over>, Error> {
        let start = self.cursor.start();
        let mut ahead = self.cursor;
        let Some(index) = ahead.index_name() else {
            return Ok(None);
        };
        // In `count(x in a)`, the name is an old one and no range follows.
        let is_old = self.vars_named(index).next().is_some() || self.locals.contains(&index);
        if is_old && !is_range(ahead.rest()) {
            return Ok(None);
        }
        self.cursor = ahead;
        self.check_new(index, start)?;
        let low = self.integer_operand()?;
        self.cursor.expect("..")?;
        let high = self.integer_operand()?;
        self.cursor.expect(",")?;
        let local = self.locals.len();
        self.locals.push(index);
        Ok(Some(Over::Range { local, low, high }))
    }

    /// Reads the `, b, c` of `min(a, b, c)`.
    fn further_arguments(&mut self, op: Op, first: Typed, start: usize) -> Result<Typed, Error> {
        let mut result = first;
        while self.cursor.eat(",") {
            let next = self.disjunction()?;
            result = self.combine(op, result, next, start)?;
        }
        Ok(result)
    }

    /// Reads the `, "abc"` of `count(s, "abc")`.
    fn letters_to_count(&mut self, text: Text) -> Result<Typed, Error> {
        self.cursor.expect(",").map_err(|error| error.help("write `count(s, \"abc\")`"))?;
        let Some(mut letters) = self.cursor.quoted()? else {
            return Err(self.cursor.expected("characters in quotes"));
        };
        if self.is_lowered(&text) {
            letters.make_ascii_lowercase();
        }
        let class = Class::new(|byte| letters.as_bytes().contains(&byte));
        Ok(Typed::integer(Expr::Tally(text, class.into())))
    }
}

/// Whether the argument that the text starts with has a `..` outside all brackets.
fn is_range(text: &str) -> bool {
    let mut depth = 0;
    for (at, letter) in text.char_indices() {
        match letter {
            '(' | '[' => depth += 1,
            ')' | ']' if depth > 0 => depth -= 1,
            ')' | ']' | ',' if depth == 0 => return false,
            '.' if depth == 0 && text[at..].starts_with("..") => return true,
            _ => {}
        }
    }
    false
}

/// The parser, as a construct sees it.
struct Call<'p, 'a> {
    parser: &'p mut Parser<'a>,
    name: &'p str,
    start: usize,
}

impl Arguments for Call<'_, '_> {
    fn name(&self) -> &str {
        self.name
    }

    fn model(&self) -> &Model {
        &self.parser.model
    }

    fn integer(&mut self) -> Result<Expr, Error> {
        self.parser.integer_operand()
    }

    fn comma(&mut self) -> Result<(), Error> {
        self.parser.cursor.expect(",")
    }

    fn has_more(&self) -> bool {
        self.parser.cursor.sees(",")
    }

    fn letters(&mut self) -> Result<Option<String>, Error> {
        self.parser.cursor.quoted()
    }

    fn list(&mut self) -> Result<VarId, Error> {
        let parser = &mut *self.parser;
        let start = parser.cursor.start();
        let values_before = parser.spellings.values.len();
        let [list] = parser.nested(|parser| parser.list_operand(Parser::sum))?[..] else {
            return Err(parser.error(start, "write the lists of a tuple one by one here"));
        };
        parser.spellings.values.truncate(values_before);
        parser.show(parser.shown_item(list, parser.cursor.since(start)));
        // In a filter, a construct speaks of the shortest lists that the variable makes.
        if let Some(block) = parser.model.block_of_whole_list(list) {
            parser.deepest_list_block = parser.deepest_list_block.max(block);
        }
        Ok(list)
    }

    fn lists(&mut self) -> Result<Vec<VarId>, Error> {
        let start = self.parser.cursor.start();
        let mut lists = vec![self.list()?];
        while self.parser.cursor.eat(",") {
            lists.push(self.list()?);
        }
        self.parser.side_by_side(lists.clone(), start)?;
        Ok(lists)
    }

    fn error(&self, message: String) -> Error {
        self.parser.error(self.start, message)
    }
}
