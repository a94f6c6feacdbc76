//! The pass that moves the letters of strings towards the start of their alphabet.
//!
//! All the strings of a variable are taken as one row of letters.

use std::ops::ControlFlow;

use super::shrinker::{Progress, Shrinker};
use crate::model::VarId;

impl Shrinker<'_> {
    /// Changes that affect many letters come first, and those of single letters last.
    pub fn lower_letters(&mut self, var: VarId, alphabet: &[u8]) -> Progress {
        let Some(&first) = alphabet.first() else {
            return ControlFlow::Continue(false);
        };
        let length = |this: &Self| this.columns[var].size();
        let mut progress = self.sweep(length, |this, block| {
            this.respell(var, |at, letter| if block.contains(&at) { first } else { letter })
        })?;
        for &letter in alphabet {
            progress |= self.lower_everywhere(var, letter, alphabet)?;
        }
        if self.is_tiny() {
            for at in 0..length(self) {
                progress |= self.swap_with_next_if_greater(var, at)?;
                progress |= self.lower_at(var, at, alphabet)?;
            }
        }
        ControlFlow::Continue(progress)
    }

    /// Turns a letter into an earlier one throughout. Failing that, swaps the two throughout, which
    /// keeps which places are equal.
    fn lower_everywhere(&mut self, var: VarId, old: u8, alphabet: &[u8]) -> Progress {
        if !self.columns[var].letters().contains(&old) {
            return ControlFlow::Continue(false);
        }
        for new in letters_before(old, alphabet).take(self.round.most_misses) {
            let replace = |_, letter| if letter == old { new } else { letter };
            let swap = |at, letter| if letter == new { old } else { replace(at, letter) };
            if self.respell(var, replace)? || self.respell(var, swap)? {
                return ControlFlow::Continue(true);
            }
        }
        ControlFlow::Continue(false)
    }

    fn swap_with_next_if_greater(&mut self, var: VarId, at: usize) -> Progress {
        let mut letters = self.columns[var].letters().to_vec();
        if at + 1 >= letters.len() || letters[at] <= letters[at + 1] {
            return ControlFlow::Continue(false);
        }
        letters.swap(at, at + 1);
        self.respell(var, |at, _| letters[at])
    }

    fn lower_at(&mut self, var: VarId, place: usize, alphabet: &[u8]) -> Progress {
        let Some(&old) = self.columns[var].letters().get(place) else {
            return ControlFlow::Continue(false);
        };
        for new in letters_before(old, alphabet) {
            if self.respell(var, |at, letter| if at == place { new } else { letter })? {
                return ControlFlow::Continue(true);
            }
        }
        ControlFlow::Continue(false)
    }

    /// Tries the strings with each letter passed, with its place, through `change`.
    fn respell(&mut self, var: VarId, change: impl Fn(usize, u8) -> u8) -> Progress {
        let respelt = self.columns[var].map_letters(change);
        if respelt.letters() == self.columns[var].letters() {
            return ControlFlow::Continue(false);
        }
        self.try_column(var, respelt)
    }
}

fn letters_before(letter: u8, alphabet: &[u8]) -> impl Iterator<Item = u8> {
    alphabet.iter().copied().take_while(move |&earlier| earlier < letter)
}
