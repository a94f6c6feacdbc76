//! The functions that make lists, or search them.

use super::parser::{Parser, Reading};
use super::typed::Typed;
use crate::error::Error;
use crate::model::{Expr, Find, Formula, Kind, Op, TOP, Term, ValueType, VarId};

const INTEGER: ValueType = ValueType::Number(0);

/// In all of these, `start` is where the call starts in the text.
impl Parser<'_> {
    /// Lists that stand for each of their items.
    fn tuple_of(&mut self, lists: Vec<VarId>) -> Typed {
        Typed::tuple(lists.into_iter().map(|list| self.each_item_of(list)).collect())
    }

    pub fn sort(&mut self, start: usize) -> Result<Typed, Error> {
        let keys = self.list_operand(Self::tuple)?;
        let mut sorted = self.sorted_with_places(&keys, start)?;
        sorted.pop();
        Ok(self.tuple_of(sorted))
    }

    /// Each list in the order of the tuples, and last the places that those had.
    fn sorted_with_places(&mut self, keys: &[VarId], start: usize) -> Result<Vec<VarId>, Error> {
        let places = self.derive(Formula::Order(keys.to_vec()), INTEGER, start)?;
        let items = keys.iter().map(|&key| self.item_of(key, Expr::Var(places))).collect();
        let mut sorted = self.stored(Typed::tuple(items), &[places], start)?;
        sorted.push(places);
        Ok(sorted)
    }

    pub fn find_call(&mut self, start: usize) -> Result<Typed, Error> {
        let keys = self.list_operand(Self::disjunction)?;
        self.cursor
            .expect(",")
            .map_err(|error| error.help("write `find(a, x)`, or `find((u, v), (x, y))`"))?;
        let wanted = self.disjunction()?;
        self.first_place(keys, wanted, start).map(Typed::integer)
    }

    /// Reads on from the `in` of `x in a`.
    pub fn membership(&mut self, wanted: Typed, start: usize) -> Result<Typed, Error> {
        let values_before = self.spellings.values.len();
        let keys = self.list_operand(Self::sum)?;
        self.spellings.values.truncate(values_before);
        Ok(Typed::Truth(Expr::Const(0).with(Op::Less, self.first_place(keys, wanted, start)?)))
    }

    fn first_place(
        &mut self,
        mut keys: Vec<VarId>,
        wanted: Typed,
        start: usize,
    ) -> Result<Expr, Error> {
        let wanted = wanted.parts();
        if wanted.len() != keys.len() {
            return Err(self.error(
                start,
                format!("{} values are looked for in {} lists", wanted.len(), keys.len()),
            ));
        }
        let mut terms = Vec::new();
        for (key, wanted) in keys.iter_mut().zip(wanted) {
            terms.push(match (self.value_of(*key), wanted) {
                (Typed::Text(key), Typed::Text(text)) => Term::Text(self.in_case_of(&key, &text)),
                (Typed::Truth(_), Typed::Truth(truth)) => Term::Number(truth),
                (known, wanted) => {
                    let wanted = self.as_number(wanted, start)?;
                    let scale = self.as_number(known, start)?.scale.max(wanted.scale);
                    *key = self.rescaled(*key, scale, start)?;
                    Term::Number(wanted.at_scale(scale))
                }
            });
        }
        let lists = self.sorted_with_places(&keys, start)?;
        let find = Find { lists, wanted: terms };
        let wanted_lists = find.wanted_vars().filter(|vars| self.are_lists_of_one_length(vars));
        let place = Expr::Find(find.into());
        match wanted_lists {
            // Whole lists are looked up much more quickly together.
            Some(lists) if self.reading == Reading::Output => {
                let places = self.stored(Typed::integer(place), &lists, start)?[0];
                self.unfolded_lists.push(places);
                Ok(Expr::Var(places))
            }
            _ => Ok(place),
        }
    }

    fn are_lists_of_one_length(&self, vars: &[VarId]) -> bool {
        let times = |var| self.model.times(var, self.block);
        let is_alike =
            |&var: &VarId| self.unfolded_lists.contains(&var) && times(var) == times(vars[0]);
        let share_their_turns =
            vars.iter().all(|&var| self.model.vars[var].block == self.model.vars[vars[0]].block);
        vars.iter().all(is_alike) && share_their_turns
    }

    /// Some numbers, with no fewer decimals than they have.
    fn rescaled(&mut self, var: VarId, scale: u32, start: usize) -> Result<VarId, Error> {
        let number = self.as_number(self.value_of(var), start)?;
        if number.scale == scale {
            return Ok(var);
        }
        let lists = if self.is_list(var) { vec![var] } else { Vec::new() };
        Ok(self.stored(Typed::scaled(number.at_scale(scale), scale), &lists, start)?[0])
    }

    pub fn join(&mut self, start: usize) -> Result<Typed, Error> {
        let mut parts = vec![self.stored_operand(Self::disjunction)?];
        while self.cursor.eat(",") {
            parts.push(self.stored_operand(Self::disjunction)?);
        }
        if parts.iter().any(|part| part.len() != parts[0].len()) {
            return Err(self.error(start, "the tuples that are joined have different widths"));
        }
        let column = |place| self.joined(parts.iter().map(|part| part[place]).collect(), start);
        let joined = (0..parts[0].len()).map(column).collect::<Result<_, _>>()?;
        Ok(self.tuple_of(joined))
    }

    fn joined(&mut self, mut lists: Vec<VarId>, start: usize) -> Result<VarId, Error> {
        let value_type = self.give_one_type(&mut lists, start)?;
        self.derive(Formula::Join(lists), value_type, start)
    }

    fn give_one_type(&mut self, lists: &mut [VarId], start: usize) -> Result<ValueType, Error> {
        let mut value_type = self.model.vars[lists[0]].value_type();
        if lists.iter().any(|&list| self.model.vars[list].value_type() != value_type) {
            let scale =
                lists.iter().map(|&list| self.model.vars[list].decimals().most).max().unwrap_or(0);
            for list in lists {
                *list = self.rescaled(*list, scale, start)?;
            }
            value_type = ValueType::Number(scale);
        }
        Ok(value_type)
    }

    /// The choice that decides whether a variable has its one value, and the number of its arm.
    fn arm_of(&self, var: VarId) -> Option<(VarId, i128)> {
        let field = &self.model.vars[var];
        let turns = &self.model.blocks[field.block].turns;
        let Expr::Binary(Op::Equal, choice, number) = &turns.count else { return None };
        let choice = choice.as_var()?;
        let is_in_arm = turns.is_conditional
            && matches!(self.model.vars[choice].kind, Kind::Choice(_))
            && self.model.vars[choice].block == self.model.blocks[field.block].parent;
        (is_in_arm && field.array.is_none()).then_some((choice, number.as_const()?))
    }

    fn in_order_of_text(&mut self, mut sharers: Vec<VarId>, start: usize) -> Result<VarId, Error> {
        let arms: Option<Vec<_>> = sharers.iter().map(|&var| self.arm_of(var)).collect();
        let are_of_one_choice =
            |arms: &Vec<(VarId, i128)>| arms.is_sorted_by(|a, b| a.0 == b.0 && a.1 < b.1);
        let Some(arms) = arms.filter(are_of_one_choice) else {
            let name = self.cursor.since(start);
            return Err(self
                .error(start, format!("more than one variable is named `{name}`"))
                .help(
                    "only single values in the arms of one `choose` make a list; rename the others",
                ));
        };
        let value_type = self.give_one_type(&mut sharers, start)?;
        let lists = arms.iter().map(|&(_, number)| number).zip(sharers).collect();
        self.derive(Formula::Arms { choice: arms[0].0, lists }, value_type, start)
    }

    /// What a name that several arms share stands for: all their values, in order. A filter
    /// cannot make that list, and is read once for each arm instead.
    pub fn shared_name(&mut self, sharers: Vec<VarId>, start: usize) -> Result<VarId, Error> {
        let name = self.cursor.since(start);
        if self.reading != Reading::Filter {
            return self.in_order_of_text(sharers, start);
        }
        if self.cursor.sees("[") {
            return Err(self.error(
                start,
                format!("several arms have a `{name}`, so it cannot take an index"),
            ));
        }
        if self.sharing_arms.is_empty() {
            self.sharing_arms = sharers.iter().map(|&var| self.model.vars[var].block).collect();
        }
        let arm = *self.arm.get_or_insert(self.sharing_arms[0]);
        let own = sharers.into_iter().find(|&var| self.model.vars[var].block == arm);
        own.ok_or_else(|| {
            self.error(start, format!("not all the arms that this speaks of have a `{name}`"))
        })
    }

    pub fn chars(&mut self, start: usize) -> Result<Typed, Error> {
        match self.stored_operand(Self::disjunction)?[..] {
            [strings] if self.model.vars[strings].is_text() => {
                let letters = self.derive(Formula::Chars(strings), ValueType::Text, start)?;
                Ok(self.each_item_of(letters))
            }
            _ => Err(self.error(start, "`chars` takes a string, or a list of them")),
        }
    }

    pub fn nth(&mut self) -> Result<Typed, Error> {
        let lists = self.list_operand(Self::disjunction)?;
        self.cursor.expect(",")?;
        let place = self.integer_operand()?;
        Ok(Typed::tuple(lists.into_iter().map(|list| self.item_of(list, place.clone())).collect()))
    }

    /// Reads on from the `by` of `sum(x by key)`. `lists` are those in `term`.
    pub fn fold_by(
        &mut self,
        op: Op,
        term: Typed,
        lists: &[VarId],
        start: usize,
    ) -> Result<Typed, Error> {
        let keys = self.list_operand(Self::tuple)?;
        let values =
            self.stored(term, if lists.is_empty() { &keys[..1] } else { lists }, start)?[0];
        let value_type = self.model.vars[values].value_type();
        let totals = self.derive(Formula::By { op, values, keys }, value_type, start)?;
        Ok(self.each_item_of(totals))
    }

    pub fn running(&mut self, start: usize) -> Result<Typed, Error> {
        let outer_lists = self.unfolded_lists.len();
        let term = self.numeric_operand(Self::disjunction)?;
        let is_in_a_repeat =
            self.block != TOP && self.model.repeat_around(self.block) == self.block;
        if !is_in_a_repeat || self.unfolded_lists.len() > outer_lists || !self.locals.is_empty() {
            return Err(self
                .error(start, "`running` adds up one number for each turn of the `repeat` that it stands in")
                .help("for a list, write a table: `let total[i in 0..n] = if i == 0 then 0 else total[i-1] + a[i]`"));
        }
        let total =
            self.derive(Formula::Running(term.expr), ValueType::Number(term.scale), start)?;
        Ok(self.value_of(total))
    }
}
