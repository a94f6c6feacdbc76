//! Learning which inputs are beyond a brute force.
//!
//! One may be slow in the input's length or in its values, so an input is measured in both: its
//! bytes, and the digits of its longest number.

use std::time::{Duration, Instant};

/// A run is costly if it takes this much longer than the fastest did.
const COSTLY: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
struct Bulk {
    bytes: usize,
    digits: usize,
}

impl Bulk {
    fn of(input: &[u8]) -> Bulk {
        let digits = input.split(|byte| !byte.is_ascii_digit()).map(<[u8]>::len).max().unwrap_or(0);
        Bulk { bytes: input.len(), digits }
    }

    fn reaches(self, other: &Bulk) -> bool {
        self.bytes >= other.bytes && self.digits >= other.digits
    }
}

pub(super) struct Brute {
    start: Instant,
    fastest: Duration,
    /// Inputs that it did not answer, and ones that it is expected to be slow on.
    hopeless: Vec<Bulk>,
    costly: Vec<Bulk>,
    /// The time that slow runs have taken.
    pub lost: Duration,
}

impl Brute {
    pub fn new() -> Brute {
        Brute {
            start: Instant::now(),
            fastest: Duration::MAX,
            hopeless: Vec::new(),
            costly: Vec::new(),
            lost: Duration::ZERO,
        }
    }

    pub fn record(&mut self, input: &[u8], time: Duration, answered: bool) {
        if !answered {
            let bulk = Bulk::of(input);
            self.hopeless.push(bulk);
            self.costly.push(Bulk { bytes: bulk.bytes / 2, digits: bulk.digits / 2 });
            self.lost += time;
        } else if time.saturating_sub(self.fastest) > COSTLY {
            self.costly.push(Bulk::of(input));
            self.lost += time;
        } else {
            self.fastest = self.fastest.min(time);
        }
    }

    /// Whether to ask it. If `thrifty`, slow runs get no more than half of one core's time.
    pub fn is_worth_asking(&self, input: &[u8], thrifty: bool) -> bool {
        if self.costly.is_empty() {
            return true;
        }
        let (bulk, overspent) = (Bulk::of(input), thrifty && self.lost > self.start.elapsed() / 2);
        !(if overspent { &self.costly } else { &self.hopeless })
            .iter()
            .any(|slow| bulk.reaches(slow))
    }
}

#[test]
fn a_huge_value_does_not_rule_out_a_longer_input_of_small_ones() {
    let mut brute = Brute::new();
    brute.record(b"1\n1000000000\n", Duration::from_secs(300), false);
    assert!(brute.is_worth_asking(b"9\n1 2 3 4 5 6 7 8 9\n", true));
    assert!(!brute.is_worth_asking(b"2\n1000000000 1\n", false));
    assert!(
        brute.is_worth_asking(b"1\n99999999\n", false)
            && !brute.is_worth_asking(b"1\n99999999\n", true)
    );
}
