//! The commands that look at one file at a time: `diff`, `validate`, `run` and `gen --seed`.

use std::path::{Path, PathBuf};

use jurykit_problem::{Checker, Task, files};
use jurykit_results::difference::{Difference, Excerpt};
use jurykit_results::{DiffResult, RunResult, ValidateResult, Validated, Verdict};
use jurykit_runner::{BuildError, BuildOptions, Program};
use jurykit_spec::Filter;

use crate::draw::{Drawn, draw_valid};
use crate::one_run::OneRun;
use crate::{
    Answer, Case, Data, Error, Jury, Mode, Provenance, ReferenceRole, Result, Scope, Validity,
    check, protocol, solve, suite, transcript, validate,
};

/// The input that an output is for.
#[derive(Clone, Copy, Debug)]
pub enum Given<'a> {
    /// None: two outputs are compared.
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
                return Err(Error::request(format!(
                    "`{name}` names {} tests; name one",
                    several.len()
                )));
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
        None => Difference::between(&case.answer_or_empty().bytes()?, &output.bytes()?),
    };
    Ok(DiffResult {
        verdict: judgement.verdict,
        checker,
        message: judgement.message,
        score: judgement.score,
        difference,
    })
}

/// Reads an input that a solution may be blamed for. It may have been pasted into any editor.
pub fn read_valid_input(jury: &Jury, path: &Path) -> Result<Data> {
    let mut bytes = files::read_output(path)?;
    if bytes.last().is_some_and(|&last| last != b'\n') {
        bytes.push(b'\n');
    }
    let input = Data::from(bytes);
    match validate(jury, &mut jury.session.worker(), &input, Scope::Problem, Mode::Fresh)? {
        Validity::Valid => Ok(input),
        Validity::Invalid(invalid) => Err(Error::invalid_test(format!(
            "{} is not a valid input: {invalid}",
            files::shown(path)
        ))),
    }
}

/// Checks inputs strictly, as the problem's or as one group's.
pub fn validate_files(
    jury: &Jury,
    paths: &[PathBuf],
    group: Option<&str>,
) -> Result<ValidateResult> {
    let problem = jury.problem;
    if problem.spec.is_none() && problem.validators.is_empty() {
        return Err(Error::request("there is nothing to validate with").help(
            "name a problem that has an input.spec or a validator, or pass --spec or --validator",
        ));
    }
    let scope = match group {
        None => Scope::Problem,
        Some(name) => {
            let index = problem.groups.iter().position(|group| group.name == name);
            Scope::Group(
                index
                    .ok_or_else(|| Error::request(format!("the problem has no group `{name}`")))?,
            )
        }
    };
    let inputs = jury.session.map("validating", paths, |worker, path| {
        let input = files::shown(path);
        let validity = validate(jury, worker, &files::read(path)?.into(), scope, Mode::Fresh)
            .map_err(|error| error.with(format!("on {input}")))?;
        Ok(match validity {
            Validity::Valid => Validated { input, valid: true, error: None },
            Validity::Invalid(invalid) => Validated { input, valid: false, error: Some(invalid) },
        })
    })?;
    Ok(ValidateResult { inputs })
}

/// Builds a program and runs it on one input under the problem's limits. Returns its output too,
/// or else the transcript of its dialogue or its passes.
pub fn run(
    jury: &Jury,
    source: &Path,
    args: &[String],
    input: &[u8],
) -> Result<(RunResult, Vec<u8>)> {
    let shown = files::shown(source);
    let program = match build_to_run(jury, source, args) {
        Ok(program) => program,
        Err(BuildError::Compile(message)) => {
            let result = RunResult {
                source: shown,
                verdict: Some(Verdict::CE),
                message,
                ..RunResult::default()
            };
            return Ok((result, Vec::new()));
        }
        Err(BuildError::Grader(fault)) => return Err(Error::jury(fault)),
        Err(error) => return Err(Error::request(format!("{shown} cannot be built: {error}"))),
    };
    let worker = &mut jury.session.worker();
    let limit = jury.limit_for(&program);
    let solution = OneRun { jury, program: &program, limit, mode: Mode::Alone };
    // A program with arguments is a generator, which runs once and talks to nobody.
    let recorded = if args.is_empty() {
        transcript::record(solution, worker, &Case::unanswered(&input.to_vec().into()))?
    } else {
        None
    };
    let (execution, output) = match recorded {
        Some(recorded) => recorded,
        None => solution.on_input(worker, &protocol::text_args(args), input)?,
    };
    let failure = execution.failure(limit);
    let result = RunResult {
        source: shown,
        verdict: failure.as_ref().map(|failure| failure.verdict),
        message: failure.map_or("exit status 0".to_owned(), |failure| failure.message),
        time_ms: execution.cpu.as_millis() as u64,
        wall_ms: execution.wall.as_millis() as u64,
        memory_kib: execution.memory / 1024,
        output: Excerpt::of(&output),
        stderr: execution.stderr,
    };
    Ok((result, output))
}

/// Only a solution gets a grader. A program with arguments is a generator.
fn build_to_run(
    jury: &Jury,
    source: &Path,
    args: &[String],
) -> std::result::Result<Program, BuildError> {
    let problem = jury.problem;
    let is_jurys = problem.listed_solution(source).is_none()
        && problem.sources().any(|listed| files::is_same(listed, source));
    if is_jurys || !args.is_empty() {
        let sanitize = jury.session.settings.sanitize;
        let options = BuildOptions { sanitize, ..jury.build_options(Provenance::Listed) };
        jury.builder.build(source, &options)
    } else {
        jury.build(source, Provenance::Listed)
    }
}

/// One random input from the spec that the validator programs accept too.
pub fn random_input(jury: &Jury, filter: &Filter, seed: u64) -> Result<Vec<u8>> {
    let Some(spec) = &jury.problem.spec else {
        return Err(Error::request("a random input needs an input.spec, or --spec"));
    };
    match draw_valid(jury, &mut jury.session.worker(), spec, filter, seed)? {
        Drawn::Valid(input) => Ok(input),
        Drawn::Refused { draws, last } => {
            let message =
                format!("none of {draws} inputs from the spec was valid; of the last, {last}");
            Err(Error::request(message)
                .help("narrow them with --set, or write a generator program"))
        }
    }
}
