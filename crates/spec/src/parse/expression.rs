//! Operators and operands, from the loosest binding to the tightest.

use super::parser::Parser;
use super::typed::{Scaled, Typed};
use crate::error::Error;
use crate::model::{End, Expr, Op, Text, VarId};

/// A function that reads an expression of one level of binding.
pub(super) type Level<'a> = fn(&mut Parser<'a>) -> Result<Typed, Error>;

#[derive(Clone, Copy)]
struct Comparison {
    token: &'static str,
    op: Op,
    /// If it is read with its sides swapped: the token that it is then.
    mirror: Option<&'static str>,
}

/// Longer tokens come before those that they start with.
const COMPARISONS: [Comparison; 6] = [
    Comparison { token: "<=", op: Op::AtMost, mirror: None },
    Comparison { token: ">=", op: Op::AtMost, mirror: Some("<=") },
    Comparison { token: "<", op: Op::Less, mirror: None },
    Comparison { token: ">", op: Op::Less, mirror: Some("<") },
    Comparison { token: "==", op: Op::Equal, mirror: None },
    Comparison { token: "!=", op: Op::Differ, mirror: None },
];

/// What people write out of habit, with what they mean.
const FOREIGN_OPERATORS: [(&str, &str); 5] =
    [("=", "=="), ("&&", "and"), ("||", "or"), ("≤", "<="), ("≥", ">=")];

impl<'a> Parser<'a> {
    /// Reads one number that stands alone, such as a bound.
    pub fn scalar(&mut self) -> Result<Scaled, Error> {
        let start = self.cursor.start();
        let number = self.single_number()?;
        self.check_lets_are_bound(&number.expr, start)?;
        Ok(number)
    }

    /// Reads one integer that stands alone.
    pub fn integer(&mut self) -> Result<Expr, Error> {
        let start = self.cursor.start();
        let number = self.scalar()?;
        self.as_integer(number, start)
    }

    /// Like [`Self::integer`], but it may name a `let` that is not bound yet.
    pub fn count_or_length(&mut self) -> Result<Expr, Error> {
        let start = self.cursor.start();
        let number = self.single_number()?;
        self.as_integer(number, start)
    }

    fn single_number(&mut self) -> Result<Scaled, Error> {
        let start = self.cursor.start();
        let number = self.numeric_operand(Self::sum)?;
        let Some(&list) = self.unfolded_lists.first() else {
            return Ok(number);
        };
        let name = &self.model.vars[list].name;
        Err(self
            .error(start, format!("`{name}` is a list here, and one number is needed"))
            .help(format!("write `{name}[1]`, `max({name})` or `sum({name})`")))
    }

    /// Reads a number inside a larger expression.
    pub fn numeric_operand(&mut self, level: Level<'a>) -> Result<Scaled, Error> {
        let start = self.cursor.start();
        let typed = level(self)?;
        self.as_number(typed, start)
    }

    /// Reads an integer inside a larger expression.
    pub fn integer_operand(&mut self) -> Result<Expr, Error> {
        let start = self.cursor.start();
        let divides_reals = std::mem::take(&mut self.divides_reals);
        let number = self.nested(|parser| parser.numeric_operand(Self::sum));
        self.divides_reals = divides_reals;
        self.as_integer(number?, start)
    }

    /// Reads operands of the `next` level, joined from the left by any of some operators.
    fn chain(&mut self, operators: &[(&str, Op)], next: Level<'a>) -> Result<Typed, Error> {
        let start = self.cursor.start();
        let mut left = next(self)?;
        while let Some(&(_, op)) = operators.iter().find(|(token, _)| self.cursor.eat(token)) {
            let right =
                if matches!(op, Op::And | Op::Or) { self.guarded(next)? } else { next(self)? };
            left = self.combine(op, left, right, start)?;
        }
        Ok(left)
    }

    /// Reads an operand that is worked out only under some condition.
    fn guarded(&mut self, level: Level<'a>) -> Result<Typed, Error> {
        let was_guarded = std::mem::replace(&mut self.is_guarded, true);
        let operand = level(self);
        self.is_guarded = was_guarded;
        operand
    }

    pub fn disjunction(&mut self) -> Result<Typed, Error> {
        self.nested(|parser| parser.chain(&[("or", Op::Or)], Self::conjunction))
    }

    fn conjunction(&mut self) -> Result<Typed, Error> {
        self.chain(&[("and", Op::And)], Self::negation)
    }

    pub fn negation(&mut self) -> Result<Typed, Error> {
        let start = self.cursor.start();
        if !self.cursor.eat("not") {
            return self.comparisons();
        }
        let inner = self.nested(Self::negation)?;
        Ok(Typed::Truth(self.as_truth(inner, start)?.negated()))
    }

    /// `a < b <= c` is `a < b and b <= c`.
    fn comparisons(&mut self) -> Result<Typed, Error> {
        let start = self.cursor.start();
        let mut left = self.sum()?;
        if self.cursor.eat("in") {
            return self.membership(left, start);
        }
        let mut left_text = self.cursor.since(start);
        let mut all_so_far = None;
        while let Some(Comparison { token, op, mirror }) = self.next_comparison() {
            let token_start = self.cursor.start();
            self.cursor.expect(token)?;
            let right_start = self.cursor.start();
            let right = self.sum()?;
            let link = match mirror {
                None => self.combine(op, left, right.clone(), start)?,
                Some(_) => self.combine(op, right.clone(), left, start)?,
            };
            let link = self.as_truth(link, start)?;
            if matches!(op, Op::Less | Op::AtMost) {
                let written = match mirror {
                    None => self.cursor.since(token_start).to_owned(),
                    Some(mirror) => format!("{mirror} {left_text}"),
                };
                self.spellings.upper_limits.push((link.clone(), written));
            }
            all_so_far = Some(match all_so_far {
                Some(before) => Expr::with(before, Op::And, link),
                None => link,
            });
            left = right;
            left_text = self.cursor.since(right_start);
        }
        self.refuse_foreign_operator()?;
        Ok(all_so_far.map_or(left, Typed::Truth))
    }

