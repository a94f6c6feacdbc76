//! The messages of rules: those after `else`, and the values that the others show.

use super::parser::Parser;
use super::typed::Typed;
use crate::error::Error;
use crate::model::{Expr, Formula, Part, Shown, Source, Term, VarId};

/// More would bury the rule.
const MOST_VALUES_SHOWN: usize = 6;

impl Parser<'_> {
    /// Reads text in quotes, with expressions in braces.
    pub fn message(&mut self) -> Result<Vec<Part>, Error> {
        if !self.cursor.eat("\"") {
            return Err(self.cursor.expected("a message in double quotes"));
        }
        let may_derive = std::mem::take(&mut self.may_derive);
        let mut parts = Vec::new();
        loop {
            let words =
                self.cursor.take_while(|sign| !"\"{\\".contains(sign) && !sign.is_control());
            parts.push(Part::Words(words.to_owned()));
            match self.cursor.character('"')? {
                b'{' => parts.push(Part::Value(self.value_in_braces()?)),
                b'\\' => parts.push(Part::Words(char::from(self.cursor.character('"')?).into())),
                _ => break,
            }
        }
        self.may_derive = may_derive;
        Ok(parts)
    }

    fn value_in_braces(&mut self) -> Result<Shown, Error> {
        let start = self.cursor.start();
        let [(term, value_type)] = &self.disjunction()?.terms()[..] else {
            return Err(self.error(start, "give each value braces of its own"));
        };
        let written = self.cursor.since(start).to_owned();
        self.cursor.expect("}")?;
        let lists = std::mem::take(&mut self.unfolded_lists);
        Ok(Shown { written, term: term.clone(), value_type: *value_type, lists, depth: 0 })
    }

    /// A variable, at the place where a rule fails if it is a list.
    pub fn shown_item(&self, var: VarId, written: &str) -> Shown {
        let (term, value_type) = self.value_of(var).terms().remove(0);
        let is_single = self.model.vars[var].is_derived() && !self.is_list(var);
        let lists = if is_single { Vec::new() } else { vec![var] };
        Shown { written: written.to_owned(), term, value_type, lists, depth: 0 }
    }

    /// Notes an operand that has just been read, if it is a name, an item or a call. The counts are
    /// those from before it.
    pub fn note_value(
        &mut self,
        operand: &Typed,
        start: usize,
        outer_lists: usize,
        outer_values: usize,
    ) {
        // What stands inside a construct or an `all` is shown at the place where that fails.
        if let Typed::Truth(test) = operand
            && (test.as_structure().is_some() || !test.ranges_of_all().is_empty())
        {
            return;
        }
        let lists = self.unfolded_lists[outer_lists..].to_vec();
        let depth = self.locals.len();
        let inner = self.spellings.values.split_off(outer_values);
        let is_unfolded = |shown: &Shown| {
            shown.depth <= depth && shown.lists.iter().all(|list| lists.contains(list))
        };
        self.spellings.values.extend(inner.into_iter().filter(is_unfolded));

        let written = self.cursor.since(start);
        let is_named = written.starts_with(|sign: char| sign.is_alphabetic() || sign == '_')
            && !written.starts_with("if ");
        if let [(term, value_type)] = &operand.clone().terms()[..]
            && is_named
        {
            self.show(Shown {
                written: written.to_owned(),
                term: term.clone(),
                value_type: *value_type,
                lists,
                depth,
            });
        }
    }

    /// The values for the message of a rule that has just been read.
    pub fn values_to_show(&mut self, test: &Expr) -> Vec<Shown> {
        // A place in a table means little without its indices, or a total without its key.
        for &list in test.lists() {
            let places = match self.model.derivation_of(list).map(|it| &it.formula) {
                Some(Formula::Table { indices: vars, .. } | Formula::By { keys: vars, .. }) => {
                    vars.clone()
                }
                _ => Vec::new(),
            };
            for var in places {
                self.show(self.shown_item(var, self.model.vars[var].shown_name()));
            }
        }
        let mut values = std::mem::take(&mut self.spellings.values);
        values.retain(|shown| shown.depth <= test.ranges_of_all().len());
        values
    }

    /// A contestant may see the message, so it tells nothing of the jury's answer.
    pub fn show(&mut self, shown: Shown) {
        let values = &mut self.spellings.values;
        let is_new = values.iter().all(|known| known.written != shown.written);
        let is_constant = matches!(shown.term, Term::Number(Expr::Const(_)));
        let is_secret = self.model.source_of(&shown.term.mentions()) == Source::Jury;
        if is_new && !is_constant && !is_secret && values.len() < MOST_VALUES_SHOWN {
            values.push(shown);
        }
    }
}
