//! Drawing one string.

use super::span::{Span, search};
use super::style::{Manner, Shape};
use super::value::Digits;
use super::{Dead, Maker, Step};
use crate::error::Fault;
use crate::expr::Op;
use crate::model::{TOP, VarId};
use crate::pattern::{Class, Pattern, Piece};

impl Maker<'_> {
    /// Leaves the string in `text`.
    pub(super) fn text(&mut self, var: VarId, pattern: &Pattern, text: &mut Vec<u8>) -> Step {
        let draw = &self.plan.draws[var];
        text.clear();
        if let Some(literal) = &draw.literal {
            text.extend(literal.bytes());
            return if self.matches(pattern, text) { Ok(()) } else { Err(Dead::no_value(var)) };
        }
        let length = self.number(var)?;
        let length = self.checked(length)?;
        let field = &self.model.vars[var];
        // A shape acts on a list of strings as a whole, and on the characters of a lone string.
        let lone = field.array.is_none()
            && (field.block == TOP
                || self.plan.courses[self.model.blocks[field.block].turns.id].tests);
        if let Some((column, at)) =
            self.precedent(var).filter(|(column, at)| column.text(*at).len() <= length)
        {
            text.extend(column.text(at));
            let long_enough = self.bounds(var)?.low <= text.len() as i128;
            if draw.guards.is_empty() && long_enough && self.matches(pattern, text) {
                return Ok(());
            }
            text.clear();
        }
        let manner = self.manner(var);
        let spare = length as i128 - self.eval(&field.low)?;
        self.spell(pattern, spare, manner, text)?;
        self.rearrange(pattern, manner, lone, text);
        if pattern.simple {
            (0..draw.tallies.len()).try_for_each(|tally| self.adjust(var, pattern, tally, text))?;
        }
        Ok(())
    }

    fn matches(&mut self, pattern: &Pattern, text: &[u8]) -> bool {
        pattern.matches(text, &mut self.state) == Ok(true)
    }

    /// Appends a string that is `spare` longer than the shortest: exactly so for a simple pattern,
    /// and roughly for another.
    fn spell(
        &mut self,
        pattern: &Pattern,
        mut spare: i128,
        manner: Manner,
        text: &mut Vec<u8>,
    ) -> Step {
        for (place, run) in pattern.runs.iter().enumerate() {
            let least = self.eval(&run.least)?;
            let most = self.eval(&run.most)?;
            if least < 0 || most < least {
                return Err(Dead::fault(Fault::NegativeCount));
            }
            let mut share = spare;
            if !pattern.simple {
                let mut later = 0_i128;
                for run in &pattern.runs[place + 1..] {
                    later = later.saturating_add(
                        self.eval(&run.length(Op::Max).with(Op::Sub, run.length(Op::Min)))?,
                    );
                }
                share = self.random.int(spare.saturating_sub(later).clamp(0, spare)..=spare);
            }
            let start = text.len();
            match &run.piece {
                Piece::Class(class) => {
                    let count = self.checked(least + share.min(most - least))?;
                    self.letters(class, count, manner, text);
                    spare -= count as i128 - least;
                }
                Piece::Either(patterns) => {
                    let shortest = self.eval(&run.piece.length(Op::Min))?;
                    let longest = self.eval(&run.piece.length(Op::Max))?;
                    let goal = least.saturating_mul(shortest).saturating_add(share);
                    let unit = self.random.int(shortest.max(1)..=longest.max(shortest).max(1));
                    let count = self.checked((goal / unit).clamp(least, most))?;
                    for left in (1..=count as i128).rev() {
                        let length = (goal - (text.len() - start) as i128) / left;
                        self.spell_one_of(patterns, length, manner, text)?;
                    }
                    spare = (spare + goal - share - (text.len() - start) as i128).max(0);
                }
            }
        }
        Ok(())
    }

    fn spell_one_of(
        &mut self,
        patterns: &[Pattern],
        length: i128,
        manner: Manner,
        text: &mut Vec<u8>,
    ) -> Step {
        let mut options = Vec::new();
        for pattern in patterns {
            let shortest = self.eval(&pattern.length(Op::Min))?;
            let longest = self.eval(&pattern.length(Op::Max))?;
            options.push((pattern, length.saturating_sub(shortest).max(0), longest));
        }
        // Words of a list are equally welcome, but a long string needs an option that can be long.
        if length > 16 && options.iter().any(|option| option.2 >= length) {
            options.retain(|option| option.2 >= length);
        }
        let (pattern, spare, _) =
            options[self.spread(manner, Span::new(0, options.len() as i128 - 1)) as usize];
        self.spell(pattern, spare, manner, text)
    }

    #[inline]
    fn letters(&mut self, class: &Class, count: usize, manner: Manner, text: &mut Vec<u8>) {
        let last = class.members.len() as i128 - 1;
        match manner.shape {
            Shape::Least
            | Shape::Greatest
            | Shape::Extreme
            | Shape::Small
            | Shape::Skewed
            | Shape::NearBounds => {
                let manner = if manner.shape == Shape::Small {
                    Manner { degree: 1 + manner.degree % 2, ..manner }
                } else {
                    manner
                };
                text.extend(
                    (0..count)
                        .map(|_| class.members[self.spread(manner, Span::new(0, last)) as usize]),
                );
            }
            _ => {
                let mut digits = Digits::new(class.members.len());
                text.extend(
                    (0..count).map(|_| class.members[usize::from(digits.next(&mut self.random))]),
                );
            }
        }
    }

    /// Applies a shape of the whole string, if the result still matches.
    fn rearrange(&mut self, pattern: &Pattern, manner: Manner, lone: bool, text: &mut Vec<u8>) {
        let length = text.len();
        let shaped: Vec<u8> = match manner.shape {
            Shape::Palindrome => (0..length).map(|at| text[at.min(length - 1 - at)]).collect(),
            Shape::Equal if lone => (0..length).map(|_| text[0]).collect(),
            Shape::Few if lone => (0..length)
                .map(|_| *self.random.pick(&text[..length.min(2 + usize::from(manner.degree % 3))]))
                .collect(),
            Shape::Powers => (0..length).map(|at| text[at % usize::from(manner.degree)]).collect(),
            Shape::Sorted | Shape::Reversed if lone => {
                let mut sorted = text.clone();
                sorted.sort_unstable_by_key(|&byte| {
                    if manner.shape == Shape::Sorted { byte } else { !byte }
                });
                sorted
            }
            _ => return,
        };
        if self.matches(pattern, &shaped) {
            *text = shaped;
        }
    }

    /// Replaces characters until the guards accept how many are of a counted class. The classes
    /// counted before keep their numbers.
    fn adjust(&mut self, var: VarId, pattern: &Pattern, tally: usize, text: &mut [u8]) -> Step {
        let classes = &self.plan.draws[var].tallies;
        let class = &*classes[tally];
        let length = text.len() as i128;
        let have = class.tally(text) as i128;
        let nearest = [0, length].map(|end| {
            search(have, end, |span| self.fits(var, Span::point(length), Some((class, span))))
        });
        let goal = nearest
            .into_iter()
            .flatten()
            .min_by_key(|goal| goal.abs_diff(have))
            .ok_or(Dead::no_value(var))?;
        if goal == have {
            return Ok(());
        }
        let usable = |byte: u8| !classes[..tally].iter().any(|earlier| earlier.has(byte));
        let mut stand_ins = Vec::new();
        let mut places = Vec::new();
        let laid_out = pattern.lay_out(text.len(), &mut self.state, |allowed, within| {
            let wanted = |&byte: &u8| usable(byte) && class.has(byte) == (goal > have);
            let options: Vec<u8> = allowed.members.iter().copied().filter(wanted).collect();
            let changeable =
                within.filter(|&at| !options.is_empty() && usable(text[at]) && !wanted(&text[at]));
            places.extend(changeable.map(|at| (at, stand_ins.len())));
            stand_ins.push(options);
            true
        });
        laid_out.map_err(Dead::fault)?;
        self.random.shuffle(&mut places);
        for &(at, run) in places.get(..goal.abs_diff(have) as usize).ok_or(Dead::no_value(var))? {
            text[at] = *self.random.pick(&stand_ins[run]);
        }
        Ok(())
    }
}
