//! Conditions and pins: text that speaks of the variables of a finished spec.

use super::cursor::Cursor;
use super::expression::Level;
use super::parser::Parser;
use super::typed::Typed;
use crate::bounds::declared_span;
use crate::error::Error;
use crate::model::{
    BlockId, Demands, End, Expr, Extreme, Form, Kind, Model, Op, PlacedRule, Rule, Shape, TOP,
    VarId, Variant,
};
use crate::values::number::show;

pub(crate) fn condition(model: &Model, text: &str) -> Result<Demands, Error> {
    let mut parser = Parser::of_filter(text.trim_end(), model)?;
    let mut demands = Demands::default();
    while parser.cursor.peek().is_some() && (demands.rules.is_empty() || parser.cursor.eat(",")) {
        demands.rules.extend(parser.joined_clauses(Parser::rule_for_each_arm)?.concat());
    }
    match parser.cursor.peek() {
        None => Ok(demands),
        Some(_) => Err(parser.cursor.expected("`and`, `or` or the end of the condition")),
    }
}

pub(crate) fn pins(model: &Model, text: &str) -> Result<Demands, Error> {
    let mut parser = Parser::of_filter(text, model)?;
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
    /// Reads a clause. One with a name that several arms share is a rule for each of them.
    fn rule_for_each_arm(&mut self, level: Level<'a>) -> Result<Vec<PlacedRule>, Error> {
        let before = self.checkpoint();
        let start = self.cursor.start();
        self.arm = None;
        self.sharing_arms.clear();
        let mut rules = vec![self.placed_rule(level)?];
        if self.arm.is_some_and(|arm| !self.model.encloses(arm, rules[0].block)) {
            return Err(self
                .error(start, "this takes all the values of a name that several arms share")
                .help("give it a name with `let` in the spec, after the `repeat`"));
        }
        for arm in self.sharing_arms.clone().into_iter().skip(1) {
            self.go_back(before);
            self.arm = Some(arm);
            rules.push(self.placed_rule(level)?);
        }
        Ok(rules)
    }

    /// Reads a clause once to see which block it speaks of, then again as a rule at the end of
    /// that block.
    fn placed_rule(&mut self, level: Level<'a>) -> Result<PlacedRule, Error> {
        let cursor_before = self.cursor;
        let parts_before = self.parts;
        self.block = TOP;
        self.deepest_list_block = TOP;
        level(self)?;
        let blocks = self.unfolded_lists.drain(..).map(|list| self.model.vars[list].block);
        self.block = blocks.fold(self.deepest_list_block, BlockId::max);

        self.cursor = cursor_before;
        self.parts = parts_before;
        let start = self.cursor.start();
        let rule = self.rule(level)?;
        self.place(rule.test, rule.form, start)
    }

    /// Makes the text from `start` to the cursor a rule at the end of the current block.
    fn place(&self, test: Expr, form: Form, start: usize) -> Result<PlacedRule, Error> {
        let last_var = test.mentions().last().copied();
        if let Some(var) = last_var
            && var >= self.model.blocks[self.block].turns.vars.end
        {
            let name = &self.model.vars[var].name;
            return Err(self
                .error(start, format!("`{name}` comes after the `repeat` that this speaks of"))
                .help("use `max(…)`, `min(…)` or `sum(…)` for the fields of the `repeat`"));
        }
        let line = last_var.map_or(1, |var| self.model.vars[var].line);
        let written = self.cursor.since(start).to_owned();
        Ok(PlacedRule {
            block: self.block,
            rule: Rule { test, form, line, written, message: None },
        })
    }

    fn pin(&mut self, demands: &mut Demands) -> Result<(), Error> {
        let start = self.cursor.start();
        let usage = "pins read like `n=5 m=2..9 k=max a=sorted`";
        let name = self.cursor.word().ok_or_else(|| self.cursor.expected("a name").help(usage))?;
        self.cursor.expect("=").map_err(|error| error.help(usage))?;
        self.block = TOP;
        let value = self.cursor;
        for var in self.pinned_variables(name, start)? {
            self.cursor = value;
            self.block = TOP;
            self.pin_one(name, var, start, demands)?;
        }
        Ok(())
    }

    fn pin_one(
        &mut self,
        name: &str,
        var: VarId,
        start: usize,
        demands: &mut Demands,
    ) -> Result<(), Error> {
        if matches!(self.model.vars[var].kind, Kind::Index) {
            return Err(self.error(start, format!("`{name}` is an index, which cannot be pinned")));
        }
        if self.model.vars[var].is_derived() {
            return Err(self.error(
                start,
                format!("`{name}` follows from other values, so it cannot be pinned"),
            ));
        }
        if let Some(shape) = self.shape(name, var)? {
            demands.shapes.push((var, shape));
            return Ok(());
        }
        let names_the_graphs = self.model.vars[var].name != name;
        if names_the_graphs {
            return Err(self.cursor.expected("a shape, such as `path`"));
        }
        if !self.weight(var, demands)? {
            self.arm = Some(self.model.vars[var].block);
            demands.rules.push(self.pinned_rule(var, start)?);
        }
        Ok(())
    }

    /// The variables of this name. Failing that, `tree` and `graph` name one end of each graph.
    fn pinned_variables(&self, name: &str, at: usize) -> Result<Vec<VarId>, Error> {
        if let Some(sharers) = self.sharers(name) {
            return Ok(sharers);
        }
        let error = match self.find(name, at) {
            Ok(var) => return Ok(vec![var]),
            Err(error) => error,
        };
        let mut ends: Vec<_> = self.model.graphs().map(|graph| graph.ends[1]).collect();
        if ends.is_empty() {
            let pairs = (0..self.model.vars.len()).filter_map(|var| self.model.pair_of(var));
            ends.extend(pairs.map(|[_, second]| second));
        }
        if matches!(name, "tree" | "graph") && !ends.is_empty() { Ok(ends) } else { Err(error) }
    }

    /// Reads a shape, if what comes next is a word that can be nothing else.
    fn shape(&mut self, name: &str, var: VarId) -> Result<Option<Shape>, Error> {
        let at = self.cursor.start();
        let mut ahead = self.cursor;
        let Some(word) = ahead.word() else {
            return Ok(None);
        };
        let has_a_value = End::named(word).is_some()
            || self.vars_named(word).next().is_some()
            || self.model.constant(word).is_some();
        let starts_a_formula = ahead.peek().is_some_and(|next| "(.+-*/%^".contains(next));
        if has_a_value || starts_a_formula {
            return Ok(None);
        }
        let Some(shape) = Shape::named(word) else {
            return Err(self
                .error(at, format!("`{word}` is neither a name in the spec nor a shape"))
                .help(format!("the shapes are {}", Shape::names().join(", "))));
        };
        self.cursor = ahead;
        let shape = self.variant_of(shape, var)?;
        if let Some(need) = shape.unmet_need(&self.model, var) {
            return Err(self
                .error(at, format!("`{name}` cannot take the shape `{}`", self.cursor.since(at)))
                .help(format!("that is a shape of {need}")));
        }
        Ok(Some(shape))
    }

    /// Reads the `:7` of `saw:7`, if there is one.
    fn variant_of(&mut self, shape: Shape, var: VarId) -> Result<Shape, Error> {
        let at = self.cursor.start();
        if !self.cursor.eat(":") {
            // Only a graph's rule knows plain trees. Two lists with no rule get the first variant.
            let needs_a_variant =
                shape.unmet_need(&self.model, var).is_some() && self.model.pair_of(var).is_some();
            return Ok(if needs_a_variant { shape.in_variant(0).unwrap_or(shape) } else { shape });
        }
        let variant = self.cursor.take_while(|sign| sign.is_ascii_digit()).parse();
        let variant = variant.map_err(|_| {
            self.error(at, format!("a variant is a number from 0 to {}", Variant::MAX))
        })?;
        shape
            .in_variant(variant)
            .ok_or_else(|| self.error(at, format!("`{shape}` has no variants")))
    }

    /// Reads what follows the `=` of a pin that starts at `start`.
    fn pinned_rule(&mut self, var: VarId, start: usize) -> Result<PlacedRule, Error> {
        self.block = self.model.vars[var].block;
        self.pinned = Some(var);
        let at = self.cursor.start();
        let before = self.cursor;
        let test = self.value_or_range(var, at)?;
        self.check_within_bounds(var, &test, at)?;
        let form = extreme(var, before, self.cursor).map_or(Form::Other, Form::Extreme);
        if self.is_list(var) {
            self.unfolded_lists.push(var);
        }
        let test = self.for_all_items(test, start)?;
        self.place(test, form, start)
    }

    /// The condition that a variable has the value, or lies in the range, that comes next. For a
    /// string, a number is its length.
    fn value_or_range(&mut self, var: VarId, at: usize) -> Result<Expr, Error> {
        let as_number = Typed::scaled(Expr::Var(var), self.model.vars[var].decimals().most);
        let first = self.sum()?;
        let test = if let Typed::Text(_) = first {
            self.combine(Op::Equal, self.value_of(var), first, at)?
        } else if self.cursor.eat("..") {
            let last = self.sum()?;
            let above = self.combine(Op::AtMost, first, as_number.clone(), at)?;
            let below = self.combine(Op::AtMost, as_number, last, at)?;
            self.combine(Op::And, above, below, at)?
        } else {
            self.combine(Op::Equal, as_number, first, at)?
        };
        self.as_truth(test, at)
    }

    fn check_within_bounds(&self, var: VarId, test: &Expr, at: usize) -> Result<(), Error> {
        if declared_span(&self.model, test).can_hold() {
            return Ok(());
        }
        let bounds = declared_span(&self.model, &Expr::Var(var));
        let var = &self.model.vars[var];
        let low = show(bounds.low, var.decimals().most);
        let high = show(bounds.high, var.decimals().most);
        Err(self
            .error(at, format!("`{}` cannot be {}", var.name, self.cursor.since(at)))
            .help(format!("the spec keeps it in {low}..{high}")))
    }
}

/// Whether the tokens from one cursor to another are `min` or `max` alone, perhaps in brackets.
fn extreme(var: VarId, mut from: Cursor, to: Cursor) -> Option<Extreme> {
    let mut is_bracketed = false;
    while from.eat("(") {
        is_bracketed = true;
    }
    let end = End::named(from.word()?)?;
    while from.eat(")") {}
    (from.ahead().at == to.ahead().at).then_some(Extreme { var, end, is_bracketed })
}
