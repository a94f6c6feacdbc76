//! The courses that a whole list can follow: ramps, periods, self-similar words, known killers.

use jurykit_generators::{
    Error, Pivot, Random, anti_python_dict, anti_quicksort, anti_unordered_map, fibonacci_word,
};

use super::variant::VariantChoices;
use crate::bounds::Span;
use crate::model::{ListShape, Variant};

/// What `joined` and `woven` are made of.
const PARTS: [ListShape; 7] = [
    ListShape::Ramp,
    ListShape::Ramp,
    ListShape::Ramp,
    ListShape::Organ,
    ListShape::Saw,
    ListShape::Periodic,
    ListShape::Lopsided,
];

/// `count` values within `bounds`, which must not be empty.
pub(super) fn draw_list(
    shape: ListShape,
    variant: Variant,
    count: usize,
    bounds: Span,
    random: &mut Random,
) -> Vec<i128> {
    if count == 0 {
        return Vec::new();
    }
    let mut builder = ListBuilder { choices: VariantChoices::of(variant), count, bounds, random };
    let mut values = builder.values(shape);
    // One odd value is what keeps a search from ending early, or a word from matching.
    let flaw = [None, None, None, None, Some(count - 1), Some(count - 1), Some(0), Some(count / 2)];
    if let Some(place) = builder.choices.pick(&flaw) {
        values[place] = if values[place] == bounds.high { bounds.low } else { bounds.high };
    }
    values
}

/// The same for the letters of an alphabet, in its order.
pub(super) fn letters_in_shape(
    alphabet: &[u8],
    shape: ListShape,
    variant: Variant,
    count: usize,
    random: &mut Random,
) -> Vec<u8> {
    let ranks = draw_list(shape, variant, count, Span::new(0, alphabet.len() as i128 - 1), random);
    ranks.into_iter().map(|rank| alphabet[rank as usize]).collect()
}

struct ListBuilder<'a> {
    choices: VariantChoices,
    count: usize,
    bounds: Span,
    random: &'a mut Random,
}

