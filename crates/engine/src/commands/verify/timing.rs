//! Where the time limit sits between the right solutions and the slow ones.

use std::time::Duration;

use jurykit_problem::Delivery;
use jurykit_problem::units::show_time;
use jurykit_results::{Cell, Notice, NoticeKind, Timed, Timing, Verdict};

use super::margins::{self, Margins};
use super::review::Review;
use crate::grid::{self, BuiltSolution, Row, StopRule};
use crate::suite::Suite;
use crate::{Jury, Result};

/// Two machines of one age easily differ in speed by this share.
const NARROW_EXCESS: f64 = 0.25;

/// Works a limit out from the right solutions, run with time to spare.
pub(super) fn derive(jury: &Jury, suite: &Suite, built: &[BuiltSolution]) -> Result<Duration> {
    let generous = jury.with_time_limit(jury.problem.jury_time_limit / 2);
    let right = built.iter().filter(|built| built.solution.expect.must_pass());
    let rows = grid::run_all(&generous, suite, right, StopRule::Timeout)?;
    let runs = rows.iter().flat_map(|row| margins::of_row(jury.problem, suite, row).slowest_right);
    let slowest_ms = runs.filter(|run| !run.stopped).map(|run| run.time_ms).max();
    let suggested_ms =
        slowest_ms.and_then(|slowest| suggest(slowest, jury.problem.time_factor, None));
    Ok(suggested_ms.map_or(jury.time_limit, Duration::from_millis))
}

pub(super) fn review(review: &mut Review, rows: &[Row]) -> Option<Timing> {
    let jury = review.jury;
    if jury.problem.delivery == Delivery::OutputOnly {
        return None;
    }
    let suite = review.suite;
    let factor = jury.problem.time_factor;
    if suite.is_whole {
        rows.iter().for_each(|row| narrow_timeouts(review, row));
    }
    let Margins { slowest_right, fastest_slow } = margins::of_problem(jury.problem, suite, rows);
    let slowest_right = slowest_right?;
    let ceiling_ms = fastest_slow.as_ref().filter(|run| !run.stopped).map(|run| run.time_ms);
    let suggested_ms = if slowest_right.stopped {
        None
    } else {
        suggest(slowest_right.time_ms, factor, ceiling_ms)
    };

    let limit = show_time(jury.time_limit);
    let Timed { solution, test, time_ms, .. } = &slowest_right;
    if *time_ms as f64 * factor > jury.time_limit.as_millis() as f64 {
        let message =
            format!("{solution} takes {time_ms} ms on test {test}, near the limit of {limit}");
        let help = format!(
            "the limit should be at least {factor} times that; `time-factor` sets this margin"
        );
        review.say(Notice::new(NoticeKind::TightTimeLimit, message).about(solution).help(&help));
    }
    if jury.problem.stated_time_limit.is_none() {
        let message = format!(
            "problem.toml states no `time-limit`, so {limit} is used, based on the right solutions"
        );
        review.say(Notice::new(NoticeKind::DerivedTimeLimit, message));
    }
    Some(Timing { slowest_right, fastest_slow, suggested_ms })
}

/// Warns where a solution fails only by being just too slow. On a faster judge it would pass.
fn narrow_timeouts(review: &mut Review, row: &Row) {
    let solution = row.built.solution;
    if !solution.expect.must_fail() && !solution.claims_points() {
        return;
    }
    let groups = review.jury.problem.groups.iter().enumerate();
    let mut places: Vec<_> =
        groups.map(|(index, group)| (Some(index), format!("group {}", group.name))).collect();
    if places.is_empty() {
        places.push((None, "the tests".to_owned()));
    }
    for (group, place) in places {
        let runs = review.suite.with_cells(&row.result.cells);
        let in_place = runs.filter(|(test, _)| group.is_none_or(|it| test.groups.contains(&it)));
        if let Some(excess) =
            narrow_excess(in_place.map(|(_, cell)| cell), row.result.time_limit_ms)
        {
            let name = &row.result.name;
            let message = format!(
                "{name} fails {place} only by being {:.0}% over the time limit",
                100.0 * excess
            );
            let notice = Notice::new(NoticeKind::NarrowTimeout, message).about(name);
            review.say(notice.help("add a test that takes it longer, or lower the limit"));
        }
    }
}

/// By what share the slowest run is over the limit. `None` unless every failure is a narrow timeout.
fn narrow_excess<'a>(cells: impl Iterator<Item = &'a Cell>, limit_ms: u64) -> Option<f64> {
    let mut greatest = None;
    for cell in cells.filter(|cell| cell.verdict != Verdict::AC) {
        let excess = cell.time_ms as f64 / limit_ms as f64 - 1.0;
        if cell.verdict != Verdict::TLE || !(0.0..NARROW_EXCESS).contains(&excess) {
            return None;
        }
        greatest = Some(excess.max(greatest.unwrap_or_default()));
    }
    greatest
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
fn a_timeout_is_narrow_only_if_every_failure_is_just_over_the_limit() {
    use Verdict::{AC, TLE, WA};
    for (runs, percent) in [
        (&[(AC, 950), (TLE, 1070), (TLE, 1020)][..], Some(7)),
        (&[(TLE, 1070), (TLE, 1500)], None),
        (&[(TLE, 1070), (WA, 5)], None),
        (&[(TLE, 2)], None),
        (&[(AC, 999)], None),
    ] {
        let cells: Vec<Cell> =
            runs.iter().map(|&(verdict, time_ms)| Cell { time_ms, ..Cell::of(verdict) }).collect();
        let excess = narrow_excess(cells.iter(), 1000);
        assert_eq!(excess.map(|excess| (100.0 * excess).round() as u32), percent, "{runs:?}");
    }
}

#[test]
fn a_suggested_limit_is_whole_seconds_between_right_and_slow() {
    assert_eq!(suggest(940, 1.5, None), Some(2000));
    assert_eq!(suggest(940, 1.5, Some(2400)), Some(2000));
    assert_eq!(suggest(940, 1.5, Some(1900)), None);
    assert_eq!(suggest(0, 2.0, None), Some(1000));
    assert_eq!(suggest(120, 2.0, Some(800)), Some(300));
}
