//! Closing the holes in the tests with few new tests.

use std::cmp::Reverse;

use jurykit_engine::{Case, Jury, Result};
use jurykit_results::Verdict;
use jurykit_runner::Worker;

use super::candidate::Proof;
use super::proof::sure_failure;
use super::survivor::Survivor;
use crate::context::AuditContext;
use crate::listing;

/// An input that would close some holes as a test.
pub struct Closing {
    pub case: Case,
    pub reason: String,
    /// The indices of the survivors that it catches.
    pub caught: Vec<usize>,
}

/// Adds the closings as tests, and notes for each survivor the test that catches it.
pub fn close(
    context: &AuditContext,
    survivors: &mut [Survivor],
    added: &mut Vec<String>,
) -> Result<()> {
    for Closing { case, reason, caught } in closings(context.jury, survivors)? {
        let name = listing::add_test(context, "audit", &reason, &case.input)?;
        for index in caught {
            survivors[index].closed_by = Some(name.clone());
        }
        added.push(name);
    }
    Ok(())
}

/// Some of the proofs' inputs, which together catch all the survivors.
///
/// Those of wrong solutions go first, and then the largest, as they tend to catch the most. An input
/// is taken only if none before it catches its program.
pub fn closings(jury: &Jury, survivors: &[Survivor]) -> Result<Vec<Closing>> {
    let mut open: Vec<usize> = (0..survivors.len()).collect();
    open.sort_by_key(|&index| {
        let Survivor { change, proof, .. } = &survivors[index];
        (change.is_some(), Reverse(proof.case.input.size()))
    });
    let mut closings = Vec::new();
    while let Some(first) = open.first().map(|&index| &survivors[index]) {
        let case = first.proof.case.clone();
        let outcomes = jury.session.map("strengthening", &open, |worker, &index| {
            let survivor = &survivors[index];
            // The input of another survivor may lie outside the group in which this one scores.
            let is_in_scope = survivor.group.is_none() || survivor.group == first.group;
            Ok((index, is_in_scope && catches(jury, worker, &case, &survivor.proof)?))
        })?;
        let caught = outcomes.into_iter().filter(|(_, is_caught)| *is_caught);
        let caught: Vec<usize> = caught.map(|(index, _)| index).collect();
        open.retain(|index| !caught.contains(index));
        closings.push(Closing { case, reason: first.reason(), caught });
    }
    Ok(closings)
}

fn catches(jury: &Jury, worker: &mut Worker, case: &Case, proof: &Proof) -> Result<bool> {
    if proof.case.input == case.input {
        return Ok(true);
    }
    // Waiting for each program that hangs, on each new test, would take too long.
    Ok(proof.run.verdict() != Verdict::TLE
        && sure_failure(jury, worker, &proof.program, case)?.is_some())
}
