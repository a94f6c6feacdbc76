//! Trying one mutant: in a shared build where that settles it, and otherwise built alone.

use std::fs;

use jurykit_engine::{Result, Scope};
use jurykit_runner::{Program, Worker};

use super::candidate::{Candidate, Mutant, MutantOutcome};
use super::original::{Build, Original};
use super::outcome::{self, FirstFailure, Round};
use super::shared_builds::SharedBuilds;
use crate::context::{AuditContext, is_small};

pub enum Tried {
    Fully(MutantOutcome),
    /// It has acted like the original so far, and is due for this round.
    Until(Round),
}

/// `index` is that of its mutation.
pub fn try_mutant(
    context: &AuditContext,
    worker: &mut Worker,
    original: &Original,
    shared: &SharedBuilds,
    index: usize,
    round: Round,
) -> Result<Tried> {
    let Some(right) = original.program(context) else {
        return Ok(Tried::Fully(MutantOutcome::Untried));
    };
    // Building the original may have used up the time.
    if context.is_over() {
        return Ok(Tried::Fully(MutantOutcome::Untried));
    }
    let text = original.mutations[index].apply(&original.code.text);
    let name = format!("a mutant of {}", original.solution.name);
    let candidate = |program| Candidate {
        context,
        program,
        name: &name,
        mutant: Some(Mutant { original, right, text: text.clone() }),
        until: 1.0,
        scope: Scope::Problem,
    };
    let tried = |outcome| match outcome {
        MutantOutcome::Equivalent if round == Round::Glance => Tried::Until(Round::Small),
        MutantOutcome::Equivalent if round == Round::Small && !context.cases().all(is_small) => {
            Tried::Until(Round::Large)
        }
        outcome => Tried::Fully(outcome),
    };
    if let Some(program) = shared.mutant(context, worker, index) {
        match outcome::first_failure(&candidate(program), worker, round)? {
            // On a large test, the shared program may be too slow where the mutant alone is not.
            FirstFailure::Test(test, verdict)
                if is_small(&context.tests[test].case)
                    || (!verdict.is_by_measurement()
                        && shared.passes(context, worker, index, test)?) =>
            {
                return Ok(Tried::Fully(MutantOutcome::Killed(test)));
            }
            FirstFailure::Nowhere => return Ok(tried(MutantOutcome::Equivalent)),
            FirstFailure::Unknown => return Ok(Tried::Fully(MutantOutcome::Untried)),
            FirstFailure::Test(..) | FirstFailure::Pool(..) => {}
        }
    }
    let Some(program) = original.build(context, &text, Build::Plain)? else {
        return Ok(Tried::Fully(MutantOutcome::Unbuilt));
    };
    if is_same_code(&program, right) {
        return Ok(Tried::Fully(MutantOutcome::Equivalent));
    }
    outcome::of(&candidate(program), worker, round).map(tried)
}

/// Whether two executables are the same bytes, as after a change in code that is never used.
fn is_same_code(a: &Program, b: &Program) -> bool {
    let code = |program: &Program| fs::read(program.static_binary()?).ok();
    code(a).is_some_and(|a| Some(a) == code(b))
}
