use std::ops::RangeInclusive;

use crate::error::ensure;
use crate::{Error, Random};

/// As Miller–Rabin bases, these decide every `u64` (Sorenson and Webster, 2017).
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// Whether `n` is prime. Exact for every `u64`, in O(log n) multiplications.
///
/// ```
/// assert!(jurykit_generators::is_prime(998_244_353));
/// ```
pub fn is_prime(n: u64) -> bool {
    if n < 2 {
        return false;
    }
    if let Some(&factor) = SMALL_PRIMES.iter().find(|&&prime| n.is_multiple_of(prime)) {
        return n == factor;
    }
    if n <= u32::MAX.into() {
        // Three bases are enough here (Jaeschke, 1993), and products fit a word.
        [2, 7, 61].iter().all(|&base| base == n || passes(n, base, |a, b| a * b % n))
    } else {
        let multiply = |a, b| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
        SMALL_PRIMES.iter().all(|&base| passes(n, base, multiply))
    }
}

/// One round of the Miller–Rabin test of an odd `n`; `multiply` works modulo `n`.
fn passes(n: u64, base: u64, multiply: impl Fn(u64, u64) -> u64) -> bool {
    let twos = (n - 1).trailing_zeros();
    let mut power = 1;
    let mut square = base % n;
    let mut exponent = (n - 1) >> twos;
    while exponent > 0 {
        if exponent & 1 == 1 {
            power = multiply(power, square);
        }
        square = multiply(square, square);
        exponent >>= 1;
    }
    let squares = std::iter::successors(Some(power), |&x| Some(multiply(x, x)));
    power == 1 || squares.take(twos as usize).any(|x| x == n - 1)
}

/// The smallest prime that is at least `n`, if a `u64` holds one. Tests about ln n numbers.
pub fn next_prime(n: u64) -> Option<u64> {
    (n..=u64::MAX).find(|&candidate| is_prime(candidate))
}

/// The largest prime that is at most `n`, if there is one. Tests about ln n numbers.
pub fn previous_prime(n: u64) -> Option<u64> {
    (2..=n).rev().find(|&candidate| is_prime(candidate))
}

impl Random {
    /// Draws uniformly from the primes in `range`. Tests about ln(end) numbers.
    ///
    /// # Errors
    /// If the range holds no prime.
    pub fn prime(&mut self, range: RangeInclusive<u64>) -> Result<u64, Error> {
        let (low, high) = range.into_inner();
        // No two neighbouring primes below 2^64 lie more than 1550 apart.
        ensure!(
            high.saturating_sub(low) > 1550 || (low..=high).any(is_prime),
            "there is no prime from {low} to {high}"
        );
        loop {
            let candidate = self.int(low..=high);
            if is_prime(candidate) {
                return Ok(candidate);
            }
        }
    }
}
