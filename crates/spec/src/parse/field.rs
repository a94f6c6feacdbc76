//! A `line` and its fields.

use super::Parser;
use crate::Error;
use crate::expr::{Expr, Op, Over};
use crate::model::{Decimals, Field, Kind, MOST_DECIMALS, Rule, Statement, TOP, VarId};
use crate::structure::Structure;

impl Parser<'_> {
    pub(super) fn line(&mut self, line: usize) -> Result<(), Error> {
        let mut fields = Vec::new();
        let mut more = !matches!(self.cursor.peek(), None | Some('\n' | ';' | '}'));
        while more {
            let start = self.cursor.start();
            let mut last = false;
            fields.push(match self.cursor.quoted()? {
                Some(word) if word.is_empty() => {
                    return Err(self
                        .cursor
                        .error(start, "this word is empty")
                        .help("a bare `line` is an empty line"));
                }
                Some(word) => Field::Literal(word),
                None => Field::Var(self.field(line, &mut last)?),
            });
            more = self.cursor.eat(",");
            if more && last {
                return Err(self
                    .cursor
                    .error(start, "this field takes the rest of its line, so it must come last"));
            }
            self.limit(fields.len(), super::MOST_OPERANDS, "fields in a line")?;
        }
        self.add(Statement::Line { fields, line });
        Ok(())
    }

    /// Sets `last` if only the end of the line shows where the field ends.
    fn field(&mut self, line: usize, last: &mut bool) -> Result<VarId, Error> {
        let name = self.new_name()?;
        let mut array = None;
        if self.cursor.eat("[") {
            let items = self.count()?;
            self.cursor.expect("]")?;
            self.array_index = items.index;
            array = Some(items);
        }
        self.cursor.expect(":").map_err(|error| {
            error.help("a field reads `n: 1..100`, `a[n]: 1..9` or `s: /[a-z]{n}/`")
        })?;
        let start = self.cursor.start();
        let var = if self.cursor.eat("/") {
            self.text(name, start, array.is_some())?
        } else {
            self.numeric(name, start)?
        };
        self.array_index = None;
        *last = self.model.vars[var].pattern().is_some_and(|pattern| pattern.spaces);
        if let Some(mut items) = array {
            if *last {
                return Err(self.cursor.error(start, "the items of an array cannot hold spaces"));
            }
            if let Some(binds) = self.model.bare_let(&items.count) {
                *last = self.check_lets(&items.count, start, false).is_err();
                self.bindings.push((binds, Some(self.block)));
            }
            items.vars.end = var + 1;
            for part in items.vars.clone() {
                self.model.to_mut().vars[part].array = Some(items.clone());
            }
        }
        while self.quality(var, line)? {}
        Ok(var)
    }

    fn text(&mut self, name: &str, start: usize, in_array: bool) -> Result<VarId, Error> {
        let pattern = self.pattern()?;
        let binds = self.model.width_let(&pattern);
        let mut counts = pattern.counts();
        if let Some(var) = binds {
            // Its one run has it as the least and as the greatest count.
            let at = counts.iter().position(|count| count.as_var() == Some(var)).unwrap_or(0);
            counts.drain(at..at + 2);
        }
        counts.iter().try_for_each(|count| self.check_lets(count, start, false))?;
        // An array may be empty, and then binds nothing.
        let sure = (!in_array).then_some(self.block);
        self.bindings.extend(binds.map(|var| (var, sure)));
        let lengths = [Op::Min, Op::Max].map(|end| pattern.length(end));
        self.declare(name, Kind::Text(pattern), lengths, start)
    }

    fn numeric(&mut self, name: &str, start: usize) -> Result<VarId, Error> {
        let low = self.scalar()?;
        self.cursor
            .expect("..")
            .map_err(|error| error.help("a range reads `1..100`; a fixed word goes in quotes"))?;
        let high = self.scalar()?;
        let mut ahead = self.cursor;
        let mut decimals = Decimals::default();
        if ahead.eat("decimals") {
            std::mem::swap(&mut self.cursor, &mut ahead);
            let least = self.places()?;
            let most = if self.cursor.eat("..") { self.places()? } else { least };
            if least > most {
                return Err(self.cursor.error(start, format!("nothing lies in {least}..{most}")));
            }
            decimals = Decimals { least, most };
            std::mem::swap(&mut self.cursor, &mut ahead);
        }
        if low.1.max(high.1) > decimals.most {
            return Err(self
                .cursor
                .error(start, "a bound has more decimals than the field")
                .help("say how many it has, as in `0..1 decimals 6` or `decimals 0..6`"));
        }
        let constant = [&low, &high].map(|bound| bound.0.as_const().is_some());
        let bounds = [low, high].map(|bound| super::expression::rescale(bound, decimals.most));
        if constant != bounds.each_ref().map(|bound| bound.as_const().is_some()) {
            return Err(self
                .cursor
                .error(start, "with its decimals, a bound has more than 38 digits"));
        }
        let var = self.declare(name, Kind::Number(decimals), bounds, start)?;
        self.cursor = ahead;
        Ok(var)
    }

    fn places(&mut self) -> Result<u32, Error> {
        let start = self.cursor.start();
        let places = self.integer()?.as_const().and_then(|places| u32::try_from(places).ok());
        places.filter(|&places| places <= MOST_DECIMALS).ok_or_else(|| {
            self.cursor.error(
                start,
                format!("the number of decimals is a constant from 0 to {MOST_DECIMALS}"),
            )
        })
    }

    /// Reads a word such as `distinct` after a field, if one comes, and queues its rule.
    fn quality(&mut self, var: VarId, line: usize) -> Result<bool, Error> {
        let start = self.cursor.start();
        let before = self.cursor;
        let Some(word) = self.cursor.word() else {
            return Ok(false);
        };
        let field = &self.model.vars[var];
        let structure = match word {
            "distinct" => Some(Structure::Distinct(vec![var])),
            "sorted" => Some(Structure::Sorted { list: var, descending: false }),
            "reversed" => Some(Structure::Sorted { list: var, descending: true }),
            "prime" if matches!(field.kind, Kind::Number(Decimals { most: 0, .. })) => None,
            _ => {
                return Err(before
                    .expected("`,` or the end of the line")
                    .help("a field may end in `distinct`, `sorted`, `reversed` or `prime`"));
            }
        };
        let mut home = self.block;
        let test = match (structure, &field.array) {
            (None, None) => Expr::Prime(Expr::Var(var).into()),
            (None, Some(items)) => {
                let over = Over::Lists { lists: vec![var], times: items.count.clone() };
                Expr::fold(Op::And, over, Expr::Prime(Expr::Var(var).into()))
            }
            (Some(structure), Some(_)) => Expr::Structure(structure.into()),
            (Some(structure), None) => {
                let repeats =
                    |&block: &usize| block != TOP && !self.model.blocks[block].turns.conditional;
                let Some(repeat) = self.model.around(self.block).find(repeats) else {
                    return Err(self.cursor.error(
                        start,
                        format!("only an array, or a field in a `repeat`, can be {word}"),
                    ));
                };
                home = self.model.blocks[repeat].parent;
                Expr::Structure(structure.into())
            }
        };
        self.pending.push((home, Rule { test, line, written: format!("{word}({})", field.name) }));
        Ok(true)
    }
}
