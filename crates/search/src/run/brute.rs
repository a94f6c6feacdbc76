//! Learning which inputs are beyond a brute force.
//!
//! A brute force may be slow in the input's length or in its values, so an input is measured in both: its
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

/// At which point of a search an answer is wanted.
#[derive(Clone, Copy)]
pub(crate) struct Occasion {
    /// The number of the case. What another worker has learnt from a later one does not apply to
    /// it, since one job would not have known that.
    pub case: u64,
    pub slow_runs: SlowRuns,
}

impl Occasion {
    pub const AFTER_THE_SEARCH: Occasion =
        Occasion { case: u64::MAX, slow_runs: SlowRuns::Unlimited };
}

#[derive(Clone, Copy)]
struct InputSize {
    bytes: usize,
    digits: usize,
    case: u64,
}

impl InputSize {
    fn of(input: &[u8], case: u64) -> InputSize {
        let digits = input.split(|byte| !byte.is_ascii_digit()).map(<[u8]>::len).max().unwrap_or(0);
        InputSize { bytes: input.len(), digits, case }
    }

    fn reaches(self, other: &InputSize) -> bool {
        self.bytes >= other.bytes && self.digits >= other.digits && self.case >= other.case
    }
}

/// The inputs on which the brute force has been slow so far.
pub(crate) struct BruteForceLog {
    start: Instant,
    fastest: Duration,
    /// Inputs that it did not answer.
    hopeless: Vec<InputSize>,
    /// Inputs that it is expected to be slow on.
    costly: Vec<InputSize>,
    /// The time that slow runs have taken.
    pub time_lost: Duration,
}

impl BruteForceLog {
    pub fn new() -> BruteForceLog {
        BruteForceLog {
            start: Instant::now(),
            fastest: Duration::MAX,
            hopeless: Vec::new(),
            costly: Vec::new(),
            time_lost: Duration::ZERO,
        }
    }

    pub fn answered(&mut self, input: &[u8], case: u64, time: Duration) {
        if time.saturating_sub(self.fastest) > COSTLY {
            self.costly.push(InputSize::of(input, case));
            self.time_lost += time;
        } else {
            self.fastest = self.fastest.min(time);
        }
    }

    pub fn gave_up(&mut self, input: &[u8], case: u64, time: Duration) {
        let size = InputSize::of(input, case);
        self.hopeless.push(size);
        self.costly.push(InputSize { bytes: size.bytes / 2, digits: size.digits / 2, case });
        self.time_lost += time;
    }

    /// From here on, which cases got an answer depends on how the workers took turns.
    pub fn first_costly_case(&self) -> Option<u64> {
        self.costly.iter().map(|size| size.case).min()
    }

    pub fn is_worth_asking(&self, input: &[u8], Occasion { case, slow_runs }: Occasion) -> bool {
        // This spares a pass over the input in the usual case.
        if self.costly.is_empty() {
            return true;
        }
        let is_overspent =
            slow_runs == SlowRuns::Limited && self.time_lost > self.start.elapsed() / 2;
        let to_avoid = if is_overspent { &self.costly } else { &self.hopeless };
        let size = InputSize::of(input, case);
        !to_avoid.iter().any(|slow| size.reaches(slow))
    }
}

#[test]
fn an_input_is_ruled_out_by_an_earlier_one_that_is_no_longer_and_has_no_larger_values() {
    use SlowRuns::{Limited, Unlimited};
    let mut brute = BruteForceLog::new();
    brute.gave_up(b"1\n1000000000\n", 50, Duration::from_secs(300));
    for (input, case, slow_runs, is_asked) in [
        ("9\n1 2 3 4 5 6 7 8 9\n", 60, Limited, true),
        ("2\n1000000000 1\n", 60, Unlimited, false),
        ("2\n1000000000 1\n", 40, Unlimited, true),
        ("1\n99999999\n", 60, Unlimited, true),
        ("1\n99999999\n", 60, Limited, false),
    ] {
        let occasion = Occasion { case, slow_runs };
        assert_eq!(brute.is_worth_asking(input.as_bytes(), occasion), is_asked, "{input}");
    }
}
