//! Describing an audit.

use jurykit_results::difference::Excerpt;
use jurykit_results::{AuditResult, Audited, Hole, Mutated};

use super::counted;

/// What can become of a mutant, in the order of [`mutant_counts`].
pub const MUTANT_OUTCOMES: [&str; 7] =
    ["mutants", "killed", "holes", "unproven", "alike", "unbuilt", "untried"];

pub const MUTANT_LEGEND: &str = "A mutant that passes every test is in one of three columns. \
    Holes: a further input proves it wrong. \
    Unproven: it fails only by time, chance or undefined behaviour. \
    Alike: it matched the original on every input tried.";

pub fn mutant_counts(solution: &Mutated) -> [u64; 7] {
    let Mutated { mutants, killed, wrong, unbuilt, untried, .. } = *solution;
    [
        mutants,
        killed,
        wrong,
        solution.unproven.len() as u64,
        solution.alike.len() as u64,
        unbuilt,
        untried,
    ]
}

pub fn audit_effort(problem: &Audited) -> String {
    let work = [
        (problem.tests, "test"),
        (problem.cases, "further input"),
        (problem.checker_probes, "checker probe"),
        (problem.validator_probes, "validator probe"),
    ];
    let work: Vec<_> = work
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect();
    format!("{} in {:.0} s", work.join(", "), problem.seconds)
}

/// The tests that were added, and those that are not needed.
pub fn test_changes(problem: &Audited) -> impl Iterator<Item = String> {
    let lists = [
        ("Tests added", &problem.added_tests),
        ("Spare tests, which catch no more than the rest", &problem.spare_tests),
    ];
    lists
        .into_iter()
        .filter(|(_, tests)| !tests.is_empty())
        .map(|(label, tests)| format!("{label}: {}.", tests.join(", ")))
}

/// `path:line` for a mutant, and otherwise the path.
pub fn hole_place(hole: &Hole) -> String {
    hole.change
        .as_ref()
        .map_or(hole.source.clone(), |change| format!("{}:{}", hole.source, change.line))
}

/// The texts that show a hole, with their titles.
pub fn proof(hole: &Hole) -> impl Iterator<Item = (&'static str, &Excerpt)> {
    let texts = [
        ("input", Some(&hole.input_text)),
        ("answer", hole.answer_text.as_ref()),
        ("output", hole.output_text.as_ref()),
    ];
    texts.into_iter().filter_map(|(title, text)| Some((title, text?)))
}

pub fn audit_summary(audit: &AuditResult) -> String {
    if audit.problems.is_empty() {
        return "Nothing was audited.".to_owned();
    }
    let closed = audit.holes.iter().filter(|hole| hole.closed_by.is_some()).count();
    let untried = audit.untried_mutants();
    let mut parts = vec![match audit.holes.len() - closed {
        0 if audit.is_incomplete() => "no hole found so far".to_owned(),
        0 => "no open hole".to_owned(),
        open => counted(open, "proven hole"),
    }];
    if closed > 0 {
        parts.push(format!("{closed} closed"));
    }
    if !audit.suspicions.is_empty() {
        parts.push(counted(audit.suspicions.len(), "suspicion"));
    }
    if untried > 0 {
        parts.push(format!(
            "incomplete: {} not tried before the time ran out",
            counted(untried, "mutant")
        ));
    } else if audit.is_incomplete() {
        parts.push("but the audit is incomplete".to_owned());
    }
    format!(
        "{}: {}. Seed {}.",
        counted(audit.problems.len(), "problem"),
        parts.join(", "),
        audit.seed
    )
}
