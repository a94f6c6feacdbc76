//! The built-in functions.

use super::Parser;
use super::expression::Typed;
use crate::Error;
use crate::expr::{Expr, Op, Over, Text};
use crate::model::{Decimals, VarId};
use crate::pattern::Class;
use crate::structure::{Property, Structure};

const FUNCTIONS: &str = "sum, count, min, max, gcd, all, any, abs, len, prime, distinct, sorted, \
                         reversed, tree, connected, simple and dag";

impl Parser<'_> {
    /// Reads on from the opening bracket.
    pub(super) fn call(&mut self, name: &str, start: usize) -> Result<Typed, Error> {
        let inside = self.cursor.start();
        let result = match name {
            "sum" | "count" => self.fold(name, Op::Add, start)?,
            "min" => self.fold(name, Op::Min, start)?,
            "max" => self.fold(name, Op::Max, start)?,
            "gcd" => self.fold(name, Op::Gcd, start)?,
            "all" => self.fold(name, Op::And, start)?,
            "any" => self.fold(name, Op::Or, start)?,
            "abs" => {
                let (inner, scale) = self.numeric_operand(Self::disjunction)?;
                Typed::Number(
                    inner
                        .as_const()
                        .map_or(Expr::Abs(inner.into()), |value| Expr::Const(value.abs())),
                    scale,
                )
            }
            "prime" => Typed::Truth(Expr::Prime(self.whole_operand()?.into())),
            "len" => match self.disjunction()? {
                Typed::Text(Text::Var(var)) => Typed::Number(Expr::Var(var), 0),
                Typed::Text(text) => Typed::Number(Expr::Length(text), 0),
                _ => return Err(self.cursor.error(inside, "`len` takes a string")),
            },
            _ => Typed::Truth(Expr::Structure(self.structure(name, start)?.into())),
        };
        self.cursor.expect(")")?;
        Ok(result)
    }

    fn structure(&mut self, name: &str, start: usize) -> Result<Structure, Error> {
        if let "sorted" | "reversed" = name {
            return Ok(Structure::Sorted { list: self.list()?, descending: name == "reversed" });
        }
        if name == "distinct" {
            return self.lists().map(Structure::Distinct);
        }
        let Some(property) = Property::ALL.into_iter().find(|property| property.name() == name)
        else {
            return Err(self
                .cursor
                .error(start, format!("there is no function `{name}`"))
                .help(format!("there are {FUNCTIONS}")));
        };
        let usage =
            format!("write `{name}(n, u, v)`: the number of vertices, then the two lists of ends");
        let vertices = self.whole_operand()?;
        self.cursor.expect(",").map_err(|error| error.help(&usage))?;
        let whole = |var: VarId| {
            let var = &self.model.vars[var];
            var.pattern().is_none() && var.decimals() == Decimals::default()
        };
        let whole: Vec<bool> = (0..self.model.vars.len()).map(whole).collect();
        match self.lists()?[..] {
            [u, v] if u != v && whole[u] && whole[v] => {
                Ok(Structure::Graph { property, vertices, ends: [u, v] })
            }
            _ => Err(self
                .cursor
                .error(start, format!("`{name}` takes a number and two lists of integers"))
                .help(usage)),
        }
    }

    fn lists(&mut self) -> Result<Vec<VarId>, Error> {
        let start = self.cursor.start();
        let mut lists = vec![self.list()?];
        while self.cursor.eat(",") {
            lists.push(self.list()?);
        }
        self.side_by_side(lists.clone(), start)?;
        Ok(lists)
    }

    fn list(&mut self) -> Result<VarId, Error> {
        let start = self.cursor.start();
        let name = self.cursor.word().ok_or_else(|| self.cursor.expected("the name of a list"))?;
        let list = self.find(name, start)?;
        if !self.is_list(list) {
            return Err(self
                .cursor
                .error(start, format!("`{name}` is a single value here"))
                .help("a field of a `repeat` is a list after its closing `}`"));
        }
        // In a filter, this speaks of the shortest lists that the variable makes.
        let var = &self.model.vars[list];
        let mut homes = self.model.around(var.block);
        if var.array.is_none() {
            homes.find(|&block| !self.model.blocks[block].turns.conditional);
        }
        self.home = self.home.max(homes.next().unwrap_or(self.home));
        Ok(list)
    }

    /// Reads `f(list)`, `f(i in 1..n, term)`, `f(a, b, …)` or `count(s, "abc")`.
    fn fold(&mut self, name: &str, op: Op, start: usize) -> Result<Typed, Error> {
        let inside = self.cursor.start();
        let mut range = None;
        if let Some(index) = self.cursor.index_name() {
            self.check_new(index, inside)?;
            let low = self.whole_operand()?;
            self.cursor.expect("..")?;
            range =
                Some(Over::Range { local: self.locals.len(), low, high: self.whole_operand()? });
            self.cursor.expect(",")?;
            self.locals.push(index);
        }
        let outer = self.loose.len();
        let inside = self.cursor.start();
        let mut term = self.disjunction()?;
        let mut tally = false;
        if let (Typed::Text(text), "count") = (&term, name) {
            self.cursor.expect(",").map_err(|error| error.help("write `count(s, \"abc\")`"))?;
            let set = self
                .cursor
                .quoted()?
                .ok_or_else(|| self.cursor.expected("characters in quotes"))?;
            let class = Class::new(|byte| set.as_bytes().contains(&byte));
            term = Typed::Number(Expr::Tally(text.clone(), class.into()), 0);
            tally = true;
        } else if range.is_none()
            && matches!(op, Op::Min | Op::Max | Op::Gcd)
            && self.cursor.sees(",")
        {
            while self.cursor.eat(",") {
                let next = self.disjunction()?;
                term = self.combine(op, term, next, inside)?;
            }
            return Ok(term);
        }
        let over = match range {
            Some(range) => {
                self.locals.pop();
                range
            }
            None if self.loose.len() > outer => {
                let lists = self.loose.split_off(outer);
                self.side_by_side(lists, inside)?
            }
            None if tally => return Ok(term),
            None => {
                return Err(self
                    .cursor
                    .error(start, format!("`{name}` has no list to go over here"))
                    .help(format!("put it after the `repeat`, or write `{name}(i in 1..n, …)`")));
            }
        };
        Ok(match name {
            "all" | "any" => Typed::Truth(Expr::fold(op, over, self.truth(term, inside)?)),
            "count" if !tally => Typed::Number(Expr::fold(op, over, self.truth(term, inside)?), 0),
            _ => {
                let (body, scale) = self.number(term, inside)?;
                Typed::Number(Expr::fold(op, over, body), scale)
            }
        })
    }
}
