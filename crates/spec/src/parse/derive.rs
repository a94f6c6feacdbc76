//! Declaring derived variables: by `let … =`, and for the arguments of functions on lists.

use super::expression::Level;
use super::parser::{Parser, Reading};
use super::typed::Typed;
use crate::error::Error;
use crate::model::{
    Derivation, Derived, Expr, Formula, Kind, Source, Statement, Term, Text, ValueType, VarId,
};

/// What a table is taken to hold while its own formula is read, in the order of trying.
const GUESSES: [ValueType; 3] = [ValueType::Number(0), ValueType::Truth, ValueType::Text];

impl<'a> Parser<'a> {
    /// Reads on from `let`.
    pub fn named_value(&mut self) -> Result<(), Error> {
        let mut names = vec![self.new_name()?];
        if self.cursor.eat("[") {
            return self.table(names[0]);
        }
        while self.cursor.eat(",") {
            let start = self.cursor.start();
            let name = self.new_name()?;
            if names.contains(&name) {
                return Err(self.error(start, format!("`{name}` is already declared")));
            }
            names.push(name);
        }
        self.cursor.expect("=")?;
        let start = self.cursor.start();
        let first_new_var = self.model.vars.len();
        let value = self.tuple()?;
        let lists = std::mem::take(&mut self.unfolded_lists);
        let terms = value.terms();
        if terms.len() != names.len() {
            return Err(self.error(
                start,
                format!("this gives {} values for {} names", terms.len(), names.len()),
            ));
        }
        for (name, (term, value_type)) in names.into_iter().zip(terms) {
            // A list that this very statement has made needs no copy.
            let is_new = |var: VarId| {
                let field = &self.model.vars[var];
                var >= first_new_var && field.name.is_empty() && field.value_type() == value_type
            };
            let var = match bare_variable(&term, &lists) {
                Some(var) if is_new(var) => var,
                _ => self.derive(self.formula_of(term, &lists, start)?, value_type, start)?,
            };
            self.model.to_mut().vars[var].name = name.to_owned();
        }
        Ok(())
    }

    /// Reads on from the bracket of `let d[i in 0..n, j in 1..m] = …`.
    fn table(&mut self, name: &'a str) -> Result<(), Error> {
        let indices = self.table_indices(name)?;
        self.cursor.expect("=")?;
        let start = self.cursor.start();
        let before = self.checkpoint();
        let mut guesses = GUESSES.to_vec();
        let mut first_error = None;
        for attempt in 0..=GUESSES.len() {
            let Some(&guess) = guesses.get(attempt) else { break };
            self.go_back(before);
            self.parts = 0;
            match self.table_of_type(name, &indices, guess, start) {
                Ok(found) if found == guess => return Ok(()),
                Ok(found) => guesses.insert(attempt + 1, found),
                Err(error) => drop(first_error.get_or_insert(error)),
            }
        }
        let unsettled =
            || self.error(start, format!("the entries of `{name}` get more and more decimals"));
        Err(first_error.unwrap_or_else(unsettled))
    }

    fn table_indices(&mut self, table: &str) -> Result<Vec<VarId>, Error> {
        let mut indices = Vec::new();
        while indices.is_empty() || self.cursor.eat(",") {
            let start = self.cursor.start();
            let name = self.cursor.index_name().filter(|&name| name != table);
            let name =
                name.ok_or_else(|| self.error(start, "expected an index, as in `i in 1..n`"))?;
            self.check_new(name, start)?;
            let low = self.integer()?;
            self.cursor.expect("..")?;
            let high = self.integer()?;
            if indices.iter().any(|&index| low.uses(index) || high.uses(index)) {
                return Err(self.error(start, "the range of one index cannot depend on another"));
            }
            indices.push(self.declare(name, Kind::Index, [low, high], start)?);
            self.open_indices.clone_from(&indices);
        }
        self.cursor.expect("]")?;
        Ok(indices)
    }

