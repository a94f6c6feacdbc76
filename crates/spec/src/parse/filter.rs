//! Conditions and pins: text that speaks of the variables of a finished spec.

use std::borrow::Cow;

use super::Parser;
use super::expression::{Level, Typed};
use crate::Error;
use crate::expr::{Expr, Op};
use crate::filter::Demands;
use crate::generate::{Shape, static_span};
use crate::model::{BlockId, Kind, Model, Rule, TOP, VarId};
use crate::number::show;

pub(crate) fn condition(model: &Model, text: &str) -> Result<Demands, Error> {
    let text = text.trim_end();
    let mut parser = Parser::new(text, Cow::Borrowed(model))?;
    let mut demands = Demands::default();
    if parser.cursor.peek().is_some() {
        demands.rules = parser.clauses(Parser::placed_rule)?;
    }
    match parser.cursor.peek() {
        None => Ok(demands),
        Some(_) => Err(parser.cursor.expected("`and`, `or` or the end of the condition")),
    }
}

pub(crate) fn pins(model: &Model, text: &str) -> Result<Demands, Error> {
    let mut parser = Parser::new(text, Cow::Borrowed(model))?;
    let mut demands = Demands::default();
    loop {
        parser.cursor.skip_lines();
        if parser.cursor.peek().is_none() {
            return Ok(demands);
        }
        parser.pin(&mut demands)?;
        parser.cursor.eat(",");
    }
}

impl<'a> Parser<'a> {
    /// Reads a clause once to see which block it speaks of, then again as a rule at the end of
    /// that block.
    fn placed_rule(&mut self, level: Level<'a>) -> Result<(BlockId, Rule), Error> {
        let before = self.cursor;
        let operands = self.operands;
        (self.block, self.home) = (TOP, TOP);
        level(self)?;
        let blocks = self.loose.drain(..).map(|list| self.model.vars[list].block);
        self.block = blocks.fold(self.home, BlockId::max);
        (self.cursor, self.operands) = (before, operands);
        let start = self.cursor.start();
        let rule = self.rule(level)?;
        self.placed(rule.test, start)
    }

    fn placed(&self, test: Expr, start: usize) -> Result<(BlockId, Rule), Error> {
        let last = test.mentions().last().copied();
        if let Some(last) =
            last.filter(|&last| last >= self.model.blocks[self.block].turns.vars.end)
        {
            let name = &self.model.vars[last].name;
            return Err(self
                .cursor
                .error(start, format!("`{name}` comes after the `repeat` that this speaks of"))
                .help("use `max(…)`, `min(…)` or `sum(…)` for the fields of the `repeat`"));
        }
        let line = last.map_or(1, |last| self.model.vars[last].line);
        Ok((self.block, Rule { test, line, written: self.cursor.since(start).to_owned() }))
    }

    fn pin(&mut self, demands: &mut Demands) -> Result<(), Error> {
        let start = self.cursor.start();
        let usage = "pins read like `n=5 m=2..9 k=max a=sorted`";
        let name = self.cursor.word().ok_or_else(|| self.cursor.expected("a name").help(usage))?;
        self.cursor.expect("=").map_err(|error| error.help(usage))?;
        self.block = TOP;
        let graphs = self.graph_ends(name);
        let vars = if graphs.is_empty() { vec![self.find(name, start)?] } else { graphs };
        let var = vars[0];
        if matches!(self.model.vars[var].kind, Kind::Index) {
            return Err(self
                .cursor
                .error(start, format!("`{name}` is an index, which cannot be pinned")));
        }
        let at = self.cursor.start();
        let mut ahead = self.cursor;
        let word = ahead
            .word()
            .filter(|word| !matches!(*word, "min" | "max") && self.find(word, at).is_err());
        let alone = !ahead.peek().is_some_and(|next| "(.+-*/%^".contains(next));
        let is_constant = |word: &str| self.model.constants.iter().any(|c| c.name == word);
        if let Some(word) = word.filter(|word| alone && !is_constant(word)) {
            let shape = Shape::named(word).ok_or_else(|| {
                self.cursor
                    .error(at, format!("`{word}` is neither a name in the spec nor a shape"))
                    .help(format!("the shapes are {}", Shape::names().join(", ")))
            })?;
            if let Some(needs) = shape.needs(&self.model, var) {
                return Err(self
                    .cursor
                    .error(at, format!("`{name}` cannot take the shape `{word}`"))
                    .help(format!("that is a shape of {needs}")));
            }
            self.cursor = ahead;
            demands.shapes.extend(vars.iter().map(|&var| (var, shape)));
            return Ok(());
        }
        if self.model.vars[var].name != name {
            return Err(self.cursor.expected("a shape, such as `path`"));
        }
        (self.block, self.pinned) = (self.model.vars[var].block, Some(var));
        let test = self.pinned_values(var, at)?;
        self.loose.extend(self.is_list(var).then_some(var));
        let test = self.for_all(test, start)?;
        demands.rules.push(self.placed(test, start)?);
        Ok(())
    }

    /// A list of each graph, if `name` is `tree` or `graph` and not a variable.
    fn graph_ends(&self, name: &str) -> Vec<VarId> {
        let meant = matches!(name, "tree" | "graph") && self.find(name, 0).is_err();
        self.model.graphs().map(|[_, end]| end).filter(|_| meant).collect()
    }

    /// Reads a value or a range. For a string, a number is its length.
    fn pinned_values(&mut self, var: VarId, at: usize) -> Result<Expr, Error> {
        let scale = self.model.vars[var].decimals().most;
        let own = Typed::Number(Expr::Var(var), scale);
        let low = self.sum()?;
        let test = if let Typed::Text(_) = low {
            self.combine(Op::Equal, self.value_of(var), low, at)?
        } else if self.cursor.eat("..") {
            let high = self.sum()?;
            let above = self.combine(Op::AtMost, low, own.clone(), at)?;
            let below = self.combine(Op::AtMost, own, high, at)?;
            self.combine(Op::And, above, below, at)?
        } else {
            self.combine(Op::Equal, own, low, at)?
        };
        let test = self.truth(test, at)?;
        if static_span(&self.model, &test).can_hold() {
            return Ok(test);
        }
        let span = static_span(&self.model, &Expr::Var(var));
        let var = &self.model.vars[var];
        Err(self
            .cursor
            .error(at, format!("`{}` cannot be {}", var.name, self.cursor.since(at)))
            .help(format!(
                "the spec keeps it in {}..{}",
                show(span.low, scale),
                show(span.high, scale)
            )))
    }
}
