//! Leaving out the runs that could change neither a verdict nor a score.

use jurykit_problem::{Group, Scoring, Solution};

use crate::suite::ReadyTest;

/// After which failures a solution skips the remaining tests of a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StopRule {
    /// After any failure, as on a judge.
    Failure,
    /// Only after running out of time. Smaller tests are still run.
    Timeout,
    /// The same, even in groups that pay by the test. The score is then unknown.
    TimeoutUnscored,
}

impl StopRule {
    /// The rule for one solution. Finding the score of a slow solution takes long, so that is done
    /// only if the manifest states a score to compare it with.
    pub(super) fn for_solution(self, solution: &Solution) -> StopRule {
        if self == StopRule::Timeout && solution.score.is_none() {
            StopRule::TimeoutUnscored
        } else {
            self
        }
    }
}

/// Whether a solution need not run `test`, having been stopped on these earlier tests.
pub(super) fn is_skipped(
    rule: StopRule,
    groups: &[Group],
    test: &ReadyTest,
    stopped_on: &[&ReadyTest],
) -> bool {
    let bears_on_test = |earlier: &&&ReadyTest| match rule {
        StopRule::Failure => true,
        StopRule::Timeout | StopRule::TimeoutUnscored => {
            earlier.case.input.size() <= test.case.input.size()
        }
    };
    let stops = || stopped_on.iter().filter(bears_on_test).map(|earlier| &earlier.info.groups);
    if test.info.groups.is_empty() {
        return stops().any(|its_groups| its_groups.is_empty());
    }
    let is_lost = |group: &usize| {
        (groups[*group].scoring == Scoring::All || rule == StopRule::TimeoutUnscored)
            && stops().any(|its_groups| its_groups.contains(group))
    };
    test.info.groups.iter().all(is_lost)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{group, test};

    #[test]
    fn a_test_is_skipped_only_if_every_group_of_it_is_lost() {
        let groups =
            [Scoring::All, Scoring::All, Scoring::Each].map(|scoring| group(1.0, scoring, &[]));
        for (rule, stopped_on, next, expected) in [
            (StopRule::Failure, test(&[], 5), test(&[], 1), true),
            (StopRule::Timeout, test(&[], 5), test(&[], 1), false),
            (StopRule::Timeout, test(&[], 5), test(&[], 5), true),
            (StopRule::Failure, test(&[], 5), test(&[0], 5), false),
            (StopRule::Failure, test(&[0], 5), test(&[], 5), false),
            (StopRule::Failure, test(&[0, 1], 5), test(&[1], 5), true),
            (StopRule::Failure, test(&[0], 5), test(&[0, 1], 5), false),
            (StopRule::Failure, test(&[2], 5), test(&[2], 5), false),
            (StopRule::Timeout, test(&[2], 5), test(&[2], 5), false),
            (StopRule::TimeoutUnscored, test(&[2], 5), test(&[2], 5), true),
        ] {
            let row = format!("{rule:?} {:?} {:?}", stopped_on.info.groups, next.info.groups);
            assert_eq!(is_skipped(rule, &groups, &next, &[&stopped_on]), expected, "{row}");
        }
    }
}
