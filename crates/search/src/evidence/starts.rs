//! The way in which each program of a search starts.

use jurykit_engine::{Jury, Mode};
use jurykit_problem::{Delivery, files};
use jurykit_results::ProgramStart;
use jurykit_runner::{Program, Start, Way};

use crate::candidates::build::Entry;
use crate::candidates::candidate::Candidate;

/// For the result: the candidates' ways, and then the jury's.
pub(crate) fn of_all(jury: &Jury, entries: &[Entry], mode: Mode) -> Vec<ProgramStart> {
    let interactor = jury.task.interactor().map(|program| &program.source);
    let fresh = |reason| Way { start: Start::Fresh, reason: Some(reason) };
    let for_all = match jury.problem.delivery {
        Delivery::Passes(_) => Some(fresh("each pass needs a new process")),
        _ => (mode != Mode::Warm).then(|| fresh("as asked")),
    };
    let in_dialogue =
        for_all.or(interactor.map(|_| fresh("an interactive run needs a new process")));

    let mut starts = Vec::new();
    for entry in entries {
        if let Some(candidate) = &entry.candidate {
            let way = in_dialogue.unwrap_or(candidate.program.way_taken());
            starts.push(describe(entry.result.name.clone(), way));
        }
    }
    for (source, program) in jury.programs() {
        let talks = [jury.problem.reference.as_ref(), interactor].contains(&Some(&source));
        let forced = if talks { in_dialogue } else { for_all };
        let start = describe(files::name(&source), forced.unwrap_or(program.way_taken()));
        if !starts.contains(&start) {
            starts.push(start);
        }
    }
    starts
}

fn describe(name: String, way: Way) -> ProgramStart {
    let start = match way.start {
        Start::Fresh => "fresh",
        Start::Forked => "forked",
        Start::Restored => "restored",
    };
    ProgramStart { name, start: start.into(), reason: way.reason.unwrap_or_default().into() }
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
