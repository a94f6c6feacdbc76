//! From a failure seen in a search to a proof, or to the reason why it is none.

use std::time::{Duration, Instant};

use jurykit_engine::{
    Case, Data, Judged, Jury, LARGE_BYTES, Mode, Result, SANITIZER_COST, judge, trial,
};
use jurykit_results::Verdict;
use jurykit_runner::{Program, Worker};
use jurykit_search::{Budget, Shrinker};

use super::candidate::{Candidate, Mutant, MutantOutcome, Proof};
use super::original::Build;
use crate::context::{Purpose, is_small};
use crate::mutation::Grammar;
use crate::pool::solve_or_report;

/// One input is shrunk for at most this part of the audit's time.
const SHRINKING_DIVISOR: u32 = 40;
/// How many fresh runs in a row must fail in the same way.
const REPEATS: usize = 3;
/// A mutant that is too slow is wrong only where the original is this many times under the limit.
const CLEARLY_UNDER: u32 = 20;

/// Looks into a candidate's failure on a case. `limit` is the one under which it got the verdict.
pub fn prove(
    candidate: &Candidate,
    worker: &mut Worker,
    case: &Case,
    verdict: Verdict,
    limit: Duration,
) -> Result<MutantOutcome> {
    let context = candidate.context;
    if context.purpose == Purpose::Suite {
        let program = candidate.program.clone();
        return Ok(match sure_failure(context.jury, worker, &program, case)? {
            Some(run) => MutantOutcome::Wrong(Box::new(Proof { program, case: case.clone(), run })),
            None => MutantOutcome::Unproven,
        });
    }
    let input = &case.input.in_memory()?;
    let mut inputs = vec![shrink(candidate, worker, input, verdict, limit)?, input.clone()];
    inputs.dedup();
    for input in inputs {
        if let Some(case) = solve_or_report(context, worker, &input, Mode::Fresh)?
            && let Some(run) = sure_failure(context.jury, worker, &candidate.program, &case)?
        {
            return confirm_hole(
                candidate,
                worker,
                Proof { program: candidate.program.clone(), case, run },
            );
        }
    }
    Ok(MutantOutcome::Unproven)
}

/// A program's failure under the real limits, if it fails in the same way every time.
pub fn sure_failure(
    jury: &Jury,
    worker: &mut Worker,
    program: &Program,
    case: &Case,
) -> Result<Option<Judged>> {
    let mut run = || judge(jury, worker, program, case, jury.limit_for(program));
    let first = run()?;
    if first.verdict() == Verdict::JE || case.is_passed_by(&first.judgement) {
        return Ok(None);
    }
    // A run near the time limit has been repeated alone already.
    let repeats = if first.verdict() == Verdict::TLE { 1 } else { REPEATS };
    for _ in 1..repeats {
        if run()?.verdict() != first.verdict() {
            return Ok(None);
        }
    }
    Ok(Some(first))
}

/// The smallest input found with the same verdict.
fn shrink(
    candidate: &Candidate,
    worker: &mut Worker,
    input: &Data,
    verdict: Verdict,
    limit: Duration,
) -> Result<Data> {
    // Shrinking a slow solution's input leads to the very edge of the limit.
    if verdict == Verdict::TLE && limit == candidate.limit() {
        return Ok(input.clone());
    }
    let context = candidate.context;
    let mode = if verdict == Verdict::MLE { Mode::Fresh } else { Mode::Warm };
    let time = context.time_until(candidate.until).min(context.time / SHRINKING_DIVISOR);
    let mut shrinker = Shrinker::new(
        context.jury,
        input,
        mode,
        Budget { attempts: u64::MAX, work: Duration::MAX, deadline: Some(Instant::now() + time) },
        |worker, input| {
            if !candidate.meets(worker, input)? {
                return Ok(false);
            }
            let Some(case) = solve_or_report(context, worker, input, mode)? else {
                return Ok(false);
            };
            let trial = trial(context.jury, worker, &candidate.program, &case, limit, mode)?;
            Ok(trial.verdict() == verdict && !case.is_passed_by(&trial.judgement))
        },
    )
    // The validators have probes of their own.
    .ignoring_validator_failures();
    shrinker.by_spec(worker, None)?;
    Ok(shrinker.smallest)
}

/// Makes sure, in fresh processes, that it is the tests that are at fault.
fn confirm_hole(candidate: &Candidate, worker: &mut Worker, proof: Proof) -> Result<MutantOutcome> {
    let context = candidate.context;
    let limit = candidate.limit();
    // Runs on large tests are always fresh, so only the small tests need repeating.
    for (index, test) in candidate.tests().filter(|(_, test)| is_small(&test.case)) {
        let run = judge(context.jury, worker, &candidate.program, &test.case, limit)?;
        if !test.case.is_passed_by(&run.judgement) {
            return Ok(MutantOutcome::Killed(index));
        }
    }
    let Some(mutant) = &candidate.mutant else {
        return Ok(MutantOutcome::Wrong(Box::new(proof)));
    };
    let right = judge(context.jury, worker, mutant.right, &proof.case, limit)?;
    if !proof.case.is_passed_by(&right.judgement) {
        let name = &mutant.original.solution.name;
        context.findings.say_right_solution_fails(name, &proof.case, &right)?;
        return Ok(MutantOutcome::Unproven);
    }
    let is_easy =
        proof.case.input.size() <= LARGE_BYTES && right.execution().cpu * CLEARLY_UNDER <= limit;
    if proof.run.verdict().is_by_measurement() && !is_easy {
        return Ok(MutantOutcome::Unproven);
    }
    match mutant.original.grammar {
        Grammar::C => confirm_with_sanitizers(candidate, worker, mutant, proof),
        Grammar::Rust | Grammar::Python => Ok(MutantOutcome::Wrong(Box::new(proof))),
    }
}

/// A C mutant may fail through undefined behaviour, such as an overflow. That is a hole only if no
/// test triggers it. If one does, the mutant passes by luck, and a new test might not catch it either.
fn confirm_with_sanitizers(
    candidate: &Candidate,
    worker: &mut Worker,
    mutant: &Mutant,
    proof: Proof,
) -> Result<MutantOutcome> {
    let context = candidate.context;
    if candidate.is_late() {
        return Ok(MutantOutcome::Untried);
    }
    let Some(sanitized) = mutant.original.build(context, &mutant.text, Build::Sanitized)? else {
        return Ok(MutantOutcome::Unproven);
    };
    let on_proof = judge(context.jury, worker, &sanitized, &proof.case, candidate.limit())?;
    if proof.case.is_passed_by(&on_proof.judgement) {
        return Ok(MutantOutcome::Unproven);
    }
    for test in &context.tests {
        if candidate.is_late() {
            return Ok(MutantOutcome::Untried);
        }
        let run = judge(
            context.jury,
            worker,
            &sanitized,
            &test.case,
            candidate.limit() * SANITIZER_COST,
        )?;
        if matches!(run.verdict(), Verdict::RE | Verdict::WA | Verdict::PE)
            && !test.case.is_passed_by(&run.judgement)
        {
            return Ok(MutantOutcome::Unproven);
        }
    }
    Ok(MutantOutcome::Wrong(Box::new(proof)))
}
