//! Learning which inputs are beyond a brute force.
//!
//! One may be slow in the input's length or in its values, so an input is measured in both: its
//! bytes, and the digits of its longest number.

use std::time::{Duration, Instant};

/// A run is costly if it takes this much longer than the fastest did.
const COSTLY: Duration = Duration::from_millis(100);

/// How much time may go to a brute force's slow runs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SlowRuns {
    /// Half of one core's time.
    Limited,
    /// Any, so that what is asked depends less on the clock.
    Unlimited,
}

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

pub(crate) struct Brute {
    start: Instant,
    fastest: Duration,
    /// Inputs that it did not answer.
    hopeless: Vec<Bulk>,
    /// Inputs that it is expected to be slow on.
    costly: Vec<Bulk>,
    /// The time that slow runs have taken.
    pub time_lost: Duration,
}

impl Brute {
    pub fn new() -> Brute {
        Brute {
            start: Instant::now(),
            fastest: Duration::MAX,
            hopeless: Vec::new(),
            costly: Vec::new(),
            time_lost: Duration::ZERO,
        }
    }

    pub fn answered(&mut self, input: &[u8], time: Duration) {
        if time.saturating_sub(self.fastest) > COSTLY {
            self.costly.push(Bulk::of(input));
            self.time_lost += time;
        } else {
            self.fastest = self.fastest.min(time);
        }
    }

    pub fn gave_up(&mut self, input: &[u8], time: Duration) {
        let bulk = Bulk::of(input);
        self.hopeless.push(bulk);
        self.costly.push(Bulk { bytes: bulk.bytes / 2, digits: bulk.digits / 2 });
        self.time_lost += time;
    }

    pub fn is_worth_asking(&self, input: &[u8], slow_runs: SlowRuns) -> bool {
        // This spares a pass over the input in the usual case.
        if self.costly.is_empty() {
            return true;
        }
        let is_overspent =
            slow_runs == SlowRuns::Limited && self.time_lost > self.start.elapsed() / 2;
        let to_avoid = if is_overspent { &self.costly } else { &self.hopeless };
        let bulk = Bulk::of(input);
        !to_avoid.iter().any(|slow| bulk.reaches(slow))
    }
}

#[test]
fn a_huge_value_does_not_rule_out_a_longer_input_of_small_ones() {
    let mut brute = Brute::new();
    brute.gave_up(b"1\n1000000000\n", Duration::from_secs(300));
    assert!(brute.is_worth_asking(b"9\n1 2 3 4 5 6 7 8 9\n", SlowRuns::Limited));
    assert!(!brute.is_worth_asking(b"2\n1000000000 1\n", SlowRuns::Unlimited));
    assert!(brute.is_worth_asking(b"1\n99999999\n", SlowRuns::Unlimited));
    assert!(!brute.is_worth_asking(b"1\n99999999\n", SlowRuns::Limited));
}
