//! Where the time limit sits between the right solutions and the slow ones.

use std::time::Duration;

use jurykit_problem::units::show_time;
use jurykit_problem::{Expectation, Verdict};

use super::Review;
use crate::conduct::far_over;
use crate::grid::{Entrant, Patience};
use crate::results::{Level, Row, Timed, Timing};
use crate::row::tested;
use crate::{Jury, ReadyTest, Result};

/// Works a limit out from the right solutions, run with time to spare.
pub(super) fn derive(
    jury: &mut Jury,
    entrants: &[&Entrant],
    tests: &[ReadyTest],
) -> Result<Duration> {
    let right: Vec<&Entrant> =
        entrants.iter().copied().filter(|entrant| entrant.solution.expect.must_pass()).collect();
    let before = std::mem::replace(&mut jury.time_limit, jury.problem.jury_time_limit / 2);
    let rows = jury.grid(&right, tests, Patience::UntilTimeout)?;
    let slowest = slowest_runs(jury, &right, &rows, tests, Expectation::must_pass);
    let slowest = slowest.iter().filter(|run| !run.stopped).map(|run| run.time_ms).max();
    Ok(slowest
        .and_then(|slowest| suggest(slowest, jury.problem.time_factor, None))
        .map_or(before, Duration::from_millis))
}

impl Review<'_> {
    pub(super) fn timing(&mut self, entrants: &[&Entrant], rows: &[Row]) -> Option<Timing> {
        let (jury, factor) = (self.jury, self.jury.problem.time_factor);
        // The tests that were left out may be the ones that it is slow on.
        let whole = self.tests.len() == jury.problem.tests.len();
        let too_slow = |expect: &Expectation| {
            whole && expect.must_fail() && expect.verdicts().eq([Verdict::TLE])
        };
        let right = slowest_runs(jury, entrants, rows, self.tests, Expectation::must_pass);
        let slowest_right = right.into_iter().max_by_key(|run| run.time_ms)?;
        let slow = slowest_runs(jury, entrants, rows, self.tests, too_slow);
        let fastest_slow = slow.into_iter().min_by_key(|run| (run.stopped, run.time_ms));
        let ceiling = fastest_slow.as_ref().filter(|run| !run.stopped).map(|run| run.time_ms);
        let suggested_ms =
            suggest(slowest_right.time_ms, factor, ceiling).filter(|_| !slowest_right.stopped);

        let (limit, Timed { solution, test, time_ms, .. }) =
            (show_time(jury.time_limit), &slowest_right);
        if *time_ms as f64 * factor > jury.time_limit.as_millis() as f64 {
            let message = format!(
                "{solution} takes {time_ms} ms on test {test}: {factor} times that is over the limit of {limit}"
            );
            self.warn("tight-time-limit", solution, message);
        }
        if jury.problem.stated_time_limit.is_none() {
            let message = format!(
                "problem.toml states no `time-limit`, so {limit} is used, worked out from the right solutions"
            );
            self.say(Level::Note, "derived-time-limit", message);
        }
        Some(Timing { slowest_right, fastest_slow, suggested_ms })
    }
}

/// The slowest run under each expectation of the kind wanted, be it a solution's or a group's.
fn slowest_runs(
    jury: &Jury,
    entrants: &[&Entrant],
    rows: &[Row],
    tests: &[ReadyTest],
    wanted: impl Fn(&Expectation) -> bool,
) -> Vec<Timed> {
    let mut runs = Vec::new();
    for (entrant, row) in entrants.iter().zip(rows) {
        // A brute force for small inputs says nothing about the limit.
        let (Ok(program), None) = (&entrant.program, &entrant.solution.only) else {
            continue;
        };
        let by_group = entrant.solution.groups.iter().map(|(group, expect)| (Some(group), expect));
        for (group, _) in
            by_group.chain([(None, &entrant.solution.expect)]).filter(|(_, expect)| wanted(expect))
        {
            let own = tested(tests, &row.cells)
                .filter(|(test, _)| group.is_none_or(|group| test.info.groups.contains(group)));
            let timed = own.map(|(test, cell)| Timed {
                solution: row.name.clone(),
                test: test.info.name.clone(),
                time_ms: (cell.time_ms as f64 / program.language().time_multiplier()) as u64,
                stopped: far_over(cell, jury.limit_for(program)),
            });
            runs.extend(timed.max_by_key(|run| (run.stopped, run.time_ms)));
        }
    }
    runs
}

/// The least whole number of seconds that leaves right solutions their margin and stays under
/// `ceiling`. Where even one second is too much, tenths are tried.
fn suggest(slowest_right_ms: u64, factor: f64, ceiling_ms: Option<u64>) -> Option<u64> {
    let least = ((slowest_right_ms as f64 * factor).ceil() as u64).max(1);
    let steps = if least <= 1000 { &[1000, 100][..] } else { &[1000] };
    let mut limits = steps.iter().map(|&step| least.next_multiple_of(step));
    limits.find(|&limit| ceiling_ms.is_none_or(|ceiling| limit < ceiling))
}

#[test]
fn a_suggested_limit_is_whole_seconds_between_right_and_slow() {
    assert_eq!(suggest(940, 1.5, None), Some(2000));
    assert_eq!(suggest(940, 1.5, Some(2400)), Some(2000));
    assert_eq!(suggest(940, 1.5, Some(1900)), None);
    assert_eq!(suggest(0, 2.0, None), Some(1000));
    assert_eq!(suggest(120, 2.0, Some(800)), Some(300));
}
