//! Closing the holes in the tests with few new tests.

use std::cmp::Reverse;

use jurykit_engine::{Case, Jury, Result, groups};
use jurykit_results::Verdict;
use jurykit_runner::Worker;

use super::candidate::Proof;
use super::proof::sure_failure;
use super::survivor::Survivor;

/// Adds some of the proofs' inputs as tests, and notes for each survivor the test that catches it.
///
/// The largest go first, as they tend to catch the most; an input is added only if none before it
/// catches its program.
pub fn close(jury: &Jury, survivors: &mut [Survivor], added: &mut Vec<String>) -> Result<()> {
    let mut open: Vec<&mut Survivor> = survivors.iter_mut().collect();
    open.sort_by_key(|survivor| Reverse(survivor.proof.case.input.size()));
    while let Some(largest) = open.first() {
        let case = largest.proof.case.clone();
        let name = groups::add_test(jury, "audit", &case.input)?;
        added.push(name.clone());
        let caught = jury.session.map("strengthening", &open, |worker, survivor| {
            catches(jury, worker, &case, &survivor.proof)
        })?;
        for (survivor, is_caught) in open.iter_mut().zip(caught) {
            if is_caught {
                survivor.closed_by = Some(name.clone());
            }
        }
        open.retain(|survivor| survivor.closed_by.is_none());
    }
    Ok(())
}

fn catches(jury: &Jury, worker: &mut Worker, case: &Case, proof: &Proof) -> Result<bool> {
    if proof.case.input == case.input {
        return Ok(true);
    }
    // Waiting for each program that hangs, on each new test, would take too long.
    Ok(proof.run.verdict() != Verdict::TLE
        && sure_failure(jury, worker, &proof.program, case)?.is_some())
}
