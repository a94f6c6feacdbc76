//! Working out derived values.

use std::cmp::Ordering;

use super::column::Column;
use super::state::State;
use crate::error::Fault;
use crate::model::{Derivation, Expr, Formula, Op, Term, VarId};

/// A value that is kept counts as this many steps, which bounds the memory too.
const STEPS_FOR_A_VALUE: usize = 4;

impl State<'_> {
    /// Gives a derived variable its next value, or its next list.
    pub fn derive(&mut self, derivation: &Derivation) -> Result<(), Fault> {
        let var = derivation.var;
        match &derivation.formula {
            Formula::Single(term) => self.push_term(var, term)?,
            Formula::Running(term) => {
                let end = self.cells[var].end;
                let is_first = end == self.start_of_turns(var);
                let before = if is_first { 0 } else { self.columns[var].get(end - 1) };
                let total = Op::Add.apply(before, self.eval(term)?)?;
                self.push(var, total);
            }
            Formula::Table { indices, entry } => self.fill_table(var, indices, entry)?,
            Formula::Map { lists, item } => self.map(var, lists, item)?,
            Formula::Join(lists) => lists.iter().try_for_each(|&list| self.append(var, list))?,
            Formula::Arms { choice, lists } => self.interleave(var, *choice, lists)?,
            Formula::Jury { own, .. } => self.append(var, *own)?,
            Formula::Chars(list) => {
                for at in self.list(*list) {
                    let text = self.columns[*list].text(at).to_vec();
                    self.take_steps(STEPS_FOR_A_VALUE * text.len())?;
                    text.chunks(1).for_each(|letter| self.push_text(var, letter));
                }
            }
            Formula::Order(keys) => {
                let order = self.order(keys)?;
                order.into_iter().for_each(|place| self.push(var, i128::from(place) + 1));
            }
            Formula::By { op, values, keys } => self.fold_by(var, *op, *values, keys)?,
            Formula::Starts(lengths) => {
                let mut start = 0;
                for at in self.list(*lengths) {
                    self.push(var, start);
                    start = Op::Add.apply(start, self.columns[*lengths].get(at))?;
                }
            }
        }
        self.note_length(derivation);
        Ok(())
    }

    pub fn note_length(&mut self, derivation: &Derivation) {
        if let Some(length) = derivation.length {
            self.push(length, self.list(derivation.var).len() as i128);
        }
    }

    /// Forgets what a derivation has given in the current turn.
    pub fn undo_derivation(&mut self, derivation: &Derivation) {
        for var in derivation.outputs().chain(derivation.length) {
            self.truncate(var, self.cells[var].start);
        }
    }

    /// Adds the values of a column to a variable.
    pub fn push_all(&mut self, var: VarId, values: &Column) {
        for at in 0..values.len() {
            if values.is_text() {
                self.push_text(var, values.text(at))
            } else {
                self.push(var, values.get(at))
            }
        }
    }

    #[inline]
    fn push_term(&mut self, var: VarId, term: &Term) -> Result<(), Fault> {
        match term {
            Term::Number(expr) => {
                let value = self.eval(expr)?;
                self.push(var, value);
            }
            Term::Text(text) => {
                let text = self.with_text(text, <[u8]>::to_vec)?;
                self.take_steps(text.len())?;
                self.push_text(var, &text);
            }
        }
        Ok(())
    }

    fn append(&mut self, var: VarId, list: VarId) -> Result<(), Fault> {
        let values = self.columns[list].part(self.list(list));
        self.take_steps(STEPS_FOR_A_VALUE * values.size().max(values.len()))?;
        self.push_all(var, &values);
        Ok(())
    }

    fn interleave(
        &mut self,
        var: VarId,
        choice: VarId,
        lists: &[(i128, VarId)],
    ) -> Result<(), Fault> {
        self.take_steps(STEPS_FOR_A_VALUE * self.list(choice).len())?;
        let mut places: Vec<_> = lists.iter().map(|&(_, list)| self.list(list)).collect();
        for taken in self.numbers(choice) {
            let Some(arm) = lists.iter().position(|&(number, _)| number == taken) else { continue };
            let at = places[arm].next().ok_or(Fault::NoSuchItem)?;
            let value = self.columns[lists[arm].1].part(at..at + 1);
            self.push_all(var, &value);
        }
        Ok(())
    }

    fn fill_table(&mut self, var: VarId, indices: &[VarId], entry: &Term) -> Result<(), Fault> {
        let mut ranges = Vec::new();
        let mut entries = 1_usize;
        for &index in indices {
            let low = self.eval(&self.model.vars[index].low)?;
            let high = self.eval(&self.model.vars[index].high)?;
            let count = high.saturating_sub(low).saturating_add(1).max(0);
            entries = entries.saturating_mul(count.try_into().unwrap_or(usize::MAX));
            ranges.push(low..=high);
        }
        self.take_steps(entries.saturating_mul(STEPS_FOR_A_VALUE))?;
        let mut values: Vec<i128> = ranges.iter().map(|range| *range.start()).collect();
        for _ in 0..entries {
            indices.iter().zip(&values).for_each(|(&index, &value)| self.push(index, value));
            self.push_term(var, entry)?;
            // The indices count up like the digits of a number.
            for (value, range) in values.iter_mut().zip(&ranges).rev() {
                if *value < *range.end() {
                    *value += 1;
                    break;
                }
                *value = *range.start();
            }
        }
        Ok(())
    }

    fn map(&mut self, var: VarId, lists: &[VarId], item: &Term) -> Result<(), Fault> {
        let length = self.length_of(lists)?;
        self.take_steps(STEPS_FOR_A_VALUE * length)?;
        if let Term::Number(Expr::Find(find)) = item
            && find.wanted_vars().is_some_and(|wanted| wanted == lists)
            // A string and its length are both the same variable here, so the types must agree too.
            && (find.lists.iter().zip(lists))
                .all(|(&keys, &wanted)| self.columns[keys].is_text() == self.columns[wanted].is_text())
        {
            return self.find_all(var, &find.lists, lists);
        }
        if let ([places], Term::Number(Expr::Item(list, index))) = (lists, item)
            && index.as_var() == Some(*places)
            && !self.columns[*list].is_text()
        {
            return self.gather(var, *list, *places);
        }
        (0..length).try_for_each(|place| {
            self.select_row(lists, place);
            self.push_term(var, item)
        })
    }

    /// The numbers of a list at some places. In a loop that does nothing else, the processor waits
    /// for several reads of memory at once.
    fn gather(&mut self, var: VarId, list: VarId, places: VarId) -> Result<(), Fault> {
        let within = 1..=self.list(list).len() as i128;
        let from_zero = |place| within.contains(&place).then(|| place as u32 - 1);
        let places: Option<Vec<u32>> =
            self.list(places).map(|at| from_zero(self.columns[places].get(at))).collect();
        let values =
            self.columns[list].picked(self.cells[list].start, &places.ok_or(Fault::NoSuchItem)?);
        self.push_all(var, &values);
        Ok(())
    }

    /// Looks each tuple of `wanted` up in the lists of a `Find`. It sorts them and walks through both,
    /// since a binary search for each would mostly wait for the memory.
    fn find_all(&mut self, var: VarId, sorted: &[VarId], wanted: &[VarId]) -> Result<(), Fault> {
        let order = self.order(wanted)?;
        let in_order = |&list: &VarId| self.columns[list].picked(self.cells[list].start, &order);
        let tuples: Vec<Column> = wanted.iter().map(in_order).collect();
        let compare = |key: usize, tuple: usize| {
            let part = |(&keys, wanted): (&VarId, &Column)| {
                self.columns[keys].compare_with(self.cells[keys].start + key, wanted, tuple)
            };
            sorted.iter().zip(&tuples).map(part).find(|it| it.is_ne()).unwrap_or(Ordering::Equal)
        };
        let places = sorted[wanted.len()];
        let mut keys = self.list(places).enumerate().peekable();
        let mut found = vec![0; order.len()];
        for (tuple, &place) in order.iter().enumerate() {
            while keys.next_if(|&(key, _)| compare(key, tuple).is_lt()).is_some() {}
            if let Some(&(_, at)) = keys.peek().filter(|&&(key, _)| compare(key, tuple).is_eq()) {
                found[place as usize] = self.columns[places].get(at) as u32;
            }
        }
        found.into_iter().for_each(|place| self.push(var, place.into()));
        Ok(())
    }

    /// The places of some lists, from 0, in the order of their values. Equal keys are found by
    /// sorting, since a contestant could pick keys that make a hash table slow.
    fn order(&mut self, keys: &[VarId]) -> Result<Vec<u32>, Fault> {
        let length = self.length_of(keys)?;
        self.take_steps(STEPS_FOR_A_VALUE * length)?;
        // Sorting by a number that stands beside each place is several times as quick.
        let first = &self.columns[keys[0]];
        let mut ranked: Vec<(i64, u32)> =
            self.list(keys[0]).map(|at| first.rough_rank(at)).zip(0..).collect();
        sort_by_rank(&mut ranked);
        for tied in ranked.chunk_by_mut(|a, b| a.0 == b.0) {
            tied.sort_by(|a, b| self.compare_rows(keys, a.1 as usize, b.1 as usize));
        }
        Ok(ranked.into_iter().map(|(_, place)| place).collect())
    }

    fn fold_by(&mut self, var: VarId, op: Op, values: VarId, keys: &[VarId]) -> Result<(), Fault> {
        self.length_of(&[values, keys[0]])?;
        let order = self.order(keys)?;
        let start = self.cells[values].start;
        let mut totals = vec![0; order.len()];
        let have_same_keys =
            |&a: &u32, &b: &u32| self.compare_rows(keys, a as usize, b as usize).is_eq();
        for group in order.chunk_by(have_same_keys) {
            let mut terms =
                group.iter().map(|&place| self.columns[values].get(start + place as usize));
            let total = terms.try_fold(op.identity(), |total, term| op.apply(total, term))?;
            group.iter().for_each(|&place| totals[place as usize] = total);
        }
        totals.into_iter().for_each(|total| self.push(var, total));
        Ok(())
    }
}

