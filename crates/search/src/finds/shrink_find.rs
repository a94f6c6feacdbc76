//! Shrinking a find, so that the candidate still fails in the same way.

use jurykit_engine::{Case, ErrorKind, Mode, Result};
use jurykit_results::Verdict;
use jurykit_runner::Worker;

use crate::candidates::candidate::{Candidate, Chosen, LazyInput};
use crate::finds::find::Find;
use crate::finds::save;
use crate::run::brute::Occasion;
use crate::run::oracle::Oracle;
use crate::{Budget, Cases, Options, Shrinker};

/// Shrinks a find by the spec or, with none, to the smallest failure among further cases.
pub(crate) fn shrink(
    oracle: &Oracle,
    worker: &mut Worker,
    candidate: &Candidate,
    find: &Find,
    cases: Option<&Cases>,
    options: &Options,
) -> Result<Find> {
    let jury = oracle.jury;
    let verdict = find.caught.run.verdict();
    // Each attempt at a `TLE` takes seconds, which only a user who named the program will wait for.
    let is_too_slow_to_shrink = verdict == Verdict::TLE && candidate.chosen == Chosen::ByManifest;
    if options.no_shrink || find.rank.is_flaky || is_too_slow_to_shrink {
        return Ok(find.clone());
    }

    let mode = options.cases.mode;
    let mut attempts = 0;
    let found = &find.caught.case;
    let mut shrinker = Shrinker::new(jury, &found.input, mode, Budget::USUAL, |worker, input| {
        attempts += 1;
        jury.session.report("shrinking", attempts, attempts as f64 / Budget::USUAL.attempts as f64);
        fails_alike(oracle, worker, candidate, &found.with_input(input), verdict, mode)
    });
    let mut new_origin = None;
    match cases {
        Some(cases) if jury.problem.spec.is_none() => {
            new_origin = shrinker.by_further_cases(worker, cases, find.rank.case + 1)?;
        }
        _ => shrinker.by_spec(worker, options.cases.filter.as_ref())?,
    }

    let mut find = Find { shrunk: Some(shrinker.record), ..find.clone() };
    find.fault = shrinker.fault.map(|(error, input)| match input {
        Some(input) => save::blame(jury, options, error, &input, "an input tried while shrinking"),
        None => error,
    });
    if shrinker.smallest == found.input {
        return Ok(find);
    }
    // The smaller input is taken only if fresh processes agree that it fails in the same way.
    match oracle.confirm(worker, candidate, &found.with_input(&shrinker.smallest)) {
        Ok(Some(caught)) if caught.run.verdict() == verdict => {
            find.caught = caught;
            if let Some(origin) = new_origin {
                find.seed = origin.seed;
                find.origin = origin.describe();
            }
        }
        Ok(_) => {}
        Err(error) if error.kind == ErrorKind::Jury => find.fault = Some(error),
        Err(error) => return Err(error),
    }
    Ok(find)
}

fn fails_alike(
    oracle: &Oracle,
    worker: &mut Worker,
    candidate: &Candidate,
    case: &Case,
    verdict: Verdict,
    mode: Mode,
) -> Result<bool> {
    let jury = oracle.jury;
    if !candidate.claim.covers(jury, worker, &LazyInput::new(&case.input), mode)? {
        return Ok(false);
    }
    // A crash or a broken limit shows without an answer, unless an interactor needs one.
    let needs_answer =
        matches!(verdict, Verdict::WA | Verdict::PE) || !jury.task.compares_outputs();
    let case = if needs_answer {
        oracle.solve_if_worthwhile(worker, case, Occasion::AFTER_THE_SEARCH, mode)?
    } else {
        case.clone()
    };
    let mode = if verdict.is_by_measurement() { Mode::Fresh } else { mode };
    let trial = oracle.trial(worker, candidate, &case, mode)?;
    // An input at the very edge of the time limit would fail only now and then.
    Ok(trial.verdict() == verdict && (verdict != Verdict::TLE || trial.is_far_over()))
}
