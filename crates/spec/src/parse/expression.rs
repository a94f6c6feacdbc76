//! Operators and operands.

use super::{MOST_OPERANDS, Parser};
use crate::Error;
use crate::expr::{Expr, Op, Over, Text};
use crate::model::{Rule, VarId};

/// An expression with its type.
#[derive(Clone)]
pub(super) enum Typed {
    /// Scaled by ten to this power.
    Number(Expr, u32),
    Truth(Expr),
    Text(Text),
}

pub(super) type Level<'a> = fn(&mut Parser<'a>) -> Result<Typed, Error>;

pub(super) fn rescale((expr, from): (Expr, u32), to: u32) -> Expr {
    expr.with(Op::Mul, Expr::Const(10).with(Op::Pow, Expr::Const((to - from).into())))
}

/// Each comparison, with whether its sides are swapped.
const COMPARISONS: [(&str, Op, bool); 6] = [
    ("<=", Op::AtMost, false),
    (">=", Op::AtMost, true),
    ("<", Op::Less, false),
    (">", Op::Less, true),
    ("==", Op::Equal, false),
    ("!=", Op::Differ, false),
];

impl<'a> Parser<'a> {
    /// Reads conditions joined by `and` or commas one by one, so that each ranges over its own
    /// lists and has its own message.
    pub(super) fn clauses<T>(
        &mut self,
        read: impl Fn(&mut Self, Level<'a>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut clauses = Vec::new();
        loop {
            let before = self.cursor;
            let done = clauses.len();
            clauses.push(read(self, Self::negation)?);
            while self.cursor.eat("and") {
                clauses.push(read(self, Self::negation)?);
            }
            if self.cursor.sees("or") {
                self.cursor = before;
                clauses.truncate(done);
                clauses.push(read(self, Self::disjunction)?);
            }
            if !self.cursor.eat(",") {
                return Ok(clauses);
            }
        }
    }

    /// Reads a condition, which must hold for every item of the lists that it names.
    pub(super) fn rule(&mut self, level: Level<'a>) -> Result<Rule, Error> {
        let start = self.cursor.start();
        let typed = level(self)?;
        let test = self.truth(typed, start)?;
        self.check_lets(&test, start, true)?;
        let test = self.for_all(test, start)?;
        Ok(Rule {
            test,
            line: self.cursor.line(start),
            written: self.cursor.since(start).to_owned(),
        })
    }

    pub(super) fn for_all(&mut self, test: Expr, start: usize) -> Result<Expr, Error> {
        let lists = std::mem::take(&mut self.loose);
        if lists.is_empty() {
            return Ok(test);
        }
        Ok(Expr::fold(Op::And, self.side_by_side(lists, start)?, test))
    }

    pub(super) fn side_by_side(&self, mut lists: Vec<VarId>, at: usize) -> Result<Over, Error> {
        lists.sort_unstable();
        lists.dedup();
        let times = self.model.times(lists[0], self.block);
        match lists.iter().find(|&&list| self.model.times(list, self.block) != times) {
            None => Ok(Over::Lists { lists, times }),
            Some(&other) => {
                let [a, b] = [lists[0], other].map(|list| &self.model.vars[list].name);
                Err(self
                    .cursor
                    .error(at, format!("`{a}` and `{b}` are lists of different lengths here"))
                    .help("move the rule into the `repeat` where one of them is a single value"))
            }
        }
    }

    /// Reads one number, and gives its scale.
    pub(super) fn scalar(&mut self) -> Result<(Expr, u32), Error> {
        let start = self.cursor.start();
        let number = self.single()?;
        self.check_lets(&number.0, start, false)?;
        Ok(number)
    }

    fn single(&mut self) -> Result<(Expr, u32), Error> {
        let start = self.cursor.start();
        let number = self.numeric_operand(Self::sum)?;
        let Some(&list) = self.loose.first() else {
            return Ok(number);
        };
        let name = &self.model.vars[list].name;
        Err(self
            .cursor
            .error(start, format!("`{name}` is a list here, and one number is needed"))
            .help(format!("write `{name}[1]`, `max({name})` or `sum({name})`")))
    }

    pub(super) fn integer(&mut self) -> Result<Expr, Error> {
        let start = self.cursor.start();
        let number = self.scalar()?;
        self.whole(number, start)
    }

    /// Like [`Self::integer`], but it may name a `let` that is not bound yet.
    pub(super) fn unchecked_integer(&mut self) -> Result<Expr, Error> {
        let start = self.cursor.start();
        let number = self.single()?;
        self.whole(number, start)
    }

    pub(super) fn range(&mut self) -> Result<(Expr, Expr), Error> {
        let low = self.integer()?;
        self.cursor.expect("..")?;
        Ok((low, self.integer()?))
    }

    pub(super) fn numeric_operand(&mut self, level: Level<'a>) -> Result<(Expr, u32), Error> {
        let start = self.cursor.start();
        let typed = level(self)?;
        self.number(typed, start)
    }

    /// Reads an integer inside a larger expression.
    pub(super) fn whole_operand(&mut self) -> Result<Expr, Error> {
        let start = self.cursor.start();
        let number = self.nested(|parser| parser.numeric_operand(Self::sum))?;
        self.whole(number, start)
    }

    pub(super) fn number(&self, typed: Typed, at: usize) -> Result<(Expr, u32), Error> {
        match typed {
            Typed::Number(expr, scale) => Ok((expr, scale)),
            Typed::Truth(_) => Err(self.cursor.error(at, "expected a number, found a condition")),
            Typed::Text(_) => Err(self
                .cursor
                .error(at, "expected a number, found a string")
                .help("`len(s)` is the length of a string")),
        }
    }

    pub(super) fn whole(&self, (expr, scale): (Expr, u32), at: usize) -> Result<Expr, Error> {
        if scale == 0 {
            Ok(expr)
        } else {
            Err(self.cursor.error(at, "expected an integer, found a real"))
        }
    }

    pub(super) fn truth(&self, typed: Typed, at: usize) -> Result<Expr, Error> {
        match typed {
            Typed::Truth(expr) => Ok(expr),
            _ => Err(self
                .cursor
                .error(at, "expected a condition")
                .help("compare with `==`, `!=`, `<`, `<=`, `>` or `>=`")),
        }
    }

    /// Applies an operator, whose left operand starts at `at`.
    pub(super) fn combine(&self, op: Op, a: Typed, b: Typed, at: usize) -> Result<Typed, Error> {
        let compares = matches!(op, Op::Less | Op::AtMost | Op::Equal | Op::Differ);
        let (a, b) = match (a, b) {
            (a, b) if matches!(op, Op::And | Op::Or) => {
                return Ok(Typed::Truth(self.truth(a, at)?.with(op, self.truth(b, at)?)));
            }
            (Typed::Text(a), Typed::Text(b)) if compares => {
                ((Expr::Order(a, b), 0), (Expr::Const(0), 0))
            }
            (Typed::Truth(a), Typed::Truth(b)) if compares => ((a, 0), (b, 0)),
            (a, b) => (self.number(a, at)?, self.number(b, at)?),
        };
        let (a, b, scale) = match (op, b.0.as_const()) {
            (Op::Mul, _) => (a.0, b.0, a.1 + b.1),
            (Op::Pow, Some(power @ 0..=36)) if b.1 == 0 => (a.0, b.0, a.1 * power as u32),
            (Op::Div | Op::Pow | Op::Gcd, _) => (self.whole(a, at)?, self.whole(b, at)?, 0),
            _ => {
                let scale = a.1.max(b.1);
                (rescale(a, scale), rescale(b, scale), scale)
            }
        };
        self.limit(scale as usize, 36, "decimals in a product")?;
        if let (Some(a), Some(b)) = (a.as_const(), b.as_const()) {
            op.apply(a, b).map_err(|fault| self.cursor.error(at, fault.to_string()))?;
        }
        let expr = a.with(op, b);
        Ok(if compares { Typed::Truth(expr) } else { Typed::Number(expr, scale) })
    }

    fn chain(&mut self, operators: &[(&str, Op)], next: Level<'a>) -> Result<Typed, Error> {
        let start = self.cursor.start();
        let mut left = next(self)?;
        while let Some(&(_, op)) = operators.iter().find(|(token, _)| self.cursor.eat(token)) {
            let right = next(self)?;
            left = self.combine(op, left, right, start)?;
        }
        Ok(left)
    }

    pub(super) fn disjunction(&mut self) -> Result<Typed, Error> {
        let conjunction: Level = |parser| parser.chain(&[("and", Op::And)], Self::negation);
        self.nested(|parser| parser.chain(&[("or", Op::Or)], conjunction))
    }

    fn negation(&mut self) -> Result<Typed, Error> {
        let start = self.cursor.start();
        if !self.cursor.eat("not") {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?;
        Ok(Typed::Truth(self.truth(inner, start)?.negated()))
    }

    /// `a < b <= c` is `a < b and b <= c`.
    fn comparison(&mut self) -> Result<Typed, Error> {
        let start = self.cursor.start();
        let mut left = self.sum()?;
        let mut all = None;
        while let Some(&(_, op, swapped)) =
            COMPARISONS.iter().find(|(token, ..)| self.cursor.eat(token))
        {
            let right = self.sum()?;
            let (a, b) = if swapped { (right.clone(), left) } else { (left, right.clone()) };
            let link = self.combine(op, a, b, start)?;
            all = Some(match all {
                Some(before) => self.combine(Op::And, before, link, start)?,
                None => link,
            });
            left = right;
        }
        for (wrong, right) in [("=", "=="), ("&&", "and"), ("||", "or"), ("≤", "<="), ("≥", ">=")]
        {
            if self.cursor.sees(wrong) {
                return Err(self
                    .cursor
                    .error(self.cursor.ahead().at, format!("`{wrong}` is not an operator"))
                    .help(format!("write `{right}`")));
            }
        }
        Ok(all.unwrap_or(left))
    }

    pub(super) fn sum(&mut self) -> Result<Typed, Error> {
        let product: Level =
            |parser| parser.chain(&[("*", Op::Mul), ("/", Op::Div), ("%", Op::Rem)], Self::signed);
        self.chain(&[("+", Op::Add), ("-", Op::Sub)], product)
    }

    fn signed(&mut self) -> Result<Typed, Error> {
        let start = self.cursor.start();
        self.operands += 1;
        self.limit(self.operands, MOST_OPERANDS, "parts in a statement")?;
        if self.cursor.eat("-") {
            let inner = self.nested(Self::signed)?;
            return self.combine(Op::Sub, Typed::Number(Expr::Const(0), 0), inner, start);
        }
        let mut base = self.operand()?;
        while let Typed::Text(text) = &base
            && self.cursor.eat("[")
        {
            base = Typed::Text(Text::Char(text.clone().into(), self.subscript()?.into()));
        }
        if !self.cursor.eat("^") {
            return Ok(base);
        }
        let power = self.nested(Self::signed)?;
        self.combine(Op::Pow, base, power, start)
    }

    fn subscript(&mut self) -> Result<Expr, Error> {
        let index = self.whole_operand()?;
        self.cursor.expect("]")?;
        Ok(index)
    }

    fn operand(&mut self) -> Result<Typed, Error> {
        let start = self.cursor.start();
        if self.cursor.peek().is_some_and(|c| c.is_ascii_digit()) {
            let (value, scale) = self.cursor.number()?;
            return Ok(Typed::Number(Expr::Const(value), scale));
        }
        if let Some(text) = self.cursor.quoted()? {
            return Ok(Typed::Text(Text::Literal(text.into())));
        }
        if self.cursor.eat("(") {
            let inner = self.disjunction()?;
            self.cursor.expect(")")?;
            return Ok(inner);
        }
        let name = self.cursor.word().ok_or_else(|| self.cursor.expected("a number or a name"))?;
        if self.cursor.eat("(") {
            return self.call(name, start);
        }
        if let Some(depth) = self.locals.iter().position(|&local| local == name) {
            return Ok(Typed::Number(Expr::Local(depth), 0));
        }
        if let Some(constant) = self.model.constants.iter().find(|constant| constant.name == name) {
            return Ok(Typed::Number(Expr::Const(constant.value), constant.scale));
        }
        if let (Some(var), "min" | "max") = (self.pinned.map(|var| &self.model.vars[var]), name) {
            let bound = if name == "min" { &var.low } else { &var.high };
            return Ok(Typed::Number(bound.clone(), var.decimals().most));
        }
        let var = self.find(name, start)?;
        if self.is_list(var) && self.cursor.eat("[") {
            let index = self.subscript()?.into();
            return Ok(match self.value_of(var) {
                Typed::Number(_, scale) => Typed::Number(Expr::Item(var, index), scale),
                _ => Typed::Text(Text::Item(var, index)),
            });
        }
        self.loose.extend(self.is_list(var).then_some(var));
        Ok(self.value_of(var))
    }

    pub(super) fn value_of(&self, var: VarId) -> Typed {
        match self.model.vars[var].pattern() {
            Some(_) => Typed::Text(Text::Var(var)),
            None => Typed::Number(Expr::Var(var), self.model.vars[var].decimals().most),
        }
    }
}