    /// Reads the entry of a table that is taken to be of a type, and gives the type that it has.
    fn table_of_type(
        &mut self,
        name: &str,
        indices: &[VarId],
        guess: ValueType,
        start: usize,
    ) -> Result<ValueType, Error> {
        let length = self.new_derived(ValueType::Number(0), Source::Input, start)?;
        let var = self.new_derived(guess, Source::Input, start)?;
        self.make_list(length, indices.iter().copied().chain([var]));
        let table = &mut self.model.to_mut().vars[var];
        table.name = name.to_owned();
        table.kind = Kind::Derived(Derived {
            value_type: guess,
            source: Source::Input,
            indices: indices.to_vec(),
        });

        self.open_indices = indices.to_vec();
        self.open_table = Some(var);
        let entry = self.disjunction();
        self.open_indices.clear();
        self.open_table = None;
        let [(entry, value_type)] = &entry?.terms()[..] else {
            return Err(self.error(start, "an entry of a table cannot be a tuple"));
        };
        if let Some(&list) = self.unfolded_lists.first() {
            let list = self.model.vars[list].shown_name();
            return Err(self
                .error(start, format!("`{list}` is a list here, and an entry is one value"))
                .help(format!("write `{list}[…]`, or leave out the table's indices")));
        }
        let formula = Formula::Table { indices: indices.to_vec(), entry: entry.clone() };
        self.add_derivation(Derivation { var, length: Some(length), formula }, start)?;
        Ok(*value_type)
    }

    fn new_derived(
        &mut self,
        value_type: ValueType,
        source: Source,
        start: usize,
    ) -> Result<VarId, Error> {
        let kind = Kind::Derived(Derived { value_type, source, indices: Vec::new() });
        self.declare("", kind, [Expr::Const(-i128::MAX), Expr::Const(i128::MAX)], start)
    }

    fn make_list(&mut self, length: VarId, vars: impl Iterator<Item = VarId>) {
        let items = self.new_sequence(Expr::Var(length));
        vars.for_each(|var| self.model.to_mut().vars[var].array = Some(items.clone()));
    }

    /// Puts a derivation before the current statement, and gives its variable, which has no name.
    pub fn derive(
        &mut self,
        formula: Formula,
        value_type: ValueType,
        start: usize,
    ) -> Result<VarId, Error> {
        self.check_may_derive(&formula, start)?;
        let is_list = match formula {
            Formula::Single(_) | Formula::Running(_) => false,
            Formula::Jury { own, .. } => self.is_list(own),
            _ => true,
        };
        let length = if is_list {
            Some(self.new_derived(ValueType::Number(0), Source::Input, start)?)
        } else {
            None
        };
        let var = self.new_derived(value_type, Source::Input, start)?;
        if let Some(length) = length {
            self.make_list(length, [var].into_iter());
        }
        if let Formula::Single(Term::Number(value)) = &formula {
            let var = &mut self.model.to_mut().vars[var];
            var.low = value.clone();
            var.high = value.clone();
        }
        self.add_derivation(Derivation { var, length, formula }, start)?;
        Ok(var)
    }

    fn add_derivation(&mut self, derivation: Derivation, start: usize) -> Result<(), Error> {
        let inputs = derivation.formula.inputs();
        for &input in &inputs {
            self.check_lets_are_bound(&Expr::Var(input), start)?;
        }
        let own_source = match derivation.formula {
            Formula::Jury { .. } => Source::Jury,
            _ if self.model.is_paired(self.block) => Source::Input,
            _ => Source::Output,
        };
        let source = own_source.max(self.model.source_of(&inputs));
        let written = self.cursor.since(start);
        for var in derivation.length.into_iter().chain([derivation.var]) {
            let var = &mut self.model.to_mut().vars[var];
            var.written = written.to_owned();
            if let Kind::Derived(derived) = &mut var.kind {
                derived.source = source;
            }
        }
        self.add(Statement::Derive(derivation));
        Ok(())
    }

