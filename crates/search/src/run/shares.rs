//! Sharing the work of a search among its methods.

use std::time::Duration;

/// A kind of turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// The next of the cases that the seed gives.
    Seeded,
    /// Making the traced builds. It comes once, before all that follow here.
    Tracing,
    /// Changing a small input that has set a record.
    Feedback,
    /// Counting the cost of a sketch at a small size.
    SmallClimb,
    /// Timing a sketch at the full size.
    FullClimb,
}

impl Method {
    pub const COUNT: usize = 5;

    /// Its part of the work, against those of the others.
    fn weight(self) -> u32 {
        match self {
            Method::Seeded => 4,
            Method::Feedback | Method::FullClimb => 2,
            Method::Tracing | Method::SmallClimb => 1,
        }
    }

    /// What a turn is taken to cost in a search that is bounded by count, and not by the clock.
    pub fn nominal_cost(self) -> Duration {
        Duration::from_millis(match self {
            Method::Tracing => 0,
            Method::Seeded | Method::Feedback => 1,
            Method::SmallClimb => 4,
            Method::FullClimb => 400,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Builds {
    NotBegun,
    Begun,
    Done,
}

pub(crate) struct Shares {
    /// What each method has cost, on all workers together.
    spent: Vec<(Method, Duration)>,
    /// What the seeded cases still get before any other method begins.
    head_start: Duration,
    builds: Builds,
}

impl Shares {
    pub fn new(methods: &[Method], head_start: Duration) -> Shares {
        let spent = methods.iter().map(|&method| (method, Duration::ZERO)).collect();
        let head_start =
            if methods.contains(&Method::Seeded) { head_start } else { Duration::ZERO };
        let builds = if methods == [Method::Seeded] { Builds::Done } else { Builds::NotBegun };
        Shares { spent, head_start, builds }
    }

    pub fn is_in_head_start(&self) -> bool {
        !self.head_start.is_zero()
    }

    /// The method that is furthest behind its share, of those that can run.
    pub fn next(&mut self) -> Method {
        if self.is_in_head_start() {
            return Method::Seeded;
        }
        if self.builds == Builds::NotBegun {
            self.builds = Builds::Begun;
            return Method::Tracing;
        }
        let can_run = |method| {
            self.builds == Builds::Done || matches!(method, Method::Seeded | Method::FullClimb)
        };
        let ready = self.spent.iter().filter(|(method, _)| can_run(*method));
        let furthest_behind = ready.min_by_key(|(method, spent)| *spent / method.weight());
        furthest_behind.map_or(Method::Seeded, |(method, _)| *method)
    }

    pub fn charge(&mut self, method: Method, cost: Duration) {
        if method == Method::Tracing {
            self.builds = Builds::Done;
        } else if self.is_in_head_start() {
            self.head_start = self.head_start.saturating_sub(cost);
        } else if let Some((_, spent)) = self.spent.iter_mut().find(|(known, _)| *known == method) {
            *spent += cost;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Method::*;
    use super::*;

    const TURN: Duration = Duration::from_millis(10);

    fn take(shares: &mut Shares, turns: usize) -> Vec<Method> {
        let turn = |_| {
            let method = shares.next();
            shares.charge(method, TURN);
            method
        };
        (0..turns).map(turn).collect()
    }

    #[test]
    fn the_seeded_cases_come_first_and_then_each_method_gets_its_share() {
        let mut shares = Shares::new(&[Seeded, Feedback, SmallClimb, FullClimb], 3 * TURN);
        assert_eq!(take(&mut shares, 4), [Seeded, Seeded, Seeded, Tracing]);
        let later = take(&mut shares, 90);
        let turns_of = |method| later.iter().filter(|&&turn| turn == method).count();
        assert_eq!([Seeded, Feedback, SmallClimb, FullClimb].map(turns_of), [40, 20, 10, 20]);
    }

    #[test]
    fn no_worker_waits_for_the_traced_builds() {
        let mut shares = Shares::new(&[SmallClimb, FullClimb], TURN);
        assert_eq!(shares.next(), Tracing);
        assert_eq!(take(&mut shares, 2), [FullClimb, FullClimb]);
        shares.charge(Tracing, TURN);
        assert_eq!(shares.next(), SmallClimb);
    }

    #[test]
    fn a_blind_search_builds_nothing() {
        assert_eq!(take(&mut Shares::new(&[Seeded], TURN), 3), [Seeded; 3]);
    }
}
