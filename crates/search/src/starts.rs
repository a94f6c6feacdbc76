//! The way in which each program of a search starts.

use jurykit_engine::{Jury, Mode};
use jurykit_problem::files;
use jurykit_results::ProgramStart;
use jurykit_runner::{Program, Start, Way};

use crate::candidate::Candidate;
use crate::candidates::Entry;

/// For the result: the candidates' ways, and then the jury's.
pub(crate) fn of_all(jury: &Jury, entries: &[Entry], mode: Mode) -> Vec<ProgramStart> {
    let describe = |name: String, program: &Program, talks: bool| {
        let fresh = |reason| Way { start: Start::Fresh, reason: Some(reason) };
        let way = match mode {
            Mode::Fresh | Mode::Alone => fresh("as asked"),
            Mode::Warm if talks => fresh("a dialogue is never warm"),
            Mode::Warm => program.way(),
        };
        let start = format!("{:?}", way.start).to_lowercase();
        ProgramStart { name, start, reason: way.reason.unwrap_or_default().to_owned() }
    };
    let interactor = jury.task.interactor().map(|program| &program.source);
    let mut starts = Vec::new();
    for entry in entries {
        if let Some(candidate) = &entry.candidate {
            starts.push(describe(
                entry.result.name.clone(),
                &candidate.program,
                interactor.is_some(),
            ));
        }
    }
    for (source, program) in jury.programs() {
        let is_reference = jury.problem.reference.as_ref() == Some(&source);
        let talks = interactor.is_some_and(|interactor| is_reference || *interactor == source);
        let start = describe(files::name(&source), &program, talks);
        if !starts.contains(&start) {
            starts.push(start);
        }
    }
    starts
}

/// A candidate fails only in warm runs, and any program may be the cause. So the quickest of them
/// take the next slower way, until the failure goes.
pub(crate) fn slow_down(jury: &Jury, candidate: &Candidate) {
    let mut programs: Vec<Program> = jury.programs().into_values().collect();
    programs.push(candidate.program.clone());
    let any_is_restored = programs.iter().any(|program| program.way().start == Start::Restored);
    let slower = if any_is_restored { Start::Forked } else { Start::Fresh };
    for program in programs {
        program.slow_to(slower, "a case failed only in warm runs");
    }
}
