//! Trying the wrong solutions and then the mutants, and summing up.

use jurykit_engine::Result;
use jurykit_problem::files;
use jurykit_results::{Audited, Mutated, Notice, NoticeKind};

use super::candidate::MutantOutcome;
use super::original::Original;
use super::survivor::{Survivor, Tally};
use super::{schedule, strengthen, wrong};
use crate::context::AuditContext;

/// Reports the survivors as holes, and closes them if that is asked for.
pub fn examine(context: &AuditContext, summary: &mut Audited) -> Result<()> {
    let mut survivors = survivors(context, summary)?;
    let mut strengthened = Ok(());
    if context.options.strengthen {
        strengthened = strengthen::close(context, &mut survivors, &mut summary.added_tests);
    }
    // The holes are reported even if closing them has failed.
    for survivor in &survivors {
        context.findings.add(survivor.finding())?;
    }
    strengthened
}

/// The programs that pass every test and are proven wrong, bar those that `allow` waives.
pub fn survivors<'a>(
    context: &AuditContext<'a>,
    summary: &mut Audited,
) -> Result<Vec<Survivor<'a>>> {
    let mut tally = Tally::default();
    wrong::try_all(context, &mut tally)?;
    let originals = Original::all(context)?;
    for (original, outcomes) in originals.iter().zip(schedule::try_mutants(context, &originals)?) {
        summary.solutions.push(count(original, outcomes, &mut tally));
    }
    let mutants = summary.solutions.iter().map(|mutated| mutated.mutants).sum();
    let untried = summary.solutions.iter().map(|mutated| mutated.untried).sum();
    if let Some(notice) = untried_notice(mutants, untried) {
        context.findings.say(notice);
    }
    if tally.is_unfinished {
        let message = "some wrong solutions were not tried in full; raise --time";
        context.findings.say(Notice::new(NoticeKind::OutOfTime, message).about("wrong solutions"));
    }
    if mutants > 0 && untried == 0 && !tally.is_unfinished {
        for (index, test) in context.tests.iter().enumerate() {
            if !test.is_sample && !tally.catching_tests.contains(&index) {
                summary.spare_tests.push(test.name.clone());
            }
        }
    }

    let mut survivors = tally.survivors;
    survivors.retain(|survivor| !context.findings.is_waived(&survivor.finding()));
    Ok(survivors)
}

fn untried_notice(mutants: u64, untried: u64) -> Option<Notice> {
    if mutants == untried {
        let why = if mutants == 0 {
            "no right solution is in C, C++, Rust or Python"
        } else {
            "raise --time"
        };
        return Some(Notice::new(NoticeKind::NoMutants, format!("no mutant was tried: {why}")));
    }
    let message = format!(
        "{untried} of {mutants} mutants were not tried; run it again to go further, or raise --time"
    );
    (untried > 0).then(|| Notice::new(NoticeKind::OutOfTime, message))
}

fn count<'a>(
    original: &Original<'a>,
    outcomes: Vec<MutantOutcome>,
    tally: &mut Tally<'a>,
) -> Mutated {
    let source = &original.solution.source;
    let name = &original.solution.name;
    let mut mutated = Mutated {
        source: files::shown(source),
        name: name.clone(),
        mutants: outcomes.len() as u64,
        ..Mutated::default()
    };
    for (mutation, outcome) in original.mutations.iter().zip(outcomes) {
        let change = || mutation.describe(&original.code.text);
        match outcome {
            MutantOutcome::Unbuilt => mutated.unbuilt += 1,
            MutantOutcome::Untried => mutated.untried += 1,
            MutantOutcome::Equivalent => mutated.alike.push(change()),
            MutantOutcome::Unproven => mutated.unproven.push(change()),
            MutantOutcome::Killed(test) => {
                mutated.killed += 1;
                tally.catching_tests.insert(test);
            }
            MutantOutcome::Wrong(proof) => {
                mutated.wrong += 1;
                tally.survivors.push(Survivor {
                    source,
                    name: name.clone(),
                    change: Some((mutation.mistake, change())),
                    group: None,
                    proof: *proof,
                    closed_by: None,
                });
            }
        }
    }
    mutated
}
