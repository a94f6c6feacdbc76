//! Drawing many small values quickly.

use jurykit_generators::Random;

/// Cuts many small uniform values from each random word, by reading it as a fraction in their base.
pub(super) struct Digits {
    base: u64,
    fraction: u64,
    /// The base to the power of the digits taken from this word.
    used: u64,
}

impl Digits {
    /// Leaving 24 bits of each word unread keeps the bias below one part in 16 million.
    const USABLE: u64 = 1 << 40;

    /// `base` is from 1 to 256.
    pub fn new(base: usize) -> Self {
        Self { base: base as u64, fraction: 0, used: Self::USABLE + 1 }
    }

    #[inline(always)]
    pub fn next(&mut self, random: &mut Random) -> u8 {
        self.used *= self.base;
        if self.used > Self::USABLE {
            self.fraction = random.int(0..=u64::MAX);
            self.used = self.base;
        }
        let product = u128::from(self.fraction) * u128::from(self.base);
        self.fraction = product as u64;
        (product >> 64) as u8
    }
}