    fn next_comparison(&self) -> Option<Comparison> {
        COMPARISONS.into_iter().find(|comparison| self.cursor.sees(comparison.token))
    }

    fn refuse_foreign_operator(&self) -> Result<(), Error> {
        match FOREIGN_OPERATORS.into_iter().find(|(foreign, _)| self.cursor.sees(foreign)) {
            Some((foreign, meant)) => Err(self
                .error(self.cursor.ahead().at, format!("`{foreign}` is not an operator"))
                .help(format!("write `{meant}`"))),
            None => Ok(()),
        }
    }

    pub fn sum(&mut self) -> Result<Typed, Error> {
        self.chain(&[("+", Op::Add), ("-", Op::Sub)], Self::product)
    }

    fn product(&mut self) -> Result<Typed, Error> {
        self.chain(&[("*", Op::Mul), ("/", Op::Div), ("%", Op::Rem)], Self::signed_power)
    }

    fn signed_power(&mut self) -> Result<Typed, Error> {
        let start = self.cursor.start();
        self.count_part()?;
        if self.cursor.eat("-") {
            let inner = self.nested(Self::signed_power)?;
            return self.combine(Op::Sub, Typed::integer(Expr::Const(0)), inner, start);
        }
        let outer_lists = self.unfolded_lists.len();
        let outer_values = self.spellings.values.len();
        let mut base = self.operand()?;
        while let Typed::Text(text) = &base
            && self.cursor.eat("[")
        {
            base = Typed::Text(Text::Char(text.clone().into(), self.subscript()?.into()));
        }
        self.note_value(&base, start, outer_lists, outer_values);
        if !self.cursor.eat("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed_power)?;
        self.combine(Op::Pow, base, exponent, start)
    }

    fn subscript(&mut self) -> Result<Expr, Error> {
        let index = self.integer_operand()?;
        self.cursor.expect("]")?;
        Ok(index)
    }

    fn operand(&mut self) -> Result<Typed, Error> {
        let start = self.cursor.start();
        if self.cursor.peek().is_some_and(|c| c.is_ascii_digit()) {
            let (value, scale) = self.cursor.number()?;
            return Ok(Typed::scaled(Expr::Const(value), scale));
        }
        if let Some(text) = self.cursor.quoted()? {
            return Ok(Typed::Text(Text::Literal(text.into())));
        }
        if self.cursor.eat("(") {
            let inner = self.tuple()?;
            self.cursor.expect(")")?;
            return Ok(inner);
        }
        let name = self.cursor.word().ok_or_else(|| self.cursor.expected("a number or a name"))?;
        // A released spec may have a variable of this name.
        if name == "if" && self.check_new(name, start).is_ok() && self.vars_named(name).count() == 0
        {
            return self.conditional(start);
        }
        if self.cursor.eat("(") { self.call(name, start) } else { self.named_operand(name, start) }
    }

    /// Reads one or more expressions with commas between them.
    pub fn tuple(&mut self) -> Result<Typed, Error> {
        let mut parts = vec![self.disjunction()?];
        while self.cursor.eat(",") {
            parts.push(self.disjunction()?);
        }
        Ok(Typed::tuple(parts))
    }

    fn conditional(&mut self, start: usize) -> Result<Typed, Error> {
        let condition = self.disjunction()?;
        let condition = self.as_truth(condition, start)?;
        self.cursor.expect("then")?;
        let first = self.guarded(Self::disjunction)?;
        self.cursor.expect("else")?;
        let second = self.guarded(Self::disjunction)?;
        self.choice(&condition, first, second, start)
    }

    fn named_operand(&mut self, name: &str, start: usize) -> Result<Typed, Error> {
        if let Some(depth) = self.locals.iter().position(|&local| local == name) {
            return Ok(Typed::integer(Expr::Local(depth)));
        }
        if let Some(constant) = self.model.constant(name) {
            return Ok(Typed::scaled(Expr::Const(constant.value), constant.scale));
        }
        if let Some(pinned) = self.pinned
            && let Some(end) = End::named(name)
        {
            let var = &self.model.vars[pinned];
            return Ok(Typed::scaled(end.pick(&var.low, &var.high).clone(), var.decimals().most));
        }
        let var = match self.sharers(name) {
            Some(sharers) => self.shared_name(sharers, start)?,
            None => self.find(name, start)?,
        };
        if !self.is_list(var) {
            return Ok(self.value_of(var));
        }
        if !self.cursor.eat("[") {
            return Ok(self.each_item_of(var));
        }
        self.subscripted(var, start)
    }

    /// A list stands for each of its items, and a fold or the rule will go over them.
    pub fn each_item_of(&mut self, list: VarId) -> Typed {
        self.unfolded_lists.push(list);
        self.value_of(list)
    }
}