/// Equal ranks keep their order. A long list is sorted by one digit after another, which for the
/// usual ranges is about three times as quick as comparing.
fn sort_by_rank(ranked: &mut Vec<(i64, u32)>) {
    const DIGIT_BITS: u32 = 11;
    const DIGITS: usize = 1 << DIGIT_BITS;
    if ranked.len() < DIGITS {
        return ranked.sort_by_key(|&(rank, _)| rank);
    }
    let ranks = || ranked.iter().map(|&(rank, _)| rank);
    let least = ranks().min().unwrap_or(0);
    let bits = u64::BITS - ranks().max().unwrap_or(0).abs_diff(least).leading_zeros();
    let mut sorted = ranked.clone();
    for shift in (0..bits).step_by(DIGIT_BITS as usize) {
        let digit = |rank: i64| (rank.abs_diff(least) >> shift) as usize % DIGITS;
        let mut starts = [0; DIGITS + 1];
        ranked.iter().for_each(|&(rank, _)| starts[digit(rank) + 1] += 1);
        (1..=DIGITS).for_each(|digit| starts[digit] += starts[digit - 1]);
        for &item in ranked.iter() {
            let start = &mut starts[digit(item.0)];
            sorted[*start] = item;
            *start += 1;
        }
        std::mem::swap(ranked, &mut sorted);
    }
}

#[test]
fn a_long_list_is_sorted_as_a_short_one_is() {
    let random = &mut jurykit_generators::Random::new(1);
    for most in [0, 5, 1 << 30, i64::MAX] {
        let mut ranked: Vec<_> = (0..5000).map(|place| (random.int(-most..=most), place)).collect();
        let mut expected = ranked.clone();
        expected.sort_unstable();
        sort_by_rank(&mut ranked);
        assert_eq!(ranked, expected);
    }
}
