//! When a live process is next looked at.

use std::time::{Duration, Instant};

/// How often a live process is looked at.
pub(super) const TICK: Duration = Duration::from_millis(10);
/// A longer gap between looks means that the worker itself was held up, as by Ctrl-Z.
const LONGEST_TICK: Duration = Duration::from_millis(100);

/// Tells when the next look is due.
pub(super) struct Ticker(Instant);

impl Ticker {
    pub fn new() -> Ticker {
        Ticker(Instant::now())
    }

    /// The time to account for, if at least `period` has passed since the last tick.
    pub fn tick(&mut self, period: Duration) -> Option<Duration> {
        let passed = Some(self.0.elapsed()).filter(|passed| *passed >= period)?;
        self.0 += passed;
        Some(passed.min(LONGEST_TICK))
    }
}
