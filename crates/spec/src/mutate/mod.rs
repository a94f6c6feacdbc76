//! Small random changes to a valid input, for a search that keeps the changes that get somewhere.
//!
//! The values are taken out into a [`Draft`], changed with no regard to the spec, and then fitted
//! to it again. Rules are not looked at, so the result may be invalid.

mod draft;
mod lists;

use jurykit_generators::Random;

use self::draft::{Draft, Wish};
use self::lists::{Splice, misspell, rearrange};
use crate::bounds::Plan;
use crate::model::{Expr, Model, Pattern, VarId};
use crate::values::Column;

/// A long list is changed more often than a lone number, but not this many times more.
const MOST_WEIGHT: usize = 6;
const MOST_CHANGES: u32 = 4;
const LONGEST_NUDGE: i128 = 4;
const MOST_MULTIPLE: i128 = 8;

/// What programs have let on about the values that matter to them.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// Numbers in their sources.
    pub constants: &'a [i128],
    /// Strings in their sources.
    pub words: &'a [Vec<u8>],
    /// By how much their comparisons missed on the input that is changed.
    pub gaps: &'a [i128],
}

/// The columns of a changed input, unless it has more than `most_size` values.
pub(crate) fn mutate(
    model: &Model,
    plan: &Plan,
    columns: &[Column],
    hints: Hints,
    most_size: u64,
    random: &mut Random,
) -> Option<Vec<Column>> {
    let is_drawn = |&var: &VarId| model.vars[var].is_chosen();
    let weight = |var: VarId| (var, columns[var].size().min(MOST_WEIGHT) as u32 + 1);
    let vars: Vec<_> = (0..columns.len()).filter(is_drawn).map(weight).collect();
    if vars.is_empty() {
        return None;
    }
    let mut mutator = Mutator { model, hints, draft: Draft::of(columns), random };
    for _ in 0..mutator.random.weighted(1..=MOST_CHANGES, -2) {
        let var = *mutator.random.pick_weighted(&vars);
        mutator.change(var);
    }
    mutator.draft.fit(model, plan, most_size, mutator.random)
}

/// The columns of an input whose numbers lie halfway between those of two others. `None` unless the
/// two differ in nothing but the values of numbers.
pub(crate) fn halfway(
    model: &Model,
    plan: &Plan,
    [first, second]: [&[Column]; 2],
) -> Option<Vec<Column>> {
    let mut draft = Draft::of(first);
    let other = Draft::of(second);
    let has_same_lengths = (0..first.len()).all(|var| draft.len(var) == other.len(var));
    if !has_same_lengths || draft.texts != other.texts {
        return None;
    }
    for (own, other) in draft.numbers.iter_mut().flatten().zip(other.numbers.concat()) {
        *own = Some((*own)?.midpoint(other?));
    }
    draft.fit(model, plan, u64::from(u32::MAX), &mut Random::new(0))
}

/// The columns of an input in which most strings are some of the words, or nearly so. `None` if no
/// variable can hold any of them.
pub(crate) fn reword(
    model: &Model,
    plan: &Plan,
    columns: &[Column],
    words: &[Vec<u8>],
    random: &mut Random,
) -> Option<Vec<Column>> {
    let mut draft = Draft::of(columns);
    let mut has_words = false;
    for (var, texts) in model.vars.iter().zip(&mut draft.texts) {
        let Some(alphabet) = var.pattern().map(Pattern::alphabet) else { continue };
        let words = spelt_in(words, &alphabet);
        if words.is_empty() {
            continue;
        }
        has_words = true;
        for text in texts {
            *text = random.pick(&words).to_vec();
            while !text.is_empty() && random.chance(1, 2) {
                misspell(text, *random.pick(&alphabet), random);
            }
        }
    }
    if has_words { draft.fit(model, plan, u64::from(u32::MAX), random) } else { None }
}

fn spelt_in<'w>(words: &'w [Vec<u8>], alphabet: &[u8]) -> Vec<&'w Vec<u8>> {
    words.iter().filter(|word| word.iter().all(|letter| alphabet.contains(letter))).collect()
}

struct Mutator<'a> {
    model: &'a Model,
    hints: Hints<'a>,
    draft: Draft,
    random: &'a mut Random,
}

