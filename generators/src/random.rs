//! The seeded stream, and draws of single values.
//!
//! Everything here is frozen: any change alters the test behind every published seed.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use rand::{Rng, SeedableRng, TryRng};
use rand_chacha::ChaCha8Rng;

use crate::Integer;

/// A seeded source of random values, the same on every machine and in every release.
///
/// ```
/// use jurykit_generators::Random;
///
/// let mut random = Random::new(7);
/// let die = random.int(1..=6);
/// assert_eq!(die, Random::new(7).int(1..=6));
/// ```
///
/// It also implements [`rand::Rng`], so any distribution of that family can draw from it. Values
/// drawn that way are only as stable as the crate that draws them.
#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// The stream of `seed`. Neighbouring seeds give unrelated streams.
    pub fn new(seed: u64) -> Self {
        Self::keyed(seed, 0)
    }

    /// The stream of `seed` for one `name`, so that two generators given one seed are unrelated.
    pub fn named(name: &str, seed: u64) -> Self {
        // FNV-1a, as std's hashers may change between releases.
        let hash = name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        Self::keyed(seed, hash)
    }

    fn keyed(seed: u64, name: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&name.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Draws uniformly from `0..bound`, in expected O(1).
    ///
    /// # Panics
    /// If `bound` is zero.
    #[inline]
    #[track_caller]
    pub fn below(&mut self, bound: u64) -> u64 {
        assert!(bound > 0, "cannot draw from an empty range");
        match u32::try_from(bound) {
            Ok(bound) => self.below_u32(bound).into(),
            Err(_) => self.masked((bound - 1).into()) as u64,
        }
    }

    /// Draws uniformly from `range`, in expected O(1). The range may span its whole type.
    ///
    /// # Panics
    /// If the range is empty.
    #[inline]
    #[track_caller]
    pub fn int<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
        let (low, high) = range.into_inner();
        assert!(low <= high, "cannot draw from the empty range {low}..={high}");
        low.step(self.up_to(high.above(low)))
    }

    /// Draws from `range` with a lean towards one end, in O(1 + |lean|).
    ///
    /// The result is the largest of `lean + 1` uniform draws or, for a negative `lean`, the
    /// smallest of `1 - lean`. A lean of 0 is uniform; one of 3 lands on average four fifths of
    /// the way up.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn weighted<T: Integer>(&mut self, range: RangeInclusive<T>, lean: i32) -> T {
        let mut best = self.int(range.clone());
        for _ in 0..lean.unsigned_abs() {
            let next = self.int(range.clone());
            best = if lean > 0 { best.max(next) } else { best.min(next) };
        }
        best
    }

    /// Draws from `range` so that every order of magnitude is as likely, in expected O(1).
    ///
    /// The distance from the low end gets a uniform number of bits, then a uniform value among
    /// those with that many.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn log_uniform<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
        let (low, high) = range.into_inner();
        assert!(low <= high, "cannot draw from the empty range {low}..={high}");
        let widest = high.above(low);
        match self.int(0..=u128::BITS - widest.leading_zeros()) {
            0 => low,
            bits => {
                let least = 1 << (bits - 1);
                low.step(self.int(least..=widest.min(least + (least - 1))))
            }
        }
    }

    /// Draws uniformly from the 2^53 evenly spaced reals in `0.0..1.0`, in O(1).
    pub fn real(&mut self) -> f64 {
        (self.two_words() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Is true `times` out of `total`, exactly, in expected O(1).
    ///
    /// # Panics
    /// If `total` is zero.
    #[inline]
    #[track_caller]
    pub fn chance(&mut self, times: u64, total: u64) -> bool {
        self.below(total) < times
    }

    /// Picks one of `items` uniformly, in expected O(1).
    ///
    /// # Panics
    /// If there are none.
    #[inline]
    #[track_caller]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.index(items.len())]
    }

    /// Picks one of `items` in proportion to the weight beside it, in O(items).
    ///
    /// # Panics
    /// If no item has a positive weight.
    #[track_caller]
    pub fn pick_weighted<'a, T>(&mut self, items: &'a [(T, u32)]) -> &'a T {
        let mut left = self.below(items.iter().map(|item| u64::from(item.1)).sum());
        for (item, weight) in items {
            match left.checked_sub(u64::from(*weight)) {
                Some(rest) => left = rest,
                None => return item,
            }
        }
        unreachable!("the draw is below the sum of the weights")
    }

    #[inline]
    #[track_caller]
    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    /// Uniform in `0..=last`; takes the same words as `below(last + 1)`.
    #[inline]
    pub(crate) fn up_to(&mut self, last: u128) -> u128 {
        if last < u32::MAX.into() {
            self.below_u32(last as u32 + 1).into()
        } else {
            self.masked(last)
        }
    }

    /// Lemire, "Fast Random Integer Generation in an Interval" (2019): one word, rarely a division.
    #[inline]
    fn below_u32(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let fraction = product as u32;
            // The 2^32 mod bound smallest fractions would favour some results.
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// Uniform in `0..=last`, for a positive `last`: draws as many bits as it has until they fit.
    #[inline]
    fn masked(&mut self, last: u128) -> u128 {
        let mask = u128::MAX >> last.leading_zeros();
        loop {
            let mut bits = u128::from(self.two_words());
            if last > u64::MAX.into() {
                bits |= u128::from(self.two_words()) << 64;
            }
            if bits & mask <= last {
                return bits & mask;
            }
        }
    }

    /// Joined here, so that all we take from `rand_chacha` is the cipher's own 32-bit words.
    #[inline]
    fn two_words(&mut self) -> u64 {
        let low = u64::from(self.0.next_u32());
        low | u64::from(self.0.next_u32()) << 32
    }
}

impl TryRng for Random {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.0.next_u32())
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.two_words())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}
