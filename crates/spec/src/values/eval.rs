//! Working out the value of an expression, at the place in an input that a [`State`] has reached.

use std::cmp::Ordering;
use std::ops::Range;

use jurykit_generators::is_prime;

use super::column::Place;
use super::number;
use super::state::State;
use crate::constructs::{Check, Structure};
use crate::error::Fault;
use crate::model::{Expr, Find, Term, Text, VarId};

/// Counting characters is about this many times as quick as a step of a fold.
const CHARACTERS_IN_A_STEP: usize = 8;

/// A string in a column, or in the spec.
enum Slice<'t> {
    /// Some characters of one value.
    Stored(Place, Range<usize>),
    Literal(&'t [u8]),
}

impl State<'_> {
    #[inline(always)]
    pub fn eval(&mut self, expr: &Expr) -> Result<i128, Fault> {
        match expr {
            Expr::Const(value) => Ok(*value),
            Expr::Var(var) => Ok(self.cells[*var].value),
            _ => self.compute(expr),
        }
    }

    /// A condition that has no value, as after a division by zero, does not hold.
    #[inline]
    pub fn holds(&mut self, condition: &Expr) -> bool {
        self.eval(condition).is_ok_and(|value| value != 0)
    }

    fn compute(&mut self, expr: &Expr) -> Result<i128, Fault> {
        Ok(match expr {
            Expr::Const(_) | Expr::Var(_) => self.eval(expr)?,
            Expr::Local(depth) => self.locals[*depth],
            Expr::Share(share) => self.shares[*share],
            Expr::Item(list, index) => {
                let at = self.place(self.list(*list), index)?;
                self.columns[*list].get(at)
            }
            Expr::Abs(inner) => self.eval(inner)?.saturating_abs(),
            Expr::Prime(inner) => match self.eval(inner)? {
                ..2 => 0,
                value => is_prime(value.try_into().map_err(|_| Fault::Overflow)?).into(),
            },
            Expr::Binary(op, a, b) => match self.eval(a)? {
                left if op.is_settled_by(left) => left,
                left => op.apply(left, self.eval(b)?)?,
            },
            Expr::Fold(fold) => self.remembered(fold)?,
            Expr::Length(text) => {
                let slice = self.slice(text)?;
                self.bytes(&slice).len() as i128
            }
            Expr::Tally(text, class) => {
                let slice = self.slice(text)?;
                self.take_steps(self.bytes(&slice).len() / CHARACTERS_IN_A_STEP)?;
                class.tally(self.bytes(&slice)) as i128
            }
            Expr::Order(a, b) => {
                let a = self.slice(a)?;
                let b = self.slice(b)?;
                self.bytes(&a).cmp(self.bytes(&b)) as i128
            }
            Expr::Structure(structure) => self.check(structure)?.into(),
            Expr::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let holds = self.eval(condition)? != 0;
                self.eval(if holds { then } else { otherwise })?
            }
            Expr::Spelt(text) => {
                let slice = self.slice(text)?;
                number::spelt(self.bytes(&slice)).ok_or(Fault::NotAnInteger)?
            }
            Expr::Find(find) => self.find(find)?,
        })
    }

    /// The value of a string.
    pub fn with_text<T>(&mut self, text: &Text, see: impl FnOnce(&[u8]) -> T) -> Result<T, Fault> {
        let slice = self.slice(text)?;
        Ok(see(self.bytes(&slice)))
    }

    /// Where the item of a list is that an index names.
    pub fn item(&mut self, list: VarId, index: &Expr) -> Result<Place, Fault> {
        Ok(Place { var: list, at: self.place(self.list(list), index)? })
    }

    /// If a text is one character of a value: that value, and the place in it.
    pub fn letter(&mut self, text: &Text) -> Option<(Place, usize)> {
        match self.slice(text) {
            Ok(Slice::Stored(string, within)) if within.len() == 1 => Some((string, within.start)),
            _ => None,
        }
    }

    /// Narrows the sorted places down to those that agree, one list after another.
    fn find(&mut self, find: &Find) -> Result<i128, Fault> {
        let places = find.lists[find.wanted.len()];
        let mut agreeing = 0..self.list(places).len();
        for (&list, wanted) in find.lists.iter().zip(&find.wanted) {
            let start = self.cells[list].start;
            agreeing = match wanted {
                Term::Number(wanted) => {
                    let wanted = self.eval(wanted)?;
                    equal_range(agreeing, |at| self.columns[list].get(start + at).cmp(&wanted))
                }
                Term::Text(wanted) => {
                    let wanted = self.slice(wanted)?;
                    let wanted = self.bytes(&wanted);
                    equal_range(agreeing, |at| self.columns[list].text(start + at).cmp(wanted))
                }
            };
        }
        Ok(agreeing.next().map_or(0, |at| self.columns[places].get(self.cells[places].start + at)))
    }

    fn check(&mut self, structure: &Structure) -> Result<bool, Fault> {
        let var = structure.lists()[0];
        let Ok(length) = self.length_of(structure.lists()) else { return Ok(false) };
        self.take_steps(length)?;
        let check = structure.check(self)?;
        if let Check::BrokenAt(item) = check {
            self.culprit = Some(Place { var, at: self.cells[var].start + item });
        }
        Ok(check == Check::Holds)
    }

    /// The place in `within` that an index, counted from 1, names.
    fn place(&mut self, within: Range<usize>, index: &Expr) -> Result<usize, Fault> {
        let index = self.eval(index)?;
        if !(1..=within.len() as i128).contains(&index) {
            return Err(Fault::NoSuchItem);
        }
        Ok(within.start + index as usize - 1)
    }

    fn slice<'t>(&mut self, text: &'t Text) -> Result<Slice<'t>, Fault> {
        match text {
            Text::Literal(literal) => Ok(Slice::Literal(literal.as_bytes())),
            Text::Var(var) => Ok(self.whole_string(*var, self.cells[*var].at)),
            Text::Item(list, index) => {
                let at = self.place(self.list(*list), index)?;
                Ok(self.whole_string(*list, at))
            }
            Text::If(condition, branches) => {
                let holds = self.eval(condition)? != 0;
                self.slice(&branches[usize::from(!holds)])
            }
            Text::Char(text, index) => match self.slice(text)? {
                Slice::Stored(string, within) => {
                    let at = self.place(within, index)?;
                    Ok(Slice::Stored(string, at..at + 1))
                }
                Slice::Literal(bytes) => {
                    let at = self.place(0..bytes.len(), index)?;
                    Ok(Slice::Literal(&bytes[at..=at]))
                }
            },
        }
    }

    fn whole_string(&self, var: VarId, at: usize) -> Slice<'static> {
        Slice::Stored(Place { var, at }, 0..self.columns[var].text(at).len())
    }

    fn bytes<'t>(&'t self, slice: &Slice<'t>) -> &'t [u8] {
        match slice {
            Slice::Stored(place, within) => &self.columns[place.var].text(place.at)[within.clone()],
            Slice::Literal(bytes) => bytes,
        }
    }
}

/// The part of some sorted places that compares equal.
fn equal_range(places: Range<usize>, compare: impl Fn(usize) -> Ordering) -> Range<usize> {
    let first_beyond = |mut within: Range<usize>, bound: Ordering| {
        while !within.is_empty() {
            let middle = within.start.midpoint(within.end);
            if compare(middle) <= bound { within.start = middle + 1 } else { within.end = middle }
        }
        within.start
    };
    let start = first_beyond(places.clone(), Ordering::Less);
    // Most often few places are equal. So their end is sought in doubling steps from their start,
    // which stays within the processor's cache.
    let widths = std::iter::successors(Some(1), |width| Some(2 * width));
    let mut ends = widths.map(|width| start + width).take_while(|&end| end < places.end);
    let end = ends.find(|&end| compare(end).is_gt()).unwrap_or(places.end);
    start..first_beyond(start..end, Ordering::Equal)
}
