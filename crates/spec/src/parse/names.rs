//! Declaring names, and finding what they stand for.

use super::{MOST_VARS, Parser};
use crate::Error;
use crate::expr::Expr;
use crate::model::{Kind, Var, VarId};

const RESERVED: [&str; 7] = ["and", "or", "not", "in", "else", "min", "max"];

impl<'a> Parser<'a> {
    pub(super) fn new_name(&mut self) -> Result<&'a str, Error> {
        let start = self.cursor.start();
        let name = self.cursor.word().ok_or_else(|| self.cursor.expected("a name"))?;
        self.check_new(name, start)?;
        Ok(name)
    }

    /// A name may be used again once it was an index, or in an arm that has ended.
    pub(super) fn check_new(&self, name: &str, at: usize) -> Result<(), Error> {
        if RESERVED.contains(&name) {
            return Err(self.cursor.error(at, format!("`{name}` is a word of the language")));
        }
        let over = |var: VarId| {
            self.is_list(var) && matches!(self.model.vars[var].kind, Kind::Index)
                || self.model.nesting(var, self.block).any(|sequence| sequence.conditional)
        };
        let taken = self.named(name).any(|var| !over(var))
            || self.model.constants.iter().any(|constant| constant.name == name)
            || self.locals.contains(&name);
        if taken {
            return Err(self
                .cursor
                .error(at, format!("`{name}` is already declared"))
                .help("choose another name"));
        }
        Ok(())
    }

    /// Declares a variable whose range or pattern is the text from `start` to the cursor.
    pub(super) fn declare(
        &mut self,
        name: &str,
        kind: Kind,
        [low, high]: [Expr; 2],
        start: usize,
    ) -> Result<VarId, Error> {
        self.limit(self.model.vars.len() + 1, MOST_VARS, "variables")?;
        let written = self.cursor.since(start).to_owned();
        if let (Some(low), Some(high)) = (low.as_const(), high.as_const())
            && low > high
            && !matches!(kind, Kind::Index)
        {
            return Err(self.cursor.error(start, format!("nothing lies in {written}")));
        }
        let name = name.to_owned();
        let line = self.cursor.line(start);
        let block = self.block;
        self.model.to_mut().vars.push(Var {
            name,
            line,
            block,
            kind,
            low,
            high,
            written,
            array: None,
        });
        Ok(self.model.vars.len() - 1)
    }

    fn named(&self, name: &str) -> impl DoubleEndedIterator<Item = VarId> {
        (0..self.model.vars.len()).filter(move |&var| self.model.vars[var].name == name)
    }

    pub(super) fn is_list(&self, var: VarId) -> bool {
        self.array_index != Some(var) && self.model.nesting(var, self.block).next().is_some()
    }

    pub(super) fn find(&self, name: &str, at: usize) -> Result<VarId, Error> {
        let Some(last) = self.named(name).next_back() else {
            let error = self.cursor.error(at, format!("`{name}` is not declared before this"));
            let mut known: Vec<&str> =
                self.model.constants.iter().map(|c| c.name.as_str()).collect();
            known.extend(
                self.model.vars.iter().map(|var| var.name.as_str()).filter(|name| !name.is_empty()),
            );
            known.dedup();
            return Err(if known.is_empty() {
                error
            } else {
                error.help(format!("the names so far are {}", known.join(", ")))
            });
        };
        let var = &self.model.vars[last];
        let clear = self.model.encloses(var.block, self.block) || matches!(var.kind, Kind::Index);
        if clear || self.named(name).count() == 1 {
            return Ok(last);
        }
        Err(self
            .cursor
            .error(at, format!("more than one variable is named `{name}`"))
            .help("give them different names in the spec"))
    }

    /// A `let` has no value until a bare length or count has been read. A rule may also use one
    /// whose binding can be skipped; it then has its least value.
    pub(super) fn check_lets(&self, expr: &Expr, at: usize, in_rule: bool) -> Result<(), Error> {
        for var in expr.mentions() {
            if !matches!(self.model.vars[var].kind, Kind::Let) || self.is_list(var) {
                continue;
            }
            let counts = |block: usize| self.model.blocks[block].turns.count == Expr::Var(var);
            let lenient = in_rule && !self.model.around(self.block).any(counts);
            let bound = |&(bound, block): &(VarId, Option<usize>)| {
                bound == var
                    && (lenient
                        || block.is_some_and(|block| self.model.encloses(block, self.block)))
            };
            if matches!(self.model, std::borrow::Cow::Owned(_)) && !self.bindings.iter().any(bound)
            {
                let name = &self.model.vars[var].name;
                return Err(self
                    .cursor
                    .error(at, format!("`{name}` may not be known yet here"))
                    .help(format!("first use it as a bare length or count, as in `a[{name}]`")));
            }
        }
        Ok(())
    }
}