    /// A derivation comes before its statement, so it cannot use what only the statement knows.
    fn check_may_derive(&self, formula: &Formula, start: usize) -> Result<(), Error> {
        let written = self.cursor.since(start);
        if !self.may_derive {
            let place = if self.reading == Reading::Filter {
                "in the spec"
            } else {
                "before this statement"
            };
            return Err(self
                .error(start, format!("`{written}` cannot be worked out here"))
                .help(format!("name it with `let` {place}")));
        }
        let is_open =
            |var: &VarId| self.open_indices.contains(var) || self.open_table == Some(*var);
        let mut uses_an_index = formula.inputs().iter().any(is_open);
        if let Formula::Single(term) | Formula::Map { item: term, .. } = formula {
            term.visit(&mut |expr| {
                uses_an_index |= matches!(expr, Expr::Local(depth) if *depth < self.locals.len())
            });
        }
        if uses_an_index {
            return Err(self
                .error(
                    start,
                    format!("`{written}` is worked out once, so it cannot depend on an index"),
                )
                .help(
                    "build a single list outside the loop, and put the index into each of its keys",
                ));
        }
        Ok(())
    }

    fn formula_of(&self, term: Term, lists: &[VarId], start: usize) -> Result<Formula, Error> {
        if lists.is_empty() {
            return Ok(Formula::Single(term));
        }
        self.side_by_side(lists.to_vec(), start)?;
        Ok(Formula::Map { lists: lists.to_vec(), item: term })
    }

    /// A variable for each part of a value, at each place of some lists.
    pub fn stored(
        &mut self,
        value: Typed,
        lists: &[VarId],
        start: usize,
    ) -> Result<Vec<VarId>, Error> {
        let store = |(term, value_type): (Term, ValueType)| match bare_variable(&term, lists) {
            // The length of a string is spelt like the string itself.
            Some(list) if self.model.vars[list].value_type() == value_type => Ok(list),
            _ => self.derive(self.formula_of(term, lists, start)?, value_type, start),
        };
        value.terms().into_iter().map(store).collect()
    }

    /// Reads an expression, and gives a variable for each of its parts. The lists in it are taken.
    pub fn stored_operand(&mut self, level: Level<'a>) -> Result<Vec<VarId>, Error> {
        let start = self.cursor.start();
        let outer_lists = self.unfolded_lists.len();
        let value = level(self)?;
        let lists = self.unfolded_lists.split_off(outer_lists);
        self.check_needs_no_guard(start)?;
        self.stored(value, &lists, start)
    }

    /// A stored operand is worked out even where its branch is not taken, so an index or a division
    /// in it could fail a right text.
    fn check_needs_no_guard(&self, start: usize) -> Result<(), Error> {
        let written = self.cursor.since(start);
        if !self.is_guarded || !written.contains(['[', '/', '%']) {
            return Ok(());
        }
        Err(self
            .error(start, format!("`{written}` is worked out first, so no condition can guard it"))
            .help("put the rule in an `if … { }` block; if it cannot fail, name it with `let`"))
    }

    /// The same for an expression that must be a list.
    pub fn list_operand(&mut self, level: Level<'a>) -> Result<Vec<VarId>, Error> {
        let start = self.cursor.start();
        let outer_lists = self.unfolded_lists.len();
        let value = level(self)?;
        let lists = self.unfolded_lists.split_off(outer_lists);
        if lists.is_empty() {
            return Err(self
                .error(start, format!("`{}` is a single value here", self.cursor.since(start)))
                .help("a field of a `repeat` is a list after its closing `}`"));
        }
        self.check_needs_no_guard(start)?;
        self.stored(value, &lists, start)
    }
}

/// The list, if a term is just one of these lists.
fn bare_variable(term: &Term, lists: &[VarId]) -> Option<VarId> {
    match term {
        Term::Number(Expr::Var(var)) | Term::Text(Text::Var(var)) if lists.contains(var) => {
            Some(*var)
        }
        _ => None,
    }
}