impl ListBuilder<'_> {
    fn values(&mut self, shape: ListShape) -> Vec<i128> {
        let count = self.count;
        match shape {
            ListShape::Ramp => self.levels(count, |place| place),
            ListShape::Organ => self.levels(count.div_ceil(2), |at| at.min(count - 1 - at)),
            ListShape::Saw => {
                let period = self.choices.length_within(count);
                self.levels(period, |place| place % period)
            }
            ListShape::Zigzag => self.levels(count, |place| match place % 2 {
                0 => place / 2,
                _ => count - 1 - place / 2,
            }),
            ListShape::AntiSort => {
                let pivot = self.choices.pick(&[Pivot::Middle, Pivot::MedianOfThree]);
                let ranks = anti_quicksort(count, pivot);
                ranks.into_iter().map(|rank| level(self.bounds, rank, count)).collect()
            }
            ListShape::Runs => self.runs(),
            ListShape::Periodic => self.periodic(),
            ListShape::Lopsided => self.lopsided(),
            ListShape::Balanced => self.balanced(),
            ListShape::Fibonacci => {
                let word = fibonacci_word(count, ['a', 'b']).into_bytes();
                self.word(|place| usize::from(word[place] - b'a'))
            }
            ListShape::ThueMorse => {
                // Hashes confuse a word with its opposite, so a list of words should have both.
                let first = self.random.int(0..=1);
                self.word(|place| (first + place.count_ones() as usize) % 2)
            }
            ListShape::Ruler => self.word(|place| place.trailing_ones() as usize),
            ListShape::Joined => self.parts().concat(),
            ListShape::Woven => {
                let parts = self.parts();
                (0..count).map(|place| parts[place % parts.len()][place / parts.len()]).collect()
            }
            ListShape::AntiMap => {
                // Keys that share a bucket still do when all are moved alike.
                let shift = self.bounds.low.max(1) - 1;
                self.keys(anti_unordered_map, shift)
            }
            ListShape::AntiDict => self.keys(anti_python_dict, 0),
        }
    }

    /// The part of the bounds that the values keep to.
    fn window(&mut self) -> Span {
        let Span { low, high } = self.bounds;
        let count = self.count as i128;
        let lowest = |values: i128| self.bounds.around(low, values - 1);
        let highest = |values: i128| self.bounds.around(high, values - 1);
        self.choices.pick(&[
            self.bounds,
            self.bounds,
            self.bounds,
            lowest(count),
            lowest(count),
            lowest(count.isqrt()),
            lowest(2),
            lowest(1),
            highest(count),
            highest(1),
        ])
    }

    /// Spreads the levels below `levels` evenly over a window, perhaps upside down.
    fn levels(&mut self, levels: usize, level_at: impl Fn(usize) -> usize) -> Vec<i128> {
        let window = self.window();
        let is_upside_down = self.choices.pick(&[false, true]);
        let value_at = |place| match is_upside_down {
            false => level(window, level_at(place), levels),
            true => level(window, levels - 1 - level_at(place), levels),
        };
        (0..self.count).map(value_at).collect()
    }

    /// The letters are the first values of the bounds.
    fn word(&self, letter_at: impl Fn(usize) -> usize) -> Vec<i128> {
        let value = |letter: usize| self.bounds.nearest_to(self.bounds.low + letter as i128);
        (0..self.count).map(letter_at).map(value).collect()
    }

    fn runs(&mut self) -> Vec<i128> {
        let window = self.window();
        let typical = self.choices.length_within(self.count);
        let mut values = Vec::new();
        while values.len() < self.count {
            let end = self.count.min(values.len() + self.random.int(1..=2 * typical));
            values.resize(end, self.random.int(window.values()));
        }
        values
    }

    fn periodic(&mut self) -> Vec<i128> {
        let window = self.window();
        let period = self.choices.length_within(self.count);
        let stretch = self.random.ints(period, window.values());
        stretch.into_iter().cycle().take(self.count).collect()
    }

    fn lopsided(&mut self) -> Vec<i128> {
        let Span { low, high } = self.bounds;
        let second = self.bounds.nearest_to(low + 1);
        let third = self.bounds.nearest_to(low + 2);
        let usual = self.choices.pick(&[low, low, high, high, second, third]);
        let exceptions = self.choices.pick(&[1, 1, 0]);
        let among = 1 + self.choices.length_within(self.count) as u64;
        let value = |_| match self.random.chance(exceptions, among) {
            true => self.random.int(low..=high),
            false => usual,
        };
        (0..self.count).map(value).collect()
    }

    fn balanced(&mut self) -> Vec<i128> {
        let Span { low, high } = self.bounds;
        let [open, close] = self.choices.pick(&[[low, high], [high, low]]);
        let opening_tenths = self.choices.pick(&[5, 5, 2, 7, 10]);
        let mut depth = 0;
        let bracket = |left: usize| {
            let opens = depth == 0 || (depth < left && self.random.chance(opening_tenths, 10));
            depth = if opens { depth + 1 } else { depth - 1 };
            if opens { open } else { close }
        };
        (0..self.count).rev().map(bracket).collect()
    }

    /// Two or three lists that have `count` values together. The earlier ones are no shorter.
    fn parts(&mut self) -> Vec<Vec<i128>> {
        let parts = self.choices.pick(&[2, 2, 3]).min(self.count);
        let part = |index: usize| {
            let mut choices = self.choices.of_part();
            let shape = choices.pick(&PARTS);
            let count = (self.count - index).div_ceil(parts);
            ListBuilder { choices, count, bounds: self.bounds, random: self.random }.values(shape)
        };
        (0..parts).map(part).collect()
    }

    /// Bounds that have no room for the keys get a ramp.
    fn keys(&mut self, make: fn(usize, u64) -> Result<Vec<u64>, Error>, shift: i128) -> Vec<i128> {
        let greatest = (self.bounds.high - shift).clamp(0, i64::MAX.into()) as u64;
        let keys = make(self.count, greatest).unwrap_or_default();
        let keys: Vec<_> = keys.into_iter().map(|key| i128::from(key) + shift).collect();
        let do_fit = !keys.is_empty() && keys.iter().all(|&key| key >= self.bounds.low);
        if do_fit { keys } else { self.values(ListShape::Ramp) }
    }
}

/// The value at `rank` among `levels` that are spread over a span. Each value of a narrow span gets
/// as many ranks, and the ranks of a wide one reach both of its ends.
fn level(span: Span, rank: usize, levels: usize) -> i128 {
    let width = span.high.saturating_sub(span.low);
    let rank = rank as i128;
    let levels = levels as i128;
    if width < levels {
        return span.low + rank * (width + 1) / levels;
    }
    let steps = (levels - 1).max(1);
    span.low + width / steps * rank + width % steps * rank / steps
}
