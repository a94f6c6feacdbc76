//! From a solution's cells to its points.

use jurykit_problem::{Group, Scoring};
use jurykit_results::{Cell, GroupScore, Verdict};

use crate::suite::ReadyTest;

/// A solution's verdict and points in each group. A test that was not run earns nothing.
pub(super) fn group_scores(
    groups: &[Group],
    tests: &[ReadyTest],
    cells: &[Option<Cell>],
) -> Vec<GroupScore> {
    let mut scores = Vec::new();
    let mut is_passed: Vec<bool> = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let in_group =
            tests.iter().zip(cells).filter(|(test, _)| test.info.groups.contains(&index));
        let own_cells: Vec<Option<&Cell>> = in_group.map(|(_, cell)| cell.as_ref()).collect();
        let share = share_earned(group.scoring, &own_cells);
        let first_failure = own_cells.iter().flatten().find(|cell| cell.verdict != Verdict::AC);
        let verdict = match first_failure {
            Some(cell) => Some(cell.verdict),
            None if share == 1.0 => Some(Verdict::AC),
            None => None,
        };
        let is_unlocked = group.depends.iter().all(|&earlier| is_passed[earlier]);
        is_passed.push(is_unlocked && (own_cells.is_empty() || verdict == Some(Verdict::AC)));
        let points = if is_unlocked { rounded(group.points * share) } else { 0.0 };
        scores.push(GroupScore { verdict, points });
    }
    scores
}

fn share_earned(scoring: Scoring, cells: &[Option<&Cell>]) -> f64 {
    if cells.is_empty() {
        return 0.0;
    }
    let shares = cells.iter().map(|cell| cell.map_or(0.0, |cell| cell.score));
    match scoring {
        Scoring::All => shares.fold(1.0, f64::min),
        Scoring::Each => shares.sum::<f64>() / cells.len() as f64,
    }
}

/// Whether a test was not run though it might have earned points by itself.
pub(super) fn lacks_paid_runs(
    groups: &[Group],
    tests: &[ReadyTest],
    cells: &[Option<Cell>],
) -> bool {
    let not_run = tests.iter().zip(cells).filter(|(_, cell)| cell.is_none());
    let mut their_groups = not_run.flat_map(|(test, _)| &test.info.groups);
    their_groups.any(|&group| groups[group].scoring == Scoring::Each)
}

pub(super) fn total(scores: &[GroupScore]) -> f64 {
    rounded(scores.iter().map(|group| group.points).sum())
}

/// Whether a problem has points, but none are to be had on this test.
pub(super) fn is_unscored(groups: &[Group], test: &ReadyTest) -> bool {
    !groups.is_empty() && test.info.groups.iter().all(|&group| groups[group].points == 0.0)
}

/// Drops the noise of binary fractions.
fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{cells, group, test};

    #[test]
    fn points_follow_the_scoring_and_the_dependencies() {
        let groups = [
            group(20.0, Scoring::All, &[]),
            group(30.0, Scoring::Each, &[]),
            group(50.0, Scoring::All, &[0]),
        ];
        let tests = [0, 0, 1, 1, 1, 2].map(|group| test(&[group], 1));
        for (verdicts, points) in [
            ("AC AC  AC AC AC  AC", [20.0, 30.0, 50.0]),
            ("AC AC  AC WA TLE RE", [20.0, 10.0, 0.0]),
            ("WA -   AC AC AC  AC", [0.0, 30.0, 0.0]),
            ("0.5 AC AC 0.5 -  AC", [10.0, 15.0, 0.0]),
            ("AC AC  -  -  -  0.1", [20.0, 0.0, 5.0]),
        ] {
            let scores = group_scores(&groups, &tests, &cells(verdicts));
            assert_eq!(
                scores.iter().map(|group| group.points).collect::<Vec<_>>(),
                points,
                "{verdicts}"
            );
            assert_eq!(total(&scores), points.iter().sum::<f64>());
        }
    }

    #[test]
    fn a_groups_verdict_is_its_first_failure_and_is_open_while_tests_are_not_run() {
        let tests = [test(&[0], 1), test(&[0], 1), test(&[0], 1)];
        for (verdicts, verdict) in
            [("AC AC AC", Some(Verdict::AC)), ("AC RE WA", Some(Verdict::RE)), ("AC - AC", None)]
        {
            let scores = group_scores(&[group(1.0, Scoring::All, &[])], &tests, &cells(verdicts));
            assert_eq!(scores[0].verdict, verdict, "{verdicts}");
        }
    }

    #[test]
    fn an_empty_group_earns_nothing_and_blocks_nothing() {
        let groups = [group(10.0, Scoring::All, &[]), group(90.0, Scoring::All, &[0])];
        assert_eq!(total(&group_scores(&groups, &[test(&[1], 1)], &cells("AC"))), 90.0);
    }
}
