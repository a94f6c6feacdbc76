//! Describing subtasks: how a solution fares in each, and how well its tests pin it down.

use jurykit_results::{Cell, GroupInfo, Overview, Reach, SolutionResult, Timed, Verdict};

use super::units::{counted, decimal, millis};

/// A verdict as it is shown. A partial score is a `WA` only in JSON and in expectations.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Verdict(Verdict),
    Partial,
}

impl Grade {
    pub fn of_run(run: &Cell) -> Grade {
        if run.is_partial() { Grade::Partial } else { Grade::Verdict(run.verdict) }
    }

    pub fn of_solution(row: &SolutionResult) -> Option<Grade> {
        Some(Grade::of_runs(row.verdict?, row.cells.iter().flatten()))
    }

    /// Runs are partial together if each of them earns something.
    fn of_runs<'a>(verdict: Verdict, mut runs: impl Iterator<Item = &'a Cell>) -> Grade {
        let is_partial = verdict == Verdict::WA && runs.all(|run| run.score > 0.0);
        if is_partial { Grade::Partial } else { Grade::Verdict(verdict) }
    }
}

impl std::fmt::Display for Grade {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Grade::Verdict(verdict) => verdict.fmt(f),
            Grade::Partial => f.write_str("partial"),
        }
    }
}

/// One solution on one group.
pub struct GroupOutcome {
    pub grade: Option<Grade>,
    pub points: String,
    /// That of its slowest run. Empty if it has none, or if the problem is output-only.
    pub time: String,
}

pub fn outcome(overview: &Overview, row: &SolutionResult, group: usize) -> Option<GroupOutcome> {
    let score = row.groups.get(group)?;
    let in_group = overview.runs_of(row).filter(|(test, _)| test.groups.contains(&group));
    let runs = in_group.map(|(_, run)| run);
    let slowest =
        if overview.output_only { None } else { runs.clone().map(|run| run.time_ms).max() };
    Some(GroupOutcome {
        grade: score.verdict.map(|verdict| Grade::of_runs(verdict, runs)),
        points: decimal(score.points),
        time: slowest.map(millis).unwrap_or_default(),
    })
}

/// "30 points, 6 tests, n <= 100".
pub fn definition(overview: &Overview, index: usize, group: &GroupInfo) -> String {
    let tests = overview.tests.iter().filter(|test| test.groups.contains(&index)).count();
    let require = group.require.as_ref().map(|text| format!(", {text}")).unwrap_or_default();
    let unit = if group.points == 1.0 { "point" } else { "points" };
    format!("{} {unit}, {}{require}", decimal(group.points), counted(tests, "test"))
}

/// What `verify` has found of a group, each finding with its label.
pub fn findings(overview: &Overview, group: &GroupInfo) -> Vec<(&'static str, String)> {
    let mut findings = Vec::new();
    let bounds: Vec<String> = group.bounds.iter().filter_map(reached).collect();
    if !bounds.is_empty() {
        findings.push(("reaches", bounds.join(", ")));
    }
    if let Some(run) = &group.slowest_right {
        findings.push(("slowest right", margin(run, overview.time_limit_ms)));
        if group.fastest_slow.is_none() {
            findings.push(("too slow", "no solution is expected to be too slow".to_owned()));
        }
    }
    if let Some(run) = &group.fastest_slow {
        findings.push(("too slow", margin(run, overview.time_limit_ms)));
    }
    findings
}

fn reached(reach: &Reach) -> Option<String> {
    let least = reach.least.as_ref()?;
    let greatest = reach.greatest.as_ref()?;
    let values = if least == greatest { least.clone() } else { format!("{least}..{greatest}") };
    let remark = if reach.hits_high { "" } else { " (below its bound)" };
    Some(format!("{} = {values}{remark}", reach.name))
}

fn margin(run: &Timed, limit_ms: u64) -> String {
    let percent = 100.0 * run.time_ms as f64 / limit_ms.max(1) as f64;
    format!("{} ({percent:.0}% of the limit), {} on {}", time_of(run), run.solution, run.test)
}

/// A run that was stopped would have taken longer.
pub fn time_of(run: &Timed) -> String {
    let over = if run.stopped { "over " } else { "" };
    format!("{over}{}", millis(run.time_ms))
}
