//! Trying the solutions that are said to be wrong, on the command line or in the manifest.

use std::path::Path;

use jurykit_engine::{Error, Provenance, Result, Scope, groups};
use jurykit_problem::files;
use jurykit_results::{Level, Notice, NoticeKind, Verdict};
use jurykit_runner::Worker;

use super::candidate::{Candidate, MutantOutcome};
use super::outcome::{self, Round};
use super::survivor::{Survivor, Tally};
use crate::context::AuditContext;

/// The listed solutions are given up at this share of the time, to leave some for the mutants.
const LISTED_UNTIL: f64 = 0.6;

struct Wrong<'a> {
    source: &'a Path,
    name: String,
    /// Whether the user asked about this very program.
    is_named: bool,
    /// Whether some test must catch it. If not, it is only meant to lose some groups.
    must_fail: bool,
}

pub fn try_all<'a>(context: &AuditContext<'a>, tally: &mut Tally<'a>) -> Result<()> {
    let solutions = wrong_solutions(context);
    let outcomes =
        context.jury.session.map("trying wrong solutions", &solutions, |worker, wrong| {
            try_one(context, worker, wrong, Scope::Problem)
        })?;
    let mut caught = Vec::new();
    for (wrong, outcome) in solutions.iter().zip(outcomes) {
        let Wrong { source, ref name, is_named, must_fail } = *wrong;
        let notice = |kind, text: &str| Notice::new(kind, format!("{name} {text}")).about(name);
        match outcome {
            MutantOutcome::Killed(test) => {
                tally.catching_tests.insert(test);
                caught.push(wrong);
                if is_named {
                    let text = format!("is caught by test {}", context.tests[test].name);
                    context.findings.say(notice(NoticeKind::AlreadyCaught, &text));
                }
            }
            MutantOutcome::Equivalent | MutantOutcome::Unproven if !must_fail => {}
            MutantOutcome::Wrong(proof) => {
                tally.survivors.push(Survivor {
                    source,
                    name: name.clone(),
                    change: None,
                    group: None,
                    proof: *proof,
                    closed_by: None,
                });
            }
            MutantOutcome::Equivalent | MutantOutcome::Unproven => {
                let text = "is meant to be wrong, but it passes every test, and no other input was found on which it fails";
                context.findings.say(notice(NoticeKind::Uncaught, text));
            }
            MutantOutcome::Unbuilt | MutantOutcome::Untried => {
                tally.is_unfinished = true;
                let text = if matches!(outcome, MutantOutcome::Unbuilt) {
                    "cannot be built"
                } else {
                    "was not tried, as the time ran out; raise --time"
                };
                let level = if is_named { Level::Warning } else { Level::Note };
                context.findings.say(notice(NoticeKind::SkippedSolution, text).at(level));
            }
        }
    }
    try_on_groups(context, &caught, tally)
}

/// A solution that some test catches may still earn the points of a group in which it is wrong.
fn try_on_groups<'a>(
    context: &AuditContext<'a>,
    caught: &[&Wrong<'a>],
    tally: &mut Tally<'a>,
) -> Result<()> {
    let jury = context.jury;
    for (index, group) in jury.problem.groups.iter().enumerate() {
        if caught.is_empty() || group.points == 0.0 || !groups::has_known_rules(jury, index)? {
            continue;
        }
        let outcomes = jury.session.map("trying wrong solutions", caught, |worker, wrong| {
            try_one(context, worker, wrong, Scope::Group(index))
        })?;
        for (wrong, outcome) in caught.iter().zip(outcomes) {
            match outcome {
                MutantOutcome::Killed(test) => drop(tally.catching_tests.insert(test)),
                MutantOutcome::Wrong(proof) => tally.survivors.push(Survivor {
                    source: wrong.source,
                    name: wrong.name.clone(),
                    change: None,
                    group: Some(&group.name),
                    proof: *proof,
                    closed_by: None,
                }),
                MutantOutcome::Untried => tally.is_unfinished = true,
                MutantOutcome::Unbuilt | MutantOutcome::Equivalent | MutantOutcome::Unproven => {}
            }
        }
    }
    Ok(())
}

fn wrong_solutions<'a>(context: &AuditContext<'a>) -> Vec<Wrong<'a>> {
    let named = &context.options.wrong;
    let mut wrong: Vec<Wrong> = named
        .iter()
        .map(|source| Wrong { source, name: files::name(source), is_named: true, must_fail: true })
        .collect();
    for solution in &context.jury.problem.solutions {
        let must_fail = solution.expect.must_fail() && !solution.expect.allows(Verdict::CE);
        let is_partial = solution.score.is_some() || !solution.groups.is_empty();
        let is_named = named.iter().any(|source| files::is_same(source, &solution.source));
        let is_program = !context.jury.problem.delivery.takes_as_outputs(&solution.source);
        if (must_fail || is_partial) && solution.only.is_none() && !is_named && is_program {
            wrong.push(Wrong {
                source: &solution.source,
                name: solution.name.clone(),
                is_named,
                must_fail,
            });
        }
    }
    wrong
}

fn try_one(
    context: &AuditContext,
    worker: &mut Worker,
    wrong: &Wrong,
    scope: Scope,
) -> Result<MutantOutcome> {
    let until = if wrong.is_named { 1.0 } else { LISTED_UNTIL };
    if context.share_used() >= until {
        return Ok(MutantOutcome::Untried);
    }
    match context.jury.build(wrong.source, Provenance::of(context.jury.problem, wrong.source)) {
        Ok(program) => outcome::of(
            &Candidate { context, program, name: &wrong.name, mutant: None, until, scope },
            worker,
            Round::Whole,
        ),
        Err(error) if wrong.is_named => {
            Err(Error::request(format!("{} cannot be built: {error}", files::shown(wrong.source))))
        }
        Err(_) => Ok(MutantOutcome::Unbuilt),
    }
}
