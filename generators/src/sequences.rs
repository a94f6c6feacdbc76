//! Draws of many values at once. Frozen, like the draws they rest on.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::error::{check_size, ensure};
use crate::{Error, Integer, Random};

impl Random {
    /// Draws `count` independent uniform values from `range`, in O(count).
    ///
    /// # Panics
    /// If a value is wanted and the range is empty.
    pub fn ints<T: Integer>(&mut self, count: usize, range: RangeInclusive<T>) -> Vec<T> {
        (0..count).map(|_| self.int(range.clone())).collect()
    }

    /// Puts `items` in a uniformly random order, in O(items).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// Draws a uniform permutation of `0..n`, in O(n).
    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        let mut values: Vec<usize> = (0..n).collect();
        self.shuffle(&mut values);
        values
    }

    /// Draws `count` different values from `range`: every choice, in every order, is as likely.
    ///
    /// Takes expected O(count) however wide or tight the range is.
    ///
    /// ```
    /// # let mut random = jurykit_generators::Random::new(1);
    /// assert_eq!(random.distinct(3, i64::MIN..=i64::MAX)?.len(), 3);
    /// assert!(random.distinct(6, 1..=5).is_err());
    /// # Ok::<(), jurykit_generators::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the range holds fewer than `count` values.
    pub fn distinct<T: Integer>(
        &mut self,
        count: usize,
        range: RangeInclusive<T>,
    ) -> Result<Vec<T>, Error> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let (low, high) = range.into_inner();
        let wanted = count as u128;
        let last = high.above(low);
        ensure!(
            low <= high && wanted - 1 <= last,
            "cannot draw {count} distinct values from {low} to {high}"
        );
        check_size(count, "distinct values")?;
        // Both branches run the first `count` swaps of a shuffle of the whole range, and give the
        // same values. The second stores only the places that a swap has touched.
        if last / 4 < wanted {
            let mut values: Vec<T> = (0..=last).map(|steps| low.step(steps)).collect();
            for place in 0..count {
                values.swap(place, place + self.up_to(last - place as u128) as usize);
            }
            values.truncate(count);
            return Ok(values);
        }
        let mut moved = HashMap::with_capacity(count);
        let swap = |place| {
            let here = low.step(place);
            let there = low.step(place + self.up_to(last - place));
            let displaced = moved.get(&here).copied().unwrap_or(here);
            moved.insert(there, displaced).unwrap_or(there)
        };
        Ok((0..wanted).map(swap).collect())
    }

    /// Splits `total` into `parts` values within `bounds`, in expected O(parts · log parts).
    ///
    /// Every ordered split is as likely when one of the bounds cannot bind. When both can, a
    /// uniform split is clipped and what was cut off is dealt out at random: every valid split
    /// can still come up, and no position is favoured.
    ///
    /// ```
    /// # let mut random = jurykit_generators::Random::new(1);
    /// let sizes = random.partition(200_000, 50, 2..=10_000)?;
    /// assert_eq!(sizes.iter().sum::<u64>(), 200_000);
    /// # Ok::<(), jurykit_generators::Error>(())
    /// ```
    ///
    /// # Errors
    /// If that many values within the bounds cannot add up to `total`.
    pub fn partition(
        &mut self,
        total: u64,
        parts: usize,
        bounds: RangeInclusive<u64>,
    ) -> Result<Vec<u64>, Error> {
        let (low, high) = bounds.into_inner();
        let [least, most] = [low, high].map(|bound| u128::from(bound) * parts as u128);
        ensure!(
            (least..=most).contains(&total.into()),
            "cannot split {total} into {parts} parts from {low} to {high}"
        );
        check_size(parts, "parts")?;
        if parts == 0 {
            return Ok(Vec::new());
        }
        // Working from the nearer bound leaves at least half of the room free.
        let surplus = u128::from(total) - least;
        let shortfall = most - u128::from(total);
        let mut shares = self.shares(surplus.min(shortfall), parts, high - low)?;
        for share in &mut shares {
            *share = if surplus <= shortfall { low + *share } else { high - *share };
        }
        Ok(shares)
    }

    /// Splits `total` into `parts` values of at most `cap`.
    fn shares(&mut self, total: u128, parts: usize, cap: u64) -> Result<Vec<u64>, Error> {
        // Stars and bars: the gaps between `parts - 1` bars among `total` stars.
        let places = total + (parts as u128 - 1);
        let mut bars = self.distinct(parts - 1, 1..=places)?;
        bars.sort_unstable();
        bars.push(places + 1);
        let mut previous = 0;
        let mut left = total;
        let mut shares = Vec::with_capacity(parts);
        for bar in bars {
            let share = (bar - previous - 1).min(cap.into());
            shares.push(share as u64);
            previous = bar;
            left -= share;
        }
        while left > 0 {
            for part in self.permutation(parts) {
                let extra = self.up_to((cap - shares[part]).into()).min(left);
                shares[part] += extra as u64;
                left -= extra;
            }
        }
        Ok(shares)
    }
}
