//! Closing the holes in the tests with few new tests.

use std::cmp::Reverse;

use jurykit_engine::Result;
use jurykit_problem::Verdict;

use super::Escape;
use super::proof::sure_failure;
use crate::bench::Bench;

/// Adds some of the proofs' inputs as tests, and notes for each escape the test that ends it.
///
/// The largest go first, as they tend to catch the most; an input is added only if none before it
/// catches its program.
pub fn close(
    bench: &Bench,
    escapes: &[Escape],
    closers: &mut [Option<String>],
    added: &mut Vec<String>,
) -> Result<()> {
    let mut open: Vec<usize> = (0..escapes.len()).collect();
    open.sort_by_key(|&index| Reverse(escapes[index].proof.solved.input.len()));
    while let Some((&first, others)) = open.split_first() {
        let solved = &escapes[first].proof.solved;
        let name = bench.jury.keep("audit", &solved.input)?;
        closers[first] = Some(name.clone());
        added.push(name.clone());
        let caught = bench.jury.session.map("strengthening", others, |lane, &index| {
            let proof = &escapes[index].proof;
            if proof.solved.input == solved.input {
                return Ok(true);
            }
            // Waiting for each program that hangs, on each new test, would take too long.
            Ok(proof.run.verdict != Verdict::TLE
                && sure_failure(bench, lane, &proof.program, solved)?.is_some())
        })?;
        for (&index, _) in others.iter().zip(caught).filter(|(_, caught)| *caught) {
            closers[index] = Some(name.clone());
        }
        open.retain(|&index| closers[index].is_none());
    }
    Ok(())
}
