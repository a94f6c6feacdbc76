//! Drawing one string.

use super::dead_end::{DeadEnd, Step};
use super::digits::Digits;
use super::generator::Generator;
use super::spread::VarShape;
use crate::bounds::{Probe, Span, first_fit};
use crate::class::Class;
use crate::direction::End;
use crate::error::Fault;
use crate::ids::{TOP, VarId};
use crate::op::Op;
use crate::pattern::{Pattern, Piece, Run};
use crate::shape::Shape;

/// Up to this length, all the options of a group are equally welcome, as in a list of words. A
/// longer string needs an option that can be long.
const LONGEST_WORD: i128 = 16;

/// One option of a group such as `(YES|NO)`.
struct Alternative<'p> {
    pattern: &'p Pattern,
    shortest: i128,
    longest: i128,
}

/// A character that may be replaced, to change how many are of a counted class.
struct Replaceable {
    at: usize,
    /// The run of the pattern that it is in.
    run: usize,
}

impl Generator<'_> {
    /// Leaves the string in `text`.
    pub(super) fn text(&mut self, var: VarId, pattern: &Pattern, text: &mut Vec<u8>) -> Step {
        let draw = &self.plan.draws[var];
        text.clear();
        if let Some(literal) = &draw.literal {
            text.extend(literal.bytes());
            return if self.matches(pattern, text) { Ok(()) } else { Err(DeadEnd::no_value(var)) };
        }
        let length = self.number(var)?;
        let length = self.checked_count(length)?;
        if self.repeat_earlier_text(var, pattern, length, text)? {
            return Ok(());
        }
        let shape = self.current_shape(var);
        let extra_length = length as i128 - self.eval(&self.model.vars[var].low)?;
        self.spell(pattern, extra_length, shape, text)?;
        if let Some(shaped) = self.reshaped(var, text)
            && self.matches(pattern, &shaped)
        {
            *text = shaped;
        }
        if pattern.is_simple {
            for class_number in 0..draw.counted_classes.len() {
                self.meet_tally(var, pattern, class_number, text)?;
            }
        }
        Ok(())
    }

    fn matches(&mut self, pattern: &Pattern, text: &[u8]) -> bool {
        pattern.matches(text, &mut self.state) == Ok(true)
    }

    /// Copies an earlier string if the shape calls for one and it is valid here. Says if it did.
    fn repeat_earlier_text(
        &mut self,
        var: VarId,
        pattern: &Pattern,
        most_length: usize,
        text: &mut Vec<u8>,
    ) -> Step<bool> {
        match self.value_to_repeat(var) {
            Some((column, at)) if column.text(at).len() <= most_length => {
                text.extend(column.text(at));
            }
            _ => return Ok(false),
        }
        let is_long_enough = self.bounds(var)?.low <= text.len() as i128;
        let has_guards = !self.plan.draws[var].guards.is_empty();
        if is_long_enough && !has_guards && self.matches(pattern, text) {
            return Ok(true);
        }
        text.clear();
        Ok(false)
    }

    /// Appends a string that is `extra` longer than the shortest that the pattern matches: exactly
    /// so for a simple pattern, and roughly for another.
    fn spell(
        &mut self,
        pattern: &Pattern,
        mut extra: i128,
        shape: VarShape,
        text: &mut Vec<u8>,
    ) -> Step {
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
                    let count = self.checked_count(times.low + taken)?;
                    self.append_letters(class, count, shape, text);
                    extra -= taken;
                }
                Piece::Either(patterns) => {
                    let taken = self.spell_group(run, patterns, times, own_extra, shape, text)?;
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
        shape: VarShape,
        text: &mut Vec<u8>,
    ) -> Step<i128> {
        let shortest_turn = self.eval(&run.piece.length(End::Low))?;
        let longest_turn = self.eval(&run.piece.length(End::High))?;
        let goal = times.low.saturating_mul(shortest_turn).saturating_add(extra);
        // Few long turns are as welcome as many short ones.
        let typical_turn =
            self.random.int(shortest_turn.max(1)..=longest_turn.max(shortest_turn).max(1));
        let turns = self.checked_count(times.nearest_to(goal / typical_turn))?;

        let start = text.len();
        let missing = |text: &[u8]| goal - (text.len() - start) as i128;
        for turns_left in (1..=turns as i128).rev() {
            self.spell_one_of(patterns, missing(text) / turns_left, shape, text)?;
        }
        Ok(extra - missing(text))
    }

    fn spell_one_of(
        &mut self,
        patterns: &[Pattern],
        length: i128,
        shape: VarShape,
        text: &mut Vec<u8>,
    ) -> Step {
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
        let chosen = &options[shape.draw(&mut self.random, places) as usize];
        self.spell(chosen.pattern, length.saturating_sub(chosen.shortest).max(0), shape, text)
    }

    #[inline]
    fn append_letters(&mut self, class: &Class, count: usize, shape: VarShape, text: &mut Vec<u8>) {
        let letters = &class.members;
        let random = &mut self.random;
        if let Some(shape) = shape_of_each_letter(shape) {
            let places = Span::new(0, letters.len() as i128 - 1);
            text.extend((0..count).map(|_| letters[shape.draw(random, places) as usize]));
        } else {
            let mut digits = Digits::new(letters.len());
            text.extend((0..count).map(|_| letters[usize::from(digits.next(random))]));
        }
    }

    /// The string in a shape of the whole, if its variable has one. It may no longer match.
    fn reshaped(&mut self, var: VarId, text: &[u8]) -> Option<Vec<u8>> {
        let shape = self.current_shape(var);
        let length = text.len();
        let places = 0..length;
        match shape.shape {
            Shape::Palindrome => Some(places.map(|at| text[at.min(length - 1 - at)]).collect()),
            // The power of a string is that string repeated.
            Shape::Powers => Some(places.map(|at| text[at % usize::from(shape.degree)]).collect()),
            // In a list of strings, the other shapes act on the list.
            _ if !self.is_lone_string(var) => None,
            Shape::Equal => Some(places.map(|_| text[0]).collect()),
            Shape::Few => {
                let letters = &text[..length.min(shape.few())];
                Some(places.map(|_| *self.random.pick(letters)).collect())
            }
            other => {
                let order = other.order()?;
                let mut sorted = text.to_vec();
                order.sort(&mut sorted);
                Some(sorted)
            }
        }
    }

    /// Whether a string comes once in its test case.
    fn is_lone_string(&self, var: VarId) -> bool {
        let field = &self.model.vars[var];
        let turns = &self.model.blocks[field.block].turns;
        field.array.is_none()
            && (field.block == TOP || self.plan.sequences[turns.id].has_test_cases)
    }

    /// Replaces as few characters as it can, so that the guards accept how many are of one counted
    /// class. The classes counted before it keep their numbers.
    fn meet_tally(
        &mut self,
        var: VarId,
        pattern: &Pattern,
        class_number: usize,
        text: &mut [u8],
    ) -> Step {
        let classes = &self.plan.draws[var].counted_classes;
        let class = &*classes[class_number];
        let have = class.tally(text) as i128;
        let goal = self.nearest_tally(var, class, have, text.len() as i128)?;
        if goal == have {
            return Ok(());
        }

        let needs_more = goal > have;
        let is_settled = |byte: u8| classes[..class_number].iter().any(|other| other.has(byte));
        let helps = |byte: u8| !is_settled(byte) && class.has(byte) == needs_more;
        let mut replacements_by_run: Vec<Vec<u8>> = Vec::new();
        let mut replaceable = Vec::new();
        let laid_out = pattern.lay_out(text.len(), &mut self.state, |allowed, places| {
            let run = replacements_by_run.len();
            let replacements: Vec<u8> =
                allowed.members.iter().copied().filter(|&byte| helps(byte)).collect();
            if !replacements.is_empty() {
                let places = places.filter(|&at| !is_settled(text[at]) && !helps(text[at]));
                replaceable.extend(places.map(|at| Replaceable { at, run }));
            }
            replacements_by_run.push(replacements);
            true
        });
        laid_out.map_err(DeadEnd::fault)?;

        self.random.shuffle(&mut replaceable);
        let changes = goal.abs_diff(have) as usize;
        for &Replaceable { at, run } in replaceable.get(..changes).ok_or(DeadEnd::no_value(var))? {
            text[at] = *self.random.pick(&replacements_by_run[run]);
        }
        Ok(())
    }

    /// Of the numbers of characters in a class that the guards accept, the nearest to `have`.
    fn nearest_tally(&mut self, var: VarId, class: &Class, have: i128, length: i128) -> Step<i128> {
        let probe = |count| Probe { var, values: Span::point(length), tally: Some((class, count)) };
        let fewer = first_fit(have, 0, |count| self.may_fit(probe(count)));
        let more = first_fit(have, length, |count| self.may_fit(probe(count)));
        let nearest = fewer.into_iter().chain(more).min_by_key(|count| count.abs_diff(have));
        nearest.ok_or(DeadEnd::no_value(var))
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
