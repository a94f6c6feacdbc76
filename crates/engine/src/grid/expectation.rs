//! Whether a solution did what the manifest expects of it.

use jurykit_problem::{Group, Solution};
use jurykit_results::{Cell, Expectation, SolutionResult, TestInfo, Verdict};

use crate::suite::Suite;

/// Scores are written in manifests with two decimals.
const SCORE_ROUNDING: f64 = 0.005;

/// What is expected of a solution, in a few words.
pub(super) fn describe(solution: &Solution, groups: &[Group]) -> String {
    if let Some(score) = solution.score {
        return format!("{score} points");
    }
    if solution.groups.is_empty() {
        return solution.expect.to_string();
    }
    let by_group =
        solution.groups.iter().map(|(index, expect)| format!("{} {expect}", groups[*index].name));
    by_group.collect::<Vec<_>>().join(", ")
}

/// How a result departs from what is expected of its solution. A skipped solution never departs.
pub(super) fn unmet(
    solution: &Solution,
    groups: &[Group],
    suite: &Suite,
    result: &SolutionResult,
) -> Option<String> {
    if result.verdict? == Verdict::CE {
        let is_expected = solution.expect.allows(Verdict::CE);
        return (!is_expected).then(|| format!("does not compile:\n{}", result.message));
    }
    let runs: Vec<_> = suite.with_cells(&result.cells).collect();
    if let Some(unmet) = unmet_verdict(&solution.expect, solution.also.as_ref(), suite, &runs) {
        return Some(unmet);
    }
    for (index, expect) in &solution.groups {
        let in_group: Vec<_> =
            runs.iter().copied().filter(|(test, _)| test.groups.contains(index)).collect();
        if let Some(unmet) = unmet_verdict(expect, None, suite, &in_group) {
            return Some(format!("in group {} {unmet}", groups[*index].name));
        }
    }
    let wanted = solution.score?;
    let earned = result.score?;
    let is_off = suite.is_whole && (wanted - earned).abs() > SCORE_ROUNDING;
    is_off.then(|| format!("should score {wanted}, but scores {earned}"))
}

/// A result as if each run that earns something were accepted.
pub(super) fn forgiving_partial_scores(result: &SolutionResult) -> SolutionResult {
    let mut forgiven = result.clone();
    for cell in forgiven.cells.iter_mut().flatten().filter(|cell| cell.is_partial()) {
        cell.verdict = Verdict::AC;
    }
    forgiven
}

fn unmet_verdict(
    expect: &Expectation,
    also: Option<&Expectation>,
    suite: &Suite,
    runs: &[(&TestInfo, &Cell)],
) -> Option<String> {
    let fails_as_expected =
        runs.iter().any(|(_, cell)| cell.verdict != Verdict::AC && expect.allows(cell.verdict));
    // A test that was left out might have been the one to catch it.
    let lacks_failure = expect.must_fail() && suite.is_whole && !fails_as_expected;
    let is_allowed = |verdict| {
        expect.allows(verdict) || (!lacks_failure && also.is_some_and(|also| also.allows(verdict)))
    };
    if let Some((test, cell)) = runs.iter().find(|(_, cell)| !is_allowed(cell.verdict)) {
        return Some(format!(
            "should be {expect}, but gets {} on test {}: {}",
            cell.verdict, test.name, cell.message
        ));
    }
    let advice = "`jury stress --keep` can add one that does";
    lacks_failure.then(|| format!("should be {expect}, but no test catches it; {advice}"))
}

#[cfg(test)]
mod tests {
    use jurykit_problem::Scoring;

    use super::*;
    use crate::fixtures::{cells, group, test};

    fn expecting(expect: &str) -> Solution {
        Solution { expect: expect.parse().unwrap(), ..Solution::right("a.c".into()) }
    }

    /// Two tests, one in each of two groups.
    fn whole() -> Suite {
        Suite { tests: vec![test(&[0], 1), test(&[1], 1)], is_whole: true }
    }

    fn is_met(solution: &Solution, suite: &Suite, verdicts: &str) -> bool {
        let groups = [group(40.0, Scoring::All, &[]), group(60.0, Scoring::All, &[])];
        let result = SolutionResult {
            verdict: Some(Verdict::AC),
            score: Some(40.0),
            cells: cells(verdicts),
            ..SolutionResult::default()
        };
        unmet(solution, &groups, suite, &result).is_none()
    }

    #[test]
    fn every_verdict_must_be_allowed_and_a_demanded_failure_must_come() {
        for (expect, also, verdicts, expected) in [
            ("AC", None, "AC AC", true),
            ("AC", None, "AC WA", false),
            ("WA", None, "AC WA", true),
            ("WA", None, "PE AC", true),
            ("WA", None, "AC AC", false),
            ("WA", None, "WA TLE", false),
            ("WA", Some("TLE"), "WA TLE", true),
            ("WA", Some("TLE"), "AC TLE", false),
            ("AC or TLE", None, "AC AC", true),
            ("rejected", None, "RE -", true),
        ] {
            let solution =
                Solution { also: also.map(|also| also.parse().unwrap()), ..expecting(expect) };
            assert_eq!(
                is_met(&solution, &whole(), verdicts),
                expected,
                "{expect}, {also:?}: {verdicts}"
            );
        }
    }

    #[test]
    fn some_of_the_tests_cannot_show_that_a_failure_is_lacking() {
        let some = Suite { is_whole: false, ..whole() };
        assert!(is_met(&expecting("WA"), &some, "AC AC"));
        assert!(!is_met(&expecting("WA"), &some, "AC RE"));
    }

    #[test]
    fn groups_and_scores_are_held_to_what_is_written() {
        let slow_in_second =
            Solution { groups: vec![(1, "TLE".parse().unwrap())], ..expecting("AC or rejected") };
        assert!(is_met(&slow_in_second, &whole(), "WA TLE"));
        assert!(!is_met(&slow_in_second, &whole(), "TLE AC"));
        for (score, expected) in [(40.0, true), (40.004, true), (41.0, false)] {
            let solution = Solution { score: Some(score), ..expecting("AC or rejected") };
            assert_eq!(is_met(&solution, &whole(), "AC WA"), expected, "{score}");
        }
    }
}