impl Mutator<'_> {
    fn change(&mut self, var: VarId) {
        let Some(last) = self.draft.len(var).checked_sub(1) else { return };
        let at = self.random.int(0..=last);
        let list = self.model.list_of(var);
        let is_text = self.model.vars[var].pattern().is_some();
        match (list, self.random.below(8)) {
            (Some(list), 0..=2) => self.change_rows(var, &list.count),
            (Some(_), 3) if is_text => rearrange(&mut self.draft.texts[var], self.random),
            (Some(_), 3) => rearrange(&mut self.draft.numbers[var], self.random),
            _ if is_text => self.change_text(var, at),
            _ => self.change_number(var, at),
        }
    }

    /// Adds, removes or moves rows: in `var`, and in all the lists that go side by side with it.
    fn change_rows(&mut self, var: VarId, count: &Expr) {
        let length = self.draft.len(var);
        let splice = Splice::draw(length, self.random);
        for other in 0..self.model.vars.len() {
            let has_the_count = self.model.list_of(other).is_some_and(|it| it.count == *count);
            if !has_the_count
                || !self.model.vars[other].is_chosen()
                || self.draft.len(other) != length
            {
                continue;
            }
            if self.model.vars[other].pattern().is_some() {
                let fresh = self.random.pick(&self.draft.texts[other]).clone();
                splice.apply(&mut self.draft.texts[other], fresh);
            } else {
                let fresh = self.fresh_number(other);
                splice.apply(&mut self.draft.numbers[other], fresh);
            }
        }
        self.recount(count, splice.place(), length, self.draft.len(var));
    }

    /// A list has gone from one length to another, by a change at `place`. If there are several
    /// test cases, the count of the one at about that place follows.
    fn recount(&mut self, count: &Expr, place: usize, old_length: usize, new_length: usize) {
        let Some(&counter) = count.mentions().last() else { return };
        let counts = &mut self.draft.numbers[counter];
        let test_case = place * counts.len() / (old_length + 1);
        if let Some(Some(count)) = counts.get_mut(test_case) {
            *count = count.saturating_add(new_length as i128 - old_length as i128);
        }
    }

    fn fresh_number(&mut self, var: VarId) -> Wish {
        let known = self.draft.numbers[var].iter().flatten().copied();
        let least = known.clone().min()?;
        let greatest = known.max()?;
        match self.random.below(4) {
            0 => None,
            // In a permutation or a tree, the next number is the one that a new row needs.
            1 => Some(greatest.saturating_add(1)),
            _ => Some(self.random.int(least.saturating_sub(1)..=greatest.saturating_add(1))),
        }
    }

    fn change_number(&mut self, var: VarId, at: usize) {
        let Hints { constants, gaps, .. } = self.hints;
        let old = self.draft.numbers[var][at].unwrap_or(0);
        let sign = *self.random.pick(&[-1, 1]);
        let nudge = sign * self.random.weighted(1..=LONGEST_NUDGE, -2);
        let new = match self.random.below(12) {
            0..=2 if !gaps.is_empty() => {
                // A value may count several times towards what is compared.
                let gap = self.random.pick(gaps) / self.random.log_uniform(1..=MOST_MULTIPLE);
                Some(old.saturating_add(sign * gap + self.random.pick(&[0, 0, -1, 1])))
            }
            3 if !constants.is_empty() => {
                Some(self.random.pick(constants) + self.random.int(-1..=1))
            }
            4 => Some(sign * i128::MAX),
            5 => self.any_number(),
            6 => self.fresh_number(var),
            7 => {
                Some(*self.random.pick(&[old / 2, old.saturating_mul(2), old.saturating_neg(), 0]))
            }
            8 => {
                // This keeps a sum as it is.
                let numbers = &mut self.draft.numbers[var];
                let other = self.random.int(0..=numbers.len() - 1);
                numbers[other] = numbers[other].map(|value| value.saturating_sub(nudge));
                Some(old.saturating_add(nudge))
            }
            9 => None,
            _ => Some(old.saturating_add(nudge)),
        };
        self.draft.numbers[var][at] = new;
    }

    /// A number of any variable.
    fn any_number(&mut self) -> Wish {
        let lists: Vec<_> = self.draft.numbers.iter().filter(|list| !list.is_empty()).collect();
        let list = *self.random.pick(&lists);
        *self.random.pick(list)
    }

    fn change_text(&mut self, var: VarId, at: usize) {
        let field = &self.model.vars[var];
        let Some(pattern) = field.pattern() else { return };
        let all: Vec<_> = self.draft.texts.iter().flatten().collect();
        let alphabet = pattern.alphabet();
        let words = spelt_in(self.hints.words, &alphabet);
        let donors = if words.is_empty() || self.random.chance(1, 3) { &all } else { &words };
        let mut donor = self.random.pick(donors).to_vec();
        // A word that is nearly right tells more about a program than one that is far off.
        if !donor.is_empty() && self.random.chance(1, 3) {
            misspell(&mut donor, *self.random.pick(&alphabet), self.random);
        }
        let text = &mut self.draft.texts[var][at];
        let letters = if self.random.chance(1, 2) && !text.is_empty() { &*text } else { &alphabet };
        if letters.is_empty() {
            return;
        }
        let letter = *self.random.pick(letters);
        let length = text.len();
        match self.random.below(10) {
            0..=1 => *text = donor,
            2 => {
                let start = self.random.int(0..=length);
                let end = if pattern.is_rigid() { length.min(start + donor.len()) } else { start };
                text.splice(start..end, donor);
            }
            3..=4 if length > 0 => text[self.random.int(0..=length - 1)] = letter,
            5..=6 => rearrange(text, self.random),
            _ => Splice::draw(length, self.random).apply(text, letter),
        }
        let new_length = text.len();
        if pattern.is_rigid() && self.draft.len(var) == 1 {
            self.recount(&field.high, 0, length, new_length);
        }
    }
}
