//! Declaring names, and finding what they stand for.

use super::parser::{LetBinding, MOST_VARS, Parser, Reading};
use crate::error::Error;
use crate::model::{Expr, Kind, Var, VarId};

const RESERVED: [&str; 7] = ["and", "or", "not", "in", "else", "min", "max"];

impl<'a> Parser<'a> {
    pub fn new_name(&mut self) -> Result<&'a str, Error> {
        let start = self.cursor.start();
        let name = self.cursor.word().ok_or_else(|| self.cursor.expected("a name"))?;
        self.check_new(name, start)?;
        Ok(name)
    }

    pub fn check_new(&self, name: &str, at: usize) -> Result<(), Error> {
        if RESERVED.contains(&name) {
            return Err(self.error(at, format!("`{name}` is a word of the language")));
        }
        let is_taken = self.vars_named(name).any(|var| !self.has_given_up_its_name(var))
            || self.model.constant(name).is_some()
            || self.locals.contains(&name);
        if is_taken {
            let message = format!("`{name}` is already declared");
            return Err(self.error(at, message).help("choose another name"));
        }
        Ok(())
    }

    /// The name of a finished index, or of a variable in a finished branch, may be used again.
    fn has_given_up_its_name(&self, var: VarId) -> bool {
        let is_finished_index =
            matches!(self.model.vars[var].kind, Kind::Index) && self.is_list(var);
        let mut finished_sequences = self.model.nesting(var, self.block);
        is_finished_index || finished_sequences.any(|sequence| sequence.is_conditional)
    }

    /// Declares a variable whose range or pattern is the text from `start` to the cursor.
    pub fn declare(
        &mut self,
        name: &str,
        kind: Kind,
        [low, high]: [Expr; 2],
        start: usize,
    ) -> Result<VarId, Error> {
        let id = self.model.vars.len();
        self.limit(
            id + 1 - self.model.output.map_or(0, |start| start.var),
            MOST_VARS,
            "variables",
        )?;
        let written = self.cursor.since(start).to_owned();
        if let (Some(low), Some(high)) = (low.as_const(), high.as_const())
            && low > high
            && !matches!(kind, Kind::Index)
        {
            return Err(self.error(start, format!("nothing lies in {written}")));
        }
        self.model.to_mut().vars.push(Var {
            name: name.to_owned(),
            line: self.cursor.line(start),
            block: self.block,
            kind,
            low,
            high,
            written,
            array: None,
        });
        Ok(id)
    }

    pub fn vars_named(&self, name: &str) -> impl DoubleEndedIterator<Item = VarId> {
        (0..self.model.vars.len()).filter(move |&var| self.model.vars[var].name == name)
    }

    /// Whether a variable stands for several values at the cursor.
    pub fn is_list(&self, var: VarId) -> bool {
        !self.open_indices.contains(&var) && self.model.nesting(var, self.block).next().is_some()
    }

    /// All the variables of a name, if several finished arms share it.
    pub fn sharers(&self, name: &str) -> Option<Vec<VarId>> {
        let vars: Vec<_> =
            self.vars_named(name).filter(|&var| self.model.vars[var].is_field()).collect();
        (vars.len() > 1 && self.find(name, 0).is_err()).then_some(vars)
    }

    pub fn find(&self, name: &str, at: usize) -> Result<VarId, Error> {
        let Some(latest) = self.vars_named(name).next_back() else {
            return Err(self.undeclared(name, at));
        };
        let var = &self.model.vars[latest];
        let is_in_scope = self.model.encloses(var.block, self.block);
        if is_in_scope || matches!(var.kind, Kind::Index) || self.vars_named(name).count() == 1 {
            return Ok(latest);
        }
        Err(self
            .error(at, format!("more than one variable is named `{name}`"))
            .help("give them different names in the spec"))
    }

    fn undeclared(&self, name: &str, at: usize) -> Error {
        let error = self.error(at, format!("no variable `{name}` has been declared"));
        let constants = self.model.constants.iter().map(|constant| constant.name.as_str());
        let vars = self.model.vars.iter().map(|var| var.name.as_str());
        let mut known: Vec<_> = constants.chain(vars).filter(|name| !name.is_empty()).collect();
        known.dedup();
        if known.is_empty() {
            return error;
        }
        error.help(format!("the declared names are {}", known.join(", ")))
    }

    /// A `let` has no value until a bare length or count has been read.
    pub fn check_lets_are_bound(&self, expr: &Expr, at: usize) -> Result<(), Error> {
        self.check_lets(expr, at, |binding| self.is_sure(binding))
    }

    /// A rule may also use a `let` whose binding can be skipped; it then has its least value. That
    /// does not hold inside the `repeat` that the `let` counts, which has not ended yet.
    pub fn check_lets_in_rule(&self, expr: &Expr, at: usize) -> Result<(), Error> {
        self.check_lets(expr, at, |binding| {
            let mut open_blocks = self.model.around(self.block);
            let is_being_counted = open_blocks
                .any(|block| self.model.blocks[block].turns.count == Expr::Var(binding.var));
            self.is_sure(binding) || !is_being_counted
        })
    }

    fn is_sure(&self, binding: &LetBinding) -> bool {
        binding.sure_in.is_some_and(|block| self.model.encloses(block, self.block))
    }

    fn check_lets(
        &self,
        expr: &Expr,
        at: usize,
        suffices: impl Fn(&LetBinding) -> bool,
    ) -> Result<(), Error> {
        if self.reading == Reading::Filter {
            return Ok(());
        }
        for var in expr.mentions() {
            let is_read_already = self.reading == Reading::Output && !self.model.is_of_output(var);
            if !matches!(self.model.vars[var].kind, Kind::Let)
                || self.is_list(var)
                || is_read_already
            {
                continue;
            }
            if !self.let_bindings.iter().any(|binding| binding.var == var && suffices(binding)) {
                let name = &self.model.vars[var].name;
                return Err(self
                    .error(at, format!("`{name}` has no value yet at this point"))
                    .help(format!("a `let` gets its value from a list that has just that length, as in `a[{name}]`; put such a list first")));
            }
        }
        Ok(())
    }
}
