//! `diff`: what the checker says of one output, and where that output differs from the answer.

use std::path::Path;

use jurykit_problem::{Checker, Task, files};
use jurykit_results::DiffResult;
use jurykit_results::difference::Difference;

use crate::{
    Answer, Case, Data, Error, Jury, Mode, ReferenceRole, Result, check, read_valid_input, solve,
    suite,
};

/// The input that an output is for.
#[derive(Clone, Copy, Debug)]
pub enum Given<'a> {
    /// There is no input, and two outputs are merely compared.
    Nothing,
    /// A file.
    File(&'a Path),
    /// A test of the problem.
    Test(&'a str),
}

/// Judges an output. Without an answer's file, the test or the reference gives the answer.
pub fn diff(jury: &Jury, given: Given, answer: Option<&Path>, output: &Path) -> Result<DiffResult> {
    let checker = match &jury.task {
        Task::Batch { checker: Checker::Standard(standard) } => standard.to_string(),
        Task::Batch { checker: Checker::Program(program) } => files::shown(&program.source),
        Task::Batch { checker: Checker::Spec(checker) } if matches!(given, Given::Nothing) => {
            let name = files::shown(&checker.source);
            return Err(Error::request(format!("{name} needs the input that the outputs are for"))
                .help("pass --input FILE or --test NAME"));
        }
        Task::Batch { checker: Checker::Spec(checker) } => files::shown(&checker.source),
        Task::Passes { .. } => {
            return Err(Error::request("a problem of several passes has no one output to compare")
                .help("`jury run` shows every pass of a solution"));
        }
        Task::Interactive { .. } => {
            return Err(Error::request("an interactive problem has no output to compare")
                .help("`jury judge` shows the dialogue of a failing run"));
        }
    };
    let worker = &mut jury.session.worker();
    let output = Data::from(files::read_output(output)?);
    let written = answer.map(files::read_output).transpose()?;
    let mut case = match given {
        Given::Nothing => Case::unanswered(&Data::default()),
        Given::File(path) => Case::unanswered(&read_valid_input(jury, path)?),
        Given::Test(name) => match &suite::make(jury, &[name.to_owned()])?.tests[..] {
            [test] => test.case.in_memory()?,
            several => {
                let count = several.len();
                return Err(Error::request(format!("`{name}` names {count} tests; name one")));
            }
        },
    };
    if let Some(written) = written {
        case.answer = Answer::Unchecked(written.into());
    } else if case.known_answer().is_none() {
        case = solve(jury, worker, &case, ReferenceRole::Oracle, Mode::Fresh)?.case;
    }
    let judgement = check(jury, worker, &case, &output, Mode::Fresh)?;
    let difference = match judgement.difference {
        Some(difference) => Some(*difference),
        None => Difference::between(&case.answer_bytes()?, &output.bytes()?),
    };
    Ok(DiffResult {
        verdict: judgement.verdict,
        checker,
        message: judgement.message,
        score: judgement.score,
        difference,
    })
}
