//! A ruling is what a checker or an interactor decides about one pass: its judgement, and the input
//! of the next pass if there is to be one.

use jurykit_problem::{JuryProgram, Protocol, files};
use jurykit_results::Verdict;
use jurykit_runner::{End, Run};

use crate::jury::protocol;
use crate::{Job, Judgement};

/// What a Kattis program writes in its feedback folder to ask for another pass.
const NEXT_INPUT_FILE: &str = "nextpass.in";

/// Which pass it is.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    /// Counted from 1.
    pub number: u32,
    /// How many there may be.
    pub most: u32,
}

impl Position {
    pub fn is_last(self) -> bool {
        self.number == self.most
    }

    /// The same pass, with none allowed after it.
    pub fn as_last(self) -> Position {
        Position { most: self.number, ..self }
    }
}

/// What the jury has made of one pass.
pub(crate) struct Ruling {
    pub judgement: Judgement,
    /// `None` if no pass follows.
    pub next_input: Option<Vec<u8>>,
}

/// Reads a finished checker or interactor, and takes the next input out of its run.
pub(crate) fn of(job: Job, program: &JuryProgram, run: &mut Run, position: Position) -> Ruling {
    if program.protocol == Protocol::Kattis {
        return by_kattis(job, program, run, position);
    }
    if position.is_last() {
        return Ruling { judgement: protocol::judgement(job, program, run), next_input: None };
    }
    // Polygon makes every run, and takes the next input from the program's usual output.
    let next_input = match job {
        Job::Interactor => protocol::interactor_output(run),
        // The next input may quote the contestant, so it must not be read as the checker's message.
        _ if run.end == End::Exited(0) => std::mem::take(&mut run.stdout),
        _ => run.stdout.clone(),
    };
    let judgement = protocol::judgement(job, program, run);
    let goes_on = judgement.score > 0.0;
    Ruling { judgement, next_input: goes_on.then_some(next_input) }
}

fn by_kattis(job: Job, program: &JuryProgram, run: &mut Run, position: Position) -> Ruling {
    let judgement = protocol::judgement(job, program, run);
    let next_input = run.folder.remove(NEXT_INPUT_FILE);
    if next_input.is_none() || judgement.verdict == Verdict::JE {
        return Ruling { judgement, next_input: None };
    }
    let fault = if !judgement.accepted_by_checker {
        format!("rejects the pass, yet writes {NEXT_INPUT_FILE}")
    } else if position.is_last() {
        format!("asks for another pass, though `passes` is {}", position.most)
    } else {
        // A score file stays in the folder, where the next pass may change it.
        return Ruling { judgement: Judgement::accepted(), next_input };
    };
    let message = format!("the {job} {} {fault}", files::shown(&program.source));
    Ruling { judgement: Judgement::failed(Verdict::JE, message), next_input: None }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::run;

    #[test]
    fn a_kattis_program_asks_for_a_pass_by_a_file_and_only_while_it_accepts() {
        for (code, written, number, verdict, goes_on) in [
            (42, Some("7"), 1, Verdict::AC, true),
            (42, Some(""), 1, Verdict::AC, true),
            (42, None, 1, Verdict::AC, false),
            (43, None, 1, Verdict::WA, false),
            (43, Some("7"), 1, Verdict::JE, false),
            (42, Some("7"), 2, Verdict::JE, false),
        ] {
            let checker =
                JuryProgram { protocol: Protocol::Kattis, ..JuryProgram::new("check".into()) };
            let mut run = run(End::Exited(code), 1, "");
            run.folder.extend(written.map(|text| (NEXT_INPUT_FILE.to_owned(), text.into())));
            let ruling = of(Job::Checker, &checker, &mut run, Position { number, most: 2 });
            assert_eq!(ruling.judgement.verdict, verdict, "{code} {written:?} {number}");
            assert_eq!(ruling.next_input.is_some(), goes_on, "{code} {written:?} {number}");
            assert!(run.folder.is_empty());
        }
    }

    #[test]
    fn a_testlib_checker_prints_the_next_input_in_every_pass_but_the_last() {
        for (code, stdout, stderr, number, score, goes_on) in [
            (0, "wrong answer is just the message", "", 1, 1.0, true),
            (0, "", "ok", 1, 1.0, true),
            (7, "7", "points 0.5", 1, 0.5, true),
            (7, "", "points 0", 1, 0.0, false),
            (1, "7", "wrong answer", 1, 0.0, false),
            (0, "7", "ok", 2, 1.0, false),
        ] {
            let checker = JuryProgram::new("check".into());
            let mut run = Run { stdout: stdout.into(), ..run(End::Exited(code), 1, stderr) };
            let ruling = of(Job::Checker, &checker, &mut run, Position { number, most: 2 });
            assert_eq!(ruling.judgement.score, score, "{stdout} {stderr}");
            assert_eq!(ruling.next_input, goes_on.then(|| stdout.into()), "{stdout} {stderr}");
        }
    }
}
