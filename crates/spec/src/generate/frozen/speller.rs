//! Writing a string that matches a pattern, at about a given length.

use jurykit_generators::Random;

use super::dead_end::{DeadEnd, Step, checked_count};
use super::digits::Digits;
use super::spread::VarShape;
use crate::bounds::Span;
use crate::error::Fault;
use crate::model::{Class, End, Expr, Op, Pattern, Piece, Run, Shape};
use crate::values::State;

/// Up to this length, all the options of a group are equally welcome, as in a list of words. A
/// longer string needs an option that can be long.
const LONGEST_WORD: i128 = 16;

/// One option of a group such as `(YES|NO)`.
struct Alternative<'p> {
    pattern: &'p Pattern,
    shortest: i128,
    longest: i128,
}

pub(super) struct Speller<'s, 'a> {
    /// The counts in a pattern are evaluated in this.
    pub state: &'s mut State<'a>,
    pub random: &'s mut Random,
    pub shape: VarShape,
    /// How many values the input has before this string.
    pub input_size: u64,
    pub text: &'s mut Vec<u8>,
}

impl Speller<'_, '_> {
    /// Appends a string that is `extra` longer than the shortest that the pattern matches: exactly
    /// so for a simple pattern, and roughly for another.
    pub fn spell(&mut self, pattern: &Pattern, mut extra: i128) -> Step {
        for (place, run) in pattern.runs.iter().enumerate() {
            let times = Span::new(self.eval(&run.least)?, self.eval(&run.most)?);
            if times.low < 0 || times.high < times.low {
                return Err(DeadEnd::fault(Fault::NegativeCount));
            }
            let own_extra = if pattern.is_simple {
                extra
            } else {
                self.extra_of_one_run(extra, &pattern.runs[place + 1..])?
            };
            match &run.piece {
                Piece::Class(class) => {
                    let taken = own_extra.min(times.high - times.low);
                    let count = checked_count(times.low + taken, self.input_size)?;
                    self.append_letters(class, count);
                    extra -= taken;
                }
                Piece::Either(patterns) => {
                    let taken = self.spell_group(run, patterns, times, own_extra)?;
                    extra = (extra - taken).max(0);
                }
            }
        }
        Ok(())
    }

    /// A random part of the extra length, which leaves no more than the later runs can take.
    fn extra_of_one_run(&mut self, extra: i128, later_runs: &[Run]) -> Step<i128> {
        let mut later_room = 0_i128;
        for run in later_runs {
            let room = run.length(End::High).with(Op::Sub, run.length(End::Low));
            later_room = later_room.saturating_add(self.eval(&room)?);
        }
        let least = extra.saturating_sub(later_room).clamp(0, extra);
        Ok(self.random.int(least..=extra))
    }

    /// Appends a run of a group, aiming to be `extra` longer than its shortest. Gives how much
    /// longer it came out.
    fn spell_group(
        &mut self,
        run: &Run,
        patterns: &[Pattern],
        times: Span,
        extra: i128,
    ) -> Step<i128> {
        let shortest_turn = self.eval(&run.piece.length(End::Low))?;
        let longest_turn = self.eval(&run.piece.length(End::High))?;
        let goal = times.low.saturating_mul(shortest_turn).saturating_add(extra);
        // Few long turns are as welcome as many short ones.
        let typical_turn =
            self.random.int(shortest_turn.max(1)..=longest_turn.max(shortest_turn).max(1));
        let turns = checked_count(times.nearest_to(goal / typical_turn), self.input_size)?;

        let start = self.text.len();
        let missing = |text: &[u8]| goal - (text.len() - start) as i128;
        for turns_left in (1..=turns as i128).rev() {
            self.spell_one_of(patterns, missing(self.text) / turns_left)?;
        }
        Ok(extra - missing(self.text))
    }

    fn spell_one_of(&mut self, patterns: &[Pattern], length: i128) -> Step {
        let mut options = Vec::new();
        for pattern in patterns {
            let shortest = self.eval(&pattern.length(End::Low))?;
            let longest = self.eval(&pattern.length(End::High))?;
            options.push(Alternative { pattern, shortest, longest });
        }
        let is_long_enough = |option: &Alternative| option.longest >= length;
        if length > LONGEST_WORD && options.iter().any(is_long_enough) {
            options.retain(is_long_enough);
        }
        let places = Span::new(0, options.len() as i128 - 1);
        let chosen = &options[self.shape.draw(self.random, places) as usize];
        self.spell(chosen.pattern, length.saturating_sub(chosen.shortest).max(0))
    }

    #[inline]
    fn append_letters(&mut self, class: &Class, count: usize) {
        let letters = &class.members;
        let random = &mut *self.random;
        if let Some(shape) = shape_of_each_letter(self.shape) {
            let places = Span::new(0, letters.len() as i128 - 1);
            self.text.extend((0..count).map(|_| letters[shape.draw(random, places) as usize]));
        } else {
            let mut digits = Digits::new(letters.len());
            self.text.extend((0..count).map(|_| letters[usize::from(digits.next(random))]));
        }
    }

    fn eval(&mut self, expr: &Expr) -> Step<i128> {
        self.state.eval(expr).map_err(DeadEnd::fault)
    }
}

/// The shape by which each character is picked from its class, unless all are equally likely.
fn shape_of_each_letter(shape: VarShape) -> Option<VarShape> {
    match shape.shape {
        // A small alphabet is the first two or three letters.
        Shape::Small => Some(VarShape { degree: 1 + shape.degree % 2, ..shape }),
        Shape::Extreme => Some(shape),
        Shape::Free(free) if free.acts_on_letters() => Some(shape),
        _ => None,
    }
}
