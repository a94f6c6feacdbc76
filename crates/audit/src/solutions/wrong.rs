//! Trying the solutions that are said to be wrong, on the command line or in the manifest.

use std::path::Path;

use jurykit_engine::{Error, Provenance, Result};
use jurykit_problem::files;
use jurykit_results::{Level, Notice, NoticeKind, Verdict};
use jurykit_runner::Worker;

use super::candidate::{Candidate, MutantOutcome};
use super::outcome;
use super::survivor::{Survivor, Tally};
use crate::context::AuditContext;

/// The listed solutions are given up at this share of the time, to leave some for the mutants.
const LISTED_UNTIL: f64 = 0.6;

struct Wrong<'a> {
    source: &'a Path,
    name: String,
    /// Whether the user asked about this very program.
    is_named: bool,
}

pub fn try_all<'a>(context: &AuditContext<'a>, tally: &mut Tally<'a>) -> Result<()> {
    let solutions = wrong_solutions(context);
    let outcomes =
        context.jury.session.map("trying wrong solutions", &solutions, |worker, wrong| {
            try_one(context, worker, wrong)
        })?;
    for (Wrong { source, name, is_named }, outcome) in solutions.into_iter().zip(outcomes) {
        let notice = |kind, text: &str| Notice::new(kind, format!("{name} {text}")).about(&name);
        match outcome {
            MutantOutcome::Killed(test) => {
                tally.catching_tests.insert(test);
                if is_named {
                    let text = format!("is caught by test {}", context.tests[test].name);
                    context.findings.say(notice(NoticeKind::AlreadyCaught, &text));
                }
            }
            MutantOutcome::Wrong(proof) => {
                tally.survivors.push(Survivor {
                    source,
                    name,
                    change: None,
                    proof: *proof,
                    closed_by: None,
                });
            }
            MutantOutcome::Equivalent | MutantOutcome::Unproven => {
                let text = "should be wrong, yet passes every test, and no input was found that it surely fails";
                context.findings.say(notice(NoticeKind::Uncaught, text));
            }
            MutantOutcome::Unbuilt | MutantOutcome::Untried => {
                tally.is_unfinished = true;
                let text = if matches!(outcome, MutantOutcome::Unbuilt) {
                    "cannot be built"
                } else {
                    "was not tried in time"
                };
                let level = if is_named { Level::Warning } else { Level::Note };
                context.findings.say(notice(NoticeKind::SkippedSolution, text).at(level));
            }
        }
    }
    Ok(())
}

fn wrong_solutions<'a>(context: &AuditContext<'a>) -> Vec<Wrong<'a>> {
    let named = &context.options.wrong;
    let mut wrong: Vec<Wrong> = named
        .iter()
        .map(|source| Wrong { source, name: files::name(source), is_named: true })
        .collect();
    for solution in &context.jury.problem.solutions {
        let must_fail_a_test = solution.expect.must_fail() && !solution.expect.allows(Verdict::CE);
        let is_named = named.iter().any(|source| files::is_same(source, &solution.source));
        if must_fail_a_test && solution.only.is_none() && !is_named {
            wrong.push(Wrong { source: &solution.source, name: solution.name.clone(), is_named });
        }
    }
    wrong
}

fn try_one(context: &AuditContext, worker: &mut Worker, wrong: &Wrong) -> Result<MutantOutcome> {
    let until = if wrong.is_named { 1.0 } else { LISTED_UNTIL };
    if context.share_used() >= until {
        return Ok(MutantOutcome::Untried);
    }
    match context.jury.build(wrong.source, Provenance::of(context.jury.problem, wrong.source)) {
        Ok(program) => outcome::of(
            &Candidate { context, program, name: &wrong.name, mutant: None, until },
            worker,
        ),
        Err(error) if wrong.is_named => {
            Err(Error::request(format!("{} cannot be built: {error}", files::shown(wrong.source))))
        }
        Err(_) => Ok(MutantOutcome::Unbuilt),
    }
}
