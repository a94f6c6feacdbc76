//! Building the candidates of one search.

use std::path::{Path, PathBuf};

use jurykit_engine::{Error, Jury, Provenance, Result, groups};
use jurykit_problem::{Problem, Solution, files};
use jurykit_results::{CandidateResult, Notice, NoticeKind, Verdict};
use jurykit_runner::{BuildError, Program};

use crate::Steering;
use crate::candidates::candidate::{Candidate, Chosen, Claim};

/// One solution of a search.
pub(crate) struct Entry {
    /// What will be said of it.
    pub result: CandidateResult,
    /// `None` if it cannot run, and the result says why.
    pub candidate: Option<Candidate>,
}

/// Builds the sources named or, with none, the problem's listed solutions.
pub(crate) fn candidates(
    jury: &Jury,
    named: &[PathBuf],
    steering: Steering,
    notices: &mut Vec<Notice>,
) -> Result<Vec<Entry>> {
    let problem = jury.problem;
    let (chosen, solutions) = match named {
        [] if steering == Steering::Slowest => (Chosen::ByManifest, solutions_to_time(problem)?),
        [] => (Chosen::ByManifest, listed_solutions(problem, notices)?),
        _ => (Chosen::ByName, named.iter().map(|source| named_solution(problem, source)).collect()),
    };
    let programs = jury.session.map("building", &solutions, |_, solution| {
        Ok(jury.build(&solution.source, Provenance::of(problem, &solution.source)))
    })?;

    let mut entries = Vec::new();
    for (solution, program) in solutions.iter().zip(programs) {
        let entry = entry(jury, solution, chosen, program)?;
        if chosen == Chosen::ByName
            && entry.candidate.iter().any(|candidate| candidate.claim.has_filter())
        {
            let message =
                format!("{} sees only the inputs that problem.toml says it solves", solution.name);
            problem.notify(
                notices,
                Notice::new(NoticeKind::PartialSolution, message).about(&solution.name),
            );
        }
        entries.push(entry);
    }
    if entries.iter().all(|entry| entry.candidate.is_none() && entry.result.verdict.is_none()) {
        problem.notify(
            notices,
            Notice::new(NoticeKind::NothingTested, "every listed solution is skipped"),
        );
    }
    Ok(entries)
}

/// The reference runs on every case as it is, so it is a candidate only if there is no other.
fn listed_solutions(problem: &Problem, notices: &mut Vec<Notice>) -> Result<Vec<Solution>> {
    let mut programs = problem.solutions.clone();
    programs.retain(|solution| !problem.delivery.takes_as_outputs(&solution.source));
    match &programs[..] {
        [] => Err(Error::request("name a candidate to test; there are no listed solutions")),
        [only] if problem.is_reference(only) => {
            let message = "only the reference is listed, so there is nothing to compare it with; this checks only that it keeps to the limits and that the checker accepts it";
            problem.notify(notices, Notice::new(NoticeKind::ReferenceAlone, message));
            Ok(vec![only.clone()])
        }
        all => Ok(all.iter().filter(|solution| !problem.is_reference(solution)).cloned().collect()),
    }
}

/// The reference is one of them. Of a solution that is wrong anyway, the time does not matter.
fn solutions_to_time(problem: &Problem) -> Result<Vec<Solution>> {
    let may_pass =
        |solution: &&Solution| !solution.expect.must_fail() || !solution.groups.is_empty();
    let solutions: Vec<_> = problem.solutions.iter().filter(may_pass).cloned().collect();
    if solutions.is_empty() {
        return Err(Error::request("name a solution to time; no right one is listed"));
    }
    Ok(solutions)
}

/// A source from the command line. It should pass, though a listed one only where it claims to.
fn named_solution(problem: &Problem, source: &Path) -> Solution {
    let right = Solution::right(source.to_owned());
    match problem.listed_solution(source) {
        Some(listed) => {
            Solution { only: listed.only.clone(), groups: listed.groups.clone(), ..right }
        }
        None => right,
    }
}

fn entry(
    jury: &Jury,
    solution: &Solution,
    chosen: Chosen,
    program: std::result::Result<Program, BuildError>,
) -> Result<Entry> {
    let mut result = CandidateResult {
        candidate: files::shown(&solution.source),
        name: solution.name.clone(),
        expected: solution.expect.clone(),
        as_expected: true,
        verdict: None,
        cases: 0,
        message: String::new(),
        guidance: None,
        slowest: None,
    };
    match program {
        Ok(program) => {
            let has_known_rules = |group| groups::has_known_rules(jury, group);
            if let Some(claim) = Claim::of(solution, chosen, &jury.problem.groups, has_known_rules)?
            {
                result.expected = claim.expect.clone();
                let candidate =
                    Candidate { source: solution.source.clone(), program, chosen, claim };
                return Ok(Entry { result, candidate: Some(candidate) });
            }
            if chosen == Chosen::ByName {
                let name = &result.name;
                return Err(Error::request(format!(
                    "{name} is listed as partial, and no `require` tells which inputs it solves"
                ))
                .help("give a `require` to a group that it passes, or an `only` to the solution"));
            }
            result.message =
                "it solves only some groups, and they have no `require` to pick their inputs by"
                    .to_owned();
        }
        Err(BuildError::Compile(log)) => {
            result.verdict = Some(Verdict::CE);
            result.message = log;
            result.as_expected = solution.expect.allows(Verdict::CE);
        }
        Err(BuildError::Grader(fault)) => return Err(Error::jury(fault)),
        Err(error) if chosen == Chosen::ByName => {
            return Err(Error::request(format!("{} cannot be built: {error}", result.candidate)));
        }
        Err(error) => result.message = error.to_string(),
    }
    Ok(Entry { result, candidate: None })
}
