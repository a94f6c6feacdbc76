//! `stress` and `shrink`, from building the candidates to the result.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use jurykit_engine::{Case, Error, Jury, Mode, ReferenceRole, Result, lock, read_valid_input};
use jurykit_problem::files;
use jurykit_results::{Notice, NoticeKind, SearchResult, StressResult};

use crate::candidates::build;
use crate::candidates::candidate::Candidate;
use crate::evidence::{starts, warnings};
use crate::finds::find::{Find, Rank};
use crate::finds::{outvoted, shrink_find};
use crate::run::oracle::Oracle;
use crate::run::outcome::{Outcome, Standing};
use crate::run::turns;
use crate::summary::add_to_result;
use crate::{Cases, Options, Steering};

/// Searches for failures of the sources named or, with none, of the problem's listed solutions.
///
/// What was found stays in `result` even if an error ends the work.
pub fn stress(
    jury: &Jury,
    named: &[PathBuf],
    options: &Options,
    result: &mut StressResult,
) -> Result<()> {
    let problem = jury.problem;
    if options.steering == Steering::Slowest && problem.spec.is_none() {
        return Err(Error::request("--slowest needs a spec of the input")
            .help("add an input.spec to the problem, or pass --spec"));
    }
    match &options.cases.generator {
        Some(generator) => jury.prepare([generator], problem.reference.as_deref())?,
        None => {
            let generators = problem.tests.iter().filter_map(|test| test.origin.command());
            jury.prepare(generators, problem.reference.as_deref())?;
        }
    }
    let entries = build::candidates(jury, named, options.steering, &mut result.notices)?;
    let candidates: Vec<&Candidate> =
        entries.iter().filter_map(|entry| entry.candidate.as_ref()).collect();
    let mut oracle = Oracle::new(jury, reference_role(options, named))?;
    if options.steering == Steering::Slowest {
        oracle = oracle.timing_in_full();
    }
    let programs: Vec<_> = candidates.iter().map(|candidate| &candidate.program).collect();
    let cases = Cases::new(jury, &options.cases, &programs)?;
    jury.session.check_stop()?;

    let mut outcome = turns::run(&oracle, &cases, &candidates, options);
    let fault = fault_of(&outcome, || outcome.jury_failures.error(&oracle, &candidates, options));
    let mut finish = || -> Result<()> {
        jury.session.check_stop()?;
        if fault.is_none() {
            for warning in warnings_about(jury, &cases, options, &outcome)? {
                problem.notify(&mut result.notices, warning);
            }
        }
        shrink_finds(&oracle, &cases, &candidates, options, &mut outcome)?;
        if let Some(warning) = outvoted::warning(&oracle, &entries, &outcome.standings)? {
            problem.notify(&mut result.notices, warning);
        }
        Ok(())
    };
    // The finds are saved even if the rest is cut short.
    let finished = finish();
    outcome.counts.starts = starts::of_all(jury, &entries, options.cases.mode);
    add_to_result(&oracle, options, entries, outcome, result)?;
    finished?;
    fault.map_or(Ok(()), Err)
}

fn shrink_finds(
    oracle: &Oracle,
    cases: &Cases,
    candidates: &[&Candidate],
    options: &Options,
    outcome: &mut Outcome,
) -> Result<()> {
    let finds = outcome.standings.iter_mut().map(|standing| Mutex::new(&mut standing.find));
    let finds: Vec<_> = candidates.iter().zip(finds).collect();
    oracle.jury.session.map("shrinking", &finds, |worker, (candidate, find)| {
        if let Some(find) = &mut **lock(find) {
            *find = shrink_find::shrink(oracle, worker, candidate, find, Some(cases), options)?;
        }
        Ok(())
    })?;
    Ok(())
}

/// Shrinks an input on which `source` fails.
pub fn shrink(
    jury: &Jury,
    source: &Path,
    input_file: &Path,
    options: &Options,
    result: &mut StressResult,
) -> Result<()> {
    if jury.problem.spec.is_none() && !options.no_shrink {
        return Err(Error::request("shrinking needs a spec of the input")
            .help("pass --spec FILE or --like INPUT, or use a problem that has an input.spec"));
    }
    jury.prepare([], jury.problem.reference.as_deref())?;
    let origin = files::shown(input_file);
    let input = read_valid_input(jury, input_file)?;
    let case = Case::unanswered(&input);
    let named = [source.to_owned()];
    let entries = build::candidates(jury, &named, options.steering, &mut result.notices)?;
    let oracle = Oracle::new(jury, reference_role(options, &named))?;

    let mut outcome = Outcome::default();
    // There is none if the source does not compile.
    if let Some(candidate) = entries.iter().find_map(|entry| entry.candidate.as_ref()) {
        let worker = &mut jury.session.worker();
        let mut shrunk = None;
        if let Some(caught) = oracle.confirm(worker, candidate, &case)? {
            let find = Find {
                caught,
                rank: Rank::default(),
                seed: 0,
                origin,
                needs_input: false,
                shrunk: None,
                fault: None,
            };
            shrunk = Some(shrink_find::shrink(&oracle, worker, candidate, &find, None, options)?);
        } else if oracle.solve(worker, &case, Mode::Fresh)?.known_answer().is_none() {
            return Err(Error::jury(format!("the reference is too slow to answer {origin}"))
                .help("give it more time with --time-limit"));
        } else {
            let message =
                format!("{} passes {origin}: there is nothing to shrink", files::name(source));
            jury.problem.notify(&mut result.notices, Notice::new(NoticeKind::NoFailure, message));
        }
        outcome.counts =
            SearchResult { cases: 1, largest_bytes: input.size(), ..SearchResult::default() };
        outcome.standings.push(Standing::after_one_case(shrunk));
    }
    add_to_result(&oracle, options, entries, outcome, result)
}

fn reference_role(options: &Options, named: &[PathBuf]) -> ReferenceRole {
    match named {
        _ if options.brute_reference => ReferenceRole::BruteForce,
        // The listed solutions are under test, and the reference is one of them.
        [] => ReferenceRole::Solution,
        _ => ReferenceRole::Oracle,
    }
}

fn fault_of(outcome: &Outcome, jury_failure: impl FnOnce() -> Option<Error>) -> Option<Error> {
    if let Some((_, error)) = &outcome.fault {
        return Some(error.clone());
    }
    if let Some(error) = jury_failure() {
        return Some(error);
    }
    if outcome.standings.iter().any(|standing| standing.find.is_some()) {
        return None;
    }
    warnings::nothing_compared(&outcome.counts, outcome.last_refusal.as_deref())
}

fn warnings_about(
    jury: &Jury,
    cases: &Cases,
    options: &Options,
    outcome: &Outcome,
) -> Result<Vec<Notice>> {
    let mut notices = Vec::new();
    if outcome.standings.iter().any(|standing| standing.find.is_none()) {
        notices = warnings::little_compared(&outcome.counts, outcome.last_refusal.as_deref());
        // The user's own generator is not held back by the spec's rules.
        let spec =
            if options.cases.generator.is_some() { None } else { jury.problem.spec.as_ref() };
        notices.extend(outcome.tried.notices(|size| spec?.obstacle(&cases.plan.filter, size)));
        if options.steering != Steering::Slowest {
            notices.extend(warnings::tests_left_out(&cases.plan, options, &outcome.tests_run));
        }
    }
    if let Some(generator) = &options.cases.generator {
        notices.extend(warnings::misused_seed(
            jury,
            generator,
            &options.cases,
            &cases.plan,
            outcome.counts.cases,
        )?);
    }
    Ok(notices)
}
