//! Drawing one string.

use super::dead_end::{DeadEnd, Step};
use super::generator::Generator;
use super::list_shapes::letters_in_shape;
use super::speller::Speller;
use super::weights::weighted_text;
use crate::bounds::{Probe, Span, first_fit};
use crate::model::{Class, ListShape, Pattern, Shape, TOP, VarId, Variant};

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
        let mut speller = Speller {
            state: &mut self.state,
            random: &mut self.random,
            shape,
            input_size: self.size,
            text,
        };
        speller.spell(pattern, extra_length)?;
        if let Some(shaped) = self.reshaped(var, pattern, text)
            && self.matches(pattern, &shaped)
        {
            *text = shaped;
        }
        self.apply_weights(var, pattern, text)?;
        if pattern.is_simple {
            for class_number in 0..draw.counted_classes.len() {
                self.meet_tally(var, pattern, class_number, text)?;
            }
        }
        Ok(())
    }

    fn apply_weights(&mut self, var: VarId, pattern: &Pattern, text: &mut Vec<u8>) -> Step {
        let weights = &self.plan.draws[var].weights;
        if weights.is_empty() || self.retry.ignores_shapes {
            return Ok(());
        }
        // The retry then gets any word, which makes this one a little too common.
        let weighted = weighted_text(weights, &pattern.alphabet(), text, &mut self.random);
        let weighted = weighted.ok_or(DeadEnd::no_value(var))?;
        if self.matches(pattern, &weighted) {
            *text = weighted;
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
        length: usize,
        text: &mut Vec<u8>,
    ) -> Step<bool> {
        let has_any_length = self.current_shape(var).shape == Shape::Reused;
        let most_length = if has_any_length { self.bounds(var)?.high } else { length as i128 };
        match self.value_to_repeat(var) {
            Some((column, at)) if column.get(at) <= most_length => {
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

    /// The string in a shape of the whole, if its variable has one. It may no longer match.
    fn reshaped(&mut self, var: VarId, pattern: &Pattern, text: &[u8]) -> Option<Vec<u8>> {
        let shape = self.current_shape(var);
        let length = text.len();
        let places = 0..length;
        match shape.shape {
            Shape::Palindrome => Some(places.map(|at| text[at.min(length - 1 - at)]).collect()),
            // The power of a string is that string repeated.
            Shape::Powers => Some(places.map(|at| text[at % usize::from(shape.degree)]).collect()),
            Shape::List(..) if pattern.is_one_letter() => self.predrawn_text(var, length),
            Shape::List(shape, variant) => self.text_in_shape(pattern, shape, variant, length),
            Shape::Maze(_) => self.predrawn_text(var, length),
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

    /// The next of some strings of one length, whose letters have been drawn ahead.
    fn predrawn_text(&self, var: VarId, length: usize) -> Option<Vec<u8>> {
        let letters = &self.vars[var].predrawn;
        let start = self.state.cells[var].end.checked_sub(letters.from)? * length;
        let letters = letters.values.get(start..start + length)?;
        letters.iter().map(|&letter| Some(letter? as u8)).collect()
    }

    /// Each run of a simple pattern follows the shape through its own class.
    fn text_in_shape(
        &mut self,
        pattern: &Pattern,
        shape: ListShape,
        variant: Variant,
        length: usize,
    ) -> Option<Vec<u8>> {
        let random = &mut self.random;
        if !pattern.is_simple {
            return Some(letters_in_shape(&pattern.alphabet(), shape, variant, length, random));
        }
        let mut text = Vec::new();
        let laid_out = pattern.lay_out(length, &mut self.state, |class, places| {
            text.extend(letters_in_shape(&class.members, shape, variant, places.len(), random));
            true
        });
        laid_out.ok().and(Some(text))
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
