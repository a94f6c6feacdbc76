//! The way by which the fuzz targets reach private parsers without running a program.

use jurykit_problem::{JuryProgram, Problem};
use jurykit_runner::Run;

use crate::judging::ruling::{self, Position};
use crate::jury::protocol;
use crate::outputs::names::Names;
use crate::{Job, Judgement};

/// What a run means as that of a checker and of an interactor, in an early pass and in the last.
pub fn judgements(program: &JuryProgram, finished_run: impl Fn() -> Run) -> Vec<Judgement> {
    protocol::validator_says(program.protocol, &finished_run());
    let mut judgements = Vec::new();
    for job in [Job::Checker, Job::Interactor] {
        for number in [1, 2] {
            let position = Position { number, most: 2 };
            judgements.push(ruling::of(job, program, &mut finished_run(), position).judgement);
        }
    }
    judgements
}

/// The index of the test that a contestant's file is taken to be the output of.
pub fn test_of_output(problem: &Problem, path: &str) -> Option<usize> {
    Some(Names::new(&problem.id, &problem.tests).test_of(path)?.test)
}
